#include "cli/path.h"
#include "commands/commands.h"
#include "showcase/showcase.h"
#include "showcase/terrain.h"
#include "viewer/readback.h"
#include "viewer/camera_pose.h"
#include "viewer/text_overlay.h"

#include <mote/classic.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <unistd.h>
#endif

static const char KEYS[] = "W A S D\twalk; Shift runs\n"
                           "right drag, arrows\tlook around\n"
                           "click\tfire the gun\n"
                           "K\tnext kind of billboard\n"
                           "V\tview from above\n"
                           "Space\tpause\n"
                           "H\thide the text\n"
                           "Esc\tquit";

enum { GUN_SHOTS = 0 };                  /* the emitter's index */
static const double OPENING_SECONDS = 6; /* the fire is alight, and three shells are open */
static const float EYE_HEIGHT = 1.7f, WALKING_SPEED = 3.5f, WALK_RADIUS = 100;
static const float DEGREES_PER_POINT = 0.15f, DEGREES_PER_SECOND = 80;

typedef struct demo_state {
    gl_window window;
    overlay hud;
    showcase scene;
    camera_pose walker;
    bool from_above, paused, text_hidden, done;
    bool text_stale;
} demo_state;

static bool begin(demo_state *demo, mote_simd simd)
{
    const mote_vec3 eye = vec_add(terrain_at(0, 4), vec3(0, EYE_HEIGHT, 0));
    demo->walker = (camera_pose){eye, vec_add(eye, vec3(0, 1, -10)), {0, 1, 0}, 54};
    return showcase_create(&demo->scene, &demo->window, simd) &&
           showcase_advance(&demo->scene, OPENING_SECONDS, eye);
}

static mote_vec3 level_forward(const camera_pose *walker)
{
    return cross(walker->up, pose_right(walker));
}

static mote_camera camera_of(const demo_state *demo, extent size)
{
    camera_pose from = demo->walker;
    if (demo->from_above) {
        from.target = vec_mul_add(from.eye, level_forward(&from), 8);
        from.eye = vec_mul_add(vec_mul_add(from.target, level_forward(&from), -6), from.up, 48);
        from.fov = 32;
    }
    return camera_from_pose(&from, size);
}

/* ---- With no window: a screenshot ---- */

static const owner_tag DEMO_TAG = {"demo", ""};

/* Supersamples 2x to smooth the scenery's edges, unless the image is already large. */
static bool save_screenshot(demo_state *demo, extent size, const char *path)
{
    const gl_functions *gl = &demo->window.gl;
    const int factor = SDL_max(size.width, size.height) <= 2048 ? 2 : 1;
    const mote_camera camera = camera_of(demo, (extent){factor * size.width, factor * size.height});
    render_target large = {0}, small = {0};
    if (!render_target_resize(&large, gl, (extent){camera.width, camera.height}) ||
        !render_target_resize(&small, gl, size) ||
        !showcase_draw(&demo->scene, &demo->window, large.framebuffer, &camera))
        return false;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, small.framebuffer);
    gl->BlitFramebuffer(0, 0, camera.width, camera.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                        GL_LINEAR);
    return render_target_save_png(&small, gl, &DEMO_TAG, path);
}

static bool may_write_default_path(const char *path)
{
    char *note = owner_tag_read(path, DEMO_TAG.owner);
    const bool ours = note != NULL;
    free(note);
    return ours || kind_of_file(path) == FILE_MISSING ||
           REPORT_FALSE("there is no display, and %s already exists; name the screenshot with -o", path);
}

static bool write_screenshot(demo_state *demo, const arguments *args)
{
    const char *path = args->output ? args->output : "showcase.png";
    if (!(args->output || may_write_default_path(path)) || !gl_window_open_hidden(&demo->window) ||
        !begin(demo, args->simd) || !save_screenshot(demo, args->size, path))
        return false;
    const char *simd = mote_simd_name(mote_world_get_stats(demo->scene.world).simd);
    char folder[MAX_PATH_BYTES];
    if (args->output)
        report("wrote %s (vector path %s)", path, simd);
    else
        report("there is no display, so the showcase is in %s/%s (vector path %s)",
               getcwd(folder, sizeof folder) ? folder : ".", path, simd);
    return true;
}

/* ---- In a window: a first-person walk ---- */

static bool handle_key(demo_state *demo, SDL_Keycode key)
{
    plants *forest = &demo->scene.forest;
    demo->text_stale = true;
    switch (key) {
    case SDLK_ESCAPE: demo->done = true; break;
    case SDLK_SPACE: demo->paused = !demo->paused; break;
    case SDLK_h: demo->text_hidden = !demo->text_hidden; break;
    case SDLK_v: demo->from_above = !demo->from_above; break;
    case SDLK_k: return plants_grow(forest, demo->scene.world, (plant_kind)((forest->kind + 1) % KIND_COUNT));
    default: break;
    }
    return true;
}

/* Fires from the hip, so that the shot's trail is seen from the side. */
static void fire(demo_state *demo)
{
    const mote_camera camera = camera_of(demo, demo->window.size);
    mote_gun_fire(demo->scene.world, demo->scene.gun, &camera,
                  vec_mul_add(vec3(0, -0.3f, 0), pose_right(&demo->walker), 0.3f));
    demo->text_stale = true;
}

static bool handle_event(demo_state *demo, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) demo->done = true;
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) fire(demo);
    if (event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_RMASK)
        pose_look(&demo->walker, (float)event->motion.xrel * DEGREES_PER_POINT,
                  (float)-event->motion.yrel * DEGREES_PER_POINT);
    return event->type != SDL_KEYDOWN || event->key.repeat || handle_key(demo, event->key.keysym.sym);
}

static void walk(camera_pose *walker, float seconds)
{
    pose_look(walker, key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) * DEGREES_PER_SECOND * seconds,
              key_axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) * DEGREES_PER_SECOND * seconds);
    mote_vec3 direction = vec_scale(level_forward(walker), key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
    direction = normalize(vec_mul_add(direction, pose_right(walker), key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D)));
    mote_vec3 to =
        vec_mul_add(walker->eye, direction, WALKING_SPEED * (SDL_GetModState() & KMOD_SHIFT ? 3 : 1) * seconds);
    to = terrain_at(clamp(to.x, -WALK_RADIUS, WALK_RADIUS), clamp(to.z, -WALK_RADIUS, WALK_RADIUS / 2));
    pose_translate(walker, vec_sub(vec_mul_add(to, walker->up, EYE_HEIGHT), walker->eye));
}

static void print_text(demo_state *demo)
{
    const showcase *scene = &demo->scene;
    const char *kind = plant_kind_name(scene->forest.kind);
    const size_t shots = mote_get_particles(scene->world, scene->gun, GUN_SHOTS, NULL, 0);
    char text[160];
    snprintf(text, sizeof text, "trees and grass\t%s\nshots in flight\t%zu", kind, shots);
    overlay_print_statistics(&demo->hud, &demo->window, scene->world, text);
    overlay_print(&demo->hud, PANEL_KEYS, "%s", KEYS);
    snprintf(text, sizeof text, "A winter night: %s, %zu in flight, %s%s - mote", kind, shots,
             mote_simd_name(mote_world_get_stats(scene->world).simd), demo->paused ? ", paused" : "");
    SDL_SetWindowTitle(demo->window.sdl_window, text);
    demo->text_stale = false;
}

static bool run_frame(demo_state *demo)
{
    gl_window *window = &demo->window;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle_event(demo, &event)) return false;
    gl_window_begin_frame(window);
    walk(&demo->walker, (float)window->seconds);

    const mote_camera camera = camera_of(demo, window->size);
    if (!showcase_advance(&demo->scene, demo->paused ? 0 : window->seconds, demo->walker.eye) ||
        !showcase_draw(&demo->scene, window, 0, &camera))
        return false;
    if (demo->text_stale || window->rate_is_fresh) print_text(demo);
    if (!demo->text_hidden && !overlay_draw(&demo->hud, window)) return false;
    gl_window_end_frame(window);
    return true;
}

static bool open_window(demo_state *demo, const arguments *args)
{
    bool ok = gl_window_open(&demo->window, "mote", args->size) && begin(demo, args->simd);
    while (ok && !demo->done) ok = run_frame(demo);
    return ok;
}

status run_demo(const arguments *args)
{
    demo_state demo = {0};
    bool shown =
        !args->output && display_available() ? open_window(&demo, args) : write_screenshot(&demo, args);
    overlay_destroy(&demo.hud);
    showcase_destroy(&demo.scene);
    gl_window_close(&demo.window);
    return status_of(shown);
}
