#include "effect/generated_mesh.h"

#include "effect/arc_fade.h"
#include "base/random.h"
#include "base/sort.h"
#include "effect/curve.h"

enum {
    MAX_SPHERE_BANDS = 64,
    TAPERED_BANDS = 4, /* fewer would show the diagonals of their trapezia in a texture */
    MAX_ROWS = 2 * MOTE_MAX_CURVE_KEYS + MAX_SPHERE_BANDS + 1,
    ROCK_PLANES = 14
};

/* The arrays being filled. Index 0 is the start of the morph, and 1 its end. */
typedef struct mesh_arrays {
    const mote_look_mesh *states[2];
    mote_vec3 *positions[2], *normals;
    mote_color *colors[2];
    mote_vec2 *uvs;
    mote_triangle *triangles;
    uint32_t vertex_count, triangle_count;
} mesh_arrays;

/* `height` is the position along the gradient. */
static void add_vertex(mesh_arrays *arrays, const mote_vec3 positions[2], mote_vec3 normal, mote_vec2 uv,
                       float height, mote_color tint)
{
    const uint32_t at = arrays->vertex_count++;
    for (int i = 0; i < 2; i++) {
        const mote_color_curve colors = arrays->states[i]->colors;
        arrays->positions[i][at] = positions[i];
        mote_color color = colors.count ? color_multiply(color_curve_at(colors, height), tint) : tint;
        arrays->colors[i][at] = (mote_color){clamp_float(color.r, 0, 1), clamp_float(color.g, 0, 1),
                                             clamp_float(color.b, 0, 1), clamp_float(color.a, 0, 1)};
    }
    arrays->normals[at] = normal;
    arrays->uvs[at] = uv;
}

static void add_quad(mesh_arrays *arrays, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    arrays->triangles[arrays->triangle_count++] = (mote_triangle){a, b, c};
    arrays->triangles[arrays->triangle_count++] = (mote_triangle){a, c, d};
}

/* ---- Surfaces of revolution ---- */

static bool is_band(const mote_look_mesh *def)
{
    return def->type == MOTE_MESH_RING || def->type == MOTE_MESH_ARC;
}

/* The radius and the height at `t` along the outline. */
static mote_vec2 outline_at(const mote_look_mesh *def, float t)
{
    if (is_band(def)) return (mote_vec2){lerp_float(def->inner_radius, def->radius, t), def->rise * t};
    if (def->type != MOTE_MESH_SPHERE)
        return (mote_vec2){lerp_float(def->radius, def->type == MOTE_MESH_CONE ? 0 : def->top_radius, t),
                           def->length * t};
    const mote_angle angle = mote_cos_sin(180.0 * t);
    return (mote_vec2){def->radius * (float)angle.sin, -def->radius * (float)angle.cos};
}

/* Outward and upward, of any length. It suits the middle of the morph, since either end may have no area. */
static mote_vec2 outline_normal(const mesh_arrays *arrays, float t)
{
    mote_vec2 sum = {0, 0};
    for (int i = 0; i < 2; i++) {
        const mote_look_mesh *def = arrays->states[i];
        const mote_vec2 from = outline_at(def, 0), to = outline_at(def, 1), here = outline_at(def, t);
        const float sign = is_band(def) ? -1.0f : 1.0f;
        sum.x += def->type == MOTE_MESH_SPHERE ? here.x : sign * (to.y - from.y);
        sum.y += def->type == MOTE_MESH_SPHERE ? here.y : sign * (from.x - to.x);
    }
    return sum;
}

/* Even steps, and the keys of both gradients, so that those are exact. Returns how many. */
static size_t find_rows(const mesh_arrays *arrays, float rows[MAX_ROWS])
{
    const mote_look_mesh *def = arrays->states[0];
    const bool sphere = def->type == MOTE_MESH_SPHERE;
    const size_t bands = sphere ? min_size(((size_t)def->segments + 1) / 2, MAX_SPHERE_BANDS) : TAPERED_BANDS;
    mote_sort_item items[2 * MAX_ROWS];
    const float scale = 1 << 20;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i <= bands; i++) items[count++].key = (uint64_t)((float)i / (float)bands * scale);
    for (int state = 0; state < 2 && !sphere; state++) {
        const mote_color_curve colors = arrays->states[state]->colors;
        for (size_t i = 0; i < colors.count; i++) {
            const bool jumps = i + 1 < colors.count && colors.keys[i + 1].t == colors.keys[i].t;
            items[count++].key =
                (uint64_t)ceilf(clamp_float(colors.keys[i].t - (jumps ? 1e-4f : 0), 0, 1) * scale);
        }
    }
    mote_stable_sort(items, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || items[i].key != items[i - 1].key) rows[kept++] = (float)items[i].key / scale;
    return kept;
}

static void revolve(mesh_arrays *arrays, const float *rows, size_t row_count)
{
    const mote_look_mesh *def = arrays->states[0];
    const uint32_t columns = (uint32_t)def->segments + 1;
    const float arc = def->type == MOTE_MESH_ARC && def->arc == 360 ? 180 : def->arc;
    for (uint32_t column = 0; column < columns; column++) {
        const float u = (float)column / (float)def->segments;
        const mote_angle angle = mote_cos_sin((double)arc * (u - 0.5));
        const float x = (float)angle.sin, z = (float)angle.cos;
        const float alpha = arc_opacity(def, arc, u);
        for (size_t row = 0; row < row_count; row++) {
            const mote_vec2 start = outline_at(def, rows[row]), end = outline_at(arrays->states[1], rows[row]),
                            normal = outline_normal(arrays, rows[row]);
            const mote_vec3 positions[2] = {{start.x * x, start.y, start.x * z}, {end.x * x, end.y, end.x * z}};
            add_vertex(arrays, positions, (mote_vec3){normal.x * x, normal.y, normal.x * z},
                       (mote_vec2){u, 1 - rows[row]}, rows[row], (mote_color){1, 1, 1, alpha});
            if (column == 0 || row == 0) continue;
            const uint32_t here = arrays->vertex_count - 1, left = here - (uint32_t)row_count;
            if (is_band(def))
                add_quad(arrays, left - 1, left, here, here - 1);
            else
                add_quad(arrays, left - 1, here - 1, here, left);
        }
    }
}

/* ---- Boxes and rocks ---- */

static void add_box(mesh_arrays *arrays)
{
    static const mote_vec3 rights[6] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}};
    static const mote_vec3 ups[6] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    static const mote_vec2 corners[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (uint32_t face = 0; face < 6; face++) {
        const mote_vec3 normal = vec_cross(rights[face], ups[face]);
        for (int i = 0; i < 4; i++) {
            const mote_vec3 at =
                vec_mul_add(vec_mul_add(vec_scale(normal, 0.5f), rights[face], corners[i].x - 0.5f), ups[face],
                            0.5f - corners[i].y);
            add_vertex(arrays, (mote_vec3[2]){at, at}, normal, corners[i], at.y + 0.5f,
                       (mote_color){1, 1, 1, 1});
        }
        add_quad(arrays, 4 * face, 4 * face + 1, 4 * face + 2, 4 * face + 3);
    }
}

/* Each component is from -1 to 1. */
static mote_vec3 random_vector(uint32_t seed)
{
    return (mote_vec3){mote_random_float(seed, 0, -1, 1), mote_random_float(seed, 1, -1, 1),
                       mote_random_float(seed, 2, -1, 1)};
}

/* The edges of an octahedron's face are each divided into this many parts. */
static int rock_divisions(const mote_look_mesh *def)
{
    return (int)(sqrtf((float)def->segments * 3 / 8) + 0.5f);
}

/* A unit ball that is squashed, and chipped by random planes. `grid` is a point of the octahedron. */
static mote_vec3 rock_point(const mote_look_mesh *def, const int grid[3])
{
    const uint32_t own = hash_pair(def->seed, (uint32_t)((grid[0] * 64 + grid[1]) * 64 + grid[2]));
    const mote_vec3 direction = vec_normalize(
        vec_mul_add((mote_vec3){(float)grid[0], (float)grid[1], (float)grid[2]}, random_vector(own), 0.18f));
    float distance = 1;
    for (uint32_t i = 0; i < ROCK_PLANES; i++) {
        const uint32_t seed = hash_pair(~def->seed, i);
        const float cosine = vec_dot(direction, vec_normalize(random_vector(seed)));
        const float depth = 1 - def->roughness * mote_random_float(seed, 3, 0.3f, 0.7f);
        if (distance * cosine > depth) distance = depth / cosine;
    }
    const mote_vec3 at = vec_scale(direction, distance);
    return (mote_vec3){at.x, at.y * (1 - def->roughness * mote_random_float(def->seed, 4, 0.1f, 0.5f)),
                       at.z * (1 - def->roughness * mote_random_float(def->seed, 5, 0, 0.3f))};
}

/* Each facet has a shade of its own, so that an unlit rock is not a silhouette. */
static void add_facet(mesh_arrays *arrays, const int signs[3], const int corners[3][2])
{
    const mote_look_mesh *def = arrays->states[0];
    const uint32_t first = arrays->vertex_count;
    mote_vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = rock_point(def, (int[3]){signs[0] * corners[i][0], signs[1] * corners[i][1],
                                             signs[2] * (rock_divisions(def) - corners[i][0] - corners[i][1])});
    const float side = (float)(signs[0] * signs[1] * signs[2]);
    const mote_vec3 normal =
        vec_normalize(vec_scale(vec_cross(vec_sub(points[1], points[0]), vec_sub(points[2], points[0])), side));
    const float shade =
        0.82f + 0.12f * normal.y + mote_random_float(hash_pair(def->seed, first), 0, -0.06f, 0.06f);
    for (int i = 0; i < 3; i++)
        add_vertex(
            arrays,
            (mote_vec3[2]){vec_scale(points[i], def->radius), vec_scale(points[i], arrays->states[1]->radius)},
            normal, (mote_vec2){(1 + points[i].x) / 2, (1 - points[i].y) / 2}, (1 + points[i].y) / 2,
            (mote_color){shade, shade, shade, 1});
    arrays->triangles[arrays->triangle_count++] =
        side > 0 ? (mote_triangle){first, first + 1, first + 2} : (mote_triangle){first, first + 2, first + 1};
}

static void add_rock(mesh_arrays *arrays)
{
    const int divisions = rock_divisions(arrays->states[0]);
    for (int face = 0; face < 8; face++) {
        const int signs[3] = {face & 1 ? -1 : 1, face & 2 ? -1 : 1, face & 4 ? -1 : 1};
        for (int x = 0; x < divisions; x++)
            for (int y = 0; x + y < divisions; y++) {
                add_facet(arrays, signs, (const int[3][2]){{x, y}, {x + 1, y}, {x, y + 1}});
                if (x + y + 1 < divisions)
                    add_facet(arrays, signs, (const int[3][2]){{x + 1, y}, {x + 1, y + 1}, {x, y + 1}});
            }
    }
}

/* ---- Any of them ---- */

static mote_look_mesh end_state(const mote_look_mesh *def)
{
    mote_look_mesh end = *def;
    if (def->end.has_radius) end.radius = def->end.radius;
    if (def->end.has_inner_radius) end.inner_radius = def->end.inner_radius;
    if (def->end.has_top_radius) end.top_radius = def->end.top_radius;
    if (def->end.has_length) end.length = def->end.length;
    if (def->end.has_rise) end.rise = def->end.rise;
    if (def->end.colors.count) end.colors = def->end.colors;
    return end;
}

mote_mesh *mote_generate_mesh(const mote_look_mesh *def, const mote_allocator *allocator, mote_error *error)
{
    const mote_look_mesh end = end_state(def);
    mesh_arrays arrays = {.states = {def, &end}};
    float rows[MAX_ROWS];
    const size_t row_count = find_rows(&arrays, rows), divisions = (size_t)rock_divisions(def);
    const size_t most = def->type == MOTE_MESH_BOX    ? 24
                        : def->type == MOTE_MESH_ROCK ? 24 * divisions * divisions
                                                      : row_count * ((size_t)def->segments + 1);
    const size_t bytes =
        most * (3 * sizeof(mote_vec3) + 2 * sizeof(mote_color) + sizeof(mote_vec2) + 2 * sizeof(mote_triangle));
    void *memory = mote_allocate(allocator, bytes, error);
    if (!memory) return NULL;
    arrays.positions[0] = memory;
    arrays.positions[1] = arrays.positions[0] + most;
    arrays.normals = arrays.positions[1] + most;
    arrays.colors[0] = (mote_color *)(arrays.normals + most);
    arrays.colors[1] = arrays.colors[0] + most;
    arrays.uvs = (mote_vec2 *)(arrays.colors[1] + most);
    arrays.triangles = (mote_triangle *)(arrays.uvs + most);
    if (def->type == MOTE_MESH_BOX)
        add_box(&arrays);
    else if (def->type == MOTE_MESH_ROCK)
        add_rock(&arrays);
    else
        revolve(&arrays, rows, row_count);
    const mote_mesh_def filled = {
        sizeof filled,    arrays.positions[0],   arrays.normals,   arrays.uvs,
        arrays.colors[0], arrays.positions[1],   arrays.colors[1], arrays.vertex_count,
        arrays.triangles, arrays.triangle_count, *allocator,       1};
    mote_mesh *mesh = mote_mesh_create(&filled, error);
    mote_free(allocator, memory, bytes);
    return mesh;
}
