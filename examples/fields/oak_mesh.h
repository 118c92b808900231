/* Stands for the game's own renderer of meshes. */
#ifndef EXAMPLES_OAK_MESH_H
#define EXAMPLES_OAK_MESH_H

#include "outdoors.h"

/* It ends with the context. */
typedef struct oak_mesh {
    unsigned int program, vertex_array;
    int vertex_count;
} oak_mesh;

/* An OBJ file of triangles, with a colour at each vertex. */
oak_mesh oak_mesh_load(const char *path);

/* With the list's camera and light. `model` is three axes and a position. */
void oak_mesh_draw(const oak_mesh *mesh, const mote_draw_list *list, const mote_vec3 model[4], mote_color tint);

#endif
