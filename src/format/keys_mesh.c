/* The keys of a look's mesh. */
#include "format/row_macros.h"

static const char *const types[] = {"none",       "ring", "arc",  "cylinder", "cone", "sphere",
                                    "keyed_ring", "box",  "rock", "model",    "host", NULL};
static const char *const sides[] = {"auto", "both", "front", "back", NULL};
static const char *const facings[] = {"free", "camera", "upright", NULL};

enum {
    BANDS = 1 << MOTE_MESH_RING | 1 << MOTE_MESH_ARC,
    TUBES = 1 << MOTE_MESH_CYLINDER | 1 << MOTE_MESH_CONE,
    ROUND = BANDS | TUBES | 1 << MOTE_MESH_SPHERE,
    WITH_RADIUS = ROUND | 1 << MOTE_MESH_ROCK,
    KEYED = 1 << MOTE_MESH_KEYED_RING,
    DRAWN = WITH_RADIUS | KEYED | 1 << MOTE_MESH_BOX | 1 << MOTE_MESH_MODEL,
    MAX_SEGMENTS = 256
};

#define OWNER mote_mesh_end
static const mote_row mesh_end_rows[] = {
    {KEY("radius", FLOAT, radius), BETWEEN(0, 1e6), .unit = "m", SETS(has_radius),
     .help = "The `radius` at the end of life."},
    {KEY("inner_radius", FLOAT, inner_radius), BETWEEN(0, 1e6), .unit = "m", SETS(has_inner_radius),
     .help = "The `inner_radius` at the end of life."},
    {KEY("top_radius", FLOAT, top_radius), BETWEEN(0, 1e6), .unit = "m", SETS(has_top_radius),
     .help = "The `top_radius` at the end of life."},
    {KEY("length", FLOAT, length), BETWEEN(-1e6, 1e6), .unit = "m", SETS(has_length),
     .help = "The `length` at the end of life."},
    {KEY("rise", FLOAT, rise), BETWEEN(-1e6, 1e6), .unit = "m", SETS(has_rise),
     .help = "The `rise` at the end of life."},
    {KEY("colors", COLOR_CURVE, colors), .help = "The `colors` at the end of life."},
};
static const mote_object mesh_end = {
    "mesh end",
    "What a generated mesh becomes by the end of a particle's life. Whatever is left out stays as it is.",
    ROWS(mesh_end_rows)};
#undef OWNER

#define OWNER mote_ring_key
static const mote_row ring_key_rows[] = {
    {KEY("t", FLOAT, t), BETWEEN(0, 1),
     .help = "The share of the particle's life at which the ring is like this."},
    {KEY("inner", VECTOR, inner), BETWEEN(-1e6, 1e6), .unit = "m",
     .help = "The inner edge's radius, and its Z."},
    {KEY("outer", VECTOR, outer), BETWEEN(-1e6, 1e6), .unit = "m",
     .help = "The outer edge's radius, and its Z. Try the inner radius and another Z, for a tube."},
    {KEY("middle", FLOAT, middle), BETWEEN(0, 1),
     .help = "Where the middle is, from 0 at the inner edge to 1 at the outer. It takes the middle of the "
             "texture with it."},
    {KEY("angles", VECTOR, angles), BETWEEN(-1e6, 1e6), .unit = "degrees",
     .help = "Where the band starts and ends, anticlockwise from +Y. Try `[0, 120]`."},
    {KEY("inner_variance", VECTOR, inner_variance), BETWEEN(0, 1e6), .unit = "m",
     .help = "Each particle's `inner` is up to this much more or less. A ring with any variance comes in 8 "
             "random shapes."},
    {KEY("outer_variance", VECTOR, outer_variance), BETWEEN(0, 1e6), .unit = "m",
     .help = "The same for `outer`."},
    {KEY("middle_variance", FLOAT, middle_variance), BETWEEN(0, 1), .help = "The same for `middle`."},
    {KEY("angles_variance", VECTOR, angles_variance), BETWEEN(0, 1e6), .unit = "degrees",
     .help = "The same for `angles`."},
    {KEY("inner_color", COLOR, inner_color), .help = "Multiplies the particle's colour at the inner edge."},
    {KEY("middle_color", COLOR, middle_color), .help = "Multiplies the particle's colour at the middle."},
    {KEY("outer_color", COLOR, outer_color), .help = "Multiplies the particle's colour at the outer edge."},
};

DEFINE_START(init_ring_key, mote_default_ring_key());

static const mote_object ring_key = {"ring key",
                                     "A keyed ring's shape and colours at one moment of a particle's life.",
                                     ROWS(ring_key_rows), START(init_ring_key)};
#undef OWNER

#define OWNER mote_look_mesh
static const mote_row mesh_rows[] = {
    {KEY("type", ENUM, type), .names = types, .flags = KEY_REQUIRED,
     .help = "Which mesh. A `ring` is a flat band around Y, and an `arc` is part of one. A `cylinder` and a "
             "`cone` are open, and stand on the origin. A `sphere`, a `box` and a `rock` are centred on it. A "
             "`keyed_ring` is a band around Z that changes through its `keys`. A `model` comes from a file. "
             "With `host`, the game draws a mesh of its own at each particle."},
    {POINTER_KEY("model", MESH, model), ONLY(MOTE_MESH_MODEL), .flags = KEY_REQUIRED,
     .help = "The path of a Wavefront OBJ file, relative to this file. `mote import` converts other formats."},
    {KEY("id", INT, id), BETWEEN(0, UINT32_MAX), ONLY(MOTE_MESH_HOST),
     .help = "The game's own number for the mesh."},
    {KEY("radius", FLOAT, radius), BETWEEN(0, 1e6), .unit = "m", .only = WITH_RADIUS | 1 << MOTE_MESH_HOST,
     .help = "The outer radius, or that of the base. For `host`, a radius that holds the game's mesh, for "
             "culling. Try 1."},
    {KEY("inner_radius", FLOAT, inner_radius), BETWEEN(0, 1e6), .unit = "m", .only = BANDS,
     .help = "The radius of the inner edge. 0 makes a disc. Try 0.4."},
    {KEY("top_radius", FLOAT, top_radius), BETWEEN(0, 1e6), .unit = "m", ONLY(MOTE_MESH_CYLINDER),
     .help = "The radius at the top. Try 1 for a funnel."},
    {KEY("length", FLOAT, length), BETWEEN(-1e6, 1e6), .unit = "m", .only = TUBES,
     .help = "The height above the base. Try 3."},
    {KEY("rise", FLOAT, rise), BETWEEN(-1e6, 1e6), .unit = "m", .only = BANDS,
     .help = "How far the outer edge is above the inner one. Try 0.2 for a bowl."},
    {KEY("arc", FLOAT, arc), BETWEEN(0.01, 360), .unit = "degrees", .only = ROUND,
     .help = "How far the mesh goes around, centred on its front. The type `arc` takes 360 to mean half a "
             "circle. Try 120."},
    {KEY("arc_fade", VECTOR, arc_fade), BETWEEN(0, 1e6), .unit = "degrees", .only = ROUND | KEYED,
     .help = "Fades the mesh in from the start of its arc, and out to the end, over these two angles. Try "
             "`[60, 10]` for a slash."},
    {KEY("segments", INT, segments), UP_TO_LIMIT(3, MAX_SEGMENTS), .only = WITH_RADIUS | KEYED,
     .help = "How many flat pieces go around. A rock has about three times as many facets. A tall rock of 3 "
             "makes a crystal."},
    {KEY("seed", INT, seed), BETWEEN(0, UINT32_MAX), ONLY(MOTE_MESH_ROCK),
     .help = "Picks one of the many possible rocks."},
    {KEY("roughness", FLOAT, roughness), BETWEEN(0, 1), ONLY(MOTE_MESH_ROCK),
     .help = "How far the rock is from a ball. Try 0.7."},
    {KEY("colors", COLOR_CURVE, colors), .only = WITH_RADIUS,
     .help = "A gradient that multiplies the particle's colour, from 0 at the inner edge or the bottom to 1 at "
             "the outer edge or the top."},
    {KEY("end", OBJECT, end), .object = &mesh_end, .only = WITH_RADIUS,
     .help = "Radii and colours to change to, over the particle's life."},
    {KEY("ease", ENUM, ease), .names = mote_ease_names, .only = WITH_RADIUS | 1 << MOTE_MESH_MODEL,
     .help = "The pace of that change, or of a model's morph. Try `out_cubic`."},
    {LIST_KEY("keys", keys, key_count, ring_key, MOTE_MAX_CURVE_KEYS), .only = KEYED, .flags = KEY_REQUIRED,
     .help = "The ring's shapes, in order of `t`. Its vertices move straight from each to the next, so give an "
             "angle that changes a key every 20 degrees or so."},
    {KEY("sides", ENUM, sides), .names = sides, .only = DRAWN,
     .help = "Which sides of the triangles are drawn. `auto` is the front of a box, a rock or a model that is "
             "not additive, and otherwise both."},
    {KEY("facing", ENUM, facing), .names = facings, .only = DRAWN | 1 << MOTE_MESH_HOST,
     .help =
         "Turns the mesh before the particle's own orientation does. `free` ignores the camera. With `camera`, "
         "its X and Y are the screen's. With `upright`, Y stays vertical and the front turns to the camera."},
};

static bool check_mesh(const void *value, const mote_path *path, mote_error *error)
{
    const mote_look_mesh *mesh = value;
    if (mesh->type != MOTE_MESH_KEYED_RING) return true;
    for (size_t i = 1; i < mesh->key_count; i++)
        if (mesh->keys[i].t < mesh->keys[i - 1].t)
            return INVALID_KEY(path, "keys",
                               "expected them in order of \"t\", but key %zu is before the one above it", i);
    return mesh->key_count > 0 || INVALID_KEY(path, "keys", "expected at least one key");
}

const mote_object mote_format_mesh = {
    "mesh",
    "Draws each particle as a mesh, with X to the right, Y up and Z to the front. Its lengths are multiplied "
    "by the particle's width, height and depth. See [Meshes](meshes.md).",
    ROWS(mesh_rows), .check = check_mesh};
#undef OWNER
