/* cmocka, and what the tests add to it. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <mote/mote.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#define TEST(name) static void name(void **state)

/* Unlike cmocka's own comparison, this fails on NaN and keeps double precision. */
#define assert_near(actual, expected, tolerance) \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* As assert_non_null, in a form that tells the static analyser that the test ends there. */
#define require(condition) ((condition) ? (void)0 : (fail_at(#condition, __FILE__, __LINE__), abort()))

static inline void fail_at(const char *what, const char *file, int line)
{
    print_error("%s does not hold\n", what);
    _fail(file, line);
}

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s is %.9g, not %.9g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

/* The context of an allocator that counts, and can fail. */
typedef struct ledger {
    size_t bytes, allocations;
    size_t fail_at; /* the allocation that returns NULL, counting from 1; 0 for none */
} ledger;

static inline void *ledger_allocate(size_t size, void *context)
{
    ledger *book = (ledger *)context;
    if (++book->allocations == book->fail_at) return NULL;
    book->bytes += size;
    return malloc(size);
}

static inline void ledger_free(void *memory, size_t size, void *context)
{
    ((ledger *)context)->bytes -= size;
    free(memory);
}

static inline mote_allocator ledger_allocator(ledger *book)
{
    mote_allocator allocator = {ledger_allocate, ledger_free, book};
    return allocator;
}

#endif
