/* Snow, the firework and the particle gun of the Direct3D 9 textbooks, ready made. They are written on the
 * public API alone, so their source shows how to make a kind of your own. */
#ifndef MOTE_CLASSIC_H
#define MOTE_CLASSIC_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The emitters, with no texture, to change before making an effect of them. `burst` is filled in, and must last
 * until then. */
MOTE_API mote_emitter_def mote_snow_def(mote_vec3 min, mote_vec3 max, uint32_t count, mote_burst *burst);
MOTE_API mote_emitter_def mote_firework_def(uint32_t count, mote_burst *burst);
MOTE_API mote_emitter_def mote_gun_def(void);

/* Flakes fall from the top of the box, and are born again when they leave it. The textbook has 5000. */
MOTE_API mote_effect *mote_snow_create(mote_vec3 min, mote_vec3 max, uint32_t count, mote_error *error);

/* One burst of coloured sparks, which live 2 seconds. The textbook has 6000. Play it with `keep` to reset it
 * when it is dead, or simply play it again. */
MOTE_API mote_effect *mote_firework_create(uint32_t count, mote_error *error);

/* Play it once, anywhere, and fire it at will. */
MOTE_API mote_effect *mote_gun_create(mote_error *error);

/* One shot along the camera's look, from its position plus `muzzle`, which is in the world's axes. It works
 * with any effect: the shot is a particle of its first emitter, at the speed that the emitter gave it. */
MOTE_API bool mote_gun_fire(mote_world *world, mote_instance gun, const mote_camera *camera, mote_vec3 muzzle);

#ifdef __cplusplus
}
#endif

#endif
