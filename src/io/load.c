/* A load has two passes. The first follows every reference, reading each effect file and each image's header,
 * so that a mistake or a passed limit is refused before any costly work. The second makes the textures and
 * effects, each before those that use it. Parsing is costly too, so once a load has grown large, the first pass
 * only glances at effect files, and the second parses them. */
#include "io/load.h"

#include "base/arena.h"
#include "io/glance.h"
#include "io/image.h"
#include "io/path.h"
#include "io/read.h"
#include "io/truetype.h"
#include "io/words.h"

/* What parses in about a tenth of a second. */
enum { QUICK_VALUES = 1 << 16, QUICK_BYTES = 4 << 20 };

/* What an effect holds, its children's included. */
typedef struct totals {
    uint64_t emitters, billboards, labels, children, depth;
} totals;

/* A file, or a texture's name. There is one of each in a load, however often it is used. */
typedef struct source {
    source_kind kind;
    const char *name;  /* the path to open, or the texture's name */
    const char *key;   /* the normalised path, or the texture's name */
    const char *place; /* the key's path at which `parent` first names it */
    struct source *parent, *next_in_bucket, *next_to_make;
    struct loader *loader;
    bool reading;
    mote_position position; /* of a syntax error */
    mote_buffer users;      /* the address of each pointer to set once it is made */

    mote_bytes bytes;
    size_t decoded_size;
    mote_texture *texture;
    mote_font *font;

    json_t *json;
    mote_effect_file file;
    totals totals;
    mote_effect *effect;
} source;

typedef struct loader {
    mote_load_def def;
    mote_error error;
    const source *culprit; /* the source that the error is in */
    mote_arena arena;
    bool making;
    source *buckets[256];
    source *to_make, **to_make_end;
    mote_budget sources, effect_bytes, json_values, image_bytes, pixel_bytes, font_bytes;
} loader;

/* ---- Memory that lasts for the load ---- */

static const char *keep(loader *load, const char *text)
{
    return mote_arena_copy(&load->arena, text, strlen(text) + 1, &load->error);
}

static void free_loader(loader *load)
{
    for (size_t i = 0; i < COUNT_OF(load->buckets); i++) {
        for (source *each = load->buckets[i]; each; each = each->next_in_bucket) {
            mote_buffer_free(&each->users, &load->def.allocator);
            mote_close_file(&load->def, &each->bytes);
            json_decref(each->json);
            mote_texture_release(each->texture);
            mote_font_release(each->font);
            mote_effect_release(each->effect);
        }
    }
    mote_arena_free(load->arena);
}

/* ---- Errors ---- */

static bool blame(const source *culprit)
{
    if (!culprit->loader->culprit) culprit->loader->culprit = culprit;
    return false;
}

/* The end of a long path says the most. */
static void say_name(mote_phrase *phrase, const source *named)
{
    const size_t most = 200;
    const char *name = named->name[0] ? named->name : "(memory)";
    if (strlen(name) > most) {
        mote_say(phrase, "...");
        for (name += strlen(name) - most; (*name & 0xc0) == 0x80;) name++;
    }
    mote_say_text(phrase, name, most);
}

/* Puts the way from the first file to the culprit before the cause. A long one loses its middle. */
static void name_the_chain(loader *load)
{
    mote_error *error = &load->error;
    bool gap = false;
    for (const source *link = load->culprit, *inner = NULL; link; inner = link, link = link->parent) {
        mote_phrase step = {""};
        say_name(&step, link);
        if (link->position.line) mote_say(&step, ":%zu:%zu", link->position.line, link->position.column);
        if (inner) mote_say(&step, ": %s", inner->place);
        size_t room = sizeof error->message - sizeof step.text;
        if (inner && link->parent && (gap || strlen(step.text) + strlen(error->message) > room))
            gap = true;
        else
            mote_set_error(error, error->code, "%s: %s%s", step.text, gap ? "...: " : "", error->message);
    }
}

/* ---- The first pass ---- */

static bool follow(mote_kind kind, const char *name, void *member, const mote_path *path, void *context);

static bool check_total(uint64_t count, int limit, const char *what, mote_error *error)
{
    return count <= (uint64_t)limit ||
           FAIL(error, MOTE_ERROR_LIMIT, "has %llu %s, counting those of its children, and the limit is %d",
                (unsigned long long)count, what, limit);
}

static bool refuse_depth(mote_error *error)
{
    return FAIL(error, MOTE_ERROR_LIMIT, "children are nested more than %d deep", MOTE_MAX_CHILD_DEPTH);
}

static bool open_source(source *file, mote_budget *budget)
{
    loader *load = file->loader;
    if (file->parent || !load->def.data)
        return mote_open_file(&load->def, file->name, budget, &file->bytes, &load->error);
    file->bytes = (mote_bytes){load->def.data, load->def.size, false};
    return mote_spend(budget, load->def.size, &load->error);
}

static bool parse_effect(source *effect)
{
    loader *load = effect->loader;
    effect->json = mote_parse_json(effect->bytes, &effect->position, &load->error);
    mote_close_file(&load->def, &effect->bytes);
    const mote_reader reader = {&load->arena, follow, effect, &load->error};
    return effect->json && mote_read_effect_file(&reader, effect->json, &effect->file);
}

static bool read_effect(source *effect)
{
    loader *load = effect->loader;
    mote_error *error = &load->error;
    size_t depth = 0;
    for (const source *outer = effect->parent; outer; outer = outer->parent) depth++;
    if (depth > MOTE_MAX_CHILD_DEPTH) return refuse_depth(error);

    if (!open_source(effect, &load->effect_bytes) ||
        !mote_scan_json(effect->bytes, &load->json_values, NULL, &effect->position, error))
        return false;
    mote_glance own;
    if (load->json_values.used > QUICK_VALUES || load->effect_bytes.used > QUICK_BYTES) {
        if (!mote_glance_at(effect->bytes, &(mote_reader){&load->arena, follow, effect, error}, &own))
            return false;
    } else {
        if (!parse_effect(effect)) return false;
        const mote_effect_def *def = &effect->file.def;
        own = (mote_glance){def->emitter_count, def->billboard_count, def->label_count};
    }

    totals *sum = &effect->totals;
    sum->emitters += own.emitters;
    sum->billboards += own.billboards;
    sum->labels += own.labels;
    if (sum->depth > MOTE_MAX_CHILD_DEPTH) return refuse_depth(error);
    return check_total(sum->emitters, MOTE_MAX_EMITTERS, "emitters", error) &&
           check_total(sum->billboards, MOTE_MAX_BILLBOARDS, "billboards", error) &&
           check_total(sum->labels, MOTE_MAX_LABELS, "labels", error) &&
           check_total(sum->children, MOTE_MAX_CHILDREN, "children", error);
}

static bool read_image(source *image)
{
    loader *load = image->loader;
    return open_source(image, &load->image_bytes) &&
           mote_measure_image(image->bytes, &image->decoded_size, &load->error) &&
           mote_spend(&load->pixel_bytes, image->decoded_size, &load->error);
}

static bool read_font(source *font)
{
    loader *load = font->loader;
    if (!open_source(font, &load->font_bytes)) return false;
    font->font = mote_decode_font(font->bytes, &load->def.allocator, &load->error);
    mote_close_file(&load->def, &font->bytes);
    return font->font != NULL;
}

static source **bucket_of(loader *load, const char *key)
{
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (; *key; key++) hash = (hash ^ (unsigned char)*key) * 16777619u;
    return &load->buckets[hash % COUNT_OF(load->buckets)];
}

/* Reads it, unless the load has met it before. `parent` and `path` say where it is named. */
static source *find_source(loader *load, source_kind kind, const char *name, source *parent,
                           const mote_path *path)
{
    bool file = kind == SOURCE_EFFECT || kind == SOURCE_IMAGE || kind == SOURCE_FONT;
    char joined[MOTE_MAX_PATH], key[MOTE_MAX_PATH];
    if (file) {
        if (!mote_join_path(joined, parent ? parent->name : "", name, &load->error)) {
            mote_set_error_at(&load->error, load->error.code, path, "%s", load->error.message);
            return NULL;
        }
        mote_normalize_path(memcpy(key, joined, strlen(joined) + 1));
    }
    /* The system is left to resolve "..", which after a symbolic link leads somewhere else. */
    const char *to_open = load->def.files.open ? key : joined;
    source wanted = {.kind = kind,
                     .name = file ? to_open : name,
                     .key = file ? key : name,
                     .parent = parent,
                     .loader = load,
                     .reading = true};
    source **bucket = bucket_of(load, wanted.key);
    for (source *known = *bucket; known; known = known->next_in_bucket)
        if (known->kind == kind && strcmp(known->key, wanted.key) == 0) return known;

    if (load->making) {
        /* A glance misses a name only if it is far too long, or if Jansson had no memory to decode it. */
        mote_set_error_at(&load->error, MOTE_ERROR_LIMIT, path, "the name is too long, or memory ran out");
        return NULL;
    }

    mote_phrase place = {""};
    mote_say_path(&place, path);
    wanted.name = keep(load, wanted.name);
    wanted.key = keep(load, wanted.key);
    wanted.place = keep(load, place.text);
    if (!wanted.name || !wanted.key || !wanted.place) return NULL;
    source *added = mote_arena_copy(&load->arena, &wanted, sizeof wanted, &load->error);
    if (!added) return NULL;
    added->next_in_bucket = *bucket;
    *bucket = added;

    if (!mote_spend(&load->sources, 1, &load->error) || (kind == SOURCE_EFFECT && !read_effect(added)) ||
        (kind == SOURCE_IMAGE && !read_image(added)) || (kind == SOURCE_FONT && !read_font(added))) {
        blame(added);
        return NULL;
    }
    added->reading = false;
    *load->to_make_end = added;
    load->to_make_end = &added->next_to_make;
    return added;
}

static bool check_builtin(const char *name, const mote_path *path, mote_error *error)
{
    for (size_t i = 0; mote_texture_builtin_name(i); i++)
        if (strcmp(mote_texture_builtin_name(i), name) == 0) return true;
    mote_guess guess = {.wrong = name};
    mote_phrase cause = {"no built-in texture is called \""};
    mote_say_text(&cause, name, 40);
    for (size_t i = 0; mote_texture_builtin_name(i); i++) {
        mote_consider(&guess, mote_texture_builtin_name(i));
        mote_say(&cause, "%s%s", i ? ", " : "\" (there are ", mote_texture_builtin_name(i));
    }
    mote_say(&cause, ")");
    mote_say_guess(&cause, &guess);
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "%s", cause.text);
}

static bool take_prefix(const char **name, const char *prefix)
{
    if (strncmp(*name, prefix, strlen(prefix)) != 0) return false;
    *name += strlen(prefix);
    return true;
}

static bool follow(mote_kind kind, const char *name, void *member, const mote_path *path, void *context)
{
    source *parent = context;
    loader *load = parent->loader;
    source_kind sort = kind == KIND_EFFECT              ? SOURCE_EFFECT
                       : kind == KIND_FONT              ? SOURCE_FONT
                       : take_prefix(&name, "builtin:") ? SOURCE_BUILTIN
                       : take_prefix(&name, "host:")    ? SOURCE_HOST
                                                        : SOURCE_IMAGE;
    if (sort == SOURCE_BUILTIN && !check_builtin(name, path, &load->error)) return false;
    if (sort == SOURCE_HOST && !name[0])
        return FAIL_AT(&load->error, MOTE_ERROR_INVALID, path, "expected a name after \"host:\"");
    source *found = find_source(load, sort, name, parent, path);
    if (!found) return false;
    if (found->reading) {
        mote_phrase shown = {""};
        say_name(&shown, found);
        return FAIL_AT(&load->error, MOTE_ERROR_INVALID, path, "a cycle: %s contains itself", shown.text);
    }
    if (sort == SOURCE_EFFECT) {
        parent->totals.emitters += found->totals.emitters;
        parent->totals.billboards += found->totals.billboards;
        parent->totals.labels += found->totals.labels;
        parent->totals.children += found->totals.children + 1;
        if (parent->totals.depth <= found->totals.depth) parent->totals.depth = found->totals.depth + 1;
    }
    if (!member) return true;
    void **user = mote_buffer_push(&found->users, sizeof *user, &load->def.allocator, &load->error);
    if (!user) return false;
    *user = member;
    /* Until it is made, any pointer but NULL tells validation that it was given. */
    memcpy(member, &(void *){found}, sizeof(void *));
    return true;
}

/* ---- The second pass ---- */

static void *made_of(const source *each)
{
    return each->effect ? (void *)each->effect : each->font ? (void *)each->font : (void *)each->texture;
}

static bool make(source *each)
{
    loader *load = each->loader;
    const mote_allocator *allocator = &load->def.allocator;
    switch (each->kind) {
    case SOURCE_EFFECT:
        each->file.def.allocator = *allocator;
        each->effect = mote_effect_create(&each->file.def, &load->error);
        break;
    case SOURCE_IMAGE:
        each->texture = mote_decode_image(each->bytes, each->decoded_size, allocator, &load->error);
        mote_close_file(&load->def, &each->bytes);
        break;
    case SOURCE_FONT: break; /* checking one is all of making it */
    case SOURCE_BUILTIN: each->texture = mote_texture_builtin(each->name, allocator, &load->error); break;
    case SOURCE_HOST: each->texture = mote_texture_host(each->name, allocator, &load->error); break;
    }
    void *made = made_of(each);
    if (!made) return blame(each);
    void **users = each->users.data;
    for (size_t i = 0; i < each->users.size / sizeof *users; i++) memcpy(users[i], &made, sizeof made);
    return true;
}

/* ---- The calls ---- */

static source *run(loader *load, const mote_load_def *def, source_kind kind)
{
    if (!mote_read_def(&load->def, sizeof load->def, def, "mote_default_load_def", &load->error)) return NULL;
    load->arena.allocator = load->def.allocator = mote_choose_allocator(&load->def.allocator);
    if (!load->def.path) load->def.path = "";
    if (!load->def.path[0] && !load->def.data) {
        mote_set_error(&load->error, MOTE_ERROR_INVALID, "nothing to load: there is no path and no data");
        return NULL;
    }
    source *first = find_source(load, kind, load->def.path, NULL, NULL);
    load->making = true;
    for (source *each = load->to_make; first && each; each = each->next_to_make) {
        if (each->kind != SOURCE_EFFECT || each->json || parse_effect(each)) continue;
        blame(each);
        return NULL;
    }
    for (source *each = load->to_make; first && each; each = each->next_to_make)
        if (!make(each)) return NULL;
    return first;
}

static bool show_parts(loader *load, mote_parts_reader *read, void *context)
{
    size_t count = 0;
    for (const source *each = load->to_make; each; each = each->next_to_make) count++;
    mote_part *parts = mote_arena_take(&load->arena, count * sizeof *parts, &load->error), *part = parts;
    if (!parts) return false;
    for (const source *each = load->to_make; each; each = each->next_to_make)
        *part++ = (mote_part){each->kind, each->name, made_of(each), &each->file};
    read(parts, count, context);
    return true;
}

/* Returns the effect, the font or the texture. `read` may be NULL. */
static void *load_one(const mote_load_def *def, source_kind kind, mote_parts_reader *read, void *context,
                      mote_error *error)
{
    loader load = {.def = mote_default_load_def(),
                   .sources = {0, MOTE_MAX_FILES, "different files and textures"},
                   .effect_bytes = {0, MOTE_MAX_EFFECT_BYTES, "bytes of effect files"},
                   .json_values = {0, MOTE_MAX_JSON_VALUES, "JSON values"},
                   .font_bytes = {0, MOTE_MAX_FONT_BYTES, "bytes of font files"},
                   .image_bytes = {0, MOTE_MAX_IMAGE_BYTES, "bytes of image files"},
                   .pixel_bytes = {0, MOTE_MAX_IMAGE_BYTES, "bytes of decoded images"}};
    load.to_make_end = &load.to_make;
    const source *first = run(&load, def, kind);
    void *made = NULL;
    if (!first || (read && !show_parts(&load, read, context))) {
        name_the_chain(&load);
        if (error) *error = load.error;
    } else {
        made = kind == SOURCE_EFFECT ? (void *)mote_effect_retain(first->effect)
               : kind == SOURCE_FONT ? (void *)mote_font_retain(first->font)
                                     : (void *)mote_texture_retain(first->texture);
        if (kind == SOURCE_EFFECT && load.def.preview) *load.def.preview = first->file.preview;
        mote_clear_error(error);
    }
    free_loader(&load);
    return made;
}

mote_effect *mote_effect_load_with(const mote_load_def *def, mote_error *error)
{
    return load_one(def, SOURCE_EFFECT, NULL, NULL, error);
}

bool mote_load_parts(const mote_load_def *def, mote_parts_reader *read, void *context, mote_error *error)
{
    mote_effect *effect = load_one(def, SOURCE_EFFECT, read, context, error);
    const bool loaded = effect != NULL;
    mote_effect_release(effect);
    return loaded;
}

mote_texture *mote_texture_load_with(const mote_load_def *def, mote_error *error)
{
    return load_one(def, SOURCE_IMAGE, NULL, NULL, error);
}

mote_effect *mote_effect_load(const char *path, mote_error *error)
{
    mote_load_def def = mote_default_load_def();
    def.path = path;
    return mote_effect_load_with(&def, error);
}

mote_texture *mote_texture_load(const char *path, mote_error *error)
{
    mote_load_def def = mote_default_load_def();
    def.path = path;
    return mote_texture_load_with(&def, error);
}

mote_font *mote_font_load_with(const mote_load_def *def, mote_error *error)
{
    return load_one(def, SOURCE_FONT, NULL, NULL, error);
}

mote_font *mote_font_load(const char *path, mote_error *error)
{
    mote_load_def def = mote_default_load_def();
    def.path = path;
    return mote_font_load_with(&def, error);
}
