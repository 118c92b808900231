/* The meshes that an import produces, as OBJ files. Their names never come from the input. */
#ifndef MOTE_IMPORT_MESHES_H
#define MOTE_IMPORT_MESHES_H

#include "import/importer.h"

#include <mote/mesh.h>

/* Writes the positions, normals, texture coordinates, colours and triangles as an OBJ file, and returns its
 * name for a mesh's `model` key. Equal meshes share one file. The arrays are not kept. NULL, with a warning, if
 * Mote cannot load such a mesh. */
const char *mote_add_mesh(importer *imp, const mote_mesh_def *arrays);

/* NULL if no mesh has that name. */
const mote_import_file *mote_find_mesh_file(const importer *imp, const char *name);

/* Adds every mesh to the result's files. */
void mote_append_mesh_files(importer *imp);

#endif
