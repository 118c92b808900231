/* What the files of the OpenGL back end share. */
#ifndef MOTE_GL_BACKEND_H
#define MOTE_GL_BACKEND_H

#include "base/memory.h"
#include "gl/ink.h"
#include "gl/pages.h"
#include "gl/shaders.h"
#include "gl/state.h"

/* A texture as one draw uses it. They are numbered as the list's textures are, with solid white after them. */
typedef struct gl_picture {
    GLuint name;
    unsigned int style_flags;
    gl_ink *ink; /* NULL unless it is a copy of Mote's */
    size_t pool; /* the latest that holds it, counting from 1 in each draw */
} gl_picture;

typedef struct gl_material {
    uint32_t id;
    gl_programs programs;
    mote_gl_material_setter *set;
    void *context;
} gl_material;

struct mote_gl {
    gl_api api;
    mote_gl_def def; /* with a chosen allocator */
    mote_error error;
    mote_gl_stats stats;

    gl_programs plain, rich;
    mote_buffer materials; /* gl_material */
    GLuint depth_texture, depth_sampler;
    mote_gl_depth depth_holds;
    GLuint vertex_array, ring_buffer, style_table, white;
    GLuint field_array, field_indices;
    GLuint swarm_array, swarm_table;
    size_t swarm_table_lines;
    size_t style_rows; /* that the table has room for */
    mote_ring ring;
    gl_pages pages;

    mote_buffer copies;   /* the GPU's copies of textures, in order of the texture's address */
    mote_buffer bindings; /* the host's textures */
    mote_buffer pictures; /* gl_picture, for the list being drawn */
    mote_buffer styles;   /* gl_style: what the table holds, in whole rows if it has several */
};

/* draw.c */

/* One call of mote_gl_draw. */
typedef struct gl_drawing {
    mote_gl *gl;
    const mote_draw_list *list;
    gl_state state;
    gl_picture *pictures;
    const gl_program *program;
    GLuint on_unit[POOL_LIMIT];
    size_t pool_count;
    bool has_depth, depth_bound; /* the host's texture of it */
} gl_drawing;

bool mote_gl_check_framebuffer(mote_gl *gl);

/* Makes it current, with the list's uniforms. `material` may be NULL. */
void mote_gl_use_program(gl_drawing *draw, const gl_program *program, const gl_material *material);

/* Binds a texture to one of the pool's units. */
void mote_gl_use_pool_unit(gl_drawing *draw, int index, GLuint texture);

/* Gives the current program, which is for impostors, a style's normals and numbers. */
void mote_gl_use_impostor(gl_drawing *draw, const mote_style *style);

static inline size_t picture_of(const mote_draw_list *list, size_t style)
{
    uint32_t texture = list->styles[style].texture;
    return texture == MOTE_NO_TEXTURE ? list->texture_count : texture;
}

/* fields.c */

/* Both need the state's objects borrowed, and leave the ring bound. */
void mote_gl_create_field_objects(mote_gl *gl);
bool mote_gl_draw_fields(gl_drawing *draw);

/* swarms.c */

/* After the fields' objects, and likewise. */
void mote_gl_create_swarm_objects(mote_gl *gl);

/* It displaces the table of styles. */
bool mote_gl_upload_swarms(gl_drawing *draw);

/* Under the batch's state. */
void mote_gl_draw_swarm(gl_drawing *draw, const mote_batch *batch);

/* textures.c */

/* An empty texture, clamped to its edge, and bound to STYLE_UNIT. */
GLuint mote_gl_new_texture(gl_state *state, GLint min_filter, GLint mag_filter);

/* Fills a level of the bound texture. */
void mote_gl_upload_level(gl_state *state, int level, mote_image image);

/* Uploads the texture if this is its first use. A picture that cannot be had is a hidden one. */
bool mote_gl_find_picture(mote_gl *gl, gl_state *state, mote_texture *texture, gl_picture *picture);

/* Frees the copies of those that are gone. */
void mote_gl_trim_textures(mote_gl *gl);

void mote_gl_destroy_textures(mote_gl *gl);

/* materials.c */

/* NULL if the game has no shading of its own for it. */
gl_material *mote_gl_find_material(const mote_gl *gl, uint32_t id);

void mote_gl_destroy_materials(mote_gl *gl);

/* stream.c */

/* Both need the state's objects borrowed, and leave the ring's buffer and vertex array bound. */
void mote_gl_create_ring(mote_gl *gl);
void mote_gl_bind_ring(const mote_gl *gl);

/* Writes as many of the elements as one span of the bound ring holds; none on failure. */
mote_ring_span mote_gl_write_ring(mote_gl *gl, const void *elements, size_t count, size_t stride);

/* Streams records through the bound ring, and draws them with the current program. */
bool mote_gl_stream(mote_gl *gl, const mote_batch *batch, size_t first, size_t count);

#endif
