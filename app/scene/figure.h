/* A mannequin 1.8 m tall, posed as the layout asks: standing, or swinging a blade. */
#ifndef APP_SCENE_FIGURE_H
#define APP_SCENE_FIGURE_H

#include "scene/layout.h"

/* figure.glsl has a colour for each. */
typedef enum figure_material { FIGURE_BODY, FIGURE_JOINT, FIGURE_STEEL, FIGURE_HILT } figure_material;

/* A tapered capsule. */
typedef struct figure_part {
    mote_vec3 from, to;
    float from_radius, to_radius;
    mote_vec3 side; /* square to the axis. The part is stretched along it, by its length. */
    figure_material material;
} figure_part;

enum { MAX_FIGURE_PARTS = 26 };

/* In the world's space, with the file's axes. */
typedef struct figure_pose {
    figure_part parts[MAX_FIGURE_PARTS];
    size_t part_count;   /* 0 if the layout has no figure */
    size_t body_count;   /* the parts after these are the sword */
    mote_vec3 chest;     /* on its surface, at the front */
    mote_transform grip; /* of an effect that the blade carries */
} figure_pose;

/* `seconds` after the effect started. */
figure_pose figure_pose_at(const scene_layout *layout, double seconds);

/* The corners of a box that holds the figure in every pose, without its blade. False if there is no figure. */
bool figure_bounds(const scene_layout *layout, mote_vec3 corners[2]);

#endif
