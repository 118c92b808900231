/* The default value of each definition in the core. The effect format takes its defaults from these too. */
#include "base/platform.h"

#include <mote/mote.h>

static const mote_color white = {1, 1, 1, 1};
static const mote_range one = {1, 1};

/* ---- Looks and billboards ---- */

mote_look mote_default_look(void)
{
    /* Static, so that its padding is zero: billboards whose looks have the same bytes share a group. */
    static const mote_look look = {.struct_size = sizeof(mote_look),
                                   .planes = 2,
                                   .cap.height = 0.5f,
                                   .depth_test = true,
                                   .sort = true,
                                   .point_limits = {1, (float)MOTE_MAX_VALUE},
                                   .flipbook = {.columns = 1, .rows = 1, .loop = true},
                                   .brightness = 1,
                                   .fog = true,
                                   .impostor.views = 16,
                                   .mesh = {.radius = 0.5f,
                                            .inner_radius = 0.25f,
                                            .top_radius = 0.5f,
                                            .length = 1,
                                            .arc = 360,
                                            .segments = 32,
                                            .roughness = 0.5f},
                                   .shading = {.uv.tiling = {1, 1},
                                               .mask.uv.tiling = {1, 1},
                                               .noise = {.uv.tiling = {1, 1}, .strength = 0.1f},
                                               .erosion = {.uv.tiling = {1, 1},
                                                           .softness = 0.1f,
                                                           .edge_color = {1, 1, 1, 1},
                                                           .edge_brightness = 1},
                                               .rim = {.brightness = 1,
                                                       .power = 2,
                                                       .opacity = {1, 1},
                                                       .face_power = 1,
                                                       .tint = {1, 1, 1, 1},
                                                       .face_tint = {1, 1, 1, 1}},
                                               .overlay.uv.tiling = {1, 1},
                                               .intersection = {.color = {1, 1, 1, 1}, .brightness = 1},
                                               .distortion.strength = 0.1f}};
    return look;
}

mote_mesh_def mote_default_mesh_def(void)
{
    return (mote_mesh_def){.struct_size = sizeof(mote_mesh_def), .morph_count = 1};
}

mote_ring_key mote_default_ring_key(void)
{
    return (mote_ring_key){.inner = {0.25f, 0},
                           .outer = {0.5f, 0},
                           .middle = 0.5f,
                           .angles = {0, 360},
                           .inner_color = white,
                           .middle_color = white,
                           .outer_color = white};
}

mote_trail mote_default_trail(void)
{
    return (mote_trail){.segments = 8, .head = true, .width = 1};
}

mote_placement mote_place(mote_vec3 position, float width, float height)
{
    return (mote_placement){
        .position = position, .width = width, .height = height, .color = white, .pivot = {0.5f, 0.5f}};
}

mote_billboard_def mote_default_billboard_def(void)
{
    return (mote_billboard_def){.struct_size = sizeof(mote_billboard_def),
                                .placement = mote_place((mote_vec3){0, 0, 0}, 1, 1),
                                .look = mote_default_look(),
                                .vary = {.scale = one, .width = one, .height = one, .tint = white},
                                .foliage = {.edge_fade = true, .frequency = 0.4f}};
}

mote_billboard_set_def mote_default_billboard_set_def(void)
{
    return (mote_billboard_set_def){.struct_size = sizeof(mote_billboard_set_def), .look = mote_default_look()};
}

mote_species mote_default_species(void)
{
    const mote_billboard_def billboard = mote_default_billboard_def();
    mote_species species = {sizeof(mote_species), billboard.placement, billboard.look, billboard.vary,
                            billboard.foliage};
    species.placement.pivot.y = 0;
    species.look.blend = MOTE_BLEND_CUTOUT;
    species.look.facing = MOTE_FACING_CROSS;
    return species;
}

mote_field_def mote_default_field_def(void)
{
    return (mote_field_def){.struct_size = sizeof(mote_field_def)};
}

/* ---- Emitters and effects ---- */

mote_force mote_default_force(mote_force_type type, float strength)
{
    return (mote_force){.type = type, .strength = strength, .size = 1, .change = 0.5f, .octaves = 1};
}

mote_collider mote_default_collider(mote_collider_type type)
{
    return (mote_collider){.type = type, .radius = 1, .size = {1, 1, 1}, .rotation.w = 1};
}

mote_sub_emitter mote_default_sub_emitter(mote_trigger on, const char *emitter)
{
    return (mote_sub_emitter){.on = on, .emitter = emitter, .count = 1, .chance = 1, .rate = 10};
}

mote_binding mote_default_binding(const char *parameter, mote_property scales)
{
    return (mote_binding){.parameter = parameter, .scales = scales, .factor = {0, 1}};
}

mote_emitter_def mote_default_emitter_def(void)
{
    return (mote_emitter_def){.struct_size = sizeof(mote_emitter_def),
                              .max_particles = MOTE_MAX_PARTICLES,
                              .duration = MOTE_FOREVER,
                              .lifetime = {MOTE_FOREVER, MOTE_FOREVER},
                              .shape = {.radius = 1, .length = 1},
                              .velocity.direction.y = 1,
                              .collision.bounce = 0.5f,
                              .size = one,
                              .width = one,
                              .height = one,
                              .color = {white, white},
                              .pivot = {0.5f, 0.5f},
                              .look = mote_default_look(),
                              .trail = mote_default_trail(),
                              .depth = one,
                              .inherit.position = MOTE_INHERIT_AT_BIRTH,
                              .strip = {.tile = 1, .segments = 16, .jitter_rate = 20, .color = {white, white}},
                              .light = {.intensity = 1, .flicker_rate = 10}};
}

mote_effect_def mote_default_effect_def(void)
{
    return (mote_effect_def){.struct_size = sizeof(mote_effect_def)};
}

/* ---- Labels ---- */

mote_label_def mote_default_label_def(void)
{
    const mote_color black = {0, 0, 0, 1}, dark = {0, 0, 0, 0.75f}, green = {0.35f, 0.85f, 0.3f, 1};
    return (mote_label_def){
        .struct_size = sizeof(mote_label_def),
        .pivot = {0.5f, 0},
        .size = 16,
        .pixel_limits = {0, (float)MOTE_MAX_VALUE},
        .color = white,
        .outline_color = black,
        .outline = 0.08f,
        .align = MOTE_ALIGN_CENTER,
        .icon = {.width = 1.2f, .height = 1.2f, .color = white, .uv = {0, 0, 1, 1}},
        .bar = {.value = 1, .width = 4, .height = 0.45f, .color = green, .background = dark},
        .depth_test = true,
        .glide = 0.2f,
        .lifetime = MOTE_FOREVER};
}

mote_font_def mote_default_font_def(void)
{
    return (mote_font_def){.struct_size = sizeof(mote_font_def)};
}

/* ---- Worlds ---- */

mote_world_def mote_default_world_def(void)
{
    return (mote_world_def){.struct_size = sizeof(mote_world_def),
                            .max_particles = SIZE_MAX,
                            .step = 1.0 / 60,
                            .max_steps = 64,
                            .max_events = 65536,
                            .threads = 1};
}

mote_play_def mote_default_play_def(void)
{
    return (mote_play_def){.struct_size = sizeof(mote_play_def), .transform = {.rotation.w = 1, .scale = 1}};
}

mote_draw_def mote_default_draw_def(void)
{
    return (mote_draw_def){.struct_size = sizeof(mote_draw_def),
                           .depth_from = -INFINITY,
                           .depth_to = INFINITY,
                           .lighting.ambient = {1, 1, 1},
                           .label_scale = 1};
}
