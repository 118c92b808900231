/* Imports a file and plays it. One is open at a time, until the next or the end of the tests. */
#ifndef TESTS_IMPORT_FIXTURE_H
#define TESTS_IMPORT_FIXTURE_H

#include "support/check.h"

#include <mote/import.h>

#define FILES SOURCE_DIR "/tests/import/"
#define DEGREE (3.141592653589793 / 180)

typedef struct imported {
    mote_import_result *result;
    mote_error error;
    char warnings[8192]; /* a line each */
    mote_effect *effect; /* NULL if it was refused */
    mote_preview preview;
    mote_world *world;
    mote_instance instance;
    double time;
} imported;

/* `path` is under FILES. `text`, unless NULL, takes the place of that file's own. */
imported *try_import(const char *path, const char *text, const char *name, double scale);

/* The same at scale 1, failing the test if it is refused. */
imported *import(const char *path, const char *text);
void assert_refused(const char *path, const char *text, mote_error_code code, const char *part);
int close_import(void **state);

/* An Effekseer 1.80 project whose root has these Node elements. `more` follows the root, and may be "". Its
 * textures and models are looked for in the folder effekseer. Fails the test if it is refused. */
imported *import_effekseer(const char *nodes, const char *more);

void append_text(char *text, const char *more, size_t size);

/* As printf. It lasts until the next call. */
const char *text_from(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A file's text, with the first `old` replaced unless that is NULL. Free it. */
char *edited_file(const char *path, const char *old, const char *replacement);

/* Those of all emitters, but for invisible ones of size 0. They last until the next call. */
const mote_particle *particles_at(imported *effect, double time, size_t *count);

enum { X, Y, Z, SIZE, RED, GREEN, BLUE, ALPHA, MEASURES };

typedef struct statistics {
    double count, mean[MEASURES], spread[MEASURES];
} statistics;

/* Add each particle, and then finish. */
void statistics_add(statistics *to, const double *measures);
void statistics_finish(statistics *of);
statistics statistics_at(imported *effect, double time);

/* Count, centre, spread, size and colour, each within 5%. The centre's 5% is of its distance or of the spread,
 * whichever is greater. */
void assert_agree(statistics mote, statistics engine, const char *what, double time);

/* The pixel of a texture that the conversion made, as 0xrrggbbaa. */
uint32_t texel_of(const imported *effect, int x, int y);

#endif
