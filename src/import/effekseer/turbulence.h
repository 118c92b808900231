/* Effekseer's turbulence is a fixed pattern, which carries a node's particles to one side in every play. Mote's
 * has no such bias, so it is measured here, by following sample particles through Effekseer's field. */
#ifndef MOTE_IMPORT_EFFEKSEER_TURBULENCE_H
#define MOTE_IMPORT_EFFEKSEER_TURBULENCE_H

#include "import/effekseer/motion.h"

typedef struct efk_turbulence {
    bool is_curl; /* Effekseer's "complicated" kind */
    uint32_t seed;
    int octaves;
    double power, scale;
    efk_vector angles, centre;
} efk_turbulence;

/* The steady velocity, in units a frame, that best fits how the field moves the particles' centroid. The
 * emitter must have its shape and its position. */
efk_vector mote_efk_measure_drift(const efk_node *node, const efk_turbulence *field, efk_launch launch);

#endif
