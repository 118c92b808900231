/* A swarm is an emitter's particles held as the rule that made them, and not one by one. */
#ifndef MOTE_SIM_COHORT_H
#define MOTE_SIM_COHORT_H

#include "sim/schedule.h"

/* Births whose numbers follow each other, and whose times follow one formula: all at once, or at a rate that is
 * steady or changes steadily. */
typedef struct mote_cohort {
    mote_schedule schedule; /* as it was just before the first */
    mote_ticks first;
    uint32_t count;
    bool at_once, travels;
    float speed_scale, life_scale, detail;
    /* The update in which it began, and what the emitter was attached to at each end of that. */
    mote_ticks start, end;
    mote_transform from, to;
} mote_cohort;

/* A stream has cohorts or particles in its pool, and never both. */
typedef struct mote_swarm {
    mote_cohort *cohorts; /* oldest first */
    uint32_t cohort_count, capacity;
    uint32_t births; /* in all the cohorts: no more than this are alive */
    bool allowed;
} mote_swarm;

enum { MOST_COHORTS = 1 << 16 };

/* No cohort's births span more than this, so a float resolves the times among them. */
enum { COHORT_SECONDS = 64 };

static inline bool same_transform(const mote_transform *a, const mote_transform *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w && a->scale == b->scale;
}

static inline mote_range cohort_lifetime(const mote_cohort *cohort)
{
    mote_range own = cohort->schedule.emitter->def.lifetime;
    if (own.max == MOTE_FOREVER) return own;
    return (mote_range){fmin(own.min * cohort->life_scale, MOTE_MAX_SECONDS),
                        fmin(own.max * cohort->life_scale, MOTE_MAX_SECONDS)};
}

/* The piece of the emitter's rate curve that holds `time`, or NULL if it has no curve. */
static inline const mote_pace *pace_at(const mote_schedule *schedule, mote_ticks time)
{
    const mote_pacing *pacing = &schedule->emitter->pacing;
    const mote_pace *piece = pacing->pieces;
    while (piece && piece + 2 < pacing->pieces + pacing->count &&
           to_ticks(piece[1].start) <= time - schedule->cycle_start)
        piece++;
    return piece;
}

#endif
