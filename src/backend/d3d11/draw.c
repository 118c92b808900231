/* Replays the renderer's commands. */
#include "backend/d3d11/state.h"

#include "render/instance_data.h"

/* One replay, and what it has made current so far. */
typedef struct replay {
    mote_d3d11 *d3d;
    const mote_commands *commands;
    const d3d11_scene_copy *scene_copy; /* NULL unless the back end copies the target */
    const d3d11_material *warming;      /* in a warm-up: the material to draw with */
    d3d11_list_states states;
    UINT stencil_reference;
    const mote_pipeline *pipeline;
    const d3d11_material *material;
    size_t draw_calls;
} replay;

/* ---- Buffers ---- */

static char *map(mote_d3d11 *d3d, ID3D11Buffer *buffer, D3D11_MAP how)
{
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    const HRESULT result = ID3D11DeviceContext_Map(d3d->context, (ID3D11Resource *)buffer, 0, how, 0, &mapped);
    return mote_d3d11_check(d3d, result, "a mapping of a dynamic buffer", &d3d->error) ? mapped.pData : NULL;
}

/* Appends to the ring, and never writes what the GPU may be reading. */
static bool upload_instances(mote_d3d11 *d3d, const mote_draw_command *draws, size_t count, size_t bytes,
                             size_t *offset)
{
    const mote_ring_span span = mote_ring_next(&d3d->ring, bytes, 1);
    MOTE_ASSERT(span.count == bytes);
    char *to =
        map(d3d, d3d->ring_buffer, span.discard ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE);
    if (!to) {
        d3d->ring.offset = 0; /* so that the next frame discards */
        return false;
    }
    copy_instance_data(to + span.offset, draws, count);
    ID3D11DeviceContext_Unmap(d3d->context, (ID3D11Resource *)d3d->ring_buffer, 0);
    *offset = span.offset;
    return true;
}

/* Direct3D 11.0 can only replace the whole of a constant buffer. */
static bool set_block(mote_d3d11 *d3d, const mote_draw_command *draw, int block)
{
    const mote_bytes *values = &draw->uniforms[block];
    if (values->size == 0) return true;
    char *to = map(d3d, d3d->blocks[block], D3D11_MAP_WRITE_DISCARD);
    if (!to) return false;
    memcpy(to, values->data, values->size);
    ID3D11DeviceContext_Unmap(d3d->context, (ID3D11Resource *)d3d->blocks[block], 0);
    return true;
}

/* ---- One draw ---- */

/* Returns false if a stage is missing: it could not be created, or the material being warmed up has none. */
static bool use_shaders(replay *now, const mote_draw_command *draw)
{
    const mote_d3d11 *d3d = now->d3d;
    const mote_pipeline *pipeline = &draw->pipeline, *previous = now->pipeline;
    const d3d11_material *material =
        draw->has_material ? mote_d3d11_find_material(d3d, draw->material) : now->warming;
    const d3d11_stage *vertex = mote_d3d11_stage(&d3d->shaders, pipeline->shader, false),
                      *pixel = mote_d3d11_stage(material ? &material->shaders : &d3d->shaders, pipeline->shader,
                                                true);
    if (!vertex->vertex || !pixel->pixel) return false;
    if (!previous || previous->shader != pipeline->shader || material != now->material) {
        ID3D11DeviceContext_VSSetShader(d3d->context, vertex->vertex, NULL, 0);
        ID3D11DeviceContext_PSSetShader(d3d->context, pixel->pixel, NULL, 0);
    }
    ID3D11DeviceContext_IASetInputLayout(d3d->context, vertex->layouts[pipeline->layout]);
    if (material && material != now->material && material->set && !now->warming)
        material->set(d3d->context, material->context);
    now->material = material;
    return true;
}

static void use_states(replay *now, const mote_pipeline *pipeline)
{
    const mote_d3d11 *d3d = now->d3d;
    const mote_pipeline *previous = now->pipeline;
    now->pipeline = pipeline;
    if (previous && previous->blend == pipeline->blend && previous->depth_test == pipeline->depth_test) return;
    const bool opaque = pipeline->blend == MOTE_STATE_OPAQUE || pipeline->blend == MOTE_STATE_COVERAGE;
    ID3D11DeviceContext_OMSetBlendState(d3d->context, d3d->blends[now->commands->depth_only][pipeline->blend],
                                        NULL, D3D11_DEFAULT_SAMPLE_MASK);
    ID3D11DeviceContext_OMSetDepthStencilState(
        d3d->context, now->states.depth[pipeline->depth_test][opaque && d3d->target.writes_depth],
        now->stencil_reference);
}

/* In the order of their bindings in shaders/. */
static void bind_textures(const replay *now, const mote_draw_command *draw, mote_shader_info shader)
{
    const mote_d3d11 *d3d = now->d3d;
    mote_gpu_texture textures[PIXEL_SLOTS] = {now->commands->scene_depth};
    UINT count = 1;
    MOTE_ASSERT(1 + shader.image_count + shader.distort + shader.shading <= PIXEL_SLOTS);
    for (int i = 0; i < shader.image_count; i++) textures[count++] = draw->images[i];
    if (shader.distort) textures[count++] = now->commands->scene_color;
    if (shader.shading) textures[count++] = now->commands->shadings;

    ID3D11ShaderResourceView *views[PIXEL_SLOTS];
    ID3D11SamplerState *samplers[PIXEL_SLOTS];
    for (UINT i = 0; i < count; i++) {
        const d3d11_texture *texture = texture_of(textures[i]);
        views[i] = texture->view;
        samplers[i] = texture->sampler ? texture->sampler : d3d->trilinear;
    }
    ID3D11DeviceContext_PSSetShaderResources(d3d->context, 0, count, views);
    ID3D11DeviceContext_PSSetSamplers(d3d->context, 0, count, samplers);
    ID3D11DeviceContext_VSSetShaderResources(d3d->context, 0, 1, &texture_of(draw->table)->view);
}

static bool issue(replay *now, const mote_draw_command *draw, size_t offset)
{
    mote_d3d11 *d3d = now->d3d;
    const mote_shader_info shader = mote_get_shader_info(draw->pipeline.shader);
    if (draw->copy_scene && now->scene_copy) mote_d3d11_copy_scene(d3d, now->scene_copy);
    if (!use_shaders(now, draw)) return true;
    use_states(now, &draw->pipeline);
    for (int block = 1; block < MOTE_UNIFORM_BLOCKS; block++)
        if (!set_block(d3d, draw, block)) return false;
    bind_textures(now, draw, shader);
    const UINT stride = (UINT)mote_get_vertex_input(draw->pipeline).stride, start = stride ? (UINT)offset : 0;
    ID3D11DeviceContext_IASetVertexBuffers(d3d->context, 0, 1, &d3d->ring_buffer, &stride, &start);
    ID3D11DeviceContext_IASetPrimitiveTopology(d3d->context, shader.input == MOTE_INPUT_RECORDS
                                                                 ? D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP
                                                                 : D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    if (draw->index_count)
        ID3D11DeviceContext_DrawIndexedInstanced(d3d->context, draw->index_count, draw->instance_count, 0, 0,
                                                 0);
    else
        ID3D11DeviceContext_DrawInstanced(d3d->context, draw->vertex_count, draw->instance_count, 0, 0);
    now->draw_calls++;
    return true;
}

/* ---- All the draws ---- */

/* Uploads as many draws' data as the ring holds, issues those, and repeats. */
static bool issue_all(replay *now)
{
    mote_d3d11 *d3d = now->d3d;
    const mote_commands *commands = now->commands;
    for (size_t first = 0, count; first < commands->draw_count; first += count) {
        const mote_draw_command *draws = commands->draws + first;
        size_t bytes, offset = 0;
        count = count_draws_that_fit(draws, commands->draw_count - first, d3d->ring.capacity, &bytes);
        if (bytes > 0 && !upload_instances(d3d, draws, count, bytes, &offset)) return false;
        for (size_t i = 0; i < count; offset += draws[i++].instances.size)
            if (!issue(now, &draws[i], offset)) return false;
    }
    return true;
}

static bool begin(replay *now, const d3d11_state *host)
{
    mote_d3d11 *d3d = now->d3d;
    if (!mote_d3d11_find_states(d3d, now->commands, host->rasterizer, host->depth, &now->states)) return false;
    now->stencil_reference = host->stencil_reference;
    ID3D11DeviceContext_RSSetState(d3d->context, now->states.rasterizer);
    ID3D11DeviceContext_IASetIndexBuffer(d3d->context, d3d->quad_indices, DXGI_FORMAT_R16_UINT, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(d3d->context, 0, MOTE_UNIFORM_BLOCKS, d3d->blocks);
    ID3D11DeviceContext_PSSetConstantBuffers(d3d->context, 0, PIXEL_BLOCKS, d3d->blocks);
    return set_block(d3d, now->commands->draws, 0);
}

static bool run(replay *now)
{
    if (now->commands->draw_count == 0) return true;
    d3d11_state host;
    mote_d3d11_save_state(now->d3d, &host);
    const bool issued = begin(now, &host) && issue_all(now);
    mote_d3d11_restore_state(now->d3d, &host);
    return issued;
}

/* Mote's own go together, so that they are compiled at once. */
static bool create_shaders(mote_d3d11 *d3d, const mote_commands *commands)
{
    uint64_t own = 0;
    bool created = true;
    for (const mote_draw_command *draw = commands->draws; draw < commands->draws + commands->draw_count;
         draw++) {
        own |= SHADER_BIT(draw->pipeline.shader);
        if (draw->has_material)
            created &= mote_d3d11_create_shaders(d3d, &mote_d3d11_find_material(d3d, draw->material)->shaders,
                                                 SHADER_BIT(draw->pipeline.shader));
    }
    return mote_d3d11_create_shaders(d3d, &d3d->shaders, own) && created;
}

/* ---- The target ---- */

static bool check_scene_texture(mote_d3d11 *d3d, const d3d11_texture *texture, const char *name,
                                const char *cure)
{
    const d3d11_target *target = &d3d->target;
    if (texture->width != target->width || texture->height != target->height)
        return FAIL(&d3d->error, MOTE_ERROR_INVALID,
                    "the %s texture is %u x %u, but the target is %u x %u: give the back end one of that size",
                    name, texture->width, texture->height, target->width, target->height);
    return !mote_d3d11_is_target(target, texture) ||
           FAIL(&d3d->error, MOTE_ERROR_INVALID, "the %s texture is also being drawn into: %s", name, cure);
}

/* Returns false, and leaves the depth texture out, if it cannot be read. */
static bool describe_target(mote_d3d11 *d3d, const mote_draw_list *list, mote_render_target *target)
{
    *target = (mote_render_target){.samples = (int)d3d->target.samples,
                                   .depth_holds = d3d->depth_holds == MOTE_D3D11_DEPTH_METRES
                                                      ? MOTE_SCENE_DEPTH_METRES
                                                      : MOTE_SCENE_DEPTH_ZERO_TO_ONE,
                                   .min_depth = d3d->target.viewport.MinDepth,
                                   .max_depth = d3d->target.viewport.MaxDepth,
                                   .zero_to_one_depth = true};
    if (!d3d->scene_depth.view || list->depth_only) return true;
    if (!check_scene_texture(d3d, &d3d->scene_depth, "depth",
                             "give a copy, or bind the depth buffer with D3D11_DSV_READ_ONLY_DEPTH"))
        return false;
    target->scene_depth = handle_of(&d3d->scene_depth);
    return true;
}

/* Leaves the target with no colour texture unless the list has distortion. Returns false if there is none to
 * have. */
static bool find_scene_color(replay *now, const mote_draw_list *list, mote_render_target *target)
{
    mote_d3d11 *d3d = now->d3d;
    size_t plain = 0;
    while (plain < list->batch_count && !list->batches[plain].distort) plain++;
    if (plain == list->batch_count || !d3d->target.color) return true;
    if (d3d->scene_color.view) {
        if (!check_scene_texture(d3d, &d3d->scene_color, "colour", "give a copy, or NULL")) return false;
        target->scene_color = handle_of(&d3d->scene_color);
        return true;
    }
    now->scene_copy = mote_d3d11_reserve_scene_copy(d3d);
    if (now->scene_copy) target->scene_color = handle_of(&now->scene_copy->texture);
    return now->scene_copy != NULL;
}

/* ---- The public calls ---- */

bool mote_d3d11_draw(mote_d3d11 *d3d, const mote_draw_list *list)
{
    if (!d3d) return false;
    d3d->draw_calls = d3d->quads = 0;
    if (!mote_d3d11_check_device(d3d, &d3d->error)) return false;
    mote_commands commands;
    mote_render_target target = {0};
    replay now = {.d3d = d3d, .commands = &commands};
    bool complete = true;
    if (list && (list->batch_count > 0 || list->field_count > 0)) {
        if (!mote_d3d11_find_target(d3d)) return false;
        d3d->draws++;
        mote_d3d11_age_scene_copies(d3d);
        complete = describe_target(d3d, list, &target);
        complete &= find_scene_color(&now, list, &target);
    }

    d3d11_predicate predicate = mote_d3d11_save_predicate(d3d);
    mote_error error;
    if (!mote_renderer_build(d3d->renderer, list, &target, &commands, &error)) {
        d3d->error = error;
        complete = false;
    }
    complete &= create_shaders(d3d, &commands);
    complete &= run(&now);
    mote_d3d11_restore_predicate(d3d, &predicate);
    d3d->target = (d3d11_target){0};
    d3d->draw_calls = now.draw_calls;
    d3d->quads = commands.quad_count;
    return complete;
}

bool mote_d3d11_warm_up(mote_d3d11 *d3d)
{
    if (!d3d || !mote_d3d11_check_device(d3d, &d3d->error) ||
        !mote_d3d11_create_shaders(d3d, &d3d->shaders, ALL_SHADERS))
        return false;
    for (size_t i = 0; i < material_count(d3d); i++)
        if (!mote_d3d11_create_shaders(d3d, &material_at(d3d, i)->shaders, ALL_SHADERS)) return false;
    d3d->warmed_up = true;

    mote_commands commands;
    mote_error error;
    if (!mote_renderer_warm_up(d3d->renderer, &commands, &error)) {
        d3d->error = error;
        return false;
    }
    bool issued = run(&(replay){.d3d = d3d, .commands = &commands});
    for (size_t i = 0; issued && i < material_count(d3d); i++)
        issued = run(&(replay){.d3d = d3d, .commands = &commands, .warming = material_at(d3d, i)});
    return issued;
}
