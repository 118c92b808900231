/* Turns a draw list into commands: as few draws as its batches and textures allow, each with the cheapest
 * shader that can draw it. */
#include "render/renderer.h"

#include "draw/expand.h"
#include "draw/swarm_params.h"
#include "render/image_slots.h"

/* The uniform blocks that one command owns. */
typedef struct command_uniforms {
    mote_draw_uniforms draw;
    mote_field_uniforms field;
} command_uniforms;

/* One call that builds commands. */
typedef struct command_builder {
    mote_renderer *renderer;
    const mote_draw_list *list;
    const mote_style_binding *bindings;
    size_t quad_count;
    const mote_batch *last_distortion; /* or NULL */
    /* The command being filled. */
    mote_draw_command *command;
    command_uniforms *uniforms;
} command_builder;

static size_t draw_count(const mote_renderer *renderer)
{
    return renderer->draws.size / sizeof(mote_draw_command);
}

static bool add_command(command_builder *builder, mote_pipeline pipeline, uint32_t material,
                        mote_gpu_texture table)
{
    mote_renderer *renderer = builder->renderer;
    mote_render_context *context = &renderer->context;
    builder->uniforms = mote_buffer_reserve(&renderer->uniforms, sizeof *builder->uniforms, &context->allocator,
                                            &context->error);
    builder->command =
        builder->uniforms ? context_push(context, &renderer->draws, sizeof *builder->command) : NULL;
    if (!builder->command) return false;
    renderer->uniforms.size += sizeof *builder->uniforms;
    *builder->uniforms = (command_uniforms){0};
    *builder->command = (mote_draw_command){.pipeline = pipeline,
                                            .has_material = device_has_material(context, material),
                                            .material = material,
                                            .table = table};
    return true;
}

/* For a shader that takes its style from the uniforms, and reads whole textures. */
static void set_only_style(command_builder *builder, uint32_t style)
{
    const mote_style_binding *binding = &builder->bindings[style];
    mote_packed_style *packed = &builder->uniforms->draw.style;
    *packed = ((const mote_packed_style *)builder->renderer->styles.packed.data)[style];
    if (binding->keys[MOTE_LAYER_MAIN] != NO_TEXTURE_KEY && !binding->alone) packed->flags = MOTE_STYLE_HIDDEN;
    builder->command->images[0] = binding->alone;
    builder->command->images[1] = binding->normals;
}

static mote_pipeline pipeline_of(const mote_batch *batch)
{
    return (mote_pipeline){.blend = batch->cutout     ? MOTE_STATE_OPAQUE
                                    : batch->multiply ? MOTE_STATE_MULTIPLY
                                    : batch->subtract ? MOTE_STATE_SUBTRACT
                                    : batch->distort  ? MOTE_STATE_DISTORT
                                                      : MOTE_STATE_PREMULTIPLIED,
                           .depth_test = batch->depth_test};
}

/* ---- Records ---- */

/* Gives the command its shader and its images, and returns how many of the `count` records it can draw. */
static size_t bind_records(command_builder *builder, const mote_batch *batch, size_t first, size_t count)
{
    mote_draw_command *command = builder->command;
    const uint32_t leading = style_at(batch, first);
    if (builder->bindings[leading].needs & NEEDS_IMPOSTOR) {
        command->pipeline.shader = MOTE_SHADER_IMPOSTOR;
        set_only_style(builder, leading);
        return min_size(count, mote_batch_run(batch, first));
    }
    const mote_gpu_texture *textures = builder->renderer->styles.gpu_textures.values.data;
    mote_image_slots slots = {0};
    count = mote_fill_slots(&builder->renderer->styles, batch, first, count, &slots);
    command->pipeline.shader = mote_choose_shader(&slots, batch, command->has_material);
    for (size_t i = 0; i < MOTE_MAX_DRAW_IMAGES; i++) {
        builder->uniforms->draw.texture_keys[i / 4][i % 4] = i < slots.count ? (float)slots.keys[i] : -2;
        if (i < slots.count) command->images[i] = textures[slots.keys[i]];
    }
    return count;
}

static void bind_mesh(command_builder *builder, const mote_batch *batch)
{
    const mote_style *style = &builder->list->styles[batch->style];
    const mote_mesh_data mesh = mote_mesh_get_data(batch->mesh);
    const size_t triangles = mesh.index_count / 3;
    /* Where the nearer side covers the farther, and no depth buffer sees to that, the inside goes first. */
    const bool two_passes =
        style->sides == MOTE_SIDES_BOTH &&
        (style->blend == MOTE_BLEND_ALPHA || batch->distort || (batch->cutout && !batch->depth_test));
    mote_draw_uniforms *draw = &builder->uniforms->draw;
    draw->style = ((const mote_packed_style *)builder->renderer->styles.packed.data)[batch->style];
    draw->triangle_count = (float)triangles;
    draw->first_triangle = (float)(mesh.vertex_count * MOTE_VERTEX_TEXELS);
    draw->morph_count = (float)mesh.morph_count;
    draw->mesh_radius = mesh.radius;
    draw->sides = (float)(two_passes ? MOTE_SIDES_BACK : style->sides);
    builder->command->vertex_count = (uint32_t)mesh.index_count * (two_passes ? 2 : 1);
}

static bool add_records(command_builder *builder, const mote_batch *batch)
{
    mote_renderer *renderer = builder->renderer;
    const mote_gpu_texture table =
        batch->mesh ? mote_mesh_cache_find(&renderer->meshes, batch->mesh) : renderer->styles.table.texture;
    if (!table) return false;
    const size_t limit = min_size(renderer->max_draw_records, renderer->max_draw_bytes / batch->stride);
    mote_pipeline pipeline = pipeline_of(batch);
    pipeline.layout = batch->layout;
    for (size_t first = 0, count; first < batch->count; first += count) {
        if (!add_command(builder, pipeline, batch->material, table)) return false;
        count = bind_records(builder, batch, first, min_size(batch->count - first, limit));
        MOTE_ASSERT(count > 0);
        builder->command->vertex_count = 4;
        if (batch->mesh) bind_mesh(builder, batch);
        if (batch->distort) {
            /* A layer's distortions all bend the same picture. */
            builder->command->copy_scene =
                !builder->last_distortion || builder->last_distortion->layer != batch->layer;
            builder->last_distortion = batch;
        }
        builder->uniforms->draw.batch_style = batch->style == MOTE_MIXED_STYLES ? -1 : (float)batch->style;
        builder->command->instances =
            (mote_bytes){(const char *)batch->records + first * batch->stride, count * batch->stride};
        builder->command->instance_count = (uint32_t)count;
        builder->quad_count += count;
    }
    return true;
}

/* ---- Swarms ---- */

/* The table only grows, so that an ordinary frame creates nothing. */
static bool upload_swarms(mote_renderer *renderer, const mote_swarm_data *swarms)
{
    mote_render_context *context = &renderer->context;
    const size_t rows = round_up(swarms->table_rows, SWARM_TABLE_WIDTH) / SWARM_TABLE_WIDTH;
    const size_t max_rows = (size_t)context->device.max_texture_side;
    if (rows > max_rows)
        return FAIL(&context->error, MOTE_ERROR_LIMIT,
                    "the list's swarms take %zu rows of a table, and this GPU's holds %zu", swarms->table_rows,
                    max_rows * SWARM_TABLE_WIDTH);
    if (rows > renderer->swarms.height &&
        !table_resize(context, &renderer->swarms, SWARM_TABLE_WIDTH, min_size(rows + rows / 2, max_rows),
                      "the table of swarms"))
        return false;
    return table_write(context, &renderer->swarms, 0, swarms->table, swarms->table_rows);
}

static bool add_swarm(command_builder *builder, const mote_batch *batch)
{
    static const mote_shader shaders[2][3] = {
        {MOTE_SHADER_SWARM_SIMPLE, MOTE_SHADER_SWARM_FULL, MOTE_SHADER_SWARM_LIGHTS},
        {MOTE_SHADER_SWARM_SIMPLE_CUTOUT, MOTE_SHADER_SWARM_FULL_CUTOUT, MOTE_SHADER_SWARM_LIGHTS_CUTOUT}};
    const uint32_t needs = builder->bindings[batch->style].needs;
    const mote_swarm_params *params = &builder->list->swarms->params[batch->swarm - 1];
    const uint32_t particles = params->particle_count;
    if (!add_command(builder, pipeline_of(batch), batch->material, builder->renderer->swarms.texture))
        return false;
    mote_draw_command *command = builder->command;
    command->pipeline.shader =
        shaders[batch->cutout][needs & NEEDS_LIGHTS ? 2 : command->has_material || needs & NEEDS_FULL];
    set_only_style(builder, batch->style);
    builder->uniforms->draw.particle_count = (mote_vec2){(float)(particles & 0xffff), (float)(particles >> 16)};
    command->uniforms[2] = (mote_bytes){params, offsetof(mote_swarm_params, particle_count)};
    command->index_count = SWARM_INSTANCE_QUADS * 6;
    command->instance_count = (particles + SWARM_INSTANCE_QUADS - 1) / SWARM_INSTANCE_QUADS;
    builder->quad_count += particles;
    return true;
}

/* ---- Fields ---- */

static mote_field_uniforms pack_field(const mote_field_batch *field, bool caps)
{
    return (mote_field_uniforms){.origin = field->origin,
                                 .size_scale = field->size_scale,
                                 .axis_x = field->axes[0],
                                 .axis_y = field->axes[1],
                                 .axis_z = field->axes[2],
                                 .planes = caps ? 1 : (float)field->planes,
                                 .turning = (float)(caps ? MOTE_TURNING_YAW : field->turning),
                                 .handedness = field->handedness,
                                 .right = caps ? field->cap_right : field->right,
                                 .is_cap = caps,
                                 .up = field->up,
                                 .edge_fade = field->edge_fade,
                                 .viewer = field->viewer,
                                 .phase = field->phase,
                                 .lean = field->lean,
                                 .cap_height = field->cap_height,
                                 .tint = field->tint,
                                 .thin_from = field->thin_from,
                                 .range = field->range,
                                 .fade = field->fade,
                                 .near_limit = field->near_limit,
                                 .pivot = field->pivot,
                                 .plane_step = (float)field->plane_step};
}

/* Draws a species' planes, or its caps. */
static bool add_field_quads(command_builder *builder, const mote_field_batch *field, bool caps,
                            const uint32_t *pages, size_t page_count)
{
    const mote_renderer *renderer = builder->renderer;
    const uint32_t style = caps ? field->cap_style : field->style, quads = caps ? 1 : (uint32_t)field->planes;
    const bool under_lights = builder->bindings[style].needs & NEEDS_LIGHTS;
    const mote_pipeline pipeline = {.shader = builder->list->styles[style].impostor ? MOTE_SHADER_FIELD_IMPOSTOR
                                              : under_lights                        ? MOTE_SHADER_FIELD_LIGHTS
                                                                                    : MOTE_SHADER_FIELD,
                                    .blend =
                                        renderer->view.samples > 1 ? MOTE_STATE_COVERAGE : MOTE_STATE_OPAQUE,
                                    .depth_test = true};
    for (size_t first = 0, count; first < page_count; first += count) {
        count = min_size(page_count - first, renderer->max_draw_bytes / sizeof *pages);
        if (!add_command(builder, pipeline, builder->list->styles[style].material,
                         renderer->fields.table.texture))
            return false;
        set_only_style(builder, style);
        builder->uniforms->field = pack_field(field, caps);
        builder->command->instances = (mote_bytes){pages + first, count * sizeof *pages};
        builder->command->instance_count = (uint32_t)count;
        builder->command->index_count = MOTE_PAGE_MEMBERS * quads * 6;
    }
    builder->quad_count += field->member_count * quads;
    return true;
}

static bool add_fields(command_builder *builder)
{
    const mote_draw_list *list = builder->list;
    if (list->field_count == 0) return true;
    if (!mote_field_pages_find(&builder->renderer->fields, list)) return false;
    const uint32_t *pages = builder->renderer->fields.instances.data;
    for (const mote_field_batch *field = list->fields; field < list->fields + list->field_count; field++) {
        size_t count = 0;
        for (size_t i = 0; i < field->cell_count; i++) count += pages_of(field->cells[i]);
        for (int caps = 0; caps <= field->cap; caps++)
            if (!add_field_quads(builder, field, caps, pages, count)) return false;
        pages += count;
    }
    return true;
}

/* ---- The list ---- */

static unsigned int view_flags(const mote_draw_list *list, const mote_render_target *target)
{
    return (list->view.orthographic ? MOTE_VIEW_ORTHOGRAPHIC : 0u) |
           (list->view.reversed_depth ? MOTE_VIEW_REVERSED_DEPTH : 0u) |
           (list->linear ? MOTE_VIEW_LINEAR : 0u) | (list->fog.by_depth ? MOTE_VIEW_FOG_BY_DEPTH : 0u) |
           (target->scene_depth ? MOTE_VIEW_SCENE_DEPTH : 0u) |
           (target->depth_holds == MOTE_SCENE_DEPTH_ZERO_TO_ONE || target->zero_to_one_depth
                ? MOTE_VIEW_DEPTH_ZERO_TO_ONE
                : 0u) |
           (target->depth_holds == MOTE_SCENE_DEPTH_METRES ? MOTE_VIEW_DEPTH_METRES : 0u);
}

static mote_view_uniforms pack_view(const mote_draw_list *list, const mote_render_target *target)
{
    const mote_lighting *lighting = &list->lighting;
    mote_view_uniforms view = {.eye = list->view.eye,
                               .flags = (float)view_flags(list, target),
                               .forward = list->view.forward,
                               .viewport_width = (float)list->camera.width,
                               .time = (float)list->time,
                               .viewport_height = (float)list->camera.height,
                               .right = list->view.right,
                               .samples = (float)target->samples,
                               .up = list->view.up,
                               .light_count = (float)lighting->light_count,
                               .pixel_right = list->view.pixel_right,
                               .pixel_up = list->view.pixel_up,
                               .min_depth = target->min_depth,
                               .max_depth =
                                   target->min_depth == 0 && target->max_depth == 0 ? 1 : target->max_depth,
                               .fog_color = list->fog.color,
                               .fog_type = (float)list->fog.type,
                               .fog_start = list->fog.start,
                               .fog_end = list->fog.end,
                               .fog_density = list->fog.density,
                               .ambient = lighting->ambient,
                               .sun_color = lighting->sun_color,
                               .sun_direction = lighting->sun_direction};
    const bool halves = target->zero_to_one_depth && (list->camera.depth_range == MOTE_DEPTH_MINUS_ONE_TO_ONE ||
                                                      list->camera.depth_range == MOTE_DEPTH_ONE_TO_MINUS_ONE);
    memcpy(view.view_projection, list->view.view_projection, sizeof view.view_projection);
    for (float *column = view.view_projection; column < view.view_projection + 16; column += 4) {
        if (target->flip_y) column[1] = -column[1];
        if (halves) column[2] = (column[2] + column[3]) / 2;
    }
    for (uint32_t i = 0; i < lighting->light_count; i++)
        view.lights[i] = (mote_packed_light){lighting->lights[i].position, lighting->lights[i].radius,
                                             lighting->lights[i].color, 0};
    return view;
}

static bool add_list(command_builder *builder, const mote_render_target *target)
{
    mote_renderer *renderer = builder->renderer;
    const mote_draw_list *list = builder->list;
    bool complete = true;
    renderer->view = pack_view(list, target);
    if (!mote_style_table_update(&renderer->styles, list, target->scene_depth != 0, &complete)) return false;
    builder->bindings = renderer->styles.bindings.data;
    const bool has_swarms = list->swarm_quad_count > 0 && upload_swarms(renderer, list->swarms);

    size_t fields_at = 0;
    while (fields_at < list->batch_count && list->batches[fields_at].layer < 0) fields_at++;
    for (size_t i = 0; i <= list->batch_count; i++) {
        if (i == fields_at) complete &= add_fields(builder);
        if (i == list->batch_count) break;
        const mote_batch *batch = &list->batches[i];
        if (batch->distort && !target->scene_color) continue;
        complete &= batch->swarm ? has_swarms && add_swarm(builder, batch) : add_records(builder, batch);
    }
    return complete;
}

/* Points the commands at their uniforms, which have now stopped moving. A shader's spare slots get white, since
 * an API may refuse a draw for whatever else is bound there. */
static mote_commands finish(const command_builder *builder)
{
    mote_renderer *renderer = builder->renderer;
    mote_commands commands = {.draws = renderer->draws.data,
                              .draw_count = draw_count(renderer),
                              .quad_count = builder->quad_count,
                              .scene_depth = renderer->white,
                              .shadings = renderer->styles.table.texture,
                              .scene_color = renderer->white};
    for (size_t i = 0; i < commands.draw_count; i++) {
        mote_draw_command *command = (mote_draw_command *)renderer->draws.data + i;
        const command_uniforms *uniforms = (const command_uniforms *)renderer->uniforms.data + i;
        const mote_shader_info shader = mote_get_shader_info(command->pipeline.shader);
        command->uniforms[0] = (mote_bytes){&renderer->view, sizeof renderer->view};
        command->uniforms[1] = (mote_bytes){&uniforms->draw, sizeof uniforms->draw};
        if (shader.input == MOTE_INPUT_FIELD)
            command->uniforms[2] = (mote_bytes){&uniforms->field, sizeof uniforms->field};
        for (int slot = 0; slot < shader.image_count; slot++)
            if (!command->images[slot]) command->images[slot] = renderer->white;
        commands.instance_bytes += command->instances.size;
    }
    return commands;
}

static bool begin(mote_renderer *renderer, mote_commands *commands, mote_error *error)
{
    if (!commands) return FAIL(error, MOTE_ERROR_INVALID, "the place for the commands is NULL");
    *commands = (mote_commands){0};
    if (!renderer) return FAIL(error, MOTE_ERROR_INVALID, "the renderer is NULL");
    renderer->draws.size = renderer->uniforms.size = 0;
    return true;
}

bool mote_renderer_build(mote_renderer *renderer, const mote_draw_list *list, const mote_render_target *target,
                         mote_commands *commands, mote_error *error)
{
    static const mote_render_target default_target = {0};
    if (!target) target = &default_target;
    if (!begin(renderer, commands, error)) return false;
    if (!list)
        return FAIL(error, MOTE_ERROR_INVALID, "the draw list is NULL; mote_world_error says why it failed");
    if ((unsigned int)target->depth_holds > MOTE_SCENE_DEPTH_METRES)
        return FAIL(error, MOTE_ERROR_INVALID, "%d is not a mote_scene_depth", (int)target->depth_holds);
    mote_texture_cache_trim(&renderer->textures);
    mote_mesh_cache_trim(&renderer->meshes);
    mote_field_pages_begin(&renderer->fields);

    command_builder builder = {.renderer = renderer, .list = list};
    const bool complete = list->batch_count > 0 || list->field_count > 0
                              ? add_list(&builder, target)
                              : mote_texture_cache_commit(&renderer->textures);
    *commands = finish(&builder);
    if (target->scene_depth) commands->scene_depth = target->scene_depth;
    if (target->scene_color) commands->scene_color = target->scene_color;
    commands->reversed_depth = list->view.reversed_depth;
    commands->depth_only = list->depth_only;
    commands->linear = list->linear;
    return renderer_result(renderer, complete, error);
}

/* Under a matrix of zeros, no triangle has an area. */
bool mote_renderer_warm_up(mote_renderer *renderer, mote_commands *commands, mote_error *error)
{
    static const mote_record no_record = {0};
    static const mote_swarm_params no_swarm = {0};
    if (!begin(renderer, commands, error)) return false;
    renderer->view = (mote_view_uniforms){0};
    command_builder builder = {.renderer = renderer};
    mote_pipeline pipeline;
    for (size_t i = 0; mote_pipeline_at(i, &pipeline); i++) {
        if ((size_t)pipeline.shader < draw_count(renderer)) continue;
        const mote_shader_info info = mote_get_shader_info(pipeline.shader);
        if (!add_command(&builder, pipeline, 0, renderer->styles.table.texture))
            return renderer_result(renderer, false, error);
        builder.command->has_material = false;
        builder.command->instance_count = 1;
        builder.uniforms->draw.style.flags = MOTE_STYLE_HIDDEN;
        if (info.input == MOTE_INPUT_FIELD || info.input == MOTE_INPUT_SWARM)
            builder.command->index_count = 3;
        else
            builder.command->vertex_count = info.input == MOTE_INPUT_MESH ? 3 : 4;
        if (info.input == MOTE_INPUT_SWARM)
            builder.command->uniforms[2] = (mote_bytes){&no_swarm, offsetof(mote_swarm_params, particle_count)};
        else
            builder.command->instances = (mote_bytes){&no_record, mote_get_vertex_input(pipeline).stride};
    }
    *commands = finish(&builder);
    return renderer_result(renderer, true, error);
}
