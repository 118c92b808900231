/* The world ties the simulation, the billboard sets and drawing together. This folder holds its public calls,
 * which check their arguments and hand the work on. */
#ifndef MOTE_WORLD_WORLD_H
#define MOTE_WORLD_WORLD_H

#include "base/threads.h"
#include "billboard/set.h"
#include "draw/labels.h"
#include "sim/playing.h"
#include "sim/sampling.h"

/* A field of the world's own. */
typedef struct mote_plot {
    mote_link link;
    mote_field handle;
    mote_dvec3 origin;
    mote_stand stand;
} mote_plot;

struct mote_world {
    mote_sim sim;
    void *memory; /* that this lies in */
    mote_allocator host_allocator;
    mote_allocator allocator; /* the host's, through a count of `bytes` */
    size_t bytes;
    mote_lock allocating;
    mote_recycler recycler;
    mote_crew crew;
    mote_threads *threads; /* its own, or NULL */
    mote_buffer updating;  /* instances that are being shared among the crew */
    mote_axis up;
    mote_simd simd;
    uint32_t seed, plays;
    mote_ticks now;
    mote_chain instances, sets, fields, labels;
    mote_handles instance_handles, set_handles, field_handles, label_handles;
    mote_buffer spare_slots;
    mote_frustum viewer_frustum;
    mote_list list, pick_list;
    mote_draw_scratch scratch;
    mote_signage signage;
};

static inline mote_error *world_error(mote_world *world)
{
    return &world->sim.services.error;
}

/* NULL for a stale handle or a NULL world. */
mote_playing *mote_world_find(const mote_world *world, mote_instance instance);

/* The same for a call that changes it, so this sets the error. */
mote_playing *mote_world_open(mote_world *world, mote_instance instance);

/* The same for one that acts at this very instant. */
mote_playing *mote_world_wake(mote_world *world, mote_instance instance);

/* Calls `visit` for the first `limit` of a stream's living, in a pool or a swarm. Returns how many it has. */
size_t mote_world_visit(const mote_world *world, const mote_playing *playing, const mote_stream *stream,
                        size_t limit, mote_particle_visitor *visit, void *context);

static inline bool check_amount(double amount, double most, const char *what, mote_error *error)
{
    return (amount >= 0 && amount <= most) ||
           FAIL(error, MOTE_ERROR_INVALID, "expected %s of 0 to %g, not %g", what, most, amount);
}

void mote_world_update_instances(mote_world *world, mote_ticks ticks);

/* Sets whether the instance dozes and how much it thins out, from where the viewer is. */
void mote_world_judge_detail(const mote_world *world, mote_playing *playing);

/* Moves the billboard sets, the fields, the labels, the colliders and the viewer by minus `offset`. */
void mote_world_shift_surroundings(mote_world *world, mote_dvec3 offset);

/* Leaves their handles alone. */
void mote_world_destroy_instances(mote_world *world, mote_chain *instances);

void mote_world_end_instance(mote_world *world, mote_playing *playing);
void mote_world_end_set(mote_world *world, mote_set *set);

/* Ends the labels whose lives are over. */
void mote_world_age_labels(mote_world *world);
void mote_world_shift_labels(mote_world *world, mote_dvec3 offset);
void mote_world_clear_labels(mote_world *world);

/* Its own, and with `of_instances` those of its instances. */
bool mote_world_draw_labels(mote_world *world, mote_draft *draft, bool of_instances);

#endif
