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
    bool cross = look->facing == MOTE_FACING_CROSS || look->facing == MOTE_FACING_CROSS_CAP;
    if (!cross) look->planes = 1;
    if (look->facing == MOTE_FACING_CROSS_CAP) look->cap.enabled = true;
    if (!cross && look->facing != MOTE_FACING_UPRIGHT) look->cap.enabled = false;
    if (!look->cap.enabled)
        look->cap.texture = NULL;
    else if (!look->cap.texture)
        look->cap.texture = mote_texture_top_view(look->texture);
}
