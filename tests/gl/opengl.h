/* The OpenGL functions that the tests call as the host, with Khronos's types and constants, not Mote's. */
#ifndef TESTS_GL_OPENGL_H
#define TESTS_GL_OPENGL_H

#include <GL/glcorearb.h>

/* clang-format off */
#define HOST_FUNCTIONS(X) \
    X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) \
    X(BINDFRAMEBUFFER, BindFramebuffer) X(BINDRENDERBUFFER, BindRenderbuffer) X(BINDSAMPLER, BindSampler) \
    X(BINDTEXTURE, BindTexture) X(BINDVERTEXARRAY, BindVertexArray) \
    X(BLENDEQUATIONSEPARATE, BlendEquationSeparate) X(BLENDFUNCI, BlendFunci) \
    X(BLENDFUNCSEPARATE, BlendFuncSeparate) X(BLITFRAMEBUFFER, BlitFramebuffer) X(BUFFERDATA, BufferData) \
    X(CLEARBUFFERFI, ClearBufferfi) X(CLEARBUFFERFV, ClearBufferfv) X(COLORMASK, ColorMask) \
    X(COMPILESHADER, CompileShader) X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) \
    X(CULLFACE, CullFace) X(DELETETEXTURES, DeleteTextures) X(DEPTHFUNC, DepthFunc) X(DEPTHMASK, DepthMask) \
    X(DISABLE, Disable) X(DISABLEI, Disablei) X(DRAWARRAYS, DrawArrays) X(DRAWBUFFERS, DrawBuffers) \
    X(ENABLE, Enable) X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) \
    X(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer) X(GENBUFFERS, GenBuffers) \
    X(GENFRAMEBUFFERS, GenFramebuffers) X(GENRENDERBUFFERS, GenRenderbuffers) X(GENSAMPLERS, GenSamplers) \
    X(GENTEXTURES, GenTextures) X(GENVERTEXARRAYS, GenVertexArrays) X(GETERROR, GetError) \
    X(GETINTEGERI_V, GetIntegeri_v) X(GETINTEGERV, GetIntegerv) X(GETSTRING, GetString) \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(ISBUFFER, IsBuffer) X(ISENABLED, IsEnabled) \
    X(ISENABLEDI, IsEnabledi) X(ISPROGRAM, IsProgram) X(ISSHADER, IsShader) X(ISTEXTURE, IsTexture) \
    X(ISVERTEXARRAY, IsVertexArray) X(LINKPROGRAM, LinkProgram) X(LOGICOP, LogicOp) \
    X(MAPBUFFERRANGE, MapBufferRange) X(PIXELSTOREI, PixelStorei) X(POLYGONMODE, PolygonMode) \
    X(POLYGONOFFSET, PolygonOffset) X(READBUFFER, ReadBuffer) X(READPIXELS, ReadPixels) \
    X(RENDERBUFFERSTORAGEMULTISAMPLE, RenderbufferStorageMultisample) X(SAMPLECOVERAGE, SampleCoverage) \
    X(SAMPLERPARAMETERI, SamplerParameteri) X(SCISSOR, Scissor) X(SHADERSOURCE, ShaderSource) \
    X(STENCILFUNC, StencilFunc) X(TEXIMAGE2D, TexImage2D) X(TEXPARAMETERI, TexParameteri) \
    X(UNIFORM1I, Uniform1i) X(UNIFORMMATRIX4FV, UniformMatrix4fv) X(USEPROGRAM, UseProgram) \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer) X(VIEWPORT, Viewport) X(UNIFORM1F, Uniform1f) \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)
/* clang-format on */

typedef struct opengl {
#define DECLARE(upper, name) PFNGL##upper##PROC name;
    HOST_FUNCTIONS(DECLARE)
#undef DECLARE
} opengl;

/* Of the rig's context. One that is newer than the context must not be called. */
extern opengl gl;

#endif
