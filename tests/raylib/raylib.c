/* Mote's quads must land where raylib says that its own would. */
#include "support/check.h"

#include <mote/raylib.h>

enum { WIDTH = 320, HEIGHT = 200 };

static mote_gl *gl;
static mote_world *world;

static void add_quad(Vector3 at, float side, Color color, const char *host_name)
{
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.texture = host_name ? mote_texture_host(host_name, NULL, NULL) : NULL;
    mote_placement quad = mote_place(mote_raylib_vec3(at), side, side);
    quad.color = mote_raylib_color(color);
    mote_billboard_add(world, mote_billboard_set_create(world, &def), quad);
    mote_texture_release(def.look.texture);
}

static void start_frame(void)
{
    mote_world_clear(world);
    BeginDrawing();
    ClearBackground(BLACK);
}

static void expect_on_screen(Vector2 at, Color color)
{
    rlDrawRenderBatchActive();
    const Image screen = LoadImageFromScreen();
    assert_int_equal(ColorToInt(GetImageColor(screen, (int)at.x, (int)at.y)), ColorToInt(color));
    UnloadImage(screen);
}

TEST(in_3d_quads_share_raylibs_camera_and_depth)
{
    for (int projection = CAMERA_PERSPECTIVE; projection <= CAMERA_ORTHOGRAPHIC; projection++) {
        const Camera camera = {{2, 3, 9}, {0.5f, 0, 0}, {0, 1, 0}, projection ? 8 : 45, projection};
        const Vector3 clear = {-2, 1.5f, 1}, hidden = {2, 0, 0}, before = {0, -1, 0};
        start_frame();
        add_quad(clear, 0.2f, RED, NULL);
        add_quad(hidden, 0.2f, RED, NULL);
        add_quad(before, 0.2f, RED, NULL);
        BeginMode3D(camera);
        DrawCube(hidden, 1, 1, 1, BLUE);
        DrawCube((Vector3){0, -1.5f, -1.5f}, 2, 2, 0.1f,
                 GREEN); /* covers the quad, unless it is flushed first */
        assert_true(mote_raylib_draw(gl, world, NULL));
        DrawCube((Vector3){0, 2, 0}, 0.5f, 0.5f, 0.5f, GOLD); /* raylib goes on as before */
        EndMode3D();
        expect_on_screen(GetWorldToScreen(clear, camera), RED);
        expect_on_screen(GetWorldToScreen(hidden, camera), BLUE);
        expect_on_screen(GetWorldToScreen(before, camera), RED);
        expect_on_screen(GetWorldToScreen((Vector3){0, 2, 0}, camera), GOLD);
        EndDrawing();
    }
}

TEST(in_2d_textures_are_the_right_way_up)
{
    Image image = GenImageColor(8, 8, BLUE);
    ImageDrawRectangle(&image, 0, 0, 4, 4, RED);
    const Texture2D texture = LoadTextureFromImage(image);
    const RenderTexture2D target = LoadRenderTexture(8, 8);
    BeginTextureMode(target);
    DrawTexture(texture, 0, 0, WHITE);
    EndTextureMode();
    assert_true(mote_raylib_bind_texture(gl, "loaded", texture));
    assert_true(mote_raylib_bind_render_texture(gl, "rendered", target));

    const Camera2D camera = {{160, 100}, {500, 500}, 0, 2};
    start_frame();
    add_quad((Vector3){460, 500, 0}, 40, WHITE, "loaded");
    add_quad((Vector3){540, 500, 0}, 40, WHITE, "rendered");
    BeginMode2D(camera);
    DrawRectangle(0, 0, 1000, 1000, GREEN);
    assert_true(mote_raylib_draw(gl, world, NULL));
    EndMode2D();
    for (int x = 460; x <= 540; x += 80) {
        expect_on_screen(GetWorldToScreen2D((Vector2){(float)x - 10, 490}, camera), RED);
        expect_on_screen(GetWorldToScreen2D((Vector2){(float)x + 10, 490}, camera), BLUE);
        expect_on_screen(GetWorldToScreen2D((Vector2){(float)x - 10, 510}, camera), BLUE);
    }
    EndDrawing();
    UnloadRenderTexture(target);
    UnloadTexture(texture);
    UnloadImage(image);
}

TEST(a_soft_quad_fades_in_front_of_raylibs_shapes)
{
    start_frame();
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.soft = 1;
    mote_billboard_add(world, mote_billboard_set_create(world, &def), mote_place((mote_vec3){0, 0, 0}, 4, 4));
    BeginMode3D((Camera){{0, 0, 6}, {0, 0, 0}, {0, 1, 0}, 45, CAMERA_PERSPECTIVE});
    DrawCube((Vector3){-1, 0, -1}, 2, 2, 1, BLACK); /* its face is half a metre behind the quad */
    assert_true(mote_raylib_copy_depth(gl));
    assert_true(mote_raylib_draw(gl, world, NULL));
    EndMode3D();
    const Image screen = LoadImageFromScreen();
    assert_in_range(GetImageColor(screen, WIDTH / 2 - 20, HEIGHT / 2).r, 125, 130);
    assert_int_equal(GetImageColor(screen, WIDTH / 2 + 20, HEIGHT / 2).r, 255);
    UnloadImage(screen);
    EndDrawing();
    assert_true(mote_gl_set_depth_texture(gl, 0, MOTE_GL_DEPTH_BUFFER));
}

TEST(the_camera_has_the_size_of_the_target)
{
    const RenderTexture2D target = LoadRenderTexture(64, 48);
    BeginTextureMode(target);
    assert_true(mote_raylib_camera().width == 64 && mote_raylib_camera().height == 48);
    EndTextureMode();
    assert_true(mote_raylib_camera().width == WIDTH && mote_raylib_camera().height == HEIGHT);
    UnloadRenderTexture(target);
}

int main(void)
{
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "test");
    gl = mote_raylib_create(NULL, NULL);
    world = mote_world_create(NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_3d_quads_share_raylibs_camera_and_depth),
        cmocka_unit_test(in_2d_textures_are_the_right_way_up),
        cmocka_unit_test(a_soft_quad_fades_in_front_of_raylibs_shapes),
        cmocka_unit_test(the_camera_has_the_size_of_the_target),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_world_destroy(world);
    mote_gl_destroy(gl);
    CloseWindow();
    return failures;
}
