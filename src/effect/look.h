/* Prepares a look for drawing, and answers questions about it. */
#ifndef MOTE_EFFECT_LOOK_H
#define MOTE_EFFECT_LOOK_H

#include "base/arena.h"
#include "format/validate.h"
#include "texture/flipbook_grid.h"

#include <mote/draw.h>

/* Fails unless the look came from mote_default_look. */
static inline bool mote_look_check_def(const mote_look *look, mote_error *error)
{
    return mote_check_def(look, sizeof *look, "mote_default_look", error);
}

/* Fills in what a valid look leaves implied: its cap and the cap's texture, its planes and its frames. */
void mote_look_resolve(mote_look *look);

/* Points a resolved look at the texture variants that suit its flipbook and blending. Retains none of them. */
bool mote_look_select_textures(mote_look *look, mote_error *error);

enum { LOOK_TEXTURES = 7 };

/* Each may be NULL. */
static inline mote_texture *look_texture(const mote_look *look, size_t index)
{
    mote_texture *const all[LOOK_TEXTURES] = {look->texture,
                                              look->cap.texture,
                                              look->impostor.normals,
                                              look->shading.mask.texture,
                                              look->shading.noise.texture,
                                              look->shading.erosion.texture,
                                              look->shading.overlay.texture};
    return all[index];
}

/* Whether its records carry what a material reads. */
static inline bool look_needs_baking(const mote_look *look)
{
    return mote_look_has_shading(look) || (look->material && look->facing != MOTE_FACING_IMPOSTOR);
}

/* Fills `baked`, and points the look at it (shading.c). */
void mote_look_bake_shading(mote_look *look, bool tiles_strips, mote_baked_shading *baked);

/* Copies a resolved look's curves into `arena`, and bakes its shading there if it needs that. */
bool mote_look_keep(mote_look *look, bool tiles_strips, mote_arena *arena, mote_error *error);

/* These two are for its textures. */
void mote_look_retain(const mote_look *look);
void mote_look_release(const mote_look *look);

/* Whether it is drawn along the particle's own three axes. */
static inline bool look_is_oriented(const mote_look *look)
{
    return look->facing == MOTE_FACING_ORIENTED || look->mesh.type != MOTE_MESH_NONE;
}

static inline bool look_is_strip(const mote_look *look)
{
    return look->facing == MOTE_FACING_RIBBON || look->facing == MOTE_FACING_SWEEP ||
           look->facing == MOTE_FACING_BEAM;
}

/* Whether its strips join particles. */
static inline bool look_is_ribbon(const mote_look *look)
{
    return look->facing == MOTE_FACING_RIBBON || look->facing == MOTE_FACING_SWEEP;
}

static inline mote_grid look_grid(const mote_look *look)
{
    return look->facing == MOTE_FACING_IMPOSTOR ? (mote_grid){look->impostor.views, look->impostor.views}
                                                : (mote_grid){look->flipbook.columns, look->flipbook.rows};
}

/* For a resolved look: the number of cells from one plane's image to the next plane's. */
static inline int look_plane_step(const mote_look *look)
{
    return look->flipbook.per_plane ? look->flipbook.frames : 0;
}

/* For a resolved look. */
static inline bool look_is_one_quad(const mote_look *look)
{
    return look->planes == 1 && !look->cap.enabled;
}

static inline bool look_turns_with_camera(const mote_look *look)
{
    return look->facing == MOTE_FACING_UPRIGHT || (look_is_cross(look) && look->turn);
}

/* Whether each quad faces the camera's position, so that no two share their axes. */
static inline bool look_faces_eye(const mote_look *look)
{
    return look->face_eye && (look->facing == MOTE_FACING_CAMERA || look_turns_with_camera(look));
}

/* Whether a quad may show anything but the whole, unmirrored texture. */
static inline bool look_selects_cells(const mote_look *look)
{
    return look->flipbook.columns * look->flipbook.rows > 1 || look->facing == MOTE_FACING_IMPOSTOR ||
           look->mirror[0] > 0 || look->mirror[1] > 0;
}

/* For a resolved look: whether what it selects depends on an age or a seed. */
static inline bool look_varies_cells(const mote_look *look)
{
    return look->flipbook.frames > 1 || (look->mirror[0] > 0 && look->mirror[0] < 1) ||
           (look->mirror[1] > 0 && look->mirror[1] < 1);
}

/* Whether it needs a pose even if its look selects no cells. A point has no axes to hold its rotation. */
static inline bool placement_is_posed(const mote_placement *placement, const mote_look *look)
{
    return placement->flip_x || placement->flip_y ||
           (look->facing == MOTE_FACING_POINT && placement->rotation != 0);
}

/* An opaque look writes depth, and so needs no sorting. */
static inline bool look_is_opaque(const mote_look *look)
{
    return look->blend == MOTE_BLEND_CUTOUT && look->depth_test;
}

/* Whether the result depends on the order of drawing. */
static inline bool look_needs_order(const mote_look *look)
{
    return look->blend != MOTE_BLEND_ADDITIVE && !look_is_opaque(look);
}

/* The most quads that one particle or billboard is drawn with. Blended planes are split where they cross. */
static inline size_t look_max_quads(const mote_look *look)
{
    const size_t splits =
        look_needs_order(look) ? (size_t)(1 + (look->planes > 1)) * (1 + look->cap.enabled) : 1;
    return (size_t)look->planes * splits + look->cap.enabled;
}

#endif
