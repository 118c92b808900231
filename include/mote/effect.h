/* Effects. They are immutable and reference-counted, so any thread may share and release them.
 * The definitions mirror the effect file key for key. */
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "emitter.h"
#include "label.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Billboards ---- */

/* The height of the ground at X and the other level coordinate. NaN means that nothing stands there. */
typedef float mote_height_function(float x, float across, void *context);

/* Random places in a box. It starts as all zero, and nothing that it points to is kept. */
typedef struct mote_scatter {
    bool enabled;   /* a billboard's count applies even if it is 0 */
    uint32_t count; /* there are fewer if 16 tries for each do not find room */
    uint32_t seed;
    mote_vec3 min, max;
    float spacing;         /* the least level distance between two of this scatter */
    mote_texture *density; /* laid over the box with its top left at `min`: its red times its alpha; or NULL */
    /* The ground, which lifts each place: a grid over the box, as a collider's is, or a function, or both. */
    uint32_t columns;
    const float *heights;
    size_t height_count;
    mote_height_function *height_at;
    void *context;
    uint32_t reserved[8];
} mote_scatter;

/* How scattered billboards differ. Each draws its own values between the bounds. */
typedef struct mote_variety {
    float scale[2];            /* multiplies width and height */
    float width[2], height[2]; /* each multiplies its own, further */
    float yaw[2];              /* is added */
    mote_color tint;           /* the colour is multiplied by one between white and this */
    uint32_t reserved[4];
} mote_variety;

/* How the members of a field sway, and leave the view. Distances scale with an instance. */
typedef struct mote_foliage {
    float range;      /* none is drawn farther from the eye; 0: no limit */
    float thin_from;  /* they thin out evenly from here to `range`; 0: all reach it */
    float fade;       /* each dissolves over this distance before it is gone */
    bool edge_fade;   /* the planes of a cross, and a cap, dissolve as they turn edge-on */
    float sway;       /* a top leans by this share of the height for each m/s of wind, up to one half */
    float frequency;  /* gusts a second */
    mote_vec3 breeze; /* adds to the world's wind */
    uint32_t reserved[15];
} mote_foliage;

typedef struct mote_billboard_def {
    uint32_t struct_size;
    mote_placement placement;
    mote_look look;
    /* With a count, there are that many, around the placement's position. They are a field (see field.h) if the
     * look allows, and ordinary billboards otherwise. */
    mote_scatter scatter;
    mote_variety vary;
    mote_foliage foliage; /* only for a field */
} mote_billboard_def;

static inline mote_billboard_def mote_default_billboard_def(void)
{
    const mote_vec3 origin = {0, 0, 0};
    mote_billboard_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.placement = mote_place(origin, 1, 1);
    def.look = mote_default_look();
    def.vary.scale[0] = def.vary.scale[1] = 1;
    def.vary.width[0] = def.vary.width[1] = def.vary.height[0] = def.vary.height[1] = 1;
    def.vary.tint = def.placement.color;
    def.foliage.edge_fade = true;
    def.foliage.frequency = 0.4f;
    return def;
}

/* ---- Effects ---- */

typedef struct mote_effect mote_effect;

typedef struct mote_child {
    mote_effect *effect;
    mote_vec3 position;
    uint32_t reserved[11];
} mote_child;

/* A number that the game can set for each instance, and that emitters' bindings follow. A child's parameters
 * are its parent's too, and those with one name are one parameter, with the outermost one's value. */
typedef struct mote_parameter {
    const char *name;
    float value; /* until the game sets it */
    uint32_t reserved[9];
} mote_parameter;

/* How an effect saves work once the world has a viewer. Distances scale with the instance. */
typedef struct mote_detail {
    /* It all stays this near its position. While that ball is out of view it is updated four times a second, in
     * coarse steps. 0: it is always updated. */
    float radius;
    float thin_from, thin_to; /* births thin out between these distances from the viewer, to none; 0: never */
    uint32_t reserved[5];
} mote_detail;

typedef struct mote_effect_def {
    uint32_t struct_size;
    mote_axis up; /* of the numbers here and in the children; a world with the other axis up turns the effect */
    const mote_emitter_def *emitters;
    size_t emitter_count;
    const mote_billboard_def *billboards;
    size_t billboard_count;
    const mote_child *children;
    size_t child_count;
    mote_allocator allocator;
    const mote_parameter *parameters;
    size_t parameter_count;
    /* A child's values for these three are ignored. */
    mote_detail detail;
    int priority;   /* in a full world, its births take the place of the oldest particles of lower priority */
    bool essential; /* it matters to play: it always has full detail, and never gives up a particle */
    const mote_label_def *labels;
    size_t label_count;
} mote_effect_def;

static inline mote_effect_def mote_default_effect_def(void)
{
    mote_effect_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    return def;
}

/* Copies the definition, and retains its textures and children. An error names the bad value by its path,
 * such as "emitters[0].lifetime". */
MOTE_API mote_effect *mote_effect_create(const mote_effect_def *def, mote_error *error);

/* The short way to an effect with one emitter. */
MOTE_API mote_effect *mote_effect_from_emitter(const mote_emitter_def *emitter, mote_error *error);

MOTE_API mote_effect *mote_effect_retain(mote_effect *effect);
MOTE_API void mote_effect_release(mote_effect *effect);

/* Emitters are numbered from 0: the effect's own, then each child's in turn. */
MOTE_API size_t mote_effect_emitter_count(const mote_effect *effect);

/* "" for an emitter with no name; NULL past the last. */
MOTE_API const char *mote_effect_emitter_name(const mote_effect *effect, size_t emitter);

/* Whether the emitter takes fixed steps. The others move by a closed form, and cost almost nothing to update.
 */
MOTE_API bool mote_effect_emitter_steps(const mote_effect *effect, size_t emitter);

/* Whether an emitter can be a swarm, which the GPU computes: see `swarm_from` in mote_world_def. */
typedef struct mote_swarm_verdict {
    const char *obstacle; /* why not, as a clause such as "it collides"; NULL if it can */
    size_t particles;     /* about how many it has alive, which `swarm_from` is compared with */
    uint32_t reserved[4];
} mote_swarm_verdict;

MOTE_API mote_swarm_verdict mote_effect_emitter_swarms(const mote_effect *effect, size_t emitter);

/* Its `name` is NULL past the last. */
MOTE_API mote_parameter mote_effect_parameter(const mote_effect *effect, size_t index);

/* The look and the placement of a billboard, numbered as in mote_pick, such as to plant a baked tree in a set
 * or a field. The look's textures are the effect's. Either pointer may be NULL. False past the last. */
MOTE_API bool mote_effect_billboard(const mote_effect *effect, size_t number, mote_look *look,
                                    mote_placement *placement);

/* Labels are numbered as emitters are; NULL past the last. A copy with the game's own text suits
 * mote_label_add. */
MOTE_API const mote_label_def *mote_effect_label(const mote_effect *effect, size_t index);

/* The textures that the effect and its children use, for a back end to prepare; NULL past the last. */
MOTE_API mote_texture *mote_effect_texture(const mote_effect *effect, size_t index);

#ifdef __cplusplus
}
#endif

#endif
