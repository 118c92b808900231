#include "embedded.h"

#include <string.h>

const char *embedded_text(const embedded *files, const char *name)
{
    while (files->name && strcmp(files->name, name) != 0) files++;
    return files->text;
}
