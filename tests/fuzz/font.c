/* A font file, whose checksums are first put right, so that the damage gets past them. */
#include "fuzz.h"

static uint32_t word_at(const uint8_t *bytes, size_t at, size_t end)
{
    uint32_t word = 0;
    for (size_t each = at; each < at + 4; each++) word = word << 8 | (each < end ? bytes[each] : 0);
    return word;
}

static void seal(uint8_t *bytes, size_t size)
{
    const size_t tables = word_at(bytes, 4, size) >> 16;
    for (size_t entry = 12; entry < 12 + 16 * tables && entry + 16 <= size; entry += 16) {
        const size_t start = word_at(bytes, entry + 8, size), end = start + word_at(bytes, entry + 12, size);
        uint32_t sum = 0;
        for (size_t at = start; at < end && end <= size; at += 4) sum += word_at(bytes, at, end);
        for (size_t each = 0; each < 4; each++) bytes[entry + 4 + each] = (uint8_t)(sum >> (24 - 8 * each));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *sealed = malloc(size + 1);
    MUST(sealed);
    seal(memcpy(sealed, data, size), size);
    mote_load_def def = mote_default_load_def();
    def.data = sealed;
    def.size = size;
    mote_error error;
    mote_font *font = mote_font_load_with(&def, &error);
    free(sealed);
    if (!font) {
        check_refusal(&error);
        return 0;
    }
    static uint8_t coverage[MOTE_MAX_GLYPH_SIDE * MOTE_MAX_GLYPH_SIDE];
    static const uint32_t characters[] = {'A', 'B', 'C', 0x706b, 0x1f525};
    for (size_t each = 0; each < sizeof characters / sizeof *characters; each++)
        mote_font_draw(font, characters[each], coverage);

    /* Laying out a label takes the kerning. These two have no ink, which spares making their images. */
    mote_world *world = small_world(0);
    mote_label_def label = mote_default_label_def();
    label.font = font;
    label.text = "xyyx";
    mote_label_add(world, &label, (mote_dvec3){0, 0, 0});
    update_and_draw(world);
    mote_world_destroy(world);
    mote_font_release(font);
    return 0;
}
