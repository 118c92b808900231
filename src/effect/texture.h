#ifndef MOTE_EFFECT_TEXTURE_H
#define MOTE_EFFECT_TEXTURE_H

#include <mote/draw.h>

/* The picture for a cap over this one: its built-in top view, else itself. It lives as long as `texture`. */
mote_texture *mote_texture_top_view(mote_texture *texture);

/* One premultiplied channel of the full image, from 0 to 1, filtered and clamped. A host texture's is 1. */
float mote_texture_sample(const mote_texture *texture, mote_vec2 uv, int channel);

#endif
