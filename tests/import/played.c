#include "import/played.h"

#include <stdio.h>

static played current;

int close_import(void **state)
{
    mote_world_destroy(current.world);
    mote_effect_release(current.effect);
    conversion_free(&current.made);
    current = (played){0};
    return 0;
}

played *try_import(const char *path, const char *text, const char *name, double scale)
{
    close_import(NULL);
    char whole[MOTE_MAX_PATH];
    snprintf(whole, sizeof whole, FILES "%s", path);
    const conversion_def def = {whole, text, text ? strlen(text) : 0, name, scale, .stem = "out"};
    if (!convert(&def, &current.made, &current.error)) return &current;
    for (const warning *each = current.made.warnings; each; each = each->next) {
        SDL_strlcat(current.warnings, each->text, sizeof current.warnings);
        SDL_strlcat(current.warnings, "\n", sizeof current.warnings);
    }
    mote_load_def load = mote_default_load_def();
    load.preview = &current.preview;
    current.effect = conversion_load(&current.made, load, &current.error);
    current.world = mote_world_create(NULL, NULL);
    current.instance = mote_play(current.world, current.effect, (mote_vec3){0, 0, 0});
    return &current;
}

played *import(const char *path, const char *text)
{
    assert_string_equal(try_import(path, text, NULL, 1)->error.message, "");
    return &current;
}

void assert_refused(const char *path, const char *text, mote_error_code code, const char *part)
{
    assert_contains(try_import(path, text, NULL, 1)->error.message, part);
    assert_int_equal(current.error.code, code);
}

const char *text_from(const char *format, ...)
{
    static char text[1 << 14];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return text;
}

char *edited_file(const char *path, const char *old, const char *replacement)
{
    enum { ROOM = 1 << 15 };
    FILE *file = fopen(text_from(FILES "%s", path), "rb");
    char *text = calloc(1, ROOM);
    require(file && text && fread(text, 1, ROOM / 2, file) > 0);
    fclose(file);
    if (!old) return text;
    char *at = strstr(text, old);
    require(at);
    const size_t length = strlen(replacement);
    memmove(at + length, at + strlen(old), strlen(at + strlen(old)) + 1);
    memmove(at, replacement, length);
    return text;
}

const mote_particle *particles_at(played *effect, double time, size_t *count)
{
    static mote_particle particles[60000];
    while (effect->time < time - 1e-9) {
        const double step = fmin(1.0 / 60, time - effect->time);
        assert_true(mote_world_update(effect->world, step));
        effect->time += step;
    }
    *count = 0;
    for (size_t each = 0; each < mote_effect_emitter_count(effect->effect); each++) {
        *count += mote_get_particles(effect->world, effect->instance, each, particles + *count,
                                     LENGTH(particles) - *count);
        require(*count <= LENGTH(particles));
    }
    return particles;
}

void census_add(census *to, const double *measures)
{
    to->count++;
    for (int each = 0; each < MEASURES; each++) {
        to->mean[each] += measures[each];
        to->spread[each] += measures[each] * measures[each];
    }
}

void census_finish(census *of)
{
    for (int each = 0; each < MEASURES && of->count > 0; each++) {
        of->mean[each] /= of->count;
        of->spread[each] = sqrt(fmax(of->spread[each] / of->count - of->mean[each] * of->mean[each], 0));
    }
}

census census_at(played *effect, double time)
{
    size_t count;
    census found = {0};
    for (const mote_particle *each = particles_at(effect, time, &count); count-- > 0; each++)
        census_add(&found, (double[]){each->position.x, each->position.y, each->position.z, each->width,
                                      each->color.r, each->color.g, each->color.b, each->color.a});
    census_finish(&found);
    return found;
}

void assert_agree(census mote, census engine, const char *what, double time)
{
    static const char *const names[] = {"x", "y", "z", "size", "red", "green", "blue", "alpha"};
    if (!(fabs(mote.count - engine.count) <= 0.05 * engine.count))
        fail_msg("%s at %g s: %g alive, not %g", what, time, mote.count, engine.count);
    for (int each = 0; each < MEASURES; each++) {
        const double room = 0.05 * fmax(fabs(engine.mean[each]), engine.spread[each]) + 0.004;
        if (!(fabs(mote.mean[each] - engine.mean[each]) <= room))
            fail_msg("%s at %g s: the mean %s is %g, not %g", what, time, names[each], mote.mean[each],
                     engine.mean[each]);
        if (each <= Z && !(fabs(mote.spread[each] - engine.spread[each]) <= 0.05 * engine.spread[each] + 0.004))
            fail_msg("%s at %g s: the spread in %s is %g, not %g", what, time, names[each], mote.spread[each],
                     engine.spread[each]);
    }
}

uint32_t texel_of(const played *effect, int x, int y)
{
    uint8_t rgba[1024];
    int width, height;
    const made_file *file = effect->made.textures;
    require(file);
    assert_in_range(mote_image_decode(file->bytes, file->size, &width, &height, rgba, sizeof rgba, NULL), 4,
                    sizeof rgba);
    require(x < width && y < height);
    const uint8_t *at = rgba + 4 * (y * width + x);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}
