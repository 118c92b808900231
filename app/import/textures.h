/* The textures that a conversion makes. Their names never come from the file that is read. */
#ifndef APP_IMPORT_TEXTURES_H
#define APP_IMPORT_TEXTURES_H

#include "import/blend.h"
#include "import/image.h"

#define STAND_IN "builtin:glow"
#define STANDS_IN STAND_IN " stands in"

/* Sets a look's texture and blend. With no pixels, it takes the stand-in. */
void put_texture(job *work, json_t *look, const image *pixels, blending how);

/* Lays the frames out in a grid, each stretched to the largest, and writes that grid into `flipbook`. NULL past
 * a limit. */
const image *make_sheet(job *work, const image *const *frames, int count, json_t *flipbook);

/* Turns every texture into a PNG, in the conversion's list. */
void encode_textures(job *work);

#endif
