/* The wording that the reader's errors and the reference page are made of. */
#ifndef MOTE_IO_WORDS_H
#define MOTE_IO_WORDS_H

#include "effect/format.h"

/* What a file may give for the key, such as "a list of 3 numbers". */
void mote_say_expected(mote_phrase *phrase, const mote_row *field);

/* The help for a key that `object` lacks: where it belongs, or the nearest one, or all there are.
 * `outer` is the object around it, or NULL. */
void mote_say_key_help(mote_phrase *phrase, const char *key, const mote_object *object,
                       const mote_object *outer);

#endif
