/* The OpenGL tests' rig, behind a header of its own because the two rigs use the same names. */
#ifndef TESTS_D3D9_TWIN_H
#define TESTS_D3D9_TWIN_H

#include "support/check.h"

/* Runs the tests with an OpenGL context. The result is main's. */
int run_with_twin(const struct CMUnitTest *tests, size_t count);

/* Fills the camera's width x height pixels, the top row first. Colours are 0xAARRGGBB. */
void twin_draw(const mote_draw_list *list, uint32_t background, uint32_t *pixels);

#endif
