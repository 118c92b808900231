/* Making and ending the back end. */
#include "gl/backend.h"

enum { MAX_RING_BYTES = 1 << 30 };

static bool read_def(mote_gl_def *def, const mote_gl_def *given, mote_error *error)
{
    *def = mote_default_gl_def();
    if (!mote_read_def(def, sizeof *def, given, "mote_default_gl_def", error)) return false;
    def->allocator = mote_choose_allocator(&def->allocator);
    if (def->ring_bytes < sizeof(mote_record) || def->ring_bytes > MAX_RING_BYTES)
        return FAIL(error, MOTE_ERROR_INVALID, "ring_bytes must be from %zu to %d, not %zu",
                    sizeof(mote_record), MAX_RING_BYTES, def->ring_bytes);
    if (def->batch_limit == 0) return FAIL(error, MOTE_ERROR_INVALID, "batch_limit must be at least 1");
    return true;
}

/* It has the filters and mip levels of any other texture, because some drivers compile a shader again for each
 * mix of sampler states. */
static GLuint create_white(gl_state *state)
{
    uint8_t rgba[2 * 2 * 4];
    memset(rgba, 255, sizeof rgba);
    GLuint name = mote_gl_new_texture(state, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    mote_gl_upload_level(state, 0, (mote_image){rgba, 2, 2});
    mote_gl_upload_level(state, 1, (mote_image){rgba, 1, 1});
    return name;
}

/* It overrides the filters and the comparison of the host's depth texture, either of which can make it
 * unreadable. */
static GLuint create_depth_sampler(const gl_api *api)
{
    GLuint name = 0;
    api->GenSamplers(1, &name);
    api->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

static bool create_objects(mote_gl *gl, mote_error *error)
{
    gl_state state = {.api = &gl->api};
    mote_gl_take_error(&gl->api);
    mote_gl_borrow_objects(&state);
    mote_gl_create_ring(gl);
    mote_gl_create_field_objects(gl);
    mote_gl_create_swarm_objects(gl);
    gl->swarm_table = mote_gl_new_texture(&state, GL_NEAREST, GL_NEAREST);
    gl->style_table = mote_gl_new_texture(&state, GL_NEAREST, GL_NEAREST);
    gl->white = create_white(&state);
    gl->depth_sampler = create_depth_sampler(&gl->api);
    bool created = mote_gl_check(&gl->api, "making the ring's buffer", error) &&
                   mote_gl_create_programs(&gl->plain, &gl->api, NULL, error) &&
                   mote_gl_create_programs(&gl->rich, &gl->api, mote_gl_standard_shading, error);
    mote_gl_restore(&state);
    return created;
}

static mote_gl *create(gl_loader loader, const mote_gl_def *given, mote_error *error)
{
    mote_clear_error(error);
    if (!loader.addresses && !loader.procs) {
        mote_set_error(error, MOTE_ERROR_INVALID, "the OpenGL loader is NULL");
        return NULL;
    }
    mote_gl_def def;
    gl_api api = {0};
    if (!read_def(&def, given, error) || !mote_gl_load_api(&api, loader, error)) return NULL;
    mote_gl *gl = mote_allocate_zeroed(&def.allocator, sizeof *gl, error);
    if (!gl) return NULL;
    gl->api = api;
    gl->def = def;
    if (create_objects(gl, error)) return gl;
    mote_gl_destroy(gl);
    return NULL;
}

mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_def *def, mote_error *error)
{
    return create((gl_loader){.addresses = loader}, def, error);
}

mote_gl *mote_gl_create_from_procs(mote_gl_proc_loader *loader, const mote_gl_def *def, mote_error *error)
{
    return create((gl_loader){.procs = loader}, def, error);
}

void mote_gl_destroy(mote_gl *gl)
{
    if (!gl) return;
    mote_gl_destroy_textures(gl);
    mote_gl_destroy_materials(gl);
    mote_gl_free_pages(gl);
    mote_gl_destroy_programs(&gl->plain, &gl->api);
    mote_gl_destroy_programs(&gl->rich, &gl->api);
    gl->api.DeleteSamplers(1, &gl->depth_sampler);
    gl->api.DeleteTextures(1, &gl->white);
    gl->api.DeleteTextures(1, &gl->style_table);
    gl->api.DeleteVertexArrays(1, &gl->vertex_array);
    gl->api.DeleteVertexArrays(1, &gl->field_array);
    gl->api.DeleteVertexArrays(1, &gl->swarm_array);
    gl->api.DeleteTextures(1, &gl->swarm_table);
    gl->api.DeleteBuffers(1, &gl->field_indices);
    gl->api.DeleteBuffers(1, &gl->ring_buffer);
    mote_buffer_free(&gl->pictures, &gl->def.allocator);
    mote_buffer_free(&gl->styles, &gl->def.allocator);
    mote_free(&gl->def.allocator, gl, sizeof *gl);
}

void mote_gl_trim(mote_gl *gl)
{
    if (!gl) return;
    mote_gl_trim_textures(gl);
    mote_gl_trim_pages(gl);
}

const mote_error *mote_gl_error(const mote_gl *gl)
{
    static const mote_error no_back_end = {MOTE_ERROR_INVALID, "the mote_gl is NULL"};
    return gl ? &gl->error : &no_back_end;
}

mote_gl_stats mote_gl_get_stats(const mote_gl *gl)
{
    return gl ? gl->stats : (mote_gl_stats){0};
}
