#include "io/image.h"

#include <stdlib.h>

static void *grow_within_reason(void *memory, size_t size);

/* All static, so that it cannot clash with the game's own stb_image or take its settings. */
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) calloc(1, size) /* a damaged palette index must not show old heap memory */
#define STBI_REALLOC(memory, size) grow_within_reason(memory, size)
#define STBI_FREE(memory) free(memory)
#ifdef __GNUC__
/* stb_image declares functions for formats that are left out. GCC reports them at the end of the file. */
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

/* stb_image inflates a PNG's data for as long as it goes on, whatever the header says, and passes no context
 * to its allocator. This is that context, for the length of one call on one thread. */
#ifdef _MSC_VER
#define _Thread_local __declspec(thread)
#endif
static _Thread_local struct {
    size_t most;
    bool refused;
} growth;

static void *grow_within_reason(void *memory, size_t size)
{
    growth.refused = size > growth.most;
    return growth.refused ? NULL : realloc(memory, size);
}

/* stb_image takes what is missing from a file as zeros, so it reads through this, which notices. */
typedef struct image_stream {
    const char *next;
    size_t left;
    const char *read_ahead; /* stb_image's own buffer, which it asks to have filled before it needs it all */
    bool cut_short;
} image_stream;

static void skip_stream(void *context, int size)
{
    image_stream *stream = context;
    size_t count = min_size((size_t)size, stream->left);
    stream->next += count;
    stream->left -= count;
}

static int read_stream(void *context, char *data, int size)
{
    image_stream *stream = context;
    if (!stream->read_ahead) stream->read_ahead = data;
    size_t count = min_size((size_t)size, stream->left);
    if (count < (size_t)size && (count == 0 || data != stream->read_ahead)) stream->cut_short = true;
    memcpy(data, stream->next, count);
    skip_stream(stream, size);
    return (int)count;
}

static int stream_ended(void *context)
{
    return ((image_stream *)context)->left == 0;
}

static int64_t big_endian(const unsigned char *bytes)
{
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool starts_with(mote_bytes file, const char *magic, size_t length)
{
    return file.size >= length && memcmp(file.data, magic, length) == 0;
}

static bool refuse_cut_short(mote_error *error)
{
    return FAIL(error, MOTE_ERROR_SYNTAX, "the image is cut short");
}

/* `tables` is the body of a JPEG's DHT segment: each has a byte, 16 counts of codes, and a byte for each code.
 */
static bool huffman_tables_fit(const unsigned char *tables, size_t size)
{
    size_t at = 0;
    while (at + 17 <= size) {
        size_t codes = 0;
        for (size_t i = 1; i <= 16; i++) codes += tables[at + i];
        if (codes > 256) return false;
        at += 17 + codes;
    }
    return at == size;
}

/* stb_image before 2.28 writes past its arrays for a Huffman table of more than 256 codes. */
static bool check_jpeg(mote_bytes file, mote_error *error)
{
    enum { HUFFMAN = 0xc4, FIRST_RESTART = 0xd0, START = 0xd8, END = 0xd9 };
    const unsigned char *bytes = file.data;
    for (size_t at = 0; at + 4 <= file.size; at++) {
        int marker = bytes[at + 1];
        if (bytes[at] != 0xff || marker == 0 || marker == 0xff) continue;
        if (marker >= FIRST_RESTART && marker <= START) continue;
        if (marker == END) break;
        size_t length = max_size((size_t)(bytes[at + 2] << 8 | bytes[at + 3]), 2);
        if (length > file.size - at - 2) return refuse_cut_short(error);
        if (marker == HUFFMAN && !huffman_tables_fit(bytes + at + 4, length - 2))
            return FAIL(error, MOTE_ERROR_SYNTAX, "the image is damaged (a bad Huffman table)");
        at += length + 1;
    }
    return true;
}

/* It also copies to a null pointer if a PNG's first chunk of data is empty. */
static bool check_png(mote_bytes file, mote_error *error)
{
    const unsigned char *bytes = file.data;
    for (uint64_t at = 8; at + 8 <= file.size; at += 12 + (uint64_t)big_endian(bytes + at))
        if (memcmp(bytes + at + 4, "IDAT", 4) == 0)
            return big_endian(bytes + at) > 0 ||
                   FAIL(error, MOTE_ERROR_SYNTAX, "the image is damaged (its first chunk of data is empty)");
    return true;
}

static bool read_header(mote_bytes file, int64_t *width, int64_t *height, mote_error *error)
{
    if (file.size == 0) return FAIL(error, MOTE_ERROR_SYNTAX, "the file is empty");
    const unsigned char *bytes = file.data;
    if (starts_with(file, "\x89PNG", 4) && !check_png(file, error)) return false;
    /* stb_image does not tell the size of a PNG that it finds too large. */
    if (file.size >= 24 && starts_with(file, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)) {
        *width = big_endian(bytes + 16);
        *height = big_endian(bytes + 20);
        return true;
    }
    /* More fill bytes may come before a JPEG's first marker. A TGA's second byte is 0 or 1. */
    if (file.size >= 2 && bytes[0] == 0xff && bytes[1] > 1 && !check_jpeg(file, error)) return false;
    int x = 0, y = 0, channels;
    if (stbi_info_from_memory(file.data, (int)file.size, &x, &y, &channels)) {
        *width = x;
        *height = llabs(y); /* below 0 in a BMP whose top row is first */
        return true;
    }
    if (starts_with(file, "\x89PNG", 4) || starts_with(file, "\xff\xd8", 2) || starts_with(file, "BM", 2))
        return FAIL(error, MOTE_ERROR_SYNTAX,
                    "the image's header is damaged, or of a kind that Mote cannot read");
    return FAIL(error, MOTE_ERROR_UNSUPPORTED, "expected a PNG, JPEG, TGA or BMP image");
}

static bool measure(mote_bytes file, int *width, int *height, mote_error *error)
{
    int64_t x, y;
    if (!read_header(file, &x, &y, error)) return false;
    if (x < 1 || y < 1) return FAIL(error, MOTE_ERROR_SYNTAX, "the image has no pixels");
    if (x > MOTE_MAX_TEXTURE_SIDE || y > MOTE_MAX_TEXTURE_SIDE)
        return FAIL(error, MOTE_ERROR_LIMIT, "the image is %lld x %lld, and the limit is %d pixels a side",
                    (long long)x, (long long)y, MOTE_MAX_TEXTURE_SIDE);
    *width = (int)x;
    *height = (int)y;
    return true;
}

static size_t size_of_pixels(int width, int height)
{
    return (size_t)width * (size_t)height * 4;
}

bool mote_measure_image(mote_bytes file, size_t *decoded_size, mote_error *error)
{
    int width, height;
    if (!measure(file, &width, &height, error)) return false;
    *decoded_size = size_of_pixels(width, height);
    return true;
}

/* Free the pixels with stbi_image_free. */
static stbi_uc *decode(mote_bytes file, size_t decoded_size, int *width, int *height, mote_error *error)
{
    static const stbi_io_callbacks callbacks = {read_stream, skip_stream, stream_ended};
    image_stream stream = {file.data, file.size, NULL, false};
    /* Room for 16 bits a channel and for the file's own chunks, in buffers that grow by doubling. */
    growth.most = 2 * max_size(2 * decoded_size + (1 << 16), file.size);
    growth.refused = false;
    int channels;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &stream, width, height, &channels, 4);
    if (pixels && !stream.cut_short && size_of_pixels(*width, *height) == decoded_size) return pixels;
    const char *reason = pixels ? NULL : stbi_failure_reason();
    if (!reason || !reason[0]) reason = "bad data";
    stbi_image_free(pixels);

    if (stream.cut_short)
        refuse_cut_short(error);
    else if (growth.refused)
        mote_set_error(error, MOTE_ERROR_SYNTAX, "the image is damaged (far more data than its size needs)");
    else if (strcmp(reason, "outofmem") == 0)
        mote_set_error(error, MOTE_ERROR_MEMORY, "out of memory, decoding the image");
    else
        mote_set_error(error, MOTE_ERROR_SYNTAX,
                       "the image is damaged, or of a kind that Mote cannot read (%s)", reason);
    return NULL;
}

mote_texture *mote_decode_image(mote_bytes file, size_t decoded_size, const mote_allocator *allocator,
                                mote_error *error)
{
    int width, height;
    stbi_uc *pixels = decode(file, decoded_size, &width, &height, error);
    mote_texture *texture = pixels ? mote_texture_create(pixels, width, height, allocator, error) : NULL;
    stbi_image_free(pixels);
    return texture;
}

size_t mote_image_decode(const void *data, size_t size, int *width, int *height, uint8_t *rgba, size_t capacity,
                         mote_error *error)
{
    if (!data || !width || !height)
        return FAIL(error, MOTE_ERROR_INVALID, "data, width and height cannot be NULL");
    const mote_bytes file = {data, size, false};
    mote_budget budget = {0, MOTE_MAX_IMAGE_BYTES, "bytes of image files"};
    if (!mote_spend(&budget, size, error) || !measure(file, width, height, error)) return 0;
    const size_t needed = size_of_pixels(*width, *height);
    if (rgba && capacity >= needed) {
        stbi_uc *pixels = decode(file, needed, width, height, error);
        if (!pixels) return 0;
        memcpy(rgba, pixels, needed);
        stbi_image_free(pixels);
    }
    mote_clear_error(error);
    return needed;
}
