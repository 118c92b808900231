/* Decides which fast paths an emitter can take, from the keys that it sets and from their combinations. */
#include "effect/compiled_emitter.h"
#include "effect/look.h"
#include "format/table.h"

static const char *const obstacle_messages[] = {[OBSTACLE_PER_PLANE] = "its planes have images of their own",
                                                [OBSTACLE_STRIPS] = "it draws trails or a ribbon",
                                                [OBSTACLE_MESH] = "its shape is a mesh",
                                                [OBSTACLE_START_AGE] = "its particles have a start age",
                                                [OBSTACLE_LIFETIME_CURVE] = "its lifetime changes over time",
                                                [OBSTACLE_DISTANCE] = "it emits by distance",
                                                [OBSTACLE_MANUAL] = "it waits for the game to add particles",
                                                [OBSTACLE_EVENTS] = "it has sub-emitters or reports events",
                                                [OBSTACLE_TARGET] = "it is a sub-emitter's target",
                                                [OBSTACLE_RESPAWN] = "its particles respawn; \"wrap\" would do",
                                                [OBSTACLE_WORLD_WIND] = "it follows the world's wind",
                                                [OBSTACLE_SPEED] = "it has a speed limit or a speed curve",
                                                [OBSTACLE_FORCES] = "it has forces",
                                                [OBSTACLE_COLLISION] = "it collides",
                                                [OBSTACLE_CALLBACKS] = "it runs the game's rules"};

typedef struct eligibility {
    unsigned paths; /* not yet ruled out */
    mote_obstacle obstacle;
    mote_message key; /* the path of the first key that ruled out a swarm */
} eligibility;

static void rule_out(eligibility *result, unsigned paths, mote_obstacle obstacle)
{
    result->paths &= ~paths;
    if ((paths & FAST_SWARM) && obstacle > result->obstacle) result->obstacle = obstacle;
}

static void check_keys(eligibility *result, const mote_object *object, const char *value, const char *defaults,
                       const mote_path *path, unsigned granted)
{
    for (const mote_row *row = object->rows; row < object->rows + object->row_count; row++) {
        const mote_path at = {path, row->key, 0};
        const void *member = value + row->offset;
        unsigned excluded = FAST_ALL & ~row->fast;
        for (int i = 0; row->kind == KIND_ENUM && i < FAST_PATH_COUNT; i++)
            if (!(row->fast_values[i] >> *(const int *)member & 1)) excluded |= 1u << i;
        const unsigned within = granted | row->fast_throughout;
        excluded &= ~within;
        if (excluded && !mote_row_is_default(row, value, defaults) && mote_row_applies(object, row, value)) {
            if (excluded & result->paths & FAST_SWARM) mote_append_path(&result->key, &at);
            rule_out(result, excluded, row->obstacle);
        }
        if (row->kind == KIND_OBJECT)
            check_keys(result, row->object, member, defaults + row->offset, &at, within);
        if (row->kind != KIND_LIST || span_at(member).count == 0) continue;
        mote_any_item item_defaults;
        mote_init_object(row->object, &item_defaults);
        for (size_t i = 0; i < span_at(member).count; i++)
            check_keys(result, row->object, (const char *)span_at(member).items + i * row->object->size,
                       (const char *)&item_defaults, &(mote_path){&at, NULL, i}, within);
    }
}

/* A swarm cannot sort its particles. */
static const char *sorting_obstacle(const mote_look *look)
{
    if (!look_needs_order(look)) return NULL;
    if (!look_is_one_quad(look)) return "its crossed quads are blended, and so must be ordered";
    return look->sort && !look->sort_group
               ? "its particles are sorted; \"sort\": false or additive blending would do"
               : NULL;
}

/* A swarm counts each particle until the longest lifetime has passed. Where lifetimes differ, it would
 * therefore reach `max_particles` earlier than a pool does. */
static const char *counting_obstacle(const mote_compiled_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    bool kills = def->bounds.outside == MOTE_OUTSIDE_KILL;
    if (kills && def->lifetime.max == MOTE_FOREVER)
        return "only its bounds end its particles; a lifetime would do";
    if (!kills && def->lifetime.min == def->lifetime.max) return NULL;
    double fastest = emitter->rate_integral.count ? 0 : 1;
    for (size_t i = 0; i < emitter->rate_integral.count; i++)
        fastest = fmax(fastest, emitter->rate_integral.pieces[i].value);
    double emitting = emitter->loops ? def->lifetime.max : fmin(def->lifetime.max, def->duration);
    double cycles = emitter->loops ? floor(def->lifetime.max / def->duration) + 1 : 1;
    double peak = ceil(def->rate * fastest * emitting) + (double)emitter->burst_total * cycles;
    return peak > def->max_particles ? "it could reach max_particles, and its lives differ in length" : NULL;
}

bool mote_find_fast_paths(mote_compiled_emitter *emitter, const mote_object *keys, mote_arena *arena,
                          mote_error *error)
{
    const mote_emitter_def *def = &emitter->def, defaults = mote_default_emitter_def();
    eligibility result = {.paths = FAST_ALL};
    check_keys(&result, keys, (const char *)def, (const char *)&defaults, NULL, 0);
    if (def->spawn || def->update) rule_out(&result, FAST_SWARM | FAST_PRESPAWN, OBSTACLE_CALLBACKS);
    /* The other causes of integration are single keys, whose obstacles outrank this one. */
    if (emitter->integrated) rule_out(&result, FAST_SWARM | FAST_PRESPAWN, OBSTACLE_WORLD_WIND);
    if (def->look.facing == MOTE_FACING_RIBBON) rule_out(&result, FAST_SWARM, OBSTACLE_STRIPS);
    /* Its children may give it a transform, which no key of its own shows. */
    if (emitter->has_transform) rule_out(&result, FAST_SWARM | FAST_SIMPLE, OBSTACLE_OTHER_KEY);
    if (emitter->attached || emitter->follows || emitter_sweeps(emitter))
        rule_out(&result, FAST_PRESPAWN, OBSTACLE_OTHER_KEY);
    if (emitter->generation > 0) rule_out(&result, FAST_SWARM, OBSTACLE_TARGET);
    if (emitter->manual) rule_out(&result, FAST_SWARM, OBSTACLE_MANUAL);

    const char *obstacle = obstacle_messages[result.obstacle];
    if (!obstacle && !(result.paths & FAST_SWARM) && result.key.text[0]) {
        mote_message named = {""};
        mote_append(&named, "it sets \"%s\"", result.key.text);
        obstacle = mote_arena_copy(arena, named.text, strlen(named.text) + 1, error);
        if (!obstacle) return false;
    }
    if (!obstacle) obstacle = sorting_obstacle(&def->look);
    emitter->swarm_obstacle = obstacle ? obstacle : counting_obstacle(emitter);
    emitter->fast_paths = result.paths & ~(emitter->swarm_obstacle ? (unsigned)FAST_SWARM : 0);
    return true;
}

void mote_rule_out_for_callbacks(mote_compiled_emitter *emitter)
{
    emitter->fast_paths &= FAST_SIMPLE;
    emitter->swarm_obstacle = obstacle_messages[OBSTACLE_CALLBACKS];
}
