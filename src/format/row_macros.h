/* Shorthand for the rows of the format's tables. */
#ifndef MOTE_FORMAT_ROW_MACROS_H
#define MOTE_FORMAT_ROW_MACROS_H

#include "format/table.h"

/* A row starts with its key, its kind, and its member of the struct that OWNER names. */
#define ROW(name, type, field) \
    .key = (name), .kind = KIND_##type, .offset = offsetof(OWNER, field), .member = #field
#define KEY(name, type, field) ROW(name, type, field), .size = sizeof((OWNER *)0)->field
#define POINTER_KEY(name, type, field) ROW(name, type, field), .size = sizeof(void *)
#define LIST_KEY(name, field, count, item, most) \
    POINTER_KEY(name, LIST, field), .count_member = #count, .object = &(item), UP_TO_LIMIT(0, most)
#define ARRAY_KEY(name, field, count, numbers, most) \
    POINTER_KEY(name, ARRAY, field), .count_member = #count, .width = (numbers), .longest = (most)
#define SETS(field) .presence = (1 + offsetof(OWNER, field)), .presence_member = #field
#define ONLY(type) .only = (1u << (type))
/* An enum opts in value by value, with a mask for each fast path, so that a new value starts outside them. */
#define FAST_VALUES(swarm, simple, prespawn) .fast = FAST_ALL, .fast_values = {swarm, simple, prespawn}
#define FAST_THROUGH(last) FAST_VALUES(THROUGH(last), THROUGH(last), THROUGH(last))
#define THROUGH(last) ((2u << (last)) - 1)
#define QUOTE(words) #words
#define NAME_OF(type) QUOTE(type)
#define ROWS(table) .rows = (table), .row_count = COUNT_OF(table), .size = sizeof(OWNER), .type = NAME_OF(OWNER)

/* A list's item starts from a public call. DEFINE_START names that call, and START gives it to the object. */
#define DEFINE_START(name, call)  \
    static void name(void *value) \
    {                             \
        *(OWNER *)value = call;   \
    }                             \
    static const char name##_call[] = #call
#define START(name) .init = (name), .init_call = name##_call

#define BETWEEN(low, high) .limits = {(low), (high), false}
#define UP_TO_LIMIT(low, high) .limits = {(low), (high), true}
#define ANY UP_TO_LIMIT(-MOTE_MAX_VALUE, MOTE_MAX_VALUE)
#define NOT_NEGATIVE UP_TO_LIMIT(0, MOTE_MAX_VALUE)
/* Far enough above 0 to divide by. */
#define MIN_POSITIVE 1e-6
#define POSITIVE UP_TO_LIMIT(MIN_POSITIVE, MOTE_MAX_VALUE)
#define SECONDS UP_TO_LIMIT(0, MOTE_MAX_SECONDS), .unit = "s"

/* For a `check` function with `error` in scope: fails with a message about the value at `path`, or one of its
 * keys. */
#define INVALID_AT(path, ...) FAIL_AT(error, MOTE_ERROR_INVALID, path, __VA_ARGS__)
#define INVALID_KEY(path, key, ...) INVALID_AT((&(mote_path){path, key, 0}), __VA_ARGS__)

extern const mote_object mote_format_trail, mote_format_variety, mote_format_foliage;

/* Checks that a billboard's scatter and foliage suit its look. */
bool mote_check_billboard(const void *value, const mote_path *path, mote_error *error);

/* Checks that `count` heights make whole rows of `columns`. */
bool mote_check_grid(size_t columns, size_t count, const mote_path *path, mote_error *error);

extern const mote_object mote_format_burst, mote_format_shape, mote_format_velocity;
extern const mote_object mote_format_force, mote_format_collision, mote_format_bounds;
extern const mote_object mote_format_mesh, mote_format_shading, mote_format_strip, mote_format_target;
extern const mote_object mote_format_animation, mote_format_inherit;
extern const mote_object mote_format_particle_cue, mote_format_cue;
extern const char *const mote_ease_names[];
extern const mote_object mote_format_sub_emitter, mote_format_binding, mote_format_parameter;

/* For an emitter that is otherwise valid. */
bool mote_check_particle_limit(const mote_emitter_def *def, const mote_path *path, mote_error *error);

#endif
