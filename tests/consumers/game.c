/* A game outside the project. It plays and draws the classic snow, loaded from the file that it is given or,
 * with EMBEDDED, compiled in. */
#ifdef TWO_FILES
#include "mote.h"
#else
#include <mote/gl.h>
#include <mote/io.h>
#endif

#include "window.h"

#include <inttypes.h>
#include <stdio.h>

mote_effect *snow_effect(const mote_allocator *allocator, mote_error *error);

int main(int argc, char **argv)
{
    mote_error error = {MOTE_ERROR_GRAPHICS, "no window, or no file"};
    if (argc < 2 || !open_window()) return puts(error.message), 1;
#ifdef EMBEDDED
    (void)argv;
    mote_effect *snow = snow_effect(NULL, &error);
#else
    mote_effect *snow = mote_effect_load(argv[1], &error);
#endif
    mote_world_def def = mote_default_world_def();
    def.threads = 2;
    mote_world *world = snow ? mote_world_create(&def, &error) : NULL;
    mote_gl *gl = world ? mote_gl_create(SDL_GL_GetProcAddress, NULL, &error) : NULL;
    if (!gl) return puts(error.message), 1;

    mote_play(world, snow, (mote_vec3){0, 0, 0});
    mote_world_update(world, 1);
    const mote_camera camera =
        mote_camera_look_at((mote_vec3){0, 0, 45}, (mote_vec3){0, 0, 0}, 45, WINDOW_SIDE, WINDOW_SIDE);
    const bool drawn = mote_gl_draw(gl, mote_world_draw_list(world, &camera)) && something_was_drawn();
    printf("%zu particles, %s, %016" PRIx64 "\n", mote_world_particle_count(world),
           drawn ? "drawn" : "not drawn", mote_world_hash(world));
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_release(snow);
    return 0;
}
