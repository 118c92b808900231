/* An image and its smaller levels, end to end in one block. */
#ifndef MOTE_EFFECT_MIPMAP_H
#define MOTE_EFFECT_MIPMAP_H

#include <mote/draw.h>

size_t mote_mipmap_bytes(int width, int height);

/* `pixels` starts with the full image in straight alpha. It is premultiplied, so that filtering never brings in
 * the colour of a clear texel, and the other levels are filled. */
void mote_mipmap_build(uint8_t *pixels, int width, int height);

/* The same for white with this alpha, and many times faster. Both sides are powers of two. */
void mote_mipmap_from_alpha(uint8_t *pixels, const uint8_t *alpha, int width, int height);

/* Scales the alpha of each smaller level, so that the share of it that is at least one half is the first's. */
void mote_mipmap_keep_coverage(uint8_t *pixels, int width, int height);

mote_image mote_mipmap_next(mote_image level);

#endif
