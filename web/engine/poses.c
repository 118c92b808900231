/* Where particles and the figure are, for the outlines of the emitters that they place. */
#include "engine.h"

#include "scene/figure.h"

/* Only this many of an emitter's oldest particles are looked at. */
enum { MAX_CANDIDATES = 256 };

/* The particle with this id while it lives, or else the youngest candidate: its position, size, rotation and
 * id. NULL if the emitter has none. */
EXPORT(const double *engine_particle(size_t emitter, uint32_t id))
{
    mote_particle particles[MAX_CANDIDATES];
    const size_t alive = mote_get_particles(engine.world, engine.instance, emitter, particles, MAX_CANDIDATES);
    if (alive == 0) return NULL;
    const mote_particle *p = particles, *last = p + (alive < MAX_CANDIDATES ? alive : MAX_CANDIDATES) - 1;
    while (p < last && p->id != id) p++;
    RETURN_NUMBERS(p->position.x, p->position.y, p->position.z, p->width, p->height, p->depth, p->orientation.x,
                   p->orientation.y, p->orientation.z, p->orientation.w, p->id);
}

/* The point parameter that the scene has put on the figure, or NULL. */
EXPORT(const char *engine_aim_parameter(void))
{
    return engine.layout.aim_point;
}

EXPORT(const double *engine_aim_point(void))
{
    const mote_vec3 chest = figure_pose_at(&engine.layout, 0).chest;
    RETURN_NUMBERS(chest.x, chest.y, chest.z);
}
