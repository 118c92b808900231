/* One view of a model, as a cell of its colours and a cell of its normals and depth. */
#ifndef APP_BAKE_PORTRAIT_H
#define APP_BAKE_PORTRAIT_H

#include "bake/sheet.h"
#include "bake/sky.h"

/* For cells of that size, as finely as is worth the time. As raster_create. */
bool portrait_raster_create(raster *made, const model *shape, extent cell);

/* Colours have straight alpha. `normals` may be NULL; their form is that of mote_impostor. Returns whether
 * anything showed. */
bool portrait_paint(raster *canvas, const projection *view, const sky *above, const sheet *colors,
                    const sheet *normals, int cell);

#endif
