/* The effect on the WebGL context that the page has made current. */
#include "engine.h"

#include "scene/figure.h"
#include "scene/overdraw.h"
#include "scene/renderer.h"
#include "scene/vector_math.h"

#include <emscripten/html5_webgl.h>
#include <stdarg.h>
#include <stdio.h>

static gl_functions functions;
static scene_renderer renderer;
static overdraw counter;
static scene_frame frame;

__attribute__((format(printf, 1, 2))) static void keep_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(engine.error.message, sizeof engine.error.message, format, arguments);
    va_end(arguments);
}

EXPORT(bool engine_open(void))
{
    mote_gl_def def = mote_default_gl_def();
    def.no_queries = true;
    engine.gl = mote_gl_create(emscripten_webgl_get_proc_address, &def, &engine.error);
    return engine.gl && gl_functions_load(&functions, emscripten_webgl_get_proc_address, keep_error);
}

static mote_camera look_at(mote_vec3 eye, mote_vec3 target, float fov, int width, int height)
{
    const mote_vec3 up = engine.preview.axis == MOTE_Z_UP ? (mote_vec3){0, 0, 1} : (mote_vec3){0, 1, 0};
    return mote_camera_look_at_up(eye, target, up, fov, width, height);
}

/* Clears a picture to the background's colour. The page may draw its grid there before engine_draw. */
EXPORT(bool engine_begin_frame(int width, int height, float red, float green, float blue, bool with_scenery))
{
    frame = (scene_frame){&functions,
                          engine.gl,
                          0,
                          {width, height},
                          with_scenery ? engine.layout : scene_layout_bare(engine.layout),
                          engine.time};
    frame.layout.preview.background = (mote_color){red, green, blue, 1};
    return scene_renderer_begin(&renderer, &frame);
}

/* The heat map is drawn over the usual picture, which gives the statistics and any error. */
EXPORT(bool engine_draw(float eye_x, float eye_y, float eye_z, float target_x, float target_y, float target_z,
                        float fov, bool as_overdraw))
{
    const mote_camera camera =
        look_at((mote_vec3){eye_x, eye_y, eye_z}, (mote_vec3){target_x, target_y, target_z}, fov,
                frame.size.width, frame.size.height);
    if (!engine_check(mote_world_set_viewer(engine.world, &camera))) return false;
    const mote_draw_list *list = scene_draw_list(&frame.layout, engine.world, &camera);
    if (!engine_check(list != NULL)) return false;
    const mote_error *error = scene_renderer_draw(&renderer, &frame, list);
    if (error == mote_gl_error(engine.gl)) engine.error = *error;
    engine.timing = false;
    return (!as_overdraw || overdraw_draw(&counter, &functions, engine.world, &camera, 0)) && !error;
}

/* The mean, the worst and the number of screens, in the latest heat map. */
EXPORT(const double *engine_overdraw(void))
{
    overdraw_figures figures;
    overdraw_measure(&counter, &functions, 0, &figures);
    RETURN_NUMBERS(figures.mean, figures.worst, figures.screens);
}

EXPORT(const double *engine_statistics(void))
{
    const mote_world_stats world = mote_world_get_stats(engine.world);
    const mote_gl_stats gl = mote_gl_get_stats(engine.gl);
    RETURN_NUMBERS(world.particles, world.billboards, (double)(world.dropped - engine.dropped_before), gl.quads,
                   gl.draw_calls);
}

typedef struct box {
    mote_vec3 low, high;
} box;

static void include(box *all, mote_vec3 at)
{
    all->low = (mote_vec3){fminf(all->low.x, at.x), fminf(all->low.y, at.y), fminf(all->low.z, at.z)};
    all->high = (mote_vec3){fmaxf(all->high.x, at.x), fmaxf(all->high.y, at.y), fmaxf(all->high.z, at.z)};
}

/* Of a mesh with many vertices, only some are taken. */
static void include_mesh(box *all, mote_mesh_data mesh, mote_record at)
{
    enum { MAX_VERTEX_SAMPLES = 127 };
    const float morph = (float)at.pose.turn / UINT16_MAX;
    for (size_t i = 0; i < mesh.vertex_count; i += 1 + mesh.vertex_count / MAX_VERTEX_SAMPLES) {
        const mote_vec3 start = mesh.vertices[i].position;
        const mote_vec3 v = vec_mul_add(start, vec_sub(mesh.vertices[i].end_position, start), morph);
        include(all,
                vec_mul_add(vec_mul_add(vec_mul_add(at.position, at.right, v.x), at.up, v.y), at.front, v.z));
    }
}

/* As a camera far away sees them, with so many pixels that what is sized in pixels takes no space. */
static void include_quads(box *all)
{
    enum { MAX_SAMPLES = 4096 };
    const float far = 1e4f;
    const mote_camera camera = look_at((mote_vec3){far, far, far}, (mote_vec3){0, 0, 0}, 45, 1 << 20, 1 << 20);
    const mote_draw_list *list = mote_world_draw_list(engine.world, &camera);
    for (size_t each = 0; list && each < list->batch_count; each++) {
        const mote_batch *batch = &list->batches[each];
        for (size_t index = 0; index < batch->count; index += 1 + batch->count / MAX_SAMPLES) {
            if (batch->mesh) {
                include_mesh(all, mote_mesh_get_data(batch->mesh), mote_batch_record(batch, index));
                continue;
            }
            mote_vertex corners[4];
            mote_expand_quads(list, batch, index, 1, corners);
            for (int corner = 0; corner < 4; corner++) include(all, corners[corner].position);
        }
    }
}

/* A field has a range, so this camera stands at the origin. It is orthographic, and sees all ways. */
static void include_fields(box *all)
{
    const float tiny = 1.0f / MOTE_MAX_VALUE;
    const float view[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float projection[16] = {[0] = tiny, [5] = tiny, [10] = -tiny, [15] = 1};
    const mote_camera camera = mote_camera_from_matrices(view, projection, MOTE_TRANSLATION_AT_12,
                                                         MOTE_DEPTH_MINUS_ONE_TO_ONE, 1000, 1000);
    const mote_draw_list *list = mote_world_draw_list(engine.world, &camera);
    for (size_t each = 0; list && each < list->field_count; each++) {
        include(all, list->fields[each].min);
        include(all, list->fields[each].max);
    }
}

/* The least and the greatest corner of the box around all that shows. With nothing, the least is the greater.
 */
EXPORT(const double *engine_bounds(void))
{
    box all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    include_quads(&all);
    include_fields(&all);
    mote_vec3 figure[2];
    for (int corner = 0; corner < 2 && figure_bounds(&engine.layout, figure); corner++)
        include(&all, figure[corner]);
    RETURN_NUMBERS(all.low.x, all.low.y, all.low.z, all.high.x, all.high.y, all.high.z);
}

/* Width over height, of the effect's first texture. */
EXPORT(double engine_texture_aspect(void))
{
    const mote_image image = mote_texture_level(mote_effect_texture(engine.effect, 0), 0);
    return (double)image.width / image.height;
}
