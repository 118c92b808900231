/* The known word that a wrong one was meant to be. */
#include "effect/format.h"

enum { LONGEST_WORD = 48 };

/* Lower case, without the marks between words, so that sizeOverLife matches size_over_life. */
static size_t fold(char folded[LONGEST_WORD + 1], const char *word)
{
    size_t length = 0;
    for (; *word && length < LONGEST_WORD; word++)
        if (!strchr("_- ", *word))
            folded[length++] = (char)(*word >= 'A' && *word <= 'Z' ? *word | 0x20 : *word);
    folded[length] = '\0';
    return length;
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t least = i + j;
            if (i > 0 && j > 0) {
                least = min_size(cost[i - 1][j], cost[i][j - 1]) + 1;
                least = min_size(least, cost[i - 1][j - 1] + (size_t)(a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = min_size(least, cost[i - 2][j - 2] + (size_t)1);
            cost[i][j] = (uint8_t)least;
        }
    }
    return cost[a_length][b_length];
}

void mote_consider(mote_guess *guess, const char *known)
{
    char a[LONGEST_WORD + 1], b[LONGEST_WORD + 1];
    size_t a_length = fold(a, guess->wrong), b_length = fold(b, known);
    size_t distance = edit_distance(a, a_length, b, b_length);
    bool part = min_size(a_length, b_length) >= 3 && (strstr(a, b) || strstr(b, a));
    if (!part && 5 * distance > 2 * max_size(a_length, b_length)) return;
    if (guess->nearest && distance >= guess->distance) return;
    guess->nearest = known;
    guess->distance = distance;
}

void mote_say_guess(mote_phrase *phrase, const mote_guess *guess)
{
    if (!guess->nearest) return;
    mote_say(phrase, "; did you mean \"");
    mote_say_text(phrase, guess->nearest, 60); /* an emitter's or a parameter's name is the user's own text */
    mote_say(phrase, "\"?");
}
