/* Cameras and worlds for the tests to draw. */
#ifndef TESTS_D3D9_SCENES_H
#define TESTS_D3D9_SCENES_H

#include <mote/mote.h>

#define SKY 0xff304868u

/* As a Direct3D program has it: left-handed, with a 45 degree view from 1 to 1000. */
mote_camera left_handed(mote_vec3 eye, mote_vec3 target, mote_depth_range depth_range);

/* The same from the origin along +Z, so that the world's space is view space. */
mote_camera along_z(void);

/* The texture of a look is released by the functions that take one. */
mote_look look_of(mote_facing facing, mote_blend blend, mote_texture *texture);
mote_look point_look(float a, float b, float c);
mote_look host_look(mote_blend blend); /* shows the host texture "face" */

void add_billboards(mote_world *world, mote_look look, const mote_placement *placements, size_t count);
void add_square(mote_world *world, mote_look look, mote_vec3 position, float size, uint32_t argb);

/* Red and green above blue and white, each a quarter of the picture. */
mote_texture *quartered_texture(int width, int height);

/* Each fills a world, and returns the camera to see it by. */
mote_camera scene_snow(mote_world *world);
mote_camera scene_firework(mote_world *world);
mote_camera scene_forest(mote_world *world);
mote_camera scene_forest_from_above(mote_world *world);
mote_camera scene_smoke_and_sparks(mote_world *world);
mote_camera scene_hud(mote_world *world);

/* One or two of everything that the back end treats differently, and quick to draw. */
mote_camera scene_sampler(mote_world *world);

#endif
