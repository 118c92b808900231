#include "backends/contents.h"

#include "support/check.h"

#define VEC(x, y, z) ((mote_vec3){(float)(x), (float)(y), (float)(z)})
#define CHECKED(world, handle) \
    (MOTE_IS_NULL(handle) ? fail_at(mote_world_error(world)->message, __FILE__, __LINE__) : (void)0)

/* ---- Textures ---- */

/* No two are alike, and none is symmetrical: two gradients, stripes, and a clear corner with a soft edge. */
static void paint(uint8_t *rgba, int number, int width, int height)
{
    for (int at = 0; at < width * height; at++, rgba += 4) {
        const int x = at % width * 255 / width, y = at / width * 255 / height;
        rgba[number % 3] = (uint8_t)x;
        rgba[(number + 1) % 3] = (uint8_t)(255 - y);
        rgba[(number + 2) % 3] = (uint8_t)(number * 37 + x / 64 % 2 * 128);
        rgba[3] = (uint8_t)fmin(2 * (x + y), 255);
    }
}

static mote_texture *painted(int number)
{
    static uint8_t rgba[64 * 64 * 4];
    const int width = 32 - number % 4 * 5, height = 16 + number % 5 * 8;
    paint(rgba, number, width, height);
    return mote_texture_create(rgba, width, height, NULL, NULL);
}

const uint8_t *host_texture_pixels(void)
{
    static uint8_t rgba[HOST_TEXTURE_WIDTH * HOST_TEXTURE_HEIGHT * 4];
    paint(rgba, 50, HOST_TEXTURE_WIDTH, HOST_TEXTURE_HEIGHT);
    return rgba;
}

static mote_texture *builtin(const char *name)
{
    mote_texture *texture = mote_texture_builtin(name, NULL, NULL);
    require(texture);
    return texture;
}

/* Any bytes are valid blocks. Every mip level is given, and no two are alike. */
static mote_texture *random_blocks(mote_block_format format, int width, int height, uint32_t seed)
{
    static uint8_t blocks[1 << 14];
    size_t size = 0;
    for (int level = 0; (width | height) >> level; level++)
        size += (size_t)(ceil(fmax(width >> level, 1) / 4) * ceil(fmax(height >> level, 1) / 4)) *
                (format == MOTE_BLOCKS_BC1 ? 8 : 16);
    for (uint32_t i = 0; i < size; i++) blocks[i] = (uint8_t)mote_random_float(seed, i, 0, 255);
    mote_texture *texture = mote_texture_create_compressed(
        &(mote_compressed_image){format, blocks, size, width, height, false}, NULL, NULL);
    require(texture);
    return texture;
}

static mote_look textured(mote_look look, mote_texture *texture)
{
    look.texture = texture;
    return look;
}

static void release_look(const mote_look *look)
{
    mote_texture_release(look->texture);
    mote_texture_release(look->impostor.normals);
    mote_texture_release(look->shading.mask.texture);
    mote_texture_release(look->shading.noise.texture);
    mote_texture_release(look->shading.erosion.texture);
    mote_texture_release(look->shading.overlay.texture);
}

/* ---- Emitters and billboards. Each function that adds a look to the world releases its textures. ---- */

/* One of a grid of 4 x 3 places. The lowest row meets the floor. */
static mote_vec3 cell(int index)
{
    const int column = index % 4, row = index / 4 % 3;
    return VEC(2 * column - 3, 2.4 - 1.8 * row, 0.3 * (index % 3));
}

static mote_emitter_def burst(mote_look look)
{
    mote_emitter_def def = mote_default_emitter_def();
    def.look = look;
    def.lifetime = (mote_range){1, 2};
    def.size = (mote_range){0.7f, 1.3f};
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-0.5f, -0.5f, -0.5f}, .max = {0.5f, 0.5f, 0.5f}};
    def.color.min = (mote_color){0.6f, 0.6f, 0.6f, 0.8f};
    def.acceleration = VEC(0.5, 0.3, 0);
    return def;
}

static mote_emitter_def scattered(mote_look look)
{
    mote_emitter_def def = burst(look);
    def.shape.min = VEC(-3.5, FLOOR, -2);
    def.shape.max = VEC(3.5, 2.5, 2);
    return def;
}

static mote_instance play(mote_world *world, mote_emitter_def def, uint32_t count, mote_vec3 position)
{
    const mote_burst once = {.count = count};
    def.bursts = &once;
    def.burst_count = count > 0;
    mote_error error;
    mote_effect *effect = mote_effect_from_emitter(&def, &error);
    release_look(&def.look);
    mote_texture_release(def.trail.texture);
    if (!effect) fail_msg("%s", error.message);
    const mote_instance instance = mote_play(world, effect, position);
    mote_effect_release(effect);
    CHECKED(world, instance);
    return instance;
}

static void put(mote_world *world, mote_look look, mote_placement placement)
{
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = look;
    const mote_billboard added = mote_billboard_add(world, mote_billboard_set_create(world, &def), placement);
    release_look(&look);
    CHECKED(world, added);
}

void put_one_image(mote_world *world, mote_look look)
{
    play(world, scattered(textured(look, painted(0))), 30, VEC(0, 0, 0));
}

/* A layer for each image, so that most draws read only a page. */
void put_one_atlas_page(mote_world *world, mote_look look)
{
    for (int i = 0; i < 12; i++, look.layer++, look.depth_test = !look.depth_test)
        play(world, burst(textured(look, painted(i))), 2, cell(i));
}

void put_three_images(mote_world *world, mote_look look)
{
    for (int i = 0; i < 3; i++) play(world, scattered(textured(look, painted(i))), 10, VEC(0, 0, 0));
}

void put_many_images(mote_world *world, mote_look look)
{
    for (int i = 0; i < 12; i++)
        play(world, scattered(textured(look, i ? painted(20 + i) : NULL)), 3, VEC(0, 0, 0));
}

void put_host_texture(mote_world *world, mote_look look)
{
    play(world, scattered(textured(look, mote_texture_host(HOST_TEXTURE_NAME, NULL, NULL))), 12, VEC(0, 0, 0));
    put_many_images(world, look);
}

void put_compressed(mote_world *world, mote_look look)
{
    static const int sides[][2] = {{16, 16}, {64, 32}, {24, 12}, {128, 64}};
    for (int i = 0; i < 12; i++) {
        look.texture = random_blocks((mote_block_format)(MOTE_BLOCKS_BC1 + i / 4), sides[i % 4][0],
                                     sides[i % 4][1], (uint32_t)i);
        put(world, look, mote_place(cell(i), 1.7f, 1.5f));
    }
}

void put_flipbooks(mote_world *world, mote_look look)
{
    look.flipbook.columns = look.flipbook.rows = 2;
    look.mirror[0] = look.mirror[1] = 0.5f;
    for (int i = 0; i < 2; i++) {
        look.flipbook.blend = i;
        mote_emitter_def def = scattered(textured(look, painted(4)));
        def.rotation = (mote_range){0, 360};
        play(world, def, 15, VEC(0, 0, 0));
    }
}

void put_points(mote_world *world, mote_look look)
{
    look.facing = MOTE_FACING_POINT;
    for (int i = 0; i < 2; i++) {
        look.point_scale[2] = (float)i;
        mote_emitter_def def = scattered(textured(look, painted(1)));
        if (i == 0) def.size = (mote_range){3, 20};
        play(world, def, 25, VEC(0, 0, 0));
    }
}

void put_facings(mote_world *world, mote_look look)
{
    static const mote_facing facings[] = {MOTE_FACING_CAMERA,    MOTE_FACING_UPRIGHT, MOTE_FACING_CROSS,
                                          MOTE_FACING_CROSS_CAP, MOTE_FACING_FIXED,   MOTE_FACING_VELOCITY,
                                          MOTE_FACING_SURFACE,   MOTE_FACING_ORIENTED};
    for (int i = 0; i < 12; i++) {
        look.facing = facings[i % 8];
        look.face_eye = i == 8 || i == 9;
        look.stretch = look.facing == MOTE_FACING_VELOCITY ? 1 : 0;
        look.normal = look.facing == MOTE_FACING_SURFACE ? VEC(1, 1, 1) : VEC(0, 0, 0);
        mote_emitter_def def = burst(textured(look, painted(2)));
        def.rotation = (mote_range){-30, 30};
        play(world, def, 2, cell(i));
    }
}

void put_strips(mote_world *world, mote_look look)
{
    static const mote_facing facings[] = {MOTE_FACING_RIBBON, MOTE_FACING_SWEEP, MOTE_FACING_BEAM,
                                          MOTE_FACING_CAMERA};
    mote_instance instances[12];
    for (int i = 0; i < 12; i++) {
        look.facing = facings[i % 4];
        mote_emitter_def def = burst(textured(look, painted(3)));
        def.size = (mote_range){0.4f, 0.4f};
        def.lifetime = (mote_range){1, 1};
        def.shape = mote_default_emitter_def().shape;
        def.strip.tiling = (mote_tiling)(i / 4);
        def.strip.tile = 0.4f;
        if (look.facing == MOTE_FACING_RIBBON) def.rate = 30;
        if (look.facing == MOTE_FACING_SWEEP)
            def.shape = (mote_shape){.type = MOTE_SHAPE_LINE, .to = {0, 0.7f, 0}};
        if (look.facing == MOTE_FACING_BEAM) {
            def.strip.jitter = 0.2f;
            def.target.position = VEC(-1.2, 0.8, 0);
        }
        if (look.facing == MOTE_FACING_CAMERA) {
            def.acceleration = VEC(-3, 1, 0);
            def.trail.time = 0.7;
            def.trail.texture = painted(5);
        }
        instances[i] = play(world, def, i % 4 >= 2, cell(i));
    }
    for (int frame = 1; frame <= 10; frame++) {
        for (int i = 0; i < 12; i++) {
            const mote_vec3 start = cell(i);
            mote_move(
                world, instances[i],
                mote_transform_at(VEC(start.x + 0.12 * frame, start.y + 0.3 * sin(0.5 * frame), start.z)));
        }
        assert_true(mote_world_update(world, 0.03));
    }
}

/* Each shape with each choice of sides, and half of the particles mirrored. */
void put_meshes(mote_world *world, mote_look look)
{
    mote_ring_key keys[2] = {mote_default_ring_key(), mote_default_ring_key()};
    keys[0].outer_variance[0] = 0.2f;
    keys[1].t = 1;
    look.mesh.keys = keys;
    look.mesh.key_count = LENGTH(keys);
    look.mirror[0] = 0.5f;
    for (int i = 0; i < 12; i++) {
        look.mesh.type = (mote_mesh_type)(MOTE_MESH_RING + i % 8);
        look.mesh.sides = (mote_sides)(MOTE_SIDES_BOTH + i % 3);
        look.mesh.segments = 12;
        look.mesh.rise = 0.3f;
        play(world, burst(textured(look, i == 11 ? NULL : painted(6))), 3, cell(i));
    }
}

void put_morphs(mote_world *world, mote_look look)
{
    static const mote_color_key keys[] = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 0.5f}}};
    look.mesh.type = MOTE_MESH_CYLINDER;
    look.mesh.end = (mote_mesh_end){.has_top_radius = true, .top_radius = 2, .colors = {keys, LENGTH(keys)}};
    for (int i = 0; i < 3; i++) {
        look.mesh.facing = (mote_mesh_facing)i;
        look.texture = i ? painted(7) : mote_texture_host(HOST_TEXTURE_NAME, NULL, NULL);
        play(world, scattered(look), 4, VEC(0, 0, 0));
    }
}

/* One part of mote_shading in each column and row. */
void put_materials(mote_world *world, mote_look base)
{
    static const mote_key rising[] = {{0, 0.2f}, {1, 0.8f}};
    static const mote_color_key ramp[] = {{0, {0, 0, 1, 1}}, {0.5f, {1, 0, 0, 1}}, {1, {1, 1, 0, 1}}};
    for (int i = 0; i < 12; i++) {
        mote_look look = textured(base, painted(8));
        mote_shading *shading = &look.shading;
        if (i < 3) {
            shading->uv.tiling[0] = 2.5f;
            shading->uv.scroll[1] = 0.7f;
            shading->uv.wrap = (mote_wrap)i;
        }
        if (i == 3 || i == 8) shading->mask.texture = builtin("glow");
        if (i == 4 || i == 8) shading->noise.texture = painted(9);
        if (i == 5 || i == 9) {
            shading->erosion.amount = (mote_curve){rising, LENGTH(rising)};
            shading->erosion.texture = i == 5 ? painted(10) : NULL;
            shading->erosion.edge_width = 0.2f;
            shading->erosion.by_opacity = i == 9;
        }
        if (i == 2) shading->uv_over_life.u = (mote_curve){rising, LENGTH(rising)};
        if (i == 8) shading->overlay.texture = painted(10);
        if (i == 6) shading->ramp = (mote_color_curve){ramp, LENGTH(ramp)};
        if (i == 7) shading->rim.color = (mote_color){0, 1, 1, 1};
        if (i >= 10) shading->intersection.distance = 2;
        play(world, burst(look), 2, cell(i));
    }
}

void put_material_on_host_texture(mote_world *world, mote_look look)
{
    look.shading.uv.tiling[0] = 2;
    put_host_texture(world, look);
}

void put_swarm(mote_world *world, mote_look look)
{
    look.sort = false;
    mote_emitter_def def = scattered(textured(look, painted(11)));
    def.size = (mote_range){0.1f, 0.3f};
    def.drag = 0.75f;
    def.spin = (mote_range){-90, 90};
    play(world, def, 3 * SWARM_FROM, VEC(0, 0, 0));
}

/* ---- Fields and impostors ---- */

static void plant(mote_world *world, mote_look look, uint32_t seed)
{
    mote_species species = mote_default_species();
    species.look = look;
    species.look.blend = MOTE_BLEND_CUTOUT;
    species.placement.height = 2;
    species.vary.yaw = (mote_range){0, 360};
    species.foliage.sway = 0.05f;
    species.foliage.breeze = VEC(3, 0, 0);
    species.foliage.range = 14;
    species.foliage.fade = 3;
    mote_field_def def = mote_default_field_def();
    def.species = &species;
    def.species_count = 1;
    def.cell_size = 3;
    const mote_field field = mote_field_create(world, &def);
    release_look(&look);
    CHECKED(world, field);
    const mote_scatter scatter = {.count = 14, .seed = seed, .min = {-4, FLOOR, -6}, .max = {4, FLOOR, 2}};
    assert_true(mote_field_scatter(world, field, &scatter, NULL));
}

void put_fields(mote_world *world, mote_look look)
{
    for (look.facing = MOTE_FACING_CAMERA; look.facing <= MOTE_FACING_FIXED; look.facing++)
        plant(world, textured(look, painted(12 + (int)look.facing)), look.facing);
}

static mote_look impostor(mote_look look)
{
    look.blend = MOTE_BLEND_CUTOUT;
    look.facing = MOTE_FACING_IMPOSTOR;
    look.texture = painted(12);
    look.impostor = (mote_impostor){painted(32), 4};
    return look;
}

void put_impostors(mote_world *world, mote_look look)
{
    for (int i = 0; i < 12; i++) {
        mote_placement placement = mote_place(cell(i), 1.6f, 1.8f);
        placement.yaw = 30 * (float)i;
        put(world, impostor(look), placement);
    }
}

void put_impostor_field(mote_world *world, mote_look look)
{
    plant(world, impostor(look), 9);
}

/* ---- Labels and mixtures ---- */

static void put_label(mote_world *world, mote_vec3 position, int kind)
{
    mote_label_def def = mote_default_label_def();
    def.text = kind % 2 ? "Ogre 12" : "Jay";
    def.size = (float)(12 + 4 * (kind % 3));
    def.bar.enabled = kind % 2;
    def.bar.value = 0.6f;
    def.depth_test = kind < 3;
    if (kind == 2) def.background = (mote_color){0.4f, 0, 0, 0.7f};
    if (kind == 4) def.icon.texture = painted(13);
    const mote_label label = mote_label_add(world, &def, (mote_dvec3){position.x, position.y, position.z});
    mote_texture_release(def.icon.texture);
    CHECKED(world, label);
}

void put_labels(mote_world *world, mote_look look)
{
    for (int i = 0; i < 6; i++) put_label(world, cell(2 * i), i);
}

/* Whatever a camera or a target can upset. */
void put_everything(mote_world *world, mote_look look)
{
    mote_look cutout = look, haze = look;
    cutout.blend = MOTE_BLEND_CUTOUT;
    haze.blend = MOTE_BLEND_DISTORT;
    haze.shading.distortion.strength = 0.5f;
    look.soft = 1;
    look.depth_bias = 0.2f;
    plant(world, textured(cutout, painted(12)), 1);
    put(world, impostor(cutout), mote_place(cell(1), 2, 2));
    put_meshes(world, cutout);
    put(world, textured(haze, painted(0)), mote_place(VEC(-2, -0.5, 2), 3, 3));
    play(world, scattered(textured(look, painted(1))), 10, VEC(0, 0, 0));
    look.facing = MOTE_FACING_POINT;
    put(world, textured(look, painted(2)), mote_place(VEC(3, 0, 2), 24, 24));
    put_label(world, cell(2), 3);
}

/* For mote_camera_pixels. */
void put_hud(mote_world *world, mote_look look)
{
    for (int i = 0; i < 4; i++) {
        look.facing = i % 2 ? MOTE_FACING_POINT : MOTE_FACING_CAMERA;
        put(world, textured(look, painted(i)), mote_place(VEC(30 + 45 * i, 25 + 10 * i, 0), 32, 32));
        put_label(world, VEC(30 + 45 * i, 140 - 10 * i, 0), i);
    }
}
