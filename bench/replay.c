/* Times many instances of any effects, each played again as it ends.
 *
 *   bench_replay INSTANCES FILE...
 *
 * The instances stand on a grid, all in view. It prints the mean CPU time of the update and of the draw list.
 */
#define _POSIX_C_SOURCE 200809L
#include <mote/io.h>
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { START_FRAMES = 120, WARM_FRAMES = 300, TIMED_FRAMES = 240, SPACING = 10, MAX_EFFECTS = 64 };

typedef struct scene {
    mote_effect *effects[MAX_EFFECTS];
    mote_world *world;
    mote_instance *instances;
    int effect_count, count;
} scene;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void replay_ended(const scene *all, int frame, int side)
{
    for (int i = 0; i < all->count; i++) {
        if (frame < i / all->effect_count % START_FRAMES || mote_is_playing(all->world, all->instances[i]))
            continue;
        const int column = i % side - side / 2, row = i / side - side / 2;
        all->instances[i] = mote_play(all->world, all->effects[i % all->effect_count],
                                      (mote_vec3){(float)(column * SPACING), 0, (float)(row * SPACING)});
    }
}

static bool time_frames(const scene *all)
{
    const int side = (int)ceil(sqrt(all->count));
    const float distance = (float)(side * SPACING) * 1.3f + 23;
    const mote_camera camera =
        mote_camera_look_at((mote_vec3){0, distance * 0.75f, distance}, (mote_vec3){0, 0, 0}, 60, 1920, 1080);
    double updating = 0, listing = 0, records = 0, batches = 0;
    for (int frame = 0; frame < WARM_FRAMES + TIMED_FRAMES; frame++) {
        const double start = cpu_seconds();
        replay_ended(all, frame, side);
        if (!mote_world_update(all->world, 1.0 / 60)) return false;
        const double updated = cpu_seconds();
        const mote_draw_list *list = mote_world_draw_list(all->world, &camera);
        if (!list) return false;
        if (frame < WARM_FRAMES) continue;
        updating += updated - start;
        listing += cpu_seconds() - updated;
        records += (double)list->quad_count;
        batches += (double)list->batch_count;
    }
    const double to_ms = 1e3 / TIMED_FRAMES;
    printf("frame %.3f ms: update %.3f, draw list %.3f; %.0f records in %.0f batches\n",
           (updating + listing) * to_ms, updating * to_ms, listing * to_ms, records / TIMED_FRAMES,
           batches / TIMED_FRAMES);
    return true;
}

int main(int argc, char **argv)
{
    scene all = {.effect_count = argc - 2, .count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0};
    if (all.count < 1 || all.effect_count < 1 || all.effect_count > MAX_EFFECTS) {
        fputs("usage: bench_replay INSTANCES FILE...\n", stderr);
        return 2;
    }
    mote_error error = {.message = "out of memory"};
    bool ok = true;
    for (int i = 0; ok && i < all.effect_count; i++) {
        all.effects[i] = mote_effect_load(argv[i + 2], &error);
        ok = all.effects[i] != NULL;
    }
    all.instances = calloc((size_t)all.count, sizeof *all.instances);
    if (ok && all.instances) all.world = mote_world_create(NULL, &error);
    ok = all.world && time_frames(&all);
    if (!ok) fprintf(stderr, "%s\n", all.world ? mote_world_error(all.world)->message : error.message);
    free(all.instances);
    mote_world_destroy(all.world);
    for (int i = 0; i < all.effect_count; i++) mote_effect_release(all.effects[i]);
    return !ok;
}
