/* Mote in a raylib game: raylib 5.5 or later, on OpenGL 3.3 or ES 3.0. It is all in this header; link mote-gl.
 */
#ifndef MOTE_RAYLIB_H
#define MOTE_RAYLIB_H

#include "gl.h"

#include <raylib.h>
#include <rlgl.h>

#ifdef __cplusplus
extern "C" {
#endif

#if RAYLIB_VERSION_MAJOR < 6
mote_gl_proc glfwGetProcAddress(const char *name);
#endif

/* Call it after InitWindow, and mote_gl_destroy before CloseWindow. Before raylib 6 it needs the GLFW in a
 * static raylib; with any other, call mote_gl_create with your platform's loader. */
static inline mote_gl *mote_raylib_create(const mote_gl_def *def, mote_error *error)
{
#if RAYLIB_VERSION_MAJOR < 6
    return mote_gl_create_from_procs(glfwGetProcAddress, def, error);
#else
    return mote_gl_create(rlGetProcAddress, def, error);
#endif
}

/* The camera that raylib is drawing with now: that of BeginMode3D or BeginMode2D, or else the screen's. Its
 * size is that of the window, or of the target of BeginTextureMode. */
static inline mote_camera mote_raylib_camera(void)
{
    const Matrix current[2] = {rlGetMatrixModelview(), rlGetMatrixProjection()};
    float matrices[2][16];
    memcpy(matrices, current, sizeof matrices);
    const bool to_texture = rlGetActiveFramebuffer() != 0;
    return mote_camera_from_matrices(matrices[0], matrices[1], MOTE_TRANSLATION_AT_3,
                                     MOTE_DEPTH_MINUS_ONE_TO_ONE,
                                     to_texture ? rlGetFramebufferWidth() : GetRenderWidth(),
                                     to_texture ? rlGetFramebufferHeight() : GetRenderHeight());
}

/* Draws what raylib has batched so far, and then the world through that camera. A NULL `def` is the default
 * one. On failure mote_gl_error says why, or mote_world_error if there was no list to draw. */
static inline bool mote_raylib_draw(mote_gl *gl, mote_world *world, const mote_draw_def *def)
{
    rlDrawRenderBatchActive();
    const mote_camera camera = mote_raylib_camera();
    return mote_gl_draw(gl, mote_world_draw_list_with(world, &camera, def));
}

/* These two show one of raylib's textures wherever an effect asks for "host:NAME". It stays the game's. */
static inline bool mote_raylib_bind_texture(mote_gl *gl, const char *name, Texture2D texture)
{
    return mote_gl_bind_texture(gl, name, texture.id, 0);
}

static inline bool mote_raylib_bind_render_texture(mote_gl *gl, const char *name, RenderTexture2D target)
{
    return mote_gl_bind_texture(gl, name, target.texture.id, MOTE_GL_FLIPPED);
}

static inline mote_vec3 mote_raylib_vec3(Vector3 vector)
{
    const mote_vec3 same = {vector.x, vector.y, vector.z};
    return same;
}

static inline mote_color mote_raylib_color(Color color)
{
    const mote_color same = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                             (float)color.a / 255};
    return same;
}

#ifdef __cplusplus
}
#endif

#endif
