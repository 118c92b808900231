/* An effect file's text into JSON values. */
#ifndef MOTE_IO_JSON_H
#define MOTE_IO_JSON_H

#include "io/file.h"

#include <jansson.h>

/* Where in the text an error is, counting from 1. All zero when it has no one place. */
typedef struct mote_position {
    size_t line, column;
} mote_position;

/* Spends one of `values` for each, and refuses a text that is past a limit before it takes any memory. */
json_t *mote_parse_json(mote_bytes file, mote_budget *values, mote_position *position, mote_error *error);

#endif
