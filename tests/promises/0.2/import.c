/* A program written against release 0.2, which calls every function of mote-import. */
#include "../0.1/expect.h"

#include <mote/import.h>
#include <mote/mote.h>

/* One particle, which moves 0.1 units in each frame. */
static const char project[] =
    "<EffekseerProject><Root><Children><Node><Name>dart</Name>"
    "<LocationValues><Type>1</Type><PVA><Velocity><X><Center>0.1</Center><Max>0.1</Max><Min>0.1</Min></X>"
    "</Velocity></PVA></LocationValues></Node></Children></Root>"
    "<ToolVersion>1.70</ToolVersion><Version>3</Version></EffekseerProject>";

int main(void)
{
    EXPECT(strcmp(mote_import_format_of("Dart.EFKPROJ")->name, "Effekseer") == 0);
    EXPECT(mote_import_format_at(0)->extension[0] == '.' && !mote_import_format_at(1000));
    mote_error error;
    mote_import_def def = mote_default_import_def();
    def.data = project;
    def.size = strlen(project);
    mote_import_result *result = mote_import(&def, &error);
    expect(result, error.message, __FILE__, __LINE__);
    EXPECT(strstr(result->json, "\"dart\"") && result->file_count == 0 && !result->is_2d);
    mote_preview preview;
    mote_effect *effect = mote_import_create_effect(result, &preview, &error);
    mote_import_result_destroy(result);

    mote_world *world = mote_world_create(NULL, &error);
    const mote_instance instance = mote_play(world, effect, (mote_vec3){0, 0, 0});
    mote_particle dart;
    EXPECT(mote_world_update(world, 0.5));
    EXPECT(mote_get_particles(world, instance, mote_effect_find_emitter(effect, "dart"), &dart, 1) == 1);
    EXPECT_NEAR(dart.velocity.x, 6);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
