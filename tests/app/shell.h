/* Running the command from a shell, in a scratch folder. `mote` is on the path, $SOURCE names the source tree
 * and $BUILD the build tree. */
#ifndef TESTS_APP_SHELL_H
#define TESTS_APP_SHELL_H

#include "support/check.h"

#include <glob.h>

/* The set-up and tear-down of a group of tests. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* Its texts last until the next run. */
typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

outcome run(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, failing the test unless the status is 0. */
#define RUN_OK(...) expect_status(run(__VA_ARGS__), 0)
outcome expect_status(outcome result, int status);

/* Writes a file, with each ' turned into ", which keeps JSON readable in C. */
void write_json(const char *path, const char *text);

/* Every effect file in effects/classic. Free it with globfree. */
glob_t classic_effects(void);

/* The colour that an effect file asks for behind it, as 0xrrggbb. */
uint32_t background_of(const char *path);

/* The pixels last until the next call. */
mote_image read_png(const char *path);

/* As 0xrrggbb. */
uint32_t pixel_at(mote_image image, int x, int y);
int count_pixels(mote_image image, uint32_t color);

#endif
