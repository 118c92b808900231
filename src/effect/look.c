#include "effect/look.h"

#include "effect/texture.h"

bool mote_look_read(mote_look *look, mote_error *error)
{
    mote_look whole = mote_default_look();
    if (!mote_read_def(&whole, whole.struct_size, look, "mote_default_look", error)) return false;
    memcpy(look, &whole, sizeof whole);
    return true;
}

void mote_look_settle(mote_look *look)
{
    bool cross = look_is_cross(look);
    if (!cross) look->planes = 1;
    mote_flipbook *book = &look->flipbook;
    if (book->frames == 0)
        book->frames = (book->columns * book->rows - book->first) / (book->per_plane ? look->planes : 1);
    if (look->facing == MOTE_FACING_IMPOSTOR) look->turn = false;
    if (look->facing == MOTE_FACING_CROSS_CAP) look->cap.enabled = true;
    if (!cross && look->facing != MOTE_FACING_UPRIGHT) look->cap.enabled = false;
    if (!look->cap.enabled)
        look->cap.texture = NULL;
    else if (!look->cap.texture)
        look->cap.texture = mote_texture_top_view(look->texture);
}

static bool cut_out(mote_texture **texture, mote_error *error)
{
    if (!*texture) return true;
    *texture = mote_texture_for_cutout(*texture, error);
    return *texture != NULL;
}

bool mote_look_cut_out(mote_look *look, mote_error *error)
{
    /* The format's checks cannot tell: the loader runs them before it has made any texture. */
    if (look->impostor.normals &&
        !mote_texture_host_name(look->texture) != !mote_texture_host_name(look->impostor.normals))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "look.impostor: expected both of its textures to be the host's, or neither");
    return look->blend != MOTE_BLEND_CUTOUT ||
           (cut_out(&look->texture, error) && cut_out(&look->cap.texture, error));
}

void mote_look_retain(const mote_look *look)
{
    mote_texture_retain(look->texture);
    mote_texture_retain(look->cap.texture);
    mote_texture_retain(look->impostor.normals);
}

void mote_look_release(const mote_look *look)
{
    mote_texture_release(look->texture);
    mote_texture_release(look->cap.texture);
    mote_texture_release(look->impostor.normals);
}

bool mote_trail_keep(mote_trail *trail, mote_arena *arena, mote_error *error)
{
    static const mote_color_key fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    mote_curve *widths = &trail->width_along;
    mote_color_curve *colors = &trail->color_along;
    if (widths->count) {
        widths->keys = mote_arena_copy(arena, widths->keys, widths->count * sizeof *widths->keys, error);
        if (!widths->keys) return false;
    }
    if (colors->count)
        colors->keys = mote_arena_copy(arena, colors->keys, colors->count * sizeof *colors->keys, error);
    else
        *colors = (mote_color_curve){fading, COUNT_OF(fading)};
    return colors->keys != NULL;
}
