#include "import/effekseer/graph_file.h"

#include "import/effekseer/byte_reader.h"
#include "import/file_search.h"

/* The file's versions that added fields. */
enum { WITH_UNIFORM_NAMES = 3, WITH_REQUIRED_FUNCTIONS = 1703 };

static bool is_tag(bytes tag, const char *name)
{
    return tag.size == 4 && memcmp(tag.data, name, 4) == 0;
}

static const char *read_string(importer *imp, byte_reader *from)
{
    const bytes text = read_bytes(from, read_unsigned(from, 4), 1);
    return mote_import_strndup(imp, (const char *)text.data, min_size(text.size, MOTE_MAX_PATH));
}

static void read_textures(importer *imp, byte_reader from, uint32_t version, efk_graph_file *graph)
{
    read_bytes(&from, 5, 4); /* the shading model, two flags and two counts of custom data */
    if (version >= WITH_REQUIRED_FUNCTIONS) read_bytes(&from, read_unsigned(&from, 4), 4);
    graph->texture_count = min_size(read_unsigned(&from, 4), MAX_GRAPH_TEXTURES);
    const int folder_length = (int)(mote_file_name(graph->path) - graph->path);
    for (efk_graph_texture *each = graph->textures; each < graph->textures + graph->texture_count; each++) {
        each->name = read_string(imp, &from);
        each->uniform = version >= WITH_UNIFORM_NAMES ? read_string(imp, &from) : each->name;
        const char *path = read_string(imp, &from);
        each->path = path[0] ? mote_import_sprintf(imp, "%.*s%s", folder_length, graph->path, path) : "";
        read_bytes(&from, 3, 4); /* its index, its priority and whether it is a parameter */
        each->holds_numbers = read_unsigned(&from, 4) == 1;
        read_bytes(&from, 1, 4); /* its wrap mode */
    }
    graph->is_read = !from.is_cut;
}

static void read_graph_file(importer *imp, efk_graph_file *graph)
{
    const char *path = mote_find_nearby_file(imp, graph->path);
    byte_reader from = {0};
    if (!path || mote_import_read_file(imp, path, &imp->model_bytes, &from.rest) ||
        !is_tag(read_bytes(&from, 4, 1), "EFKM"))
        return;
    const uint32_t version = read_unsigned(&from, 4);
    read_bytes(&from, 1, 8); /* its id */
    while (!from.is_cut) {
        const bytes tag = read_bytes(&from, 4, 1), chunk = read_bytes(&from, read_unsigned(&from, 4), 1);
        if (!is_tag(tag, "PRM_")) continue;
        read_textures(imp, (byte_reader){chunk, false}, version, graph);
        return;
    }
}

const efk_graph_file *mote_efk_find_graph_file(importer *imp, const char *path)
{
    efk_graph_file *graph = imp->graph_files;
    while (graph && strcmp(graph->path, path) != 0) graph = graph->next;
    if (!graph) {
        graph = path[0] ? mote_import_alloc(imp, sizeof *graph) : NULL;
        if (!graph) return NULL;
        *graph = (efk_graph_file){.next = imp->graph_files, .path = path};
        imp->graph_files = graph;
        read_graph_file(imp, graph);
    }
    return graph->is_read ? graph : NULL;
}
