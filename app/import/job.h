/* One conversion under way: its memory, its messages and the files that it reads. */
#ifndef APP_IMPORT_JOB_H
#define APP_IMPORT_JOB_H

#include "import/convert.h"

#include <jansson.h>

enum {
    MOST_TEXT_BYTES = 16 << 20,  /* the effect file and its materials */
    MOST_IMAGE_BYTES = 80 << 20, /* all the image files, and embedded ones once unpacked */
    MOST_IMAGE_SIDE = 4096,
    MOST_PIXELS = 1 << 24, /* in all the images and sheets */
    MOST_ITEMS = 1 << 18,  /* lines or XML elements, with those inherited */
    MOST_NESTING = 32,
    MOST_EMITTERS = 256,
    MOST_WARNINGS = 100
};

/* Where an engine's result depends on its frame rate, it is taken at this one. */
#define ENGINE_FPS 60.0

typedef struct budget {
    size_t used, limit;
    const char *what;
} budget;

typedef struct job {
    const conversion_def *def;
    conversion *made;
    mote_error *error;
    const char *subject; /* what warnings are about for now, such as an emitter; may be NULL */
    budget text_bytes, image_bytes, pixels, items;
    json_t *emitters;
    const char *title; /* the effect's own name, if it has one */
    struct nearby_file *nearby;
    struct source_image *images;
    struct texture *textures;
} job;

typedef struct bytes {
    uint8_t *data; /* with a zero after the last */
    size_t size;
} bytes;

/* Zeroed memory that lasts as long as the conversion. If there is none, the program ends. */
void *take(job *work, size_t size);

char *copy_text(job *work, const char *text, size_t length);

/* As printf. What is not UTF-8, or could steer a terminal, becomes a question mark. */
char *phrase(job *work, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* Each different one is kept once. */
void caution(job *work, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* The first error stands. `line` is 0 where there is none. */
void set_refusal(job *work, mote_error_code code, size_t line, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(4);
#define REFUSE(...) (set_refusal(__VA_ARGS__), false)

static inline bool refused(const job *work)
{
    return work->error->code != MOTE_OK;
}

/* Refuses the job past the limit. */
bool spend(job *work, budget *from, size_t amount);

/* NULL on success, and else the cause. */
const char *read_file(job *work, const char *path, budget *from, bytes *read);

/* Without its byte-order mark, and with every line ending in \n. NULL, with a cause, unless it is plain text.
 */
char *text_of(bytes file, const char **cause);

bool is_utf8(const char *text);

/* Cuts the spaces from both ends, in place. */
char *trim(char *text);

/* Reads a decimal number within Mote's limits from `*text`, and moves that past it. */
bool take_number(const char **text, double *value);

/* The same for a text that is one number, refusing the job if it is not. */
bool expect_number(job *work, size_t line, const char *key, const char *text, double *value);

/* The place of `word` in a list that ends with NULL, or -1. */
int index_in(const char *const *list, const char *word);

#endif
