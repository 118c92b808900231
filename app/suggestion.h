/* The known word that is nearest to a mistyped one. */
#ifndef APP_SUGGESTION_H
#define APP_SUGGESTION_H

#include "common.h"

enum { LONGEST_NAME = 32 };

/* It starts as zeros. */
typedef struct suggestion {
    size_t distance;
    char text[LONGEST_NAME + 32]; /* to append to a message; empty if nothing is near */
} suggestion;

void consider(suggestion *best, const char *typed, size_t typed_length, const char *known);

#endif
