#include "draw/swarms.h"

#include "sim/bounds.h"

#define PERIOD_TICKS (SWARM_PERIOD * TICKS_PER_SECOND)

/* Stands for "never" and "no limit", since a shader need not have infinities. */
#define ENDLESS 1e30f

/* Where a swarm is. Its space has the pool's axes, and its origin near the particles. */
typedef struct berth {
    const mote_sampler *sampler;
    mote_dvec3 origin; /* in the pool's space */
    mote_frame frame;  /* into the list's space */
    mote_box box;
} berth;

static berth place_swarm(mote_recipe *recipe, const mote_draft *draft, const mote_sampler *sampler)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    bool local = stream_is_local(stream);
    mote_transform attachment = local ? mote_transform_at((mote_vec3){0, 0, 0}) : sampler->playing->transform;
    if (def->bounds.follow_camera) attachment.position = dvec_add(draft->origin, draft->faced.eye);
    berth placed = {.sampler = sampler, .origin = attachment.position};
    placed.frame =
        local ? sampler->frame : (mote_frame){vec_between(draft->origin, placed.origin), {0, 0, 0, 1}, 1};
    placed.box = mote_box_in_frame(&def->bounds, frame_from(&attachment, stream->position, placed.origin));

    recipe->origin = placed.frame.position;
    recipe->orientation = placed.frame.rotation;
    recipe->scale = placed.frame.scale;
    recipe->acceleration = vec_along(def->acceleration, def->wind, def->drag);
    if (!local) recipe->acceleration = quat_rotate(sampler->playing->basis, recipe->acceleration);
    if (def->bounds.outside != MOTE_OUTSIDE_WRAP) return placed;
    recipe->box_origin = placed.box.origin;
    recipe->box_orientation = attachment.rotation;
    recipe->box_low = vec_scale(def->bounds.min, attachment.scale);
    recipe->box_high = vec_scale(def->bounds.max, attachment.scale);
    return placed;
}

/* ---- Cohorts ---- */

/* The origin, moved toward `place` by whole laps of the box. Weather may have been born far from here. */
static mote_dvec3 origin_near(const berth *placed, mote_dvec3 place)
{
    mote_dvec3 origin = placed->origin, way = dvec_sub(place, origin);
    for (int i = 0; i < 3 && placed->sampler->motion.wrap; i++) {
        mote_vec3 axis = placed->box.axes[i];
        double side = placed->box.high[i] - placed->box.low[i];
        if (side <= 1e-12) continue;
        double laps = -trunc((way.x * axis.x + way.y * axis.y + way.z * axis.z) / side) * side;
        origin = dvec_sub(origin, (mote_dvec3){axis.x * laps, axis.y * laps, axis.z * laps});
    }
    return origin;
}

static void set_times(mote_cohort_rows *rows, const mote_cohort *cohort, mote_ticks now)
{
    const mote_schedule *schedule = &cohort->schedule;
    const mote_range lifetime = cohort_lifetime(cohort);
    rows->lifetime = (mote_vec2){(float)fmin(lifetime.min, ENDLESS), (float)fmin(lifetime.max, ENDLESS)};
    rows->periods = (uint32_t)((now - cohort->first) / PERIOD_TICKS);
    rows->age = (float)to_seconds((now - cohort->first) % PERIOD_TICKS);
    if (cohort->at_once) return;
    const mote_pace *piece = pace_at(schedule, cohort->first);
    const mote_pace pace = piece ? *piece : (mote_pace){.value = 1};
    double into = to_seconds(cohort->first - schedule->cycle_start) - pace.start;
    rows->rate = (float)(schedule->rate * (pace.value + pace.slope * into));
    rows->rate_change = (float)(schedule->rate * pace.slope);
}

static mote_cohort_rows describe_cohort(const berth *placed, const mote_cohort *cohort)
{
    const mote_stream *stream = placed->sampler->stream;
    mote_dvec3 origin = origin_near(placed, cohort->to.position);
    mote_frame to = frame_from(&cohort->to, stream->position, origin);
    mote_frame from = cohort->travels ? frame_from(&cohort->from, stream->position, origin) : to;
    mote_cohort_rows rows = {
        .first_id = cohort->schedule.next_id,
        .detail = cohort->detail,
        .speed_scale = cohort->speed_scale,
        .position = to.position,
        .scale = to.scale,
        .rotation = to.rotation,
        .from_position = from.position,
        .from_scale = from.scale,
        .from_rotation = quat_scale(from.rotation, quat_dot(from.rotation, to.rotation) < 0 ? -1.0f : 1.0f)};
    set_times(&rows, cohort, placed->sampler->playing->now);
    if (!cohort->travels) return rows;
    double seconds = to_seconds(cohort->end - cohort->start);
    rows.along = (float)(to_seconds(cohort->first - cohort->start) / seconds);
    rows.along_a_second = (float)(1 / seconds);
    rows.drift = vec_scale(vec_sub(to.position, from.position),
                           stream->emitter->def.velocity.inherit * rows.along_a_second);
    return rows;
}

/* What culling needs of the emitter. */
typedef struct reaches {
    float birth, speed, quad;
} reaches;

static reaches find_reaches(const mote_sampler *sampler)
{
    const mote_emitter *emitter = sampler->stream->emitter;
    mote_vec2 quad = mote_facing_reach(&emitter->def.look, emitter->def.pivot);
    double age = to_seconds(sampler->playing->now - sampler->stream->swarm.cohorts[0].first);
    return (reaches){mote_farthest_birth(emitter), mote_fastest_birth(emitter),
                     (quad.x + quad.y) * mote_longest_side(emitter, (float)age) * sampler->size_scale};
}

/* By a ball around all that it can have reached. */
static bool may_show(const mote_draft *draft, const berth *placed, const mote_recipe *recipe, reaches reach,
                     const mote_cohort_rows *rows)
{
    if (draft->manner.geometry == MOTE_GEOMETRY_POINT) return true; /* whose size is in pixels */
    float scale = max_float(rows->scale, rows->from_scale),
          age = (float)rows->periods * SWARM_PERIOD + rows->age;
    float coast = recipe->drag * age > 1 ? 1 / recipe->drag : age, fall = min_float(age / 2, coast) * age;
    float speed = reach.speed * rows->speed_scale * scale + vec_length(rows->drift);
    mote_vec3 pull = vec_scale(recipe->acceleration, rows->scale);
    mote_vec3 centre = vec_along(rows->position, pull, fall / 2);
    float radius = vec_length(vec_sub(rows->position, rows->from_position)) + reach.birth * scale +
                   speed * coast + vec_length(pull) * fall / 2;
    if (placed->sampler->motion.wrap) {
        mote_vec3 half = vec_scale(vec_sub(recipe->box_high, recipe->box_low), 0.5f);
        centre =
            vec_add(recipe->box_origin, quat_rotate(recipe->box_orientation, vec_add(recipe->box_low, half)));
        radius = vec_length(half);
    }
    radius += recipe->stretch * (speed + vec_length(pull) * coast) * (fabsf(recipe->pivot.y) + 1);
    return frustum_touches(&draft->lens.frustum, frame_point(&placed->frame, centre),
                           radius * placed->frame.scale + reach.quad * scale);
}

static bool add_cohorts(mote_recipe *recipe, mote_draft *draft, const berth *placed)
{
    const mote_swarm *swarm = &placed->sampler->stream->swarm;
    const reaches reach = find_reaches(placed->sampler);
    mote_buffer *table = &draft->list->swarm_table;
    mote_cohort_rows *rows =
        mote_buffer_reserve(table, swarm->cohort_count * sizeof *rows, &draft->list->allocator, draft->error);
    if (!rows) return false;
    size_t first = table->size / ROW_BYTES, count = 0;
    for (uint32_t i = 0; i < swarm->cohort_count; i++) {
        rows[count] = describe_cohort(placed, &swarm->cohorts[i]);
        if (!may_show(draft, placed, recipe, reach, &rows[count])) continue;
        rows[count++].births_before = recipe->births;
        recipe->births += swarm->cohorts[i].count;
    }
    table->size += count * sizeof *rows;
    recipe->cohorts = (mote_vec2){(float)first, (float)(first + count * COHORT_ROWS)};
    return true;
}

/* ---- Batches ---- */

/* One record, in a style of its own, keeps the swarm's place in the order, and comes out as a batch of its own.
 */
static bool add_part(mote_draft *draft, const mote_recipe *recipe, uint32_t plain_style, float depth)
{
    mote_list *list = draft->list;
    mote_recipe *kept = mote_buffer_push(&list->recipes, sizeof *kept, &list->allocator, draft->error);
    if (!kept) return false;
    *kept = *recipe;
    mote_style style;
    memcpy(&style, list_style_at(list, plain_style), sizeof style);
    style.swarm = (uint32_t)(list->recipes.size / sizeof *kept);

    mote_draft marking = *draft;
    marking.depth_from = -INFINITY;
    marking.depth_to = INFINITY;
    marking.run.layout = MOTE_LAYOUT_SPRITE;
    marking.run.state = state_of(&style);
    marking.run.whole = true;
    size_t offset = list->records.size;
    void *record = mote_buffer_push(&list->records, SPRITE_BYTES, &list->allocator, draft->error);
    if (!record) return false;
    memset(record, 0, SPRITE_BYTES);
    list->shown.swarm_quad_count += recipe->births;
    return mote_unique_add(&list->styles, &style, sizeof style, &marking.run.style, &list->allocator,
                           draft->error) &&
           mote_draft_add_run(&marking, offset, depth);
}

static bool add_quads(mote_draft *draft, mote_recipe *recipe, const mote_playing *playing, float depth)
{
    const mote_look *look = draft->manner.look;
    mote_facer facer = mote_draft_facer(draft, playing->transform.rotation, playing->effect->up);
    mote_axes axes = mote_facing_axes(&facer, &(mote_stance){0});
    bool turns = look_turns_with_camera(look), to_eye = turns && look->face_eye && !draft->faced.orthographic;
    recipe->perspective = !draft->faced.orthographic;
    recipe->viewer = draft->faced.orthographic ? vec_scale(draft->faced.forward, -1) : draft->faced.eye;
    recipe->handedness = facer.handedness;
    recipe->right = to_eye ? facer.level_right : axes.right;
    recipe->up = axes.up;
    recipe->facing = look->facing == MOTE_FACING_VELOCITY ? RECIPE_ALONG_VELOCITY
                     : to_eye                             ? RECIPE_TO_EYE
                                                          : RECIPE_FIXED;
    recipe->roll = look_is_one_quad(look);
    recipe->yaw = !look_is_one_quad(look) && !turns;
    for (int plane = 0; plane < look->planes; plane++) {
        recipe->plane = (float)plane / (float)(2 * look->planes);
        if (!add_part(draft, recipe, draft->style, depth)) return false;
    }
    if (!look->cap.enabled) return true;
    recipe->facing = RECIPE_CAP;
    recipe->right = turns ? (mote_vec3){1, 0, 0} : facer.level_right;
    recipe->plane = 0;
    recipe->yaw = 1;
    return add_part(draft, recipe, draft->cap_style, depth);
}

bool mote_draw_swarm(mote_draft *draft, const mote_sampler *sampler)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    const mote_look *look = &def->look;
    mote_recipe recipe;
    mote_recipe_start(&recipe, stream->emitter);
    recipe.key = (mote_vec2){(float)(stream->key & 0xffff), (float)(stream->key >> 16)};
    recipe.size_scale = sampler->size_scale;
    memcpy(&recipe.tint, sampler->tint, sizeof recipe.tint);

    /* An unsorted emitter is all in one range of depth. Any other is cut, particle by particle. */
    float depth =
        draft_depth(draft, frame_from(&sampler->playing->transform, stream->position, draft->origin).position);
    if (!look->sort && (depth < draft->depth_from || depth >= draft->depth_to)) return true;
    recipe.depths =
        look->sort ? (mote_vec2){max_float(draft->depth_from, -ENDLESS), min_float(draft->depth_to, ENDLESS)}
                   : (mote_vec2){-ENDLESS, ENDLESS};
    if (look->sort && def->bounds.follow_camera) depth = -ENDLESS;

    bool points = look->facing == MOTE_FACING_POINT;
    bool turned = recipe.rotation.x != 0 || recipe.rotation.y != 0 || recipe.spin.x != 0 || recipe.spin.y != 0;
    mote_manner manner = {look, look->texture, points ? MOTE_GEOMETRY_POINT : MOTE_GEOMETRY_QUAD,
                          look_picks_images(look) || (points && turned)};
    const berth placed = place_swarm(&recipe, draft, sampler);
    if (!draft_use(draft, manner) || !add_cohorts(&recipe, draft, &placed)) return false;
    return recipe.births == 0 || (mote_recipe_add_ramps(&recipe, stream->emitter, draft) &&
                                  add_quads(draft, &recipe, sampler->playing, depth));
}
