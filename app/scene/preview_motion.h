/* The paths along which a preview carries its effect, for trails that show only in motion. */
#ifndef APP_SCENE_PREVIEW_MOTION_H
#define APP_SCENE_PREVIEW_MOTION_H

#include <mote/io.h>

/* How far across a swing is: it goes from 0 to 1, rests, comes back and rests again. */
float preview_swing_progress(double seconds);

/* Where the effect is, `seconds` after it started. */
mote_transform preview_motion_at(mote_preview_motion motion, mote_axis up, double seconds);

#endif
