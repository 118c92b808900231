/* Projects, animates, culls and declutters labels, and records where each was drawn. */
#include "gather/labels.h"

#include "draw/expand.h"
#include "effect/curve.h"
#include "label/declutter.h"

/* The fractions of its range and of its lifetime over which a label fades out. */
#define RANGE_FADE 0.2f
#define LIFE_FADE (1.0f / 3)

/* Beyond this many pixels, floats are too coarse to keep a label's edges apart from its neighbours'. */
#define LARGEST_EM 1e4f

void mote_begin_labels(mote_label_cache *cache, const mote_gather *gather, const mote_draw_def *def)
{
    const mote_view *view = &gather->out.camera.view;
    const mote_camera *camera = &gather->out.list->exposed.camera;
    float across = (float)camera->width / 2 * vec_length(view->pixel_right) / vec_length(view->pixel_up);
    float up = (float)camera->height / 2;
    cache->screen = (mote_area){-across, -up, across, up};
    cache->pixels_per_clip = (mote_vec2){copysignf(across, clip_of_direction(view, 0, view->pixel_right)),
                                         copysignf(up, clip_of_direction(view, 1, view->pixel_up))};
    cache->visible.size = 0;
    cache->label_scale = def->label_scale;
    cache->view = def->view;
    cache->draws++;
    mote_atlas_begin_list(&cache->atlas);
}

static float em_in_pixels(const mote_label_cache *cache, const mote_gather *gather,
                          const mote_visible_label *label)
{
    const mote_label_def *def = &label->layout->def;
    float em = def->size * label->scale;
    if (def->unit == MOTE_LABEL_METRES)
        em /= vec_length(gather->out.camera.view.pixel_up) * label->clip_w * cache->label_scale;
    return clamp_float(em, def->pixel_limits[0], def->pixel_limits[1]) * cache->label_scale;
}

static void animate(mote_visible_label *label, float seconds)
{
    const mote_label_def *def = &label->layout->def;
    float t = (float)((double)seconds / def->lifetime), em_seconds = label->em * seconds;
    label->drift = (mote_vec2){(def->velocity.x + def->acceleration.x * seconds / 2) * em_seconds,
                               (def->velocity.y + def->acceleration.y * seconds / 2) * em_seconds};
    label->em = min_float(label->em * curve_at(def->size_over_life, t), LARGEST_EM);
    if (def->color_over_life.count)
        label->tint = color_multiply(label->tint, color_curve_at(def->color_over_life, t));
    else
        label->tint.a *= min_float((1 - t) / LIFE_FADE, 1);
}

bool mote_gather_label(mote_label_cache *cache, mote_gather *gather, mote_visible_label label, mote_ticks age)
{
    const mote_view *view = &gather->out.camera.view;
    const mote_label_def *def = &label.layout->def;
    mote_ticks delay = to_ticks(def->delay);
    if (age < delay || age >= label_duration(label.layout)) return true;
    label.clip_w = plane_distance(gather->out.camera.frustum.clip_w, label.position);
    if (!(label.clip_w > 0)) return true;
    /* The near and the far plane come after the four sides. */
    for (int side = 4; side < gather->out.camera.frustum.side_count; side++)
        if (plane_distance(gather->out.camera.frustum.sides[side], label.position) < 0) return true;
    label.depth = builder_depth(&gather->out, label.position);
    label.anchor.x = clip_of_point(view, 0, label.position) / label.clip_w * cache->pixels_per_clip.x;
    label.anchor.y = clip_of_point(view, 1, label.position) / label.clip_w * cache->pixels_per_clip.y;
    label.em = em_in_pixels(cache, gather, &label);
    animate(&label, (float)to_seconds(age - delay));
    if (def->range > 0) {
        float fraction = vec_length(vec_sub(label.position, gather->facing.eye)) / def->range;
        label.tint.a *= clamp_float((1 - fraction) / RANGE_FADE, 0, 1);
    }
    mote_area box = label_screen_area(&label);
    if (!(label.tint.a > 0 && box.top > box.bottom && areas_overlap(box, cache->screen))) return true;
    mote_visible_label *added = scratch_push(&gather->out, &cache->visible, sizeof label);
    if (added) *added = label;
    return added != NULL;
}

/* ---- Decluttering: each label in turn searches from its last offset, then glides to the new one ---- */

/* A label's sort depth changes only in steps of this fraction, so close labels keep their order. */
#define DEPTH_TOLERANCE 0.2f

/* The time step assumed when no time has passed, so that labels still settle in a paused game. */
#define PAUSED_SECONDS (1.0 / 60)

/* A glide decays over three time constants, and snaps to its target within this many pixels. */
#define SNAP_PIXELS 0.05f
#define TIME_CONSTANTS 3

typedef struct label_placement {
    mote_vec2 target, current; /* offsets in pixels */
    float depth;
    bool was_shown; /* the label was drawn in the last list */
    mote_visible_label *label;
} label_placement;

static bool recall_placement(mote_label_cache *cache, const mote_gather *gather, mote_visible_label *label)
{
    const mote_label_history *last = &cache->views[cache->view];
    uint32_t index;
    label_placement entry = {.depth = label->depth};
    if (mote_hash_set_find(&last->ids, &label->id, sizeof label->id, &index))
        entry = ((const label_placement *)last->placements.data)[index];
    if (fabsf(label->depth - entry.depth) > DEPTH_TOLERANCE * fabsf(entry.depth)) entry.depth = label->depth;
    entry.label = label;
    label_placement *added = scratch_push(&gather->out, &cache->next.placements, sizeof entry);
    if (added) *added = entry;
    return added && mote_hash_set_add(&cache->next.ids, &label->id, sizeof label->id, &index,
                                      gather->out.allocator, gather->out.error);
}

static uint32_t key_by_depth(const label_placement *entry)
{
    uint32_t bits;
    memcpy(&bits, &entry->depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

static uint32_t key_by_priority(const label_placement *entry)
{
    return (uint32_t)-entry->label->layout->def.priority ^ 1u << 31;
}

/* Stable-sorts `order` by a key. The array has room for three times `count`, the rest being scratch. */
static bool sort_by(uint32_t (*key_of)(const label_placement *), mote_gather *gather,
                    const label_placement *placements, uint32_t *order, size_t count)
{
    uint32_t *keys = order + count, *before = keys + count;
    mote_key_range range = NO_KEYS;
    for (size_t i = 0; i < count; i++) {
        before[i] = order[i];
        keys[i] = key_of(&placements[order[i]]);
        range = key_range_union(range, (mote_key_range){keys[i], keys[i]});
    }
    if (range.low == range.high) return true;
    if (!mote_radix_rank(keys, count, range, 0, builder_radix_context(&gather->out))) return false;
    for (size_t i = 0; i < count; i++) order[keys[i]] = before[i];
    return true;
}

static void glide(label_placement *entry, double seconds)
{
    float time = entry->label->layout->def.glide;
    float left = entry->was_shown && time > 0 ? (float)mote_exp_neg(TIME_CONSTANTS * seconds / time) : 0;
    mote_vec2 rest = {(entry->current.x - entry->target.x) * left, (entry->current.y - entry->target.y) * left};
    bool arrived = fabsf(rest.x) < SNAP_PIXELS && fabsf(rest.y) < SNAP_PIXELS;
    entry->current = arrived ? entry->target : (mote_vec2){entry->target.x + rest.x, entry->target.y + rest.y};
}

static bool place_labels(mote_label_cache *cache, mote_gather *gather, double seconds)
{
    label_placement *placements = cache->next.placements.data;
    size_t count = cache->next.placements.size / sizeof *placements;
    if (count == 0) return true;
    uint32_t *order = scratch_reserve(&gather->out, &cache->order, 3 * count * sizeof *order);
    if (!order) return false;
    mote_declutter declutter = {.screen = cache->screen};
    for (size_t i = 0; i < count; i++) {
        mote_declutter_measure(&declutter, label_screen_area(placements[i].label));
        order[i] = (uint32_t)i;
    }
    if (!mote_declutter_begin(&declutter, &cache->boxes, gather->out.allocator, gather->out.error) ||
        !sort_by(key_by_depth, gather, placements, order, count) ||
        !sort_by(key_by_priority, gather, placements, order, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        label_placement *entry = &placements[order[i]];
        bool fits = mote_declutter_place(&declutter, label_screen_area(entry->label), &entry->target);
        glide(entry, seconds);
        entry->was_shown = fits;
        entry->label->crowded_out = !fits;
        entry->label->offset = entry->current;
    }
    return true;
}

/* Sets each label's `offset` and `crowded_out`. */
static bool declutter_labels(mote_label_cache *cache, mote_gather *gather, mote_visible_label *labels,
                             size_t count)
{
    mote_label_history *last = &cache->views[cache->view], *next = &cache->next;
    mote_hash_set_reset(&next->ids);
    next->placements.size = 0;
    next->time = to_seconds(gather->sim->now);
    for (size_t i = 0; i < count; i++)
        if (labels[i].layout->def.spread && !recall_placement(cache, gather, &labels[i])) return false;
    if (!place_labels(cache, gather, next->time > last->time ? next->time - last->time : PAUSED_SECONDS))
        return false;
    mote_label_history spare = *last;
    *last = *next;
    *next = spare;
    return true;
}

/* ---- Finishing ---- */

static void record_screen_rect(const mote_label_cache *cache, const mote_camera *camera,
                               const mote_visible_label *label)
{
    const mote_area box = label_screen_area(label);
    const mote_vec2 middle = {(float)camera->width / 2, (float)camera->height / 2};
    float across = middle.x / cache->pixels_per_clip.x, down = -middle.y / cache->pixels_per_clip.y;
    float xs[2] = {middle.x + box.left * across, middle.x + box.right * across};
    float ys[2] = {middle.y + box.top * down, middle.y + box.bottom * down};
    *label->footprint =
        (mote_label_rect){{xs[across < 0], ys[down > 0], xs[across > 0], ys[down < 0]}, cache->draws};
}

bool mote_finish_labels(mote_label_cache *cache, mote_gather *gather)
{
    mote_visible_label *labels = cache->visible.data;
    size_t count = cache->visible.size / sizeof *labels, kept = 0;
    if (!declutter_labels(cache, gather, labels, count)) return false;
    for (size_t i = 0; i < count; i++) {
        if (labels[i].crowded_out) continue;
        if (labels[i].footprint) record_screen_rect(cache, &gather->out.list->exposed.camera, &labels[i]);
        labels[kept++] = labels[i];
    }
    return kept == 0 || mote_write_label_quads(cache, gather, labels, kept);
}

void mote_label_cache_free(mote_label_cache *cache)
{
    const mote_allocator *allocator = cache->atlas.allocator;
    mote_atlas_trim(&cache->atlas);
    for (size_t i = 0; i <= MOTE_MAX_VIEWS; i++) {
        mote_label_history *history = i < MOTE_MAX_VIEWS ? &cache->views[i] : &cache->next;
        mote_hash_set_free(&history->ids, allocator);
        mote_buffer_free(&history->placements, allocator);
    }
    mote_buffer_free(&cache->visible, allocator);
    mote_buffer_free(&cache->tiles, allocator);
    mote_buffer_free(&cache->order, allocator);
    mote_buffer_free(&cache->boxes, allocator);
}
