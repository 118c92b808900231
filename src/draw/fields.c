#include "draw/fields.h"

#include "draw/subjects.h"
#include "effect/look.h"

static void set_facing(mote_field_batch *batch, const mote_facer *facer)
{
    const mote_look *look = facer->look;
    bool flat = look->facing == MOTE_FACING_CAMERA, turns = look->facing == MOTE_FACING_UPRIGHT || look->turn;
    bool to_eye = !flat && turns && look->face_eye && !facer->view->orthographic;
    batch->turning = to_eye ? MOTE_TURNING_TO_EYE : flat || turns ? MOTE_TURNING_NONE : MOTE_TURNING_YAW;
    batch->right = flat ? facer->view->right : facer->level_right;
    batch->up = flat ? facer->view->up : facer->vertical;
    batch->cap_right = turns ? (mote_vec3){1, 0, 0} : facer->level_right;
    batch->handedness = facer->handedness;
}

static void set_wind(mote_field_batch *batch, const mote_draft *draft, const mote_site *site,
                     const mote_foliage *foliage)
{
    mote_vec3 wind = vec_add(draft->wind, quat_rotate(site->frame.rotation, foliage->breeze));
    wind = vec_flatten(wind, axis_vector(draft->up));
    batch->lean = vec_scale(vec_unit(wind), min_float(vec_length(wind) * foliage->sway, GREATEST_LEAN));
    double turns = site->time * foliage->frequency;
    batch->phase = (float)(turns - floor(turns));
}

bool mote_draft_field_batch(mote_draft *draft, const mote_site *site, const mote_grove *grove,
                            mote_field_batch *batch)
{
    const mote_look *look = &grove->species.look;
    const mote_foliage *foliage = &grove->species.foliage;
    if (!draft_use(draft, (mote_manner){look, look->texture, MOTE_GEOMETRY_QUAD, true})) return false;
    const float endless = 1e18f, scale = site->frame.scale;
    float range = foliage->range > 0 ? foliage->range * scale : endless;
    *batch = (mote_field_batch){
        .style = draft->style,
        .cap_style = draft->cap_style,
        .origin = site->frame.position,
        .axes = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}},
        .size_scale = scale * site->size_scale,
        .tint = site->tint,
        .pivot = grove->species.placement.pivot,
        .planes = look->planes,
        .cap = look->cap.enabled,
        .edge_fade = foliage->edge_fade && !look_is_one_quad(look) && !draft->list->shown.depth_only,
        .cap_height = look->cap.height,
        .viewer = draft->faced.eye,
        .thin_from = foliage->thin_from > 0 ? foliage->thin_from * scale : range,
        .range = range,
        .fade = foliage->fade * scale,
        /* A GPU rounds distances its own way, and a member drawn twice is better than one left out. */
        .near_limit = draft->picking ? 0 : look->hand_over * scale * 0.999f,
        .plane_step = look_plane_step(look)};
    for (int i = 0; i < 3; i++) batch->axes[i] = quat_rotate(site->frame.rotation, batch->axes[i]);
    mote_facer facer = mote_draft_facer(draft, site->frame.rotation, site->stand->up);
    set_facing(batch, &facer);
    set_wind(batch, draft, site, foliage);
    return true;
}

mote_sieve mote_sieve_for(const mote_draft *draft, const mote_site *site, const mote_field_batch *batch)
{
    const mote_frame *frame = &site->frame;
    mote_quat inward = quat_inverse(frame->rotation);
    mote_sieve sieve = {
        draft->lens.frustum,
        vec_scale(quat_rotate(inward, vec_sub(batch->viewer, frame->position)), 1 / frame->scale),
        batch->range / frame->scale, site->size_scale};
    for (int i = 0; i < sieve.frustum.side_count; i++) {
        mote_half_space *side = &sieve.frustum.sides[i];
        *side = (mote_half_space){quat_rotate(inward, side->normal),
                                  height_over(*side, frame->position) / frame->scale};
    }
    return sieve;
}

static float square_of_distance(const mote_sieve *sieve, const mote_node *node)
{
    mote_vec3 gap = vec_sub(vec_max(node->min, vec_min(node->max, sieve->viewer)), sieve->viewer);
    return vec_dot(gap, gap);
}

static bool may_show(const mote_sieve *sieve, const mote_node *node)
{
    if (!(square_of_distance(sieve, node) <= sieve->range * sieve->range)) return false;
    for (int i = 0; i < sieve->frustum.side_count; i++) {
        mote_half_space side = sieve->frustum.sides[i];
        mote_vec3 innermost = {side.normal.x > 0 ? node->max.x : node->min.x,
                               side.normal.y > 0 ? node->max.y : node->min.y,
                               side.normal.z > 0 ? node->max.z : node->min.z};
        if (height_over(side, innermost) + node->reach * sieve->size_scale < 0) return false;
    }
    return true;
}

uint32_t mote_sieve_next(const mote_sieve *sieve, const mote_stand *stand, uint32_t at)
{
    while (at != NO_NODE) {
        bool shows = may_show(sieve, stand_node(stand, at));
        if (shows && stand_node(stand, at)->cell) break;
        at = stand_next(stand, at, shows);
    }
    return at;
}

static void set_box(mote_field_batch *batch, const mote_frame *frame, const mote_node *all)
{
    batch->min = batch->max = frame_point(frame, all->min);
    for (int i = 1; i < 8; i++) {
        mote_vec3 corner =
            frame_point(frame, (mote_vec3){(i & 1 ? all->max : all->min).x, (i & 2 ? all->max : all->min).y,
                                           (i & 4 ? all->max : all->min).z});
        batch->min = vec_min(batch->min, corner);
        batch->max = vec_max(batch->max, corner);
    }
    batch->min = vec_along(batch->min, (mote_vec3){1, 1, 1}, -all->reach * batch->size_scale);
    batch->max = vec_along(batch->max, (mote_vec3){1, 1, 1}, all->reach * batch->size_scale);
}

/* Of two lists that meet at a depth, the farther one is drawn first, and so takes a cell that lies in both. */
static bool is_in_depth_range(const mote_draft *draft, const mote_site *site, const mote_node *leaf)
{
    if (draft->depth_from == -INFINITY && draft->depth_to == INFINITY) return true;
    mote_vec3 half = vec_scale(vec_sub(leaf->max, leaf->min), 0.5f);
    float farthest = draft_depth(draft, frame_point(&site->frame, vec_add(leaf->min, half))) +
                     (vec_length(half) + leaf->reach * site->size_scale) * site->frame.scale;
    return farthest >= draft->depth_from && farthest < draft->depth_to;
}

/* Near cells are drawn first, so that the depth test spares the pixels of those behind them. The exponent of
 * the squared distance is order enough. */
enum { BANDS = 64 };

typedef struct found_cell {
    mote_field_cell *cell;
    size_t band;
} found_cell;

static size_t band_of(float square)
{
    uint32_t bits;
    square += 1;
    memcpy(&bits, &square, sizeof bits);
    return min_size((bits >> 23) - 127, BANDS - 1);
}

static bool hold_cells(mote_draft *draft, size_t count)
{
    mote_list *list = draft->list;
    mote_field_cell **held =
        mote_buffer_push(&list->cells, count * sizeof(void *), &list->allocator, draft->error);
    if (!held) return false;
    const found_cell *found = draft->scratch->cells.data;
    size_t starts[BANDS + 1] = {0};
    for (size_t i = 0; i < count; i++) starts[found[i].band + 1]++;
    for (size_t band = 1; band < BANDS; band++) starts[band] += starts[band - 1];
    for (size_t i = 0; i < count; i++) mote_cell_retain(held[starts[found[i].band]++] = found[i].cell);
    return true;
}

static bool draw_grove(mote_draft *draft, const mote_site *site, const mote_grove *grove)
{
    mote_list *list = draft->list;
    const mote_stand *stand = site->stand;
    mote_field_batch batch;
    if (!mote_draft_field_batch(draft, site, grove, &batch)) return false;
    mote_sieve sieve = mote_sieve_for(draft, site, &batch);
    mote_node all = {0};
    mote_buffer *cells = &draft->scratch->cells;
    cells->size = 0;
    for (uint32_t at = grove->root; (at = mote_sieve_next(&sieve, stand, at)) != NO_NODE;
         at = stand_next(stand, at, false)) {
        const mote_node *leaf = stand_node(stand, at);
        if (!is_in_depth_range(draft, site, leaf)) continue;
        found_cell *found = mote_buffer_push(cells, sizeof *found, draft->allocator, draft->error);
        if (!found) return false;
        float square = square_of_distance(&sieve, leaf), hand_over = grove->species.look.hand_over;
        *found = (found_cell){leaf->cell, band_of(square)};
        if (square < hand_over * hand_over && !mote_hand_over_members(draft, site, &batch, at)) return false;
        if (batch.cell_count++ == 0) all = *leaf;
        batch.member_count += leaf->cell->count;
        all.min = vec_min(all.min, leaf->min);
        all.max = vec_max(all.max, leaf->max);
        all.reach = max_float(all.reach, leaf->reach);
    }
    if (batch.cell_count == 0) return true;
    if (!hold_cells(draft, batch.cell_count)) return false;
    set_box(&batch, &site->frame, &all);
    mote_field_batch *added = mote_buffer_push(&list->fields, sizeof batch, &list->allocator, draft->error);
    if (added) *added = batch;
    return added != NULL;
}

bool mote_draw_site(mote_draft *draft, const mote_site *site)
{
    for (size_t i = 0; i < stand_grove_count(site->stand); i++)
        if (!draw_grove(draft, site, stand_grove(site->stand, i))) return false;
    return true;
}
