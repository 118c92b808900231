/* Keyed rings, as the plain triangles that they expand to. */
#include "core/scene.h"

enum { SEGMENTS = 8, MOST_VERTICES = SEGMENTS * 6 * 6 };

typedef struct triangles {
    mote_vertex at[MOST_VERTICES];
    size_t count;
} triangles;

static mote_emitter_def rings(uint32_t count, const mote_ring_key *keys, size_t key_count)
{
    mote_emitter_def def = burst_of(count);
    def.lifetime = EXACTLY(1);
    def.look.mesh.type = MOTE_MESH_KEYED_RING;
    def.look.mesh.segments = SEGMENTS;
    def.look.mesh.keys = keys;
    def.look.mesh.key_count = key_count;
    return def;
}

static triangles expand(mote_world *world, size_t record)
{
    const mote_draw_list *list = draw_from(world, V(0, 0, 50), V(0, 0, 0));
    mote_batch one = list->batches[0];
    one.count = record + 1;
    triangles made;
    made.count = mote_expand_batch(list, &one, &(mote_batch_cursor){.record = record}, made.at, MOST_VERTICES)
                     .vertex_count;
    return made;
}

TEST(vertices_pass_through_unevenly_spaced_keys)
{
    mote_ring_key keys[3] = {mote_default_ring_key(), mote_default_ring_key(), mote_default_ring_key()};
    const float times[3] = {0, 0.2f, 1}, radii[3] = {2, 6, 4};
    for (int i = 0; i < 3; i++) {
        keys[i].t = times[i];
        keys[i].inner[0] = 1;
        keys[i].outer[0] = radii[i];
        keys[i].outer[1] = 3;
        keys[i].middle = 0.25f;
        keys[i].angles[0] = 30;
        keys[i].angles[1] = 190;
        keys[i].inner_color.a = 0;
    }
    mote_emitter_def def = rings(1, keys, 3);
    def.look.mesh.arc_fade[0] = 80;
    def.look.texture =
        mote_texture_create((const uint8_t[4]){255, 255, 255, 255}, 1, 1, NULL, NULL); /* for the UVs */
    mote_world *world = new_world();
    play(world, &def);
    mote_texture_release(def.look.texture);
    for (int step = 0; step < 2; step++) {
        mote_world_update(world, step ? 0.7 : 0.1);
        const double outer = step ? 4.5 : 4;
        const triangles ring = expand(world, 0);
        assert_int_equal(ring.count, SEGMENTS * 2 * 6);
        for (const mote_vertex *each = ring.at; each < ring.at + ring.count; each++) {
            const double share = each->v == 0 ? 1 : each->v == 1 ? 0 : 0.25, radius = 1 + (outer - 1) * share;
            const double angle = (30 + 160 * each->u) * PI / 180;
            assert_vec(each->position, -radius * sin(angle), radius * cos(angle), 3 * share, 2e-3);
            assert_near(each->color[3], each->v == 1 ? 0 : 255 * fmin(160 * each->u / 80, 1), 1);
        }
    }
    mote_world_destroy(world);
}

TEST(a_variance_gives_evenly_spaced_shapes_and_each_particle_keeps_its_own)
{
    enum { COUNT = 100 };
    mote_ring_key keys[2] = {mote_default_ring_key(), mote_default_ring_key()};
    for (int i = 0; i < 2; i++) {
        keys[i].t = (float)i;
        keys[i].outer[0] = 10 + 10 * (float)i;
        keys[i].outer_variance[0] = 4;
    }
    mote_emitter_def def = rings(COUNT, keys, 2);
    def.look.blend = MOTE_BLEND_ADDITIVE;
    mote_world *world = new_world();
    play(world, &def);
    int variants[COUNT], seen = 0;
    for (int step = 1; step <= 2; step++) {
        mote_world_update(world, 0.4);
        for (size_t i = 0; i < COUNT; i++) {
            const double place = LENGTH_OF(expand(world, i).at[0].position) - (10 + 4 * step) + 3.5;
            if (step == 1) variants[i] = (int)round(place);
            assert_near(place, variants[i], 0.01);
            assert_in_range(variants[i], 0, MOTE_RING_VARIANTS - 1);
            seen |= 1 << variants[i];
        }
    }
    assert_int_equal(seen, (1 << MOTE_RING_VARIANTS) - 1);
    mote_world_destroy(world);
}

TEST(keys_that_are_missing_or_out_of_order_are_refused)
{
    mote_ring_key keys[2] = {mote_default_ring_key(), mote_default_ring_key()};
    keys[0].t = 0.5f;
    for (size_t count = 0; count <= 2; count += 2) {
        const mote_emitter_def def = rings(1, keys, count);
        mote_error error;
        assert_null(mote_effect_from_emitter(&def, &error));
        assert_non_null(strstr(error.message, "mesh.keys"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_pass_through_unevenly_spaced_keys),
        cmocka_unit_test(a_variance_gives_evenly_spaced_shapes_and_each_particle_keeps_its_own),
        cmocka_unit_test(keys_that_are_missing_or_out_of_order_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
