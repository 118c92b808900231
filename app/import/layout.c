#include "import/layout.h"

enum { LINE_WIDTH = 110 };
static const size_t FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6);

/* With no text, it only measures. */
typedef struct page {
    char *text;
    size_t size, column;
} page;

static int write_piece(const char *piece, size_t size, void *context)
{
    page *to = context;
    if (to->text) memcpy(to->text + to->size, piece, size);
    to->size += size;
    to->column += size;
    return 0;
}

static void write_text(page *to, const char *text)
{
    write_piece(text, strlen(text), to);
}

static void start_line(page *to, int depth)
{
    write_text(to, "\n");
    to->column = 0;
    while (depth-- > 0) write_text(to, "  ");
}

static bool fits(const page *to, const json_t *value)
{
    return to->column + json_dumpb(value, NULL, 0, FLAGS) < LINE_WIDTH;
}

static void write_value(page *to, json_t *value, int depth)
{
    const bool list = json_is_array(value);
    if (!(list || json_is_object(value)) || (depth > 2 && fits(to, value)) ||
        (!list && depth == 1 && fits(to, value))) {
        json_dump_callback(value, write_piece, to, FLAGS);
        return;
    }
    write_text(to, list ? "[" : "{");
    for (size_t each = 0; each < json_array_size(value); each++) {
        json_t *item = json_array_get(value, each);
        if (each > 0) write_text(to, ", ");
        /* The keys of a long curve share lines. */
        if (each == 0 || !json_is_array(item) || !fits(to, item)) {
            to->size -= each > 0;
            start_line(to, depth + 1);
        }
        write_value(to, item, depth + 1);
    }
    const char *key, *comma = "";
    json_t *member;
    json_object_foreach(value, key, member)
    {
        if (json_is_object(member) && json_object_size(member) == 0) continue;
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

const char *lay_out(job *work, json_t *root)
{
    page measured = {0};
    write_value(&measured, root, 0);
    page written = {take(work, measured.size + 2), 0, 0};
    write_value(&written, root, 0);
    write_text(&written, "\n");
    return written.text;
}
