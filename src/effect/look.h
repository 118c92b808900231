#ifndef MOTE_EFFECT_LOOK_H
#define MOTE_EFFECT_LOOK_H

#include "base/arena.h"

#include <mote/effect.h>

/* Turns a look from a program of any release into a whole one of this release. */
bool mote_look_read(mote_look *look, mote_error *error);

/* Settles what a valid look leaves implied: whether it has a cap and with which texture, its planes and its
 * frames. */
void mote_look_settle(mote_look *look);

/* Points a settled cutout at the twins of its textures, which it does not retain. */
bool mote_look_cut_out(mote_look *look, mote_error *error);

void mote_look_retain(const mote_look *look);
void mote_look_release(const mote_look *look);

/* Points a valid trail's curves at copies in `arena`. */
bool mote_trail_keep(mote_trail *trail, mote_arena *arena, mote_error *error);

static inline bool look_is_cross(const mote_look *look)
{
    return look->facing == MOTE_FACING_CROSS || look->facing == MOTE_FACING_CROSS_CAP;
}

/* For a settled look: how many cells each plane's image lies after the last plane's. */
static inline int look_plane_step(const mote_look *look)
{
    return look->flipbook.per_plane ? look->flipbook.frames : 0;
}

/* For a settled look. */
static inline bool look_is_one_quad(const mote_look *look)
{
    return look->planes == 1 && !look->cap.enabled;
}

static inline bool look_turns_with_camera(const mote_look *look)
{
    bool cross = look->facing == MOTE_FACING_CROSS || look->facing == MOTE_FACING_CROSS_CAP;
    return look->facing == MOTE_FACING_UPRIGHT || (cross && look->turn);
}

/* Its quads may show something other than the whole texture, the right way round. */
static inline bool look_picks_images(const mote_look *look)
{
    return look->flipbook.columns * look->flipbook.rows > 1 || look->facing == MOTE_FACING_IMPOSTOR ||
           look->mirror[0] > 0 || look->mirror[1] > 0;
}

/* It needs a pose even where its look picks no images. A quad's rotation is in its axes, but a point has none.
 */
static inline bool placement_is_posed(const mote_placement *placement, const mote_look *look)
{
    return placement->flip_x || placement->flip_y ||
           (look->facing == MOTE_FACING_POINT && placement->rotation != 0);
}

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
