#include "framing.h"

static const float MARGIN = 1.06f;
static const float NEAREST_METRES = 0.2f; /* clear of the near plane */
static const float RAISED_DEGREES = 12;

typedef struct box {
    bool filled;
    mote_vec3 min, max;
} box;

static void include(box *bounds, mote_vec3 centre, mote_vec3 reach)
{
    mote_vec3 low = minus(centre, reach), high = plus(centre, reach);
    if (!bounds->filled) *bounds = (box){true, low, high};
    mote_vec3 min = bounds->min, max = bounds->max;
    bounds->min = vec3(fminf(min.x, low.x), fminf(min.y, low.y), fminf(min.z, low.z));
    bounds->max = vec3(fmaxf(max.x, high.x), fmaxf(max.y, high.y), fmaxf(max.z, high.z));
}

/* From a record's centre to the corner of the box around it. */
static mote_vec3 reach_of(const mote_record *record, const mote_style *style)
{
    if (style->geometry == MOTE_GEOMETRY_QUAD) {
        mote_vec3 right = record->right, up = record->up;
        return scaled(
            vec3(fabsf(right.x) + fabsf(up.x), fabsf(right.y) + fabsf(up.y), fabsf(right.z) + fabsf(up.z)),
            0.5f);
    }
    /* Only a point sprite that shrinks in step with distance has a size in metres. */
    bool in_metres = style->geometry == MOTE_GEOMETRY_SPRITE || style->point_scale[2] > 0;
    return scaled(vec3(1, 1, 1), in_metres ? record->size / 2 : 0);
}

/* Roughly: a byte of text is taken as 0.6 ems wide. One that is sized in pixels gets a metre. */
static void include_labels(box *bounds, const mote_effect *effect)
{
    for (size_t each = 0; mote_effect_label(effect, each); each++) {
        const mote_label_def *label = mote_effect_label(effect, each);
        const float ems = fmaxf(0.3f * (float)strlen(label->text), label->bar.width / 2) + 1;
        include(bounds, label->position,
                scaled(vec3(1, 1, 1), label->unit == MOTE_LABEL_METRES ? ems * label->size : 0.5f));
    }
}

/* The draw list of an orthographic camera that culls nothing holds particles and billboards alike. */
static bool include_stage(box *bounds, stage *playing)
{
    const float tiny = 1.0f / MOTE_MAX_VALUE;
    const float y_up[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float z_up[16] = {[0] = 1, [6] = -1, [9] = 1, [15] = 1};
    const float projection[16] = {[0] = tiny, [5] = tiny, [10] = -tiny, [15] = 1};
    mote_camera camera =
        mote_camera_from_matrices(playing->preview.axis == MOTE_Z_UP ? z_up : y_up, projection,
                                  MOTE_TRANSLATION_AT_12, MOTE_DEPTH_MINUS_ONE_TO_ONE, 1000, 1000);
    mote_draw_def def = mote_default_draw_def();
    def.no_labels = true; /* they would be sized by this camera's pixels */
    def.records_only = true;
    include_labels(bounds, playing->effect);
    const mote_draw_list *list = mote_world_draw_list_with(playing->world, &camera, &def);
    if (!list) return report_world(playing->world);
    for (size_t batch = 0; batch < list->batch_count; batch++)
        for (size_t index = 0; index < list->batches[batch].count; index++) {
            mote_record record = mote_batch_record(&list->batches[batch], index);
            include(bounds, record.position, reach_of(&record, &list->styles[record.style]));
        }
    return true;
}

/* Looks from the front and a little above, from as near as shows every corner of the box. */
static pose fit(const mote_preview *preview, const box *bounds, extent size)
{
    pose framed = {preview->eye, preview->target, unit(preview->up), preview->fov};
    if (preview->has_eye) return framed;
    if (!bounds->filled) {
        /* With nothing to take in, the default eye goes with the target, so that the two cannot meet. */
        framed.eye = moved(framed.target, framed.eye, 1 + length(framed.target));
        return framed;
    }

    mote_vec3 front = preview->axis == MOTE_Z_UP ? vec3(0, -1, 0) : vec3(0, 0, 1);
    pose aim = {front, vec3(0, 0, 0), framed.up, framed.fov};
    pose_orbit(&aim, 0, -RAISED_DEGREES);
    const mote_vec3 forward = pose_forward(&aim), right = pose_right(&aim), up = cross(right, forward);
    const float rise = tanf(radians(framed.fov / 2)) / MARGIN;
    const float run = rise * (float)size.width / (float)size.height;

    if (!preview->has_target) framed.target = scaled(plus(bounds->min, bounds->max), 0.5f);
    /* Far from the origin, floats need a longer way than this to tell the eye from the target. */
    float distance = length(framed.target) * 1e-4f;
    for (int corner = 0; corner < 8; corner++) {
        mote_vec3 point = {(corner & 1 ? bounds->max : bounds->min).x,
                           (corner & 2 ? bounds->max : bounds->min).y,
                           (corner & 4 ? bounds->max : bounds->min).z};
        mote_vec3 offset = minus(point, framed.target);
        float needed = fmaxf(fabsf(dot(offset, right)) / run, fabsf(dot(offset, up)) / rise);
        distance = fmaxf(distance, fmaxf(needed, NEAREST_METRES) - dot(offset, forward));
    }
    framed.eye = moved(framed.target, forward, -fmaxf(distance, NEAREST_METRES));
    return framed;
}

bool frame_moment(stage *playing, extent size, pose *framed)
{
    box bounds = {0};
    if (!playing->preview.has_eye && !include_stage(&bounds, playing)) return false;
    *framed = fit(&playing->preview, &bounds, size);
    return true;
}

bool frame_opening(stage *playing, extent size, pose *framed)
{
    /* Close together at first, for effects that are over in a flash. */
    static const double moments[] = {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 4};
    box bounds = {0};
    if (!playing->preview.has_eye) {
        for (size_t each = 0; each < LENGTH(moments); each++)
            if (!stage_advance(playing, moments[each] - playing->time) || !include_stage(&bounds, playing))
                return false;
        if (!stage_restart(playing)) return false;
    }
    *framed = fit(&playing->preview, &bounds, size);
    return true;
}

bool frame_clip(stage *playing, const clip *span, extent size, pose *framed)
{
    enum { LOOKS = 32 };
    box bounds = {0};
    if (!playing->preview.has_eye) {
        if (!stage_seek(playing, span->start)) return false;
        for (int each = 0; each <= LOOKS; each++)
            if (!include_stage(&bounds, playing) || !stage_play_on(playing, span->duration / LOOKS))
                return false;
    }
    *framed = fit(&playing->preview, &bounds, size);
    const mote_camera camera = pose_camera(framed, size);
    return stage_set_viewer(playing, &camera) && stage_seek(playing, span->start);
}
