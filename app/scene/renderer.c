#include "scene/renderer.h"

#include "scene/vector_math.h"

static bool has_bloom(const scene_layout *layout)
{
    return layout->preview.bloom > 0;
}

static bool draws_directly(const scene_layout *layout)
{
    return !scene_has_scenery(layout) && !has_bloom(layout);
}

/* A linear list needs stronger sun and weaker ambient light for the same shading: these are the usual sum and
 * the usual ambient light, each decoded. */
static mote_lighting daylight_of(const scene_layout *layout)
{
    const float day = layout->preview.daylight, gamma = has_bloom(layout) ? 2.2f : 1;
    const mote_vec3 ambient =
        vec_mul_add(vec_scale(vec3(0.1f, 0.12f, 0.17f), 1 - day), vec3(0.44f, 0.47f, 0.54f), day);
    const mote_vec3 sunlit = vec_mul_add(ambient, vec3(0.78f, 0.72f, 0.62f), day);
    return (mote_lighting){.ambient = vec_pow(ambient, gamma),
                           .sun_color = vec_max(vec_sub(vec_pow(sunlit, gamma), vec_pow(ambient, gamma)), 0),
                           .sun_direction = from_y_up(layout->preview.axis, SUN_DIRECTION)};
}

const mote_draw_list *scene_draw_list(const scene_layout *layout, mote_world *world, const mote_camera *camera)
{
    mote_draw_def def = mote_default_draw_def();
    def.linear = has_bloom(layout);
    if (scene_has_scenery(layout) || layout->needs_sun) def.lighting = daylight_of(layout);
    return mote_world_draw_list_with(world, camera, &def);
}

bool scene_renderer_begin(scene_renderer *renderer, const scene_frame *frame)
{
    const bool directly = draws_directly(&frame->layout);
    if (!directly && !render_target_resize(&renderer->opaque, frame->gl, frame->size)) return false;
    gl_clear(frame->gl, directly ? frame->framebuffer : renderer->opaque.framebuffer, frame->size,
             frame->layout.preview.background);
    return true;
}

/* A shader copies it, because a blit of depth needs a format that matches the window's, which is the driver's
 * choice. */
static bool draw_scenery(scene_renderer *renderer, const scene_frame *frame, const mote_draw_list *list)
{
    const bool hdr = has_bloom(&frame->layout);
    return backdrop_draw(&renderer->backdrop, frame->gl, &frame->layout, frame->seconds, list) &&
           (!hdr || render_target_resize_as(&renderer->hdr, frame->gl, frame->size, TARGET_FLOAT_AND_DEPTH)) &&
           screen_pass_draw(&renderer->passes, frame->gl,
                            (pass_def){.pass = hdr ? PASS_DECODE : PASS_COPY,
                                       .first = renderer->opaque.texture,
                                       .second = renderer->opaque.depth,
                                       .framebuffer = hdr ? renderer->hdr.framebuffer : frame->framebuffer,
                                       .size = frame->size});
}

const mote_error *scene_renderer_draw(scene_renderer *renderer, const scene_frame *frame,
                                      const mote_draw_list *list)
{
    static const mote_error NO_SCENE = {.code = MOTE_ERROR_GRAPHICS,
                                        .message = "cannot draw the preview's scene"};
    const scene_layout *layout = &frame->layout;
    if (!draws_directly(layout) && !draw_scenery(renderer, frame, list)) {
        frame->gl->BindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
        return &NO_SCENE;
    }
    if (scene_has_scenery(layout))
        mote_gl_set_depth_texture(frame->backend, renderer->opaque.depth, MOTE_GL_DEPTH_BUFFER);
    const bool drawn = mote_gl_draw(frame->backend, list);
    mote_gl_set_depth_texture(frame->backend, 0, MOTE_GL_DEPTH_BUFFER);
    if (has_bloom(layout) && !bloom_draw(&renderer->bloom, &renderer->passes, frame->gl, &renderer->hdr,
                                         layout->preview.bloom, frame->framebuffer)) {
        frame->gl->BindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
        return &NO_SCENE;
    }
    return drawn ? NULL : mote_gl_error(frame->backend);
}
