/* Easings, and position, rotation and scale over a particle's life. */
#include "core/matrix.h"

static double bounce_out(double t)
{
    const double n = 7.5625, d = 2.75;
    if (t < 1 / d) return n * t * t;
    if (t < 2 / d) return n * pow(t - 1.5 / d, 2) + 0.75;
    if (t < 2.5 / d) return n * pow(t - 2.25 / d, 2) + 0.9375;
    return n * pow(t - 2.625 / d, 2) + 0.984375;
}

static double power_ease(int form, double power, double t)
{
    if (form < 2) return form ? 1 - pow(1 - t, power) : pow(t, power);
    return t < 0.5 ? pow(2, power - 1) * pow(t, power) : 1 - pow(2 - 2 * t, power) / 2;
}

/* Robert Penner's equations, each in its usual form, for `t` between 0 and 1. */
static double penner(mote_ease ease, double t)
{
    const double c1 = 1.70158, c2 = c1 * 1.525, c4 = 2 * PI / 3, c5 = 2 * PI / 4.5;
    switch (ease) {
    case MOTE_EASE_LINEAR: return t;
    case MOTE_EASE_IN_SINE: return 1 - cos(t * PI / 2);
    case MOTE_EASE_OUT_SINE: return sin(t * PI / 2);
    case MOTE_EASE_IN_OUT_SINE: return (1 - cos(PI * t)) / 2;
    case MOTE_EASE_IN_EXPO: return pow(2, 10 * t - 10);
    case MOTE_EASE_OUT_EXPO: return 1 - pow(2, -10 * t);
    case MOTE_EASE_IN_OUT_EXPO: return t < 0.5 ? pow(2, 20 * t - 10) / 2 : 1 - pow(2, 10 - 20 * t) / 2;
    case MOTE_EASE_IN_CIRC: return 1 - sqrt(1 - t * t);
    case MOTE_EASE_OUT_CIRC: return sqrt(1 - pow(t - 1, 2));
    case MOTE_EASE_IN_OUT_CIRC:
        return t < 0.5 ? (1 - sqrt(1 - 4 * t * t)) / 2 : (sqrt(1 - pow(2 - 2 * t, 2)) + 1) / 2;
    case MOTE_EASE_IN_BACK: return (c1 + 1) * t * t * t - c1 * t * t;
    case MOTE_EASE_OUT_BACK: return 1 + (c1 + 1) * pow(t - 1, 3) + c1 * pow(t - 1, 2);
    case MOTE_EASE_IN_OUT_BACK:
        return t < 0.5 ? 2 * t * t * ((c2 + 1) * 2 * t - c2)
                       : (pow(2 * t - 2, 2) * ((c2 + 1) * (2 * t - 2) + c2) + 2) / 2;
    case MOTE_EASE_IN_ELASTIC: return -pow(2, 10 * t - 10) * sin((t * 10 - 10.75) * c4);
    case MOTE_EASE_OUT_ELASTIC: return pow(2, -10 * t) * sin((t * 10 - 0.75) * c4) + 1;
    case MOTE_EASE_IN_OUT_ELASTIC:
        return t < 0.5 ? -pow(2, 20 * t - 10) * sin((20 * t - 11.125) * c5) / 2
                       : pow(2, 10 - 20 * t) * sin((20 * t - 11.125) * c5) / 2 + 1;
    case MOTE_EASE_IN_BOUNCE: return 1 - bounce_out(1 - t);
    case MOTE_EASE_OUT_BOUNCE: return bounce_out(t);
    case MOTE_EASE_IN_OUT_BOUNCE:
        return t < 0.5 ? (1 - bounce_out(1 - 2 * t)) / 2 : (1 + bounce_out(2 * t - 1)) / 2;
    default: {
        const int index = (int)ease - MOTE_EASE_IN_QUAD, power = 2 + index / 3;
        return power_ease(index % 3, power, t);
    }
    }
}

static mote_emitter_def animated(mote_emitter_def def, const mote_animation *animations, size_t count)
{
    def.animations = animations;
    def.animation_count = count;
    return def;
}

TEST(every_easing_follows_its_equation_from_exactly_0_to_exactly_1)
{
    for (mote_ease ease = MOTE_EASE_LINEAR; ease <= MOTE_EASE_IN_OUT_BOUNCE; ease++) {
        mote_world *world = new_world();
        const mote_animation slide = {.to = {1, 0, 0}, .ease = ease, .duration = 1};
        const mote_emitter_def def = animated(steady(64, 2), &slide, 1);
        const mote_instance instance = play(world, &def);
        run(world, 1.51, 60);
        const crowd all = look_at(world, instance);
        assert_int_equal(all.count, 97);
        for (const mote_particle *p = all.at; p < all.at + all.count; p++)
            assert_near(p->position.x, p->age >= 1 ? 1 : penner(ease, p->age), p->age >= 1 ? 1e-6 : 5e-5);
        mote_world_destroy(world);
    }
}

TEST(animations_add_to_the_motion_and_to_each_other_and_scales_multiply)
{
    const mote_key there_and_back[] = {{0, 0}, {0.5f, 1}, {1, 0}};
    const mote_animation animations[] = {
        {MOTE_ANIMATE_POSITION, .from = {1, 0, 0}, .to = {1, 4, 0}, .ease = MOTE_EASE_IN_QUAD},
        {MOTE_ANIMATE_POSITION, .to = {0, 0, 2}, .curve = {there_and_back, 3}, .duration = 0.5f, .loop = true},
        {MOTE_ANIMATE_ROTATION, .from = {10, 0, 0}, .to = {90, 160, -40}},
        {MOTE_ANIMATE_SCALE, .from = {1, 1, 1}, .to = {3, 1, 5}},
        {MOTE_ANIMATE_SCALE, .from = {1, 0, 1}, .to = {2, 2, 1}, .duration = 0.25f}};
    for (int steps = 0; steps < 2; steps++) {
        mote_world *world = new_world();
        mote_emitter_def def = animated(boxes(1), animations, LENGTH(animations));
        def.velocity.min = def.velocity.max = V(2, 0, 0);
        def.speed_limit = steps ? 100 : 0;
        def.orientation.angles = V(0, 5, 0);
        const mote_instance instance = play_at(world, &def, askew());
        run(world, 0.6, 60);

        const mote_dvec3 position =
            plus(askew().position, apply(linear_part(askew()), D(1.2 + 1, 4 * 0.09, 0.8)), 1);
        const mote_particle particle = only_particle(world, instance);
        assert_close(particle.position, position, 1e-4);
        assert_close(particle.velocity, apply(linear_part(askew()), D(2, 1.2, 8)), 1e-2);
        const mote_record record = record_at(draw_all(world), 0);
        assert_close(record.position, position, 1e-4);
        assert_matrix(axes_of(record),
                      product(linear_part(askew()), product(of_angles(34, 53, -12), scaling(3.2, 2, 2.2))),
                      1e-3);
        mote_world_destroy(world);
    }
}

TEST(a_sprite_takes_the_rotation_about_its_front_and_the_scale)
{
    mote_world *world = new_world();
    const mote_animation animations[] = {{MOTE_ANIMATE_ROTATION, .to = {50, 70, 60}},
                                         {MOTE_ANIMATE_SCALE, .from = {1, 1, 1}, .to = {3, 7, 1}}};
    mote_emitter_def def = animated(burst_of(1), animations, 2);
    def.lifetime = EXACTLY(1);
    play(world, &def);
    run(world, 0.5, 60);
    assert_close(corners_at(draw_all(world), 0).top_right, apply(turning(D(0, 0, 1), 30), D(1, 2, 0)), 1e-3);
    mote_world_destroy(world);
}

TEST(a_variance_gives_each_particle_its_own_ends_and_can_keep_a_scales_shape)
{
    mote_world *world = new_world();
    const mote_animation animations[] = {
        {MOTE_ANIMATE_POSITION, .to = {5, 0, 0}, .to_variance = {1, 2, 0}},
        {MOTE_ANIMATE_SCALE, .to = {2, 4, 2}, .to_variance = {1, 2, 1}, .uniform = true}};
    const mote_emitter_def def = animated(boxes(4000), animations, 2);
    const mote_instance instance = play(world, &def);
    run(world, 1, 60);
    const crowd all = look_at(world, instance);
    double square = 0, covariance = 0;
    for (const mote_particle *p = all.at; p < all.at + all.count; p++) {
        assert_near(p->position.x, 2.5, 0.5001);
        assert_near(p->height, 2 * p->width, 1e-5);
        square += p->position.y * p->position.y / (double)all.count;
        covariance += (p->position.x - 2.5) * p->position.y / (double)all.count;
    }
    assert_near(square, 1.0 / 3, 0.02);
    assert_near(covariance, 0, 0.01);
    mote_world_destroy(world);
}

/* Culling works from bounds, which must hold whatever an animation adds. */
TEST(a_particle_that_an_animation_brings_into_view_is_drawn)
{
    const mote_animation ways[] = {{MOTE_ANIMATE_POSITION, .to = {100, 0, 0}, .ease = MOTE_EASE_OUT_ELASTIC},
                                   {MOTE_ANIMATE_SCALE, .to = {200, 1, 1}, .ease = MOTE_EASE_OUT_ELASTIC},
                                   {MOTE_ANIMATE_TO_TARGET, .ease = MOTE_EASE_OUT_ELASTIC}};
    for (size_t way = 0; way < LENGTH(ways); way++) {
        mote_world *world = new_world();
        mote_emitter_def def = animated(boxes(1), &ways[way], 1);
        def.target.position = V(100, 0, 0);
        play(world, &def);
        run(world, 0.3, 60);
        const float x = 100 * (float)penner(MOTE_EASE_OUT_ELASTIC, 0.15);
        assert_int_equal(draw_from(world, V(x, 0, 5), V(x, 0, 0))->quad_count, 1);
        mote_world_destroy(world);
    }
}

TEST(slopes_make_a_hermite_curve_and_an_additive_scale_adds)
{
    mote_world *world = new_world();
    const mote_animation all[] = {{.to = {1, 0, 0}, .duration = 1, .has_slopes = true, .slopes = {3, 0.5f}},
                                  {MOTE_ANIMATE_SCALE, {2, 2, 2}, {2, 2, 2}, .duration = 1},
                                  {MOTE_ANIMATE_SCALE, .to = {1, -5, 0}, .duration = 1, .additive = true}};
    const mote_emitter_def def = animated(steady(64, 2), all, LENGTH(all));
    const mote_instance instance = play(world, &def);
    run(world, 0.99, 60);
    const crowd born = look_at(world, instance);
    for (const mote_particle *p = born.at; p < born.at + born.count; p++) {
        const double t = p->age;
        assert_near(p->position.x, t * t * (3 - 2 * t) + 3 * t * (1 - t) * (1 - t) + 0.5 * t * t * (t - 1),
                    1e-5);
        assert_near(p->width, 2 + t, 1e-5);
        assert_near(p->height, fabs(2 - 5 * t), 1e-5);
    }
    mote_world_destroy(world);
}

TEST(a_spin_animation_turns_about_the_axis_and_a_negative_scale_mirrors)
{
    mote_world *world = new_world();
    const mote_animation all[] = {{MOTE_ANIMATE_SPIN, {20, 0, 0}, {220, 0, 0}},
                                  {MOTE_ANIMATE_SCALE, {1, -2, 1}, {1, -2, 1}}};
    mote_emitter_def def = animated(boxes(1), all, LENGTH(all));
    def.orientation.axis = V(1, 2, 3);
    def.orientation.spin = EXACTLY(10);
    play(world, &def);
    run(world, 1, 60);
    const mote_draw_list *list = draw_all(world);
    assert_matrix(axes_of(mote_batch_record(list->batches, 0)),
                  product(turning(D(1, 2, 3), 130), scaling(1, -2, 1)), 5e-3);
    mote_world_destroy(world);
}

TEST(a_parents_negative_scale_mirrors_its_children)
{
    mote_world *world = new_world();
    const mote_sub_emitter sub = mote_default_sub_emitter(MOTE_TRIGGER_BIRTH, "child");
    const mote_animation flip = {MOTE_ANIMATE_SCALE, {1, 1, 1}, {-5, 1, 1}, .duration = 2};
    mote_emitter_def defs[2] = {animated(burst_of(1), &flip, 1), mote_default_emitter_def()};
    defs[0].sub_emitters = &sub;
    defs[0].sub_emitter_count = 1;
    defs[1].name = "child";
    defs[1].position = V(3, 1, 0);
    defs[1].inherit.scale = MOTE_INHERIT_ALWAYS;
    const mote_instance instance = play_effect(world, effect_of(defs, 2), V(0, 0, 0));
    run(world, 1, 60);
    const mote_particle child = look_at_emitter(world, instance, 1).at[0];
    assert_vec(child.position, -6, 1, 0, 1e-4);
    assert_near(child.width, 2, 1e-5);
    mote_world_destroy(world);
}

TEST(an_axis_variance_can_keep_the_axes_in_a_plane)
{
    mote_world *world = new_world();
    mote_emitter_def def = boxes(2000);
    def.orientation.axis_variance = V(1, 0, 1);
    def.orientation.spin = EXACTLY(90);
    const mote_instance instance = play(world, &def);
    run(world, 1, 60);
    const crowd all = look_at(world, instance);
    double along_x = 0;
    for (const mote_particle *p = all.at; p < all.at + all.count; p++) {
        assert_near(p->orientation.y, 0, 2e-3);
        along_x += 2 * p->orientation.x * p->orientation.x / 2000;
    }
    assert_near(along_x, 0.5, 0.03);
    mote_world_destroy(world);
}

TEST(a_world_position_is_scaled_by_the_instance_and_turned_by_nothing)
{
    mote_world *world = new_world();
    const mote_sub_emitter sub = mote_default_sub_emitter(MOTE_TRIGGER_BIRTH, "child");
    const mote_animation fall = {MOTE_ANIMATE_WORLD_POSITION, .to = {2, -4, 0}, .duration = 2};
    mote_emitter_def defs[2] = {burst_of(1), animated(mote_default_emitter_def(), &fall, 1)};
    defs[0].sub_emitters = &sub;
    defs[0].sub_emitter_count = 1;
    defs[0].spin = EXACTLY(70);
    defs[0].size = EXACTLY(3);
    defs[1].name = "child";
    defs[1].inherit.rotation = defs[1].inherit.scale = MOTE_INHERIT_ALWAYS;
    const mote_instance instance = play_with(world, effect_of(defs, 2), askew(), false);
    run(world, 1, 60);
    assert_close(look_at_emitter(world, instance, 1).at[0].position,
                 plus(askew().position, D(1, -2, 0), askew().scale), 1e-4);
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_easing_follows_its_equation_from_exactly_0_to_exactly_1),
        cmocka_unit_test(animations_add_to_the_motion_and_to_each_other_and_scales_multiply),
        cmocka_unit_test(a_sprite_takes_the_rotation_about_its_front_and_the_scale),
        cmocka_unit_test(a_variance_gives_each_particle_its_own_ends_and_can_keep_a_scales_shape),
        cmocka_unit_test(a_particle_that_an_animation_brings_into_view_is_drawn),
        cmocka_unit_test(slopes_make_a_hermite_curve_and_an_additive_scale_adds),
        cmocka_unit_test(a_spin_animation_turns_about_the_axis_and_a_negative_scale_mirrors),
        cmocka_unit_test(a_parents_negative_scale_mirrors_its_children),
        cmocka_unit_test(an_axis_variance_can_keep_the_axes_in_a_plane),
        cmocka_unit_test(a_world_position_is_scaled_by_the_instance_and_turned_by_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
