/* An hour of play, with the gallery's effects started, steered, stopped and reloaded at random. */
#include "support/check.h"

#include <mote/io.h>
#include <stdio.h>

static const char *const names[] = {"campfire",      "confetti",     "dust_trail", "explosion", "firework",
                                    "lightning_orb", "muzzle_flash", "rain",       "sparks",    "torch"};

enum { EFFECTS = LENGTH(names), HANDLES = 6, HALF_HOUR = 1800 };

typedef struct game {
    ledger book;
    mote_allocator allocator;
    uint32_t draws; /* of random numbers */
    mote_world *world;
    mote_draw_list *held; /* as by a render thread, through updates and reloads */
    mote_effect *effects[EFFECTS];
    mote_instance handles[HANDLES]; /* many are stale */
    size_t plays, reloads, quads;
} game;

static float between(game *play, float low, float high)
{
    return mote_random_float(1, play->draws++, low, high);
}

static size_t below(game *play, size_t count)
{
    return (size_t)between(play, 0, (float)count) % count;
}

static mote_vec3 somewhere(game *play)
{
    return mote_random_vec3(2, play->draws++, (mote_vec3){-12, 0, -12}, (mote_vec3){12, 3, 12});
}

/* Painting the built-in textures would take most of the test's time, so a file's are swapped for a small image
 * of the same name. The two prefixes have one length. */
static const void *open_file(const char *path, size_t *size, void *context)
{
    static const uint8_t image[18 + 4 * 64] = {0, 0, 2, [12] = 8, [14] = 8, [16] = 32};
    static char text[1 << 16];
    *size = sizeof image;
    if (strstr(path, "picture/")) return image;
    FILE *file = fopen(path, "rb");
    require(file);
    *size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    text[*size] = '\0';
    for (char *at = text; (at = strstr(at, "builtin:"));)
        memcpy(at, "picture/", 8); // NOLINT(bugprone-not-null-terminated-result)
    return text;
}

static mote_effect *load(game *play, size_t which)
{
    char path[MOTE_MAX_PATH];
    snprintf(path, sizeof path, "%s/effects/gallery/%s.json", SOURCE_DIR, names[which]);
    mote_load_def def = mote_default_load_def();
    def.path = path;
    def.files.open = open_file;
    def.allocator = play->allocator;
    mote_error error;
    mote_effect *effect = mote_effect_load_with(&def, &error);
    assert_string_equal(error.message, "");
    return effect;
}

/* Half the time, those that are playing go on with the old effect. */
static void reload(game *play)
{
    const size_t which = below(play, EFFECTS);
    mote_effect *fresh = load(play, which);
    if (below(play, 2)) assert_true(mote_world_swap_effect(play->world, play->effects[which], fresh));
    mote_effect_release(play->effects[which]);
    play->effects[which] = fresh;
    play->reloads++;
}

static void act(game *play)
{
    mote_world *world = play->world;
    mote_instance *handle = &play->handles[below(play, HANDLES)];
    switch (below(play, 16)) {
    case 0:
    case 1:
    case 2:
        mote_set_paused(world, *handle, false);
        mote_stop(world, *handle);
        *handle = mote_play(world, play->effects[below(play, EFFECTS)], somewhere(play));
        assert_false(MOTE_IS_NULL(*handle));
        mote_set_rate_scale(world, *handle, (double)between(play, 0.05f, 0.3f));
        play->plays++;
        break;
    case 3:
    case 4:
    case 5: mote_stop(world, *handle); break;
    case 6: mote_kill(world, *handle); break;
    case 7: mote_move(world, *handle, mote_transform_at(somewhere(play))); break;
    case 8: mote_teleport(world, *handle, mote_transform_at(somewhere(play))); break;
    case 9: mote_set_paused(world, *handle, below(play, 4) == 0); break;
    case 10: mote_set_rate_scale(world, *handle, (double)between(play, 0, 0.5f)); break;
    case 11: mote_set_time_scale(world, *handle, (double)between(play, 0.5f, 2)); break;
    case 12: mote_reset(world, *handle); break;
    case 13: mote_seek(world, *handle, (double)between(play, 0, 1)); break;
    default: reload(play);
    }
}

static void play_frame(game *play)
{
    if (below(play, 5) == 0) act(play);
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 4, 25}, somewhere(play), 60, 640, 360);
    assert_true(mote_world_set_viewer(play->world, &camera));
    const float seconds = below(play, 2000) == 0 ? 3 : between(play, 0.01f, 0.15f);
    assert_true(mote_world_update(play->world, (double)seconds));
    if (below(play, 8) > 0) return;

    const mote_draw_list *list = mote_world_draw_list(play->world, &camera);
    require(list);
    play->quads += list->quad_count;
    for (size_t i = 0; i < play->held->texture_count; i++)
        assert_false(mote_texture_is_gone(play->held->textures[i]));
    if (below(play, 50) == 0) assert_true(mote_world_fill_draw_list(play->world, &camera, play->held));
}

/* Returns the most bytes that were held. */
static size_t play_half_an_hour(game *play)
{
    const double end = mote_world_get_stats(play->world).time + HALF_HOUR;
    size_t peak = 0;
    for (play->draws = 0; mote_world_get_stats(play->world).time < end;) {
        play_frame(play);
        if (peak < play->book.bytes) peak = play->book.bytes;
    }
    return peak;
}

/* Lets every instance end by itself. */
static void wind_down(game *play)
{
    for (size_t i = 0; i < HANDLES; i++) {
        mote_set_paused(play->world, play->handles[i], false);
        mote_stop(play->world, play->handles[i]);
    }
    for (int second = 0; second < 60; second++) assert_true(mote_world_update(play->world, 1));
    assert_int_equal(mote_world_get_stats(play->world).instances, 0);
}

TEST(an_hour_of_play_ends_with_flat_memory)
{
    game play = {0};
    play.allocator = ledger_allocator(&play.book);
    mote_world_def def = mote_default_world_def();
    def.allocator = play.allocator;
    def.max_particles = 1000;
    def.step = 1.0 / 20;
    play.world = mote_world_create(&def, NULL);
    play.held = mote_draw_list_create(&play.allocator, NULL);
    require(play.world && play.held);
    for (size_t i = 0; i < EFFECTS; i++) play.effects[i] = load(&play, i);
    const size_t at_start = play.book.bytes;

    /* An untrimmed world keeps what its busiest moments needed. So the second half hour makes the calls of the
     * first again, on instances with other seeds, and should need next to nothing more. */
    const size_t first = play_half_an_hour(&play), second = play_half_an_hour(&play);
    print_message("%zu plays, %zu reloads, %zu quads; at most %zu KiB, then %zu KiB\n", play.plays,
                  play.reloads, play.quads, first >> 10, second >> 10);
    assert_true(play.plays > 1000 && play.reloads > 1000 && play.quads > 100000);
    assert_true(second <= first * 11 / 10);

    /* A leak too slow for that to show would still be here. */
    wind_down(&play);
    mote_draw_list_destroy(play.held);
    mote_world_trim(play.world);
    print_message("idle: %zu bytes, and %zu at the start\n", play.book.bytes, at_start);
    assert_true(play.book.bytes <= at_start + 4096);

    mote_world_destroy(play.world);
    for (size_t i = 0; i < EFFECTS; i++) mote_effect_release(play.effects[i]);
    assert_int_equal(play.book.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_hour_of_play_ends_with_flat_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
