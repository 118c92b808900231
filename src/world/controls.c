/* The settings of a playing instance. */
#include "world/world.h"

static bool set_scale(mote_world *world, mote_instance instance, mote_property property, double scale,
                      const char *what)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing || !check_amount(scale, LARGEST_SCALE, what, world_error(world))) return false;
    playing->scales[property] = (float)scale;
    mote_playing_rescale(playing);
    return true;
}

bool mote_set_rate_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_RATE, scale, "a rate scale");
}

bool mote_set_speed_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_SPEED, scale, "a speed scale");
}

bool mote_set_size_scale(mote_world *world, mote_instance instance, double scale)
{
    return set_scale(world, instance, MOTE_PROPERTY_SIZE, scale, "a size scale");
}

bool mote_set_tint(mote_world *world, mote_instance instance, mote_color tint)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing) return false;
    const float channels[4] = {tint.r, tint.g, tint.b, tint.a};
    for (int i = 0; i < 4; i++)
        if (!check_amount(channels[i], 1, "a tint with channels", world_error(world))) return false;
    memcpy(&playing->scales[MOTE_PROPERTY_RED], channels, sizeof channels);
    mote_playing_rescale(playing);
    return true;
}

bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing || !check_amount(scale, FASTEST_TIME, "a time scale", world_error(world))) return false;
    playing->time_scale = scale;
    return true;
}

bool mote_set_paused(mote_world *world, mote_instance instance, bool paused)
{
    mote_playing *playing = paused ? mote_world_wake(world, instance) : mote_world_open(world, instance);
    if (playing) playing->paused = paused;
    return playing != NULL;
}

bool mote_set_parameter(mote_world *world, mote_instance instance, const char *name, float value)
{
    mote_playing *playing = mote_world_open(world, instance);
    if (!playing) return false;
    if (!name) name = "";
    size_t index = mote_effect_find_parameter(playing->effect, name);
    if (index == playing->effect->parameter_count)
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "the effect has no parameter called \"%s\"", name);
    if (!within_limit(value))
        return FAIL(world_error(world), MOTE_ERROR_INVALID, "%s: expected a number within %d, not %g", name,
                    MOTE_MAX_VALUE, (double)value);
    playing->parameters[index] = value;
    mote_playing_rescale(playing);
    return true;
}
