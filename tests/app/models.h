/* Models to bake, and what a camera sees of them by casting a ray through each pixel. */
#ifndef TESTS_APP_MODELS_H
#define TESTS_APP_MODELS_H

#include "gl/viewer.h"

enum { MOST_TRIANGLES = 4000 };

/* The triangles from `first_leaf` on are cut out by the leaf's alpha. */
typedef struct shape {
    mote_vec3 positions[MOST_TRIANGLES][3];
    mote_vec2 uvs[MOST_TRIANGLES][3];
    int count, first_leaf;
    mote_texture *leaf;
} shape;

/* A tree of 8 m, with bare limbs and clusters of leaf cards, and an open crown. The file has a node that
 * scales it. */
void write_tree_glb(const char *path, shape *tree);

/* Only "v" and "f" lines. */
void read_obj(const char *path, shape *read);

/* Marks the pixels of an orthographic viewer that the shape covers. It stands at `foot`, turned by `yaw`. */
void cast_rays(const shape *model, mote_vec3 foot, float yaw, const viewer *seer, bool *covered);

#endif
