/* Computes the key that says which ribbon a particle joins. */
#include "sim/ribbon_keys.h"

#include "sim/sampling.h"

/* How many zero-rate segments of the rate curve have begun before `time`. */
static uint32_t count_gaps(const mote_schedule *schedule, mote_ticks time)
{
    const mote_compiled_emitter *compiled = schedule->compiled;
    const mote_rate_integral *integral = &compiled->rate_integral;
    if (!integral->count || compiled->burst_count || compiled->def.rate_over_distance > 0) return 0;
    const mote_ticks elapsed = time > schedule->first_start ? time - schedule->first_start : 0;
    const mote_ticks loops = compiled->loops ? elapsed / compiled->duration : 0;
    uint32_t gaps = 0;
    for (const mote_rate_segment *piece = integral->pieces; piece + 1 < integral->pieces + integral->count;
         piece++)
        if (piece->value == 0 && piece->slope == 0 && piece[1].start > piece->start)
            gaps += (uint32_t)loops + (to_ticks(piece->start) < elapsed - loops * compiled->duration);
    return gaps;
}

uint32_t mote_ribbon_key(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                         mote_ticks time)
{
    const uint32_t teleports = emitter_is_local(emitter) ? 0 : instance->teleports;
    return teleports + emitter->rate_stops + count_gaps(&emitter->schedule, time);
}

uint32_t mote_child_ribbon_key(const mote_effect_instance *instance, const mote_emitter_instance *parent,
                               size_t sub_index, size_t row, uint32_t request_seed)
{
    const mote_compiled_emitter *compiled = parent->compiled;
    const mote_sub_emitter *sub = &compiled->def.sub_emitters[sub_index];
    const bool along = sub->on == MOTE_TRIGGER_ALONG;
    if (!along && sub->count > 1) return request_seed;
    const bool repeats = along || (sub->on == MOTE_TRIGGER_COLLISION &&
                                   compiled->def.collision.response == MOTE_RESPONSE_BOUNCE);
    const uint32_t link = hash_pair(parent->key, (uint32_t)sub_index);
    /* Where each parent spawns only one particle, the ribbon joins the children of successive parents. */
    if (!repeats) return hash_pair(link, instance->teleports + parent->rate_stops);
    const bool separates = emitter_is_local(parent) != emitter_is_local(parent + compiled->targets[sub_index]);
    return hash_pair(hash_pair(link, mote_emitter_seed(parent, row)), separates ? instance->teleports : 0);
}

mote_vec3 mote_birth_offset(const mote_kernels *kernels, mote_block *block,
                            const mote_emitter_instance *emitter, size_t row)
{
    const mote_shape *shape = &emitter->compiled->def.shape;
    if (shape->type == MOTE_SHAPE_POINT && vec_is_zero(shape->offset) && vec_is_zero(shape->offset_variance))
        return (mote_vec3){0, 0, 0};
    block->count = 1;
    for (size_t i = 0; i < GROUP; i++) block->seed[i] = mote_emitter_seed(emitter, row);
    kernels->spawn(block, &(mote_spawner){.emitter = emitter->compiled, .to = IDENTITY_FRAME});
    return vec_at(&block->columns, COLUMN_X, 0);
}
