/* Finds images, in files or embedded as base64, and passes each to the decoder for its format. */
#include "import/image.h"

#include "import/file_search.h"
#include "import/inflate.h"

#include <nettle/base64.h>

static const char *decode_image(importer *imp, bytes file, image *decoded)
{
    const mote_bytes view = {file.data, file.size, false};
    if (has_magic(view, 0, "II*\0", 4) || has_magic(view, 0, "MM\0*", 4))
        return mote_decode_tiff(imp, file, decoded);
    mote_error error;
    int width, height;
    if (mote_image_decode(file.data, file.size, &width, &height, NULL, 0, &error)) {
        const char *cause = mote_new_image(imp, &imp->pixels, (uint32_t)width, (uint32_t)height, decoded);
        if (cause || !decoded->rgba) return cause;
        if (has_magic(view, 0, "\x89PNG", 4)) decoded->png = file;
        if (mote_image_decode(file.data, file.size, &width, &height, decoded->rgba, image_size(decoded),
                              &error))
            return NULL;
    }
    if (error.code == MOTE_ERROR_LIMIT || error.code == MOTE_ERROR_MEMORY)
        mote_import_fail(imp, error.code, 0, "%s", error.message);
    return mote_import_sprintf(imp, "%s", error.message);
}

/* ---- Embedded images ---- */

static bool is_compressed(bytes file)
{
    return file.size >= 2 && ((file.data[0] == 0x1f && file.data[1] == 0x8b) || file.data[0] == 0x78);
}

const char *mote_decode_base64_image(importer *imp, const char *text, image *decoded)
{
    const size_t length = strlen(text);
    bytes file = {mote_import_alloc(imp, BASE64_DECODE_LENGTH(length) + 1), 0};
    if (!file.data) return "out of memory";
    struct base64_decode_ctx base64;
    base64_decode_init(&base64);
    if (!base64_decode_update(&base64, &file.size, file.data, length, text)) return "the base64 is damaged";
    if (!is_compressed(file)) return decode_image(imp, file, decoded);

    bytes plain;
    if (mote_inflate(imp, file, &imp->image_bytes, &plain)) return decode_image(imp, plain, decoded);
    return "the gzip data is damaged";
}

/* ---- Image files ---- */

typedef struct cached_image {
    struct cached_image *next;
    const char *written, *path; /* the second is normalised, and NULL if the file was not found */
    const char *cause;
    image *pixels;
} cached_image;

/* An effect may spell one file's path in several ways. */
static void load_image(importer *imp, cached_image *entry)
{
    const char *path = mote_find_nearby_file(imp, entry->written);
    entry->cause = "no such file nearby";
    if (!path) return;
    char *normal = mote_import_strndup(imp, path, strlen(path));
    mote_normalize_path(normal);
    entry->path = normal;
    for (const cached_image *other = entry->next; other; other = other->next) {
        if (!other->path || strcmp(other->path, normal) != 0) continue;
        entry->cause = other->cause;
        entry->pixels = other->pixels;
        return;
    }
    bytes file = {0};
    entry->pixels = mote_import_alloc(imp, sizeof *entry->pixels);
    entry->cause = entry->pixels ? mote_import_read_file(imp, path, &imp->image_bytes, &file) : "out of memory";
    if (!entry->cause) entry->cause = decode_image(imp, file, entry->pixels);
}

const image *mote_find_image(importer *imp, const char *written, const char *fallback)
{
    enum { MAX_IMAGES = 1024 };
    cached_image *found = imp->images;
    int count = 0;
    for (; found && strcmp(found->written, written) != 0; found = found->next) count++;
    if (count == MAX_IMAGES)
        mote_import_fail(imp, MOTE_ERROR_LIMIT, 0, "past the limit of %d images in one import", MAX_IMAGES);
    if (has_failed(imp)) return NULL;
    if (!found) {
        found = mote_import_alloc(imp, sizeof *found);
        if (!found) return NULL;
        *found =
            (cached_image){.next = imp->images, .written = mote_import_strndup(imp, written, strlen(written))};
        imp->images = found;
        load_image(imp, found);
    }
    if (!found->cause) return found->pixels;
    if (fallback) mote_import_warn(imp, "%.200s: %s; %s", mote_file_name(written), found->cause, fallback);
    return NULL;
}
