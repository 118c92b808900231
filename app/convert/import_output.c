/* The effect's description ends with a checksum of the effect and its files, by which the next import tells
 * whether any of them has been edited. The textures and meshes themselves carry no mark. */
#include "convert/import_output.h"

#include "cli/output_files.h"
#include "cli/path.h"

#include <jansson.h>
#include <stdio.h>
#include <zlib.h>

#define MARK_FORMAT " Checksum %08x."
enum { MARK_LENGTH = sizeof " Checksum 01234567." - 1 };

/* Ignores carriage returns, which version control may add to a text file. */
static uint32_t checksum_of(const void *bytes, size_t size)
{
    uLong crc = 0;
    for (const char *at = bytes, *end = at + size; at < end;) {
        const char *stop = memchr(at, '\r', (size_t)(end - at));
        crc = crc32_z(crc, (const Bytef *)at, (size_t)((stop ? stop : end) - at));
        at = stop ? stop + 1 : end;
    }
    return (uint32_t)crc;
}

/* Returns the last quote on the description's line, or NULL if there is no description. Every import has one.
 */
static const char *end_of_description(const char *json)
{
    const char *line = strstr(json, "\"description\": \"");
    if (!line) return NULL;
    const char *end = line + strcspn(line, "\n");
    while (*end != '"') end--;
    return end;
}

static void path_beside(const char *effect, const char *name, char path[MAX_PATH_BYTES])
{
    snprintf(path, MAX_PATH_BYTES, "%.*s%s", (int)(file_name_of(effect) - effect), effect, name);
}

/* Adds each string in `value` that starts with `prefix` to `names`, as a key. */
static void collect_names(json_t *value, const char *prefix, json_t *names)
{
    const char *text = json_string_value(value);
    if (text && strncmp(text, prefix, strlen(prefix)) == 0) json_object_set_new(names, text, json_true());
    for (size_t i = 0; i < json_array_size(value); i++) collect_names(json_array_get(value, i), prefix, names);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        collect_names(json_object_iter_value(at), prefix, names);
}

/* A sum, so that the order of the files does not matter. A name that is no file's adds nothing. */
static uint32_t checksum_of_files(const char *effect, json_t *names)
{
    uint32_t sum = 0;
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        char path[MAX_PATH_BYTES];
        path_beside(effect, json_object_iter_key(at), path);
        size_t size = 0;
        void *bytes = strchr(json_object_iter_key(at), '.') ? load_regular_file(path, &size) : NULL;
        if (bytes) sum += checksum_of(bytes, size);
        SDL_free(bytes);
    }
    return sum;
}

/* Whether `text`, the contents of the file `effect`, is an import as it was written. Fills `names` with its
 * files. */
static bool is_unedited(const char *effect, const char *text, const char *prefix, json_t *names)
{
    const char *end = end_of_description(text);
    if (!end || end - text < MARK_LENGTH) return false;
    json_t *root = json_loads(text, 0, NULL);
    collect_names(root, prefix, names);
    json_decref(root);
    const uint32_t sum = checksum_of(text, (size_t)(end - text) - MARK_LENGTH) + checksum_of(end, strlen(end)) +
                         checksum_of_files(effect, names);
    char mark[MARK_LENGTH + 1];
    snprintf(mark, sizeof mark, MARK_FORMAT, (unsigned)sum);
    return memcmp(end - MARK_LENGTH, mark, MARK_LENGTH) == 0;
}

static bool check_effect_file(const char *effect, const char *prefix, json_t *replaceable)
{
    size_t size = 0;
    char *text = load_regular_file(effect, &size);
    const bool is_effect = text && looks_like_effect(text);
    const bool is_free =
        !is_effect || is_unedited(effect, text + byte_order_mark_size(text, size), prefix, replaceable);
    SDL_free(text);
    return is_free || REPORT_FALSE("%s already exists, and this version did not import it, or it or one of its "
                                   "textures or meshes has "
                                   "been edited; choose another -o, or add --force to replace them",
                                   effect);
}

static bool add_effect(output_files *files, const char *path, const mote_import_result *result)
{
    const char *end = end_of_description(result->json);
    const size_t before = (size_t)(end - result->json), after = strlen(end),
                 size = before + MARK_LENGTH + after;
    uint32_t sum = checksum_of(result->json, before) + checksum_of(end, after);
    for (size_t i = 0; i < result->file_count; i++)
        sum += checksum_of(result->files[i].data, result->files[i].size);
    char *text = allocate(size + 1, 1);
    if (!text) return false;
    snprintf(text, size + 1, "%.*s" MARK_FORMAT "%s", (int)before, result->json, (unsigned)sum, end);
    const bool added = output_files_add(files, path, text, size);
    free(text);
    return added;
}

static bool has_same_bytes(const char *path, const mote_import_file *file)
{
    size_t size = 0;
    void *bytes = load_regular_file(path, &size);
    const bool same = bytes && size == file->size && memcmp(bytes, file->data, size) == 0;
    SDL_free(bytes);
    return same;
}

/* The effect file is added first, so it is renamed into place after its textures and meshes. */
bool import_output_write(const mote_import_result *result, const char *prefix, const input_files *inputs,
                         const arguments *args)
{
    const bool forced = args->given & OPTION_FORCE;
    output_files files = {.inputs = inputs};
    json_t *replaceable = json_object();
    bool ok = add_effect(&files, args->output, result) &&
              (forced || check_effect_file(args->output, prefix, replaceable));
    for (size_t i = 0; i < result->file_count && ok; i++) {
        const mote_import_file *each = &result->files[i];
        char path[MAX_PATH_BYTES];
        path_beside(args->output, each->name, path);
        ok = output_files_add(&files, path, each->data, each->size) &&
             (forced || kind_of_file(path) == FILE_MISSING || json_object_get(replaceable, each->name) ||
              has_same_bytes(path, each) || report_would_overwrite(path));
    }
    json_decref(replaceable);
    return output_files_commit(&files, ok);
}
