/* Mote's textures on the GPU, and the host's own. */
#include "gl/scene.h"

static mote_look textured(mote_texture *texture)
{
    return look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, texture);
}

static void put_host_square(const char *name, float x)
{
    put(textured(mote_texture_host(name, NULL, NULL)), square(VEC(x, 20, 0), 20, WHITE));
}

static const mote_draw_list *render_small(void)
{
    return render(mote_camera_pixels(80, 40));
}

TEST(a_texture_of_any_size_has_its_first_texel_at_the_top_left)
{
    static const int sizes[][2] = {{2, 2}, {3, 5}, {37, 2}, {64, 64}, {301, 77}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        mote_world_clear(rig.world);
        put(textured(corner_texture(sizes[i][0], sizes[i][1])), mote_place(VEC(40, 20, 0), 60, 30));
        render_small();
        assert_corners(10, 5, 60, 30);
    }
}

/* Opaque white and clear black texels in turn. */
static mote_texture *checkers(void)
{
    uint8_t rgba[64][64][4];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) memset(rgba[y][x], (x + y) % 2 * 255, 4);
    return mote_texture_create(rgba, 64, 64, NULL, NULL);
}

TEST(clear_texels_do_not_darken_their_neighbours)
{
    const float sides[] = {3, 16, 23, 150};
    for (size_t i = 0; i < LENGTH(sides); i++) {
        mote_world_clear(rig.world);
        put(textured(checkers()), square(VEC(40, 20, 0), sides[i], WHITE));
        rig.background = WHITE;
        render_small();
        assert_int_equal(drawn_patch().count, 0);
        rig.background = BLACK;
        render_small();
        assert_true(drawn_patch().count > 0);
    }
}

TEST(a_shrunk_texture_is_averaged_alone_or_among_others)
{
    put(textured(checkers()), square(VEC(20.3, 20.1, 0), 11, WHITE));
    for (int others = 0; others < 6; others++) {
        render_small();
        for (int i = 0; i < 64; i++) assert_pixel(16 + i % 8, 16 + i / 8, RGBA(0.5, 0.5, 0.5, 1));
        put(textured(flat_texture(RED, 1, NULL)), square(VEC(60, 20, others - 2.5), 10, WHITE));
    }
}

static mote_effect *fire(mote_color color, float x)
{
    mote_emitter_def emitter =
        one_particle(textured(flat_texture(color, 8, NULL)), square(VEC(x, 20, 0), 20, WHITE));
    emitter.name = "fire";
    return effect_of(&emitter, 1);
}

TEST(effects_that_differ_only_in_their_pixels_keep_their_own)
{
    for (int red_first = 0; red_first < 2; red_first++) {
        mote_world_clear(rig.world);
        if (red_first) start(fire(RED, 20));
        start(fire(BLUE, 60));
        if (!red_first) start(fire(RED, 20));
        render_small();
        assert_pixel(20, 20, RED);
        assert_pixel(60, 20, BLUE);
    }
}

/* Each new texture is likely to get the memory of the one before. */
TEST(a_new_texture_never_shows_the_one_that_it_replaced)
{
    for (int i = 1; i <= 20; i++) {
        mote_world_clear(rig.world);
        start(fire(RGBA(i / 20.0, 1, 0, 1), 20));
        render_small();
        assert_pixel(20, 20, RGBA(i / 20.0, 1, 0, 1));
        assert_int_equal(mote_gl_get_stats(rig.backend).textures, 1);
    }
}

TEST(preparing_uploads_before_the_first_frame)
{
    mote_effect *effect = fire(RED, 20);
    assert_true(mote_gl_prepare(rig.backend, effect));
    assert_int_equal(mote_gl_get_stats(rig.backend).textures, 1);
    assert_int_equal(mote_gl_get_stats(rig.backend).texture_bytes, 4 * (64 + 16 + 4 + 1));
    start(effect);
    render_small();
    assert_pixel(20, 20, RED);
    assert_int_equal(mote_gl_get_stats(rig.backend).textures, 1);
}

static const uint8_t corners[4][4] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};

TEST(a_host_texture_is_shown_either_way_up)
{
    GLuint name = upload_unfiltered(corners, 2, 2);
    put_host_square("screen", 20);
    assert_true(mote_gl_bind_texture(rig.backend, "screen", name, 0));
    render_small();
    assert_corners(10, 10, 20, 20);
    assert_pixel(19, 19, RED); /* by the host's own filter */

    assert_true(mote_gl_bind_texture(rig.backend, "screen", name, MOTE_GL_FLIPPED));
    render_small();
    assert_pixel(10, 10, BLUE);
    assert_pixel(29, 29, GREEN);
    assert_int_equal(mote_gl_get_stats(rig.backend).textures, 0);

    use_backend(context_find, NULL);
    assert_true(gl.IsTexture(name));
}

TEST(a_host_texture_has_straight_or_premultiplied_alpha)
{
    GLuint name = upload_unfiltered((const uint8_t[]){102, 51, 0, 153}, 1, 1);
    assert_true(mote_gl_bind_texture(rig.backend, "straight", name, 0));
    assert_true(mote_gl_bind_texture(rig.backend, "premultiplied", name, MOTE_GL_PREMULTIPLIED));
    put_host_square("straight", 20);
    put_host_square("premultiplied", 60);
    rig.background = BLUE;
    render_small();
    assert_pixel(20, 20, RGBA(0.4 * 0.6, 0.2 * 0.6, 0.4, 1));
    assert_pixel(60, 20, RGBA(0.4, 0.2, 0.4, 1));
}

static void assert_only_the_other_is_drawn(mote_error_code code, const char *cause)
{
    mote_camera camera = mote_camera_pixels(80, 40);
    clear_for(&camera);
    assert_false(mote_gl_draw(rig.backend, list_for(&camera)));
    assert_int_equal(mote_gl_error(rig.backend)->code, code);
    assert_contains(mote_gl_error(rig.backend)->message, "\"portrait\"");
    assert_contains(mote_gl_error(rig.backend)->message, cause);
    read_pixels();
    assert_rectangle(50, 10, 20, 20);
}

TEST(a_missing_host_texture_is_named_and_the_rest_is_drawn)
{
    put_host_square("portrait", 20);
    start(fire(RED, 60));
    assert_only_the_other_is_drawn(MOTE_ERROR_INVALID, "not bound");

    GLuint name = upload_unfiltered(corners, 2, 2);
    assert_true(mote_gl_bind_texture(rig.backend, "portrait", name, 0));
    render_small();
    assert_pixel(29, 10, GREEN);

    gl.DeleteTextures(1, &name);
    assert_only_the_other_is_drawn(MOTE_ERROR_STALE, "deleted");
    assert_true(mote_gl_bind_texture(rig.backend, "portrait", 0, 0));
    assert_only_the_other_is_drawn(MOTE_ERROR_INVALID, "not bound");
}

TEST(host_textures_keep_their_names_as_others_come_and_go)
{
    const GLuint wanted = upload_unfiltered(corners, 2, 2), other = upload_unfiltered(corners[3], 1, 1);
    char name[] = "a";
    for (int i = 0; i < 26; i++) {
        name[0] = (char)('a' + i * 7 % 26);
        assert_true(mote_gl_bind_texture(rig.backend, name, name[0] == 'm' ? wanted : other, 0));
    }
    put_host_square("m", 20);
    for (int i = 0; i < 26; i++) {
        name[0] = (char)('a' + i * 11 % 26);
        if (name[0] != 'm') assert_true(mote_gl_bind_texture(rig.backend, name, 0, 0));
        render_small();
        assert_corners(10, 10, 20, 20);
    }
}

TEST(a_bad_binding_is_refused_and_the_old_one_stays)
{
    GLuint good = upload_unfiltered(corners, 2, 2), cube;
    gl.GenTextures(1, &cube);
    gl.BindTexture(GL_TEXTURE_CUBE_MAP, cube);
    assert_true(mote_gl_bind_texture(rig.backend, "sign", good, 0));
    const struct {
        const char *name, *cause;
        GLuint texture, flags;
    } rows[] = {{NULL, "name is NULL", good, 0},
                {"sign", "not mote_gl_texture_flags", good, 8},
                {"sign", "not a GL_TEXTURE_2D", cube, 0},
                {"sign", "not a GL_TEXTURE_2D", 987654, 0}};
    for (size_t i = 0; i < LENGTH(rows); i++) {
        assert_false(mote_gl_bind_texture(rig.backend, rows[i].name, rows[i].texture, rows[i].flags));
        assert_contains(mote_gl_error(rig.backend)->message, rows[i].cause);
    }
    put_host_square("sign", 20);
    render_small();
    assert_corners(10, 10, 20, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_texture_of_any_size_has_its_first_texel_at_the_top_left),
        CASE(clear_texels_do_not_darken_their_neighbours),
        CASE(a_shrunk_texture_is_averaged_alone_or_among_others),
        CASE(effects_that_differ_only_in_their_pixels_keep_their_own),
        CASE(a_new_texture_never_shows_the_one_that_it_replaced),
        CASE(preparing_uploads_before_the_first_frame),
        CASE(a_host_texture_is_shown_either_way_up),
        CASE(a_host_texture_has_straight_or_premultiplied_alpha),
        CASE(a_missing_host_texture_is_named_and_the_rest_is_drawn),
        CASE(host_textures_keep_their_names_as_others_come_and_go),
        CASE(a_bad_binding_is_refused_and_the_old_one_stays),
    };
    return RUN(tests);
}
