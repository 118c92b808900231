/* What each emitter costs, from the world's statistics and its profiler's zones. */
#include "engine.h"

#include <stdlib.h>

/* A browser's clock is coarse, so only the sum of many zones means anything. */
typedef struct zone_sum {
    double milliseconds, zones;
} zone_sum;

static struct {
    zone_sum whole;     /* of the updates and the draw lists */
    zone_sum *emitters; /* by their numbers */
    size_t emitter_count;
} sums;

static zone_sum *sum_for(const mote_zone *zone)
{
    if (!engine.timing) return NULL;
    if (zone->emitter_name) return zone->emitter < sums.emitter_count ? &sums.emitters[zone->emitter] : NULL;
    return strcmp(zone->name, "Mote update") == 0 || strcmp(zone->name, "Mote draw list") == 0 ? &sums.whole
                                                                                               : NULL;
}

static uint64_t nanoseconds_now(void)
{
    return (uint64_t)(emscripten_get_now() * 1e6);
}

static uint64_t begin_zone(const mote_zone *zone, void *context)
{
    (void)context;
    return sum_for(zone) ? nanoseconds_now() : 0;
}

static void end_zone(const mote_zone *zone, uint64_t begun, void *context)
{
    (void)context;
    zone_sum *sum = sum_for(zone);
    if (sum) *sum = (zone_sum){sum->milliseconds + (double)(nanoseconds_now() - begun) / 1e6, sum->zones + 1};
}

mote_profiler engine_profiler(void)
{
    return (mote_profiler){.begin = begin_zone, .end = end_zone, .per_emitter = true};
}

/* Updates and draws are timed while this is on. Seeks never are. */
EXPORT(void engine_set_timing(bool timing))
{
    engine.timing = timing;
}

/* Starts the sums again. Returns how many emitters have one, which includes those of children. */
EXPORT(size_t engine_reset_costs(void))
{
    const size_t count = mote_effect_emitter_count(engine.effect);
    free(sums.emitters);
    sums.emitters = count ? calloc(count, sizeof *sums.emitters) : NULL;
    sums.whole = (zone_sum){0};
    return sums.emitter_count = sums.emitters ? count : 0;
}

/* Particles and quads now, and then milliseconds and zones since the reset. Past the last emitter, those of the
 * whole effect. */
EXPORT(const double *engine_cost(size_t emitter))
{
    const bool is_whole = emitter >= sums.emitter_count;
    const mote_particle_stats now = is_whole ? mote_get_instance_stats(engine.world, engine.instance)
                                             : mote_get_emitter_stats(engine.world, engine.instance, emitter);
    const zone_sum sum = is_whole ? sums.whole : sums.emitters[emitter];
    RETURN_NUMBERS(now.particles, now.quads, sum.milliseconds, sum.zones);
}
