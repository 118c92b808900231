/* The OpenGL constants and functions that Mote uses, declared here so that it builds with no GL header. */
#ifndef MOTE_GL_API_H
#define MOTE_GL_API_H

#include "base/error.h"

#include <mote/gl.h>

#if defined(_WIN32)
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef unsigned int GLenum, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;

enum {
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_ALPHA_BIAS = 0x0D1D,
    GL_ALPHA_SCALE = 0x0D1C,
    GL_ALPHA_TEST = 0x0BC0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_BACK = 0x0405,
    GL_BACK_LEFT = 0x0402,
    GL_BLEND = 0x0BE2,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_BLUE_BIAS = 0x0D1B,
    GL_BLUE_SCALE = 0x0D1A,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_COLOR_LOGIC_OP = 0x0BF2,
    GL_COLOR_WRITEMASK = 0x0C23,
    GL_COMPILE_STATUS = 0x8B81,
    GL_COMPRESSED_RGBA_S3TC_DXT1 = 0x83F1,
    GL_COMPRESSED_RGBA_S3TC_DXT3 = 0x83F2,
    GL_COMPRESSED_RGBA_S3TC_DXT5 = 0x83F3,
    GL_COMPRESSED_TEXTURE_FORMATS = 0x86A3,
    GL_CONTEXT_CORE_PROFILE_BIT = 0x0001,
    GL_CONTEXT_FLAGS = 0x821E,
    GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT = 0x0001,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CULL_FACE = 0x0B44,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_DELETE_STATUS = 0x8B80,
    GL_DEPTH = 0x1801,
    GL_DEPTH24_STENCIL8 = 0x88F0,
    GL_DEPTH32F_STENCIL8 = 0x8CAD,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_DEPTH_CLAMP = 0x864F,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_DEPTH_COMPONENT16 = 0x81A5,
    GL_DEPTH_COMPONENT24 = 0x81A6,
    GL_DEPTH_COMPONENT32 = 0x81A7,
    GL_DEPTH_COMPONENT32F = 0x8CAC,
    GL_DEPTH_FUNC = 0x0B74,
    GL_DEPTH_STENCIL = 0x84F9,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821A,
    GL_DEPTH_TEST = 0x0B71,
    GL_DEPTH_WRITEMASK = 0x0B72,
    GL_DRAW_BUFFER0 = 0x8825,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8CA6,
    GL_DST_COLOR = 0x0306,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_ELEMENT_ARRAY_BUFFER_BINDING = 0x8895,
    GL_EXTENSIONS = 0x1F03,
    GL_FILL = 0x1B02,
    GL_FIRST_VERTEX_CONVENTION = 0x8E4D,
    GL_FLOAT = 0x1406,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV = 0x8DAD,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_FRAMEBUFFER = 0x8D40,
    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210,
    GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE = 0x8211,
    GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE = 0x8216,
    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE = 0x8CD0,
    GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE = 0x8212,
    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE = 0x8217,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_FRAMEBUFFER_SRGB = 0x8DB9,
    GL_FRONT = 0x0404,
    GL_FRONT_AND_BACK = 0x0408,
    GL_FRONT_LEFT = 0x0400,
    GL_FUNC_ADD = 0x8006,
    GL_FUNC_REVERSE_SUBTRACT = 0x800B,
    GL_GEQUAL = 0x0206,
    GL_GREEN_BIAS = 0x0D19,
    GL_GREEN_SCALE = 0x0D18,
    GL_LAST_VERTEX_CONVENTION = 0x8E4E,
    GL_LEQUAL = 0x0203,
    GL_LESS = 0x0201,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_LINK_STATUS = 0x8B82,
    GL_MAP_COLOR = 0x0D10,
    GL_MAP_INVALIDATE_RANGE_BIT = 0x0004,
    GL_MAP_UNSYNCHRONIZED_BIT = 0x0020,
    GL_MAP_WRITE_BIT = 0x0002,
    GL_MAX_DRAW_BUFFERS = 0x8824,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_MULTISAMPLE = 0x809D,
    GL_NEAREST = 0x2600,
    GL_NONE = 0x0000,
    GL_NO_ERROR = 0x0000,
    GL_NUM_COMPRESSED_TEXTURE_FORMATS = 0x86A2,
    GL_NUM_EXTENSIONS = 0x821D,
    GL_ONE = 0x0001,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_POLYGON_MODE = 0x0B40,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_POLYGON_SMOOTH = 0x0B41,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_PRIMITIVE_RESTART = 0x8F9D,
    GL_PROVOKING_VERTEX = 0x8E4F,
    GL_R11F_G11F_B10F = 0x8C3A,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_READ_BUFFER = 0x0C02,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_READ_FRAMEBUFFER_BINDING = 0x8CAA,
    GL_RED_BIAS = 0x0D15,
    GL_RED_SCALE = 0x0D14,
    GL_RGB10 = 0x8052,
    GL_RGB10_A2 = 0x8059,
    GL_RGB16 = 0x8054,
    GL_RGB16F = 0x881B,
    GL_RGB32F = 0x8815,
    GL_RGB565 = 0x8D62,
    GL_RGB5_A1 = 0x8057,
    GL_RGB8 = 0x8051,
    GL_RGBA = 0x1908,
    GL_RGBA16 = 0x805B,
    GL_RGBA16F = 0x881A,
    GL_RGBA32F = 0x8814,
    GL_RGBA32UI = 0x8D70,
    GL_RGBA4 = 0x8056,
    GL_RGBA8 = 0x8058,
    GL_RGBA_INTEGER = 0x8D99,
    GL_SAMPLER_BINDING = 0x8919,
    GL_SAMPLES = 0x80A9,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809F,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_SAMPLE_MASK = 0x8E51,
    GL_SCISSOR_TEST = 0x0C11,
    GL_SRGB = 0x8C40,
    GL_SRGB8 = 0x8C41,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_STATIC_DRAW = 0x88E4,
    GL_STENCIL = 0x1802,
    GL_STENCIL_TEST = 0x0B90,
    GL_STREAM_DRAW = 0x88E0,
    GL_TEXTURE0 = 0x84C0,
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_FILTER_CONTROL = 0x8500,
    GL_TEXTURE_LOD_BIAS = 0x8501,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MAX_LEVEL = 0x813D,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_UNPACK_FLIP_Y_WEBGL = 0x9240,
    GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SWAP_BYTES = 0x0CF0,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_UNSIGNED_INT_24_8 = 0x84FA,
    GL_UNSIGNED_NORMALIZED = 0x8C17,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_VERSION = 0x1F02,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_VERTEX_SHADER = 0x8B31,
    GL_VIEWPORT = 0x0BA2,
    GL_ZERO = 0x0000
};

/* Each function and each piece of state needs one of these features of the context. */
typedef enum gl_feature {
    GL_ANY,
    GL_DESKTOP,
    GL_EMBEDDED, /* OpenGL ES, or WebGL */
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
    X(GL_ANY, void, BindFramebuffer, (GLenum, GLuint)) \
    X(GL_ANY, void, BindSampler, (GLuint, GLuint)) \
    X(GL_ANY, void, BindTexture, (GLenum, GLuint)) \
    X(GL_ANY, void, BindVertexArray, (GLuint)) \
    X(GL_ANY, void, BlendEquation, (GLenum)) \
    X(GL_ANY, void, BlendEquationSeparate, (GLenum, GLenum)) \
    X(GL_ANY, void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    X(GL_ANY, void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, unsigned int, GLenum)) \
    X(GL_ANY, void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    X(GL_ANY, void, BufferSubData, (GLenum, ptrdiff_t, ptrdiff_t, const void *)) \
    X(GL_ANY, GLenum, CheckFramebufferStatus, (GLenum)) \
    X(GL_ANY, void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(GL_ANY, void, CompileShader, (GLuint)) \
    X(GL_ANY, void, CompressedTexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLsizei, const void *)) \
    X(GL_ANY, void, CopyTexSubImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei)) \
    X(GL_ANY, GLuint, CreateProgram, (void)) \
    X(GL_ANY, GLuint, CreateShader, (GLenum)) \
    X(GL_ANY, void, DeleteBuffers, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteProgram, (GLuint)) \
    X(GL_ANY, void, DeleteSamplers, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteShader, (GLuint)) \
    X(GL_ANY, void, DeleteTextures, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    X(GL_ANY, void, DepthFunc, (GLenum)) \
    X(GL_ANY, void, DepthMask, (GLboolean)) \
    X(GL_ANY, void, Disable, (GLenum)) \
    X(GL_ANY, void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    X(GL_ANY, void, DrawBuffers, (GLsizei, const GLenum *)) \
    X(GL_ANY, void, DrawElementsInstanced, (GLenum, GLsizei, GLenum, const void *, GLsizei)) \
    X(GL_ANY, void, Enable, (GLenum)) \
    X(GL_ANY, void, EnableVertexAttribArray, (GLuint)) \
    X(GL_ANY, void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    X(GL_ANY, void, GenBuffers, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenFramebuffers, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenSamplers, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenTextures, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GenVertexArrays, (GLsizei, GLuint *)) \
    X(GL_ANY, void, GetBooleanv, (GLenum, GLboolean *)) \
    X(GL_ANY, GLenum, GetError, (void)) \
    X(GL_ANY, void, GetFramebufferAttachmentParameteriv, (GLenum, GLenum, GLenum, GLint *)) \
    X(GL_ANY, void, GetIntegerv, (GLenum, GLint *)) \
    X(GL_ANY, void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(GL_ANY, void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(GL_ANY, void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(GL_ANY, void, GetShaderSource, (GLuint, GLsizei, GLsizei *, char *)) \
    X(GL_ANY, void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(GL_ANY, const unsigned char *, GetString, (GLenum)) \
    X(GL_ANY, const unsigned char *, GetStringi, (GLenum, GLuint)) \
    X(GL_ANY, GLint, GetUniformLocation, (GLuint, const char *)) \
    X(GL_ANY, GLboolean, IsEnabled, (GLenum)) \
    X(GL_ANY, GLboolean, IsShader, (GLuint)) \
    X(GL_ANY, GLboolean, IsTexture, (GLuint)) \
    X(GL_ANY, GLboolean, IsVertexArray, (GLuint)) \
    X(GL_ANY, void, LinkProgram, (GLuint)) \
    X(GL_ANY, void, PixelStorei, (GLenum, GLint)) \
    X(GL_ANY, void, ReadBuffer, (GLenum)) \
    X(GL_ANY, void, SamplerParameteri, (GLuint, GLenum, GLint)) \
    X(GL_ANY, void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *)) \
    X(GL_ANY, void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(GL_ANY, void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    X(GL_ANY, void, Uniform1i, (GLint, GLint)) \
    X(GL_ANY, void, Uniform4fv, (GLint, GLsizei, const float *)) \
    X(GL_ANY, void, UseProgram, (GLuint)) \
    X(GL_ANY, void, VertexAttribDivisor, (GLuint, GLuint)) \
    X(GL_ANY, void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLsizei, const void *)) \
    X(GL_ANY, void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(GL_DESKTOP, void, CompressedTexImage2D, (GLenum, GLint, GLenum, GLsizei, GLsizei, GLint, GLsizei, const void *)) \
    X(GL_DESKTOP, void, PolygonMode, (GLenum, GLenum)) \
    X(GL_DESKTOP, void, ProvokingVertex, (GLenum)) /* or an extension's, or NULL */ \
    X(GL_DESKTOP, void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(GL_EMBEDDED, void, TexStorage2D, (GLenum, GLsizei, GLenum, GLsizei, GLsizei)) \
    X(GL_COMPATIBILITY, void, GetFloatv, (GLenum, float *)) \
    X(GL_COMPATIBILITY, void, GetTexEnvfv, (GLenum, GLenum, float *)) \
    X(GL_COMPATIBILITY, void, PixelTransferf, (GLenum, float)) \
    X(GL_COMPATIBILITY, void, TexEnvf, (GLenum, GLenum, float)) \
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
    bool has_s3tc;
} gl_api;

/* One of the two is set. */
typedef struct gl_loader {
    mote_gl_loader *addresses;
    mote_gl_proc_loader *procs;
} gl_loader;

bool mote_gl_load_api(gl_api *api, gl_loader loader, mote_error *error);

/* Clears the pending errors, and returns the first. This stalls on the driver, so ordinary frames avoid it. */
GLenum mote_gl_take_error(const gl_api *api);

/* Fails if there was an error since mote_gl_take_error. `doing` completes "OpenGL failed while". */
bool mote_gl_check(const gl_api *api, const char *doing, mote_error *error);

#endif
