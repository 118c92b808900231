/* A loader for the functions of OpenGL 3.3 or WebGL 2 that the command and the editor themselves call. */
#ifndef APP_SCENE_GL_FUNCTIONS_H
#define APP_SCENE_GL_FUNCTIONS_H

#include "cli/extent.h"

#include <mote/gl.h>

/* clang-format off */
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define APIENTRY
#define DESKTOP_FUNCTIONS(X)
#else
#include <SDL_opengl.h>
#define DESKTOP_FUNCTIONS(X) X(void, GetQueryObjectui64v, (GLuint, GLenum, GLuint64 *))
#endif

#define OPENGL_FUNCTIONS(X) \
    DESKTOP_FUNCTIONS(X) \
    X(void, ActiveTexture, (GLenum)) \
    X(void, AttachShader, (GLuint, GLuint)) \
    X(void, BeginQuery, (GLenum, GLuint)) \
    X(void, BindBuffer, (GLenum, GLuint)) \
    X(void, BindFramebuffer, (GLenum, GLuint)) \
    X(void, BindTexture, (GLenum, GLuint)) \
    X(void, BindVertexArray, (GLuint)) \
    X(void, BlendFunc, (GLenum, GLenum)) \
    X(void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)) \
    X(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum)) \
    X(GLenum, CheckFramebufferStatus, (GLenum)) \
    X(void, Clear, (GLbitfield)) \
    X(void, ClearColor, (GLfloat, GLfloat, GLfloat, GLfloat)) \
    X(void, CompileShader, (GLuint)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum)) \
    X(void, DeleteShader, (GLuint)) \
    X(void, DepthFunc, (GLenum)) \
    X(void, Disable, (GLenum)) \
    X(void, DrawArrays, (GLenum, GLint, GLsizei)) \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    X(void, DrawElements, (GLenum, GLsizei, GLenum, const void *)) \
    X(void, Enable, (GLenum)) \
    X(void, EnableVertexAttribArray, (GLuint)) \
    X(void, EndQuery, (GLenum)) \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    X(void, GenBuffers, (GLsizei, GLuint *)) \
    X(void, GenFramebuffers, (GLsizei, GLuint *)) \
    X(void, GenQueries, (GLsizei, GLuint *)) \
    X(void, GenTextures, (GLsizei, GLuint *)) \
    X(void, GenVertexArrays, (GLsizei, GLuint *)) \
    X(GLenum, GetError, (void)) \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    X(const GLubyte *, GetString, (GLenum)) \
    X(GLint, GetUniformLocation, (GLuint, const GLchar *)) \
    X(void, LinkProgram, (GLuint)) \
    X(void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)) \
    X(void, ShaderSource, (GLuint, GLsizei, const GLchar *const *, const GLint *)) \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(void, Uniform1f, (GLint, GLfloat)) \
    X(void, Uniform1fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform1i, (GLint, GLint)) \
    X(void, Uniform3fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform4fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const GLfloat *)) \
    X(void, UseProgram, (GLuint)) \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(void, Viewport, (GLint, GLint, GLsizei, GLsizei))
/* clang-format on */

/* Tells the user of a failure, with the arguments of printf. */
typedef void gl_reporter(const char *format, ...);

typedef struct gl_functions {
    gl_reporter *report;
#define DECLARE(result, name, parameters) result(APIENTRY *name) parameters; /* NOLINT(*-macro-parentheses) */
    OPENGL_FUNCTIONS(DECLARE)
#undef DECLARE
} gl_functions;

/* Reports, and evaluates to false. */
#define GL_REPORT_FALSE(gl, ...) ((gl)->report(__VA_ARGS__), false)

/* Finds the functions of the current context. A function that is given `gl` reports its failures to `report`,
 * as this one does. */
bool gl_functions_load(gl_functions *gl, mote_gl_loader *loader, gl_reporter *report);

/* OpenGL takes an offset into a buffer as a pointer. */
static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
