/* The state and helpers shared by everything that reads a world and writes its visible records into a list. */
#ifndef MOTE_GATHER_GATHER_H
#define MOTE_GATHER_GATHER_H

#include "billboard/impostor.h"
#include "draw/list_builder.h"
#include "effect/look.h"
#include "kernel/quads.h"
#include "sim/placement.h"
#include "sim/sampling.h"

/* Buffers that are reused from one list to the next. */
typedef struct mote_gather_scratch {
    mote_builder_scratch builder;
    mote_buffer tasks, jobs, task_styles, task_scratch, cells;
    uint32_t style_slots[1024]; /* a hash table of `task_styles`: an index plus 1, or 0 */
} mote_gather_scratch;

/* Of the tasks that are queued. */
typedef struct mote_task_totals {
    size_t weight;
    size_t scratch; /* the most that one needs */
} mote_task_totals;

typedef struct mote_gather {
    mote_list_builder out;
    mote_view facing; /* the view that billboards turn to, relative to `origin` */
    mote_dvec3 origin;
    mote_axis up;
    mote_sim *sim;       /* for the world's time and wind, and for scratch */
    mote_sample *sample; /* this worker's */
    mote_shapes *shapes; /* likewise */
    mote_block *block;   /* likewise, while it runs a task */
    void *task_scratch;
    mote_gather_scratch *scratch;
    mote_task_totals queued;
    mote_trail_keys *packed_keys; /* not NULL: the strip builder writes packed joints, and their keys here */
    mote_pose packed_pose;        /* of the joints that it wrote last */
    bool records_only;
    bool picking;                           /* no billboard is swapped for a mesh */
    bool has_fixed_capacity;                /* memory past the records' capacity is another worker's */
    const mote_simple_sprites *next_simple; /* of the instance that comes next, or NULL */
} mote_gather;

/* Reads `given` into `def`, validates it and the camera, and empties the list. Either input may point into the
 * list. */
bool mote_gather_begin(mote_gather *gather, const mote_camera *camera, const mote_draw_def *given,
                       mote_draw_def *def);

void mote_gather_scratch_free(mote_gather_scratch *scratch, const mote_allocator *allocator);

/* Lists a billboard in the current style for the game to draw as a mesh. */
bool mote_gather_mesh_lod(mote_gather *gather, const mote_model_frame *model, const uint8_t color[4],
                          mote_handed handles);

/* The transform, tint and clock that a field, billboards or a label take from the object that holds them. */
typedef struct mote_owner {
    const mote_field_store *store;
    mote_frame frame;
    float size_scale;
    mote_color tint;
    double time;
    bool mirrored;
    /* A world's field, or else an instance and the number of the store's first billboard in its effect. */
    mote_field field;
    mote_instance instance;
    size_t number;
} mote_owner;

static inline bool gather_wants(const mote_gather *gather, const mote_look *look)
{
    return !gather->out.list->exposed.depth_only || look_is_opaque(look);
}

/* Whether part of a child effect has begun. */
static inline bool place_has_started(const mote_effect_instance *instance, const mote_child_place *place)
{
    return place->delay == 0 || instance->now >= instance->started_at + place->delay;
}

/* The owner of something at `place` in an instance. `store` is NULL. */
static inline mote_owner owner_in_instance(const mote_gather *gather, const mote_effect_instance *instance,
                                           const mote_child_place *place)
{
    const mote_frame child = instance_child_frame(instance, place);
    mote_frame frame = frame_from(&instance->transform, child.position, gather->origin);
    frame.rotation = mote_quat_multiply(frame.rotation, child.rotation);
    frame.scale *= child.scale;
    const float *scales = instance->scales;
    return (mote_owner){.frame = frame,
                        .mirrored = instance->mirrored,
                        .size_scale = scales[MOTE_PROPERTY_SIZE],
                        .tint = {scales[MOTE_PROPERTY_RED], scales[MOTE_PROPERTY_GREEN],
                                 scales[MOTE_PROPERTY_BLUE], scales[MOTE_PROPERTY_ALPHA]},
                        .time = to_seconds(instance->now - place->delay)};
}

static inline mote_owner owner_of_effect_field(const mote_gather *gather, const mote_effect_instance *instance,
                                               const mote_effect_field *placed)
{
    mote_owner owner = owner_in_instance(gather, instance, &placed->place);
    owner.store = placed->store;
    owner.instance = instance->handle;
    owner.number = placed->number;
    return owner;
}

/* The owner of something that uses the world's axes and clock. */
static inline mote_owner owner_in_world(const mote_gather *gather, mote_dvec3 origin,
                                        const mote_field_store *store)
{
    return (mote_owner){.store = store,
                        .frame = {vec_between(gather->origin, origin), {0, 0, 0, 1}, 1},
                        .size_scale = 1,
                        .tint = {1, 1, 1, 1},
                        .time = to_seconds(gather->sim->now)};
}

static inline void gather_open_sampler(const mote_gather *gather, mote_sampler *sampler,
                                       const mote_effect_instance *instance,
                                       const mote_emitter_instance *emitter)
{
    mote_dvec3 eye = dvec_add(gather->origin, gather->facing.eye);
    mote_sampler_init(sampler, instance, emitter, gather->origin, &eye);
}

/* The depth at which an emitter is drawn when it is sorted as one item. */
static inline float emitter_depth(const mote_gather *gather, const mote_emitter_instance *emitter)
{
    const mote_vec3 offset = emitter->compiled->def.look.sort_group ? (mote_vec3){0, 0, 0} : emitter->position;
    const mote_frame frame = frame_from(emitter->transform, offset, gather->origin);
    return builder_depth(&gather->out, frame.position);
}

/* A bit for each stored column that drawing reads. */
static inline uint64_t drawn_columns(const mote_emitter_instance *emitter)
{
    const uint64_t three = 7;
    uint64_t drawn =
        ((UINT64_C(1) << COLUMN_ID) - 1) | UINT64_MAX << COLUMN_PARENT_COLOR | UINT64_C(1) << COLUMN_RIBBON;
    if (emitter->compiled->def.animation_count) drawn |= three << COLUMN_ID; /* their seeds */
    return emitter->pool.stored & drawn & ~(emitter->compiled->integrated ? three << COLUMN_VX : 0);
}

/* Prefetches what it takes to queue the emitters of `next`, and the headers of later instances. */
FORCE_INLINE void prefetch_for_drawing(mote_gather *gather, const mote_effect_instance *instance,
                                       const mote_effect_instance *next)
{
    const uintptr_t later = instance->prefetch_hint ? instance->prefetch_hint : (uintptr_t)next;
    prefetch_span(later, 0, offsetof(mote_effect_instance, pending));
    prefetch_span(later, IN_FIRST_EMITTER(compiled), IN_FIRST_EMITTER(pool.soonest));
    const mote_effect_instance *second = next->link.next;
    for (size_t i = 1; second && i < min_size(second->emitter_count, 32); i++)
        emitter_prefetch_header((uintptr_t)&second->emitters[i]);
    gather->next_simple = NULL;
    if (next->emitter_count == 0) return;
    const mote_pool *pool = &next->emitters[0].pool;
    if (pool_is_simple(pool)) {
        PREFETCH(pool->alive);
        gather->next_simple = &pool->simple;
        if (next->emitter_count == 1) return;
    }
    prefetch_span((uintptr_t)&next->transform, 0, sizeof next->transform);
    for (size_t i = 0; i < min_size(next->emitter_count, 32); i++) {
        const mote_emitter_instance *emitter = &next->emitters[i];
        const mote_look *look = &emitter->compiled->def.look;
        if (emitter->pool.live == 0) continue;
        if (!look->sort) PREFETCH(&emitter->transform);
        if (look->facing != MOTE_FACING_CAMERA) continue;
        PREFETCH(&emitter->pool.has_height);
        PREFETCH(&emitter->pool.columns.array[COLUMN_ROTATION]);
        PREFETCH(&emitter->pool.columns.uniform[COLUMN_ROTATION]);
    }
}

/* For the current style. `plane_up` is the up axis of the owner's space, and `rotation` its orientation. */
mote_facing_context mote_gather_facing(const mote_gather *gather, mote_quat rotation, mote_axis plane_up);

/* `details` is a record whose members from `age` on are used, if the current layout has them. */
bool mote_gather_quads(mote_gather *gather, const mote_facing_context *facing,
                       const mote_billboard_state *state, const mote_record *details);

/* A point sprite's size at `position`, in pixels times clip w. */
float mote_point_size(const mote_gather *gather, const mote_look *look, mote_vec3 position, float size);

/* Moves a point's centre so that its pivot is at `position`. The size formula then uses the new centre. */
mote_vec3 mote_apply_point_pivot(const mote_gather *gather, mote_vec3 position, float size, mote_vec2 pivot);

/* Flags the live particles of `rows` as visible, and samples their positions and sizes. False if there are
 * none. */
FORCE_INLINE bool gather_sample(const mote_gather *gather, const mote_sampler *sampler, mote_rows rows,
                                bool with_height)
{
    MOTE_ASSERT(rows.first % GROUP == 0 && rows.count <= BLOCK);
    const mote_emitter_instance *emitter = sampler->emitter;
    uint32_t any = 0;
    for (size_t group = 0; group * GROUP < rows.count; group++)
        any |= gather->sample->visible[group] = emitter->pool.alive[rows.first / GROUP + group];
    if (!any) return false;
    gather->out.kernels->move(rows, &sampler->motion, gather->sample);
    gather->out.kernels->size(rows, emitter->compiled, sampler->size_scale, with_height, gather->sample);
    return true;
}

/* Fills the shapes' axes for `rows`, as they are drawn. */
FORCE_INLINE void gather_orient(const mote_gather *gather, const mote_orient_rule *rule, mote_rows rows)
{
    gather->out.kernels->orient(rows, rule, gather->sample, gather->shapes);
    if (rule->emitter->def.look.billboard != MOTE_BILLBOARD_OFF)
        gather->out.kernels->billboard(rows.count, rule->emitter, &gather->facing, gather->sample,
                                       gather->shapes);
}

/* Whether gather_orient reads the sample's velocities. */
static inline bool orients_by_velocity(const mote_emitter_def *def)
{
    return def->orientation.align == MOTE_ALIGN_TO_VELOCITY || def->look.billboard == MOTE_BILLBOARD_VELOCITY;
}

/* Writes the indices of the sample's visible particles, and returns how many. */
static inline size_t list_visible(const mote_sample *sample, size_t count, uint16_t indices[BLOCK])
{
    size_t found = 0;
    for (size_t group = 0; group * GROUP < count; group++)
        for (uint32_t flags = sample->visible[group]; flags; flags &= flags - 1)
            indices[found++] = (uint16_t)(group * GROUP + lowest_bit(flags));
    return found;
}

/* Samples the live particles of `rows`, with their colours. Writes their indices, and returns how many. */
static inline size_t gather_sample_live(const mote_gather *gather, const mote_sampler *sampler, mote_rows rows,
                                        uint16_t indices[BLOCK])
{
    if (!gather_sample(gather, sampler, rows, false)) return 0;
    gather->out.kernels->pack_color(rows, sampler->emitter->compiled->color_ramps, sampler->tint,
                                    gather->sample);
    return list_visible(gather->sample, rows.count, indices);
}

static inline float sample_age(mote_rows rows, const mote_sample *sample, size_t i)
{
    return value_at(rows.columns, COLUMN_AGE, rows.first + i).number + sample->elapsed[i];
}

#endif
