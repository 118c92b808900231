/* Ogre's script syntax, which .particle and .material files share. */
#ifndef APP_IMPORT_OGRE_SCRIPT_H
#define APP_IMPORT_OGRE_SCRIPT_H

#include "import/job.h"

/* A line, with the block that follows it if there is one: "key value : parent { ... }". */
typedef struct statement {
    struct statement *next, *children;
    const char *key, *value, *parent; /* `parent` may be NULL */
    uint32_t line;
    bool block, abstract;
} statement;

/* The top-level blocks of every script read so far. Free its two objects. */
typedef struct ogre_library {
    job *work;
    json_t *blocks;    /* by kind and name */
    json_t *variables; /* what `set` has given */
    bool has_nearby;   /* the materials near the file have been read */
} ogre_library;

/* Returns the top-level statements, and cuts up the text. `quiet` is for a file that may be of no concern. */
const statement *parse_ogre_script(ogre_library *library, char *text, bool quiet);

/* Reads the materials nearby if need be. NULL if there is none. */
const statement *find_block(ogre_library *library, const char *kind, const char *name);

/* Visits what a block inherits and then what it holds, and takes note of each `set`. `first` marks the first
 * block of its kind among its siblings. */
typedef void statement_visitor(const statement *each, bool first, void *context);
void visit_block(ogre_library *library, const statement *block, statement_visitor *visit, void *context);

/* A value with a variable filled in, and with no quotes around it. */
const char *plain_value(ogre_library *library, const char *value);

/* The first word of a value, which quotes may hold together. `*rest` is set to what follows, unless it is NULL.
 */
const char *first_word(ogre_library *library, const char *value, const char **rest);

/* Reads from `least` to `most` numbers, and returns how many. Else it warns, and leaves `to` as it was. */
int ogre_numbers(ogre_library *library, const statement *from, double *to, int least, int most);

bool ogre_flag(ogre_library *library, const char *value);

#endif
