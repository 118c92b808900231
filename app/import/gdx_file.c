/* libGDX reads its lines by position, which differs between releases. Their names tell the same in all. */
#include "import/gdx_file.h"

#include <stdlib.h>

const char *const GDX_SECTION_NAMES[] = {
    "Delay",       "Duration",    "Count",       "Emission",     "Life",    "Life Offset",  "X Offset",
    "Y Offset",    "Spawn Shape", "Spawn Width", "Spawn Height", "X Scale", "Y Scale",      "Velocity",
    "Angle",       "Rotation",    "Wind",        "Gravity",      "Tint",    "Transparency", "Options",
    "Image Paths", NULL};

enum { NO_SECTION = -1, UNKNOWN_SECTION = GDX_SECTION_COUNT };

typedef struct parser {
    job *work;
    gdx_emitter *emitter;
    size_t line;
    int section;
    bool seen[GDX_SECTION_COUNT];
    size_t scaling_count[GDX_SECTION_COUNT]; /* of the tint: its numbers */
} parser;

static bool read_number(parser *state, const char *key, const char *text, double *to)
{
    return expect_number(state->work, state->line, key, text, to);
}

static bool read_flag(parser *state, const char *key, const char *text, bool *to)
{
    *to = SDL_strcasecmp(text, "true") == 0;
    return *to || SDL_strcasecmp(text, "false") == 0 ||
           REFUSE(state->work, MOTE_ERROR_INVALID, state->line, "%s: expected true or false, not \"%.40s\"",
                  key, text);
}

static bool read_choice(parser *state, const char *key, const char *text, const char *const *names, int *to)
{
    *to = index_in(names, text);
    return *to >= 0 ||
           REFUSE(state->work, MOTE_ERROR_INVALID, state->line, "%s: libGDX has no \"%.40s\"", key, text);
}

/* The next of "timeline0", "timeline1" and so on. */
static bool read_item(parser *state, const char *key, const char *text, double *list, size_t *count,
                      size_t most)
{
    if (*count == most)
        return REFUSE(state->work, MOTE_ERROR_LIMIT, state->line, "past the limit of %d keys in a timeline",
                      MOST_GDX_KEYS);
    if (strtoul(key + strcspn(key, "0123456789"), NULL, 10) != *count)
        return REFUSE(state->work, MOTE_ERROR_SYNTAX, state->line, "%.40s is out of turn; expected number %zu",
                      key, *count);
    return read_number(state, key, text, &list[(*count)++]);
}

static bool is_item_of(const char *key, const char *list)
{
    return strncmp(key, list, strlen(list)) == 0 && SDL_isdigit((unsigned char)key[strlen(list)]);
}

static bool read_key(parser *state, const char *key, const char *text)
{
    static const char *const shapes[] = {"point", "line", "square", "ellipse", NULL};
    static const char *const sides[] = {"both", "top", "bottom", NULL};
    static const char *const sprites[] = {"single", "random", "animated", NULL};
    static const char *const counts[] = {"scalingCount", "timelineCount", "colorsCount", NULL};
    gdx_emitter *to = state->emitter;
    gdx_value *value = &to->values[state->section];
    size_t *scalings = &state->scaling_count[state->section];
    const struct {
        const char *key;
        double *number;
        bool *flag;
    } plain[] = {{"lowMin", &value->low.min, NULL},
                 {"lowMax", &value->low.max, NULL},
                 {"highMin", &value->high.min, NULL},
                 {"highMax", &value->high.max, NULL},
                 {"min", &to->least, NULL},
                 {"max", &to->most, NULL},
                 {"active", NULL, &value->active},
                 {"relative", NULL, &value->relative},
                 {"independent", NULL, &value->independent},
                 {"edges", NULL, &to->edges},
                 {"attached", NULL, &to->attached},
                 {"continuous", NULL, &to->continuous},
                 {"aligned", NULL, &to->aligned},
                 {"additive", NULL, &to->additive},
                 {"behind", NULL, &to->behind},
                 {"premultipliedAlpha", NULL, &to->premultiplied}};
    for (size_t each = 0; each < LENGTH(plain); each++)
        if (strcmp(key, plain[each].key) == 0)
            return plain[each].flag ? read_flag(state, key, text, plain[each].flag)
                                    : read_number(state, key, text, plain[each].number);
    if (strcmp(key, "shape") == 0) return read_choice(state, key, text, shapes, &to->shape);
    if (strcmp(key, "side") == 0) return read_choice(state, key, text, sides, &to->side);
    if (strcmp(key, "spriteMode") == 0) return read_choice(state, key, text, sprites, &to->sprites);
    if (is_item_of(key, "timeline"))
        return read_item(state, key, text, value->timeline, &value->count, MOST_GDX_KEYS);
    if (is_item_of(key, "scaling")) return read_item(state, key, text, value->scaling, scalings, MOST_GDX_KEYS);
    if (is_item_of(key, "colors") && state->section == GDX_TINT)
        return read_item(state, key, text, to->colors, scalings, LENGTH(to->colors));
    if (index_in(counts, key) < 0)
        caution(state->work, "%s: %.60s is unknown, and is ignored", GDX_SECTION_NAMES[state->section], key);
    return true;
}

static bool is_heading(const char *line)
{
    const size_t length = strlen(line);
    return length > 4 && strncmp(line, "- ", 2) == 0 && strcmp(line + length - 2, " -") == 0;
}

static void open_section(parser *state, char *heading)
{
    heading[strlen(heading) - 1] = '\0';
    const char *name = trim(heading + 1);
    state->section = strcmp(name, "Scale") == 0        ? GDX_X_SCALE
                     : strcmp(name, "Image Path") == 0 ? GDX_IMAGES
                                                       : index_in(GDX_SECTION_NAMES, name);
    if (state->section >= 0) {
        state->seen[state->section] = state->emitter->values[state->section].active = true;
    } else {
        state->section = UNKNOWN_SECTION;
        caution(state->work, "the section \"%.60s\" is unknown, and is ignored", name);
    }
}

static bool read_line(parser *state, char *line)
{
    gdx_emitter *to = state->emitter;
    char *colon = strchr(line, ':');
    if (is_heading(line)) {
        open_section(state, line);
    } else if (state->section == GDX_IMAGES) {
        if (to->image_count == MOST_GDX_IMAGES)
            return REFUSE(state->work, MOTE_ERROR_LIMIT, state->line,
                          "past the limit of %d images in an emitter", MOST_GDX_IMAGES);
        to->images[to->image_count++] = line;
    } else if (state->section != UNKNOWN_SECTION) {
        if (!colon)
            return REFUSE(state->work, MOTE_ERROR_SYNTAX, state->line,
                          "expected \"key: value\" or \"- Section -\", not \"%.40s\"", line);
        *colon = '\0';
        return read_key(state, trim(line), trim(colon + 1));
    }
    return true;
}

static bool close_emitter(parser *state)
{
    for (int each = 0; each < GDX_SECTION_COUNT; each++) {
        gdx_value *value = &state->emitter->values[each];
        if (!state->seen[each] && each != GDX_Y_SCALE && each != GDX_IMAGES)
            return REFUSE(state->work, MOTE_ERROR_SYNTAX, state->line,
                          "the emitter \"%.60s\" ends with no \"- %s -\"", state->emitter->name,
                          GDX_SECTION_NAMES[each]);
        if (state->scaling_count[each] != value->count * (each == GDX_TINT ? 3 : 1))
            return REFUSE(state->work, MOTE_ERROR_SYNTAX, state->line,
                          "in the emitter \"%.60s\", the timeline of %s does not match its values",
                          state->emitter->name, GDX_SECTION_NAMES[each]);
        if (!value->active) memset(value, 0, sizeof *value);
    }
    return true;
}

/* NULL at the end. Blank lines are passed over. */
static char *next_line(char **text, size_t *number)
{
    while (**text) {
        char *line = *text;
        *text += strcspn(line, "\n");
        if (**text) *(*text)++ = '\0';
        ++*number;
        if (*(line = trim(line))) return line;
    }
    return NULL;
}

static bool starts_emitter(const char *line)
{
    return line && strcmp(line, "- Delay -") == 0;
}

bool parse_gdx_file(job *work, char *text, bool (*use)(job *work, const gdx_emitter *parsed))
{
    gdx_emitter *emitter = take(work, sizeof *emitter);
    parser state = {.section = NO_SECTION};
    const char *name = "";
    size_t ahead = 0;
    for (char *line, *next = next_line(&text, &ahead); (line = next);) {
        const size_t number = state.line = ahead;
        next = next_line(&text, &ahead);
        if (!spend(work, &work->items, 1)) return false;
        /* A name may be blank, and then the line before is a key or an image of the emitter before. */
        if (starts_emitter(next) &&
            (ahead == number + 1 || state.section == NO_SECTION || !strpbrk(line, ".:"))) {
            name = line;
            continue;
        }
        if (starts_emitter(line)) {
            if (state.section != NO_SECTION && !(close_emitter(&state) && use(work, emitter))) return false;
            memset(emitter, 0, sizeof *emitter);
            emitter->name = name;
            work->subject = name[0] ? phrase(work, "%.60s", name) : NULL;
            name = "";
            state = (parser){.work = work, .emitter = emitter, .line = number};
        }
        if (state.section == NO_SECTION)
            return REFUSE(work, MOTE_ERROR_SYNTAX, number,
                          "expected a libGDX 2D effect, which starts with an emitter's name and \"- Delay -\"");
        if (!read_line(&state, line)) return false;
    }
    return state.section == NO_SECTION ? REFUSE(work, MOTE_ERROR_SYNTAX, 0, "the file is empty")
                                       : close_emitter(&state) && use(work, emitter);
}
