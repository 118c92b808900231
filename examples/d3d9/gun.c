/* Each click fires one particle along the camera's look. */
#include "demo.h"

#include <mote/classic.h>

int main(void)
{
    demo app;
    demo_open(&app, (demo_def){
                        .title = "Gun: click to fire", .scenery = &winter_night, .eye = {0, 3, 0}, .pitch = 6});

    mote_error error;
    mote_effect *effect = mote_gun_create(&error);
    if (!effect) demo_fail(error.message);
    mote_instance gun = mote_play(app.world, effect, (mote_vec3){0, 0, 0});
    mote_effect_release(effect);

    const mote_vec3 muzzle = {0, -1, 0}; /* below the eye, so that a shot is seen to fly off */
    while (demo_frame(&app))
        for (int i = 0; i < app.clicks; i++) mote_gun_fire(app.world, gun, &app.camera, muzzle);
    demo_close(&app);
    return 0;
}
