/* Files in memory, served through mote_files as a game's pack would be. */
#ifndef TESTS_IO_PACK_H
#define TESTS_IO_PACK_H

#include "support/check.h"

#include <mote/io.h>

/* Bytes that grow, with a terminator after them. All zero is an empty one; free `data`. */
typedef struct text {
    char *data;
    size_t size, capacity;
} text;

void append_bytes(text *to, const void *data, size_t size);

/* As printf, but each ' becomes a ", so that JSON in a test stays readable. */
void append(text *to, const char *format, ...);

/* `count` of `item`, with commas between. */
void append_list(text *to, const char *item, size_t count);

/* A mote_writer whose context is a text. */
bool collect(const char *piece, size_t size, void *context);

/* `path` is from the project's root. */
text read_source_file(const char *path);

/* An uncompressed TGA of one opaque pixel, whose header claims `side` x `side`. */
text one_pixel_image(int side, int red);

typedef struct packed_file {
    text path, bytes;
    int opens, closes;
} packed_file;

/* All zero is an empty one. */
typedef struct pack {
    packed_file *files;
    size_t count;
    ledger book; /* of the loads from it */
} pack;

/* Takes over `bytes`. */
void pack_bytes(pack *files, const char *path, text bytes);

/* `json` is as for append. */
void pack_json(pack *files, const char *path, const char *json);

mote_load_def pack_def(pack *files, const char *path);

/* Checks that every file was closed and all memory was given back, then empties the pack. */
void close_pack(pack *files);

/* Loads the pack's first file. */
mote_effect *load_pack(pack *files);

/* Checks that loading the pack's first file fails with a message that contains `part`, and closes the pack. */
void assert_pack_refused(pack *files, mote_error_code code, const char *part);

/* The same for a pack of one file, "a.json". */
void assert_refused(const char *json, mote_error_code code, const char *part);

/* Of the top left pixel of one of the effect's textures. */
int red_of(const mote_effect *effect, size_t texture);

#endif
