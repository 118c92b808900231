#include "import/inflate.h"

#include <zlib.h>

/* Stores the output only if `to` has data, and otherwise just measures it. Stops past `limit` bytes. */
static bool inflate_all(bytes compressed, size_t limit, bytes *to)
{
    enum { GZIP_OR_ZLIB = MAX_WBITS + 32 };
    z_stream stream = {.next_in = compressed.data, .avail_in = (uInt)compressed.size};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) return false;
    int result = Z_OK;
    while (result == Z_OK && stream.total_out <= limit) {
        uint8_t scratch[1 << 14];
        stream.next_out = to->data ? to->data + stream.total_out : scratch;
        stream.avail_out = (uInt)(to->data ? limit + 1 - stream.total_out : sizeof scratch);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    to->size = stream.total_out;
    inflateEnd(&stream);
    return result == Z_STREAM_END;
}

bool mote_inflate(importer *imp, bytes compressed, mote_budget *budget, bytes *plain)
{
    *plain = (bytes){0};
    const bool whole = inflate_all(compressed, (size_t)(budget->limit - budget->used), plain);
    if (!mote_import_charge(imp, budget, plain->size) || !whole) return false;
    plain->data = mote_import_alloc(imp, plain->size + 1);
    return (plain->data && inflate_all(compressed, plain->size, plain)) ||
           IMPORT_FAIL(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
}
