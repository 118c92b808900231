/* An image file: through mote-io, or as a TIFF, a DDS or gzip of one, through the importers. */
#include "fuzz.h"
#include "import/image.h"

#include <nettle/base64.h>

static void embed(const uint8_t *data, size_t size)
{
    conversion made = {0};
    mote_error error = {0};
    job work = {.def = &(conversion_def){.path = "image"},
                .made = &made,
                .error = &error,
                .image_bytes = {0, 1 << 20, "bytes"},
                .pixels = {0, 1 << 18, "pixels"}};
    char *text = take(&work, BASE64_ENCODE_RAW_LENGTH(size) + 1);
    base64_encode_raw(text, size, data);
    image decoded;
    const char *cause = decode_embedded(&work, text, &decoded);
    MUST(cause ? cause[0] : decoded.width > 0);
    conversion_free(&made);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    embed(data, size);
    /* Large images are lawful, and would take up all the time. */
    int width, height;
    if (mote_image_decode(data, size, &width, &height, NULL, 0, NULL) > 1 << 20) return 0;
    mote_load_def def = mote_default_load_def();
    def.data = data;
    def.size = size;
    mote_error error;
    mote_texture *texture = mote_texture_load_with(&def, &error);
    if (!texture) check_refusal(&error);
    mote_texture_release(texture);
    return 0;
}
