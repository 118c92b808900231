/* Oriented quads, meshes and ribbons that turn to the camera. */
#include "core/scene.h"

/* 2 wide, 3 high and 4 deep. */
static mote_emitter_def box(mote_billboarding billboard, mote_vec3 angles)
{
    mote_emitter_def def = thrown(V(0, 3, 4));
    def.width = EXACTLY(2);
    def.height = EXACTLY(3);
    def.depth = EXACTLY(4);
    def.orientation.angles = angles;
    def.look.mesh.type = MOTE_MESH_BOX;
    def.look.billboard = billboard;
    return def;
}

/* From +X, so that the screen's right is -Z. */
static mote_record first_record(const mote_emitter_def *def, bool mirrored)
{
    mote_world *world = new_world();
    mote_effect *effect = new_effect(def);
    mote_play_def play_def = mote_default_play_def();
    play_def.mirrored = mirrored;
    mote_play_with(world, effect, &play_def);
    mote_effect_release(effect);
    mote_world_update(world, 0.01);
    const mote_record record = record_at(draw_from(world, V(20, 0, 0), V(0, 0, 0)), 0);
    mote_world_destroy(world);
    return record;
}

TEST(screen_ignores_the_rotation_and_keeps_the_size)
{
    const mote_emitter_def def = box(MOTE_BILLBOARD_SCREEN, V(20, 50, 70));
    const mote_record record = first_record(&def, false);
    assert_vec(record.right, 0, 0, -2, 1e-4);
    assert_vec(record.up, 0, 3, 0, 1e-4);
    assert_vec(record.front, 4, 0, 0, 1e-4);
}

TEST(rolled_keeps_only_the_angle_about_the_front_which_a_mirror_reverses)
{
    const mote_emitter_def def = box(MOTE_BILLBOARD_ROLLED, V(40, 110, 30));
    for (int side = 1; side >= -1; side -= 2) {
        const mote_record record = first_record(&def, side < 0);
        assert_vec(record.right, 0, 2 * 0.5, -2 * sqrt(0.75) * side, 1e-3);
        assert_vec(record.up, 0, 3 * sqrt(0.75), 3 * 0.5 * side, 1e-3);
    }
}

TEST(axial_keeps_the_up_axis_and_velocity_follows_the_motion)
{
    mote_emitter_def def = box(MOTE_BILLBOARD_AXIAL, V(0, 0, 30));
    mote_record record = first_record(&def, false);
    assert_vec(record.up, -3 * 0.5, 3 * sqrt(0.75), 0, 1e-3);
    assert_vec(record.right, 0, 0, -2, 1e-3);
    assert_vec(record.front, 4 * sqrt(0.75), 4 * 0.5, 0, 1e-3);

    def.look.billboard = MOTE_BILLBOARD_VELOCITY;
    record = first_record(&def, false);
    assert_vec(record.up, 0, 3 * 0.6, 3 * 0.8, 1e-3);
    assert_vec(record.right, 0, 2 * 0.8, -2 * 0.6, 1e-3);
}

TEST(an_oriented_ribbon_turns_about_each_particles_up_axis)
{
    mote_emitter_def def = steady(1000, 1);
    def.velocity.min = def.velocity.max = V(0, 5, 0);
    def.look.facing = MOTE_FACING_RIBBON;
    def.look.billboard = MOTE_BILLBOARD_AXIAL;
    def.strip.oriented = true;
    assert_vec(first_record(&def, false).right, 0, 0, -1, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(screen_ignores_the_rotation_and_keeps_the_size),
        cmocka_unit_test(rolled_keeps_only_the_angle_about_the_front_which_a_mirror_reverses),
        cmocka_unit_test(axial_keeps_the_up_axis_and_velocity_follows_the_motion),
        cmocka_unit_test(an_oriented_ribbon_turns_about_each_particles_up_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
