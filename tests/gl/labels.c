/* Labels' pixels, against the areas of the shapes that they show. */
#include "gl/viewer.h"
#include "support/shape_font.h"

#include <stdio.h>

#define PI 3.141592653589793

static mote_label put_label(mote_label_def def, double x, double y, double z)
{
    mote_label label = label_at(rig.world, def, x, y, z);
    mote_font_release(def.font);
    return label;
}

static mote_label_def shapes(const char *text, float size)
{
    return text_in(shape_font(NULL, NULL), text, size);
}

static void render_flat(void)
{
    render(mote_camera_pixels(WIDTH, HEIGHT));
}

static double area_of(int channel)
{
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) sum += pixel(x, y)[channel];
    return sum / 255;
}

static double radius_of(int channel)
{
    return sqrt(area_of(channel) / PI);
}

static int count_between(int channel, int low, int high)
{
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += pixel(x, y)[channel] >= low && pixel(x, y)[channel] <= high;
    return count;
}

TEST(a_disc_has_its_area_and_an_edge_one_pixel_wide_at_any_size)
{
    static const float sizes[] = {12, 16, 30, 48, 150, 560};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        mote_label_def def = shapes("O", sizes[i]);
        def.pivot.y = 0.425f;
        mote_label label = put_label(def, 320.3, 240.6, 0);
        render_flat();
        const double radius = sizes[i] * SHAPE_SIDE / 2;
        assert_near(radius_of(0), radius, 0.1 + 0.003 * radius);
        /* llvmpipe filters in 8 bits, so there the field rises in steps of this many pixels. */
        const double step = sizes[i] / 48 * MOTE_CONTOUR_TEXELS / 255;
        assert_near(count_between(0, 1, 254) / (2 * PI * radius), 1, fmax(0.25, step));
        mote_label_remove(rig.world, label);
    }
}

TEST(an_outline_has_its_thickness_and_lies_under_the_next_letter)
{
    mote_label_def def = shapes("O", 200);
    def.outline = 0.125f;
    def.color = RED;
    def.outline_color = (mote_color){1, 1, 0, 1};
    mote_label label = put_label(def, 320, 360, 0);
    render_flat();
    assert_near(radius_of(0), 75, 0.4);
    assert_near(area_of(1), PI * (75 * 75 - 50 * 50), 150);

    /* These blocks are a quarter of an em apart. */
    def = shapes("AV", 100);
    def.outline = MOTE_MAX_OUTLINE;
    def.outline_color = BLUE;
    mote_label_remove(rig.world, label);
    put_label(def, 320, 300, 0);
    render_flat();
    assert_near(area_of(0), 2 * 50 * 50, 25);
    assert_pixel(320, 250, BLUE);
}

TEST(a_fading_letter_is_not_darkened_by_its_outline)
{
    mote_label_def def = shapes("O", 200);
    def.outline = 0.1f;
    def.color = (mote_color){1, 0, 0, 0.5f};
    def.outline_color = (mote_color){0, 1, 0, 0.5f};
    put_label(def, 320, 360, 0);
    rig.background = BLUE;
    render_flat();
    assert_pixel(320, 258, ((mote_color){0.5f, 0, 0.5f, 1}));
    for (int x = 255; x < 385; x++) assert_near(pixel(x, 258)[2], 127.5, 2);
}

TEST(a_bar_fills_from_the_left_and_an_icon_is_upright)
{
    mote_label_def def = shapes(NULL, 100);
    def.bar =
        (mote_bar){.enabled = true, .value = 1, .width = 4, .height = 0.54f, .color = GREEN, .background = RED};
    mote_label label = put_label(def, 320, 100, 0);
    for (int quarters = 1; quarters <= 4; quarters++) {
        assert_true(mote_label_set_bar(rig.world, label, (float)quarters / 4));
        render_flat();
        /* Two shapes with round ends, and a border of 7 pixels between them. */
        assert_near(area_of(1), 386.0 * quarters / 4 * 40 - (4 - PI) * 20 * 20, 40);
        assert_near(area_of(0) + area_of(1), 400 * 54 - (4 - PI) * 27 * 27, 60);
        assert_pixel(140, 73, GREEN);
    }
    def = mote_default_label_def();
    def.size = 100;
    def.icon.texture = corner_texture(120, 120);
    assert_true(mote_label_set(rig.world, label, &def) &&
                mote_label_move(rig.world, label, (mote_dvec3){160, 220, 0}));
    mote_texture_release(def.icon.texture);
    render_flat();
    assert_corners(100, 100, 120, 120);
}

TEST(the_scene_hides_a_label_unless_it_is_on_top_under_every_convention)
{
    put(plain(MOTE_BLEND_CUTOUT), square(VEC(0, 0, 1), 50, BLUE));
    mote_label_def def = shapes("B\n ", 40);
    def.pivot.y = 0.5f;
    mote_label label = put_label(def, 0, 0, 0);
    for (size_t i = 0; i < 3 * LENGTH(conventions); i++) {
        def = *mote_label_get(rig.world, label);
        def.depth_test = i % 3 != 1;
        def.depth_bias = i % 3 == 2 ? 1.5f : 0;
        assert_true(mote_label_set(rig.world, label, &def));
        const viewer seer = orbit(conventions[i / 3], 0, 0, 30);
        render(camera_of(&seer));
        int white = 0, white_above = 0;
        for (int y = 0; y < seer.height; y++)
            for (int x = 0; x < seer.width; x++) {
                white += pixel(x, y)[0] > 127;
                white_above += pixel(x, y)[0] > 127 && y < seer.height / 2;
            }
        assert_near(white, i % 3 ? 20 * 20 : 0, 8);
        assert_int_equal(white_above, white);
    }
}

/* Each plate is a half-clear red, so where two met there would be more of it. */
TEST(two_hundred_plates_share_no_pixel_and_hold_still_in_one_draw_call)
{
    mote_label labels[200];
    for (uint32_t i = 0; i < LENGTH(labels); i++) {
        char name[16];
        snprintf(name, sizeof name, "Elf %u", (unsigned)i);
        mote_label_def def = mote_default_label_def();
        def.text = name;
        def.size = 11;
        def.color = GREEN;
        def.background = (mote_color){1, 0, 0, 0.5f};
        def.spread = true;
        mote_vec3 at = mote_random_vec3(5, i, VEC(-2, 0, -2), VEC(2, 0, 2));
        labels[i] = put_label(def, at.x, at.y, at.z);
    }
    const mote_camera camera = mote_camera_look_at(VEC(0, 5, 14), VEC(0, 2, 0), 60, WIDTH, HEIGHT);
    render(camera);
    assert_int_equal(mote_gl_get_stats(rig.backend).draw_calls, 1);
    assert_int_equal(count_between(0, 131, 255), 0);
    for (size_t i = 0; i < LENGTH(labels); i++) {
        const mote_rect rect = rect_of(rig.world, labels[i]);
        assert_near(pixel((int)rect.left + 2, (int)((rect.top + rect.bottom) / 2))[0], 128, 2);
    }
    keep_picture();
    for (int frame = 0; frame < 3; frame++) {
        assert_true(mote_world_update(rig.world, 1.0 / 60));
        render(camera);
        assert_same_picture();
    }
}

TEST(a_tether_leads_back_to_the_position)
{
    mote_label_def def = shapes(" \n \n ", 20);
    def.bar = (mote_bar){.enabled = true, .width = 20, .height = 1};
    def.spread = true;
    put_label(def, 320, 400, 0);
    def = shapes("B", 20);
    def.spread = true;
    def.color = RED;
    def.tether = GREEN;
    mote_label moved = put_label(def, 320, 400, 1);
    render_flat();
    const mote_rect rect = rect_of(rig.world, moved);
    assert_true(rect.top > 400 || rect.bottom < 310);
    assert_true(mote_label_move(rig.world, moved, (mote_dvec3){320, 350, 1}) &&
                mote_world_update(rig.world, 9));
    render_flat();
    const double length = 350 - rect_of(rig.world, moved).bottom;
    assert_near(area_of(1), 2 * length, 6);
    assert_true(pixel(319, 340)[1] > 230 && pixel(320, 340)[1] > 230);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_disc_has_its_area_and_an_edge_one_pixel_wide_at_any_size),
        CASE(an_outline_has_its_thickness_and_lies_under_the_next_letter),
        CASE(a_fading_letter_is_not_darkened_by_its_outline),
        CASE(a_bar_fills_from_the_left_and_an_icon_is_upright),
        CASE(the_scene_hides_a_label_unless_it_is_on_top_under_every_convention),
        CASE(two_hundred_plates_share_no_pixel_and_hold_still_in_one_draw_call),
        CASE(a_tether_leads_back_to_the_position),
    };
    return RUN(tests);
}
