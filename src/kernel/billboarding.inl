/* Turns oriented particles to the camera, in each way of mote_billboarding. */
#include "kernel/quads.h"

/* The unit vector along `v`, or `fallback` where that is too short to have a direction. */
FORCE_INLINE wide3 direction_or(wide3 v, wide3 fallback)
{
    const wide square = dot3(v, v);
    return select3(cmp_lt(splat(1e-12f), square), normalize_by(v, square), fallback);
}

FORCE_INLINE void store_with_same_length(float vectors[3][BLOCK], size_t at, wide3 direction)
{
    const wide3 before = load3(vectors, at);
    store3(vectors, at, scale3(direction, vsqrt(dot3(before, before))));
}

static void billboard_rows(size_t count, const mote_compiled_emitter *emitter, const mote_view *view,
                           const mote_sample *sample, mote_shapes *shapes)
{
    const mote_billboarding mode = emitter->def.look.billboard;
    const wide3 screen_right = splat3(view->right), screen_up = splat3(view->up),
                screen_front = splat3(vec_cross(view->right, view->up)),
                vertical = splat3(axis_vector(emitter->up));
    EACH_WIDE(at, count) {
        wide3 right = screen_right, up = screen_up, front = screen_front, own[3];
        axes_of_quat(load_rotation(shapes, at), own);
        const wide3 own_up = emitter->up == MOTE_Z_UP ? own[2] : own[1];
        if (mode == MOTE_BILLBOARD_ROLLED) {
            /* The heights of its right and its up are as the sine and the cosine of the roll. */
            const wide3 roll = direction_or((wide3){dot3(own_up, vertical), dot3(own[0], vertical), splat(0)},
                                            splat3((mote_vec3){1, 0, 0}));
            right = madd3(scale3(screen_right, roll.x), screen_up, roll.y);
            up = sub3(scale3(screen_up, roll.x), scale3(screen_right, roll.y));
        } else if (mode != MOTE_BILLBOARD_SCREEN) {
            up = mode == MOTE_BILLBOARD_AXIAL ? own_up : direction_or(load3(sample->velocity, at), vertical);
            right = direction_or(cross3(up, screen_front), screen_right);
            front = cross3(right, up);
        }
        store_with_same_length(shapes->right, at, emitter->mirrored ? scale3(right, splat(-1)) : right);
        store_with_same_length(shapes->up, at, up);
        store_with_same_length(shapes->front, at, front);
    }
}
