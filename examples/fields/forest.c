/* Fields and picking: a million trees round a meadow, in the wind. A click fells a tree. */
#include "outdoors.h"

#include <stdio.h>

static mote_species plant_of(const char *texture, float width, float height)
{
    mote_species species = mote_default_species();
    species.look.texture = mote_texture_builtin(texture, NULL, NULL);
    species.placement.width = width;
    species.placement.height = height;
    species.vary.scale[0] = 0.55f;
    species.vary.yaw[1] = 360;
    species.vary.tint = (mote_color){0.85f, 0.8f, 0.5f, 1};
    return species;
}

static mote_billboard_field sow(mote_world *world, const mote_species *species, size_t count,
                                const mote_scatter *scatter, const float *shares)
{
    mote_field_def def = mote_default_field_def();
    def.species = species;
    def.species_count = count;
    const mote_billboard_field field = mote_field_create(world, &def);
    check(!MOTE_IS_NULL(field) && mote_field_scatter(world, field, scatter, shares),
          mote_world_error(world)->message);
    for (size_t i = 0; i < count; i++) mote_texture_release(species[i].look.texture);
    return field;
}

/* A game gives its terrain's height here. Nothing grows where that is NaN. */
static float outside_the_glade(float x, float z, void *context)
{
    (void)context;
    return hypotf(x, z) > 30 + 6 * sinf(5 * atan2f(z, x)) ? 0 : NAN;
}

static mote_billboard_field plant_forest(mote_world *world)
{
    mote_species spruce = plant_of("tree", 8, 12);
    spruce.look.facing = MOTE_FACING_CROSS_CAP;
    spruce.foliage.range = 500;
    spruce.foliage.thin_from = 150;
    spruce.foliage.fade = 20;
    spruce.foliage.sway = 0.008f;
    const mote_scatter scatter = {.count = 1000000,
                                  .min = {-3000, 0, -3000},
                                  .max = {3000, 0, 3000},
                                  .spacing = 3,
                                  .height_at = outside_the_glade};
    return sow(world, &spruce, 1, &scatter, NULL);
}

static void plant_meadow(mote_world *world)
{
    mote_species plants[2] = {plant_of("grass", 1, 0.8f), plant_of("flower", 0.9f, 0.9f)};
    for (int i = 0; i < 2; i++) {
        plants[i].foliage.range = 70;
        plants[i].foliage.thin_from = 15;
        plants[i].foliage.fade = 4;
        plants[i].foliage.sway = 0.08f;
    }
    const mote_scatter scatter = {.count = 60000, .min = {-42, 0, -42}, .max = {42, 0, 42}};
    sow(world, plants, 2, &scatter, (float[]){12, 1});
}

int main(void)
{
    outdoors scene = outdoors_open();
    const mote_billboard_field forest = plant_forest(scene.world);
    plant_meadow(scene.world);
    mote_world_set_wind(scene.world, (mote_vec3){4, 0, 1});

    for (char title[64] = ""; outdoors_next_frame(&scene, title);) {
        const float turn = (float)(scene.time / 40);
        const mote_vec3 eye = {12 * sinf(turn), 2.2f, 12 * cosf(turn)}, target = {0, 2.4f, 0};
        const mote_camera camera = mote_camera_look_at(eye, target, 45, WIDTH, HEIGHT);

        mote_pick pick;
        const mote_ray ray = mote_camera_ray(&camera, scene.mouse.x, scene.mouse.y);
        if (scene.clicked && mote_world_pick(scene.world, &camera, ray, 200, &pick) &&
            pick.member.field.index == forest.index && !MOTE_IS_NULL(pick.member))
            mote_field_remove(scene.world, pick.member);

        mote_gl_draw(scene.gl, mote_world_draw_list_with(scene.world, &camera, &scene.daylight));
        snprintf(title, sizeof title, "%zu trees: click to fell one", mote_field_count(scene.world, forest));
    }
    outdoors_close(&scene);
    return 0;
}
