/* 6000 additive sparks burst from one point, and start again once all are dead. */
#include "demo.h"

#include <mote/classic.h>

int main(void)
{
    demo app;
    demo_open(&app, (demo_def){.title = "Firework", .scenery = &winter_night, .eye = {0, 6, -75}, .pitch = 17});

    mote_error error;
    mote_effect *firework = mote_firework_create(6000, &error);
    if (!firework) demo_fail(error.message);
    mote_play_def def = mote_default_play_def();
    def.transform = mote_transform_at((mote_vec3){0, 36, 10});
    def.keep = true;
    mote_instance burst = mote_play_with(app.world, firework, &def);
    mote_effect_release(firework);

    while (demo_frame(&app))
        if (mote_is_dead(app.world, burst)) mote_reset(app.world, burst);
    demo_close(&app);
    return 0;
}
