/* A source of particles, and all that moves them. The definitions mirror the effect file key for key. */
#ifndef MOTE_EMITTER_H
#define MOTE_EMITTER_H

#include "look.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Births ---- */

typedef struct mote_burst {
    double time; /* from the start of each loop; one at or after `duration` never happens */
    uint32_t count;
    uint32_t repeats; /* further times that it happens, `interval` apart */
    double interval;
    uint32_t reserved[4];
} mote_burst;

typedef enum mote_shape_type {
    MOTE_SHAPE_POINT,
    MOTE_SHAPE_BOX,
    MOTE_SHAPE_SPHERE,
    MOTE_SHAPE_HEMISPHERE, /* the half that `axis` points into */
    MOTE_SHAPE_DISC,       /* square to `axis` */
    MOTE_SHAPE_RING,       /* a disc with a hole of `inner_radius` */
    MOTE_SHAPE_CONE,       /* its tip is at the emitter, and it has `radius` at `length` along `axis` */
    MOTE_SHAPE_LINE,
    MOTE_SHAPE_MESH /* always its surface */
} mote_shape_type;

/* Three indices of vertices, anticlockwise as seen from outside. */
typedef struct mote_triangle {
    uint32_t a, b, c;
} mote_triangle;

/* Where particles are born, filled evenly. */
typedef struct mote_shape {
    mote_shape_type type;
    mote_vec3 min, max; /* of a box */
    float radius, inner_radius, length;
    mote_vec3 axis;     /* of any length; zero is the effect's up */
    mote_vec3 from, to; /* of a line */
    bool surface; /* only a box's faces, a sphere's or a cone's curved skin, or a disc's or a ring's rim */
    const mote_vec3 *vertices;
    size_t vertex_count;
    const mote_triangle *triangles;
    size_t triangle_count;
    float thickness; /* of a disc or a ring, along `axis`: it makes a cylinder or a tube */
    /* The part of a disc, a ring or a cone between these degrees, anticlockwise around `axis` from +X, or from
     * +Y where the axis is X. Both zero: all of it. */
    float arc[2];
    mote_vec3 scale;    /* stretches the shape along X, Y and Z; all zero: none */
    mote_quat rotation; /* and then turns it; all zero: none */
    uint32_t reserved[16];
} mote_shape;

/* The sum of a vector between `min` and `max`, one that is even over a cone, one outward, and one inherited. */
typedef struct mote_velocity {
    mote_vec3 min, max;
    mote_vec3 direction; /* the cone's axis, of any length but 0 */
    float spread;        /* the cone's half-angle; 180 is every direction */
    mote_range speed;
    mote_range radial; /* away from the emitter's position, or from a mesh's face; any way from a point */
    float inherit;     /* a share of the instance's velocity, or of the parent particle's for a sub-emitter */
    mote_vec3 normal;  /* unless all zero, the cone is a flat fan: `direction` turned around this */
    uint32_t reserved[6];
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
    /* For weather, with MOTE_OUTSIDE_WRAP: the box goes with the camera in place of the instance. Each view
     * wraps around its own eye; births and collisions happen around the world's viewer, if it has one. */
    bool follow_camera;
    uint32_t reserved[4];
} mote_bounds;

/* ---- Motion ---- */

typedef enum mote_force_type {
    MOTE_FORCE_ATTRACTOR,  /* accelerates toward `position` by `strength` */
    MOTE_FORCE_RADIAL,     /* accelerates away from it */
    MOTE_FORCE_TANGENTIAL, /* accelerates anticlockwise around the line through `position` along `axis` */
    MOTE_FORCE_VORTEX,     /* carries particles around that line, at `strength` degrees a second */
    MOTE_FORCE_TURBULENCE, /* curl noise, which stirs without bunching; `strength` is its root mean square */
    MOTE_FORCE_DRIFT,      /* carries particles along `axis`, at `strength` metres a second */
    MOTE_FORCE_VEER        /* they travel `strength` degrees off their velocity, anticlockwise around `axis` */
} mote_force_type;

/* In the emitter's space. */
typedef struct mote_force {
    mote_force_type type;
    float strength;
    mote_vec3 position;
    mote_vec3 axis; /* of any length; zero is the effect's up */
    float radius;   /* it fades linearly to nothing this far from `position`, or from the line; 0: never */
    float pull;     /* of a vortex: an acceleration toward its line */
    float size;     /* of turbulence: the distance from one swirl to the next */
    float change;   /* of turbulence: how many times a second the swirls turn over */
    int octaves;    /* of turbulence: each further one has swirls half as large and half as strong */
    float variance; /* each particle has a strength of its own, up to this much more or less */
    mote_curve over_life; /* multiplies the strength */
    uint32_t reserved[10];
} mote_force;

static inline mote_force mote_default_force(mote_force_type type, float strength)
{
    mote_force force = {type, strength, {0, 0, 0}, {0, 0, 0}, 0, 0, 1, 0.5f, 1, 0, {NULL, 0}, {0}};
    return force;
}

typedef enum mote_collider_type {
    MOTE_COLLIDER_PLANE, /* solid behind `normal` */
    MOTE_COLLIDER_SPHERE,
    MOTE_COLLIDER_BOX,
    MOTE_COLLIDER_HEIGHT_FIELD /* solid below its surface */
} mote_collider_type;

typedef struct mote_collider {
    mote_collider_type type;
    uint32_t id;        /* the game's own, for events */
    mote_vec3 position; /* a point of a plane; the centre of the others */
    mote_vec3 normal;   /* of a plane, of any length; zero is up */
    float radius;       /* of a sphere */
    mote_vec3 size;     /* a box's or a height field's whole extent; the part along up scales the heights */
    mote_quat rotation; /* of a box or a height field */
    /* A grid of at least 2 x 2. Each row runs along X, and the rows follow each other along the other level
     * axis. Each cell is two triangles, which meet along the diagonal from its first corner. */
    uint32_t columns;
    const float *heights;
    size_t height_count;
    uint32_t reserved[8];
} mote_collider;

static inline mote_collider mote_default_collider(mote_collider_type type)
{
    mote_collider collider = {type, 0, {0, 0, 0}, {0, 0, 0}, 1, {1, 1, 1}, {0, 0, 0, 1}, 0, NULL, 0, {0}};
    return collider;
}

typedef enum mote_response {
    MOTE_RESPONSE_NONE, /* there are no collisions */
    MOTE_RESPONSE_BOUNCE,
    MOTE_RESPONSE_STICK,
    MOTE_RESPONSE_DIE
} mote_response;

/* The whole of each step's path is tested, so no speed takes a particle through a wall. */
typedef struct mote_collision {
    mote_response response;
    float bounce;   /* the share of its speed into the surface that a particle keeps */
    float friction; /* Coulomb's coefficient: 0 slides for ever, and 1 stops quickly */
    float radius;   /* how far a particle keeps from colliders; the game's rays ignore it */
    bool world;     /* also with the world's colliders and the game's rays; not in local space */
    const mote_collider *colliders; /* in the emitter's space */
    size_t collider_count;
    uint32_t reserved[8];
} mote_collision;

/* ---- Links to other emitters and to the game ---- */

typedef enum mote_trigger {
    MOTE_TRIGGER_BIRTH,
    MOTE_TRIGGER_ALONG, /* `rate` times a second, from birth */
    MOTE_TRIGGER_COLLISION,
    MOTE_TRIGGER_DEATH
} mote_trigger;

/* Makes another emitter of the same effect give birth where a particle is, at that instant. After a collision
 * the other emitter's up is turned to the surface's normal. */
typedef struct mote_sub_emitter {
    mote_trigger on;
    const char *emitter; /* its name */
    uint32_t count;      /* births each time */
    float chance;        /* that it happens, each time */
    float rate;
    bool inherit_color; /* the particle's red, green and blue, as drawn, multiply those of the births */
    uint32_t reserved[8];
} mote_sub_emitter;

static inline mote_sub_emitter mote_default_sub_emitter(mote_trigger on, const char *emitter)
{
    mote_sub_emitter sub = {on, emitter, 1, 1, 10, false, {0}};
    return sub;
}

/* Size and colour act on the living at once; the others act on what happens from then on. */
typedef enum mote_property {
    MOTE_PROPERTY_RATE, /* over time and over distance */
    MOTE_PROPERTY_SIZE,
    MOTE_PROPERTY_SPEED, /* at birth */
    MOTE_PROPERTY_LIFETIME,
    MOTE_PROPERTY_FORCES,
    MOTE_PROPERTY_RED,
    MOTE_PROPERTY_GREEN,
    MOTE_PROPERTY_BLUE,
    MOTE_PROPERTY_ALPHA
} mote_property;

/* Lets one of the effect's parameters multiply a property of the emitter. */
typedef struct mote_binding {
    const char *parameter; /* its name */
    mote_property scales;
    float factor[2]; /* where the parameter is 0 and where it is 1; a straight line, and never below 0 */
    uint32_t reserved[7];
} mote_binding;

static inline mote_binding mote_default_binding(const char *parameter, mote_property scales)
{
    mote_binding binding = {parameter, scales, {0, 1}, {0}};
    return binding;
}

/* Some of an emitter's living particles, oldest first, as arrays of `count` for a rule to read and change.
 * They are in the world's axes, or the effect's in local space. Size and colour are those before the curves. A
 * particle that is given a value that is not finite, or is past MOTE_MAX_VALUE, dies. */
typedef struct mote_particles {
    size_t count;
    float step;           /* the world's fixed step in seconds, for an update rule; else 0 */
    mote_dvec3 origin;    /* of x, y and z: it keeps within 64 m of the instance */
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
    float *rotation, *spin;
} mote_particles;

/* The game's own code over particles. It is called as often as it takes to cover them all, and must not call
 * into the world. */
typedef void mote_rule(const mote_particles *particles, void *context);

/* ---- The emitter ---- */

typedef enum mote_space {
    MOTE_SPACE_WORLD, /* particles stay behind when the instance moves */
    MOTE_SPACE_LOCAL  /* they move, turn and scale with it, and so does their acceleration */
} mote_space;

typedef struct mote_emitter_def {
    uint32_t struct_size;
    uint32_t max_particles; /* alive at once; further births are dropped and counted */
    const char *name;
    mote_vec3 position;
    mote_space space;

    /* An emitter with no rates and no bursts waits for a sub-emitter or for mote_add_particles. */
    bool loop;       /* start again after `duration` */
    double rate;     /* births a second; the first is at time 0 */
    double duration; /* emits during [0, duration) */
    const mote_burst *bursts;
    size_t burst_count;
    mote_curve rate_over_time; /* multiplies `rate`; its t runs over `duration` */
    double rate_over_distance; /* births for each metre that the emitter travels */
    double delay;              /* before its time 0, once */
    double prewarm;            /* it has already run this long when the effect is played */

    mote_range lifetime; /* both MOTE_FOREVER, or both finite */
    mote_shape shape;
    mote_velocity velocity;
    mote_vec3 acceleration;     /* does not turn with the instance: gravity stays down */
    float drag;                 /* dv/dt = acceleration - drag * (v - the air's velocity) */
    mote_vec3 wind;             /* the air's velocity, which like acceleration does not turn */
    float world_wind;           /* the share of the world's wind that is added to that */
    float speed_limit;          /* 0: none */
    mote_curve speed_over_life; /* multiplies how far its velocity takes a particle */
    const mote_force *forces;
    size_t force_count;
    mote_collision collision;
    mote_bounds bounds;

    mote_range size;          /* the quad is size * width wide and size * height high */
    mote_range width, height; /* 1 by default, so give either these or `size` */
    mote_range growth;        /* added to the width and the height each second, before the curves */
    mote_curve size_over_life, width_over_life, height_over_life;
    mote_range rotation, spin; /* anticlockwise in the quad's own plane: degrees, and degrees a second */
    mote_color_range color;
    mote_color color_fade; /* added each second, and clamped to 0..1 before the curve */
    mote_color_curve color_over_life;
    /* Each particle draws its own ends, and goes straight to them over its life. Where one is given, it takes
     * the place of `growth`, `spin` or `color_fade`. */
    bool has_end_size, has_end_rotation, has_end_color;
    mote_range end_size, end_rotation;
    mote_color_range end_color;
    mote_vec2 pivot; /* as a billboard's */
    mote_look look;
    mote_trail trail;

    const mote_sub_emitter *sub_emitters;
    size_t sub_emitter_count;
    const mote_binding *bindings;
    size_t binding_count;
    bool report_collisions, report_deaths; /* as the world's events */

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
    def.shape.radius = def.shape.length = 1;
    def.collision.bounce = 0.5f;
    def.trail = mote_default_trail();
    def.velocity.direction.y = 1;
    def.size = def.width = def.height = one;
    def.color.min = def.color.max = white;
    def.pivot.x = def.pivot.y = 0.5f;
    def.look = mote_default_look();
    return def;
}

#ifdef __cplusplus
}
#endif

#endif
