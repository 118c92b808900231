/* The built-in pictures, drawn by code so that nothing needs an asset. */
#ifndef MOTE_ART_ART_H
#define MOTE_ART_ART_H

#include "base/memory.h"

typedef struct mote_artwork {
    const char *name;
    int width, height;
    const char *top_view; /* the name of the picture for its cap, or NULL */
    /* Fills `rgba`, which starts as zeros: 8 bits a channel, straight alpha, the top row first. It fails only
     * when scratch memory runs out. */
    bool (*paint)(uint8_t *rgba, const mote_allocator *allocator, mote_error *error);
} mote_artwork;

/* NULL past the last. */
const mote_artwork *mote_artwork_at(size_t index);

#endif
