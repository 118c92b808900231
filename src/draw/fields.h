/* Culling the cells of fields into a list. */
#ifndef MOTE_DRAW_FIELDS_H
#define MOTE_DRAW_FIELDS_H

#include "draw/draft.h"
#include "field/stand.h"

/* A stand where its owner has it. */
typedef struct mote_site {
    const mote_stand *stand;
    mote_frame frame;
    float size_scale;
    mote_color tint;
    double time;
} mote_site;

/* Fills in all of a species's batch but its cells and their box. */
bool mote_draft_field_batch(mote_draft *draft, const mote_site *site, const mote_grove *grove,
                            mote_field_batch *batch);

/* The draft's frustum and the batch's range, in the stand's own space. */
typedef struct mote_sieve {
    mote_frustum frustum;
    mote_vec3 viewer;
    float range, size_scale;
} mote_sieve;

mote_sieve mote_sieve_for(const mote_draft *draft, const mote_site *site, const mote_field_batch *batch);

/* The first leaf with members, from node `at` on in a walk, that may show. NO_NODE at the end. */
uint32_t mote_sieve_next(const mote_sieve *sieve, const mote_stand *stand, uint32_t at);

bool mote_draw_site(mote_draft *draft, const mote_site *site);

/* members.c */
mote_batch mote_expand_member(const mote_draw_list *list, const mote_field_batch *field,
                              const mote_cell_member *member, mote_record records[MOTE_MAX_MEMBER_QUADS]);

#endif
