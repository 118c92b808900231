/* The instant at which a particle leaves a box. It is solved once, so no frame has to test positions. */
#ifndef MOTE_SIM_BOUNDS_H
#define MOTE_SIM_BOUNDS_H

#include "kernel/kernels.h"

typedef struct mote_flight {
    mote_vec3 position, velocity, acceleration;
    float drag;
} mote_flight;

mote_box mote_box_in_frame(const mote_bounds *bounds, mote_frame frame);

/* Seconds until it crosses a face, or `horizon` if it has not by then. Negative if it starts outside. */
double mote_box_exit(const mote_box *box, const mote_flight *flight, double horizon);

#endif
