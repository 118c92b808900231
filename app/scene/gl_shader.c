#include "scene/gl_shader.h"

#ifdef __EMSCRIPTEN__
#define GLSL_VERSION "#version 300 es\nprecision highp float;\nprecision highp int;\n"
#else
#define GLSL_VERSION "#version 330 core\n"
#endif

static const char VERTEX_PRELUDE[] =
    "#define VERTEX\n"
    "vec2 screen_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0; }\n";

GLuint link_shader(const gl_functions *gl, const char *name, const char *prelude, const char *source)
{
    const GLuint program = gl->CreateProgram();
    char log[1024] = "";
    GLint ok = true;
    for (int stage = 0; stage < 2 && ok; stage++) {
        const char *parts[] = {GLSL_VERSION, stage ? "" : VERTEX_PRELUDE, prelude, source};
        GLuint shader = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, (GLsizei)(sizeof parts / sizeof *parts), parts, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    if (ok) {
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &ok);
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    }
    if (!ok) gl->report("OpenGL cannot compile %s: %s", name, log);
    return ok ? program : 0;
}
