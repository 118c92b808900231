/* The page's text and files, through Mote's own loader. */
#include "engine.h"

/* clang-format off */
EM_JS(void, write_text, (const char *text, size_t size), { Module['write'](HEAPU8.slice(text, text + size)); })
/* clang-format on */

static mote_load_def from_memory(const void *bytes, size_t size)
{
    mote_load_def def = mote_default_load_def();
    def.data = bytes;
    def.size = size;
    def.files = PAGE_FILES;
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
