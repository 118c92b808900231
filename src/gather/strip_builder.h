/* Turns polylines into strips of quads that share their edges. Several lines are collected, so that a kernel
 * can mitre them all at once. */
#ifndef MOTE_GATHER_STRIP_BUILDER_H
#define MOTE_GATHER_STRIP_BUILDER_H

#include "gather/gather.h"
#include "kernel/quads.h"

enum { STRIP_ARRAYS = 12 + sizeof(mote_joint_details) / sizeof(float) };

static inline size_t strip_bytes(size_t capacity)
{
    return STRIP_ARRAYS * (round_up(capacity, GROUP) + 2) * sizeof(float);
}

/* Starts an empty builder with room for `capacity` joints, in `memory` of strip_bytes(capacity). */
void mote_strip_begin(mote_strip_builder *strip, void *memory, size_t capacity);

/* For strips that lie perpendicular to `normal`, or face the eye if that is zero. */
static inline mote_strip_rule strip_rule(const mote_facing_context *facing, mote_vec3 normal)
{
    const mote_view *view = facing->view;
    mote_strip_rule rule = {normal, facing->handedness, vec_is_zero(normal) && !view->orthographic};
    if (vec_is_zero(normal)) rule.front = rule.to_eye ? view->eye : vec_scale(view->forward, -1);
    return rule;
}

/* A joint of a ribbon or a beam, before the curves along its strip. */
typedef struct mote_strip_point {
    mote_vec3 position;
    mote_vec3 edge; /* for a builder that has edges; otherwise zero */
    float width, along;
    uint32_t color;
    mote_joint_details details;
} mote_strip_point;

/* Particle `i` of a sample that has its packed colours. */
static inline mote_strip_point strip_point_of(const mote_emitter_instance *emitter, mote_rows rows,
                                              const mote_sample *sample, size_t i)
{
    const float age = sample_age(rows, sample, i);
    mote_strip_point point = {
        .position = sample_vector(sample->position, i),
        .width = sample->width[i],
        .color = sample->packed_color[i],
        .details = {age, value_at(rows.columns, COLUMN_VALUE, rows.first + i).number, sample->life[i], age, 0}};
    /* A ribbon has one seed for all its particles. */
    if (!look_is_ribbon(&emitter->compiled->def.look))
        point.details.seed = mote_emitter_seed(emitter, rows.first + i);
    return point;
}

static inline uint32_t tint_packed_color(uint32_t color, mote_color tint)
{
    const float channels[4] = {tint.r, tint.g, tint.b, tint.a};
    uint32_t tinted = 0;
    for (int i = 0; i < 4; i++)
        tinted |= (uint32_t)to_byte((float)(color >> 8 * i & 255) / 255 * channels[i]) << 8 * i;
    return tinted;
}

void mote_strip_add_point(mote_strip_builder *strip, const mote_strip *def, bool starts_line,
                          const mote_strip_point *point);

/* Writes a record for each visible segment, and empties the builder. The list has room for one for each joint.
 * The joints have their details if the current layout needs them. */
void mote_strip_flush(mote_strip_builder *strip, mote_gather *gather, const mote_facing_context *facing,
                      mote_vec3 normal, const mote_sampler *sampler);

#endif
