/* Draws wrapping rain on WebGL 2, from the CPU's records and then as a swarm. Exits with 0 if the two agree. */
#include <mote/mote.h>
#include <mote/gl.h>

#include <GLES3/gl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 300, HEIGHT = 150, BYTES = WIDTH * HEIGHT * 4 }; /* a new canvas's */

static mote_effect *make_rain(void)
{
    const mote_color_key fading[] = {{0, {1, 1, 1, 1}}, {0.5f, {0.5f, 1, 1, 1}}, {1, {1, 0.5f, 1, 0.5f}}};
    mote_emitter_def def = mote_default_emitter_def();
    def.rate = 500;
    def.lifetime = (mote_range){1, 2};
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .min = {-6, -3, -3}, .max = {6, 3, 3}};
    def.bounds = (mote_bounds){.outside = MOTE_OUTSIDE_WRAP, .min = def.shape.min, .max = def.shape.max};
    def.velocity.spread = 180;
    def.velocity.speed = (mote_range){1, 4};
    def.acceleration.y = -9;
    def.drag = 1;
    def.size = (mote_range){0.2, 0.5};
    def.color_over_life = (mote_color_curve){fading, 3};
    def.look.blend = MOTE_BLEND_ADDITIVE;
    def.look.facing = MOTE_FACING_VELOCITY;
    def.look.stretch = 0.05f;
    def.look.texture = mote_texture_builtin("streak", NULL, NULL);
    mote_effect *effect = mote_effect_from_emitter(&def, NULL);
    mote_texture_release(def.look.texture);
    return effect;
}

static bool draw(mote_gl *gl, bool swarms, uint8_t *pixels)
{
    mote_world_def def = mote_default_world_def();
    def.swarm_from = swarms;
    mote_world *world = mote_world_create(&def, NULL);
    mote_effect *rain = make_rain();
    mote_play(world, rain, (mote_vec3){0, 0, 0});
    mote_effect_release(rain);
    mote_world_update(world, 3.3);
    const mote_camera camera =
        mote_camera_look_at((mote_vec3){1, 2, 10}, (mote_vec3){0, 0, 0}, 45, WIDTH, HEIGHT);
    const mote_draw_list *list = mote_world_draw_list(world, &camera);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const bool drawn = mote_gl_draw(gl, list) && (list->swarm_quad_count > 0) == swarms;
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    mote_world_destroy(world);
    return drawn && glGetError() == GL_NO_ERROR;
}

int main(void)
{
    emscripten_run_script("document.body.innerHTML = '<canvas></canvas>'");
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = EM_FALSE;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));

    static uint8_t pooled[BYTES], swarmed[BYTES];
    mote_error error;
    mote_gl *gl = mote_gl_create(emscripten_webgl_get_proc_address, NULL, &error);
    if (!gl || !mote_gl_warm_up(gl) || !draw(gl, false, pooled) || !draw(gl, true, swarmed)) {
        printf("it was not drawn: %s\n", gl ? mote_gl_error(gl)->message : error.message);
        return EXIT_FAILURE;
    }
    int lit = 0, differing = 0;
    for (int i = 0; i < BYTES; i++) {
        lit += pooled[i] > 16;
        differing += abs(pooled[i] - swarmed[i]) > 16;
    }
    printf("%d channels are lit, and %d differ\n", lit, differing);
    return lit > 3000 && differing < lit / 200 ? EXIT_SUCCESS : EXIT_FAILURE;
}
