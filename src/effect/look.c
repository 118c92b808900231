#include "effect/look.h"

#include "texture/texture.h"

void mote_look_resolve(mote_look *look)
{
    look->shading.baked = NULL;
    if (look->shading.erosion.by_opacity) look->shading.erosion.texture = NULL;
    if (look->sort_group) look->sort = false;
    mote_look_mesh *mesh = &look->mesh;
    if (mesh->type != MOTE_MESH_NONE) look->facing = MOTE_FACING_ORIENTED;
    if (mesh->type != MOTE_MESH_NONE && mesh->sides == MOTE_SIDES_AUTO)
        mesh->sides = mesh->type >= MOTE_MESH_BOX && look->blend != MOTE_BLEND_ADDITIVE ? MOTE_SIDES_FRONT
                                                                                        : MOTE_SIDES_BOTH;
    if (mesh->type == MOTE_MESH_KEYED_RING) mesh->ease = MOTE_EASE_LINEAR;
    if (mesh->type != MOTE_MESH_MODEL) mesh->model = NULL;
    bool cross = look_is_cross(look);
    if (!cross) look->planes = 1;
    mote_flipbook *book = &look->flipbook;
    if (book->frames == 0)
        book->frames = (book->columns * book->rows - book->first) / (book->per_plane ? look->planes : 1);
    if (book->random_frames > book->frames) book->random_frames = book->frames;
    if (!cross) look->turn = false;
    if (look->facing == MOTE_FACING_CROSS_CAP) look->cap.enabled = true;
    if (!cross && look->facing != MOTE_FACING_UPRIGHT) look->cap.enabled = false;
    if (!look->cap.enabled)
        look->cap.texture = NULL;
    else if (!look->cap.texture)
        look->cap.texture = mote_texture_top_view(look->texture);
}

static bool select_variant(mote_texture **texture, mote_grid grid, bool cutout, mote_error *error)
{
    if (!*texture) return true;
    *texture = mote_texture_for_use(*texture, (mote_texture_use){.grid = grid, .cutout = cutout}, error);
    return *texture != NULL;
}

bool mote_look_select_textures(mote_look *look, mote_error *error)
{
    /* Validation cannot check this: the loader runs it before creating any texture. */
    if (look->impostor.normals &&
        !mote_texture_host_name(look->texture) != !mote_texture_host_name(look->impostor.normals))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "look.impostor: expected both of its textures to be the host's, or neither");
    const bool cutout = look->blend == MOTE_BLEND_CUTOUT;
    mote_shading *shading = &look->shading;
    return select_variant(&shading->mask.texture, (mote_grid){1, 1}, false, error) &&
           select_variant(&shading->noise.texture, (mote_grid){1, 1}, false, error) &&
           select_variant(&shading->erosion.texture, (mote_grid){1, 1}, false, error) &&
           select_variant(&shading->overlay.texture, (mote_grid){1, 1}, false, error) &&
           select_variant(&look->texture, look_grid(look), cutout, error) &&
           select_variant(&look->impostor.normals, look_grid(look), false, error) &&
           select_variant(&look->cap.texture, (mote_grid){1, 1}, cutout, error);
}

void mote_look_retain(const mote_look *look)
{
    for (size_t i = 0; i < LOOK_TEXTURES; i++) mote_texture_retain(look_texture(look, i));
}

void mote_look_release(const mote_look *look)
{
    for (size_t i = 0; i < LOOK_TEXTURES; i++) mote_texture_release(look_texture(look, i));
}
