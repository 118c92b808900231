/* The world, which ties everything together. This folder's public calls check their arguments and delegate. */
#ifndef MOTE_WORLD_WORLD_H
#define MOTE_WORLD_WORLD_H

#include "base/parallel_for.h"
#include "billboard/set.h"
#include "gather/labels.h"
#include "label/anchor.h"
#include "sim/effect_instance.h"
#include "sim/eviction.h"
#include "sim/sampling.h"

/* A field that the game created, as opposed to one in an effect. */
typedef struct mote_world_field {
    mote_link link;
    mote_field handle;
    mote_dvec3 origin;
    mote_field_store store;
} mote_world_field;

/* Statistics for effects, by a key that outlives each effect. All zero is an empty table. */
typedef struct mote_stats_table {
    mote_hash_set keys;
    mote_buffer rows; /* a mote_effect_stats for each key */
} mote_stats_table;

struct mote_world {
    mote_sim sim;
    void *memory; /* the allocation that holds this */
    mote_allocator host_allocator;
    mote_allocator allocator; /* wraps the host's, and counts `bytes` */
    size_t bytes;
    mote_lock allocating;
    mote_block_cache block_cache;
    mote_scheduler scheduler;
    mote_thread_pool *threads; /* NULL with one thread, or the game's job system */
    mote_buffer updating;      /* instances queued for the workers */
    mote_axis up;
    mote_simd simd;
    uint32_t seed, plays, transient_plays;
    mote_linked_list instances, sets, fields, labels;
    mote_handles instance_handles, transient_handles, set_handles, field_handles, label_handles;
    mote_buffer spare_slots;
    mote_buffer held_events; /* found by steps that ran ahead, and not yet due: see world_time */
    mote_buffer sorting;     /* scratch for one call, and so always empty */
    uint64_t updates;        /* how many have begun */
    mote_frustum viewer_frustum;
    mote_list_storage list, pick_list;
    mote_gather_scratch scratch;
    mote_label_cache label_cache;
    mote_anchors anchors;
    mote_profiler profiler;
    mote_stats_table ended_stats;  /* what instances lost before they ended */
    mote_stats_table listed_stats; /* scratch */
};

static inline mote_error *world_error(mote_world *world)
{
    return &world->sim.services.error;
}

/* Marks the index of a transient instance's handle. Those have a table of their own, which no restore touches.
 */
#define TRANSIENT_INDEX (UINT32_C(1) << 31)

/* NULL for a stale handle or a NULL world. */
static inline mote_effect_instance *mote_world_find(const mote_world *world, mote_instance instance)
{
    if (!world) return NULL;
    const mote_slot *slot =
        handle_find(instance.index & TRANSIENT_INDEX ? &world->transient_handles : &world->instance_handles,
                    instance.index & ~TRANSIENT_INDEX, instance.generation);
    return slot ? slot->object : NULL;
}

static inline mote_handles *handles_of(mote_world *world, const mote_effect_instance *instance)
{
    return instance->transient ? &world->transient_handles : &world->instance_handles;
}

/* The instance of an event held from the latest update. NULL if it has since ended or restarted. */
static inline const mote_effect_instance *held_event_instance(const mote_world *world, const mote_event *held)
{
    const mote_effect_instance *instance = mote_world_find(world, held->instance);
    return instance && instance->events_from_update <= world->updates ? instance : NULL;
}

/* As mote_world_find, for a call that changes the instance, so this sets the error. */
mote_effect_instance *mote_world_edit(mote_world *world, mote_instance instance);

/* The same, and first catches up a sleeping instance. */
mote_effect_instance *mote_world_edit_now(mote_world *world, mote_instance instance);

/* The same, for a call on one of its emitters, which must exist. */
mote_effect_instance *mote_world_edit_emitter(mote_world *world, mote_instance instance, size_t emitter);

/* Returns `found`. If that is NULL, sets an error that starts with `cause`. */
static inline void *check_found(mote_world *world, void *found, const char *cause)
{
    if (world && !found)
        mote_set_error(world_error(world), MOTE_ERROR_STALE, "%s, or its handle is null", cause);
    return found;
}

static inline bool check_position(mote_dvec3 v, const char *name, mote_error *error)
{
    return dvec_within_limit(v) ||
           FAIL(error, MOTE_ERROR_INVALID, "%s: expected numbers within %g", name, MAX_POSITION);
}

static inline bool check_vector(mote_vec3 v, const char *name, mote_error *error)
{
    return vec_within_limit(v) ||
           FAIL(error, MOTE_ERROR_INVALID, "%s: expected numbers within %d", name, MOTE_MAX_VALUE);
}

static inline bool check_amount(double amount, double limit, const char *what, mote_error *error)
{
    return (amount >= 0 && amount <= limit) ||
           FAIL(error, MOTE_ERROR_INVALID, "expected %s of 0 to %g, not %g", what, limit, amount);
}

/* Moves the billboard sets, the fields, the labels, the colliders and the viewer by minus `offset`. */
void mote_world_shift_environment(mote_world *world, mote_dvec3 offset);

/* Call before an instance is destroyed, so that its effect's statistics keep what it lost. */
void mote_world_keep_stats(mote_world *world, const mote_effect_instance *instance);

void mote_stats_table_free(mote_stats_table *table, const mote_allocator *allocator);

/* Does not release their handles. */
void mote_world_destroy_instances(mote_world *world, mote_linked_list *instances);

void mote_world_end_instance(mote_world *world, mote_effect_instance *instance);

void mote_world_expire_labels(mote_world *world);

/* Call before the world's clock jumps to `now`, so that no label ends early or hides until its start time. */
void mote_world_retime_labels(mote_world *world, mote_ticks now);

void mote_world_clear_labels(mote_world *world);

/* Gathers the world's labels, and with `of_instances` those of its instances. */
bool mote_world_gather_labels(mote_world *world, mote_gather *gather, const mote_draw_def *def,
                              bool of_instances);

#endif
