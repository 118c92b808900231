/** @file
 * Helpers for a raylib game. They are all in this header; link mote-gl. */
#ifndef MOTE_RAYLIB_H
#define MOTE_RAYLIB_H

#include "gl.h"

#include <raylib.h>
#include <rlgl.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup raylib raylib
 * @ingroup drawing
 * Draws Mote's effects in a game that uses raylib 5.5 or later, on OpenGL 3.3 or ES 3.0. These functions are
 * inline, because they call raylib. Call them on the thread that owns the window.
 * @{ */

#if RAYLIB_VERSION_MAJOR < 6
/** GLFW's loader, which a static raylib 5.5 contains but does not declare. */
mote_gl_proc glfwGetProcAddress(const char *name);
#endif

/** Creates the OpenGL back end in raylib's context. Call it after InitWindow, and call mote_gl_destroy() before
 * CloseWindow.
 *
 * Before raylib 6, this needs the GLFW inside a static raylib. With any other build of raylib, call
 * mote_gl_create() with your platform's loader.
 * @param def the settings; NULL for the defaults
 * @param[out] error the cause of a failure; may be NULL
 * @return the back end, or NULL on failure */
static inline mote_gl *mote_raylib_create(const mote_gl_def *def, mote_error *error)
{
#if RAYLIB_VERSION_MAJOR < 6
    return mote_gl_create_from_procs(glfwGetProcAddress, def, error);
#else
    return mote_gl_create(rlGetProcAddress, def, error);
#endif
}

/** Returns the camera that raylib is drawing with now: that of BeginMode3D or BeginMode2D, or else the
 * screen's. Its viewport is the window, or the target of BeginTextureMode. */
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

/** Flushes raylib's batch, and then copies the depth of the window or the render texture, so that soft
 * particles fade where they meet the scene. Call it every frame, just before mote_raylib_draw().
 * @return false on failure. mote_gl_error() says why. */
static inline bool mote_raylib_copy_depth(mote_gl *gl)
{
    rlDrawRenderBatchActive();
    return mote_gl_copy_depth(gl, MOTE_GL_DEPTH_BUFFER);
}

/** Flushes raylib's batch, and then draws the world with raylib's current camera. Call it after the opaque
 * scene, before EndMode3D or EndMode2D.
 * @param def lights, fog and other options; NULL for the defaults
 * @return false on failure. mote_gl_error() says why, or mote_world_error() if the draw list could not be
 *     built. */
static inline bool mote_raylib_draw(mote_gl *gl, mote_world *world, const mote_draw_def *def)
{
    rlDrawRenderBatchActive();
    const mote_camera camera = mote_raylib_camera();
    return mote_gl_draw(gl, mote_world_draw_list_with(world, &camera, def));
}

/** Shows a raylib `texture` wherever an effect uses the host texture called `name`, which is "host:NAME" in a
 * file. The game still owns the texture. Returns false on failure. */
static inline bool mote_raylib_bind_texture(mote_gl *gl, const char *name, Texture2D texture)
{
    return mote_gl_bind_texture(gl, name, texture.id, 0);
}

/** Does what mote_raylib_bind_texture() does, for the colour of a render texture, which is stored upside
 * down. */
static inline bool mote_raylib_bind_render_texture(mote_gl *gl, const char *name, RenderTexture2D target)
{
    return mote_gl_bind_texture(gl, name, target.texture.id, MOTE_GL_FLIPPED);
}

/** Converts a raylib vector. */
static inline mote_vec3 mote_raylib_vec3(Vector3 vector)
{
    const mote_vec3 same = {vector.x, vector.y, vector.z};
    return same;
}

/** Converts a raylib colour, from 0..255 to 0..1. */
static inline mote_color mote_raylib_color(Color color)
{
    const mote_color same = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                             (float)color.a / 255};
    return same;
}

/** @} */

#ifdef __cplusplus
}
#endif

#endif
