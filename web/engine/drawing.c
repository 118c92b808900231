/* The effect on the WebGL context that the page has made current. */
#include "engine.h"

#include <emscripten/html5_webgl.h>

EXPORT(bool engine_open(void))
{
    mote_gl_def def = mote_default_gl_def();
    def.reset_state = true;
    engine.gl = mote_gl_create(emscripten_webgl_get_proc_address, &def, &engine.error);
    return engine.gl != NULL;
}

static mote_camera look_at(mote_vec3 eye, mote_vec3 target, float fov, int width, int height)
{
    const mote_vec3 up = engine.preview.axis == MOTE_Z_UP ? (mote_vec3){0, 0, 1} : (mote_vec3){0, 1, 0};
    return mote_camera_look_at_up(eye, target, up, fov, width, height);
}

EXPORT(bool engine_draw(float eye_x, float eye_y, float eye_z, float target_x, float target_y, float target_z,
                        float fov, int width, int height))
{
    const mote_camera camera = look_at((mote_vec3){eye_x, eye_y, eye_z},
                                       (mote_vec3){target_x, target_y, target_z}, fov, width, height);
    if (!engine_check(mote_world_set_viewer(engine.world, &camera))) return false;
    const mote_draw_list *list = mote_world_draw_list(engine.world, &camera);
    if (!engine_check(list != NULL)) return false;
    if (mote_gl_draw(engine.gl, list)) return true;
    engine.error = *mote_gl_error(engine.gl);
    return false;
}

EXPORT(const double *engine_statistics(void))
{
    const mote_world_stats world = mote_world_get_stats(engine.world);
    const mote_gl_stats gl = mote_gl_get_stats(engine.gl);
    RETURN_NUMBERS(world.particles, world.billboards, (double)world.dropped, gl.quads, gl.draw_calls);
}

/* The least and the greatest corner of the box around the quads that a camera far away sees. With none, the
 * least is the greater. */
EXPORT(const double *engine_bounds(void))
{
    enum { MOST_SAMPLES = 4096 };
    const float far = 1e4f;
    const mote_camera camera = look_at((mote_vec3){far, far, far}, (mote_vec3){0, 0, 0}, 45, 1 << 20, 1 << 20);
    const mote_draw_list *list = mote_world_draw_list(engine.world, &camera);
    mote_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t each = 0; list && each < list->batch_count; each++) {
        const mote_batch *batch = &list->batches[each];
        for (size_t index = 0; index < batch->count; index += 1 + batch->count / MOST_SAMPLES) {
            mote_vertex corners[4];
            mote_expand_quads(list, batch, index, 1, corners);
            for (int corner = 0; corner < 4; corner++) {
                const mote_vec3 at = corners[corner].position;
                low = (mote_vec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
                high = (mote_vec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
            }
        }
    }
    RETURN_NUMBERS(low.x, low.y, low.z, high.x, high.y, high.z);
}

/* Width over height, of the effect's first texture. */
EXPORT(double engine_texture_aspect(void))
{
    const mote_image image = mote_texture_level(mote_effect_texture(engine.effect, 0), 0);
    return (double)image.width / image.height;
}
