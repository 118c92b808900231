/* Mote's side of the comparison: the fountain's frame, in the words that bench/reference.c prints.
 *
 *   bench_fountain frame|sorted|instances|stepped PARTICLES [THREADS]
 */
#include <mote/mote.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WARM_FRAMES = 200, TIMED_FRAMES = 120, PARTICLES_AN_INSTANCE = 50 };

static double seconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* effects/classic/fountain.json, with `count` particles alive. */
static mote_effect *make_fountain(double count, const char *work, mote_error *error)
{
    const mote_key sizes[] = {{0, 1}, {1, 3}};
    const mote_color_key colors[] = {{0, {1, 200 / 255.0f, 50 / 255.0f, 1}}, {1, {1, 0, 0, 0}}};
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = count / 2;
    def.lifetime = (mote_range){1, 3};
    def.velocity.spread = 30;
    def.velocity.speed = (mote_range){5, 8};
    def.acceleration.y = -9.8f;
    def.size = (mote_range){0.1, 0.1};
    def.size_over_life = (mote_curve){sizes, 2};
    def.color_over_life = (mote_color_curve){colors, 2};
    def.look.blend = strcmp(work, "sorted") == 0 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE;
    const mote_force turbulence = mote_default_force(MOTE_FORCE_TURBULENCE, 5);
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    if (strcmp(work, "stepped") == 0) {
        def.forces = &turbulence;
        def.force_count = 1;
        def.collision = (mote_collision){
            .response = MOTE_RESPONSE_BOUNCE, .bounce = 0.5f, .colliders = &ground, .collider_count = 1};
    }
    def.look.texture = mote_texture_builtin("glow", NULL, error);
    mote_effect *effect = def.look.texture ? mote_effect_from_emitter(&def, error) : NULL;
    mote_texture_release(def.look.texture);
    return effect;
}

/* Returns the quads drawn, or 0 on failure. */
static size_t run_frame(mote_world *world, int frame)
{
    float turn = (float)frame * 0.01f;
    mote_camera camera = mote_camera_look_at((mote_vec3){70 * sinf(turn), -10, 70 * cosf(turn)},
                                             (mote_vec3){0, -10, 0}, 45, 1280, 720);
    const mote_draw_list *list =
        mote_world_update(world, 1.0 / 60) ? mote_world_draw_list(world, &camera) : NULL;
    return list ? list->quad_count : 0;
}

int main(int argc, char **argv)
{
    long count = argc == 3 || argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    if (count < PARTICLES_AN_INSTANCE) {
        fputs("usage: bench_fountain frame|sorted|instances|stepped PARTICLES [THREADS]\n", stderr);
        return 2;
    }
    long instances = strcmp(argv[1], "instances") == 0 ? count / PARTICLES_AN_INSTANCE : 1;
    mote_error error;
    mote_effect *effect = make_fountain((double)count / (double)instances, argv[1], &error);
    mote_world_def def = mote_default_world_def();
    if (argc == 4) def.threads = (uint32_t)strtoul(argv[3], NULL, 10);
    mote_world *world = effect ? mote_world_create(&def, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (long i = 0; i < instances; i++) mote_play(world, effect, (mote_vec3){0, 0, 0});

    for (int frame = 0; frame < WARM_FRAMES; frame++) run_frame(world, frame);
    size_t drawn = 0, alive = 0;
    double start = seconds_now();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        drawn += run_frame(world, WARM_FRAMES + frame);
        alive += mote_world_particle_count(world);
    }
    double elapsed = seconds_now() - start;
    mote_world_stats stats = mote_world_get_stats(world);
    printf("%s %.2f ns, %zu live, %.0f bytes each, %s, hash %016" PRIx64 "\n", argv[1],
           elapsed * 1e9 / (double)alive, stats.particles, (double)stats.bytes / (double)stats.particles,
           mote_simd_name(stats.simd), mote_world_hash(world));
    mote_world_destroy(world);
    mote_effect_release(effect);
    if (drawn == alive) return 0;
    fputs("some particles were not drawn, so the figure is not comparable\n", stderr);
    return 1;
}
