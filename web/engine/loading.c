/* The page's text and files, through Mote's own loader. */
#include "engine.h"

#include <stdlib.h>

/* clang-format off */
EM_JS(int, file_size, (const char *path), { return (Module['findFile'](UTF8ToString(path)) || {length: -1}).length; })
EM_JS(void, copy_file, (const char *path, void *to), { HEAPU8.set(Module['findFile'](UTF8ToString(path)), to); })
EM_JS(void, write_text, (const char *text, size_t size), { Module['write'](HEAPU8.slice(text, text + size)); })
/* clang-format on */

static const void *open_file(const char *path, size_t *size, void *context)
{
    (void)context;
    const int found = file_size(path);
    void *bytes = found < 0 ? NULL : malloc((size_t)found + 1);
    if (!bytes) return NULL;
    copy_file(path, bytes);
    *size = (size_t)found;
    return bytes;
}

static void close_file(const void *bytes, size_t size, void *context)
{
    (void)size, (void)context;
    free((void *)bytes);
}

static mote_load_def from_memory(const void *bytes, size_t size)
{
    mote_load_def def = mote_default_load_def();
    def.data = bytes;
    def.size = size;
    def.files = (mote_files){open_file, close_file, NULL};
    return def;
}

/* On failure, and without `play`, the effect before goes on. */
EXPORT(bool engine_load(const char *text, size_t size, bool play))
{
    mote_preview preview;
    mote_load_def def = from_memory(text, size);
    def.preview = &preview;
    mote_effect *effect = mote_effect_load_with(&def, &engine.error);
    if (!effect) return false;
    if (play) return engine_play(effect, &preview);
    mote_effect_release(effect);
    return true;
}

EXPORT(const double *engine_preview(void))
{
    const mote_preview *p = &engine.preview;
    RETURN_NUMBERS(p->axis == MOTE_Z_UP, p->has_eye, p->fov, p->eye.x, p->eye.y, p->eye.z, p->target.x,
                   p->target.y, p->target.z, p->background.r, p->background.g, p->background.b);
}

static bool write_piece(const char *text, size_t size, void *context)
{
    (void)context;
    write_text(text, size);
    return true;
}

EXPORT(bool engine_write_schema(void))
{
    return mote_write_schema(write_piece, NULL, &engine.error);
}

EXPORT(const char *engine_error(void))
{
    return engine.error.message;
}
