/* The first program: snow in an SDL2 window. Run it in a folder that has snow.json, as build/examples does,
 * or give it an effect file. */
#include <mote/mote.h>
#include <mote/io.h>
#include <mote/gl.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>

static void check(bool ok, const char *why_not)
{
    if (ok) return;
    fprintf(stderr, "%s\n", why_not);
    exit(EXIT_FAILURE);
}

static bool keep_going(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

/* The game's own drawing. Here it only clears the window. */
static void draw_scene(void)
{
    static const GLfloat night[] = {0.06f, 0.09f, 0.16f, 1};
    PFNGLCLEARBUFFERFVPROC clear;
    *(void **)&clear = SDL_GL_GetProcAddress("glClearBufferfv");
    clear(GL_COLOR, 0, night);
    clear(GL_DEPTH, 0, &(GLfloat){1});
}

int main(int argc, char **argv)
{
    /* The window and its OpenGL context are the game's. */
    const int width = 960, height = 540;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Snow", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                          SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    check(context, SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    mote_error error;
    mote_effect *snow = mote_effect_load(argc > 1 ? argv[1] : "snow.json", &error);
    check(snow, error.message);
    mote_world *world = mote_world_create(NULL, &error);
    check(world, error.message);
    mote_gl *gl = mote_gl_create(SDL_GL_GetProcAddress, NULL, &error);
    check(gl, error.message);
    mote_instance playing = mote_play(world, snow, (mote_vec3){0, 0, 0});

    const mote_vec3 eye = {0, 0, 45}, target = {0, 0, 0};
    for (Uint64 before = SDL_GetTicks64(); keep_going() && mote_is_playing(world, playing);) {
        Uint64 now = SDL_GetTicks64();
        double seconds_since_last_frame = (double)(now - before) / 1000;
        before = now;
        draw_scene();

        mote_world_update(world, seconds_since_last_frame);
        mote_camera camera = mote_camera_look_at(eye, target, 45, width, height);
        const mote_draw_list *list = mote_world_draw_list(world, &camera);
        mote_gl_draw(gl, list);
        size_t live = mote_world_particle_count(world);

        char title[48];
        snprintf(title, sizeof title, "Snow: %zu particles", live);
        SDL_SetWindowTitle(window, title);
        SDL_GL_SwapWindow(window);
    }

    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_release(snow);

    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
