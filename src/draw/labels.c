#include "draw/labels.h"

#include "effect/curve.h"

/* The shares of its range and of its life over which a label fades out. */
#define RANGE_FADE 0.2f
#define LIFE_FADE (1.0f / 3)

/* Beyond this many pixels, floats no longer hold a label's edges apart from its neighbours'. */
#define LARGEST_EM 1e4f

/* Clip X (0) or Y (1) of a direction. */
static float clip_along(const mote_view *view, int row, mote_vec3 direction)
{
    const float *matrix = view->view_projection + row;
    return vec_dot((mote_vec3){matrix[0], matrix[4], matrix[8]}, direction);
}

void mote_begin_labels(mote_signage *signage, const mote_draft *draft)
{
    const mote_view *view = &draft->lens.view;
    const mote_camera *camera = &draft->list->shown.camera;
    float across = (float)camera->width / 2 * vec_length(view->pixel_right) / vec_length(view->pixel_up);
    float up = (float)camera->height / 2;
    signage->screen = (mote_area){-across, -up, across, up};
    signage->pixels_per_clip = (mote_vec2){copysignf(across, clip_along(view, 0, view->pixel_right)),
                                           copysignf(up, clip_along(view, 1, view->pixel_up))};
    signage->sightings.size = 0;
    signage->draws++;
    mote_atlas_begin_round(&signage->atlas);
}

static float em_in_pixels(const mote_draft *draft, const mote_sighting *seen)
{
    const mote_label_def *def = &seen->plate->def;
    float em = def->size * seen->scale;
    if (def->unit == MOTE_LABEL_METRES)
        em /= vec_length(draft->lens.view.pixel_up) * seen->clip_w * draft->label_scale;
    return clamp_float(em, def->pixel_limits[0], def->pixel_limits[1]) * draft->label_scale;
}

static void live(mote_sighting *seen, float seconds)
{
    const mote_label_def *def = &seen->plate->def;
    float t = (float)((double)seconds / def->lifetime), reach = seen->em * seconds;
    seen->drift = (mote_vec2){(def->velocity.x + def->acceleration.x * seconds / 2) * reach,
                              (def->velocity.y + def->acceleration.y * seconds / 2) * reach};
    seen->em = min_float(seen->em * curve_at(def->size_over_life, t), LARGEST_EM);
    if (def->color_over_life.count)
        seen->tint = color_times(seen->tint, color_curve_at(def->color_over_life, t));
    else
        seen->tint.a *= min_float((1 - t) / LIFE_FADE, 1);
}

bool mote_sight_label(mote_signage *signage, mote_draft *draft, mote_sighting seen, mote_ticks age)
{
    const mote_view *view = &draft->lens.view;
    const mote_label_def *def = &seen.plate->def;
    mote_ticks delay = to_ticks(def->delay);
    if (age < delay || age >= plate_span(seen.plate)) return true;
    seen.clip_w = height_over(draft->lens.frustum.clip_w, seen.position);
    if (!(seen.clip_w > 0)) return true;
    /* The near and the far plane come after the four sides. */
    for (int side = 4; side < draft->lens.frustum.side_count; side++)
        if (height_over(draft->lens.frustum.sides[side], seen.position) < 0) return true;
    seen.depth = draft_depth(draft, seen.position);
    seen.anchor = (mote_vec2){(clip_along(view, 0, seen.position) + view->view_projection[12]) / seen.clip_w *
                                  signage->pixels_per_clip.x,
                              (clip_along(view, 1, seen.position) + view->view_projection[13]) / seen.clip_w *
                                  signage->pixels_per_clip.y};
    seen.em = em_in_pixels(draft, &seen);
    live(&seen, (float)to_seconds(age - delay));
    if (def->range > 0) {
        float share = vec_length(vec_sub(seen.position, draft->faced.eye)) / def->range;
        seen.tint.a *= clamp_float((1 - share) / RANGE_FADE, 0, 1);
    }
    mote_area box = sighting_area(&seen);
    if (!(seen.tint.a > 0 && box.top > box.bottom && areas_meet(box, signage->screen))) return true;
    mote_sighting *added = mote_buffer_push(&signage->sightings, sizeof seen, draft->allocator, draft->error);
    if (added) *added = seen;
    return added != NULL;
}

static void leave_footprint(const mote_signage *signage, const mote_camera *camera, const mote_sighting *seen)
{
    const mote_area box = sighting_area(seen);
    const mote_vec2 middle = {(float)camera->width / 2, (float)camera->height / 2};
    float across = middle.x / signage->pixels_per_clip.x, down = -middle.y / signage->pixels_per_clip.y;
    float xs[2] = {middle.x + box.left * across, middle.x + box.right * across};
    float ys[2] = {middle.y + box.top * down, middle.y + box.bottom * down};
    *seen->footprint =
        (mote_footprint){{xs[across < 0], ys[down > 0], xs[across > 0], ys[down < 0]}, signage->draws};
}

bool mote_finish_labels(mote_signage *signage, mote_draft *draft)
{
    mote_sighting *sightings = signage->sightings.data;
    size_t count = signage->sightings.size / sizeof *sightings, kept = 0;
    if (!mote_spread_labels(signage, draft, sightings, count)) return false;
    for (size_t i = 0; i < count; i++) {
        if (sightings[i].crowded_out) continue;
        if (sightings[i].footprint) leave_footprint(signage, &draft->list->shown.camera, &sightings[i]);
        sightings[kept++] = sightings[i];
    }
    return kept == 0 || mote_paint_labels(signage, draft, sightings, kept);
}

static void forget(mote_recollection *recollection, const mote_allocator *allocator)
{
    mote_unique_free(&recollection->ids, allocator);
    mote_buffer_free(&recollection->places, allocator);
}

void mote_signage_free(mote_signage *signage)
{
    const mote_allocator *allocator = signage->atlas.allocator;
    mote_atlas_free(&signage->atlas);
    for (size_t i = 0; i < MOTE_MAX_VIEWS; i++) forget(&signage->views[i], allocator);
    forget(&signage->next, allocator);
    mote_buffer_free(&signage->sightings, allocator);
    mote_buffer_free(&signage->tiles, allocator);
    mote_buffer_free(&signage->order, allocator);
    mote_buffer_free(&signage->seats, allocator);
}
