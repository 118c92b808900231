#include "viewer/offscreen_renderer.h"

#include <stdlib.h>

bool offscreen_open(offscreen_renderer *out, const char *backend)
{
    *out = (offscreen_renderer){0};
    return backend ? named_device_open(&out->other, backend) : gl_window_open_hidden(&out->window);
}

void offscreen_close(offscreen_renderer *old)
{
    named_device_close(&old->other);
    gl_window_close(&old->window);
}

static bool read_backdrop(offscreen_renderer *renderer, const scene_frame *view, const mote_draw_list *list,
                          rgba_image *image, float *depth)
{
    const gl_functions *gl = &renderer->window.gl;
    if (!renderer->window.context && !gl_window_open_hidden(&renderer->window)) return false;
    if (!render_target_resize(&renderer->target, gl, image->size)) return false;
    gl_clear(gl, renderer->target.framebuffer, image->size, view->layout.preview.background);
    return backdrop_draw(&renderer->preview.backdrop, gl, &view->layout, view->seconds, list) &&
           render_target_read(&renderer->target, gl, image) &&
           render_target_read_depth(&renderer->target, gl, depth);
}

static bool render_with_other(offscreen_renderer *renderer, preview_scene *scene, const mote_camera *camera,
                              const scene_frame *view, rgba_image *image)
{
    offscreen_frame frame = {.list = scene_draw_list(&view->layout, scene->world, camera),
                             .samples = 1,
                             .clear = view->layout.preview.background,
                             .out_color = image->rgba};
    if (!frame.list) return report_world(scene->world);
    rgba_image color = {0};
    float *depth = NULL;
    bool ok = true;
    if (scene_has_scenery(&view->layout)) {
        depth = calloc((size_t)image->size.width * (size_t)image->size.height, sizeof *depth);
        ok = (depth || REPORT_FALSE("out of memory")) && image_create(&color, image->size) &&
             read_backdrop(renderer, view, frame.list, &color, depth);
        frame.color = color.rgba;
        frame.depth = depth;
        frame.soft = true;
    }
    size_t calls;
    mote_error error;
    ok = ok && (renderer->other.backend->draw(renderer->other.device, &frame, &calls, &error) ||
                REPORT_FALSE("%s: %s", scene->args->files[0], error.message));
    free(color.rgba);
    free(depth);
    return ok;
}

static bool render_on_background(offscreen_renderer *renderer, preview_scene *scene, const capture_def *capture,
                                 mote_color background, rgba_image *image)
{
    const gl_functions *gl = &renderer->window.gl;
    const mote_camera *camera = &capture->camera;
    scene_frame view = {.gl = gl,
                        .backend = renderer->window.backend,
                        .size = image->size,
                        .layout =
                            capture->kind == CAPTURE_OPAQUE ? scene->layout : scene_layout_bare(scene->layout),
                        .seconds = scene->time};
    view.layout.preview.background = background;
    if (renderer->other.device) return render_with_other(renderer, scene, camera, &view, image);
    if (!render_target_resize(&renderer->target, gl, image->size)) return false;
    view.framebuffer = renderer->target.framebuffer;
    if (capture->kind == CAPTURE_OVERDRAW) {
        if (!overdraw_draw(&renderer->counter, gl, scene->world, camera, view.framebuffer)) return false;
    } else {
        if (!scene_renderer_begin(&renderer->preview, &view)) return false;
        gl->Viewport(-capture->left, capture->top + image->size.height - camera->height, camera->width,
                     camera->height);
        const mote_draw_list *list = scene_draw_list(&view.layout, scene->world, camera);
        const mote_error *error =
            list ? scene_renderer_draw(&renderer->preview, &view, list) : mote_world_error(scene->world);
        if (error) return REPORT_FALSE("%s: %s", scene->args->files[0], error->message);
    }
    return render_target_read(&renderer->target, gl, image);
}

static bool has_multiply_blend(const mote_draw_list *list)
{
    for (size_t i = 0; list && i < list->batch_count; i++)
        if (list->batches[i].multiply) return true;
    return false;
}

/* A multiply-blended quad is invisible on a transparent background. So render on white too, and turn the
 * darkening into alpha. */
static bool add_multiply_as_alpha(offscreen_renderer *renderer, preview_scene *scene,
                                  const capture_def *capture, rgba_image *image)
{
    if (!has_multiply_blend(mote_world_draw_list(scene->world, &capture->camera))) return true;
    rgba_image on_white;
    if (!image_create(&on_white, image->size)) return false;
    const bool taken = render_on_background(renderer, scene, capture, (mote_color){1, 1, 1, 1}, &on_white);
    const uint8_t *white = on_white.rgba;
    for (uint8_t *pixel = image->rgba; taken && pixel != image_end(image); pixel += 4, white += 4)
        pixel[3] = (uint8_t)SDL_max(pixel[3], 255 - (white[0] + white[1] + white[2] + 1) / 3);
    free(on_white.rgba);
    return taken;
}

bool offscreen_capture(offscreen_renderer *renderer, preview_scene *scene, const capture_def *capture,
                       rgba_image *image)
{
    const mote_color nothing = {0, 0, 0, 0};
    if (!render_on_background(renderer, scene, capture,
                              capture->kind == CAPTURE_OPAQUE ? scene->preview.background : nothing, image))
        return false;
    if (capture->kind == CAPTURE_TRANSPARENT) return add_multiply_as_alpha(renderer, scene, capture, image);
    image_make_opaque(image);
    return true;
}
