/* Validates a draw request and starts its list, and writes the quads and points that several sources share. */
#include "gather/gather.h"

/* ---- Starting a list ---- */

static bool is_valid_color(mote_vec3 color)
{
    return vec_within_limit(color) && color.x >= 0 && color.y >= 0 && color.z >= 0;
}

static bool reject(mote_error *error, const char *name, const char *expected)
{
    return FAIL(error, MOTE_ERROR_INVALID, "%s: expected %s", name, expected);
}

#define VALID_COLOR "finite red, green and blue of 0 or more"

static bool check_fog(const mote_fog *fog, mote_error *error)
{
    if ((unsigned)fog->type > MOTE_FOG_EXPONENTIAL_SQUARED) return reject(error, "fog.type", "a mote_fog_type");
    if (!is_valid_color(fog->color)) return reject(error, "fog.color", VALID_COLOR);
    if (!within_limit(fog->start)) return reject(error, "fog.start", "a finite distance");
    if (fog->type == MOTE_FOG_LINEAR)
        return (within_limit(fog->end) && fog->end > fog->start) ||
               reject(error, "fog.end", "a finite distance beyond fog.start");
    return (within_limit(fog->density) && fog->density >= 0) ||
           reject(error, "fog.density", "a finite number of 0 or more");
}

static bool check_lighting(const mote_lighting *lighting, mote_error *error)
{
    if (!is_valid_color(lighting->ambient)) return reject(error, "lighting.ambient", VALID_COLOR);
    if (!is_valid_color(lighting->sun_color)) return reject(error, "lighting.sun_color", VALID_COLOR);
    if (!vec_within_limit(lighting->sun_direction))
        return reject(error, "lighting.sun_direction", "finite numbers");
    if (lighting->light_count > MOTE_MAX_LIGHTS)
        return FAIL(error, MOTE_ERROR_LIMIT, "lighting.light_count: expected at most %d, not %u",
                    MOTE_MAX_LIGHTS, (unsigned)lighting->light_count);
    for (unsigned i = 0; i < lighting->light_count; i++) {
        const mote_light *light = &lighting->lights[i];
        const char *fault = !vec_within_limit(light->position) ? "position: expected finite numbers"
                            : !is_valid_color(light->color)    ? "color: expected " VALID_COLOR
                            : !(within_limit(light->radius) && light->radius >= 0)
                                ? "radius: expected a finite distance of 0 or more"
                                : NULL;
        if (fault) return FAIL(error, MOTE_ERROR_INVALID, "lighting.lights[%u].%s", i, fault);
    }
    return true;
}

static bool check_def(const mote_draw_def *def, mote_error *error)
{
    if (!(def->depth_from <= def->depth_to)) return reject(error, "depth_to", "a depth of at least depth_from");
    if (!(def->label_scale >= 0.01f && def->label_scale <= 100))
        return reject(error, "label_scale", "a number from 0.01 to 100");
    if (def->view >= MOTE_MAX_VIEWS)
        return FAIL(error, MOTE_ERROR_LIMIT, "view: expected less than %d, not %u", MOTE_MAX_VIEWS,
                    (unsigned)def->view);
    return check_fog(&def->fog, error) && check_lighting(&def->lighting, error);
}

static bool set_facing_view(mote_gather *gather, const mote_camera *facing)
{
    gather->facing = gather->out.camera.view;
    if (!facing) return true;
    mote_view_context context;
    mote_error cause;
    if (!mote_view_context_init(&context, facing, &cause))
        return FAIL(gather->out.error, cause.code, "facing: %.900s", cause.message);
    gather->facing = context.view;
    gather->facing.eye = vec_between(gather->origin, dvec_add(facing->origin, context.view.eye));
    gather->out.camera.view.right = context.view.right;
    gather->out.camera.view.up = context.view.up;
    gather->out.camera.y_down = context.y_down;
    return true;
}

/* A directional shadow map may clamp depth, so that casters nearer than its near plane still count. */
static void drop_near_plane(mote_view_context *context)
{
    mote_frustum *frustum = &context->frustum;
    for (int i = 0; i < frustum->side_count; i++)
        if (vec_dot(frustum->sides[i].normal, context->view.forward) > 0.999f)
            frustum_set_side(frustum, i, frustum->sides[--frustum->side_count]);
}

bool mote_gather_begin(mote_gather *gather, const mote_camera *camera, const mote_draw_def *given,
                       mote_draw_def *def)
{
    *def = mote_default_draw_def();
    if (!mote_view_context_init(&gather->out.camera, camera, gather->out.error) ||
        !mote_read_def(def, sizeof *def, given, "mote_default_draw_def", gather->out.error) ||
        !check_def(def, gather->out.error))
        return false;
    mote_camera copy = *camera;
    gather->origin = copy.origin;
    gather->out.depth_from = def->depth_from;
    gather->out.depth_to = def->depth_to;
    gather->records_only = def->records_only;
    if (def->depth_only && gather->out.camera.view.orthographic) drop_near_plane(&gather->out.camera);
    if (!set_facing_view(gather, def->facing)) return false;

    mote_vec3 *sun = &def->lighting.sun_direction;
    *sun = vec_is_zero(*sun) ? vec_scale(axis_vector(gather->up), -1) : vec_normalize(*sun);
    def->fog.by_depth = def->fog.by_depth || gather->out.camera.view.orthographic;
    mote_list_empty(gather->out.list);
    gather->out.list->exposed = (mote_draw_list){.camera = copy,
                                                 .view = gather->out.camera.view,
                                                 .linear = def->linear,
                                                 .fog = def->fog,
                                                 .lighting = def->lighting,
                                                 .depth_only = def->depth_only,
                                                 .time = to_seconds(gather->sim->now)};
    gather->scratch->builder.runs.size = gather->scratch->tasks.size = gather->scratch->jobs.size = 0;
    if (gather->scratch->task_styles.size)
        memset(gather->scratch->style_slots, 0, sizeof gather->scratch->style_slots);
    gather->scratch->builder.run_keys.size = gather->scratch->task_styles.size = 0;
    return true;
}

void mote_gather_scratch_free(mote_gather_scratch *scratch, const mote_allocator *allocator)
{
    mote_builder_scratch_free(&scratch->builder, allocator);
    mote_buffer_free(&scratch->tasks, allocator);
    mote_buffer_free(&scratch->jobs, allocator);
    mote_buffer_free(&scratch->task_styles, allocator);
    mote_buffer_free(&scratch->task_scratch, allocator);
    memset(scratch->style_slots, 0, sizeof scratch->style_slots);
    mote_buffer_free(&scratch->cells, allocator);
}

/* ---- Quads and points ---- */

mote_facing_context mote_gather_facing(const mote_gather *gather, mote_quat rotation, mote_axis plane_up)
{
    float flip = gather->out.camera.y_down ? -1.0f : 1.0f;
    mote_facing_context facing = {
        .view = &gather->facing,
        .seen_by = &gather->out.camera.view,
        .look = gather->out.key.look,
        .vertical = vec_scale(axis_vector(gather->up), gather->up == MOTE_Y_UP ? flip : 1),
        .right = quat_rotate(rotation, (mote_vec3){1, 0, 0}),
        .up = quat_rotate(rotation, vec_scale(axis_vector(plane_up), plane_up == MOTE_Y_UP ? flip : 1)),
        .style = gather->out.style,
        .cap_style = gather->out.cap_style};
    if (!vec_is_zero(facing.look->normal))
        facing.normal = quat_rotate(rotation, vec_normalize(facing.look->normal));
    mote_facing_prepare(&facing);
    return facing;
}

bool mote_gather_quads(mote_gather *gather, const mote_facing_context *facing,
                       const mote_billboard_state *state, const mote_record *details)
{
    const size_t stride = layout_stride(gather->out.run.layout);
    char *records = builder_reserve(&gather->out, look_max_quads(facing->look) * stride);
    if (!records) return false;
    const size_t count = mote_facing_write_quads(facing, state, records);
    for (size_t i = count; stride > QUAD_BYTES && i-- > 0;) {
        memmove(records + i * stride, records + i * QUAD_BYTES, QUAD_BYTES);
        memcpy(records + i * stride + QUAD_BYTES, (const char *)details + QUAD_BYTES, stride - QUAD_BYTES);
    }
    gather->out.list->records.size += count * stride;
    return true;
}

float mote_point_size(const mote_gather *gather, const mote_look *look, mote_vec3 position, float size)
{
    float pixels =
        point_pixels(&gather->out.list->exposed, look->point_scale, look->point_limits, position, size);
    return pixels * max_float(plane_distance(gather->out.camera.frustum.clip_w, position), 0);
}

mote_vec3 mote_apply_point_pivot(const mote_gather *gather, mote_vec3 position, float size, mote_vec2 pivot)
{
    float side = mote_point_size(gather, gather->out.key.look, position, size);
    position = vec_mul_add(position, gather->out.camera.view.pixel_right, (0.5f - pivot.x) * side);
    return vec_mul_add(position, gather->out.camera.view.pixel_up, (0.5f - pivot.y) * side);
}

bool mote_gather_mesh_lod(mote_gather *gather, const mote_model_frame *model, const uint8_t color[4],
                          mote_handed handles)
{
    handles.position = model->position;
    memcpy(handles.axes, model->axes, sizeof handles.axes);
    handles.color = (mote_color){(float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255,
                                 (float)color[3] / 255};
    handles.distance = vec_length(vec_sub(model->position, gather->facing.eye));
    handles.material = gather->out.key.look->material;
    return builder_append(&gather->out, &gather->out.list->handed, &handles, sizeof handles);
}
