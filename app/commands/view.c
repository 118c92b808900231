#include "cli/input_files.h"
#include "commands/commands.h"
#include "viewer/gl_window.h"
#include "viewer/auto_frame.h"
#include "viewer/outlines.h"
#include "scene/overdraw.h"
#include "scene/renderer.h"
#include "viewer/text_overlay.h"

#include <stdio.h>

static const char KEYS[] = "drag\torbit\n"
                           "right drag\tlook around\n"
                           "wheel\tzoom\n"
                           "W A S D, Q E\tfly; Shift is faster\n"
                           "F\treset the camera\n"
                           "Space\tpause\n"
                           "Left, Right or N\tstep one frame\n"
                           "R\trestart\n"
                           "O\toverdraw\n"
                           "L\toutlines\n"
                           "H\thide the text\n"
                           "Esc\tquit";

static const float DEGREES_PER_POINT = 0.3f, ZOOM_PER_NOTCH = 0.88f;
static const double FRAME_SECONDS = 1.0 / 60;
static const double PAGE_SECONDS = 10; /* the slider's span for an endless effect */

typedef struct viewer {
    const arguments *args;
    preview_scene scene;
    input_files files;
    gl_window window;
    overlay hud;
    camera_pose camera, first_camera;
    scene_renderer renderer;
    overdraw counter;
    outlines lines;
    double end;        /* of the effect; 0 if it is endless */
    double page_start; /* the time at the slider's left end */
    double slid_to;    /* the time dragged to in this frame; negative for none */
    bool paused, sliding, shows_overdraw, shows_outlines, text_hidden, done;
    bool statistics_stale;
    mote_error load_error;
    bool draw_error_reported;
} viewer;

static bool load(viewer *view, preview_scene *loaded)
{
    input_files_clear(&view->files);
    if (!preview_scene_load(loaded, view->args, input_files_load_def(&view->files), &view->load_error))
        return REPORT_FALSE("%s", view->load_error.message);
    return preview_scene_add_scenery(loaded);
}

static bool same_place(mote_vec3 a, mote_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_camera(const mote_preview *a, const mote_preview *b)
{
    return a->has_eye == b->has_eye && same_place(a->eye, b->eye) && same_place(a->target, b->target) &&
           same_place(a->up, b->up) && a->fov == b->fov;
}

static bool measure_effect(viewer *view)
{
    return preview_scene_find_end(&view->scene, &view->end) &&
           auto_frame_start(&view->scene, view->window.size, &view->first_camera);
}

static bool seek(viewer *view, double time)
{
    const mote_camera camera = camera_from_pose(&view->camera, view->window.size);
    view->statistics_stale = true;
    return preview_scene_set_viewer(&view->scene, &camera) && preview_scene_seek(&view->scene, time);
}

/* Keeps the camera, unless the edit changed the preview's. Seeking to the same time shows the edit in every
 * particle at once; mote_world_swap_effect would apply a new speed or colour only to later ones. */
static bool reload(viewer *view)
{
    preview_scene loaded;
    if (!load(view, &loaded)) return true;
    bool keep_camera = same_camera(&loaded.preview, &view->scene.preview);
    double time = view->scene.time;
    preview_scene_close(&view->scene);
    view->scene = loaded;
    view->draw_error_reported = false;
    if (!measure_effect(view)) return false;
    if (!keep_camera) view->camera = view->first_camera;
    report("reloaded %s", view->args->files[0]);
    return seek(view, time);
}

static bool handle_key(viewer *view, SDL_Keycode key)
{
    view->statistics_stale = true;
    switch (key) {
    case SDLK_ESCAPE: view->done = true; break;
    case SDLK_SPACE: view->paused = !view->paused; break;
    case SDLK_h: view->text_hidden = !view->text_hidden; break;
    case SDLK_f: view->camera = view->first_camera; break;
    case SDLK_r: return preview_scene_restart(&view->scene);
    case SDLK_o: view->shows_overdraw = !view->shows_overdraw; break;
    case SDLK_l: view->shows_outlines = !view->shows_outlines; break;
    case SDLK_LEFT: view->paused = true; return seek(view, view->scene.time - FRAME_SECONDS);
    case SDLK_RIGHT:
    case SDLK_n: view->paused = true; return preview_scene_advance_looping(&view->scene, FRAME_SECONDS);
    default: break;
    }
    return true;
}

static void zoom(camera_pose *camera, float notches)
{
    float distance = length(vec_sub(camera->eye, camera->target)) * powf(ZOOM_PER_NOTCH, notches);
    float nearest = fmaxf(0.15f, length(camera->target) * 1e-4f);
    camera->eye = vec_mul_add(camera->target, pose_forward(camera), -clamp(distance, nearest, MOTE_MAX_VALUE));
}

static double slider_seconds(const viewer *view)
{
    return view->end > 0 ? view->end : PAGE_SECONDS;
}

/* Mouse coordinates are in points, which are larger than pixels on a high-DPI screen. */
static int to_pixels(const viewer *view, int points)
{
    int width;
    SDL_GetWindowSize(view->window.sdl_window, &width, NULL);
    return points * view->window.size.width / SDL_max(width, 1);
}

static void slide(viewer *view, int x)
{
    view->sliding = view->paused = true;
    view->slid_to =
        view->page_start + slider_seconds(view) * overlay_slider_value_at(&view->hud, to_pixels(view, x));
}

/* For an endless effect, the slider shows one page of time, and moves on when the time leaves that page. */
static void place_slider(viewer *view)
{
    const double time = view->scene.time;
    if (view->end > 0)
        view->page_start = 0;
    else if (time < view->page_start || time > view->page_start + PAGE_SECONDS)
        view->page_start = floor(time / PAGE_SECONDS) * PAGE_SECONDS;
    view->hud.slider_value = view->text_hidden ? -1 : (float)((time - view->page_start) / slider_seconds(view));
}

static bool handle_event(viewer *view, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) view->done = true;
    if (event->type == SDL_MOUSEWHEEL) zoom(&view->camera, event->wheel.preciseY);
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT &&
        overlay_slider_contains(&view->hud, to_pixels(view, event->button.y)))
        slide(view, event->button.x);
    if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) view->sliding = false;
    if (event->type == SDL_MOUSEMOTION && view->sliding) slide(view, event->motion.x);
    if (event->type == SDL_MOUSEMOTION && !view->sliding) {
        float yaw = (float)event->motion.xrel * DEGREES_PER_POINT;
        float pitch = (float)-event->motion.yrel * DEGREES_PER_POINT;
        if (event->motion.state & SDL_BUTTON_LMASK) pose_orbit(&view->camera, yaw, pitch);
        if (event->motion.state & SDL_BUTTON_RMASK) pose_look(&view->camera, yaw / 2, pitch / 2);
    }
    if (event->type != SDL_KEYDOWN) return true;
    const SDL_Keycode key = event->key.keysym.sym;
    const bool steps = key == SDLK_n || key == SDLK_LEFT || key == SDLK_RIGHT;
    return (event->key.repeat && !steps) || handle_key(view, key);
}

/* The speed follows the distance to the target, so that it suits a spark as well as a forest. */
static void fly(camera_pose *camera, double seconds)
{
    mote_vec3 way = vec_scale(pose_forward(camera), key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
    way = vec_mul_add(way, pose_right(camera), key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D));
    way = vec_mul_add(way, camera->up, key_axis(SDL_SCANCODE_Q, SDL_SCANCODE_E));
    float speed = length(vec_sub(camera->eye, camera->target)) * (SDL_GetModState() & KMOD_SHIFT ? 2 : 0.5f);
    pose_translate(camera, vec_scale(way, speed * (float)seconds));
}

static void print_text(viewer *view, const mote_error *draw_error)
{
    overlay *hud = &view->hud;
    if (view->load_error.code != MOTE_OK)
        overlay_print(hud, PANEL_ERROR, "%s\nThe last good effect is still running.", view->load_error.message);
    else
        overlay_print(hud, PANEL_ERROR, "%s", draw_error ? draw_error->message : "");
    overlay_print(hud, PANEL_KEYS, "%s", view->text_hidden ? "" : KEYS);
    if (!view->statistics_stale && !view->window.rate_is_fresh) return;
    view->statistics_stale = false;

    char text[MOTE_MAX_PATH + 64];
    const char *state = view->paused ? ", paused" : "";
    const int length = snprintf(text, sizeof text, "time\t%.2f s%s", view->scene.time, state);
    overdraw_figures figures;
    if (view->shows_overdraw && overdraw_measure(&view->counter, &view->window.gl, 0, &figures))
        snprintf(text + length, sizeof text - (size_t)length,
                 "\noverdraw\tmean %.1f, worst %.0f\ncolours\tred 4, yellow 16, white 64", figures.mean,
                 figures.worst);
    overlay_print_statistics(hud, &view->window, view->scene.world, text);
    if (view->text_hidden) overlay_print(hud, PANEL_STATISTICS, "%s", "");
    snprintf(text, sizeof text, "%s: %zu particles%s - mote", view->args->files[0],
             mote_world_particle_count(view->scene.world), state);
    SDL_SetWindowTitle(view->window.sdl_window, text);
}

static bool run_frame(viewer *view)
{
    gl_window *window = &view->window;
    view->slid_to = -1;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle_event(view, &event)) return false;
    if (view->slid_to >= 0 && !seek(view, view->slid_to)) return false;
    if (input_files_changed(&view->files) && !reload(view)) return false;
    gl_window_begin_frame(window);
    fly(&view->camera, window->seconds);
    mote_camera camera = camera_from_pose(&view->camera, window->size);
    if (!preview_scene_set_viewer(&view->scene, &camera)) return false;
    if (!view->paused && !preview_scene_advance_looping(&view->scene, window->seconds)) return false;

    const scene_frame frame = {&window->gl,  window->backend,    0,
                               window->size, view->scene.layout, view->scene.time};
    if (!scene_renderer_begin(&view->renderer, &frame)) return false;
    const mote_draw_list *list = scene_draw_list(&frame.layout, view->scene.world, &camera);
    /* A draw error does not close the window, since an edit can fix it. */
    const mote_error *error =
        list ? scene_renderer_draw(&view->renderer, &frame, list) : mote_world_error(view->scene.world);
    if (error && !view->draw_error_reported) report("%s: %s", view->args->files[0], error->message);
    view->draw_error_reported |= error != NULL;
    /* Drawn over the normal frame, so that its statistics and errors are still shown. */
    if (view->shows_overdraw && !overdraw_draw(&view->counter, &window->gl, view->scene.world, &camera, 0))
        return false;
    if (view->shows_outlines && !outlines_draw(&view->lines, &window->gl, view->scene.world, &camera))
        return false;

    place_slider(view);
    print_text(view, error);
    if (!overlay_draw(&view->hud, window)) return false;
    gl_window_end_frame(window);
    return true;
}

static bool show(viewer *view)
{
    if (!display_available())
        return REPORT_FALSE("there is no display to open a window on; mote render works without one");
    bool ok = gl_window_open(&view->window, "mote", view->args->size) && measure_effect(view);
    view->camera = view->first_camera;
    ok = ok && seek(view, 0);
    while (ok && !view->done) ok = run_frame(view);
    overlay_destroy(&view->hud);
    gl_window_close(&view->window);
    return ok;
}

status run_view(const arguments *args)
{
    viewer view = {.args = args, .hud.has_slider = true};
    bool shown = load(&view, &view.scene) && show(&view);
    preview_scene_close(&view.scene);
    input_files_clear(&view.files);
    return status_of(shown);
}
