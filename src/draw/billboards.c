/* The billboards of effects and of sets. */
#include "draw/subjects.h"

#include "billboard/pose.h"

/* Billboards with one look and one owner, while they are being written. */
typedef struct troupe {
    mote_site site;
    mote_facer facer;
    mote_handed who; /* the handles of the one being written */
    size_t offset, count;
    double depth_sum; /* of the visible and the rest, so that turning the camera does not make the mean jump */
} troupe;

/* `all` has its site. */
static bool begin_troupe(mote_draft *draft, troupe *all, const mote_look *look, mote_axis up, bool posed)
{
    mote_geometry geometry = look->facing == MOTE_FACING_POINT ? MOTE_GEOMETRY_POINT : MOTE_GEOMETRY_QUAD;
    if (!draft_use(draft, (mote_manner){look, look->texture, geometry, posed || look_picks_images(look)}))
        return false;
    all->facer = mote_draft_facer(draft, all->site.frame.rotation, up);
    all->offset = draft->list->records.size;
    return true;
}

static bool write_point(mote_draft *draft, const mote_stance *stance)
{
    mote_record point = {.position =
                             mote_draft_shift_point(draft, stance->position, stance->width, stance->pivot),
                         .size = stance->width,
                         .style = draft->style,
                         .pose = stance->pose};
    float side = mote_draft_point_side(draft, draft->manner.look, point.position, point.size);
    if (!frustum_touches(&draft->lens.frustum, point.position, side * draft->lens.frustum.pixel_radius))
        return true;
    point.pose.turn = to_turn(stance->rotation);
    memcpy(point.color, stance->color, sizeof point.color);
    size_t stride = layout_stride(draft->run.layout);
    void *record = mote_buffer_push(&draft->list->records, stride, &draft->list->allocator, draft->error);
    if (record) memcpy(record, &point, stride);
    return record != NULL;
}

static bool write_impostor(mote_draft *draft, const mote_facer *facer, const mote_stance *stance)
{
    const mote_body body = mote_body_of(facer, stance);
    mote_record quad = mote_impostor_quad(&body, stance->pivot, facer->look->impostor.views, facer->seen_by);
    quad.style = facer->style;
    memcpy(quad.color, stance->color, sizeof quad.color);
    void *record = mote_buffer_push(&draft->list->records, sizeof quad, &draft->list->allocator, draft->error);
    if (record) memcpy(record, &quad, sizeof quad);
    return record != NULL;
}

static bool is_handed_over(const mote_draft *draft, const troupe *all, mote_vec3 position)
{
    float limit = all->facer.look->hand_over * all->site.frame.scale;
    return limit > 0 && !draft->picking && vec_length(vec_sub(position, draft->faced.eye)) < limit;
}

static bool hand_over(mote_draft *draft, const troupe *all, const mote_stance *stance)
{
    const mote_body body = mote_body_of(&all->facer, stance);
    float depth = draft_depth(draft, stance->position);
    return depth < draft->depth_from || depth >= draft->depth_to ||
           mote_draft_hand_over(draft, &body, stance->color, all->who);
}

/* `number` tells it from the others of its owner, for as long as it lasts. */
static bool write_billboard(mote_draft *draft, troupe *all, const mote_placement *placement, uint32_t number)
{
    const mote_look *look = all->facer.look;
    float scale = all->site.frame.scale * all->site.size_scale;
    mote_stance stance = {.position = frame_point(&all->site.frame, placement->position),
                          .width = placement->width * scale,
                          .height = placement->height * scale,
                          .yaw = placement->yaw,
                          .rotation = placement->rotation,
                          .pivot = placement->pivot};
    if (look->stretch > 0)
        stance.height += look->stretch * vec_length(placement->direction) * all->site.frame.scale;
    all->count++;
    all->depth_sum += draft_depth(draft, stance.position);
    mote_vec2 reach = mote_facing_reach(look, stance.pivot);
    bool is_point = look->facing == MOTE_FACING_POINT;
    if (!is_point && !frustum_touches(&draft->lens.frustum, stance.position,
                                      stance.width * reach.x + stance.height * reach.y))
        return true;

    mote_color color = placement->color, tint = all->site.tint;
    const float channels[4] = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
    for (int i = 0; i < 4; i++) stance.color[i] = to_byte(channels[i]);
    stance.direction = quat_rotate(all->site.frame.rotation, placement->direction);
    if (draft->manner.posed) {
        stance.pose = look_pose(look, all->site.time, mix_bits(number), placement->frame);
        stance.pose.mirror ^= (placement->flip_x ? MOTE_MIRROR_X : 0) | (placement->flip_y ? MOTE_MIRROR_Y : 0);
    }
    if (is_handed_over(draft, all, stance.position)) return hand_over(draft, all, &stance);
    if (look->facing == MOTE_FACING_IMPOSTOR) return write_impostor(draft, &all->facer, &stance);
    return is_point ? write_point(draft, &stance) : mote_draft_quads(draft, &all->facer, &stance);
}

static bool end_troupe(mote_draft *draft, const troupe *all)
{
    return mote_draft_add_run(draft, all->offset, (float)(all->depth_sum / (double)all->count));
}

static uint32_t first_number(const mote_playing *playing, const mote_scenery *scenery)
{
    return hash_pair(playing->handle.index, (uint32_t)(scenery - playing->effect->scenery));
}

static size_t number_of(const mote_scenery *scenery, size_t index)
{
    return scenery->number + (scenery->pattern ? 0 : index);
}

static mote_billboard handle_of(const mote_set *set, uint32_t slot)
{
    return (mote_billboard){set->handle, slot, handle_slot(&set->handles, slot)->generation};
}

bool mote_draw_scenery(mote_draft *draft, const mote_playing *playing, const mote_scenery *scenery)
{
    if (scenery->count == 0 || !draft_wants(draft, scenery->look)) return true;
    troupe all = {.site = site_in(draft, playing, scenery->offset), .who.instance = playing->handle};
    if (!begin_troupe(draft, &all, scenery->look, playing->effect->up, scenery->posed)) return false;
    uint32_t first = first_number(playing, scenery);
    for (size_t i = 0; i < scenery->count; i++) {
        all.who.number = number_of(scenery, i);
        if (!write_billboard(draft, &all, &scenery->placements[i], first + (uint32_t)i)) return false;
    }
    return end_troupe(draft, &all);
}

bool mote_draw_set(mote_draft *draft, const mote_set *set)
{
    if (set->count == 0 || !draft_wants(draft, &set->look)) return true;
    troupe all = {.site = site_at(draft, set->origin, NULL)};
    if (!begin_troupe(draft, &all, &set->look, draft->up, set->posed)) return false;
    const mote_member *members = set->members.data;
    for (size_t i = 0; i < set_length(set); i++) {
        uint32_t slot = members[i].slot;
        if (slot == REMOVED) continue;
        if (set->look.hand_over > 0) all.who.billboard = handle_of(set, slot);
        if (!write_billboard(draft, &all, &members[i].placement, slot)) return false;
    }
    return end_troupe(draft, &all);
}

static bool pick_scenery(mote_picker *picker, const mote_playing *playing, const mote_scenery *scenery)
{
    troupe all = {.site = site_in(picker->draft, playing, scenery->offset)};
    if (!begin_troupe(picker->draft, &all, scenery->look, playing->effect->up, scenery->posed)) return false;
    uint32_t first = first_number(playing, scenery);
    for (size_t i = 0; i < scenery->count; i++) {
        if (!write_billboard(picker->draft, &all, &scenery->placements[i], first + (uint32_t)i)) return false;
        mote_pick *pick = mote_pick_records(picker);
        if (!pick) continue;
        pick->instance = playing->handle;
        pick->number = number_of(scenery, i);
    }
    return true;
}

bool mote_pick_playing(mote_picker *picker, const mote_playing *playing)
{
    const mote_effect *effect = playing->effect;
    for (size_t i = 0; i < effect->scenery_count; i++)
        if (!pick_scenery(picker, playing, &effect->scenery[i])) return false;
    for (size_t i = 0; i < effect->stand_count; i++) {
        mote_site site = site_of(picker->draft, playing, &effect->stands[i]);
        if (!mote_pick_site(picker, &site)) return false;
    }
    return true;
}

bool mote_pick_set(mote_picker *picker, const mote_set *set)
{
    troupe all = {.site = site_at(picker->draft, set->origin, NULL)};
    if (!begin_troupe(picker->draft, &all, &set->look, picker->draft->up, set->posed)) return false;
    const mote_member *members = set->members.data;
    for (size_t i = 0; i < set_length(set); i++) {
        uint32_t slot = members[i].slot;
        if (slot == REMOVED) continue;
        if (!write_billboard(picker->draft, &all, &members[i].placement, slot)) return false;
        mote_pick *pick = mote_pick_records(picker);
        if (pick) pick->billboard = handle_of(set, slot);
    }
    return true;
}
