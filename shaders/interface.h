/* The constants and structs that the shaders share with C. Both languages include this file.
 *
 * Every member is made of floats, so that OpenGL can take a block as one array of vec4. No struct has padding
 * under the std140 rules, which tools/make-shaders checks. Flags and counts are whole numbers below 2^24. */
#ifndef MOTE_SHADERS_INTERFACE_H
#define MOTE_SHADERS_INTERFACE_H

#ifdef VULKAN /* which glslang defines */
#define mote_vec2 vec2
#define mote_vec3 vec3
#define mote_vec4 vec4
#define mote_color vec4
#define mote_quat vec4
#define mote_mat4 mat4
#else
#include <mote/base.h>
typedef float mote_vec4[4];
typedef float mote_mat4[16];
typedef struct mote_packed_light mote_packed_light;
typedef struct mote_view_uniforms mote_view_uniforms;
typedef struct mote_packed_style mote_packed_style;
typedef struct mote_packed_layer mote_packed_layer;
typedef struct mote_packed_shading mote_packed_shading;
typedef struct mote_draw_uniforms mote_draw_uniforms;
typedef struct mote_field_uniforms mote_field_uniforms;
typedef struct mote_swarm_params mote_swarm_params;
#endif

/* Values of public enums, which GLSL cannot read. src/render/shaders.c checks each one. */
#define GLSL_GEOMETRY_SPRITE 0
#define GLSL_GEOMETRY_QUAD 2
#define GLSL_GEOMETRY_STRIP 3
#define GLSL_FOG_LINEAR 1
#define GLSL_FOG_EXPONENTIAL 2
#define GLSL_TURNING_YAW 0
#define GLSL_TURNING_NONE 1
#define GLSL_TURNING_TILT_TO_EYE 3
#define GLSL_OUTSIDE_KILL 2
#define GLSL_OUTSIDE_WRAP 3
#define GLSL_SHAPE_POINT 0
#define GLSL_SHAPE_BOX 1
#define GLSL_SHAPE_SPHERE 2
#define GLSL_SHAPE_HEMISPHERE 3
#define GLSL_SHAPE_CONE 6
#define GLSL_SHAPE_LINE 7
#define GLSL_SIDES_BOTH 1
#define GLSL_SIDES_FRONT 2
#define GLSL_SHADING_SAMPLES 33
#define GLSL_MAX_LIGHTS 16
#define GLSL_MAX_DRAW_IMAGES 12

/* ---- Uniform block 0: the same for a whole list ---- */

#define MOTE_VIEW_ORTHOGRAPHIC 0x01
#define MOTE_VIEW_REVERSED_DEPTH 0x02
#define MOTE_VIEW_LINEAR 0x04
#define MOTE_VIEW_FOG_BY_DEPTH 0x08
/* The scene's depth is bound, in one of the next two forms or as -1 to 1. */
#define MOTE_VIEW_SCENE_DEPTH 0x10
#define MOTE_VIEW_DEPTH_ZERO_TO_ONE 0x20
#define MOTE_VIEW_DEPTH_METRES 0x40

struct mote_packed_light {
    mote_vec3 position;
    float radius;
    mote_vec3 color;
    float unused;
};

struct mote_view_uniforms {
    mote_mat4 view_projection;
    mote_vec3 eye;
    float flags;
    mote_vec3 forward;
    float viewport_height;
    mote_vec3 right;
    float samples; /* in each pixel of the target */
    mote_vec3 up;
    float light_count;
    mote_vec3 pixel_right;
    float min_depth; /* of the viewport */
    mote_vec3 pixel_up;
    float max_depth;
    mote_vec3 fog_color;
    float fog_type;
    mote_vec3 ambient;
    float fog_start;
    mote_vec3 sun_color;
    float fog_end;
    mote_vec3 sun_direction;
    float fog_density;
    float viewport_width, time;
    mote_vec2 unused;
    mote_packed_light lights[GLSL_MAX_LIGHTS];
};

/* ---- Styles ---- */

#define MOTE_STYLE_ADDITIVE 0x0001
#define MOTE_STYLE_FOG_FADES 0x0002 /* fog makes it transparent, and lends it no colour */
#define MOTE_STYLE_POSED 0x0004
#define MOTE_STYLE_ROUNDED 0x0008
#define MOTE_STYLE_FOG 0x0010
#define MOTE_STYLE_STRIP 0x0020
#define MOTE_STYLE_CELLS 0x0040            /* the shader filters the image's edges, as for a flipbook */
#define MOTE_STYLE_TRIMMED 0x0080          /* quads shrink to `alpha_bounds` */
#define MOTE_STYLE_HIDDEN 0x0100           /* a texture is unavailable */
#define MOTE_STYLE_STRAIGHT 0x0200         /* the image's alpha is not premultiplied */
#define MOTE_STYLE_STRAIGHT_NORMALS 0x0400 /* nor is that of an impostor's normal map */
#define MOTE_STYLE_FLIPPED 0x0800          /* the image's bottom row comes first */
#define MOTE_STYLE_LINEAR 0x1000           /* sampling gives linear light */
#define MOTE_STYLE_HOST 0x2000             /* the game owns the texture, so its size is unknown */
#define MOTE_STYLE_PAGED 0x4000            /* the image is part of an atlas page */
#define MOTE_STYLE_DETAILED 0x8000         /* the records have an age, a life, a value and a seed */
#define MOTE_STYLE_SHADING 0x10000         /* `shading` is set */
#define MOTE_STYLE_TILED 0x20000           /* a strip's V comes from its `tile` */
/* The bit for V follows the one for U. An axis with neither is clamped. */
#define MOTE_STYLE_REPEAT_U 0x40000
#define MOTE_STYLE_REPEAT_V 0x80000
#define MOTE_STYLE_MIRROR_U 0x100000

/* The table of styles has this many in a row, each of this many texels. */
#define MOTE_STYLES_PER_ROW 128
#define MOTE_STYLE_TEXELS 10

/* A mote_style, and where its image is on the GPU. load_style in records.glsl follows this order. */
struct mote_packed_style {
    mote_vec3 point_scale;
    float geometry;
    mote_vec2 point_limits;
    float texture_key; /* numbers the list's GPU textures; -1 for solid white */
    float flags;
    mote_vec2 grid; /* columns and rows */
    mote_vec2 inset;
    float brightness, lit, soft, blend_frames;
    mote_vec2 near_fade;
    float depth_bias, depth_bias_share;
    float contour, hole;
    mote_vec2 contour_slopes; /* how much a distance field would rise across its whole texture */
    mote_vec4 alpha_bounds;   /* left, top, right and bottom of the visible texels, as in a record's `uv` */
    mote_vec2 cell_texels;
    float last_level;      /* the smallest mip level to read, which keeps cells apart */
    float block_side;      /* texels along a block of the page: 4 if it is compressed, else 1 */
    mote_vec2 page_corner; /* of the image's first level, in texels */
    mote_vec2 image_size;
    mote_vec2 page_texel; /* 1 / the page's size */
    mote_vec2 shading;    /* the column and the row of its mote_packed_shading, in the same table */
};

/* ---- Shadings, which follow the styles in their table ---- */

#define MOTE_LAYER_MAIN 0
#define MOTE_LAYER_NOISE 1
#define MOTE_LAYER_MASK 2
#define MOTE_LAYER_EROSION 3
#define MOTE_LAYER_OVERLAY 4
#define MOTE_LAYER_COUNT 5
#define MOTE_LAYER_TEXELS 6

/* A mote_uv, and then where its image is, as in a style. The main layer's image is the style's own. */
struct mote_packed_layer {
    mote_vec2 tiling, offset, scroll, slide, random_offset;
    float flags, texture_key;
    mote_vec2 page_corner, image_size, page_texel;
    float block_side, last_level;
    mote_vec2 random_tiling, random_scroll;
};

/* Bits of `features`. Bit n of the first is set if layer n has a texture to read. */
#define MOTE_SHADING_LAYERS 0x01E
#define MOTE_SHADING_ERODES 0x020
#define MOTE_SHADING_HAS_RAMP 0x040
#define MOTE_SHADING_HAS_RIM 0x080
#define MOTE_SHADING_BY_OPACITY 0x100
#define MOTE_SHADING_ANIMATES_UV 0x200

/* The texels at which the members start. */
#define MOTE_SHADING_HEAD 30
#define MOTE_SHADING_EDGE 31
#define MOTE_SHADING_RIM 32
#define MOTE_SHADING_RIM_OPACITY 33
#define MOTE_SHADING_RIM_FACE 34
#define MOTE_SHADING_RIM_TINTS 35
#define MOTE_SHADING_OVERLAY 37
#define MOTE_SHADING_GLOW 38
#define MOTE_SHADING_CURVES 39
#define MOTE_SHADING_RAMP 72
#define MOTE_SHADING_UV_CURVES 105

/* A mote_baked_shading. Colours include their brightness, and all but the ramp's are in the list's colour
 * space. */
struct mote_packed_shading {
    mote_packed_layer layers[MOTE_LAYER_COUNT];
    float features, softness, edge_width, glow_distance;
    mote_color edge_color;
    mote_vec3 rim_color;
    float rim_power;
    mote_vec2 rim_opacity;
    float rim_face_power, unused;
    mote_color rim_face_color;
    mote_color rim_tints[2]; /* facing the eye, and at the rim */
    /* For a premultiplied overlay b, a colour is multiplied by `x + y * b.a + z * b`, and gains `w * b`. */
    mote_vec4 overlay_weights;
    mote_color glow_color;
    mote_vec4 curves[GLSL_SHADING_SAMPLES]; /* the slide, the noise, the erosion and the distortion */
    mote_color ramp[GLSL_SHADING_SAMPLES];
    mote_vec4 uv_curves[GLSL_SHADING_SAMPLES]; /* what multiplies the tiling, and what is added */
};

/* ---- The table of one mesh ---- */

/* Each vertex is its position and colour, their end values, and then its normal in 16 bits a component and its
 * UV. After the vertices of every step of the morph comes a texel of indices for each triangle. */
#define MOTE_MESH_WIDTH 1024
#define MOTE_VERTEX_TEXELS 3

/* ---- Uniform block 1: one draw ---- */

struct mote_draw_uniforms {
    mote_packed_style style;                          /* for impostors, fields, swarms and meshes */
    mote_vec4 texture_keys[GLSL_MAX_DRAW_IMAGES / 4]; /* of each bound image; -2 if it is unused */
    mote_vec2 particle_count;                         /* of a swarm: the low and the high 16 bits */
    float batch_style;                                /* of every record; -1 if each has its own */
    float morph_count;                                /* of a mesh */
    float triangle_count, first_triangle;             /* of a mesh; the second is a texel of its table */
    float mesh_radius;
    float sides; /* a mote_sides. Any vertices past the triangles' draw them again, from the outside. */
};

/* ---- Uniform block 2, for a field: its planes, or its caps ---- */

/* A page of the members' table has the first 16 bytes of each member, and then the next 8 of each. */
#define MOTE_PAGE_MEMBERS 32
#define MOTE_PAGE_TEXELS 48

/* The members are those of mote_field_batch. */
struct mote_field_uniforms {
    mote_vec3 origin;
    float size_scale;
    mote_vec3 axis_x;
    float planes;
    mote_vec3 axis_y;
    float turning;
    mote_vec3 axis_z;
    float handedness;
    mote_vec3 right;
    float is_cap;
    mote_vec3 up;
    float edge_fade;
    mote_vec3 viewer;
    float phase;
    mote_vec3 lean;
    float cap_height;
    mote_color tint;
    float thin_from, range, fade, near_limit;
    mote_vec2 pivot;
    float plane_step, unused;
};

/* ---- Uniform block 2, for a swarm ---- */

/* An age is whole periods of this many seconds plus a remainder, so that floats stay precise after a week. */
#define SWARM_PERIOD 64
/* An instance of only four vertices would leave most of a GPU's lanes idle. */
#define SWARM_INSTANCE_QUADS 256
#define SWARM_TABLE_WIDTH 1024
#define SWARM_BATCH_ROWS 8 /* texels of one mote_swarm_batch_rows */

/* Values of `facing`. */
#define SWARM_FIXED 0
#define SWARM_TO_EYE 1
#define SWARM_ALONG_VELOCITY 2
#define SWARM_CAP 3
#define SWARM_TILT_TO_EYE 4

/* A vec2 is a range unless noted. Angles are in turns, and flags are 0 or 1. */
struct mote_swarm_params {
    /* From the swarm's space to the list's. */
    mote_vec3 origin;
    float scale;
    mote_quat orientation;

    /* Bounds that wrap are in the swarm's space. Those that kill are in each spawn batch's. */
    mote_vec3 box_origin;
    float outside;
    mote_quat box_orientation;
    mote_vec3 box_low;
    float drag;
    mote_vec3 box_high;
    float stretch;
    mote_vec3 acceleration;
    float size_scale;

    /* Spawning. */
    mote_vec3 shape_x;
    float shape;
    mote_vec3 shape_y;
    float surface;
    mote_vec3 shape_z;
    float radius;
    mote_vec3 shape_from;
    float hole;
    mote_vec3 shape_to;
    float shape_length;
    mote_vec2 arc, thickness;
    mote_vec3 velocity_min;
    float cone_depth;
    mote_vec3 velocity_max;
    float fans;
    mote_vec3 cone_x;
    float spread;
    mote_vec3 cone_y;
    float ends_size;
    mote_vec3 cone_z;
    float ends_rotation;
    mote_vec2 speed, radial, size, growth, width, height, rotation, spin;
    mote_color color_min, color_max, fade_min, fade_max, tint;

    /* The first texel in the table, and the one after the last. */
    mote_vec2 size_ramp, width_ramp, height_ramp, red_ramp, green_ramp, blue_ramp, alpha_ramp, batches;

    /* The quad. `plane`, and `yaw` times the rotation, turn it about `up`. `roll` times the rotation turns it
     * in its own plane. */
    mote_vec3 right;
    float facing;
    mote_vec3 up;
    float handedness;
    mote_vec3 viewer;
    float perspective;
    mote_vec2 pivot, depths;
    float plane, yaw, roll, cap_height;
    float first_frame, frames, frames_a_second, frames_a_life, frames_wrap, frames_blend;
    mote_vec2 mirror;
    mote_vec2 key; /* the emitter's random key: its low and its high 16 bits */
    float random_start, ends_color;

#ifndef VULKAN
    uint32_t particle_count; /* in all spawn batches; each takes a quad's vertices, alive or not */
#endif
};

#endif
