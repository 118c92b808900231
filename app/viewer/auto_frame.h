/* Chooses a scene's camera: that of the file's "preview" if it has an eye, or else one that fits the effect
 * and any figure. Each function also fits the scenery to that camera. */
#ifndef APP_VIEWER_AUTO_FRAME_H
#define APP_VIEWER_AUTO_FRAME_H

#include "viewer/camera_pose.h"
#include "viewer/time_range.h"

/* Fits what is visible now. If that moves the scenery, the effect is played again among it. */
bool auto_frame_now(preview_scene *scene, extent size, camera_pose *framed);

/* Fits the effect's first four seconds. The scene must be at time 0, and is left there. */
bool auto_frame_start(preview_scene *scene, extent size, camera_pose *framed);

/* Fits the whole range. Leaves the scene at the range's start, with that camera as its viewer. */
bool auto_frame_range(preview_scene *scene, const time_range *range, extent size, camera_pose *framed);

#endif
