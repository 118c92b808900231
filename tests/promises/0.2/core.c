/* A program written against release 0.2, which calls the functions that it added to the core. */
#include "../0.1/expect.h"

#include <mote/mote.h>

static const mote_vec3 zero = {0, 0, 0}, eye = {0, 0, 10};
static const mote_vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
static const mote_triangle triangle = {0, 1, 2};
static const mote_burst once = {.count = 1};
static mote_error error;

static void use_base(void)
{
    const mote_quat quarter = mote_quat_turn((mote_vec3){0, 1, 0}, 90);
    EXPECT_NEAR(mote_quat_multiply(quarter, quarter).y, 1);
    const uint8_t red_block[8] = {0x00, 0xf8};
    const mote_compressed_image image = {
        .format = MOTE_BLOCKS_BC1, .blocks = red_block, .size = 8, .width = 4, .height = 4};
    mote_texture *one = mote_texture_create_compressed(&image, NULL, &error),
                 *other = mote_texture_create_compressed(&image, NULL, &error);
    EXPECT(mote_texture_level(one, 0).rgba[0] == 255 && mote_texture_compressed_level(one, 0).size == 8);
    EXPECT(mote_texture_id(one) != 0 && mote_texture_id(one) == mote_texture_id(other));
    mote_texture_release(one);
    mote_texture_release(other);
}

static void use_meshes(mote_world *world)
{
    mote_mesh_def def = mote_default_mesh_def();
    def.positions = corners;
    def.vertex_count = 3;
    def.triangles = &triangle;
    def.triangle_count = 1;
    mote_mesh *mesh = mote_mesh_create(&def, &error);
    const mote_mesh_data data = mote_mesh_get_data(mesh);
    EXPECT(data.index_count == 3 && data.vertices[0].normal.z == 1);
    EXPECT_NEAR(data.radius, 2);

    mote_emitter_def shard = mote_default_emitter_def();
    shard.look.mesh.type = MOTE_MESH_MODEL;
    shard.look.mesh.model = mesh;
    shard.orientation.angles.z = 90;
    mote_effect *effect = mote_effect_from_emitter(&shard, &error);
    EXPECT(mote_add_particles(world, mote_play(world, effect, zero), 0, 1, NULL, NULL) == 1);
    const mote_camera camera = mote_camera_look_at(eye, zero, 90, 200, 200);
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    EXPECT(list->batch_count == 1 && list->batches->mesh == mesh);
    mote_batch_cursor cursor = {.sampler_wraps = true};
    mote_vertex vertices[MOTE_MIN_EXPAND_CAPACITY];
    EXPECT(mote_expand_batch(list, list->batches, &cursor, vertices, MOTE_MIN_EXPAND_CAPACITY).vertex_count ==
           3);
    EXPECT_NEAR(vertices[0].position.y + vertices[1].position.y + vertices[2].position.y, 2);

    mote_mesh_watch(mesh);
    mote_mesh_release(mote_mesh_retain(mesh));
    mote_mesh_release(mesh);
    mote_effect_release(effect);
    EXPECT(!mote_mesh_is_gone(mesh));
    mote_world_clear(world);
    mote_world_trim(world);
    EXPECT(mote_mesh_is_gone(mesh));
    mote_mesh_unwatch(mesh);
}

/* One ring, which takes 2 seconds to reach the point "aim". */
static mote_effect *make_bolt(void)
{
    const mote_ring_key key = mote_default_ring_key();
    const mote_animation flight = {.type = MOTE_ANIMATE_TO_TARGET};
    mote_emitter_def emitters[2] = {mote_default_emitter_def(), mote_default_emitter_def()};
    emitters[0].name = "bolt";
    emitters[0].bursts = &once;
    emitters[0].animations = &flight;
    emitters[0].look.mesh.keys = &key;
    emitters[0].burst_count = emitters[0].animation_count = emitters[0].look.mesh.key_count = 1;
    emitters[0].look.mesh.type = MOTE_MESH_KEYED_RING;
    emitters[0].lifetime = (mote_range){2, 2};
    emitters[0].target.parameter = "aim";
    emitters[0].color_parameter = "team";
    emitters[1].name = "skin";
    emitters[1].velocity.inherit = 1;
    const mote_parameter parameters[] = {{.name = "aim", .type = MOTE_PARAMETER_POINT},
                                         {.name = "team", .type = MOTE_PARAMETER_COLOR, .color = {1, 1, 1, 1}}};
    const mote_cue cue = {.name = "whoosh", .time = 0.25};
    mote_effect_def def = mote_default_effect_def();
    def.name = "spell";
    def.emitters = emitters;
    def.parameters = parameters;
    def.emitter_count = def.parameter_count = 2;
    def.cues = &cue;
    def.cue_count = 1;
    mote_effect *effect = mote_effect_create(&def, &error);
    expect(effect, error.message, __FILE__, __LINE__);
    return effect;
}

static void set_value(const mote_particles *particles, void *value)
{
    for (size_t i = 0; i < particles->count; i++) particles->value[i] = *(float *)value;
}

static void use_instances(mote_world *world)
{
    float value = 7;
    mote_effect *original = make_bolt();
    const size_t skin = mote_effect_find_emitter(original, "skin");
    mote_effect *effect = mote_effect_with_rules(original, skin, set_value, NULL, &value, &error);
    mote_effect_release(original);
    EXPECT(skin == 1 && mote_effect_emitter_look(effect, 0)->mesh.type == MOTE_MESH_KEYED_RING);
    const mote_instance spell = mote_play(world, effect, zero);
    const mote_emission_mesh surface = {
        .positions = corners, .vertex_count = 3, .triangles = &triangle, .triangle_count = 1};
    EXPECT(mote_set_point(world, spell, "aim", eye));
    EXPECT(mote_set_point_precise(world, spell, "aim", (mote_dvec3){0, 0, 10}));
    EXPECT(mote_set_color(world, spell, "team", (mote_color){0, 1, 0, 1}));
    EXPECT(mote_set_velocity(world, spell, &eye) && mote_set_emission_mesh(world, spell, skin, &surface));
    EXPECT(mote_world_update(world, 0.5) && mote_add_particles(world, spell, skin, 3, NULL, NULL) == 3);

    const mote_events events = mote_world_events(world);
    EXPECT(events.count == 1 && events.at->type == MOTE_EVENT_CUE && strcmp(events.at->cue, "whoosh") == 0);
    EXPECT_NEAR(events.at->time, 0.25);
    mote_particle first;
    EXPECT(mote_get_particles(world, spell, 0, &first, 1) == 1 && first.color.r == 0 && first.color.g == 1);
    EXPECT_NEAR(first.position.z, 2.5);
    EXPECT(mote_get_particles(world, spell, skin, &first, 1) == 3 && first.value == 7);
    EXPECT(first.velocity.z == 10 && first.position.x > 0 && first.position.x / 2 + first.position.y <= 1);

    mote_effect_stats stats;
    EXPECT(mote_get_emitter_stats(world, spell, skin).particles == 3);
    EXPECT(mote_get_instance_stats(world, spell).particles == 4);
    EXPECT(mote_world_get_effect_stats(world, &stats, 1) == 1 && strcmp(stats.name, "spell") == 0);
    mote_effect_release(effect);
}

static void use_debug_lines(mote_world *world)
{
    mote_collider box = mote_default_collider(MOTE_COLLIDER_BOX);
    box.id = 9;
    box.teleported = true;
    const mote_dvec3 origin = {0, 0, 0};
    mote_debug_line edge;
    EXPECT(mote_world_set_colliders(world, &box, 1, origin));
    EXPECT(mote_world_get_debug_lines(world, MOTE_DEBUG_WORLD_COLLIDERS, origin, &edge, 1) == 12);
    EXPECT(edge.number == 9 && fabsf(edge.from.x) == 0.5f);
}

static uint64_t begin_zone(const mote_zone *zone, void *count)
{
    EXPECT(zone->name);
    return ++*(uint64_t *)count;
}

static void end_zone(const mote_zone *zone, uint64_t begun, void *count)
{
    EXPECT(zone->name && begun > 0 && begun <= *(uint64_t *)count);
}

int main(void)
{
    use_base();
    uint64_t zones = 0;
    mote_world_def def = mote_default_world_def();
    def.profiler = (mote_profiler){.begin = begin_zone, .end = end_zone, .context = &zones};
    mote_world *world = mote_world_create(&def, &error);
    use_meshes(world);
    use_instances(world);
    use_debug_lines(world);
    mote_world_destroy(world);
    EXPECT(zones > 0);
    return 0;
}
