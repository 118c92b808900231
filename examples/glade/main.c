/* Mote beside a game's own meshes, on GLFW. Its trees cast shadows on them, and its mist fades where it meets
 * them. Hold H to see hard edges instead. */
#include "stones.h"

#include <epoxy/gl.h>
#include <GLFW/glfw3.h>
#include <mote/gl.h>
#include <mote/io.h>
#include <stdio.h>
#include <stdlib.h>

enum { SHADOW_SIDE = 2048 };

typedef struct game {
    mote_world *world;
    mote_gl *gl;
    mote_draw_def air;
    mote_camera sun;
    GLuint stones, shadow_map, shadow_target, scene_depth;
} game;

static void check(bool ok, const char *why_not)
{
    if (ok) return;
    fprintf(stderr, "%s\n", why_not);
    exit(EXIT_FAILURE);
}

/* It is left bound. */
static GLuint make_depth_texture(int width, int height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

static void set_up_light(game *play)
{
    play->air = mote_default_draw_def();
    play->air.lighting.ambient = (mote_vec3){0.42f, 0.48f, 0.62f};
    play->air.lighting.sun_color = (mote_vec3){0.95f, 0.72f, 0.4f};
    play->air.lighting.sun_direction = (mote_vec3){30, -20, -4};
    play->air.fog = (mote_fog){.type = MOTE_FOG_LINEAR, .color = {0.78f, 0.76f, 0.72f}, .start = 14, .end = 70};

    const mote_camera aim = mote_camera_look_at((mote_vec3){-30, 20, 4}, (mote_vec3){0, 0, 0}, 90, 1, 1);
    const float orthographic[16] = {[0] = 1 / 40.0f, [5] = 1 / 30.0f, [10] = -1 / 100.0f, [15] = 1};
    play->sun = mote_camera_from_matrices(aim.view, orthographic, MOTE_TRANSLATION_AT_12,
                                          MOTE_DEPTH_MINUS_ONE_TO_ONE, SHADOW_SIDE, SHADOW_SIDE);
    play->shadow_map = make_depth_texture(SHADOW_SIDE, SHADOW_SIDE);
    glGenFramebuffers(1, &play->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, play->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, play->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static void draw_shadows(const game *play, const mote_camera *camera)
{
    glBindFramebuffer(GL_FRAMEBUFFER, play->shadow_target);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, play->scene_depth); /* anything but the map that is being drawn */
    stones_draw(play->stones, &play->sun, NULL, NULL);

    mote_draw_def casters = mote_default_draw_def();
    casters.depth_only = true;
    casters.facing = camera; /* so that the shadows are those of the shapes that the player sees */
    mote_gl_draw(play->gl, mote_world_draw_list_with(play->world, &play->sun, &casters));
}

static void draw_scene(const game *play, const mote_camera *camera, bool soft)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, camera->width, camera->height);
    glClearColor(play->air.fog.color.x, play->air.fog.color.y, play->air.fog.color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, play->shadow_map);
    stones_draw(play->stones, camera, &play->sun, &play->air);

    /* Soft particles read a copy of the depth, since the original is in use. */
    glBindTexture(GL_TEXTURE_2D, play->scene_depth);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, camera->width, camera->height);
    mote_gl_set_depth_texture(play->gl, soft ? play->scene_depth : 0, MOTE_GL_DEPTH_BUFFER);
    check(mote_gl_draw(play->gl, mote_world_draw_list_with(play->world, camera, &play->air)),
          mote_gl_error(play->gl)->message);
}

static void start(mote_world *world, const char *path)
{
    mote_error error;
    mote_effect *effect = mote_effect_load(path, &error);
    check(effect, error.message);
    mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_effect_release(effect); /* the world keeps it */
}

int main(void)
{
    check(glfwInit(), "GLFW found no display.");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "Glade", NULL, NULL);
    check(window, "There is no window with OpenGL 3.3.");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glEnable(GL_DEPTH_TEST);

    mote_error error;
    game play = {.scene_depth = make_depth_texture(width, height)};
    check((play.stones = stones_create()), "The game's shaders did not compile.");
    check((play.world = mote_world_create(NULL, &error)), error.message);
    check((play.gl = mote_gl_create_from_procs(glfwGetProcAddress, NULL, &error)), error.message);
    set_up_light(&play);
    start(play.world, "glade.json");
    start(play.world, "campfire.json");

    for (double before = glfwGetTime();
         !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE);) {
        const double now = glfwGetTime();
        mote_world_update(play.world, now - before);
        before = now;
        const mote_vec3 eye = {3 * sinf(0.1f * (float)now), 3.6f, 11};
        const mote_camera camera = mote_camera_look_at(eye, (mote_vec3){0, 1.2f, 0}, 42, width, height);
        draw_shadows(&play, &camera);
        draw_scene(&play, &camera, !glfwGetKey(window, GLFW_KEY_H));
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    mote_gl_destroy(play.gl);
    mote_world_destroy(play.world);
    glfwTerminate();
    return EXIT_SUCCESS;
}
