#include "import/image.h"

#include <nettle/base64.h>
#include <zlib.h>

/* Counts the bytes, and keeps them if `to` has data. It stops once they are past `most`. */
static bool inflate_all(bytes packed, size_t most, bytes *to)
{
    enum { GZIP_OR_ZLIB = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) return false;
    int result = Z_OK;
    while (result == Z_OK && stream.total_out <= most) {
        uint8_t scratch[1 << 14];
        stream.next_out = to->data ? to->data + stream.total_out : scratch;
        stream.avail_out = (uInt)(to->data ? most + 1 - stream.total_out : sizeof scratch);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    to->size = stream.total_out;
    inflateEnd(&stream);
    return result == Z_STREAM_END;
}

static bool is_packed(bytes file)
{
    return file.size >= 2 && ((file.data[0] == 0x1f && file.data[1] == 0x8b) || file.data[0] == 0x78);
}

const char *decode_embedded(job *work, const char *text, image *decoded)
{
    const size_t length = strlen(text);
    bytes file = {take(work, BASE64_DECODE_LENGTH(length) + 1), 0};
    struct base64_decode_ctx base64;
    base64_decode_init(&base64);
    if (!base64_decode_update(&base64, &file.size, file.data, length, text)) return "the base64 is damaged";
    if (!is_packed(file)) return decode_image(work, file, decoded);

    bytes plain = {0};
    const bool whole = inflate_all(file, work->image_bytes.limit - work->image_bytes.used, &plain);
    if (!spend(work, &work->image_bytes, plain.size)) return "too large";
    if (!whole) return "the gzip data is damaged";
    plain.data = take(work, plain.size + 1);
    return inflate_all(file, plain.size, &plain) ? decode_image(work, plain, decoded) : "out of memory";
}
