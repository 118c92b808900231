/* The vertex ring, as the device sees it. Each particle has a pixel of its own, which also identifies it. */
#include "d3d9/scenes.h"
#include "d3d9/spy.h"

enum { COLUMNS = 400, MARGIN = 8, MOST = 100000, VERTEX_BYTES = 24 };

static const size_t counts[] = {0, 1, 511, 512, 513, 2048, 2049, MOST};

static uint8_t times_drawn[MOST];

static void count_drawn(mote_vec3 center)
{
    require(center.x > MARGIN && center.y > MARGIN);
    size_t id = (size_t)(center.y - MARGIN) * COLUMNS + (size_t)(center.x - MARGIN);
    require(id < MOST);
    times_drawn[id]++;
}

static void place_by_id(const mote_particles *particles, void *context)
{
    for (size_t i = 0; i < particles->count; i++) {
        uint32_t column = particles->id[i] % COLUMNS, row = particles->id[i] / COLUMNS;
        particles->x[i] = (float)(MARGIN + column) + 0.5f;
        particles->y[i] = (float)(MARGIN + row) + 0.5f;
    }
}

/* They add up, so one that is drawn twice shows. */
static void fill_world(mote_world *world, size_t count)
{
    mote_emitter_def def = mote_default_emitter_def();
    def.look = look_of(MOTE_FACING_POINT, MOTE_BLEND_ADDITIVE, NULL);
    def.color.min = def.color.max = (mote_color){0.2f, 0, 0, 1};
    mote_effect *effect = mote_effect_from_emitter(&def, NULL);
    mote_world_clear(world);
    mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_effect_release(effect);
    assert_int_equal(mote_add_particles(world, instance, 0, count, place_by_id, NULL), count);
    assert_true(mote_world_update(world, 0.01));
}

static void draw_each_once(rig *test, size_t count, bool as_quads)
{
    mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    memset(times_drawn, 0, sizeof times_drawn);
    mote_d3d9_stats stats = rig_draw(test, &camera, BLACK);
    assert_int_equal(as_quads ? stats.quads : stats.sprites, count);
    for (size_t id = 0; id < MOST; id++) {
        require(times_drawn[id] == (id < count));
        require(test->drawn.at[MARGIN + id / COLUMNS][MARGIN + id % COLUMNS] ==
                (id < count ? 0xff330000 : BLACK));
    }
    assert_int_equal(spy.bad_locks, 0);
    assert_int_equal(spy.bad_draws, 0);
}

static void follow(rig *test, size_t ring, size_t batch, bool as_quads)
{
    mote_d3d9_def def = mote_default_d3d9_def();
    def.ring_vertices = ring;
    def.batch_vertices = batch;
    def.sprites_as_quads = as_quads;
    spy.on_drawn = count_drawn;
    rig_restart(test, &def);
}

/* The offset lasts from each frame to the next, so every count meets the ring's end in several places. */
static void stream_all_counts(rig *test, size_t ring, size_t batch, bool as_quads)
{
    spy_on(test->device);
    follow(test, ring, batch, as_quads);
    size_t vertices = 0;
    for (size_t i = 0; i < LENGTH(counts); i++) {
        fill_world(test->world, counts[i]);
        for (int frame = 0; frame < (counts[i] == MOST ? 2 : 9); frame++) {
            draw_each_once(test, counts[i], as_quads);
            vertices += counts[i] * (as_quads ? 4 : 1);
        }
    }
    assert_int_equal(spy.buffer_bytes, ring * VERTEX_BYTES);
    assert_in_range(spy.largest_lock, 1, batch * VERTEX_BYTES);
    /* It discards only when less than a batch of room is left. */
    assert_in_range(spy.discards, vertices / ring - 1, vertices / (ring - batch) + 1);
}

TEST(the_textbook_ring_draws_each_sprite_once)
{
    stream_all_counts(*state, 2048, 512, false);
}

TEST(the_textbook_ring_draws_each_quad_once)
{
    stream_all_counts(*state, 2048, 512, true);
}

TEST(the_default_ring_draws_each_once)
{
    mote_d3d9_def def = mote_default_d3d9_def();
    stream_all_counts(*state, def.ring_vertices, def.batch_vertices, false);
}

TEST(a_ring_of_odd_sizes_draws_each_once)
{
    stream_all_counts(*state, 3001, 1023, true);
}

TEST(the_least_ring_and_a_batch_past_16_bit_indices_work)
{
    rig *test = *state;
    const size_t cases[][2] = {{4, 513}, {80000, 20001}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        spy_on(test->device);
        follow(test, cases[i][0], MOTE_D3D9_MAX_VERTICES, true);
        fill_world(test->world, cases[i][1]);
        draw_each_once(test, cases[i][1], true);
    }
}

static void limit_counts(D3DCAPS9 *caps)
{
    caps->MaxPrimitiveCount = 100;
    caps->MaxVertexIndex = 999;
}

TEST(draw_calls_keep_within_the_devices_counts)
{
    rig *test = *state;
    for (int as_quads = 0; as_quads < 2; as_quads++) {
        spy_on(test->device);
        spy.edit_caps = limit_counts;
        follow(test, 2048, 512, as_quads);
        fill_world(test->world, 2049);
        draw_each_once(test, 2049, as_quads);
        assert_int_equal(spy.largest_draw, 100);
        assert_int_equal(spy.buffer_bytes, 1000 * VERTEX_BYTES);
    }
}

TEST(a_discard_that_failed_is_made_again)
{
    rig *test = *state;
    mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    spy_on(test->device);
    follow(test, 512, 512, false);
    fill_world(test->world, 512);
    draw_each_once(test, 512, false);
    for (size_t call = 1; !spy.failed || strcmp(spy.failed, "Lock") != 0; call++) {
        spy.fail_at = spy.calls + call;
        assert_false(rig_try_draw(test, &camera, BLACK));
    }
    draw_each_once(test, 512, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_ring_draws_each_sprite_once),
        cmocka_unit_test(the_textbook_ring_draws_each_quad_once),
        cmocka_unit_test(the_default_ring_draws_each_once),
        cmocka_unit_test(a_ring_of_odd_sizes_draws_each_once),
        cmocka_unit_test(the_least_ring_and_a_batch_past_16_bit_indices_work),
        cmocka_unit_test(draw_calls_keep_within_the_devices_counts),
        cmocka_unit_test(a_discard_that_failed_is_made_again),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
