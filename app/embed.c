#include "commands.h"
#include "gallery.h"
#include "output.h"
#include "path.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct source_text {
    char *bytes;
    size_t size, capacity;
} source_text;

static bool append(const char *text, size_t size, void *context)
{
    source_text *to = context;
    if (size > to->capacity - to->size) {
        char *larger = realloc(to->bytes, 2 * (to->size + size));
        if (!larger) return false;
        to->bytes = larger;
        to->capacity = 2 * (to->size + size);
    }
    memcpy(to->bytes + to->size, text, size);
    to->size += size;
    return true;
}

/* "fx/big fire.json" gives big_fire_effect. */
static void name_after(const char *path, char *name, size_t size)
{
    const char *file = file_name_of(path), *dot = strrchr(file, '.');
    const int kept = (int)SDL_min(dot ? (size_t)(dot - file) : strlen(file), size / 2);
    snprintf(name, size, SDL_isalpha((unsigned char)file[0]) ? "%.*s_effect" : "effect_%.*s", kept, file);
    for (char *c = name; *c; c++)
        if (!SDL_isalnum((unsigned char)*c)) *c = '_';
}

static bool deliver(const source_text *text, const char *path, const watch *sources, const char *name)
{
    if (!path) {
        fwrite(text->bytes, 1, text->size, stdout); /* a failure is reported as the program ends */
        return true;
    }
    if (watch_holds(sources, path)) return REPORT_FALSE("%s is part of the effect; choose another -o", path);
    output files = {0};
    if (!output_finish(&files, output_add(&files, path, text->bytes, text->size))) return false;
    report("wrote %s: mote_effect *%s(const mote_allocator *allocator, mote_error *error);", path, name);
    return true;
}

status run_embed(const request *asked)
{
    char default_name[128];
    name_after(asked->files[0], default_name, sizeof default_name);
    const char *name = asked->function ? asked->function : default_name;

    watch sources = {0};
    mote_load_def load = watch_load_def(&sources);
    source_text text = {0};
    mote_error error;
    const bool written = find_file_or_name(asked->files[0], &load, &error) &&
                                 mote_write_source(&load, name, append, &text, &error)
                             ? deliver(&text, asked->output, &sources, name)
                             : REPORT_FALSE("%s", error.message);
    free(text.bytes);
    watch_clear(&sources);
    return status_of(written);
}
