/* Reads the list of textures from an .efkmat file, which holds a material graph. */
#ifndef MOTE_IMPORT_EFFEKSEER_GRAPH_FILE_H
#define MOTE_IMPORT_EFFEKSEER_GRAPH_FILE_H

#include "import/importer.h"

enum { MAX_GRAPH_TEXTURES = 16 };

typedef struct efk_graph_texture {
    const char *name, *uniform;
    const char *path;   /* its default, relative to the effect; may be "" */
    bool holds_numbers; /* as a normal map does, and not colours */
} efk_graph_texture;

typedef struct efk_graph_file {
    struct efk_graph_file *next;
    const char *path;
    efk_graph_texture textures[MAX_GRAPH_TEXTURES];
    size_t texture_count;
    bool is_read;
} efk_graph_file;

/* `path` is as the project has it. Each file is read once. NULL if it is missing or damaged. */
const efk_graph_file *mote_efk_find_graph_file(importer *imp, const char *path);

#endif
