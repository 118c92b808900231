#include "import/effekseer/draw_order.h"

#include "import/effekseer/approximations.h"
#include "import/effekseer/values.h"

static json_t *look_at(const importer *imp, size_t index)
{
    return json_object_get(json_array_get(imp->emitters, index), "look");
}

static bool needs_order(const json_t *look)
{
    /* A solid model needs no order. A flat cutout does, since it often lies in the plane of other nodes. */
    const bool is_solid =
        has_value(look, "blend", "cutout") && has_value(json_object_get(look, "mesh"), "type", "model");
    return look && !has_value(look, "facing", "none") && !is_solid && !has_value(look, "blend", "distort");
}

/* A stable insertion sort: few nodes have a priority. */
static void sort_by_priority(const importer *imp)
{
    for (size_t i = 1; i < json_array_size(imp->emitters); i++) {
        const double priority = mote_number_at(look_at(imp, i), EFK_PRIORITY_KEY);
        size_t place = i;
        while (place > 0 && mote_number_at(look_at(imp, place - 1), EFK_PRIORITY_KEY) > priority) place--;
        if (place < i && json_array_insert(imp->emitters, place, json_array_get(imp->emitters, i)) == 0)
            json_array_remove(imp->emitters, i + 1);
    }
}

/* Effekseer's distortion bends whatever was drawn before it, and Mote's comes before all that is blended. */
static void note_late_distortions(importer *imp)
{
    bool has_blended = false;
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const json_t *look = look_at(imp, i);
        imp->subject = json_string_value(json_object_get(json_array_get(imp->emitters, i), "name"));
        if (has_blended && has_value(look, "blend", "distort")) mote_efk_approximate(imp, EFK_DISTORTION_ORDER);
        has_blended = has_blended || needs_order(look);
    }
    imp->subject = NULL;
}

void mote_efk_order_emitters(importer *imp)
{
    const size_t count = json_array_size(imp->emitters);
    sort_by_priority(imp);
    note_late_distortions(imp);
    bool order_shows = false;
    for (size_t i = 0; i < count; i++)
        order_shows =
            order_shows || (needs_order(look_at(imp, i)) && !has_value(look_at(imp, i), "blend", "additive"));
    for (size_t i = 0; i < count; i++) {
        json_t *look = look_at(imp, i);
        json_object_del(look, EFK_PRIORITY_KEY);
        if (order_shows && needs_order(look))
            mote_put(look, "sort_group", json_true());
        else
            json_object_del(look, "draw_order");
    }
}
