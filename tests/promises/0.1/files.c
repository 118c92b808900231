/* A program written against release 0.1, which calls every function of mote-io and opens what that release
 * stored. It runs in this folder, and is given any TrueType font. */
#include "expect.h"

#include <mote/io.h>
#include <mote/mote.h>

static mote_error error;

static const void *open_file(const char *path, size_t *size, void *font_path)
{
    FILE *file = fopen(strcmp(path, "names.ttf") == 0 ? font_path : path, "rb");
    EXPECT(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    void *data = malloc(*size);
    EXPECT(fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, *size, file) == *size && fclose(file) == 0);
    return data;
}

static void close_file(const void *data, size_t size, void *context)
{
    (void)size;
    (void)context;
    free((void *)data);
}

static bool count_bytes(const char *text, size_t size, void *count)
{
    (void)text;
    *(size_t *)count += size;
    return true;
}

/* `seconds` after every_key.json was played at the origin. */
static void check_particles(const mote_world *world, mote_instance instance, double seconds)
{
    /* Half the rate of 200, and three bursts of 5. Each has two offspring. */
    size_t born = (size_t)(100 * seconds) + 15;
    const size_t counts[][2] = {{0, born}, {1, 2 * born}, {3, 300}, {4, (size_t)(10 * seconds)}, {5, 7}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        EXPECT(mote_get_particles(world, instance, counts[i][0], NULL, 0) == counts[i][1]);
    mote_particle stone;
    EXPECT(mote_get_particles(world, instance, 6, &stone, 1) == 1);
    EXPECT_NEAR(stone.position.x, 3 * seconds);
    EXPECT_NEAR(stone.position.y, 4 * seconds - 5 * seconds * seconds);
    EXPECT_NEAR(stone.position.z, 2);
}

static void open_stored(mote_load_def def)
{
    mote_preview preview;
    def.path = "every_key.json";
    def.preview = &preview;
    mote_effect *effect = mote_effect_load_with(&def, &error);
    expect(effect, error.message, def.path, 0);
    EXPECT(preview.fov == 50 && strcmp(mote_effect_label(effect, 0)->text, "Zo\xc3\xab") == 0);
    mote_world *world = mote_world_create(NULL, &error);
    mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    for (int frame = 0; frame < 60; frame++) EXPECT(mote_world_update(world, 1 / 60.0));
    check_particles(world, instance, 1);
    EXPECT(mote_world_get_stats(world).billboards == 103);

    /* Release 0.1 saved it at this very point. */
    mote_world_clear(world);
    size_t size;
    const void *snapshot = open_file("every_key.snapshot", &size, NULL);
    expect(mote_world_restore(world, &effect, 1, snapshot, size), mote_world_error(world)->message, "snapshot",
           0);
    check_particles(world, instance, 1);
    EXPECT(mote_world_update(world, 0.5));
    check_particles(world, instance, 1.5);
    close_file(snapshot, size, NULL);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

/* Release 0.1 saved it a second after swarm.json was played at the origin. */
static void open_stored_swarm(size_t swarm_from)
{
    mote_effect *effect = mote_effect_load("swarm.json", &error);
    mote_world_def def = mote_default_world_def();
    def.swarm_from = swarm_from;
    mote_world *world = mote_world_create(&def, &error);
    mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    size_t size;
    const void *snapshot = open_file("swarm.snapshot", &size, NULL);
    expect(mote_world_restore(world, &effect, 1, snapshot, size), mote_world_error(world)->message, "swarm", 0);
    EXPECT(mote_world_get_stats(world).swarming == 1000 && mote_world_update(world, 0.5));
    mote_particle first;
    EXPECT(mote_get_particles(world, instance, 0, &first, 1) == 1500 &&
           mote_world_particle_count(world) == 1500);
    EXPECT_NEAR(first.position.x, 4.5);
    close_file(snapshot, size, NULL);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    mote_load_def def = mote_default_load_def();
    def.files = (mote_files){open_file, close_file, argv[1]};
    open_stored(def);
    open_stored_swarm(0);
    open_stored_swarm(100);

    def.path = "names.ttf";
    mote_font *fonts[2] = {mote_font_load(argv[1], &error), mote_font_load_with(&def, &error)};
    def.path = "picture.png";
    mote_texture *textures[2] = {mote_texture_load(def.path, &error), mote_texture_load_with(&def, &error)};
    size_t size;
    const void *image = open_file(def.path, &size, NULL);
    int width, height;
    EXPECT(mote_image_decode(image, size, &width, &height, NULL, 0, &error) == (size_t)4 * width * height);
    for (int i = 0; i < 2; i++) {
        EXPECT(fonts[i] && mote_texture_level(textures[i], 0).width == width);
        mote_font_release(fonts[i]);
        mote_texture_release(textures[i]);
    }
    close_file(image, size, NULL);

    def.path = "stone.json";
    mote_effect *stone = mote_effect_load(def.path, &error);
    EXPECT(mote_effect_emitter_count(stone) == 1);
    mote_effect_release(stone);
    size_t source = 0, schema = 0;
    EXPECT(mote_write_source(&def, "stone", count_bytes, &source, &error) && source > 0);
    EXPECT(mote_write_schema(count_bytes, &schema, &error) && schema > 0);
    return 0;
}
