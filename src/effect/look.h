#ifndef MOTE_EFFECT_LOOK_H
#define MOTE_EFFECT_LOOK_H

#include "base/error.h"

#include <mote/effect.h>

/* Turns a look from a program of any release into a whole one of this release. */
bool mote_look_read(mote_look *look, mote_error *error);

/* Settles what a valid look leaves implied: whether it has a cap and with which texture, and its planes. */
void mote_look_settle(mote_look *look);

/* It hides what is behind it through the depth buffer, and so needs no order. */
static inline bool look_is_opaque(const mote_look *look)
{
    return look->blend == MOTE_BLEND_CUTOUT && look->depth_test;
}

/* The picture depends on what is drawn before it. */
static inline bool look_needs_order(const mote_look *look)
{
    return look->blend != MOTE_BLEND_ADDITIVE && !look_is_opaque(look);
}

#endif
