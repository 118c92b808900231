/* Culling the cells of fields into a list. */
#ifndef MOTE_DRAW_FIELDS_H
#define MOTE_DRAW_FIELDS_H

#include "billboard/impostor.h"
#include "draw/draft.h"
#include "field/stand.h"

/* A stand where its owner has it. */
typedef struct mote_site {
    const mote_stand *stand;
    mote_frame frame;
    float size_scale;
    mote_color tint;
    double time;
    /* Whose it is: a field's, or an instance's with the number of the stand's first billboard. */
    mote_billboard_field field;
    mote_instance instance;
    size_t number;
} mote_site;

/* Null unless the stand is a field's. */
static inline mote_field_member site_member(const mote_site *site, uint32_t leaf,
                                            const mote_cell_member *member)
{
    return MOTE_IS_NULL(site->field) ? (mote_field_member){0}
                                     : (mote_field_member){site->field, leaf, member->serial};
}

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

/* handing.c */

/* `who` has the handles. The look is the one last used. */
bool mote_draft_hand_over(mote_draft *draft, const mote_body *body, const uint8_t color[4], mote_handed who);

/* Those of a leaf that are near enough and in view. */
bool mote_hand_over_members(mote_draft *draft, const mote_site *site, const mote_field_batch *field,
                            uint32_t leaf);

/* members.c */
mote_vec3 mote_member_position(const mote_field_batch *field, const mote_cell_member *member);
mote_body mote_member_body(const mote_field_batch *field, const mote_cell_member *member);
void mote_member_color(const mote_field_batch *field, const mote_cell_member *member, uint8_t color[4]);
mote_batch mote_expand_member(const mote_draw_list *list, const mote_field_batch *field,
                              const mote_cell_member *member, mote_record records[MOTE_MAX_MEMBER_QUADS]);

#endif
