/* Every built-in picture, by the file that paints it. */
#ifndef MOTE_ART_PICTURES_H
#define MOTE_ART_PICTURES_H

#include "art/art.h"

/* tree.c */
extern const mote_artwork mote_art_tree, mote_art_tree_top, mote_art_snowy_tree, mote_art_snowy_tree_top;

/* meadow.c */
extern const mote_artwork mote_art_grass, mote_art_grass_top, mote_art_dry_grass, mote_art_dry_grass_top,
    mote_art_flower, mote_art_flower_top;

/* lights.c */
extern const mote_artwork mote_art_glow, mote_art_spark, mote_art_star, mote_art_flash, mote_art_disc,
    mote_art_ring, mote_art_beam, mote_art_swirl;

/* weather.c */
extern const mote_artwork mote_art_flake, mote_art_streak, mote_art_splash, mote_art_leaf;

/* water.c */
extern const mote_artwork mote_art_cascade, mote_art_ripple, mote_art_crown, mote_art_mist;

/* tumbling.c */
extern const mote_artwork mote_art_maple, mote_art_maple_sheet, mote_art_paper_sheet;

/* magic.c */
extern const mote_artwork mote_art_runes, mote_art_corona, mote_art_plus, mote_art_bulb;

/* fire.c */
extern const mote_artwork mote_art_flame, mote_art_flame_sheet, mote_art_scorch;

/* blast.c */
extern const mote_artwork mote_art_billow_sheet, mote_art_fireball_sheet;

/* debris.c */
extern const mote_artwork mote_art_stone, mote_art_log;

/* smoke.c */
extern const mote_artwork mote_art_smoke, mote_art_smoke_sheet;

#endif
