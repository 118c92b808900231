/* The draw list of a forest of four species, for a camera that flies over it. A tree has 25 square metres and
 * is seen for a kilometre, however many there are.
 *
 *   bench_forest TREES
 */
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SPECIES = 4, FRAMES = 4000, METRES_APART = 5, RANGE = 1000 };

static double seconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool plant(mote_world *world, uint32_t count)
{
    mote_species species[SPECIES];
    for (int i = 0; i < SPECIES; i++) {
        species[i] = mote_default_species();
        species[i].placement.width = 4 + (float)i;
        species[i].placement.height = 8 + 2 * (float)i;
        species[i].look.facing = MOTE_FACING_CROSS_CAP;
        species[i].vary.yaw.max = 360;
        species[i].foliage.range = RANGE;
        species[i].foliage.sway = 0.01f;
    }
    mote_field_def def = mote_default_field_def();
    def.species = species;
    def.species_count = SPECIES;
    float half = sqrtf((float)count) * METRES_APART / 2;
    const mote_scatter scatter = {.count = count, .min = {-half, 0, -half}, .max = {half, 0, half}};
    return mote_field_scatter(world, mote_field_create(world, &def), &scatter, NULL);
}

/* Once round a circle that keeps the whole view inside a forest of a million. Returns the trees listed. */
static size_t fly(mote_world *world)
{
    size_t listed = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        float turn = 6.2831853f * (float)frame / FRAMES;
        mote_vec3 eye = {1400 * sinf(turn), 30, 1400 * cosf(turn)};
        mote_vec3 target = {eye.x + 100 * cosf(3 * turn), 10, eye.z - 100 * sinf(3 * turn)};
        mote_camera camera = mote_camera_look_at(eye, target, 60, 1280, 720);
        const mote_draw_list *list =
            mote_world_update(world, 1.0 / 60) ? mote_world_draw_list(world, &camera) : NULL;
        if (!list) return 0;
        for (size_t i = 0; i < list->field_count; i++) listed += list->fields[i].member_count;
    }
    return listed;
}

int main(int argc, char **argv)
{
    long count = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (count < 1000000 || count > MOTE_MAX_MEMBERS) {
        fputs("usage: bench_forest TREES, from a million up\n", stderr);
        return 2;
    }
    mote_world *world = mote_world_create(NULL, NULL);
    double start = seconds_now();
    bool planted = plant(world, (uint32_t)count);
    double planting = seconds_now() - start;
    if (!planted || fly(world) == 0) {
        fprintf(stderr, "%s\n", mote_world_error(world)->message);
        return 1;
    }
    start = seconds_now();
    size_t listed = fly(world);
    double elapsed = seconds_now() - start;
    printf("forest %.2f us, %zu listed, %.1f bytes each, %.2f s to plant\n", elapsed * 1e6 / FRAMES,
           listed / FRAMES, (double)mote_world_get_stats(world).bytes / (double)count, planting);
    mote_world_destroy(world);
    return 0;
}
