#include "commands.h"
#include "stage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A spreadsheet runs a cell that starts with a sign, so such a name gets the apostrophe that marks text. So
 * does one that starts with an apostrophe, which lets a reader undo it. Some split cells at semicolons and
 * tabs. */
static void print_emitter(const char *name, size_t number)
{
    if (!name[0]) {
        printf("%zu", number);
        return;
    }
    char first = name[strspn(name, " ")];
    bool marked = first && strchr("=+-@'\t\r\n", first);
    bool quoted = strpbrk(name, ",;\"\t\r\n") != NULL;
    if (quoted) putchar('"');
    if (marked) putchar('\'');
    for (; *name; name++) {
        if (*name == '"') putchar('"');
        putchar(*name);
    }
    if (quoted) putchar('"');
}

static void print_values(const mote_particle *particle)
{
    const mote_dvec3 position = particle->position;
    const mote_vec3 velocity = particle->velocity;
    const mote_color color = particle->color;
    const double values[] = {
        particle->age, particle->lifetime, position.x, position.y, position.z, velocity.x, velocity.y,
        velocity.z,    particle->width,    color.r,    color.g,    color.b,    color.a};
    printf(",%" PRIu32, particle->id);
    /* Nine digits tell any two floats apart. Adding zero turns -0 into 0. */
    for (size_t each = 0; each < LENGTH(values); each++) printf(",%.9g", values[each] + 0.0);
    putchar('\n');
}

static bool print_particles(const stage *playing)
{
    size_t capacity = mote_world_particle_count(playing->world);
    mote_particle *particles = allocate(capacity, sizeof *particles);
    if (!particles) return false;
    puts("emitter,id,age,lifetime,x,y,z,vx,vy,vz,size,r,g,b,a");
    for (size_t emitter = 0; emitter < mote_effect_emitter_count(playing->effect); emitter++) {
        size_t count = mote_get_particles(playing->world, playing->instance, emitter, particles, capacity);
        for (size_t each = 0; each < count && !ferror(stdout); each++) {
            print_emitter(mote_effect_emitter_name(playing->effect, emitter), emitter);
            print_values(&particles[each]);
        }
    }
    free(particles);
    return true;
}

status run_dump(const request *asked)
{
    stage playing;
    status opened = stage_open_at_time(&playing, asked);
    if (opened != STATUS_OK) return opened;
    bool printed = print_particles(&playing);
    stage_close(&playing);
    return status_of(printed);
}
