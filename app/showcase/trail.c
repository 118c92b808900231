#include "showcase/trail.h"

enum { MOST_HEADS = 256 };

typedef struct trail {
    mote_particle heads[MOST_HEADS];
    size_t sparks_each, laid;
    float seconds;
} trail;

static void place_sparks(const mote_particles *sparks, void *context)
{
    trail *path = context;
    for (size_t i = 0; i < sparks->count; i++, path->laid++) {
        const mote_particle *head = &path->heads[path->laid / path->sparks_each];
        float ago = fminf(path->seconds * (float)(path->laid % path->sparks_each) / (float)path->sparks_each,
                          head->age);
        sparks->x[i] = (float)(head->position.x - sparks->origin.x) - head->velocity.x * ago;
        sparks->y[i] = (float)(head->position.y - sparks->origin.y) - head->velocity.y * ago;
        sparks->z[i] = (float)(head->position.z - sparks->origin.z) - head->velocity.z * ago;
        sparks->r[i] *= head->color.r;
        sparks->g[i] *= head->color.g;
        sparks->b[i] *= head->color.b;
        sparks->a[i] *= head->color.a;
    }
}

void trail_lay(mote_world *world, mote_instance instance, float seconds, size_t sparks_each)
{
    trail path = {.sparks_each = sparks_each, .seconds = seconds};
    size_t alive = mote_get_particles(world, instance, TRAIL_HEADS, path.heads, MOST_HEADS);
    if (alive > 0)
        mote_add_particles(world, instance, TRAIL_SPARKS, SDL_min(alive, MOST_HEADS) * sparks_each,
                           place_sparks, &path);
}
