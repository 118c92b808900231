/* An effect file, which is played and drawn if it loads. A zero byte starts a second file, for children. */
#include "fuzz.h"

typedef struct second_file {
    const uint8_t *data;
    size_t size;
} second_file;

static const void *open_file(const char *path, size_t *size, void *context)
{
    static const uint8_t one_pixel_tga[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 9, 9, 9};
    const second_file *second = context;
    const bool effect = strstr(path, ".json") != NULL;
    *size = effect ? second->size : sizeof one_pixel_tga;
    return effect ? second->data : one_pixel_tga;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *gap = memchr(data, 0, size);
    mote_load_def def = mote_default_load_def();
    def.data = data;
    def.size = gap ? (size_t)(gap - data) : size;
    second_file second = {gap ? gap + 1 : NULL, gap ? size - def.size - 1 : 0};
    def.files = (mote_files){open_file, NULL, &second};
    mote_error error;
    mote_effect *effect = mote_effect_load_with(&def, &error);
    if (!effect) {
        check_refusal(&error);
        return 0;
    }
    mote_world *world = small_world(0);
    MUST(!MOTE_IS_NULL(mote_play(world, effect, (mote_vec3){0, 0, 0})) || is_out_of_room(world));
    update_and_draw(world);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
