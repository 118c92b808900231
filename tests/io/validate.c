/* Definitions made in C are held to the same table as files. */
#include "support/check.h"

static void check_emitter(const mote_emitter_def *def, mote_error_code code, const char *message)
{
    mote_error error;
    mote_effect *effect = mote_effect_from_emitter(def, &error);
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
    assert_int_equal(!effect, code != MOTE_OK);
    mote_effect_release(effect);
}

/* The rest are assignments to `def`, a default emitter. */
#define EXPECT(code, message, ...)                         \
    do {                                                   \
        mote_emitter_def def = mote_default_emitter_def(); \
        __VA_ARGS__;                                       \
        check_emitter(&def, code, message);                \
    } while (0)
#define INVALID(...) EXPECT(MOTE_ERROR_INVALID, __VA_ARGS__)
#define PAST_LIMIT(...) EXPECT(MOTE_ERROR_LIMIT, __VA_ARGS__)
#define GOOD(...) EXPECT(MOTE_OK, "", __VA_ARGS__)

static void refuse_effect(const mote_effect_def *def, const char *message)
{
    mote_error error;
    assert_null(mote_effect_create(def, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.code, MOTE_ERROR_INVALID);
}

TEST(numbers_out_of_range)
{
    INVALID("emitters[0].rate: expected a number from 0 to 1000000000, not -1", def.rate = -1);
    INVALID("emitters[0].drag: expected a number from 0 to 1000000000, not -0.1", def.drag = -0.1f);
    INVALID("velocity.spread: expected a number from 0 to 180, not 181", def.velocity.spread = 181);
    INVALID("look.planes: expected a whole number from 1 to 16, not 0", def.look.planes = 0);
    INVALID("look.cap.height: expected a number from 0 to 1, not 2", def.look.cap.height = 2);
    INVALID("color.max[1]: expected a number from 0 to 1, not 255", def.color.max.g = 255);
    GOOD(def.velocity.spread = 180, def.look.planes = MOTE_MAX_PLANES, def.position.x = -MOTE_MAX_VALUE);
}

TEST(numbers_past_a_stated_limit)
{
    PAST_LIMIT("look.planes: expected a whole number from 1 to 16, not 17", def.look.planes = 17);
    PAST_LIMIT("position[2]: expected a number from -1000000000 to", def.position.z = -2e9f);
    PAST_LIMIT("duration: expected a number from 0 to 1000000, not 1000001", def.duration = 1000001);
    PAST_LIMIT("max_particles: expected a whole number", def.max_particles = MOTE_MAX_PARTICLES + 1);
}

TEST(no_number_may_be_nan_or_infinite)
{
    mote_emitter_def def = mote_default_emitter_def();
    float *const floats[] = {&def.position.y,           &def.shape.min.x,
                             &def.shape.max.z,          &def.shape.radius,
                             &def.velocity.min.x,       &def.velocity.max.y,
                             &def.velocity.direction.z, &def.velocity.spread,
                             &def.acceleration.y,       &def.drag,
                             &def.bounds.min.x,         &def.bounds.max.z,
                             &def.color.min.r,          &def.color.max.a,
                             &def.color_fade.a,         &def.pivot.y,
                             &def.look.cap.height,      &def.look.point_scale[2],
                             &def.look.point_limits[1]};
    double *const doubles[] = {&def.rate, &def.velocity.speed.max, &def.size.min, &def.width.max,
                               &def.height.min};
    const float bad[] = {NAN, INFINITY, -INFINITY};
    const char *const shown[] = {"not NaN", "not infinity", "not -infinity"};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        for (size_t j = 0; j < LENGTH(floats) + LENGTH(doubles); j++) {
            def = mote_default_emitter_def();
            if (j < LENGTH(floats))
                *floats[j] = bad[i];
            else
                *doubles[j - LENGTH(floats)] = bad[i];
            check_emitter(&def, MOTE_ERROR_INVALID, shown[i]);
        }
    }
}

TEST(times)
{
    INVALID("duration: expected a number from 0 to 1000000, not NaN", def.duration = NAN);
    INVALID("duration: expected a number from 0 to 1000000, not -infinity", def.duration = -MOTE_FOREVER);
    INVALID("lifetime: expected min and max both MOTE_FOREVER, or both finite", def.lifetime.min = 1);
    INVALID("lifetime: expected a number from 0 to 1000000, not -1", def.lifetime = (mote_range){-1, 1});
    INVALID("duration: expected at least 0.001 with \"loop\"", def.loop = true, def.duration = 1e-6);
    GOOD(def.loop = true, def.duration = 0.001);
}

TEST(bounds_out_of_order)
{
    INVALID("size: expected [min, max] with min no greater than max, not [2, 1]", def.size.min = 2);
    INVALID("look.point_limits: expected [min, max]", def.look.point_limits[1] = 0.5f);
    INVALID("velocity.max[1]: expected at least 3 (min), not 0", def.velocity.min.y = 3);
    INVALID("bounds.max[0]: expected at least 1", def.bounds.outside = MOTE_OUTSIDE_KILL, def.bounds.min.x = 1);
    INVALID("shape.max[2]: expected at least 1", def.shape.type = MOTE_SHAPE_BOX, def.shape.min.z = 1);
    GOOD(def.shape.type = MOTE_SHAPE_SPHERE, def.shape.min.z = 1);
}

TEST(directions_and_enums)
{
    INVALID("velocity.direction: expected a direction, not all zeros", def.velocity.direction.y = 0);
    INVALID("look.blend: expected \"alpha\", \"additive\" or \"cutout\", not 99",
            def.look.blend = (mote_blend)99);
    INVALID("shape.type: expected \"point\"", def.shape.type = (mote_shape_type)-1);
}

TEST(curves)
{
    static const mote_key step[] = {{0.5f, 1}, {0.5f, 2}}, backward[] = {{0.5f, 1}, {0.25f, 1}};
    static const mote_key late[] = {{2, 1}}, negative[] = {{0, -1}}, many[MOTE_MAX_CURVE_KEYS + 1] = {{0, 0}};
    static const mote_color_key bright[] = {{0, {1, 1, 2, 1}}};
#define SIZES(keys) def.lifetime = (mote_range){1, 1}, def.size_over_life = (mote_curve){keys, LENGTH(keys)}
    GOOD(SIZES(step));
    INVALID("size_over_life[1][0]: expected at least 0.5 (the t of the key before)", SIZES(backward));
    INVALID("size_over_life[0][0]: expected a number from 0 to 1, not 2", SIZES(late));
    INVALID("size_over_life[0][1]: expected a number from 0", SIZES(negative));
    PAST_LIMIT("size_over_life: expected at most 64 keys, not 65", SIZES(many));
    INVALID("size_over_life: needs a \"lifetime\"", def.size_over_life = (mote_curve){step, 2});
    INVALID("color_over_life[0][1][2]: expected", def.color_over_life = (mote_color_curve){bright, 1});
    INVALID("color_over_life: the array is NULL, but its count is 2", def.color_over_life.count = 2);
}

TEST(bursts)
{
    static const mote_burst early[] = {{.count = 1}, {.time = -1}},
                            large[] = {{.count = MOTE_MAX_PARTICLES + 1}};
    INVALID("emitters[0].bursts[1].time: expected a number", def.bursts = early, def.burst_count = 2);
    INVALID("bursts: the array is NULL, but its count is 1", def.burst_count = 1);
    PAST_LIMIT("bursts[0].count: expected a whole number", def.bursts = large, def.burst_count = 1);
    PAST_LIMIT("bursts: expected at most 4096 items", def.bursts = early, def.burst_count = SIZE_MAX);
}

TEST(more_particles_than_an_emitter_holds)
{
    static const mote_burst two[] = {{.count = 10000000}, {.time = 2, .count = 10000000}};
    const mote_range short_life = {1, 1}, long_life = {3, 5};
    PAST_LIMIT("emitters[0]: would have 40000000 particles", def.rate = 1e7, def.lifetime = long_life);
    PAST_LIMIT("would have 1000000000 particles", def.rate = 1e9);
    PAST_LIMIT("would have 20000000 particles", def.bursts = two, def.burst_count = 2);
    GOOD(def.bursts = two, def.burst_count = 2, def.lifetime = short_life);
    GOOD(def.bursts = two, def.burst_count = 2, def.duration = 2);
    GOOD(def.rate = 1e7, def.lifetime = short_life);
    GOOD(def.rate = 1e9, def.duration = 0.001);
    GOOD(def.rate = 1e9, def.max_particles = 1000);
    GOOD(def.rate = 1000);
}

TEST(billboards_and_children)
{
    mote_billboard_def billboards[] = {mote_default_billboard_def(), mote_default_billboard_def()};
    mote_effect_def def = mote_default_effect_def();
    def.billboards = billboards;
    def.billboard_count = 2;
    billboards[1].look.facing = (mote_facing)99;
    refuse_effect(&def, "billboards[1].look.facing: expected \"camera\"");
    billboards[0].placement.width = NAN;
    refuse_effect(&def, "billboards[0].width: expected a number");

    def = mote_default_effect_def();
    mote_child child = {.effect = mote_effect_create(&def, NULL), .position = {0, NAN, 0}};
    def.children = &child;
    def.child_count = 1;
    refuse_effect(&def, "children[0].position[1]: expected a number");
    mote_effect_release(child.effect);
    child = (mote_child){0};
    refuse_effect(&def, "expected an effect, not NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_out_of_range),
        cmocka_unit_test(numbers_past_a_stated_limit),
        cmocka_unit_test(no_number_may_be_nan_or_infinite),
        cmocka_unit_test(times),
        cmocka_unit_test(bounds_out_of_order),
        cmocka_unit_test(directions_and_enums),
        cmocka_unit_test(curves),
        cmocka_unit_test(bursts),
        cmocka_unit_test(more_particles_than_an_emitter_holds),
        cmocka_unit_test(billboards_and_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
