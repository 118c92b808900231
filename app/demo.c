#include "commands.h"
#include "overlay.h"
#include "pose.h"
#include "showcase/land.h"
#include "showcase/night.h"

#include <mote/classic.h>
#include <stdio.h>

static const char KEYS[] = "W A S D\twalk; Shift runs\n"
                           "right drag, arrows\tlook around\n"
                           "click\tfire the gun\n"
                           "K\tnext kind of billboard\n"
                           "V\tview from above\n"
                           "Space\tpause\n"
                           "H\thide the text\n"
                           "Esc\tquit";

enum { GUN_SHOTS = 0 };                  /* the number of the emitter */
static const double OPENING_SECONDS = 6; /* the fire is alight, and three shells are open */
static const float EYE_HEIGHT = 1.7f, WALKING_SPEED = 3.5f, ROAMING_METRES = 100;
static const float DEGREES_A_POINT = 0.15f, DEGREES_A_SECOND = 80;

typedef struct visit {
    display screen;
    overlay hud;
    night scene;
    pose walker;
    bool from_above, paused, text_hidden, done;
    bool text_stale;
} visit;

static bool begin(visit *guest, mote_simd simd)
{
    const mote_vec3 eye = plus(land_at(0, 4), vec3(0, EYE_HEIGHT, 0));
    guest->walker = (pose){eye, plus(eye, vec3(0, 1, -10)), {0, 1, 0}, 54};
    return night_create(&guest->scene, &guest->screen, simd) &&
           night_advance(&guest->scene, OPENING_SECONDS, eye);
}

static mote_vec3 level_forward(const pose *walker)
{
    return cross(walker->up, pose_right(walker));
}

static mote_camera camera_of(const visit *guest, extent size)
{
    pose from = guest->walker;
    if (guest->from_above) {
        from.target = moved(from.eye, level_forward(&from), 8);
        from.eye = moved(moved(from.target, level_forward(&from), -6), from.up, 48);
        from.fov = 32;
    }
    return pose_camera(&from, size);
}

/* ---- The picture ---- */

/* Drawn at twice the size, unless that is huge, to smooth the edges of the scenery. */
static bool photograph(visit *guest, extent size, const char *path)
{
    const opengl *gl = &guest->screen.gl;
    const int factor = SDL_max(size.width, size.height) <= 2048 ? 2 : 1;
    const mote_camera camera = camera_of(guest, (extent){factor * size.width, factor * size.height});
    canvas large = {0}, small = {0};
    if (!canvas_fit(&large, gl, (extent){camera.width, camera.height}) || !canvas_fit(&small, gl, size) ||
        !night_draw(&guest->scene, &guest->screen, large.framebuffer, &camera))
        return false;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, small.framebuffer);
    gl->BlitFramebuffer(0, 0, camera.width, camera.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                        GL_LINEAR);
    return canvas_save(&small, gl, path);
}

static bool write_picture(visit *guest, const request *asked)
{
    const char *path = asked->output ? asked->output : "showcase.png";
    if (!display_open_hidden(&guest->screen) || !begin(guest, asked->simd) ||
        !photograph(guest, asked->size, path))
        return false;
    const char *simd = mote_simd_name(mote_world_get_stats(guest->scene.world).simd);
    if (asked->output)
        report("wrote %s (vector path %s)", path, simd);
    else
        report("there is no display, so the showcase is in ./%s (vector path %s)", path, simd);
    return true;
}

/* ---- The walk ---- */

static bool press(visit *guest, SDL_Keycode key)
{
    plants *forest = &guest->scene.forest;
    guest->text_stale = true;
    switch (key) {
    case SDLK_ESCAPE: guest->done = true; break;
    case SDLK_SPACE: guest->paused = !guest->paused; break;
    case SDLK_h: guest->text_hidden = !guest->text_hidden; break;
    case SDLK_v: guest->from_above = !guest->from_above; break;
    case SDLK_k: return plants_grow(forest, guest->scene.world, (plant_kind)((forest->kind + 1) % KIND_COUNT));
    default: break;
    }
    return true;
}

/* From the hip, so that the shot's trail is seen from the side. */
static void fire(visit *guest)
{
    const mote_camera camera = camera_of(guest, guest->screen.size);
    mote_gun_fire(guest->scene.world, guest->scene.gun, &camera,
                  moved(vec3(0, -0.3f, 0), pose_right(&guest->walker), 0.3f));
    guest->text_stale = true;
}

static bool handle(visit *guest, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) guest->done = true;
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) fire(guest);
    if (event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_RMASK)
        pose_look(&guest->walker, (float)event->motion.xrel * DEGREES_A_POINT,
                  (float)-event->motion.yrel * DEGREES_A_POINT);
    return event->type != SDL_KEYDOWN || event->key.repeat || press(guest, event->key.keysym.sym);
}

static void walk(pose *walker, float seconds)
{
    pose_look(walker, key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) * DEGREES_A_SECOND * seconds,
              key_axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) * DEGREES_A_SECOND * seconds);
    mote_vec3 way = scaled(level_forward(walker), key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
    way = unit(moved(way, pose_right(walker), key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D)));
    mote_vec3 to = moved(walker->eye, way, WALKING_SPEED * (SDL_GetModState() & KMOD_SHIFT ? 3 : 1) * seconds);
    to =
        land_at(clamp(to.x, -ROAMING_METRES, ROAMING_METRES), clamp(to.z, -ROAMING_METRES, ROAMING_METRES / 2));
    pose_shift(walker, minus(moved(to, walker->up, EYE_HEIGHT), walker->eye));
}

static void print_text(visit *guest)
{
    const night *scene = &guest->scene;
    const char *kind = plant_kind_name(scene->forest.kind);
    const size_t shots = mote_get_particles(scene->world, scene->gun, GUN_SHOTS, NULL, 0);
    char text[160];
    snprintf(text, sizeof text, "trees and grass\t%s\nshots in flight\t%zu", kind, shots);
    overlay_print_statistics(&guest->hud, &guest->screen, scene->world, text);
    overlay_print(&guest->hud, PANEL_KEYS, "%s", KEYS);
    snprintf(text, sizeof text, "A winter night: %s, %zu in flight, %s%s - mote", kind, shots,
             mote_simd_name(mote_world_get_stats(scene->world).simd), guest->paused ? ", paused" : "");
    SDL_SetWindowTitle(guest->screen.window, text);
    guest->text_stale = false;
}

static bool run_frame(visit *guest)
{
    display *screen = &guest->screen;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle(guest, &event)) return false;
    display_begin_frame(screen);
    walk(&guest->walker, (float)screen->seconds);

    const mote_camera camera = camera_of(guest, screen->size);
    if (!night_advance(&guest->scene, guest->paused ? 0 : screen->seconds, guest->walker.eye) ||
        !night_draw(&guest->scene, screen, 0, &camera))
        return false;
    if (guest->text_stale || screen->rate_is_fresh) print_text(guest);
    if (!guest->text_hidden && !overlay_draw(&guest->hud, screen)) return false;
    display_end_frame(screen);
    return true;
}

static bool open_window(visit *guest, const request *asked)
{
    bool going = display_open_window(&guest->screen, "mote", asked->size) && begin(guest, asked->simd);
    while (going && !guest->done) going = run_frame(guest);
    return going;
}

status run_demo(const request *asked)
{
    visit guest = {0};
    bool shown =
        !asked->output && display_available() ? open_window(&guest, asked) : write_picture(&guest, asked);
    overlay_destroy(&guest.hud);
    night_destroy(&guest.scene);
    display_close(&guest.screen);
    return status_of(shown);
}
