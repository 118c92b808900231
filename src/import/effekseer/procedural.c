/* Finishes a procedural model: bends its surface with noise, colours it, and turns it to its axis. */
#include "import/effekseer/noise.h"
#include "import/effekseer/procedural_surface.h"
#include "io/welder.h"

#include <stdio.h>

static const mote_vec3 ZERO = {0, 0, 0}, ONE = {1, 1, 1};

/* ---- Noise ---- */

typedef struct wave {
    mote_vec3 frequency, offset, power;
} wave;

static wave read_wave(importer *imp, const element *from, const char *prefix)
{
    static const char *const names[] = {"NoiseFrequency", "NoiseOffset", "NoisePower"};
    mote_vec3 values[3];
    for (int i = 0; i < 3; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%s", prefix, names[i]);
        values[i] = procedural_vector(imp, from, name, i == 0 ? ONE : ZERO);
    }
    return (wave){values[0], values[1], values[2]};
}

static mote_vec3 sines_at(const wave *of, float height)
{
    const mote_vec3 phase = vec_mul_add(of->offset, of->frequency, height);
    return vec_multiply(of->power, (mote_vec3){sinf(phase.x), sinf(phase.y), sinf(phase.z)});
}

static mote_vec3 curl_at(const wave *of, const efk_noise *noise, mote_vec3 position)
{
    if (vec_is_zero(of->power)) return ZERO;
    return vec_multiply(of->power,
                        mote_efk_curl_noise(noise, vec_add(vec_multiply(position, of->frequency), of->offset)));
}

/* Tilts each level of the model, shifts it, and then moves each vertex by itself. */
static void bend(importer *imp, const element *shape_noise, const efk_noise *noise, model_arrays *model)
{
    const wave tilt = read_wave(imp, shape_noise, "Tilt"), shift = read_wave(imp, shape_noise, "Wave"),
               curl = read_wave(imp, shape_noise, "Curl");
    for (mote_vec3 *at = model->positions; at < model->positions + model->vertex_count; at++) {
        const mote_vec3 angles = sines_at(&tilt, at->y), x_axis = {cosf(angles.x), sinf(angles.x), 0},
                        z_axis =
                            vec_normalize(vec_reject((mote_vec3){0, sinf(angles.y), cosf(angles.y)}, x_axis));
        *at = vec_mul_add(vec_mul_add((mote_vec3){0, at->y, 0}, x_axis, at->x), z_axis, at->z);
        *at = vec_add(*at, sines_at(&shift, at->y));
        *at = vec_add(*at, curl_at(&curl, noise, *at));
    }
}

/* ---- Colours ---- */

static mote_color read_color(importer *imp, const element *color)
{
    static const char *const names[] = {"R", "G", "B", "A"};
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (float)clamp(mote_efk_number(imp, color, names[i], 255) / 255, 0, 1);
    return (mote_color){channels[0], channels[1], channels[2], channels[3]};
}

static float mix_channel(float from, float to, float share)
{
    return clamp_float(lerp_float(from, to, share), 0, 1);
}

/* The middle colour holds within `area` around `centre`. Both fades are as long as the first, so with the
 * centre off the middle the second stops short of its colour, or overshoots it. */
static mote_color mix_three(const mote_color colors[3], float at, float centre, float area)
{
    const float share = max_float(fabsf(at - centre) - area / 2, 0) / max_float(centre - area / 2, 1e-6f);
    const mote_color middle = colors[1], edge = colors[at < centre ? 0 : 2];
    return (mote_color){mix_channel(middle.r, edge.r, share), mix_channel(middle.g, edge.g, share),
                        mix_channel(middle.b, edge.b, share), mix_channel(middle.a, edge.a, share)};
}

/* Three rows of three colours lie over the texture coordinates. */
static void paint(importer *imp, const element *parameters, const efk_noise *noise, model_arrays *model)
{
    static const char *const names[3][3] = {{"ColorUpperLeft", "ColorMiddleLeft", "ColorLowerLeft"},
                                            {"ColorUpperCenter", "ColorMiddleCenter", "ColorLowerCenter"},
                                            {"ColorUpperRight", "ColorMiddleRight", "ColorLowerRight"}};
    const element *group = mote_efk_find(parameters, "VertexColor");
    mote_color columns[3][3];
    for (int i = 0; i < 9; i++)
        columns[i / 3][i % 3] = read_color(imp, mote_efk_find(group, names[i / 3][i % 3]));
    const mote_vec3 centre = procedural_vector(imp, group, "ColorCenterPosition", (mote_vec3){0.5f, 0.5f, 0}),
                    area = procedural_vector(imp, group, "ColorCenterArea", ZERO);
    const wave curl = read_wave(imp, mote_efk_find(parameters, "VertexColorNoise"), "");
    for (size_t i = 0; i < model->vertex_count; i++) {
        mote_color row[3];
        for (int column = 0; column < 3; column++)
            row[column] = mix_three(columns[column], model->uvs[i].y, centre.y, area.y);
        const mote_color color = mix_three(row, model->uvs[i].x, centre.x, area.x);
        const mote_vec3 rgb = vec_min(
            vec_max(vec_add((mote_vec3){color.r, color.g, color.b}, curl_at(&curl, noise, model->positions[i])),
                    ZERO),
            ONE);
        model->colors[i] = (mote_color){rgb.x, rgb.y, rgb.z, color.a};
    }
}

/* ---- Finishing ---- */

/* Swapping two axes mirrors the model, so the triangles are turned over too. */
static void turn_to_axis(int axis, model_arrays *model)
{
    enum { X_AXIS, Y_AXIS, Z_AXIS };
    if (axis != X_AXIS && axis != Z_AXIS) return;
    for (mote_vec3 *at = model->positions; at < model->positions + model->vertex_count; at++)
        *at = axis == X_AXIS ? (mote_vec3){at->y, at->x, at->z} : (mote_vec3){at->x, at->z, at->y};
    for (mote_triangle *each = model->triangles; each < model->triangles + model->triangle_count; each++)
        *each = (mote_triangle){each->a, each->c, each->b};
}

static void place_texture(importer *imp, const element *uv, model_arrays *model)
{
    const mote_vec3 start = procedural_vector(imp, uv, "UVPosition", ZERO),
                    size = procedural_vector(imp, uv, "UVSize", ONE);
    for (mote_vec2 *at = model->uvs; at < model->uvs + model->vertex_count; at++)
        *at = (mote_vec2){start.x + size.x * at->x, start.y + size.y * at->y};
}

/* Numbers the different places, to a thousandth of a unit. */
static bool number_places(importer *imp, const model_arrays *model, uint32_t *places)
{
    mote_welder welder = {.item_size = sizeof(mote_vec3)};
    bool ok = true;
    for (size_t i = 0; ok && i < model->vertex_count; i++) {
        const mote_vec3 at = vec_scale(model->positions[i], 1024);
        const mote_vec3 key = vec_add((mote_vec3){roundf(at.x), roundf(at.y), roundf(at.z)}, ZERO); /* no -0 */
        ok = mote_weld(&welder, &key, &places[i], &imp->arena.allocator, NULL);
    }
    mote_welder_free(&welder, &imp->arena.allocator);
    return ok || IMPORT_FAIL(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
}

/* Vertices in one place share a normal, so that a seam or a pole shows no crease. */
static void smooth_normals(importer *imp, model_arrays *model)
{
    uint32_t *places = mote_import_alloc(imp, model->vertex_count * sizeof *places);
    mote_vec3 *sums = mote_import_alloc(imp, model->vertex_count * sizeof *sums);
    if (!places || !sums || !number_places(imp, model, places)) return;
    for (const mote_triangle *each = model->triangles; each < model->triangles + model->triangle_count;
         each++) {
        const uint32_t ends[3] = {places[each->a], places[each->b], places[each->c]};
        if (ends[0] == ends[1] || ends[1] == ends[2] || ends[2] == ends[0]) continue;
        const mote_vec3 *at = model->positions;
        const mote_vec3 normal =
            vec_normalize(vec_cross(vec_sub(at[each->b], at[each->a]), vec_sub(at[each->c], at[each->a])));
        for (int i = 0; i < 3; i++) sums[ends[i]] = vec_add(sums[ends[i]], normal);
    }
    for (size_t i = 0; i < model->vertex_count; i++) model->normals[i] = vec_normalize(sums[places[i]]);
}

const char *mote_efk_generate_model(importer *imp, const element *parameters, model_arrays *model)
{
    const char *cause = mote_efk_revolve(imp, parameters, model);
    if (cause) return cause;
    const efk_noise noise = mote_efk_make_noise(0);
    bend(imp, mote_efk_find(parameters, "ShapeNoise"), &noise, model);
    for (size_t i = 0; i < model->vertex_count; i++)
        if (!vec_within_limit(model->positions[i])) return "a position is out of range";
    paint(imp, parameters, &noise, model);
    turn_to_axis(mote_efk_int(imp, parameters, "Shape/AxisType", 1), model);
    place_texture(imp, mote_efk_find(parameters, "UV"), model);
    smooth_normals(imp, model);
    return NULL;
}
