/* Validates and packs a mesh's arrays, and counts its references. */
#include "base/atomic.h"
#include "base/maths.h"
#include "base/memory.h"

struct mote_mesh {
    mote_counter references;
    mote_counter holders; /* the watchers, and one for all the references */
    mote_allocator allocator;
    size_t bytes;
    mote_mesh_data data;
    mote_mesh_vertex vertices[]; /* followed by the indices */
};

static bool check_floats(const void *array, size_t count, size_t width, bool colors, const char *name,
                         mote_error *error)
{
    const float *floats = array;
    for (size_t i = 0; floats && i < count * width; i++) {
        if (colors && !(floats[i] >= 0 && floats[i] <= 1))
            return FAIL(error, MOTE_ERROR_INVALID, "%s[%zu]: expected channels from 0 to 1", name, i / width);
        if (!within_limit(floats[i]))
            return FAIL(error, MOTE_ERROR_INVALID, "%s[%zu]: expected numbers within %d", name, i / width,
                        MOTE_MAX_VALUE);
    }
    return true;
}

static bool check_def(const mote_mesh_def *def, mote_error *error)
{
    const size_t count = def->vertex_count;
    if (count > MOTE_MAX_MESH_VERTICES || def->triangle_count > MOTE_MAX_MESH_TRIANGLES)
        return FAIL(error, MOTE_ERROR_LIMIT,
                    "the mesh has %zu vertices and %zu triangles, and the limits are %d and %d", count,
                    def->triangle_count, MOTE_MAX_MESH_VERTICES, MOTE_MAX_MESH_TRIANGLES);
    if (!def->positions || !def->triangles || def->triangle_count == 0)
        return FAIL(error, MOTE_ERROR_INVALID, "a mesh needs positions and at least one triangle");
    if (def->morph_count == 0) return FAIL(error, MOTE_ERROR_INVALID, "morph_count: expected 1 or more");
    if (count > MOTE_MAX_MORPH_VERTICES / def->morph_count)
        return FAIL(error, MOTE_ERROR_LIMIT,
                    "the mesh has %zu morph targets of %zu vertices, and the limit is %d in all",
                    def->morph_count, count, MOTE_MAX_MORPH_VERTICES);
    for (size_t i = 0; i < def->triangle_count; i++)
        if (def->triangles[i].a >= count || def->triangles[i].b >= count || def->triangles[i].c >= count)
            return FAIL(error, MOTE_ERROR_INVALID, "triangles[%zu]: expected indices below %zu", i, count);
    return check_floats(def->positions, count, 3, false, "positions", error) &&
           check_floats(def->end_positions, count * def->morph_count, 3, false, "end_positions", error) &&
           check_floats(def->normals, count, 3, false, "normals", error) &&
           check_floats(def->uvs, count, 2, false, "uvs", error) &&
           check_floats(def->colors, count, 4, true, "colors", error) &&
           check_floats(def->end_colors, count * def->morph_count, 4, true, "end_colors", error);
}

static void pack_color(uint8_t bytes[4], const mote_color *colors, size_t index)
{
    const mote_color color = colors ? colors[index] : (mote_color){1, 1, 1, 1};
    memcpy(bytes, (uint8_t[4]){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)}, 4);
}

static void pack_vertices(mote_mesh *mesh, const mote_mesh_def *def)
{
    for (size_t i = 0; i < def->vertex_count; i++) {
        mote_mesh_vertex *vertex = &mesh->vertices[i];
        vertex->position = def->positions[i];
        vertex->end_position = (def->end_positions ? def->end_positions : def->positions)[i];
        pack_color(vertex->color, def->colors, i);
        pack_color(vertex->end_color, def->end_colors ? def->end_colors : def->colors, i);
        const mote_vec3 given = def->normals ? def->normals[i] : (mote_vec3){0, 0, 0};
        vertex->normal = vec_normalize(vec_is_zero(given) ? vertex->normal : given);
        if (def->uvs) vertex->uv = def->uvs[i];
        mesh->data.radius = max_float(
            mesh->data.radius, max_float(vec_length(vertex->position), vec_length(vertex->end_position)));
        mesh->data.repeats =
            mesh->data.repeats || max_float(fabsf(vertex->uv.x - 0.5f), fabsf(vertex->uv.y - 0.5f)) > 0.501f;
    }
}

/* Each step of the morph after the first starts where the one before it ends. */
static void pack_later_steps(mote_mesh *mesh, const mote_mesh_def *def)
{
    for (size_t i = def->vertex_count; i < mesh->data.vertex_count; i++) {
        mote_mesh_vertex *vertex = &mesh->vertices[i];
        *vertex = mesh->vertices[i - def->vertex_count];
        vertex->position = vertex->end_position;
        memcpy(vertex->color, vertex->end_color, sizeof vertex->color);
        if (def->end_positions) vertex->end_position = def->end_positions[i];
        if (def->end_colors) pack_color(vertex->end_color, def->end_colors, i);
        mesh->data.radius = max_float(mesh->data.radius, vec_length(vertex->end_position));
    }
}

/* Also sums each vertex's triangles' normals, which are weighted by area. */
static void pack_triangles(mote_mesh *mesh, const mote_mesh_def *def, uint16_t *indices)
{
    for (size_t i = 0; i < def->triangle_count; i++) {
        const uint32_t corners[3] = {def->triangles[i].a, def->triangles[i].b, def->triangles[i].c};
        const mote_vec3 first = def->positions[corners[0]];
        const mote_vec3 normal =
            vec_cross(vec_sub(def->positions[corners[1]], first), vec_sub(def->positions[corners[2]], first));
        for (size_t k = 0; k < 3; k++) {
            indices[3 * i + k] = (uint16_t)corners[k];
            mesh->vertices[corners[k]].normal = vec_add(mesh->vertices[corners[k]].normal, normal);
        }
    }
}

mote_mesh *mote_mesh_create(const mote_mesh_def *given, mote_error *error)
{
    mote_clear_error(error);
    mote_mesh_def def = mote_default_mesh_def();
    if (!mote_read_def(&def, sizeof def, given, "mote_default_mesh_def", error) || !check_def(&def, error))
        return NULL;
    const mote_allocator allocator = mote_choose_allocator(&def.allocator);
    const size_t all_vertices = def.vertex_count * def.morph_count;
    const size_t array_bytes =
        all_vertices * sizeof(mote_mesh_vertex) + round_up(3 * def.triangle_count, 2) * sizeof(uint16_t);
    mote_mesh *mesh = mote_allocate_zeroed(&allocator, sizeof *mesh + array_bytes, error);
    if (!mesh) return NULL;
    uint16_t *indices = (uint16_t *)(mesh->vertices + all_vertices);
    mesh->allocator = allocator;
    mesh->bytes = sizeof *mesh + array_bytes;
    mesh->data = (mote_mesh_data){.vertices = mesh->vertices,
                                  .vertex_count = all_vertices,
                                  .indices = indices,
                                  .index_count = 3 * def.triangle_count,
                                  .id = def.vertex_count,
                                  .morph_count = def.morph_count};
    pack_triangles(mesh, &def, indices);
    pack_vertices(mesh, &def);
    pack_later_steps(mesh, &def);
    for (size_t at = 0; at < array_bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)mesh->vertices + at, sizeof word);
        mesh->data.id = (mesh->data.id ^ mesh->data.id >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    mote_mesh_watch(mesh);
    return mote_mesh_retain(mesh);
}

mote_mesh *mote_mesh_retain(mote_mesh *mesh)
{
    if (mesh) counter_add(&mesh->references, 1);
    return mesh;
}

void mote_mesh_release(mote_mesh *mesh)
{
    if (mesh && counter_add(&mesh->references, -1) == 0) mote_mesh_unwatch(mesh);
}

mote_mesh_data mote_mesh_get_data(const mote_mesh *mesh)
{
    return mesh ? mesh->data : (mote_mesh_data){0};
}

void mote_mesh_watch(mote_mesh *mesh)
{
    if (mesh) counter_add(&mesh->holders, 1);
}

bool mote_mesh_is_gone(const mote_mesh *mesh)
{
    return !mesh || counter_is_zero(&mesh->references);
}

void mote_mesh_unwatch(mote_mesh *mesh)
{
    if (mesh && counter_add(&mesh->holders, -1) == 0) mote_free(&mesh->allocator, mesh, mesh->bytes);
}
