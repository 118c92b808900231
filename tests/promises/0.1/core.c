/* A program written against release 0.1, which calls every function of the core. */
#include "expect.h"

#include <mote/classic.h>
#include <mote/mote.h>

static const mote_vec3 zero = {0, 0, 0}, up = {0, 1, 0}, eye = {0, 0, 10};
static mote_error error;

static void use_base(void)
{
    EXPECT(strcmp(mote_version(), MOTE_VERSION) == 0);
    EXPECT(mote_simd_available(MOTE_SIMD_SCALAR) && strcmp(mote_simd_name(MOTE_SIMD_SCALAR), "scalar") == 0);
    EXPECT_NEAR(mote_quat_turn(up, 90).y, sqrt(0.5));
    EXPECT_NEAR(mote_quat_between((mote_vec3){1, 0, 0}, up).z, sqrt(0.5));
    EXPECT(mote_to_vec3(mote_to_dvec3(eye)).z == 10);
    float random = mote_random_float(1, 2, 3, 4);
    EXPECT(random >= 3 && random <= 4 && mote_random_vec3(1, 2, eye, eye).z == 10);
    mote_ring ring = {.capacity = 100, .batch_limit = 8};
    EXPECT(mote_ring_next(&ring, 9, 20).count == 5);
    EXPECT_NEAR(hypotf(mote_impostor_view_at(4, 0, 0).right.x, mote_impostor_view_at(4, 0, 0).right.z), 1);
}

static void use_textures(void)
{
    const uint8_t white[2 * 4] = {255, 255, 255, 255, 255, 255, 255, 255};
    mote_texture *own = mote_texture_create(white, 2, 1, NULL, &error),
                 *host = mote_texture_host("sky", NULL, &error);
    mote_texture *builtin = mote_texture_builtin(mote_texture_builtin_name(0), NULL, &error);
    mote_texture *traced = mote_texture_trace(own, 0.5f, NULL, &error);
    EXPECT(builtin && traced && strcmp(mote_texture_host_name(host), "sky") == 0);
    EXPECT(mote_texture_level_count(own) == 2 && mote_texture_level(own, 1).rgba[3] == 255);
    mote_texture_watch(own);
    mote_texture_release(mote_texture_retain(own));
    EXPECT(!mote_texture_is_gone(own));
    mote_texture_release(own);
    EXPECT(mote_texture_is_gone(own));
    mote_texture_unwatch(own);
    mote_texture_release(host);
    mote_texture_release(builtin);
    mote_texture_release(traced);
}

static void use_cameras(void)
{
    mote_camera camera = mote_camera_look_at_up(eye, zero, up, 90, 200, 200);
    camera = mote_camera_from_matrices(camera.view, camera.projection, MOTE_TRANSLATION_AT_12,
                                       camera.depth_range, 200, 200);
    EXPECT_NEAR(mote_camera_ray(&camera, 200, 100).direction.x, sqrt(0.5));
    camera = mote_camera_pixels(200, 100);
    EXPECT_NEAR(mote_camera_ray(&camera, 30, 40).origin.y, 40);
}

/* Ten a second, which fall at 1 m/s. */
static mote_effect *make_drips(void)
{
    const mote_force no_force = mote_default_force(MOTE_FORCE_RADIAL, 0);
    const mote_sub_emitter splash = mote_default_sub_emitter(MOTE_TRIGGER_COLLISION, "splash");
    const mote_binding binding = mote_default_binding("strength", MOTE_PROPERTY_SIZE);
    const mote_parameter parameter = {.name = "strength", .value = 1};
    mote_emitter_def emitters[2] = {mote_default_emitter_def(), mote_default_emitter_def()};
    emitters[0].name = "drips";
    emitters[0].rate = 10;
    emitters[0].velocity.min.y = emitters[0].velocity.max.y = -1;
    emitters[0].forces = &no_force;
    emitters[0].sub_emitters = &splash;
    emitters[0].bindings = &binding;
    emitters[0].force_count = emitters[0].sub_emitter_count = emitters[0].binding_count = 1;
    emitters[0].collision.response = MOTE_RESPONSE_DIE;
    emitters[0].collision.world = emitters[0].report_collisions = true;
    emitters[0].trail = mote_default_trail();
    emitters[1].name = "splash";
    const mote_billboard_def billboard = mote_default_billboard_def();
    const mote_label_def label = mote_default_label_def();
    mote_effect_def def = mote_default_effect_def();
    def.emitters = emitters;
    def.emitter_count = 2;
    def.parameters = &parameter;
    def.billboards = &billboard;
    def.labels = &label;
    def.parameter_count = def.billboard_count = def.label_count = 1;
    mote_effect *effect = mote_effect_create(&def, &error);
    EXPECT(effect && error.code == MOTE_OK);
    return effect;
}

static void use_effects(void)
{
    mote_effect *effect = make_drips();
    mote_effect_release(mote_effect_retain(effect));
    EXPECT(mote_effect_emitter_count(effect) == 2 &&
           strcmp(mote_effect_emitter_name(effect, 1), "splash") == 0);
    EXPECT(mote_effect_emitter_steps(effect, 0) && mote_effect_emitter_swarms(effect, 0).obstacle);
    EXPECT(mote_effect_parameter(effect, 0).value == 1 && mote_effect_label(effect, 0)->size == 16);
    mote_placement placement;
    EXPECT(mote_effect_billboard(effect, 0, NULL, &placement) && placement.width == 1);
    EXPECT(!mote_effect_texture(effect, 0));
    mote_effect_release(effect);
}

static void count_rays(const mote_ray_batch *batch, void *context)
{
    *(size_t *)context += batch->count;
}

static void kill_all(const mote_particles *particles, void *context)
{
    (void)context;
    for (size_t i = 0; i < particles->count; i++) particles->alive[i] = false;
}

static void use_instances(mote_world *world)
{
    mote_effect *effect = make_drips(), *twin = make_drips();
    mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    ground.id = 7;
    size_t rays = 0;
    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    EXPECT(mote_world_set_colliders(world, &ground, 1, (mote_dvec3){0, 0, 0}) &&
           mote_world_set_wind(world, zero));
    EXPECT(mote_world_set_ray_caster(world, count_rays, &rays) && mote_world_set_viewer(world, &camera));
    mote_play_def play = mote_default_play_def();
    play.user = 42;
    mote_instance drips = mote_play_with(world, effect, &play);
    const mote_transform above = mote_transform_at(up);
    EXPECT(mote_teleport(world, drips, above) && mote_move(world, drips, above) &&
           mote_is_playing(world, drips));
    EXPECT(mote_set_rate_scale(world, drips, 2) && mote_set_speed_scale(world, drips, 2));
    EXPECT(mote_set_size_scale(world, drips, 2) && mote_set_parameter(world, drips, "strength", 3));
    EXPECT(mote_set_tint(world, drips, (mote_color){1, 0.5f, 1, 1}) && mote_set_time_scale(world, drips, 0.5));
    EXPECT(mote_set_paused(world, drips, false) && mote_world_update(world, 1.05));

    /* In 0.525 s, 11 have been born, and the first has landed and left a splash. */
    EXPECT_NEAR(mote_instance_time(world, drips), 0.525);
    mote_events events = mote_world_events(world);
    EXPECT(events.count == 1 && events.at[0].collider == 7 && events.at[0].user == 42 && rays > 0);
    mote_particle oldest;
    EXPECT(mote_get_particles(world, drips, 0, &oldest, 1) == 10 && mote_world_particle_count(world) == 11);
    EXPECT(oldest.id == 1 && oldest.width == 6 && oldest.color.g == 0.5f);
    EXPECT_NEAR(oldest.position.y, 0.05);

    char snapshot[8192];
    size_t size = mote_world_save(world, &effect, 1, snapshot, sizeof snapshot);
    uint64_t hash = mote_world_hash(world);
    EXPECT(mote_world_shift_origin(world, (mote_dvec3){5, 0, 0}) && mote_seek(world, drips, 0.125));
    EXPECT(mote_particle_count(world, drips) == 3);
    EXPECT(mote_world_restore(world, &effect, 1, snapshot, size) && mote_world_hash(world) == hash);

    EXPECT(mote_world_swap_effect(world, effect, twin) &&
           mote_add_particles(world, drips, 1, 4, NULL, NULL) == 4);
    for (size_t i = 0; i < 2; i++) EXPECT(mote_edit_particles(world, drips, i, kill_all, NULL));
    EXPECT(mote_is_dead(world, drips) && mote_remove_dead(world, drips) && mote_is_empty(world, drips));
    EXPECT(mote_reset(world, drips) && mote_stop(world, drips) && mote_kill(world, drips));
    EXPECT(!mote_kill(world, drips) && mote_world_error(world)->code == MOTE_ERROR_STALE);
    EXPECT(mote_world_set_ray_caster(world, NULL, NULL));
    mote_effect_release(effect);
    mote_effect_release(twin);
}

static void use_classics(mote_world *world)
{
    mote_burst burst;
    const mote_vec3 low = {-1, -1, -1}, high = {1, 1, 1};
    EXPECT(mote_snow_def(low, high, 5, &burst).bounds.outside == MOTE_OUTSIDE_RESPAWN && burst.count == 5);
    EXPECT(mote_firework_def(6, &burst).lifetime.max == 2);
    const mote_emitter_def gun = mote_gun_def();
    mote_effect *effects[] = {mote_snow_create(low, high, 50, &error), mote_firework_create(60, &error),
                              mote_effect_from_emitter(&gun, &error), mote_gun_create(&error)};
    mote_instance last = {0};
    for (size_t i = 0; i < 4; i++) {
        last = mote_play(world, effects[i], zero);
        mote_effect_release(effects[i]);
    }
    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    EXPECT(mote_gun_fire(world, last, &camera, zero) && mote_world_update(world, 0.01));
    EXPECT(mote_world_get_stats(world).particles == 111);
}

static void use_sets_and_lists(mote_world *world)
{
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = mote_default_look();
    def.look.facing = MOTE_FACING_POINT;
    mote_billboard_set set = mote_billboard_set_create(world, &def);
    mote_billboard point = mote_billboard_add(world, set, mote_place(up, 1, 1));
    mote_placement placement;
    EXPECT(mote_billboard_place(world, point, mote_place(up, 20, 20)) &&
           mote_billboard_move(world, point, zero));
    EXPECT(mote_billboard_get(world, point, &placement) && placement.width == 20 && !MOTE_IS_NULL(point));

    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    mote_draw_def draw = mote_default_draw_def();
    draw.depth_to = 5;
    mote_draw_list *own = mote_draw_list_create(NULL, &error);
    EXPECT(mote_world_fill_draw_list_with(world, &camera, &draw, own) && own->quad_count == 0);
    EXPECT(mote_world_draw_list_with(world, &camera, NULL)->quad_count == 1);
    EXPECT(mote_world_fill_draw_list(world, &camera, own) && mote_batch_run(own->batches, 0) == 1);
    mote_record record = mote_batch_record(own->batches, 0);
    const mote_style *style = &own->styles[record.style];
    EXPECT(mote_point_pixels(own, style, record.position, record.size) == 20 &&
           !mote_style_is_shaded(own, style));
    /* A pixel is 0.1 m there. */
    mote_vertex corners[4], triangles[6];
    mote_expand_quads(own, own->batches, 0, 1, corners);
    mote_expand_triangles(own, own->batches, 0, 1, triangles);
    EXPECT_NEAR(corners[0].position.x, -1);
    EXPECT_NEAR(triangles[5].position.x, 1);
    mote_draw_list_destroy(own);
    EXPECT(mote_billboard_remove(world, point) && mote_billboard_set_destroy(world, set));
}

static void use_fields(mote_world *world)
{
    mote_species species = mote_default_species();
    species.look.facing = MOTE_FACING_FIXED;
    mote_field_def def = mote_default_field_def();
    def.species = &species;
    def.species_count = 1;
    mote_field field = mote_field_create(world, &def);
    const mote_scatter behind = {.count = 30, .min = {-5, 0, 500}, .max = {5, 0, 510}};
    mote_field_member tree = mote_field_add(world, field, 0, mote_place(zero, 2, 4));
    EXPECT(mote_field_scatter(world, field, &behind, NULL) && mote_field_count(world, field) == 31);
    EXPECT(mote_field_find(world, field, behind.min, behind.max, NULL, 0) == 30);
    mote_placement placement;
    EXPECT(mote_field_get(world, tree, NULL, &placement) && placement.height == 4);

    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    mote_pick pick;
    EXPECT(mote_world_pick(world, &camera, mote_camera_ray(&camera, 100, 90), INFINITY, &pick) && pick.hit);
    EXPECT_NEAR(pick.position.y, 1);
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    EXPECT(list->field_count == 1 && list->fields->cell_count == 1);
    mote_field_cell *cell = list->fields->cells[0];
    EXPECT(mote_cell_count(cell) == 1 && mote_cell_members(cell)->color[3] == 255);
    uint32_t revision = mote_cell_revision(cell);
    mote_field_cursor cursor = {0};
    mote_record records[MOTE_MAX_MEMBER_QUADS];
    EXPECT(mote_expand_field(list, list->fields, &cursor, records, MOTE_MAX_MEMBER_QUADS).count == 1);
    EXPECT(mote_cell_revision(cell) == revision);
    mote_cell_watch(cell);
    EXPECT(mote_field_remove(world, tree) && mote_field_destroy(world, field));
    mote_world_trim(world);
    EXPECT(mote_cell_is_gone(cell));
    mote_cell_unwatch(cell);
}

static bool measure_square(uint32_t character, mote_glyph *glyph, void *context)
{
    (void)context;
    *glyph = (mote_glyph){.advance = MOTE_GLYPH_EM, .top = 8, .width = 8, .height = 8};
    return character == '#';
}

static void draw_square(uint32_t character, const mote_glyph *glyph, uint8_t *coverage, void *context)
{
    (void)character;
    (void)context;
    memset(coverage, 255, (size_t)glyph->width * (size_t)glyph->height);
}

static void use_labels(mote_world *world)
{
    mote_font_def squares = mote_default_font_def();
    squares.measure = measure_square;
    squares.draw = draw_square;
    mote_label_def def = mote_default_label_def();
    def.font = mote_font_create(&squares, &error);
    mote_font_release(mote_font_retain(def.font));
    mote_glyph glyph;
    uint8_t coverage[8 * 8];
    mote_font_draw(def.font, '#', coverage);
    EXPECT(mote_font_measure(def.font, '#', &glyph) && glyph.width == 8 && coverage[63] == 255);
    EXPECT(mote_world_prepare_text(world, def.font, "#"));

    const mote_dvec3 origin = {0, 0, 0};
    mote_label plate = mote_label_add(world, &def, origin), follower = mote_label_add(world, &def, origin);
    EXPECT(mote_label_set(world, plate, &def) && mote_label_set_text(world, follower, "##"));
    EXPECT(mote_label_set_bar(world, plate, 0.25f) && mote_label_get(world, plate)->bar.value == 0.25f);
    EXPECT(mote_label_follow(world, follower, plate) && mote_label_move(world, plate, (mote_dvec3){5, 0, 0}));
    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    mote_rect rect;
    EXPECT(mote_world_draw_list(world, &camera) && mote_label_get_rect(world, follower, &rect));
    EXPECT(fabsf((rect.left + rect.right) / 2 - 150) < 1 && mote_label_remove(world, plate));
    mote_font_release(def.font);
}

int main(void)
{
    use_base();
    use_textures();
    use_cameras();
    use_effects();
    const mote_world_def def = mote_default_world_def();
    mote_world *world = mote_world_create(&def, &error);
    void (*const uses[])(mote_world *) = {use_instances, use_classics, use_sets_and_lists, use_fields,
                                          use_labels};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        uses[i](world);
        mote_world_clear(world);
    }
    mote_world_destroy(world);
    return 0;
}
