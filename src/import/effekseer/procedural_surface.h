/* The shape of a procedural model before its noise: a profile that is revolved around the Y axis, as a whole
 * surface or as ribbons that wind along it. */
#ifndef MOTE_IMPORT_EFFEKSEER_PROCEDURAL_SURFACE_H
#define MOTE_IMPORT_EFFEKSEER_PROCEDURAL_SURFACE_H

#include "import/effekseer/model_builders.h"

/* Allocates the arrays, and fills the positions, texture coordinates and triangles. Returns NULL on success,
 * and otherwise the cause. */
const char *mote_efk_revolve(importer *imp, const element *parameters, model_arrays *model);

/* A value with an X, a Y and perhaps a Z. */
static inline mote_vec3 procedural_vector(importer *imp, const element *from, const char *path,
                                          mote_vec3 default_value)
{
    const element *vector = mote_efk_find(from, path);
    mote_vec3 value;
    value.x = (float)mote_efk_number(imp, vector, "X", default_value.x);
    value.y = (float)mote_efk_number(imp, vector, "Y", default_value.y);
    value.z = (float)mote_efk_number(imp, vector, "Z", default_value.z);
    return value;
}

#endif
