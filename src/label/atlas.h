/* A world's glyphs, of all its fonts, as distance fields on a few pages. A page that gains a glyph gets a new
 * texture, so a list that another thread is drawing never changes. */
#ifndef MOTE_LABEL_ATLAS_H
#define MOTE_LABEL_ATLAS_H

#include "base/unique.h"
#include "label/plate.h"
#include "label/utf8.h"

enum { PAGE_WIDTH = 1024 };

/* The built-in font's character for a disc, from which bars and backgrounds are cut. Its radius is in texels.
 */
enum { DISC_CHARACTER = NOT_UTF8, DISC_RADIUS = 14 };

/* Where a glyph's field is, margins included, in texels from the page's top left. */
typedef struct mote_tile {
    uint16_t x, y, width, height;
    uint32_t page, edition; /* it is gone once its page has another edition */
} mote_tile;

/* All zero but the allocators is an empty one. */
typedef struct mote_atlas {
    const mote_allocator *allocator;
    const mote_allocator *texture_allocator; /* textures may outlive the world */
    mote_unique keys, fonts;                 /* the fonts are retained */
    mote_buffer tiles, pages, coverage, scratch;
    uint32_t open_page; /* new glyphs go here */
    uint64_t round;
} mote_atlas;

/* Tiles that are found from now on stay where they are until the next round. */
void mote_atlas_begin_round(mote_atlas *atlas);

/* Makes the glyph if the atlas lacks it. */
bool mote_atlas_find(mote_atlas *atlas, const mote_letter *letter, mote_tile *tile, mote_error *error);

/* A page as it is now. It lasts until the atlas next changes, unless it is retained. */
mote_texture *mote_atlas_texture(mote_atlas *atlas, uint32_t index, mote_error *error);

/* Empties it, and frees its memory. */
void mote_atlas_free(mote_atlas *atlas);

#endif
