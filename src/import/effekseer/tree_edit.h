/* Changes the tree of elements, for the migrations. Paths are as in element.h, and any element may be NULL. A
 * lack of memory fails the import. */
#ifndef MOTE_IMPORT_EFFEKSEER_TREE_EDIT_H
#define MOTE_IMPORT_EFFEKSEER_TREE_EDIT_H

#include "import/effekseer/element.h"

static inline element *find_to_edit(element *from, const char *path)
{
    return (element *)mote_efk_find(from, path);
}

/* The element at `path`, which is added with those on the way to it if it is not there. */
element *mote_efk_ensure(importer *imp, element *from, const char *path);

/* `text` is not copied. */
void mote_efk_set_text(importer *imp, element *from, const char *path, const char *text);
void mote_efk_set_number(importer *imp, element *from, const char *path, double value);

/* Takes the element out of the tree and returns it. NULL if there is none. */
element *mote_efk_remove(element *from, const char *path);

/* Moves an element's text and children to `new_path`, in place of what that held. Does nothing if there is
 * nothing at `old_path`. */
void mote_efk_move(importer *imp, element *from, const char *old_path, const char *new_path);

#endif
