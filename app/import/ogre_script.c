#include "import/ogre_script.h"

#include "import/nearby.h"
#include "path.h"

#include <stdio.h>

enum { LONGEST_LINE = 4096, DEEPEST_INHERITANCE = 16, STATEMENTS_A_PAGE = 128, LONGEST_KEY = 320 };

/* ---- Parsing ---- */

typedef struct parser {
    ogre_library *library;
    statement *page;
    size_t left_on_page;
    statement *last[MOST_NESTING + 1]; /* at each depth that is open */
    statement root;
    int depth;
} parser;

/* Comments become spaces, and keep their line ends. */
static void blank_comments(char *text)
{
    bool quoted = false;
    for (char *at = text; *at; at++) {
        quoted = *at != '\n' && quoted != (*at == '"');
        if (quoted || at[0] != '/' || (at[1] != '/' && at[1] != '*')) continue;
        const bool to_line_end = at[1] == '/';
        char *end = at + 2;
        while (*end && (to_line_end ? *end != '\n' : end[0] != '*' || end[1] != '/')) end++;
        if (*end && !to_line_end) end += 2;
        for (; at < end; at++)
            if (*at != '\n') *at = ' ';
        at--;
    }
}

/* The first of `stops` outside quotes, or the end of the line. */
static char *find_unquoted(char *text, const char *stops)
{
    for (bool quoted = false; *text && *text != '\n' && (quoted || !strchr(stops, *text)); text++)
        quoted ^= *text == '"';
    return text;
}

static char *unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || strchr(text + 1, '"') != text + length - 1) return text;
    text[length - 1] = '\0';
    return text + 1;
}

static void split_key(statement *to, char *text)
{
    char *gap = find_unquoted(text, " \t");
    to->key = text;
    to->value = *gap ? trim(gap + 1) : gap;
    *gap = '\0';
}

static void add_statement(parser *state, char *text, uint32_t line)
{
    job *work = state->library->work;
    if (strlen(text) > LONGEST_LINE)
        set_refusal(work, MOTE_ERROR_LIMIT, line, "past the limit of %d bytes in a line", LONGEST_LINE);
    if (!spend(work, &work->items, 1)) return;
    if (state->left_on_page == 0) {
        state->left_on_page = STATEMENTS_A_PAGE;
        state->page = take(work, STATEMENTS_A_PAGE * sizeof *state->page);
    }
    statement *added = &state->page[--state->left_on_page], **last = &state->last[state->depth];
    added->line = line;
    added->value = text; /* whole, until it is known whether a block follows */
    *(*last          ? &(*last)->next
      : state->depth ? &state->last[state->depth - 1]->children
                     : &state->root.children) = added;
    *last = added;
}

static void index_key(char key[LONGEST_KEY], const char *kind, const char *name)
{
    snprintf(key, LONGEST_KEY, "%.40s %s", kind, name);
}

static void read_heading(parser *state, statement *block)
{
    static const char *const kinds[] = {"particle_system",  "material",
                                        "technique",        "pass",
                                        "texture_unit",     "emitter",
                                        "affector",         "vertex_program",
                                        "fragment_program", "geometry_program",
                                        "compositor",       "sampler",
                                        "shared_params",    NULL};
    char *text = (char *)block->value, *colon = find_unquoted(text, ":");
    if (*colon) block->parent = unquote(trim(colon + 1));
    *colon = '\0';
    text = trim(text);
    block->abstract = strncmp(text, "abstract", 8) == 0 && SDL_isspace((unsigned char)text[8]);
    if (block->abstract) text = trim(text + 8);
    block->block = true;
    char kind[24];
    snprintf(kind, sizeof kind, "%.*s", (int)strcspn(text, " \t"), text);
    if (state->depth > 0 || index_in(kinds, kind) >= 0) {
        split_key(block, text);
    } else {
        /* Before Ogre 1.6, a system's name stood alone. */
        block->key = "particle_system";
        block->value = text;
    }
    block->value = unquote((char *)block->value);
    if (state->depth > 0) return;
    char key[LONGEST_KEY];
    index_key(key, block->key, block->value);
    if (!json_object_get(state->library->blocks, key))
        json_object_set_new_nocheck(state->library->blocks, key, json_integer((json_int_t)(intptr_t)block));
}

static void open_block(parser *state, char *nothing, uint32_t line)
{
    job *work = state->library->work;
    if (state->depth == MOST_NESTING)
        set_refusal(work, MOTE_ERROR_LIMIT, line, "blocks are nested more than %d deep", MOST_NESTING);
    if (!state->last[state->depth] || state->last[state->depth]->block) add_statement(state, nothing, line);
    if (refused(work)) return;
    read_heading(state, state->last[state->depth]);
    state->last[++state->depth] = NULL;
}

static void split_keys(statement *first)
{
    for (statement *each = first; each; each = each->next) {
        if (!each->block) split_key(each, (char *)each->value);
        split_keys(each->children);
    }
}

static void note_variable(ogre_library *library, const statement *set)
{
    const char *value, *name = first_word(library, set->value, &value);
    json_object_set_new_nocheck(library->variables, name, json_string_nocheck(value));
}

const statement *parse_ogre_script(ogre_library *library, char *text, bool quiet)
{
    job *work = library->work;
    parser state = {.library = library};
    blank_comments(text);
    for (uint32_t line = 1; *text && !refused(work);) {
        char *end = find_unquoted(text, "{}");
        const char stop = *end;
        *end = '\0';
        if (*(text = trim(text))) add_statement(&state, text, line);
        if (stop == '{') open_block(&state, end, line);
        if (stop == '}' && state.depth == 0 && !quiet && spend(work, &work->items, 1))
            caution(work, "line %lu: a } closes nothing, and is ignored", (unsigned long)line);
        state.depth -= stop == '}' && state.depth > 0;
        line += stop == '\n';
        text = end + (stop != '\0');
    }
    if (state.depth > 0 && !quiet) caution(work, "the file ends before its last }, so it may be cut short");
    split_keys(state.root.children);
    for (const statement *each = state.root.children; each && !refused(work); each = each->next)
        if (strcmp(each->key, "set") == 0) note_variable(library, each);
    return state.root.children;
}

/* ---- Finding and inheriting ---- */

static void read_nearby_materials(ogre_library *library)
{
    job *work = library->work;
    library->has_nearby = true;
    for (const nearby_file *each = nearby_files(work); each && !refused(work); each = each->next) {
        if (!has_extension(each->name, ".material")) continue;
        bytes file;
        const char *cause = read_file(work, each->path, &work->text_bytes, &file);
        char *text = cause ? NULL : text_of(file, &cause);
        if (text)
            parse_ogre_script(library, text, true);
        else
            caution(work, "%s: %s", each->path, cause);
        if (!refused(work)) continue;
        const size_t length = strlen(work->error->message);
        snprintf(work->error->message + length, sizeof work->error->message - length, " (in %s)",
                 phrase(work, "%.200s", each->path));
    }
}

const statement *find_block(ogre_library *library, const char *kind, const char *name)
{
    char key[LONGEST_KEY];
    index_key(key, kind, name);
    if (!json_object_get(library->blocks, key) && !library->has_nearby) read_nearby_materials(library);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Jansson's table holds no pointers */
    return (const statement *)(intptr_t)json_integer_value(json_object_get(library->blocks, key));
}

void visit_block(ogre_library *library, const statement *block, statement_visitor *visit, void *context)
{
    job *work = library->work;
    const statement *line[DEEPEST_INHERITANCE + 1] = {block};
    int depth = 0;
    for (const statement *heir = block; heir->parent; heir = line[++depth]) {
        const statement *parent = find_block(library, heir->key, heir->parent);
        if (!parent) {
            caution(work, "%.40s %.100s inherits from %.100s, which was not found", heir->key, heir->value,
                    heir->parent);
            break;
        }
        if (depth == DEEPEST_INHERITANCE) {
            set_refusal(work, MOTE_ERROR_LIMIT, 0, "%.40s %.100s inherits in a cycle, or more than %d deep",
                        block->key, block->value, DEEPEST_INHERITANCE);
            return;
        }
        line[depth + 1] = parent;
    }
    for (; depth >= 0; depth--) {
        const char *last_kind = "";
        for (const statement *each = line[depth]->children;
             each && !refused(work) && spend(work, &work->items, 1); each = each->next) {
            if (strcmp(each->key, "set") == 0)
                note_variable(library, each);
            else
                visit(each, each->block && strcmp(each->key, last_kind) != 0, context);
            if (each->block) last_kind = each->key;
        }
    }
}

/* ---- Values ---- */

const char *plain_value(ogre_library *library, const char *value)
{
    job *work = library->work;
    const char *set = value[0] == '$' ? json_string_value(json_object_get(library->variables, value)) : NULL;
    if (set) value = set;
    if (!set && value[0] != '"') return value;
    return spend(work, &work->text_bytes, strlen(value)) ? unquote(copy_text(work, value, strlen(value))) : "";
}

const char *first_word(ogre_library *library, const char *value, const char **rest)
{
    job *work = library->work;
    const char *end = find_unquoted((char *)value, " \t");
    if (rest) *rest = end + strspn(end, " \t");
    const size_t length = (size_t)(end - value);
    return spend(work, &work->text_bytes, length) ? unquote(copy_text(work, value, length)) : "";
}

int ogre_numbers(ogre_library *library, const statement *from, double *to, int least, int most)
{
    const char *const value = plain_value(library, from->value), *text = value;
    double found[4];
    int count = 0;
    for (; count < most && take_number(&text, &found[count]); count++) {
        text += *text == 'f';
        /* A comma between two digits parts numbers only where no space does. */
        if (text[0] == ',' && SDL_isdigit((unsigned char)text[1]) && (most == 1 || strpbrk(value, " \t"))) {
            caution(library->work,
                    "line %lu: %.40s \"%.60s\" is ignored; a number needs a decimal point, not a comma",
                    (unsigned long)from->line, from->key, value);
            return 0;
        }
        text += strspn(text, " \t,;");
    }
    if (count < least || *text)
        caution(library->work, "line %lu: %.40s expects %d number%s, not \"%.60s\"; %s is ignored",
                (unsigned long)from->line, from->key, least, least > 1 ? "s" : "", value,
                count < least ? "it" : "the rest");
    if (count < least) return 0;
    memcpy(to, found, (size_t)count * sizeof *to);
    return count;
}

bool ogre_flag(ogre_library *library, const char *value)
{
    value = plain_value(library, value);
    return SDL_strncasecmp(value, "true", 4) == 0 || SDL_strncasecmp(value, "yes", 3) == 0 ||
           SDL_strncasecmp(value, "on", 2) == 0 || value[0] == '1';
}
