/* What a frame costs the GPU: its pixels, its draw calls, and no compiling. */
#include "gl/viewer.h"

enum { SIDE = 64 };

/* Opaque in a rectangle of each cell of a grid, and clear around it. */
static mote_texture *patch_texture(int cells, int left, int top, int right, int bottom)
{
    static uint8_t rgba[4 * SIDE][4 * SIDE][4];
    uint8_t(*texel)[4] = rgba[0];
    for (int y = 0; y < cells * SIDE; y++)
        for (int x = 0; x < cells * SIDE; x++, texel++) {
            bool inside = x % SIDE >= left && x % SIDE < right && y % SIDE >= top && y % SIDE < bottom;
            memcpy(*texel, (uint8_t[]){255, (uint8_t)(2 * x), (uint8_t)(3 * y), inside ? 255 : 0}, 4);
        }
    return mote_texture_create(rgba, cells * SIDE, cells * SIDE, NULL, NULL);
}

/* A material may draw anywhere on its quad, so it is never trimmed. This one is Mote's own shading. */
static void turn_trimming(bool on)
{
    static const char same[] = "vec4 shade(MoteFragment f) { return f.texel * f.color; }";
    assert_true(mote_gl_set_material(rig.backend, 0, on ? NULL : same, NULL, NULL));
}

static GLuint count_shaded_pixels(mote_camera camera)
{
    GLuint query, count;
    ((PFNGLGENQUERIESPROC)context_find("glGenQueries"))(1, &query);
    ((PFNGLBEGINQUERYPROC)context_find("glBeginQuery"))(GL_SAMPLES_PASSED, query);
    render(camera);
    ((PFNGLENDQUERYPROC)context_find("glEndQuery"))(GL_SAMPLES_PASSED);
    ((PFNGLGETQUERYOBJECTUIVPROC)context_find("glGetQueryObjectuiv"))(query, GL_QUERY_RESULT, &count);
    return count;
}

TEST(a_quad_is_trimmed_to_its_ink_and_two_pixels)
{
    if (rig.kind == CONTEXT_ES) return; /* which cannot count pixels */
    for (int cells = 1; cells <= 4; cells += 3) {
        mote_world_clear(rig.world);
        mote_look look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, patch_texture(cells, 8, 16, 24, 48));
        look.flipbook.columns = look.flipbook.rows = cells;
        put(look, square(VEC(300, 200, 0), 4 * SIDE, WHITE));
        /* Four pixels a texel, half a texel of filtering at each edge, and the margin. */
        assert_near(count_shaded_pixels(mote_camera_pixels(WIDTH, HEIGHT)), (17 * 4 + 4) * (33 * 4 + 4), 450);
    }
    turn_trimming(false);
    assert_int_equal(count_shaded_pixels(mote_camera_pixels(WIDTH, HEIGHT)), 16 * SIDE * SIDE);
    turn_trimming(true);
}

/* A flipbook's ink keeps clear of the next cell, or trimming would take away what bleeds in from that. */
static void put_random_quads(uint32_t seed)
{
    static const mote_facing facings[] = {MOTE_FACING_CAMERA, MOTE_FACING_POINT, MOTE_FACING_FIXED,
                                          MOTE_FACING_CROSS_CAP};
    mote_texture *const textures[2] = {patch_texture(1, 3, 21, 36, 46), patch_texture(3, 22, 21, 36, 46)};
    for (uint32_t i = 0; i < 8; i++) {
        int cells = i < 4 ? 1 : 3;
        mote_look look = look_with(facings[i % 4], seed % 2 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE,
                                   mote_texture_retain(textures[i / 4]));
        look.flipbook.columns = look.flipbook.rows = cells;
        look.point_scale[2] = 1;
        look.lit = (float)(seed % 3 == 0);
        mote_vec3 turns = mote_random_vec3(seed, i, VEC(0, 0, -2), VEC(360, 360, 1.5));
        mote_placement placement = square(mote_random_vec3(seed, i + 8, VEC(-2, -2, -2), VEC(2, 2, 2)),
                                          expf(turns.z), RGBA(1, 1, 1, 0.8));
        placement.height *= i % 3 ? 1 : 0.4f;
        placement.yaw = turns.x;
        placement.rotation = turns.y;
        placement.frame = i;
        placement.flip_x = (seed + i) % 2;
        placement.flip_y = (seed + i) % 3 == 0;
        put(look, placement);
    }
    mote_texture_release(textures[0]);
    mote_texture_release(textures[1]);
}

/* It also holds the plain programs and the rich ones to the same choice of mip level. */
TEST(trimming_changes_no_picture_at_any_size_or_slant)
{
    mote_draw_def lit = mote_default_draw_def();
    lit.lighting = (mote_lighting){
        .ambient = {0.2f, 0.2f, 0.2f}, .sun_color = {0.8f, 0.8f, 0.8f}, .sun_direction = {1, -1, 0}};
    static uint8_t whole[24][224 * 160 * 4];
    for (int trimmed = 0; trimmed < 2; trimmed++) {
        turn_trimming(trimmed);
        for (uint32_t seed = 0; seed < LENGTH(whole); seed++) {
            mote_world_clear(rig.world);
            put_random_quads(seed);
            viewer seer = orbit(conventions[seed % 6], (float)seed * 37, (float)seed * 3, 10);
            seer.width = 224;
            seer.height = 160;
            render_with(camera_of(&seer), &lit);
            int drawn = drawn_patch().count, changed = 0;
            for (size_t i = 0; trimmed && i < sizeof *whole; i++)
                changed += abs(rig.pixels[i] - whole[seed][i]) > 2;
            memcpy(whole[seed], rig.pixels, sizeof *whole);
            assert_true(drawn > 100);
            assert_in_range(changed, 0, 3); /* a pixel on the very edge of a plane */
        }
    }
}

TEST(eight_interleaved_effects_of_100000_particles_take_at_most_eight_calls)
{
    enum { EFFECTS = 8, PARTICLES = 100000 };
    const mote_burst burst = {.count = PARTICLES / EFFECTS};
    for (int i = 0; i < EFFECTS; i++) {
        mote_emitter_def def = mote_default_emitter_def();
        def.bursts = &burst;
        def.burst_count = 1;
        def.shape.type = MOTE_SHAPE_SPHERE;
        def.size = (mote_range){0.005, 0.005};
        def.look = look_with(MOTE_FACING_CAMERA, MOTE_BLEND_ALPHA, flat_texture(WHITE, 4 + i, NULL));
        start(effect_of(&def, 1));
    }
    const mote_draw_list *list = render(mote_camera_look_at(VEC(0, 0, 4), VEC(0, 0, 0), 45, WIDTH, HEIGHT));
    size_t changes = 0;
    for (size_t at = 0; at < list->batches[0].count; at += mote_batch_run(list->batches, at)) changes++;
    assert_int_equal(list->texture_count, EFFECTS);
    assert_true(changes > 1000);
    assert_int_equal(mote_gl_get_stats(rig.backend).quads, PARTICLES);
    assert_in_range(mote_gl_get_stats(rig.backend).draw_calls, 1, 8);
}

/* ---- Compiling ---- */

static struct {
    int compiles, links, array_draws, element_draws;
    bool passes_on;
    GLuint program;
    bool drew[4096]; /* by a program's name */
} seen;

static void APIENTRY compile_shader(GLuint shader)
{
    seen.compiles++;
    gl.CompileShader(shader);
}

static void APIENTRY link_program(GLuint program)
{
    seen.links++;
    gl.LinkProgram(program);
}

static void APIENTRY note_program(GLuint program)
{
    seen.program = program % LENGTH(seen.drew);
    gl.UseProgram(program);
}

/* These two pass on only a few draws, since llvmpipe would take half a minute to compile every program. */
static void APIENTRY draw_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    seen.drew[seen.program] = true;
    if (seen.passes_on && seen.array_draws++ == 0)
        ((PFNGLDRAWARRAYSINSTANCEDPROC)context_find("glDrawArraysInstanced"))(mode, first, count, instances);
}

static void APIENTRY draw_elements(GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei instances)
{
    seen.drew[seen.program] = true;
    if (seen.passes_on && seen.element_draws++ % 4 == 0)
        ((PFNGLDRAWELEMENTSINSTANCEDPROC)context_find("glDrawElementsInstanced"))(mode, count, type, at,
                                                                                  instances);
}

static mote_gl_proc find_watched(const char *name)
{
    if (strcmp(name, "glCompileShader") == 0) return (mote_gl_proc)compile_shader;
    if (strcmp(name, "glLinkProgram") == 0) return (mote_gl_proc)link_program;
    if (strcmp(name, "glUseProgram") == 0) return (mote_gl_proc)note_program;
    if (strcmp(name, "glDrawArraysInstanced") == 0) return (mote_gl_proc)draw_arrays;
    if (strcmp(name, "glDrawElementsInstanced") == 0) return (mote_gl_proc)draw_elements;
    return context_find(name);
}

static void put_swarms(void)
{
    for (int i = 0; i < 6; i++) {
        mote_emitter_def def = mote_default_emitter_def();
        def.rate = 5000;
        def.look = plain(i % 2 ? MOTE_BLEND_CUTOUT : MOTE_BLEND_ADDITIVE);
        def.look.lit = (float)(i / 2 == 1);
        def.look.material = i / 2 == 2 ? 7 : 0;
        start(effect_of(&def, 1));
    }
}

static size_t count_drawing_programs(void)
{
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(seen.drew); i++) count += seen.drew[i];
    return count;
}

TEST(nothing_is_compiled_in_play_and_warming_up_draws_with_every_program)
{
    memset(&seen, 0, sizeof seen);
    use_backend(find_watched, NULL);
    assert_true(
        mote_gl_set_material(rig.backend, 7, "vec4 shade(MoteFragment f) { return f.color; }", NULL, NULL));
    const int compiles = seen.compiles, links = seen.links;
    mote_world_def def = mote_default_world_def();
    def.swarm_from = 5000;
    mote_world_destroy(rig.world);
    rig.world = mote_world_create(&def, NULL);
    put_assortment();
    put_swarms();
    mote_camera camera = mote_camera_pixels(WIDTH, HEIGHT);
    mote_draw_def shading = mote_default_draw_def();
    for (int frame = 0; frame < 4; frame++) {
        shading.linear = frame == 1;
        shading.fog.type = frame == 2 ? MOTE_FOG_EXPONENTIAL : MOTE_FOG_NONE;
        shading.depth_only = frame == 3;
        assert_true(render_with(camera, &shading)->swarm_quad_count > 0);
    }
    assert_true(count_drawing_programs() >= 10);
    seen.passes_on = true;
    assert_true(mote_gl_warm_up(rig.backend));
    read_pixels();
    assert_int_equal(drawn_patch().count, 0);
    assert_int_equal(count_drawing_programs(), links);
    assert_int_equal(seen.compiles, compiles);
    assert_int_equal(seen.links, links);
    use_backend(context_find, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_quad_is_trimmed_to_its_ink_and_two_pixels),
        CASE(trimming_changes_no_picture_at_any_size_or_slant),
        CASE(eight_interleaved_effects_of_100000_particles_take_at_most_eight_calls),
        CASE(nothing_is_compiled_in_play_and_warming_up_draws_with_every_program),
    };
    return RUN(tests);
}
