/* The keys of looks, trails and billboards. */
#include "format/row_macros.h"

#include <mote/draw.h>

#define OWNER mote_cap
static const mote_row cap_rows[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .fast = FAST_ALL,
     .help = "The picture of the top view. If left out, the top view that belongs to a built-in texture, or "
             "else the look's own texture."},
    {KEY("height", FLOAT, height), BETWEEN(0, 1), .fast = FAST_ALL,
     .help = "How high the cap sits, as a share of the billboard's height: 0 is the bottom and 1 is the top. "
             "Try 0.4."},
};
static const mote_object cap = {
    "cap", "A horizontal quad, added to an upright one or a cross so that a plant looks full from above.",
    ROWS(cap_rows)};
#undef OWNER

#define OWNER mote_flipbook
static const mote_row flipbook_rows[] = {
    {KEY("columns", INT, columns), UP_TO_LIMIT(1, MOTE_MAX_FLIPBOOK_SIDE), .fast = FAST_SWARM | FAST_PRESPAWN,
     .help = "How many cells there are across the texture. Try 4 with `builtin:smoke_sheet`."},
    {KEY("rows", INT, rows), UP_TO_LIMIT(1, MOTE_MAX_FLIPBOOK_SIDE), .fast = FAST_SWARM | FAST_PRESPAWN,
     .help = "How many cells there are down the texture. Try 4 with `builtin:smoke_sheet`."},
    {KEY("first", INT, first), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "The first cell to play. Cells are numbered from 0 at the top left, row by row."},
    {KEY("frames", INT, frames), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "How many cells to play. 0 plays all from `first` on, and 1 shows a single cell."},
    {KEY("fps", FLOAT, fps), BETWEEN(0, 1000), .unit = "1/s", .fast = FAST_ALL,
     .help = "Frames played each second. With 0, the frames play once over the particle's life. Billboards and "
             "ribbons play only if this is above 0. Try 24."},
    {KEY("loop", BOOL, loop), .fast = FAST_ALL,
     .help = "With `fps`: repeats the animation. Turn it off to stop on the last frame."},
    {KEY("random_start", BOOL, random_start), .fast = FAST_ALL,
     .help = "Starts each particle on a random frame. The animation goes on from there and wraps around."},
    {KEY("random_frames", INT, random_frames), NOT_NEGATIVE, .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help = "With `random_start`: starts on one of this many frames from the first. 0 picks among all."},
    {KEY("still", BOOL, still), .fast = FAST_ALL,
     .help = "Holds the starting frame, and plays nothing. With `random_start`, "
             "each particle shows one random picture from the sheet."},
    {KEY("blend", BOOL, blend), .fast = FAST_ALL,
     .help = "Cross-fades each frame into the next, which makes a slow animation smooth."},
    {KEY("per_plane", BOOL, per_plane), .fast = FAST_SIMPLE | FAST_PRESPAWN, .obstacle = OBSTACLE_PER_PLANE,
     .help = "Gives each plane of a cross its own `frames` cells, which follow those of the plane before."},
};

static bool check_flipbook(const void *value, const mote_path *path, mote_error *error)
{
    const mote_flipbook *book = value;
    int cells = book->columns * book->rows;
    if (book->first >= cells)
        return INVALID_KEY(path, "first", "expected a cell of the %d x %d grid, from 0 to %d, not %d",
                           book->columns, book->rows, cells - 1, book->first);
    return book->frames <= cells - book->first ||
           INVALID_KEY(path, "frames", "expected at most %d, the cells from \"first\" on, not %d",
                       cells - book->first, book->frames);
}

static const mote_object flipbook = {
    "flipbook", "A sprite sheet: the texture is a grid of cells, which play as the frames of an animation.",
    ROWS(flipbook_rows), .check = check_flipbook};
#undef OWNER

#define OWNER mote_impostor
static const mote_row impostor_rows[] = {
    {POINTER_KEY("normals", TEXTURE, normals),
     .help =
         "The texture with the model's normals and depth, in the same grid of cells as the look's texture."},
    {KEY("views", INT, views), UP_TO_LIMIT(2, MOTE_MAX_IMPOSTOR_VIEWS), .fast = FAST_ALL,
     .help = "How many cells there are along each side of both textures. It must match the baked textures."},
};
static const mote_object impostor = {"impostor",
                                     "Pictures of a 3D model from many directions, which stand in for the "
                                     "model at a distance. `mote bake` writes these keys.",
                                     ROWS(impostor_rows)};
#undef OWNER

static const char *const blends[] = {"alpha", "additive", "cutout", "multiply", "subtract", "distort", NULL};
static const char *const facings[] = {"camera",   "upright", "cross",   "cross_cap", "fixed",
                                      "velocity", "point",   "surface", "ribbon",    "impostor",
                                      "oriented", "sweep",   "beam",    "none",      NULL};
static const char *const billboardings[] = {"off", "screen", "rolled", "axial", "velocity", NULL};
static const char *const orders[] = {"oldest_first", "newest_first", "farthest_first", NULL};

#define OWNER mote_look
static const mote_row look_rows[] = {
    {POINTER_KEY("texture", TEXTURE, texture), .fast = FAST_ALL,
     .help = "The picture: an image file, `builtin:NAME` for one that comes with Mote, or `host:NAME` for one "
             "that the game supplies. If left out, solid white. Try `builtin:glow`."},
    {KEY("blend", ENUM, blend), .names = blends,
     FAST_VALUES(THROUGH(MOTE_BLEND_MULTIPLY), THROUGH(MOTE_BLEND_SUBTRACT), THROUGH(MOTE_BLEND_DISTORT)),
     .help = "How the picture mixes with what is behind it. `alpha` covers it, as smoke does. `additive` "
             "brightens it, as fire does. `multiply` tints and darkens it. `cutout`, for leaves, is solid "
             "where alpha is at least one half, is invisible elsewhere, and writes depth. `subtract` takes its "
             "colour away. `distort` bends the scene, as heat haze does, by the texture's red and green."},
    {KEY("facing", ENUM, facing), .names = facings,
     FAST_VALUES(THROUGH(MOTE_FACING_SURFACE), THROUGH(MOTE_FACING_CAMERA), THROUGH(MOTE_FACING_RIBBON)),
     .help = "Which way the picture faces. `camera` is parallel to the screen. `upright` stays vertical. "
             "`cross` and `cross_cap` are crossed planes, for plants. `fixed` ignores the camera. `velocity` "
             "points along the motion. `point` is sized in pixels. `surface` lies flat, at right angles to "
             "`normal`. `ribbon` joins the particles into a strip, in order of birth. `impostor` shows a "
             "[baked model](impostors.md). `oriented` follows the emitter's `orientation`. `sweep` is a "
             "weapon's trail, swept by a `line` shape. `beam` is a strip from each particle to the emitter's "
             "`target`. `none` draws nothing."},
    {KEY("billboard", ENUM, billboard), .names = billboardings,
     .help = "Turns an `oriented` quad, a mesh or an oriented ribbon to the camera, while its children still "
             "inherit its whole rotation. `screen` ignores that rotation. `rolled` keeps only its angle about "
             "the front. `axial` keeps the up axis, and turns about it. `velocity` turns about the direction "
             "of motion."},
    {KEY("planes", INT, planes), UP_TO_LIMIT(1, MOTE_MAX_PLANES), .fast = FAST_ALL,
     .help = "How many vertical planes a cross has. They are spread evenly over 180 degrees. Try 3 for a "
             "fuller plant."},
    {KEY("turn", BOOL, turn), .fast = FAST_ALL, .help = "Rotates a cross to follow the camera."},
    {KEY("face_eye", BOOL, face_eye), .fast = FAST_SWARM | FAST_PRESPAWN,
     .help = "Faces the camera's position, not its viewing direction, so that pictures do not swivel when a VR "
             "player turns their head. For the `camera` and `upright` facings, and crosses with `turn`."},
    {KEY("cap", OBJECT, cap), .object = &cap, SETS(cap.enabled), .fast = FAST_ALL,
     .help = "Adds a horizontal quad to the `upright` and `cross` facings, for the view from above. "
             "`cross_cap` always has one."},
    {KEY("layer", INT, layer), ANY, .fast = FAST_ALL,
     .help = "The draw order: higher layers are drawn over lower ones, whatever their distance. Try 1 to keep "
             "a flash in front of its smoke."},
    {KEY("depth_test", BOOL, depth_test), .fast = FAST_ALL,
     .help = "Lets walls and other scenery hide the picture. Turn it off to draw over the scene."},
    {KEY("sort", BOOL, sort), .fast = FAST_ALL,
     .help = "Sorts each particle by distance. Turn it off to sort the emitter as a whole and draw its oldest "
             "particles first, which stops large puffs from popping past each other."},
    {KEY("sort_group", BOOL, sort_group), .fast = FAST_SIMPLE | FAST_PRESPAWN,
     .help =
         "Sorts the emitter as a whole, at its effect's origin. All such emitters of an effect are then drawn "
         "together in the order of the file, from any side. It replaces `sort`, and is not for billboards."},
    {KEY("draw_order", ENUM, draw_order), .names = orders,
     FAST_VALUES(THROUGH(MOTE_ORDER_OLDEST_FIRST), THROUGH(MOTE_ORDER_FARTHEST_FIRST),
                 THROUGH(MOTE_ORDER_FARTHEST_FIRST)),
     .help = "For an emitter that is sorted as a whole: the order in which its own particles are drawn."},
    {KEY("point_scale", VECTOR, point_scale), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "For the `point` facing: how the size falls with distance. The numbers are A, B and C in `pixels "
             "= viewport height * size / sqrt(A + B * D + C * D * D)`, where D is the distance from the "
             "camera. With all zero, the size is in pixels. Try `[0, 0, 1]` for ordinary perspective."},
    {KEY("point_limits", VECTOR, point_limits), NOT_NEGATIVE, .unit = "pixels", .flags = KEY_ORDERED,
     .fast = FAST_ALL,
     .help = "For the `point` facing: the smallest and the largest size on the screen. Try `[1, 64]`."},
    {KEY("flipbook", OBJECT, flipbook), .object = &flipbook,
     .help = "Treats the texture as a sprite sheet, to play an animation or to pick one of several pictures."},
    {KEY("mirror", VECTOR, mirror), BETWEEN(0, 1), .fast = FAST_SWARM | FAST_PRESPAWN,
     .help = "The probabilities that the picture is flipped left to right, and top to bottom. Try `[0.5, 0]` "
             "for more variety."},
    {KEY("stretch", FLOAT, stretch), SECONDS, .fast = FAST_ALL,
     .help = "For the `velocity` facing: motion stretch. The distance that the particle travels in this time "
             "is added to its height. Try 0.05 for sparks."},
    {KEY("normal", VECTOR, normal), ANY, .fast = FAST_ALL,
     .help = "For the `surface` and `ribbon` facings: the direction that the flat side faces, relative to the "
             "effect. With all zero, a surface quad lies on what its particle last hit, or else faces up, and "
             "a ribbon faces the camera. Try `[0, 1, 0]` for tyre tracks."},
    {KEY("gap", FLOAT, gap), NOT_NEGATIVE, .unit = "m", .fast = FAST_ALL,
     .help = "For the `ribbon` facing: breaks the ribbon between particles that are farther apart than this. "
             "With 0, distance never breaks it. A ribbon always breaks at a teleport, a pause in emission, a "
             "wrap or a respawn."},
    {KEY("brightness", FLOAT, brightness), BETWEEN(0, 65504), .fast = FAST_ALL,
     .help = "Multiplies red, green and blue. Values above 1 burn out to white, or feed the game's bloom. Try "
             "3 for a hot core."},
    {KEY("lit", FLOAT, lit), BETWEEN(0, 1), .fast = FAST_ALL,
     .help = "How much the game's lights shade the picture: 0 is unlit and 1 is fully lit. Try 1 for smoke and "
             "plants."},
    {KEY("fog", BOOL, fog), .fast = FAST_ALL,
     .help = "Lets the game's fog cover the picture. Turn it off for lights that shine through fog."},
    {KEY("soft", FLOAT, soft), NOT_NEGATIVE, .unit = "m", .fast = FAST_ALL,
     .help = "Soft particles: fades the picture over this distance in front of scenery, to hide the hard line "
             "where they cross. It needs the game's depth texture, and `cutout` ignores it. Try 0.5."},
    {KEY("near_fade", VECTOR, near_fade), NOT_NEGATIVE, .unit = "m", .flags = KEY_ORDERED, .fast = FAST_ALL,
     .help = "Camera fade: invisible closer than the first distance, and fully visible beyond the second. Try "
             "`[0.5, 2]`."},
    {KEY("depth_bias", FLOAT, depth_bias), ANY, .unit = "m", .fast = FAST_ALL,
     .help = "Treats the picture as this much nearer when scenery might hide it, as for a glow on a wall or a "
             "mark on rough ground. Try 0.1."},
    {KEY("material", INT, material), NOT_NEGATIVE, .fast = FAST_SWARM | FAST_PRESPAWN,
     .help =
         "A number that selects one of the game's own shaders. Leave it at 0 unless the game defines others."},
    {KEY("impostor", OBJECT, impostor), .object = &impostor,
     .help = "The baked views of a model, for the `impostor` facing."},
    {KEY("hand_over", FLOAT, hand_over), NOT_NEGATIVE, .unit = "m",
     .help = "Mesh LOD swap: a billboard closer to the camera than this is not drawn, and the game is told to "
             "draw its real mesh instead. 0 never swaps. Not for particles. Try 30."},
    {KEY("mesh", OBJECT, mesh), .object = &mote_format_mesh,
     .help = "Draws each particle as a mesh, such as a ring, a sphere or a rock. Not for billboards."},
    {KEY("shading", OBJECT, shading), .object = &mote_format_shading,
     .help = "The material: scrolling, masks, erosion, rim light and more."},
};

static bool check_impostor(const mote_look *look, const mote_path *path, mote_error *error)
{
    const mote_texture *normals = look->impostor.normals;
    if (look->facing != MOTE_FACING_IMPOSTOR)
        return !normals || INVALID_KEY(path, "impostor", "applies only where \"facing\" is \"impostor\"");
    const char *needed = look->blend != MOTE_BLEND_CUTOUT ? "\"blend\" to be \"cutout\""
                         : !look->texture || !normals
                             ? "a \"texture\" and \"impostor.normals\", which mote bake makes"
                         : look->flipbook.columns * look->flipbook.rows > 1
                             ? "its cells for its views, and so has no \"flipbook\""
                             : NULL;
    return !needed || INVALID_KEY(path, "facing", "an impostor needs %s", needed);
}

static bool check_plane_cells(const mote_look *look, const mote_path *path, mote_error *error)
{
    const mote_flipbook *book = &look->flipbook;
    int left = book->columns * book->rows - book->first,
        needed = look->planes * (book->frames ? book->frames : 1);
    return !book->per_plane || !look_is_cross(look) || needed <= left ||
           INVALID_KEY(path, "flipbook",
                       "with \"per_plane\", %d planes need %d cells from \"first\" on, and there are %d",
                       look->planes, needed, left);
}

static bool check_look(const void *value, const mote_path *path, mote_error *error)
{
    const mote_look *look = value;
    if (!check_impostor(look, path, error) || !check_plane_cells(look, path, error)) return false;
    if (look->mesh.type != MOTE_MESH_NONE && look->facing != MOTE_FACING_CAMERA &&
        look->facing != MOTE_FACING_ORIENTED)
        return INVALID_KEY(path, "facing", "does not apply to a mesh, which has a \"facing\" of its own");
    if (look->facing == MOTE_FACING_IMPOSTOR && mote_look_has_shading(look))
        return INVALID_KEY(path, "shading", "does not apply to an impostor");
    return look->stretch == 0 || look->facing == MOTE_FACING_VELOCITY ||
           INVALID_KEY(path, "stretch", "applies only where \"facing\" is \"velocity\"");
}

const mote_object mote_format_look = {"look", "How a particle or a billboard is drawn.", ROWS(look_rows),
                                      .check = check_look};
#undef OWNER

#define OWNER mote_trail
static const mote_row trail_rows[] = {
    {KEY("time", DOUBLE, time), BETWEEN(0, 60), .unit = "s", .flags = KEY_REQUIRED, .obstacle = OBSTACLE_STRIPS,
     .help = "The length of the trail, as seconds of the particle's past. Try 0.3."},
    {KEY("segments", INT, segments), UP_TO_LIMIT(1, MOTE_MAX_TRAIL_SEGMENTS), .fast = FAST_ALL,
     .help = "How many straight pieces make up the trail. More give smoother curves. Try 16."},
    {POINTER_KEY("texture", TEXTURE, texture), .fast = FAST_ALL,
     .help = "The picture along the trail, with its top at the particle. If left out, solid white. Try "
             "`builtin:beam`, which has soft edges."},
    {KEY("width", FLOAT, width), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "The width of the trail, as a multiple of the particle's width. Try 0.5."},
    {KEY("width_along", CURVE, width_along), NOT_NEGATIVE, .fast = FAST_ALL,
     .help = "Multiplies the width along the trail, from 0 at the particle to 1 at the tail. Try `[[0, 1], [1, "
             "0]]` to taper."},
    {KEY("color_along", COLOR_CURVE, color_along), .fast = FAST_ALL,
     .help = "A gradient that multiplies the particle's colour, from 0 at the particle to 1 at the tail. If "
             "left out, the trail fades out evenly."},
    {KEY("head", BOOL, head), .fast = FAST_ALL,
     .help = "Draws the particle itself as well. Turn it off to show only the trail."},
    {KEY("in_world", BOOL, in_world), .fast = FAST_ALL,
     .help = "For a particle in `local` space: leaves the trail behind as the effect moves, as for a fireball "
             "that the game carries. Otherwise the trail moves with the effect."},
};
const mote_object mote_format_trail = {"trail",
                                       "A streak behind each particle, along the path that it has taken. When "
                                       "the particle dies, its trail drains away.",
                                       ROWS(trail_rows)};
#undef OWNER

static const char *const tilings[] = {"stretch", "length", "time", "particle", NULL};

#define OWNER mote_strip
static const mote_row strip_rows[] = {
    {KEY("tiling", ENUM, tiling), .names = tilings,
     .help = "How the texture is laid. `stretch` fits it once. `length` repeats it every `tile` metres from "
             "the head, so that it moves with the head. `time` repeats it every `tile` seconds of the head's "
             "travel, so that it stays where it was laid. `particle` repeats it every `tile` particles of a "
             "ribbon."},
    {KEY("tile", FLOAT, tile), BETWEEN(0.001, 1e6),
     .help = "The length of one tile, in metres, seconds or particles. Try 2."},
    {KEY("width_along", CURVE, width_along), BETWEEN(0, 1e6),
     .help = "Multiplies the width, from 0 at the head to 1 at the tail. Try `[[0, 0], [0.2, 1], [1, 0]]`."},
    {KEY("color_along", COLOR_CURVE, color_along),
     .help = "A gradient that multiplies the colour, from 0 at the head to 1 at the tail."},
    {KEY("color", COLOR_RANGE, color),
     .help = "For a ribbon: each takes one random colour from this range, which multiplies all of it."},
    {KEY("oriented", BOOL, oriented),
     .help = "For a ribbon: lies along each particle's own X axis, and does not face the camera."},
    {KEY("smooth", BOOL, smooth),
     .help = "For a ribbon: follows a curve through the particles, so that few are needed."},
    {KEY("even", BOOL, even),
     .help = "For a ribbon: spreads the texture and the curves along it evenly over its particles, whatever "
             "their ages, and ends at the newest one, not at the emitter."},
    {KEY("own_clock", BOOL, own_clock),
     .help = "For a ribbon: its flipbook and its material follow the age and the life of its oldest particle, "
             "so that each ribbon starts from the beginning. Otherwise they follow the effect's clock."},
    {KEY("segments", INT, segments), UP_TO_LIMIT(1, MOTE_MAX_BEAM_SEGMENTS),
     .help = "For a beam: how many straight pieces it has. Try 32 for lightning."},
    {KEY("jitter", FLOAT, jitter), BETWEEN(0, 1e6), .unit = "m",
     .help = "For a beam: how far it strays from the straight line. Try 0.4 for lightning."},
    {KEY("jitter_rate", FLOAT, jitter_rate), BETWEEN(0, 1000), .unit = "1/s",
     .help = "For a beam: how often it takes a new random shape. 0 keeps its first."},
    {KEY("spread", FLOAT, spread), BETWEEN(0, 1e6), .unit = "m",
     .help = "For a beam: each ends at its own random point, within this distance of the target."},
};
const mote_object mote_format_strip = {
    "strip",
    "The settings of ribbons, sweeps and beams. `tiling` and `tile` apply to trails too. A strip's head is its "
    "newest end, or a beam's start. See [Strips](strips.md).",
    ROWS(strip_rows)};
#undef OWNER

#define OWNER mote_billboard_def
static const mote_row billboard_rows[] = {
    {KEY("position", VECTOR, placement.position), ANY, .unit = "m",
     .help = "Where the billboard is, relative to the effect."},
    {KEY("size", FLOAT, placement.width), NOT_NEGATIVE, .unit = "m", .flags = KEY_SHORTHAND | KEY_RANDOM_RANGE,
     .excludes = {"width", "height"},
     .help = "The width and height of a square billboard. A range gives one random value, which is the same at "
             "every load. Try 2."},
    {KEY("width", FLOAT, placement.width), NOT_NEGATIVE, .unit = "m", .flags = KEY_RANDOM_RANGE,
     .help = "The width of the billboard. With the `point` facing, this is its size. Try 4 for a tree."},
    {KEY("height", FLOAT, placement.height), NOT_NEGATIVE, .unit = "m", .flags = KEY_RANDOM_RANGE,
     .help = "The height of the billboard. Try 6 for a tree."},
    {KEY("color", COLOR, placement.color), .help = "The colour and opacity, which multiply the texture."},
    {KEY("pivot", VECTOR, placement.pivot), ANY,
     .help = "The point of the picture that sits at `position`. `[0.5, 0.5]` is the centre. Try `[0.5, 0]`, "
             "the middle of the bottom edge, for a plant."},
    {KEY("yaw", FLOAT, placement.yaw), ANY, .unit = "degrees",
     .help =
         "Rotation about the vertical axis. For the `fixed` and `impostor` facings, crosses and caps. Try 45."},
    {KEY("direction", VECTOR, placement.direction), ANY,
     .help = "With the `velocity` facing, the direction in which the top of the picture points. With "
             "`surface`, the direction that the flat side faces."},
    {KEY("rotation", FLOAT, placement.rotation), ANY, .unit = "degrees", .flags = KEY_RANDOM_RANGE,
     .help = "Rotation in the picture's own plane, anticlockwise about the pivot. Try 30."},
    {KEY("frame", INT, placement.frame), NOT_NEGATIVE,
     .help = "The frame of the look's flipbook on which the billboard starts, counted from 0."},
    {KEY("flip_x", BOOL, placement.flip_x), .help = "Mirrors the picture left to right."},
    {KEY("flip_y", BOOL, placement.flip_y), .help = "Mirrors the picture top to bottom."},
    /* These four are last, so that mote_validate_placement can leave them out. */
    {KEY("look", OBJECT, look), .object = &mote_format_look,
     .help = "How the billboard is drawn: texture, blending, facing and shading."},
    {KEY("scatter", OBJECT, scatter), .object = &mote_format_scatter, SETS(scatter.enabled),
     .help = "Places many copies at random, as for a forest. With the `cutout` blend they become instanced "
             "foliage, called a [field](fields.md), whose copies cost no CPU time in a frame."},
    {KEY("vary", OBJECT, vary), .object = &mote_format_variety, .needs = "scatter",
     .help = "Random differences in size, rotation and colour between the scattered copies."},
    {KEY("foliage", OBJECT, foliage), .object = &mote_format_foliage, .needs = "scatter",
     .help = "Wind sway and draw distance, for scattered copies that are a field."},
};

DEFINE_START(init_billboard, mote_default_billboard_def());

const mote_object mote_format_billboard = {
    "billboard", "A picture that stays where it is put, such as a tree, a glow or a scorch mark.",
    ROWS(billboard_rows), START(init_billboard), .check = mote_check_billboard};
#undef OWNER

bool mote_validate_placement(const mote_placement *placement, const char *path, mote_error *error)
{
    static const mote_object placement_keys = {.rows = billboard_rows,
                                               .row_count = COUNT_OF(billboard_rows) - 4};
    mote_billboard_def def; /* only its placement is read */
    def.placement = *placement;
    return mote_validate(&placement_keys, &def, path, error);
}

bool mote_validate_billboard_look(const mote_look *look, const char *path, mote_error *error)
{
    if (!mote_validate(&mote_format_look, look, path, error)) return false;
    const mote_path at = {NULL, path, 0};
    if (look->facing == MOTE_FACING_RIBBON)
        return INVALID_KEY(&at, "facing",
                           "\"ribbon\" joins an emitter's particles, so a billboard cannot have it");
    if (look->facing >= MOTE_FACING_ORIENTED)
        return INVALID_KEY(&at, "facing", "\"%s\" is only for emitters", facings[look->facing]);
    if (look->sort_group || look->draw_order != MOTE_ORDER_OLDEST_FIRST)
        return INVALID_KEY(&at, look->sort_group ? "sort_group" : "draw_order", "is only for emitters");
    return look->mesh.type == MOTE_MESH_NONE ||
           INVALID_KEY(&at, "mesh", "is only for emitters; a burst of one particle with no lifetime stays put");
}
