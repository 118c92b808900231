/* The effect format as data. Validation, the file reader, the JSON Schema and the reference page all walk the
 * tables in keys_*.c, so a new key is a member of a definition and one row there. */
#ifndef MOTE_FORMAT_TABLE_H
#define MOTE_FORMAT_TABLE_H

#include "format/fast_paths.h"
#include "format/validate.h"

#include <mote/io.h> /* for mote_preview alone */

enum { MOTE_FORMAT_VERSION = 1 };

/* What a key holds, and the C type at its offset. */
typedef enum mote_kind {
    KIND_BOOL,
    KIND_INT,         /* int or uint32_t, which it must be if its limits pass INT32_MAX */
    KIND_FLOAT,       /* float */
    KIND_DOUBLE,      /* double */
    KIND_VECTOR,      /* as many floats as the member has room for */
    KIND_RANGE,       /* mote_range */
    KIND_COLOR,       /* mote_color */
    KIND_COLOR_RANGE, /* mote_color_range */
    KIND_CURVE,       /* mote_curve; the limits are its values' */
    KIND_COLOR_CURVE, /* mote_color_curve */
    KIND_ENUM,        /* an enum that counts from 0 */
    KIND_STRING,      /* const char *; NULL or empty only if it is not required */
    KIND_TEXTURE,     /* mote_texture *, or NULL; in a file, its path or name */
    KIND_FONT,        /* mote_font *, or NULL; in a file, its path */
    KIND_MESH,        /* mote_mesh *; in a file, its path */
    KIND_EFFECT,      /* mote_effect *; in a file, its path */
    KIND_ARRAY,       /* as a list, but its items are `width` floats each */
    KIND_OBJECT,      /* a struct */
    KIND_LIST         /* a pointer to structs, followed by a size_t that counts them */
} mote_kind;

enum {
    KEY_REQUIRED = 1 << 0,      /* a file must give it, for the types that it applies to */
    KEY_FOREVER = 1 << 1,       /* may be MOTE_FOREVER, which a file says by leaving the key out */
    KEY_NOT_ZERO = 1 << 2,      /* a vector that gives a direction, or a rotation */
    KEY_ORDERED = 1 << 3,       /* a vector that is [min, max] */
    KEY_LAST_OPTIONAL = 1 << 4, /* a vector whose last number may be left out */
    KEY_SHORTHAND = 1 << 5,     /* a float that only sets all the keys that it excludes */
    KEY_INDICES = 1 << 6,       /* an array of uint32_t, whose range its object's `check` tests */
    KEY_RANDOM_RANGE = 1 << 7   /* a float of a list's item, which a file may give as a random range */
};

typedef struct mote_limits {
    double min, max;
    bool stated; /* `max` is one of the MOTE_MAX_ limits, so that passing it is MOTE_ERROR_LIMIT */
} mote_limits;

/* One key of an object. Any keys that the row names belong to the same object. */
typedef struct mote_row {
    const char *key;
    mote_kind kind;
    unsigned flags;
    size_t offset, size;   /* of the member */
    mote_limits limits;    /* of each number; for a list, of its length */
    size_t width, longest; /* of an array: the numbers in an item, and the most items */
    const char *unit, *help;
    const char *const *names;  /* of an enum's values, ending in NULL */
    const mote_object *object; /* of an object, or of a list's items */
    uint32_t only;             /* a bit for each value of the object's "type" that it applies to; 0: all */
    size_t presence;           /* 1 + the offset of a bool that says that the key was given; 0: none */
    const char *not_below;     /* a key that is this one's lower bound, number by number */
    const char *needs;         /* a key that a file must give with it */
    const char *excludes[3];   /* keys that a file must not give with it */
    const char *member, *count_member, *presence_member; /* their names in C */
    unsigned fast;            /* the fast paths that implement the key; any other requires its default value */
    unsigned fast_throughout; /* those that no key within an object or a list can affect, now or later */
    uint32_t
        fast_values[FAST_PATH_COUNT]; /* for an enum: a bit for each value that each fast path implements */
    mote_obstacle obstacle;           /* why the key rules out a swarm; with 0, the message names the key */
} mote_row;

/* The path to a value, linked on the stack and formatted only for an error. */
typedef struct mote_path {
    const struct mote_path *parent;
    const char *key; /* NULL: item `index` of the parent */
    size_t index;
} mote_path;

struct mote_object {
    const char *name, *help;
    const mote_row *rows;
    size_t row_count;
    size_t size; /* of the struct */
    /* Sets its defaults when a file gives it. NULL: zero for a list's item, and the owner's for a member. */
    void (*init)(void *value);
    /* Checks combinations of keys, once each key is valid on its own. */
    bool (*check)(const void *value, const mote_path *path, mote_error *error);
    const char *type_key;  /* the key that `only` goes by, if it is not "type" */
    const char *type;      /* the struct's name in C */
    const char *init_call; /* what `init` assigns to a list's item, as C source */
};

/* All that an effect file holds. */
typedef struct mote_effect_file {
    int version;
    const char *schema, *description;
    mote_effect_def def;
    mote_preview preview;
} mote_effect_file;

/* The member of a KIND_LIST, a KIND_ARRAY, a KIND_CURVE or a KIND_COLOR_CURVE. */
typedef struct mote_span {
    const void *items;
    size_t count;
} mote_span;

static inline mote_span span_at(const void *member)
{
    mote_span span;
    memcpy(&span, member, sizeof span);
    return span;
}

/* Room for one item of any list. */
typedef union mote_any_item {
    mote_emitter_def emitter;
    mote_billboard_def billboard;
    mote_label_def label;
} mote_any_item;

extern const mote_object mote_format_file, mote_format_look;
extern const mote_object mote_format_color_range; /* the long form of a KIND_COLOR_RANGE */

/* ---- Lookups (table.c) ---- */

/* NULL if the object has no such key. */
const mote_row *mote_find_row(const mote_object *object, const char *key);

/* The enum that decides which of the object's keys apply. */
const mote_row *mote_type_row(const mote_object *object);

/* Whether the key means anything for the "type" in `value`, the struct that `object` describes. */
bool mote_row_applies(const mote_object *object, const mote_row *row, const void *value);

/* The kind of value that a file gives for the key. */
mote_kind mote_kind_in_file(const mote_row *row);

size_t mote_name_count(const mote_row *row);

/* The value of a KIND_INT. */
double mote_int_at(const mote_row *row, const void *member);

/* The most items of a list or an array, or keys of a curve; 0 for the other kinds. */
size_t mote_max_length(const mote_row *row);

/* The size of one item of a list or an array, or of one key of a curve. */
size_t mote_item_size(const mote_row *row);

/* Whether a key of `value` equals that of `defaults`. An object's own keys are not compared. */
bool mote_row_is_default(const mote_row *row, const char *value, const char *defaults);

/* Fills `value` with a list item's defaults. */
void mote_init_object(const mote_object *object, void *value);

/* ---- Messages (error_text.c) ---- */

/* A message built piece by piece. Text that does not fit is cut off between UTF-8 characters. */
typedef struct mote_message {
    char text[800];
} mote_message;

void mote_append(mote_message *message, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text from a file: control characters escaped, and cut after about `most` bytes. */
void mote_append_text(mote_message *message, const char *text, size_t most);

/* Uses the fewest digits that read back as the same number, and a decimal point in every locale. */
void mote_append_number(mote_message *message, double value);
mote_message mote_number_message(double value);
#define NUMBER_TEXT(value) \
    (mote_number_message((double)(value)).text) /* lasts until the end of the expression */

/* Those of an enum's names that have a bit in `mask`, or all for 0, each between two `quote`s: a, b or c. */
void mote_append_names(mote_message *message, const mote_row *row, uint32_t mask, const char *quote);

/* " from 0 to 1" */
void mote_append_limits(mote_message *message, mote_limits limits);

/* "emitters[0].look" */
void mote_append_path(mote_message *message, const mote_path *path);

/* Fills `error` with the path, a colon and the rest. */
void mote_set_error_at(mote_error *error, mote_error_code code, const mote_path *path, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define FAIL_AT(...) (mote_set_error_at(__VA_ARGS__), false)

/* Finds the known word nearest to a mistyped one. Set `wrong`, then consider each known word. */
typedef struct mote_suggestion {
    const char *wrong;
    const char *nearest; /* NULL while none is near enough to be worth naming */
    size_t distance;
} mote_suggestion;

void mote_suggestion_consider(mote_suggestion *suggestion, const char *known);

/* "; did you mean ...?", or nothing. */
void mote_append_suggestion(mote_message *message, const mote_suggestion *suggestion);

/* ---- Validation (validate.c) ---- */

extern const mote_limits mote_unit_limits;

bool mote_check_number(double value, mote_limits limits, bool whole, const mote_path *path, mote_error *error);

bool mote_check_range(const mote_row *row, const mote_range *range, const mote_path *path, mote_error *error);

/* Checks the number of a list's items, or of a curve's keys. */
bool mote_check_length(const mote_row *row, size_t count, const mote_path *path, mote_error *error);

bool mote_check_object(const mote_object *object, const void *value, const mote_path *path, mote_error *error);

/* Whether anything but spawn times and age decides how many particles are alive (particle_limit.c). */
bool mote_population_is_unpredictable(const mote_emitter_def *def);

/* Checks that the names in sub-emitters and bindings exist (keys_links.c). The rest of `def` is valid. */
bool mote_check_links(const mote_effect_def *def, mote_error *error);

#endif
