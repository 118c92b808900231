/* The keys of labels. */
#include "effect/format_rows.h"
#include "label/utf8.h"

/* A label then stays within what floats can place to a pixel. */
#define EMS(low) BETWEEN(low, 10000), .unit = "ems"

#define OWNER mote_icon
static const mote_field icon_fields[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .help = "As a look's. Without it, there is no icon."},
    {KEY("size", FLOAT, width), EMS(0), .flags = FIELD_SHORTHAND, .excludes = {"width", "height"},
     .help = "The side of a square icon."},
    {KEY("width", FLOAT, width), EMS(0), .help = "Of the icon."},
    {KEY("height", FLOAT, height), EMS(0), .help = "Of the icon."},
    {KEY("color", COLOR, color), .help = "Multiplies the texture."},
    {KEY("uv", VECTOR, uv), BETWEEN(0, 1),
     .help = "The part of the texture to show: left, top, right and bottom."},
};
static const mote_object icon = {"icon", "A picture to the left of a label's text.", FIELDS(icon_fields)};
#undef OWNER

#define OWNER mote_bar
static const mote_field bar_fields[] = {
    {KEY("value", FLOAT, value), BETWEEN(0, 1), .help = "How full it is."},
    {KEY("width", FLOAT, width), EMS(0), .help = "Of the whole bar."},
    {KEY("height", FLOAT, height), EMS(0), .help = "Of the whole bar."},
    {KEY("color", COLOR, color), .help = "Of the full part."},
    {KEY("background", COLOR, background), .help = "Of the empty part and the border."},
};
static const mote_object bar = {"bar", "A gauge under a label's text, which fills from the left.",
                                FIELDS(bar_fields)};
#undef OWNER

static const char *const units[] = {"pixels", "metres", NULL};
static const char *const aligns[] = {"left", "center", "right", NULL};

#define OWNER mote_label_def
static const mote_field label_fields[] = {
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "In the effect's space."},
    {KEY("pivot", VECTOR, pivot), BETWEEN(-100, 100),
     .help = "The point of the label that sits at `position`: `[0.5, 0]` is the middle of its foot."},
    {KEY("offset", VECTOR, offset), EMS(-10000), .help = "Moves it right and up on the screen."},
    {KEY("size", FLOAT, size), NOT_NEGATIVE,
     .help = "Of an em, in `unit`. A capital is about 0.7 ems high, and lines are 1.2 apart."},
    {KEY("unit", ENUM, unit), .names = units, .help = "In `metres`, it shrinks with distance."},
    {KEY("pixel_limits", VECTOR, pixel_limits), NOT_NEGATIVE, .unit = "pixels", .flags = FIELD_ORDERED,
     .help = "The least and the greatest em on the screen."},
    {POINTER_KEY("text", STRING, text), .help = "At most 4096 bytes. `\\n` starts a new line."},
    {POINTER_KEY("font", FONT, font),
     .help = "A TrueType or OpenType file. Without it, the built-in font, which has Latin letters."},
    {POINTER_KEY("fallback", FONT, fallback), .help = "Another, for the characters that `font` lacks."},
    {KEY("color", COLOR, color), .help = "Of the text."},
    {KEY("outline", FLOAT, outline), BETWEEN(0, 0.15), .unit = "ems",
     .help = "The thickness of the text's outline."},
    {KEY("outline_color", COLOR, outline_color), .help = "Of that outline."},
    {KEY("wrap", FLOAT, wrap), EMS(0), .help = "Lines break to stay within this width. With 0, only at `\\n`."},
    {KEY("align", ENUM, align), .names = aligns, .help = "Of its lines with each other."},
    {KEY("background", COLOR, background), .help = "Of a rounded plate behind it all."},
    {KEY("icon", OBJECT, icon), .object = &icon, .help = "A picture beside the text, or alone."},
    {KEY("bar", OBJECT, bar), .object = &bar, SETS(bar.enabled), .help = "A gauge under the text, or alone."},
    {KEY("depth_test", BOOL, depth_test), .help = "`false` draws over the scene."},
    {KEY("fog", BOOL, fog), .help = "The game's fog covers it."},
    {KEY("layer", INT, layer), ANY, .help = "Higher layers draw later."},
    {KEY("depth_bias", FLOAT, depth_bias), ANY, .unit = "m",
     .help = "It is tested against the scene as if it were this much nearer."},
    {KEY("range", FLOAT, range), NOT_NEGATIVE, .unit = "m",
     .help = "It fades out over the last fifth of this distance from the eye. With 0, never."},
    {KEY("spread", BOOL, spread), .help = "It moves aside, so that no two labels that spread overlap."},
    {KEY("priority", INT, priority), ANY,
     .help = "For `spread`: higher ones choose their places first, and then nearer ones."},
    {KEY("glide", FLOAT, glide), SECONDS,
     .help = "For `spread`: the time to go most of the way to a new place."},
    {KEY("tether", COLOR, tether), .help = "For `spread`: the colour of a line back to its position."},
    {KEY("delay", DOUBLE, delay), SECONDS, .help = "Before it shows."},
    {KEY("lifetime", DOUBLE, lifetime), SECONDS, .flags = FIELD_FOREVER,
     .help = "How long it then shows. Without it, for ever."},
    {KEY("velocity", VECTOR, velocity), ANY, .unit = "ems/s", .help = "Right and up on the screen."},
    {KEY("acceleration", VECTOR, acceleration), ANY, .unit = "ems/s^2", .help = "Likewise."},
    {KEY("size_over_life", CURVE, size_over_life), NOT_NEGATIVE, .needs = "lifetime",
     .help = "Multiplies the size, after `pixel_limits`."},
    {KEY("color_over_life", COLOR_CURVE, color_over_life), .needs = "lifetime",
     .help = "Multiplies all its colours. Without it, it fades out over the last third of its life."},
};

DEFINE_START(init_label, mote_default_label_def());

static bool check_label(const void *value, const mote_path *path, mote_error *error)
{
    const char *text = ((const mote_label_def *)value)->text;
    if (!text) return true;
    const mote_path at = {path, "text", 0};
    size_t length = strlen(text);
    if (length > MOTE_MAX_TEXT)
        return FAIL_AT(error, MOTE_ERROR_LIMIT, &at, "expected at most %d bytes, not %zu", MOTE_MAX_TEXT,
                       length);
    size_t good = utf8_good_bytes(text);
    return good == length || FAIL_AT(error, MOTE_ERROR_INVALID, &at, "not UTF-8 at byte %zu", good);
}

const mote_object mote_format_label = {
    "label", "Text, an icon and a bar, which face the screen. See [Labels](labels.md).", FIELDS(label_fields),
    START(init_label), .check = check_label};
#undef OWNER
