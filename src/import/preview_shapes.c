/* Frames an effect by sampling points on what its draw lists hold. Each point weighs as much as its shape is
 * large and visible, so that neither a faint, vast ring nor a stray spark shrinks the rest. */
#include "base/maths.h"
#include "import/preview_framing.h"

#include <mote/draw.h>
#include <mote/mesh.h>
#include <stdlib.h>

enum { STEPS = 52, POINTS_PER_STEP = 512, MAX_POINTS_PER_SHAPE = 32, QUAD_POINTS = 4 };
static const double MAX_SECONDS = 60, OUTLIER_SHARE = 0.025, MARGIN = 1.18;
static const float QUAD_REACH = 0.4f; /* a texture mostly fades out before the quad's edge, which is at 0.5 */

typedef struct point_sample {
    mote_vec3 position;
    double weight;
    double fill_span; /* the size of its shape if that is a quad of one plain colour, and otherwise 0 */
    double key;       /* what the samples are being sorted by */
} point_sample;

typedef struct point_set {
    point_sample at[STEPS * POINTS_PER_STEP];
    size_t count;
} point_set;

/* ---- Sampling ---- */

static mote_vec3 quad_corner(const mote_record *record, const mote_style *style, size_t corner)
{
    const float s = corner & 1 ? QUAD_REACH : -QUAD_REACH, t = corner & 2 ? QUAD_REACH : -QUAD_REACH;
    if (style->geometry == MOTE_GEOMETRY_STRIP)
        return corner & 2 ? vec_mul_add(record->position, record->right, s)
                          : vec_mul_add(record->tail, record->tail_right, s);
    if (style->geometry == MOTE_GEOMETRY_QUAD)
        return vec_mul_add(vec_mul_add(record->position, record->right, s), record->up, t);
    return vec_mul_add(record->position, (mote_vec3){s, t, 0}, record->size);
}

/* Multiples of the golden ratio spread successive `turn`s evenly over the vertices. */
static mote_vec3 mesh_vertex(const mote_record *record, const mote_mesh_data *mesh, size_t turn)
{
    const mote_mesh_vertex *vertex =
        &mesh->vertices[(size_t)(fmod((double)turn * 0.6180339887, 1) * (double)mesh->vertex_count)];
    const mote_vec3 at = vec_mul_add(vertex->position, vec_sub(vertex->end_position, vertex->position),
                                     (float)record->pose.turn / UINT16_MAX);
    return vec_mul_add(vec_mul_add(vec_mul_add(record->position, record->right, at.x), record->up, at.y),
                       record->front, at.z);
}

/* The greatest distance from the first point. */
static double span_of(const point_sample *points, size_t count)
{
    double span = 0;
    for (size_t i = 1; i < count; i++)
        span = fmax(span, vec_length(vec_sub(points[i].position, points[0].position)));
    return span;
}

static double greatest_channel(const uint8_t *rgba)
{
    return (double)max_size(max_size(rgba[0], rgba[1]), rgba[2]) / 255;
}

/* Premultiplied. */
static const uint8_t *mean_texel(const mote_draw_list *list, const mote_style *style)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    const mote_texture *texture = style->texture == MOTE_NO_TEXTURE ? NULL : list->textures[style->texture];
    const int levels = texture ? mote_texture_level_count(texture) : 0;
    return levels ? mote_texture_level(texture, levels - 1).rgba : white;
}

/* How much a shape changes the pixels that it covers, from 0 to 1, and whether it darkens them. */
static double visibility_of(const mote_draw_list *list, const mote_record *record, const mote_style *style,
                            bool *is_dark)
{
    const uint8_t *mean = mean_texel(list, style);
    const double cover = mean[3] / 255.0, light = greatest_channel(mean) * greatest_channel(record->color);
    const bool adds = style->blend == MOTE_BLEND_ADDITIVE, subtracts = style->blend == MOTE_BLEND_SUBTRACT;
    *is_dark = subtracts || style->blend == MOTE_BLEND_MULTIPLY ||
               (!adds && style->blend != MOTE_BLEND_DISTORT && light < DARK * cover);
    return record->color[3] / 255.0 * (adds || subtracts ? light : cover);
}

/* Returns the shape's weight. `mesh_points` is at least QUAD_POINTS. */
static double sample_shape(const mote_draw_list *list, const mote_batch *batch, size_t index,
                           size_t mesh_points, point_set *samples, preview_view *view)
{
    const mote_record record = mote_batch_record(batch, index);
    const mote_style *style = &list->styles[record.style];
    const mote_mesh_data mesh = mote_mesh_get_data(batch->mesh);
    const size_t count = batch->mesh ? mesh_points : QUAD_POINTS;
    point_sample *points = samples->at + samples->count;
    for (size_t i = 0; i < count; i++) {
        points[i].position =
            batch->mesh ? mesh_vertex(&record, &mesh, samples->count + i) : quad_corner(&record, style, i);
        if (!vec_within_limit(points[i].position)) return 0;
    }
    bool is_dark;
    const double span = span_of(points, count), visibility = visibility_of(list, &record, style, &is_dark);
    const double weight = span * sqrt(visibility * record.color[3] / 255);
    if (weight == 0) return 0;
    *(is_dark ? &view->dark_area : &view->bright_area) += span * span * visibility;
    const bool fills = !batch->mesh && style->geometry != MOTE_GEOMETRY_STRIP &&
                       greatest_channel(mean_texel(list, style)) > 0.9;
    for (size_t i = 0; i < count; i++)
        points[i] = (point_sample){points[i].position, weight / (double)count, fills ? span : 0, 0};
    samples->count += count;
    return weight;
}

/* Adds at most POINTS_PER_STEP samples, and returns how much the list shows. */
static double sample_list(const mote_draw_list *list, point_set *samples, preview_view *view)
{
    size_t shapes = 0, seen = 0;
    for (size_t i = 0; i < list->batch_count; i++) shapes += list->batches[i].count;
    const size_t stride = shapes * QUAD_POINTS / POINTS_PER_STEP + 1, taken = (shapes + stride - 1) / stride;
    const size_t first = samples->count,
                 mesh_points = min_size(POINTS_PER_STEP / max_size(taken, 1), MAX_POINTS_PER_SHAPE);
    double total = 0;
    for (size_t batch = 0; batch < list->batch_count; batch++)
        for (size_t i = 0; i < list->batches[batch].count; i++)
            if (seen++ % stride == 0)
                total += sample_shape(list, &list->batches[batch], i, mesh_points, samples, view);
    /* A busy moment counts for more than a quiet one, but only as the square root. */
    for (size_t i = first; i < samples->count; i++) samples->at[i].weight *= sqrt((double)stride / total);
    return total * (double)stride;
}

/* The steps grow with the time since the effect first showed, so that a flash and a long loop both get many. */
static void simulate(mote_world *world, mote_instance instance, point_set *samples, preview_view *view)
{
    const float tiny = 1.0f / MOTE_MAX_VALUE, identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                everything[16] = {[0] = tiny, [5] = tiny, [10] = -tiny, [15] = 1};
    const mote_camera camera = mote_camera_from_matrices(identity, everything, MOTE_TRANSLATION_AT_12,
                                                         MOTE_DEPTH_MINUS_ONE_TO_ONE, 1000, 1000);
    mote_draw_def def = mote_default_draw_def();
    def.records_only = true;
    double time = 0, unseen = 0, most = 0;
    for (int steps = 0; steps < STEPS && time < MAX_SECONDS && mote_is_playing(world, instance);) {
        const double step = fmax(1, round((steps ? time - unseen : time) * ENGINE_FPS / 10)) / ENGINE_FPS;
        const mote_draw_list *list =
            mote_world_update(world, step) ? mote_world_draw_list_with(world, &camera, &def) : NULL;
        if (!list) return;
        time += step;
        const double shown = sample_list(list, samples, view);
        if (shown > 1.05 * most) {
            most = shown;
            view->time = time;
        }
        if (samples->count > 0)
            steps++;
        else
            unseen = time;
    }
}

/* ---- Fitting the camera ---- */

static int compare_keys(const void *a, const void *b)
{
    const double first = ((const point_sample *)a)->key, second = ((const point_sample *)b)->key;
    return (first > second) - (first < second);
}

/* The range of the keys, without OUTLIER_SHARE of the weight at each end. */
static mote_range range_of_keys(point_set *samples)
{
    qsort(samples->at, samples->count, sizeof *samples->at, compare_keys);
    double total = 0;
    for (size_t i = 0; i < samples->count; i++) total += samples->at[i].weight;
    const point_sample *low = samples->at, *high = low + samples->count - 1;
    for (double left = total * OUTLIER_SHARE; low < high && left > low->weight; low++) left -= low->weight;
    for (double left = total * OUTLIER_SHARE; low < high && left > high->weight; high--) left -= high->weight;
    return (mote_range){low->key, high->key};
}

static mote_range extent_along(point_set *samples, int axis)
{
    for (size_t i = 0; i < samples->count; i++) samples->at[i].key = vec_axis(samples->at[i].position, axis);
    return range_of_keys(samples);
}

/* Moves the samples that are not of a plain quad over `span` across to the front, and returns how many they
 * are. */
static size_t partition_fills(point_set *samples, double span)
{
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const point_sample each = samples->at[i];
        if (each.fill_span > span) continue;
        samples->at[i] = samples->at[kept];
        samples->at[kept++] = each;
    }
    return kept;
}

/* A plain quad that is larger than all the rest is there to tint the whole screen, and need not be framed. */
static void drop_overlays(point_set *samples)
{
    const size_t all = samples->count, detailed = partition_fills(samples, 0);
    if (detailed == 0 || detailed == all) return;
    samples->count = detailed;
    double size = 0;
    for (int axis = 0; axis < 3; axis++) size = fmax(size, 2 * half_width(extent_along(samples, axis)));
    samples->count = all;
    samples->count = partition_fills(samples, 1.5 * size);
}

/* From the front and a little above. What lies on the ground is seen from higher up, and a beam along Z from
 * the side. */
static mote_vec3 choose_direction(mote_range x, mote_range y, mote_range z)
{
    const double width = half_width(x), height = half_width(y), depth = half_width(z);
    const float slope = (float)(height < 0.3 * fmin(width, depth) ? 2 * CAMERA_SLOPE : CAMERA_SLOPE);
    return vec_normalize(depth > 1.5 * width ? (mote_vec3){0.87f, slope, 0.5f} : (mote_vec3){0, slope, 1});
}

static double distance_to_fit(point_set *samples, mote_vec3 target, mote_vec3 back)
{
    const mote_vec3 right = vec_normalize(vec_cross((mote_vec3){0, 1, 0}, back)), up = vec_cross(back, right);
    for (point_sample *each = samples->at; each < samples->at + samples->count; each++) {
        const mote_vec3 offset = vec_sub(each->position, target);
        const double aside = fmax(fabsf(vec_dot(offset, right)) / ASPECT, fabsf(vec_dot(offset, up)));
        each->key = aside * MARGIN / HALF_FOV_TANGENT + vec_dot(offset, back);
    }
    return range_of_keys(samples).max;
}

bool mote_frame_shapes(importer *imp, mote_world *world, mote_instance instance, preview_view *view)
{
    point_set *samples = mote_import_alloc(imp, sizeof *samples);
    if (samples) simulate(world, instance, samples, view);
    if (!samples || samples->count == 0) return false;
    drop_overlays(samples);
    const mote_range x = extent_along(samples, 0), y = extent_along(samples, 1), z = extent_along(samples, 2);
    const mote_vec3 target = {(float)range_mean(x), (float)range_mean(y), (float)range_mean(z)};
    const mote_vec3 back = choose_direction(x, y, z);
    view->target = (mote_dvec3){target.x, target.y, target.z};
    view->back = (mote_dvec3){back.x, back.y, back.z};
    view->distance = distance_to_fit(samples, target, back);
    return true;
}
