/* Impostors: an oak wood, whose nearest trees the game draws as real meshes. Run it in build/examples,
 * after `mote bake oak.obj` there. */
#include "oak_mesh.h"

#include <mote/io.h>
#include <stdio.h>

static mote_species load_oak(mote_effect **baked)
{
    mote_error error;
    *baked = mote_effect_load("oak_baked.json", &error);
    if (!*baked) fputs("Run `mote bake oak.obj` first.\n", stderr);
    check(*baked, error.message);
    mote_species oak = mote_default_species();
    mote_effect_billboard(*baked, 0, &oak.look, &oak.placement);
    oak.look.hand_over = 40;
    oak.vary.scale[0] = 0.6f;
    oak.vary.scale[1] = 1.3f;
    oak.vary.yaw[1] = 360;
    oak.vary.tint = (mote_color){1, 0.75f, 0.5f, 1};
    oak.foliage.range = 500;
    oak.foliage.fade = 30;
    return oak;
}

int main(void)
{
    outdoors scene = outdoors_open();
    const oak_mesh mesh = oak_mesh_load("oak.obj");
    mote_effect *baked;
    const mote_species oak = load_oak(&baked);
    mote_field_def def = mote_default_field_def();
    def.species = &oak;
    def.species_count = 1;
    const mote_scatter scatter = {.count = 22000, .min = {-700, 0, -700}, .max = {700, 0, 700}, .spacing = 6};
    check(mote_field_scatter(scene.world, mote_field_create(scene.world, &def), &scatter, NULL),
          mote_world_error(scene.world)->message);
    mote_effect_release(baked);

    for (char title[64] = ""; outdoors_next_frame(&scene, title);) {
        const float turn = (float)(scene.time / 30);
        const mote_vec3 eye = {100 * sinf(turn), 30 - 14 * cosf(2 * turn), 100 * cosf(turn)};
        const mote_camera camera =
            mote_camera_look_at(eye, (mote_vec3){eye.x / 2, 5, eye.z / 2}, 45, WIDTH, HEIGHT);
        const mote_draw_list *list = mote_world_draw_list_with(scene.world, &camera, &scene.daylight);
        check(list, mote_world_error(scene.world)->message);

        /* A member's axes are as long as it is, and the mesh is as large as the baked billboard. */
        const float size[3] = {oak.placement.width, oak.placement.height, oak.placement.width};
        for (const mote_handed *tree = list->handed; tree < list->handed + list->handed_count; tree++) {
            mote_vec3 model[4] = {[3] = tree->position};
            for (int i = 0; i < 3; i++)
                model[i] = (mote_vec3){tree->axes[i].x / size[i], tree->axes[i].y / size[i],
                                       tree->axes[i].z / size[i]};
            oak_mesh_draw(&mesh, list, model, tree->color);
        }
        mote_gl_draw(scene.gl, list);
        snprintf(title, sizeof title, "%zu oaks are meshes, and the rest impostors", list->handed_count);
    }
    outdoors_close(&scene);
    return 0;
}
