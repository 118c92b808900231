/* Keys opt in to swarms, simple sprites and pre-spawning in their rows of the format's table. */
#include "core/scene.h"

#include "effect/effect.h"
#include "effect/look.h"
#include "format/table.h"

#include <stdio.h>

/* A copy of one of the format's tables, whose rows a test may change. */
typedef struct table_copy {
    mote_object object;
    mote_row rows[128];
} table_copy;

/* Returns the copy's row for `key`. */
static mote_row *copy_table(table_copy *copy, const mote_object *object, const char *key)
{
    require(object->row_count <= LENGTH(copy->rows) && mote_find_row(object, key));
    memcpy(copy->rows, object->rows, object->row_count * sizeof *object->rows);
    copy->object = *object;
    copy->object.rows = copy->rows;
    return copy->rows + (mote_find_row(object, key) - object->rows);
}

static mote_emitter_def sparks(void)
{
    mote_emitter_def def = steady(100, 1);
    def.look.blend = MOTE_BLEND_ADDITIVE;
    return def;
}

static void assert_verdict(mote_emitter_def def, const mote_object *keys, unsigned paths, const char *obstacle)
{
    mote_arena arena = {.allocator = mote_choose_allocator(NULL)};
    mote_compiled_emitter emitter;
    require(mote_emitter_compile(&emitter, &def, MOTE_Y_UP, &arena, NULL));
    require(mote_find_fast_paths(&emitter, keys, &arena, NULL));
    assert_int_equal(emitter.fast_paths, paths);
    assert_string_equal(emitter.swarm_obstacle ? emitter.swarm_obstacle : "", obstacle);
    mote_arena_free(arena);
}

TEST(a_key_rules_out_the_paths_that_its_row_has_not_opted_in_to)
{
    table_copy emitter;
    mote_row *drag = copy_table(&emitter, &mote_format_emitter, "drag");
    mote_emitter_def def = sparks();
    def.drag = 2;
    assert_verdict(def, &emitter.object, FAST_ALL, "");
    drag->fast = FAST_SWARM;
    assert_verdict(def, &emitter.object, FAST_SWARM, "");
    drag->fast = 0;
    assert_verdict(def, &emitter.object, 0, "it sets \"drag\"");
    def.drag = -0.0f; /* equals the default */
    assert_verdict(def, &emitter.object, FAST_ALL, "");
}

TEST(so_does_a_key_of_a_nested_object_or_of_a_list_item)
{
    table_copy emitter, inner;
    mote_emitter_def def = sparks();
    const mote_burst bursts[] = {{0, 5, 0, 0}, {0.5, 5, 0, 0}};
    def.look.soft = 1;
    def.bursts = bursts;
    def.burst_count = LENGTH(bursts);

    mote_row *row = copy_table(&emitter, &mote_format_emitter, "look");
    copy_table(&inner, row->object, "soft")->fast = FAST_SIMPLE;
    row->object = &inner.object;
    assert_verdict(def, &emitter.object, FAST_SIMPLE | FAST_PRESPAWN, "it sets \"look.soft\"");
    row->fast_throughout = 0;
    assert_verdict(def, &emitter.object, FAST_SIMPLE, "it sets \"look.soft\"");

    row = copy_table(&emitter, &mote_format_emitter, "bursts");
    copy_table(&inner, row->object, "time")->fast = 0;
    row->object = &inner.object;
    assert_verdict(def, &emitter.object, 0, "it sets \"bursts[1].time\"");
}

TEST(an_enum_opts_in_value_by_value)
{
    table_copy emitter;
    mote_row *space = copy_table(&emitter, &mote_format_emitter, "space");
    mote_emitter_def def = sparks();
    def.space = MOTE_SPACE_LOCAL;
    assert_verdict(def, &emitter.object, FAST_SWARM | FAST_PRESPAWN, "");
    space->fast_values[0] = 1 << MOTE_SPACE_WORLD;
    assert_verdict(def, &emitter.object, FAST_PRESPAWN, "it sets \"space\"");
}

TEST(a_key_that_does_nothing_alone_rules_nothing_out)
{
    const mote_key ones[] = {{0, 1}, {1, 1}};
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    mote_emitter_def def = sparks();
    def.trail.width = 3;
    def.world_wind = 1;
    def.speed_over_life = (mote_curve){ones, LENGTH(ones)};
    def.collision.colliders = &ground;
    def.collision.collider_count = 1;
    assert_verdict(def, &mote_format_emitter, FAST_ALL, "");
    def.drag = 1;
    assert_verdict(def, &mote_format_emitter, FAST_SIMPLE, "it follows the world's wind");
}

/* Release 0.1's list of what rules out a swarm, in its order, without the rules on `max_particles`. */
static const char *listed_obstacle(const mote_compiled_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    if (def->spawn || def->update) return "it runs the game's rules";
    if (def->collision.response != MOTE_RESPONSE_NONE) return "it collides";
    if (def->force_count) return "it has forces";
    if (def->speed_limit > 0 || emitter->speed_ramp.count) return "it has a speed limit or a speed curve";
    if (emitter->integrated) return "it follows the world's wind";
    if (def->bounds.outside == MOTE_OUTSIDE_RESPAWN) return "its particles respawn; \"wrap\" would do";
    if (emitter->generation > 0) return "it is a sub-emitter's target";
    if (def->sub_emitter_count || emitter->leads_to_events) return "it has sub-emitters or reports events";
    if (emitter->manual) return "it waits for the game to add particles";
    if (def->rate_over_distance > 0) return "it emits by distance";
    if (def->lifetime_over_time.count) return "its lifetime changes over time";
    if (def->start_age.max > 0) return "its particles have a start age";
    if (def->shape.type == MOTE_SHAPE_MESH) return "its shape is a mesh";
    if (def->trail.time > 0 || def->look.facing == MOTE_FACING_RIBBON) return "it draws trails or a ribbon";
    if (def->look.flipbook.per_plane) return "its planes have images of their own";
    if (!look_needs_order(&def->look)) return NULL;
    if (!look_is_one_quad(&def->look)) return "its crossed quads are blended, and so must be ordered";
    return def->look.sort ? "its particles are sorted; \"sort\": false or additive blending would do" : NULL;
}

static void assert_listed_verdicts(const mote_compiled_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    const char *listed = listed_obstacle(emitter), *found = emitter->swarm_obstacle;
    if (listed)
        assert_string_equal(found ? found : "", listed);
    else
        assert_true(!found || strstr(found, "max_particles") || strstr(found, "only its bounds"));
    const bool simple = def->look.facing == MOTE_FACING_CAMERA && !def->look.face_eye && def->pivot.x == 0.5f &&
                        def->pivot.y == 0.5f && !look_selects_cells(&def->look) && def->trail.time == 0 &&
                        def->bounds.outside != MOTE_OUTSIDE_WRAP && def->space == MOTE_SPACE_WORLD;
    const bool prespawns = !def->bounds.follow_camera && !emitter_steps(emitter) && !def->spawn &&
                           def->trail.time == 0 && !emitter_ends_at_bounds(emitter);
    assert_int_equal(emitter->fast_paths,
                     (found ? 0 : FAST_SWARM) | (simple ? FAST_SIMPLE : 0) | (prespawns ? FAST_PRESPAWN : 0));
}

TEST(the_gallery_keeps_the_verdicts_of_the_first_release)
{
    /* The effects that use only that release's keys. */
    static const char *const names[] = {"blizzard",      "explosion",    "firework", "healing_aura",
                                        "lightning_orb", "muzzle_flash", "portal",   "rain",
                                        "smoke_plume",   "sparks",       "torch",    "waterfall"};
    unsigned taken = 0, refused = 0;
    for (size_t i = 0; i < LENGTH(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/effects/gallery/%s.json", SOURCE_DIR, names[i]);
        mote_effect *effect = mote_effect_load(path, NULL);
        require(effect);
        for (size_t k = 0; k < effect->emitter_count; k++) {
            assert_listed_verdicts(effect->emitters[k].compiled);
            taken |= effect->emitters[k].compiled->fast_paths;
            refused |= ~effect->emitters[k].compiled->fast_paths;
        }
        mote_effect_release(effect);
    }
    assert_int_equal(taken & refused, FAST_ALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_rules_out_the_paths_that_its_row_has_not_opted_in_to),
        cmocka_unit_test(so_does_a_key_of_a_nested_object_or_of_a_list_item),
        cmocka_unit_test(an_enum_opts_in_value_by_value),
        cmocka_unit_test(a_key_that_does_nothing_alone_rules_nothing_out),
        cmocka_unit_test(the_gallery_keeps_the_verdicts_of_the_first_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
