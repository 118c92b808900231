#include "showcase/scenery.h"

#include "embedded.h"
#include "shader.h"
#include "showcase/land.h"
#include "showcase/mesh.h"

#include <stdlib.h>

static const mote_vec3 TO_MOON = {-0.41f, 0.36f, -0.838f};
static const extent SHADOW_SIZE = {2048, 1024};
static const float SHADOW_METRES = 90; /* across the map */

/* As in solid.glsl. */
typedef enum pass { PASS_SHADOW, PASS_REFLECTION, PASS_VIEW } pass;

/* Each shader file holds both of its stages, and follows night.glsl. */
static GLuint link_program(const opengl *gl, const char *file)
{
    return link_shader(gl, file, embedded_text(showcase_files, "night.glsl"),
                       embedded_text(showcase_files, file));
}

static bool upload_mesh(scenery *set, const opengl *gl)
{
    mesh *solid = mesh_create();
    if (!solid) return false;
    GLuint buffers[2];
    gl->GenBuffers(2, buffers);
    gl->GenVertexArrays(1, &set->vertex_array);
    gl->BindVertexArray(set->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, solid->vertex_count * (GLsizeiptr)sizeof(vertex), solid->vertices,
                   GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, solid->index_count * (GLsizeiptr)sizeof(uint16_t), solid->indices,
                   GL_STATIC_DRAW);
    for (GLuint each = 0; each < 3; each++) {
        gl->EnableVertexAttribArray(each);
        gl->VertexAttribPointer(each, 3, GL_FLOAT, GL_FALSE, sizeof(vertex),
                                buffer_offset(each * sizeof(mote_vec3)));
    }
    set->index_count = solid->index_count;
    set->ground_index_count = solid->ground_index_count;
    free(solid);
    return true;
}

bool scenery_create(scenery *made, const opengl *gl)
{
    made->panorama_program = link_program(gl, "panorama.glsl");
    made->sky_program = link_program(gl, "sky.glsl");
    made->solid_program = link_program(gl, "solid.glsl");
    return made->panorama_program && made->sky_program && made->solid_program && upload_mesh(made, gl) &&
           canvas_fit(&made->shadows, gl, SHADOW_SIZE);
}

static mote_camera moon_camera(void)
{
    const mote_vec3 centre = {-5, 0, -15};
    mote_camera camera =
        mote_camera_look_at(plus(centre, TO_MOON), centre, 90, SHADOW_SIZE.width, SHADOW_SIZE.height);
    const float orthographic[16] = {[0] = 2 / SHADOW_METRES, [5] = 4 / SHADOW_METRES, [10] = -0.005f, [15] = 1};
    memcpy(camera.projection, orthographic, sizeof orthographic);
    return camera;
}

static void use_program(const opengl *gl, GLuint program, const mote_camera *camera, const lighting *lit)
{
    const mote_camera moon = moon_camera();
    const mote_vec3 snowman = land_at(SNOWMAN_X, SNOWMAN_Z);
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

static void bind_texture(const opengl *gl, GLenum unit, GLuint texture)
{
    gl->ActiveTexture(unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

static bool draw_pass(const scenery *set, const display *screen, pass which, GLuint framebuffer,
                      mote_world *world, const mote_camera *camera, const lighting *lit)
{
    const opengl *gl = &screen->gl;
    display_clear(screen, framebuffer, (extent){camera->width, camera->height},
                  (mote_color){0, 0, 0, which != PASS_SHADOW});
    bind_texture(gl, GL_TEXTURE2, set->panorama.texture);
    bind_texture(gl, GL_TEXTURE1, which == PASS_VIEW ? set->reflection.texture : 0);
    bind_texture(gl, GL_TEXTURE0, which == PASS_SHADOW ? 0 : set->shadows.texture);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LEQUAL);
    gl->BindVertexArray(set->vertex_array);

    const int first = which == PASS_SHADOW ? set->ground_index_count : 0;
    use_program(gl, set->solid_program, camera, lit);
    gl->Uniform1i(gl->GetUniformLocation(set->solid_program, "pass"), (GLint)which);
    gl->DrawElements(GL_TRIANGLES, set->index_count - first, GL_UNSIGNED_SHORT,
                     buffer_offset((size_t)first * sizeof(uint16_t)));
    if (which != PASS_SHADOW) {
        use_program(gl, set->sky_program, camera, lit);
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    mote_draw_def def = mote_default_draw_def();
    def.no_labels = which != PASS_VIEW;
    def.label_scale = fmaxf((float)camera->height / 720, 0.5f);
    const mote_draw_list *list = mote_world_draw_list_with(world, camera, &def);
    if (!list) return report_world(world);
    return mote_gl_draw(screen->quads, list) || REPORT_FALSE("%s", mote_gl_error(screen->quads)->message);
}

bool scenery_cast_shadows(scenery *set, const display *screen, mote_world *world)
{
    const mote_camera moon = moon_camera();
    return draw_pass(set, screen, PASS_SHADOW, set->shadows.framebuffer, world, &moon, &(lighting){0});
}

/* Paints it again only when the view has outgrown it. */
static bool paint_panorama(scenery *set, const display *screen, const mote_camera *camera, const lighting *lit)
{
    const int height = SDL_clamp((camera->height + 127) / 128 * 128, 128, 1024);
    const extent size = {4 * height, height};
    if (set->panorama.size.height >= height) return true;
    if (!canvas_fit(&set->panorama, &screen->gl, size)) return false;
    display_clear(screen, set->panorama.framebuffer, size, (mote_color){0, 0, 0, 0});
    use_program(&screen->gl, set->panorama_program, camera, lit);
    screen->gl.DrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool scenery_draw(scenery *set, const display *screen, GLuint framebuffer, mote_world *world,
                  const mote_camera *camera, const lighting *lit)
{
    /* To Mote, the mirror image is just one more camera, which happens to be left-handed. */
    mote_camera mirrored = *camera;
    for (int row = 0; row < 3; row++) mirrored.view[4 + row] *= -1;
    mirrored.width = (camera->width + 1) / 2;
    mirrored.height = (camera->height + 1) / 2;
    return paint_panorama(set, screen, camera, lit) &&
           canvas_fit(&set->reflection, &screen->gl, (extent){mirrored.width, mirrored.height}) &&
           draw_pass(set, screen, PASS_REFLECTION, set->reflection.framebuffer, world, &mirrored, lit) &&
           draw_pass(set, screen, PASS_VIEW, framebuffer, world, camera, lit);
}
