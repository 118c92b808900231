#include "commands.h"

#include <mote/io.h>
#include <stdio.h>

/* A failed write is reported for every command alike, as the program ends. */
static bool print(const char *text, size_t size, void *context)
{
    fwrite(text, 1, size, context);
    return true;
}

status run_schema(const request *asked)
{
    (void)asked;
    mote_error error;
    return status_of(mote_write_schema(print, stdout, &error) || REPORT_FALSE("%s", error.message));
}
