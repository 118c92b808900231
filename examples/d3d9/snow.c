/* 5000 flakes fall through a box as point sprites, and each is born again at the top when it leaves. */
#include "demo.h"

#include <mote/classic.h>

int main(void)
{
    demo app;
    demo_open(&app, (demo_def){.title = "Snow", .scenery = &winter_night, .eye = {0, 6, -75}, .pitch = 10});

    mote_error error;
    mote_effect *snow = mote_snow_create((mote_vec3){-70, 0, -60}, (mote_vec3){70, 80, 40}, 5000, &error);
    if (!snow) demo_fail(error.message);
    mote_play(app.world, snow, (mote_vec3){0, 0, 0});
    mote_effect_release(snow);
    mote_world_update(app.world, 30); /* so that it is already snowing */

    while (demo_frame(&app)) continue;
    demo_close(&app);
    return 0;
}
