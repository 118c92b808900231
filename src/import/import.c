/* The public functions, and the table of formats. */
#include "import/effect_json.h"
#include "import/formats.h"
#include "import/meshes.h"
#include "import/preview.h"
#include "import/textures.h"

/* ---- Formats ---- */

typedef struct import_limits {
    size_t pixels; /* in all the images and sprite sheets */
    size_t image_side, emitters;
} import_limits;

static const import_limits USUAL_LIMITS = {1 << 24, MAX_IMAGE_SIDE, MAX_EMITTERS};
static const import_limits LARGE_LIMITS = {1 << 26, 2 * (size_t)MAX_IMAGE_SIDE, MOTE_MAX_EMITTERS};

typedef struct import_format {
    mote_import_format info;
    bool (*recognize)(bytes file);
    void (*convert)(importer *imp, bytes file);
    framing framing;
    bool has_named_effects; /* a file may hold several */
    bool is_large;          /* it has LARGE_LIMITS */
    bool owns_extension;    /* no other engine uses it, so it decides before the contents do */
} import_format;

/* The first to recognise a file takes it, so those with the surest signs come first. */
static const import_format FORMATS[] = {
    {{"Effekseer", ".efkefc"},
     mote_efk_recognize,
     mote_efk_convert,
     .framing = FRAME_SHAPES,
     .is_large = true,
     .owns_extension = true},
    {{"Effekseer", ".efkproj"},
     mote_efk_recognize,
     mote_efk_convert,
     .framing = FRAME_SHAPES,
     .is_large = true,
     .owns_extension = true},
    {{"Cocos2d", ".plist"}, mote_designer_recognize, mote_designer_convert, .framing = FRAME_FLAT},
    {{"Starling", ".pex"}, mote_designer_recognize, mote_designer_convert, .framing = FRAME_FLAT},
    {{"libGDX", ".p"}, mote_gdx_recognize, mote_gdx_convert, .framing = FRAME_FLAT},
    {{"Ogre", ".particle"},
     mote_ogre_recognize,
     mote_ogre_convert,
     .framing = FRAME_PARTICLES,
     .has_named_effects = true},
};

const mote_import_format *mote_import_format_at(size_t index)
{
    return index < COUNT_OF(FORMATS) ? &FORMATS[index].info : NULL;
}

const mote_import_format *mote_import_format_of(const char *path)
{
    for (size_t i = 0; path && i < COUNT_OF(FORMATS); i++)
        if (mote_has_extension(path, FORMATS[i].info.extension)) return &FORMATS[i].info;
    return NULL;
}

/* The contents mostly come first, since libGDX's files go by many extensions, Ogre's among them. */
static const import_format *choose_format(importer *imp, bytes file)
{
    const bool is_json = first_character(file) == '{';
    const char *expected = "";
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].owns_extension && mote_has_extension(imp->def.path, FORMATS[i].info.extension))
            return &FORMATS[i];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (!is_json && FORMATS[i].recognize(file)) return &FORMATS[i];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const mote_import_format *info = &FORMATS[i].info;
        if (!is_json && mote_has_extension(imp->def.path, info->extension)) return &FORMATS[i];
        expected = mote_import_sprintf(imp, "%s%s%s's %s", expected,
                                       i == 0                      ? ""
                                       : i + 1 < COUNT_OF(FORMATS) ? ", "
                                                                   : " or ",
                                       info->name, info->extension);
    }
    mote_import_fail(imp, MOTE_ERROR_UNSUPPORTED, 0, "expected %s%s", expected, is_json ? ", not JSON" : "");
    return NULL;
}

static void set_limits(importer *imp, const import_limits *limits)
{
    imp->pixels = (mote_budget){0, limits->pixels, "pixels"};
    imp->baked_pixels = (mote_budget){0, limits->pixels, "pixels in textures that are cut or tinted"};
    imp->max_image_side = limits->image_side;
    imp->max_emitters = limits->emitters;
}

/* ---- Loading the result ---- */

static const void *open_result_file(const char *path, size_t *size, void *context)
{
    const mote_import_result *result = context;
    for (size_t i = 0; i < result->file_count; i++) {
        *size = result->files[i].size;
        if (strcmp(result->files[i].name, path) == 0) return result->files[i].data;
    }
    return NULL;
}

/* One pixel stands for every texture while the effect is validated and previewed, to save decoding them again.
 */
static const void *open_placeholder(const char *path, size_t *size, void *context)
{
    const mote_import_file *mesh = mote_find_mesh_file(context, path);
    if (!mesh) return mote_texture_placeholder(context, path, size);
    *size = mesh->size;
    return mesh->data;
}

static mote_load_def load_def_for(const importer *imp, const char *path, const char *json, mote_files files)
{
    mote_load_def load = mote_default_load_def();
    load.path = path;
    load.data = json;
    load.size = strlen(json);
    load.files = files;
    load.allocator = imp->arena.allocator;
    return load;
}

mote_effect *mote_import_create_effect(const mote_import_result *result, mote_preview *preview,
                                       mote_error *error)
{
    if (!result) {
        mote_set_error(error, MOTE_ERROR_INVALID, "the import's result is NULL");
        return NULL;
    }
    const importer *imp = (const importer *)result;
    mote_load_def load = load_def_for(imp, mote_file_name(imp->def.path), result->json,
                                      (mote_files){open_result_file, NULL, (void *)result});
    load.preview = preview;
    return mote_effect_load_with(&load, error);
}

/* ---- Importing ---- */

static bool any_emitter_spawns(const importer *imp)
{
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const json_t *emitter = json_array_get(imp->emitters, i);
        if (json_object_get(emitter, "rate") || json_object_get(emitter, "bursts")) return true;
    }
    return false;
}

/* Wraps the emitters in an effect file, checks that it loads, and adds the textures and the preview. */
static void write_result(importer *imp, json_t *root, framing method)
{
    const char *file = imp->def.path[0] ? mote_file_name(imp->def.path) : "memory";
    imp->subject = NULL;
    const char *source = imp->title
                             ? mote_import_sprintf(imp, "%.200s, imported from %.200s.", imp->title, file)
                             : mote_import_sprintf(imp, "Imported from %.200s.", file);
    mote_put_string(root, "description",
                    imp->note ? mote_import_sprintf(imp, "%s %s", source, imp->note) : source);
    if (json_array_size(imp->emitters)) json_object_set(root, "emitters", imp->emitters);

    const mote_load_def load = load_def_for(imp, "once converted", mote_pretty_print(imp, root),
                                            (mote_files){open_placeholder, NULL, imp});
    mote_error error;
    mote_effect *effect = mote_effect_load_with(&load, &error);
    if (!effect) {
        mote_import_fail(imp, error.code, 0, "%s", error.message);
        return;
    }
    if (imp->only_measures) {
        mote_effect_release(effect);
        return;
    }
    mote_encode_textures(imp);
    mote_append_mesh_files(imp);
    json_t *preview = mote_choose_preview(imp, effect, method);
    mote_effect_release(effect);
    if (preview) mote_put(root, "preview", preview);
    if (!any_emitter_spawns(imp))
        mote_import_warn(imp, "it emits nothing, by design: %s",
                         json_array_size(imp->emitters)
                             ? "no emitter has a rate, a life and room for a particle"
                             : "it has no emitter");
    else if (!preview)
        mote_import_warn(imp, "it shows nothing in its first seconds, so it has no preview camera");
    imp->result.json = mote_pretty_print(imp, root);
}

static void convert_file(importer *imp)
{
    bytes file = {NULL, imp->def.size};
    if (!imp->def.data) {
        const char *cause = mote_import_read_file(imp, imp->def.path, &imp->text_bytes, &file);
        if (cause) mote_import_fail(imp, MOTE_ERROR_FILE, 0, "%s", cause);
    } else if (mote_import_charge(imp, &imp->text_bytes, file.size)) {
        file.data = (uint8_t *)mote_import_strndup(imp, imp->def.data, file.size);
    }
    const import_format *format = file.data && !has_failed(imp) ? choose_format(imp, file) : NULL;
    if (!format) return;
    set_limits(imp, format->is_large ? &LARGE_LIMITS : &USUAL_LIMITS);
    if (imp->def.effect_name && !format->has_named_effects) {
        mote_import_fail(imp, MOTE_ERROR_INVALID, 0, "it holds one effect, so there is none to pick by name");
        return;
    }
    json_t *root = json_pack("{si}", "mote", 1);
    imp->emitters = json_array();
    imp->result.is_2d = format->framing == FRAME_FLAT;
    format->convert(imp, file);
    if (!has_failed(imp)) write_result(imp, root, format->framing);
    json_decref(imp->emitters);
    json_decref(root);
}

mote_import_def mote_default_import_def(void)
{
    return (mote_import_def){.struct_size = sizeof(mote_import_def), .scale = 1, .file_prefix = "imported"};
}

static bool check_def(const mote_import_def *def, mote_error *error)
{
    if (def && !mote_check_def(def, sizeof *def, "mote_default_import_def", error)) return false;
    if (!def || (!def->data && !(def->path && def->path[0])))
        return FAIL(error, MOTE_ERROR_INVALID, "nothing to import: there is no path and no data");
    if (!(def->scale > 0 && def->scale <= MOTE_MAX_VALUE))
        return FAIL(error, MOTE_ERROR_INVALID, "scale: expected a number above 0, and up to %d",
                    MOTE_MAX_VALUE);
    const char *c = def->file_prefix;
    while (c && (unsigned char)*c >= ' ' && !strchr("/\\:", *c)) c++;
    return (c && !*c) || FAIL(error, MOTE_ERROR_INVALID,
                              "file_prefix: expected a name with no slash, colon or control character");
}

/* NULL if it fails. */
static importer *run_import(const mote_import_def *def, const char *path, size_t pixel_allowance,
                            mote_error *error)
{
    mote_arena arena = {.allocator = mote_choose_allocator(&def->allocator)};
    importer *imp = mote_arena_alloc(&arena, sizeof *imp, error);
    if (!imp) return NULL;
    *imp = (importer){.result.warnings = imp->warnings,
                      .arena = arena,
                      .def = *def,
                      .image_bytes = {0, MAX_IMAGE_BYTES, "bytes of image files"},
                      .text_bytes = {0, MAX_TEXT_BYTES, "bytes of text"},
                      .items = {0, MAX_ITEMS, "lines or elements"},
                      .model_bytes = {0, MAX_MODEL_BYTES, "bytes of model files"},
                      .vertices = {0, MAX_VERTICES, "vertices"},
                      .pixel_allowance = pixel_allowance};
    imp->def.path = path; /* for the error, if the copy fails */
    imp->def.path = mote_import_strndup(imp, path, strlen(path));
    if (!has_failed(imp)) convert_file(imp);
    if (error) *error = imp->error;
    if (!has_failed(imp)) return imp;
    mote_arena_free(imp->arena);
    return NULL;
}

/* A small file can stand for a huge image. So past a few million pixels, a first run reads only the images'
 * headers, and finds any exceeded limit at little cost. A second run then decodes them. */
mote_import_result *mote_import(const mote_import_def *def, mote_error *error)
{
    enum { FIRST_RUN_PIXELS = 1 << 22 };
    char path[MOTE_MAX_PATH];
    if (!check_def(def, error) || !mote_join_path(path, "", def->path ? def->path : "", error)) return NULL;
    if (def->files.open) mote_normalize_path(path);
    importer *imp = run_import(def, path, FIRST_RUN_PIXELS, error);
    if (imp && imp->only_measures) {
        mote_arena_free(imp->arena);
        imp = run_import(def, path, SIZE_MAX, error);
    }
    return imp ? &imp->result : NULL;
}

void mote_import_result_destroy(mote_import_result *result)
{
    if (result) mote_arena_free(((importer *)result)->arena);
}
