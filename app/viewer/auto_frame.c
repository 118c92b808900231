#include "viewer/auto_frame.h"

#include "scene/figure.h"

static const float MARGIN = 1.06f;
static const float MIN_DISTANCE = 0.2f; /* clear of the near plane */
static const float ELEVATION = 12;

typedef struct box {
    bool filled;
    mote_vec3 min, max;
} box;

static void include(box *bounds, mote_vec3 centre, mote_vec3 half_size)
{
    mote_vec3 low = vec_sub(centre, half_size), high = vec_add(centre, half_size);
    if (!bounds->filled) *bounds = (box){true, low, high};
    mote_vec3 min = bounds->min, max = bounds->max;
    bounds->min = vec3(fminf(min.x, low.x), fminf(min.y, low.y), fminf(min.z, low.z));
    bounds->max = vec3(fmaxf(max.x, high.x), fmaxf(max.y, high.y), fmaxf(max.z, high.z));
}

static mote_vec3 corner_of(const box *bounds, int corner)
{
    return vec3((corner & 1 ? bounds->max : bounds->min).x, (corner & 2 ? bounds->max : bounds->min).y,
                (corner & 4 ? bounds->max : bounds->min).z);
}

static mote_vec3 half_extent(mote_vec3 edge)
{
    return vec3(fabsf(edge.x) / 2, fabsf(edge.y) / 2, fabsf(edge.z) / 2);
}

/* Half the size of the record's bounding box. */
static mote_vec3 half_size_of(const mote_record *record, const mote_style *style)
{
    if (style->geometry == MOTE_GEOMETRY_QUAD)
        return vec_add(half_extent(record->right), half_extent(record->up));
    /* Only a point sprite that shrinks in step with distance has a size in metres. */
    bool in_metres = style->geometry == MOTE_GEOMETRY_SPRITE || style->point_scale[2] > 0;
    return vec_scale(vec3(1, 1, 1), in_metres ? record->size / 2 : 0);
}

static mote_vec3 transformed(const mote_record *record, mote_vec3 vertex)
{
    return vec_mul_add(
        vec_mul_add(vec_mul_add(record->position, record->right, vertex.x), record->up, vertex.y),
        record->front, vertex.z);
}

/* The box around a mesh's vertices, at the start of its morph and at the end. */
static void measure_mesh(const mote_mesh *mesh, box *start, box *end)
{
    const mote_mesh_data data = mote_mesh_get_data(mesh);
    for (size_t i = 0; i < data.vertex_count; i++) {
        include(start, data.vertices[i].position, vec3(0, 0, 0));
        include(end, data.vertices[i].end_position, vec3(0, 0, 0));
    }
}

static void include_batch(box *bounds, const mote_draw_list *list, const mote_batch *batch)
{
    box start = {0}, end = {0};
    measure_mesh(batch->mesh, &start, &end);
    for (size_t index = 0; index < batch->count; index++) {
        const mote_record record = mote_batch_record(batch, index);
        const mote_style *style = &list->styles[record.style];
        if (style->geometry == MOTE_GEOMETRY_MESH) {
            for (int corner = 0; corner < 8; corner++) {
                const mote_vec3 from = corner_of(&start, corner), to = corner_of(&end, corner);
                const mote_vec3 vertex =
                    vec_mul_add(from, vec_sub(to, from), (float)record.pose.turn / UINT16_MAX);
                include(bounds, transformed(&record, vertex), vec3(0, 0, 0));
            }
        } else if (style->geometry == MOTE_GEOMETRY_STRIP) {
            include(bounds, record.position, half_extent(record.right));
            include(bounds, record.tail, half_extent(record.tail_right));
        } else {
            include(bounds, record.position, half_size_of(&record, style));
        }
    }
}

/* An estimate: each byte of text counts as 0.6 em wide, and a label sized in pixels as 1 m. */
static void include_labels(box *bounds, const mote_effect *effect)
{
    for (size_t i = 0; mote_effect_label(effect, i); i++) {
        const mote_label_def *label = mote_effect_label(effect, i);
        const float ems = fmaxf(0.3f * (float)strlen(label->text), label->bar.width / 2) + 1;
        include(bounds, label->position,
                vec_scale(vec3(1, 1, 1), label->unit == MOTE_LABEL_METRES ? ems * label->size : 0.5f));
    }
}

/* Measures a draw list from a huge orthographic camera, which has every particle and billboard. */
static bool include_scene(box *bounds, preview_scene *scene)
{
    const float tiny = 1.0f / MOTE_MAX_VALUE;
    const float y_up[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float z_up[16] = {[0] = 1, [6] = -1, [9] = 1, [15] = 1};
    const float projection[16] = {[0] = tiny, [5] = tiny, [10] = -tiny, [15] = 1};
    mote_camera camera =
        mote_camera_from_matrices(scene->preview.axis == MOTE_Z_UP ? z_up : y_up, projection,
                                  MOTE_TRANSLATION_AT_12, MOTE_DEPTH_MINUS_ONE_TO_ONE, 1000, 1000);
    mote_draw_def def = mote_default_draw_def();
    def.no_labels = true; /* they would be sized by this camera's pixels */
    def.records_only = true;
    include_labels(bounds, scene->effect);
    mote_vec3 figure[2];
    if (figure_bounds(&scene->layout, figure))
        include(bounds, vec_scale(vec_add(figure[0], figure[1]), 0.5f),
                half_extent(vec_sub(figure[1], figure[0])));
    const mote_draw_list *list = mote_world_draw_list_with(scene->world, &camera, &def);
    if (!list) return report_world(scene->world);
    for (size_t i = 0; i < list->batch_count; i++) include_batch(bounds, list, &list->batches[i]);
    return true;
}

/* Looks from the front and a little above, from the nearest point that shows the whole box. */
static camera_pose fit(const mote_preview *preview, const box *bounds, extent size)
{
    camera_pose framed = {preview->eye, preview->target, normalize(preview->up), preview->fov};
    if (preview->has_eye) return framed;
    if (!bounds->filled) {
        /* The scene is empty. Offset the default eye from the target, so that the two cannot coincide. */
        framed.eye = vec_mul_add(framed.target, framed.eye, 1 + length(framed.target));
        return framed;
    }

    mote_vec3 front = preview->axis == MOTE_Z_UP ? vec3(0, -1, 0) : vec3(0, 0, 1);
    camera_pose aim = {front, vec3(0, 0, 0), framed.up, framed.fov};
    pose_orbit(&aim, 0, -ELEVATION);
    const mote_vec3 forward = pose_forward(&aim), right = pose_right(&aim), up = cross(right, forward);
    const float rise = tanf(radians(framed.fov / 2)) / MARGIN;
    const float run = rise * (float)size.width / (float)size.height;

    if (!preview->has_target) framed.target = vec_scale(vec_add(bounds->min, bounds->max), 0.5f);
    /* Far from the origin, the eye must be this far away for floats to tell it from the target. */
    float distance = length(framed.target) * 1e-4f;
    for (int corner = 0; corner < 8; corner++) {
        mote_vec3 offset = vec_sub(corner_of(bounds, corner), framed.target);
        float needed = fmaxf(fabsf(dot(offset, right)) / run, fabsf(dot(offset, up)) / rise);
        distance = fmaxf(distance, fmaxf(needed, MIN_DISTANCE) - dot(offset, forward));
    }
    framed.eye = vec_mul_add(framed.target, forward, -fmaxf(distance, MIN_DISTANCE));
    return framed;
}

static camera_pose fit_camera_and_scenery(preview_scene *scene, const box *bounds, extent size)
{
    const camera_pose framed = fit(&scene->preview, bounds, size);
    scene_layout_fit(&scene->layout, framed.eye, framed.target, framed.fov);
    return framed;
}

bool auto_frame_now(preview_scene *scene, extent size, camera_pose *framed)
{
    box bounds = {0};
    if (!scene->preview.has_eye && !include_scene(&bounds, scene)) return false;
    *framed = fit_camera_and_scenery(scene, &bounds, size);
    if (!scene_layout_fit_moves_colliders(&scene->layout)) return true;
    const double time = scene->time;
    return preview_scene_restart(scene) && preview_scene_step_to(scene, time);
}

bool auto_frame_start(preview_scene *scene, extent size, camera_pose *framed)
{
    /* The first samples are close together, to catch very short effects. */
    static const double moments[] = {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4};
    box bounds = {0};
    if (!scene->preview.has_eye) {
        for (size_t i = 0; i < LENGTH(moments); i++)
            if (!preview_scene_advance(scene, moments[i] - scene->time) || !include_scene(&bounds, scene))
                return false;
        if (!preview_scene_restart(scene)) return false;
    }
    *framed = fit_camera_and_scenery(scene, &bounds, size);
    return true;
}

bool auto_frame_range(preview_scene *scene, const time_range *range, extent size, camera_pose *framed)
{
    enum { SAMPLES = 32 };
    box bounds = {0};
    if (!scene->preview.has_eye) {
        if (!preview_scene_seek(scene, range->start)) return false;
        for (int i = 0; i <= SAMPLES; i++)
            if (!include_scene(&bounds, scene) ||
                !preview_scene_advance_in_steps(scene, range->duration / SAMPLES))
                return false;
    }
    *framed = fit_camera_and_scenery(scene, &bounds, size);
    const mote_camera camera = camera_from_pose(framed, size);
    return preview_scene_set_viewer(scene, &camera) && preview_scene_seek(scene, range->start);
}
