/* Name plates with health bars that move apart, and damage numbers: click a plate to hit it. Give it a
 * TrueType file to use in place of the built-in font. */
#include <mote/mote.h>
#include <mote/io.h>
#include <mote/gl.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, PLAYERS = 24 };

static void check(bool ok, const char *why_not)
{
    if (ok) return;
    fprintf(stderr, "%s\n", why_not);
    exit(EXIT_FAILURE);
}

static mote_label add_plate(mote_world *world, mote_font *font, int player)
{
    char name[32];
    snprintf(name, sizeof name, "Player %d", player + 1);
    mote_label_def def = mote_default_label_def();
    def.text = name;
    def.font = font;
    def.position.y = 2; /* above the feet, which are the anchor */
    def.bar.enabled = def.spread = true;
    return mote_label_add(world, &def, (mote_dvec3){0, 0, 0});
}

static void hit(mote_world *world, mote_font *font, mote_label plate)
{
    mote_label_set_bar(world, plate, mote_label_get(world, plate)->bar.value - 0.25f);
    mote_label_def def = mote_default_label_def();
    def.text = "-25";
    def.font = font;
    def.position.y = 2;
    def.size = 28;
    def.color = (mote_color){1, 0.8f, 0.2f, 1};
    def.layer = 1;
    def.lifetime = 1;
    def.velocity.y = 3;
    mote_label_follow(world, mote_label_add(world, &def, (mote_dvec3){0, 0, 0}), plate);
}

static bool is_under(const mote_world *world, mote_label plate, float x, float y)
{
    mote_rect rect;
    return mote_label_get_rect(world, plate, &rect) && x >= rect.left && x < rect.right && y >= rect.top &&
           y < rect.bottom;
}

static bool keep_going(mote_world *world, mote_font *font, const mote_label *plates)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        for (int i = 0; i < PLAYERS && event.type == SDL_MOUSEBUTTONDOWN; i++)
            if (is_under(world, plates[i], (float)event.button.x, (float)event.button.y))
                hit(world, font, plates[i]);
    }
    return true;
}

/* The game's own drawing. Here it only clears the window. */
static void draw_scene(void)
{
    static const GLfloat dusk[] = {0.2f, 0.27f, 0.38f, 1};
    PFNGLCLEARBUFFERFVPROC clear;
    *(void **)&clear = SDL_GL_GetProcAddress("glClearBufferfv");
    clear(GL_COLOR, 0, dusk);
    clear(GL_DEPTH, 0, &(GLfloat){1});
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Name plates", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                          HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    check(context, SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    mote_error error;
    mote_world *world = mote_world_create(NULL, &error);
    check(world, error.message);
    mote_gl *gl = mote_gl_create(SDL_GL_GetProcAddress, NULL, &error);
    check(gl, error.message);
    mote_font *font = argc > 1 ? mote_font_load(argv[1], &error) : NULL;
    check(error.code == MOTE_OK, error.message);
    mote_label plates[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        plates[i] = add_plate(world, font, i);
        check(!MOTE_IS_NULL(plates[i]), mote_world_error(world)->message);
    }

    const mote_camera camera =
        mote_camera_look_at((mote_vec3){0, 9, 16}, (mote_vec3){0, 2, 0}, 45, WIDTH, HEIGHT);
    for (double before = 0; keep_going(world, font, plates);) {
        const double now = (double)SDL_GetTicks64() / 1000;
        for (int i = 0; i < PLAYERS; i++) {
            const double radius = 1.6 * sqrt(i + 1), angle = 2.4 * i + now * 0.7 / radius;
            mote_label_move(world, plates[i], (mote_dvec3){radius * cos(angle), 0, radius * sin(angle)});
        }
        mote_world_update(world, now - before);
        before = now;
        draw_scene();
        mote_gl_draw(gl, mote_world_draw_list(world, &camera));
        SDL_GL_SwapWindow(window);
    }

    mote_font_release(font);
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
