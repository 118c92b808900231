/* A glTF 2.0 file's JSON, buffers and accessors. Calls that return false or NULL have reported why.
 *
 * Assimp is not used for glTF, because it misreads integer attributes and texture transforms, ignores
 * instancing, skins and morph weights, and does not say which required extensions it lacks. */
#ifndef APP_BAKE_MODEL_GLTF_FILE_H
#define APP_BAKE_MODEL_GLTF_FILE_H

#include "cli/input_files.h"

#include <jansson.h>

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

typedef struct gltf_file {
    const char *path;
    json_t *root;
    uint8_t *bytes;
    byte_span binary;  /* a .glb's chunk */
    byte_span *loaded; /* each buffer and then each image, once its URI has been read */
    uint64_t loaded_bytes;
} gltf_file;

/* Close the file even after a failure. Adds every file that it refers to to `inputs`. */
bool gltf_open(gltf_file *file, const char *path, input_files *inputs);
void gltf_close(gltf_file *file);

/* ---- JSON ---- */

/* Returns item `index` of a top-level array, such as "meshes". */
json_t *gltf_item(const gltf_file *file, const char *list, const json_t *index);

static inline size_t gltf_count(const gltf_file *file, const char *list)
{
    return json_array_size(json_object_get(file->root, list));
}

/* Returns SIZE_MAX unless the value is a whole number below 2^32 - 1. */
size_t gltf_uint(const json_t *value);

/* Refuses a file in which the two functions below would meet anything but the right count of numbers. */
bool gltf_check_numbers(const gltf_file *file);

double gltf_number(const json_t *object, const char *key, double absent);

/* Leaves the numbers as they are if the key is absent. */
void gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count);

/* Returns NULL, with no report, if the object lacks the extension. */
static inline json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* ---- Bytes, which last until the file is closed ---- */

bool gltf_view_bytes(gltf_file *file, const json_t *index, byte_span *bytes);

/* Sets `bytes` for an embedded image, or else `path`, which must hold MAX_PATH_BYTES. */
bool gltf_find_image(gltf_file *file, const json_t *index, byte_span *bytes, char *path);

/* ---- Accessors ---- */

enum { GLTF_BYTE = 5120, GLTF_UBYTE, GLTF_SHORT, GLTF_USHORT, GLTF_UINT = 5125, GLTF_FLOAT };

/* All zero for an absent accessor. */
typedef struct accessor {
    const uint8_t *data; /* NULL if every number is 0 */
    size_t count, stride;
    size_t width; /* components per element */
    int type;
    double divisor; /* the largest value of a normalised type, or else 0 */
    uint8_t *owned; /* the caller frees it */
} accessor;

/* Reads an accessor's type and sizes, but not its data. `index` may be NULL, for an absent accessor. */
bool accessor_describe(const gltf_file *file, const json_t *index, accessor *out);

/* Also finds the data, which must have at least `count` elements of at least `width` components. */
bool accessor_open(gltf_file *file, const json_t *index, size_t width, size_t count, accessor *out);

double accessor_at(const accessor *from, size_t element, size_t component);

#endif
