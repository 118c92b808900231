#include "cli/effect_loader.h"

#include "cli/embedded_files.h"
#include "cli/path.h"
#include "cli/suggestion.h"

#include <stdio.h>

bool find_file_or_gallery_effect(const char *name, mote_load_def *load, mote_error *error)
{
    load->path = name;
    if (is_model_file(name)) {
        *error = (mote_error){.code = MOTE_ERROR_UNSUPPORTED};
        snprintf(error->message, sizeof error->message,
                 "%.200s: expected an effect, not a model; make one with mote import", name);
        return false;
    }
    if (strpbrk(name, "./\\") || kind_of_file(name) == FILE_REGULAR) return true;

    const char *text = embedded_text(gallery_files, name);
    if (text) {
        load->data = text;
        load->size = strlen(text);
        return true;
    }
    suggestion nearest = {0};
    for (const embedded_file *each = gallery_files; each->name; each++)
        suggestion_consider(&nearest, name, strlen(name), each->name);
    *error = (mote_error){.code = MOTE_ERROR_FILE};
    snprintf(error->message, sizeof error->message, "%.200s: no such file or gallery effect%s; see mote list",
             name, nearest.text);
    return false;
}

static void report_other_effects(const char *path, const mote_import_result *result)
{
    char others[600] = "";
    for (size_t i = 1, length = 0; i < result->effect_name_count && length < sizeof others; i++) {
        if (i > 1) SDL_strlcat(others, ", ", sizeof others);
        length = SDL_strlcat(others, result->effect_names[i], sizeof others);
        if (length >= sizeof others) memcpy(others + sizeof others - 4, "...", 4);
    }
    report("%s: warning: this is %.60s; --name picks one of the others: %s", path, result->effect_names[0],
           others);
}

mote_import_result *import_effect(const arguments *args, const char *path, const char *file_prefix,
                                  mote_load_def load, mote_error *error)
{
    mote_import_def def = mote_default_import_def();
    def.path = path;
    def.effect_name = args->name;
    def.scale = args->scale;
    def.file_prefix = file_prefix;
    def.on_file = load.on_file;
    def.on_file_context = load.on_file_context;
    mote_import_result *result = mote_import(&def, error);
    if (!result) return NULL;
    if (!args->name && result->effect_name_count > 1) report_other_effects(path, result);
    for (size_t i = 0; i < result->warning_count; i++) report("%s: warning: %s", path, result->warnings[i]);
    return result;
}

mote_effect *load_any_effect(const arguments *args, const char *path, mote_load_def load, mote_error *error)
{
    /* The importer says what to use in place of these two of Effekseer's. */
    if (mote_import_format_of(path) || has_extension(path, ".efk") || has_extension(path, ".efkpkg")) {
        mote_import_result *result = import_effect(args, path, "imported", load, error);
        mote_effect *effect = result ? mote_import_create_effect(result, load.preview, error) : NULL;
        mote_import_result_destroy(result);
        return effect;
    }
    if (!(args->given & (OPTION_NAME | OPTION_SCALE)))
        return find_file_or_gallery_effect(path, &load, error) ? mote_effect_load_with(&load, error) : NULL;
    *error = (mote_error){.code = MOTE_ERROR_INVALID};
    snprintf(error->message, sizeof error->message,
             "%.200s: --name and --scale are only for another tool's effect; see mote help import", path);
    return NULL;
}
