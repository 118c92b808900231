/* What stands around a previewed effect, and where: its file's "preview", with every choice made that the file
 * leaves open. */
#ifndef APP_SCENE_LAYOUT_H
#define APP_SCENE_LAYOUT_H

#include <mote/io.h>
#include <mote/mote.h>

/* Positions are in the file's axes. */
typedef struct scene_layout {
    mote_preview preview;  /* `scene` and `motion` are never AUTO, and `floor` is always the floor's height */
    bool needs_sun;        /* the effect has a look that would be a flat silhouette under even light */
    bool floor_may_sink;   /* below an effect that is centred on its origin */
    bool is_fitted;        /* to a camera, which gives the next two */
    mote_vec3 centre;      /* of the floor and the courtyard */
    float radius;          /* of the courtyard, in metres */
    mote_vec3 feet;        /* of the figure */
    mote_vec3 blade;       /* from a fighter's grip to the tip, in the effect's space */
    const char *aim_point; /* the parameter that is put on a target, or NULL. It belongs to the effect. */
} scene_layout;

/* If the preview has an eye, the layout is already fitted to that. */
scene_layout scene_layout_create(mote_effect *effect, const mote_preview *preview);

/* Sizes the scenery to suit the camera that frames the effect, unless the preview has an eye of its own. */
void scene_layout_fit(scene_layout *layout, mote_vec3 eye, mote_vec3 target, float fov);

/* Whether scene_layout_fit moves any collider. */
bool scene_layout_fit_moves_colliders(const scene_layout *layout);

/* The same with no scenery, figure, bloom or motion. */
scene_layout scene_layout_bare(scene_layout layout);

/* A courtyard's wall has this many arches, and is this many of their widths high. backdrop.glsl agrees. */
enum { COURTYARD_BAYS = 22, COURTYARD_HEIGHT = 3 };

static inline mote_vec3 from_y_up(mote_axis up, mote_vec3 v)
{
    return up == MOTE_Z_UP ? (mote_vec3){v.x, -v.z, v.y} : v;
}

static inline mote_vec3 to_y_up(mote_axis up, mote_vec3 v)
{
    return up == MOTE_Z_UP ? (mote_vec3){v.x, v.z, -v.y} : v;
}

#endif
