/* Reads an .efkefc: "EFKE", a 32-bit version, and chunks of a tag, a 32-bit length and the bytes. The chunk
 * EDIT holds the editor's tree, compressed with zlib: a table of names, a table of values, and the elements,
 * which refer to both by 16-bit ids. */
#include "import/effekseer/byte_reader.h"
#include "import/effekseer/readers.h"
#include "import/inflate.h"

typedef struct table_entry {
    const char *text; /* NULL for an id that is not defined */
    size_t length;
} table_entry;

typedef struct string_table {
    table_entry *entries;
    size_t count;
} string_table;

typedef struct edit_reader {
    importer *imp;
    byte_reader from;
    string_table names, values;
    mote_budget expanded; /* a table lets a few bytes stand for a long text many times over */
    tree_builder tree;
} edit_reader;

static bool refuse_damaged(importer *imp, const char *cause)
{
    return IMPORT_FAIL(imp, MOTE_ERROR_SYNTAX, 0, "the EDIT chunk is damaged: %s", cause);
}

static bool check_not_cut(const edit_reader *reader)
{
    return !reader->from.is_cut || refuse_damaged(reader->imp, "it ends too soon");
}

/* A count, and for each string its length, its bytes and its id. The ids count from 0. */
static bool read_table(edit_reader *reader, string_table *table)
{
    table->count = read_unsigned(&reader->from, 2);
    table->entries = mote_import_alloc(reader->imp, table->count * sizeof *table->entries);
    for (size_t i = 0; i < table->count && !has_failed(reader->imp); i++) {
        const bytes text = read_bytes(&reader->from, read_unsigned(&reader->from, 2), 1);
        const size_t id = read_unsigned(&reader->from, 2);
        if (!check_not_cut(reader)) return false;
        if (id >= table->count) return refuse_damaged(reader->imp, "an id is outside its table");
        /* The terminator takes the place of the id, which has been read. */
        text.data[text.size] = '\0';
        table->entries[id] = (table_entry){mote_trim((char *)text.data), text.size};
    }
    return !has_failed(reader->imp);
}

/* NULL fails the import. */
static const char *read_string(edit_reader *reader, const string_table *table)
{
    const size_t id = read_unsigned(&reader->from, 2);
    if (!check_not_cut(reader)) return NULL;
    if (id >= table->count || !table->entries[id].text) {
        refuse_damaged(reader->imp, "an element has a name or a value that is not in its table");
        return NULL;
    }
    const table_entry entry = table->entries[id];
    return mote_import_charge(reader->imp, &reader->expanded, entry.length) ? entry.text : NULL;
}

/* A count, and for each element its name, a flag and perhaps a value, and a flag and perhaps its children. */
static bool read_elements(edit_reader *reader)
{
    for (uint32_t left = read_unsigned(&reader->from, 2); left > 0; left--) {
        const char *name = read_string(reader, &reader->names);
        element *opened = name ? mote_efk_open_element(&reader->tree, name, 0) : NULL;
        if (!opened) return false;
        if (read_unsigned(&reader->from, 4)) opened->text = read_string(reader, &reader->values);
        if (!opened->text || (read_unsigned(&reader->from, 4) && !read_elements(reader))) return false;
        mote_efk_close_element(&reader->tree);
    }
    return check_not_cut(reader);
}

/* Walks every chunk, so that a file that was cut after this one is refused too. */
static bool find_edit_chunk(importer *imp, bytes file, bytes *edit)
{
    byte_reader from = {file, false};
    read_bytes(&from, 2, 4);
    *edit = (bytes){0};
    while (from.rest.size > 0 && !from.is_cut) {
        const bytes tag = read_bytes(&from, 1, 4), chunk = read_bytes(&from, read_unsigned(&from, 4), 1);
        if (!edit->data && has_magic((mote_bytes){tag.data, tag.size, false}, 0, "EDIT", 4)) *edit = chunk;
    }
    if (from.is_cut)
        return IMPORT_FAIL(imp, MOTE_ERROR_SYNTAX, 0,
                           "the file is cut short or damaged: a chunk runs past its end");
    return edit->data || IMPORT_FAIL(imp, MOTE_ERROR_UNSUPPORTED, 0,
                                     "it has no EDIT chunk, so it was cut short or stripped for the runtime; "
                                     "import the file as Effekseer's editor saved it");
}

element *mote_efk_read_container(importer *imp, bytes file)
{
    bytes edit;
    if (!find_edit_chunk(imp, file, &edit)) return NULL;
    edit_reader reader = {
        .imp = imp, .expanded = {0, MAX_TEXT_BYTES, "bytes of names and values in the tree"}, .tree.imp = imp};
    mote_budget inflated = {0, MAX_TEXT_BYTES, "inflated bytes of the EDIT chunk"};
    if (!mote_inflate(imp, edit, &inflated, &reader.from.rest)) {
        refuse_damaged(imp, "it does not inflate");
        return NULL;
    }
    if (!read_table(&reader, &reader.names) || !read_table(&reader, &reader.values) || !read_elements(&reader))
        return NULL;
    if (reader.tree.levels[0].child_count != 1) refuse_damaged(imp, "expected one top element");
    return has_failed(imp) ? NULL : reader.tree.levels[0].last_child;
}
