#include "effect/obstacles.h"

#include "effect/effect.h"
#include "effect/look.h"

static const char *in_motion(const mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    if (def->spawn || def->update) return "it runs the game's rules";
    if (def->collision.response != MOTE_RESPONSE_NONE) return "it collides";
    if (def->force_count) return "it has forces";
    if (def->speed_limit > 0 || emitter->speed_ramp.count) return "it has a speed limit or a speed curve";
    if (emitter->integrated) return "it follows the world's wind";
    return def->bounds.outside == MOTE_OUTSIDE_RESPAWN ? "its particles respawn; \"wrap\" would do" : NULL;
}

static const char *in_births(const mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    if (emitter->generation > 0) return "it is a sub-emitter's target";
    if (emitter->triggers) return "it has sub-emitters or reports events";
    if (emitter->manual) return "it waits for the game to add particles";
    if (def->rate_over_distance > 0) return "it emits by distance";
    return def->shape.type == MOTE_SHAPE_MESH ? "its shape is a mesh" : NULL;
}

static const char *in_look(const mote_emitter_def *def)
{
    if (def->trail.time > 0 || def->look.facing == MOTE_FACING_RIBBON) return "it draws trails or a ribbon";
    if (def->look.flipbook.per_plane) return "its planes have images of their own";
    if (!look_needs_order(&def->look)) return NULL;
    if (!look_is_one_quad(&def->look)) return "its crossed quads are blended, and so must be ordered";
    return def->look.sort ? "its particles are sorted; \"sort\": false or additive blending would do" : NULL;
}

/* Every birth is counted until the longest life has passed, so a limit would bite early where lives differ. */
static const char *in_count(const mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    bool kills = def->bounds.outside == MOTE_OUTSIDE_KILL;
    if (kills && def->lifetime.max == MOTE_FOREVER)
        return "only its bounds end its particles; a lifetime would do";
    if (!kills && def->lifetime.min == def->lifetime.max) return NULL;
    double fastest = emitter->pacing.count ? 0 : 1;
    for (size_t i = 0; i < emitter->pacing.count; i++) fastest = fmax(fastest, emitter->pacing.pieces[i].value);
    double emitting = emitter->loops ? def->lifetime.max : fmin(def->lifetime.max, def->duration);
    double cycles = emitter->loops ? floor(def->lifetime.max / def->duration) + 1 : 1;
    double most = ceil(def->rate * fastest * emitting) + (double)emitter->burst_total * cycles;
    return most > def->max_particles ? "it could reach max_particles, and its lives differ in length" : NULL;
}

const char *mote_emitter_obstacle(const mote_emitter *emitter)
{
    const char *found = in_motion(emitter);
    if (!found) found = in_births(emitter);
    if (!found) found = in_look(&emitter->def);
    return found ? found : in_count(emitter);
}

mote_swarm_verdict mote_effect_emitter_swarms(const mote_effect *effect, size_t emitter)
{
    if (emitter >= mote_effect_emitter_count(effect))
        return (mote_swarm_verdict){.obstacle = "there is no such emitter"};
    const mote_emitter *judged = effect->emitters[emitter].emitter;
    return (mote_swarm_verdict){.obstacle = mote_emitter_obstacle(judged), .particles = judged->expected_count};
}
