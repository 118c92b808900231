/* The profiler's zones for one instance's or one emitter's work. Each `name` is a string literal. */
#ifndef MOTE_SIM_ZONES_H
#define MOTE_SIM_ZONES_H

#include "sim/sim.h"

static inline mote_zone instance_zone(const mote_effect_instance *instance, const char *name)
{
    return (mote_zone){.name = name,
                       .effect = instance->effect,
                       .effect_name = instance->effect->identity.label,
                       .instance = instance->handle};
}

static inline mote_zone emitter_zone(const mote_effect_instance *instance, const mote_emitter_instance *emitter,
                                     const char *name)
{
    mote_zone zone = instance_zone(instance, name);
    zone.emitter_name = emitter->compiled->def.name;
    zone.emitter = (size_t)(emitter - instance->emitters);
    return zone;
}

#endif
