#include "stones.h"

#include <epoxy/gl.h>

enum { BOXES = 13 };

/* Box 0 is the ground, 1 to 9 stand in a ring, and the rest lie across them. */
static const char vertex_source[] =
    "#version 330 core\n"
    "uniform mat4 view, projection;\n"
    "out vec3 place; flat out int box;\n"
    "void main() {\n"
    "    vec3 corner = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) - 0.5;\n"
    "    box = gl_InstanceID;\n"
    "    bool lintel = box > 9;\n"
    "    float turn = 0.698 * (lintel ? float(box - 10) * 2.0 + 2.5 : float(box));\n"
    "    vec3 size = lintel ? vec3(4.2, 0.55, 0.8) : vec3(1.0 - 0.2 * corner.y, box > 1 && box < 8 ? 2.8 : "
    "1.1, 0.7);\n"
    "    place = corner * size + vec3(0, lintel ? 3.07 : size.y / 2.0, lintel ? 4.25 : 4.5);\n"
    "    place.xz = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * place.xz;\n"
    "    if (box == 0) place = (corner - vec3(0, 0.5, 0)) * vec3(400, 1, 400);\n"
    "    gl_Position = projection * view * vec4(place, 1);\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform mat4 view, sun_view, sun_projection;\n"
    "uniform vec3 ambient, sun_color, sun_direction, fog_color;\n"
    "uniform vec2 fog_span;\n"
    "uniform sampler2DShadow shadows;\n"
    "in vec3 place; flat in int box;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));\n"
    "    vec3 seen = (sun_projection * sun_view * vec4(place + 0.08 * normal, 1)).xyz / 2.0 + 0.5;\n"
    "    float sunlight = texture(shadows, seen) * clamp(-2.0 * dot(normal, normalize(sun_direction)), 0.0, "
    "1.0);\n"
    "    vec3 paint = box == 0 ? vec3(0.36, 0.45, 0.2) : vec3(0.6, 0.58, 0.55);\n"
    "    paint *= 0.93 + 0.1 * fract(sin(dot(floor(place * 14.0 + 0.3), vec3(12.9, 78.2, 37.7))) * 4375.5);\n"
    "    float fog = (length((view * vec4(place, 1)).xyz) - fog_span.x) / (fog_span.y - fog_span.x);\n"
    "    color = vec4(mix(paint * (ambient + sun_color * sunlight), fog_color, clamp(fog, 0.0, 1.0)), 1);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

unsigned int stones_create(void)
{
    GLuint no_attributes;
    glGenVertexArrays(1, &no_attributes);
    glBindVertexArray(no_attributes);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}

void stones_draw(unsigned int program, const mote_camera *camera, const mote_camera *sun,
                 const mote_draw_def *air)
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, camera->projection);
    if (sun) {
        glUniformMatrix4fv(glGetUniformLocation(program, "sun_view"), 1, GL_FALSE, sun->view);
        glUniformMatrix4fv(glGetUniformLocation(program, "sun_projection"), 1, GL_FALSE, sun->projection);
        glUniform3fv(glGetUniformLocation(program, "ambient"), 1, &air->lighting.ambient.x);
        glUniform3fv(glGetUniformLocation(program, "sun_color"), 1, &air->lighting.sun_color.x);
        glUniform3fv(glGetUniformLocation(program, "sun_direction"), 1, &air->lighting.sun_direction.x);
        glUniform3fv(glGetUniformLocation(program, "fog_color"), 1, &air->fog.color.x);
        glUniform2f(glGetUniformLocation(program, "fog_span"), air->fog.start, air->fog.end);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, BOXES);
}
