/* The wording that the reader's errors and the reference page are made of. */
#ifndef MOTE_IO_WORDS_H
#define MOTE_IO_WORDS_H

#include "effect/format.h"

/* Text from a file: control characters escaped, and cut after about `most` bytes. */
void mote_say_text(mote_phrase *phrase, const char *text, size_t most);

/* What a file may give for the key, such as "a list of 3 numbers". */
void mote_say_expected(mote_phrase *phrase, const mote_field *field);

/* The search for the known word that a wrong one was meant to be. Start it as {wrong}. */
typedef struct mote_guess {
    const char *wrong;
    const char *nearest; /* NULL while none is near enough to be worth naming */
    size_t distance;
} mote_guess;

void mote_consider(mote_guess *guess, const char *known);

/* "; did you mean ...?", or nothing. */
void mote_say_guess(mote_phrase *phrase, const mote_guess *guess);

/* The help for a key that `object` lacks: where it belongs, or the nearest one, or all there are.
 * `outer` is the object around it, or NULL. */
void mote_say_key_help(mote_phrase *phrase, const char *key, const mote_object *object,
                       const mote_object *outer);

#endif
