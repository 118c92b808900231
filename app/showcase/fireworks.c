#include "showcase/fireworks.h"

#include "showcase/assets.h"
#include "scene/vector_math.h"

static const float CLIMB_SECONDS = 1.7f;

/* The periods have no small common multiple, so the display does not repeat. */
static const struct plan {
    const char *file;
    mote_vec3 summit, color;
    float first_launch, period;
} plans[LAUNCHERS] = {
    {"willow.json", {3, 27.5f, -60}, {1, 0.66f, 0.3f}, 2.35f, 6.7f},
    {"peony.json", {-17, 20, -62}, {1, 0.25f, 0.5f}, 2.9f, 5.3f},
    {"aster.json", {24, 23, -62}, {0.3f, 0.65f, 1}, 3.2f, 5.9f},
    {"peony.json", {-6, 26, -74}, {1, 0.25f, 0.5f}, 5.15f, 7.9f},
};

bool fireworks_load(fireworks *show)
{
    show->rocket = asset_effect("rocket.json");
    bool loaded = show->rocket != NULL;
    for (int i = 0; i < LAUNCHERS && loaded; i++) {
        show->launchers[i] = (launcher){asset_effect(plans[i].file), .time = -plans[i].first_launch};
        loaded = show->launchers[i].shell != NULL;
    }
    return loaded;
}

void fireworks_release(fireworks *old)
{
    mote_effect_release(old->rocket);
    for (int i = 0; i < LAUNCHERS; i++) mote_effect_release(old->launchers[i].shell);
}

/* Where the rocket is, or where it burst. Launches after the first get a random offset. */
static mote_vec3 position_of(const launcher *from, const struct plan *plan)
{
    mote_vec3 at = plan->summit;
    if (from->round > 0)
        at = vec_add(at,
                     mote_random_vec3((uint32_t)(plan - plans), from->round, vec3(-9, -1, -6), vec3(9, 7, 6)));
    float left = 1 - clamp(from->time / CLIMB_SECONDS, 0, 1);
    return vec3(at.x * (1 - 0.3f * left), at.y * (1 - left * left), at.z);
}

static bool step_launcher(launcher *from, const struct plan *plan, mote_effect *rocket, mote_world *world,
                          float seconds)
{
    from->time += seconds;
    if (from->time < 0) return true;
    if (from->time >= plan->period) {
        mote_stop(world, from->instance);
        *from = (launcher){from->shell, .round = from->round + 1};
    }
    const mote_vec3 at = position_of(from, plan);
    if (MOTE_IS_NULL(from->instance)) {
        from->instance = mote_play(world, rocket, at);
    } else if (from->time < CLIMB_SECONDS) {
        mote_move(world, from->instance, mote_transform_at(at));
    } else if (!from->burst) {
        mote_stop(world, from->instance);
        from->instance = mote_play(world, from->shell, at);
        from->burst = true;
    }
    return !MOTE_IS_NULL(from->instance) || report_world(world);
}

bool fireworks_step(fireworks *show, mote_world *world, float seconds)
{
    for (int i = 0; i < LAUNCHERS; i++)
        if (!step_launcher(&show->launchers[i], &plans[i], show->rocket, world, seconds)) return false;
    return true;
}

light fireworks_light(const fireworks *show, int which)
{
    const launcher *from = &show->launchers[which];
    const float age = from->time - CLIMB_SECONDS;
    const float power = from->burst ? 260 * smoothstep(0, 0.1f, age) * smoothstep(3, 0, age) : 0;
    return (light){position_of(from, &plans[which]), vec_scale(plans[which].color, power)};
}
