#include "io/glance.h"

#include "effect/format_rows.h"

typedef struct looking {
    const mote_reader *reader;
    mote_glance *found;
    json_t *emitters; /* with only their names and their sub-emitters' */
    bool linked;
} looking;

static json_t *emitter_at(looking *state, const mote_path *item)
{
    if (!item || item->index >= MOTE_MAX_EMITTERS) return NULL;
    while (json_array_size(state->emitters) <= item->index)
        if (json_array_append_new(state->emitters, json_pack("{s[]}", "sub_emitters")) != 0) return NULL;
    return json_array_get(state->emitters, item->index);
}

static bool is_plain(const char *path)
{
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ') return false;
    return path[0] != '\0';
}

static bool see_string(const mote_object *object, const mote_field *field, const char *text,
                       const mote_path *path, void *context)
{
    looking *state = context;
    if (field->kind == KIND_EFFECT || field->kind == KIND_TEXTURE || field->kind == KIND_FONT)
        return !is_plain(text) || state->reader->follow(field->kind, text, NULL, path, state->reader->context);
    if (object == &mote_format_emitter && strcmp(field->key, "name") == 0)
        json_object_set_new(emitter_at(state, path->parent), "name", json_string(text));
    if (object == &mote_format_sub_emitter && strcmp(field->key, "emitter") == 0) {
        json_t *links = json_object_get(emitter_at(state, path->parent->parent->parent), "sub_emitters");
        if (json_array_size(links) < MOTE_MAX_SUB_EMITTERS)
            json_array_append_new(links, json_pack("{ss ss}", "on", "birth", "emitter", text));
        state->linked = true;
    }
    return true;
}

static void see_list(const mote_field *field, size_t length, const mote_path *path, void *context)
{
    mote_glance *found = ((looking *)context)->found;
    if (path->parent) return;
    if (strcmp(field->key, "emitters") == 0) found->emitters = length;
    if (strcmp(field->key, "billboards") == 0) found->billboards = length;
    if (strcmp(field->key, "labels") == 0) found->labels = length;
}

static bool check_links(const looking *state)
{
    json_t *outline = json_pack("{si sO}", "mote", MOTE_FORMAT_VERSION, "emitters", state->emitters);
    mote_effect_file unused;
    const bool good = !outline || mote_read_effect_file(state->reader, outline, &unused);
    json_decref(outline);
    return good;
}

bool mote_glance_at(mote_bytes file, const mote_reader *reader, mote_glance *found)
{
    *found = (mote_glance){0};
    looking state = {reader, found, json_array(), false};
    mote_budget values = {0, UINT64_MAX, ""};
    mote_position position;
    const bool good = mote_scan_json(file, &values, &(mote_onlooker){see_string, see_list, &state}, &position,
                                     reader->error) &&
                      (!state.linked || check_links(&state));
    json_decref(state.emitters);
    return good;
}
