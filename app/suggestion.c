#include "suggestion.h"

#include <stdio.h>

/* Insertions, deletions, changes and swaps of neighbours. Neither text is longer than LONGEST_NAME. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = SDL_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = SDL_min(best, cost[i - 1][j - 1] + (SDL_tolower(a[i - 1]) != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = SDL_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

/* Whether `part` starts a word of `known`, as "sparks" does in "bouncing_sparks". */
static bool holds(const char *known, const char *part, size_t length)
{
    for (const char *at = known; *at; at++)
        if ((at == known || at[-1] == '_') && strncmp(at, part, length) == 0) return true;
    return false;
}

void consider(suggestion *best, const char *typed, size_t typed_length, const char *known)
{
    if (typed_length > LONGEST_NAME || strlen(known) > LONGEST_NAME) return;
    size_t distance = edit_distance(typed, typed_length, known, strlen(known));
    bool abbreviation = typed_length > 2 && holds(known, typed, typed_length);
    if ((distance > 2 && !abbreviation) || (best->text[0] && distance >= best->distance)) return;
    best->distance = distance;
    snprintf(best->text, sizeof best->text, " (did you mean %s?)", known);
}
