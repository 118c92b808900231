/* Another engine's effect file. What converts must load. */
#ifndef TESTS_FUZZ_IMPORT_H
#define TESTS_FUZZ_IMPORT_H

#include "fuzz.h"

#include <mote/import.h>

static inline int fuzz_import_with(const mote_import_def *def)
{
    mote_error error;
    mote_import_result *result = mote_import(def, &error);
    if (result) {
        mote_effect *effect = mote_import_create_effect(result, NULL, &error);
        if (!effect) fprintf(stderr, "%s\n", error.message);
        MUST(effect);
        mote_effect_release(effect);
    } else {
        check_refusal(&error);
    }
    mote_import_result_destroy(result);
    return 0;
}

/* `path` tells the format, and leads to some images. */
static inline int fuzz_import(const char *path, const uint8_t *data, size_t size)
{
    mote_import_def def = mote_default_import_def();
    def.path = path;
    def.data = data;
    def.size = size;
    return fuzz_import_with(&def);
}

#endif
