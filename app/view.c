#include "commands.h"
#include "framing.h"
#include "overdraw.h"
#include "overlay.h"
#include "watch.h"

#include <stdio.h>

static const char KEYS[] = "drag\torbit\n"
                           "right drag\tlook around\n"
                           "wheel\tzoom\n"
                           "W A S D, Q E\tfly; Shift is faster\n"
                           "F\tback to the first view\n"
                           "Space\tpause\n"
                           "Left, Right or N\tstep one frame\n"
                           "R\trestart\n"
                           "O\toverdraw\n"
                           "H\thide the text\n"
                           "Esc\tquit";

static const float DEGREES_A_POINT = 0.3f, ZOOM_A_NOTCH = 0.88f;
static const double FRAME_SECONDS = 1.0 / 60;
static const double PAGE_SECONDS = 10; /* how much of a lasting effect the slider spans at a time */

typedef struct viewer {
    const request *asked;
    stage playing;
    watch files;
    display screen;
    overlay hud;
    pose camera, first_camera;
    overdraw counter;
    double end;        /* of the effect; 0 for a lasting one */
    double page_start; /* the time at the slider's left end */
    double slid_to;    /* where this frame's drag has taken it; negative for none */
    bool paused, sliding, shows_overdraw, text_hidden, done;
    bool statistics_stale;
    mote_error load_error;
    bool draw_error_reported;
} viewer;

static bool load(viewer *view, stage *loaded)
{
    watch_clear(&view->files);
    return stage_load(loaded, view->asked, watch_load_def(&view->files), &view->load_error) ||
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

static bool survey(viewer *view)
{
    return stage_find_end(&view->playing, &view->end) &&
           frame_opening(&view->playing, view->screen.size, &view->first_camera);
}

static bool seek(viewer *view, double time)
{
    const mote_camera camera = pose_camera(&view->camera, view->screen.size);
    view->statistics_stale = true;
    return stage_set_viewer(&view->playing, &camera) && stage_seek(&view->playing, time);
}

/* The camera stays where it is unless the edit was to the camera. A seek to the same moment shows the edit in
 * every particle at once, where a swap would show a new speed or colour only in later births. */
static bool reload(viewer *view)
{
    stage loaded;
    if (!load(view, &loaded)) return true;
    bool keep_camera = same_camera(&loaded.preview, &view->playing.preview);
    double time = view->playing.time;
    stage_close(&view->playing);
    view->playing = loaded;
    view->draw_error_reported = false;
    if (!survey(view)) return false;
    if (!keep_camera) view->camera = view->first_camera;
    report("reloaded %s", view->asked->files[0]);
    return seek(view, time);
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
    case SDLK_o: view->shows_overdraw = !view->shows_overdraw; break;
    case SDLK_LEFT: view->paused = true; return seek(view, view->playing.time - FRAME_SECONDS);
    case SDLK_RIGHT:
    case SDLK_n: view->paused = true; return stage_advance_looping(&view->playing, FRAME_SECONDS);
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

static double slider_seconds(const viewer *view)
{
    return view->end > 0 ? view->end : PAGE_SECONDS;
}

/* The mouse's place is in the desktop's points, which may be larger than pixels. */
static int to_pixels(const viewer *view, int points)
{
    int width;
    SDL_GetWindowSize(view->screen.window, &width, NULL);
    return points * view->screen.size.width / SDL_max(width, 1);
}

static void slide(viewer *view, int x)
{
    view->sliding = view->paused = true;
    view->slid_to =
        view->page_start + slider_seconds(view) * overlay_slider_share_at(&view->hud, to_pixels(view, x));
}

/* A lasting effect turns to another page once its time has left this one. */
static void place_slider(viewer *view)
{
    const double time = view->playing.time;
    if (view->end > 0)
        view->page_start = 0;
    else if (time < view->page_start || time > view->page_start + PAGE_SECONDS)
        view->page_start = floor(time / PAGE_SECONDS) * PAGE_SECONDS;
    view->hud.slider_share = view->text_hidden ? -1 : (float)((time - view->page_start) / slider_seconds(view));
}

static bool handle(viewer *view, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) view->done = true;
    if (event->type == SDL_MOUSEWHEEL) zoom(&view->camera, event->wheel.preciseY);
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT &&
        overlay_slider_reaches(&view->hud, to_pixels(view, event->button.y)))
        slide(view, event->button.x);
    if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) view->sliding = false;
    if (event->type == SDL_MOUSEMOTION && view->sliding) slide(view, event->motion.x);
    if (event->type == SDL_MOUSEMOTION && !view->sliding) {
        float rightward = (float)event->motion.xrel * DEGREES_A_POINT;
        float upward = (float)-event->motion.yrel * DEGREES_A_POINT;
        if (event->motion.state & SDL_BUTTON_LMASK) pose_orbit(&view->camera, rightward, upward);
        if (event->motion.state & SDL_BUTTON_RMASK) pose_look(&view->camera, rightward / 2, upward / 2);
    }
    if (event->type != SDL_KEYDOWN) return true;
    const SDL_Keycode key = event->key.keysym.sym;
    const bool steps = key == SDLK_n || key == SDLK_LEFT || key == SDLK_RIGHT;
    return (event->key.repeat && !steps) || press(view, key);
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
    snprintf(text, sizeof text, "time\t%.2f s%s%s", view->playing.time, state,
             view->shows_overdraw ? "\noverdraw\tred 4, yellow 16, white 64" : "");
    overlay_print_statistics(hud, &view->screen, view->playing.world, text);
    if (view->text_hidden) overlay_print(hud, PANEL_STATISTICS, "%s", "");
    snprintf(text, sizeof text, "%s: %zu particles%s - mote", view->asked->files[0],
             mote_world_particle_count(view->playing.world), state);
    SDL_SetWindowTitle(view->screen.window, text);
}

static bool run_frame(viewer *view)
{
    display *screen = &view->screen;
    view->slid_to = -1;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle(view, &event)) return false;
    if (view->slid_to >= 0 && !seek(view, view->slid_to)) return false;
    if (watch_changed(&view->files) && !reload(view)) return false;
    display_begin_frame(screen);
    fly(&view->camera, screen->seconds);
    mote_camera camera = pose_camera(&view->camera, screen->size);
    if (!stage_set_viewer(&view->playing, &camera)) return false;
    if (!view->paused && !stage_advance_looping(&view->playing, screen->seconds)) return false;

    display_clear(screen, 0, screen->size, view->playing.preview.background);
    /* An edit can mend this too, so it does not end the view. */
    const mote_error *error = display_draw(screen, view->playing.world, &camera);
    if (error && !view->draw_error_reported) report("%s: %s", view->asked->files[0], error->message);
    view->draw_error_reported |= error != NULL;
    /* After the usual draw, whose figures and errors still show. */
    if (view->shows_overdraw && !overdraw_draw(&view->counter, &screen->gl, view->playing.world, &camera))
        return false;

    place_slider(view);
    print_text(view, error);
    if (!overlay_draw(&view->hud, screen)) return false;
    display_end_frame(screen);
    return true;
}

static bool show(viewer *view)
{
    if (!display_available()) return REPORT_FALSE("there is no display for a window; mote render needs none");
    bool going = display_open_window(&view->screen, "mote", view->asked->size) && survey(view);
    view->camera = view->first_camera;
    going = going && seek(view, 0);
    while (going && !view->done) going = run_frame(view);
    overlay_destroy(&view->hud);
    display_close(&view->screen);
    return going;
}

status run_view(const request *asked)
{
    viewer view = {.asked = asked, .hud.has_slider = true};
    bool shown = load(&view, &view.playing) && show(&view);
    stage_close(&view.playing);
    watch_clear(&view.files);
    return status_of(shown);
}
