/* When a node's particles are born, and how long they last. */
#ifndef MOTE_IMPORT_EFFEKSEER_TIMING_H
#define MOTE_IMPORT_EFFEKSEER_TIMING_H

#include "import/effekseer/values.h"

/* What starts a node's births, or stops them. */
typedef enum efk_trigger {
    EFK_NO_TRIGGER,
    EFK_GAME_TRIGGER,
    EFK_PARENT_REMOVED,
    EFK_PARENT_COLLIDED
} efk_trigger;

/* The births for one parent, in frames of its age. */
typedef struct efk_schedule {
    double count; /* may be HUGE_VAL */
    mote_range delay, interval;
    efk_trigger trigger; /* if there is one, `count` are born each time that it comes */
} efk_schedule;

/* Iterates over the children that Effekseer plays: those that lead to something seen or heard. Returns the one
 * after `after`, or the first if that is NULL. */
const element *mote_efk_next_child(const efk_node *node, const element *after);

bool mote_efk_is_drawn(importer *imp, const element *xml);
bool mote_efk_has_sound(importer *imp, const element *xml);

/* Fills `life`, `lifetime` and what follows from them. The schedule's count is 0 if no particle would show. */
efk_schedule mote_efk_read_timing(efk_node *node);

/* Whether the node has one particle at a set time, and its children's timing can do without that. */
bool mote_efk_timing_folds(const efk_node *node, const efk_schedule *schedule);

/* Writes the births: in the node's emitter, or as a sub-emitter of its parent's (schedule.c). */
void mote_efk_put_schedule(efk_node *node, efk_schedule schedule);

/* The frame of Effekseer's in which a birth that is due at `time` comes. */
static inline double birth_frame(double time)
{
    return ceil(fmax(time, 0) * (1 - 1e-7));
}

#endif
