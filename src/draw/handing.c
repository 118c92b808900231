/* Listing near billboards for the game to draw as meshes. */
#include "draw/fields.h"

bool mote_draft_hand_over(mote_draft *draft, const mote_body *body, const uint8_t color[4], mote_handed who)
{
    mote_handed *handed =
        mote_buffer_push(&draft->list->handed, sizeof who, &draft->list->allocator, draft->error);
    if (!handed) return false;
    *handed = who;
    handed->position = body->position;
    memcpy(handed->axes, body->axes, sizeof handed->axes);
    handed->color = (mote_color){(float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255,
                                 (float)color[3] / 255};
    handed->distance = vec_length(vec_sub(body->position, draft->faced.eye));
    handed->material = draft->manner.look->material;
    return true;
}

bool mote_hand_over_members(mote_draft *draft, const mote_site *site, const mote_field_batch *field,
                            uint32_t leaf)
{
    const mote_node *node = stand_node(site->stand, leaf);
    const mote_grove *grove = stand_grove(site->stand, mote_stand_species_of(site->stand, leaf));
    const float limit = grove->species.look.hand_over * site->frame.scale;
    for (const mote_cell_member *member = node->cell->members; member < node->cell->members + node->cell->count;
         member++) {
        mote_vec3 position = mote_member_position(field, member);
        if (!(vec_length(vec_sub(position, field->viewer)) < limit) ||
            !frustum_touches(&draft->lens.frustum, position, node->reach * field->size_scale))
            continue;
        const mote_body body = mote_member_body(field, member);
        const mote_handed who = {.member = site_member(site, leaf, member),
                                 .instance = site->instance,
                                 .number = site->number + grove->number};
        uint8_t color[4];
        mote_member_color(field, member, color);
        if (!mote_draft_hand_over(draft, &body, color, who)) return false;
    }
    return true;
}
