/** @file
 * Meshes that particles are drawn as. */
#ifndef MOTE_MESH_H
#define MOTE_MESH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup meshes Meshes
 * @ingroup defining
 * A mesh comes from the game's arrays, from a file with mote_mesh_load(), or from a few numbers in a
 * mote_look_mesh. docs/meshes.md is the guide.
 *
 * A mesh's own axes are X to the right, Y up and Z to the front, whichever axis is up in the effect. It is
 * multiplied by the particle's width, height and depth. Meshes are immutable and reference-counted, as textures
 * are.
 * @{ */

/** Vertices and triangles. Opaque. */
typedef struct mote_mesh mote_mesh;

/** One triangle: three indices into a mesh's vertices, anticlockwise as seen from outside. */
typedef struct mote_triangle {
    uint32_t a; /**< The first vertex. */
    uint32_t b; /**< The second vertex. */
    uint32_t c; /**< The third vertex. */
} mote_triangle;

/** The arrays of a mesh, which are copied. Start from mote_default_mesh_def(). Each array of vertex data has
 * `vertex_count` items, and all but `positions` may be NULL. */
typedef struct mote_mesh_def {
    uint32_t struct_size;       /**< Set by the default function. Do not change it. */
    const mote_vec3 *positions; /**< In metres, for a particle of size 1. */
    /** Of any length. Where there is none, or it is zero, it is the mean of the vertex's triangles' normals. */
    const mote_vec3 *normals;
    const mote_vec2 *uvs;     /**< Texture coordinates, with (0, 0) at the image's top left. They may repeat. */
    const mote_color *colors; /**< Multiply the particle's colour. NULL is white. */
    /** A morph target: where the vertices have moved by the end of a particle's life. NULL keeps them still. */
    const mote_vec3 *end_positions;
    const mote_color *end_colors;   /**< The colours at the end of a particle's life. NULL keeps `colors`. */
    size_t vertex_count;            /**< At most MOTE_MAX_MESH_VERTICES. */
    const mote_triangle *triangles; /**< The triangles. */
    size_t triangle_count;          /**< From 1 to MOTE_MAX_MESH_TRIANGLES. */
    mote_allocator allocator;       /**< For the mesh's memory. All zero selects malloc. */
    /** Vertex animation: `end_positions` and `end_colors` hold this many morph targets, one after another,
     * which the mesh passes through at even steps. Default 1. With `vertex_count`, it makes at most
     * MOTE_MAX_MORPH_VERTICES. */
    size_t morph_count;
} mote_mesh_def;

/** Returns a definition with no arrays. */
MOTE_API mote_mesh_def mote_default_mesh_def(void);

/** Creates a mesh.
 * @param def the arrays
 * @param[out] error names a bad value, such as "triangles[3]"; may be NULL
 * @return the mesh, to release with mote_mesh_release(), or NULL on failure */
MOTE_API mote_mesh *mote_mesh_create(const mote_mesh_def *def, mote_error *error);

/** Adds a reference to `mesh`, which may be NULL, and returns the same pointer. */
MOTE_API mote_mesh *mote_mesh_retain(mote_mesh *mesh);

/** Drops a reference to `mesh`, which may be NULL. Dropping the last one frees the mesh. */
MOTE_API void mote_mesh_release(mote_mesh *mesh);

/** One vertex, as a renderer reads it. A particle shows a blend of the start and the end: see mote_pose::turn.
 */
typedef struct mote_mesh_vertex {
    mote_vec3 position;     /**< At the start of the morph. */
    uint8_t color[4];       /**< Red, green, blue and straight alpha, at the start. */
    mote_vec3 end_position; /**< At the end of the morph. */
    uint8_t end_color[4];   /**< At the end. */
    mote_vec3 normal;       /**< Of length 1, or zero for a vertex with no area around it. */
    mote_vec2 uv;           /**< The texture coordinates. */
} mote_mesh_vertex;

/** The contents of a mesh. The arrays belong to the mesh. */
typedef struct mote_mesh_data {
    const mote_mesh_vertex *vertices; /**< The vertices. */
    size_t vertex_count;              /**< The length of `vertices`. */
    const uint16_t *indices;          /**< Three for each triangle. */
    size_t index_count;               /**< The length of `indices`. */
    float radius;                     /**< No vertex is farther than this from the origin. */
    bool repeats;                     /**< Some texture coordinate is outside 0 to 1, so the texture repeats. */
    /** A hash of the arrays, so that a renderer can keep one GPU copy of equal meshes. It may change with a
     * release. */
    uint64_t id;
    /** `vertices` is this many runs of equal length, one for each step of the morph. The indices count from the
     * start of a run. */
    size_t morph_count;
} mote_mesh_data;

/** Returns the contents of a mesh, or all zero for NULL. */
MOTE_API mote_mesh_data mote_mesh_get_data(const mote_mesh *mesh);

/** Takes a weak reference to a mesh, as mote_texture_watch() does to a texture. */
MOTE_API void mote_mesh_watch(mote_mesh *mesh);

/** Returns whether a watched mesh has lost its last ordinary reference. Only mote_mesh_unwatch() may then be
 * called on it. */
MOTE_API bool mote_mesh_is_gone(const mote_mesh *mesh);

/** Drops a weak reference that mote_mesh_watch() took. */
MOTE_API void mote_mesh_unwatch(mote_mesh *mesh);

/** Which mesh a look draws. The round ones are centred on the Y axis. Their texture's U goes around from the
 * back, anticlockwise as seen from above, and V goes from 0 at the outer edge or the top to 1 at the inner edge
 * or the bottom. */
typedef enum mote_mesh_type {
    MOTE_MESH_NONE,     /**< No mesh: the look is a quad or a strip. This is the default. */
    MOTE_MESH_RING,     /**< A band from `inner_radius` at Y = 0 to `radius` at Y = `rise`. */
    MOTE_MESH_ARC,      /**< Part of such a band, as for a slash. It is half a circle if `arc` is 360. */
    MOTE_MESH_CYLINDER, /**< An open tube, from `radius` at Y = 0 to `top_radius` at Y = `length`. */
    MOTE_MESH_CONE,     /**< From an open base of `radius` at Y = 0 to a tip at Y = `length`. */
    MOTE_MESH_SPHERE,   /**< A sphere of `radius`. */
    /** A band around the Z axis whose shape and colours pass through `keys`. U goes from its start to its end,
     * and V from 0 at the outer edge, through one half at the middle, to 1 at the inner edge. */
    MOTE_MESH_KEYED_RING,
    MOTE_MESH_BOX,   /**< A cube with sides of 1, each showing the whole texture. */
    MOTE_MESH_ROCK,  /**< A lump with flat facets, which fits within `radius`. */
    MOTE_MESH_MODEL, /**< The mesh in `model`. */
    /** One of the game's own. Mote draws nothing, and lists each particle's transform as a mote_handed. */
    MOTE_MESH_HOST
} mote_mesh_type;

/** Which sides of a mesh's triangles are drawn. */
typedef enum mote_sides {
    /** The front of a box, a rock or a model that is not additive, and otherwise both. This is the default. */
    MOTE_SIDES_AUTO,
    MOTE_SIDES_BOTH,  /**< Both sides. */
    MOTE_SIDES_FRONT, /**< Only the outside. */
    MOTE_SIDES_BACK   /**< Only the inside. */
} mote_sides;

/** Whether a mesh turns to the camera, before the particle's own orientation applies. */
typedef enum mote_mesh_facing {
    MOTE_MESH_FACING_FREE,   /**< It ignores the camera. This is the default. */
    MOTE_MESH_FACING_CAMERA, /**< Its X and Y are the screen's. */
    MOTE_MESH_FACING_UPRIGHT /**< Its Y stays vertical, and its front turns toward the camera. */
} mote_mesh_facing;

/** What a generated mesh becomes by the end of a particle's life. Each value that is not given stays as it is.
 */
typedef struct mote_mesh_end {
    bool has_radius;         /**< Whether `radius` is given. */
    bool has_inner_radius;   /**< Whether `inner_radius` is given. */
    bool has_top_radius;     /**< Whether `top_radius` is given. */
    bool has_length;         /**< Whether `length` is given. */
    bool has_rise;           /**< Whether `rise` is given. */
    float radius;            /**< As mote_look_mesh::radius. */
    float inner_radius;      /**< As mote_look_mesh::inner_radius. */
    float top_radius;        /**< As mote_look_mesh::top_radius. */
    float length;            /**< As mote_look_mesh::length. */
    float rise;              /**< As mote_look_mesh::rise. */
    mote_color_curve colors; /**< As mote_look_mesh::colors. With no keys, the colours stay. */
} mote_mesh_end;

/** A keyed ring at one moment of a particle's life. Start from mote_default_ring_key(). */
typedef struct mote_ring_key {
    float t;        /**< The share of the life, from 0 to 1. It must not be below that of the key before. */
    float inner[2]; /**< The inner edge's radius, and its Z. Default 0.25 and 0. */
    float outer[2]; /**< The same for the outer edge. Default 0.5 and 0. */
    float middle;   /**< Where the middle is, from 0 at the inner edge to 1 at the outer. Default 0.5. */
    /** Where the band starts and ends, in degrees anticlockwise from +Y. Default 0 and 360. */
    float angles[2];
    mote_color inner_color;  /**< Multiplies the particle's colour at the inner edge. Default white. */
    mote_color middle_color; /**< The same at the middle. */
    mote_color outer_color;  /**< The same at the outer edge. */
    /** Each particle's `inner` is up to this much more or less. It is one of MOTE_RING_VARIANTS random shapes,
     * and keeps its place in each range from key to key. */
    float inner_variance[2];
    float outer_variance[2];  /**< The same for `outer`. */
    float middle_variance;    /**< The same for `middle`. */
    float angles_variance[2]; /**< The same for `angles`. */
} mote_ring_key;

/** The variety of keyed rings. */
enum {
    MOTE_RING_VARIANTS = 8 /**< Shapes that are made of a ring with a variance. */
};

/** Returns a key at the start of life: a flat, white, whole ring. */
MOTE_API mote_ring_key mote_default_ring_key(void);

/** The mesh of a look. Only an emitter's look can have one. Lengths are multiplied by the particle's size. */
typedef struct mote_look_mesh {
    mote_mesh_type type; /**< Which mesh, which decides which fields apply. */
    mote_mesh *model;    /**< For MOTE_MESH_MODEL. The effect retains it. */
    uint32_t id;         /**< For MOTE_MESH_HOST: the game's own number, which mote_handed::mesh gives back. */
    /** The radius of a round mesh: a ring's outer one, and a cylinder's or a cone's at its base. For a host's
     * mesh, a bound on it for culling. Default 0.5. */
    float radius;
    float inner_radius; /**< The radius of a ring's or an arc's inner edge. Default 0.25. */
    float top_radius;   /**< A cylinder's radius at its top. Default 0.5. */
    float length;       /**< The height of a cylinder or a cone. Default 1. */
    float rise;         /**< How far the outer edge of a ring or an arc is above its inner edge. */
    float arc;          /**< How far a round mesh goes around, in degrees, centred on its front. Default 360. */
    /** A round mesh or a keyed ring fades in from U = 0 over the first angle, and out to U = 1 over the second,
     * in degrees. */
    float arc_fade[2];
    /** Flat pieces around a round mesh, from 3 to 256. A rock has about three times as many facets. Default 32.
     */
    int segments;
    uint32_t seed;   /**< Picks one of the many possible rocks. */
    float roughness; /**< How far a rock is from a ball, from 0 to 1. Default 0.5. */
    /** Vertex colours of a round mesh or a rock, from `t` = 0 at the inner edge or the bottom to 1 at the outer
     * edge or the top. */
    mote_color_curve colors;
    mote_mesh_end end; /**< The radii and colours at the end of a particle's life. */
    /** The pace of the morph from the start to the end. A curve that overshoots is clamped. */
    mote_ease ease;
    mote_sides sides; /**< Which sides are drawn. */
    /** Whether the mesh turns to the camera. This replaces mote_look::facing. Unlike mote_look::billboard, it
     * keeps the particle's rotation. */
    mote_mesh_facing facing;
    const mote_ring_key *keys; /**< For MOTE_MESH_KEYED_RING. Vertices move straight from each to the next. */
    size_t key_count;          /**< The length of `keys`, from 1 to MOTE_MAX_CURVE_KEYS. */
} mote_look_mesh;

/** @} */

#ifdef __cplusplus
}
#endif

#endif
