/* Another engine's effect file. What converts must load. */
#ifndef TESTS_FUZZ_FOREIGN_H
#define TESTS_FUZZ_FOREIGN_H

#include "fuzz.h"
#include "import/convert.h"

/* `path` tells the format, and leads to some images. */
static inline int fuzz_conversion(const char *path, const uint8_t *data, size_t size)
{
    const conversion_def def = {.path = path, .data = data, .size = size, .scale = 1, .stem = "out"};
    conversion made;
    mote_error error;
    if (convert(&def, &made, &error)) {
        mote_effect *effect = conversion_load(&made, mote_default_load_def(), &error);
        if (!effect) fprintf(stderr, "%s\n", error.message);
        MUST(effect);
        mote_effect_release(effect);
    } else {
        check_refusal(&error);
    }
    conversion_free(&made);
    return 0;
}

#endif
