/* Meshes and materials as plain triangles. */
#include "core/scene.h"

enum { MAX_VERTICES = 20000 };

static struct {
    mote_vertex at[MAX_VERTICES];
    size_t count;
    mote_triangle_run last;
} drawn;

/* Fills `drawn`, `capacity` vertices at a time. The buffer is exact, so that a sanitizer sees any overrun. */
static void expand_with(const mote_draw_list *list, bool sampler_wraps, size_t capacity)
{
    mote_vertex *buffer = malloc(capacity * sizeof *buffer);
    require(buffer);
    drawn.count = 0;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        mote_batch_cursor cursor = {.sampler_wraps = sampler_wraps};
        for (mote_triangle_run run;
             (run = mote_expand_batch(list, batch, &cursor, buffer, capacity)).vertex_count;) {
            require(run.vertex_count <= capacity && run.vertex_count % 3 == 0);
            require(drawn.count + run.vertex_count <= MAX_VERTICES);
            memcpy(drawn.at + drawn.count, buffer, run.vertex_count * sizeof *buffer);
            drawn.count += run.vertex_count;
            drawn.last = run;
        }
        assert_int_equal(cursor.record, batch->count);
    }
    free(buffer);
}

typedef struct trial {
    mote_emitter_def emitter;
    mote_draw_def draw;
    mote_vec3 eye;
    double seconds;
    bool mirrored;
} trial;

static trial quad_trial(void)
{
    trial made = {.emitter = burst_of(1), .draw = mote_default_draw_def(), .eye = {0, 0, 10}, .seconds = 0.01};
    made.emitter.lifetime = EXACTLY(4);
    return made;
}

static trial mesh_trial(mote_mesh_type type)
{
    trial made = quad_trial();
    made.emitter.look.mesh.type = type;
    return made;
}

static mote_draw_list *trial_list;

/* Also fills `drawn`, for a sampler that clamps. The list lasts until the next call. */
static const mote_draw_list *draw_trial(const trial *made)
{
    mote_world *world = new_world();
    mote_effect *effect = new_effect(&made->emitter);
    mote_play_def play = mote_default_play_def();
    play.mirrored = made->mirrored;
    require(!MOTE_IS_NULL(mote_play_with(world, effect, &play)));
    mote_effect_release(effect);
    run(world, made->seconds, 60);
    const mote_camera camera = mote_camera_look_at(made->eye, V(0, 0, 0), 60, 640, 480);
    require(mote_world_fill_draw_list_with(world, &camera, &made->draw, trial_list));
    mote_world_destroy(world);
    expand_with(trial_list, false, 1024);
    return trial_list;
}

static mote_texture *white_texture(void)
{
    uint8_t rgba[16 * 16 * 4];
    memset(rgba, 255, sizeof rgba);
    return mote_texture_create(rgba, 16, 16, NULL, NULL);
}

/* Twice the area of a triangle seen along Z; positive if it is anticlockwise. */
static double cross_xy(mote_vec3 a, mote_vec3 b, mote_vec3 c)
{
    return (double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x);
}

static double drawn_area(void)
{
    double area = 0;
    for (const mote_vertex *v = drawn.at; v < drawn.at + drawn.count; v += 3)
        area += fabs(cross_xy(v[0].position, v[1].position, v[2].position)) / 2;
    return area;
}

/* What a rasteriser that looks along Z interpolates at a point. */
static mote_vec2 uv_at(double x, double y)
{
    const mote_vec3 p = {(float)x, (float)y, 0};
    for (const mote_vertex *v = drawn.at; v < drawn.at + drawn.count; v += 3) {
        const double whole = cross_xy(v[0].position, v[1].position, v[2].position),
                     a = cross_xy(p, v[1].position, v[2].position) / whole,
                     b = cross_xy(v[0].position, p, v[2].position) / whole, c = 1 - a - b;
        if (a >= -1e-6 && b >= -1e-6 && c >= -1e-6)
            return (mote_vec2){(float)(a * v[0].u + b * v[1].u + c * v[2].u),
                               (float)(a * v[0].v + b * v[1].v + c * v[2].v)};
    }
    fail_msg("nothing covers %g, %g", x, y);
    return (mote_vec2){0, 0};
}

/* ---- Meshes ---- */

static const mote_vec3 sloped[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static mote_mesh_def one_triangle(void)
{
    static const mote_triangle triangle = {0, 1, 2};
    mote_mesh_def def = mote_default_mesh_def();
    def.positions = sloped;
    def.vertex_count = 3;
    def.triangles = &triangle;
    def.triangle_count = 1;
    return def;
}

static trial model_trial(mote_mesh_def def)
{
    trial made = mesh_trial(MOTE_MESH_MODEL);
    made.emitter.look.mesh.model = mote_mesh_create(&def, NULL);
    require(made.emitter.look.mesh.model);
    return made;
}

TEST(a_mesh_is_morphed_scaled_turned_moved_and_coloured)
{
    static const mote_vec3 ends[3] = {{3, 0, 0}, {0, 1, 0}, {0, 0, 5}};
    static const mote_color colors[3] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 1, 0.5f}},
                            end_colors[3] = {{0, 0, 1, 1}, {0, 1, 0, 0}, {1, 1, 1, 0.5f}};
    mote_mesh_def def = one_triangle();
    def.end_positions = ends;
    def.colors = colors;
    def.end_colors = end_colors;
    trial made = model_trial(def);
    made.emitter.position = V(0.5f, -1, 0);
    made.emitter.width = EXACTLY(2);
    made.emitter.height = EXACTLY(3);
    made.emitter.depth = EXACTLY(0.5);
    made.emitter.orientation.angles.z = 90;
    made.emitter.color.min = made.emitter.color.max = (mote_color){0.8f, 1, 1, 1};
    made.emitter.look.brightness = 0.5f;
    made.seconds = 1;
    draw_trial(&made);
    assert_int_equal(drawn.count, 3);
    assert_vec(drawn.at[0].position, 0.5, -1 + 2 * 1.5, 0, 1e-3);
    assert_vec(drawn.at[1].position, 0.5 - 3, -1, 0, 1e-3);
    assert_vec(drawn.at[2].position, 0.5, -1, 0.5 * 2, 1e-3);
    const double straight[3][4] = {{0.75 * 0.8, 0, 0.25, 1}, {0, 1, 0, 0.75}, {0.8, 1, 1, 0.5}};
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 4; k++)
            assert_near(drawn.at[i].color[k], 255 * straight[i][3] * (k < 3 ? 0.5 * straight[i][k] : 1), 1);
    mote_mesh_release(made.emitter.look.mesh.model);
}

static bool is_on_near_face(const mote_vertex triangle[3])
{
    return triangle[0].position.z > 0 && triangle[1].position.z > 0 && triangle[2].position.z > 0;
}

TEST(only_the_chosen_sides_are_drawn_even_in_a_mirror)
{
    trial made = mesh_trial(MOTE_MESH_BOX);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        made.mirrored = mirrored;
        const struct {
            mote_sides sides;
            size_t far_faces, near_faces;
        } cases[] = {{MOTE_SIDES_FRONT, 0, 1}, {MOTE_SIDES_BACK, 5, 0}, {MOTE_SIDES_BOTH, 5, 1}};
        for (size_t i = 0; i < LENGTH(cases); i++) {
            made.emitter.look.mesh.sides = cases[i].sides;
            draw_trial(&made);
            assert_int_equal(drawn.count, 6 * (cases[i].far_faces + cases[i].near_faces));
            for (size_t at = 0; at < drawn.count; at += 3) /* and the far ones come first */
                assert_int_equal(is_on_near_face(drawn.at + at), at >= 6 * cases[i].far_faces);
        }
    }
}

/* The plane through (2, 0, 0), (0, 1, 0) and (0, 0, 0.5) has the normal (1/2, 1, 2). */
TEST(a_stretched_or_mirrored_mesh_is_lit_by_the_normal_of_the_side_that_is_seen)
{
    trial made = model_trial(one_triangle());
    made.emitter.width = EXACTLY(2);
    made.emitter.depth = EXACTLY(0.5);
    made.emitter.look.lit = 1;
    made.emitter.look.mesh.sides = MOTE_SIDES_BOTH;
    made.draw.lighting = (mote_lighting){.sun_color = {1, 1, 1}, .sun_direction = {-0.8f, 0, -0.6f}};
    for (int i = 0; i < 4; i++) {
        made.mirrored = i & 1;
        made.eye.z = i & 2 ? -10 : 10;
        draw_trial(&made);
        const double cosine = (i & 2 ? -1 : 1) * ((i & 1 ? -0.5 : 0.5) * 0.8 + 2 * 0.6) / length_of(0.5, 1, 2);
        assert_int_equal(drawn.count, 3);
        for (int k = 0; k < 3; k++) assert_near(drawn.at[k].color[0], 255 * (0.5 + 0.5 * cosine), 1);
    }
    mote_mesh_release(made.emitter.look.mesh.model);
}

TEST(fog_covers_a_mesh_and_fades_what_subtracts)
{
    trial made = mesh_trial(MOTE_MESH_BOX);
    made.draw.fog = (mote_fog){.type = MOTE_FOG_LINEAR, .color = {1, 0.5f, 0}, .end = 38, .by_depth = true};
    draw_trial(&made);
    assert_near(drawn.at[0].color[0], 255 * (1 - 9.5 / 38), 1);
    assert_near(drawn.at[0].haze[1], 255 * 0.5 * 9.5 / 38, 1);
    made.emitter.look.blend = MOTE_BLEND_SUBTRACT;
    assert_true(draw_trial(&made)->batches[0].subtract);
    assert_near(drawn.at[0].color[0], 255 * (1 - 9.5 / 38), 1);
    assert_int_equal(drawn.at[0].haze[0], 0);
}

TEST(a_mesh_shows_its_flipbook_cell)
{
    trial made = mesh_trial(MOTE_MESH_BOX);
    made.emitter.look.texture = white_texture();
    made.emitter.look.flipbook.columns = made.emitter.look.flipbook.rows = 2;
    made.seconds = 1.5; /* the second frame */
    draw_trial(&made);
    assert_non_null(drawn.last.texture);
    const mote_vec2 uv = uv_at(0.25, 0.25); /* a cell is 8 texels, less half a texel at each edge */
    assert_near(uv.x, (8.5 + 7 * 0.75) / 16, 1e-5);
    assert_near(uv.y, (0.5 + 7 * 0.25) / 16, 1e-5);
    mote_texture_release(made.emitter.look.texture);
}

TEST(any_capacity_gives_the_same_triangles)
{
    static mote_vertex whole[MAX_VERTICES];
    trial made = mesh_trial(MOTE_MESH_SPHERE);
    made.emitter = burst_of(3);
    made.emitter.shape.type = MOTE_SHAPE_SPHERE;
    made.emitter.look.mesh.type = MOTE_MESH_SPHERE;
    made.emitter.look.mesh.segments = 8;
    made.emitter.look.texture = white_texture();
    made.emitter.look.shading.uv.tiling[0] = 11;
    made.emitter.look.lit = 1;
    made.draw.lighting = (mote_lighting){.sun_color = {1, 1, 1}};
    const mote_draw_list *list = draw_trial(&made);
    const size_t count = drawn.count;
    assert_true(count > 3 * mote_mesh_get_data(list->meshes[0]).index_count);
    memcpy(whole, drawn.at, sizeof whole);
    for (size_t capacity = MOTE_MIN_EXPAND_CAPACITY; capacity < 40; capacity++) {
        expand_with(list, false, capacity);
        assert_int_equal(drawn.count, count);
        assert_memory_equal(drawn.at, whole, count * sizeof *whole);
    }
    assert_int_equal(
        mote_expand_batch(list, list->batches, &(mote_batch_cursor){0}, NULL, MOTE_MIN_EXPAND_CAPACITY - 1)
            .vertex_count,
        0);
    mote_texture_release(made.emitter.look.texture);
}

TEST(meshes_and_distortion_are_empty_as_quads)
{
    trial cases[2] = {mesh_trial(MOTE_MESH_ROCK), quad_trial()};
    cases[1].emitter.look.blend = MOTE_BLEND_DISTORT;
    for (int i = 0; i < 2; i++) {
        cases[i].emitter.position = V(1, 2, 3);
        const mote_draw_list *list = draw_trial(&cases[i]);
        assert_int_equal(drawn.count > 0, i == 0);
        mote_vertex vertices[6];
        assert_int_equal(list->quad_count, 1);
        mote_expand_triangles(list, list->batches, 0, 1, vertices);
        for (int k = 0; k < 6; k++) {
            assert_vec(vertices[k].position, 1, 2, 3, 0);
            assert_memory_equal(vertices[k].color, (uint8_t[4]){0}, 4);
        }
    }
}

/* ---- Laying a texture ---- */

static double wrapped(double at, mote_wrap wrap)
{
    if (wrap == MOTE_WRAP_CLAMP) return fmin(fmax(at, 0), 1);
    return wrap == MOTE_WRAP_REPEAT ? at - floor(at) : fabs(remainder(at, 2));
}

TEST(uvs_follow_the_formula_whether_the_sampler_wraps_or_not)
{
    static const mote_key pace[] = {{0, 0}, {0.5f, 2}, {1, 2}};
    trial made = quad_trial();
    mote_look *look = &made.emitter.look;
    look->texture = white_texture();
    look->shading.slide_over_life = (mote_curve){pace, LENGTH(pace)};
    made.seconds = 1.5;
    for (mote_wrap wrap = MOTE_WRAP_REPEAT; wrap <= MOTE_WRAP_MIRROR; wrap++) {
        look->shading.uv =
            (mote_uv){{2.5f, -3}, {-1, 1.2f}, {0.25f, 0.1f}, {-0.125f, 0.25f}, {0.3f, 0.2f}, wrap};
        const mote_draw_list *list = draw_trial(&made);
        const uint32_t seed = record_at(list, 0).seed;
        for (int sampler_wraps = 0; sampler_wraps < 2; sampler_wraps++) {
            expand_with(list, sampler_wraps, 64);
            assert_near(drawn_area(), 1, 1e-5);
            assert_int_equal(drawn.last.wrap[0], sampler_wraps ? wrap : MOTE_WRAP_CLAMP);
            assert_true(sampler_wraps ? drawn.count == 6 : drawn.count > 6);
            for (size_t i = 0; !sampler_wraps && i < drawn.count; i++)
                assert_true(fabs(drawn.at[i].u - 0.5) <= 0.5 && fabs(drawn.at[i].v - 0.5) <= 0.5);
            for (int i = 0; i < 100; i++) {
                const int row = i / 10;
                const double u = (i % 10 + 0.37) / 10, v = (row + 0.61) / 10;
                const mote_vec2 found = uv_at(u - 0.5, 0.5 - v);
                assert_near(
                    wrapped(found.x, drawn.last.wrap[0]),
                    wrapped(2.5 * u - 1 + 0.25 * 1.5 - 0.125 * 1.5 + 0.3 * (seed & 0xffff) / 65536, wrap),
                    1e-3);
                assert_near(wrapped(found.y, drawn.last.wrap[1]),
                            wrapped(-3 * v + 1.2 + 0.1 * 1.5 + 0.25 * 1.5 + 0.2 * (seed >> 16) / 65536, wrap),
                            1e-3);
            }
        }
        mote_vertex corners[4];
        mote_expand_quads(list, list->batches, 0, 1, corners);
        assert_true(corners[0].u == 0 && corners[0].v == 0 && corners[2].u == 1 && corners[2].v == 1);
    }
    mote_texture_release(look->texture);
}

TEST(a_flipbook_cell_repeats_within_itself_and_an_unchanged_axis_is_clamped)
{
    trial made = quad_trial();
    mote_look *look = &made.emitter.look;
    look->texture = white_texture();
    look->shading.uv.tiling[0] = 3;
    expand_with(draw_trial(&made), true, 64);
    assert_true(drawn.last.wrap[0] == MOTE_WRAP_REPEAT && drawn.last.wrap[1] == MOTE_WRAP_CLAMP);
    look->flipbook.columns = 2;
    look->flipbook.first = 1;
    expand_with(draw_trial(&made), true, 64);
    assert_int_equal(drawn.last.wrap[0], MOTE_WRAP_CLAMP);
    for (int tile = 0; tile < 3; tile++)
        assert_near(uv_at((tile + 0.25) / 3 - 0.5, 0.1).x, (8.5 + 7 * 0.25) / 16, 1e-4);
    mote_texture_release(look->texture);
}

TEST(a_huge_tiling_takes_bounded_work_and_leaves_no_hole)
{
    trial made = quad_trial();
    made.emitter.look.texture = white_texture();
    made.emitter.look.shading.uv.tiling[0] = made.emitter.look.shading.uv.tiling[1] = 1000;
    draw_trial(&made);
    assert_near(drawn_area(), 1, 1e-3);
    mote_texture_release(made.emitter.look.texture);
}

TEST(a_models_own_uvs_repeat)
{
    mote_mesh_def def = one_triangle();
    def.uvs = (mote_vec2[]){{3, 0}, {0, 2}, {0, 0}};
    trial made = model_trial(def);
    made.emitter.look.texture = white_texture();
    const mote_draw_list *list = draw_trial(&made);
    assert_near(uv_at(0.4, 0.55).x, 0.2, 1e-4);
    assert_near(uv_at(0.4, 0.55).y, 0.1, 1e-4);
    expand_with(list, true, 64);
    assert_true(drawn.count == 3 && drawn.last.wrap[0] == MOTE_WRAP_REPEAT &&
                drawn.last.wrap[1] == MOTE_WRAP_REPEAT);
    mote_texture_release(made.emitter.look.texture);
    mote_mesh_release(made.emitter.look.mesh.model);
}

TEST(a_beams_texture_starts_again_at_each_tile)
{
    trial made = quad_trial();
    made.emitter.look.facing = MOTE_FACING_BEAM;
    made.emitter.look.texture = white_texture();
    made.emitter.target.position = V(4, 0, 0);
    made.emitter.strip.tiling = MOTE_TILE_BY_LENGTH;
    made.emitter.strip.tile = 0.75f;
    made.emitter.strip.segments = 3;
    const mote_draw_list *list = draw_trial(&made);
    for (int sampler_wraps = 0; sampler_wraps < 2; sampler_wraps++) {
        expand_with(list, sampler_wraps, 64);
        for (int i = 0; i < 20; i++) {
            const double x = 0.07 + 0.2 * i;
            assert_near(wrapped(uv_at(x, 0.1).y, drawn.last.wrap[1]), fmod(x / 0.75, 1), 1e-3);
        }
    }
    mote_texture_release(made.emitter.look.texture);
}

/* ---- Shading ---- */

TEST(erosion_is_a_fade_that_a_cutout_outlasts)
{
    static const mote_key amount[] = {{0, 0}, {0.5f, 1}};
    trial made = quad_trial();
    made.emitter.look.shading.erosion.amount = (mote_curve){amount, LENGTH(amount)};
    made.seconds = 1.5;
    draw_trial(&made);
    assert_near(drawn.at[0].color[3], 255 * 0.25, 1);
    assert_near(drawn.at[0].color[0], 255 * 0.25, 1);
    made.emitter.look.blend = MOTE_BLEND_CUTOUT;
    draw_trial(&made);
    assert_near(drawn.at[0].color[3], 255 * (1 - 0.75 / 2), 1);
    made.seconds = 2.5;
    draw_trial(&made);
    assert_int_equal(drawn.at[0].color[3], 0);
}

TEST(rim_light_follows_the_angle_to_the_eye)
{
    trial made = mesh_trial(MOTE_MESH_SPHERE);
    made.emitter.look.mesh.segments = 12;
    made.emitter.color.min = made.emitter.color.max = (mote_color){0.2f, 0, 0, 1};
    made.emitter.look.shading.rim =
        (mote_rim){{0.5f, 1, 0, 0.5f}, 1.5f, 3, {0.25f, 1}, 1, {0, 0, 0, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}};
    draw_trial(&made);
    assert_true(drawn.count > 100);
    for (const mote_vertex *vertex = drawn.at; vertex < drawn.at + drawn.count; vertex++) {
        const mote_vec3 p = vertex->position;
        const double cosine = (10 * p.z - 0.25) / (0.5 * length_of(p.x, p.y, 10 - p.z));
        const double amount = pow(1 - fabs(cosine), 3), alpha = 0.25 + 0.75 * amount;
        assert_near(vertex->color[3], 255 * alpha, 1);
        assert_near(vertex->color[0], 255 * alpha * (0.2 + 0.5 * 0.75 * amount), 1);
        assert_near(vertex->color[1], 255 * alpha * 0.75 * amount, 1);
    }
}

/* The mean of t, weighted by t, is 2/3. */
TEST(a_ramp_is_a_tint)
{
    static const mote_color_key keys[] = {{0, {1, 0, 0, 1}}, {1, {0, 1, 0, 1}}};
    trial made = quad_trial();
    made.emitter.look.shading.ramp = (mote_color_curve){keys, LENGTH(keys)};
    draw_trial(&made);
    assert_memory_equal(drawn.at[0].color, ((uint8_t[4]){0, 255, 0, 255}), 4);
    made.emitter.look.texture = white_texture();
    draw_trial(&made);
    assert_near(drawn.at[0].color[0], 255 / 3.0, 4);
    assert_near(drawn.at[0].color[1], 255 * 2 / 3.0, 4);
    mote_texture_release(made.emitter.look.texture);
}

static bool picks(mote_world *world, float x)
{
    const mote_camera camera = mote_camera_look_at(V(0, 0, 10), V(0, 0, 0), 60, 640, 480);
    mote_pick pick;
    return mote_world_pick(world, &camera, (mote_ray){{x, 0, 10}, {0, 0, -1}}, 100, &pick) && pick.hit;
}

TEST(picking_sees_a_tiled_texture_and_a_mask)
{
    uint8_t rgba[64][4] = {{0}};
    memset(rgba, 255, sizeof rgba / 2);
    mote_texture *left_half = mote_texture_create(rgba, 64, 1, NULL, NULL);
    for (int masked = 0; masked < 2; masked++) {
        mote_world *world = new_world();
        mote_look look = mote_default_look();
        *(masked ? &look.shading.mask.texture : &look.texture) = left_half;
        (masked ? &look.shading.mask.uv : &look.shading.uv)->tiling[0] = 2;
        const mote_placement placement = mote_place(V(0, 0, 0), 4, 4);
        require(!MOTE_IS_NULL(mote_billboard_add(world, new_set(world, look), placement)));
        for (int quarter = 0; quarter < 4; quarter++)
            assert_int_equal(picks(world, (float)quarter - 1.5f), quarter % 2 == 0);
        mote_world_destroy(world);
    }
    mote_texture_release(left_half);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_is_morphed_scaled_turned_moved_and_coloured),
        cmocka_unit_test(only_the_chosen_sides_are_drawn_even_in_a_mirror),
        cmocka_unit_test(a_stretched_or_mirrored_mesh_is_lit_by_the_normal_of_the_side_that_is_seen),
        cmocka_unit_test(fog_covers_a_mesh_and_fades_what_subtracts),
        cmocka_unit_test(a_mesh_shows_its_flipbook_cell),
        cmocka_unit_test(any_capacity_gives_the_same_triangles),
        cmocka_unit_test(meshes_and_distortion_are_empty_as_quads),
        cmocka_unit_test(uvs_follow_the_formula_whether_the_sampler_wraps_or_not),
        cmocka_unit_test(a_flipbook_cell_repeats_within_itself_and_an_unchanged_axis_is_clamped),
        cmocka_unit_test(a_huge_tiling_takes_bounded_work_and_leaves_no_hole),
        cmocka_unit_test(a_models_own_uvs_repeat),
        cmocka_unit_test(a_beams_texture_starts_again_at_each_tile),
        cmocka_unit_test(erosion_is_a_fade_that_a_cutout_outlasts),
        cmocka_unit_test(rim_light_follows_the_angle_to_the_eye),
        cmocka_unit_test(a_ramp_is_a_tint),
        cmocka_unit_test(picking_sees_a_tiled_texture_and_a_mask),
    };
    trial_list = mote_draw_list_create(NULL, NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_draw_list_destroy(trial_list);
    return failures;
}
