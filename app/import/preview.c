#include "import/preview.h"

#include "import/values.h"

#include <stdlib.h>

enum { MOMENTS = 48, ENOUGH_ALIVE = 500, MOST_ALIVE = 8000, SAMPLES_A_MOMENT = 256 };
static const double LEFT_OUT = 0.01; /* at each side, so that a few strays do not make the rest small */
static const double MARGIN = 1.1, ASPECT = 4.0 / 3, HALF_FOV_TANGENT = 0.41421356, RAISED = 0.3;
static const double WIDEST_IN_PARTICLES = 120, YOUNGEST_SECONDS = 1;

typedef struct sighting {
    double place[3], reach, age;
} sighting;

typedef struct sightings {
    sighting at[MOMENTS * SAMPLES_A_MOMENT];
    double edges[MOMENTS * SAMPLES_A_MOMENT];
    size_t count;
} sightings;

static double longest(const json_t *emitter, const char *key)
{
    const json_t *value = json_object_get(emitter, key);
    return json_number_value(json_is_array(value) ? json_array_get(value, 1) : value);
}

/* Long enough for every emitter to start, and for its first particles to end. */
static double seconds_to_watch(const job *work)
{
    double seconds = 0.05;
    for (size_t each = 0; each < json_array_size(work->emitters); each++) {
        const json_t *emitter = json_array_get(work->emitters, each);
        const double life = fmin(longest(emitter, "lifetime"), 10);
        seconds = fmax(seconds, longest(emitter, "delay") + fmin(longest(emitter, "duration"), 10) +
                                    life * (json_object_get(emitter, "sub_emitters") ? 2 : 1));
    }
    return seconds;
}

/* A thinner stream goes to the same places, for less work. */
static double share_to_watch(const job *work)
{
    double crowd = 0;
    for (size_t each = 0; each < json_array_size(work->emitters); each++) {
        const json_t *emitter = json_array_get(work->emitters, each);
        const double most = longest(emitter, "max_particles"), duration = longest(emitter, "duration");
        const double seconds =
            fmin(longest(emitter, "lifetime"), duration > 0 ? duration : seconds_to_watch(work));
        crowd += fmin(longest(emitter, "rate") * seconds, most > 0 ? most : HUGE_VAL);
    }
    return ENOUGH_ALIVE / fmax(crowd, ENOUGH_ALIVE);
}

static void sample(const mote_particle *particles, size_t count, sightings *found)
{
    const size_t stride = count / SAMPLES_A_MOMENT + 1;
    for (const mote_particle *each = particles; each < particles + count; each++) {
        const double reach = fmaxf(each->width, each->height) / 2;
        if ((size_t)(each - particles) % stride || reach == 0) continue;
        found->at[found->count++] =
            (sighting){{each->position.x, each->position.y, each->position.z}, reach, each->age};
    }
}

static void watch_effect(job *work, mote_effect *effect, sightings *found)
{
    mote_world_def def = mote_default_world_def();
    def.max_particles = MOST_ALIVE;
    mote_world *world = mote_world_create(&def, NULL);
    if (!world) return;
    const mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_set_rate_scale(world, instance, share_to_watch(work));
    mote_particle *particles = take(work, MOST_ALIVE * sizeof *particles);
    const double step = seconds_to_watch(work) / MOMENTS;
    for (int moment = 0; moment < MOMENTS && mote_world_update(world, step); moment++) {
        size_t count = 0;
        for (size_t emitter = 0; emitter < mote_effect_emitter_count(effect) && count < MOST_ALIVE; emitter++)
            count += mote_get_particles(world, instance, emitter, particles + count, MOST_ALIVE - count);
        sample(particles, SDL_min(count, MOST_ALIVE), found);
    }
    mote_world_destroy(world);
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double edge_along(sightings *found, int axis, double sign)
{
    for (size_t each = 0; each < found->count; each++)
        found->edges[each] = -sign * found->at[each].place[axis] - found->at[each].reach;
    qsort(found->edges, found->count, sizeof(double), rising);
    return -sign * found->edges[(size_t)((double)found->count * LEFT_OUT)];
}

static mote_range extent_along(sightings *found, int axis)
{
    return between(edge_along(found, axis, -1), edge_along(found, axis, 1));
}

/* Where a picture of the whole flight would show mere specks, it is framed around the young. False if there is
 * no need, or no way. */
static bool leave_out_the_old(sightings *found, double half_height)
{
    double oldest = 0, youngest = HUGE_VAL, reach = 0;
    for (const sighting *each = found->at; each < found->at + found->count; each++) {
        oldest = fmax(oldest, each->age);
        youngest = fmin(youngest, each->age);
        reach += each->reach / (double)found->count;
    }
    const double limit = oldest * 0.8;
    if (half_height <= reach * WIDEST_IN_PARTICLES || limit < fmax(youngest, YOUNGEST_SECONDS)) return false;
    const size_t count = found->count;
    found->count = 0;
    for (size_t each = 0; each < count; each++)
        if (found->at[each].age <= limit) found->at[found->count++] = found->at[each];
    return true;
}

json_t *frame_effect(job *work, mote_effect *effect, bool flat)
{
    sightings *found = take(work, sizeof *found);
    watch_effect(work, effect, found);
    if (found->count == 0) return NULL;
    const double rise = flat ? 0 : RAISED;
    mote_range x, y, z = {0, 0};
    double half;
    do {
        x = extent_along(found, 0);
        y = extent_along(found, 1);
        if (!flat) z = extent_along(found, 2);
        half = fmax(reach_of(x) / ASPECT, reach_of(y) + rise * reach_of(z));
    } while (leave_out_the_old(found, half));
    const double distance = fmax(half * MARGIN / HALF_FOV_TANGENT + reach_of(z) / 2, 0.5);

    /* Rounded to about a thousandth of the distance, which is easier to read. */
    const double unit = pow(10, floor(log10(distance)) - 2), most = MOTE_MAX_VALUE / 4.0;
    double target[3] = {middle_of(x), middle_of(y), middle_of(z)}, eye[3];
    const double back[3] = {0, rise * distance, distance};
    for (int axis = 0; axis < 3; axis++) {
        target[axis] = within(round(target[axis] / unit) * unit, -most, most);
        eye[axis] = target[axis] + fmin(round(back[axis] / unit) * unit, most);
    }
    /* Six digits must still tell the eye from the target. */
    eye[2] = fmax(eye[2], target[2] + fabs(target[2]) * 1e-3);
    return json_pack("{so so}", "eye", vector_of(eye[0], eye[1], eye[2]), "target",
                     vector_of(target[0], target[1], target[2]));
}
