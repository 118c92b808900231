#include "effect/keyed_ring.h"

#include "effect/arc_fade.h"
#include "base/maths.h"

/* Rows of vertices, from the outer edge to the inner. Colours are premultiplied before they are interpolated,
 * so a change of hue toward a clear edge shows only with more rows. */
enum { PLAIN_ROWS = 3, GRADIENT_ROWS = 7 };

static bool has_same_hue(mote_color a, mote_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static uint32_t count_rows(const mote_look_mesh *def)
{
    for (const mote_ring_key *key = def->keys; key < def->keys + def->key_count; key++)
        if (!has_same_hue(key->inner_color, key->middle_color) ||
            !has_same_hue(key->outer_color, key->middle_color))
            return GRADIENT_ROWS;
    return PLAIN_ROWS;
}

size_t mote_count_ring_variants(const mote_look_mesh *def)
{
    float sum = 0;
    for (const mote_ring_key *key = def->keys; key < def->keys + def->key_count; key++)
        for (int i = 0; i < 2; i++)
            sum += key->inner_variance[i] + key->outer_variance[i] + key->middle_variance +
                   key->angles_variance[i];
    return sum > 0 ? MOTE_RING_VARIANTS : 1;
}

/* A Latin hypercube: each value takes each of its evenly spaced places in one variant. */
static mote_ring_key vary_key(mote_ring_key key, size_t variant)
{
    static const uint8_t places[7][MOTE_RING_VARIANTS] = {
        {0, 1, 2, 3, 4, 5, 6, 7}, {2, 7, 0, 5, 3, 6, 1, 4}, {3, 5, 0, 6, 7, 1, 4, 2}, {6, 0, 3, 7, 2, 4, 1, 5},
        {1, 6, 7, 2, 4, 0, 3, 5}, {4, 1, 7, 2, 6, 3, 0, 5}, {5, 3, 1, 7, 0, 6, 4, 2}};
    float draws[7];
    for (size_t i = 0; i < 7; i++) draws[i] = (float)(2 * places[i][variant] + 1) / MOTE_RING_VARIANTS - 1;
    for (size_t i = 0; i < 2; i++) {
        key.inner[i] += key.inner_variance[i] * draws[i];
        key.outer[i] += key.outer_variance[i] * draws[2 + i];
        key.angles[i] += key.angles_variance[i] * draws[5 + i];
    }
    key.middle = clamp_float(key.middle + key.middle_variance * draws[4], 0, 1);
    return key;
}

/* From +Y, anticlockwise. */
static mote_vec2 direction_at(const mote_ring_key *key, float u)
{
    const mote_angle angle = mote_cos_sin(lerp_float(key->angles[0], key->angles[1], u));
    return (mote_vec2){(float)-angle.sin, (float)angle.cos};
}

static float mix_channel(float from, float to, float t)
{
    return clamp_float(lerp_float(from, to, t), 0, 1);
}

static void place_vertices(const mote_look_mesh *def, const mote_ring_key *key, uint32_t rows,
                           mote_vec3 *positions, mote_color *colors)
{
    for (int column = 0; column <= def->segments; column++) {
        const float u = (float)column / (float)def->segments,
                    opacity = arc_opacity(def, fabsf(key->angles[1] - key->angles[0]), u);
        const mote_vec2 direction = direction_at(key, u);
        for (uint32_t row = 0; row < rows; row++) {
            const bool is_outer = row < rows / 2;
            const float to_edge = fabsf(2 * (float)row / (float)(rows - 1) - 1);
            const float share = lerp_float(key->middle, is_outer ? 1 : 0, to_edge);
            const float radius = lerp_float(key->inner[0], key->outer[0], share);
            const mote_color middle = key->middle_color, edge = is_outer ? key->outer_color : key->inner_color;
            *positions++ = (mote_vec3){direction.x * radius, direction.y * radius,
                                       lerp_float(key->inner[1], key->outer[1], share)};
            *colors++ = (mote_color){
                mix_channel(middle.r, edge.r, to_edge), mix_channel(middle.g, edge.g, to_edge),
                mix_channel(middle.b, edge.b, to_edge), mix_channel(middle.a, edge.a, to_edge) * opacity};
        }
    }
}

/* One normal serves all the keys, of which any may have no area. */
static mote_vec3 normal_at(const mote_look_mesh *def, float u)
{
    mote_vec3 sum = {0, 0, 0};
    for (const mote_ring_key *key = def->keys; key < def->keys + def->key_count; key++) {
        const mote_vec2 direction = direction_at(key, u);
        const float drop = key->inner[1] - key->outer[1];
        sum = vec_add(sum, (mote_vec3){direction.x * drop, direction.y * drop, key->outer[0] - key->inner[0]});
    }
    return vec_normalize(sum);
}

mote_mesh *mote_generate_keyed_ring(const mote_look_mesh *def, const mote_allocator *allocator,
                                    mote_error *error)
{
    const uint32_t rows = count_rows(def), segments = (uint32_t)def->segments, count = rows * (segments + 1);
    const size_t shapes = def->key_count * mote_count_ring_variants(def), all = count * shapes;
    const size_t triangle_count = 2 * (size_t)segments * (rows - 1);
    const size_t bytes = all * (sizeof(mote_vec3) + sizeof(mote_color)) +
                         count * (sizeof(mote_vec3) + sizeof(mote_vec2)) +
                         triangle_count * sizeof(mote_triangle);
    mote_vec3 *positions = mote_allocate(allocator, bytes, error);
    if (!positions) return NULL;
    mote_vec3 *normals = positions + all;
    mote_color *colors = (mote_color *)(normals + count);
    mote_vec2 *uvs = (mote_vec2 *)(colors + all);
    mote_triangle *triangles = (mote_triangle *)(uvs + count), *next = triangles;
    for (size_t i = 0; i < shapes; i++) {
        const mote_ring_key key = vary_key(def->keys[i % def->key_count], i / def->key_count);
        place_vertices(def, &key, rows, positions + i * count, colors + i * count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i / rows, row = i % rows;
        uvs[i] = (mote_vec2){(float)column / (float)segments, (float)row / (float)(rows - 1)};
        normals[i] = row ? normals[i - 1] : normal_at(def, uvs[i].x);
        if (column == segments || row == rows - 1) continue;
        *next++ = (mote_triangle){i, i + rows, i + rows + 1};
        *next++ = (mote_triangle){i, i + rows + 1, i + 1};
    }
    const bool morphs = shapes > 1;
    const mote_mesh_def filled = {.struct_size = sizeof filled,
                                  .positions = positions,
                                  .normals = normals,
                                  .uvs = uvs,
                                  .colors = colors,
                                  .end_positions = morphs ? positions + count : NULL,
                                  .end_colors = morphs ? colors + count : NULL,
                                  .vertex_count = count,
                                  .triangles = triangles,
                                  .triangle_count = triangle_count,
                                  .allocator = *allocator,
                                  .morph_count = shapes - morphs};
    mote_mesh *mesh = mote_mesh_create(&filled, error);
    mote_free(allocator, positions, bytes);
    return mesh;
}
