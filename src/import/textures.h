/* The textures that an import produces. Their names never come from the input. */
#ifndef MOTE_IMPORT_TEXTURES_H
#define MOTE_IMPORT_TEXTURES_H

#include "import/blend.h"
#include "import/image.h"

#define FALLBACK_TEXTURE "builtin:glow"
#define USING_FALLBACK FALLBACK_TEXTURE " stands in"

/* Sets a look's texture and blend. NULL pixels give the fallback texture. */
void mote_put_texture(importer *imp, json_t *look, const image *pixels, blend_setup setup);

/* The name of the file for an image that stays as it is. */
const char *mote_texture_name(importer *imp, const image *pixels);

/* How bright the look's texture is where it is opaque: the mean of its greatest channel, from 0 to 1. */
double mote_look_brightness(const importer *imp, const json_t *look);

/* An image file of one grey pixel, with that brightness and the texture's mean alpha. NULL if no texture has
 * the name. */
const void *mote_texture_placeholder(const importer *imp, const char *name, size_t *size);

/* Makes a sprite sheet: lays the frames out in a grid, each stretched to the largest, and writes that grid into
 * `flipbook`. NULL past a limit. */
const image *mote_new_sprite_sheet(importer *imp, const image *const *frames, int count, json_t *flipbook);

/* Encodes every texture as a PNG, in the result's files. */
void mote_encode_textures(importer *imp);

#endif
