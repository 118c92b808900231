/* A node's textures and what its material does with them. */
#ifndef MOTE_IMPORT_EFFEKSEER_MATERIAL_H
#define MOTE_IMPORT_EFFEKSEER_MATERIAL_H

#include "import/effekseer/look.h"

/* Writes the main texture, whose path may be "", and the further ones (layers.c). */
void mote_efk_put_textures(efk_look *look, const char *path);

/* Writes the lighting, the distortion, the falloff, the alpha cutoff and soft edges (material.c). */
void mote_efk_put_material(efk_look *look);

/* Takes what it can from the parameters of a material graph, and returns the path of its main texture, or ""
 * (graph.c). */
const char *mote_efk_read_graph(efk_look *look);

/* One of the advanced settings, or NULL if it is off. A graph uses none of them. */
static inline const element *find_enabled(const efk_look *look, const char *name)
{
    const element *found = mote_efk_find(look->advanced, name);
    return look->material != EFK_MATERIAL_GRAPH && mote_efk_bool(look->imp, found, "Enabled", false) ? found
                                                                                                     : NULL;
}

#endif
