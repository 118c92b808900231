/* The OpenGL functions that Mote calls, found through the host's loader, and what the context can do. */
#ifndef MOTE_GL_API_H
#define MOTE_GL_API_H

#include "base/error.h"
#include "gl/constants.h"

#include <mote/gl.h>

#if defined(_WIN32)
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef unsigned int GLenum, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;

/* Sets of contexts: a function or a piece of state belongs to one. */
typedef enum gl_feature {
    GL_ANY,
    GL_DESKTOP,
    GL_COMPATIBILITY,
    GL_WEB,
    GL_MAPPING,
    GL_SAMPLE_MASKS,
    GL_INDEXED_MASKS,    /* each draw buffer has its own colour mask and blend switch */
    GL_INDEXED_BLENDING, /* and its own blend function */
    GL_INDEXED_SCISSORS, /* each viewport has its own scissor switch */
    GL_FEATURE_COUNT
} gl_feature;

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(GL_ANY, void, ActiveTexture, (GLenum)) \
    X(GL_ANY, void, AttachShader, (GLuint, GLuint)) \
    X(GL_ANY, void, BindBuffer, (GLenum, GLuint)) \
    X(GL_ANY, void, BindSampler, (GLuint, GLuint)) \
    X(GL_ANY, void, BindTexture, (GLenum, GLuint)) \
    X(GL_ANY, void, BindVertexArray, (GLuint)) \
    X(GL_ANY, void, BlendEquation, (GLenum)) \
    X(GL_ANY, void, BlendEquationSeparate, (GLenum, GLenum)) \
    X(GL_ANY, void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    X(GL_ANY, void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    X(GL_ANY, void, BufferSubData, (GLenum, ptrdiff_t, ptrdiff_t, const void *)) \
    X(GL_ANY, GLenum, CheckFramebufferStatus, (GLenum)) \
    X(GL_ANY, void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(GL_ANY, void, CompileShader, (GLuint)) \
    X(GL_ANY, GLuint, CreateProgram, (void)) \
    X(GL_ANY, GLuint, CreateShader, (GLenum)) \
    X(GL_ANY, void, DeleteBuffers, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteProgram, (GLuint)) \
    X(GL_ANY, void, DeleteSamplers, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteShader, (GLuint)) \
    X(GL_ANY, void, DeleteTextures, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DepthFunc, (GLenum)) \
    X(GL_ANY, void, DepthMask, (GLboolean)) \
    X(GL_ANY, void, Disable, (GLenum)) \
    X(GL_ANY, void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    X(GL_ANY, void, DrawElementsInstanced, (GLenum, GLsizei, GLenum, const void *, GLsizei)) \
    X(GL_ANY, void, Enable, (GLenum)) \
    X(GL_ANY, void, EnableVertexAttribArray, (GLuint)) \
    X(GL_ANY, void, GenBuffers, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenSamplers, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenTextures, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenVertexArrays, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GetBooleanv, (GLenum, GLboolean *)) \
    X(GL_ANY, GLenum, GetError, (void)) \
    X(GL_ANY, void, GetIntegerv, (GLenum, GLint *)) \
    X(GL_ANY, void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(GL_ANY, void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(GL_ANY, void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(GL_ANY, void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(GL_ANY, const unsigned char *, GetString, (GLenum)) \
    X(GL_ANY, GLint, GetUniformLocation, (GLuint, const char *)) \
    X(GL_ANY, GLboolean, IsEnabled, (GLenum)) \
    X(GL_ANY, GLboolean, IsProgram, (GLuint)) \
    X(GL_ANY, GLboolean, IsTexture, (GLuint)) \
    X(GL_ANY, void, LinkProgram, (GLuint)) \
    X(GL_ANY, void, PixelStorei, (GLenum, GLint)) \
    X(GL_ANY, void, SamplerParameteri, (GLuint, GLenum, GLint)) \
    X(GL_ANY, void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *)) \
    X(GL_ANY, void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(GL_ANY, void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(GL_ANY, void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    X(GL_ANY, void, Uniform1f, (GLint, float)) \
    X(GL_ANY, void, Uniform1i, (GLint, GLint)) \
    X(GL_ANY, void, Uniform1iv, (GLint, GLsizei, const GLint *)) \
    X(GL_ANY, void, Uniform3f, (GLint, float, float, float)) \
    X(GL_ANY, void, Uniform4fv, (GLint, GLsizei, const float *)) \
    X(GL_ANY, void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const float *)) \
    X(GL_ANY, void, UseProgram, (GLuint)) \
    X(GL_ANY, void, VertexAttribDivisor, (GLuint, GLuint)) \
    X(GL_ANY, void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLsizei, const void *)) \
    X(GL_ANY, void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(GL_DESKTOP, void, PolygonMode, (GLenum, GLenum)) \
    X(GL_MAPPING, void *, MapBufferRange, (GLenum, ptrdiff_t, ptrdiff_t, unsigned int)) \
    X(GL_MAPPING, GLboolean, UnmapBuffer, (GLenum)) \
    X(GL_INDEXED_MASKS, void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(GL_INDEXED_MASKS, void, Disablei, (GLenum, GLuint)) \
    X(GL_INDEXED_MASKS, void, Enablei, (GLenum, GLuint)) \
    X(GL_INDEXED_MASKS, void, GetBooleani_v, (GLenum, GLuint, GLboolean *)) \
    X(GL_INDEXED_BLENDING, void, BlendEquationi, (GLuint, GLenum)) \
    X(GL_INDEXED_BLENDING, void, BlendEquationSeparatei, (GLuint, GLenum, GLenum)) \
    X(GL_INDEXED_BLENDING, void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum))
/* clang-format on */

typedef struct gl_api {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration */
#define GL_DECLARE(feature, result, name, parameters) result(GL_CALL *name) parameters;
    GL_FUNCTIONS(GL_DECLARE)
#undef GL_DECLARE
    bool has[GL_FEATURE_COUNT];
    GLint max_texture_side, draw_buffers;
} gl_api;

/* One of the two is set. */
typedef struct gl_loader {
    mote_gl_loader *addresses;
    mote_gl_proc_loader *procs;
} gl_loader;

bool mote_gl_load_api(gl_api *api, gl_loader loader, mote_error *error);

/* Clears the errors that are waiting, and returns the first. It waits for the driver, so an ordinary frame does
 * without it. */
GLenum mote_gl_take_error(const gl_api *api);

/* Whether all went well since mote_gl_take_error. `doing` completes "OpenGL failed while". */
bool mote_gl_check(const gl_api *api, const char *doing, mote_error *error);

#endif
