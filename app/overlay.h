/* Panels of text over a window. Each is one of Mote's billboards under the pixel camera, with a texture that is
 * painted again only when its text changes. */
#ifndef APP_OVERLAY_H
#define APP_OVERLAY_H

#include "display.h"
#include "font.h"

typedef enum panel_id { PANEL_STATISTICS, PANEL_KEYS, PANEL_ERROR, PANEL_COUNT } panel_id;

typedef struct panel {
    char text[1280];
    bool stale;
    mote_billboard_set set;
} panel;

/* It starts as zeros. */
typedef struct overlay {
    mote_world *world;
    font face;
    extent size; /* that the panels were laid out for */
    panel panels[PANEL_COUNT];
    bool has_slider;    /* along the bottom edge; set it before the first draw */
    float slider_share; /* from 0 to 1; negative hides the slider */
    mote_billboard_set slider;
} overlay;

/* A line may be a label, a tab and a value, and the values line up. Long lines wrap. No text hides the panel.
 */
void overlay_print(overlay *hud, panel_id id, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

/* Fills the statistics panel with the lines `first`, then the figures of the world that was drawn last. */
void overlay_print_statistics(overlay *hud, const display *screen, const mote_world *world, const char *first);

/* Whether a row of pixels is within reach of the slider, and the share that a column stands for. */
bool overlay_slider_reaches(const overlay *hud, int y);
float overlay_slider_share_at(const overlay *hud, int x);

bool overlay_draw(overlay *hud, const display *screen);
void overlay_destroy(overlay *old);

#endif
