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
    /* A row then fits the smallest limit on a texture's side, 2048. */
    STYLES_PER_ROW = 1024
};

enum { STYLE_ADDITIVE = 1, STYLE_STRAIGHT = 2, STYLE_FLIPPED = 4, STYLE_HIDDEN = 8 };

/* A style as the vertex shader reads it: RGBA32F texels, in a table with STYLES_PER_ROW to a row. */
typedef struct gl_style {
    float point_scale[3], geometry;
    float point_limits[2], picture, flags;
} gl_style;

enum { STYLE_TEXELS = sizeof(gl_style) / sizeof(float[4]) };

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
    UNIFORM_COUNT
} gl_uniform;

typedef struct gl_program {
    GLuint name;
    int pool_size;
    GLint uniforms[UNIFORM_COUNT];
} gl_program;

/* A discard costs the early depth test, and each further sampler costs time, so each has programs of its own.
 */
typedef struct gl_programs {
    gl_program variants[2][POOL_SIZE_COUNT]; /* [cutout][smallest pool first] */
} gl_programs;

/* Changes the current program. After a failure, they must still be destroyed. */
bool mote_gl_create_programs(gl_programs *programs, const gl_api *api, mote_error *error);
void mote_gl_destroy_programs(const gl_programs *programs, const gl_api *api);

/* The cheapest that can draw with that many textures, which is at most POOL_LIMIT. */
const gl_program *mote_gl_choose_program(const gl_programs *programs, bool cutout, int texture_count);

#endif
