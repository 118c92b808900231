/* The shaders of screen_passes.glsl, each of which reads one or two textures and covers a whole target. */
#ifndef APP_SCENE_SCREEN_PASS_H
#define APP_SCENE_SCREEN_PASS_H

#include "scene/gl_functions.h"

typedef enum screen_pass {
    PASS_COPY,       /* colour, and the second texture as depth */
    PASS_DECODE,     /* the same, from sRGB to linear light */
    PASS_BRIGHT,     /* halves the size, and keeps the light above 1 */
    PASS_DOWNSAMPLE, /* halves the size */
    PASS_UPSAMPLE,   /* doubles the size, and adds to the target */
    PASS_TONE_MAP,   /* adds the second texture times `amount`, and makes sRGB of the sum */
    PASS_HEAT_MAP,   /* colours the count in the red channel */
    PASS_COUNT
} screen_pass;

/* Zero-initialise. The objects are freed with the OpenGL context. */
typedef struct screen_passes {
    GLuint programs[PASS_COUNT], vertex_array;
} screen_passes;

typedef struct pass_def {
    screen_pass pass;
    GLuint first, second; /* textures */
    float amount;
    GLuint framebuffer;
    extent size;
} pass_def;

/* Leaves the framebuffer bound, with a viewport of its size. Reports a failure. */
bool screen_pass_draw(screen_passes *passes, const gl_functions *gl, pass_def def);

#endif
