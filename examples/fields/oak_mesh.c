#include "oak_mesh.h"

#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>

typedef void gl_function(void);

static gl_function *find(const char *name)
{
    gl_function *found;
    *(void **)&found = SDL_GL_GetProcAddress(name);
    return found;
}

/* A game would find each function once. */
#define GL(TYPE, name) ((PFNGL##TYPE##PROC)find("gl" #name))
typedef void(APIENTRYP PFNGLSWITCHPROC)(GLenum);
typedef void(APIENTRYP PFNGLDRAWPROC)(GLenum, GLint, GLsizei);

static const char VERTEX[] = "#version 330 core\n"
                             "layout(location = 0) in vec3 position;\n"
                             "layout(location = 1) in vec3 color;\n"
                             "uniform mat4 view_projection;\n"
                             "uniform vec3 model[4], tint;\n"
                             "out vec3 place, paint;\n"
                             "void main() {\n"
                             "    place = mat3(model[0], model[1], model[2]) * position + model[3];\n"
                             "    paint = color * tint;\n"
                             "    gl_Position = view_projection * vec4(place, 1.0);\n"
                             "}\n";

static const char FRAGMENT[] = "#version 330 core\n"
                               "uniform vec3 light[3]; // ambient, the sun's colour and its direction\n"
                               "in vec3 place, paint;\n"
                               "out vec4 pixel;\n"
                               "void main() {\n"
                               "    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));\n"
                               "    float sun = 0.5 - 0.5 * dot(normal, light[2]);\n"
                               "    pixel = vec4(paint * (light[0] + light[1] * sun), 1.0);\n"
                               "}\n";

static void attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = GL(CREATESHADER, CreateShader)(stage);
    GL(SHADERSOURCE, ShaderSource)(shader, 1, &source, NULL);
    GL(COMPILESHADER, CompileShader)(shader);
    GL(ATTACHSHADER, AttachShader)(program, shader);
}

enum { MOST_VERTICES = 4096 };

/* Returns how many. */
static int read_corners(const char *path, float corners[MOST_VERTICES][6])
{
    static float vertices[MOST_VERTICES][6];
    FILE *file = fopen(path, "r");
    check(file, "the oak's mesh is not in this folder");
    int count = 0, known = 0;
    for (char line[128];
         fgets(line, sizeof line, file) && known < MOST_VERTICES && count + 3 <= MOST_VERTICES;) {
        char *rest = line + 1;
        for (int i = 0; line[0] == 'v' && i < 6; i++) vertices[known][i] = strtof(rest, &rest);
        for (int i = 0; line[0] == 'f' && i < 3; i++)
            memcpy(corners[count++], vertices[(strtoul(rest, &rest, 10) - 1) % MOST_VERTICES],
                   sizeof *vertices);
        known += line[0] == 'v';
    }
    fclose(file);
    return count;
}

oak_mesh oak_mesh_load(const char *path)
{
    static float corners[MOST_VERTICES][6];
    oak_mesh mesh = {GL(CREATEPROGRAM, CreateProgram)(), 0, read_corners(path, corners)};
    attach(mesh.program, GL_VERTEX_SHADER, VERTEX);
    attach(mesh.program, GL_FRAGMENT_SHADER, FRAGMENT);
    GL(LINKPROGRAM, LinkProgram)(mesh.program);
    GLuint buffer;
    GL(GENVERTEXARRAYS, GenVertexArrays)(1, &mesh.vertex_array);
    GL(BINDVERTEXARRAY, BindVertexArray)(mesh.vertex_array);
    GL(GENBUFFERS, GenBuffers)(1, &buffer);
    GL(BINDBUFFER, BindBuffer)(GL_ARRAY_BUFFER, buffer);
    GL(BUFFERDATA, BufferData)(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): as OpenGL wants it */
        const void *offset = (const void *)(i * sizeof(mote_vec3));
        GL(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray)(i);
        GL(VERTEXATTRIBPOINTER, VertexAttribPointer)(i, 3, GL_FLOAT, GL_FALSE, sizeof *corners, offset);
    }
    return mesh;
}

static GLint uniform(const oak_mesh *mesh, const char *name)
{
    return GL(GETUNIFORMLOCATION, GetUniformLocation)(mesh->program, name);
}

void oak_mesh_draw(const oak_mesh *mesh, const mote_draw_list *list, const mote_vec3 model[4], mote_color tint)
{
    const mote_vec3 light[3] = {list->lighting.ambient, list->lighting.sun_color, list->lighting.sun_direction};
    GL(USEPROGRAM, UseProgram)(mesh->program);
    GL(UNIFORMMATRIX4FV, UniformMatrix4fv)
    (uniform(mesh, "view_projection"), 1, false, list->view.view_projection);
    GL(UNIFORM3FV, Uniform3fv)(uniform(mesh, "model"), 4, (const float *)model);
    GL(UNIFORM3FV, Uniform3fv)(uniform(mesh, "light"), 3, (const float *)light);
    GL(UNIFORM3F, Uniform3f)(uniform(mesh, "tint"), tint.r, tint.g, tint.b);
    GL(BINDVERTEXARRAY, BindVertexArray)(mesh->vertex_array);
    GL(SWITCH, Enable)(GL_DEPTH_TEST);
    GL(DRAW, DrawArrays)(GL_TRIANGLES, 0, mesh->vertex_count);
}
