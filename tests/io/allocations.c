/* Each of Mote's own allocations fails in turn, from loading a file to drawing it. */
#include "io/game.h"

/* Stops at the first call that fails. */
static bool play_and_draw(game *playing)
{
    mote_world *world = playing->world;
    if (!populate(playing)) return false;
    for (int frame = 0; frame < 4; frame++)
        if (!mote_move(world, playing->instance, mote_transform_at(V((float)frame, 0, 0))) ||
            !mote_world_update(world, 0.1) || !mote_world_draw_list(world, &playing->camera))
            return false;
    mote_pick pick;
    return mote_world_pick(world, &playing->camera, mote_camera_ray(&playing->camera, 320, 240), INFINITY,
                           &pick) &&
           mote_add_particles(world, playing->instance, 1, 500, NULL, NULL) == 500 &&
           mote_label_set_text(world, playing->label, "Yo, a longer text") &&
           mote_seek(world, playing->instance, 0.3) && mote_reset(world, playing->instance) &&
           mote_world_draw_list(world, &playing->camera);
}

TEST(every_failure_is_an_error_leaks_nothing_and_leaves_the_world_usable)
{
    for (size_t turn = 1;; turn++) {
        ledger book = {.fail_at = turn};
        mote_world_def def = mote_default_world_def();
        def.allocator = ledger_allocator(&book);
        mote_error error;
        game playing = {.effect = load_everything(def.allocator, &error)};
        if (playing.effect) playing.world = mote_world_create(&def, &error);
        const bool played = playing.world && play_and_draw(&playing), reached = book.allocations >= turn;
        if (played == reached)
            fail_msg("allocation %zu of %zu: %s", turn, book.allocations,
                     played ? "no error" : "an error with no cause");
        if (reached)
            assert_int_equal((playing.world ? mote_world_error(playing.world) : &error)->code,
                             MOTE_ERROR_MEMORY);
        book.fail_at = 0;
        if (playing.world) {
            assert_true(populate(&playing));
            assert_healthy(&playing);
        }
        mote_world_destroy(playing.world);
        mote_effect_release(playing.effect);
        assert_int_equal(book.bytes, 0);
        if (reached) continue;
        assert_true(turn > 60);
        break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failure_is_an_error_leaks_nothing_and_leaves_the_world_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
