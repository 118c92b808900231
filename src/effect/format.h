/* The effect format as data. Validation, the file reader, the JSON Schema and the reference page all walk the
 * tables in format*.c, so a new key is a field in a definition and one row there. */
#ifndef MOTE_EFFECT_FORMAT_H
#define MOTE_EFFECT_FORMAT_H

#include "base/error.h"

#include <mote/effect.h>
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
    KIND_EFFECT,      /* mote_effect *; in a file, its path */
    KIND_ARRAY,       /* as a list, but its items are `width` floats each */
    KIND_OBJECT,      /* a struct */
    KIND_LIST         /* a pointer to structs, followed by a size_t that counts them */
} mote_kind;

enum {
    FIELD_REQUIRED = 1 << 0,      /* a file must give it, for the types that it applies to */
    FIELD_FOREVER = 1 << 1,       /* may be MOTE_FOREVER, which a file says by leaving the key out */
    FIELD_NOT_ZERO = 1 << 2,      /* a vector that gives a direction, or a rotation */
    FIELD_ORDERED = 1 << 3,       /* a vector that is [min, max] */
    FIELD_LAST_OPTIONAL = 1 << 4, /* a vector whose last number may be left out */
    FIELD_SHORTHAND = 1 << 5,     /* a float that is only a file's way to set all the keys that it excludes */
    FIELD_INDICES = 1 << 6,       /* an array of uint32_t, which its object's `check` holds to their range */
    FIELD_DRAWN = 1 << 7 /* a float of a list's item, which a file may give as a range to draw it from */
};

typedef struct mote_limits {
    double min, max;
    bool stated; /* `max` is one of the MOTE_MAX_ limits, so that passing it is MOTE_ERROR_LIMIT */
} mote_limits;

typedef struct mote_object mote_object;

/* One key. Other keys that it names are those of the same object. */
typedef struct mote_field {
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
} mote_field;

/* The way to a value, built on the stack and put into words only for an error. */
typedef struct mote_path {
    const struct mote_path *parent;
    const char *key; /* NULL: item `index` of the parent */
    size_t index;
} mote_path;

struct mote_object {
    const char *name, *help;
    const mote_field *fields;
    size_t field_count;
    size_t size; /* of the struct */
    /* Its defaults, where a file gives it. NULL: all zero for a list's item, and its owner's for a member. */
    void (*init)(void *value);
    /* Rules over several keys, run once each key is good on its own. */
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

/* The member of a KIND_LIST, a KIND_ARRAY, a KIND_CURVE or a KIND_COLOR_CURVE. Reach it through memcpy. */
typedef struct mote_span {
    const void *items;
    size_t count;
} mote_span;

extern const mote_object mote_format_file, mote_format_emitter, mote_format_look, mote_format_child,
    mote_format_collider, mote_format_billboard, mote_format_scatter, mote_format_label;

/* The long form of a KIND_COLOR_RANGE. */
extern const mote_object mote_format_color_range;

/* The rows of a billboard that are its placement. Their offsets are into a mote_billboard_def. */
extern const mote_object mote_format_placement;

/* ---- Reading the tables (format_query.c) ---- */

/* NULL if the object has no such key. */
const mote_field *mote_find_field(const mote_object *object, const char *key);

/* The enum that decides which of the object's keys apply. */
const mote_field *mote_type_field(const mote_object *object);

/* Whether the key means anything for the "type" in `value`, the struct that `object` describes. */
bool mote_field_applies(const mote_object *object, const mote_field *field, const void *value);

/* The kind of value that a file gives for it. */
mote_kind mote_kind_in_file(const mote_field *field);

size_t mote_name_count(const mote_field *field);

/* The value of a KIND_INT. */
double mote_whole_at(const mote_field *field, const void *member);

/* The most items of a list or an array, or keys of a curve; 0 for the other kinds. */
size_t mote_longest(const mote_field *field);

/* Of one item of a list or an array, or one key of a curve. */
size_t mote_item_size(const mote_field *field);

/* Fills `value` with a list item's defaults. */
void mote_init_object(const mote_object *object, void *value);

/* ---- Putting them into words (format_query.c) ---- */

/* A phrase built piece by piece. What does not fit is dropped, at the start of a character. */
typedef struct mote_phrase {
    char text[800];
} mote_phrase;

void mote_say(mote_phrase *phrase, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text from a file: control characters escaped, and cut after about `most` bytes. */
void mote_say_text(mote_phrase *phrase, const char *text, size_t most);

/* With the fewest digits that tell it from its neighbours, and a point in every locale. */
void mote_say_number(mote_phrase *phrase, double value);

/* Those of an enum's names that have a bit in `mask`, or all for 0, each between two `quote`s: a, b or c. */
void mote_say_names(mote_phrase *phrase, const mote_field *field, uint32_t mask, const char *quote);

/* " from 0 to 1" */
void mote_say_limits(mote_phrase *phrase, mote_limits limits);

/* "emitters[0].look" */
void mote_say_path(mote_phrase *phrase, const mote_path *path);

/* Fills `error` with the path, a colon and the rest. */
void mote_set_error_at(mote_error *error, mote_error_code code, const mote_path *path, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define FAIL_AT(...) (mote_set_error_at(__VA_ARGS__), false)

/* ---- Guessing what was meant (format_guess.c) ---- */

/* The search for the known word that a wrong one was meant to be. Start it as {wrong}. */
typedef struct mote_guess {
    const char *wrong;
    const char *nearest; /* NULL while none is near enough to be worth naming */
    size_t distance;
} mote_guess;

void mote_consider(mote_guess *guess, const char *known);

/* "; did you mean ...?", or nothing. */
void mote_say_guess(mote_phrase *phrase, const mote_guess *guess);

/* ---- Checking against them (validate.c) ---- */

extern const mote_limits mote_unit_limits;

bool mote_check_number(double value, mote_limits limits, bool whole, const mote_path *path, mote_error *error);

bool mote_check_range(const mote_field *field, const mote_range *range, const mote_path *path,
                      mote_error *error);

/* The number of a list's items or of a curve's keys. */
bool mote_check_length(const mote_field *field, size_t count, const mote_path *path, mote_error *error);

bool mote_check_object(const mote_object *object, const void *value, const mote_path *path, mote_error *error);

/* That the names in sub-emitters and bindings lead somewhere (format_links.c). All else in `def` is good. */
bool mote_check_links(const mote_effect_def *def, mote_error *error);

#endif
