#include "art/pictures.h"

const mote_artwork *mote_artwork_at(size_t index)
{
    static const mote_artwork *const pictures[] = {
        &mote_art_tree,           &mote_art_tree_top,    &mote_art_snowy_tree,  &mote_art_snowy_tree_top,
        &mote_art_grass,          &mote_art_grass_top,   &mote_art_dry_grass,   &mote_art_dry_grass_top,
        &mote_art_flower,         &mote_art_flower_top,  &mote_art_flake,       &mote_art_glow,
        &mote_art_spark,          &mote_art_smoke,       &mote_art_disc,        &mote_art_ring,
        &mote_art_star,           &mote_art_streak,      &mote_art_beam,        &mote_art_leaf,
        &mote_art_flash,          &mote_art_splash,      &mote_art_scorch,      &mote_art_swirl,
        &mote_art_flame,          &mote_art_flame_sheet, &mote_art_smoke_sheet, &mote_art_billow_sheet,
        &mote_art_fireball_sheet, &mote_art_stone,       &mote_art_log,         &mote_art_cascade,
        &mote_art_ripple,         &mote_art_crown,       &mote_art_mist,        &mote_art_maple,
        &mote_art_maple_sheet,    &mote_art_paper_sheet, &mote_art_runes,       &mote_art_corona,
        &mote_art_plus,           &mote_art_bulb};
    return index < COUNT_OF(pictures) ? pictures[index] : NULL;
}
