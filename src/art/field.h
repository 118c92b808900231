/* Grey pictures that are a function of position, for an effect to tint. */
#ifndef MOTE_ART_FIELD_H
#define MOTE_ART_FIELD_H

#include "art/brush.h"
#include "art/pictures.h"

typedef struct art_texel {
    float grey, alpha; /* clamped to 0..1 when stored */
} art_texel;

/* y is up, and -1 and 1 are the centres of the outermost texels. */
typedef art_texel art_field(float x, float y);

static inline art_texel art_white(float alpha)
{
    return (art_texel){1, alpha};
}

static inline float art_coordinate(int texel, int size)
{
    return (float)(2 * texel + 1 - size) / (float)(size - 1);
}

static inline void art_store(uint8_t *rgba, art_texel texel)
{
    rgba[0] = rgba[1] = rgba[2] = art_byte(texel.grey);
    rgba[3] = art_byte(texel.alpha);
}

/* A flipbook's frames run left to right, then top to bottom. */
enum {
    ART_SHEET_COLUMNS = 4,
    ART_FRAMES = 16,
    ART_CELL_SIZE = 128,
    ART_SHEET_SIZE = ART_SHEET_COLUMNS * ART_CELL_SIZE
};

/* A frame's top left texel. */
static inline uint8_t *art_frame(uint8_t *sheet, int frame)
{
    return &sheet[4 * ART_CELL_SIZE * (frame / ART_SHEET_COLUMNS * ART_SHEET_SIZE + frame % ART_SHEET_COLUMNS)];
}

static inline float art_frame_age(int frame)
{
    return (float)frame / (ART_FRAMES - 1);
}

void mote_art_paint_field(uint8_t *rgba, int size, art_field *field);

/* Defines mote_art_NAME, a square picture of the function NAME_field. */
#define FIELD_PICTURE(name, size)                                                               \
    static bool paint_##name(uint8_t *rgba, const mote_allocator *allocator, mote_error *error) \
    {                                                                                           \
        (void)allocator;                                                                        \
        (void)error;                                                                            \
        mote_art_paint_field(rgba, size, name##_field);                                         \
        return true;                                                                            \
    }                                                                                           \
    const mote_artwork mote_art_##name = {#name, size, size, NULL, paint_##name}

#endif
