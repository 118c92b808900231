/* The keys of looks, trails and billboards. */
#include "effect/format_rows.h"
#include "effect/look.h"

#include <mote/draw.h>

#define OWNER mote_cap
static const mote_row cap_fields[] = {
    {POINTER_KEY("texture", TEXTURE, texture),
     .help = "Without it, the built-in top view of the look's texture, or else that texture itself."},
    {KEY("height", FLOAT, height), BETWEEN(0, 1),
     .help = "As a share of the quad's height: 0 at its foot, 1 at its top."},
};
static const mote_object cap = {"cap", "A level quad that covers the view from above.", FIELDS(cap_fields)};
#undef OWNER

#define OWNER mote_flipbook
static const mote_row flipbook_fields[] = {
    {KEY("columns", INT, columns), UP_TO_LIMIT(1, MOTE_MAX_FLIPBOOK_SIDE), .help = "Cells across the texture."},
    {KEY("rows", INT, rows), UP_TO_LIMIT(1, MOTE_MAX_FLIPBOOK_SIDE), .help = "Cells down it."},
    {KEY("first", INT, first), NOT_NEGATIVE,
     .help = "The first cell to play. They are numbered from 0, along each row from the top left."},
    {KEY("frames", INT, frames), NOT_NEGATIVE,
     .help = "How many cells to play. 0 is all from `first` on, and 1 shows a fixed cell."},
    {KEY("fps", FLOAT, fps), BETWEEN(0, 1000), .unit = "1/s",
     .help = "Frames a second. With 0, they play once over a particle's life."},
    {KEY("loop", BOOL, loop), .help = "With `fps`: `false` holds the last frame."},
    {KEY("random_start", BOOL, random_start), .help = "Each starts at a frame of its own, and goes round."},
    {KEY("still", BOOL, still),
     .help =
         "Each stays on the frame that it starts at. With `random_start`, that picks one of several images."},
    {KEY("blend", BOOL, blend), .help = "Each frame fades into the next."},
    {KEY("per_plane", BOOL, per_plane),
     .help = "Each plane of a cross has `frames` cells of its own, after those of the last plane."},
};

static bool check_flipbook(const void *value, const mote_path *path, mote_error *error)
{
    const mote_flipbook *book = value;
    int cells = book->columns * book->rows;
    if (book->first >= cells)
        return FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "first", 0},
                       "expected a cell of the %d x %d grid, from 0 to %d, not %d", book->columns, book->rows,
                       cells - 1, book->first);
    return book->frames <= cells - book->first ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "frames", 0},
                   "expected at most %d, the cells from \"first\" on, not %d", cells - book->first,
                   book->frames);
}

static const mote_object flipbook = {"flipbook", "The texture as a grid of cells, which play in turn.",
                                     FIELDS(flipbook_fields), .check = check_flipbook};
#undef OWNER

#define OWNER mote_impostor
static const mote_row impostor_fields[] = {
    {POINTER_KEY("normals", TEXTURE, normals),
     .help = "The model's normals and depth, in the same cells as the look's texture."},
    {KEY("views", INT, views), UP_TO_LIMIT(2, MOTE_MAX_IMPOSTOR_VIEWS),
     .help = "Cells along each side of both."},
};
static const mote_object impostor = {"impostor", "A model's views, as `mote bake` writes them.",
                                     FIELDS(impostor_fields)};
#undef OWNER

static const char *const blends[] = {"alpha", "additive", "cutout", "multiply", NULL};
static const char *const facings[] = {"camera", "upright", "cross",  "cross_cap", "fixed", "velocity",
                                      "point",  "surface", "ribbon", "impostor",  NULL};

#define OWNER mote_look
static const mote_row look_fields[] = {
    {POINTER_KEY("texture", TEXTURE, texture),
     .help =
         "An image file, `builtin:NAME`, or `host:NAME` for one that the game binds. Without it, solid white."},
    {KEY("blend", ENUM, blend), .names = blends,
     .help = "`cutout` is opaque where alpha is at least one half, absent elsewhere, and writes depth. "
             "`multiply` tints what is behind it."},
    {KEY("facing", ENUM, facing), .names = facings,
     .help = "How the quad is turned. `surface` lies square to `normal`. `ribbon` is one strip through an "
             "emitter's particles, in order of birth. `impostor` shows a [baked model](impostors.md)."},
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
    {KEY("flipbook", OBJECT, flipbook), .object = &flipbook, .help = "Plays or picks cells of the texture."},
    {KEY("mirror", VECTOR, mirror), BETWEEN(0, 1),
     .help = "The chances that the image is flipped left to right, and top to bottom."},
    {KEY("stretch", FLOAT, stretch), SECONDS,
     .help = "For `velocity`: the distance flown in this time is added to the height."},
    {KEY("normal", VECTOR, normal), ANY,
     .help =
         "For `surface` and `ribbon`, in the effect's space. With all zero, a surface quad takes the normal of "
         "its particle's last collision, or else up, and a ribbon faces the eye."},
    {KEY("gap", FLOAT, gap), NOT_NEGATIVE, .unit = "m",
     .help = "For `ribbon`: it breaks between particles that are farther apart than this. With 0, never."},
    {KEY("brightness", FLOAT, brightness), BETWEEN(0, 65504),
     .help = "Multiplies red, green and blue, and may be above 1."},
    {KEY("lit", FLOAT, lit), BETWEEN(0, 1), .help = "How far the game's lights shade it."},
    {KEY("fog", BOOL, fog), .help = "`false` keeps the game's fog off it."},
    {KEY("soft", FLOAT, soft), NOT_NEGATIVE, .unit = "m",
     .help = "It fades out over this distance in front of the scene, if the game gives its depth texture."},
    {KEY("near_fade", VECTOR, near_fade), NOT_NEGATIVE, .unit = "m", .flags = FIELD_ORDERED,
     .help = "It is gone at the first depth before the eye, and whole from the second."},
    {KEY("depth_bias", FLOAT, depth_bias), ANY, .unit = "m",
     .help = "It is tested against the scene as if it were this much nearer."},
    {KEY("material", INT, material), NOT_NEGATIVE, .help = "The game's own number, for shading of its own."},
    {KEY("impostor", OBJECT, impostor), .object = &impostor, .help = "For the `impostor` facing."},
    {KEY("hand_over", FLOAT, hand_over), NOT_NEGATIVE, .unit = "m",
     .help =
         "A billboard nearer to the eye than this is not drawn, but listed for the game to draw as a mesh."},
};

static bool check_impostor(const mote_look *look, const mote_path *path, mote_error *error)
{
    const mote_texture *normals = look->impostor.normals;
    if (look->facing != MOTE_FACING_IMPOSTOR)
        return !normals || FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "impostor", 0},
                                   "applies only where \"facing\" is \"impostor\"");
    const char *needed = look->blend != MOTE_BLEND_CUTOUT ? "\"blend\" to be \"cutout\""
                         : !look->texture || !normals
                             ? "a \"texture\" and \"impostor.normals\", which mote bake makes"
                         : look->flipbook.columns * look->flipbook.rows > 1
                             ? "its cells for its views, and so has no \"flipbook\""
                             : NULL;
    return !needed ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "facing", 0}, "an impostor needs %s", needed);
}

static bool check_plane_cells(const mote_look *look, const mote_path *path, mote_error *error)
{
    const mote_flipbook *book = &look->flipbook;
    int left = book->columns * book->rows - book->first,
        needed = look->planes * (book->frames ? book->frames : 1);
    return !book->per_plane || !look_is_cross(look) || needed <= left ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "flipbook", 0},
                   "with \"per_plane\", %d planes need %d cells from \"first\" on, and there are %d",
                   look->planes, needed, left);
}

static bool check_look(const void *value, const mote_path *path, mote_error *error)
{
    const mote_look *look = value;
    if (!check_impostor(look, path, error) || !check_plane_cells(look, path, error)) return false;
    return look->stretch == 0 || look->facing == MOTE_FACING_VELOCITY ||
           FAIL_AT(error, MOTE_ERROR_INVALID, &(mote_path){path, "stretch", 0},
                   "applies only where \"facing\" is \"velocity\"");
}

const mote_object mote_format_look = {"look", "How a particle or a billboard is drawn.", FIELDS(look_fields),
                                      .check = check_look};
#undef OWNER

#define OWNER mote_trail
static const mote_row trail_fields[] = {
    {KEY("time", DOUBLE, time), BETWEEN(0, 60), .unit = "s", .flags = FIELD_REQUIRED,
     .help = "How far back it reaches."},
    {KEY("segments", INT, segments), UP_TO_LIMIT(1, MOTE_MAX_TRAIL_SEGMENTS),
     .help = "Straight pieces over that time."},
    {POINTER_KEY("texture", TEXTURE, texture),
     .help = "Its top is at the particle. Without it, solid white; `builtin:beam` has soft edges."},
    {KEY("width", FLOAT, width), NOT_NEGATIVE, .help = "Times the particle's width."},
    {KEY("width_along", CURVE, width_along), NOT_NEGATIVE,
     .help = "Multiplies the width, from 0 at the particle to 1 at the trail's end."},
    {KEY("color_along", COLOR_CURVE, color_along),
     .help = "Multiplies the particle's colour, likewise. Without it, the trail fades out evenly."},
    {KEY("head", BOOL, head), .help = "`false` leaves out the particle's own quad."},
};
const mote_object mote_format_trail = {
    "trail", "A strip behind each particle, through the places where it has been.", FIELDS(trail_fields)};
#undef OWNER

#define OWNER mote_billboard_def
static const mote_row billboard_fields[] = {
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
     .help =
         "For the `velocity` facing: the way that the texture's top points. For `surface`: its own normal."},
    {KEY("rotation", FLOAT, placement.rotation), ANY, .unit = "degrees", .flags = FIELD_DRAWN,
     .help = "Anticlockwise in the quad's own plane, about the pivot."},
    {KEY("frame", INT, placement.frame), NOT_NEGATIVE, .help = "Of the look's flipbook, at which it starts."},
    {KEY("flip_x", BOOL, placement.flip_x), .help = "Mirrors the image left to right."},
    {KEY("flip_y", BOOL, placement.flip_y), .help = "Mirrors it top to bottom."},
    /* These four are last, so that mote_format_placement can leave them out. */
    {KEY("look", OBJECT, look), .object = &mote_format_look, .help = "How the quad is drawn."},
    {KEY("scatter", OBJECT, scatter), .object = &mote_format_scatter, SETS(scatter.enabled),
     .help = "Makes many of it. Cutouts become a [field](fields.md), which costs nothing for each in a frame."},
    {KEY("vary", OBJECT, vary), .object = &mote_format_variety, .needs = "scatter", .help = "How they differ."},
    {KEY("foliage", OBJECT, foliage), .object = &mote_format_foliage, .needs = "scatter",
     .help = "Wind and distance, for a field."},
};

DEFINE_START(init_billboard, mote_default_billboard_def());

const mote_object mote_format_billboard = {"billboard", "One quad that stays where it is put.",
                                           FIELDS(billboard_fields), START(init_billboard),
                                           .check = mote_check_billboard};
const mote_object mote_format_placement = {.fields = billboard_fields,
                                           .field_count = COUNT_OF(billboard_fields) - 4};
#undef OWNER
