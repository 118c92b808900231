/* An effect file's text into JSON values. */
#ifndef MOTE_IO_JSON_H
#define MOTE_IO_JSON_H

#include "effect/format.h"
#include "io/file.h"

#include <jansson.h>

/* Where in the text an error is, counting from 1. All zero when it has no one place. */
typedef struct mote_position {
    size_t line, column;
} mote_position;

/* Is told what a scan passes, as far as the format's table makes sense of it. Returning false ends the scan. */
typedef struct mote_onlooker {
    /* The string under one of an object's keys. */
    bool (*string)(const mote_object *object, const mote_field *field, const char *text, const mote_path *path,
                   void *context);
    void (*list)(const mote_field *field, size_t length, const mote_path *path, void *context);
    void *context;
} mote_onlooker;

/* Spends one of `values` for each, and refuses a text that is past a limit. It is many times quicker than
 * parsing, takes no memory to speak of, and does not judge syntax. `onlooker` may be NULL. */
bool mote_scan_json(mote_bytes file, mote_budget *values, const mote_onlooker *onlooker,
                    mote_position *position, mote_error *error);

/* Scan the text first: Jansson takes up to a hundred times its size in memory. */
json_t *mote_parse_json(mote_bytes file, mote_position *position, mote_error *error);

#endif
