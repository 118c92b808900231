/* Builds the tree of elements for both readers, and holds it to the limits. */
#include "import/effekseer/readers.h"

static bool is_node(const char *name)
{
    return strcmp(name, "Node") == 0;
}

static bool check_limits(tree_builder *tree, const char *name, size_t line)
{
    importer *imp = tree->imp;
    if (tree->depth == 0 && strcmp(name, "EffekseerProject") != 0)
        return IMPORT_FAIL(imp, MOTE_ERROR_UNSUPPORTED, line, "expected <EffekseerProject>, not <%.60s>", name);
    if (is_node(name) && ++tree->node_count > MAX_EFK_NODES)
        return IMPORT_FAIL(imp, MOTE_ERROR_LIMIT, line, "past the limit of %d nodes", MAX_EFK_NODES);
    if (is_node(name) && ++tree->node_depth > MAX_EFK_NODE_DEPTH)
        return IMPORT_FAIL(imp, MOTE_ERROR_LIMIT, line, "nodes are nested more than %d deep",
                           MAX_EFK_NODE_DEPTH);
    if (tree->depth == MAX_EFK_NESTING)
        return IMPORT_FAIL(imp, MOTE_ERROR_LIMIT, line, "elements are nested more than %d deep",
                           MAX_EFK_NESTING);
    if (++tree->levels[tree->depth].child_count > MAX_EFK_CHILDREN)
        return IMPORT_FAIL(imp, MOTE_ERROR_LIMIT, line, "past the limit of %d elements directly inside another",
                           MAX_EFK_CHILDREN);
    return mote_import_charge(imp, &imp->items, 1);
}

element *mote_efk_open_element(tree_builder *tree, const char *name, size_t line)
{
    if (has_failed(tree->imp) || !check_limits(tree, name, line)) return NULL;
    element *added = mote_import_alloc(tree->imp, sizeof *added);
    if (!added) return NULL;
    *added = (element){.name = name, .text = ""};
    element *parent = tree->levels[tree->depth].opened, **last = &tree->levels[tree->depth].last_child;
    if (*last)
        (*last)->next = added;
    else if (parent)
        parent->first_child = added;
    *last = added;
    tree->depth++;
    tree->levels[tree->depth].opened = added;
    tree->levels[tree->depth].last_child = NULL;
    tree->levels[tree->depth].child_count = 0;
    return added;
}

void mote_efk_close_element(tree_builder *tree)
{
    tree->node_depth -= is_node(tree->levels[tree->depth--].opened->name);
}
