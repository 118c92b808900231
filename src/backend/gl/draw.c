/* Replays the renderer's commands. */
#include "backend/gl/backend.h"

#include "render/instance_data.h"

/* One replay, and what it has made current so far. */
typedef struct replay {
    mote_gl *gl;
    const mote_commands *commands;
    const gl_copy_source *scene;
    const gl_material *warming; /* in a warm-up: the material to draw with, whose callback is not run */
    const gl_program *program;
    const mote_pipeline *pipeline;
    GLuint on_unit[DEPTH_UNIT];
    bool has_scene_sampler; /* on SCENE_COLOR_UNIT */
} replay;

/* ---- Instance data ---- */

/* Appends to the ring, and never writes what the GPU may be reading. */
static bool upload_by_mapping(mote_gl *gl, const mote_draw_command *draws, size_t count, size_t bytes,
                              size_t *offset)
{
    const gl_api *api = &gl->api;
    const mote_ring_span span = mote_ring_next(&gl->ring, bytes, 1);
    MOTE_ASSERT(span.count == bytes);
    if (span.discard) api->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)gl->ring.capacity, NULL, GL_STREAM_DRAW);
    char *to = api->MapBufferRange(GL_ARRAY_BUFFER, (ptrdiff_t)span.offset, (ptrdiff_t)bytes,
                                   GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (to) copy_instance_data(to, draws, count);
    *offset = span.offset;
    if (to && api->UnmapBuffer(GL_ARRAY_BUFFER)) return true;
    gl->ring.offset = gl->ring.capacity; /* so that the next frame starts with new storage */
    return FAIL(&gl->error, MOTE_ERROR_GRAPHICS,
                "OpenGL could not map the ring's buffer: it is out of memory, or the context was lost");
}

/* Fills new storage of just the size needed, before any draw reads it. ANGLE on Metal copies a whole buffer to
 * change part of one that is in use, and a browser clears all the storage that is asked for. */
static void upload_by_copying(const gl_api *api, const mote_draw_command *draws, size_t count, size_t bytes)
{
    for (size_t i = 0, done = 0; done < bytes;) {
        const char *start = draws[i].instances.data;
        size_t size = draws[i++].instances.size;
        while (size > 0 && i < count && draws[i].instances.data == start + size)
            size += draws[i++].instances.size;
        if (size == 0) continue;
        if (done == 0)
            api->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)bytes, size == bytes ? start : NULL, GL_STREAM_DRAW);
        if (size < bytes) api->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)done, (ptrdiff_t)size, start);
        done += size;
    }
}

static void point_attributes(const gl_api *api, mote_pipeline pipeline, size_t offset)
{
    static const GLenum types[] = {[MOTE_ATTRIBUTE_FLOAT] = GL_FLOAT,
                                   [MOTE_ATTRIBUTE_UINT] = GL_UNSIGNED_INT,
                                   [MOTE_ATTRIBUTE_UNORM8] = GL_UNSIGNED_BYTE,
                                   [MOTE_ATTRIBUTE_UNORM16] = GL_UNSIGNED_SHORT};
    const mote_vertex_input input = mote_get_vertex_input(pipeline);
    for (int i = 0; i < input.attribute_count; i++) {
        const mote_attribute *attribute = &input.attributes[i];
        const GLenum type = types[attribute->type];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): as OpenGL wants it */
        const void *pointer = (const void *)(uintptr_t)(offset + attribute->offset);
        if (type == GL_UNSIGNED_INT)
            api->VertexAttribIPointer((GLuint)i, attribute->components, type, (GLsizei)input.stride, pointer);
        else
            api->VertexAttribPointer((GLuint)i, attribute->components, type, type != GL_FLOAT,
                                     (GLsizei)input.stride, pointer);
    }
}

/* ---- One draw ---- */

static void set_block(const replay *now, const mote_draw_command *draw, int block)
{
    const mote_bytes *values = &draw->uniforms[block];
    if (values->size)
        now->gl->api.Uniform4fv(now->program->blocks[block], (GLsizei)(values->size / 16), values->data);
}

/* Returns false if the material being warmed up has no version of the draw's shader. */
static bool use_program(replay *now, const mote_draw_command *draw)
{
    const gl_material *material =
        draw->has_material ? mote_gl_find_material(now->gl, draw->material) : now->warming;
    const gl_program *program =
        &(material ? &material->programs : &now->gl->programs)->of[draw->pipeline.shader];
    if (program == now->program || !program->name) return program->name != 0;
    now->program = program;
    now->gl->api.UseProgram(program->name);
    set_block(now, draw, 0);
    if (material && material->set && !now->warming) material->set(program->name, material->context);
    return true;
}

static void bind_texture(replay *now, int unit, mote_gpu_texture texture)
{
    if (!texture || texture == now->on_unit[unit]) return;
    now->on_unit[unit] = (GLuint)texture;
    mote_gl_use_texture(&now->gl->state, (GLuint)unit, (GLuint)texture);
}

static void bind_textures(replay *now, const mote_draw_command *draw, mote_shader_info shader)
{
    bind_texture(now, TABLE_UNIT, draw->table);
    for (int i = 0; i < shader.image_count; i++) bind_texture(now, FIRST_IMAGE_UNIT + i, draw->images[i]);
    if (shader.shading) bind_texture(now, SHADINGS_UNIT, now->commands->shadings);
    if (shader.distort) bind_texture(now, SCENE_COLOR_UNIT, now->commands->scene_color);
    if (shader.distort != now->has_scene_sampler)
        mote_gl_use_sampler(&now->gl->state, SCENE_COLOR_UNIT, shader.distort ? now->gl->scene_sampler : 0);
    now->has_scene_sampler = shader.distort;
}

static void issue(replay *now, const mote_draw_command *draw, size_t offset)
{
    mote_gl *gl = now->gl;
    const mote_pipeline *pipeline = &draw->pipeline, *previous = now->pipeline;
    const mote_shader_info shader = mote_get_shader_info(pipeline->shader);
    if (!use_program(now, draw)) return;
    if (draw->copy_scene && now->scene->buffer) mote_gl_copy_scene(gl, now->scene);
    if (!previous || previous->blend != pipeline->blend || previous->depth_test != pipeline->depth_test)
        mote_gl_set_pipeline(&gl->state, *pipeline);
    if (!previous || previous->shader != pipeline->shader)
        gl->api.BindVertexArray(gl->vertex_arrays[shader.input]);
    now->pipeline = pipeline;
    for (int block = 1; block < MOTE_UNIFORM_BLOCKS; block++) set_block(now, draw, block);
    bind_textures(now, draw, shader);
    point_attributes(&gl->api, *pipeline, offset);
    if (draw->index_count)
        gl->api.DrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_SHORT, NULL,
                                      (GLsizei)draw->instance_count);
    else
        gl->api.DrawArraysInstanced(shader.input == MOTE_INPUT_MESH ? GL_TRIANGLES : GL_TRIANGLE_STRIP, 0,
                                    (GLsizei)draw->vertex_count, (GLsizei)draw->instance_count);
}

/* ---- All the draws ---- */

/* Saves all the state that the commands will change, so that nothing is queried once drawing has begun. */
static void begin(mote_gl *gl, const mote_commands *commands)
{
    int images = 0;
    bool reads_depth = false, reads_shadings = false, reads_color = false;
    for (size_t i = 0; i < commands->draw_count; i++) {
        const mote_shader_info shader = mote_get_shader_info(commands->draws[i].pipeline.shader);
        if (shader.image_count > images) images = shader.image_count;
        reads_depth |= shader.full;
        reads_shadings |= shader.shading;
        reads_color |= shader.distort;
    }
    mote_gl_begin_pipeline(&gl->state, &gl->def, commands);
    mote_gl_save_objects(&gl->state);
    for (int unit = 0; unit < FIRST_IMAGE_UNIT + images; unit++) mote_gl_use_unit(&gl->state, (GLuint)unit);
    if (reads_shadings) mote_gl_use_unit(&gl->state, SHADINGS_UNIT);
    if (reads_color) mote_gl_use_unit(&gl->state, SCENE_COLOR_UNIT);
    if (reads_depth) {
        mote_gl_use_texture(&gl->state, DEPTH_UNIT, (GLuint)commands->scene_depth);
        mote_gl_use_sampler(&gl->state, DEPTH_UNIT, gl->scene_sampler);
    }
    gl->api.BindBuffer(GL_ARRAY_BUFFER, gl->ring_buffer);
}

/* Uploads as many draws' data as the ring holds, issues those, and repeats. */
static bool issue_all(replay *now)
{
    mote_gl *gl = now->gl;
    const mote_commands *commands = now->commands;
    for (size_t first = 0, count; first < commands->draw_count; first += count) {
        const mote_draw_command *draws = commands->draws + first;
        size_t bytes, offset = 0;
        count = count_draws_that_fit(draws, commands->draw_count - first, gl->ring.capacity, &bytes);
        /* Mapping waits for a threaded driver, as a query does. */
        if (!gl->api.has[GL_MAPPING] || gl->def.no_queries)
            upload_by_copying(&gl->api, draws, count, bytes);
        else if (bytes > 0 && !upload_by_mapping(gl, draws, count, bytes, &offset))
            return false;
        for (size_t i = 0; i < count; offset += draws[i++].instances.size) issue(now, &draws[i], offset);
    }
    return true;
}

static bool check_framebuffer(mote_gl *gl)
{
    if (gl->def.reset_state || gl->def.no_queries) return true;
    const GLenum status = gl->api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           FAIL(&gl->error, MOTE_ERROR_GRAPHICS, "the bound framebuffer is not complete: its status is 0x%04X",
                status);
}

/* Returns false, and leaves the depth texture out, if the game has deleted it. */
static bool describe_target(mote_gl *gl, const mote_draw_list *list, mote_render_target *target)
{
    static const mote_scene_depth forms[] = {[MOTE_GL_DEPTH_BUFFER] = MOTE_SCENE_DEPTH_MINUS_ONE_TO_ONE,
                                             [MOTE_GL_DEPTH_ZERO_TO_ONE] = MOTE_SCENE_DEPTH_ZERO_TO_ONE,
                                             [MOTE_GL_DEPTH_METRES] = MOTE_SCENE_DEPTH_METRES};
    *target = (mote_render_target){
        .samples = gl->samples, .scene_depth = gl->depth_texture, .depth_holds = forms[gl->depth_holds]};
    if (gl->def.no_queries) return true;
    target->samples = list->field_count > 0 ? mote_gl_count_samples(&gl->api) : 0;
    if (!gl->depth_texture || gl->api.IsTexture(gl->depth_texture)) return true;
    target->scene_depth = 0;
    return FAIL(&gl->error, MOTE_ERROR_STALE, "the depth texture, %u, was deleted", gl->depth_texture);
}

/* Leaves the target with no colour texture unless the list has distortion. Returns false if there is none to
 * have. */
static bool find_scene_color(mote_gl *gl, const mote_draw_list *list, mote_render_target *target,
                             gl_copy_source *scene)
{
    size_t plain = 0;
    while (plain < list->batch_count && !list->batches[plain].distort) plain++;
    if (plain == list->batch_count) return true;
    if (gl->color_texture && !gl->def.no_queries && !gl->api.IsTexture(gl->color_texture))
        return FAIL(&gl->error, MOTE_ERROR_STALE, "the scene's colour texture, %u, was deleted",
                    gl->color_texture);
    if (!gl->color_texture && !mote_gl_begin_scene_copy(gl, list->linear, scene)) return false;
    target->scene_color = scene->buffer ? gl->scene_copy.texture : gl->color_texture;
    return true;
}

bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list)
{
    if (!gl) return false;
    gl->draw_calls = gl->quads = 0;
    if (!gl->def.no_queries && !mote_gl_check_ownership(gl, OWNS_ALL)) return false;
    const bool has_quads = list && (list->batch_count > 0 || list->field_count > 0);
    if (has_quads && !check_framebuffer(gl)) return false;
    mote_render_target target = {0};
    bool complete = !has_quads || describe_target(gl, list, &target);

    mote_commands commands;
    mote_error error;
    gl_copy_source scene = {0};
    gl->state = new_state(gl);
    if (has_quads) complete &= find_scene_color(gl, list, &target, &scene);
    if (!mote_renderer_build(gl->renderer, list, &target, &commands, &error)) {
        gl->error = error;
        complete = false;
    }
    if (commands.draw_count > 0) begin(gl, &commands);
    const bool issued = issue_all(&(replay){.gl = gl, .commands = &commands, .scene = &scene});
    mote_gl_restore(&gl->state);
    if (!issued) return false;
    gl->draw_calls = commands.draw_count;
    gl->quads = commands.quad_count;
    return complete;
}

bool mote_gl_warm_up(mote_gl *gl)
{
    if (!gl || !mote_gl_check_ownership(gl, OWNS_ALL) || !check_framebuffer(gl)) return false;
    mote_commands commands;
    mote_error error;
    if (!mote_renderer_warm_up(gl->renderer, &commands, &error)) {
        gl->error = error;
        return false;
    }
    gl->state = new_state(gl);
    begin(gl, &commands);
    replay now = {.gl = gl, .commands = &commands, .scene = &(gl_copy_source){0}};
    bool issued = issue_all(&now);
    const gl_material *materials = gl->materials.data;
    for (size_t i = 0; issued && i < gl->materials.size / sizeof *materials; i++) {
        now.warming = &materials[i];
        issued = issue_all(&now);
    }
    mote_gl_restore(&gl->state);
    return issued;
}
