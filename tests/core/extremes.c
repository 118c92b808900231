/* Any effect that is accepted can be played, saved and drawn, whatever its numbers. Under the sanitizers this
 * also shows that nothing overflows. */
#include "core/scene.h"

static uint32_t seed, draws;

static uint32_t one_of(uint32_t count)
{
    return (uint32_t)mote_random_float(seed, draws++, 0, (float)count - 0.001f);
}

/* Mostly ordinary, so that the extreme ones have something to act on. */
static float amount(float most)
{
    const float extremes[] = {0, 1e-30f, 1e-6f, 1e4f, 1e9f};
    return fminf(one_of(8) ? mote_random_float(seed, draws++, 0, 3) : extremes[one_of(LENGTH(extremes))], most);
}

static float maybe(float most)
{
    return one_of(2) ? amount(most) : 0;
}

static mote_vec3 vector(void)
{
    mote_vec3 v;
    v.x = maybe(1e9f);
    v.y = -maybe(1e9f);
    v.z = maybe(1e9f) - 1;
    return v;
}

static mote_range range(float most)
{
    double low = amount(most);
    return (mote_range){low, fmax(low, maybe(most))};
}

typedef struct parts {
    mote_force force;
    mote_collider collider;
    mote_sub_emitter sub;
    mote_burst burst;
} parts;

static mote_emitter_def any_emitter(parts *own, const char *name, const char *next)
{
    static const mote_key keys[] = {{0, 0}, {0.5f, 1e9f}, {0.5f, 0}, {1, 1}};
    static const float heights[] = {0, 1e9f, -1, 2};
    mote_emitter_def def = mote_default_emitter_def();
    def.name = name;
    def.max_particles = 1 + one_of(300);
    def.rate = maybe(100) * 10;
    def.rate_over_distance = one_of(20) ? 0 : amount(1);
    own->burst = (mote_burst){.count = one_of(400)};
    def.bursts = &own->burst;
    def.burst_count = one_of(2);
    def.duration = 0.001 + amount(1e5f);
    def.loop = one_of(2);
    def.rate_over_time = (mote_curve){keys, one_of(4) ? 0 : 1 + one_of(4)};
    def.delay = one_of(4) ? 0 : amount(1e6f);
    def.prewarm = one_of(4) ? 0 : amount(2);
    def.lifetime = range(1e6f);
    def.lifetime.min = fmax(def.lifetime.min, def.lifetime.max / 2);
    def.space = (mote_space)(one_of(4) == 0);
    def.position = vector();
    def.shape.type = (mote_shape_type)one_of(MOTE_SHAPE_MESH);
    def.shape.radius = amount(1e9f);
    def.velocity.radial = range(1e9f);
    def.velocity.inherit = maybe(1e9f);
    def.acceleration = vector();
    def.wind = vector();
    def.drag = maybe(1e9f);
    def.speed_limit = one_of(4) ? 0 : amount(1e9f);
    def.size = range(1e9f);
    def.spin = range(1e9f);
    def.size_over_life = (mote_curve){keys, one_of(5)};
    def.bounds.outside = one_of(2) ? MOTE_OUTSIDE_IGNORE : (mote_outside)one_of(4);
    def.bounds.max.x = def.bounds.max.y = def.bounds.max.z = amount(1e9f);
    def.bounds.min.x = def.bounds.min.y = -amount(1e9f);
    def.look.facing = (mote_facing)one_of(MOTE_FACING_RIBBON + 1);
    def.trail.time = one_of(4) ? 0 : amount(60);

    own->force = mote_default_force((mote_force_type)one_of(5), 0);
    own->force.strength = amount(1e9f);
    own->force.radius = maybe(1e9f);
    own->force.size = 0.001f + amount(1e8f);
    def.forces = &own->force;
    def.force_count = one_of(2);
    own->collider = mote_default_collider((mote_collider_type)one_of(4));
    own->collider.position = vector();
    own->collider.size.x = own->collider.size.z = 1e-5f + amount(1e8f);
    own->collider.heights = heights;
    own->collider.height_count = 4;
    own->collider.columns = 2;
    def.collision.response = (mote_response)one_of(4);
    def.collision.friction = maybe(1);
    def.collision.colliders = &own->collider;
    def.collision.collider_count = 1;
    def.report_collisions = def.report_deaths = true;
    own->sub = mote_default_sub_emitter((mote_trigger)one_of(4), next);
    def.sub_emitters = &own->sub;
    def.sub_emitter_count = next != NULL;
    return def;
}

TEST(every_accepted_effect_plays_saves_and_draws)
{
    static char snapshot[1 << 22];
    size_t played = 0, drawn = 0;
    for (seed = 0; seed < 400; seed++) {
        draws = 0;
        parts own[2];
        mote_emitter_def defs[2];
        defs[0] = any_emitter(&own[0], "parent", "child");
        defs[1] = any_emitter(&own[1], "child", NULL);
        mote_effect_def def = effect_of(defs, 2);
        mote_effect *effect = mote_effect_create(&def, NULL);
        if (!effect) continue;
        played++;
        mote_world *world = new_world();
        mote_instance instance = mote_play(world, effect, V(0, 0, 0));
        for (int frame = 0; frame < 12; frame++) {
            mote_transform transform = mote_transform_at(vector());
            transform.scale = one_of(4) ? 1 : amount(1e6f);
            if (one_of(3) == 0) mote_move(world, instance, transform);
            if (one_of(9) == 0) mote_set_speed_scale(world, instance, amount(1e6f));
            if (one_of(9) == 0) mote_add_particles(world, instance, 0, 20, NULL, NULL);
            assert_true(mote_world_update(world, one_of(3) ? 0.02 : amount(100)));
            drawn += draw_from(world, V(0, 0, 10), V(0, 0, 0))->quad_count;
            crowd all = look_at(world, instance);
            for (size_t i = 0; i < all.count; i++)
                if (!isfinite(LENGTH_OF(all.at[i].position)))
                    fail_msg("seed %u loses a particle", (unsigned)seed);
            size_t size = mote_world_save(world, &effect, 1, snapshot, sizeof snapshot);
            if (size > sizeof snapshot || !mote_world_restore(world, &effect, 1, snapshot, size))
                fail_msg("seed %u is not restored", (unsigned)seed);
        }
        mote_world_destroy(world);
        mote_effect_release(effect);
    }
    assert_true(played > 300 && drawn > 50000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_accepted_effect_plays_saves_and_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
