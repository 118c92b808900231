/* Each kind of node that is drawn. These give the look its shape, and the emitter its colour. */
#ifndef MOTE_IMPORT_EFFEKSEER_GEOMETRY_H
#define MOTE_IMPORT_EFFEKSEER_GEOMETRY_H

#include "import/effekseer/look.h"

/* Each returns false if there is nothing to draw. */
bool mote_efk_convert_sprite(efk_look *look);
bool mote_efk_convert_model(efk_look *look);
bool mote_efk_convert_ring(efk_look *look);
bool mote_efk_convert_ribbon(efk_look *look);
bool mote_efk_convert_track(efk_look *look);

typedef enum efk_billboard {
    EFK_BILLBOARD_SCREEN,
    EFK_BILLBOARD_AXIAL,
    EFK_BILLBOARD_FIXED,
    EFK_BILLBOARD_ROLLED,
    EFK_BILLBOARD_DIRECTIONAL
} efk_billboard;

/* For an oriented quad or a mesh. */
static inline void put_billboard(const efk_look *look, efk_billboard billboard)
{
    static const char *const names[] = {"screen", "axial", NULL, "rolled", "velocity"};
    if (names[billboard]) mote_put_string(look->json, "billboard", names[billboard]);
}

static inline efk_billboard read_billboard(importer *imp, const element *from, efk_billboard default_value)
{
    return (efk_billboard)read_choice(imp, from, "Billboard", (int)default_value, EFK_BILLBOARD_DIRECTIONAL);
}

#endif
