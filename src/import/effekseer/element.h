/* An Effekseer project as a tree of XML elements, in the form that the newest tool version saves. */
#ifndef MOTE_IMPORT_EFFEKSEER_ELEMENT_H
#define MOTE_IMPORT_EFFEKSEER_ELEMENT_H

#include "import/effect_json.h"

/* mote_efk_read_project refuses a larger tree of nodes, so the converter may recurse over it. */
enum { MAX_EFK_NODES = 1024, MAX_EFK_NODE_DEPTH = 32 };

typedef struct element {
    const char *name;
    const char *text; /* "" if it has none */
    struct element *first_child, *next;
} element;

/* Reads an .efkefc or an .efkproj of any tool version, and migrates it. Returns its EffekseerProject element,
 * or fails the import and returns NULL. */
const element *mote_efk_read_project(importer *imp, bytes file);

/* In the functions below, `path` holds names joined by slashes, such as "CommonValues/Life", and "" is `from`
 * itself. `from` may be NULL. A file leaves out each value that is at its default, so the caller gives that. A
 * value that is not of its type fails the import. A number is kept within MOTE_MAX_VALUE, and one that has a
 * dynamic equation gives its fixed Value. */

/* NULL if there is none. */
const element *mote_efk_find(const element *from, const char *path);

/* The child at `index` of a list such as "ProceduralModel/ProceduralModels". NULL if there is none. */
const element *mote_efk_item(const element *from, const char *path, int index);

const char *mote_efk_text(const element *from, const char *path, const char *default_value);
double mote_efk_number(importer *imp, const element *from, const char *path, double default_value);
int mote_efk_int(importer *imp, const element *from, const char *path, int default_value);
bool mote_efk_bool(importer *imp, const element *from, const char *path, bool default_value);

/* A random value, which has a Min and a Max. */
mote_range mote_efk_range(importer *imp, const element *from, const char *path, double default_value);

#endif
