/* Instanced meshes, against rays traced through their triangles and against formulas. */
#include "gl/pattern.h"
#include "gl/targets.h"

static mote_look look_of_model(mote_mesh_def def, mote_blend blend)
{
    mote_look look = plain(blend);
    look.mesh.type = MOTE_MESH_MODEL;
    look.mesh.model = mote_mesh_create(&def, NULL);
    require(look.mesh.model);
    return look;
}

/* ---- A lopsided octahedron, whose faces each have their own colour ---- */

enum { FACES = 8 };

typedef struct solid {
    mote_vec3 corners[FACES * 3];
    mote_color colors[FACES * 3];
    mote_triangle triangles[FACES];
} solid;

static solid octahedron(void)
{
    solid made;
    for (uint32_t face = 0; face < FACES; face++) {
        const float x = face & 1 ? -0.5f : 1, y = face & 2 ? -1 : 0.7f, z = face & 4 ? -0.8f : 1;
        const mote_vec3 tips[] = {{x, 0, 0}, {0, y, 0}, {0, 0, z}};
        for (uint32_t i = 0; i < 3; i++) {
            made.corners[3 * face + i] = tips[x * y * z > 0 ? i : 2 - i];
            made.colors[3 * face + i] = RGBA(face & 1 ? 1 : 0.2, face & 2 ? 1 : 0.4, face & 4 ? 0.8 : 0.2, 1);
        }
        made.triangles[face] = (mote_triangle){3 * face, 3 * face + 1, 3 * face + 2};
    }
    return made;
}

static const mote_vec3 sizes = {2.6f, 1.8f, 1.1f}, sunlight = {0.48f, -0.6f, -0.64f};

static void play_octahedron(mote_blend blend, mote_sides sides, bool mirrored, float opacity)
{
    const solid shape = octahedron();
    mote_mesh_def mesh = mote_default_mesh_def();
    mesh.positions = shape.corners;
    mesh.colors = shape.colors;
    mesh.vertex_count = LENGTH(shape.corners);
    mesh.triangles = shape.triangles;
    mesh.triangle_count = FACES;
    mote_look look = look_of_model(mesh, blend);
    look.mesh.sides = sides;
    look.lit = 1;
    mote_placement placement = mote_place(VEC(0, 0, 0), sizes.x, sizes.y);
    placement.color.a = opacity;
    mote_emitter_def def = one_particle(look, placement);
    def.depth = (mote_range){sizes.z, sizes.z};
    mote_effect *effect = effect_of(&def, 1);
    mote_play_def play = mote_default_play_def();
    play.mirrored = mirrored;
    assert_false(MOTE_IS_NULL(mote_play_with(rig.world, effect, &play)));
    mote_effect_release(effect);
    assert_true(mote_world_update(rig.world, 1e-6));
}

/* The colours of the faces by which a ray enters and leaves. Returns false if it passes too near an edge. */
static bool trace_octahedron(mote_vec3 from, mote_vec3 along, bool mirrored, mote_color found[2])
{
    const solid shape = octahedron();
    found[0] = found[1] = RGBA(0, 0, 0, 0);
    for (size_t face = 0; face < FACES; face++) {
        mote_vec3 p[3];
        for (size_t i = 0; i < 3; i++) {
            const mote_vec3 own = shape.corners[3 * face + i];
            p[i] = VEC(own.x * (mirrored ? -sizes.x : sizes.x), own.y * sizes.y, own.z * sizes.z);
        }
        const mote_vec3 area = cross(minus(p[1], p[0]), minus(p[2], p[0]));
        float least = 1;
        for (int i = 0; i < 3; i++)
            least = fminf(least,
                          dot(along, cross(minus(p[i], from), minus(p[(i + 1) % 3], from))) / dot(along, area));
        if (fabsf(least) < 0.02f) return false;
        if (least < 0) continue;
        /* The centre is inside, so the outward normal points away from it. */
        const bool leaves = dot(along, area) * dot(p[0], area) > 0;
        const mote_vec3 seen = times(unit(area), dot(along, area) > 0 ? -1 : 1);
        const float light = 0.2f + 0.8f * (0.5f - 0.5f * dot(seen, sunlight));
        const mote_color own = shape.colors[3 * face];
        found[leaves] = RGBA(own.r * light, own.g * light, own.b * light, 1);
    }
    return true;
}

static void assert_octahedron(const viewer *seer, bool flips_y, mote_sides sides, bool mirrored, float opacity)
{
    mote_draw_def def = mote_default_draw_def();
    def.lighting = (mote_lighting){{0.2f, 0.2f, 0.2f}, {0.8f, 0.8f, 0.8f}, sunlight, .light_count = 0};
    mote_camera camera = camera_of(seer);
    if (flips_y) camera.projection[5] *= -1;
    render_with(camera, &def);
    int shown = 0;
    for (int y = 0; y < seer->height; y += 2)
        for (int x = 0; x < seer->width; x += 2) {
            const mote_vec3 aside = pixel_offset(seer, x, flips_y ? seer->height - 1 - y : y);
            const bool parallel = seer->convention.orthographic;
            mote_color faces[2], sum = BLACK;
            if (!trace_octahedron(parallel ? plus(seer->eye, aside) : seer->eye,
                                  parallel ? seer->forward : plus(seer->forward, aside), mirrored, faces))
                continue;
            for (int leaves = 1; leaves >= 0; leaves--) {
                const mote_color face = faces[leaves];
                const float a = sides == (leaves ? MOTE_SIDES_FRONT : MOTE_SIDES_BACK) ? 0 : face.a * opacity;
                sum = RGBA(sum.r + (face.r - sum.r) * a, sum.g + (face.g - sum.g) * a,
                           sum.b + (face.b - sum.b) * a, 1);
            }
            assert_pixel(x, y, sum);
            shown += faces[0].a > 0;
        }
    assert_true(shown > 200);
}

TEST(the_right_sides_show_and_are_lit_whatever_the_handedness_of_the_mesh_and_the_camera)
{
    for (int i = 0; i < 12; i++) {
        const mote_sides sides = (mote_sides)(MOTE_SIDES_BOTH + i % 3);
        const bool mirrored = i / 3 % 2, cutout = i >= 6;
        play_octahedron(cutout ? MOTE_BLEND_CUTOUT : MOTE_BLEND_ALPHA, sides, mirrored, cutout ? 1 : 0.6f);
        for (size_t k = 0; k <= LENGTH(conventions); k++) {
            const viewer seer = orbit(conventions[k % LENGTH(conventions)], 25 + 170 * (float)k, 20, 10);
            assert_octahedron(&seer, k == LENGTH(conventions), sides, mirrored, cutout ? 1 : 0.6f);
            assert_int_equal(mote_gl_get_stats(rig.backend).draw_calls, 1);
        }
        mote_world_clear(rig.world);
    }
}

/* ---- A square, which at a size of 2.4 covers 40 x 40 pixels of an orthographic viewer's ---- */

static mote_mesh_def square_mesh(void)
{
    static const mote_vec3 corners[] = {{-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    static const mote_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const mote_triangle halves[] = {{0, 1, 2}, {0, 2, 3}};
    mote_mesh_def def = mote_default_mesh_def();
    def.positions = corners;
    def.uvs = uvs;
    def.vertex_count = 4;
    def.triangles = halves;
    def.triangle_count = 2;
    return def;
}

enum { LEFT = 36, TOP = 20, SIDE = 40 };

static void play_square(mote_look look, float z, mote_color color)
{
    mote_emitter_def def = one_particle(look, square(VEC(0, 0, z), 2.4f, color));
    def.lifetime = (mote_range){1, 1};
    start(effect_of(&def, 1));
}

TEST(positions_and_colours_morph_over_life)
{
    mote_mesh_def def = square_mesh();
    def.end_positions =
        (const mote_vec3[]){{-1.5f, 0.5f, 0}, {-1.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    def.colors = (const mote_color[]){RED, RED, RED, RED};
    def.end_colors = (const mote_color[]){BLUE, BLUE, GREEN, GREEN};
    play_square(look_of_model(def, MOTE_BLEND_ALPHA), 0, RGBA(0.8, 1, 1, 1));
    assert_true(mote_world_update(rig.world, 0.25));
    render(front(conventions[4]));
    assert_rectangle(LEFT - 10, TOP, SIDE + 10, SIDE);
    for (int x = 0; x < 50; x++)
        assert_pixel(LEFT - 10 + x, 40, RGBA(0.8 * 0.75, 0.25 * (x + 0.5) / 50, 0.25 * (49.5 - x) / 50, 1));
}

TEST(coordinates_past_1_repeat_a_texture_and_a_flipbooks_cell)
{
    const pattern image = random_pattern(1, true);
    mote_mesh_def def = square_mesh();
    def.uvs = (const mote_vec2[]){{-0.5f, 0}, {-0.5f, 1.5f}, {1.5f, 1.5f}, {1.5f, 0}};
    crowd_the_textures();
    for (int i = 0; i < 4; i++) {
        mote_look look = look_of_model(def, i % 2 ? MOTE_BLEND_CUTOUT : MOTE_BLEND_ALPHA);
        look.texture = i < 2 ? pattern_texture(&image) : pattern_sheet(&image);
        if (i >= 2) look.flipbook = (mote_flipbook){.columns = 2, .rows = 2, .first = 3, .frames = 1};
        play_square(look, (float)i, WHITE);
        render(front(conventions[4]));
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                assert_pixel(LEFT + x, TOP + y,
                             sample_pattern(&image, (x + 0.5) / 20 - 0.5, (y + 0.5) / SIDE * 1.5,
                                            MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT));
    }
}

TEST(a_mesh_shows_its_own_texture_the_games_or_a_flipbooks_frame)
{
    static const uint8_t corners[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    assert_true(mote_gl_bind_texture(rig.backend, "corners", upload_unfiltered(corners, 2, 2), 0));
    for (int host = 0; host < 2; host++) {
        mote_look look = look_of_model(square_mesh(), MOTE_BLEND_ALPHA);
        look.texture = host ? mote_texture_host("corners", NULL, NULL) : corner_texture(8, 8);
        play_square(look, 0, WHITE);
        render(front(conventions[4]));
        assert_corners(LEFT, TOP, SIDE, SIDE);
        mote_world_clear(rig.world);
    }
    mote_look look = look_of_model(square_mesh(), MOTE_BLEND_ALPHA);
    look.texture = corner_texture(8, 8);
    look.flipbook = (mote_flipbook){.columns = 2, .rows = 2, .fps = 1 / 0.4f, .blend = true};
    play_square(look, 0, WHITE);
    assert_true(mote_world_update(rig.world, 0.5));
    render(front(conventions[4]));
    assert_pixel(LEFT, TOP, RGBA(0, 0.75, 0.25, 1));
    assert_pixel(LEFT + SIDE - 1, TOP + SIDE - 1, RGBA(0, 0.75, 0.25, 1));
}

TEST(a_cutout_writes_depth_where_it_is_solid_even_in_a_depth_only_pass)
{
    const mote_camera camera = front(conventions[4]);
    mote_draw_def def = mote_default_draw_def();
    for (int depth_only = 0; depth_only < 2; depth_only++) {
        mote_mesh_def mesh = square_mesh();
        mesh.colors = (const mote_color[]){WHITE, WHITE, {1, 1, 1, 0}, {1, 1, 1, 0}};
        play_square(look_of_model(mesh, MOTE_BLEND_CUTOUT), 1, RED);
        def.depth_only = depth_only;
        render_with(camera, &def);
        mote_world_clear(rig.world);
        put(plain(MOTE_BLEND_ALPHA), square(VEC(0, 0, 0), 20, BLUE));
        draw(list_for(&camera));
        read_pixels();
        assert_middle(BLUE);
        assert_pixel(55, 40, depth_only ? BLACK : RED);
        rig.background = BLUE;
        assert_rectangle(LEFT, TOP, SIDE / 2, SIDE);
        rig.background = BLACK;
        mote_world_clear(rig.world);
    }
}

TEST(fog_soft_edges_and_the_near_fade_apply_to_a_mesh)
{
    const GLuint depth = constant_depth(7);
    assert_true(mote_gl_set_depth_texture(rig.backend, depth, MOTE_GL_DEPTH_METRES));
    mote_draw_def def = mote_default_draw_def();
    def.fog = (mote_fog){MOTE_FOG_LINEAR, {0, 0, 1}, 2, 12, .by_depth = true};
    mote_look look = look_of_model(square_mesh(), MOTE_BLEND_ALPHA);
    look.soft = 1.25f;
    look.near_fade[1] = 8;
    play_square(look, 0, RED);
    render_with(front(conventions[0]), &def);
    assert_middle(RGBA(0.6 * 0.8 * 0.75, 0, 0.4 * 0.8 * 0.75, 1));
    forget_depth(depth);
}

TEST(a_mesh_takes_its_place_in_the_sort)
{
    put(plain(MOTE_BLEND_ALPHA), square(VEC(0, 0, 1), 1, RGBA(0, 0, 1, 0.4)));
    play_square(look_of_model(square_mesh(), MOTE_BLEND_ALPHA), 0, RGBA(0, 1, 0, 0.6));
    put(plain(MOTE_BLEND_ALPHA), square(VEC(0, 0, -1), 1, RED));
    render(front(conventions[0]));
    assert_middle(RGBA(0.4 * 0.6, 0.6 * 0.6, 0.4, 1));
}

static void fill_a_grid(const mote_particles *particles, void *context)
{
    for (size_t i = 0; i < particles->count; i++) {
        const uint32_t column = particles->id[i] % 100, row = particles->id[i] / 100;
        particles->x[i] = (float)(2 + 4 * column);
        particles->y[i] = (float)(2 + 4 * row);
    }
}

TEST(ten_thousand_boxes_are_one_draw_call)
{
    mote_look look = plain(MOTE_BLEND_CUTOUT);
    look.mesh.type = MOTE_MESH_BOX;
    mote_emitter_def def = one_particle(look, square(VEC(0, 0, 0), 2, WHITE));
    def.burst_count = 0;
    def.max_particles = 10000;
    assert_int_equal(mote_add_particles(rig.world, start(effect_of(&def, 1)), 0, 10000, fill_a_grid, NULL),
                     10000);
    assert_true(mote_world_update(rig.world, 0.01));
    render(mote_camera_pixels(400, 400));
    assert_int_equal(drawn_patch().count, 10000 * 2 * 2);
    const mote_gl_stats stats = mote_gl_get_stats(rig.backend);
    assert_true(stats.draw_calls == 1 && stats.quads == 10000 && stats.meshes == 1);
}

TEST(a_morph_passes_through_each_of_its_targets)
{
    mote_mesh_def def = square_mesh();
    def.morph_count = 2;
    def.end_positions =
        (const mote_vec3[]){{-1, 0.5f, 0},    {-1, -0.5f, 0},    {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0},
                            {-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    def.end_colors = (const mote_color[]){RED, RED, RED, RED, BLUE, BLUE, BLUE, BLUE};
    play_square(look_of_model(def, MOTE_BLEND_ALPHA), 0, WHITE);
    assert_true(mote_world_update(rig.world, 0.75));
    render(front(conventions[4]));
    assert_rectangle(LEFT - 10, TOP, SIDE + 10, SIDE);
    assert_pixel(LEFT, 40, RGBA(0.5, 0, 0.5, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_morph_passes_through_each_of_its_targets),
        CASE(the_right_sides_show_and_are_lit_whatever_the_handedness_of_the_mesh_and_the_camera),
        CASE(positions_and_colours_morph_over_life),
        CASE(coordinates_past_1_repeat_a_texture_and_a_flipbooks_cell),
        CASE(a_mesh_shows_its_own_texture_the_games_or_a_flipbooks_frame),
        CASE(a_cutout_writes_depth_where_it_is_solid_even_in_a_depth_only_pass),
        CASE(fog_soft_edges_and_the_near_fade_apply_to_a_mesh),
        CASE(a_mesh_takes_its_place_in_the_sort),
        CASE(ten_thousand_boxes_are_one_draw_call),
    };
    return RUN(tests);
}
