#include "import/fixture.h"

#include <stdio.h>

static imported current;

int close_import(void **state)
{
    mote_world_destroy(current.world);
    mote_effect_release(current.effect);
    mote_import_result_destroy(current.result);
    current = (imported){0};
    return 0;
}

imported *try_import(const char *path, const char *text, const char *name, double scale)
{
    close_import(NULL);
    char whole[MOTE_MAX_PATH];
    snprintf(whole, sizeof whole, FILES "%s", path);
    mote_import_def def = mote_default_import_def();
    def.path = whole;
    def.data = text;
    def.size = text ? strlen(text) : 0;
    def.effect_name = name;
    def.scale = scale;
    current.result = mote_import(&def, &current.error);
    if (!current.result) return &current;
    for (size_t i = 0; i < current.result->warning_count; i++) {
        append_text(current.warnings, current.result->warnings[i], sizeof current.warnings);
        append_text(current.warnings, "\n", sizeof current.warnings);
    }
    current.effect = mote_import_create_effect(current.result, &current.preview, &current.error);
    current.world = mote_world_create(NULL, NULL);
    current.instance = mote_play(current.world, current.effect, (mote_vec3){0, 0, 0});
    return &current;
}

imported *import(const char *path, const char *text)
{
    assert_string_equal(try_import(path, text, NULL, 1)->error.message, "");
    return &current;
}

imported *import_effekseer(const char *nodes, const char *more)
{
    static char text[1 << 16];
    assert_in_range(snprintf(text, sizeof text,
                             "<EffekseerProject><Root><Name>Root</Name><Children>%s</Children></Root>%s"
                             "<ToolVersion>1.80</ToolVersion><Version>3</Version></EffekseerProject>",
                             nodes, more),
                    1, sizeof text - 1);
    return import("effekseer/inline.efkproj", text);
}

void assert_refused(const char *path, const char *text, mote_error_code code, const char *part)
{
    assert_contains(try_import(path, text, NULL, 1)->error.message, part);
    assert_int_equal(current.error.code, code);
}

void append_text(char *text, const char *more, size_t size)
{
    const size_t length = strlen(text);
    snprintf(text + length, size - length, "%s", more);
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

const mote_particle *particles_at(imported *effect, double time, size_t *count)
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
    size_t visible = 0;
    for (size_t each = 0; each < *count; each++)
        if (particles[each].width > 0) particles[visible++] = particles[each];
    *count = visible;
    return particles;
}

void statistics_add(statistics *to, const double *measures)
{
    to->count++;
    for (int each = 0; each < MEASURES; each++) {
        to->mean[each] += measures[each];
        to->spread[each] += measures[each] * measures[each];
    }
}

void statistics_finish(statistics *of)
{
    for (int each = 0; each < MEASURES && of->count > 0; each++) {
        of->mean[each] /= of->count;
        of->spread[each] = sqrt(fmax(of->spread[each] / of->count - of->mean[each] * of->mean[each], 0));
    }
}

statistics statistics_at(imported *effect, double time)
{
    size_t count;
    statistics found = {0};
    for (const mote_particle *each = particles_at(effect, time, &count); count-- > 0; each++)
        statistics_add(&found, (double[]){each->position.x, each->position.y, each->position.z, each->width,
                                          each->color.r, each->color.g, each->color.b, each->color.a});
    statistics_finish(&found);
    return found;
}

void assert_agree(statistics mote, statistics engine, const char *what, double time)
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

uint32_t texel_of(const imported *effect, int x, int y)
{
    uint8_t rgba[4096];
    int width, height;
    require(effect->result->file_count > 0);
    const mote_import_file *file = effect->result->files;
    assert_in_range(mote_image_decode(file->data, file->size, &width, &height, rgba, sizeof rgba, NULL), 4,
                    sizeof rgba);
    require(x < width && y < height);
    const uint8_t *at = rgba + 4 * (y * width + x);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}
