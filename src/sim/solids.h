/* Where a straight path first meets a collider. Planes have a kernel instead. */
#ifndef MOTE_SIM_SOLIDS_H
#define MOTE_SIM_SOLIDS_H

#include "kernel/kernels.h"

typedef struct mote_hit {
    float fraction; /* of the path; 1 or more is a miss */
    float depth;    /* how far inside a path began, if it did */
    mote_vec3 normal;
    uint32_t collider;
} mote_hit;

/* The solid as seen from outside `frame`. */
mote_solid mote_solid_place(const mote_solid *solid, const mote_frame *frame);

/* Adds to `flags` all the paths that might come within `margin` of it, and few others. */
void mote_solid_flag(const mote_solid *solid, float margin, const mote_kernels *kernels,
                     const mote_paths *paths, size_t count, uint16_t *flags);

/* The solid is `margin` thicker. A path that starts inside hits at once, unless it is on its way out. */
mote_hit mote_solid_hit(const mote_solid *solid, float margin, mote_vec3 from, mote_vec3 path);

#endif
