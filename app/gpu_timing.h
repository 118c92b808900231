/* Timing the draws of a stage on the GPU, with no display. */
#ifndef APP_GPU_TIMING_H
#define APP_GPU_TIMING_H

#include "pose.h"
#include "stage.h"

/* Draws frames as the camera orbits, and prints their means. Reports a failure. */
bool time_on_gpu(stage *playing, pose *orbiting, float degrees_a_frame);

#endif
