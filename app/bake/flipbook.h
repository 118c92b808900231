/* An effect as a flipbook, seen from its preview's camera. */
#ifndef APP_BAKE_FLIPBOOK_H
#define APP_BAKE_FLIPBOOK_H

#include "bake/sheet.h"
#include "clip.h"
#include "pose.h"

enum { MOST_FLIPBOOK_FPS = 1000 };

/* One blend cannot both hide what is behind it and add light, so each has a run of cells and a quad. */
typedef enum layer { LAYER_COVER, LAYER_LIGHT, LAYER_COUNT } layer;

typedef struct flipbook {
    sheet cells;
    clip span;
    int frames;
    int first_cell[LAYER_COUNT]; /* -1 for a layer that the effect has nothing in */
    pose camera;
    mote_placement quad; /* which fills the cells' part of the camera's view */
} flipbook;

/* Both report their failures. The caller frees the sheet's pixels. */
bool flipbook_shoot(flipbook *made, stage *playing);

/* Adds the effect file that plays it. `texture` is the sheet's path from there. */
bool flipbook_add_effect(const flipbook *book, const stage *original, const char *texture, output *files,
                         const char *path);

#endif
