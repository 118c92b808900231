/* What the libFuzzer targets share. tools/fuzz builds and runs them. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <mote/io.h>
#include <mote/mote.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s does not hold\n", #condition), abort()))

static inline void check_refusal(const mote_error *error)
{
    MUST(error->code != MOTE_OK && error->message[0] && memchr(error->message, 0, sizeof error->message));
}

/* A snapshot may lawfully ask for a pool of gigabytes. */
static inline void *allocate_modestly(size_t size, void *context)
{
    (void)context;
    return size <= 16 << 20 ? malloc(size) : NULL;
}

static inline void free_modestly(void *memory, size_t size, void *context)
{
    (void)size, (void)context;
    free(memory);
}

/* Few particles and few steps, so that a lawful but heavy effect does not hold up the search. */
static inline mote_world *small_world(size_t swarm_from)
{
    mote_world_def def = mote_default_world_def();
    def.max_particles = 200;
    def.max_steps = 4;
    def.swarm_from = swarm_from;
    def.allocator = (mote_allocator){allocate_modestly, free_modestly, NULL};
    mote_world *world = mote_world_create(&def, NULL);
    MUST(world);
    return world;
}

static inline bool is_out_of_room(const mote_world *world)
{
    return mote_world_error(world)->code == MOTE_ERROR_MEMORY ||
           mote_world_error(world)->code == MOTE_ERROR_LIMIT;
}

static inline void update_and_draw(mote_world *world)
{
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 1, 10}, (mote_vec3){0, 0, 0}, 60, 64, 48);
    for (int frame = 0; frame < 2; frame++) {
        MUST(mote_world_update(world, 0.04) || is_out_of_room(world));
        MUST(mote_world_draw_list(world, &camera) || is_out_of_room(world));
    }
}

#endif
