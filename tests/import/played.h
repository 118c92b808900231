/* Converting a file and playing it. One is open at a time, until the next or the end of the tests. */
#ifndef TESTS_IMPORT_PLAYED_H
#define TESTS_IMPORT_PLAYED_H

#include "import/convert.h"
#undef LENGTH
#include "support/check.h"

#define FILES SOURCE_DIR "/tests/import/"
#define DEGREE (3.141592653589793 / 180)

typedef struct played {
    conversion made;
    mote_error error;
    char warnings[8192]; /* a line each */
    mote_effect *effect; /* NULL if it was refused */
    mote_preview preview;
    mote_world *world;
    mote_instance instance;
    double time;
} played;

/* `path` is under FILES. `text`, unless NULL, takes the place of that file's own. */
played *try_import(const char *path, const char *text, const char *name, double scale);

/* The same at scale 1, failing the test if it is refused. */
played *import(const char *path, const char *text);
void assert_refused(const char *path, const char *text, mote_error_code code, const char *part);
int close_import(void **state);

/* As printf. It lasts until the next call. */
const char *text_from(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A file's text, with the first `old` replaced unless that is NULL. Free it. */
char *edited_file(const char *path, const char *old, const char *replacement);

/* Those of all emitters. They last until the next call. */
const mote_particle *particles_at(played *effect, double time, size_t *count);

enum { X, Y, Z, SIZE, RED, GREEN, BLUE, ALPHA, MEASURES };

typedef struct census {
    double count, mean[MEASURES], spread[MEASURES];
} census;

/* Add each particle, and then finish. */
void census_add(census *to, const double *measures);
void census_finish(census *of);
census census_at(played *effect, double time);

/* Count, centre, spread, size and colour, each within 5%. The centre's 5% is of its distance or of the spread,
 * whichever is greater. */
void assert_agree(census mote, census engine, const char *what, double time);

/* The pixel of a texture that the conversion made, as 0xrrggbbaa. */
uint32_t texel_of(const played *effect, int x, int y);

#endif
