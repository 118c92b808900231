/* Borrowing the host's OpenGL state. Each part is saved when it is first changed, so a call pays only for what
 * it touches. */
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "gl/api.h"

enum { STATE_UNITS = 16, STATE_DRAW_BUFFERS = 16, STATE_UNPACK_VALUES = 7 };

typedef struct gl_blending {
    GLint source_rgb, target_rgb, source_alpha, target_alpha, equation_rgb, equation_alpha;
} gl_blending;

/* Start one as `{.api = api}`, and end it with mote_gl_restore. */
typedef struct gl_state {
    const gl_api *api;

    uint32_t borrowed_units, own_samplers; /* a bit for each unit */
    GLint active_unit, textures[STATE_UNITS], samplers[STATE_UNITS];

    bool unpack_borrowed;
    GLint unpack_buffer, unpack[STATE_UNPACK_VALUES];

    bool objects_borrowed;
    GLint program, vertex_array, array_buffer;

    bool pipeline_borrowed;
    bool resets;           /* it goes back to GL's defaults, not to the host's values */
    uint32_t switched_off; /* a bit for each switch that the host had on */
    bool switched_srgb_on;
    bool blend, depth_test;
    GLboolean depth_mask, color_masks[STATE_DRAW_BUFFERS][4];
    GLint depth_function, polygon_modes[2];
    gl_blending blending;
} gl_state;

/* Makes `unit` the active one, with `texture` on it and no sampler object. */
void mote_gl_use_texture(gl_state *state, GLuint unit, GLuint texture);

/* For a unit that is in use. */
void mote_gl_use_sampler(gl_state *state, GLuint unit, GLuint sampler);

/* Uploads then read tightly packed rows from memory. */
void mote_gl_borrow_unpacking(gl_state *state);

/* The program, the vertex array and the array buffer may then be changed. */
void mote_gl_borrow_objects(gl_state *state);

/* Turns off all that stands between a triangle and the first draw buffer. */
void mote_gl_borrow_pipeline(gl_state *state, const mote_gl_def *def, const mote_draw_list *list);

/* The part of the borrowed pipeline that differs between batches. */
void mote_gl_set_batch_state(const gl_state *state, const mote_batch *batch);

/* Of the bound framebuffer; 0 without multisampling. */
int mote_gl_count_samples(const gl_api *api);

/* Within the state of a cutout batch. It must be turned off again. */
void mote_gl_set_alpha_to_coverage(const gl_state *state, bool on);

void mote_gl_restore(const gl_state *state);

#endif
