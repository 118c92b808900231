/* What name plates cost the CPU, as multiples of the same plates left to overlap.
 *
 *   bench_labels [FONT]     with a font, also what its Chinese glyphs cost to make */
#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>
#include <time.h>

enum { FRAMES = 300, GLYPHS = 500 };

static double milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* A frame's time, as the camera goes round a crowd that is `reach` metres each way. */
static double time_plates(uint32_t count, float reach, bool spread)
{
    mote_world *world = mote_world_create(NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        char name[24];
        snprintf(name, sizeof name, "Player %u", (unsigned)i);
        mote_label_def def = mote_default_label_def();
        def.text = name;
        def.size = 14;
        def.position = mote_random_vec3(1, i, (mote_vec3){-reach, 2, -reach}, (mote_vec3){reach, 2, reach});
        def.bar.enabled = true;
        def.spread = spread;
        mote_label_add(world, &def, (mote_dvec3){0, 0, 0});
    }
    const double start = milliseconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        const float angle = 0.005f * (float)frame;
        const mote_camera camera = mote_camera_look_at((mote_vec3){30 * sinf(angle), 14, 30 * cosf(angle)},
                                                       (mote_vec3){0, 2, 0}, 60, 1920, 1080);
        mote_world_update(world, 1.0 / 60);
        mote_world_draw_list(world, &camera);
    }
    const double each = (milliseconds() - start) / FRAMES;
    mote_world_destroy(world);
    return each;
}

static void time_glyphs(mote_font *font)
{
    mote_world *world = mote_world_create(NULL, NULL);
    mote_label_def def = mote_default_label_def();
    def.font = font;
    const mote_label label = mote_label_add(world, &def, (mote_dvec3){100, 100, 0});
    const mote_camera camera = mote_camera_pixels(640, 480);
    double making = 0, listing = 0;
    for (int character = 0x4e00; character < 0x4e00 + 37 * GLYPHS; character += 37) {
        const char text[] = {(char)(0xe0 | character >> 12), (char)(0x80 | (character >> 6 & 63)),
                             (char)(0x80 | (character & 63)), 0};
        const double start = milliseconds();
        mote_label_set_text(world, label, text);
        const double made = milliseconds();
        mote_world_draw_list(world, &camera);
        making += made - start;
        listing += milliseconds() - made;
    }
    printf("a new glyph: %.2f ms, and %.2f ms for its page's new texture\n", making / GLYPHS, listing / GLYPHS);
    mote_world_destroy(world);
}

int main(int argc, char **argv)
{
    printf("plates  overlapping  spread, over 40 m  spread, over 4 m\n");
    static const uint32_t counts[] = {50, 200, 1000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const double plain = time_plates(counts[i], 2, false);
        printf("%6u  %8.2f ms  %16.1fx  %15.1fx\n", (unsigned)counts[i], plain,
               time_plates(counts[i], 20, true) / plain, time_plates(counts[i], 2, true) / plain);
    }
    if (argc < 2) return 0;
    mote_error error;
    mote_font *font = mote_font_load(argv[1], &error);
    if (font)
        time_glyphs(font);
    else
        fprintf(stderr, "%s\n", error.message);
    mote_font_release(font);
    return font == NULL;
}
