#include "showcase/scenery.h"

#include "cli/embedded_files.h"
#include "showcase/scenery_mesh.h"
#include "showcase/terrain.h"
#include "scene/gl_shader.h"

#include <stdlib.h>

static const mote_vec3 TO_MOON = {-0.41f, 0.36f, -0.838f};
static const extent SHADOW_SIZE = {2048, 1024};
static const float SHADOW_METRES = 90; /* across the map */

/* As in solid.glsl. */
typedef enum pass { PASS_SHADOW, PASS_REFLECTION, PASS_VIEW } pass;

/* Each shader file holds both of its stages, and is compiled after common.glsl. */
static GLuint link_program(const gl_functions *gl, const char *file)
{
    return link_shader(gl, file, embedded_text(showcase_files, "common.glsl"),
                       embedded_text(showcase_files, file));
}

static bool upload_mesh(scenery *scene, const gl_functions *gl)
{
    scenery_mesh *mesh = scenery_mesh_create();
    if (!mesh) return false;
    GLuint buffers[2];
    gl->GenBuffers(2, buffers);
    gl->GenVertexArrays(1, &scene->vertex_array);
    gl->BindVertexArray(scene->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, mesh->vertex_count * (GLsizeiptr)sizeof(vertex), mesh->vertices,
                   GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->index_count * (GLsizeiptr)sizeof(uint16_t), mesh->indices,
                   GL_STATIC_DRAW);
    for (GLuint i = 0; i < 3; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), buffer_offset(i * sizeof(mote_vec3)));
    }
    scene->index_count = mesh->index_count;
    scene->ground_index_count = mesh->ground_index_count;
    free(mesh);
    return true;
}

bool scenery_create(scenery *out, const gl_functions *gl)
{
    out->panorama_program = link_program(gl, "panorama.glsl");
    out->sky_program = link_program(gl, "sky.glsl");
    out->solid_program = link_program(gl, "solid.glsl");
    return out->panorama_program && out->sky_program && out->solid_program && upload_mesh(out, gl) &&
           render_target_resize(&out->shadows, gl, SHADOW_SIZE);
}

static mote_camera moon_camera(void)
{
    const mote_vec3 centre = {-5, 0, -15};
    mote_camera camera =
        mote_camera_look_at(vec_add(centre, TO_MOON), centre, 90, SHADOW_SIZE.width, SHADOW_SIZE.height);
    const float orthographic[16] = {[0] = 2 / SHADOW_METRES, [5] = 4 / SHADOW_METRES, [10] = -0.005f, [15] = 1};
    memcpy(camera.projection, orthographic, sizeof orthographic);
    return camera;
}

static void use_program(const gl_functions *gl, GLuint program, const mote_camera *camera, const lighting *lit)
{
    const mote_camera moon = moon_camera();
    const mote_vec3 snowman = terrain_at(SNOWMAN_X, SNOWMAN_Z);
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "projection"), 1, GL_FALSE, camera->projection);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "moon_view"), 1, GL_FALSE, moon.view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "moon_projection"), 1, GL_FALSE, moon.projection);
    gl->Uniform3fv(gl->GetUniformLocation(program, "to_moon"), 1, &TO_MOON.x);
    gl->Uniform3fv(gl->GetUniformLocation(program, "snowman"), 1, &snowman.x);
    gl->Uniform3fv(gl->GetUniformLocation(program, "lights"), 2 * LIGHTS, (const GLfloat *)lit->lights);
    gl->Uniform1f(gl->GetUniformLocation(program, "time"), lit->time);
    gl->Uniform1i(gl->GetUniformLocation(program, "reflection"), 1);
    gl->Uniform1i(gl->GetUniformLocation(program, "panorama"), 2);
}

static void bind_texture(const gl_functions *gl, GLenum unit, GLuint texture)
{
    gl->ActiveTexture(unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

static bool draw_pass(const scenery *scene, const gl_window *window, pass which, GLuint framebuffer,
                      mote_world *world, const mote_camera *camera, const lighting *lit)
{
    const gl_functions *gl = &window->gl;
    gl_clear(&window->gl, framebuffer, (extent){camera->width, camera->height},
             (mote_color){0, 0, 0, which != PASS_SHADOW});
    bind_texture(gl, GL_TEXTURE2, scene->panorama.texture);
    bind_texture(gl, GL_TEXTURE1, which == PASS_VIEW ? scene->reflection.texture : 0);
    bind_texture(gl, GL_TEXTURE0, which == PASS_SHADOW ? 0 : scene->shadows.texture);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LEQUAL);
    gl->BindVertexArray(scene->vertex_array);

    const int first = which == PASS_SHADOW ? scene->ground_index_count : 0;
    use_program(gl, scene->solid_program, camera, lit);
    gl->Uniform1i(gl->GetUniformLocation(scene->solid_program, "pass"), (GLint)which);
    gl->DrawElements(GL_TRIANGLES, scene->index_count - first, GL_UNSIGNED_SHORT,
                     buffer_offset((size_t)first * sizeof(uint16_t)));
    if (which != PASS_SHADOW) {
        use_program(gl, scene->sky_program, camera, lit);
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    mote_draw_def def = mote_default_draw_def();
    def.no_labels = which != PASS_VIEW;
    def.label_scale = fmaxf((float)camera->height / 720, 0.5f);
    const mote_draw_list *list = mote_world_draw_list_with(world, camera, &def);
    if (!list) return report_world(world);
    return mote_gl_draw(window->backend, list) || REPORT_FALSE("%s", mote_gl_error(window->backend)->message);
}

bool scenery_cast_shadows(scenery *scene, const gl_window *window, mote_world *world)
{
    const mote_camera moon = moon_camera();
    return draw_pass(scene, window, PASS_SHADOW, scene->shadows.framebuffer, world, &moon, &(lighting){0});
}

/* Repaints the panorama only when the view needs a higher resolution. */
static bool paint_panorama(scenery *scene, const gl_window *window, const mote_camera *camera,
                           const lighting *lit)
{
    const int height = SDL_clamp((camera->height + 127) / 128 * 128, 128, 1024);
    const extent size = {4 * height, height};
    if (scene->panorama.size.height >= height) return true;
    if (!render_target_resize(&scene->panorama, &window->gl, size)) return false;
    gl_clear(&window->gl, scene->panorama.framebuffer, size, (mote_color){0, 0, 0, 0});
    use_program(&window->gl, scene->panorama_program, camera, lit);
    window->gl.DrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool scenery_draw(scenery *scene, const gl_window *window, GLuint framebuffer, mote_world *world,
                  const mote_camera *camera, const lighting *lit)
{
    /* To Mote, the mirror image is just one more camera, which happens to be left-handed. */
    mote_camera mirrored = *camera;
    for (int row = 0; row < 3; row++) mirrored.view[4 + row] *= -1;
    mirrored.width = (camera->width + 1) / 2;
    mirrored.height = (camera->height + 1) / 2;
    return paint_panorama(scene, window, camera, lit) &&
           render_target_resize(&scene->reflection, &window->gl, (extent){mirrored.width, mirrored.height}) &&
           draw_pass(scene, window, PASS_REFLECTION, scene->reflection.framebuffer, world, &mirrored, lit) &&
           draw_pass(scene, window, PASS_VIEW, framebuffer, world, camera, lit);
}
