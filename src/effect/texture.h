#ifndef MOTE_EFFECT_TEXTURE_H
#define MOTE_EFFECT_TEXTURE_H

#include <mote/draw.h>

/* The picture for a cap over this one: its built-in top view, else itself. It lives as long as `texture`. */
mote_texture *mote_texture_top_view(mote_texture *texture);

/* The same picture, with mip levels that each cover as much as the full image does when cut out. It is made at
 * the first call, and lives at least as long as `texture`. NULL for want of memory. */
mote_texture *mote_texture_for_cutout(mote_texture *texture, mote_error *error);

/* One premultiplied channel of the full image, from 0 to 1, filtered and clamped. A host texture's is 1. */
float mote_texture_sample(const mote_texture *texture, mote_vec2 uv, int channel);

/* White, with this alpha. Both sides are powers of two. */
mote_texture *mote_texture_from_alpha(const uint8_t *alpha, int width, int height,
                                      const mote_allocator *allocator, mote_error *error);

#endif
