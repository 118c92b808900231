/* A model as a billboard: an impostor, or a cross with a cap. */
#ifndef APP_BAKE_LIKENESS_H
#define APP_BAKE_LIKENESS_H

#include "bake/model.h"
#include "bake/sheet.h"

/* It starts as zeros. The sheets have straight alpha, and are the caller's to free. */
typedef struct likeness {
    bool is_cross;
    sheet colors;
    sheet second; /* an impostor's normals, or a cross's cap */
    mote_placement quad;
    float cap_height;
} likeness;

/* Both report their failures. */
bool likeness_shoot(likeness *made, const model *shape, const request *asked);

/* Adds the effect file that shows it. `textures` are the two sheets' paths from there. */
bool likeness_add_effect(const likeness *baked, const char *const textures[2], output *files, const char *path);

#endif
