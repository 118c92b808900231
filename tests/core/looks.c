/* What looks and a draw's definition put in the list. */
#include "core/scene.h"

static mote_camera front(void)
{
    return mote_camera_look_at(V(0, 0, 10), V(0, 0, 0), 60, 640, 480);
}

static const mote_draw_list *list_with(mote_world *world, mote_camera camera, const mote_draw_def *def)
{
    const mote_draw_list *list = mote_world_draw_list_with(world, &camera, def);
    require(list);
    return list;
}

static mote_pose pose_after(mote_flipbook book, double seconds)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.lifetime = EXACTLY(2);
    def.look.flipbook = book;
    play(world, &def);
    assert_true(mote_world_update(world, seconds));
    mote_pose pose = record_at(draw_with(world, front()), 0).pose;
    mote_world_destroy(world);
    return pose;
}

TEST(a_flipbook_plays_over_life_or_by_the_clock)
{
    static const struct {
        double seconds;
        float fps;
        bool loop, still;
        int cell, next;
        double mix;
    } rows[] = {{0.1, 0, true, false, 3, 4, 0.25},     {1.1, 0, true, false, 5, 6, 0.75},
                {1.9, 0, true, false, 7, 7, 0.75},     {2, 0, true, false, 7, 7, 0},
                {0.425, 10, true, false, 7, 3, 0.25},  {1.175, 10, true, false, 4, 5, 0.75},
                {1.175, 10, false, false, 7, 7, 0.75}, {1.175, 10, true, true, 3, 4, 0}};
    for (size_t i = 0; i < LENGTH(rows); i++) {
        mote_flipbook book = {4, 3, 3, 5, rows[i].fps, rows[i].loop, false, rows[i].still, true};
        mote_pose pose = pose_after(book, rows[i].seconds);
        assert_int_equal(pose.cell, rows[i].cell);
        assert_int_equal(pose.next_cell, rows[i].next);
        if (pose.cell != pose.next_cell) assert_near(pose.mix, rows[i].mix * 255, 0.6);
    }
}

TEST(random_starts_and_mirrors_are_even_and_last_for_life)
{
    enum { COUNT = 6000 };
    static mote_pose before[COUNT];
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(COUNT);
    def.look.flipbook = (mote_flipbook){.columns = 3, .rows = 2, .fps = 1, .loop = true, .random_start = true};
    def.look.mirror[0] = 0.25f;
    def.look.mirror[1] = 0.5f;
    play(world, &def);
    assert_true(mote_world_update(world, 0.5));
    const mote_draw_list *list = draw_with(world, front());
    double cells[6] = {0}, mirrors[4] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        before[i] = record_at(list, i).pose;
        require(before[i].cell < 6 && before[i].mirror < 4);
        cells[before[i].cell]++;
        mirrors[before[i].mirror]++;
    }
    for (int i = 0; i < 6; i++) assert_near(cells[i] / COUNT, 1 / 6.0, 0.02);
    for (int i = 0; i < 4; i++) assert_near(mirrors[i] / COUNT, i & MOTE_MIRROR_X ? 0.125 : 0.375, 0.025);
    assert_true(mote_world_update(world, 2));
    list = draw_with(world, front());
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(record_at(list, i).pose.cell, (before[i].cell + 2) % 6);
        assert_int_equal(record_at(list, i).pose.mirror, before[i].mirror);
    }
    mote_world_destroy(world);
}

TEST(a_sets_flipbook_keeps_time_after_a_week)
{
    mote_world *world = new_world();
    mote_look look = mote_default_look();
    look.flipbook = (mote_flipbook){.columns = 11, .rows = 1, .fps = 100, .loop = true};
    mote_placement placement = mote_place(V(0, 0, 0), 1, 1);
    placement.frame = 4;
    mote_billboard_add(world, new_set(world, look), placement);
    assert_true(mote_world_update(world, 604800.035));
    assert_int_equal(record_at(draw_with(world, front()), 0).pose.cell, (60480003 + 4) % 11);
    mote_world_destroy(world);
}

TEST(an_emitter_takes_the_narrowest_layout_that_its_look_needs)
{
    const size_t strides[] = {20, 32, 32, 64, 80};
    for (size_t i = 0; i < LENGTH(strides); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = burst_of(10);
        def.shape.type = MOTE_SHAPE_SPHERE;
        def.look.soft = def.look.lit = def.look.brightness = 0.5f;
        if (i == 1) def.spin = EXACTLY(10);
        if (i == 2) def.look.flipbook.rows = 2;
        if (i >= 3) def.look.facing = i == 3 ? MOTE_FACING_SURFACE : MOTE_FACING_RIBBON;
        play(world, &def);
        assert_true(mote_world_update(world, 0.1));
        assert_int_equal(draw_with(world, front())->batches[0].stride, strides[i]);
        mote_world_destroy(world);
    }
}

TEST(stretch_adds_the_distance_flown_and_is_not_culled_early)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.size = EXACTLY(0.2);
    def.velocity.min = def.velocity.max = V(30, 40, 0);
    def.pivot.y = 1;
    def.look.facing = MOTE_FACING_VELOCITY;
    def.look.stretch = 0.9f;
    play(world, &def);
    assert_true(mote_world_update(world, 1));
    corners quad = corners_at(draw_with(world, front()), 0);
    assert_vec(quad.top_left, 30 - 0.08, 40 + 0.06, 0, 1e-3);
    assert_vec(quad.bottom_right, 30 - 45.2 * 0.6 + 0.08, 40 - 45.2 * 0.8 - 0.06, 0, 1e-3);
    mote_world_destroy(world);
}

TEST(a_ribbons_image_and_colour_follow_age)
{
    mote_world *world = new_world();
    const mote_color_key fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = 10;
    def.lifetime = EXACTLY(2);
    def.velocity.min = def.velocity.max = V(1, 0, 0);
    def.color_over_life = (mote_color_curve){fading, 2};
    def.look.facing = MOTE_FACING_RIBBON;
    play(world, &def);
    assert_true(mote_world_update(world, 7.03));
    const mote_draw_list *list = draw_with(world, front());
    assert_int_equal(list->quad_count, 20); /* the last reaches the emitter */
    for (size_t i = 0; i + 1 < list->quad_count; i++) {
        mote_record piece = record_at(list, i);
        double age = 1.83 - 0.1 * (double)i;
        assert_vec(piece.position, age, 0, 0, 1e-4);
        assert_vec(piece.tail, age + 0.1, 0, 0, 1e-4);
        assert_vec(piece.right, 0, 1, 0, 1e-4);
        assert_near(piece.uv[1] / 65535.0, age / 2, 1e-4);
        assert_near(piece.tail_color[3], 255 * (1 - (age + 0.1) / 2), 0.6);
    }
    mote_world_destroy(world);
}

TEST(a_ribbons_image_spans_a_lifetime_that_a_parameter_scales)
{
    const mote_binding binding = mote_default_binding("life", MOTE_PROPERTY_LIFETIME);
    const mote_parameter life = {"life", 3};
    mote_world *world = new_world();
    mote_emitter_def emitter = steady(10, 1);
    emitter.velocity.min = emitter.velocity.max = V(1, 0, 0);
    emitter.look.facing = MOTE_FACING_RIBBON;
    emitter.bindings = &binding;
    emitter.binding_count = 1;
    mote_effect_def def = effect_of(&emitter, 1);
    def.parameters = &life;
    def.parameter_count = 1;
    play_effect(world, def, V(0, 0, 0));
    assert_true(mote_world_update(world, 7.03));
    const mote_draw_list *list = draw_with(world, front());
    assert_int_equal(list->quad_count, 30);
    for (size_t i = 0; i < list->quad_count; i++)
        assert_near(record_at(list, i).uv[1] / 65535.0, record_at(list, i).position.x / 3, 1e-4);
    mote_world_destroy(world);
}

TEST(a_particles_one_turning_plane_faces_the_eye_from_where_it_is)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(1);
    def.position = V(3, 0, 0);
    def.look.facing = MOTE_FACING_CROSS;
    def.look.planes = 1;
    def.look.turn = def.look.face_eye = true;
    play(world, &def);
    assert_true(mote_world_update(world, 0.1));
    assert_vec(record_at(draw_from(world, V(0, 0, 4), V(1, 0, 0)), 0).right, 0.8, 0, 0.6, 1e-5);
    mote_world_destroy(world);
}

TEST(a_shadow_map_lists_the_casters_that_depth_clamping_would_keep)
{
    mote_world *world = new_world();
    mote_look look = mote_default_look();
    look.blend = MOTE_BLEND_CUTOUT;
    mote_billboard_set set = new_set(world, look);
    for (int side = -1; side <= 1; side++) /* before the near plane, between the two, and past the far one */
        mote_billboard_add(world, set, mote_place(V(9, 9, 20000 * (float)side), 1, 1));
    mote_draw_def def = mote_default_draw_def();
    assert_int_equal(list_with(world, mote_camera_pixels(64, 64), &def)->quad_count, 1);
    def.depth_only = true;
    const mote_draw_list *list = list_with(world, mote_camera_pixels(64, 64), &def);
    assert_int_equal(list->quad_count, 2);
    assert_near(record_at(list, 0).position.z, -20000, 0);
    mote_world_destroy(world);
}

TEST(a_particle_that_sticks_lies_on_what_it_hit)
{
    mote_world *world = new_world();
    mote_collider walls[] = {mote_default_collider(MOTE_COLLIDER_PLANE),
                             mote_default_collider(MOTE_COLLIDER_PLANE)};
    walls[0].normal = V(3, 0, 4);
    walls[1].normal = V(-3, 0, 4);
    mote_emitter_def def = burst_of(40);
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-2, 0, 5}, .max = {2, 0, 5}};
    def.velocity.min = def.velocity.max = V(0, 0, -10);
    def.collision = (mote_collision){.response = MOTE_RESPONSE_STICK, .colliders = walls, .collider_count = 2};
    def.look.facing = MOTE_FACING_SURFACE;
    play(world, &def);
    run(world, 0.1, 60);
    assert_vec(record_at(draw_with(world, front()), 0).up, 0, 0, -1, 1e-5);
    run(world, 1, 60);
    const mote_draw_list *list = draw_with(world, front());
    assert_int_equal(list->quad_count, 40);
    for (size_t i = 0; i < list->quad_count; i++) {
        mote_record quad = record_at(list, i);
        assert_vec(quad.up, 0, 1, 0, 1e-5);
        assert_vec(quad.right, 0.8, 0, quad.position.x < 0 ? -0.6 : 0.6, 1e-5);
    }
    mote_world_destroy(world);
}

TEST(an_instances_size_and_tint_reach_its_billboards)
{
    mote_world *world = new_world();
    mote_billboard_def billboard = mote_default_billboard_def();
    billboard.placement = mote_place(V(1, 0, 0), 2, 1);
    billboard.placement.color.r = 0.5f;
    mote_effect_def def = mote_default_effect_def();
    def.billboards = &billboard;
    def.billboard_count = 1;
    mote_effect *effect = mote_effect_create(&def, NULL);
    mote_instance instance = mote_play(world, effect, V(0, 0, 0));
    mote_effect_release(effect);
    assert_true(mote_set_size_scale(world, instance, 3));
    assert_true(mote_set_tint(world, instance, (mote_color){0.8f, 0.2f, 1, 0.6f}));
    const mote_draw_list *list = draw_with(world, front());
    assert_vec(corners_at(list, 0).top_right, 1 + 3, 1.5, 0, 1e-5);
    assert_memory_equal(record_at(list, 0).color, ((uint8_t[]){102, 51, 255, 153}), 4);
    mote_world_destroy(world);
}

TEST(an_effect_keeps_its_own_copy_of_a_trail)
{
    ledger book = {0};
    mote_allocator allocator = ledger_allocator(&book);
    mote_world *world = new_world();
    mote_key width = {0, 3};
    mote_color_key color = {0, {0.2f, 1, 1, 1}};
    mote_emitter_def def = burst_of(1);
    def.velocity.min = def.velocity.max = V(1, 0, 0);
    def.trail.time = 1;
    def.trail.head = false;
    def.trail.texture = mote_texture_builtin("beam", &allocator, NULL);
    def.trail.width_along = (mote_curve){&width, 1};
    def.trail.color_along = (mote_color_curve){&color, 1};
    play(world, &def);
    mote_texture_release(def.trail.texture);
    width.value = color.value.r = 0;
    run(world, 0.5, 60);
    const mote_draw_list *list = draw_with(world, front());
    assert_int_equal(mote_texture_level(list->textures[0], 0).width, 64);
    assert_near(LENGTH_OF(record_at(list, 0).right), 3, 1e-4);
    assert_int_equal(record_at(list, 0).color[0], 51);
    mote_world_destroy(world);
    assert_int_equal(book.bytes, 0);
}

/* Some of every layout and blend, at depths from 8 to 12. */
static void play_crowd(mote_world *world)
{
    for (int i = 0; i < 4 * (MOTE_FACING_RIBBON + 1); i++) {
        mote_emitter_def def = burst_of(12);
        def.shape = (mote_shape){.type = MOTE_SHAPE_SPHERE, .radius = 2};
        def.size = EXACTLY(0.1);
        def.rotation.max = i % 3 ? 0 : 360;
        def.look.facing = (mote_facing)(i / 4);
        def.look.blend = (mote_blend)(i % 4);
        def.look.material = (uint32_t)i % 3;
        def.look.sort = i % 5 != 0;
        def.lifetime = (mote_range){0.2, 1};
        def.velocity.spread = 180;
        def.velocity.speed.max = i % 4;
        def.trail.time = i % 7 ? 0 : 0.1;
        def.look.mirror[0] = (float)(i % 2) / 2;
        def.look.flipbook =
            (mote_flipbook){1 + i % 3, 2, 0, 0, (float)(i % 2 * 70), true, i % 4 < 2, false, true};
        play(world, &def);
    }
    assert_true(mote_world_update(world, 0.1));
}

TEST(each_batch_has_one_material_and_one_blend_state)
{
    mote_world *world = new_world();
    play_crowd(world);
    const mote_draw_list *list = draw_with(world, front());
    uint32_t seen = 0;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++)
        for (size_t i = 0; i < batch->count; i++) {
            const mote_style *style = &list->styles[mote_batch_record(batch, i).style];
            assert_int_equal(style->material, batch->material);
            assert_int_equal(style->blend == MOTE_BLEND_MULTIPLY, batch->multiply);
            assert_int_equal(style->blend == MOTE_BLEND_CUTOUT, batch->cutout);
            seen |= 1u << batch->material;
        }
    assert_int_equal(seen, 7);
    mote_world_destroy(world);
}

TEST(every_vector_path_lists_the_same_bytes)
{
    mote_world *worlds[2];
    mote_world_def def = mote_default_world_def();
    def.simd = MOTE_SIMD_SCALAR;
    play_crowd(worlds[0] = mote_world_create(&def, NULL));
    const mote_draw_list *scalar = draw_with(worlds[0], front());
    while (mote_simd_name(++def.simd)) {
        if (!mote_simd_available(def.simd)) continue;
        play_crowd(worlds[1] = mote_world_create(&def, NULL));
        const mote_draw_list *list = draw_with(worlds[1], front());
        assert_int_equal(list->quad_count, scalar->quad_count);
        for (size_t i = 0; i < list->quad_count; i++) {
            mote_record found = record_at(list, i), expected = record_at(scalar, i);
            assert_memory_equal(&found, &expected, sizeof found);
        }
        mote_world_destroy(worlds[1]);
    }
    mote_world_destroy(worlds[0]);
}

static double sum_of_corners(const mote_draw_list *list)
{
    double sum = 0;
    for (size_t i = 0; i < list->quad_count; i++) sum += LENGTH_OF(corners_at(list, i).top_left);
    return sum;
}

TEST(two_ranges_of_depth_hold_each_quad_once)
{
    mote_world *world = new_world();
    play_crowd(world);
    mote_billboard_add(world, new_set(world, mote_default_look()), mote_place(V(0, 0, 0), 1, 1));
    const mote_draw_list *list = draw_with(world, front());
    size_t count = list->quad_count;
    double sum = sum_of_corners(list);
    for (int near = 0; near < 2; near++) {
        mote_draw_def def = mote_default_draw_def();
        *(near ? &def.depth_to : &def.depth_from) = 10;
        list = list_with(world, front(), &def);
        assert_true(list->quad_count > 100);
        count -= list->quad_count;
        sum -= sum_of_corners(list);
    }
    assert_int_equal(count, 0);
    assert_near(sum, 0, 1e-6);

    mote_world_clear(world);
    mote_billboard_set set = new_set(world, mote_default_look());
    for (int z = 0; z < 6; z++) mote_billboard_add(world, set, mote_place(V(0, 0, (float)z), 1, 1));
    mote_draw_def def = mote_default_draw_def();
    def.depth_from = 7;
    def.depth_to = 9;
    list = list_with(world, front(), &def);
    assert_int_equal(list->quad_count, 2);
    assert_near(record_at(list, 0).position.z, 2, 0);
    assert_near(record_at(list, 1).position.z, 3, 0);
    mote_world_destroy(world);
}

TEST(quads_keep_the_shapes_that_the_facing_camera_gives_them)
{
    const mote_facing facings[] = {MOTE_FACING_CAMERA, MOTE_FACING_UPRIGHT, MOTE_FACING_VELOCITY,
                                   MOTE_FACING_RIBBON};
    for (size_t i = 0; i < LENGTH(facings); i++) {
        mote_world *world = new_world();
        mote_emitter_def emitter = burst_of(facings[i] == MOTE_FACING_RIBBON ? 2 : 1);
        emitter.velocity = (mote_velocity){.min = {1, 1, 0}, .max = {2, 3, 1}, .direction.y = 1};
        emitter.look.facing = facings[i];
        emitter.look.face_eye = true;
        play(world, &emitter);
        assert_true(mote_world_update(world, 0.5));
        uint64_t hash = mote_world_hash(world);
        mote_camera player = mote_camera_look_at(V(3, 4, 10), V(0, 0, 0), 60, 640, 480);
        mote_vec3 seen = corners_at(draw_with(world, player), 0).top_left;

        mote_camera sun = mote_camera_look_at(V(-30, 9, 2), V(-20, 0, 0), 60, 640, 480);
        sun.origin.x = 20;
        mote_vec3 turned = corners_at(draw_with(world, sun), 0).top_left;
        assert_true(length_of(turned.x + 20 - seen.x, turned.y - seen.y, turned.z - seen.z) > 0.05);
        mote_draw_def def = mote_default_draw_def();
        def.facing = &player;
        assert_vec(corners_at(list_with(world, sun, &def), 0).top_left, seen.x - 20, seen.y, seen.z, 1e-4);
        assert_int_equal(mote_world_hash(world), hash);
        mote_world_destroy(world);
    }
}

TEST(extreme_sizes_and_speeds_leave_every_corner_finite)
{
    const float extremes[] = {0, 1e-30f, 1, MOTE_MAX_VALUE};
    for (int i = 0; i < 16 * (MOTE_FACING_RIBBON + 1); i++) {
        mote_world *world = new_world();
        mote_emitter_def def = mote_default_emitter_def();
        float speed = extremes[i / 4 % 4];
        def.rate = 30;
        def.position.z = 10; /* at the eye, and flying along the view */
        def.velocity.min = def.velocity.max = V(0, 0, -speed);
        def.size = EXACTLY(extremes[i % 4]);
        def.spin = EXACTLY(speed);
        def.trail.time = 0.2;
        def.look.facing = (mote_facing)(i / 16);
        def.look.stretch = def.look.facing == MOTE_FACING_VELOCITY ? 1 : 0;
        def.look.lit = def.look.depth_bias = 1;
        play(world, &def);
        run(world, 0.3, 60);
        const mote_draw_list *list = draw_with(world, front());
        for (size_t k = 0; k < list->quad_count; k++) {
            corners quad = corners_at(list, k);
            assert_true(isfinite(LENGTH_OF(quad.top_left) + LENGTH_OF(quad.bottom_right)));
        }
        mote_world_destroy(world);
    }
}

static void assert_draw_refused(mote_world *world, mote_draw_def def, const char *cause)
{
    mote_camera camera = front();
    assert_null(mote_world_draw_list_with(world, &camera, &def));
    assert_contains(mote_world_error(world)->message, cause);
}

TEST(a_bad_draw_definition_is_refused_by_name)
{
    mote_world *world = new_world();
    const mote_draw_def good = mote_default_draw_def();
    const mote_camera blind = {0};
    mote_draw_def def;
#define REFUSED(field, value, cause) (def = good, def.field = (value), assert_draw_refused(world, def, cause))
    REFUSED(struct_size, 0, "mote_default_draw_def");
    REFUSED(facing, &blind, "facing: the camera's viewport is empty");
    REFUSED(depth_from, NAN, "depth_to");
    REFUSED(fog.type, (mote_fog_type)9, "fog.type");
    REFUSED(fog.type, MOTE_FOG_LINEAR, "fog.end");
    REFUSED(fog.density, -1, "fog.density");
    REFUSED(fog.color.y, INFINITY, "fog.color");
    REFUSED(lighting.ambient.x, -1, "lighting.ambient");
    REFUSED(lighting.sun_direction.x, NAN, "lighting.sun_direction");
    REFUSED(lighting.light_count, MOTE_MAX_LIGHTS + 1, "at most 16");
#undef REFUSED
    def = good;
    def.lighting.light_count = 2;
    def.lighting.lights[1].radius = -1;
    assert_draw_refused(world, def, "lighting.lights[1].radius");
    mote_world_destroy(world);
}

TEST(a_bad_look_is_refused_by_name)
{
    mote_world *world = new_world();
    const mote_billboard_set_def good = mote_default_billboard_set_def();
    mote_billboard_set_def def;
#define REFUSED(field, value, cause)                                                                          \
    (def = good, def.look.field = (value), assert_true(MOTE_IS_NULL(mote_billboard_set_create(world, &def))), \
     assert_contains(mote_world_error(world)->message, cause))
    REFUSED(facing, MOTE_FACING_RIBBON, "look.facing: \"ribbon\" joins");
    REFUSED(stretch, 1, "look.stretch: applies only where");
    REFUSED(flipbook.first, 1, "look.flipbook.first: expected a cell of the 1 x 1 grid");
    REFUSED(flipbook.frames, 2, "look.flipbook.frames: expected at most 1");
    REFUSED(flipbook.rows, 257, "look.flipbook.rows");
    REFUSED(near_fade[0], 1, "look.near_fade");
#undef REFUSED
    mote_world_destroy(world);
}

TEST(a_random_start_may_pick_among_the_first_frames_alone)
{
    mote_emitter_def def = burst_of(100);
    def.look.flipbook = (mote_flipbook){
        .columns = 4, .rows = 4, .first = 2, .fps = 10, .random_start = true, .random_frames = 3};
    mote_world *world = new_world();
    play(world, &def);
    mote_world_update(world, 0.45);
    const mote_draw_list *list = draw_from(world, V(0, 0, 10), V(0, 0, 0));
    unsigned cells = 0;
    for (size_t i = 0; i < 100; i++) cells |= 1u << record_at(list, i).pose.cell;
    assert_int_equal(cells, 7 << (2 + 4));
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_start_may_pick_among_the_first_frames_alone),
        cmocka_unit_test(a_flipbook_plays_over_life_or_by_the_clock),
        cmocka_unit_test(random_starts_and_mirrors_are_even_and_last_for_life),
        cmocka_unit_test(a_sets_flipbook_keeps_time_after_a_week),
        cmocka_unit_test(an_emitter_takes_the_narrowest_layout_that_its_look_needs),
        cmocka_unit_test(stretch_adds_the_distance_flown_and_is_not_culled_early),
        cmocka_unit_test(a_ribbons_image_and_colour_follow_age),
        cmocka_unit_test(a_ribbons_image_spans_a_lifetime_that_a_parameter_scales),
        cmocka_unit_test(a_particles_one_turning_plane_faces_the_eye_from_where_it_is),
        cmocka_unit_test(a_shadow_map_lists_the_casters_that_depth_clamping_would_keep),
        cmocka_unit_test(a_particle_that_sticks_lies_on_what_it_hit),
        cmocka_unit_test(an_instances_size_and_tint_reach_its_billboards),
        cmocka_unit_test(an_effect_keeps_its_own_copy_of_a_trail),
        cmocka_unit_test(every_vector_path_lists_the_same_bytes),
        cmocka_unit_test(each_batch_has_one_material_and_one_blend_state),
        cmocka_unit_test(two_ranges_of_depth_hold_each_quad_once),
        cmocka_unit_test(quads_keep_the_shapes_that_the_facing_camera_gives_them),
        cmocka_unit_test(extreme_sizes_and_speeds_leave_every_corner_finite),
        cmocka_unit_test(a_bad_draw_definition_is_refused_by_name),
        cmocka_unit_test(a_bad_look_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
