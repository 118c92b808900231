/* Mote in a raylib game: a portal between raylib's own shapes, and gems that show one of its textures. */
#include <mote/io.h>
#include <mote/raylib.h>

static void check(bool ok, const char *why_not)
{
    if (!ok) TraceLog(LOG_FATAL, "%s", why_not);
}

static Texture2D make_gem(void)
{
    Image image = GenImageColor(32, 32, Fade(GOLD, 0));
    ImageDrawTriangle(&image, (Vector2){16, 0}, (Vector2){4, 16}, (Vector2){28, 16}, YELLOW);
    ImageDrawTriangle(&image, (Vector2){4, 16}, (Vector2){16, 31}, (Vector2){28, 16}, ORANGE);
    const Texture2D texture = LoadTextureFromImage(image);
    SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
    UnloadImage(image);
    return texture;
}

static mote_effect *make_fountain(mote_error *error)
{
    mote_emitter_def gems = mote_default_emitter_def();
    gems.rate = 14;
    gems.lifetime = (mote_range){1.4, 1.4};
    gems.velocity.spread = 14;
    gems.velocity.speed = (mote_range){2.6, 3.4};
    gems.acceleration.y = -5;
    gems.size = (mote_range){0.12, 0.2};
    gems.spin = (mote_range){-200, 200};
    gems.look.texture = mote_texture_host("gem", NULL, error);
    mote_effect *effect = gems.look.texture ? mote_effect_from_emitter(&gems, error) : NULL;
    mote_texture_release(gems.look.texture);
    return effect;
}

static void draw_block(Vector3 centre, Vector3 size)
{
    DrawCubeV(centre, size, (Color){38, 36, 58, 255});
    DrawCubeWiresV(centre, size, (Color){104, 96, 160, 255});
}

int main(void)
{
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_MSAA_4X_HINT);
    InitWindow(960, 540, "Portal");
    const Texture2D gem = make_gem();
    const Vector3 plinths[] = {{-2.4f, 0.4f, 0.6f}, {2.4f, 0.4f, 0.6f}};

    mote_error error;
    mote_gl *gl = mote_raylib_create(NULL, &error);
    check(gl, error.message);
    mote_raylib_bind_texture(gl, "gem", gem);
    mote_world *world = mote_world_create(NULL, &error);
    check(world, error.message);
    mote_effect *portal = mote_effect_load("portal.json", &error);
    check(portal, error.message);
    mote_effect *fountain = make_fountain(&error);
    check(fountain, error.message);
    mote_play(world, portal, (mote_vec3){0, 0, 0});
    for (int i = 0; i < 2; i++) mote_play(world, fountain, (mote_vec3){plinths[i].x, 0.8f, plinths[i].z});

    while (!WindowShouldClose()) {
        mote_world_update(world, (double)GetFrameTime());
        const float swing = 2.5f * sinf(0.3f * (float)GetTime());
        const Camera camera = {{swing, 2, 6}, {0, 1.2f, 0}, {0, 1, 0}, 42, CAMERA_PERSPECTIVE};

        BeginDrawing();
        ClearBackground((Color){10, 9, 20, 255});
        BeginMode3D(camera);
        draw_block((Vector3){0, -0.11f, 0}, (Vector3){7, 0.2f, 3.4f});
        for (int i = 0; i < 2; i++) draw_block(plinths[i], (Vector3){0.7f, 0.8f, 0.7f});
        mote_raylib_draw(gl, world, NULL); /* last, since it blends over the rest */
        EndMode3D();
        DrawText(TextFormat("%zu particles", mote_world_particle_count(world)), 20, 20, 20, LIGHTGRAY);
        EndDrawing();
    }

    mote_effect_release(fountain);
    mote_effect_release(portal);
    mote_world_destroy(world);
    mote_gl_destroy(gl);
    UnloadTexture(gem);
    CloseWindow();
    return 0;
}
