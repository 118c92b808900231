#include "gallery.h"

#include "embedded.h"
#include "path.h"
#include "suggestion.h"

#include <stdio.h>

bool find_file_or_name(const char *name, mote_load_def *load, mote_error *error)
{
    load->path = name;
    if (strpbrk(name, "./\\") || kind_of_file(name) == FILE_PLAIN) return true;

    const char *text = embedded_text(gallery_files, name);
    if (text) {
        load->data = text;
        load->size = strlen(text);
        return true;
    }
    suggestion nearest = {0};
    for (const embedded *each = gallery_files; each->name; each++)
        consider(&nearest, name, strlen(name), each->name);
    *error = (mote_error){.code = MOTE_ERROR_FILE};
    snprintf(error->message, sizeof error->message, "%.200s: no such file or gallery effect%s; see mote list",
             name, nearest.text);
    return false;
}

mote_effect *load_file_or_name(const char *name, mote_load_def load, mote_error *error)
{
    return find_file_or_name(name, &load, error) ? mote_effect_load_with(&load, error) : NULL;
}
