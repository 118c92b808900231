/* Each image's owner tag holds the effect file as it was baked. The next bake uses that as the base of its
 * three-way merge. */
#include "bake/bake_output.h"

#include "bake/merge_edits.h"
#include "cli/path.h"

#include <stdlib.h>

/* Any decimal of this many digits survives being read into a double and written again. */
#define EXACT_DECIMALS JSON_REAL_PRECISION(15)

/* What an earlier bake left at the output paths. */
typedef struct earlier_bake {
    json_t *edited; /* the effect file; NULL if there is none to merge into */
    json_t *base;   /* the same file as baked; NULL if no image's tag has it */
} earlier_bake;

static bool is_forced(const bake_output *to)
{
    return to->args->given & OPTION_FORCE;
}

static bool read_effect_file(const bake_output *to, earlier_bake *found)
{
    size_t size = 0;
    char *text = load_regular_file(to->effect, &size);
    if (!text)
        return kind_of_file(to->effect) == FILE_MISSING || is_forced(to) || report_would_overwrite(to->effect);
    const size_t mark = byte_order_mark_size(text, size);
    json_error_t error;
    json_t *file = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    const bool is_effect = looks_like_effect(text);
    SDL_free(text);
    if (uses_texture(file, file_name_of(to->images[0]))) found->edited = json_incref(file);
    const bool parsed = file != NULL;
    json_decref(file);
    if (found->edited || size == 0 || is_forced(to) || (to->args->output && !is_effect)) return true;
    return parsed || !is_effect
               ? report_would_overwrite(to->effect)
               : REPORT_FALSE(
                     "%s:%d:%d: %s; fix the file so that your edits can be kept, or add --force to replace it",
                     to->effect, error.line, error.column, error.text);
}

/* Release 0.1 did not tag its images. Its bakes are recognised by their description. */
static bool is_from_release_0_1(const json_t *file)
{
    const char *description = json_string_value(json_object_get(file, "description"));
    return description && strstr(description, ", made by mote bake.");
}

static bool names_image(const json_t *value, const char *name)
{
    bool named = json_is_string(value) && strcmp(json_string_value(value), name) == 0;
    for (size_t i = 0; !named && i < json_array_size(value); i++)
        named = names_image(json_array_get(value, i), name);
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); !named && at; at = json_object_iter_next(object, at))
        named = names_image(json_object_iter_value(at), name);
    return named;
}

/* Checks every output path. The caller releases `found`, even after a failure. */
static bool inspect(const bake_output *to, earlier_bake *found)
{
    bool writable = output_files_check(to->inputs, to->effect);
    for (size_t i = 0; writable && i < 2 && to->images[i]; i++)
        writable = output_files_check(to->inputs, to->images[i]);
    if (!writable || !read_effect_file(to, found)) return false;
    for (size_t i = 0; i < 2 && to->images[i]; i++) {
        char *note = owner_tag_read(to->images[i], file_name_of(to->effect));
        if (note && !found->base) found->base = json_loads(note, 0, NULL);
        const bool ours = note || (is_from_release_0_1(found->edited) &&
                                   names_image(found->edited, file_name_of(to->images[i])));
        free(note);
        if (!ours && !is_forced(to) && kind_of_file(to->images[i]) != FILE_MISSING)
            return report_would_overwrite(to->images[i]);
    }
    return true;
}

bool bake_output_check(const bake_output *to)
{
    earlier_bake found = {0};
    const bool is_free = inspect(to, &found);
    json_decref(found.edited);
    json_decref(found.base);
    return is_free;
}

static bool add_json(const json_t *file, output_files *files, const char *path)
{
    char *text = json_dumps(file, JSON_INDENT(2) | EXACT_DECIMALS);
    if (!text) return REPORT_FALSE("out of memory");
    const size_t size = strlen(text);
    text[size] = '\n';
    const bool added = output_files_add(files, path, text, size + 1);
    free(text);
    return added;
}

static bool add_effect(const bake_output *to, const earlier_bake *found, json_t *fresh, output_files *files)
{
    if (!found->edited) return add_json(fresh, files, to->effect);
    json_t *merged = json_deep_copy(found->edited);
    if (is_from_release_0_1(merged))
        json_object_set(merged, "description", json_object_get(fresh, "description"));
    const bool added =
        (merge_bake(merged, found->base, fresh, file_name_of(to->images[0])) || is_forced(to) ||
         REPORT_FALSE(
             "%s: the new bake has different quads, with no place for the edits to the old ones; choose "
             "another -o, or add --force to drop them",
             to->effect)) &&
        (json_equal(merged, found->edited) || add_json(merged, files, to->effect));
    json_decref(merged);
    return added;
}

bool bake_output_write(const bake_output *to, json_t *fresh, const rgba_image *const images[2])
{
    char *note = fresh ? json_dumps(fresh, JSON_COMPACT | JSON_ENSURE_ASCII | EXACT_DECIMALS) : NULL;
    earlier_bake found = {0};
    output_files files = {.inputs = to->inputs};
    bool ok =
        (note || REPORT_FALSE("cannot describe %s: its name is not UTF-8, or memory ran out", to->effect)) &&
        inspect(to, &found) && add_effect(to, &found, fresh, &files);
    for (size_t i = 0; ok && i < 2 && to->images[i]; i++)
        ok = image_add_png(images[i], &(owner_tag){file_name_of(to->effect), note}, &files, to->images[i]);
    free(note);
    json_decref(fresh);
    json_decref(found.edited);
    json_decref(found.base);
    return output_files_commit(&files, ok);
}
