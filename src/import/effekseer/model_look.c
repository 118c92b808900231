/* Nodes that draw a model, from a file or procedural. */
#include "import/effekseer/colors.h"
#include "import/effekseer/geometry.h"
#include "import/effekseer/model.h"

enum { FROM_FILE, PROCEDURAL, FROM_GAME };

bool mote_efk_convert_model(efk_look *look)
{
    static const char *const sides[] = {"front", "back", "both"};
    importer *imp = look->imp;
    const element *model = mote_efk_find(look->drawing, "Model");
    const int source = read_choice(imp, model, "ModelReference", FROM_FILE, FROM_GAME);
    const char *path = mote_efk_text(model, "Model", "");
    const element *procedural = mote_efk_item(look->node->project, "ProceduralModel/ProceduralModels",
                                              mote_efk_int(imp, model, "Reference", -1));
    mote_efk_put_color(look, mote_efk_find(look->drawing, "ColorAll"), "");
    if (!look->node->is_drawn) return false;
    const char *file = source == FROM_FILE && path[0]       ? mote_efk_model_file(imp, path)
                       : source == PROCEDURAL && procedural ? mote_efk_procedural_file(imp, procedural)
                                                            : NULL;
    if (!file && source != FROM_GAME) return false;
    json_t *mesh = mote_ensure_object(look->json, "mesh");
    mote_put_string(mesh, "type", file ? "model" : "host");
    if (file) {
        mote_put_string(mesh, "model", file);
        mote_put_string(mesh, "sides", sides[read_choice(imp, model, "Culling", 0, 2)]);
    } else {
        mote_put_count(mesh, "id", mote_efk_int(imp, model, "ExternalModelIndex", 0));
        mote_import_warn(
            imp, "its model is one that the game supplies, so it becomes a host mesh for the game to draw");
    }
    put_billboard(look, read_billboard(imp, model, EFK_BILLBOARD_FIXED));
    look->is_model = true;
    return true;
}
