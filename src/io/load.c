/* Loading has two passes. The first follows every reference, parsing each effect and mesh file and reading each
 * image's header, so that an error or an exceeded limit is found before any costly work. The second creates the
 * textures, meshes and effects, each before those that use it. */
#include "io/load.h"

#include "base/arena.h"
#include "effect/scatter.h"
#include "io/deserialize.h"
#include "io/image.h"
#include "io/json.h"
#include "io/obj.h"
#include "io/path.h"
#include "io/truetype.h"

/* What an effect holds, counting its children. A scatter that is not a field counts as all its billboards. */
typedef struct totals {
    uint64_t emitters, billboards, field_members, labels, label_bytes, children, depth;
} totals;

/* An effect, image, mesh or font file, or a named texture. Each is loaded once, however often it is used. */
typedef struct asset {
    asset_kind kind;
    const char *name;      /* the path to open, or the texture's name */
    const char *key;       /* the normalised path, or the texture's name */
    const char *json_path; /* the JSON path at which `parent` first refers to it */
    struct asset *parent, *next_in_bucket, *next_to_create;
    struct loader *loader;
    bool reading;
    mote_position position; /* of a syntax error */
    mote_buffer references; /* the address of each pointer to patch once it is created */

    mote_bytes bytes;
    size_t closed_size; /* of an image file that was closed after the first pass; otherwise 0 */
    size_t decoded_size;
    mote_texture *texture;
    mote_font *font;
    mote_mesh_def arrays;
    mote_mesh *mesh;

    json_t *json;
    mote_effect_file file;
    totals totals;
    mote_effect *effect;
} asset;

typedef struct loader {
    mote_load_def def;
    mote_error error;
    const asset *failed; /* the asset that the error is in */
    mote_arena arena;
    asset *buckets[256];
    asset *to_create, **to_create_end;
    mote_budget assets, effect_bytes, json_values, image_bytes, pixel_bytes, font_bytes, mesh_bytes,
        vertex_bytes;
} loader;

/* ---- Memory that lasts for the load ---- */

static const char *copy_string(loader *load, const char *text)
{
    return mote_arena_copy(&load->arena, text, strlen(text) + 1, &load->error);
}

static void free_loader(loader *load)
{
    for (size_t i = 0; i < COUNT_OF(load->buckets); i++) {
        for (asset *each = load->buckets[i]; each; each = each->next_in_bucket) {
            mote_buffer_free(&each->references, &load->def.allocator);
            mote_close_file(&load->def, &each->bytes);
            json_decref(each->json);
            mote_texture_release(each->texture);
            mote_font_release(each->font);
            mote_mesh_release(each->mesh);
            mote_effect_release(each->effect);
        }
    }
    mote_arena_free(load->arena);
}

/* ---- Errors ---- */

static bool mark_failed(const asset *failed)
{
    if (!failed->loader->failed) failed->loader->failed = failed;
    return false;
}

/* A long path is cut at its start, to keep the file name. */
static void append_asset_name(mote_message *phrase, const asset *named)
{
    const size_t most = 200;
    const char *name = named->name[0] ? named->name : "(memory)";
    if (strlen(name) > most) {
        mote_append(phrase, "...");
        for (name += strlen(name) - most; (*name & 0xc0) == 0x80;) name++;
    }
    mote_append_text(phrase, name, most);
}

/* Prefixes the error with the chain of files that leads to the failed one. A long chain loses its middle. */
static void add_error_context(loader *load)
{
    mote_error *error = &load->error;
    bool gap = false;
    for (const asset *link = load->failed, *inner = NULL; link; inner = link, link = link->parent) {
        mote_message step = {""};
        append_asset_name(&step, link);
        if (link->position.line) mote_append(&step, ":%zu", link->position.line);
        if (link->position.line && link->kind != ASSET_MESH) mote_append(&step, ":%zu", link->position.column);
        if (inner) mote_append(&step, ": %s", inner->json_path);
        size_t room = sizeof error->message - sizeof step.text;
        if (inner && link->parent && (gap || strlen(step.text) + strlen(error->message) > room))
            gap = true;
        else
            mote_set_error(error, error->code, "%s: %s%s", step.text, gap ? "...: " : "", error->message);
    }
}

/* ---- The first pass ---- */

static bool resolve(mote_kind kind, const char *name, void *member, const mote_path *path, void *context);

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

static bool open_asset(asset *file, mote_budget *budget)
{
    loader *load = file->loader;
    if (file->parent || !load->def.data)
        return mote_open_file(&load->def, file->name, budget, &file->bytes, &load->error);
    file->bytes = (mote_bytes){load->def.data, load->def.size, false};
    return mote_charge(budget, load->def.size, &load->error);
}

/* The effect's children have been read and counted, but not created. */
static bool count_totals(asset *effect)
{
    const mote_effect_def *def = &effect->file.def;
    totals *sum = &effect->totals;
    *sum = (totals){.emitters = def->emitter_count, .labels = def->label_count, .children = def->child_count};
    for (size_t i = 0; i < def->billboard_count; i++) {
        const mote_billboard_def *billboard = &def->billboards[i];
        const bool scattered = billboard_is_scattered(billboard);
        const bool is_field = scattered && !mote_billboard_obstacle(billboard);
        const uint32_t most = scattered ? scatter_max_members(&billboard->scatter, def->up) : 1;
        sum->field_members += is_field ? most : 0;
        sum->billboards += is_field ? 1 : most;
    }
    for (size_t i = 0; i < def->label_count; i++)
        if (def->labels[i].text) sum->label_bytes += strlen(def->labels[i].text);
    for (size_t i = 0; i < def->child_count; i++) {
        const asset *child = (const void *)def->children[i].effect; /* the placeholder that `resolve` stored */
        sum->emitters += child->totals.emitters;
        sum->billboards += child->totals.billboards;
        sum->field_members += child->totals.field_members;
        sum->labels += child->totals.labels;
        sum->label_bytes += child->totals.label_bytes;
        sum->children += child->totals.children;
        if (sum->depth <= child->totals.depth) sum->depth = child->totals.depth + 1;
    }
    mote_error *error = &effect->loader->error;
    if (sum->depth > MOTE_MAX_CHILD_DEPTH) return refuse_depth(error);
    return check_total(sum->emitters, MOTE_MAX_EMITTERS, "emitters", error) &&
           check_total(sum->billboards, MOTE_MAX_BILLBOARDS, "billboards", error) &&
           check_total(sum->labels, MOTE_MAX_LABELS, "labels", error) &&
           check_total(sum->children, MOTE_MAX_CHILDREN, "children", error) &&
           check_total(sum->field_members, MOTE_MAX_MEMBERS, "members of fields", error) &&
           check_total(sum->label_bytes, MOTE_MAX_LABEL_BYTES, "bytes of text in labels", error);
}

static bool read_effect(asset *effect)
{
    loader *load = effect->loader;
    size_t depth = 0;
    for (const asset *outer = effect->parent; outer; outer = outer->parent) depth++;
    if (depth > MOTE_MAX_CHILD_DEPTH) return refuse_depth(&load->error);

    if (!open_asset(effect, &load->effect_bytes)) return false;
    effect->json = mote_parse_json(effect->bytes, &load->json_values, &effect->position, &load->error);
    mote_close_file(&load->def, &effect->bytes);
    const mote_reader reader = {&load->arena, resolve, effect, &load->error};
    if (!effect->json || !mote_read_effect_file(&reader, effect->json, &effect->file)) return false;
    char stem[MOTE_MAX_PATH];
    mote_path_stem(stem, effect->name);
    effect->file.def.name = copy_string(load, stem);
    return effect->file.def.name && count_totals(effect);
}

/* Once the image files add up to much, the second pass reads them again, so that a refusal has not held them
 * all. What the game's callbacks open may cost it no memory, and stays open. */
static bool read_image(asset *image)
{
    enum { MAX_HELD_BYTES = 16 << 20 };
    loader *load = image->loader;
    if (!open_asset(image, &load->image_bytes) ||
        !mote_measure_image(image->bytes, &image->decoded_size, &load->error))
        return false;
    if (image->parent && !load->def.files.open && load->image_bytes.used > MAX_HELD_BYTES) {
        image->closed_size = image->bytes.size;
        mote_close_file(&load->def, &image->bytes);
    }
    return mote_charge(&load->pixel_bytes, image->decoded_size, &load->error);
}

static bool read_font(asset *font)
{
    loader *load = font->loader;
    if (!open_asset(font, &load->font_bytes)) return false;
    font->font = mote_decode_font(font->bytes, &load->def.allocator, &load->error);
    mote_close_file(&load->def, &font->bytes);
    return font->font != NULL;
}

static bool read_mesh(asset *mesh)
{
    loader *load = mesh->loader;
    if (!open_asset(mesh, &load->mesh_bytes)) return false;
    const mote_obj_limits limits = {MOTE_MAX_MESH_VERTICES, MOTE_MAX_MESH_TRIANGLES};
    mote_obj obj;
    const bool parsed =
        mote_parse_obj(mesh->bytes, limits, &load->arena, &obj, &mesh->position.line, &load->error);
    mote_close_file(&load->def, &mesh->bytes);
    mesh->arrays = obj.mesh;
    return parsed && mote_charge(&load->vertex_bytes,
                                 obj.mesh.vertex_count * sizeof(mote_mesh_vertex) +
                                     obj.mesh.triangle_count * sizeof(mote_triangle),
                                 &load->error);
}

static bool read_asset(asset *added)
{
    switch (added->kind) {
    case ASSET_EFFECT: return read_effect(added);
    case ASSET_IMAGE: return read_image(added);
    case ASSET_FONT: return read_font(added);
    case ASSET_MESH: return read_mesh(added);
    default: return true;
    }
}

static asset **bucket_of(loader *load, const char *key)
{
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (; *key; key++) hash = (hash ^ (unsigned char)*key) * 16777619u;
    return &load->buckets[hash % COUNT_OF(load->buckets)];
}

/* Returns the cached asset, or reads it. `parent` and `path` say where it is referred to. */
static asset *find_asset(loader *load, asset_kind kind, const char *name, asset *parent, const mote_path *path)
{
    bool file = kind != ASSET_BUILTIN && kind != ASSET_HOST;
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
    asset wanted = {.kind = kind,
                    .name = file ? to_open : name,
                    .key = file ? key : name,
                    .parent = parent,
                    .loader = load,
                    .reading = true};
    asset **bucket = bucket_of(load, wanted.key);
    for (asset *known = *bucket; known; known = known->next_in_bucket)
        if (known->kind == kind && strcmp(known->key, wanted.key) == 0) return known;

    mote_message json_path = {""};
    mote_append_path(&json_path, path);
    wanted.name = copy_string(load, wanted.name);
    wanted.key = copy_string(load, wanted.key);
    wanted.json_path = copy_string(load, json_path.text);
    if (!wanted.name || !wanted.key || !wanted.json_path) return NULL;
    asset *added = mote_arena_copy(&load->arena, &wanted, sizeof wanted, &load->error);
    if (!added) return NULL;
    added->next_in_bucket = *bucket;
    *bucket = added;

    if (!mote_charge(&load->assets, 1, &load->error) || !read_asset(added)) {
        mark_failed(added);
        return NULL;
    }
    added->reading = false;
    *load->to_create_end = added;
    load->to_create_end = &added->next_to_create;
    return added;
}

static bool check_builtin(const char *name, const mote_path *path, mote_error *error)
{
    for (size_t i = 0; mote_texture_builtin_name(i); i++)
        if (strcmp(mote_texture_builtin_name(i), name) == 0) return true;
    mote_suggestion guess = {.wrong = name};
    mote_message cause = {"no built-in texture is called \""};
    mote_append_text(&cause, name, 40);
    for (size_t i = 0; mote_texture_builtin_name(i); i++) {
        mote_suggestion_consider(&guess, mote_texture_builtin_name(i));
        mote_append(&cause, "%s%s", i ? ", " : "\" (there are ", mote_texture_builtin_name(i));
    }
    mote_append(&cause, ")");
    mote_append_suggestion(&cause, &guess);
    return FAIL_AT(error, MOTE_ERROR_INVALID, path, "%s", cause.text);
}

static bool skip_prefix(const char **name, const char *prefix)
{
    if (strncmp(*name, prefix, strlen(prefix)) != 0) return false;
    *name += strlen(prefix);
    return true;
}

static bool resolve(mote_kind kind, const char *name, void *member, const mote_path *path, void *context)
{
    asset *parent = context;
    loader *load = parent->loader;
    asset_kind type = kind == KIND_EFFECT              ? ASSET_EFFECT
                      : kind == KIND_FONT              ? ASSET_FONT
                      : kind == KIND_MESH              ? ASSET_MESH
                      : skip_prefix(&name, "builtin:") ? ASSET_BUILTIN
                      : skip_prefix(&name, "host:")    ? ASSET_HOST
                                                       : ASSET_IMAGE;
    if (type == ASSET_BUILTIN && !check_builtin(name, path, &load->error)) return false;
    if (type == ASSET_HOST && !name[0])
        return FAIL_AT(&load->error, MOTE_ERROR_INVALID, path, "expected a name after \"host:\"");
    asset *found = find_asset(load, type, name, parent, path);
    if (!found) return false;
    if (found->reading) {
        mote_message shown = {""};
        append_asset_name(&shown, found);
        return FAIL_AT(&load->error, MOTE_ERROR_INVALID, path, "a cycle: %s contains itself", shown.text);
    }
    void **reference =
        mote_buffer_push(&found->references, sizeof *reference, &load->def.allocator, &load->error);
    if (!reference) return false;
    *reference = member;
    /* A placeholder until the asset is created, which shows validation that the key was given. */
    memcpy(member, &(void *){found}, sizeof(void *));
    return true;
}

/* ---- The second pass ---- */

static void *object_of(const asset *each)
{
    switch (each->kind) {
    case ASSET_EFFECT: return each->effect;
    case ASSET_FONT: return each->font;
    case ASSET_MESH: return each->mesh;
    default: return each->texture;
    }
}

static void *retain_object(const asset *each)
{
    switch (each->kind) {
    case ASSET_EFFECT: return mote_effect_retain(each->effect);
    case ASSET_FONT: return mote_font_retain(each->font);
    case ASSET_MESH: return mote_mesh_retain(each->mesh);
    default: return mote_texture_retain(each->texture);
    }
}

static bool reopen_image(asset *image)
{
    loader *load = image->loader;
    const mote_load_def unreported = {.allocator = load->def.allocator};
    load->image_bytes.used -= image->closed_size;
    size_t decoded_size;
    return mote_open_file(&unreported, image->name, &load->image_bytes, &image->bytes, &load->error) &&
           mote_measure_image(image->bytes, &decoded_size, &load->error) &&
           (decoded_size == image->decoded_size ||
            FAIL(&load->error, MOTE_ERROR_FILE, "changed while it was being read"));
}

static bool create_asset(asset *each)
{
    loader *load = each->loader;
    const mote_allocator *allocator = &load->def.allocator;
    switch (each->kind) {
    case ASSET_EFFECT:
        each->file.def.allocator = *allocator;
        each->effect = mote_effect_create(&each->file.def, &load->error);
        break;
    case ASSET_IMAGE:
        if (each->closed_size && !reopen_image(each)) break;
        each->texture = mote_decode_image(each->bytes, each->decoded_size, allocator, &load->error);
        mote_close_file(&load->def, &each->bytes);
        break;
    case ASSET_MESH:
        each->arrays.allocator = *allocator;
        each->mesh = mote_mesh_create(&each->arrays, &load->error);
        break;
    case ASSET_FONT: break; /* created in the first pass */
    case ASSET_BUILTIN: each->texture = mote_texture_builtin(each->name, allocator, &load->error); break;
    case ASSET_HOST: each->texture = mote_texture_host(each->name, allocator, &load->error); break;
    }
    void *object = object_of(each);
    if (!object) return mark_failed(each);
    void **references = each->references.data;
    for (size_t i = 0; i < each->references.size / sizeof *references; i++)
        memcpy(references[i], &object, sizeof object);
    return true;
}

/* ---- Public functions ---- */

mote_load_def mote_default_load_def(void)
{
    return (mote_load_def){.struct_size = sizeof(mote_load_def)};
}

static asset *load_all(loader *load, const mote_load_def *def, asset_kind kind)
{
    if (!mote_read_def(&load->def, sizeof load->def, def, "mote_default_load_def", &load->error)) return NULL;
    load->arena.allocator = load->def.allocator = mote_choose_allocator(&load->def.allocator);
    if (!load->def.path) load->def.path = "";
    if (!load->def.path[0] && !load->def.data) {
        mote_set_error(&load->error, MOTE_ERROR_INVALID, "nothing to load: there is no path and no data");
        return NULL;
    }
    asset *first = find_asset(load, kind, load->def.path, NULL, NULL);
    for (asset *each = load->to_create; first && each; each = each->next_to_create)
        if (!create_asset(each)) return NULL;
    return first;
}

static bool visit_assets(loader *load, mote_asset_visitor *visit, void *context)
{
    size_t count = 0;
    for (const asset *each = load->to_create; each; each = each->next_to_create) count++;
    mote_asset *list = mote_arena_alloc(&load->arena, count * sizeof *list, &load->error), *item = list;
    if (!list) return false;
    for (const asset *each = load->to_create; each; each = each->next_to_create)
        *item++ = (mote_asset){each->kind, each->name, object_of(each), &each->file, &each->arrays};
    visit(list, count, context);
    return true;
}

/* Returns the effect, the font, the mesh or the texture. `visit` may be NULL. */
static void *load_file(const mote_load_def *def, asset_kind kind, mote_asset_visitor *visit, void *context,
                       mote_error *error)
{
    loader load = {.def = mote_default_load_def(),
                   .assets = {0, MOTE_MAX_FILES, "different files and textures"},
                   .effect_bytes = {0, MOTE_MAX_EFFECT_BYTES, "bytes of effect files"},
                   .json_values = {0, MOTE_MAX_JSON_VALUES, "JSON values"},
                   .font_bytes = {0, MOTE_MAX_FONT_BYTES, "bytes of font files"},
                   .mesh_bytes = {0, MOTE_MAX_MESH_BYTES, "bytes of mesh files"},
                   .vertex_bytes = {0, MOTE_MAX_MESH_BYTES, "bytes of vertices and triangles"},
                   .image_bytes = {0, MOTE_MAX_IMAGE_BYTES, "bytes of image files"},
                   .pixel_bytes = {0, MOTE_MAX_IMAGE_BYTES, "bytes of decoded images"}};
    load.to_create_end = &load.to_create;
    const asset *first = load_all(&load, def, kind);
    void *object = NULL;
    if (!first || (visit && !visit_assets(&load, visit, context))) {
        add_error_context(&load);
        if (error) *error = load.error;
    } else {
        object = retain_object(first);
        if (kind == ASSET_EFFECT && load.def.preview) *load.def.preview = first->file.preview;
        mote_clear_error(error);
    }
    free_loader(&load);
    return object;
}

mote_effect *mote_effect_load_with(const mote_load_def *def, mote_error *error)
{
    return load_file(def, ASSET_EFFECT, NULL, NULL, error);
}

bool mote_visit_assets(const mote_load_def *def, mote_asset_visitor *visit, void *context, mote_error *error)
{
    mote_effect *effect = load_file(def, ASSET_EFFECT, visit, context, error);
    const bool loaded = effect != NULL;
    mote_effect_release(effect);
    return loaded;
}

mote_texture *mote_texture_load_with(const mote_load_def *def, mote_error *error)
{
    return load_file(def, ASSET_IMAGE, NULL, NULL, error);
}

mote_effect *mote_effect_load(const char *path, mote_error *error)
{
    return mote_effect_load_with(&(mote_load_def){sizeof(mote_load_def), .path = path}, error);
}

mote_texture *mote_texture_load(const char *path, mote_error *error)
{
    return mote_texture_load_with(&(mote_load_def){sizeof(mote_load_def), .path = path}, error);
}

mote_font *mote_font_load_with(const mote_load_def *def, mote_error *error)
{
    return load_file(def, ASSET_FONT, NULL, NULL, error);
}

mote_font *mote_font_load(const char *path, mote_error *error)
{
    return mote_font_load_with(&(mote_load_def){sizeof(mote_load_def), .path = path}, error);
}

mote_mesh *mote_mesh_load_with(const mote_load_def *def, mote_error *error)
{
    return load_file(def, ASSET_MESH, NULL, NULL, error);
}

mote_mesh *mote_mesh_load(const char *path, mote_error *error)
{
    return mote_mesh_load_with(&(mote_load_def){sizeof(mote_load_def), .path = path}, error);
}
