/* A clearing with one tree of each kind, from the left: facing the camera, upright, a cross, and a cross of
 * three with a cap. Rise with R and look down to see how they differ. */
#include "demo.h"

static mote_billboard_set create_set(mote_world *world, const char *picture, mote_facing facing, int planes)
{
    mote_error error;
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.texture = mote_texture_builtin(picture, NULL, &error);
    if (!def.look.texture) demo_fail(error.message);
    def.look.blend = MOTE_BLEND_CUTOUT;
    def.look.facing = facing;
    def.look.planes = planes;
    mote_billboard_set set = mote_billboard_set_create(world, &def);
    mote_texture_release(def.look.texture);
    return set;
}

static void plant(mote_world *world, mote_billboard_set set, mote_vec3 foot, float size, float yaw)
{
    mote_placement placement = mote_place(foot, size, size);
    placement.pivot.y = 0;
    placement.yaw = yaw;
    if (MOTE_IS_NULL(mote_billboard_add(world, set, placement))) demo_fail(mote_world_error(world)->message);
}

static void scatter(mote_world *world, const char *picture, uint32_t count, mote_vec3 low, mote_vec3 high,
                    float size)
{
    mote_billboard_set set = create_set(world, picture, MOTE_FACING_CROSS, 2);
    uint32_t seed = 3 * set.index;
    for (uint32_t i = 0; i < count; i++)
        plant(world, set, mote_random_vec3(seed, i, low, high),
              size * mote_random_float(seed + 1, i, 0.7f, 1.3f), mote_random_float(seed + 2, i, 0, 180));
}

int main(void)
{
    demo app;
    demo_open(&app,
              (demo_def){.title = "Billboards", .scenery = &summer_day, .eye = {0, 2.2f, -22}, .pitch = 4});

    mote_world *world = app.world;
    plant(world, create_set(world, "tree", MOTE_FACING_CAMERA, 1), (mote_vec3){-10.5f, 0, 0}, 7, 0);
    plant(world, create_set(world, "tree", MOTE_FACING_UPRIGHT, 1), (mote_vec3){-3.5f, 0, 0}, 7, 0);
    plant(world, create_set(world, "tree", MOTE_FACING_CROSS, 2), (mote_vec3){3.5f, 0, 0}, 7, 30);
    plant(world, create_set(world, "tree", MOTE_FACING_CROSS_CAP, 3), (mote_vec3){10.5f, 0, 0}, 7, 15);

    scatter(world, "tree", 150, (mote_vec3){-130, 0, 70}, (mote_vec3){130, 0, 150}, 8);
    scatter(world, "grass", 3000, (mote_vec3){-25, 0, -18}, (mote_vec3){25, 0, 15}, 0.7f);
    scatter(world, "flower", 400, (mote_vec3){-20, 0, -18}, (mote_vec3){20, 0, 5}, 0.7f);

    while (demo_frame(&app)) continue;
    demo_close(&app);
    return 0;
}
