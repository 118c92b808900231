/* The keys at an effect file's top level. Defaults are in none of the tables: they come from the mote_default_
 * functions. */
#include "effect/format_rows.h"

#define OWNER mote_child
static const mote_field child_fields[] = {
    {POINTER_KEY("file", EFFECT, effect), .flags = FIELD_REQUIRED, .help = "The effect to play."},
    {KEY("position", VECTOR, position), ANY, .unit = "m", .help = "In this effect's space."},
};
const mote_object mote_format_child = {"child", "Another effect that plays as part of this one.",
                                       FIELDS(child_fields)};
#undef OWNER

#define OWNER mote_detail
static const mote_field detail_fields[] = {
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m",
     .help = "The whole effect stays this near its position. While that ball is out of view, it is updated "
             "four times a second, in coarse steps. With 0 it is always updated."},
    {KEY("thin_from", FLOAT, thin_from), NOT_NEGATIVE, .unit = "m",
     .help = "Births start to thin out this far from the viewer."},
    {KEY("thin_to", FLOAT, thin_to), NOT_NEGATIVE, .unit = "m",
     .help = "There are none this far away. It is above `thin_from`, or both are 0 and births never thin out."},
};

static bool check_detail(const void *value, const mote_path *path, mote_error *error)
{
    const mote_detail *given = value;
    if (given->thin_to > given->thin_from || given->thin_from == 0) return true;
    mote_phrase cause = {"expected more than "};
    mote_say_number(&cause, (double)given->thin_from);
    mote_say(&cause, " (thin_from), not ");
    mote_say_number(&cause, (double)given->thin_to);
    const mote_path at = {path, "thin_to", 0};
    return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "%s", cause.text);
}

static const mote_object detail = {
    "detail", "How an effect saves work once the world has a viewer. Distances scale with the instance.",
    FIELDS(detail_fields), .check = check_detail};
#undef OWNER

#define OWNER mote_preview
static const mote_field preview_fields[] = {
    {KEY("eye", VECTOR, eye), ANY, .unit = "m", SETS(has_eye),
     .help = "Where the camera is. Without it, tools frame the effect."},
    {KEY("target", VECTOR, target), ANY, .unit = "m", SETS(has_target), .help = "The point that it looks at."},
    {KEY("up", VECTOR, up), ANY, .flags = FIELD_NOT_ZERO, SETS(has_up),
     .help = "The way to the picture's top."},
    {KEY("fov", FLOAT, fov), BETWEEN(0.001, 179.9), .unit = "degrees", SETS(has_fov),
     .help = "The vertical field of view. Without it, 45."},
    {KEY("background", COLOR, background), SETS(has_background),
     .help = "Behind everything. Without it, black."},
};

static bool check_preview(const void *value, const mote_path *path, mote_error *error)
{
    const mote_preview *view = value;
    if (!view->has_eye) return true;
    if (view->eye.x != view->target.x || view->eye.y != view->target.y || view->eye.z != view->target.z)
        return true;
    const mote_path at = {path, view->has_target ? "target" : "eye", 0};
    return FAIL_AT(error, MOTE_ERROR_INVALID, &at, "expected a point other than %s",
                   view->has_target ? "\"eye\"" : "the origin, which is the target by default");
}

static const mote_object preview = {"preview", "How tools show the effect. It changes nothing in a game.",
                                    FIELDS(preview_fields), .check = check_preview};
#undef OWNER

static const char *const axes[] = {"y", "z", NULL};

#define OWNER mote_effect_file
static const mote_field file_fields[] = {
    {POINTER_KEY("$schema", STRING, schema),
     .help = "Tells a text editor where the JSON Schema is. Mote ignores it."},
    {KEY("mote", INT, version), BETWEEN(1, MOTE_FORMAT_VERSION), .flags = FIELD_REQUIRED,
     .help = "The format's version."},
    {POINTER_KEY("description", STRING, description), .help = "A note for people."},
    {KEY("up", ENUM, def.up), .names = axes,
     .help =
         "The axis that is up. Children must have the same. A world with the other axis up turns the effect."},
    {LIST_KEY("emitters", def.emitters, def.emitter_count, mote_format_emitter, MOTE_MAX_EMITTERS),
     .help = "Sources of particles."},
    {LIST_KEY("billboards", def.billboards, def.billboard_count, mote_format_billboard, MOTE_MAX_BILLBOARDS),
     .help = "Quads that stay put."},
    {LIST_KEY("labels", def.labels, def.label_count, mote_format_label, MOTE_MAX_LABELS),
     .help = "Name plates, icons, bars and floating numbers."},
    {LIST_KEY("children", def.children, def.child_count, mote_format_child, MOTE_MAX_CHILDREN),
     .help = "Other effects."},
    {LIST_KEY("parameters", def.parameters, def.parameter_count, mote_format_parameter, MOTE_MAX_PARAMETERS),
     .help = "Numbers for the game to set."},
    {KEY("detail", OBJECT, def.detail), .object = &detail,
     .help = "Less work when far away or unseen. Ignored in a child."},
    {KEY("priority", INT, def.priority), ANY,
     .help = "In a full world, its births take the place of the oldest particles of lower priority. Ignored in "
             "a child."},
    {KEY("essential", BOOL, def.essential),
     .help =
         "It matters to play: it always has full detail, and never gives up a particle. Ignored in a child."},
    {KEY("preview", OBJECT, preview), .object = &preview, .help = "The camera and background for tools."},
};

static void init_file(void *value)
{
    *(mote_effect_file *)value = (mote_effect_file){
        .version = MOTE_FORMAT_VERSION,
        .def = mote_default_effect_def(),
        .preview = {.eye = {0, 0, 10}, .up = {0, 1, 0}, .fov = 45, .background = {0, 0, 0, 1}}};
}

static bool check_file(const void *value, const mote_path *path, mote_error *error)
{
    (void)path; /* it is the root */
    return mote_check_links(&((const mote_effect_file *)value)->def, error);
}

const mote_object mote_format_file = {"effect", "A Mote effect: anything from a single spark to a whole scene.",
                                      FIELDS(file_fields), .init = init_file, .check = check_file};
#undef OWNER
