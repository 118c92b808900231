/* Finds each model, and keeps its arrays and the name of its OBJ file. */
#include "import/effekseer/model.h"

#include "import/effekseer/model_builders.h"
#include "import/file_search.h"

#include <stdio.h>

typedef struct cached_model {
    struct cached_model *next;
    const char *path;          /* of a file, as the project has it */
    const element *parameters; /* of a procedural model */
    const char *label, *cause; /* for a warning; `cause` is NULL if the model was read */
    mote_mesh_def arrays;
    size_t frame_count;
    const char *file;
    bool is_written;
} cached_model;

static const char *read_model_file(importer *imp, cached_model *entry, model_arrays *model)
{
    const char *name = mote_file_name(entry->path), *dot = strrchr(name, '.');
    char converted[MOTE_MAX_PATH + 16];
    (void)snprintf(converted, sizeof converted, "%.*s.efkmodel",
                   (int)min_size(dot ? (size_t)(dot - entry->path) : strlen(entry->path), MOTE_MAX_PATH),
                   entry->path);
    entry->label = mote_import_sprintf(imp, "%.200s", mote_file_name(converted));
    const char *path = mote_find_nearby_file(imp, converted);
    if (!path)
        return mote_has_extension(name, ".efkmodel")
                   ? "no such file nearby"
                   : mote_import_sprintf(imp, "no such file nearby (Effekseer's editor makes it from %.200s)",
                                         name);
    bytes file;
    const char *cause = mote_import_read_file(imp, path, &imp->model_bytes, &file);
    return cause ? cause : mote_efk_decode_model(imp, file, model);
}

static void build_model(importer *imp, cached_model *entry)
{
    model_arrays model = {0};
    if (entry->path) {
        entry->cause = read_model_file(imp, entry, &model);
    } else {
        entry->label = mote_import_sprintf(imp, "the procedural model \"%.100s\"",
                                           mote_efk_text(entry->parameters, "Name", "New Model"));
        entry->cause = mote_efk_generate_model(imp, entry->parameters, &model);
    }
    entry->frame_count = model.frame_count;
    mote_mesh_def *arrays = &entry->arrays;
    *arrays = mote_default_mesh_def();
    arrays->positions = model.positions;
    arrays->normals = model.normals;
    arrays->uvs = model.uvs;
    arrays->colors = model.colors;
    arrays->vertex_count = model.vertex_count;
    arrays->triangles = model.triangles;
    arrays->triangle_count = model.triangle_count;
}

/* One of `path` and `parameters` is NULL. */
static cached_model *find_model(importer *imp, const char *path, const element *parameters)
{
    if (has_failed(imp)) return NULL;
    if (!parameters && !(path && path[0])) {
        mote_import_warn(imp, "no model is chosen");
        return NULL;
    }
    cached_model *entry = imp->models;
    while (entry && !(path ? entry->path && strcmp(entry->path, path) == 0 : entry->parameters == parameters))
        entry = entry->next;
    if (!entry) {
        entry = mote_import_alloc(imp, sizeof *entry);
        if (!entry) return NULL;
        *entry = (cached_model){.next = imp->models,
                                .path = path ? mote_import_strndup(imp, path, strlen(path)) : NULL,
                                .parameters = parameters};
        imp->models = entry;
        build_model(imp, entry);
    }
    if (entry->cause)
        mote_import_warn(imp, "%s: %s; the model is left out", entry->label, entry->cause);
    else if (entry->frame_count > 1)
        mote_import_warn(imp, "%s: its animation of %zu frames is lost; the middle frame stands still",
                         entry->label, entry->frame_count);
    return entry->cause || has_failed(imp) ? NULL : entry;
}

static const char *file_of(importer *imp, cached_model *entry)
{
    if (!entry) return NULL;
    if (!entry->is_written) entry->file = mote_add_mesh(imp, &entry->arrays);
    entry->is_written = true;
    return entry->file;
}

const char *mote_efk_model_file(importer *imp, const char *path)
{
    return file_of(imp, find_model(imp, path, NULL));
}

const char *mote_efk_procedural_file(importer *imp, const element *parameters)
{
    return file_of(imp, find_model(imp, NULL, parameters));
}

const mote_mesh_def *mote_efk_model_arrays(importer *imp, const char *path)
{
    const cached_model *entry = find_model(imp, path, NULL);
    return entry ? &entry->arrays : NULL;
}

const mote_mesh_def *mote_efk_procedural_arrays(importer *imp, const element *parameters)
{
    const cached_model *entry = find_model(imp, NULL, parameters);
    return entry ? &entry->arrays : NULL;
}
