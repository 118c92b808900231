/* The two forms in which Effekseer saves its tree of elements, and what their readers share. */
#ifndef MOTE_IMPORT_EFFEKSEER_READERS_H
#define MOTE_IMPORT_EFFEKSEER_READERS_H

#include "import/effekseer/element.h"

/* Each returns the top element as it was saved, or fails the import and returns NULL. */
element *mote_efk_read_xml(importer *imp, bytes file);
element *mote_efk_read_container(importer *imp, bytes file);

enum {
    MAX_EFK_NESTING = 2 * MAX_EFK_NODE_DEPTH + 32, /* each level of nodes has a Children and a Node element */
    MAX_EFK_CHILDREN = 4096                        /* of one element, which bounds the cost of finding one */
};

/* Builds a tree in the order of the file, within the limits. Start with all but `imp` zero. */
typedef struct tree_builder {
    importer *imp;
    int depth, node_depth, node_count;
    struct {
        element *opened, *last_child;
        int child_count;
    } levels[MAX_EFK_NESTING + 1]; /* the top element is the last child of the first level */
} tree_builder;

/* Adds an element to the open one, and opens it. `name` is not copied. `line` is for errors, and may be 0. NULL
 * fails the import. */
element *mote_efk_open_element(tree_builder *tree, const char *name, size_t line);
void mote_efk_close_element(tree_builder *tree);

#endif
