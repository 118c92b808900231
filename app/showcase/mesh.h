/* The showcase's solid things as one mesh: the ground, then the snowman and the hearth. */
#ifndef APP_SHOWCASE_MESH_H
#define APP_SHOWCASE_MESH_H

#include "common.h"

typedef struct vertex {
    mote_vec3 position, normal, color;
} vertex;

/* Indices have 16 bits. */
enum { MESH_VERTICES = 1 << 16, MESH_INDICES = 6 * MESH_VERTICES };

typedef struct mesh {
    vertex vertices[MESH_VERTICES];
    uint16_t indices[MESH_INDICES];
    int vertex_count, index_count;
    int ground_index_count;
} mesh;

/* The caller frees it. NULL after a report. */
mesh *mesh_create(void);

#endif
