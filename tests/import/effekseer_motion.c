/* The timing and the motion of Effekseer's nodes, against the formulas by which its runtime steps them. */
#include "import/fixture.h"

#include <stdio.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals that are joined. */
#define TAG(name, body) "<" #name ">" body "</" #name ">"
#define NUMBER(name, value) TAG(name, #value)
#define BETWEEN(name, min, max) "<" #name "><Min>" #min "</Min><Max>" #max "</Max></" #name ">"
#define EXACT(name, value) BETWEEN(name, value, value)
#define NODE(name, body) TAG(Node, TAG(Name, name) body)
#define CHILDREN(body) TAG(Children, body)
#define HIDDEN TAG(DrawingValues, NUMBER(Type, 0))
#define COMMON(count, life, generation, more) \
    TAG(CommonValues,                         \
        TAG(MaxGeneration, NUMBER(Value, count)) EXACT(Life, life) TAG(Generation, generation) more)
#define MOVING(pva) TAG(LocationValues, NUMBER(Type, 1) TAG(PVA, pva))
#define AT(xyz) TAG(LocationValues, TAG(Fixed, TAG(Location, xyz)))
#define FIELD(body) TAG(LocationAbsValues, TAG(LocalForceField1, body))

#define assert_at(particle, ex, ey, ez, tolerance)                                                         \
    (assert_near((particle).position.x, ex, tolerance), assert_near((particle).position.y, ey, tolerance), \
     assert_near((particle).position.z, ez, tolerance))

static imported *open_with(const char *nodes, const char *more, double scale)
{
    imported *effect =
        try_import("effekseer/motion.efkproj",
                   text_from(TAG(EffekseerProject,
                                 TAG(Root, CHILDREN("%s")) "%s" TAG(ToolVersion, "1.80") NUMBER(Version, 3)),
                             nodes, more),
                   NULL, scale);
    assert_string_equal(effect->error.message, "");
    return effect;
}

static imported *open_nodes(const char *nodes)
{
    imported *effect = open_with(nodes, "", 1);
    assert_string_equal(effect->warnings, "");
    return effect;
}

static mote_particle seen[4096];

/* Fills `seen` with the particles of a node at a frame, and returns their count. */
static size_t look(imported *effect, const char *name, int frame)
{
    size_t count;
    particles_at(effect, frame / 60.0, &count);
    const size_t emitter = mote_effect_find_emitter(effect->effect, name);
    require(emitter != SIZE_MAX);
    return mote_get_particles(effect->world, effect->instance, emitter, seen, LENGTH(seen));
}

/* Birth k comes in the first whole frame that is not before its time, and shows until its age passes `life`. */
static size_t alive_at(int frame, int count, double delay, double interval, int life, int last_birth)
{
    size_t alive = 0;
    for (int k = 0; k < count; k++) {
        const int born = (int)ceil(fmax(delay + k * interval, 0));
        alive += born <= frame && frame <= born + life && born <= last_birth;
    }
    return alive;
}

TEST(every_frame_has_effekseers_count_whether_or_not_a_parent_makes_the_particles)
{
    static const struct {
        int count;
        double delay, interval;
    } cases[] = {{1, 0, 1},       {8, 3, 2},   {40, 0, 0.25}, {9, 2.5, 1.75},
                 {5, 4, 0.00001}, {20, -6, 1}, {500, 0, 1}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        for (int nested = 0; nested < 2; nested++) {
            char node[1024], nodes[2048];
            snprintf(node, sizeof node,
                     NODE("a", TAG(CommonValues,
                                   TAG(MaxGeneration, TAG(Value, "%d")) EXACT(Life, 7) TAG(
                                       Generation, TAG(GenerationTimeOffset, TAG(Min, "%g") TAG(Max, "%g"))
                                                       TAG(GenerationTime, TAG(Min, "%g") TAG(Max, "%g"))))),
                     cases[i].count, cases[i].delay, cases[i].delay, cases[i].interval, cases[i].interval);
            snprintf(nodes, sizeof nodes, NODE("parent", COMMON(1, 20, "", "") CHILDREN("%s")), node);
            imported *effect = open_nodes(nested ? nodes : node);
            /* The parent still makes children in frame 21, which removes it. */
            for (int frame = 1; frame < 32; frame++) {
                assert_int_equal(look(effect, "a", frame), alive_at(frame, cases[i].count, cases[i].delay,
                                                                    cases[i].interval, 7, nested ? 21 : 99));
                if (nested) assert_int_equal(look(effect, "parent", frame), frame <= 20);
            }
        }
}

TEST(random_delays_and_intervals_keep_their_means)
{
    imported *effect =
        open_nodes(NODE("parents", HIDDEN COMMON(400, 99, EXACT(GenerationTimeOffset, -999), "") CHILDREN(
                                       NODE("late", COMMON(1, 99, BETWEEN(GenerationTimeOffset, 10, 30), ""))
                                           NODE("uneven", COMMON(9, 99, BETWEEN(GenerationTime, 2, 6), "")))));
    assert_near(look(effect, "late", 15), 100, 25);
    assert_near(look(effect, "uneven", 20), 400 * 5.5, 40);
}

TEST(the_removal_rules_end_a_particle_with_its_parent_or_with_its_children)
{
    imported *effect =
        open_nodes(NODE("short", COMMON(1, 10, "", "") CHILDREN(NODE(
                                     "follower", COMMON(3, 2, "",
                                                        TAG(Removal, TAG(WhenLifeIsExtinct, "False")
                                                                         TAG(WhenParentIsRemoved, "True"))))))
                       NODE("patient", COMMON(1, 99, "", TAG(Removal, TAG(WhenAllChildrenAreRemoved, "True")))
                                           CHILDREN(NODE("child", COMMON(1, 15, "", "")))));
    assert_int_equal(look(effect, "follower", 10), 3);
    assert_int_equal(look(effect, "follower", 11), 0);
    assert_int_equal(look(effect, "patient", 15), 1);
    assert_int_equal(look(effect, "patient", 18), 0);
}

TEST(a_still_group_is_folded_into_its_children_and_hidden_leaves_are_left_out)
{
    imported *effect = open_with(
        NODE("group", HIDDEN COMMON(1, 50, EXACT(GenerationTimeOffset, 5), "") AT(NUMBER(X, 3))
                          TAG(ScalingValues, TAG(Fixed, TAG(Scale, NUMBER(X, 2) NUMBER(Y, 2) NUMBER(Z, 2))))
                              CHILDREN(NODE("a", AT(NUMBER(Y, 1))) NODE("hidden", TAG(IsRendered, "False")))),
        "", 0.1);
    assert_int_equal(mote_effect_emitter_count(effect->effect), 1);
    assert_int_equal(look(effect, "a", 4), 0);
    assert_int_equal(look(effect, "a", 5), 1);
    assert_at(seen[0], 0.3, 0.2, 0, 1e-5);
    assert_near(seen[0].width, 0.2, 1e-6);
}

/* Three unseen parents, born in frames 0, 1 and 2, that each make one child. */
#define PAIR(parent_life, parent, child_life, bindings, child) \
    NODE("parent", HIDDEN COMMON(3, parent_life, "", "")       \
                       parent CHILDREN(NODE("a", COMMON(1, child_life, "", bindings) child)))
#define TURNED(xyz) TAG(RotationValues, TAG(Fixed, TAG(Rotation, xyz)))
#define SLIDING(start, end) TAG(LocationValues, NUMBER(Type, 2) TAG(Easing, TAG(Start, start) TAG(End, end)))

static bool is_folded(const imported *effect)
{
    return mote_effect_find_emitter(effect->effect, "parent") == SIZE_MAX;
}

TEST(a_parent_that_only_places_its_child_is_folded_into_it_and_the_effect_lasts_as_long)
{
    imported *effect =
        open_nodes(PAIR(60, SLIDING(BETWEEN(X, 2, 4), EXACT(X, 50)), 20, NUMBER(LocationEffectType, 1),
                        MOVING(TAG(Location, EXACT(Z, 1)) TAG(Velocity, EXACT(Y, 0.1)))));
    assert_true(is_folded(effect));
    assert_int_equal(look(effect, "a", 10), 3);
    for (int i = 0; i < 3; i++) {
        assert_near(seen[i].position.x, 3, 1);
        assert_near(seen[i].position.y, 0.1 * (10 - i), 0.005);
        assert_near(seen[i].position.z, 1, 1e-5);
    }
    assert_true(seen[0].position.x != seen[1].position.x);
    assert_int_equal(look(effect, "a", 62), 0);
    assert_true(mote_is_playing(effect->world, effect->instance));
    look(effect, "a", 64);
    assert_false(mote_is_playing(effect->world, effect->instance));
}

TEST(a_folded_child_takes_over_its_parents_path_and_follows_the_instance)
{
    imported *effect = open_nodes(PAIR(40, SLIDING(EXACT(X, 1), EXACT(X, 9)), 20, "", AT(NUMBER(Y, 2))));
    assert_true(is_folded(effect));
    look(effect, "a", 5);
    /* A quarter turn about Z. */
    mote_move(effect->world, effect->instance,
              (mote_transform){{0, 0, 7}, {0, 0, sqrtf(0.5f), sqrtf(0.5f)}, 2});
    assert_int_equal(look(effect, "a", 15), 3);
    for (int i = 0; i < 3; i++) assert_at(seen[i], -2 * 2, 2 * (1 + 8 * (15 - i) / 40.0), 7, 0.01);
}

TEST(a_folded_parents_rotation_turns_its_childs_offset_and_velocity_but_not_gravity)
{
    imported *effect = open_nodes(PAIR(40, AT(NUMBER(Z, 5)) TURNED(NUMBER(Z, 90)), 20, "",
                                       MOVING(TAG(Location, EXACT(X, 1)) TAG(Velocity, EXACT(X, 0.1)))));
    assert_true(is_folded(effect));
    assert_int_equal(look(effect, "a", 10), 3);
    for (int i = 0; i < 3; i++) assert_at(seen[i], 0, 1 + 0.1 * (10 - i), 5, 0.005);

    effect = open_nodes(
        PAIR(40, TAG(RotationValues, NUMBER(Type, 1) TAG(PVA, TAG(Rotation, BETWEEN(Z, 30, 80)))), 20, "",
             SLIDING(EXACT(X, 0), EXACT(X, 4))
                 FIELD(NUMBER(Type, 8) TAG(Gravity, TAG(Gravity, NUMBER(X, 0) NUMBER(Y, -0.01))))));
    assert_true(is_folded(effect));
    assert_int_equal(look(effect, "a", 12), 3);
    for (int i = 0; i < 3; i++) {
        const int age = 12 - i;
        const double x = seen[i].position.x, y = seen[i].position.y + 0.01 * (age + 1) * (age + 2) / 2;
        assert_near(hypot(x, y), 4 * age / 20.0, 0.015);
        assert_near(atan2(y, x) / DEGREE, 55, 25.5);
    }
}

TEST(a_folded_parents_random_size_multiplies_its_childs)
{
    imported *effect =
        open_nodes(PAIR(40, TAG(ScalingValues, NUMBER(Type, 3) TAG(SinglePVA, BETWEEN(Scale, 2, 4))), 20, "",
                        TAG(ScalingValues, TAG(Fixed, TAG(Scale, NUMBER(X, 5))))));
    assert_true(is_folded(effect));
    assert_int_equal(look(effect, "a", 10), 3);
    for (int i = 0; i < 3; i++) {
        assert_near(seen[i].height, 3, 1);
        assert_near(seen[i].width, 5 * seen[i].height, 1e-4);
    }
    assert_true(seen[0].height != seen[1].height);
}

TEST(a_parent_stays_if_its_child_outlives_it_or_turns_with_it)
{
    imported *effect = open_nodes(PAIR(10, MOVING(TAG(Velocity, EXACT(X, 0.1))), 40, "", ""));
    assert_false(is_folded(effect));
    assert_int_equal(look(effect, "a", 30), 3);
    assert_at(seen[0], 0.1 * 11, 0, 0, 0.01);

    effect = open_nodes(PAIR(40, TAG(RotationValues, NUMBER(Type, 1) TAG(PVA, TAG(Velocity, EXACT(Z, 9)))), 20,
                             "", AT(NUMBER(X, 1))));
    assert_false(is_folded(effect));
    assert_int_equal(look(effect, "a", 10), 3);
    assert_at(seen[0], 0, 1, 0, 0.01);
}

TEST(each_binding_takes_what_it_says_from_a_parent_that_moves_turns_and_grows)
{
#define CHILD(name, binding)                                                                  \
    NODE(name, COMMON(1, 99, EXACT(GenerationTimeOffset, 10),                                 \
                      NUMBER(LocationEffectType, binding) NUMBER(RotationEffectType, binding) \
                          NUMBER(ScaleEffectType, binding)) AT(NUMBER(X, 1)))
    imported *effect = open_with(
        NODE("parent",
             HIDDEN MOVING(TAG(Velocity, EXACT(Z, 0.1)))
                 TAG(RotationValues, NUMBER(Type, 1) TAG(PVA, TAG(Velocity, EXACT(Z, 3))))
                     TAG(ScalingValues, NUMBER(Type, 3) TAG(SinglePVA, EXACT(Velocity, 0.1)))
                         CHILDREN(CHILD("never", 0) CHILD("birth", 1) CHILD("always", 2) CHILD("root", 3))),
        "", 2);
    look(effect, "always", 30);
    assert_at(seen[0], 0, 2 * 4, 2 * 3, 0.02);
    assert_near(seen[0].width, 2 * 4, 0.01);
    look(effect, "birth", 30);
    assert_at(seen[0], 2 * 2 * cos(30 * DEGREE), 2 * 2 * sin(30 * DEGREE), 2 * 1, 0.01);
    for (int i = 0; i < 2; i++) {
        look(effect, i ? "root" : "never", 30);
        assert_at(seen[0], 2, 0, 0, 1e-5);
        assert_near(seen[0].width, 2, 1e-5);
    }
}

TEST(a_circle_in_order_turns_the_motion_and_not_the_gravity)
{
    imported *effect = open_nodes(
        NODE("a", COMMON(4, 99, EXACT(GenerationTimeOffset, -9), "") MOVING(
                      TAG(Location, EXACT(X, 1)) TAG(Velocity, EXACT(X, 0.1)) TAG(Acceleration, EXACT(X, 0.01)))
                      FIELD(NUMBER(Type, 8) TAG(Gravity, TAG(Gravity, NUMBER(Y, -0.01))))
                          TAG(GenerationLocationValues,
                              TAG(EffectsRotation, "True") NUMBER(Type, 3)
                                  TAG(Circle, NUMBER(AxisDirection, 1) NUMBER(Division, 4) EXACT(Radius, 2)
                                                  EXACT(AngleEnd, 180) NUMBER(Type, 1)))));
    assert_int_equal(look(effect, "a", 20), 4);
    const double radius = 2 + 1 + 0.1 * 20 + 0.01 * 20 * 20 / 2;
    for (int k = 0; k < 4; k++)
        assert_at(seen[k], radius * cos(45 * k * DEGREE), -0.01 * 21 * 22 / 2, -radius * sin(45 * k * DEGREE),
                  0.015);
    assert_false(mote_effect_emitter_steps(effect->effect, 0));
}

TEST(easings_follow_their_speeds_their_types_and_their_middle_points)
{
#define EASED(name, body)              \
    NODE(name, COMMON(1, 40, "", "")   \
                   TAG(LocationValues, \
                       NUMBER(Type, 2) TAG(Easing, TAG(End, EXACT(X, 1) EXACT(Y, 1) EXACT(Z, 1)) body)))
    imported *effect = open_nodes(
        EASED("speeds", NUMBER(StartSpeed, 30) NUMBER(EndSpeed, -20)) EASED(
            "types", TAG(IsIndividualTypeEnabled, "True") NUMBER(TypeX, 20) NUMBER(TypeY, 50) NUMBER(TypeZ, 61))
            EASED("middle", TAG(IsMiddleEnabled, "True") TAG(Middle, EXACT(X, 0) EXACT(Y, 1.5) EXACT(Z, 0))));
    const double t = 0.25, start = tan(75 * DEGREE), end = tan(25 * DEGREE);
    look(effect, "speeds", 10);
    assert_near(seen[0].position.x, (start + end - 2) * t * t * t + (3 - 2 * start - end) * t * t + start * t,
                2e-3);
    look(effect, "types", 10);
    assert_at(seen[0], t * t * t, 2.8 * t * t * t - 1.8 * t * t, pow(t * 11 / 4, 2), 3e-3);
    /* The middle is 1.5 from either end, so it is passed half way. */
    look(effect, "middle", 20);
    assert_at(seen[0], 0, 1.5, 0, 3e-3);
}

TEST(fcurves_are_sampled_as_the_editor_exports_them_and_loop)
{
#define KEY(name, frame, value, type)                                                             \
    TAG(name, NUMBER(Frame, frame) NUMBER(Value, value) NUMBER(LeftX, frame) NUMBER(LeftY, value) \
                  NUMBER(RightX, frame) NUMBER(RightY, value) NUMBER(InterpolationType, type))
    imported *effect = open_nodes(NODE(
        "a", COMMON(1, 200, "", "") TAG(
                 LocationValues,
                 NUMBER(Type, 3) TAG(
                     LocationFCurve,
                     TAG(FCurve, TAG(Keys, NUMBER(Timeline, 0) TAG(X, NUMBER(OffsetMin, 5) NUMBER(OffsetMax, 5)
                                                                          KEY(Key0, 0, 0, 1) KEY(Key1, 5, 9, 1)
                                                                              KEY(Key2, 10, 2, 1))
                                               TAG(Y, NUMBER(EndType, 1) NUMBER(Sampling, 1) KEY(Key0, 0, 0, 0)
                                                          KEY(Key1, 8, 4, 0) KEY(Key2, 16, 0, 0))))))));
    /* The key at 5 lies between two samples, and so is lost. */
    look(effect, "a", 4);
    assert_at(seen[0], 5 + 0.8, 2, 0, 0.02);
    look(effect, "a", 16 * 6 + 10);
    assert_at(seen[0], 5 + 2, 3, 0, 0.02);
}

TEST(rotations_and_scales_follow_their_rates)
{
#define ORIENTED TAG(DrawingValues, TAG(Sprite, NUMBER(Billboard, 2)))
    imported *effect = open_nodes(
        NODE("axis", ORIENTED TAG(RotationValues,
                                  NUMBER(Type, 3) TAG(AxisPVA, TAG(Axis, EXACT(X, 3) EXACT(Y, 0) EXACT(Z, 4))
                                                                   EXACT(Rotation, 10) EXACT(Velocity, 2)
                                                                       EXACT(Acceleration, 0.1))))
            NODE("scale",
                 TAG(ScalingValues, NUMBER(Type, 1) TAG(PVA, TAG(Scale, BETWEEN(X, 1.999, 2.001))
                                                                 TAG(Velocity, EXACT(X, 0.1) EXACT(Y, -0.2))
                                                                     TAG(Acceleration, EXACT(X, 0.01))))));
    look(effect, "axis", 20);
    const mote_quat turn = seen[0].orientation;
    assert_near(fabsf(turn.w), cos((10 + 2 * 20 + 0.1 * 200) / 2 * DEGREE), 2e-3);
    assert_near(turn.x / turn.z, 0.75, 1e-3);
    look(effect, "scale", 20);
    assert_near(seen[0].width, 2 + 0.1 * 20 + 0.01 * 200, 0.01);
    assert_near(seen[0].height, fabs(1 - 0.2 * 20), 0.01);
}

TEST(force_fields_agree_with_effekseers_steps)
{
    imported *effect = open_nodes(
        NODE("drag", MOVING(TAG(Velocity, EXACT(X, 1))) FIELD(NUMBER(Type, 7) NUMBER(Power, 6)))
            NODE("wind", FIELD(NUMBER(Type, 3) NUMBER(Power, 0.6) TAG(Rotation, NUMBER(X, 90))))
                NODE("vortex", AT(NUMBER(X, 2)) FIELD(NUMBER(Type, 4) NUMBER(Power, 0.6)))
                    NODE("force", AT(NUMBER(X, 2)) FIELD(NUMBER(Type, 2) NUMBER(Power, 0.6) TAG(
                                      Falloff, NUMBER(Type, 1) NUMBER(Power, 0) NUMBER(MaxDistance, 4)))));
    look(effect, "drag", 30);
    assert_at(seen[0], (1 - pow(0.9, 30)) / 0.1, 0, 0, 0.02);
    look(effect, "wind", 30);
    assert_at(seen[0], 0, 0, 0.01 * 31 * 32 / 2, 0.02);
    look(effect, "vortex", 30);
    assert_at(seen[0], 2 * cos(0.05 * 30), 0, -2 * sin(0.05 * 30), 0.02);
    /* It has gained all its speed over the 2 units that the field reaches beyond it. */
    look(effect, "force", 30);
    assert_near(seen[0].velocity.x / 60, sqrt(2 * 0.01 * 2), 0.01);
}

TEST(a_drag_that_fades_with_distance_stops_a_particle_where_effekseers_steps_do)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const double start = sign > 0 ? 1 : 6;
        char node[1024];
        snprintf(node, sizeof node,
                 NODE("a", MOVING(TAG(Location, TAG(X, TAG(Min, "%g") TAG(Max, "%g")))
                                      TAG(Velocity, TAG(X, TAG(Min, "%g") TAG(Max, "%g"))))
                               FIELD(NUMBER(Type, 7) NUMBER(Power, 27)
                                         TAG(Falloff, NUMBER(Type, 1) NUMBER(MaxDistance, 40)))),
                 start, start, 0.4 * sign, 0.4 * sign);
        double speed = 0.4 * sign, x = start + speed;
        for (int frame = 2; frame <= 30; frame++) {
            speed *= 1 - 27.0 / 60 / (1 + fabs(x + speed));
            x += speed;
        }
        look(open_nodes(node), "a", 30);
        assert_at(seen[0], x, 0, 0, 0.15);
    }
}

/* The centroids are those of Effekseer 1.80.5's runtime, over 16 seeds. */
TEST(turbulence_carries_particles_to_the_same_side_as_effekseers_pattern)
{
#define STIRRED(shape, field)                                                                             \
    NODE("a", COMMON(400, 60, EXACT(GenerationTimeOffset, -999), "") TAG(GenerationLocationValues, shape) \
                  FIELD(NUMBER(Type, 1) field))
#define ON_CIRCLE \
    NUMBER(Type, 3) TAG(Circle, NUMBER(AxisDirection, 1) NUMBER(Division, 90) BETWEEN(Radius, 2, 3))
    static const struct {
        const char *node;
        double centroid[3];
    } cases[] = {
        {STIRRED(ON_CIRCLE, NUMBER(Power, 0.1)), {-0.514, -0.112, -0.162}},
        {STIRRED(TAG(EffectsRotation, "True") ON_CIRCLE, NUMBER(Power, 0.1) TAG(Rotation, NUMBER(Y, 90))),
         {-0.198, -0.117, 0.440}},
        {STIRRED(TAG(Point, TAG(Location, BETWEEN(X, -1, 1) BETWEEN(Y, -1, 1) BETWEEN(Z, -1, 1))),
                 NUMBER(Power, 0.2)
                     TAG(Turbulence, NUMBER(TurbulenceType, 1) NUMBER(Seed, 7) NUMBER(FieldScale, 8))),
         {0.421, 0.326, -0.008}}};
    enum { SEEDS = 16 };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        imported *effect = open_with(cases[i].node, "", 1);
        statistics all = {0};
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            mote_play_def def = mote_default_play_def();
            def.seed = seed;
            effect->instance = mote_play_with(effect->world, effect->effect, &def);
            effect->time = 0;
            for (size_t k = look(effect, "a", 40); k-- > 0;)
                statistics_add(&all,
                               (double[MEASURES]){seen[k].position.x, seen[k].position.y, seen[k].position.z});
        }
        statistics_finish(&all);
        assert_near(all.count, 400 * SEEDS, 0);
        for (int axis = X; axis <= Z; axis++) assert_near(all.mean[axis], cases[i].centroid[axis], 0.15);
    }
}

TEST(a_force_field_stays_where_a_moving_and_turning_parent_was_at_each_birth)
{
    imported *effect = open_nodes(NODE(
        "parent", HIDDEN MOVING(TAG(Velocity, EXACT(X, 1)))
                      TAG(RotationValues, NUMBER(Type, 1) TAG(PVA, TAG(Velocity, EXACT(Z, 9))))
                          CHILDREN(NODE("a", COMMON(1, 40, EXACT(GenerationTimeOffset, 10),
                                                    NUMBER(LocationEffectType, 1) NUMBER(RotationEffectType, 1))
                                                 AT(NUMBER(X, 2)) FIELD(NUMBER(Type, 2) NUMBER(Power, 0.6))))));
    assert_int_equal(look(effect, "a", 9), 0);
    assert_int_equal(look(effect, "a", 10), 1);
    assert_at(seen[0], 10, 2, 0, 0.05);
    /* The parent had made a quarter turn, and the field pushes by 0.01 in each frame. */
    assert_int_equal(look(effect, "a", 50), 1);
    assert_at(seen[0], 10, 2 + 0.01 * 40 * 41 / 2, 0, 0.5);
    assert_int_equal(look(effect, "a", 51), 0);
}

TEST(a_sprite_that_grows_evenly_from_random_sides_needs_no_animation)
{
    imported *effect = open_nodes(NODE(
        "a", TAG(ScalingValues, NUMBER(Type, 1) TAG(PVA, TAG(Scale, BETWEEN(X, 1, 3) EXACT(Y, 5))
                                                             TAG(Velocity, EXACT(X, 0.1) EXACT(Y, 0.1))))));
    assert_null(strstr(effect->result->json, "animations"));
    look(effect, "a", 10);
    const double width = seen[0].width;
    assert_near(width, 3, 1.01);
    look(effect, "a", 30);
    assert_near(seen[0].width, width + 2, 0.01);
    assert_near(seen[0].height, 8, 0.01);
}

TEST(a_particle_that_nothing_removes_ends_once_it_has_faded_out)
{
#define ENDLESS                                                      \
    COMMON(1, 20, "", TAG(Removal, TAG(WhenLifeIsExtinct, "False"))) \
    TAG(RendererCommonValues, NUMBER(FadeOutType, 1) TAG(FadeOut, NUMBER(Frame, 10)))
    imported *effect = open_nodes(NODE("a", ENDLESS));
    assert_int_equal(look(effect, "a", 15), 1);
    assert_near(seen[0].color.a, 0.5, 0.02);
    assert_int_equal(look(effect, "a", 21), 0);
    assert_contains(open_with(NODE("a", ENDLESS CHILDREN(NODE("b", ""))), "", 1)->warnings,
                    "does not fade out");
}

TEST(gpu_particles_become_an_emitter_with_their_count_speed_gravity_and_size)
{
#define GPU                                                                                                 \
    TAG(GpuParticles,                                                                                       \
        TAG(Enabled, "True")                                                                                \
            TAG(Basic, TAG(EmitCount, NUMBER(Value, 2000)) NUMBER(EmitPerFrame, 500) NUMBER(EmitOffset, 2)) \
                TAG(Velocity, NUMBER(Spread, 90) EXACT(InitialSpeed, 0.1))                                  \
                    TAG(Force, TAG(Gravity, NUMBER(Y, -0.3))) TAG(RenderShape, NUMBER(ShapeSize, 0.25)))
    static const char *const owners[] = {NODE("a", HIDDEN AT(NUMBER(X, 3)) GPU),
                                         NODE("a", AT(NUMBER(X, 3)) GPU)};
    for (size_t i = 0; i < LENGTH(owners); i++) {
        imported *effect = open_with(owners[i], "", 1);
        assert_contains(effect->warnings, "GPU particles become ordinary");
        assert_null(strstr(effect->warnings, "nothing"));
        for (int frame = 1; frame < 8; frame++)
            assert_near(look(effect, "a GPU", frame), fmin(500 * (frame - 1), 2000), 6);
        const size_t count = look(effect, "a GPU", 43);
        double mean[3] = {0};
        for (size_t k = 0; k < count; k++) {
            mean[0] += seen[k].position.x / (double)count;
            mean[1] += seen[k].position.y / (double)count;
            mean[2] += seen[k].position.z / (double)count;
        }
        /* The angle from Z is even up to a quarter turn, so its cosine has a mean of 2 / pi. */
        const double age = 39.5;
        assert_near(mean[0], 3, 0.15);
        assert_near(mean[1], -0.3 / 60 * age * age / 2, 0.15);
        assert_near(mean[2], 0.1 * age / (90 * DEGREE), 0.1);
        assert_near(seen[0].width, 0.25, 1e-6);
    }
}

TEST(the_two_scales_of_gpu_particles_are_eased_separately)
{
    imported *effect = open_with(
        NODE("a", HIDDEN TAG(GpuParticles,
                             TAG(Enabled, "True") TAG(Basic, TAG(EmitCount, NUMBER(Value, 1)))
                                 TAG(Scale, NUMBER(Type, 2)
                                                TAG(Easing, EXACT(InitialSingleScale, 0) TAG(
                                                                TerminalXYZScale, EXACT(X, 0) EXACT(Y, 3)))))),
        "", 1);
    assert_int_equal(look(effect, "a GPU", 50), 1);
    assert_near(seen[0].width, 0.5 * 0.5, 0.01);
    assert_near(seen[0].height, 0.5 * 2, 0.01);
}

TEST(gpu_particles_leave_a_circle_outward_and_go_round_a_vortex_with_their_trails)
{
#define GPU_NODE(name, body) \
    NODE(name, HIDDEN TAG(GpuParticles, TAG(Enabled, "True") TAG(Basic, TAG(EmitCount, NUMBER(Value, 1))) body))
    imported *effect = open_with(
        GPU_NODE("outward", TAG(EmitShape, NUMBER(Shape, 2) TAG(RotationApplied, "True"))
                                TAG(Velocity, NUMBER(Spread, 0) EXACT(InitialSpeed, 0.1))
                                    TAG(RenderShape, NUMBER(Shape, 2)))
            GPU_NODE("round",
                     TAG(EmitShape, NUMBER(Shape, 1) TAG(LineStart, NUMBER(X, 2)) TAG(LineEnd, NUMBER(X, 2)))
                         TAG(Velocity, EXACT(InitialSpeed, 0)) TAG(Force, TAG(Vortex, NUMBER(Rotation, 2)))),
        "", 1);
    assert_contains(effect->result->json, "trail");
    assert_int_equal(look(effect, "outward GPU", 60), 1);
    assert_near(hypotf(seen[0].position.x, seen[0].position.z), 1 + 0.1 * 60, 0.02);
    /* Two units a second at a radius of 2 is a radian a second. */
    assert_int_equal(look(effect, "round GPU", 61), 1);
    assert_at(seen[0], 2 * cos(61 / 60.0), 0, -2 * sin(61 / 60.0), 0.05);
}

TEST(a_few_triangles_of_one_size_become_a_mesh_shape)
{
    /* The side of a cylinder of radius 1 and height 2, in four faces. */
    imported *effect = open_with(
        NODE("a", COMMON(2000, 99, EXACT(GenerationTimeOffset, -9999), "")
                      TAG(GenerationLocationValues,
                          NUMBER(Type, 2) TAG(Model, NUMBER(ModelReference, 1) NUMBER(Reference, 0)))),
        TAG(ProceduralModel, TAG(ProceduralModels, TAG(ProceduralModelParameter,
                                                       TAG(Mesh, TAG(Divisions, NUMBER(X, 5) NUMBER(Y, 2))) TAG(
                                                           Shape, NUMBER(PrimitiveType, 2) NUMBER(Radius, 1)
                                                                      NUMBER(Radius2, 1) NUMBER(Depth, 2))))),
        1);
    assert_contains(effect->result->json, "triangles");
    const size_t count = look(effect, "a", 1);
    assert_int_equal(count, 2000);
    double height = 0;
    for (size_t i = 0; i < count; i++) {
        assert_near(fabsf(seen[i].position.x) + fabsf(seen[i].position.z), 1, 1e-4);
        height += seen[i].position.y / (double)count;
    }
    assert_near(height, 1, 0.05);
}

TEST(mirroring_and_shear_are_named_only_where_they_would_show)
{
#define SCALED(xyz) TAG(ScalingValues, TAG(Fixed, TAG(Scale, xyz)))
#define TURNED(xyz) TAG(RotationValues, TAG(Fixed, TAG(Rotation, xyz)))
#define CHAIN(first, second, third) NODE("a", first CHILDREN(NODE("b", second CHILDREN(NODE("c", third)))))
#define AXIAL TAG(DrawingValues, TAG(Sprite, NUMBER(Billboard, 1)))
    open_nodes(CHAIN(SCALED(NUMBER(X, -1)), "", AXIAL));
    assert_contains(open_with(CHAIN(SCALED(NUMBER(Y, -1)), "", AXIAL), "", 1)->warnings, "mirrors");
    assert_contains(open_with(CHAIN(SCALED(NUMBER(X, -1)), TURNED(NUMBER(Z, 30)), AXIAL), "", 1)->warnings,
                    "mirrors");
    assert_contains(open_with(CHAIN(SCALED(NUMBER(X, -1)), "", AT(NUMBER(X, 1))), "", 1)->warnings, "mirrors");
    look(open_nodes(CHAIN(SCALED(NUMBER(Y, 3)), TURNED(NUMBER(X, 180)), AT(NUMBER(Y, 1) NUMBER(Z, 1)))), "c",
         1);
    assert_at(seen[0], 0, -3, -1, 1e-4);
    assert_contains(
        open_with(CHAIN(SCALED(NUMBER(Y, 3)), TURNED(NUMBER(X, 90)), AT(NUMBER(Y, 1))), "", 1)->warnings,
        "sheared");
}

TEST(a_fade_in_of_one_frame_still_writes_depth)
{
#define SOLID(frames) \
    NODE("a",         \
         TAG(RendererCommonValues, TAG(ZWrite, "True") NUMBER(FadeInType, 1) TAG(FadeIn, TAG(Frame, frames))))
    assert_contains(open_nodes(SOLID("1"))->result->json, "cutout");
    assert_contains(open_with(SOLID("2"), "", 1)->warnings, "see-through");
}

TEST(namesakes_are_numbered_from_two)
{
    imported *effect = open_nodes(NODE("b", "") NODE("c", "") NODE("a", "") NODE("a", "") NODE("a", ""));
    assert_int_equal(mote_effect_find_emitter(effect->effect, "a 2"), 3);
    assert_int_equal(mote_effect_find_emitter(effect->effect, "a 3"), 4);
}

TEST(a_kill_plane_removes_and_the_ground_bounces)
{
    imported *effect = open_nodes(
        NODE("killed", MOVING(TAG(Velocity, EXACT(Y, -0.1)))
                           TAG(KillRulesValues, NUMBER(Type, 2) NUMBER(PlaneAxis, 3) NUMBER(PlaneOffset, 1.05)))
            NODE("bounced", MOVING(TAG(Location, EXACT(Y, 2)) TAG(Velocity, EXACT(Y, -0.1)))
                                TAG(CollisionsValues, TAG(IsGroundCollisionEnabled, "True") NUMBER(Height, 1)
                                                          EXACT(Bounce, 0.5))));
    assert_int_equal(look(effect, "killed", 10), 1);
    assert_int_equal(look(effect, "killed", 11), 0);
    look(effect, "bounced", 30);
    assert_at(seen[0], 0, 1 + 0.05 * 20, 0, 0.02);
}

TEST(an_equation_is_taken_at_the_projects_inputs_and_that_is_said)
{
#define DYNAMIC(code)                                             \
    TAG(Dynamic, TAG(Inputs, TAG(DynamicInput, NUMBER(Input, 3))) \
                     TAG(Equations, TAG(DynamicEquation, TAG(Name, "wide") TAG(Code, code))))
    static const char node[] = NODE("a", AT(NUMBER(X, 2) NUMBER(Z, 7) NUMBER(DynamicEquation, 0)));
    imported *effect =
        open_with(node, DYNAMIC("k = 1 + @In0 * 2\n@O.x = @P.x * k\n@O.y = -(k % 4) + step(1, cos(0))"), 1);
    assert_contains(effect->warnings, "\"wide\" keeps the value");
    look(effect, "a", 1);
    assert_at(seen[0], 14, -2, 7, 1e-5);
    effect = open_with(node, DYNAMIC("@O.x = (1 +"), 1);
    assert_contains(effect->warnings, "\"wide\" cannot be read");
    look(effect, "a", 1);
    assert_at(seen[0], 2, 0, 7, 1e-5);
}

TEST(sounds_become_cues_at_their_frames)
{
#define SOUND(file, delay) TAG(SoundValues, NUMBER(Type, 1) TAG(Sound, TAG(Wave, file) EXACT(Delay, delay)))
    imported *effect = open_nodes(NODE("a", SOUND("Sound/bang.wav", 0)) NODE("b", SOUND("echo.wav", 12)));
    char heard[64] = "";
    for (int frame = 1; frame < 30; frame++) {
        look(effect, "a", frame);
        const mote_events events = mote_world_events(effect->world);
        for (size_t i = 0; i < events.count; i++)
            append_text(heard, text_from("%s %d ", events.at[i].cue, frame), sizeof heard);
    }
    assert_string_equal(heard, "bang 1 echo 12 ");
}

TEST(what_is_lost_is_named_and_a_stale_value_is_not)
{
    assert_contains(open_with(NODE("a", TAG(LocationValues, NUMBER(Type, 5))), "", 1)->warnings,
                    "in front of the camera");
    assert_contains(open_with(NODE("a", COMMON(1, 9, NUMBER(ToStartGeneration, 257), "")), "", 1)->warnings,
                    "waits for a trigger");
    open_nodes(NODE("a", TAG(LocationValues, TAG(NurbsCurve, TAG(FilePath, "gone.fbx")))
                             TAG(RotationValues, NUMBER(Type, 6))));
}

/* NOLINTEND(bugprone-macro-parentheses) */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_has_effekseers_count_whether_or_not_a_parent_makes_the_particles),
        cmocka_unit_test(random_delays_and_intervals_keep_their_means),
        cmocka_unit_test(the_removal_rules_end_a_particle_with_its_parent_or_with_its_children),
        cmocka_unit_test(a_still_group_is_folded_into_its_children_and_hidden_leaves_are_left_out),
        cmocka_unit_test(a_parent_that_only_places_its_child_is_folded_into_it_and_the_effect_lasts_as_long),
        cmocka_unit_test(a_folded_child_takes_over_its_parents_path_and_follows_the_instance),
        cmocka_unit_test(a_folded_parents_rotation_turns_its_childs_offset_and_velocity_but_not_gravity),
        cmocka_unit_test(a_folded_parents_random_size_multiplies_its_childs),
        cmocka_unit_test(a_parent_stays_if_its_child_outlives_it_or_turns_with_it),
        cmocka_unit_test(each_binding_takes_what_it_says_from_a_parent_that_moves_turns_and_grows),
        cmocka_unit_test(a_circle_in_order_turns_the_motion_and_not_the_gravity),
        cmocka_unit_test(easings_follow_their_speeds_their_types_and_their_middle_points),
        cmocka_unit_test(fcurves_are_sampled_as_the_editor_exports_them_and_loop),
        cmocka_unit_test(rotations_and_scales_follow_their_rates),
        cmocka_unit_test(force_fields_agree_with_effekseers_steps),
        cmocka_unit_test(a_drag_that_fades_with_distance_stops_a_particle_where_effekseers_steps_do),
        cmocka_unit_test(turbulence_carries_particles_to_the_same_side_as_effekseers_pattern),
        cmocka_unit_test(a_force_field_stays_where_a_moving_and_turning_parent_was_at_each_birth),
        cmocka_unit_test(a_sprite_that_grows_evenly_from_random_sides_needs_no_animation),
        cmocka_unit_test(a_particle_that_nothing_removes_ends_once_it_has_faded_out),
        cmocka_unit_test(gpu_particles_become_an_emitter_with_their_count_speed_gravity_and_size),
        cmocka_unit_test(the_two_scales_of_gpu_particles_are_eased_separately),
        cmocka_unit_test(gpu_particles_leave_a_circle_outward_and_go_round_a_vortex_with_their_trails),
        cmocka_unit_test(a_few_triangles_of_one_size_become_a_mesh_shape),
        cmocka_unit_test(mirroring_and_shear_are_named_only_where_they_would_show),
        cmocka_unit_test(a_fade_in_of_one_frame_still_writes_depth),
        cmocka_unit_test(namesakes_are_numbered_from_two),
        cmocka_unit_test(a_kill_plane_removes_and_the_ground_bounces),
        cmocka_unit_test(an_equation_is_taken_at_the_projects_inputs_and_that_is_said),
        cmocka_unit_test(sounds_become_cues_at_their_frames),
        cmocka_unit_test(what_is_lost_is_named_and_a_stale_value_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
