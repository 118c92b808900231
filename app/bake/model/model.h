/* Loads a glTF or OBJ file as one indexed triangle mesh, with Y up. */
#ifndef APP_BAKE_MODEL_MODEL_H
#define APP_BAKE_MODEL_MODEL_H

#include "cli/input_files.h"
#include "scene/vector_math.h"

typedef enum wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } wrap;

#define MODEL_DEFAULT_COLOR ((mote_color){0.6f, 0.6f, 0.6f, 1})

/* What a file holds that a model does not. */
enum {
    LOSS_ANIMATION = 1 << 0,
    LOSS_SKIN = 1 << 1,
    LOSS_MORPH = 1 << 2,
    LOSS_MAPS = 1 << 3,
    LOSS_EMISSION = 1 << 4,
    LOSS_MATERIAL_EXTENSIONS = 1 << 5,
    LOSS_DISSOLVE = 1 << 6,
    LOSS_LINES = 1 << 7,
    LOSS_LIGHTS = 1 << 8
};

typedef struct model_material {
    mote_texture *texture, *mask; /* either may be NULL */
    int mask_channel;
    wrap wraps[2];
    float cutoff; /* the alpha test's threshold; 0 for an opaque material */
    bool blended, double_sided, unlit;
    bool is_default; /* the file gives no colour, so the vertices have MODEL_DEFAULT_COLOR */
} model_material;

typedef struct model_vertex {
    mote_vec3 position, normal;
    mote_vec2 uv;
    mote_color color; /* sRGB, already multiplied by the material's colour */
} model_vertex;

typedef struct model_triangle {
    uint32_t vertices[3], material;
} model_triangle;

/* Set `max_triangles`, and zero the rest. */
typedef struct model {
    size_t max_triangles; /* a file with more is refused before its vertices are read */
    model_vertex *vertices;
    model_triangle *triangles;
    model_material *materials;
    size_t vertex_count, triangle_count, material_count;
    size_t vertex_capacity, triangle_capacity;
    unsigned losses; /* LOSS_ bits */
} model;

/* Reports a failure. Free the model even after one. Adds the files that it refers to to `inputs`. */
bool model_load(model *out, const char *path, input_files *inputs);
void model_free(model *old);

#endif
