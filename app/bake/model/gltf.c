/* Flattens the scene of a glTF 2.0 file into one triangle mesh. */
#include "bake/model/gltf_material.h"
#include "bake/model/gltf_skinning.h"
#include "bake/model/model_readers.h"

#include <stdlib.h>

/* The nodes that show one mesh. */
typedef struct mesh_use {
    size_t first_node; /* the index plus 1; 0 for none */
    double copies;
} mesh_use;

typedef struct gltf_reader {
    gltf_file file;
    model *out;
    model_images images;
    gltf_node *nodes;
    mesh_use *uses;           /* for each mesh */
    size_t *next_node;        /* for each node, 1 + the next node with the same mesh */
    gltf_material *materials; /* one for each of the model's materials */
    bool *material_is_read;
} gltf_reader;

/* ---- Extensions ---- */

static bool check_required_extensions(const gltf_file *file)
{
    static const char *const accepted[] = {
        "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_draco_mesh_compression",
        "KHR_materials_pbrSpecularGlossiness", "KHR_mesh_quantization", "KHR_node_visibility",
        "KHR_texture_transform", "MSFT_texture_dds",
        /* These change neither the shape nor the base colour, which is all that a bake takes. */
        "EXT_lights_image_based", "KHR_animation_pointer", "KHR_lights_punctual", "KHR_materials_anisotropy",
        "KHR_materials_clearcoat", "KHR_materials_emissive_strength", "KHR_materials_ior",
        "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_unlit",
        "KHR_materials_variants", "KHR_xmp_json_ld"};
    const json_t *required = json_object_get(file->root, "extensionsRequired");
    bool supported = true;
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        size_t at = 0;
        while (name && at < LENGTH(accepted) && strcmp(name, accepted[at]) != 0) at++;
        if (at == LENGTH(accepted))
            supported = REPORT_FALSE(
                "%s: requires the extension %.80s, which is not supported; export the model without it",
                file->path, name);
    }
    return supported;
}

/* EXT_mesh_gpu_instancing. A node without it has one instance, which changes nothing. */
typedef struct instances {
    accessor parts[3]; /* translations, rotations and scales */
    size_t count;
} instances;

static json_t *instance_attributes(const gltf_node *node)
{
    return json_object_get(gltf_extension(node->object, "EXT_mesh_gpu_instancing"), "attributes");
}

static bool count_instances(const gltf_file *file, const gltf_node *node, size_t *count)
{
    void *any = json_object_iter(instance_attributes(node));
    accessor described = {.count = 1};
    const bool ok = !any || accessor_describe(file, json_object_iter_value(any), &described);
    *count = described.count;
    return ok;
}

static bool open_instances(gltf_file *file, const gltf_node *node, instances *out)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    bool ok = count_instances(file, node, &out->count);
    for (size_t i = 0; ok && i < LENGTH(names); i++)
        ok = accessor_open(file, json_object_get(instance_attributes(node), names[i]), i == 1 ? 4 : 3,
                           out->count, &out->parts[i]);
    return ok;
}

static affine instance_transform(const instances *all, size_t index)
{
    double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (size_t i = 0; i < 3; i++)
        for (size_t k = 0; k < 4 && k < all->parts[i].width; k++)
            parts[i][k] = accessor_at(&all->parts[i], index, k);
    return affine_from_trs(parts[0], parts[1], parts[2]);
}

/* ---- One primitive ---- */

static float to_srgb(double linear)
{
    return clamp((float)(linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055), 0, 1);
}

static model_vertex read_vertex(const gltf_primitive *primitive, const gltf_material *material, size_t vertex)
{
    const accessor *attributes = primitive->attributes;
    double color[4], uv[2];
    for (size_t i = 0; i < 4; i++)
        color[i] =
            material->color[i] *
            (i < attributes[ATTRIBUTE_COLOR].width ? accessor_at(&attributes[ATTRIBUTE_COLOR], vertex, i) : 1);
    for (size_t i = 0; i < 2; i++)
        uv[i] = material->uv_rows[i][0] * accessor_at(&attributes[ATTRIBUTE_UV], vertex, 0) +
                material->uv_rows[i][1] * accessor_at(&attributes[ATTRIBUTE_UV], vertex, 1) +
                material->uv_rows[i][2];
    return (model_vertex){
        accessor_vector(&attributes[ATTRIBUTE_POSITION], vertex),
        accessor_vector(&attributes[ATTRIBUTE_NORMAL], vertex),
        {(float)uv[0], (float)uv[1]},
        {to_srgb(color[0]), to_srgb(color[1]), to_srgb(color[2]), clamp((float)color[3], 0, 1)}};
}

static bool is_flat_shaded(const gltf_primitive *primitive)
{
    return primitive->attributes[ATTRIBUTE_NORMAL].width == 0;
}

/* Builds the triangles of `mesh`, and returns the primitive's index for each new vertex; the caller frees that.
 * Primitives often share one vertex list, so only the vertices in use are kept. Flat-shaded triangles share no
 * vertices. */
static uint32_t *build_triangles(const gltf_primitive *primitive, uint32_t material_index, model *mesh)
{
    const size_t count = 3 * primitive->triangle_count;
    uint32_t *source_indices = allocate(count, sizeof *source_indices);
    uint32_t *new_index_of = allocate(primitive->vertex_count, sizeof *new_index_of); /* the index plus 1 */
    bool ok = source_indices && new_index_of &&
              model_reserve(mesh, is_flat_shaded(primitive) ? count : SDL_min(count, primitive->vertex_count),
                            count / 3);
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t vertex = primitive->indices[i];
        if (!new_index_of[vertex] || is_flat_shaded(primitive)) {
            source_indices[mesh->vertex_count++] = vertex;
            new_index_of[vertex] = (uint32_t)mesh->vertex_count;
        }
        mesh->triangles[i / 3].vertices[i % 3] = new_index_of[vertex] - 1;
        mesh->triangles[i / 3].material = material_index;
    }
    mesh->triangle_count = count / 3;
    free(new_index_of);
    if (ok) return source_indices;
    free(source_indices);
    return NULL;
}

static void set_flat_normals(model *mesh)
{
    for (model_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at += 3)
        at[0].normal = at[1].normal = at[2].normal =
            cross(vec_sub(at[1].position, at[0].position), vec_sub(at[2].position, at[0].position));
}

static bool add_copy(model *to, const model *mesh, const affine *place)
{
    if (!model_reserve(to, mesh->vertex_count, mesh->triangle_count)) return false;
    const uint32_t first = (uint32_t)to->vertex_count;
    for (const model_vertex *each = mesh->vertices; each < mesh->vertices + mesh->vertex_count; each++)
        to->vertices[to->vertex_count++] = (model_vertex){
            affine_point(place, each->position), affine_normal(place, each->normal), each->uv, each->color};
    /* A mirroring transform reverses the winding order. */
    const int second = affine_mirrors(place) ? 2 : 1;
    for (const model_triangle *each = mesh->triangles; each < mesh->triangles + mesh->triangle_count; each++)
        to->triangles[to->triangle_count++] = (model_triangle){
            {first + each->vertices[0], first + each->vertices[second], first + each->vertices[3 - second]},
            each->material};
    return true;
}

static bool add_instances(gltf_reader *from, const gltf_node *node, const affine *world, const model *mesh)
{
    instances all = {0};
    bool ok = open_instances(&from->file, node, &all);
    for (size_t i = 0; ok && i < all.count; i++) {
        const affine own = instance_transform(&all, i), place = affine_product(world, &own);
        ok = add_copy(from->out, mesh, &place);
    }
    for (size_t i = 0; i < LENGTH(all.parts); i++) free(all.parts[i].owned);
    return ok;
}

/* The default material is the last. */
static bool find_material(gltf_reader *from, const json_t *index, size_t *found)
{
    if (index && !gltf_item(&from->file, "materials", index)) return false;
    *found = index ? gltf_uint(index) : from->out->material_count - 1;
    if (from->material_is_read[*found]) return true;
    from->material_is_read[*found] = true;
    return gltf_read_material(&from->file, index, &from->images, &from->materials[*found],
                              &from->out->materials[*found]);
}

static bool add_primitive(gltf_reader *from, const json_t *object, size_t first_node)
{
    size_t triangles, material_index;
    if (!gltf_count_triangles(&from->file, object, &triangles)) return false;
    if (triangles == 0) {
        from->out->losses |= LOSS_LINES;
        return true;
    }
    if (json_array_size(json_object_get(object, "targets"))) from->out->losses |= LOSS_MORPH;
    if (!find_material(from, json_object_get(object, "material"), &material_index)) return false;
    const gltf_material *material = &from->materials[material_index];
    from->out->losses |= material->losses;
    gltf_primitive primitive;
    model mesh = {0};
    uint32_t *source_indices = gltf_primitive_open(&from->file, object, material->uv_set, &primitive)
                                   ? build_triangles(&primitive, (uint32_t)material_index, &mesh)
                                   : NULL;
    bool ok = source_indices != NULL;
    for (size_t at = first_node; ok && at; at = from->next_node[at - 1]) {
        const gltf_node *node = &from->nodes[at - 1];
        for (size_t i = 0; i < mesh.vertex_count; i++)
            mesh.vertices[i] = read_vertex(&primitive, material, source_indices[i]);
        ok = gltf_pose(&from->file, from->nodes, node, &primitive, source_indices, &mesh);
        if (gltf_is_skinned(node, &primitive)) from->out->losses |= LOSS_SKIN;
        if (is_flat_shaded(&primitive)) set_flat_normals(&mesh);
        ok = ok && add_instances(from, node,
                                 gltf_is_skinned(node, &primitive) ? &AFFINE_IDENTITY : &node->world, &mesh);
    }
    free(source_indices);
    model_free(&mesh);
    gltf_primitive_close(&primitive);
    return ok;
}

/* ---- The scene ---- */

static bool find_mesh_uses(gltf_reader *from)
{
    for (size_t i = gltf_count(&from->file, "nodes"); i-- > 0;) {
        const json_t *mesh_index = json_object_get(from->nodes[i].object, "mesh");
        size_t copies;
        if (!mesh_index || !from->nodes[i].shown) continue;
        if (!gltf_item(&from->file, "meshes", mesh_index) ||
            !count_instances(&from->file, &from->nodes[i], &copies))
            return false;
        if (copies == 0) continue;
        mesh_use *use = &from->uses[gltf_uint(mesh_index)];
        from->next_node[i] = use->first_node;
        *use = (mesh_use){i + 1, use->copies + (double)copies};
    }
    return true;
}

/* NULL for a mesh that no node shows. */
static const json_t *shown_primitives(const gltf_reader *from, size_t mesh_index)
{
    const json_t *object = json_array_get(json_object_get(from->file.root, "meshes"), mesh_index);
    return from->uses[mesh_index].first_node ? json_object_get(object, "primitives") : NULL;
}

/* Nodes and instances can multiply a small file enormously, so count before doing any work. */
static bool check_triangle_count(const gltf_reader *from)
{
    double total = 0;
    for (size_t mesh_index = 0; mesh_index < gltf_count(&from->file, "meshes"); mesh_index++)
        for (size_t i = 0, count; i < json_array_size(shown_primitives(from, mesh_index)); i++) {
            if (!gltf_count_triangles(&from->file, json_array_get(shown_primitives(from, mesh_index), i),
                                      &count))
                return false;
            total += (double)count * from->uses[mesh_index].copies;
        }
    return model_check_triangle_count(from->out, from->file.path, total);
}

static bool read_scene(gltf_reader *from)
{
    const size_t materials = gltf_count(&from->file, "materials") + 1;
    from->nodes = gltf_place_nodes(&from->file);
    from->uses = allocate(gltf_count(&from->file, "meshes"), sizeof *from->uses);
    from->next_node = allocate(gltf_count(&from->file, "nodes"), sizeof *from->next_node);
    from->materials = allocate(materials, sizeof *from->materials);
    from->material_is_read = allocate(materials, sizeof *from->material_is_read);
    from->out->materials = allocate(materials, sizeof *from->out->materials);
    if (!from->nodes || !from->uses || !from->next_node || !from->materials || !from->material_is_read ||
        !from->out->materials)
        return false;
    from->out->material_count = materials;
    if (gltf_count(&from->file, "animations")) from->out->losses |= LOSS_ANIMATION;
    if (gltf_extension(from->file.root, "KHR_lights_punctual")) from->out->losses |= LOSS_LIGHTS;
    if (!find_mesh_uses(from) || !check_triangle_count(from)) return false;
    for (size_t mesh_index = 0; mesh_index < gltf_count(&from->file, "meshes"); mesh_index++)
        for (size_t i = 0; i < json_array_size(shown_primitives(from, mesh_index)); i++)
            if (!add_primitive(from, json_array_get(shown_primitives(from, mesh_index), i),
                               from->uses[mesh_index].first_node))
                return false;
    return model_check_triangle_count(from->out, from->file.path, (double)from->out->triangle_count);
}

bool gltf_load(model *out, const char *path, input_files *inputs)
{
    gltf_reader from = {.out = out, .images.model_path = path};
    const bool read = gltf_open(&from.file, path, inputs) && check_required_extensions(&from.file) &&
                      gltf_check_numbers(&from.file) && read_scene(&from);
    const bool whole = model_images_finish(&from.images, read);
    free(from.nodes);
    free(from.uses);
    free(from.next_node);
    free(from.materials);
    free(from.material_is_read);
    gltf_close(&from.file);
    return whole;
}
