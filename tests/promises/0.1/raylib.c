/* A program written against release 0.1, which calls every function of mote/raylib.h. */
#include "expect.h"

#include <mote/raylib.h>

int main(void)
{
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(64, 64, "");
    mote_gl *gl = mote_raylib_create(NULL, NULL);
    RenderTexture2D target = LoadRenderTexture(8, 8);
    EXPECT(gl && mote_raylib_bind_texture(gl, "sky", target.texture) &&
           mote_raylib_bind_render_texture(gl, "map", target));
    mote_world *world = mote_world_create(NULL, NULL);
    const mote_billboard_set_def def = mote_default_billboard_set_def();
    mote_placement square = mote_place(mote_raylib_vec3((Vector3){32, 32, 0}), 16, 16);
    square.color = mote_raylib_color(WHITE);
    mote_billboard_add(world, mote_billboard_set_create(world, &def), square);
    BeginDrawing();
    EXPECT(mote_raylib_camera().width == 64 && mote_raylib_draw(gl, world, NULL) &&
           mote_gl_get_stats(gl).quads == 1);
    EndDrawing();
    mote_world_destroy(world);
    mote_gl_destroy(gl);
    UnloadRenderTexture(target);
    CloseWindow();
    return 0;
}
