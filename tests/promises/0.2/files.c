/* A program written against release 0.2, which calls the new functions of mote-io and opens what that release
 * stored. It runs in this folder. */
#include "../0.1/expect.h"

#include <mote/io.h>
#include <mote/mote.h>

static mote_error error;

typedef struct game {
    mote_effect *effect, *swarm;
    mote_world *world;
    mote_instance plain, mirrored, swarming;
} game;

static mote_world *create_world(void)
{
    mote_world_def def = mote_default_world_def();
    def.swarm_from = 1000;
    return mote_world_create(&def, NULL);
}

/* A box under the burr, which rises at 1 m/s. */
static void run_frames(game *g, int first, int end)
{
    for (int frame = first; frame < end; frame++) {
        mote_collider lift = mote_default_collider(MOTE_COLLIDER_BOX);
        lift.position = (mote_vec3){0, (float)(frame + 1) / 60 - 0.5f, -9};
        EXPECT(mote_world_set_colliders(g->world, &lift, 1, (mote_dvec3){0, 0, 0}));
        EXPECT(mote_world_update(g->world, 1 / 60.0));
    }
}

static void start(game *g)
{
    static const mote_vec3 corners[] = {{0, 5, 0}, {1, 5, 0}, {0, 5, 1}}, velocity = {0, 3, 0};
    const mote_emission_mesh skin = {corners, 0, 3, &(mote_triangle){0, 1, 2}, 1};
    mote_play_def mirror = mote_default_play_def();
    mirror.mirrored = true;
    g->plain = mote_play(g->world, g->effect, (mote_vec3){0, 0, 0});
    g->mirrored = mote_play_with(g->world, g->effect, &mirror);
    g->swarming = mote_play(g->world, g->swarm, (mote_vec3){0, 0, 0});
    EXPECT(mote_set_point(g->world, g->plain, "aim", (mote_vec3){8, 0, 0}));
    EXPECT(mote_set_color(g->world, g->plain, "team", (mote_color){0, 0, 1, 1}));
    EXPECT(mote_set_emission_mesh(g->world, g->plain, mote_effect_find_emitter(g->effect, "skin"), &skin));
    EXPECT(mote_set_velocity(g->world, g->plain, &velocity));
}

static mote_particle newest(const game *g, mote_instance instance, const char *emitter, size_t count)
{
    mote_particle all[16];
    const size_t number = mote_effect_find_emitter(g->effect, emitter);
    expect(mote_get_particles(g->world, instance, number, all, 16) == count, emitter, __FILE__, __LINE__);
    return all[count - 1];
}

/* `t` seconds after start(). It is a whole number of tenths. */
static void check_particles(const game *g, double t)
{
    /* The carrier moves at 2 m/s and turns 90 degrees a second, with the moon 1 m in front. */
    const double angle = t * acos(0);
    const mote_particle moon = newest(g, g->plain, "moon", 1), other = newest(g, g->mirrored, "moon", 1);
    EXPECT_NEAR(moon.position.x, 2 * t + sin(angle));
    EXPECT_NEAR(moon.position.z, cos(angle));
    EXPECT_NEAR(other.position.z, cos(angle));
    EXPECT(moon.value == 7 && moon.depth == 1 && moon.color.b == 1 && moon.color.r == 0 && other.color.r == 1);
    EXPECT_NEAR(newest(g, g->plain, "bolt", 1).position.x, 8 * t / 4);
    EXPECT_NEAR(newest(g, g->plain, "eased", 1).position.x, 8 + 31);
    EXPECT_NEAR(newest(g, g->mirrored, "eased", 1).position.x, -31);
    EXPECT_NEAR(newest(g, g->plain, "skin", (size_t)(10 * t)).position.y, 5 + 3 * 0.1);
    EXPECT_NEAR(newest(g, g->plain, "burr", 1).position.y, t);
    EXPECT_NEAR(newest(g, g->plain, "pillar", 3).position.x, 4);
    EXPECT_NEAR(newest(g, g->plain, "stone", 1).position.z, -3 * (t - 0.5));
    EXPECT(newest(g, g->plain, "wake", 6).id == 5 && newest(g, g->plain, "tumbling", 10).id == 9);

    mote_particle oldest;
    EXPECT(mote_get_particles(g->world, g->swarming, 0, &oldest, 1) == (size_t)(1000 * t));
    EXPECT(mote_get_instance_stats(g->world, g->swarming).swarming > 0);
    EXPECT_NEAR(oldest.position.x, 3 * t);
}

static void check_list(const game *g)
{
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 0, 40}, (mote_vec3){0, 0, 0}, 90, 200, 200);
    const mote_draw_list *list = mote_world_draw_list(g->world, &camera);
    EXPECT(list && list->light_count == 2 && list->lights[0].light.radius == 5);
    EXPECT(list->handed_count == 2 && list->handed[0].is_particle && list->handed[0].mesh == 42);
}

static void check_looks(const mote_effect *effect)
{
    const mote_look *shield = mote_effect_emitter_look(effect, mote_effect_find_emitter(effect, "shield"));
    const mote_shading *shading = &shield->shading;
    EXPECT(shield->mesh.facing == MOTE_MESH_FACING_UPRIGHT && shield->draw_order == MOTE_ORDER_FARTHEST_FIRST);
    EXPECT(shading->uv.tiling[1] == 3 && shading->uv.wrap == MOTE_WRAP_MIRROR && shading->mask.texture);
    EXPECT(shading->noise.strength == 0.25f && shading->erosion.edge_brightness == 3);
    EXPECT(shading->rim.power == 3 && shading->intersection.brightness == 4);
    const mote_look *wave = mote_effect_emitter_look(effect, mote_effect_find_emitter(effect, "wave"));
    EXPECT(wave->blend == MOTE_BLEND_SUBTRACT && wave->shading.overlay.mode == MOTE_OVERLAY_MIX);
    EXPECT_NEAR(mote_mesh_get_data(wave->mesh.model).radius, hypot(4, 0.5));
}

/* Release 0.2 saved it 60 frames after start(), with the effects in the other order. */
static void restore(game *g)
{
    static char snapshot[1 << 18];
    FILE *file = fopen("new_keys.snapshot", "rb");
    EXPECT(file);
    const size_t size = fread(snapshot, 1, sizeof snapshot, file);
    EXPECT(fclose(file) == 0);
    mote_effect *effects[] = {g->swarm, g->effect};
    const bool restored = mote_world_restore(g->world, effects, 2, snapshot, size);
    expect(restored, mote_world_error(g->world)->message, __FILE__, __LINE__);
}

static void open_stored(void)
{
    mote_preview preview;
    mote_load_def def = mote_default_load_def();
    def.path = "new_keys.json";
    def.preview = &preview;
    game g = {.effect = mote_effect_load_with(&def, &error),
              .swarm = mote_effect_load("../0.1/swarm.json", NULL),
              .world = create_world()};
    expect(g.effect, error.message, __FILE__, __LINE__);
    EXPECT(preview.scene == MOTE_SCENE_WALL && preview.figure == MOTE_FIGURE_TARGET && preview.bloom == 1.5f);
    check_looks(g.effect);
    start(&g);
    run_frames(&g, 0, 60);
    check_particles(&g, 1);
    check_list(&g);

    mote_world_destroy(g.world);
    g.world = create_world();
    restore(&g);
    check_particles(&g, 1);
    run_frames(&g, 60, 76);
    const mote_events events = mote_world_events(g.world);
    EXPECT(events.count == 2 && events.at[0].type == MOTE_EVENT_CUE &&
           strcmp(events.at[0].cue, "thunder") == 0);
    EXPECT_NEAR(events.at[0].time, 1.25);
    run_frames(&g, 76, 90);
    check_particles(&g, 1.5);
    check_list(&g);
    mote_world_destroy(g.world);
    mote_effect_release(g.effect);
    mote_effect_release(g.swarm);
}

static void open_other_names(void)
{
    mote_effect *effect = mote_effect_load("other_names.json", &error);
    expect(effect, error.message, __FILE__, __LINE__);
    mote_world *world = create_world();
    const mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_particle parent, child;
    EXPECT(mote_world_update(world, 0.5) && mote_get_particles(world, instance, 0, &parent, 1) == 1);
    EXPECT(parent.width == 0.5f && parent.lifetime == 1 && parent.color.g == 0.5f && parent.color.a == 0.5f);
    EXPECT_NEAR(parent.position.y, 1); /* the file's Z is the world's Y */
    EXPECT(mote_get_particles(world, instance, 2, &child, 1) == 1 && child.width == 1);
    EXPECT(mote_effect_label(effect, 1)->align == MOTE_ALIGN_RIGHT);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

static void open_previews(void)
{
    static const struct {
        const char *names[3];
        mote_preview_scene scene;
        mote_preview_motion motion;
        mote_preview_figure figure;
    } cases[] = {{{"auto", "auto", "none"}, MOTE_SCENE_AUTO, MOTE_MOTION_AUTO, MOTE_FIGURE_NONE},
                 {{"none", "none", "bystander"}, MOTE_SCENE_NONE, MOTE_MOTION_NONE, MOTE_FIGURE_BYSTANDER},
                 {{"floor", "swing", "fighter"}, MOTE_SCENE_FLOOR, MOTE_MOTION_SWING, MOTE_FIGURE_FIGHTER},
                 {{"courtyard", "none", "wearer"}, MOTE_SCENE_COURTYARD, MOTE_MOTION_NONE, MOTE_FIGURE_WEARER}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        mote_preview preview;
        mote_load_def def = mote_default_load_def();
        def.size = (size_t)snprintf(
            text, sizeof text,
            "{\"mote\": 1, \"preview\": {\"scene\": \"%s\", \"motion\": \"%s\", \"figure\": \"%s\"}}",
            cases[i].names[0], cases[i].names[1], cases[i].names[2]);
        def.data = text;
        def.preview = &preview;
        mote_effect *effect = mote_effect_load_with(&def, &error);
        expect(effect, error.message, __FILE__, __LINE__);
        EXPECT(preview.scene == cases[i].scene && preview.motion == cases[i].motion &&
               preview.figure == cases[i].figure);
        mote_effect_release(effect);
    }
}

/* From `mote bake mesh.obj --views 4 --size 64x64`. */
static void open_baked(void)
{
    mote_effect *effect = mote_effect_load("baked.json", &error);
    expect(effect, error.message, __FILE__, __LINE__);
    mote_look look;
    EXPECT(mote_effect_billboard(effect, 0, &look, NULL) && look.facing == MOTE_FACING_IMPOSTOR);
    EXPECT(look.impostor.views == 4 && mote_texture_level(look.impostor.normals, 0).width == 64);
    mote_effect_release(effect);
}

int main(void)
{
    open_stored();
    open_other_names();
    open_previews();
    open_baked();
    mote_load_def def = mote_default_load_def();
    def.path = "mesh.obj";
    mote_mesh *meshes[] = {mote_mesh_load(def.path, &error), mote_mesh_load_with(&def, &error)};
    for (int i = 0; i < 2; i++) {
        EXPECT(mote_mesh_get_data(meshes[i]).index_count == 12);
        mote_mesh_release(meshes[i]);
    }
    return 0;
}
