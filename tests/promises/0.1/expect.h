#ifndef EXPECT_H
#define EXPECT_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define EXPECT_NEAR(value, expected) EXPECT(fabs((double)(value) - (expected)) < 1e-3)

static inline void expect(bool holds, const char *what, const char *file, int line)
{
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

#endif
