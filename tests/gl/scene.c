#include "gl/scene.h"

mote_look look_with(mote_facing facing, mote_blend blend, mote_texture *texture)
{
    mote_look look = plain(blend);
    look.texture = texture;
    look.facing = facing;
    return look;
}

mote_look plain(mote_blend blend)
{
    mote_look look = mote_default_look();
    look.blend = blend;
    return look;
}

mote_placement square(mote_vec3 position, float size, mote_color color)
{
    mote_placement placement = mote_place(position, size, size);
    placement.color = color;
    return placement;
}

static void release_look(const mote_look *look)
{
    mote_texture_release(look->texture);
    mote_texture_release(look->cap.texture);
    mote_texture_release(look->shading.mask.texture);
    mote_texture_release(look->shading.noise.texture);
    mote_texture_release(look->shading.erosion.texture);
    mote_texture_release(look->shading.overlay.texture);
    mote_mesh_release(look->mesh.model);
}

mote_billboard put(mote_look look, mote_placement placement)
{
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look = look;
    mote_billboard added = mote_billboard_add(rig.world, mote_billboard_set_create(rig.world, &def), placement);
    release_look(&look);
    if (MOTE_IS_NULL(added)) fail_msg("%s", mote_world_error(rig.world)->message);
    return added;
}

mote_field field_of(mote_species species, float cell_size)
{
    mote_field_def def = mote_default_field_def();
    def.species = &species;
    def.species_count = 1;
    def.cell_size = cell_size;
    mote_field field = mote_field_create(rig.world, &def);
    if (MOTE_IS_NULL(field)) fail_msg("%s", mote_world_error(rig.world)->message);
    mote_texture_release(species.look.texture);
    mote_texture_release(species.look.cap.texture);
    return field;
}

mote_emitter_def one_particle(mote_look look, mote_placement placement)
{
    static const mote_burst once = {.count = 1};
    mote_emitter_def def = mote_default_emitter_def();
    def.bursts = &once;
    def.burst_count = 1;
    def.look = look;
    def.position = placement.position;
    def.pivot = placement.pivot;
    def.color.min = def.color.max = placement.color;
    if (placement.width == placement.height) {
        def.size = (mote_range){placement.width, placement.width};
    } else {
        def.width = (mote_range){placement.width, placement.width};
        def.height = (mote_range){placement.height, placement.height};
    }
    return def;
}

mote_effect *effect_of(const mote_emitter_def *emitters, size_t count)
{
    mote_error error;
    mote_effect_def def = mote_default_effect_def();
    def.emitters = emitters;
    def.emitter_count = count;
    mote_effect *effect = mote_effect_create(&def, &error);
    for (size_t i = 0; i < count; i++) {
        release_look(&emitters[i].look);
        mote_texture_release(emitters[i].trail.texture);
    }
    if (!effect) fail_msg("%s", error.message);
    return effect;
}

mote_instance start(mote_effect *effect)
{
    mote_instance instance = mote_play(rig.world, effect, VEC(0, 0, 0));
    mote_effect_release(effect);
    assert_false(MOTE_IS_NULL(instance));
    assert_true(mote_world_update(rig.world, 1e-6));
    return instance;
}

/* The four colours fill its quarters, in reading order. */
static mote_texture *paint(const mote_color colors[4], int width, int height, const mote_allocator *allocator)
{
    uint8_t *rgba = malloc((size_t)width * (size_t)height * 4), *next = rgba;
    require(rgba);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            mote_color color = colors[2 * y / height * 2 + 2 * x / width];
            const float channels[] = {color.r, color.g, color.b, color.a};
            for (int i = 0; i < 4; i++) *next++ = (uint8_t)lroundf(channels[i] * 255);
        }
    mote_texture *texture = mote_texture_create(rgba, width, height, allocator, NULL);
    free(rgba);
    assert_non_null(texture);
    return texture;
}

mote_texture *flat_texture(mote_color color, int side, const mote_allocator *allocator)
{
    return paint((const mote_color[]){color, color, color, color}, side, side, allocator);
}

mote_texture *corner_texture(int width, int height)
{
    return paint((const mote_color[]){RED, GREEN, BLUE, WHITE}, width, height, NULL);
}

void assert_corners(int left, int top, int width, int height)
{
    assert_rectangle(left, top, width, height);
    assert_pixel(left, top, RED);
    assert_pixel(left + width - 1, top, GREEN);
    assert_pixel(left, top + height - 1, BLUE);
    assert_pixel(left + width - 1, top + height - 1, WHITE);
}

GLuint upload_unfiltered(const void *rgba, int width, int height)
{
    GLuint name;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.BindTexture(GL_TEXTURE_2D, 0);
    return name;
}

void put_assortment(void)
{
    static const mote_burst many = {.count = 60};
    mote_look looks[] = {look_with(MOTE_FACING_FIXED, MOTE_BLEND_CUTOUT, corner_texture(5, 3)),
                         look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, corner_texture(8, 8)),
                         look_with(MOTE_FACING_POINT, MOTE_BLEND_ALPHA, flat_texture(GREEN, 3, NULL)),
                         look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ADDITIVE, NULL),
                         look_with(MOTE_FACING_CAMERA, MOTE_BLEND_MULTIPLY, corner_texture(16, 16)),
                         look_with(MOTE_FACING_RIBBON, MOTE_BLEND_ALPHA, NULL)};
    for (int i = 3; i < 6; i++) looks[i].layer = i;
    looks[4].mirror[0] = 0.5f;
    looks[5].gap = 150;
    mote_emitter_def emitters[LENGTH(looks)];
    for (size_t i = 0; i < LENGTH(looks); i++) {
        emitters[i] = one_particle(looks[i], square(VEC(0, 0, 0), 20, WHITE));
        emitters[i].bursts = &many;
        emitters[i].shape = (mote_shape){.type = MOTE_SHAPE_BOX, .max = {WIDTH, HEIGHT, 100}};
        emitters[i].size.max = 60;
        emitters[i].color.min = RGBA(0.2, 0.2, 0.2, 0.6);
    }
    start(effect_of(emitters, LENGTH(emitters)));
}

void put_materials(void)
{
    static const mote_blend blends[] = {MOTE_BLEND_CUTOUT, MOTE_BLEND_DISTORT, MOTE_BLEND_SUBTRACT};
    for (int i = 0; i < 6; i++) {
        mote_look look = look_with(MOTE_FACING_CAMERA, blends[i % 3], corner_texture(8, 8));
        look.layer = 10;
        look.mesh.type = i < 3 ? MOTE_MESH_NONE : MOTE_MESH_SPHERE;
        look.shading.uv.tiling[0] = 2;
        look.shading.distortion.strength = 10;
        const mote_emitter_def def =
            one_particle(look, square(VEC(100 + 40 * i, 100, -100 - 100 * i), 90, WHITE));
        start(effect_of(&def, 1));
    }
}
