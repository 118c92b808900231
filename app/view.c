#include "commands.h"
#include "framing.h"
#include "overlay.h"
#include "watch.h"

#include <stdio.h>

static const char KEYS[] = "drag\torbit\n"
                           "right drag\tlook around\n"
                           "wheel\tzoom\n"
                           "W A S D, Q E\tfly; Shift is faster\n"
                           "F\tback to the first view\n"
                           "Space\tpause\n"
                           "N\tstep one frame\n"
                           "R\trestart\n"
                           "H\thide the text\n"
                           "Esc\tquit";

static const float DEGREES_A_POINT = 0.3f, ZOOM_A_NOTCH = 0.88f;

typedef struct viewer {
    const request *asked;
    stage playing;
    watch files;
    display screen;
    overlay hud;
    pose camera, first_camera;
    bool paused, text_hidden, done;
    bool statistics_stale;
    mote_error load_error;
    bool draw_error_reported;
} viewer;

static bool load(viewer *view, stage *loaded)
{
    mote_load_def def = mote_default_load_def();
    def.on_file = watch_add;
    def.on_file_context = &view->files;
    watch_clear(&view->files);
    return stage_load(loaded, view->asked, def, &view->load_error) ||
           REPORT_FALSE("%s", view->load_error.message);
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

/* The camera stays where it is unless the edit was to the camera, and a paused effect keeps its moment. */
static bool reload(viewer *view)
{
    stage loaded;
    if (!load(view, &loaded)) return true;
    bool keep_camera = same_camera(&loaded.preview, &view->playing.preview);
    double time = view->paused ? fmin(view->playing.time, MOTE_MAX_SECONDS) : 0;
    stage_close(&view->playing);
    view->playing = loaded;
    view->draw_error_reported = false;
    view->statistics_stale = true;
    if (!frame_opening(&view->playing, view->screen.size, &view->first_camera)) return false;
    if (!keep_camera) view->camera = view->first_camera;
    report("reloaded %s", view->asked->files[0]);
    return stage_advance(&view->playing, time);
}

static bool press(viewer *view, SDL_Keycode key)
{
    view->statistics_stale = true;
    switch (key) {
    case SDLK_ESCAPE: view->done = true; break;
    case SDLK_SPACE: view->paused = !view->paused; break;
    case SDLK_h: view->text_hidden = !view->text_hidden; break;
    case SDLK_f: view->camera = view->first_camera; break;
    case SDLK_r: return stage_restart(&view->playing);
    case SDLK_n: view->paused = true; return stage_advance_looping(&view->playing, 1.0 / 60);
    default: break;
    }
    return true;
}

static void zoom(pose *camera, float notches)
{
    float distance = length(minus(camera->eye, camera->target)) * powf(ZOOM_A_NOTCH, notches);
    float nearest = fmaxf(0.15f, length(camera->target) * 1e-4f);
    camera->eye = moved(camera->target, pose_forward(camera), -clamp(distance, nearest, MOTE_MAX_VALUE));
}

static bool handle(viewer *view, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) view->done = true;
    if (event->type == SDL_MOUSEWHEEL) zoom(&view->camera, event->wheel.preciseY);
    if (event->type == SDL_MOUSEMOTION) {
        float rightward = (float)event->motion.xrel * DEGREES_A_POINT;
        float upward = (float)-event->motion.yrel * DEGREES_A_POINT;
        if (event->motion.state & SDL_BUTTON_LMASK) pose_orbit(&view->camera, rightward, upward);
        if (event->motion.state & SDL_BUTTON_RMASK) pose_look(&view->camera, rightward / 2, upward / 2);
    }
    bool pressed = event->type == SDL_KEYDOWN && (!event->key.repeat || event->key.keysym.sym == SDLK_n);
    return !pressed || press(view, event->key.keysym.sym);
}

/* The speed follows the distance to the target, so that it suits a spark as well as a forest. */
static void fly(pose *camera, double seconds)
{
    mote_vec3 way = scaled(pose_forward(camera), key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
    way = moved(way, pose_right(camera), key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D));
    way = moved(way, camera->up, key_axis(SDL_SCANCODE_Q, SDL_SCANCODE_E));
    float speed = length(minus(camera->eye, camera->target)) * (SDL_GetModState() & KMOD_SHIFT ? 2 : 0.5f);
    pose_shift(camera, scaled(way, speed * (float)seconds));
}

static void print_text(viewer *view, const mote_error *draw_error)
{
    overlay *hud = &view->hud;
    if (view->load_error.code != MOTE_OK)
        overlay_print(hud, PANEL_ERROR, "%s\nThe last good effect is still running.", view->load_error.message);
    else
        overlay_print(hud, PANEL_ERROR, "%s", draw_error ? draw_error->message : "");
    overlay_print(hud, PANEL_KEYS, "%s", view->text_hidden ? "" : KEYS);
    if (!view->statistics_stale && !view->screen.rate_is_fresh) return;
    view->statistics_stale = false;

    char text[MOTE_MAX_PATH + 64];
    const char *state = view->paused ? ", paused" : "";
    snprintf(text, sizeof text, "time\t%.2f s%s", view->playing.time, state);
    overlay_print_statistics(hud, &view->screen, view->playing.world, text);
    if (view->text_hidden) overlay_print(hud, PANEL_STATISTICS, "%s", "");
    snprintf(text, sizeof text, "%s: %zu particles%s - mote", view->asked->files[0],
             mote_world_particle_count(view->playing.world), state);
    SDL_SetWindowTitle(view->screen.window, text);
}

static bool run_frame(viewer *view)
{
    display *screen = &view->screen;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle(view, &event)) return false;
    if (watch_changed(&view->files) && !reload(view)) return false;
    display_begin_frame(screen);
    fly(&view->camera, screen->seconds);
    if (!view->paused && !stage_advance_looping(&view->playing, screen->seconds)) return false;

    mote_camera camera = pose_camera(&view->camera, screen->size);
    display_clear(screen, 0, screen->size, view->playing.preview.background);
    /* An edit can mend this too, so it does not end the view. */
    const mote_error *error = display_draw(screen, view->playing.world, &camera);
    if (error && !view->draw_error_reported) report("%s: %s", view->asked->files[0], error->message);
    view->draw_error_reported |= error != NULL;

    print_text(view, error);
    if (!overlay_draw(&view->hud, screen)) return false;
    display_end_frame(screen);
    return true;
}

static bool show(viewer *view)
{
    if (!display_available()) return REPORT_FALSE("there is no display for a window; mote render needs none");
    bool going = display_open_window(&view->screen, "mote", view->asked->size) &&
                 frame_opening(&view->playing, view->screen.size, &view->first_camera);
    view->camera = view->first_camera;
    while (going && !view->done) going = run_frame(view);
    overlay_destroy(&view->hud);
    display_close(&view->screen);
    return going;
}

status run_view(const request *asked)
{
    viewer view = {.asked = asked};
    bool shown = load(&view, &view.playing) && show(&view);
    stage_close(&view.playing);
    watch_clear(&view.files);
    return status_of(shown);
}
