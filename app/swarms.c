#include "swarms.h"

void print_swarms(FILE *to, const mote_effect *effect, size_t swarm_from, size_t fewest)
{
    for (size_t each = 0; each < mote_effect_emitter_count(effect); each++) {
        const mote_swarm_verdict verdict = mote_effect_emitter_swarms(effect, each);
        const char *name = mote_effect_emitter_name(effect, each);
        if (verdict.particles < fewest) continue;
        if (name[0])
            fprintf(to, "  emitter \"%s\": ", name);
        else
            fprintf(to, "  emitter %zu: ", each);
        if (verdict.obstacle)
            fprintf(to, "on the CPU, because %s\n", verdict.obstacle);
        else if (swarm_from && verdict.particles >= swarm_from)
            fprintf(to, "on the GPU, about %zu particles\n", verdict.particles);
        else
            fprintf(to,
                    "qualifies for the GPU, but its %zu or so particles stay on the CPU at --swarm-from %zu\n",
                    verdict.particles, swarm_from);
    }
}
