/* The keys of scatters and foliage. */
#include "effect/format_rows.h"
#include "effect/scatter.h"

#define OWNER mote_scatter
static const mote_row scatter_fields[] = {
    {KEY("count", INT, count), UP_TO_LIMIT(0, MOTE_MAX_MEMBERS), .flags = FIELD_REQUIRED,
     .help = "How many. There are fewer if 16 tries for each do not find room."},
    {KEY("min", VECTOR, min), ANY, .unit = "m", .flags = FIELD_REQUIRED,
     .help = "One corner of the box that they stand in, from the billboard's `position`."},
    {KEY("max", VECTOR, max), ANY, .unit = "m", .flags = FIELD_REQUIRED, .not_below = "min",
     .help = "The opposite corner."},
    {KEY("seed", INT, seed), BETWEEN(0, UINT32_MAX), .help = "Another gives other places."},
    {KEY("spacing", FLOAT, spacing), NOT_NEGATIVE, .unit = "m",
     .help = "The least level distance between two."},
    {POINTER_KEY("density", TEXTURE, density),
     .help = "An image laid over the box, with its top left at `min`. They are as dense as its red times its "
             "alpha."},
    {KEY("columns", INT, columns), UP_TO_LIMIT(0, MOTE_MAX_HEIGHTS), .needs = "heights",
     .help = "The number of heights in a row: at least 2."},
    {ARRAY_KEY("heights", heights, height_count, 1, MOTE_MAX_HEIGHTS), ANY, .unit = "m", .needs = "columns",
     .help = "A grid over the box, in rows along X, which lifts what stands on it."},
};

static bool check_scatter(const void *value, const mote_path *path, mote_error *error)
{
    const mote_scatter *scatter = value;
    return scatter->height_count == 0 || mote_check_grid(scatter->columns, scatter->height_count, path, error);
}

const mote_object mote_format_scatter = {"scatter", "Many copies of a billboard, at random places in a box.",
                                         FIELDS(scatter_fields), .check = check_scatter};
#undef OWNER

#define OWNER mote_variety
static const mote_row variety_fields[] = {
    {KEY("scale", RANGE, scale), NOT_NEGATIVE, .help = "Multiplies width and height."},
    {KEY("width", RANGE, width), NOT_NEGATIVE, .help = "Multiplies the width alone."},
    {KEY("height", RANGE, height), NOT_NEGATIVE, .help = "Multiplies the height alone."},
    {KEY("yaw", RANGE, yaw), ANY, .unit = "degrees", .help = "A turn that is added."},
    {KEY("tint", COLOR, tint), .help = "Each colour is multiplied by one between white and this."},
};
const mote_object mote_format_variety = {"vary", "How the copies in a scatter differ.", FIELDS(variety_fields)};
#undef OWNER

#define OWNER mote_foliage
static const mote_row foliage_fields[] = {
    {KEY("range", FLOAT, range), NOT_NEGATIVE, .unit = "m",
     .help = "None is drawn farther from the eye. With 0, there is no limit."},
    {KEY("thin_from", FLOAT, thin_from), NOT_NEGATIVE, .unit = "m", .needs = "range",
     .help = "They thin out evenly from this distance to `range`. With 0, all reach it."},
    {KEY("fade", FLOAT, fade), NOT_NEGATIVE, .unit = "m", .needs = "range",
     .help = "Each dissolves over this distance before it is gone."},
    {KEY("edge_fade", BOOL, edge_fade),
     .help = "The planes of a cross, and a cap, dissolve as they turn edge-on."},
    {KEY("sway", FLOAT, sway), BETWEEN(0, 1000), .unit = "s/m",
     .help = "A top leans by this share of the height for each m/s of wind, up to one half."},
    {KEY("frequency", FLOAT, frequency), BETWEEN(0, 1000), .unit = "1/s", .help = "Gusts a second."},
    {KEY("breeze", VECTOR, breeze), ANY, .unit = "m/s",
     .help = "Wind of its own, in the effect's space, which adds to the world's."},
};

static bool check_foliage(const void *value, const mote_path *path, mote_error *error)
{
    const mote_foliage *foliage = value;
    return foliage->thin_from <= foliage->range ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "thin_from", 0},
                   "expected a distance of at most \"range\"");
}

const mote_object mote_format_foliage = {"foliage", "How the members of a field sway, and leave the view.",
                                         FIELDS(foliage_fields), .check = check_foliage};
#undef OWNER

enum { MOST_IMAGES = 1 << 14 }; /* that a member's 16 bits can tell apart, beside its mirroring */

const char *mote_field_obstacle(const mote_look *look, const mote_placement *placement)
{
    if (look->blend != MOTE_BLEND_CUTOUT) return "look.blend must be cutout";
    if (look->facing > MOTE_FACING_FIXED && look->facing != MOTE_FACING_IMPOSTOR)
        return "look.facing must be camera, upright, cross, cross_cap, fixed or impostor";
    if (!look->depth_test) return "look.depth_test must be true";
    if (look->layer != 0) return "look.layer must be 0";
    if (look->flipbook.fps > 0 && !look->flipbook.still) return "look.flipbook must not play";
    if (look->flipbook.columns * look->flipbook.rows > MOST_IMAGES)
        return "look.flipbook must have at most 16384 cells";
    if (placement->rotation != 0) return "rotation must be 0";
    return max_float(placement->width, placement->height) > MOTE_MAX_MEMBER_SIZE
               ? "width and height must be at most 65000"
               : NULL;
}

const char *mote_billboard_obstacle(const mote_billboard_def *def)
{
    mote_placement largest = def->placement;
    largest.width *= (float)(def->vary.scale.max * def->vary.width.max);
    largest.height *= (float)(def->vary.scale.max * def->vary.height.max);
    return mote_field_obstacle(&def->look, &largest);
}

bool mote_check_billboard(const void *value, const mote_path *path, mote_error *error)
{
    const mote_billboard_def *def = value;
    bool scattered = billboard_is_scattered(def);
    const char *obstacle = scattered ? mote_billboard_obstacle(def) : "there must be a \"scatter\"";
    if (obstacle && (def->foliage.range > 0 || def->foliage.sway > 0))
        return FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "foliage", 0},
                       "applies only to a field, for which %s", obstacle);
    return !obstacle || def->scatter.count <= MOTE_MAX_BILLBOARDS ||
           FAIL_AT(error, MOTE_ERROR_LIMIT, &(mote_path){path, "scatter", 0},
                   "a count past %d needs a field, for which %s", MOTE_MAX_BILLBOARDS, obstacle);
}
