/* Renders a preview scene to an image, with no window. */
#ifndef APP_VIEWER_OFFSCREEN_RENDERER_H
#define APP_VIEWER_OFFSCREEN_RENDERER_H

#include "offscreen/backend_table.h"
#include "scene/overdraw.h"
#include "scene/renderer.h"
#include "viewer/camera_pose.h"
#include "viewer/gl_window.h"
#include "viewer/preview_scene.h"
#include "viewer/readback.h"

typedef struct offscreen_renderer {
    gl_window window;
    render_target target;
    scene_renderer preview;
    overdraw counter;
    named_device other; /* draws in place of OpenGL, which then starts only for a backdrop */
} offscreen_renderer;

typedef enum capture_kind {
    CAPTURE_OPAQUE,      /* on the preview's background, with the scene's scenery and bloom; not cropped */
    CAPTURE_TRANSPARENT, /* premultiplied; additive pixels are brighter than their alpha */
    CAPTURE_OVERDRAW
} capture_kind;

typedef struct capture_def {
    capture_kind kind;
    mote_camera camera;
    int left, top; /* the image's offset in the camera's viewport, for a cropped capture */
} capture_def;

/* `backend` is NULL for OpenGL, which a cropped capture and CAPTURE_OVERDRAW need. Close the renderer even if
 * opening fails. */
bool offscreen_open(offscreen_renderer *out, const char *backend);
void offscreen_close(offscreen_renderer *old);

/* Renders into `image`, at the image's size. Reports a failure. */
bool offscreen_capture(offscreen_renderer *renderer, preview_scene *scene, const capture_def *capture,
                       rgba_image *image);

#endif
