/* How one of a node's textures is laid: whole, a fixed part, a flipbook, scrolling or by F-curves. */
#ifndef MOTE_IMPORT_EFFEKSEER_UV_H
#define MOTE_IMPORT_EFFEKSEER_UV_H

#include "import/effekseer/baked_image.h"

typedef enum efk_uv_mode {
    EFK_UV_WHOLE,
    EFK_UV_FIXED,
    EFK_UV_FLIPBOOK,
    EFK_UV_SCROLL,
    EFK_UV_FCURVE
} efk_uv_mode;

typedef struct efk_uv {
    efk_uv_mode mode;
    const element *xml; /* the mode's settings */
    double texel[2];    /* the share of the image that one of the file's pixels is */
    efk_cells cells;    /* for the first three modes */
} efk_uv;

/* `from` holds UV and Wrap, and may be NULL. The file's numbers count pixels of `measured`, which may be NULL.
 */
efk_uv mote_efk_read_uv(importer *imp, const element *from, const image *source, const image *measured);

/* Whether it shows rectangles that stay within the image and do not slide, which can be cut out. */
bool mote_efk_can_cut(const efk_uv *uv);

/* For a flipbook: writes the look's keys for it, and sets the frames of the image that it needs. */
void mote_efk_put_flipbook(const efk_look *look, const efk_uv *uv, efk_recipe *recipe);

/* Whether two flipbooks show the same frame at every moment. */
bool mote_efk_play_together(importer *imp, const efk_uv *a, const efk_uv *b);

/* Writes the `uv` of `layer`, which is the look's shading or one of its textures. A flipbook gives its first
 * frame. */
void mote_efk_put_uv(const efk_look *look, const efk_uv *uv, json_t *layer);

#endif
