/* Frames an effect of sprites by sampling its particles. */
#include "import/preview_framing.h"
#include "import/textures.h"

#include <stdlib.h>

enum { STEPS = 48, TARGET_ALIVE = 500, SAMPLES_PER_STEP = 256 };
static const double OUTLIER_FRACTION = 0.01; /* at each side, so that a few outliers do not shrink the rest */
static const double MARGIN = 1.1;
static const double MAX_HEIGHT_IN_PARTICLES = 120, MIN_AGE_KEPT = 1;

typedef struct particle_sample {
    double position[3], radius, age;
} particle_sample;

typedef struct sample_set {
    particle_sample at[STEPS * SAMPLES_PER_STEP];
    double edges[STEPS * SAMPLES_PER_STEP];
    size_t count;
} sample_set;

/* Long enough for every emitter to start, and for its first particles to end. */
static double preview_seconds(const importer *imp)
{
    double seconds = 0.05;
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const json_t *emitter = json_array_get(imp->emitters, i);
        const double life = fmin(mote_number_at(emitter, "lifetime"), 10);
        seconds =
            fmax(seconds, mote_number_at(emitter, "delay") + fmin(mote_number_at(emitter, "duration"), 10) +
                              life * (json_object_get(emitter, "sub_emitters") ? 2 : 1));
    }
    return seconds;
}

/* A lower emission rate covers the same space, for less work. */
static double preview_rate_scale(const importer *imp)
{
    double alive = 0;
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const json_t *emitter = json_array_get(imp->emitters, i);
        const double most = mote_number_at(emitter, "max_particles"),
                     duration = mote_number_at(emitter, "duration");
        const double seconds =
            fmin(mote_number_at(emitter, "lifetime"), duration > 0 ? duration : preview_seconds(imp));
        alive += fmin(mote_number_at(emitter, "rate") * seconds, most > 0 ? most : HUGE_VAL);
    }
    return TARGET_ALIVE / fmax(alive, TARGET_ALIVE);
}

static void add_samples(const mote_particle *particles, size_t count, sample_set *samples)
{
    const size_t stride = count / SAMPLES_PER_STEP + 1;
    for (const mote_particle *each = particles; each < particles + count; each++) {
        const double radius = fmaxf(each->width, each->height) / 2;
        if ((size_t)(each - particles) % stride || radius == 0) continue;
        samples->at[samples->count++] =
            (particle_sample){{each->position.x, each->position.y, each->position.z}, radius, each->age};
    }
}

static bool has_blend(const json_t *look, const char *name)
{
    const char *blend = json_string_value(json_object_get(look, "blend"));
    return blend && strcmp(blend, name) == 0;
}

static void measure_brightness(const importer *imp, size_t emitter, const mote_particle *particles,
                               size_t count, preview_view *view)
{
    const json_t *look = json_object_get(json_array_get(imp->emitters, emitter), "look");
    const double texture = has_blend(look, "multiply") ? 0 : mote_look_brightness(imp, look);
    const bool adds = has_blend(look, "additive");
    for (const mote_particle *each = particles; each < particles + count; each++) {
        const mote_color color = each->color;
        const bool dark = !adds && texture * fmaxf(fmaxf(color.r, color.g), color.b) < DARK;
        *(dark ? &view->dark_area : &view->bright_area) += (double)each->width * each->height * color.a;
    }
}

static void simulate(importer *imp, mote_world *world, mote_instance instance, sample_set *samples,
                     preview_view *view)
{
    mote_particle *particles = mote_import_alloc(imp, MAX_ALIVE * sizeof *particles);
    if (!particles) return;
    mote_set_rate_scale(world, instance, preview_rate_scale(imp));
    const double step = preview_seconds(imp) / STEPS;
    for (int i = 0; i < STEPS && mote_world_update(world, step); i++) {
        size_t count = 0;
        for (size_t emitter = 0; emitter < json_array_size(imp->emitters) && count < MAX_ALIVE; emitter++) {
            const size_t alive =
                mote_get_particles(world, instance, emitter, particles + count, MAX_ALIVE - count);
            const size_t added = min_size(alive, MAX_ALIVE - count);
            measure_brightness(imp, emitter, particles + count, added, view);
            count += added;
        }
        add_samples(particles, count, samples);
    }
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double edge_along(sample_set *samples, int axis, double sign)
{
    for (size_t i = 0; i < samples->count; i++)
        samples->edges[i] = -sign * samples->at[i].position[axis] - samples->at[i].radius;
    qsort(samples->edges, samples->count, sizeof(double), compare_doubles);
    return -sign * samples->edges[(size_t)((double)samples->count * OUTLIER_FRACTION)];
}

static mote_range extent_along(sample_set *samples, int axis)
{
    return range_of(edge_along(samples, axis, -1), edge_along(samples, axis, 1));
}

/* If framing the whole flight would make the particles specks, drops the oldest samples. False if there is no
 * need, or none can go. */
static bool drop_oldest_samples(sample_set *samples, double half_height)
{
    double oldest = 0, youngest = HUGE_VAL, radius = 0;
    for (const particle_sample *each = samples->at; each < samples->at + samples->count; each++) {
        oldest = fmax(oldest, each->age);
        youngest = fmin(youngest, each->age);
        radius += each->radius / (double)samples->count;
    }
    const double limit = oldest * 0.8;
    if (half_height <= radius * MAX_HEIGHT_IN_PARTICLES || limit < fmax(youngest, MIN_AGE_KEPT)) return false;
    const size_t count = samples->count;
    samples->count = 0;
    for (size_t each = 0; each < count; each++)
        if (samples->at[each].age <= limit) samples->at[samples->count++] = samples->at[each];
    return true;
}

bool mote_frame_particles(importer *imp, mote_world *world, mote_instance instance, bool is_2d,
                          preview_view *view)
{
    sample_set *samples = mote_import_alloc(imp, sizeof *samples);
    if (samples) simulate(imp, world, instance, samples, view);
    if (!samples || samples->count == 0) return false;
    const double rise = is_2d ? 0 : CAMERA_SLOPE;
    mote_range x, y, z = {0, 0};
    double half;
    do {
        x = extent_along(samples, 0);
        y = extent_along(samples, 1);
        if (!is_2d) z = extent_along(samples, 2);
        half = fmax(half_width(x) / ASPECT, half_width(y) + rise * half_width(z));
    } while (drop_oldest_samples(samples, half));
    view->target = (mote_dvec3){range_mean(x), range_mean(y), range_mean(z)};
    view->back = (mote_dvec3){0, rise, 1};
    view->distance = half * MARGIN / HALF_FOV_TANGENT + half_width(z) / 2;
    return true;
}
