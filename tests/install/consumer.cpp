// A game in C++, built outside the project against what was installed.
#include <mote/classic.h>
#include <mote/gl.h>
#include <mote/io.h>

#include <cstdio>

int main(int argc, char **argv)
{
    mote_error error = {};
    mote_effect *snow = argc > 1 ? mote_effect_load(argv[1], &error) : nullptr;
    mote_world *world = snow ? mote_world_create(nullptr, &error) : nullptr;
    mote_play(world, snow, mote_vec3{0, 0, 0});
    mote_world_update(world, 1);
    std::printf("%zu particles%s\n", mote_world_particle_count(world), error.message);
    mote_gl_destroy(nullptr);
    mote_world_destroy(world);
    mote_effect_release(snow);
}
