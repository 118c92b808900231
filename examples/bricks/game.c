/* A 2D game on SDL_RenderGeometry, with no OpenGL back end. The bat follows the mouse, or plays by itself. */
#define SDL_MAIN_HANDLED
#include "renderer.h"

#include <mote/io.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, COLUMNS = 12, ROWS = 6, BRICK_WIDTH = 72, BRICK_HEIGHT = 28 };
enum { WALL_LEFT = (WIDTH - COLUMNS * BRICK_WIDTH) / 2, WALL_TOP = 56, BAT_Y = 505, BAT_WIDTH = 130 };

typedef struct game {
    mote_world *world;
    mote_effect *shatter;
    mote_billboard_set solids;
    mote_billboard bricks[ROWS][COLUMNS], bat;
    mote_instance comet;
    mote_vec3 ball, velocity;
    int bricks_left;
} game;

static void check(bool ok, const char *why_not)
{
    if (ok) return;
    fprintf(stderr, "%s\n", why_not);
    exit(EXIT_FAILURE);
}

static void build_wall(game *play)
{
    static const mote_color colors[ROWS] = {{1, 0.33f, 0.42f, 1},   {1, 0.58f, 0.3f, 1}, {1, 0.82f, 0.35f, 1},
                                            {0.4f, 0.88f, 0.6f, 1}, {0.3f, 0.72f, 1, 1}, {0.64f, 0.52f, 1, 1}};
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const mote_vec3 centre = {WALL_LEFT + ((float)column + 0.5f) * BRICK_WIDTH,
                                      WALL_TOP + ((float)row + 0.5f) * BRICK_HEIGHT, 1};
            mote_placement brick = mote_place(centre, BRICK_WIDTH - 6, BRICK_HEIGHT - 6);
            brick.color = colors[row];
            play->bricks[row][column] = mote_billboard_add(play->world, play->solids, brick);
        }
    play->bricks_left = ROWS * COLUMNS;
}

static void break_brick(game *play)
{
    const int column = (int)floorf((play->ball.x - WALL_LEFT) / BRICK_WIDTH);
    const int row = (int)floorf((play->ball.y - WALL_TOP) / BRICK_HEIGHT);
    mote_placement brick;
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS) return;
    if (!mote_billboard_get(play->world, play->bricks[row][column], &brick)) return; /* it is broken already */
    mote_billboard_remove(play->world, play->bricks[row][column]);
    mote_set_tint(play->world, mote_play(play->world, play->shatter, brick.position), brick.color);
    play->velocity.y = -play->velocity.y;
    play->bricks_left--;
}

static void step(game *play, float bat_x, float seconds)
{
    mote_vec3 *ball = &play->ball, *velocity = &play->velocity;
    ball->x += velocity->x * seconds;
    ball->y += velocity->y * seconds;
    if ((ball->x < 0 && velocity->x < 0) || (ball->x > WIDTH && velocity->x > 0)) velocity->x = -velocity->x;
    if (ball->y < 0) velocity->y = fabsf(velocity->y);
    if (ball->y > BAT_Y - 12 && ball->y < BAT_Y + 12 && fabsf(ball->x - bat_x) < BAT_WIDTH / 2.0f) {
        *velocity = (mote_vec3){9 * (ball->x - bat_x), -fabsf(velocity->y), 0};
        if (play->bricks_left == 0) build_wall(play);
    }
    break_brick(play);
    if (ball->y > 2 * HEIGHT) {
        *ball = (mote_vec3){bat_x, BAT_Y, 0};
        mote_teleport(play->world, play->comet, mote_transform_at(*ball));
    }
    mote_move(play->world, play->comet, mote_transform_at(*ball));
    mote_billboard_move(play->world, play->bat, (mote_vec3){bat_x, BAT_Y, 1});
    mote_world_update(play->world, (double)seconds);
}

/* False to quit. */
static bool read_input(float *mouse_x)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_MOUSEMOTION && event.motion.xrel) *mouse_x = (float)event.motion.x;
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    }
    return true;
}

int main(void)
{
    SDL_Window *window;
    renderer screen = {0};
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &screen.sdl);
    check(screen.sdl, SDL_GetError());
    SDL_SetWindowTitle(window, "Bricks");

    mote_error error;
    game play = {.ball = {300, 400, 0}, .velocity = {380, -620, 0}};
    check((play.world = mote_world_create(NULL, &error)), error.message);
    check((play.shatter = mote_effect_load("shatter.json", &error)), error.message);
    mote_effect *comet = mote_effect_load("comet.json", &error);
    check(comet, error.message);
    play.comet = mote_play(play.world, comet, play.ball);
    const mote_billboard_set_def plain = mote_default_billboard_set_def();
    play.solids = mote_billboard_set_create(play.world, &plain);
    play.bat = mote_billboard_add(play.world, play.solids, mote_place(play.ball, BAT_WIDTH, 12));
    build_wall(&play);

    const mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    float mouse_x = NAN;
    for (Uint64 ticks = SDL_GetTicks64(); read_input(&mouse_x);) {
        for (; ticks + 4 <= SDL_GetTicks64(); ticks += 4)
            step(&play, isnan(mouse_x) ? play.ball.x + 50 * sinf((float)ticks / 700) : mouse_x, 0.004f);

        const mote_draw_list *list = mote_world_draw_list(play.world, &camera);
        check(list, mote_world_error(play.world)->message);
        SDL_SetRenderDrawColor(screen.sdl, 13, 14, 28, 255);
        SDL_RenderClear(screen.sdl);
        if (!renderer_draw(&screen, list)) check(false, SDL_GetError());
        SDL_RenderPresent(screen.sdl);
    }

    renderer_close(&screen);
    mote_world_destroy(play.world);
    mote_effect_release(comet);
    mote_effect_release(play.shatter);
    SDL_DestroyRenderer(screen.sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
