/* The state of one import: its memory, messages, limits and input. Every format uses it. */
#ifndef MOTE_IMPORT_IMPORTER_H
#define MOTE_IMPORT_IMPORTER_H

#include "base/arena.h"
#include "io/file.h"
#include "io/number.h"
#include "io/path.h"

#include <jansson.h>
#include <mote/import.h>

/* The limits that differ between formats are in import.c. */
enum {
    MAX_TEXT_BYTES = 16 << 20,  /* the effect file and its materials */
    MAX_IMAGE_BYTES = 80 << 20, /* all the image files, and embedded ones once unpacked */
    MAX_IMAGE_SIDE = 4096,      /* unless the format raises it */
    MAX_MODEL_BYTES = 64 << 20, /* all the model files */
    MAX_VERTICES = 1 << 19,     /* in all the meshes */
    MAX_ITEMS = 1 << 18,        /* lines or XML elements, with those inherited */
    MAX_NESTING = 32,
    MAX_EMITTERS = 256, /* unless the format raises it */
    MAX_WARNINGS = 100
};

/* Where an engine's result depends on its frame rate, it is taken at this one. */
#define ENGINE_FPS 60.0

/* It lives in its own arena, which is freed with the result. */
typedef struct importer {
    mote_import_result result; /* first, so that the public pointer is this struct's too */
    mote_arena arena;
    mote_import_def def; /* its `path` is a copy, with forward slashes */
    mote_error error;    /* sticky: the first failure stays */
    const char *warnings[MAX_WARNINGS + 1];
    const char *subject; /* prefixes warnings, with an emitter's name for example; may be NULL */
    const char *title;   /* the effect's own name, or NULL */
    const char *note;    /* a sentence for the end of the description, or NULL */
    mote_budget text_bytes, image_bytes, pixels, baked_pixels, items, model_bytes, vertices;
    size_t pixel_allowance; /* how many more may be allocated; see mote_import */
    bool only_measures;     /* the allowance has run out, so new images have a size and no pixels */
    size_t max_image_side, max_emitters;
    json_t *emitters; /* of the effect file that is being built */
    struct file_search *search;
    struct cached_image *images;
    struct baked_image *baked_images;
    struct efk_approximated *approximated;
    struct efk_graph_file *graph_files;
    struct texture *textures;
    struct mesh_file *meshes;
    struct cached_model *models;
    char empty_string[1];
} importer;

/* Bytes in the arena, followed by a zero that `size` does not count. */
typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

/* ---- Memory. Running out fails the import. ---- */

/* Zeroed memory from the arena, or NULL. */
void *mote_import_alloc(importer *imp, size_t size);

/* These two return "" if memory runs out. The second replaces control characters and invalid UTF-8 with '?',
 * and cuts the text at 700 bytes. */
char *mote_import_strndup(importer *imp, const char *text, size_t length);
char *mote_import_sprintf(importer *imp, const char *format, ...) PRINTF_LIKE(2, 3);

/* The name of a file that the import produces, such as "fire_texture2.png". `number` counts from 1. */
const char *mote_output_name(importer *imp, const char *kind, int number, const char *extension);

/* ---- Warnings and errors ---- */

/* Repeats are dropped. */
void mote_import_warn(importer *imp, const char *format, ...) PRINTF_LIKE(2, 3);

/* `line` is 0 where there is none. */
void mote_import_fail(importer *imp, mote_error_code code, size_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The same as an expression that is false, for `return IMPORT_FAIL(...)`. */
#define IMPORT_FAIL(...) (mote_import_fail(__VA_ARGS__), false)

static inline bool has_failed(const importer *imp)
{
    return imp->error.code != MOTE_OK;
}

/* Adds to one of the importer's budgets, and fails the import past its limit. */
bool mote_import_charge(importer *imp, mote_budget *budget, size_t amount);

/* ---- Input ---- */

/* Returns NULL on success, and otherwise the cause. Only a limit or a lack of memory fails the import. */
const char *mote_import_read_file(importer *imp, const char *path, mote_budget *budget, bytes *file);

/* The file as text, with no byte-order mark and with every line ending in \n. It overwrites the bytes. Returns
 * NULL and sets `error` if they are not text. */
char *mote_decode_text(bytes file, mote_error *error);

/* The same for the file that is imported, which must not be blank. NULL fails the import. */
char *mote_import_text(importer *imp, bytes file);

/* The first byte after a byte-order mark and white space, by which a format may be recognised. */
static inline char first_character(bytes file)
{
    return (char)file.data[strspn((const char *)file.data, "\xef\xbb\xbf \t\r\n")];
}

/* ---- Parsing, the same in every locale ---- */

#define WHITE_SPACE " \t\n\v\f\r"

bool mote_is_utf8(const char *text);

/* Removes white space from both ends, in place. */
char *mote_trim(char *text);

/* Reads a number within MOTE_MAX_VALUE from `*text`, and moves that past it. */
bool mote_parse_number(const char **text, double *value);

/* Reads a text that must be exactly one number, or fails the import. */
bool mote_expect_number(importer *imp, size_t line, const char *key, const char *text, double *value);

/* The index of `word` in a list that ends with NULL, or -1. */
int mote_index_of(const char *const *list, const char *word);

static inline bool equals_nocase(const char *a, const char *b)
{
    return mote_equal_ignoring_case(a, b, SIZE_MAX);
}

static inline bool starts_with_nocase(const char *text, const char *prefix)
{
    return mote_equal_ignoring_case(text, prefix, strlen(prefix));
}

#endif
