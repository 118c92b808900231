/* Writes an imported effect as JSON, with short values on one line. */
#include "import/effect_json.h"

enum { LINE_WIDTH = 110 };
static const size_t FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6);

/* With a NULL `text`, writing only measures. */
typedef struct text_buffer {
    char *text;
    size_t size, column;
} text_buffer;

static int write_piece(const char *piece, size_t size, void *context)
{
    text_buffer *to = context;
    if (to->text) memcpy(to->text + to->size, piece, size);
    to->size += size;
    to->column += size;
    return 0;
}

static void write_text(text_buffer *to, const char *text)
{
    write_piece(text, strlen(text), to);
}

static void start_line(text_buffer *to, int depth)
{
    write_text(to, "\n");
    to->column = 0;
    while (depth-- > 0) write_text(to, "  ");
}

static bool fits(const text_buffer *to, const json_t *value)
{
    return to->column + json_dumpb(value, NULL, 0, FLAGS) < LINE_WIDTH;
}

static void write_value(text_buffer *to, json_t *value, int depth)
{
    const bool list = json_is_array(value);
    if (!(list || json_is_object(value)) || (depth > 2 && fits(to, value)) ||
        (!list && depth == 1 && fits(to, value))) {
        json_dump_callback(value, write_piece, to, FLAGS);
        return;
    }
    write_text(to, list ? "[" : "{");
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        if (i > 0) write_text(to, ", ");
        /* The keys of a long curve share lines. */
        if (i == 0 || !json_is_array(item) || !fits(to, item)) {
            to->size -= i > 0;
            start_line(to, depth + 1);
        }
        write_value(to, item, depth + 1);
    }
    const char *key, *comma = "";
    json_t *member;
    json_object_foreach(value, key, member)
    {
        write_text(to, comma);
        start_line(to, depth + 1);
        write_text(to, "\"");
        write_text(to, key);
        write_text(to, "\": ");
        write_value(to, member, depth + 1);
        comma = ",";
    }
    start_line(to, depth);
    write_text(to, list ? "]" : "}");
}

/* From the inside out, so that an object that holds only empty ones goes too. */
static void remove_empty_objects(json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) remove_empty_objects(json_array_get(value, i));
    const char *key;
    json_t *member;
    void *next;
    json_object_foreach_safe(value, next, key, member)
    {
        remove_empty_objects(member);
        if (json_is_object(member) && json_object_size(member) == 0) json_object_del(value, key);
    }
}

const char *mote_pretty_print(importer *imp, json_t *root)
{
    remove_empty_objects(root);
    text_buffer measured = {0};
    write_value(&measured, root, 0);
    text_buffer written = {mote_import_alloc(imp, measured.size + 2), 0, 0};
    if (!written.text) return "";
    write_value(&written, root, 0);
    write_text(&written, "\n");
    return written.text;
}
