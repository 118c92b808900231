#include "io/words.h"

enum { LONGEST_WORD = 48 };

void mote_say_text(mote_phrase *phrase, const char *text, size_t most)
{
    for (size_t i = 0; text[i]; i++) {
        unsigned char c = (unsigned char)text[i];
        if (i >= most && (c & 0xc0) != 0x80) {
            mote_say(phrase, "...");
            return;
        }
        if (c < ' ' || c == 0x7f)
            mote_say(phrase, "\\u%04x", c);
        else
            mote_say(phrase, "%c", c);
    }
}

/* The limit that every number has goes without saying. */
static void say_own_limits(mote_phrase *phrase, mote_limits limits)
{
    if (limits.max < MOTE_MAX_VALUE) {
        mote_say_limits(phrase, limits);
    } else if (limits.min > -MOTE_MAX_VALUE) {
        mote_say(phrase, " from ");
        mote_say_number(phrase, limits.min);
        mote_say(phrase, " up");
    }
}

void mote_say_expected(mote_phrase *phrase, const mote_field *field)
{
    static const char *const kinds[] = {
        [KIND_BOOL] = "true or false",
        [KIND_INT] = "a whole number",
        [KIND_FLOAT] = "a number",
        [KIND_DOUBLE] = "a number",
        [KIND_RANGE] = "a number or [min, max]",
        [KIND_COLOR] = "a colour",
        [KIND_COLOR_RANGE] = "a colour or {\"min\": colour, \"max\": colour}",
        [KIND_CURVE] = "a list of [t, number]",
        [KIND_COLOR_CURVE] = "a list of [t, colour]",
        [KIND_STRING] = "a string",
        [KIND_TEXTURE] = "a texture's path or name",
        [KIND_EFFECT] = "an effect file's path",
        [KIND_OBJECT] = "an object",
        [KIND_LIST] = "a list of objects",
    };
    size_t length = field->size / sizeof(float);
    if (field->kind == KIND_ENUM)
        mote_say_names(phrase, field, 0, "\"");
    else if (field->kind != KIND_VECTOR)
        mote_say(phrase, "%s", kinds[mote_kind_in_file(field)]);
    else if (field->flags & FIELD_LAST_OPTIONAL)
        mote_say(phrase, "a list of %zu or %zu numbers", length - 1, length);
    else
        mote_say(phrase, "a list of %zu numbers", length);
    if (field->kind != KIND_LIST && field->limits.min < field->limits.max)
        say_own_limits(phrase, field->limits);
}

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
    if (guess->nearest) mote_say(phrase, "; did you mean \"%s\"?", guess->nearest);
}

void mote_say_key_help(mote_phrase *phrase, const char *key, const mote_object *object,
                       const mote_object *outer)
{
    size_t homes = 0;
    mote_guess guess = {.wrong = key};
    for (const mote_field *field = object->fields; field < object->fields + object->field_count; field++) {
        mote_consider(&guess, field->key);
        if (field->object && mote_find_field(field->object, key))
            mote_say(phrase, "%s \"%s\"", homes++ ? " or" : "; it belongs inside", field->key);
    }
    if (outer && mote_find_field(outer, key))
        mote_say(phrase, "%s one level up, in the %s", homes++ ? ", or" : "; it belongs", outer->name);
    if (homes) return;
    mote_say_guess(phrase, &guess);
    for (size_t i = 0; !guess.nearest && i < object->field_count; i++)
        mote_say(phrase, "%s%s", i ? ", " : "; the keys here are ", object->fields[i].key);
}
