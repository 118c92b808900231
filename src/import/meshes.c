#include "import/meshes.h"

#include <stdio.h>

typedef struct mesh_file {
    struct mesh_file *next;
    mote_import_file file;
} mesh_file;

/* The most that one vertex's three lines, and one face's line, can take. */
enum { VERTEX_BYTES = 256, FACE_BYTES = 112, HEADER_BYTES = 64 };

/* Appends a space and the number, with a decimal point in every locale. */
static char *print_number(char *to, double value, int digits)
{
    char text[40];
    (void)snprintf(text, sizeof text, "%.*g", digits, fabs(value) < 1e-9 ? 0 : value);
    *to++ = ' ';
    for (const char *c = text; *c; c++) {
        if (strchr("0123456789+-einfa", *c))
            *to++ = *c;
        else if (to[-1] != '.')
            *to++ = '.';
    }
    return to;
}

static char *print_word(char *to, const char *word)
{
    while (*word) *to++ = *word++;
    return to;
}

static char *print_vector(char *to, mote_vec3 vector, int digits)
{
    return print_number(print_number(print_number(to, vector.x, digits), vector.y, digits), vector.z, digits);
}

static bool has_colors(const mote_mesh_def *mesh)
{
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++) {
        const mote_color color = mesh->colors[i];
        if (color.r < 1 || color.g < 1 || color.b < 1 || color.a < 1) return true;
    }
    return false;
}

static char *print_vertices(char *to, const mote_mesh_def *mesh)
{
    const bool colored = has_colors(mesh);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        to = print_vector(print_word(to, "v"), mesh->positions[i], 6);
        if (colored) {
            const mote_color color = mesh->colors[i];
            to = print_vector(to, (mote_vec3){fminf(color.r, 1), fminf(color.g, 1), fminf(color.b, 1)}, 3);
            if (color.a < 1) to = print_number(to, color.a, 3);
        }
        if (mesh->uvs) /* an OBJ's V runs up the image */
            to = print_number(print_number(print_word(to, "\nvt"), mesh->uvs[i].x, 6), 1 - mesh->uvs[i].y, 6);
        if (mesh->normals) to = print_vector(print_word(to, "\nvn"), mesh->normals[i], 4);
        *to++ = '\n';
    }
    return to;
}

static char *print_corner(char *to, const mote_mesh_def *mesh, uint32_t index)
{
    char number[16];
    (void)snprintf(number, sizeof number, "%lu", (unsigned long)index + 1);
    to = print_word(print_word(to, " "), number);
    if (mesh->uvs) to = print_word(print_word(to, "/"), number);
    if (mesh->normals) to = print_word(print_word(to, mesh->uvs ? "/" : "//"), number);
    return to;
}

static size_t print_obj(char *text, const mote_mesh_def *mesh)
{
    char *to = print_vertices(print_word(text, "# A mesh from mote import.\ns 1\n"), mesh);
    for (const mote_triangle *each = mesh->triangles; each < mesh->triangles + mesh->triangle_count; each++) {
        to = print_corner(print_word(to, "f"), mesh, each->a);
        to = print_word(print_corner(print_corner(to, mesh, each->b), mesh, each->c), "\n");
    }
    return (size_t)(to - text);
}

/* The reader welds equal vertices, so only it can tell whether a mesh is within the limits. */
static bool can_load(importer *imp, const char *text, size_t size)
{
    mote_load_def load = mote_default_load_def();
    load.path = "a mesh is left out";
    load.data = text;
    load.size = size;
    load.allocator = imp->arena.allocator;
    mote_error error;
    mote_mesh *mesh = mote_mesh_load_with(&load, &error);
    mote_mesh_release(mesh);
    if (mesh) return true;
    if (error.code == MOTE_ERROR_MEMORY) return IMPORT_FAIL(imp, error.code, 0, "out of memory");
    mote_import_warn(imp, "%s", error.message);
    return false;
}

static const char *add_file(importer *imp, const char *text, size_t size)
{
    mesh_file **at = &imp->meshes;
    int number = 1;
    for (; *at; at = &(*at)->next, number++)
        if ((*at)->file.size == size && memcmp((*at)->file.data, text, size) == 0) return (*at)->file.name;
    if (!can_load(imp, text, size)) return NULL;
    const mote_import_file file = {mote_output_name(imp, "mesh", number, ".obj"),
                                   mote_import_strndup(imp, text, size), size};
    *at = has_failed(imp) ? NULL : mote_import_alloc(imp, sizeof **at);
    if (!*at) return NULL;
    (*at)->file = file;
    return file.name;
}

const char *mote_add_mesh(importer *imp, const mote_mesh_def *arrays)
{
    if (has_failed(imp)) return NULL;
    if (arrays->triangle_count > MOTE_MAX_MESH_TRIANGLES) {
        mote_import_warn(imp, "a mesh is left out: it has %zu triangles, and the limit is %d; simplify it",
                         arrays->triangle_count, MOTE_MAX_MESH_TRIANGLES);
        return NULL;
    }
    const size_t room =
        HEADER_BYTES + arrays->vertex_count * VERTEX_BYTES + arrays->triangle_count * FACE_BYTES;
    char *text = mote_allocate(&imp->arena.allocator, room, NULL);
    if (!text) {
        mote_import_fail(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
        return NULL;
    }
    const char *name = add_file(imp, text, print_obj(text, arrays));
    mote_free(&imp->arena.allocator, text, room);
    return name;
}

const mote_import_file *mote_find_mesh_file(const importer *imp, const char *name)
{
    for (const mesh_file *each = imp->meshes; each; each = each->next)
        if (strcmp(each->file.name, name) == 0) return &each->file;
    return NULL;
}

void mote_append_mesh_files(importer *imp)
{
    mote_import_result *result = &imp->result;
    size_t count = result->file_count;
    for (const mesh_file *each = imp->meshes; each; each = each->next) count++;
    mote_import_file *files = has_failed(imp) ? NULL : mote_import_alloc(imp, count * sizeof *files);
    if (!files) return;
    for (size_t i = 0; i < result->file_count; i++) files[i] = result->files[i];
    for (const mesh_file *each = imp->meshes; each; each = each->next) files[result->file_count++] = each->file;
    result->files = files;
}
