/* How Effekseer's nodes are drawn, against the formulas of its renderers. */
#include "import/fixture.h"

/* 16 x 8. Its red is 16 times the column, its green 16 times the row, its blue 255 and its alpha 128. */
#define RAMPS "<ColorTexture>Texture/ramps.png</ColorTexture>"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals that are joined. */
#define TAG(name, inside) "<" #name ">" inside "</" #name ">"
#define IS(name, value) TAG(name, #value)
#define XY(name, x, y) TAG(name, IS(X, x) IS(Y, y))
#define RGBA(name, r, g, b, a) TAG(name, IS(R, r) IS(G, g) IS(B, b) IS(A, a))
#define SPAN(name, min, max) TAG(name, IS(Min, min) IS(Max, max))
#define AT(name, value) SPAN(name, value, value)
#define LIFE AT(Life, 60)
#define COMMON(inside) TAG(RendererCommonValues, inside)
#define ADVANCED(inside) TAG(AdvancedRendererCommonValuesValues, inside)
#define DRAWING(inside) TAG(DrawingValues, inside)
#define NODE(inside) TAG(Node, TAG(CommonValues, LIFE) inside)

/* Five particles, born 2 frames apart, that rise a unit in each frame. */
#define STRIP(inside)                                                                                         \
    TAG(Node, TAG(CommonValues, LIFE TAG(MaxGeneration, IS(Value, 5)) TAG(Generation, AT(GenerationTime, 2))) \
                  TAG(LocationValues, IS(Type, 1) TAG(PVA, TAG(Velocity, AT(Y, 1)))) inside)

#define assert_vec(v, ex, ey, ez) \
    (assert_near((v).x, ex, 5e-3), assert_near((v).y, ey, 5e-3), assert_near((v).z, ez, 5e-3))

static imported *effect;
static const mote_draw_list *list;
static mote_vertex vertices[2048];
static size_t vertex_count;

/* From +Z. Fills `vertices` with the first run of triangles. */
static void draw_at(double frame)
{
    size_t count;
    particles_at(effect, frame / 60, &count);
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 0, 200}, (mote_vec3){0, 0, 0}, 60, 64, 64);
    list = mote_world_draw_list(effect->world, &camera);
    require(list && list->batch_count);
    vertex_count = mote_expand_batch(list, list->batches, &(mote_batch_cursor){.sampler_wraps = true}, vertices,
                                     LENGTH(vertices))
                       .vertex_count;
}

/* Nothing may be lost, though it may be approximated. */
static void draw(const char *nodes, double frame)
{
    effect = import_effekseer(nodes, "");
    for (size_t i = 0; i < effect->result->warning_count; i++)
        assert_contains(effect->result->warnings[i], ": approximated: ");
    draw_at(frame);
}

static const mote_look *look_of(size_t emitter)
{
    return mote_effect_emitter_look(effect->effect, emitter);
}

static mote_record first_record(void)
{
    return mote_batch_record(list->batches, 0);
}

static mote_vertex vertex_at(double u, double v)
{
    for (size_t i = 0; i < vertex_count; i++)
        if (fabs(vertices[i].u - u) < 2e-3 && fabs(vertices[i].v - v) < 2e-3) return vertices[i];
    fail_msg("no vertex has the UV %g, %g", u, v);
    return vertices[0];
}

static void assert_color(const uint8_t color[4], double r, double g, double b, double a)
{
    const double expected[4] = {r, g, b, a};
    for (int i = 0; i < 4; i++) assert_near(color[i], expected[i], 2.5);
}

/* ---- Sprites ---- */

#define TURNED(billboard)                                                                  \
    NODE(TAG(RotationValues, TAG(Fixed, TAG(Rotation, IS(Y, 60) IS(Z, 30)))) COMMON(RAMPS) \
             DRAWING(TAG(Sprite, IS(Billboard, billboard))))

TEST(each_billboard_mode_keeps_its_part_of_the_rotation)
{
    const double c = cos(30 * DEGREE), s = 0.5;
    /* The up axis is (-s / 2, c, s * c), and an axial sprite's right is across that and the view. */
    const double across = hypot(c, s / 2);
    const struct {
        const char *node;
        double right[3], up[3];
    } cases[] = {{TURNED(0), {1, 0, 0}, {0, 1, 0}},
                 {TURNED(3), {c, s, 0}, {-s, c, 0}},
                 {TURNED(2), {c / 2, s, -c * c}, {-s / 2, c, s * c}},
                 {TURNED(1), {c / across, s / 2 / across, 0}, {-s / 2, c, s * c}}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        draw(cases[i].node, 10);
        const double *right = cases[i].right, *up = cases[i].up;
        assert_vec(vertex_at(1, 0).position, (right[0] + up[0]) / 2, (right[1] + up[1]) / 2,
                   (right[2] + up[2]) / 2);
        assert_vec(vertex_at(0, 0).position, (up[0] - right[0]) / 2, (up[1] - right[1]) / 2,
                   (up[2] - right[2]) / 2);
    }
}

#define CORNERS(top_right_x)                                                                              \
    NODE(COMMON(RAMPS)                                                                                    \
             DRAWING(TAG(Sprite, IS(Position, 1) XY(Position_Fixed_LL, 2, 0) XY(Position_Fixed_LR, -1, 0) \
                                     XY(Position_Fixed_UL, 2, 4) XY(Position_Fixed_UR, top_right_x, 4))))

TEST(corners_make_a_quad_if_they_are_a_rectangle_and_otherwise_a_mesh)
{
    for (int skewed = 0; skewed < 2; skewed++) {
        draw(skewed ? CORNERS(1) : CORNERS(-1), 10);
        assert_int_equal(list->batches[0].mesh != NULL, skewed);
        assert_vec(vertex_at(0, 1).position, 2, 0, 0);
        assert_vec(vertex_at(1, 1).position, -1, 0, 0);
        assert_vec(vertex_at(1, 0).position, skewed ? 1 : -1, 4, 0);
    }
}

#define SCALED_RECTANGLE(scaling)                                                                        \
    NODE(COMMON(RAMPS) TAG(ScalingValues, scaling)                                                       \
             DRAWING(TAG(Sprite, IS(Position, 1) XY(Position_Fixed_LL, 0, 0) XY(Position_Fixed_LR, 1, 0) \
                                     XY(Position_Fixed_UL, 0, 4) XY(Position_Fixed_UR, 1, 4))))

TEST(a_rectangle_keeps_its_proportions_under_a_fixed_or_random_scale)
{
    for (int random = 0; random < 2; random++) {
        draw(random ? SCALED_RECTANGLE(IS(Type, 3) TAG(SinglePVA, SPAN(Scale, 2, 4)))
                    : SCALED_RECTANGLE(TAG(Fixed, TAG(Scale, IS(X, 3) IS(Y, 3) IS(Z, 3)))),
             10);
        assert_null(list->batches[0].mesh);
        const mote_vec3 corner = vertex_at(1, 0).position;
        assert_near(corner.x, 3, random + 1e-3);
        assert_near(corner.y, 4 * corner.x, 1e-3);
    }
}

TEST(corner_colours_go_into_the_texture)
{
    draw(NODE(DRAWING(TAG(Sprite, IS(Color, 1) RGBA(Color_Fixed_UL, 255, 0, 0, 255)
                                      RGBA(Color_Fixed_LR, 0, 0, 255, 0)))),
         10);
    assert_int_equal(texel_of(effect, 0, 0), 0xff0000ff);
    assert_int_equal(texel_of(effect, 31, 0), 0xffffffff);
    assert_int_equal(texel_of(effect, 31, 31), 0x0000ff00);
}

/* ---- Colours ---- */

TEST(an_eased_colour_goes_through_hues_and_is_faded_in_and_out)
{
    draw(NODE(COMMON(IS(FadeInType, 1) TAG(FadeIn, IS(Frame, 20)) IS(FadeOutType, 1)
                         TAG(FadeOut, IS(Frame, 10) IS(StartSpeed, -30)))
                  DRAWING(TAG(ColorAll, IS(Type, 2) TAG(Easing, TAG(Start, AT(R, 0) IS(ColorSpace, 1))
                                                                    TAG(End, AT(R, 168) IS(ColorSpace, 1)))))),
         15);
    assert_color(first_record().color, 255, 255, 0, 255 * 0.75); /* a hue of 42 is yellow */
    draw_at(30);
    assert_color(first_record().color, 0, 255, 0, 255);
    draw_at(55);
    /* Halfway along a cubic whose slopes are the tangents of 15 and 45 degrees. */
    assert_color(first_record().color, 0, 255 * (168 - 154) / 42.0, 255,
                 255 * (0.5 - (tan(15 * DEGREE) - 1) / 8));
}

#define MARKER(position, inside) TAG(Key, IS(Position, position) inside)
#define KEY(name, frame, value) TAG(name, IS(Frame, frame) IS(Value, value) IS(InterpolationType, 1))

TEST(gradients_and_f_curves_become_a_curve_over_life)
{
    draw(NODE(DRAWING(TAG(
             ColorAll,
             IS(Type, 4) TAG(
                 Gradient, TAG(ColorMarkers,
                               MARKER(0.25, IS(ColorR, 1) IS(ColorG, 0) IS(ColorB, 0.25) IS(Intensity, 1))
                                   MARKER(0.75, IS(ColorR, 0) IS(ColorG, 0) IS(ColorB, 0.25) IS(Intensity, 2)))
                               TAG(AlphaMarkers, MARKER(0, IS(Alpha, 1)) MARKER(1, IS(Alpha, 0))))))),
         30);
    assert_color(first_record().color, 255 * 0.75, 0, 255 * 0.375, 127.5);
    draw(NODE(DRAWING(TAG(
             ColorAll,
             IS(Type, 3) TAG(
                 FCurve, TAG(FCurve, TAG(Keys, IS(Timeline, 0) TAG(G, KEY(Key0, 0, 0) KEY(Key1, 40, 200)))))))),
         30);
    assert_color(first_record().color, 255, 150, 255, 255);
}

TEST(a_random_colour_keeps_its_range)
{
    draw(TAG(Node, TAG(CommonValues,
                       LIFE TAG(MaxGeneration, IS(Value, 300)) TAG(Generation, AT(GenerationTime, 0.01)))
                       DRAWING(TAG(ColorAll, IS(Type, 1) TAG(Random, SPAN(R, 51, 153))))),
         10);
    const statistics all = statistics_at(effect, 10.0 / 60);
    assert_near(all.mean[RED], 0.4, 0.02);
    assert_near(all.spread[RED], 0.4 / sqrt(12), 0.02);
}

/* ---- Rings ---- */

TEST(a_ring_follows_its_edges_its_angles_and_its_colours)
{
    draw(NODE(COMMON(RAMPS) DRAWING(IS(Type, 4) TAG(
             Ring, IS(VertexCount, 4) IS(CenterRatio_Fixed, 0.25)
                       TAG(RingShape,
                           IS(Type, 1) TAG(Crescent, IS(StartingAngle_Fixed, 90) IS(EndingAngle, 2)
                                                         TAG(EndingAngle_Easing, AT(Start, 90) AT(End, 270))))
                           IS(Outer, 1) TAG(Outer_PVA, TAG(Velocity, AT(Y, 0.1)) TAG(Acceleration, AT(X, 0.01)))
                               IS(CenterColor, 2) TAG(CenterColor_Easing, TAG(End, AT(G, 0)))
                                   RGBA(InnerColor_Fixed, 0, 255, 0, 255)))),
         30);
    const double outer = 2 + 0.01 * 30 * 30 / 2;
    assert_near(vertex_at(0, 0).position.x, -outer, 0.08);
    assert_near(vertex_at(0, 0).position.z, 3, 0.01);
    assert_near(vertex_at(1, 0.5).position.y, -(1 + (outer - 1) / 4), 0.06);
    assert_color(vertex_at(1, 0).color, 0, 0, 0, 0);
    assert_color(vertex_at(1, 0.5).color, 255, 127.5, 255, 255);
    assert_color(vertex_at(1, 1).color, 0, 255, 0, 255);
}

/* ---- Strips ---- */

TEST(a_ribbon_runs_from_its_oldest_particle_and_between_its_two_edges)
{
    draw(STRIP(COMMON(RAMPS) DRAWING(
             IS(Type, 3) TAG(Ribbon, IS(Position, 1) IS(Position_Fixed_L, 1) IS(Position_Fixed_R, 4)))),
         20);
    assert_int_equal(list->quad_count, 4);
    const float top = vertex_at(0, 0).position.y;
    assert_near(top, 20, 1.01);
    assert_vec(vertex_at(0, 0).position, 1, top, 0);
    assert_vec(vertex_at(1, 0.25).position, 4, top - 2, 0);
    assert_vec(vertex_at(1, 1).position, 4, top - 8, 0);
}

TEST(a_track_has_three_widths_and_its_colours_across_go_into_the_texture)
{
    draw(STRIP(DRAWING(IS(Type, 6) TAG(Track, IS(TrackSizeFor_Fixed, 2) IS(TrackSizeMiddle_Fixed, 4)
                                                  IS(TrackSizeBack_Fixed, 1))
                           TAG(TrailColorLeft, RGBA(Fixed, 255, 0, 0, 0))
                               TAG(TrailColorRight, RGBA(Fixed, 0, 0, 255, 255)))),
         20);
    /* From the oldest particle to the newest is down the screen, and then a track's left is the screen's. */
    assert_near(vertex_at(0, 0).position.x, -1, 0.01);
    assert_near(vertex_at(1, 0.5).position.x, 2, 0.01);
    assert_near(vertex_at(1, 1).position.x, 0.5, 0.01);
    assert_int_equal(texel_of(effect, 0, 0), 0xff000000);
    assert_int_equal(texel_of(effect, 31, 31), 0x0000ffff);
}

/* ---- Textures ---- */

TEST(a_fixed_rectangle_is_cut_out_and_a_scroll_counts_pixels_in_each_frame)
{
    draw(NODE(COMMON(RAMPS IS(UV, 1) TAG(UVFixed, XY(Start, 8, 2) XY(Size, -4, 3)))), 10);
    assert_int_equal(look_of(0)->shading.uv.tiling[0], 1);
    assert_int_equal(texel_of(effect, 0, 0), 0x7020ff80);
    assert_int_equal(texel_of(effect, 3, 2), 0x4040ff80);

    draw(STRIP(COMMON(RAMPS IS(UV, 3) TAG(UVScroll, TAG(Start, AT(X, 4)) TAG(Size, AT(X, 8) AT(Y, 16))
                                                        TAG(Speed, AT(Y, 0.1)))) DRAWING(IS(Type, 3))),
         20);
    float oldest = 0, newest = 0;
    for (size_t i = 0, top = 0, bottom = 0; i < vertex_count; i++) {
        assert_near(vertices[i].u, 0.5 + vertices[i].position.x / 2, 1e-3);
        if (vertices[i].position.y >= vertices[top].position.y) oldest = vertices[top = i].v;
        if (vertices[i].position.y <= vertices[bottom].position.y) newest = vertices[bottom = i].v;
    }
    assert_near(newest - oldest, 2, 1e-3);
    assert_near(oldest - floorf(oldest), 0.1 * 20 / 8, 0.015);
}

TEST(an_f_curve_moves_and_scales_the_texture)
{
    draw(NODE(COMMON(RAMPS IS(UV, 4) TAG(
             UVFCurve,
             TAG(Start, TAG(Keys, TAG(X, KEY(Key0, 0, 0) KEY(Key1, 100, 8))))
                 TAG(Size, TAG(Keys, TAG(X, KEY(Key0, 0, 16)) TAG(Y, KEY(Key0, 0, 8) KEY(Key1, 100, 24))))))),
         30);
    assert_vec(vertex_at(0.25, 0).position, -0.5, 0.5, 0);
    assert_vec(vertex_at(1.25, 2).position, 0.5, -0.5, 0);
}

#define FLIPBOOK(loop, start)                                                                               \
    NODE(COMMON(RAMPS IS(UV, 2)                                                                             \
                    TAG(UVAnimation, TAG(AnimationParams, XY(Start, 2, 0) XY(Size, 1, 1) IS(FrameCountX, 3) \
                                                              TAG(FrameLength, IS(Value, 4))                \
                                                                  IS(LoopType, loop) AT(StartSheet, start)))))

TEST(a_flipbook_plays_once_or_loops_or_goes_back_from_its_starting_frame)
{
    const char *const nodes[] = {FLIPBOOK(0, 1), FLIPBOOK(1, 1), FLIPBOOK(2, 1)};
    const char *const frames[] = {"1222222", "1201201", "1221001"};
    for (size_t i = 0; i < LENGTH(nodes); i++) {
        draw(nodes[i], 2);
        for (int step = 0; step < 7; step++) {
            draw_at(2 + 4 * step);
            const int cell = first_record().pose.cell;
            assert_int_equal(texel_of(effect, cell % 3, cell / 3) >> 28, 2 + frames[i][step] - '0');
        }
    }
}

/* ---- Blends and materials ---- */

TEST(a_blend_that_ignores_alpha_is_given_none_and_only_what_is_solid_writes_depth)
{
    const struct {
        const char *node;
        mote_blend blend;
        uint32_t alpha;
    } cases[] = {{NODE(COMMON(RAMPS IS(AlphaBlend, 0))), MOTE_BLEND_ALPHA, 255},
                 {NODE(COMMON(RAMPS IS(AlphaBlend, 0) IS(ZWrite, True))), MOTE_BLEND_CUTOUT, 255},
                 {NODE(COMMON(RAMPS)), MOTE_BLEND_ALPHA, 128},
                 {NODE(COMMON(RAMPS IS(AlphaBlend, 2))), MOTE_BLEND_ADDITIVE, 128},
                 {NODE(COMMON(RAMPS IS(AlphaBlend, 3))), MOTE_BLEND_SUBTRACT, 128},
                 {NODE(COMMON(RAMPS IS(AlphaBlend, 4))), MOTE_BLEND_MULTIPLY, 255},
                 {NODE(COMMON(RAMPS IS(Material, 6))), MOTE_BLEND_DISTORT, 128}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        draw(cases[i].node, 10);
        assert_int_equal(look_of(0)->blend, cases[i].blend);
        assert_int_equal(texel_of(effect, 1, 1) & 255, cases[i].alpha);
    }
    assert_non_null(
        strstr(import_effekseer(NODE(COMMON(RAMPS IS(ZWrite, True))), "")->warnings, "does not write depth"));
}

#define TAGGED(red, z, more)                                      \
    NODE(TAG(LocationValues, TAG(Fixed, TAG(Location, IS(Z, z)))) \
             DRAWING(TAG(ColorAll, RGBA(Fixed, red, 0, 0, 255))) more)

TEST(nodes_are_drawn_by_priority_and_then_in_the_order_of_the_tree_wherever_they_are)
{
    draw(TAGGED(30, -9, TAG(DepthValues, IS(DrawingPriority, 1))) TAGGED(10, 5, "")
             TAGGED(20, 0, COMMON(IS(AlphaBlend, 2))),
         10);
    assert_int_equal(list->batches[0].count, 3);
    for (size_t i = 0; i < 3; i++) assert_near(mote_batch_record(list->batches, i).color[0], 10 * (i + 1), 1);
}

#define LAYER(name, more) TAG(name, IS(Enabled, True) "<Texture>Texture/ramps.png</Texture>" more)

TEST(the_advanced_settings_become_a_material)
{
    draw(NODE(COMMON(RAMPS IS(EmissiveScaling, 3)) ADVANCED(
             LAYER(AlphaTextureParam,
                   IS(Wrap, 2) IS(UV, 3) TAG(UVScroll, TAG(Size, AT(X, 16) AT(Y, 8)) TAG(Speed, SPAN(X, 1, 2))))
                 LAYER(UVDistortionTextureParam, IS(UVDistortionIntensity, 0.25))
                     TAG(BlendTextureParams, IS(Enabled, True) LAYER(BlendTextureParam, IS(BlendType, 2)))
                         TAG(AlphaCutoffParam, IS(Enabled, True) IS(Type, 2) TAG(Easing, AT(End, 0.8)))
                             TAG(SoftParticleParams, IS(Enabled, True) IS(Distance, 2) IS(DistanceNear, 3)
                                                         IS(DistanceNearOffset, 1)))),
         30);
    const mote_look *look = look_of(0);
    const mote_shading *shading = &look->shading;
    assert_true(look->brightness == 3 && look->soft == 2 && look->near_fade[0] == 1 && look->near_fade[1] == 4);
    assert_true(shading->mask.texture && shading->mask.uv.wrap == MOTE_WRAP_MIRROR);
    assert_true(shading->mask.uv.scroll[0] == 60.0f / 16 && shading->mask.uv.random_scroll[0] == 60.0f / 16);
    assert_true(shading->noise.texture && shading->noise.strength == 0.25f);
    assert_true(shading->overlay.texture && shading->overlay.mode == MOTE_OVERLAY_SUBTRACT);
    assert_true(shading->erosion.by_opacity);
    assert_near(list->shadings[0].erosion[MOTE_SHADING_SAMPLES / 2], 0.4, 1e-3);
}

#define PARAMETER(key, value) TAG(KeyValue, "<Key>" key "</Key>" value)

TEST(a_material_graph_gives_its_main_texture_and_its_colour_and_is_named)
{
    effect = import_effekseer(
        NODE(COMMON(IS(Material, 128) IS(AlphaBlend, 2) TAG(
            MaterialFile,
            "<Path>Materials/burn.efkmat</Path>" TAG(
                Texture, PARAMETER("Noise efk_texture_1 TYPE_T", "<Value>Texture/absent.png</Value>")
                             PARAMETER("MainTex efk_texture_2 TYPE_T", "<Value>Texture/ramps.png</Value>"))
                TAG(Float3,
                    PARAMETER("BaseColor efk_uniform_3 TYPE_U2", TAG(Value, IS(X, 2) IS(Y, 1) IS(Z, 0))))))),
        "");
    assert_string_equal(effect->warnings,
                        "burn.efkmat: a material graph is not run; its main texture and colours are used\n");
    draw_at(10);
    assert_int_equal(texel_of(effect, 2, 1), 0x2010ff80);
    assert_color(first_record().color, 255, 127.5, 0, 255);
}

TEST(a_missing_texture_is_named_and_settings_that_are_not_selected_are_not)
{
    effect = import_effekseer(NODE(COMMON("<ColorTexture>Texture/absent.png</ColorTexture>")), "");
    assert_non_null(strstr(effect->warnings, "absent.png"));
    assert_non_null(look_of(0)->texture);
    draw(
        NODE(COMMON("<NormalTexture>absent.png</NormalTexture>" TAG(MaterialFile, "<Path>absent.efkmat</Path>"))
                 ADVANCED(TAG(AlphaTextureParam, "<Texture>absent.png</Texture>"))
                     DRAWING(TAG(Model, "<Model>absent.efkmodel</Model>"))),
        10);
}

TEST(a_random_hue_stays_saturated)
{
    draw(
        TAG(Node,
            TAG(CommonValues, LIFE TAG(MaxGeneration, IS(Value, 100)) TAG(Generation, AT(GenerationTime, 0.01)))
                DRAWING(TAG(ColorAll, IS(Type, 1) TAG(Random, SPAN(R, 0, 252) AT(B, 204) IS(ColorSpace, 1))))),
        10);
    for (size_t i = 0; i < 100; i++) {
        const mote_record each = mote_batch_record(list->batches, i);
        assert_near(fmax(fmax(each.color[0], each.color[1]), each.color[2]), 204, 1);
        assert_near(fmin(fmin(each.color[0], each.color[1]), each.color[2]), 0, 1);
    }
    assert_near(statistics_at(effect, 10.0 / 60).mean[GREEN], 0.4, 0.1);
}

TEST(a_rings_random_centre_keeps_its_mean_beside_white_edges)
{
    draw(
        TAG(Node,
            TAG(CommonValues, LIFE TAG(MaxGeneration, IS(Value, 300)) TAG(Generation, AT(GenerationTime, 0.01)))
                DRAWING(IS(Type, 4) TAG(Ring, IS(CenterColor, 1) TAG(CenterColor_Random, SPAN(R, 0, 204))))),
        10);
    assert_near(statistics_at(effect, 10.0 / 60).mean[RED] * look_of(0)->mesh.keys[0].middle_color.r, 0.4,
                0.03);
}

TEST(a_child_inherits_the_centre_colour_of_a_ring_that_is_hidden)
{
    draw(NODE(IS(IsRendered, False) DRAWING(IS(Type, 4) TAG(Ring, RGBA(CenterColor_Fixed, 200, 100, 0, 255)))
                  TAG(Children, NODE(COMMON(IS(ColorInheritType, 2))))),
         10);
    assert_int_equal(list->quad_count, 1);
    assert_color(first_record().color, 200, 100, 0, 255);
}

TEST(a_huge_rectangle_of_a_small_picture_makes_a_small_texture)
{
    draw(NODE(COMMON(RAMPS IS(UV, 2)
                         TAG(UVAnimation, TAG(AnimationParams, XY(Size, 1e6, 1e6) IS(FrameCountX, 9))))),
         10);
    const mote_import_file *file = effect->result->files;
    int width, height;
    assert_in_range(mote_image_decode(file->data, file->size, &width, &height, NULL, 0, NULL), 4,
                    128 * 128 * 4);
}

#define FADING_PARENT(binding)                                                                     \
    NODE(IS(IsRendered, False) DRAWING(TAG(ColorAll, IS(Type, 2) TAG(Easing, TAG(End, AT(G, 0))))) \
             TAG(Children, NODE(COMMON(IS(ColorInheritType, binding)))))

TEST(a_child_takes_its_parents_colour_at_birth_or_always)
{
    draw(FADING_PARENT(1), 30);
    assert_color(first_record().color, 255, 255, 255, 255);
    draw(FADING_PARENT(2), 30);
    assert_color(first_record().color, 255, 127.5, 255, 255);
}

/* NOLINTEND(bugprone-macro-parentheses) */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_takes_its_parents_colour_at_birth_or_always),
        cmocka_unit_test(a_child_inherits_the_centre_colour_of_a_ring_that_is_hidden),
        cmocka_unit_test(a_huge_rectangle_of_a_small_picture_makes_a_small_texture),
        cmocka_unit_test(a_rings_random_centre_keeps_its_mean_beside_white_edges),
        cmocka_unit_test(a_random_hue_stays_saturated),
        cmocka_unit_test(each_billboard_mode_keeps_its_part_of_the_rotation),
        cmocka_unit_test(corners_make_a_quad_if_they_are_a_rectangle_and_otherwise_a_mesh),
        cmocka_unit_test(a_rectangle_keeps_its_proportions_under_a_fixed_or_random_scale),
        cmocka_unit_test(corner_colours_go_into_the_texture),
        cmocka_unit_test(an_eased_colour_goes_through_hues_and_is_faded_in_and_out),
        cmocka_unit_test(gradients_and_f_curves_become_a_curve_over_life),
        cmocka_unit_test(a_random_colour_keeps_its_range),
        cmocka_unit_test(a_ring_follows_its_edges_its_angles_and_its_colours),
        cmocka_unit_test(a_ribbon_runs_from_its_oldest_particle_and_between_its_two_edges),
        cmocka_unit_test(a_track_has_three_widths_and_its_colours_across_go_into_the_texture),
        cmocka_unit_test(a_fixed_rectangle_is_cut_out_and_a_scroll_counts_pixels_in_each_frame),
        cmocka_unit_test(an_f_curve_moves_and_scales_the_texture),
        cmocka_unit_test(a_flipbook_plays_once_or_loops_or_goes_back_from_its_starting_frame),
        cmocka_unit_test(a_blend_that_ignores_alpha_is_given_none_and_only_what_is_solid_writes_depth),
        cmocka_unit_test(nodes_are_drawn_by_priority_and_then_in_the_order_of_the_tree_wherever_they_are),
        cmocka_unit_test(the_advanced_settings_become_a_material),
        cmocka_unit_test(a_material_graph_gives_its_main_texture_and_its_colour_and_is_named),
        cmocka_unit_test(a_missing_texture_is_named_and_settings_that_are_not_selected_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
