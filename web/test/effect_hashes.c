/* Prints the simulation's hash after a second of each effect file that is named. */
#include <mote/io.h>
#include <mote/mote.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    for (int each = 1; each < argc; each++) {
        mote_error error;
        mote_effect *effect = mote_effect_load(argv[each], &error);
        mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
        if (!world) {
            puts(error.message);
            return 1;
        }
        mote_play(world, effect, (mote_vec3){0, 0, 0});
        uint64_t hash = 0;
        for (int frame = 0; frame < 60; frame++) {
            mote_world_update(world, 1.0 / 60);
            hash = hash * 3 + mote_world_hash(world);
        }
        printf("%s %016" PRIx64 "\n", argv[each], hash);
        mote_world_destroy(world);
        mote_effect_release(effect);
    }
    return 0;
}
