/* The billboards of effects and of sets. */
#include "draw/subjects.h"

#include "billboard/pose.h"
#include "effect/look.h"

/* Billboards with one look and one owner, while they are being written. */
typedef struct troupe {
    mote_frame frame;
    double time; /* by which their flipbook plays */
    float size_scale;
    mote_color tint;
    mote_facer facer;
    size_t offset, count;
    double depth_sum; /* of the visible and the rest, so that turning the camera does not make the mean jump */
} troupe;

/* `all` has its first four fields. */
static bool begin_troupe(mote_draft *draft, troupe *all, const mote_look *look, mote_axis up, bool posed)
{
    mote_geometry geometry = look->facing == MOTE_FACING_POINT ? MOTE_GEOMETRY_POINT : MOTE_GEOMETRY_QUAD;
    if (!draft_use(draft, (mote_manner){look, look->texture, geometry, posed || look_picks_images(look)}))
        return false;
    all->facer = mote_draft_facer(draft, all->frame.rotation, up);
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

/* `number` tells it from the others of its owner, for as long as it lasts. */
static bool write_billboard(mote_draft *draft, troupe *all, const mote_placement *placement, uint32_t number)
{
    const mote_look *look = all->facer.look;
    float scale = all->frame.scale * all->size_scale;
    mote_stance stance = {.position = frame_point(&all->frame, placement->position),
                          .width = placement->width * scale,
                          .height = placement->height * scale,
                          .yaw = placement->yaw,
                          .rotation = placement->rotation,
                          .pivot = placement->pivot};
    if (look->stretch > 0) stance.height += look->stretch * vec_length(placement->direction) * all->frame.scale;
    all->count++;
    all->depth_sum += draft_depth(draft, stance.position);
    mote_vec2 reach = mote_facing_reach(look, stance.pivot);
    bool is_point = look->facing == MOTE_FACING_POINT;
    if (!is_point && !frustum_touches(&draft->lens.frustum, stance.position,
                                      stance.width * reach.x + stance.height * reach.y))
        return true;

    mote_color color = placement->color, tint = all->tint;
    const float channels[4] = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
    for (int i = 0; i < 4; i++) stance.color[i] = to_byte(channels[i]);
    stance.direction = quat_rotate(all->frame.rotation, placement->direction);
    if (draft->manner.posed) {
        stance.pose = look_pose(look, all->time, mix_bits(number), placement->frame);
        stance.pose.mirror ^= (placement->flip_x ? MOTE_MIRROR_X : 0) | (placement->flip_y ? MOTE_MIRROR_Y : 0);
    }
    return is_point ? write_point(draft, &stance) : mote_draft_quads(draft, &all->facer, &stance);
}

static bool end_troupe(mote_draft *draft, const troupe *all)
{
    return mote_draft_add_run(draft, all->offset, (float)(all->depth_sum / (double)all->count));
}

bool mote_draw_scenery(mote_draft *draft, const mote_playing *playing, const mote_scenery *scenery)
{
    const float *scales = playing->scales;
    troupe all = {.frame = frame_from(&playing->transform, scenery->offset, draft->origin),
                  .time = to_seconds(playing->now),
                  .size_scale = scales[MOTE_PROPERTY_SIZE],
                  .tint = {scales[MOTE_PROPERTY_RED], scales[MOTE_PROPERTY_GREEN], scales[MOTE_PROPERTY_BLUE],
                           scales[MOTE_PROPERTY_ALPHA]}};
    if (!begin_troupe(draft, &all, scenery->look, playing->effect->up, scenery->posed)) return false;
    uint32_t first = hash_pair(playing->handle.index, (uint32_t)(scenery - playing->effect->scenery));
    for (size_t i = 0; i < scenery->count; i++)
        if (!write_billboard(draft, &all, &scenery->placements[i], first + (uint32_t)i)) return false;
    return end_troupe(draft, &all);
}

bool mote_draw_set(mote_draft *draft, const mote_set *set)
{
    if (set->count == 0) return true;
    troupe all = {.frame = {vec_between(draft->origin, set->origin), {0, 0, 0, 1}, 1},
                  .time = draft->time,
                  .size_scale = 1,
                  .tint = {1, 1, 1, 1}};
    if (!begin_troupe(draft, &all, &set->look, draft->up, set->posed)) return false;
    const mote_member *members = set->members.data;
    for (size_t i = 0; i < set_length(set); i++)
        if (members[i].slot != REMOVED && !write_billboard(draft, &all, &members[i].placement, members[i].slot))
            return false;
    return end_troupe(draft, &all);
}
