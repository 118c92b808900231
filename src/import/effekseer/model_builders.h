/* The two sources of a model's arrays, behind the cache in model.c. */
#ifndef MOTE_IMPORT_EFFEKSEER_MODEL_BUILDERS_H
#define MOTE_IMPORT_EFFEKSEER_MODEL_BUILDERS_H

#include "import/effekseer/element.h"

#include <mote/mesh.h>

typedef struct model_arrays {
    mote_vec3 *positions, *normals;
    mote_vec2 *uvs;
    mote_color *colors;
    mote_triangle *triangles;
    size_t vertex_count, triangle_count;
    size_t frame_count; /* of the file's animation, of which these arrays are one frame */
} model_arrays;

/* Zeroed arrays in the arena. Returns NULL on success, and otherwise the cause. */
static inline const char *allocate_model(importer *imp, size_t vertex_count, size_t triangle_count,
                                         model_arrays *model)
{
    if (!mote_charge(&imp->vertices, max_size(vertex_count, triangle_count / 2), NULL))
        return "the models together have too many vertices";
    model->vertex_count = vertex_count;
    model->triangle_count = triangle_count;
    model->positions = mote_import_alloc(imp, vertex_count * sizeof *model->positions);
    model->normals = mote_import_alloc(imp, vertex_count * sizeof *model->normals);
    model->uvs = mote_import_alloc(imp, vertex_count * sizeof *model->uvs);
    model->colors = mote_import_alloc(imp, vertex_count * sizeof *model->colors);
    model->triangles = mote_import_alloc(imp, triangle_count * sizeof *model->triangles);
    return has_failed(imp) ? "out of memory" : NULL;
}

/* Each returns NULL on success, and otherwise the cause. */
const char *mote_efk_decode_model(importer *imp, bytes file, model_arrays *model);
const char *mote_efk_generate_model(importer *imp, const element *parameters, model_arrays *model);

#endif
