// Mote from C++: owners that clean up, errors as exceptions, and a lambda that lays stars along a galaxy's
// arms.
#include <mote/gl.h>
#include <mote/mote.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <cmath>
#include <iostream>
#include <memory>
#include <stdexcept>

template <typename T> using Owner = std::unique_ptr<T, void (*)(T *)>;

template <typename T> static Owner<T> own(T *made, void (*destroy)(T *), const char *why_not)
{
    if (!made) throw std::runtime_error(why_not);
    return {made, destroy};
}

static Owner<mote_effect> make_galaxy()
{
    mote_error error;
    auto glow = own(mote_texture_builtin("glow", nullptr, &error), mote_texture_release, error.message);
    const mote_force swirl = mote_default_force(MOTE_FORCE_VORTEX, 6);
    mote_burst all_at_once{};
    all_at_once.count = 24000;

    mote_emitter_def stars = mote_default_emitter_def();
    stars.bursts = &all_at_once;
    stars.burst_count = 1;
    stars.forces = &swirl;
    stars.force_count = 1;
    stars.look.texture = glow.get();
    stars.look.blend = MOTE_BLEND_ADDITIVE;
    stars.spawn = [](const mote_particles *born, void *) {
        for (size_t i = 0; i < born->count; i++) {
            uint32_t draws = 0;
            auto bell = [&] {
                const float first = mote_random_float(born->seed[i], draws++, -1, 1);
                return first + mote_random_float(born->seed[i], draws++, -1, 1);
            };
            const float out = std::abs(bell()) / 2, arm = born->id[i] % 2 ? 3.14159f : 0;
            const float angle = arm + 9 * std::sqrt(out) + 0.5f * bell();
            born->x[i] = 11 * out * std::cos(angle) + 0.4f * bell();
            born->y[i] = 0.3f * (1 - out) * bell();
            born->z[i] = 11 * out * std::sin(angle) + 0.4f * bell();
            const bool haze = born->id[i] % 7 == 0;
            born->width[i] = born->height[i] = haze ? 2.6f : 0.06f + 0.09f * std::abs(bell());
            born->r[i] = std::fmax(0.35f, 1 - 1.6f * out);
            born->g[i] = 0.62f - 0.1f * out;
            born->b[i] = std::fmin(1.0f, 0.3f + 2 * out);
            born->a[i] = haze ? 0.012f + 0.03f * out : 0.04f + out;
        }
    };
    return own(mote_effect_from_emitter(&stars, &error), mote_effect_release, error.message);
}

static void run()
{
    const int width = 960, height = 540;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    const int centre = SDL_WINDOWPOS_CENTERED;
    auto window = own(SDL_CreateWindow("Galaxy", centre, centre, width, height, SDL_WINDOW_OPENGL),
                      SDL_DestroyWindow, "There is no window with OpenGL.");
    auto context = own(SDL_GL_CreateContext(window.get()), SDL_GL_DeleteContext, "There is no OpenGL 3.3.");
    SDL_GL_SetSwapInterval(1);
    const auto clear = reinterpret_cast<decltype(&glClear)>(SDL_GL_GetProcAddress("glClear"));

    mote_error error;
    auto gl = own(mote_gl_create(SDL_GL_GetProcAddress, nullptr, &error), mote_gl_destroy, error.message);
    auto world = own(mote_world_create(nullptr, &error), mote_world_destroy, error.message);
    mote_play(world.get(), make_galaxy().get(), {0, 0, 0}); // the world keeps the effect

    const mote_camera camera = mote_camera_look_at({0, 11, 17}, {0, -1.5f, 0}, 40, width, height);
    for (Uint64 before = SDL_GetTicks64();;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return;
        const Uint64 now = SDL_GetTicks64();
        mote_world_update(world.get(), static_cast<double>(now - before) / 1000);
        before = now;
        clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        mote_gl_draw(gl.get(), mote_world_draw_list(world.get(), &camera));
        SDL_GL_SwapWindow(window.get());
    }
}

int main()
{
    int status = 0;
    SDL_Init(SDL_INIT_VIDEO);
    try {
        run();
    } catch (const std::exception &failure) {
        std::cerr << failure.what() << '\n';
        status = 1;
    }
    SDL_Quit();
    return status;
}
