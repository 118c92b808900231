/* Reads the keys of a .plist or a .pex file. */
#include "import/particle_designer/designer.h"

#include "import/xml.h"

enum { MAX_KEY_BYTES = 80, MAX_KEYS = 4096 };

/* Each entry of `keys` is a JSON array with these items. */
enum { AS_WRITTEN, TEXT, LINE, USED };

typedef struct parser {
    xml_parser xml; /* first, since the handlers receive a pointer to it */
    designer_file *file;
    int depth, key_depth;    /* the file's keys are the elements at `key_depth` */
    char key[MAX_KEY_BYTES]; /* of a property list: the latest one, until its value comes */
    char *text;              /* of the element that is open */
    size_t length, capacity;
} parser;

/* Cuts a text that is too long at the start of a character. */
static void copy_utf8(char *to, const char *from, size_t size)
{
    size_t length = min_size(strlen(from), size - 1);
    while ((from[length] & 0xc0) == 0x80) length--;
    memcpy(to, from, length);
    to[length] = '\0';
}

static void to_lower_case(const char *key, char lower[MAX_KEY_BYTES])
{
    copy_utf8(lower, key, MAX_KEY_BYTES);
    for (; *lower; lower++) *lower = ascii_lower(*lower);
}

/* A repeated key replaces the earlier one. */
static void add_key(parser *state, const char *key, const char *text)
{
    char lower[MAX_KEY_BYTES];
    to_lower_case(key, lower);
    json_object_set_new(state->file->keys, lower,
                        json_pack("[ssIb]", key, text, (json_int_t)mote_xml_line(&state->xml), false));
    if (json_object_size(state->file->keys) > MAX_KEYS)
        mote_import_fail(state->file->imp, MOTE_ERROR_LIMIT, mote_xml_line(&state->xml),
                         "past the limit of %d keys", MAX_KEYS);
}

static void add_attributes(parser *state, const char *element, const char **attributes)
{
    for (; attributes[0] && !has_failed(state->file->imp); attributes += 2) {
        char key[MAX_KEY_BYTES];
        copy_utf8(key, element, MAX_KEY_BYTES / 2);
        if (!equals_nocase(attributes[0], "value"))
            copy_utf8(key + strlen(key), attributes[0], MAX_KEY_BYTES / 2);
        add_key(state, key, attributes[1]);
    }
}

static void start_element(void *context, const char *name, const char **attributes)
{
    parser *state = context;
    importer *imp = state->file->imp;
    state->length = 0;
    if (++state->depth == 1) {
        state->file->starling = equals_nocase(name, "particleEmitterConfig");
        state->key_depth = strcmp(name, "plist") == 0 ? 3 : 2;
        if (!state->file->starling && strcmp(name, "plist") != 0 && strcmp(name, "dict") != 0)
            mote_import_fail(imp, MOTE_ERROR_UNSUPPORTED, mote_xml_line(&state->xml),
                             "expected <plist> or <particleEmitterConfig>, not <%.60s>", name);
    }
    if (state->depth > MAX_NESTING)
        mote_import_fail(imp, MOTE_ERROR_LIMIT, mote_xml_line(&state->xml),
                         "elements are nested more than %d deep", MAX_NESTING);
    if (state->file->starling && state->depth == state->key_depth) {
        if (!attributes[0]) add_key(state, name, "");
        add_attributes(state, name, attributes);
    }
    mote_import_charge(imp, &imp->items, 1);
    mote_xml_stop_if_failed(&state->xml);
}

static void add_text(void *context, const char *text, int length)
{
    parser *state = context;
    const size_t count = min_size((size_t)length, state->capacity - state->length);
    memcpy(state->text + state->length, text, count);
    state->length += count;
}

static void end_element(void *context, const char *name)
{
    parser *state = context;
    if (state->depth-- != state->key_depth || state->file->starling) return;
    state->text[state->length] = '\0';
    if (strcmp(name, "key") == 0) {
        copy_utf8(state->key, mote_trim(state->text), sizeof state->key);
    } else if (state->key[0]) {
        add_key(state, state->key,
                strcmp(name, "true") == 0    ? "1"
                : strcmp(name, "false") == 0 ? "0"
                                             : mote_trim(state->text));
        state->key[0] = '\0';
    }
}

bool mote_designer_parse(importer *imp, const char *text, designer_file *file)
{
    *file = (designer_file){imp, false, json_object()};
    parser state = {.xml = {.imp = imp, .start = start_element, .end = end_element, .add_text = add_text},
                    .file = file,
                    .capacity = 2 * strlen(text)};
    state.text = mote_import_alloc(imp, state.capacity + 1);
    return state.text && mote_parse_xml(&state.xml, text);
}

static json_t *find_key(designer_file *file, const char *key)
{
    char lower[MAX_KEY_BYTES];
    to_lower_case(key, lower);
    json_t *found = json_object_get(file->keys, lower);
    json_array_set_new(found, USED, json_true());
    return found;
}

const char *mote_designer_text(designer_file *file, const char *key)
{
    const char *text = json_string_value(json_array_get(find_key(file, key), TEXT));
    return text && text[0] ? text : NULL;
}

double mote_designer_number(designer_file *file, const char *key)
{
    const char *text = mote_designer_text(file, key);
    const size_t line = (size_t)json_integer_value(json_array_get(find_key(file, key), LINE));
    double value = 0;
    if (text) mote_expect_number(file->imp, line, key, text, &value);
    return value;
}

void mote_designer_warn_unused(designer_file *file)
{
    const char *key;
    const json_t *each;
    json_object_foreach(file->keys, key, each)
    {
        if (!json_is_true(json_array_get(each, USED)))
            mote_import_warn(file->imp, "%s is ignored, as it is in %s",
                             json_string_value(json_array_get(each, AS_WRITTEN)),
                             file->starling ? "Starling" : "Cocos2d");
    }
}
