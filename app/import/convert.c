#include "import/formats.h"
#include "import/layout.h"
#include "import/preview.h"
#include "import/textures.h"
#include "import/values.h"
#include "path.h"

bool is_foreign(const char *path)
{
    return has_extension(path, ".particle") || has_extension(path, ".plist") || has_extension(path, ".pex") ||
           has_extension(path, ".p");
}

/* ---- Loading ---- */

static const void *open_texture(const char *path, size_t *size, void *context)
{
    const conversion *made = context;
    for (const made_file *each = made->textures; each; each = each->next) {
        *size = each->size;
        if (strcmp(each->name, path) == 0) return each->bytes;
    }
    return NULL;
}

static const void *open_blank(const char *path, size_t *size, void *context)
{
    static const uint8_t one_pixel_tga[21] = {0, 0, 2, [12] = 1, 0, 1, 0, 24};
    (void)path, (void)context;
    *size = sizeof one_pixel_tga;
    return one_pixel_tga;
}

static mote_effect *load_text(const char *text, mote_files files, mote_load_def load, mote_error *error)
{
    load.path = "once converted";
    load.data = text;
    load.size = strlen(text);
    load.files = files;
    load.on_file = NULL;
    return mote_effect_load_with(&load, error);
}

mote_effect *conversion_load(const conversion *made, mote_load_def load, mote_error *error)
{
    return load_text(made->text, (mote_files){open_texture, NULL, (void *)made}, load, error);
}

/* ---- Converting ---- */

static char *read_text(job *work)
{
    const conversion_def *def = work->def;
    bytes file = {0};
    const char *cause = NULL;
    if (!def->data)
        cause = read_file(work, def->path, &work->text_bytes, &file);
    else if (spend(work, &work->text_bytes, def->size))
        file = (bytes){(uint8_t *)copy_text(work, def->data, def->size), def->size};
    if (cause) set_refusal(work, MOTE_ERROR_FILE, 0, "%s", cause);
    if (refused(work)) return NULL;
    char *text = text_of(file, &cause);
    if (!text) set_refusal(work, MOTE_ERROR_UNSUPPORTED, 0, "%s", cause);
    return text;
}

/* The contents tell the format, since libGDX's files go by many extensions, Ogre's among them. */
static bool read_any(job *work, char *text, bool *flat)
{
    const char first = text[strspn(text, " \t\n")], *path = work->def->path;
    if (!first) return REFUSE(work, MOTE_ERROR_SYNTAX, 0, "the file is empty");
    const bool gdx = first != '<' && (strstr(text, "- Delay -") || has_extension(path, ".p"));
    *flat = gdx || first == '<' || has_extension(path, ".plist") || has_extension(path, ".pex");
    if (*flat && work->def->name)
        return REFUSE(work, MOTE_ERROR_INVALID, 0, "it holds one effect, so --name has nothing to pick");
    if (*flat) return gdx ? read_gdx(work, text) : read_designer(work, text);
    if (first != '{' && (has_extension(path, ".particle") || strstr(text, "particle_system")))
        return read_ogre(work, text);
    return REFUSE(work, MOTE_ERROR_UNSUPPORTED, 0,
                  "expected an Ogre .particle, a Cocos2d .plist, a Starling .pex or a libGDX .p%s",
                  first == '{' ? ", not JSON" : "");
}

static bool gives_birth(const job *work)
{
    for (size_t each = 0; each < json_array_size(work->emitters); each++) {
        const json_t *emitter = json_array_get(work->emitters, each);
        if (json_object_get(emitter, "rate") || json_object_get(emitter, "bursts")) return true;
    }
    return false;
}

static bool finish(job *work, json_t *root, bool flat)
{
    const char *file = file_name_of(work->def->path);
    put_text(root, "description",
             work->title ? phrase(work, "%.200s, imported from %.200s.", work->title, file)
                         : phrase(work, "Imported from %.200s.", file));
    if (json_array_size(work->emitters)) json_object_set(root, "emitters", work->emitters);

    mote_error error;
    mote_effect *effect =
        load_text(lay_out(work, root), (mote_files){.open = open_blank}, mote_default_load_def(), &error);
    if (!effect) return REFUSE(work, error.code, 0, "%s", error.message);
    json_t *preview = frame_effect(work, effect, flat);
    mote_effect_release(effect);
    if (preview) put(root, "preview", preview);
    if (!gives_birth(work))
        caution(work, "it emits nothing, by design: %s",
                json_array_size(work->emitters) ? "no emitter has a rate, a life and room for a particle"
                                                : "it has no emitter");
    else if (!preview)
        caution(work, "it shows nothing in its first seconds, so it has no preview camera");
    work->made->text = lay_out(work, root);
    encode_textures(work);
    return !refused(work);
}

bool convert(const conversion_def *def, conversion *made, mote_error *error)
{
    *made = (conversion){0};
    *error = (mote_error){0};
    job work = {.def = def,
                .made = made,
                .error = error,
                .text_bytes = {0, MOST_TEXT_BYTES, "bytes of text"},
                .image_bytes = {0, MOST_IMAGE_BYTES, "bytes of image files"},
                .pixels = {0, MOST_PIXELS, "pixels"},
                .items = {0, MOST_ITEMS, "lines or elements"},
                .emitters = json_array()};
    json_t *root = json_pack("{si}", "mote", 1);
    char *text = read_text(&work);
    bool flat = false;
    bool good = text && read_any(&work, text, &flat) && !refused(&work);
    work.subject = NULL;
    good = good && finish(&work, root, flat);
    json_decref(root);
    json_decref(work.emitters);
    return good;
}
