#include "showcase/night.h"

#include "showcase/assets.h"
#include "showcase/land.h"

static const double LONGEST_STEP = 1.0 / 20; /* between the moves of a rocket along its curve */

static mote_vec3 halo_position(void)
{
    return plus(land_at(SNOWMAN_X, SNOWMAN_Z), vec3(0, SNOWMAN_HEIGHT + 0.2f, 0));
}

static bool play(mote_world *world, const char *file, mote_vec3 position, mote_instance *playing)
{
    mote_effect *effect = asset_effect(file);
    if (!effect) return false;
    *playing = mote_play(world, effect, position);
    mote_effect_release(effect);
    return !MOTE_IS_NULL(*playing) || report_world(world);
}

bool night_create(night *made, const display *screen, mote_simd simd)
{
    mote_error error;
    mote_world_def def = mote_default_world_def();
    def.simd = simd;
    mote_world *world = made->world = mote_world_create(&def, &error);
    if (!world) return REPORT_FALSE("%s", error.message);

    /* Upright plants turn to the moon, and so cast whole shadows. */
    const mote_vec3 origin = {0, 0, 0};
    mote_instance left_alone;
    return scenery_create(&made->set, &screen->gl) && plants_load(&made->forest) &&
           plants_grow(&made->forest, world, KIND_UPRIGHT) && scenery_cast_shadows(&made->set, screen, world) &&
           plants_grow(&made->forest, world, KIND_MIXED) && fireworks_load(&made->show) &&
           skaters_create(&made->crowd, world) && play(world, "snowfall.json", origin, &made->snow) &&
           play(world, "gun.json", origin, &made->gun) &&
           play(world, "mist.json", vec3(0, 0, -90), &left_alone) &&
           play(world, "campfire.json", land_at(CAMPFIRE_X, CAMPFIRE_Z), &left_alone) &&
           play(world, "halo.json", halo_position(), &left_alone);
}

void night_destroy(night *old)
{
    mote_world_destroy(old->world);
    plants_release(&old->forest);
    fireworks_release(&old->show);
}

bool night_advance(night *scene, double seconds, mote_vec3 eye)
{
    mote_teleport(scene->world, scene->snow, mote_transform_at(vec3(eye.x, 0, eye.z)));
    const int steps = (int)ceil(seconds / LONGEST_STEP);
    for (int each = 0; each < steps; each++) {
        const double step = seconds / steps;
        if (!mote_world_update(scene->world, step)) return report_world(scene->world);
        if (!fireworks_step(&scene->show, scene->world, (float)step)) return false;
        if (!skaters_step(&scene->crowd, scene->world, scene->time + step * (each + 1), eye)) return false;
    }
    scene->time += seconds;
    return true;
}

bool night_draw(night *scene, const display *screen, GLuint framebuffer, const mote_camera *camera)
{
    const float time = (float)scene->time, flicker = 1 + 0.14f * land_noise(30, 9 * time, 0);
    lighting lit = {
        {{plus(land_at(CAMPFIRE_X, CAMPFIRE_Z), vec3(0, 0.62f, 0)), scaled(vec3(2.9f, 1.05f, 0.16f), flicker)},
         {plus(halo_position(), vec3(0, 0.3f, 0)), {0.03f, 0.14f, 0.2f}}},
        time};
    for (int each = 0; each < LAUNCHERS; each++)
        lit.lights[LIGHTS - LAUNCHERS + each] = fireworks_light(&scene->show, each);
    return scenery_draw(&scene->set, screen, framebuffer, scene->world, camera, &lit);
}
