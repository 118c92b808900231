#include "import/designer_file.h"

#include <expat.h>

enum { LONGEST_KEY = 80, MOST_KEYS = 4096 };

/* Each of the file's keys is a list of these. */
enum { AS_WRITTEN, TEXT, LINE, ASKED };

typedef struct parser {
    designer_file *file;
    XML_Parser xml;
    size_t skipped_lines;
    int depth, key_depth;  /* the file's keys are the elements at `key_depth` */
    char key[LONGEST_KEY]; /* of a property list: the latest one, until its value comes */
    char *text;            /* of the element that is open */
    size_t length, capacity;
} parser;

static size_t line_of(const parser *state)
{
    return state->skipped_lines + XML_GetCurrentLineNumber(state->xml);
}

static void fold(const char *key, char folded[LONGEST_KEY])
{
    SDL_utf8strlcpy(folded, key, LONGEST_KEY);
    for (; *folded; folded++)
        if (*folded >= 'A' && *folded <= 'Z') *folded += 'a' - 'A';
}

/* Of two with one name, the later stands. */
static void add_key(parser *state, const char *key, const char *text)
{
    char folded[LONGEST_KEY];
    fold(key, folded);
    json_object_set_new(state->file->keys, folded,
                        json_pack("[ssIb]", key, text, (json_int_t)line_of(state), false));
    if (json_object_size(state->file->keys) > MOST_KEYS)
        set_refusal(state->file->work, MOTE_ERROR_LIMIT, line_of(state), "past the limit of %d keys",
                    MOST_KEYS);
}

static void add_attributes(parser *state, const char *element, const char **attributes)
{
    for (; attributes[0] && !refused(state->file->work); attributes += 2) {
        char key[LONGEST_KEY];
        SDL_utf8strlcpy(key, element, LONGEST_KEY / 2);
        if (SDL_strcasecmp(attributes[0], "value") != 0)
            SDL_utf8strlcpy(key + strlen(key), attributes[0], LONGEST_KEY / 2);
        add_key(state, key, attributes[1]);
    }
}

static void start_element(void *context, const char *name, const char **attributes)
{
    parser *state = context;
    job *work = state->file->work;
    state->length = 0;
    if (++state->depth == 1) {
        state->file->starling = SDL_strcasecmp(name, "particleEmitterConfig") == 0;
        state->key_depth = strcmp(name, "plist") == 0 ? 3 : 2;
        if (!state->file->starling && strcmp(name, "plist") != 0 && strcmp(name, "dict") != 0)
            set_refusal(work, MOTE_ERROR_UNSUPPORTED, line_of(state),
                        "expected <plist> or <particleEmitterConfig>, not <%.60s>", name);
    }
    if (state->depth > MOST_NESTING)
        set_refusal(work, MOTE_ERROR_LIMIT, line_of(state), "elements are nested more than %d deep",
                    MOST_NESTING);
    if (state->file->starling && state->depth == state->key_depth) {
        if (!attributes[0]) add_key(state, name, "");
        add_attributes(state, name, attributes);
    }
    if (!spend(work, &work->items, 1) || refused(work)) XML_StopParser(state->xml, false);
}

static void add_text(void *context, const char *text, int length)
{
    parser *state = context;
    const size_t count = SDL_min((size_t)length, state->capacity - state->length);
    memcpy(state->text + state->length, text, count);
    state->length += count;
}

static void end_element(void *context, const char *name)
{
    parser *state = context;
    if (state->depth-- != state->key_depth || state->file->starling) return;
    state->text[state->length] = '\0';
    if (strcmp(name, "key") == 0) {
        SDL_utf8strlcpy(state->key, trim(state->text), sizeof state->key);
    } else if (state->key[0]) {
        add_key(state, state->key,
                strcmp(name, "true") == 0    ? "1"
                : strcmp(name, "false") == 0 ? "0"
                                             : trim(state->text));
        state->key[0] = '\0';
    }
}

static void start_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_subset)
{
    parser *state = context;
    (void)name, (void)system, (void)public;
    if (!has_subset) return;
    set_refusal(state->file->work, MOTE_ERROR_UNSUPPORTED, line_of(state),
                "the DOCTYPE has declarations of its own, such as entities, which no particle file needs");
    XML_StopParser(state->xml, false);
}

/* Expat holds all of an element's attributes at once, in many times their size. */
static size_t count_attributes(const char *text)
{
    size_t count = 0;
    for (; *text; text++) count += *text == '=';
    return count;
}

bool parse_designer_file(job *work, const char *text, designer_file *file)
{
    *file = (designer_file){work, false, json_object()};
    if (!spend(work, &work->items, count_attributes(text))) return false;
    parser state = {.file = file, .capacity = 2 * strlen(text)};
    state.text = take(work, state.capacity + 1);
    for (; SDL_isspace((unsigned char)*text); text++) state.skipped_lines += *text == '\n';

    /* Some editors declare UTF-16 and write UTF-8. */
    const bool utf8 = is_utf8(text);
    state.xml = XML_ParserCreate(utf8 ? "UTF-8" : NULL);
    if (!state.xml) return REFUSE(work, MOTE_ERROR_MEMORY, 0, "out of memory");
    XML_SetUserData(state.xml, &state);
    XML_SetElementHandler(state.xml, start_element, end_element);
    XML_SetCharacterDataHandler(state.xml, add_text);
    XML_SetStartDoctypeDeclHandler(state.xml, start_doctype);
    if (XML_Parse(state.xml, text, (int)strlen(text), true) != XML_STATUS_OK) {
        const enum XML_Error code = XML_GetErrorCode(state.xml);
        const bool cut = state.depth > 0 && (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN);
        if (!utf8)
            set_refusal(work, MOTE_ERROR_SYNTAX, line_of(&state),
                        "the text is not UTF-8; save the file as UTF-8");
        set_refusal(work, MOTE_ERROR_SYNTAX, line_of(&state), "not valid XML: %s",
                    cut ? "the file ends too soon" : XML_ErrorString(code));
    }
    XML_ParserFree(state.xml);
    return !refused(work);
}

static json_t *find_key(designer_file *file, const char *key)
{
    char folded[LONGEST_KEY];
    fold(key, folded);
    json_t *found = json_object_get(file->keys, folded);
    json_array_set_new(found, ASKED, json_true());
    return found;
}

const char *designer_text(designer_file *file, const char *key)
{
    const char *text = json_string_value(json_array_get(find_key(file, key), TEXT));
    return text && text[0] ? text : NULL;
}

double designer_number(designer_file *file, const char *key)
{
    const char *text = designer_text(file, key);
    const size_t line = (size_t)json_integer_value(json_array_get(find_key(file, key), LINE));
    double value = 0;
    if (text) expect_number(file->work, line, key, text, &value);
    return value;
}

void warn_of_other_keys(designer_file *file)
{
    const char *key;
    const json_t *each;
    json_object_foreach(file->keys, key, each)
    {
        if (!json_is_true(json_array_get(each, ASKED)))
            caution(file->work, "%s is ignored, as it is in %s",
                    json_string_value(json_array_get(each, AS_WRITTEN)),
                    file->starling ? "Starling" : "Cocos2d");
    }
}
