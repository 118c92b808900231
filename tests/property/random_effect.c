#include "property/random_effect.h"

#include "format/table.h"
#include "support/check.h"

#include <stdio.h>

enum { MOST_ITEMS = 3, MOST_USES = 4096, LARGEST_STRUCT = 4096, REPAIRS = 48, MOST_PARTICLES = 6000 };

const char *const random_names[4] = {"a", "b", "c", "d"};

/* A key that was given, and for an enum its value. */
typedef struct use {
    const mote_row *row;
    int value;
} use;

typedef struct use_set {
    use items[MOST_USES];
    size_t count;
} use_set;

typedef struct generator {
    rng *r;
    const assets *available;
    double density; /* the chance that an optional key is given */
    mote_effect_file file;
    use_set uses;
    size_t used;
    _Alignas(16) char memory[1 << 20];
} generator;

static use_set all_uses;

static bool has_use(const use_set *set, use wanted)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i].row == wanted.row && set->items[i].value == wanted.value) return true;
    return false;
}

static void add_use(use_set *set, use added)
{
    require(set->count < MOST_USES);
    if (!has_use(set, added)) set->items[set->count++] = added;
}

static void *allocate(generator *g, size_t size)
{
    void *memory = g->memory + g->used;
    g->used += (size + 15) / 16 * 16;
    require(g->used <= sizeof g->memory);
    return memory;
}

/* Log-uniform, up to what an effect of a few metres and seconds would have in the row's unit. */
static double random_number(rng *r, const mote_row *row)
{
    static const struct {
        const char *unit;
        double most;
    } sizes[] = {{"s", 2}, {"1/s", 400}, {"1/m", 20}, {"degrees", 360}, {"degrees/s", 720}, {"pixels", 60}};
    double most = 6;
    for (size_t i = 0; row->unit && i < LENGTH(sizes); i++)
        if (strcmp(row->unit, sizes[i].unit) == 0) most = sizes[i].most;
    if (row->kind == KIND_INT && chance(r, 0.4)) most = 300;
    double value = chance(r, 0.1) ? (double)random_below(r, 2)
                                  : fmin(most, row->limits.max) * pow(30, -random_between(r, 0, 1));
    if (row->limits.min < 0 && chance(r, 0.5)) value = -value;
    return fmax(row->limits.min, fmin(value, row->limits.max));
}

static void random_floats(rng *r, const mote_row *row, float *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) floats[i] = (float)random_number(r, row);
}

static void random_channels(rng *r, float *channels, size_t count)
{
    for (size_t i = 0; i < count; i++) channels[i] = chance(r, 0.3) ? 1 : (float)random_between(r, 0, 1);
}

static mote_span random_curve(generator *g, const mote_row *row)
{
    const size_t count = 1 + random_below(g->r, 4), width = mote_item_size(row) / sizeof(float);
    float *keys = allocate(g, count * width * sizeof *keys), t = 0;
    for (float *key = keys; key < keys + count * width; key += width) {
        if (chance(g->r, 0.7)) t = fminf(t + (float)random_between(g->r, 0, 0.7), 1);
        key[0] = t;
        if (row->kind == KIND_CURVE)
            random_floats(g->r, row, key + 1, 1);
        else
            random_channels(g->r, key + 1, 4);
    }
    return (mote_span){keys, count};
}

static mote_span random_array(generator *g, const mote_row *row)
{
    const size_t count = chance(g->r, 0.5) ? 4 : 6;
    void *items = allocate(g, count * mote_item_size(row));
    if (row->flags & KEY_INDICES)
        for (size_t i = 0; i < count * row->width; i++)
            ((uint32_t *)items)[i] = (uint32_t)random_below(g->r, 4);
    else
        random_floats(g->r, row, items, count * row->width);
    return (mote_span){items, count};
}

static int random_choice(const generator *g, const mote_row *row)
{
    const size_t count = mote_name_count(row), first = random_below(g->r, count);
    if (g->available->prefers_unused && chance(g->r, 0.5))
        for (size_t i = 0; i < count; i++) {
            const int value = (int)((first + i) % count);
            if (!has_use(&all_uses, (use){row, value})) return value;
        }
    return (int)first;
}

static void set_random_value(generator *g, const mote_row *row, char *owner);

/* Gives a new object its type and the keys that it cannot do without. */
static void set_required(generator *g, const mote_object *object, char *value)
{
    const mote_row *type = mote_type_row(object);
    if (type) set_random_value(g, type, value);
    for (const mote_row *row = object->rows; row < object->rows + object->row_count; row++)
        if (row != type && row->flags & KEY_REQUIRED && mote_row_applies(object, row, value))
            set_random_value(g, row, value);
}

/* A list gets one more item. */
static void set_random_value(generator *g, const mote_row *row, char *owner)
{
    rng *r = g->r;
    void *member = owner + row->offset;
    mote_span span;
    switch (row->kind) {
    case KIND_BOOL: *(bool *)member = !*(bool *)member; break;
    case KIND_INT: *(int *)member = (int)ceil(random_number(r, row)); break;
    case KIND_DOUBLE: *(double *)member = random_number(r, row); break;
    case KIND_FLOAT:
    case KIND_VECTOR: random_floats(r, row, member, row->size / sizeof(float)); break;
    case KIND_RANGE: {
        const double one = random_number(r, row), other = chance(r, 0.4) ? one : random_number(r, row);
        *(mote_range *)member = (mote_range){fmin(one, other), fmax(one, other)};
        break;
    }
    case KIND_COLOR:
    case KIND_COLOR_RANGE: random_channels(r, member, row->size / sizeof(float)); break;
    case KIND_ENUM: *(int *)member = random_choice(g, row); break;
    case KIND_STRING: *(const char **)member = random_names[random_below(r, LENGTH(random_names))]; break;
    case KIND_TEXTURE:
        *(mote_texture **)member = g->available->textures[random_below(r, LENGTH(g->available->textures))];
        break;
    case KIND_FONT: *(mote_font **)member = g->available->font; break;
    case KIND_MESH: *(mote_mesh **)member = g->available->mesh; break;
    case KIND_EFFECT: *(mote_effect **)member = g->available->child; break;
    case KIND_CURVE:
    case KIND_COLOR_CURVE:
    case KIND_ARRAY:
        span = row->kind == KIND_ARRAY ? random_array(g, row) : random_curve(g, row);
        memcpy(member, &span, sizeof span);
        break;
    case KIND_OBJECT:
        if (row->object->init) row->object->init(member);
        set_required(g, row->object, member);
        break;
    case KIND_LIST: {
        memcpy(&span, member, sizeof span);
        if (span.count == MOST_ITEMS) break;
        if (span.count == 0) span.items = allocate(g, MOST_ITEMS * row->object->size);
        char *item = (char *)span.items + span.count++ * row->object->size;
        mote_init_object(row->object, item);
        set_required(g, row->object, item);
        memcpy(member, &span, sizeof span);
        break;
    }
    }
    /* Some keys are only ever given to go with another. An enum's use is noted once its value is final. */
    if (row->kind != KIND_ENUM) add_use(&g->uses, (use){row, 0});
    if (row->presence) *(bool *)(owner + row->presence - 1) = true;
}

/* One of the keys that an error message asks for by name, within `object` or one of its members. Keys with a
 * value that is already right may be chosen too. Returns false if the message names none. */
static bool change_named_key(generator *g, const mote_object *object, char *value, const char *message)
{
    const mote_row *chosen = NULL;
    size_t found = 0;
    for (const mote_row *row = object->rows; row < object->rows + object->row_count; row++) {
        char quoted[64], outer[64];
        snprintf(quoted, sizeof quoted, "\"%s\"", row->key);
        snprintf(outer, sizeof outer, "\"%s.", row->key);
        if ((strstr(message, quoted) || strstr(message, outer)) && random_below(g->r, ++found) == 0)
            chosen = row;
    }
    if (chosen && chosen->kind == KIND_OBJECT) {
        const mote_object *inner = chosen->object;
        set_random_value(g, &inner->rows[random_below(g->r, inner->row_count)], value + chosen->offset);
    } else if (chosen) {
        set_random_value(g, chosen, value);
    }
    return chosen != NULL;
}

/* Gives one key a value, and changes the keys that go with it until the whole effect is valid. If that fails,
 * the object is left as it was. */
static bool try_key(generator *g, const mote_object *object, const mote_row *row, char *value)
{
    char before[LARGEST_STRUCT];
    require(object->size <= sizeof before);
    memcpy(before, value, object->size);
    const size_t used = g->used, uses = g->uses.count;
    set_random_value(g, row, value);
    for (int repair = 0; repair < REPAIRS; repair++) {
        mote_error error;
        if (mote_check_object(&mote_format_file, &g->file, NULL, &error)) return true;
        if (row->kind != KIND_LIST && change_named_key(g, object, value, error.message)) continue;
        memcpy(value, before, object->size);
        g->used = used;
        g->uses.count = uses;
        set_random_value(g, row, value);
    }
    memcpy(value, before, object->size);
    g->used = used;
    g->uses.count = uses;
    return false;
}

static void fill_object(generator *g, const mote_object *object, char *value)
{
    /* From a random row, since a key may need one that comes later. */
    for (size_t i = 0, first = random_below(g->r, object->row_count); i < object->row_count; i++) {
        const mote_row *row = &object->rows[(first + i) % object->row_count];
        if (!mote_row_applies(object, row, value)) continue;
        const bool given = row->flags & KEY_REQUIRED || row == mote_type_row(object);
        const double density =
            row->kind == KIND_OBJECT || row->kind == KIND_LIST ? sqrt(g->density) : g->density;
        if (!given && !(chance(g->r, density) && try_key(g, object, row, value))) continue;
        add_use(&g->uses, (use){row, row->kind == KIND_ENUM ? *(int *)(value + row->offset) : 0});
        if (row->kind == KIND_OBJECT) fill_object(g, row->object, value + row->offset);
        if (row->kind != KIND_LIST) continue;
        while (chance(g->r, 0.4)) try_key(g, object, row, value);
        mote_span list;
        memcpy(&list, value + row->offset, sizeof list);
        for (size_t k = 0; k < list.count; k++)
            fill_object(g, row->object, (char *)list.items + k * row->object->size);
    }
}

/* Named emitters that give birth, so that most effects show something and can have sub-emitters. */
static void start_effect(generator *g)
{
    mote_init_object(&mote_format_file, &g->file);
    mote_emitter_def *emitters = allocate(g, MOST_ITEMS * sizeof *emitters);
    g->file.def.emitters = emitters;
    g->file.def.emitter_count = 1 + random_below(g->r, MOST_ITEMS);
    for (size_t i = 0; i < g->file.def.emitter_count; i++) {
        emitters[i] = mote_default_emitter_def();
        emitters[i].name = random_names[i];
        if (chance(g->r, 0.7)) emitters[i].rate = random_between(g->r, 5, 200);
        if (chance(g->r, 0.9)) emitters[i].lifetime = (mote_range){0.25, chance(g->r, 0.5) ? 0.25 : 1};
        if (!chance(g->r, 0.1)) continue;
        /* Chance alone would hardly ever bring together all that a sweep needs. */
        emitters[i].rate = 0;
        emitters[i].lifetime = (mote_range){0.25, 0.25};
        emitters[i].shape.type = MOTE_SHAPE_LINE;
        emitters[i].shape.to.y = 1;
        if (chance(g->r, 0.3)) emitters[i].look.facing = MOTE_FACING_SWEEP;
    }
}

static bool is_small(mote_effect *effect)
{
    mote_world_def def = mote_default_world_def();
    def.max_particles = MOST_PARTICLES;
    mote_world *world = mote_world_create(&def, NULL);
    mote_play(world, effect, (mote_vec3){0, 0, 0});
    bool small = true;
    for (int i = 0; i < 12 && small; i++) {
        mote_world_update(world, 0.25);
        small = mote_world_get_stats(world).dropped < MOST_PARTICLES &&
                mote_world_particle_count(world) < MOST_PARTICLES / 2;
    }
    mote_world_destroy(world);
    return small;
}

mote_effect *random_effect(rng *r, const assets *available)
{
    static generator g;
    g.r = r;
    g.available = available;
    for (;;) {
        g.used = g.uses.count = 0;
        g.density = random_between(r, 0.05, 0.5);
        start_effect(&g);
        fill_object(&g, &mote_format_file, (char *)&g.file);
        /* A few rules, such as that a child has its parent's axis up, are checked only here. */
        mote_effect *effect = mote_effect_create(&g.file.def, NULL);
        if (effect && is_small(effect)) {
            for (size_t i = 0; i < g.uses.count; i++) add_use(&all_uses, g.uses.items[i]);
            return effect;
        }
        mote_effect_release(effect);
    }
}

static size_t count_unused_in(const mote_object *object, bool prints)
{
    size_t unused = 0;
    for (const mote_row *row = object->rows; row < object->rows + object->row_count; row++) {
        for (int value = 0; value < (row->kind == KIND_ENUM ? (int)mote_name_count(row) : 1); value++) {
            if (has_use(&all_uses, (use){row, value})) continue;
            if (prints)
                print_error("no effect had the %s key %s %s\n", object->name, row->key,
                            row->kind == KIND_ENUM ? row->names[value] : "");
            unused++;
        }
        if (row->object) unused += count_unused_in(row->object, prints);
    }
    return unused;
}

size_t count_unused_keys(bool prints)
{
    return count_unused_in(&mote_format_file, prints);
}
