#include "common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void show_status(const char *line)
{
    static int shown;
    if (shown || line[0]) fprintf(stderr, "\r%-*s\r", shown, line);
    shown = (int)strlen(line);
}

void report(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    show_status("");
    fputs("mote: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}

bool report_world(const mote_world *world)
{
    return REPORT_FALSE("%s", mote_world_error(world)->message);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) report("out of memory");
    return memory;
}
