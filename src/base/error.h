/* Filling a mote_error, and reading a definition of any release. Shared by all the libraries. */
#ifndef MOTE_BASE_ERROR_H
#define MOTE_BASE_ERROR_H

#include "base/platform.h"

/* Fills `error`, which may be NULL. */
void mote_set_error(mote_error *error, mote_error_code code, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same as an expression that is false, for `return FAIL(...)`. */
#define FAIL(...) (mote_set_error(__VA_ARGS__), false)

void mote_clear_error(mote_error *error);

/* Copies the fields that the caller's struct has over `defaults`, which has `size` bytes of fields. Both start
 * with a uint32_t struct_size. A NULL `given` leaves the defaults. `maker` names the default function. */
bool mote_read_def(void *defaults, size_t size, const void *given, const char *maker, mote_error *error);

#endif
