/* The figure is posed in its own space: Y is up, it faces +Z, and its right hand is at -X. */
#include "scene/figure.h"

#include "scene/preview_motion.h"
#include "scene/vector_math.h"

/* In metres. Both bones of a limb have one length. */
static const float ARM_BONE = 0.28f, LEG_BONE = 0.415f, ANKLE_HEIGHT = 0.085f;
static const float CUT_TILT = -22; /* degrees about Z: the cut falls from the right shoulder */

static const mote_vec3 ACROSS = {1, 0, 0}, UP = {0, 1, 0}, FRONT = {0, 0, 1};

/* Each pair is right, then left. */
typedef struct skeleton {
    float crouch; /* metres */
    float twist;  /* of the chest, in degrees to the left */
    mote_vec3 wrists[2], fingers[2], ankles[2];
    float toes_out[2]; /* degrees to the left */
} skeleton;

static float side_of(int limb)
{
    return limb ? 1.0f : -1.0f;
}

static void add_part(figure_pose *pose, figure_material material, mote_vec3 from, float from_radius,
                     mote_vec3 to, float to_radius, mote_vec3 side)
{
    const mote_vec3 axis = normalize(vec_sub(to, from));
    const mote_vec3 square = vec_scale(normalize(vec_mul_add(side, axis, -dot(side, axis))), length(side));
    pose->parts[pose->part_count++] = (figure_part){from, to, from_radius, to_radius, square, material};
}

static void add_ball(figure_pose *pose, mote_vec3 centre, float radius, mote_vec3 side)
{
    add_part(pose, FIGURE_JOINT, centre, radius, vec_mul_add(centre, UP, 0.001f), radius, side);
}

/* It stops short of each joint, so that the ball there shows. */
static void add_bone(figure_pose *pose, mote_vec3 from, float from_radius, mote_vec3 to, float to_radius)
{
    const mote_vec3 axis = normalize(vec_sub(to, from));
    add_part(pose, FIGURE_BODY, vec_mul_add(from, axis, 1.1f * from_radius), from_radius,
             vec_mul_add(to, axis, -1.1f * to_radius), to_radius,
             normalize(cross(axis, vec3(0.1f, 0.9f, 0.7f))));
}

/* Two-bone inverse kinematics: the elbow or the knee, bent toward `pole`. */
static mote_vec3 middle_joint(mote_vec3 root, mote_vec3 end, float bone, mote_vec3 pole)
{
    const mote_vec3 half = vec_scale(vec_sub(end, root), 0.5f), axis = normalize(half);
    return vec_mul_add(vec_add(root, half), normalize(vec_mul_add(pole, axis, -dot(pole, axis))),
                       sqrtf(fmaxf(bone * bone - dot(half, half), 0)));
}

/* A point of the upright figure, crouched and turned by a share of the chest's twist. */
static mote_vec3 on_trunk(const skeleton *bones, float share, float x, float y, float z)
{
    return vec_rotate(vec3(x, y - bones->crouch, z), UP, share * bones->twist);
}

static mote_vec3 shoulder_of(const skeleton *bones, int limb)
{
    return on_trunk(bones, 1, 0.2f * side_of(limb), 1.435f, 0);
}

static void add_trunk(figure_pose *pose, const skeleton *bones)
{
    const mote_vec3 hips = vec_rotate(ACROSS, UP, 0.4f * bones->twist),
                    chest = vec_rotate(ACROSS, UP, bones->twist);
    add_part(pose, FIGURE_BODY, on_trunk(bones, 0.4f, 0, 0.955f, 0), 0.102f, on_trunk(bones, 0.4f, 0, 1.01f, 0),
             0.092f, vec_scale(hips, 1.52f));
    add_ball(pose, on_trunk(bones, 0.7f, 0, 1.115f, 0), 0.086f, vec_scale(hips, 1.3f));
    add_part(pose, FIGURE_BODY, on_trunk(bones, 1, 0, 1.215f, 0.004f), 0.088f,
             on_trunk(bones, 1, 0, 1.385f, 0.004f), 0.115f, vec_scale(chest, 1.56f));
    add_part(pose, FIGURE_JOINT, on_trunk(bones, 1, 0, 1.48f, -0.005f), 0.048f, on_trunk(bones, 0, 0, 1.6f, 0),
             0.04f, ACROSS);
    add_part(pose, FIGURE_BODY, on_trunk(bones, 0.2f, 0, 1.625f, 0.03f), 0.066f,
             on_trunk(bones, 0.2f, 0, 1.705f, 0.005f), 0.095f, vec_scale(ACROSS, 0.86f));
}

static void add_arm(figure_pose *pose, const skeleton *bones, int limb)
{
    const mote_vec3 shoulder = shoulder_of(bones, limb), wrist = bones->wrists[limb],
                    fingers = bones->fingers[limb];
    const mote_vec3 elbow = middle_joint(shoulder, wrist, ARM_BONE, vec3(0.3f * side_of(limb), -0.6f, -0.7f));
    add_ball(pose, shoulder, 0.054f, ACROSS);
    add_bone(pose, shoulder, 0.049f, elbow, 0.037f);
    add_ball(pose, elbow, 0.036f, ACROSS);
    add_bone(pose, elbow, 0.04f, wrist, 0.027f);
    add_part(pose, FIGURE_BODY, vec_mul_add(wrist, fingers, 0.015f), 0.025f,
             vec_mul_add(wrist, fingers, 0.105f), 0.019f,
             vec_scale(normalize(vec3(0.5f * side_of(limb), 0.5f, -1)), 1.7f));
}

static void add_leg(figure_pose *pose, const skeleton *bones, int limb)
{
    const mote_vec3 hip = on_trunk(bones, 0.4f, 0.085f * side_of(limb), 0.91f, 0), ankle = bones->ankles[limb];
    const mote_vec3 toes = vec_rotate(FRONT, UP, bones->toes_out[limb]), sole = vec3(ankle.x, 0, ankle.z);
    const mote_vec3 knee = middle_joint(hip, ankle, LEG_BONE, toes);
    add_bone(pose, vec_mul_add(hip, UP, 0.04f), 0.08f, knee, 0.054f);
    add_ball(pose, knee, 0.051f, ACROSS);
    add_bone(pose, knee, 0.056f, vec_mul_add(ankle, UP, -0.03f), 0.033f);
    add_part(pose, FIGURE_BODY, vec_mul_add(vec_mul_add(sole, toes, -0.02f), UP, 0.042f), 0.042f,
             vec_mul_add(vec_mul_add(sole, toes, 0.15f), UP, 0.026f), 0.026f,
             vec_scale(cross(UP, toes), 1.25f));
}

static void add_body(figure_pose *pose, const skeleton *bones)
{
    add_trunk(pose, bones);
    for (int limb = 0; limb < 2; limb++) {
        add_arm(pose, bones, limb);
        add_leg(pose, bones, limb);
    }
    pose->body_count = pose->part_count;
    pose->chest = on_trunk(bones, 1, 0, 1.33f, 0.115f);
}

static void pose_standing(figure_pose *pose)
{
    skeleton bones = {0};
    for (int limb = 0; limb < 2; limb++) {
        const float side = side_of(limb);
        bones.wrists[limb] = vec3(0.295f * side, 0.895f, 0.05f);
        bones.fingers[limb] = normalize(vec3(0.05f * side, -1, 0.25f));
        bones.ankles[limb] = vec3(0.125f * side, ANKLE_HEIGHT, -0.01f);
        bones.toes_out[limb] = 12 * side;
    }
    add_body(pose, &bones);
}

/* Turns +Z to the given angle in the plane of the cut. */
static mote_quat in_cut(float degrees)
{
    return mote_quat_multiply(mote_quat_turn(FRONT, CUT_TILT), mote_quat_turn(UP, degrees));
}

/* `across` runs from 0, with the blade drawn back on the right, to 1. `reach` is the blade's length. */
static void pose_fighting(figure_pose *pose, float across, float reach)
{
    skeleton bones = {.crouch = mix(0.05f, 0.09f, across),
                      .twist = mix(-35, 40, across),
                      .ankles = {{-0.2f, ANKLE_HEIGHT, 0.22f}, {0.2f, ANKLE_HEIGHT, -0.24f}},
                      .toes_out = {-5, 45}};
    const mote_quat turn = in_cut(mix(-115, 90, across));
    const mote_vec3 arm = quat_rotate(in_cut(mix(-80, 50, across)), FRONT), along = quat_rotate(turn, FRONT);
    bones.wrists[0] = vec_mul_add(vec_mul_add(shoulder_of(&bones, 0), arm, 0.48f), UP, -0.13f);
    bones.fingers[0] = vec_scale(arm, 0.6f);
    bones.wrists[1] = on_trunk(&bones, 1, 0.34f, 1.06f, mix(0.24f, 0.04f, across));
    bones.fingers[1] = on_trunk(&(skeleton){.twist = bones.twist}, 1, 0.1f, -0.5f, 0.7f);
    add_body(pose, &bones);

    const mote_vec3 grip = vec_mul_add(bones.wrists[0], arm, 0.045f), edge = quat_rotate(turn, ACROSS);
    const mote_vec3 guard = vec_mul_add(grip, along, 0.075f);
    add_part(pose, FIGURE_HILT, vec_mul_add(grip, along, -0.11f), 0.019f, guard, 0.014f, edge);
    add_part(pose, FIGURE_HILT, vec_mul_add(guard, edge, -0.1f), 0.013f, vec_mul_add(guard, edge, 0.1f), 0.013f,
             along);
    add_part(pose, FIGURE_STEEL, guard, 0.011f, vec_mul_add(grip, along, reach), 0.005f, vec_scale(edge, 3));
    pose->grip = mote_transform_at(grip);
    pose->grip.rotation = turn;
}

/* A target faces the origin, and any other figure faces the front. */
static mote_quat facing_of(const scene_layout *layout)
{
    const mote_axis up = layout->preview.axis;
    const mote_vec3 feet = to_y_up(up, layout->feet);
    const bool turns = layout->preview.figure == MOTE_FIGURE_TARGET && (feet.x != 0 || feet.z != 0);
    return mote_quat_multiply(mote_quat_turn(ACROSS, up == MOTE_Z_UP ? 90 : 0),
                              mote_quat_turn(UP, turns ? atan2f(-feet.x, -feet.z) / radians(1) : 0));
}

figure_pose figure_pose_at(const scene_layout *layout, double seconds)
{
    figure_pose pose = {.grip = mote_transform_at(vec3(0, 0, 0))};
    if (layout->preview.figure == MOTE_FIGURE_NONE) return pose;
    const mote_quat facing = facing_of(layout);
    if (layout->preview.figure == MOTE_FIGURE_FIGHTER) {
        pose_fighting(&pose, preview_swing_progress(seconds), length(layout->blade));
        const mote_quat held =
            mote_quat_multiply(mote_quat_between(to_y_up(layout->preview.axis, layout->blade), FRONT),
                               mote_quat_turn(ACROSS, layout->preview.axis == MOTE_Z_UP ? -90 : 0));
        pose.grip.position =
            mote_to_dvec3(vec_add(layout->feet, quat_rotate(facing, mote_to_vec3(pose.grip.position))));
        pose.grip.rotation = mote_quat_multiply(facing, mote_quat_multiply(pose.grip.rotation, held));
    } else {
        pose_standing(&pose);
    }
    for (figure_part *part = pose.parts; part < pose.parts + pose.part_count; part++) {
        part->from = vec_add(layout->feet, quat_rotate(facing, part->from));
        part->to = vec_add(layout->feet, quat_rotate(facing, part->to));
        part->side = quat_rotate(facing, part->side);
    }
    pose.chest = vec_add(layout->feet, quat_rotate(facing, pose.chest));
    return pose;
}

bool figure_bounds(const scene_layout *layout, mote_vec3 corners[2])
{
    const float reach = layout->preview.figure == MOTE_FIGURE_FIGHTER ? 0.8f : 0.35f;
    corners[0] = vec_add(layout->feet, from_y_up(layout->preview.axis, vec3(-reach, 0, -reach)));
    corners[1] = vec_add(layout->feet, from_y_up(layout->preview.axis, vec3(reach, 1.8f, reach)));
    return layout->preview.figure != MOTE_FIGURE_NONE;
}
