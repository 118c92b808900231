/* The world transforms of a glTF's nodes, and which nodes are in its scene. */
#ifndef APP_BAKE_MODEL_GLTF_NODES_H
#define APP_BAKE_MODEL_GLTF_NODES_H

#include "bake/model/gltf_file.h"
#include "scene/vector_math.h"

/* An affine transform: where the three axes point, and where the origin goes. */
typedef struct affine {
    double columns[4][3];
} affine;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* The rotation is a quaternion, with its real part last. */
affine affine_from_trs(const double translation[3], const double rotation[4], const double scale[3]);

/* `inner` applies first. */
affine affine_product(const affine *outer, const affine *inner);
mote_vec3 affine_point(const affine *by, mote_vec3 point);
mote_vec3 affine_normal(const affine *by, mote_vec3 normal);
bool affine_mirrors(const affine *by);

typedef struct gltf_node {
    const json_t *object;
    affine world;
    bool has_parent, shown;
} gltf_node;

/* Returns an entry for each of the file's nodes, which the caller frees. NULL after a report. */
gltf_node *gltf_place_nodes(const gltf_file *file);

#endif
