/* The entry points for gathering and picking effect instances, their emitters, and billboards. */
#ifndef MOTE_GATHER_SOURCES_H
#define MOTE_GATHER_SOURCES_H

#include "billboard/set.h"
#include "gather/fields.h"

typedef struct mote_picker {
    mote_gather *gather;
    mote_vec3 from, direction; /* relative to the gather's origin; `direction` is normalised */
    mote_pick nearest;         /* its distance starts as the ray's length */
} mote_picker;

/* Call after mote_gather_begin. */
mote_picker mote_picker_begin(mote_gather *gather, mote_ray ray, float reach);

/* Tests the list's records and drops them. If one is the nearest so far, returns the pick, whose handles the
 * caller fills in. Otherwise returns NULL. */
mote_pick *mote_pick_records(mote_picker *picker);

/* Gathers all that an instance draws, except labels. Most emitters are only queued as tasks. */
bool mote_gather_instance(mote_gather *gather, mote_effect_instance *instance);

/* Runs the queued tasks. Call before writing any other records. */
bool mote_gather_flush(mote_gather *gather);

mote_style_key mote_billboard_style(const mote_look *look, bool posed);

/* Writes in the current style, and gives the group's mean `depth`. With a `picker`, each billboard is instead
 * tested as it is written. */
bool mote_write_billboard_group(mote_gather *gather, mote_picker *picker, const mote_effect_instance *instance,
                                const mote_billboard_group *group, float *depth);
bool mote_gather_set(mote_gather *gather, const mote_billboard_list *set);

bool mote_pick_field(mote_picker *picker, const mote_owner *owner);
bool mote_pick_instance(mote_picker *picker, const mote_effect_instance *instance);
bool mote_pick_set(mote_picker *picker, const mote_billboard_list *set);

mote_style_key mote_particle_style(const mote_emitter_instance *emitter);

/* Writes the records of a range of particles, in the current style. `first` is a multiple of BLOCK. */
bool mote_write_particles(mote_gather *gather, const mote_effect_instance *instance,
                          const mote_emitter_instance *emitter, size_t first, size_t end);

/* The most that a task needs. */
typedef struct mote_task_size {
    size_t records;
    size_t scratch; /* bytes at the gather's `task_scratch` */
} mote_task_size;

/* These write in the current style, into space that has been reserved. A range of trails starts at `first`, a
 * multiple of BLOCK, and has `live` particles. With `keys`, trails are written as packed joints. */
mote_task_size mote_trails_size(const mote_emitter_instance *emitter, size_t first, size_t live);
void mote_write_trails(mote_gather *gather, const mote_sampler *sampler, size_t first, size_t end,
                       mote_trail_keys *keys);
mote_task_size mote_ribbons_size(const mote_emitter_instance *emitter);
void mote_write_ribbons(mote_gather *gather, mote_sampler *sampler);

mote_task_size mote_beams_size(const mote_emitter_instance *emitter);
void mote_write_beams(mote_gather *gather, const mote_sampler *sampler);

/* For an emitter whose look is oriented. The second also asks the sampler for whatever the rule needs. */
mote_extent mote_oriented_extent(const mote_emitter_def *def);
mote_orient_rule mote_orient_rule_for(const mote_gather *gather, mote_sampler *sampler);

/* These add to the list at once, so no task may call them (game_outputs.c). */
bool mote_gather_lights(mote_gather *gather, const mote_sampler *sampler);
bool mote_gather_host_meshes(mote_gather *gather, mote_sampler *sampler);

/* Sorts and publishes the list's lights, and adds the first of them to its lighting. */
bool mote_rank_lights(mote_gather *gather);

/* Whether an emitter's trails have to go through the strip builder, and so cannot be packed. */
bool mote_trails_need_lines(const mote_gather *gather, const mote_compiled_emitter *compiled);

/* Adds a batch for each of a particle's quads. The swarm is sorted as one item. */
bool mote_gather_swarm(mote_gather *gather, const mote_sampler *sampler);

#endif
