/* Ribbons and tracks, which are both Mote's ribbons. Effekseer's V runs from the oldest particle to the newest.
 */
#include "import/curve.h"
#include "import/effekseer/colors.h"
#include "import/effekseer/geometry.h"

enum { STRETCHED, TILED_BY_PARTICLE, TILED_BY_LENGTH };

enum { CLOCK_OF_OLDEST, CLOCK_OF_STRIP };

static void put_tiling(efk_look *look, json_t *strip)
{
    importer *imp = look->imp;
    const element *tiling = mote_efk_find(look->drawing, "TextureUVType");
    const int type = read_choice(imp, tiling, "Type", STRETCHED, TILED_BY_LENGTH);
    if (type == STRETCHED) return;
    look->is_tiled = true;
    mote_put_string(strip, "tiling", type == TILED_BY_LENGTH ? "length" : "particle");
    if (type == TILED_BY_LENGTH) {
        look->ignores_uv = true;
        mote_put_number(strip, "tile",
                        clamp(mote_efk_number(imp, tiling, "TileLength", 1) * look->node->unit, 0.001, 1e6), 1);
    } else if (mote_efk_int(imp, tiling, "TileEdgeHead", 0) || mote_efk_int(imp, tiling, "TileEdgeTail", 0) ||
               mote_efk_number(imp, tiling, "TileLoopingArea/X", 0) != 0 ||
               mote_efk_number(imp, tiling, "TileLoopingArea/Y", 1) != 1) {
        mote_import_warn(imp, "its tiles have no separate head and tail; each shows the whole texture");
    }
}

/* Effekseer's other clock starts with the strip, and so agrees with the oldest particle's until that dies. */
static bool follows_oldest(const efk_look *look)
{
    importer *imp = look->imp;
    const element *common = mote_efk_find(look->node->xml, "CommonValues");
    const double births = mote_efk_bool(imp, common, "MaxGeneration/Infinite", false)
                              ? HUGE_VAL
                              : mote_efk_number(imp, common, "MaxGeneration/Value", 1);
    return mote_efk_int(imp, look->drawing, "TrailTimeSource", CLOCK_OF_STRIP) == CLOCK_OF_OLDEST ||
           look->node->population >= births / 2;
}

/* Returns NULL if no strip can have two particles. */
static json_t *begin_strip(efk_look *look, const element *xml)
{
    importer *imp = look->imp;
    const element *births = mote_efk_find(look->node->xml, "CommonValues/MaxGeneration");
    if (!mote_efk_bool(imp, births, "Infinite", false) && mote_efk_number(imp, births, "Value", 1) < 2)
        return NULL;
    json_t *strip = mote_ensure_object(look->node->emitter, "strip");
    mote_put_string(look->json, "facing", "ribbon");
    mote_put(strip, "even", json_true());
    if (mote_efk_int(imp, xml, "SplineDivision", 1) > 1) mote_put(strip, "smooth", json_true());
    const bool is_animated = mote_efk_int(imp, look->common, "UV", 0) > 1 || look->advanced;
    if (is_animated && follows_oldest(look)) mote_put(strip, "own_clock", json_true());
    put_tiling(look, strip);
    look->stand_in = "builtin:beam";
    look->flips[1] = true;
    return strip;
}

bool mote_efk_convert_ribbon(efk_look *look)
{
    importer *imp = look->imp;
    const element *ribbon = mote_efk_find(look->drawing, "Ribbon");
    const element *edges = mote_efk_int(imp, ribbon, "Position", 0) == 1 ? ribbon : NULL;
    const double left = mote_efk_number(imp, edges, "Position_Fixed_L", -0.5),
                 right = mote_efk_number(imp, edges, "Position_Fixed_R", 0.5);
    const double width = fmin(fabs(right - left), 1e6);
    mote_efk_put_color(look, ribbon, "ColorAll");
    json_t *strip = width > 1e-6 ? begin_strip(look, ribbon) : NULL;
    if (!strip) return false;
    mote_put(strip, "oriented", json_true());
    if (mote_efk_bool(imp, ribbon, "ViewpointDependent", false)) put_billboard(look, EFK_BILLBOARD_AXIAL);
    if (width != 1) mote_put(strip, "width_along", json_pack("[o]", mote_new_pair(0, width)));
    if (left != -right) mote_put(look->node->emitter, "pivot", mote_new_pair(-fmin(left, right) / width, 0.5));
    look->flips[0] = right < left;
    const color4 colors[2] = {mote_efk_read_fixed_color(imp, mote_efk_find(ribbon, "Color_Fixed_L"), WHITE),
                              mote_efk_read_fixed_color(imp, mote_efk_find(ribbon, "Color_Fixed_R"), WHITE)};
    if (mote_efk_int(imp, ribbon, "Color", 0) == 1)
        mote_efk_tint_corners(look, (color4[4]){colors[0], colors[1], colors[0], colors[1]});
    return true;
}

static bool are_alike(color4 a, color4 b)
{
    for (int i = 0; i < 4; i++)
        if (fabs(a.at[i] - b.at[i]) > 0.004) return false;
    return true;
}

static void put_track_tint(efk_look *look, json_t *strip, const color4 shares[TRACK_COLORS])
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const color4 *across = shares + (row == 1 ? 3 : 0);
            look->tint.at[row][column] = across[column];
            look->has_tint = look->has_tint || !are_alike(across[column], across[1]);
        }
    if (look->has_tint || (are_alike(shares[1], WHITE) && are_alike(shares[4], WHITE))) return;
    look->is_solid = look->is_solid && shares[1].at[3] == 1 && shares[4].at[3] == 1;
    mote_put(strip, "color_along",
             json_pack("[[io][fo][io]]", 0, mote_new_color(shares[1]), 0.5, mote_new_color(shares[4]), 1,
                       mote_new_color(shares[1])));
}

bool mote_efk_convert_track(efk_look *look)
{
    static const char *const color_names[TRACK_COLORS] = {"TrailColorLeft",         "TrailColorCenter",
                                                          "TrailColorRight",        "TrailColorLeftMiddle",
                                                          "TrailColorCenterMiddle", "TrailColorRightMiddle"};
    static const char *const width_names[3] = {"TrackSizeBack_Fixed", "TrackSizeMiddle_Fixed",
                                               "TrackSizeFor_Fixed"};
    const element *track = mote_efk_find(look->drawing, "Track");
    efk_color colors[TRACK_COLORS];
    color4 shares[TRACK_COLORS];
    for (int i = 0; i < TRACK_COLORS; i++)
        mote_efk_read_color(look, mote_efk_find(look->drawing, color_names[i]), "", 1, &colors[i]);
    mote_efk_put_track_colors(look, colors, shares);
    json_t *strip = begin_strip(look, track);
    if (!strip) return false;
    curve widths = {0};
    for (int i = 0; i < 3; i++)
        mote_add_key(&widths, i / 2.0, clamp(mote_efk_number(look->imp, track, width_names[i], 1), 0, 1e6));
    mote_put_curve(strip, "width_along", &widths);
    put_track_tint(look, strip, shares);
    look->flips[0] = true;
    return true;
}
