/* Random games on random effects and the gallery. Particles, events and the expanded draw list must be the same
 * on 1, 2 and 4 threads, on every vector path, and in a world restored from a snapshot.
 *
 *   test_io_property [FIRST_SEED COUNT]      without arguments, the few seeds that every test run plays */
#include "property/game.h"
#include "property/merging.h"
#include "property/random_effect.h"
#include "support/check.h"
#include "support/shape_font.h"

#include <mote/io.h>

#include <inttypes.h>
#include <stdio.h>

enum { FRAMES = 40, MOST_GAMES = 12, GALLERY_EFFECTS_A_GAME = 2, MOST_EFFECTS_TO_COVER_THE_TABLE = 9000 };

static const char *const gallery_files[] = {GALLERY_FILES};
static mote_effect *gallery[LENGTH(gallery_files)];
static assets available;
static uint64_t first_seed = 1, seed_count = 12;

/* ---- What is compared ---- */

typedef enum aspect { PARTICLES, COUNTS, EVENTS, QUADS, LABELS, ASPECTS } aspect;

static const char *const aspect_names[ASPECTS] = {"particles", "counts", "events", "quads",
                                                  "quads with labels"};

static void mix_in(uint64_t *digest, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        *digest = (*digest ^ *digest >> 29 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
}

static void digest_mesh(uint64_t *digest, const mote_mesh *mesh, const mote_record *record)
{
    const uint64_t id = mote_mesh_get_data(mesh).id;
    const mote_vec3 transform[] = {record->position, record->right, record->up, record->front};
    for (size_t i = 0; i < LENGTH(transform); i++)
        require(isfinite(transform[i].x + transform[i].y + transform[i].z));
    mix_in(digest, &id, sizeof id);
    mix_in(digest, transform, sizeof transform);
    mix_in(digest, record->color, sizeof record->color);
    mix_in(digest, &record->pose, sizeof record->pose);
}

static void digest_game_outputs(uint64_t *digest, const mote_draw_list *list)
{
    mix_in(digest, list->lights, list->light_count * sizeof *list->lights);
    for (size_t i = 0; i < list->handed_count; i++) {
        const mote_handed *each = &list->handed[i];
        mix_in(digest, each, offsetof(mote_handed, material));
        mix_in(digest, &each->mesh,
               offsetof(mote_handed, value) + sizeof each->value - offsetof(mote_handed, mesh));
    }
}

static void digest_batch(uint64_t *digest, const mote_draw_list *list, const mote_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const mote_record record = mote_batch_record(batch, i);
        require(record.style < list->style_count);
        const mote_style *style = &list->styles[record.style];
        const bool textured = style->texture != MOTE_NO_TEXTURE && style->contour == 0;
        /* Each world has its own glyph atlas. */
        const uint64_t state[] = {style->blend,
                                  batch->cutout,
                                  batch->depth_test,
                                  batch->multiply,
                                  batch->material,
                                  (uint64_t)batch->layer,
                                  textured ? (uintptr_t)list->textures[style->texture] : 0};
        mote_vertex corners[4];
        mote_expand_quads(list, batch, i, 1, corners);
        for (int k = 0; k < 4; k++)
            require(!isnan(corners[k].position.x + corners[k].position.y + corners[k].position.z));
        mix_in(digest, state, sizeof state);
        mix_in(digest, corners, sizeof corners);
        if (batch->mesh) digest_mesh(digest, batch->mesh, &record);
        if (style->shading) mix_in(digest, &record.age, sizeof record - offsetof(mote_record, age));
    }
}

static uint64_t digest_list(const game *g, const mote_draw_def *def)
{
    const mote_camera camera = game_camera(g);
    const mote_draw_list *list = mote_world_draw_list_with(g->world, &camera, def);
    require(list);
    uint64_t digest = list->quad_count << 32 | list->swarm_quad_count;
    for (size_t i = 0; i < list->batch_count; i++) digest_batch(&digest, list, &list->batches[i]);
    digest_game_outputs(&digest, list);
    for (size_t i = 0; i < list->field_count; i++) {
        mote_field_cursor cursor = {0};
        mote_record records[MOTE_MAX_MEMBER_QUADS];
        for (mote_batch batch;
             (batch = mote_expand_field(list, &list->fields[i], &cursor, records, LENGTH(records))).count;)
            digest_batch(&digest, list, &batch);
    }
    return digest;
}

static uint64_t digest_events(const mote_world *world, double update_began)
{
    const mote_events events = mote_world_events(world);
    const double now = mote_world_get_stats(world).time;
    for (size_t i = 0; i < events.count; i++)
        require(events.at[i].time >= (i ? events.at[i - 1].time : update_began) && events.at[i].time <= now);
    uint64_t digest = events.count;
    mix_in(&digest, events.at, events.count * sizeof *events.at);
    return digest;
}

static void observe(const game *g, uint64_t seed, double update_began, uint64_t digests[ASPECTS])
{
    rng r = {seed};
    const mote_world_stats stats = mote_world_get_stats(g->world);
    const uint64_t counts[] = {stats.dropped,   stats.evicted,  stats.events_lost, stats.particles,
                               stats.instances, stats.swarming, stats.dozing};
    digests[PARTICLES] = mote_world_hash(g->world);
    digests[COUNTS] = digests[QUADS] = digests[LABELS] = 0;
    mix_in(&digests[COUNTS], counts, sizeof counts);
    digests[EVENTS] = digest_events(g->world, update_began);
    if (chance(&r, 0.5)) return;
    mote_draw_def def = mote_default_draw_def();
    def.records_only = chance(&r, 0.5);
    def.depth_only = chance(&r, 0.05);
    if (chance(&r, 0.1)) def.depth_to = 12;
    def.no_labels = chance(&r, 0.7);
    digests[def.no_labels ? QUADS : LABELS] = digest_list(g, &def);
}

/* ---- The games ---- */

typedef struct player {
    game game;
    mote_world_def def;
    bool restarts; /* its world is often replaced by a new one, restored from a snapshot */
} player;

typedef struct saved_game {
    void *snapshot;
    size_t size;
    game_state state;
} saved_game;

static void save(const game *g, saved_game *saved)
{
    saved->size = mote_world_save(g->world, g->effects, GAME_EFFECTS, NULL, 0);
    saved->snapshot = realloc(saved->snapshot, saved->size);
    require(saved->snapshot);
    assert_int_equal(mote_world_save(g->world, g->effects, GAME_EFFECTS, saved->snapshot, saved->size),
                     saved->size);
    saved->state = g->state;
}

static void restore(game *g, const saved_game *saved)
{
    if (!mote_world_restore(g->world, g->effects, GAME_EFFECTS, saved->snapshot, saved->size))
        fail_msg("%s", mote_world_error(g->world)->message);
    g->state = saved->state;
    send_surroundings(g);
}

static size_t add_players(player players[MOST_GAMES], mote_world_def def, mote_effect **effects)
{
    size_t count = 0;
    for (def.simd = MOTE_SIMD_SCALAR; mote_simd_name(def.simd); def.simd++)
        if (mote_simd_available(def.simd)) players[count++] = (player){.def = def};
    def.simd = MOTE_SIMD_BEST;
    players[count++] = (player){.def = def, .restarts = true};
    for (def.threads = 2; def.threads <= 4; def.threads *= 2) players[count++] = (player){.def = def};
    for (size_t i = 0; i < count; i++) {
        players[i].game = (game){mote_world_create(&players[i].def, NULL), effects, {.eye = {2, 3, 12}}};
        require(players[i].game.world);
    }
    return count;
}

static void play_side_by_side(player *players, size_t count, uint64_t seed, int frame)
{
    const uint64_t frame_seed = seed << 16 | (uint64_t)frame;
    const double began = mote_world_get_stats(players[0].game.world).time;
    uint64_t expected[ASPECTS], found[ASPECTS];
    for (player *p = players; p < players + count; p++) {
        play_frame(&p->game, frame_seed);
        observe(&p->game, ~frame_seed, began, p == players ? expected : found);
        /* A snapshot does not hold where labels have glided to. */
        for (int a = 0; p > players && a < (p->restarts ? LABELS : ASPECTS); a++)
            if (found[a] != expected[a])
                fail_msg("seed %" PRIu64 ", frame %d: the %s differ on %s with %u threads%s", seed, frame,
                         aspect_names[a], mote_simd_name(p->def.simd), (unsigned)p->def.threads,
                         p->restarts ? ", after a restore" : "");
    }
}

static void play_seed(uint64_t seed)
{
    rng r = {seed};
    mote_effect *effects[GAME_EFFECTS];
    for (size_t i = 0; i < GAME_EFFECTS; i++) {
        available.child = i > GALLERY_EFFECTS_A_GAME ? effects[GALLERY_EFFECTS_A_GAME] : NULL;
        effects[i] = i < GALLERY_EFFECTS_A_GAME
                         ? mote_effect_retain(gallery[(seed * GALLERY_EFFECTS_A_GAME + i) % LENGTH(gallery)])
                         : random_effect(&r, &available);
    }
    player players[MOST_GAMES];
    const size_t count = add_players(players, random_world_def(&r), effects);
    saved_game checkpoint = {0}, latest = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        play_side_by_side(players, count, seed, frame);
        if (chance(&r, 0.1)) save(&players[0].game, &checkpoint);
        const bool rolls_back = checkpoint.snapshot && chance(&r, 0.04), restarts = chance(&r, 0.3);
        for (player *p = players; p < players + count; p++) {
            if (rolls_back) restore(&p->game, &checkpoint);
            if (!p->restarts || !restarts) continue;
            save(&p->game, &latest);
            mote_world_destroy(p->game.world);
            p->game.world = mote_world_create(&p->def, NULL);
            restore(&p->game, &latest);
        }
    }
    free(checkpoint.snapshot);
    free(latest.snapshot);
    for (size_t i = 0; i < count; i++) mote_world_destroy(players[i].game.world);
    for (size_t i = 0; i < GAME_EFFECTS; i++) mote_effect_release(effects[i]);
}

TEST(random_games_agree_on_every_path_and_thread_count_and_after_a_restore)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) play_seed(seed);
}

TEST(instances_look_the_same_together_as_alone)
{
    enum { EFFECTS_A_SEED = 8 };
    size_t records = 0;
    available.child = NULL;
    for (size_t i = 0; i < LENGTH(gallery); i++)
        records += compare_together_with_alone(gallery[i], first_seed + i);
    for (uint64_t seed = first_seed * EFFECTS_A_SEED; seed < (first_seed + seed_count) * EFFECTS_A_SEED;
         seed++) {
        mote_effect *effect = random_effect(&(rng){seed}, &available);
        records += compare_together_with_alone(effect, seed);
        mote_effect_release(effect);
    }
    assert_true(records > 1000);
}

TEST(random_effects_reach_every_key_of_the_format)
{
    rng r = {0};
    available.prefers_unused = true;
    available.child = NULL;
    available.child = random_effect(&r, &available);
    for (int i = 0; i < MOST_EFFECTS_TO_COVER_THE_TABLE && count_unused_keys(false); i++)
        mote_effect_release(random_effect(&r, &available));
    mote_effect_release(available.child);
    assert_int_equal(count_unused_keys(true), 0);
}

static int load_assets(void **state)
{
    uint8_t pixels[16 * 16 * 4];
    rng r = {0};
    for (size_t i = 0; i < LENGTH(available.textures); i++) {
        for (size_t k = 0; k < sizeof pixels; k++) pixels[k] = (uint8_t)random_bits(&r);
        available.textures[i] = mote_texture_create(pixels, 16, 16, NULL, NULL);
    }
    available.font = shape_font(NULL, NULL);
    mote_mesh_def mesh = mote_default_mesh_def();
    mesh.positions = (const mote_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    mesh.vertex_count = 4;
    mesh.triangles = (const mote_triangle[]){{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    mesh.triangle_count = 4;
    require(available.mesh = mote_mesh_create(&mesh, NULL));
    for (size_t i = 0; i < LENGTH(gallery); i++) require(gallery[i] = mote_effect_load(gallery_files[i], NULL));
    return 0;
}

static int release_assets(void **state)
{
    for (size_t i = 0; i < LENGTH(available.textures); i++) mote_texture_release(available.textures[i]);
    for (size_t i = 0; i < LENGTH(gallery); i++) mote_effect_release(gallery[i]);
    mote_font_release(available.font);
    mote_mesh_release(available.mesh);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_agree_on_every_path_and_thread_count_and_after_a_restore),
        cmocka_unit_test(instances_look_the_same_together_as_alone),
        cmocka_unit_test(random_effects_reach_every_key_of_the_format),
    };
    return cmocka_run_group_tests(tests, load_assets, release_assets);
}
