#include "io/json.h"

typedef struct json_text {
    const char *start, *end;
    const char *fault; /* where the error is, if at one place */
} json_text;

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* ---- Scanning ---- */

/* A list or an object that has not ended yet. */
typedef struct level {
    const mote_object *object; /* the table of its keys, or of its items' keys, where the format has one */
    const mote_field *field;   /* of a list: its own; of an object: that of its latest key */
    bool list;
    mote_path path; /* to its latest item or key */
} level;

/* Returns the closing quote, or `end`. */
static const char *skip_string(const char *quote, const char *end)
{
    const char *at = quote + 1;
    while (at < end && *at != '"') at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at;
}

/* Reads the string between two quotes as a key of `object`, or else as its value. A bad one is passed over. */
static bool note_string(level *object, bool key, const char *open, const char *close,
                        const mote_onlooker *onlooker)
{
    if (!object->object || (!key && !(onlooker && object->field))) return true;
    char plain[MOTE_MAX_PATH];
    const size_t length = (size_t)(close - open) - 1;
    const char *text = plain;
    json_t *decoded = NULL;
    if (length < sizeof plain && !memchr(open, '\\', length + 1)) {
        memcpy(plain, open + 1, length);
        plain[length] = '\0';
    } else {
        /* No escape is more than six times its character, and nothing longer than a path is of use. */
        if (length < 6 * sizeof plain) decoded = json_loadb(open, length + 2, JSON_DECODE_ANY, NULL);
        text = json_string_value(decoded);
    }
    if (text && key) object->field = mote_find_field(object->object, text);
    if (object->field) object->path.key = object->field->key;
    const bool going =
        key || !text || onlooker->string(object->object, object->field, text, &object->path, onlooker->context);
    json_decref(decoded);
    return going;
}

static level open_level(const level *outer, bool list)
{
    if (!outer) return (level){list ? NULL : &mote_format_file, NULL, list, {NULL, NULL, 0}};
    const mote_field *field = outer->field;
    return (level){
        field ? field->object : NULL, list && !outer->list ? field : NULL, list, {&outer->path, NULL, 0}};
}

static bool close_level(const level *ended, bool empty, const mote_onlooker *onlooker, mote_error *error)
{
    if (onlooker && ended->list && ended->field && !empty)
        onlooker->list(ended->field, ended->path.index + 1, ended->path.parent, onlooker->context);
    if (!ended->list || !ended->field || !mote_longest(ended->field)) return true;
    return mote_check_length(ended->field, ended->path.index + 1, ended->path.parent, error);
}

static bool scan(json_text *text, mote_budget *budget, const mote_onlooker *onlooker, mote_error *error)
{
    level levels[MOTE_MAX_NESTING];
    size_t depth = 0, values = 1;
    char last = '\0';
    for (const char *at = text->start; at < text->end; at++) {
        if (is_space(*at)) continue;
        level *inner = depth ? &levels[depth - 1] : NULL;
        if (*at == '{' || *at == '[') {
            if (depth == MOTE_MAX_NESTING) {
                text->fault = at;
                return FAIL(error, MOTE_ERROR_LIMIT, "lists and objects are nested more than %d deep",
                            MOTE_MAX_NESTING);
            }
            levels[depth++] = open_level(inner, *at == '[');
            values++;
        } else if (!inner) {
            break; /* Jansson stops here too */
        } else if (*at == '}' || *at == ']') {
            if (!close_level(inner, last == '[', onlooker, error)) return false;
            values -= last == '{' || last == '[';
            depth--;
        } else if (*at == ',') {
            inner->path.index++;
            if (!inner->list) inner->field = NULL;
            values++;
        } else if (*at == '"') {
            const char *open = at;
            at = skip_string(at, text->end);
            if (at == text->end) break;
            if (!inner->list && !note_string(inner, last != ':', open, at, onlooker)) return false;
        }
        last = *at;
    }
    return mote_spend(budget, values, error);
}

/* ---- Syntax errors ---- */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* What people write that JSON lacks, by how Jansson's "near" quotes it. */
static const char *habit_near(const char *near)
{
    static const struct {
        const char *near, *cause;
    } habits[] = {
        {" near '/'", "JSON has no comments; the top level takes a \"description\""},
        {" near '#'", "JSON has no comments, and a colour needs double quotes"},
        {" near '''", "JSON needs double quotes, not single ones"},
        {" near '\xe2\x80\x9c'", "JSON needs straight double quotes, not curly ones"},
        {" near '\xe2\x80\x9d'", "JSON needs straight double quotes, not curly ones"},
        {" near '\xc2\xa0'", "JSON needs plain spaces, not no-break ones"},
        {" near '`'", "expected JSON alone, with no Markdown fence around it"},
        {" near '.'", "a number needs a digit before its point"},
        {" near 'NaN'", "expected a finite number, not NaN"},
        {" near 'Infinity'", "expected a finite number, not Infinity"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (strcmp(near, habits[i].near) == 0) return habits[i].cause;
    return NULL;
}

/* `token` is the last byte that Jansson read. */
static const char *trailing_comma(const json_text *text, const char *token)
{
    if (*token != ']' && *token != '}') return NULL;
    while (token > text->start && is_space(*--token)) continue;
    return *token == ',' ? token : NULL;
}

/* Whether the number that ends at `token` is the second half of one such as 1,5. */
static bool follows_decimal_comma(const json_text *text, const char *token)
{
    if (!is_digit(*token)) return false;
    while (token > text->start && is_digit(*token)) token--;
    return *token == ',' && token > text->start && is_digit(token[-1]);
}

static void explain(json_text *text, const json_error_t *found, mote_error *error)
{
    enum json_error_code code = json_error_code(found);
    /* Jansson leaves the text empty for most of its failed allocations. */
    if (!found->text[0] || code == json_error_out_of_memory) {
        mote_set_error(error, MOTE_ERROR_MEMORY, "out of memory, parsing the file");
        return;
    }
    char words[sizeof found->text];
    memcpy(words, found->text, sizeof words);
    for (char *c = words; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    const char *near = strstr(words, " near ");
    if (!near) near = "";
    text->fault = text->start + (found->position > 0 ? found->position - 1 : 0);
    const char *comma = trailing_comma(text, text->fault), *habit = habit_near(near);

    if (code == json_error_invalid_utf8) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "the text is not UTF-8; save the file as UTF-8");
    } else if (code == json_error_premature_end_of_input) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "the file ends too soon: %s", words);
    } else if (code == json_error_duplicate_key) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "duplicate key%s; an object takes each key once", near);
    } else if (code == json_error_null_character) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "a string cannot hold \\u0000");
    } else if (starts_with(words, "invalid escape")) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "%s; write a backslash as \\\\, or use / in a path", words);
    } else if (habit) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "%s", habit);
    } else if (comma && strlen(near) == strlen(" near ']'")) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "JSON allows no trailing comma before '%c'", *text->fault);
        text->fault = comma;
    } else if (code == json_error_numeric_overflow) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "the number is too large%s", near);
    } else if (!starts_with(words, "']' expected") && follows_decimal_comma(text, text->fault)) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "a number needs a decimal point, not a comma");
    } else if (starts_with(words, "string or '}' expected")) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "expected a key in double quotes%s", near);
    } else if (starts_with(words, "'}' expected") || starts_with(words, "']' expected")) {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "expected a comma or '%c'%s", words[1], near);
    } else {
        mote_set_error(error, MOTE_ERROR_SYNTAX, "not valid JSON: %s", words);
    }
}

static mote_position position_of_fault(const json_text *text)
{
    mote_position position = {1, 0};
    for (const char *at = text->start; at <= text->fault; at++) {
        if (at > text->start && at[-1] == '\n') position = (mote_position){position.line + 1, 0};
        position.column += (*at & 0xc0) != 0x80;
    }
    return position;
}

/* Leaves out a byte-order mark, and the terminator of a C string. */
static bool find_text(mote_bytes file, json_text *text, mote_error *error)
{
    const char *bytes = file.data;
    *text = (json_text){bytes, bytes + file.size, NULL};
    bool big_utf32 = file.size >= 4 && memcmp(bytes, "\0\0\xfe\xff", 4) == 0;
    if (file.size >= 2 && (big_utf32 || memcmp(bytes, "\xff\xfe", 2) == 0 ||
                           memcmp(bytes, "\xfe\xff", 2) == 0 || !bytes[0] != !bytes[1]))
        return FAIL(error, MOTE_ERROR_UNSUPPORTED, "the text is UTF-16 or UTF-32; save the file as UTF-8");
    if (file.size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) text->start += 3;
    if (text->end > text->start && text->end[-1] == '\0') text->end--;
    for (const char *at = text->start; at < text->end; at++)
        if (!is_space(*at)) return true;
    return FAIL(error, MOTE_ERROR_SYNTAX, "the file is empty; the least effect is {\"mote\": 1}");
}

bool mote_scan_json(mote_bytes file, mote_budget *values, const mote_onlooker *onlooker,
                    mote_position *position, mote_error *error)
{
    json_text text;
    const bool good = find_text(file, &text, error) && scan(&text, values, onlooker, error);
    if (text.fault) *position = position_of_fault(&text);
    return good;
}

json_t *mote_parse_json(mote_bytes file, mote_position *position, mote_error *error)
{
    json_text text;
    if (!find_text(file, &text, error)) return NULL;
    json_error_t found;
    json_t *root = json_loadb(text.start, (size_t)(text.end - text.start),
                              JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &found);
    if (!root) explain(&text, &found, error);
    if (text.fault) *position = position_of_fault(&text);
    return root;
}
