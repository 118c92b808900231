/* Shorthand for the rows of the format's tables. */
#ifndef MOTE_EFFECT_FORMAT_ROWS_H
#define MOTE_EFFECT_FORMAT_ROWS_H

#include "effect/format.h"

/* A row starts with its key, its kind, and its member of the struct that OWNER names. */
#define KEY(name, type, member) \
    .key = (name), .kind = KIND_##type, .offset = offsetof(OWNER, member), .size = sizeof((OWNER *)0)->member
#define POINTER_KEY(name, type, member) \
    .key = (name), .kind = KIND_##type, .offset = offsetof(OWNER, member), .size = sizeof(void *)
#define LIST_KEY(name, member, item, most) \
    POINTER_KEY(name, LIST, member), .object = &(item), UP_TO_LIMIT(0, most)
#define SETS(member) .presence = (1 + offsetof(OWNER, member))
#define ONLY(type) .only = (1u << (type))
#define FIELDS(rows) .fields = (rows), .field_count = COUNT_OF(rows), .size = sizeof(OWNER)

#define BETWEEN(low, high) .limits = {(low), (high), false}
#define UP_TO_LIMIT(low, high) .limits = {(low), (high), true}
#define ANY UP_TO_LIMIT(-MOTE_MAX_VALUE, MOTE_MAX_VALUE)
#define NOT_NEGATIVE UP_TO_LIMIT(0, MOTE_MAX_VALUE)
#define SECONDS UP_TO_LIMIT(0, MOTE_MAX_SECONDS), .unit = "s"

extern const mote_object mote_format_trail, mote_format_billboard;

#endif
