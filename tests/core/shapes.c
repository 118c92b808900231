/* How birth values are spread. */
#include "core/scene.h"

TEST(a_cone_of_no_spread_follows_its_axis)
{
    const mote_vec3 axes[] = {{1, 0.01f, 0.01f}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0},
                              {0, -1, 0},        {0, 0, 1}, {0, 0, -5}};
    mote_world *world = new_world();
    for (size_t i = 0; i < LENGTH(axes); i++) {
        mote_emitter_def def = burst_of(1);
        def.velocity.direction = axes[i];
        def.velocity.speed = EXACTLY(2);
        mote_instance instance = play(world, &def);
        mote_world_update(world, 0.1);
        double factor = 2 / LENGTH_OF(axes[i]);
        assert_vec(only_particle(world, instance).velocity, axes[i].x * factor, axes[i].y * factor,
                   axes[i].z * factor, 1e-6);
    }
    mote_world_destroy(world);
}

/* Four standard deviations of a share of 40,000 is at most 0.01. */
enum { SAMPLES = 40000 };

static crowd sample(mote_world *world, const mote_emitter_def *def)
{
    mote_instance instance = play(world, def);
    mote_world_update(world, 1e-6);
    crowd all = look_at(world, instance);
    assert_int_equal(all.count, SAMPLES);
    return all;
}

TEST(a_ball_is_filled_evenly)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape.type = MOTE_SHAPE_SPHERE;
    crowd all = sample(world, &def);
    double inner = 0, in_octant = 0, in_slab = 0;
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        assert_true(LENGTH_OF(p) <= 1.000001);
        inner += LENGTH_OF(p) < 0.5;
        in_octant += p.x > 0 && p.y < 0 && p.z > 0;
        in_slab += fabs(p.z) < 0.5;
    }
    assert_near(inner / SAMPLES, 0.125, 0.007);
    assert_near(in_octant / SAMPLES, 0.125, 0.007);
    assert_near(in_slab / SAMPLES, 11 / 16.0, 0.01);
    mote_world_destroy(world);
}

/* Seen along its axis, a narrow cone's directions fill a disc. */
TEST(a_cone_is_filled_evenly)
{
    const double spreads[] = {2, 60, 180};
    mote_world *world = new_world();
    for (size_t k = 0; k < LENGTH(spreads); k++) {
        mote_emitter_def def = burst_of(SAMPLES);
        def.velocity.spread = (float)spreads[k];
        def.velocity.speed = EXACTLY(1);
        crowd all = sample(world, &def);
        double angle = spreads[k] * PI / 180, inner = 0, in_quadrant = 0;
        for (size_t i = 0; i < all.count; i++) {
            mote_vec3 v = all.at[i].velocity;
            assert_near(LENGTH_OF(v), 1, 1e-5);
            assert_true(v.y >= cos(angle) - 1e-6);
            inner += v.y > cos(angle / 2);
            in_quadrant += v.x > 0 && v.z > 0;
        }
        assert_near(inner / SAMPLES, (1 - cos(angle / 2)) / (1 - cos(angle)), 0.01);
        assert_near(in_quadrant / SAMPLES, 0.25, 0.01);
    }
    mote_world_destroy(world);
}

TEST(each_value_is_even_and_drawn_on_its_own)
{
    enum { VALUES = 13 };
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .max = {1, 1, 1}};
    def.velocity.max = V(1, 1, 1);
    def.color.min = (mote_color){0, 0, 0, 0};
    def.width = def.height = (mote_range){0, 1};
    def.lifetime = (mote_range){1, 2};
    crowd all = sample(world, &def);
    double both_low[VALUES][VALUES] = {{0}};
    for (size_t i = 0; i < all.count; i++) {
        mote_particle p = all.at[i];
        const double values[VALUES] = {p.position.x, p.position.y, p.position.z,  p.velocity.x, p.velocity.y,
                                       p.velocity.z, p.color.r,    p.color.g,     p.color.b,    p.color.a,
                                       p.width,      p.height,     p.lifetime - 1};
        for (int a = 0; a < VALUES; a++)
            for (int b = 0; b < VALUES; b++) both_low[a][b] += values[a] < 0.5 && values[b] < 0.5;
    }
    for (int a = 0; a < VALUES; a++)
        for (int b = 0; b < VALUES; b++) assert_near(both_low[a][b] / SAMPLES, a == b ? 0.5 : 0.25, 0.01);
    mote_world_destroy(world);
}

TEST(random_numbers_keep_to_their_bounds)
{
    double sum = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        mote_vec3 v = mote_random_vec3(7, i, V(-1, 5, 3), V(1, 6, 2));
        assert_true(v.x >= -1 && v.x <= 1 && v.y >= 5 && v.y <= 6 && v.z == 3);
        sum += mote_random_float(7, i, 2, 4);
    }
    assert_near(sum / SAMPLES, 3, 0.012);
    assert_near(mote_random_float(1, 2, 5, 5), 5, 0);
}

/* The share of births within `radius` of the X axis, and that with x below `x`. Every one is checked by
 * `inside`. */
static mote_vec2 shares_of(mote_shape shape, double radius, double x, bool (*inside)(double x, double radius))
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape = shape;
    def.shape.axis = V(3, 0, 0);
    crowd all = sample(world, &def);
    double within = 0, below = 0, in_quadrant = 0;
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        assert_true(inside(p.x, hypot(p.y, p.z)));
        within += hypot(p.y, p.z) < radius;
        below += p.x < x;
        in_quadrant += p.y > 0 && p.z < 0;
    }
    assert_near(in_quadrant / SAMPLES, 0.25, 0.01);
    mote_world_destroy(world);
    return (mote_vec2){(float)(within / SAMPLES), (float)(below / SAMPLES)};
}

#define REGION(name, condition)          \
    static bool name(double x, double r) \
    {                                    \
        return condition;                \
    }
#define E 1e-5

REGION(in_disc, fabs(x) < E && r < 1 + E)
REGION(on_rim, fabs(x) < E && fabs(r - 1) < E)
REGION(in_ring, fabs(x) < E && r < 1 + E && r > 0.5 - E)
REGION(in_cone, x < 2 + E && r < x / 2 + E)
REGION(on_cone, x < 2 + E && fabs(r - x / 2) < E)
REGION(in_dome, x > -E && hypot(x, r) < 1 + E)
REGION(on_dome, x > -E && fabs(hypot(x, r) - 1) < E)
REGION(on_sphere, fabs(hypot(x, r) - 1) < E)

static mote_shape round_shape(mote_shape_type type, bool surface)
{
    return (mote_shape){.type = type, .radius = 1, .inner_radius = 0.5f, .length = 2, .surface = surface};
}

TEST(round_shapes_are_filled_evenly)
{
    assert_near(shares_of(round_shape(MOTE_SHAPE_DISC, false), 0.5, 0, in_disc).x, 0.25, 0.01);
    assert_near(shares_of(round_shape(MOTE_SHAPE_DISC, true), 0.99, 0, on_rim).x, 0, 0);
    assert_near(shares_of(round_shape(MOTE_SHAPE_RING, false), 0.75, 0, in_ring).x, (0.5625 - 0.25) / 0.75,
                0.01);
    mote_vec2 cone = shares_of(round_shape(MOTE_SHAPE_CONE, false), 0.5, 1, in_cone);
    assert_near(cone.x, 0.5, 0.01);
    assert_near(cone.y, 0.125, 0.007);
    assert_near(shares_of(round_shape(MOTE_SHAPE_CONE, true), 0, 1, on_cone).y, 0.25, 0.01);
    assert_near(shares_of(round_shape(MOTE_SHAPE_HEMISPHERE, false), 0, 0.5, in_dome).y, 11 / 16.0, 0.01);
    assert_near(shares_of(round_shape(MOTE_SHAPE_HEMISPHERE, true), 0, 0.3, on_dome).y, 0.3, 0.01);
    assert_near(shares_of(round_shape(MOTE_SHAPE_SPHERE, true), 0, 0.5, on_sphere).y, 0.75, 0.01);
}

TEST(a_line_and_a_boxs_faces_are_filled_evenly)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape = (mote_shape){.type = MOTE_SHAPE_LINE, .from = {4, 0, 1}, .to = {0, 8, 1}};
    crowd all = sample(world, &def);
    double first_quarter = 0, on_face[3] = {0};
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].position.x, 4 - all.at[i].position.y / 2, 1e-5);
        first_quarter += all.at[i].position.y < 2;
    }
    assert_near(first_quarter / SAMPLES, 0.25, 0.01);

    def.shape = (mote_shape){.type = MOTE_SHAPE_BOX, .max = {1, 2, 3}, .surface = true};
    all = sample(world, &def);
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        assert_true(p.x == 0 || p.y == 0 || p.z == 0 || p.x == 1 || p.y == 2 || p.z == 3);
        on_face[0] += p.x == 0;
        on_face[1] += p.y == 2;
        on_face[2] += p.z == 0;
    }
    assert_vec(V((float)on_face[0], (float)on_face[1], (float)on_face[2]), SAMPLES * 6 / 22.0,
               SAMPLES * 3 / 22.0, SAMPLES * 2 / 22.0, SAMPLES * 0.01);
    mote_world_destroy(world);
}

TEST(a_mesh_is_filled_by_area_and_throws_along_its_normals)
{
    const mote_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 3}};
    const mote_triangle triangles[] = {{0, 0, 1}, {0, 1, 2}, {0, 2, 3}, {3, 3, 3}};
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.shape = (mote_shape){.type = MOTE_SHAPE_MESH,
                             .vertices = vertices,
                             .vertex_count = 4,
                             .triangles = triangles,
                             .triangle_count = 4};
    def.velocity.radial = EXACTLY(2);
    crowd all = sample(world, &def);
    double on_first = 0, near_tip = 0;
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        bool first = all.at[i].velocity.z > 1;
        assert_vec(all.at[i].velocity, first ? 0 : 2, 0, first ? 2 : 0, 1e-6);
        assert_true(p.x >= 0 && p.y >= 0 && p.z >= 0 && p.x + p.y + p.z / 3 < 1 + E && (first ? p.z : p.x) < E);
        on_first += first;
        near_tip += p.z > 1.5;
    }
    assert_near(on_first / SAMPLES, 0.25, 0.01);
    assert_near(near_tip / SAMPLES, 0.75 / 4, 0.01);
    mote_world_destroy(world);
}

TEST(radial_velocity_points_outward_and_from_a_point_any_way)
{
    mote_world *world = new_world();
    mote_emitter_def def = burst_of(SAMPLES);
    def.velocity.radial = EXACTLY(3);
    crowd all = sample(world, &def);
    double steep = 0;
    for (size_t i = 0; i < all.count; i++) steep += all.at[i].velocity.y > 1.5;
    assert_near(steep / SAMPLES, 0.25, 0.01);

    def.shape = round_shape(MOTE_SHAPE_RING, false);
    all = sample(world, &def);
    for (size_t i = 0; i < all.count; i++) {
        mote_dvec3 p = all.at[i].position;
        assert_vec(all.at[i].velocity, 3 * p.x / LENGTH_OF(p), 0, 3 * p.z / LENGTH_OF(p), 1e-4);
    }
    mote_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_of_no_spread_follows_its_axis),
        cmocka_unit_test(a_ball_is_filled_evenly),
        cmocka_unit_test(a_cone_is_filled_evenly),
        cmocka_unit_test(each_value_is_even_and_drawn_on_its_own),
        cmocka_unit_test(random_numbers_keep_to_their_bounds),
        cmocka_unit_test(round_shapes_are_filled_evenly),
        cmocka_unit_test(a_line_and_a_boxs_faces_are_filled_evenly),
        cmocka_unit_test(a_mesh_is_filled_by_area_and_throws_along_its_normals),
        cmocka_unit_test(radial_velocity_points_outward_and_from_a_point_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
