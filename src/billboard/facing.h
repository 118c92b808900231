/* Turns one billboard or particle into the quads that show it. */
#ifndef MOTE_BILLBOARD_FACING_H
#define MOTE_BILLBOARD_FACING_H

#include "base/maths.h"

#include <mote/draw.h>

/* Below this sine of an angle, two directions are taken to be one. */
#define PARALLEL 1e-4f

/* What all the billboards with one look and one owner share. */
typedef struct mote_facer {
    const mote_view *view;    /* that quads turn to */
    const mote_view *seen_by; /* that they are ordered for */
    const mote_look *look;
    mote_vec3 vertical;    /* the world's up */
    mote_vec3 right, up;   /* the owner's own plane, for fixed quads */
    mote_vec3 normal;      /* the look's in the world's axes, of length 1 or zero */
    mote_vec3 level_right; /* where yaw 0 points: the owner's, or the camera's for looks that turn */
    mote_vec2 planes[MOTE_MAX_PLANES]; /* cosine and sine of each plane's angle from the first */
    float handedness;                  /* 1 where right is forward x up, else -1 */
    uint32_t style, cap_style;
    mote_pose pose; /* of a strip */
} mote_facer;

/* One billboard, relative to the list's origin. */
typedef struct mote_stance {
    mote_vec3 position;
    mote_vec3 direction; /* a heading or a surface's normal, of any length */
    float width, height, yaw, rotation;
    mote_pose pose;
    mote_vec2 pivot;
    uint8_t color[4];
} mote_stance;

enum { QUAD_BYTES = offsetof(mote_record, tail_right) };

/* A cross with a cap, split into halves and again at the cap. */
enum { MOST_QUADS = 4 * MOTE_MAX_PLANES + 1 };

static inline float view_depth(const mote_view *view, mote_vec3 position)
{
    return vec_dot(vec_sub(position, view->eye), view->forward);
}

/* Of any length. */
static inline mote_vec3 toward_eye(const mote_view *view, mote_vec3 position)
{
    return view->orthographic ? vec_scale(view->forward, -1) : vec_sub(view->eye, position);
}

static inline uint8_t to_byte(float channel)
{
    return (uint8_t)(clamp_float(channel, 0, 1) * 255 + 0.5f);
}

static inline uint16_t to_uv(float share)
{
    return (uint16_t)(share * 65535 + 0.5f);
}

/* As mote_pose has it. */
static inline uint16_t to_turn(float degrees)
{
    const float most = 1e15f; /* fits the integer, and is far past where a float holds a part of a turn */
    double steps = (double)clamp_float(degrees, -most, most) * (65536.0 / 360);
    return (uint16_t)(int64_t)(steps + copysign(0.5, steps));
}

/* Its cosine and sine, exact at each quarter. Many times as fast as mote_angle_of, which one call a particle
 * needs. */
mote_vec2 mote_way_of(uint16_t turn);

/* Turns a pair of axes anticlockwise in their own plane. */
static inline void turn_axes(mote_vec3 *right, mote_vec3 *up, uint16_t turn)
{
    if (turn == 0) return;
    mote_vec2 way = mote_way_of(turn);
    mote_vec3 turned = vec_along(vec_scale(*right, way.x), *up, way.y);
    *up = vec_along(vec_scale(*up, way.x), *right, -way.y);
    *right = turned;
}

static inline void shift_cells(mote_pose *pose, int cells)
{
    pose->cell = (uint16_t)(pose->cell + cells);
    pose->next_cell = (uint16_t)(pose->next_cell + cells);
}

/* Fills the fields that follow from the first seven. */
void mote_facer_prepare(mote_facer *facer);

typedef struct mote_axes {
    mote_vec3 right, up;
} mote_axes;

/* Of length 1, and before rotation, for a look that is one quad. */
mote_axes mote_facing_axes(const mote_facer *facer, const mote_stance *stance);

/* The level right of something that stays put in the world, whatever its look's quads do. */
mote_vec3 mote_facing_yawed(const mote_facer *facer, float yaw);

/* Writes up to MOST_QUADS in the quad layout, in the order to draw them, each with its view depth for the sort
 * in `size`. Returns how many. Not for points. */
size_t mote_face(const mote_facer *facer, const mote_stance *stance, char *records);

/* All of a billboard lies within width * x + height * y of its position. */
mote_vec2 mote_facing_reach(const mote_look *look, mote_vec2 pivot);

#endif
