/* Splits a model into parts that one look can draw each, and writes their meshes and textures. */
#ifndef APP_CONVERT_MODEL_PART_H
#define APP_CONVERT_MODEL_PART_H

#include "bake/model/model.h"

/* The first part's emitter carries each of the others as a sub-emitter. */
enum { MAX_PARTS = 17 };

typedef enum coverage { COVERAGE_OPAQUE, COVERAGE_CUT, COVERAGE_BLENDED } coverage;

typedef struct model_part {
    const model_material *material; /* the first of those that it stands for */
    coverage coverage;
    bool double_sided;
} model_part;

typedef struct model_parts {
    const model *model;
    const char *path;
    model_part parts[MAX_PARTS];
    size_t count;
    uint8_t *part_of; /* for each material; the caller frees it */
} model_parts;

/* A file's contents. The caller frees `data`. */
typedef struct file_bytes {
    char *data;
    size_t size;
} file_bytes;

/* Each of these reports its failures and warnings. */
bool model_split(model_parts *out, const model *whole, const char *path);

/* The part as a Wavefront OBJ file, which is known to load. */
bool part_write_mesh(const model_parts *all, size_t part, file_bytes *out);

/* The part's colours and opacity as a PNG. Leaves `out` empty if it has no texture. */
bool part_write_texture(const model_part *part, file_bytes *out);

#endif
