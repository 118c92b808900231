/* Effekseer's models: .efkmodel files and procedural models. Each is read once, however often it is used.
 *
 * Positions are in Effekseer's units. Effekseer winds a triangle clockwise as seen from outside, and these are
 * turned anticlockwise, so the side that its culling mode "Front" shows is Mote's front. */
#ifndef MOTE_IMPORT_EFFEKSEER_MODEL_H
#define MOTE_IMPORT_EFFEKSEER_MODEL_H

#include "import/effekseer/element.h"
#include "import/meshes.h"

/* `path` is as the project has it; for an .fbx or the like, the .efkmodel beside that is read. `parameters` is
 * an item of "ProceduralModel/ProceduralModels", or NULL. Each function returns NULL, with a warning, if the
 * model is missing or damaged. */

/* The name of an OBJ file among the result's files, for a mesh's `model` key. */
const char *mote_efk_model_file(importer *imp, const char *path);
const char *mote_efk_procedural_file(importer *imp, const element *parameters);

/* The arrays alone, as for a spawn shape, with the vertices and triangles in Effekseer's order. They have
 * normals, texture coordinates and colours, and may have no triangle. */
const mote_mesh_def *mote_efk_model_arrays(importer *imp, const char *path);
const mote_mesh_def *mote_efk_procedural_arrays(importer *imp, const element *parameters);

#endif
