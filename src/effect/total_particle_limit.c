/* Refuses an effect that is sure to exceed the limits on particles, counting sub-emitters and children. */
#include "effect/effect.h"

#include "format/table.h"

/* An estimate of an emitter's spawns, which errs on the low side. */
typedef struct spawn_estimate {
    double steady;        /* spawns each second, for ever */
    double total, within; /* `total` further spawns, over `within` seconds */
} spawn_estimate;

static double mean_life(const mote_emitter_def *def)
{
    return (def->lifetime.min + def->lifetime.max) / 2;
}

static spawn_estimate own_spawns(const mote_compiled_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    if (mote_population_is_unpredictable(def)) return (spawn_estimate){0};
    const double bursts = (double)emitter->burst_total;
    const double last_burst =
        emitter->burst_count ? to_seconds(emitter->bursts[emitter->burst_count - 1].time) : 0;
    if (def->duration == MOTE_FOREVER) return (spawn_estimate){def->rate, bursts, last_burst};
    const double cycle = def->rate * mote_rate_integral_at(&emitter->rate_integral, def->duration) + bursts;
    if (emitter->loops) return (spawn_estimate){cycle / def->duration, bursts, last_burst};
    return (spawn_estimate){0, cycle, def->rate > 0 ? def->duration : last_burst};
}

/* Immortal particles are judged by their first second. */
static double alive_at_once(const mote_emitter_def *def, spawn_estimate all)
{
    const double life = mean_life(def);
    if (mote_population_is_unpredictable(def) || life == 0) return 0;
    if (life == MOTE_FOREVER) return all.steady + all.total;
    return fmax(all.steady * life, all.total * life / (all.within + life));
}

/* Adds to `target` the spawns that the parent's spawns trigger. */
static void propagate_spawns(const mote_emitter_def *parent, const mote_sub_emitter *sub, spawn_estimate from,
                             spawn_estimate *target)
{
    const bool mortal = parent->lifetime.max < MOTE_FOREVER;
    const double alive = alive_at_once(parent, from);
    double each = sub->count * (double)sub->chance, spread = 0;
    if (alive > parent->max_particles) each *= parent->max_particles / alive;
    if (sub->on == MOTE_TRIGGER_ALONG) {
        spread = mortal ? parent->lifetime.max : 1;
        const double times =
            (double)sub->rate *
            fmax((mortal ? mean_life(parent) : 1) - (double)sub->delay - (double)sub->random_delay, 0);
        each *= mote_population_is_unpredictable(parent) ? 0 : sub->limit ? fmin(times, sub->limit) : times;
    } else if (sub->on == MOTE_TRIGGER_DEATH && mortal) {
        spread = mote_population_is_unpredictable(parent) ? parent->lifetime.max
                                                          : parent->lifetime.max - parent->lifetime.min;
    } else if (sub->on != MOTE_TRIGGER_BIRTH) {
        return;
    }
    target->steady += from.steady * each;
    if (from.total * each > target->total)
        *target = (spawn_estimate){target->steady, from.total * each, from.within + spread};
}

static bool check_emitters(const mote_effect *effect, size_t own_count, spawn_estimate *all, mote_error *error)
{
    double total = 0;
    for (int generation = 0; generation < effect->generations; generation++)
        for (size_t i = 0; i < effect->emitter_count; i++) {
            const mote_compiled_emitter *emitter = effect->emitters[i].compiled;
            const mote_emitter_def *def = &emitter->def;
            if (emitter->generation != generation) continue;
            const double alive = alive_at_once(def, all[i]);
            if (i < own_count && generation > 0 && def->max_particles == MOTE_MAX_PARTICLES &&
                alive > MOTE_MAX_PARTICLES)
                return FAIL(error, MOTE_ERROR_LIMIT,
                            "emitters[%zu]: sub-emitters would give it %.0f particles alive at once, and the "
                            "limit is %d; emit fewer, or set a lower \"max_particles\"",
                            i, alive, MOTE_MAX_PARTICLES);
            total += fmin(alive, def->max_particles);
            for (size_t k = 0; k < def->sub_emitter_count; k++)
                propagate_spawns(def, &def->sub_emitters[k], all[i], all + i + emitter->targets[k]);
        }
    return total <= MOTE_MAX_EFFECT_PARTICLES || FAIL(error, MOTE_ERROR_LIMIT,
                                                      "emitters: with those of the children, they would have "
                                                      "%.0f particles alive at once, and the limit is %d",
                                                      total, MOTE_MAX_EFFECT_PARTICLES);
}

bool mote_check_population(const mote_effect *effect, size_t own_count, mote_error *error)
{
    const size_t size = effect->emitter_count * sizeof(spawn_estimate);
    spawn_estimate *all = mote_allocate(&effect->arena.allocator, size, error);
    if (!all) return false;
    for (size_t i = 0; i < effect->emitter_count; i++) all[i] = own_spawns(effect->emitters[i].compiled);
    const bool ok = check_emitters(effect, own_count, all, error);
    mote_free(&effect->arena.allocator, all, size);
    return ok;
}
