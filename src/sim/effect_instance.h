/* Creating, updating, seeking and swapping an effect instance. Failures set `sim->out_of_memory`. */
#ifndef MOTE_SIM_EFFECT_INSTANCE_H
#define MOTE_SIM_EFFECT_INSTANCE_H

#include "sim/sim.h"

/* The largest factor that an instance or a binding applies, which keeps products far from overflow. */
#define MAX_SCALE 1e6f
#define MAX_TIME_SCALE 1000

static inline size_t instance_size(const mote_effect *effect)
{
    return sizeof(mote_effect_instance) + effect->emitter_count * sizeof(mote_emitter_instance) +
           effect->parameter_count * sizeof(mote_parameter_value) +
           effect->own_transform_count * sizeof(mote_transform[2]);
}

/* `def` is valid, and its seed is final. Seek to 0 to start the instance. */
mote_effect_instance *mote_instance_create(mote_sim *sim, mote_effect *effect, const mote_play_def *def,
                                           mote_axis world_up);
void mote_instance_destroy(mote_effect_instance *instance, mote_sim *sim);

void mote_instance_seek(mote_effect_instance *instance, mote_sim *sim, mote_ticks time);
void mote_instance_reset(mote_effect_instance *instance, mote_sim *sim);

/* How far the instance's clock advances in `ticks` of world time. */
mote_ticks mote_instance_advance(const mote_effect_instance *instance, mote_ticks ticks);

/* `ticks` is in world time. */
void mote_instance_update(mote_effect_instance *instance, mote_sim *sim, mote_ticks ticks);

/* Simulates the time that the instance has slept through, so that the next change applies now. */
void mote_instance_catch_up(mote_effect_instance *instance, mote_sim *sim);

bool mote_instance_is_finished(const mote_effect_instance *instance);

/* `transform` is valid. With `at_once` the instance teleports, and otherwise it moves over the next update. */
void mote_instance_place(mote_effect_instance *instance, mote_sim *sim, mote_transform transform, bool at_once);

/* Passes a change in the instance's scales or parameters on to its emitters. */
void mote_instance_rescale(mote_effect_instance *instance);

/* Hot reload: `next`, a new instance of another effect, takes `old`'s state and compatible particles.
 * `sources` is from mote_match_emitters. */
void mote_instance_take_over(mote_effect_instance *next, mote_effect_instance *old, const size_t *sources,
                             mote_sim *sim);

/* `rule` may be NULL. Returns how many particles were added. */
size_t mote_instance_add(mote_effect_instance *instance, mote_sim *sim, size_t index, size_t count,
                         mote_rule *rule, void *context);
void mote_instance_edit(mote_effect_instance *instance, mote_sim *sim, size_t index, mote_rule *rule,
                        void *context);

/* Ends emission, and starts the fade of the emitters that have one. */
void mote_instance_stop(mote_effect_instance *instance, mote_sim *sim);

/* Turns an emitter's stateless particles into ordinary ones. */
void mote_instance_leave_swarm(mote_effect_instance *instance, mote_sim *sim, size_t index);

#endif
