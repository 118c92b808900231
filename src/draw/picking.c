#include "draw/picking.h"

#include "effect/texture.h"

mote_picker mote_picker_begin(mote_draft *draft, mote_ray ray, float reach)
{
    mote_picker picker = {
        draft, vec_between(draft->origin, ray.origin), vec_unit(ray.direction), {.distance = reach}};
    mote_vec3 across = vec_square_to(picker.direction);
    const mote_vec3 normals[3] = {across, vec_cross(across, picker.direction), picker.direction};
    mote_frustum *frustum = &draft->lens.frustum;
    frustum->side_count = 6;
    draft->picking = true;
    for (int i = 0; i < 6; i++) {
        mote_vec3 normal = vec_scale(normals[i / 2], i % 2 ? -1.0f : 1.0f);
        frustum_set_side(frustum, i,
                         (mote_half_space){normal, -vec_dot(normal, picker.from) + (i == 5 ? reach : 0)});
    }
    return picker;
}

/* Where the ray meets a parallelogram: its distance, then the shares of the way right and down. */
static bool meet(const mote_picker *picker, const mote_vertex corners[4], mote_vec3 *found)
{
    mote_vec3 right = vec_sub(corners[3].position, corners[0].position);
    mote_vec3 down = vec_sub(corners[1].position, corners[0].position);
    mote_vec3 start = vec_sub(picker->from, corners[0].position);
    mote_vec3 over_down = vec_cross(picker->direction, down), over_right = vec_cross(start, right);
    float volume = vec_dot(right, over_down);
    if (volume == 0) return false;
    *found = (mote_vec3){vec_dot(down, over_right) / volume, vec_dot(start, over_down) / volume,
                         vec_dot(picker->direction, over_right) / volume};
    return found->x >= 0 && found->x <= picker->nearest.distance && found->y >= 0 && found->y <= 1 &&
           found->z >= 0 && found->z <= 1;
}

/* The draft's list so far. */
static const mote_draw_list *show_styles(const mote_picker *picker)
{
    mote_list *list = picker->draft->list;
    list->shown.styles = list->styles.values.data;
    list->shown.textures = list->textures.values.data;
    return &list->shown;
}

static mote_pick *test_batch(mote_picker *picker, const mote_batch *batch)
{
    const mote_draw_list *list = show_styles(picker);
    mote_pick *nearer = NULL;
    for (size_t i = 0; i < batch->count; i++) {
        mote_vertex corners[4];
        mote_vec3 found;
        mote_expand_quads(list, batch, i, 1, corners);
        if (!meet(picker, corners, &found)) continue;
        mote_record record = mote_batch_record(batch, i);
        uint32_t texture = list->styles[record.style].texture;
        mote_vec2 uv = {corners[0].u + (corners[2].u - corners[0].u) * found.y,
                        corners[0].v + (corners[2].v - corners[0].v) * found.z};
        float alpha = texture == MOTE_NO_TEXTURE ? 1 : mote_texture_sample(list->textures[texture], uv, 3);
        if (alpha * (float)record.color[3] < 127.5f) continue;
        mote_vec3 point = vec_along(picker->from, picker->direction, found.x);
        nearer = &picker->nearest;
        *nearer = (mote_pick){
            .hit = true, .distance = found.x, .position = dvec_add(picker->draft->origin, point), .uv = uv};
    }
    return nearer;
}

mote_pick *mote_pick_records(mote_picker *picker)
{
    mote_buffer *records = &picker->draft->list->records;
    const mote_run *run = &picker->draft->run;
    size_t stride = layout_stride(run->layout);
    mote_batch batch = {.records = records->data,
                        .count = records->size / stride,
                        .stride = stride,
                        .layout = run->layout,
                        .style = run->style};
    records->size = 0;
    return test_batch(picker, &batch);
}

bool mote_pick_site(mote_picker *picker, const mote_site *site)
{
    const mote_stand *stand = site->stand;
    for (size_t species = 0; species < stand_grove_count(stand); species++) {
        const mote_grove *grove = stand_grove(stand, species);
        mote_field_batch field;
        if (!mote_draft_field_batch(picker->draft, site, grove, &field)) return false;
        mote_sieve sieve = mote_sieve_for(picker->draft, site, &field);
        for (uint32_t at = grove->root; (at = mote_sieve_next(&sieve, stand, at)) != NO_NODE;
             at = stand_next(stand, at, false)) {
            const mote_node *leaf = stand_node(stand, at);
            for (uint32_t i = 0; i < leaf->cell->count; i++) {
                const mote_cell_member *member = &leaf->cell->members[i];
                if (!frustum_touches(&sieve.frustum, member->position, leaf->reach * sieve.size_scale))
                    continue;
                mote_record quads[MOTE_MAX_MEMBER_QUADS];
                mote_batch batch = mote_expand_member(show_styles(picker), &field, member, quads);
                mote_pick *pick = test_batch(picker, &batch);
                if (!pick) continue;
                pick->instance = site->instance;
                pick->number = site->number + grove->number;
                pick->member = site_member(site, at, member);
            }
        }
    }
    return true;
}
