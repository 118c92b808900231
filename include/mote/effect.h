/* Textures and effects. Both are immutable and reference-counted, so any thread may share and release them.
 * The definitions mirror the effect file key for key. */
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Past one of these, creation fails with MOTE_ERROR_LIMIT. An effect's counts include its children's. */
enum {
    MOTE_MAX_TEXTURE_SIDE = 8192,
    MOTE_MAX_EMITTERS = 4096,
    MOTE_MAX_BILLBOARDS = 1 << 20,
    MOTE_MAX_CHILDREN = 4096,
    MOTE_MAX_CHILD_DEPTH = 16,
    MOTE_MAX_BURSTS = 4096,
    MOTE_MAX_CURVE_KEYS = 64,
    MOTE_MAX_PLANES = 16,
    MOTE_MAX_PARTICLES = 1 << 24, /* alive in one emitter of one instance */
    MOTE_MAX_SECONDS = 1000000,   /* any finite time: a lifetime, a duration, one update */
    MOTE_MAX_VALUE = 1000000000   /* the magnitude of any other number held as a float */
};

/* ---- Textures ---- */

typedef struct mote_texture mote_texture;

/* Copies `rgba`: 8 bits a channel, straight alpha, the top row first, with no padding. */
MOTE_API mote_texture *mote_texture_create(const void *rgba, int width, int height,
                                           const mote_allocator *allocator, mote_error *error);

/* Draws one of the built-in pictures, such as "glow" or "tree". */
MOTE_API mote_texture *mote_texture_builtin(const char *name, const mote_allocator *allocator,
                                            mote_error *error);

/* The names that mote_texture_builtin takes; NULL past the last. */
MOTE_API const char *mote_texture_builtin_name(size_t index);

/* Stands for a texture of the game's own, which the game binds to `name` in the back end. */
MOTE_API mote_texture *mote_texture_host(const char *name, const mote_allocator *allocator, mote_error *error);

MOTE_API mote_texture *mote_texture_retain(mote_texture *texture);
MOTE_API void mote_texture_release(mote_texture *texture);

/* ---- How a particle or a billboard is drawn ---- */

typedef enum mote_blend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_CUTOUT /* opaque where alpha is at least one half, else absent; writes depth */
} mote_blend;

typedef enum mote_facing {
    MOTE_FACING_CAMERA,    /* parallel to the screen */
    MOTE_FACING_UPRIGHT,   /* turns about the vertical alone */
    MOTE_FACING_CROSS,     /* `planes` upright quads, spread evenly over 180 degrees */
    MOTE_FACING_CROSS_CAP, /* a cross that always has its cap */
    MOTE_FACING_FIXED,     /* in the effect's XY plane (XZ where Z is up) */
    MOTE_FACING_VELOCITY,  /* faces the eye, with the texture's top leading the way */
    MOTE_FACING_POINT      /* a point sprite: a square whose size in pixels comes from `point_scale` */
} mote_facing;

/* A level quad, as wide as the billboard, that covers the view from above. */
typedef struct mote_cap {
    bool enabled;          /* for upright and cross facings */
    float height;          /* as a share of the billboard's height: 0 at its foot, 1 at its top */
    mote_texture *texture; /* NULL: the built-in top view of the look's texture, else that texture itself */
} mote_cap;

typedef struct mote_look {
    uint32_t struct_size;
    mote_blend blend;
    mote_texture *texture; /* NULL: solid white */
    mote_facing facing;
    int planes; /* of a cross */
    mote_cap cap;
    bool turn;       /* a cross turns with the camera */
    bool face_eye;   /* upright quads and turning crosses face the eye's position, not against its look */
    bool depth_test; /* false: draws over the scene */
    bool sort;       /* false: the emitter or set is ordered as one item, and drawn oldest first */
    int layer;       /* higher layers draw later */
    /* A, B and C of: pixels = viewport height * size / sqrt(A + B * D + C * D * D), where D is the distance
     * from the eye. All zero: the size is in pixels. */
    float point_scale[3];
    float point_limits[2]; /* least and greatest size in pixels */
    uint32_t reserved[47];
} mote_look;

static inline mote_look mote_default_look(void)
{
    mote_look look;
    memset(&look, 0, sizeof look);
    look.struct_size = (uint32_t)offsetof(mote_look, reserved);
    look.planes = 2;
    look.cap.height = 0.5f;
    look.depth_test = look.sort = true;
    look.point_limits[0] = 1;
    look.point_limits[1] = (float)MOTE_MAX_VALUE;
    return look;
}

/* ---- Emitters ---- */

/* Each particle draws its own value, evenly. Equal bounds give a constant. */
typedef struct mote_range {
    double min, max;
} mote_range;

typedef struct mote_color_range {
    mote_color min, max; /* each channel is drawn on its own */
} mote_color_range;

/* Curves are linear between keys and level beyond them. `t` runs from 0 to 1 over a particle's life and never
 * falls from one key to the next; two keys at one `t` make a step. A curve with no keys is 1 everywhere. */
typedef struct mote_key {
    float t, value;
} mote_key;

typedef struct mote_curve {
    const mote_key *keys;
    size_t count;
} mote_curve;

typedef struct mote_color_key {
    float t;
    mote_color value;
} mote_color_key;

typedef struct mote_color_curve {
    const mote_color_key *keys;
    size_t count;
} mote_color_curve;

typedef struct mote_burst {
    double time; /* from the start of each loop; one at or after `duration` never happens */
    uint32_t count;
    uint32_t reserved[5];
} mote_burst;

typedef enum mote_shape_type { MOTE_SHAPE_POINT, MOTE_SHAPE_BOX, MOTE_SHAPE_SPHERE } mote_shape_type;

/* Where particles are born, filled evenly. */
typedef struct mote_shape {
    mote_shape_type type;
    mote_vec3 min, max; /* of a box */
    float radius;       /* of a sphere */
    uint32_t reserved[16];
} mote_shape;

/* The sum of two parts, of which an effect normally uses one: a vector between `min` and `max`, and one that
 * is even over a cone. */
typedef struct mote_velocity {
    mote_vec3 min, max;
    mote_vec3 direction; /* the cone's axis, of any length but 0 */
    float spread;        /* the cone's half-angle; 180 is every direction */
    mote_range speed;
    uint32_t reserved[10];
} mote_velocity;

typedef enum mote_outside {
    MOTE_OUTSIDE_IGNORE, /* there are no bounds */
    MOTE_OUTSIDE_RESPAWN,
    MOTE_OUTSIDE_KILL,
    MOTE_OUTSIDE_WRAP
} mote_outside;

/* A box in the emitter's space, whose faces are inside. A particle born outside dies, unless it wraps. */
typedef struct mote_bounds {
    mote_outside outside;
    mote_vec3 min, max;
    uint32_t reserved[5];
} mote_bounds;

/* Some of an emitter's living particles, oldest first, as arrays of `count` for a rule to read and change.
 * They are in the world's axes. Size and colour are those before the curves. A particle that is given a
 * value that is not finite, or is past MOTE_MAX_VALUE, dies. */
typedef struct mote_particles {
    size_t count;
    float step;           /* the world's fixed step in seconds, for an update rule; else 0 */
    mote_dvec3 origin;    /* of x, y and z: zero until the instance is 4 km from the world's origin */
    uint64_t user;        /* the game's value for the instance */
    const uint32_t *id;   /* birth numbers */
    const uint32_t *seed; /* one a particle and life, for mote_random_float */
    float *x, *y, *z;
    float *vx, *vy, *vz;
    float *ax, *ay, *az;
    float *age, *lifetime;
    float *width, *height;
    float *r, *g, *b, *a;
    float *fade_r, *fade_g, *fade_b, *fade_a; /* added to the colour each second */
    bool *alive;                              /* clear it to kill the particle */
} mote_particles;

/* The game's own code over particles. It is called as often as it takes to cover them all, and must not call
 * into the world. */
typedef void mote_rule(const mote_particles *particles, void *context);

typedef struct mote_emitter_def {
    uint32_t struct_size;
    uint32_t max_particles; /* alive at once; further births are dropped and counted */
    const char *name;
    mote_vec3 position;

    /* An emitter with no rate and no bursts waits for mote_add_particles. */
    bool loop;       /* start again after `duration` */
    double rate;     /* births a second; the first is at time 0 */
    double duration; /* emits during [0, duration) */
    const mote_burst *bursts;
    size_t burst_count;

    mote_range lifetime; /* both MOTE_FOREVER, or both finite */
    mote_shape shape;
    mote_velocity velocity;
    mote_vec3 acceleration; /* does not turn with the instance: gravity stays down */
    float drag;             /* dv/dt = acceleration - drag * v */
    mote_bounds bounds;

    mote_range size;          /* the quad is size * width wide and size * height high */
    mote_range width, height; /* 1 by default, so give either these or `size` */
    mote_curve size_over_life;
    mote_color_range color;
    mote_color color_fade; /* added each second, and clamped to 0..1 before the curve */
    mote_color_curve color_over_life;
    mote_vec2 pivot; /* as a billboard's */
    mote_look look;

    mote_rule *spawn;   /* finishes each birth and respawn, after the values above were drawn */
    mote_rule *update;  /* runs at each fixed step, after Mote has moved and aged the particles */
    void *rule_context; /* must outlive the effect */
} mote_emitter_def;

static inline mote_emitter_def mote_default_emitter_def(void)
{
    const mote_range one = {1, 1};
    const mote_color white = {1, 1, 1, 1};
    mote_emitter_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.max_particles = MOTE_MAX_PARTICLES;
    def.duration = def.lifetime.min = def.lifetime.max = MOTE_FOREVER;
    def.shape.radius = 1;
    def.velocity.direction.y = 1;
    def.size = def.width = def.height = one;
    def.color.min = def.color.max = white;
    def.pivot.x = def.pivot.y = 0.5f;
    def.look = mote_default_look();
    return def;
}

/* ---- Billboards ---- */

/* Where one billboard stands, in an effect or in a set. */
typedef struct mote_placement {
    mote_vec3 position;
    float width, height; /* a point sprite's size is its width */
    mote_color color;
    mote_vec2 pivot;     /* the point of the quad at `position`: (0.5, 0.5) is its centre, (0.5, 0) its foot */
    float yaw;           /* about the vertical, for fixed quads, crosses and caps */
    mote_vec3 direction; /* for MOTE_FACING_VELOCITY */
    uint32_t reserved[5];
} mote_placement;

/* White, and centred on `position`. */
static inline mote_placement mote_place(mote_vec3 position, float width, float height)
{
    mote_placement placement = {position, width, height, {1, 1, 1, 1}, {0.5f, 0.5f}, 0, {0, 0, 0}, {0}};
    return placement;
}

typedef struct mote_billboard_def {
    uint32_t struct_size;
    mote_placement placement;
    mote_look look;
} mote_billboard_def;

static inline mote_billboard_def mote_default_billboard_def(void)
{
    const mote_vec3 origin = {0, 0, 0};
    mote_billboard_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.placement = mote_place(origin, 1, 1);
    def.look = mote_default_look();
    return def;
}

/* ---- Effects ---- */

typedef struct mote_effect mote_effect;

typedef struct mote_child {
    mote_effect *effect;
    mote_vec3 position;
    uint32_t reserved[11];
} mote_child;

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

/* The textures that the effect and its children use, for a back end to prepare; NULL past the last. */
MOTE_API mote_texture *mote_effect_texture(const mote_effect *effect, size_t index);

#ifdef __cplusplus
}
#endif

#endif
