/* Effekseer's GPU particles, which become an ordinary emitter. */
#ifndef MOTE_IMPORT_EFFEKSEER_GPU_PARTICLES_H
#define MOTE_IMPORT_EFFEKSEER_GPU_PARTICLES_H

#include "import/effekseer/node.h"

/* Gives each node below `parent` that has GPU particles a last child, with their timing, rotation, scale and
 * look as an ordinary node has them (gpu_nodes.c). */
void mote_efk_add_gpu_nodes(importer *imp, element *parent);

/* The settings that such a child stands for. NULL for any other node. */
#define EFK_GPU_SETTINGS "StandsForGpuParticles"

static inline const element *gpu_settings(const efk_node *node)
{
    return mote_efk_find(node->xml, EFK_GPU_SETTINGS);
}

/* Writes what no ordinary node can say: the shape, the velocity and the forces (gpu_motion.c). */
void mote_efk_put_gpu_motion(efk_node *node);

/* Replaces the sprite with a trail, if the settings ask for one (gpu_motion.c). */
void mote_efk_put_gpu_trail(const efk_node *node);

#endif
