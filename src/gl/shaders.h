/* The programs that turn records into pixels, and the data that they expect. */
#ifndef MOTE_GL_SHADERS_H
#define MOTE_GL_SHADERS_H

#include "gl/api.h"

enum {
    /* Textures that one draw call can use. Every context has 16 units for a fragment shader. */
    POOL_LIMIT = 12,
    POOL_SIZE_COUNT = 3,
    STYLE_UNIT = 0,
    FIRST_POOL_UNIT = 1,
    DEPTH_UNIT = FIRST_POOL_UNIT + POOL_LIMIT,
    /* The programs of fields and impostors have one picture, and so have units to spare. */
    MEMBER_SLOT = 1,
    NORMAL_SLOT = 2,
    STYLES_PER_ROW = 256
};
_Static_assert((int)DEPTH_UNIT < (int)MOTE_GL_FIRST_HOST_UNIT, "the units from there on are the host's");

enum {
    STYLE_ADDITIVE = 1 << 0,
    STYLE_MULTIPLY = 1 << 1,
    STYLE_STRAIGHT = 1 << 2,
    STYLE_FLIPPED = 1 << 3,
    STYLE_HIDDEN = 1 << 4,
    STYLE_LINEAR = 1 << 5, /* its texture needs no decoding */
    STYLE_POSED = 1 << 6,
    STYLE_ROUNDED = 1 << 7,
    STYLE_FOG = 1 << 8,
    STYLE_RICH = 1 << 9, /* the plain programs cannot draw it */
    STYLE_TRIMMED = 1 << 10,
    STYLE_STRIP = 1 << 11
};

/* A style as the vertex shader reads it: RGBA32F texels, in a table with STYLES_PER_ROW to a row. */
typedef struct gl_style {
    float point_scale[3], geometry;
    float point_limits[2], picture, flags;
    float grid[2], inset[2];
    float brightness, lit, soft, blend_frames;
    float near_fade[2], depth_bias, depth_bias_share;
    float contour, hole, contour_slopes[2]; /* what a distance field would rise by, across its whole texture */
    /* These two rows come last. */
    float trim[4]; /* left, top, right and bottom of the ink, as a record's `uv` has them */
    float cell_texels[2], unused[2];
} gl_style;

enum { STYLE_TEXELS = sizeof(gl_style) / sizeof(float[4]) };
_Static_assert(STYLES_PER_ROW *STYLE_TEXELS <= 2048, "a row of the table fits any GPU");

typedef enum gl_uniform {
    UNIFORM_VIEW_PROJECTION,
    UNIFORM_EYE,
    UNIFORM_RIGHT,
    UNIFORM_UP,
    UNIFORM_PIXEL_RIGHT,
    UNIFORM_PIXEL_UP,
    UNIFORM_VIEWPORT_HEIGHT,
    UNIFORM_BATCH_STYLE,
    UNIFORM_POOL_PICTURES,
    /* Those of the rich programs alone: */
    UNIFORM_FORWARD,
    UNIFORM_SWITCHES,
    UNIFORM_FOG,
    UNIFORM_LIGHTING,
    /* Those of the field programs alone: */
    UNIFORM_STYLE,
    UNIFORM_FIELD,
    UNIFORM_SAMPLES,
    /* Of the impostor programs alone: */
    UNIFORM_IMPOSTOR,
    /* And of the swarms', which have UNIFORM_STYLE too: */
    UNIFORM_RECIPE,
    UNIFORM_BIRTHS,
    UNIFORM_COUNT
} gl_uniform;

/* UNIFORM_SWITCHES is these, with the number of point lights above them. */
enum {
    SWITCH_ORTHOGRAPHIC = 1 << 0,
    SWITCH_REVERSED_DEPTH = 1 << 1,
    SWITCH_LINEAR = 1 << 2,
    SWITCH_FOG_BY_DEPTH = 1 << 3,
    SWITCH_SCENE_DEPTH = 1 << 4,
    SWITCH_DEPTH_ZERO_TO_ONE = 1 << 5,
    SWITCH_DEPTH_METRES = 1 << 6,
    LIGHT_COUNT_SHIFT = 8
};

/* UNIFORM_LIGHTING is the ambient, the sun's colour and its direction, and then each light's place and colour.
 */
enum { LIGHTING_VECTORS = 3 + 2 * MOTE_MAX_LIGHTS };

typedef struct gl_vector {
    mote_vec3 xyz;
    float w;
} gl_vector;

/* UNIFORM_FIELD: a mote_field_batch, for the call that draws its planes or the one that draws its caps. */
typedef struct gl_field {
    gl_vector origin_scale, x_planes, y_turning, z_handedness;
    gl_vector right_cap, up_edge, viewer_phase, lean;
    float thin_from, range, fade, cap_height;
    mote_color tint;
    mote_vec2 pivot;
    float near_limit, plane_step;
} gl_field;

enum { FIELD_VECTORS = sizeof(gl_field) / sizeof(float[4]) };

typedef struct gl_program {
    GLuint name;
    int pool_size;
    bool rich, cutout;
    GLint uniforms[UNIFORM_COUNT];
} gl_program;

/* A discard costs the early depth test, and each further sampler costs time, so each has programs of its own.
 * It holds nothing but programs. */
typedef struct gl_programs {
    gl_program variants[2][POOL_SIZE_COUNT];    /* [cutout][smallest pool first] */
    gl_program swarms[2];                       /* [cutout] */
    gl_program field, impostor, impostor_field; /* among rich ones */
} gl_programs;

/* The stages' sources, in pieces that each compiler takes as one string. They end in NULL. */
extern const char *const mote_gl_vertex_source[], *const mote_gl_fragment_source[];

/* The pieces of them that are under MOTE_FIELD (glsl_fields.c). */
extern const char mote_gl_member_inputs[], mote_gl_member_formulas[], mote_gl_member_quads[],
    mote_gl_member_fragments[];

/* Those under MOTE_IMPOSTOR (glsl_impostors.c). */
extern const char mote_gl_impostor_varyings[], mote_gl_impostor_corners[], mote_gl_impostor_fragments[];

/* And under MOTE_SWARM (glsl_swarms.c). */
extern const char mote_gl_hashing[], mote_gl_swarm_inputs[], mote_gl_swarm_births[], mote_gl_swarm_motion[],
    mote_gl_swarm_looks[], mote_gl_swarm_quads[];

/* An instance of four vertices would leave most of a GPU's lanes idle. */
enum { SWARM_INSTANCE_QUADS = 256, SWARM_TABLE_WIDTH = 1024 };

/* Writes the macros by which those pieces read a recipe (swarms.c). */
void mote_gl_name_recipe(char *text, size_t size);

/* ink.c */
extern const char mote_gl_trimming[];

/* Mote's own `shade`. */
extern const char mote_gl_standard_shading[];

/* Rich programs, which draw any style, around the `shade` in `shading`; for NULL, the plain ones. It changes
 * the current program. After a failure, they must still be destroyed. */
bool mote_gl_create_programs(gl_programs *programs, const gl_api *api, const char *shading, mote_error *error);
void mote_gl_destroy_programs(const gl_programs *programs, const gl_api *api);

/* The cheapest that can draw with that many textures, which is at most POOL_LIMIT. */
const gl_program *mote_gl_choose_program(const gl_programs *programs, bool cutout, int texture_count);

#endif
