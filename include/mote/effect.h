/** @file
 * Effects, and the billboards that they can hold.
 *
 * These structs have the same names as the keys of an effect file (docs/format.md). */
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "emitter.h"
#include "label.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup billboard_defs Billboards and scatters
 * @ingroup defining
 * Quads that stay where they are put, singly or scattered at random.
 * @{ */

/** The game's terrain, for a mote_scatter. It is called only while the scatter is being placed.
 * @param x the X coordinate, in the same space as the scatter's box
 * @param across the other horizontal coordinate: Z, or Y where Z is up
 * @param context mote_scatter::context
 * @return the height of the ground in metres, or NaN where nothing may stand, such as in water */
typedef float mote_height_function(float x, float across, void *context);

/** Random positions in a box, as for a forest. Start from all zero. Mote keeps nothing that the struct points
 * to. The ground, which raises each position, is a grid of heights, a function, or both. */
typedef struct mote_scatter {
    /** In a mote_billboard_def, makes `count` apply even when it is 0, so that nothing is placed. */
    bool enabled;
    uint32_t count; /**< How many to place. There are fewer if 16 tries for each do not find room. */
    uint32_t seed;  /**< The same seed gives the same positions on every platform. */
    mote_vec3 min;  /**< The lowest corner of the box, in metres. */
    mote_vec3 max;  /**< The highest corner. */
    float spacing;  /**< The smallest horizontal distance between two of this scatter, in metres. */
    /** A density map laid over the box, with its top left at `min`. The density is red times alpha. NULL is
     * uniform. */
    mote_texture *density;
    uint32_t columns; /**< The number of heights in one row of the grid. */
    /** A grid of heights stretched over the box, laid out as mote_collider::heights. May be NULL. */
    const float *heights;
    size_t height_count;             /**< The length of `heights`. */
    mote_height_function *height_at; /**< The game's terrain. May be NULL. */
    void *context;                   /**< Passed to `height_at`. */
} mote_scatter;

/** Random differences between scattered billboards. Each billboard gets its own values. */
typedef struct mote_variety {
    mote_range scale;  /**< Multiplies width and height together, such as {0.7, 1.3}. Default 1. */
    mote_range width;  /**< Multiplies the width further. Default 1. */
    mote_range height; /**< Multiplies the height further. Default 1. */
    mote_range yaw;    /**< Degrees added to the yaw, such as {0, 360}. */
    mote_color tint;   /**< The colour is multiplied by a random one between white and this. Default white. */
} mote_variety;

/** Wind sway and draw distance for instanced foliage (a field). Distances are in metres, and scale with the
 * instance. */
typedef struct mote_foliage {
    float range;     /**< The draw distance from the camera. 0 means no limit. */
    float thin_from; /**< Members thin out evenly from this distance to `range`. With 0, all reach `range`. */
    float fade;      /**< Each member dissolves over this distance before it disappears. */
    bool edge_fade;  /**< Dissolves a cross's planes, and a cap, as they turn edge-on. Default true. */
    /** How far the top leans, as a share of the height for each m/s of wind, up to half the height. About 0.01
     * suits trees. */
    float sway;
    float frequency;  /**< Gusts a second. Default 0.4. */
    mote_vec3 breeze; /**< Wind in m/s for this foliage alone, which adds to the world's. */
} mote_foliage;

/** A billboard in an effect: one quad, or many scattered copies. Start from mote_default_billboard_def(). */
typedef struct mote_billboard_def {
    uint32_t struct_size;     /**< Set by the default function. Do not change it. */
    mote_placement placement; /**< Position, size and colour. */
    mote_look look;           /**< How the billboard is drawn. */
    /** With a count, places that many copies around the placement's position. They become instanced foliage (a
     * field) if the look meets the rules of mote_species, and ordinary billboards otherwise. */
    mote_scatter scatter;
    mote_variety vary;    /**< Random differences between the copies. */
    mote_foliage foliage; /**< Wind and draw distance. Only for copies that are a field. */
} mote_billboard_def;

/** Returns the default billboard: a single white 1 m square at the origin, facing the camera. */
MOTE_API mote_billboard_def mote_default_billboard_def(void);

/** @} */

/** @defgroup effects Effects
 * @ingroup defining
 * An effect is the asset that a world plays: emitters, billboards, labels and child effects. Build one from
 * structs with mote_effect_create(), or from a file with mote_effect_load().
 *
 * Effects are immutable and reference-counted, so any thread may share, query, retain and release them. One
 * effect can play any number of times, in any number of worlds. Pointers that the queries return belong to the
 * effect, and last as long as it does.
 * @{ */

/** An effect, ready to play. Opaque. */
typedef struct mote_effect mote_effect;

/** Another effect that plays as part of this one. */
typedef struct mote_child {
    mote_effect *effect; /**< The child effect, which the parent retains. */
    mote_vec3 position;  /**< In metres, relative to the parent. */
    mote_vec3 rotation;  /**< Degrees about X, Y and Z, which apply in the order Z, X, Y. */
    float scale;         /**< Multiplies all its lengths. 0 counts as 1. */
    double delay;        /**< Seconds before it starts. A delayed child is not pre-warmed. */
} mote_child;

/** A named event at a set time, such as for a sound or a camera shake. It arrives as MOTE_EVENT_CUE. An
 * instance lasts until its last cue, and stopping it cancels those to come. */
typedef struct mote_cue {
    const char *name; /**< At most MOTE_MAX_CUE_NAME bytes. */
    double time;      /**< Seconds after the effect starts. */
    /** If not 0, the cue comes again every this many seconds, for as long as the instance lasts. */
    double interval;
    mote_vec3 position; /**< Where it happens, in metres relative to the effect. */
} mote_cue;

/** What a parameter holds. */
typedef enum mote_parameter_type {
    MOTE_PARAMETER_NUMBER, /**< A number for bindings, set by mote_set_parameter(). This is the default. */
    MOTE_PARAMETER_POINT,  /**< A point for an emitter's `at` or `target`, set by mote_set_point(). */
    MOTE_PARAMETER_COLOR   /**< A colour for an emitter's `color_parameter`, set by mote_set_color(). */
} mote_parameter_type;

/** A named value that the game sets for each instance, and that emitters follow. A child's parameters also
 * belong to its parent. Parameters with the same name are one parameter, which starts at the outermost effect's
 * value. */
typedef struct mote_parameter {
    const char *name;         /**< Unique within one definition. */
    float value;              /**< A number's value until the game sets one. */
    mote_parameter_type type; /**< What it holds. */
    /** A point until the game sets one: in metres relative to the effect, and moving with it. */
    mote_vec3 point;
    mote_color color; /**< A colour until the game sets one. */
} mote_parameter;

/** Level of detail: how an instance saves work once mote_world_set_viewer() has been called. Distances are in
 * metres, and scale with the instance. */
typedef struct mote_detail {
    /** The radius of a bounding sphere around the instance. While the sphere is out of view, the instance
     * sleeps (dozes): it is updated four times a second, in coarse steps. An instance does not sleep if it
     * reports events, or if one of the world's colliders that it can hit is moving nearby. 0 never sleeps. */
    float radius;
    float thin_from; /**< The distance from the viewer at which emission starts to thin out. */
    /** The distance at which emission reaches zero. 0 never thins out, and neither does an emitter that reports
     * events. */
    float thin_to;
} mote_detail;

/** The definition of an effect. Start from mote_default_effect_def(). */
typedef struct mote_effect_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** The up axis of this definition and its children. A world with the other axis up rotates the effect to
     * match. */
    mote_axis up;
    const mote_emitter_def *emitters;     /**< The particle emitters. */
    size_t emitter_count;                 /**< The length of `emitters`. */
    const mote_billboard_def *billboards; /**< Quads that stay where they are put. */
    size_t billboard_count;               /**< The length of `billboards`. */
    const mote_child *children;           /**< Other effects that play as part of this one. */
    size_t child_count;                   /**< The length of `children`. */
    mote_allocator allocator;             /**< For the effect's memory. All zero selects malloc. */
    const mote_parameter *parameters;     /**< Values for the game to set. */
    size_t parameter_count;               /**< The length of `parameters`. */
    mote_detail detail;                   /**< Level of detail. Ignored when the effect is a child. */
    /** When the world is at mote_world_def::max_particles, a new particle replaces the oldest one of a lower
     * priority. Ignored when the effect is a child. */
    int priority;
    /** Marks an effect that matters to gameplay: it always has full detail, and never loses a particle to
     * another. An essential child makes its parent essential. */
    bool essential;
    const mote_label_def *labels; /**< Name plates, icons and bars that follow the instance. */
    size_t label_count;           /**< The length of `labels`. */
    /** Lets a snapshot find the effect even after its values have been edited. May be NULL. A loaded effect is
     * named after its file. */
    const char *name;
    const mote_cue *cues; /**< Named events at set times. */
    size_t cue_count;     /**< The length of `cues`. */
} mote_effect_def;

/** Returns an empty effect definition, with Y up. */
MOTE_API mote_effect_def mote_default_effect_def(void);

/** Creates an effect.
 * @param def is checked and copied with its arrays and strings; its textures, meshes, fonts and children are
 *     retained
 * @param[out] error names a bad value by its path, such as "emitters[0].lifetime"; may be NULL
 * @return the effect, to release with mote_effect_release(), or NULL on failure */
MOTE_API mote_effect *mote_effect_create(const mote_effect_def *def, mote_error *error);

/** Creates an effect that has the one `emitter` and nothing else. Otherwise the same as
 * mote_effect_create(). */
MOTE_API mote_effect *mote_effect_from_emitter(const mote_emitter_def *emitter, mote_error *error);

/** Adds a reference to `effect`, which may be NULL, and returns the same pointer. */
MOTE_API mote_effect *mote_effect_retain(mote_effect *effect);

/** Drops a reference to `effect`, which may be NULL. Dropping the last one frees the effect. Each playing
 * instance holds a reference of its own, so you may release an effect while it plays. */
MOTE_API void mote_effect_release(mote_effect *effect);

/** Returns the number of emitters, including those of children. Every `emitter` parameter in Mote counts from
 * 0: the effect's own emitters first, then each child's in turn. */
MOTE_API size_t mote_effect_emitter_count(const mote_effect *effect);

/** Returns the name of emitter number `emitter`: "" if it has none, or NULL past the last emitter. */
MOTE_API const char *mote_effect_emitter_name(const mote_effect *effect, size_t emitter);

/** Returns the number of the first emitter called `name`, or SIZE_MAX if there is none. */
MOTE_API size_t mote_effect_find_emitter(const mote_effect *effect, const char *name);

/** Returns an effect like `effect`, in which one emitter has particle callbacks. Use it to add the game's own
 * code to a loaded effect. The original is unchanged, and you may release it.
 * @param emitter the emitter's number
 * @param spawn,update,context replace the emitter's mote_emitter_def::spawn, `update` and `rule_context`
 * @param[out] error the cause of a failure; may be NULL
 * @return the new effect, to release with mote_effect_release(), or NULL on failure */
MOTE_API mote_effect *mote_effect_with_rules(mote_effect *effect, size_t emitter, mote_rule *spawn,
                                             mote_rule *update, void *context, mote_error *error);

/** Returns whether emitter number `emitter` is simulated in fixed steps, as one with forces or collisions is.
 * Other emitters move by a closed-form formula, and cost almost nothing to update. */
MOTE_API bool mote_effect_emitter_steps(const mote_effect *effect, size_t emitter);

/** Whether an emitter can run as stateless GPU particles (a swarm). See mote_world_def::swarm_from. */
typedef struct mote_swarm_verdict {
    /** NULL if it can. Otherwise a static string that says why not, such as "it collides". */
    const char *obstacle;
    /** About how many particles it has alive at once, which is compared with `swarm_from`. */
    size_t particles;
} mote_swarm_verdict;

/** Returns whether emitter number `emitter` can run as stateless GPU particles, or why not. */
MOTE_API mote_swarm_verdict mote_effect_emitter_swarms(const mote_effect *effect, size_t emitter);

/** Returns parameter number `index`, counting from 0 and including those of children. Past the last, the
 * result's `name` is NULL. */
MOTE_API mote_parameter mote_effect_parameter(const mote_effect *effect, size_t index);

/** Gets the look and placement of one of the effect's billboards. Use it to plant a baked tree in a billboard
 * set or a field.
 * @param number the billboard, numbered as mote_pick::number
 * @param[out] look its look, whose textures still belong to the effect; may be NULL
 * @param[out] placement its placement; may be NULL
 * @return false past the last billboard */
MOTE_API bool mote_effect_billboard(const mote_effect *effect, size_t number, mote_look *look,
                                    mote_placement *placement);

/** Returns the definition of label number `index`, or NULL past the last. Labels are numbered as emitters are.
 * To use a label as a template, copy the result, set its `text`, and pass it to mote_label_add(). */
MOTE_API const mote_label_def *mote_effect_label(const mote_effect *effect, size_t index);

/** Returns texture number `index` of those that the effect and its children use, or NULL past the last. A back
 * end uses this to upload them early. No reference is added. */
MOTE_API mote_texture *mote_effect_texture(const mote_effect *effect, size_t index);

/** Returns the look of emitter number `emitter`, or NULL past the last. A generated mesh is in its
 * `mesh.model`. */
MOTE_API const mote_look *mote_effect_emitter_look(const mote_effect *effect, size_t emitter);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
