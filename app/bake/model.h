/* A glTF or OBJ file as plain triangles, with Y up. */
#ifndef APP_BAKE_MODEL_H
#define APP_BAKE_MODEL_H

#include "vector.h"
#include "watch.h"

typedef enum wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } wrap;

typedef struct coat {
    mote_texture *texture, *mask; /* either may be NULL */
    int mask_channel;
    wrap wraps[2];
    float cutoff; /* it is absent where alpha is less */
} coat;

typedef struct corner {
    mote_vec3 position, normal;
    mote_vec2 uv;
    mote_color color; /* in sRGB, with that of its material */
} corner;

typedef struct face {
    uint32_t corners[3], coat;
} face;

/* It starts as zeros. */
typedef struct model {
    corner *corners;
    face *faces;
    coat *coats;
    size_t corner_count, face_count, coat_count;
} model;

/* By its name alone. */
bool is_model_file(const char *path);

/* Reports a failure, after which it must still be freed. The images that it reads join `sources`. */
bool model_load(model *made, const char *path, watch *sources);
void model_free(model *old);

#endif
