/* The keys of looks, trails and billboards. */
#include "effect/format_rows.h"

#define OWNER mote_cap
static const mote_field cap_fields[] = {
    {POINTER_KEY("texture", TEXTURE, texture),
     .help = "Without it, the built-in top view of the look's texture, or else that texture itself."},
    {KEY("height", FLOAT, height), BETWEEN(0, 1),
     .help = "As a share of the quad's height: 0 at its foot, 1 at its top."},
};
static const mote_object cap = {"cap", "A level quad that covers the view from above.", FIELDS(cap_fields)};
#undef OWNER

static const char *const blends[] = {"alpha", "additive", "cutout", NULL};
static const char *const facings[] = {"camera", "upright",  "cross", "cross_cap",
                                      "fixed",  "velocity", "point", NULL};

#define OWNER mote_look
static const mote_field look_fields[] = {
    {POINTER_KEY("texture", TEXTURE, texture),
     .help =
         "An image file, `builtin:NAME`, or `host:NAME` for one that the game binds. Without it, solid white."},
    {KEY("blend", ENUM, blend), .names = blends,
     .help = "`cutout` is opaque where alpha is at least one half, absent elsewhere, and writes depth."},
    {KEY("facing", ENUM, facing), .names = facings, .help = "How the quad is turned."},
    {KEY("planes", INT, planes), UP_TO_LIMIT(1, MOTE_MAX_PLANES),
     .help = "The number of quads in a cross, spread evenly over 180 degrees."},
    {KEY("turn", BOOL, turn), .help = "A cross turns with the camera."},
    {KEY("face_eye", BOOL, face_eye),
     .help = "Upright quads and turning crosses face the eye's position, not against the way it looks."},
    {KEY("cap", OBJECT, cap), .object = &cap, SETS(cap.enabled),
     .help = "Adds a top quad to `upright` and `cross`. `cross_cap` always has one."},
    {KEY("layer", INT, layer), ANY, .help = "Higher layers draw later."},
    {KEY("depth_test", BOOL, depth_test), .help = "`false` draws over the scene."},
    {KEY("sort", BOOL, sort), .help = "`false` orders the emitter as one item, and draws it oldest first."},
    {KEY("point_scale", VECTOR, point_scale), NOT_NEGATIVE,
     .help = "For `point`: A, B and C of `pixels = viewport height * size / sqrt(A + B * D + C * D * D)`, at "
             "distance D from the eye. With all zero, the size is in pixels."},
    {KEY("point_limits", VECTOR, point_limits), NOT_NEGATIVE, .unit = "pixels", .flags = FIELD_ORDERED,
     .help = "For `point`: the least and the greatest size."},
};
const mote_object mote_format_look = {"look", "How a particle or a billboard is drawn.", FIELDS(look_fields)};
#undef OWNER

#define OWNER mote_trail
static const mote_field trail_fields[] = {
    {KEY("time", DOUBLE, time), BETWEEN(0, 60), .unit = "s", .flags = FIELD_REQUIRED,
     .help = "How far back it reaches."},
    {KEY("segments", INT, segments), UP_TO_LIMIT(1, MOTE_MAX_TRAIL_SEGMENTS),
     .help = "Straight pieces over that time."},
};
const mote_object mote_format_trail = {
    "trail", "A strip behind each particle, through the places where it has been.", FIELDS(trail_fields)};
#undef OWNER

#define OWNER mote_billboard_def
static const mote_field billboard_fields[] = {
    {KEY("position", VECTOR, placement.position), ANY, .unit = "m", .help = "In the effect's space."},
    {KEY("size", FLOAT, placement.width), NOT_NEGATIVE, .unit = "m", .flags = FIELD_SHORTHAND | FIELD_DRAWN,
     .excludes = {"width", "height"},
     .help = "The side of a square quad. A range is drawn once, the same at every load."},
    {KEY("width", FLOAT, placement.width), NOT_NEGATIVE, .unit = "m", .flags = FIELD_DRAWN,
     .help = "Of the quad. A point sprite's size is its width."},
    {KEY("height", FLOAT, placement.height), NOT_NEGATIVE, .unit = "m", .flags = FIELD_DRAWN,
     .help = "Of the quad."},
    {KEY("color", COLOR, placement.color), .help = "Multiplies the texture."},
    {KEY("pivot", VECTOR, placement.pivot), ANY,
     .help = "The point of the quad that sits at `position`: `[0.5, 0.5]` is its centre, `[0.5, 0]` its foot."},
    {KEY("yaw", FLOAT, placement.yaw), ANY, .unit = "degrees",
     .help = "A turn about the vertical, for fixed quads, crosses and caps."},
    {KEY("direction", VECTOR, placement.direction), ANY,
     .help = "For the `velocity` facing: the way that the texture's top points."},
    /* Last, so that mote_format_placement can leave it out. */
    {KEY("look", OBJECT, look), .object = &mote_format_look, .help = "How the quad is drawn."},
};

static void init_billboard(void *value)
{
    *(mote_billboard_def *)value = mote_default_billboard_def();
}

const mote_object mote_format_billboard = {"billboard", "One quad that stays where it is put.",
                                           FIELDS(billboard_fields), .init = init_billboard};
const mote_object mote_format_placement = {.fields = billboard_fields,
                                           .field_count = COUNT_OF(billboard_fields) - 1};
#undef OWNER
