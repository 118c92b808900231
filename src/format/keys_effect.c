/* The keys at an effect file's top level. No table holds defaults: they come from the mote_default_ calls. */
#include "format/row_macros.h"

#define OWNER mote_child
static const mote_row child_rows[] = {
    {POINTER_KEY("file", EFFECT, effect), .flags = KEY_REQUIRED,
     .help = "The path of the effect file to play, relative to this file."},
    {KEY("position", VECTOR, position), ANY, .unit = "m",
     .help = "Where the child effect is placed, relative to this effect."},
    {KEY("rotation", VECTOR, rotation), BETWEEN(-1e6, 1e6), .unit = "degrees",
     .help = "Turns the child about X, Y and Z, which apply in the order Z, X, Y. Try `[0, 90, 0]`."},
    {KEY("scale", FLOAT, scale), BETWEEN(0, 1000),
     .help = "Multiplies all of the child's lengths. 0 counts as 1. Try 0.5."},
    {KEY("delay", DOUBLE, delay), SECONDS, .help = "How long after this effect the child starts."},
};
const mote_object mote_format_child = {"child", "Another effect file that plays as part of this one.",
                                       ROWS(child_rows)};
#undef OWNER

#define OWNER mote_detail
static const mote_row detail_rows[] = {
    {KEY("radius", FLOAT, radius), NOT_NEGATIVE, .unit = "m",
     .help = "The radius of a sphere that holds the whole effect. While that sphere is out of view, and no "
             "moving collider is near, the effect sleeps: it is updated four times a second, in coarse steps. "
             "0 never sleeps. Try 3 for a campfire."},
    {KEY("thin_from", FLOAT, thin_from), NOT_NEGATIVE, .unit = "m",
     .help = "The distance from the viewer at which the effect starts to emit fewer particles. Try 30."},
    {KEY("thin_to", FLOAT, thin_to), NOT_NEGATIVE, .unit = "m",
     .help = "The distance from the viewer at which the effect emits no particles at all. It must be above "
             "`thin_from`; with both at 0, the effect never thins out. Try 80."},
};

static bool check_detail(const void *value, const mote_path *path, mote_error *error)
{
    const mote_detail *given = value;
    if (given->thin_to > given->thin_from || given->thin_from == 0) return true;
    return INVALID_KEY(path, "thin_to", "expected more than %s (thin_from), not %s",
                       NUMBER_TEXT(given->thin_from), NUMBER_TEXT(given->thin_to));
}

static const mote_object detail = {
    "detail",
    "Level of detail: how the effect saves CPU time when it is far away or out of view. It applies once the "
    "game has set the world's viewer. Distances scale with the instance. Emitters that report events always "
    "keep full detail.",
    ROWS(detail_rows), .check = check_detail};
#undef OWNER

static const char *const scenes[] = {"auto", "none", "floor", "courtyard", "wall", NULL};
static const char *const figures[] = {"none", "bystander", "wearer", "fighter", "target", NULL};
static const char *const motions[] = {"auto", "none", "swing", "circle", NULL};

#define OWNER mote_preview
static const mote_row preview_rows[] = {
    {KEY("eye", VECTOR, eye), ANY, .unit = "m", SETS(has_eye),
     .help = "The position of the preview camera. If left out, the camera is placed to fit the effect. Try "
             "`[0, 2, 8]`."},
    {KEY("target", VECTOR, target), ANY, .unit = "m", SETS(has_target),
     .help = "The point that the preview camera looks at. Try `[0, 1, 0]`."},
    {KEY("up", VECTOR, up), ANY, .flags = KEY_NOT_ZERO, SETS(has_up),
     .help = "The direction that points to the top of the preview picture."},
    {KEY("fov", FLOAT, fov), BETWEEN(0.001, 179.9), .unit = "degrees", SETS(has_fov),
     .help = "The preview camera's vertical field of view. If left out, 45."},
    {KEY("background", COLOR, background), SETS(has_background),
     .help = "The colour behind the effect in the preview. If left out, black."},
    {KEY("scene", ENUM, scene), .names = scenes,
     .help =
         "The scenery that the preview puts around the effect, for distortion, soft edges, lights and "
         "`collision.world` to act on. A `wall` is a `floor` with a flat wall, and a `courtyard` one with a "
         "round wall far behind. `auto` is a courtyard for an effect with distortion or an intersection glow, "
         "a floor under any other that has a `figure`, and otherwise `none`."},
    {KEY("floor", FLOAT, floor), ANY, .unit = "m", SETS(has_floor),
     .help = "The height of the scenery's floor. If left out, 0, though an `auto` scene lowers it to clear an "
             "effect that is centred on the origin and has no intersection glow."},
    {KEY("wall", FLOAT, wall), ANY, .unit = "m",
     .help = "How far behind the origin the `wall` scene's wall stands. Try 0.5 for sparks that hit it."},
    {KEY("figure", ENUM, figure), .names = figures,
     .help =
         "A mannequin 1.8 m tall, which particles collide with. A `bystander` stands beside the effect and a "
         "`wearer` at its origin. A `fighter` swings a blade that carries the effect. A `target` has a point "
         "parameter put on its chest: the one called `target`, or else the last."},
    {KEY("figure_position", VECTOR, figure_position), ANY, .unit = "m", SETS(has_figure_position),
     .help = "Where the figure's feet are. If left out, a `target` stands under its point parameter. Try "
             "`[4, 0, 0]`."},
    {KEY("daylight", FLOAT, daylight), BETWEEN(0, 1),
     .help = "The strength of the sun and the sky, on the scenery and on lit meshes. Try 0.1 for a night in "
             "which the effect's own lights stand out."},
    {KEY("motion", ENUM, motion), .names = motions,
     .help = "How the preview moves the effect: in a sword's `swing` about its origin, or "
             "around a `circle` 3 m across. With a `fighter`, the swing is that of its blade. `auto` is a "
             "swing for a fighter or an effect with the `sweep` facing, and otherwise `none`."},
    {KEY("bloom", FLOAT, bloom), BETWEEN(0, 4),
     .help =
         "Above 0, the preview is drawn as in an HDR game: in linear light, tone-mapped, and with a glow of "
         "this strength around `brightness` above 1. Try 0.6."},
    {KEY("time", FLOAT, time), BETWEEN(0, 1000), .unit = "s",
     .help = "The moment that `mote render` shows in a still picture, unless it is given `--time`. Try 0.2 for "
             "a hit."},
};

static bool check_preview(const void *value, const mote_path *path, mote_error *error)
{
    const mote_preview *view = value;
    if (!view->has_eye) return true;
    if (view->eye.x != view->target.x || view->eye.y != view->target.y || view->eye.z != view->target.z)
        return true;
    return INVALID_KEY(path, view->has_target ? "target" : "eye", "expected a point other than %s",
                       view->has_target ? "\"eye\"" : "the origin, which is the target by default");
}

static const mote_object preview = {
    "preview", "How the editor and the `mote` command show the effect. It changes nothing in a game.",
    ROWS(preview_rows), .check = check_preview};
#undef OWNER

static const char *const axes[] = {"y", "z", NULL};

#define OWNER mote_effect_file
static const mote_row file_rows[] = {
    {POINTER_KEY("$schema", STRING, schema),
     .help = "Tells a text editor where the JSON Schema is, for completing keys. Mote ignores it."},
    {KEY("mote", INT, version), BETWEEN(1, MOTE_FORMAT_VERSION), .flags = KEY_REQUIRED,
     .help = "The version of the file format. Write 1."},
    {POINTER_KEY("description", STRING, description),
     .help = "A note for people, which the gallery shows. It changes nothing in the effect."},
    {KEY("up", ENUM, def.up), .names = axes,
     .help = "The axis that points up in this file. Child effects must use the same one. In a game whose other "
             "axis is up, the effect is turned to match."},
    {LIST_KEY("emitters", def.emitters, def.emitter_count, mote_format_emitter, MOTE_MAX_EMITTERS),
     .help = "The emitters. Each makes one kind of particle, such as the flames or the smoke of a fire."},
    {LIST_KEY("billboards", def.billboards, def.billboard_count, mote_format_billboard, MOTE_MAX_BILLBOARDS),
     .help = "Pictures that stay where they are put, such as a tree, a glow or a scorch mark."},
    {LIST_KEY("labels", def.labels, def.label_count, mote_format_label, MOTE_MAX_LABELS),
     .help = "Name plates, icons, health bars and floating numbers."},
    {LIST_KEY("children", def.children, def.child_count, mote_format_child, MOTE_MAX_CHILDREN),
     .help = "Other effect files that play as part of this one."},
    {LIST_KEY("parameters", def.parameters, def.parameter_count, mote_format_parameter, MOTE_MAX_PARAMETERS),
     .help = "Named numbers, points and colours that the game sets while the effect plays, such as a fire's "
             "strength, a beam's end or a team's colour."},
    {LIST_KEY("cues", def.cues, def.cue_count, mote_format_cue, MOTE_MAX_CUES),
     .help = "Named events at set times, for the game's sounds and camera shakes."},
    {KEY("detail", OBJECT, def.detail), .object = &detail,
     .help = "Level of detail: saves CPU time when the effect is far away or out of view. Ignored when this "
             "effect is a child of another."},
    {KEY("priority", INT, def.priority), ANY,
     .help =
         "Who wins when the game's particle budget is full: a new particle replaces the oldest one of a lower "
         "priority. Try -1 for decoration and 1 for weapons. Ignored when this effect is a child of another."},
    {KEY("essential", BOOL, def.essential),
     .help = "Marks an effect that matters to gameplay: it never thins out, never sleeps, and never loses a "
             "particle to a higher priority. An essential child makes its parent essential."},
    {KEY("preview", OBJECT, preview), .object = &preview,
     .help = "The camera, background and scenery with which tools show the effect."},
};

static void init_file(void *value)
{
    *(mote_effect_file *)value = (mote_effect_file){.version = MOTE_FORMAT_VERSION,
                                                    .def = mote_default_effect_def(),
                                                    .preview = {.eye = {0, 0, 10},
                                                                .up = {0, 1, 0},
                                                                .fov = 45,
                                                                .background = {0, 0, 0, 1},
                                                                .daylight = 1,
                                                                .time = 1,
                                                                .wall = 2}};
}

static bool check_file(const void *value, const mote_path *path, mote_error *error)
{
    (void)path; /* it is the root */
    return mote_check_links(&((const mote_effect_file *)value)->def, error);
}

const mote_object mote_format_file = {"effect", "A Mote effect: anything from a single spark to a whole scene.",
                                      ROWS(file_rows), .init = init_file, .check = check_file};
#undef OWNER

bool mote_validate_links(const mote_effect_def *def, mote_error *error)
{
    static const char *const keys[] = {"parameters", "cues", "detail", "priority"};
    const mote_effect_file file = {.def = *def};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const mote_object one_key = {.rows = mote_find_row(&mote_format_file, keys[i]), .row_count = 1};
        if (!mote_check_object(&one_key, &file, NULL, error)) return false;
    }
    return mote_check_links(def, error);
}
