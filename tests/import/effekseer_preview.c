/* The preview of an imported Effekseer effect frames what is drawn, at a time when it shows. */
#include "import/fixture.h"

#define SCALED(x, y, z) \
    "<ScalingValues><Fixed><Scale><X>" #x "</X><Y>" #y "</Y><Z>" #z "</Z></Scale></Fixed></ScalingValues>"
#define BALL                                                                                                   \
    "<DrawingValues><Type>5</Type><Model><ModelReference>1</ModelReference><Reference>0</Reference></Model></" \
    "DrawingValues>"
#define MODELS                                                                                  \
    "<ProceduralModel><ProceduralModels><Ball><Shape><Radius>3</Radius><DepthMin>-3</DepthMin>" \
    "<DepthMax>3</DepthMax></Shape></Ball></ProceduralModels></ProceduralModel>"

static mote_vec3 eye_from_target(const imported *effect)
{
    const mote_vec3 eye = effect->preview.eye, target = effect->preview.target;
    return (mote_vec3){eye.x - target.x, eye.y - target.y, eye.z - target.z};
}

/* A ball just fits a view of 45 degrees from its radius over sin(22.5). */
static void assert_frames_ball(const imported *effect)
{
    const mote_vec3 back = eye_from_target(effect);
    assert_near(hypotf(back.y, back.z) * sin(22.5 * DEGREE) / 3, 1.15, 0.15);
    assert_near(back.x, 0, 0);
}

TEST(a_mesh_is_framed_by_its_vertices_and_not_by_its_size)
{
    assert_frames_ball(import_effekseer("<Node>" BALL "</Node>", MODELS));
}

TEST(neither_an_unseen_node_nor_a_tint_over_the_screen_is_framed)
{
    assert_frames_ball(import_effekseer("<Node>" BALL "</Node><Node>" SCALED(99, 99, 1) "</Node><Node>" SCALED(
                                            50, 50, 50) "<DrawingValues><Type>0</Type></DrawingValues></Node>",
                                        MODELS));
}

TEST(a_beam_along_z_is_seen_from_the_side)
{
    const mote_vec3 back = eye_from_target(import_effekseer("<Node>" SCALED(1, 1, 9) BALL "</Node>", MODELS));
    assert_true(back.x > back.z && back.z > 0);
}

TEST(a_late_dark_flash_gets_its_time_and_a_light_background)
{
    const imported *effect = import_effekseer("<Node><CommonValues><Life><Min>15</Min><Max>15</Max></"
                                              "Life><Generation><GenerationTimeOffset><Min>120</Min>"
                                              "<Max>120</Max></GenerationTimeOffset></Generation></"
                                              "CommonValues><DrawingValues><ColorAll><Fixed><R>0</R>"
                                              "<G>0</G><B>0</B></Fixed></ColorAll></DrawingValues></Node>",
                                              "");
    assert_near(effect->preview.time, 2.125, 0.125);
    assert_true(effect->preview.background.r > 0.5f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_is_framed_by_its_vertices_and_not_by_its_size),
        cmocka_unit_test(neither_an_unseen_node_nor_a_tint_over_the_screen_is_framed),
        cmocka_unit_test(a_beam_along_z_is_seen_from_the_side),
        cmocka_unit_test(a_late_dark_flash_gets_its_time_and_a_light_background),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
