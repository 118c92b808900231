#include "import/effekseer/tree_edit.h"

/* The link to the child whose name is the first `length` bytes of `name`, or the one that ends the list. */
static element **link_to(element *parent, const char *name, size_t length)
{
    element **link = &parent->first_child;
    while (*link && (strncmp((*link)->name, name, length) != 0 || (*link)->name[length])) link = &(*link)->next;
    return link;
}

element *mote_efk_ensure(importer *imp, element *from, const char *path)
{
    while (from && *path) {
        const size_t length = strcspn(path, "/");
        element **link = link_to(from, path, length);
        if (!*link && (*link = mote_import_alloc(imp, sizeof **link)) != NULL)
            **link = (element){.name = mote_import_strndup(imp, path, length), .text = ""};
        from = *link;
        path += length + (path[length] == '/');
    }
    return from;
}

void mote_efk_set_text(importer *imp, element *from, const char *path, const char *text)
{
    element *to = mote_efk_ensure(imp, from, path);
    if (!to) return;
    to->text = text;
    to->first_child = NULL;
}

void mote_efk_set_number(importer *imp, element *from, const char *path, double value)
{
    /* With no decimal point, the text is the same in every locale. */
    mote_efk_set_text(imp, from, path,
                      value == floor(value) ? mote_import_sprintf(imp, "%.0f", value)
                                            : mote_import_sprintf(imp, "%.0fe-9", value * 1e9));
}

element *mote_efk_remove(element *from, const char *path)
{
    while (from) {
        const size_t length = strcspn(path, "/");
        element **link = link_to(from, path, length);
        from = *link;
        if (!path[length]) {
            if (from) *link = from->next;
            break;
        }
        path += length + 1;
    }
    return from;
}

void mote_efk_move(importer *imp, element *from, const char *old_path, const char *new_path)
{
    const element *old = mote_efk_remove(from, old_path);
    element *to = old ? mote_efk_ensure(imp, from, new_path) : NULL;
    if (!to) return;
    to->text = old->text;
    to->first_child = old->first_child;
}
