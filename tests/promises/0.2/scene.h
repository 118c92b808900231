/* What each back end's program draws: a red square that covers the middle of a small picture. */
#ifndef SCENE_H
#define SCENE_H

#include "../0.1/expect.h"

#include <mote/mote.h>

enum { SIDE = 8, MIDDLE = SIDE / 2 * SIDE + SIDE / 2 }; /* pixels */

typedef struct scene {
    mote_effect *effect;
    mote_world *world;
    const mote_draw_list *list;
} scene;

static inline scene scene_create(void)
{
    const uint8_t red[] = {255, 0, 0, 255};
    mote_emitter_def square = mote_default_emitter_def();
    square.look.texture = mote_texture_create(red, 1, 1, NULL, NULL);
    scene made = {mote_effect_from_emitter(&square, NULL), mote_world_create(NULL, NULL), NULL};
    mote_texture_release(square.look.texture);
    const mote_vec3 origin = {0, 0, 0};
    EXPECT(mote_add_particles(made.world, mote_play(made.world, made.effect, origin), 0, 1, NULL, NULL) == 1);
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 0, 1}, origin, 90, SIDE, SIDE);
    made.list = mote_world_draw_list(made.world, &camera);
    return made;
}

/* `rgba` has SIDE x SIDE pixels, which were cleared to zero. */
static inline void scene_check(const uint8_t *rgba)
{
    const uint8_t *middle = rgba + (size_t)4 * MIDDLE;
    EXPECT(rgba[0] == 0 && middle[0] == 255 && middle[1] == 0);
}

static inline void scene_destroy(scene old)
{
    mote_world_destroy(old.world);
    mote_effect_release(old.effect);
}

#endif
