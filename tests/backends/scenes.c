#include "backends/scenes.h"

#include "backends/contents.h"
#include "battle.h"
#include "support/check.h"
#include "scene/preview_motion.h"

typedef enum option {
    LIT = 1 << 0,          /* by the sun, in fog, which needs a full shader */
    POINT_LIGHTS = 1 << 1, /* as LIT, with point lights too */
    SCENERY = 1 << 2,      /* the target starts with a chequered floor and its depth */
    SOFT = 1 << 3,
    NO_DEPTH_TEST = 1 << 4,
    MESH = 1 << 5,
    TRANSLUCENT = 1 << 6,
    MULTISAMPLED = 1 << 7,
    LINEAR = 1 << 8,
    DEPTH_ONLY = 1 << 9,
    LEFT_HANDED = 1 << 10,
    ORTHOGRAPHIC = 1 << 11,
    PIXEL_CAMERA = 1 << 12
} option;

static const struct recipe {
    const char *name;
    filler *fill;
    mote_blend blend;
    unsigned options;
    mote_depth_range depth_range;
} recipes[] = {
    {"sprites", put_one_image},
    {"sprites_lit", put_one_image, .options = LIT},
    {"sprites_point_lights", put_one_image, .options = POINT_LIGHTS},
    {"atlas_page", put_one_atlas_page},
    {"atlas_page_lit", put_one_atlas_page, .options = LIT},
    {"three_images", put_three_images},
    {"many_images", put_many_images},
    {"many_images_lit", put_many_images, .options = LIT},
    {"host_texture", put_host_texture},
    {"host_texture_lit", put_host_texture, .options = LIT},
    {"host_texture_point_lights", put_host_texture, .options = POINT_LIGHTS},
    {"compressed", put_compressed},
    {"compressed_linear", put_compressed, .options = LINEAR},
    {"flipbooks", put_flipbooks},
    {"points", put_points},
    {"facings", put_facings},
    {"strips", put_strips},
    {"labels", put_labels},

    {"cutout", put_one_image, MOTE_BLEND_CUTOUT, SCENERY},
    {"cutout_lit", put_one_image, MOTE_BLEND_CUTOUT, LIT},
    {"cutout_point_lights", put_one_image, MOTE_BLEND_CUTOUT, POINT_LIGHTS},
    {"cutout_many_images", put_many_images, MOTE_BLEND_CUTOUT},
    {"cutout_many_images_point_lights", put_many_images, MOTE_BLEND_CUTOUT, POINT_LIGHTS},
    {"cutout_on_top", put_one_image, MOTE_BLEND_CUTOUT, SCENERY | NO_DEPTH_TEST},
    {"alpha_transparent", put_one_image, MOTE_BLEND_ALPHA, TRANSLUCENT},
    {"additive_transparent", put_one_image, MOTE_BLEND_ADDITIVE, TRANSLUCENT},
    {"multiply", put_one_image, MOTE_BLEND_MULTIPLY, SCENERY | TRANSLUCENT},
    {"multiply_on_top", put_one_image, MOTE_BLEND_MULTIPLY, SCENERY | NO_DEPTH_TEST},
    {"subtract", put_one_image, MOTE_BLEND_SUBTRACT, SCENERY | TRANSLUCENT},
    {"subtract_on_top", put_one_image, MOTE_BLEND_SUBTRACT, SCENERY | NO_DEPTH_TEST},
    {"distortion", put_one_image, MOTE_BLEND_DISTORT, SCENERY | TRANSLUCENT},
    {"distortion_on_top", put_one_image, MOTE_BLEND_DISTORT, SCENERY | NO_DEPTH_TEST},
    {"distortion_in_layers", put_one_atlas_page, MOTE_BLEND_DISTORT, SCENERY | SOFT},
    {"distortion_meshes", put_meshes, MOTE_BLEND_DISTORT, SCENERY | SOFT},
    {"soft_edges", put_one_image, .options = SCENERY | SOFT},

    {"meshes", put_meshes},
    {"meshes_cutout", put_meshes, MOTE_BLEND_CUTOUT, POINT_LIGHTS},
    {"meshes_left_handed", put_meshes, MOTE_BLEND_CUTOUT, LEFT_HANDED | LIT},
    {"morphs", put_morphs},
    {"materials", put_materials, .options = SCENERY | SOFT},
    {"materials_host_texture", put_material_on_host_texture},
    {"materials_cutout", put_materials, MOTE_BLEND_CUTOUT},
    {"materials_meshes", put_materials, .options = MESH | SCENERY | SOFT},
    {"materials_meshes_cutout", put_materials, MOTE_BLEND_CUTOUT, MESH},

    {"swarm", put_swarm},
    {"swarm_lit", put_swarm, .options = LIT | SCENERY | SOFT},
    {"swarm_point_lights", put_swarm, .options = POINT_LIGHTS},
    {"swarm_cutout", put_swarm, MOTE_BLEND_CUTOUT},
    {"swarm_cutout_lit", put_swarm, MOTE_BLEND_CUTOUT, LIT},
    {"swarm_cutout_point_lights", put_swarm, MOTE_BLEND_CUTOUT, POINT_LIGHTS},
    {"fields", put_fields, .options = LIT},
    {"fields_point_lights", put_fields, .options = POINT_LIGHTS},
    {"fields_multisampled", put_fields, .options = MULTISAMPLED},
    {"impostors", put_impostors, .options = LIT},
    {"impostor_field", put_impostor_field, .options = LIT},

    {"depth_only", put_everything, .options = DEPTH_ONLY | ORTHOGRAPHIC},
    {"depth_only_reversed", put_everything, .options = DEPTH_ONLY, MOTE_DEPTH_ONE_TO_ZERO},
    {"depth_minus_one_to_one", put_everything, .options = SCENERY | SOFT},
    {"depth_zero_to_one", put_everything, .options = SCENERY | SOFT, MOTE_DEPTH_ZERO_TO_ONE},
    {"depth_one_to_zero", put_everything, .options = SCENERY | SOFT, MOTE_DEPTH_ONE_TO_ZERO},
    {"depth_one_to_minus_one", put_everything, .options = SCENERY | SOFT, MOTE_DEPTH_ONE_TO_MINUS_ONE},
    {"left_handed", put_everything, .options = SCENERY | SOFT | LEFT_HANDED, MOTE_DEPTH_ZERO_TO_ONE},
    {"orthographic", put_everything, .options = SCENERY | SOFT | ORTHOGRAPHIC},
    {"pixel_camera", put_hud, .options = PIXEL_CAMERA},
    {"multisampled", put_everything, .options = MULTISAMPLED},
    {"linear", put_everything, .options = LINEAR | SCENERY | SOFT | LIT},
    {"linear_cleared", put_host_texture, .options = LINEAR},
};

static const char *const gallery[] = {
#include "gallery_names.inl"
};

enum { FIRST_OF_GALLERY = LENGTH(recipes), BATTLE = FIRST_OF_GALLERY + LENGTH(gallery) };

size_t scene_count(void)
{
    return BATTLE + 1;
}

const char *scene_name(size_t index)
{
    return index < FIRST_OF_GALLERY ? recipes[index].name
           : index < BATTLE         ? gallery[index - FIRST_OF_GALLERY]
                                    : "battle";
}

/* ---- Cameras and targets ---- */

static mote_camera camera_for(const struct recipe *recipe)
{
    static const float ends[][2] = {[MOTE_DEPTH_MINUS_ONE_TO_ONE] = {-1, 1},
                                    [MOTE_DEPTH_ZERO_TO_ONE] = {0, 1},
                                    [MOTE_DEPTH_ONE_TO_ZERO] = {1, 0},
                                    [MOTE_DEPTH_ONE_TO_MINUS_ONE] = {1, -1}};
    if (recipe->options & PIXEL_CAMERA) return mote_camera_pixels(WIDTH, HEIGHT);
    mote_camera camera = mote_camera_look_at((mote_vec3){1, 3, 8}, (mote_vec3){0, 0.4f, 0}, 46, WIDTH, HEIGHT);
    const float nearest = 2, farthest = 30, from = ends[recipe->depth_range][0],
                to = ends[recipe->depth_range][1];
    float *projection = camera.projection;
    camera.depth_range = recipe->depth_range;
    if (recipe->options & ORTHOGRAPHIC) {
        projection[0] /= 8;
        projection[5] /= 8;
        projection[10] = (from - to) / (farthest - nearest);
        projection[11] = 0;
        projection[14] = from + projection[10] * nearest;
        projection[15] = 1;
    } else {
        projection[10] = (from * nearest - to * farthest) / (farthest - nearest);
        projection[14] = (from + projection[10]) * nearest;
    }
    /* The view's X is mirrored and it looks along +Z. Reversing Z too leaves a rotation. */
    for (int i = 0; recipe->options & LEFT_HANDED && i < 4; i++) {
        camera.view[4 * i] *= -1;
        camera.view[4 * i + 2] *= -1;
        projection[8 + i] *= -1;
    }
    return camera;
}

static void clear(scene *made, mote_color color)
{
    const float channels[] = {color.r, color.g, color.b, color.a};
    made->frame.clear = color;
    for (int at = 0; at < PIXELS; at++) {
        for (int i = 0; i < 4; i++) made->start.color[at][i] = (uint8_t)lroundf(channels[i] * 255);
        made->start.depth[at] = made->frame.list->view.reversed_depth ? 0 : 1;
    }
}

/* A depth buffer's value where a pixel's ray meets the floor. It is outside 0 to 1, or NaN, where there is
 * none. */
static float floor_depth(const mote_draw_list *list, float height, int x, int y)
{
    const mote_ray ray = mote_camera_ray(&list->camera, (float)x + 0.5f, (float)y + 0.5f);
    const double distance = (height - ray.origin.y) / ray.direction.y;
    const double point[] = {ray.origin.x + distance * ray.direction.x, height,
                            ray.origin.z + distance * ray.direction.z, 1};
    double z = 0, w = 0;
    for (int i = 0; i < 4; i++) {
        z += point[i] * list->view.view_projection[4 * i + 2];
        w += point[i] * list->view.view_projection[4 * i + 3];
    }
    const mote_depth_range range = list->camera.depth_range;
    if (distance < 0) return NAN;
    return (float)(range == MOTE_DEPTH_ZERO_TO_ONE || range == MOTE_DEPTH_ONE_TO_ZERO ? z / w
                                                                                      : z / w / 2 + 0.5);
}

static void add_scenery(scene *made, float floor_height, int brightness)
{
    for (int at = 0; at < PIXELS; at++) {
        const int x = at % WIDTH, y = at / WIDTH, square = (x / 8 + y / 8) % 2;
        const float depth = floor_depth(made->frame.list, floor_height, x, y);
        const bool on_floor = depth > 0 && depth < 1;
        if (on_floor) made->start.depth[at] = depth;
        made->start.color[at][0] = (uint8_t)(brightness * (1 + square) / 2);
        made->start.color[at][1] = (uint8_t)(brightness * (1 + on_floor) / 2);
        made->start.color[at][2] = (uint8_t)(brightness * (HEIGHT + y) / (2 * HEIGHT));
    }
    made->frame.color = made->start.color[0];
    made->frame.depth = made->start.depth;
}

static void set_list(scene *made, const mote_camera *camera, const mote_draw_def *def)
{
    made->frame.list = mote_world_draw_list_with(made->world, camera, def);
    if (!made->frame.list) fail_msg("%s", mote_world_error(made->world)->message);
    clear(made, (mote_color){0.2f, 0.2f, 0.4f, 1});
}

/* ---- The three kinds of scene ---- */

static mote_draw_def draw_def_for(unsigned options)
{
    mote_draw_def def = mote_default_draw_def();
    def.linear = options & LINEAR;
    def.depth_only = options & DEPTH_ONLY;
    if (!(options & (LIT | POINT_LIGHTS))) return def;
    def.fog = (mote_fog){MOTE_FOG_LINEAR, {0.7f, 0.6f, 0.5f}, .start = 6, .end = 20};
    def.lighting = (mote_lighting){{0.3f, 0.3f, 0.4f}, {0.8f, 0.7f, 0.5f}, {-1, -2, -1}};
    if (options & POINT_LIGHTS) def.lighting.light_count = MOTE_MAX_LIGHTS;
    for (uint32_t i = 0; i < def.lighting.light_count; i++)
        def.lighting.lights[i] =
            (mote_light){mote_random_vec3(1, i, (mote_vec3){-4, -1, 0}, (mote_vec3){4, 3, 3}), 2.5f,
                         mote_random_vec3(2, i, (mote_vec3){0, 0, 0}, (mote_vec3){1, 1, 1})};
    return def;
}

static void follow_recipe(scene *made, const struct recipe *recipe)
{
    const unsigned options = recipe->options;
    mote_world_def world_def = mote_default_world_def();
    world_def.swarm_from = SWARM_FROM;
    made->world = mote_world_create(&world_def, NULL);
    mote_look look = mote_default_look();
    look.blend = recipe->blend;
    look.lit = options & (LIT | POINT_LIGHTS) ? 1 : 0;
    look.soft = options & SOFT && recipe->fill != put_everything ? 2 : 0;
    look.depth_test = !(options & NO_DEPTH_TEST);
    if (options & MESH) look.mesh.type = MOTE_MESH_SPHERE;
    if (look.blend == MOTE_BLEND_DISTORT) look.shading.distortion.strength = 0.4f;
    recipe->fill(made->world, look);
    for (int i = 0; i < 10; i++) assert_true(mote_world_update(made->world, 0.05));

    const mote_camera camera = camera_for(recipe);
    const mote_draw_def def = draw_def_for(options);
    set_list(made, &camera, &def);
    if (options & TRANSLUCENT) clear(made, (mote_color){0, 0, 0, 0.2f});
    if (options & SCENERY) add_scenery(made, FLOOR, 220);
    made->frame.soft = options & SOFT;
    if (options & MULTISAMPLED) made->frame.samples = 4;
}

enum { FPS = 20 };

/* Plays it from its start, and returns how many frames had passed when it had the most quads. */
static int play_for(mote_world *world, mote_effect *effect, const mote_preview *preview,
                    const mote_camera *camera, int frames)
{
    mote_play_def def = mote_default_play_def();
    def.seeded = true;
    mote_world_clear(world);
    const mote_instance instance = mote_play_with(world, effect, &def);
    size_t most = 0;
    int busiest = 0;
    for (int frame = 1; frame <= frames; frame++) {
        mote_move(world, instance, preview_motion_at(preview->motion, preview->axis, (double)frame / FPS));
        assert_true(mote_world_update(world, 1.0 / FPS));
        const size_t quads = mote_world_draw_list(world, camera)->quad_count;
        if (quads < most) continue;
        most = quads;
        busiest = frame;
    }
    return busiest;
}

/* As its preview has it, over a floor, at the busiest moment of its first three seconds. */
static void play_from_gallery(scene *made, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/effects/gallery/%s.json", SOURCE_DIR, name);
    mote_preview preview;
    mote_load_def load = mote_default_load_def();
    load.path = path;
    load.preview = &preview;
    mote_error error;
    mote_effect *effect = mote_effect_load_with(&load, &error);
    if (!effect) fail_msg("%s", error.message);
    require(preview.has_eye);
    const mote_camera camera =
        mote_camera_look_at_up(preview.eye, preview.target, preview.up, preview.fov, WIDTH, HEIGHT);
    made->world = mote_world_create(NULL, NULL);
    assert_true(mote_world_set_viewer(made->world, &camera));
    play_for(made->world, effect, &preview, &camera, play_for(made->world, effect, &preview, &camera, 3 * FPS));
    mote_effect_release(effect);
    set_list(made, &camera, NULL);
    add_scenery(made, preview.floor, 60);
    made->frame.soft = true;
}

static void fight_battle(scene *made)
{
    battle game = {.count = BATTLE_INSTANCES};
    require(battle_load(&game, SOURCE_DIR "/effects/gallery", NULL) && battle_start(&game, 1, NULL));
    const mote_draw_list *list = NULL;
    for (int frame = 0; frame < START_FRAMES + 30; frame++) list = battle_frame(&game, frame);
    require(list && list->quad_count > 30000);
    mote_camera camera = list->camera;
    camera.width = WIDTH;
    camera.height = HEIGHT;
    made->world = game.world;
    game.world = NULL;
    battle_free(&game);
    set_list(made, &camera, NULL);
    made->max_draw_calls = 16;
}

scene *scene_create(size_t index)
{
    scene *made = calloc(1, sizeof *made);
    require(made);
    made->frame.samples = 1;
    if (index < FIRST_OF_GALLERY)
        follow_recipe(made, &recipes[index]);
    else if (index < BATTLE)
        play_from_gallery(made, scene_name(index));
    else
        fight_battle(made);
    return made;
}

void scene_destroy(scene *old)
{
    if (old) mote_world_destroy(old->world);
    free(old);
}
