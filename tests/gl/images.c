/* Which part of its texture a quad shows, which way round, and how it is turned. */
#include "gl/tracer.h"

static const mote_facing layouts[] = {MOTE_FACING_CAMERA, MOTE_FACING_POINT, MOTE_FACING_FIXED};

static mote_camera screen(void)
{
    return mote_camera_pixels(200, 200);
}

/* Four cells of 8 x 8 in a row. Cell 2 is red and green above blue and white, and the rest are magenta. */
static mote_texture *atlas(void)
{
    static const uint8_t quarters[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    static const uint8_t magenta[4] = {255, 0, 255, 255};
    uint8_t rgba[8][32][4];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 32; x++)
            memcpy(rgba[y][x], x / 8 == 2 ? quarters[y / 4 * 2 + x % 8 / 4] : magenta, 4);
    return mote_texture_create(rgba, 32, 8, NULL, NULL);
}

/* The very corners are checked, since a neighbouring cell would bleed into them first. */
static void assert_cell(bool flip_x, bool flip_y)
{
    const mote_color quarters[4] = {RED, GREEN, BLUE, WHITE};
    const mote_draw_list *list = render(screen());
    assert_rectangle(60, 60, 80, 80);
    for (int i = 0; i < 4; i++)
        assert_pixel(i % 2 ? 139 : 60, i / 2 ? 139 : 60, quarters[i ^ (flip_x + 2 * flip_y)]);
    mote_vertex vertices[4];
    mote_expand_quads(list, list->batches, 0, 1, vertices);
    for (int i = 0; i < 4; i++) {
        assert_near(vertices[i].u, (i >= 2) != flip_x ? 23.5 / 32 : 16.5 / 32, 1e-6);
        assert_near(vertices[i].v, (i == 1 || i == 2) != flip_y, 1e-6);
    }
    mote_world_clear(rig.world);
}

TEST(a_mirrored_quad_covers_the_same_pixels_and_stays_in_its_cell)
{
    gl.Enable(GL_CULL_FACE);
    for (size_t i = 0; i < 4 * LENGTH(layouts); i++) {
        bool flip_x = i & 1, flip_y = i & 2;
        mote_placement placement = square(VEC(100, 100, 0), 80, WHITE);
        mote_look look = look_with(layouts[i / 4], MOTE_BLEND_ALPHA, atlas());
        look.flipbook = (mote_flipbook){.columns = 4, .rows = 1, .first = 2, .frames = 1};
        look.mirror[0] = flip_x;
        look.mirror[1] = flip_y;
        mote_emitter_def def = one_particle(look, placement);
        start(effect_of(&def, 1));
        assert_cell(flip_x, flip_y);

        look = look_with(layouts[i / 4], MOTE_BLEND_CUTOUT, atlas());
        look.flipbook.columns = 4;
        placement.frame = 2;
        placement.flip_x = flip_x;
        placement.flip_y = flip_y;
        put(look, placement);
        assert_cell(flip_x, flip_y);
    }
    gl.Disable(GL_CULL_FACE);
}

TEST(a_billboard_can_be_flipped_after_it_is_added)
{
    mote_placement placement = square(VEC(100, 100, 0), 80, WHITE);
    mote_billboard sign = put(look_with(MOTE_FACING_POINT, MOTE_BLEND_ALPHA, corner_texture(8, 8)), placement);
    placement.flip_x = true;
    assert_true(mote_billboard_place(rig.world, sign, placement));
    render(screen());
    assert_pixel(70, 70, GREEN);
}

TEST(each_frame_fades_into_the_next)
{
    const mote_color frames[4] = {RED, GREEN, BLUE, WHITE};
    for (size_t i = 0; i < 2 * LENGTH(layouts); i++) {
        bool blend = i % 2;
        mote_look look = look_with(layouts[i / 2], MOTE_BLEND_ALPHA, corner_texture(16, 16));
        look.flipbook = (mote_flipbook){.columns = 2, .rows = 2, .fps = 2, .loop = true, .blend = blend};
        mote_emitter_def def = one_particle(look, square(VEC(100, 100, 0), 80, WHITE));
        mote_instance instance = start(effect_of(&def, 1));
        for (int step = 1; step < 8; step++) {
            assert_true(mote_world_update(rig.world, 0.35));
            double played = 0.7 * step, share = blend ? played - floor(played) : 0;
            mote_color from = frames[(int)played % 4], to = frames[((int)played + 1) % 4];
            render(screen());
            assert_pixel(100, 100,
                         RGBA(from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                              from.b + (to.b - from.b) * share, 1));
        }
        mote_kill(rig.world, instance);
    }
}

TEST(a_host_texture_with_its_bottom_row_first_numbers_its_cells_from_the_top)
{
    GLuint name = upload_unfiltered((const uint8_t[]){0, 0, 255, 255, 255, 0, 0, 255}, 1, 2);
    assert_true(mote_gl_bind_texture(rig.backend, "film", name, MOTE_GL_FLIPPED));
    mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, mote_texture_host("film", NULL, NULL));
    look.flipbook.rows = 2;
    put(look, square(VEC(100, 100, 0), 80, WHITE));
    render(screen());
    assert_pixel(100, 62, RED);
    assert_pixel(100, 138, RED);
}

/* `right` and `up` have length 1, and `pivot` is at the origin. */
static surface turned(mote_vec3 right, mote_vec3 up, mote_placement placement)
{
    float c = cosf(radians(placement.rotation)), s = sinf(radians(placement.rotation));
    surface made = {.right = times(plus(times(right, c), times(up, s)), placement.width),
                    .up = times(minus(times(up, c), times(right, s)), placement.height),
                    .color = WHITE,
                    .chart = SIDE_CHART};
    made.center = plus(times(made.right, 0.5f - placement.pivot.x), times(made.up, 0.5f - placement.pivot.y));
    return made;
}

TEST(rotation_is_anticlockwise_about_the_pivot)
{
    for (size_t i = 0; i < 3 * LENGTH(conventions); i++) {
        viewer seer = orbit(conventions[i / 3], 40, 20, 30);
        mote_placement placement = square(VEC(0, 0, 0), 2, WHITE);
        placement.rotation = 47.0f * (float)i - 400;
        if (i % 3) {
            placement.height = 1;
            placement.pivot = (mote_vec2){0.2f, 0.1f};
        }
        mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, chart_texture(SIDE_CHART));
        if (i % 3 == 2) {
            put(look, placement);
        } else {
            mote_emitter_def def = one_particle(look, placement);
            def.rotation.min = def.rotation.max = placement.rotation - 45;
            def.spin.min = def.spin.max = 90;
            start(effect_of(&def, 1));
            assert_true(mote_world_update(rig.world, 0.5));
        }
        surface expected = turned(seer.right, seer.up, placement);
        assert_true(assert_traced(&seer, &expected, 1) > 100);
        mote_world_clear(rig.world);
    }
}

TEST(a_surface_quad_lies_square_to_its_normal_with_its_top_uphill)
{
    const mote_vec3 normals[] = {{0, 0, 0}, {0, 0, 3}, {1, 1, 1}};
    for (size_t i = 0; i < LENGTH(normals) * LENGTH(conventions); i++) {
        viewer seer = orbit(conventions[i / 3], 20, 45, 0);
        mote_vec3 normal = i % 3 ? unit(normals[i % 3]) : VEC(0, 1, 0);
        mote_vec3 right = i % 3 ? right_of(&seer, times(normal, -1), VEC(0, 1, 0)) : VEC(1, 0, 0);
        mote_vec3 up = seer.convention.left_handed ? cross(right, normal) : cross(normal, right);
        mote_look look = look_with(MOTE_FACING_SURFACE, MOTE_BLEND_ALPHA, chart_texture(SIDE_CHART));
        mote_placement placement = square(VEC(0, 0, 0), 2.5f, WHITE);
        placement.rotation = 25;
        *(i % 2 ? &look.normal : &placement.direction) = normals[i % 3];
        put(look, placement);
        surface expected = turned(right, up, placement);
        assert_true(assert_traced(&seer, &expected, 1) > 100);
        mote_world_clear(rig.world);
    }
}

TEST(a_surface_quad_never_loses_a_pixel_to_the_surface)
{
    for (int i = 0; i < 12; i++) {
        float away = 2 * powf(3, (float)(i % 4));
        mote_camera camera =
            mote_camera_look_at(VEC(0.3 * away, 0.2 * away, away), VEC(0, 0, 0), 50, WIDTH, HEIGHT);
        mote_placement mark = square(VEC(0, 0, 0), away / 2, RED), ground = square(VEC(0, 0, 0), away, BLACK);
        put(look_with(MOTE_FACING_SURFACE, MOTE_BLEND_ALPHA, NULL), mark);
        render(camera);
        keep_picture();
        ground.rotation = 17.0f * (float)i;
        if (i < 4) {
            put(look_with(MOTE_FACING_SURFACE, MOTE_BLEND_CUTOUT, NULL), ground);
        } else {
            /* A cap is level, and has no bias. */
            mote_look level = look_with(MOTE_FACING_UPRIGHT, MOTE_BLEND_CUTOUT, NULL);
            level.cap.enabled = true;
            ground.height = 0;
            put(level, ground);
        }
        render(camera);
        assert_same_picture();
        mote_world_clear(rig.world);
    }
}

TEST(depth_bias_changes_the_depth_test_and_not_the_shape)
{
    for (size_t i = 0; i < LENGTH(conventions); i++) {
        viewer seer = orbit(conventions[i], 0, 0, 0);
        mote_placement behind = square(VEC(0.5, 0.3, -1), 2, RED);
        put(plain(MOTE_BLEND_ALPHA), behind);
        render(camera_of(&seer));
        keep_picture();
        for (int enough = 0; enough < 2; enough++) {
            mote_world_clear(rig.world);
            put(plain(MOTE_BLEND_CUTOUT), square(VEC(0, 0, 0), 20, BLACK));
            mote_look look = plain(MOTE_BLEND_ALPHA);
            look.depth_bias = enough ? 1.02f : 0.98f;
            put(look, behind);
            render(camera_of(&seer));
            assert_int_equal(enough ? count_changed_pixels(0) : drawn_patch().count, 0);
        }
        mote_world_clear(rig.world);
    }
}

TEST(a_second_view_can_see_quads_as_they_face_the_first)
{
    viewer first = orbit(conventions[0], 0, 10, 20);
    mote_camera facing = camera_of(&first);
    mote_draw_def def = mote_default_draw_def();
    def.facing = &facing;
    mote_emitter_def sprite = one_particle(plain(MOTE_BLEND_ALPHA), square(VEC(0, 0, 0), 2, WHITE));
    start(effect_of(&sprite, 1));
    /* Without perspective, a square that is turned 60 degrees away has half its area. */
    viewer light = orbit(conventions[4], 0, 70, 0);
    light.width = light.height = 480;
    render(camera_of(&light));
    assert_near(drawn_patch().count, 200 * 200, 200);
    render_with(camera_of(&light), &def);
    assert_near(drawn_patch().count, 200 * 200 * 0.5, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_mirrored_quad_covers_the_same_pixels_and_stays_in_its_cell),
        CASE(a_billboard_can_be_flipped_after_it_is_added),
        CASE(each_frame_fades_into_the_next),
        CASE(a_host_texture_with_its_bottom_row_first_numbers_its_cells_from_the_top),
        CASE(rotation_is_anticlockwise_about_the_pivot),
        CASE(a_surface_quad_lies_square_to_its_normal_with_its_top_uphill),
        CASE(a_surface_quad_never_loses_a_pixel_to_the_surface),
        CASE(depth_bias_changes_the_depth_test_and_not_the_shape),
        CASE(a_second_view_can_see_quads_as_they_face_the_first),
    };
    return RUN(tests);
}
