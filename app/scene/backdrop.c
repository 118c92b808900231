#include "scene/backdrop.h"

#include "cli/embedded_files.h"
#include "scene/figure.h"
#include "scene/gl_shader.h"
#include "scene/vector_math.h"

static const float TILES_PER_RADIUS = 7;

enum { SIDES = 20, CAP_RINGS = 6, PART_VERTICES = 6 * SIDES * (2 * CAP_RINGS + 1) }; /* figure.glsl agrees */

/* The program that is in use, and what it draws. */
typedef struct shading {
    const gl_functions *gl;
    GLuint program;
    const scene_layout *layout;
} shading;

static GLint uniform(const shading *in, const char *name)
{
    return in->gl->GetUniformLocation(in->program, name);
}

static void set_vector(const shading *in, const char *name, mote_vec3 v)
{
    in->gl->Uniform3fv(uniform(in, name), 1, (const float[]){v.x, v.y, v.z});
}

static mote_vec3 shader_direction(const shading *in, mote_vec3 direction)
{
    return to_y_up(in->layout->preview.axis, direction);
}

static mote_vec3 shader_point(const shading *in, mote_vec3 point)
{
    return shader_direction(in, vec_sub(point, in->layout->centre));
}

static void set_camera(const shading *in, const mote_draw_list *list)
{
    set_vector(in, "eye", shader_point(in, list->view.eye));
    set_vector(in, "forward", shader_direction(in, list->view.forward));
    set_vector(in, "right", shader_direction(in, list->view.right));
    set_vector(in, "up", shader_direction(in, list->view.up));
    in->gl->UniformMatrix4fv(uniform(in, "projection"), 1, GL_FALSE, list->camera.projection);
}

/* Near enough the sRGB hue of a linear light, at the same intensity. */
static mote_vec3 encoded_light(mote_vec3 color)
{
    const float peak = fmaxf(fmaxf(color.x, color.y), fmaxf(color.z, 1e-6f));
    return vec_scale(vec_pow(vec_scale(color, 1 / peak), 1 / 2.2f), peak);
}

static void set_lights(const shading *in, const mote_draw_list *list)
{
    mote_vec3 positions[MOTE_MAX_LIGHTS] = {0}, colors[MOTE_MAX_LIGHTS] = {0};
    float radii[MOTE_MAX_LIGHTS] = {0};
    int count = 0;
    for (; count < MOTE_MAX_LIGHTS && (size_t)count < list->light_count; count++) {
        const mote_light *light = &list->lights[count].light;
        positions[count] = shader_point(in, light->position);
        colors[count] = list->linear ? encoded_light(light->color) : light->color;
        radii[count] = light->radius;
    }
    const gl_functions *gl = in->gl;
    gl->Uniform1i(uniform(in, "light_count"), count);
    gl->Uniform3fv(uniform(in, "light_positions"), MOTE_MAX_LIGHTS, (const float *)positions);
    gl->Uniform3fv(uniform(in, "light_colors"), MOTE_MAX_LIGHTS, (const float *)colors);
    gl->Uniform1fv(uniform(in, "light_radii"), MOTE_MAX_LIGHTS, radii);

    const mote_color behind = in->layout->preview.background;
    set_vector(in, "background", vec3(behind.r, behind.g, behind.b));
    set_vector(in, "to_sun", normalize(vec_scale(SUN_DIRECTION, -1)));
    gl->Uniform1f(uniform(in, "daylight"), in->layout->preview.daylight);
}

static void set_figure(const shading *in, const figure_pose *pose)
{
    typedef struct vec4 {
        mote_vec3 xyz;
        float w;
    } vec4;
    vec4 from[MAX_FIGURE_PARTS] = {0}, to[MAX_FIGURE_PARTS] = {0}, side[MAX_FIGURE_PARTS] = {0};
    for (size_t i = 0; i < pose->part_count; i++) {
        const figure_part *part = &pose->parts[i];
        from[i] = (vec4){shader_point(in, part->from), part->from_radius};
        to[i] = (vec4){shader_point(in, part->to), part->to_radius};
        side[i] = (vec4){shader_direction(in, part->side), (float)part->material};
    }
    in->gl->Uniform1i(uniform(in, "part_count"), (GLint)pose->part_count);
    in->gl->Uniform4fv(uniform(in, "part_from"), MAX_FIGURE_PARTS, (const float *)from);
    in->gl->Uniform4fv(uniform(in, "part_to"), MAX_FIGURE_PARTS, (const float *)to);
    in->gl->Uniform4fv(uniform(in, "part_side"), MAX_FIGURE_PARTS, (const float *)side);
}

static void set_stonework(const shading *in)
{
    const gl_functions *gl = in->gl;
    const scene_layout *layout = in->layout;
    gl->Uniform1f(uniform(in, "radius"), layout->radius);
    /* A power of two in metres, so that the paving tells the effect's size. */
    gl->Uniform1f(uniform(in, "tile"), exp2f(roundf(log2f(layout->radius / TILES_PER_RADIUS))));
    gl->Uniform1i(uniform(in, "has_arcade"), layout->preview.scene == MOTE_SCENE_COURTYARD);
    gl->Uniform1i(uniform(in, "has_wall"), layout->preview.scene == MOTE_SCENE_WALL);
    gl->Uniform1f(uniform(in, "wall_z"), -layout->preview.wall - shader_direction(in, layout->centre).z);
}

/* Compiles `*program` at its first use, and sets what common.glsl declares. */
static bool use_program(shading *in, GLuint *program, const char *file, const figure_pose *pose,
                        const mote_draw_list *list)
{
    if (!*program)
        *program = link_shader(in->gl, file, embedded_text(scene_files, "common.glsl"),
                               embedded_text(scene_files, file));
    if (!*program) return false;
    in->gl->UseProgram(in->program = *program);
    set_camera(in, list);
    set_lights(in, list);
    set_figure(in, pose);
    return true;
}

bool backdrop_draw(backdrop_renderer *renderer, const gl_functions *gl, const scene_layout *layout,
                   double seconds, const mote_draw_list *list)
{
    const figure_pose pose = figure_pose_at(layout, seconds);
    shading in = {gl, 0, layout};
    if (!renderer->vertex_array) gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->BindVertexArray(renderer->vertex_array);
    gl->Enable(GL_DEPTH_TEST);
    bool ok = true;
    if (layout->preview.scene != MOTE_SCENE_NONE) {
        ok = use_program(&in, &renderer->stonework, "backdrop.glsl", &pose, list);
        if (ok) set_stonework(&in);
        if (ok) gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    if (ok && pose.part_count > 0) {
        ok = use_program(&in, &renderer->figure, "figure.glsl", &pose, list);
        if (ok) gl->DrawArraysInstanced(GL_TRIANGLES, 0, PART_VERTICES, (GLsizei)pose.part_count);
    }
    gl->Disable(GL_DEPTH_TEST);
    gl->BindVertexArray(0);
    return ok;
}
