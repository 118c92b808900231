/* A crowd on the ice, with name plates, bars of stamina, and numbers that float up as they lose it. */
#ifndef APP_SHOWCASE_SKATERS_H
#define APP_SHOWCASE_SKATERS_H

#include "common.h"

enum { SKATERS = 14 };

typedef struct skater {
    mote_billboard body;
    mote_label plate;
    int stamina;
    uint32_t knocks;
} skater;

/* It starts as zeros, and ends with the world. */
typedef struct skaters {
    skater each[SKATERS];
} skaters;

/* Both report their failures. */
bool skaters_create(skaters *made, mote_world *world);
bool skaters_step(skaters *crowd, mote_world *world, double time, mote_vec3 eye);

#endif
