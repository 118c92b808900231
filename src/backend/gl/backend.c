/* Creating and destroying the back end, and its calls outside a frame. */
#include "backend/gl/backend.h"

enum { MAX_RING_BYTES = 1 << 30 };

mote_gl_def mote_default_gl_def(void)
{
    const mote_renderer_def renderer = mote_default_renderer_def();
    return (mote_gl_def){.struct_size = sizeof(mote_gl_def),
                         .ring_bytes = renderer.max_draw_bytes,
                         .batch_limit = renderer.max_draw_records};
}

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

static void create_vertex_arrays(mote_gl *gl)
{
    static const mote_shader readers[] = {[MOTE_INPUT_RECORDS] = MOTE_SHADER_FULL,
                                          [MOTE_INPUT_FIELD] = MOTE_SHADER_FIELD,
                                          [MOTE_INPUT_SWARM] = MOTE_SHADER_SWARM_FULL,
                                          [MOTE_INPUT_MESH] = MOTE_SHADER_MESH};
    const gl_api *api = &gl->api;
    api->GenBuffers(1, &gl->quad_indices);
    api->GenVertexArrays(COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    for (size_t input = 0; input < COUNT_OF(gl->vertex_arrays); input++) {
        api->BindVertexArray(gl->vertex_arrays[input]);
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->quad_indices);
        for (int i = mote_get_vertex_input((mote_pipeline){.shader = readers[input]}).attribute_count;
             i-- > 0;) {
            api->EnableVertexAttribArray((GLuint)i);
            api->VertexAttribDivisor((GLuint)i, 1);
        }
    }
    uint16_t indices[MOTE_QUAD_INDEX_COUNT];
    mote_write_quad_indices(indices);
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

/* Its storage is allocated now so that running out of memory is reported, which no frame checks for. */
static void create_ring(mote_gl *gl)
{
    gl->ring = (mote_ring){.capacity = gl->def.ring_bytes, .batch_limit = SIZE_MAX};
    gl->api.GenBuffers(1, &gl->ring_buffer);
    gl->api.BindBuffer(GL_ARRAY_BUFFER, gl->ring_buffer);
    gl->api.BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)gl->ring.capacity, NULL, GL_STREAM_DRAW);
}

/* Overrides the filters and the comparison of the host's depth and colour textures, either of which can make
 * them unreadable. */
static void create_scene_sampler(mote_gl *gl)
{
    gl->api.GenSamplers(1, &gl->scene_sampler);
    gl->api.SamplerParameteri(gl->scene_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->api.SamplerParameteri(gl->scene_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static bool create_renderer(mote_gl *gl, mote_error *error)
{
    mote_renderer_def def = mote_default_renderer_def();
    def.device = mote_gl_device(gl);
    def.max_draw_records = gl->def.batch_limit;
    def.max_draw_bytes = gl->def.ring_bytes;
    def.allocator = gl->def.allocator;
    gl->renderer = mote_renderer_create(&def, error);
    return gl->renderer != NULL;
}

static bool create_objects(mote_gl *gl, mote_error *error)
{
    gl->state = new_state(gl);
    mote_gl_take_error(&gl->api);
    mote_gl_save_objects(&gl->state);
    mote_gl_create_marker(gl);
    create_vertex_arrays(gl);
    create_ring(gl);
    create_scene_sampler(gl);
    const bool created = mote_gl_check(&gl->api, "creating the vertex buffer", error) &&
                         create_renderer(gl, error) &&
                         mote_gl_create_programs(&gl->programs, &gl->api, NULL, error);
    mote_gl_restore(&gl->state);
    return created;
}

static void destroy(mote_gl *gl)
{
    mote_renderer_destroy(gl->renderer);
    mote_gl_free_bindings(gl);
    mote_gl_free_copy(gl, &gl->scene_copy);
    mote_gl_free_copy(gl, &gl->depth_copy);
    mote_gl_destroy_materials(gl);
    mote_gl_destroy_programs(&gl->programs, &gl->api);
    gl->api.DeleteShader(gl->marker);
    gl->api.DeleteSamplers(1, &gl->scene_sampler);
    gl->api.DeleteVertexArrays(COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    gl->api.DeleteBuffers(1, &gl->quad_indices);
    gl->api.DeleteBuffers(1, &gl->ring_buffer);
    mote_free(&gl->def.allocator, gl, sizeof *gl);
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
    destroy(gl);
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
    mote_gl_disown_lost_objects(gl);
    destroy(gl);
}

bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect)
{
    if (!gl || !mote_gl_check_ownership(gl, OWNS_SHARED)) return false;
    mote_error error;
    gl->state = new_state(gl);
    const bool prepared = mote_renderer_prepare(gl->renderer, effect, &error);
    mote_gl_restore(&gl->state);
    if (!prepared) gl->error = error;
    return prepared;
}

void mote_gl_trim(mote_gl *gl)
{
    if (!gl || mote_gl_find_ownership(gl) == OWNS_NOTHING) return;
    gl->state = new_state(gl);
    mote_renderer_trim(gl->renderer);
    mote_gl_restore(&gl->state);
}

void mote_gl_set_samples(mote_gl *gl, int samples)
{
    if (gl) gl->samples = samples;
}

const mote_error *mote_gl_error(const mote_gl *gl)
{
    static const mote_error no_back_end = {MOTE_ERROR_INVALID, "the mote_gl is NULL"};
    return gl ? &gl->error : &no_back_end;
}

mote_gl_stats mote_gl_get_stats(const mote_gl *gl)
{
    if (!gl) return (mote_gl_stats){0};
    const mote_renderer_stats held = mote_renderer_get_stats(gl->renderer);
    return (mote_gl_stats){.draw_calls = gl->draw_calls,
                           .quads = gl->quads,
                           .textures = held.images,
                           .texture_bytes = held.image_bytes,
                           .field_bytes = held.field_bytes,
                           .meshes = held.meshes,
                           .mesh_bytes = held.mesh_bytes};
}
