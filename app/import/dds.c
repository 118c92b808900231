/* The first mip level of a DDS file: DXT1, DXT3, DXT5, or up to 32 bits a pixel under masks. */
#include "import/image.h"

enum { AT_HEIGHT = 12, AT_WIDTH = 16, AT_FLAGS = 80, AT_CODE = 84, AT_BITS = 88, AT_MASKS = 92, HEADER = 128 };
enum { HAS_ALPHA = 0x1, ALPHA_ONLY = 0x2, HAS_CODE = 0x4, GREY = 0x20000 };

static const char CUT_SHORT[] = "the image is cut short";

static uint64_t little_endian(const uint8_t *at, size_t count)
{
    uint64_t value = 0;
    while (count-- > 0) value = value << 8 | at[count];
    return value;
}

static uint8_t masked(uint64_t pixel, uint64_t mask)
{
    return (uint8_t)(mask ? ((pixel & mask) * 255 + mask / 2) / mask : 0);
}

static const char *read_masked(bytes file, image *to)
{
    const uint64_t flags = little_endian(file.data + AT_FLAGS, 4), bits = little_endian(file.data + AT_BITS, 4);
    if (bits == 0 || bits > 32 || bits % 8) return "the DDS's header is damaged";
    const size_t stride = (size_t)bits / 8, count = image_size(to) / 4;
    if (file.size - HEADER < count * stride) return CUT_SHORT;
    uint64_t masks[4];
    for (int each = 0; each < 4; each++)
        masks[each] = little_endian(file.data + AT_MASKS + 4 * (each < 3 && flags & GREY ? 0 : each), 4);
    for (size_t at = 0; at < count; at++) {
        const uint64_t pixel = little_endian(file.data + HEADER + at * stride, stride);
        for (size_t each = 0; each < 4; each++) {
            const bool present = each < 3 ? !(flags & ALPHA_ONLY) : flags & (HAS_ALPHA | ALPHA_ONLY);
            to->rgba[4 * at + each] = present ? masked(pixel, masks[each]) : 255;
        }
    }
    return NULL;
}

/* Of pixel `index` in a block's 8 bytes of colour. Only DXT1 has blocks of three colours and a clear one. */
static void block_color(const uint8_t *block, int index, bool dxt1, uint8_t *pixel)
{
    static const uint64_t masks[3] = {0xf800, 0x07e0, 0x001f};
    const uint64_t first = little_endian(block, 2), second = little_endian(block + 2, 2);
    const int code = (int)(little_endian(block + 4, 4) >> 2 * index & 3);
    const bool three = dxt1 && first <= second, clear = three && code == 3;
    const int sixths = code < 2 ? 6 * code : three ? 3 : 2 * (code - 1);
    for (int each = 0; each < 3; each++)
        pixel[each] =
            (uint8_t)(clear
                          ? 0
                          : (masked(first, masks[each]) * (6 - sixths) + masked(second, masks[each]) * sixths) /
                                6);
    pixel[3] = clear ? 0 : 255;
}

static uint8_t dxt5_alpha(const uint8_t *block, int index)
{
    const int code = (int)(little_endian(block + 2, 6) >> 3 * index & 7), steps = block[0] > block[1] ? 7 : 5;
    if (code < 2) return block[code];
    if (code > steps) return code == 6 ? 0 : 255;
    return (uint8_t)((block[0] * (steps - code + 1) + block[1] * (code - 1)) / steps);
}

static const char *read_blocks(bytes file, image *to)
{
    const uint8_t version = file.data[AT_CODE + 3];
    if (memcmp(file.data + AT_CODE, "DXT", 3) != 0 || (version != '1' && version != '3' && version != '5'))
        return "the DDS is compressed, but not as DXT1, DXT3 or DXT5";
    const size_t stride = version == '1' ? 8 : 16, across = ((size_t)to->width + 3) / 4;
    if (file.size - HEADER < across * (((size_t)to->height + 3) / 4) * stride) return CUT_SHORT;
    uint8_t *pixel = to->rgba;
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++, pixel += 4) {
            const uint8_t *block = file.data + HEADER + ((size_t)y / 4 * across + (size_t)x / 4) * stride;
            const int index = y % 4 * 4 + x % 4;
            block_color(block + stride - 8, index, version == '1', pixel);
            if (version == '3') pixel[3] = (uint8_t)((little_endian(block, 8) >> 4 * index & 15) * 17);
            if (version == '5') pixel[3] = dxt5_alpha(block, index);
        }
    return NULL;
}

const char *decode_dds(job *work, bytes file, image *decoded)
{
    if (file.size < HEADER) return CUT_SHORT;
    const char *cause = make_image(work, (uint32_t)little_endian(file.data + AT_WIDTH, 4),
                                   (uint32_t)little_endian(file.data + AT_HEIGHT, 4), decoded);
    if (cause) return cause;
    return file.data[AT_FLAGS] & HAS_CODE ? read_blocks(file, decoded) : read_masked(file, decoded);
}
