/* Points a quad at its image in an atlas page, in the tier that suits its size on the screen. Each tier repeats
 * the smaller mip levels of the one before, so the choice does not show. */
#include "backend/d3d9/backend.h"

/* The square of the scale from which the device picks a mip level, for the corner `at` of a quad on the screen.
 */
static float corner_scale(mote_vec2 at, mote_vec2 beside, mote_vec2 below, mote_vec2 texels)
{
    const mote_vec2 across = {beside.x - at.x, beside.y - at.y}, down = {below.x - at.x, below.y - at.y};
    const float area = across.x * down.y - across.y * down.x, wide = texels.x * texels.x,
                high = texels.y * texels.y;
    const float along_x = down.y * down.y * wide + across.y * across.y * high,
                along_y = down.x * down.x * wide + across.x * across.x * high;
    const float longest = max_float(along_x, along_y), edge_on = 1e18f;
    return longest < area * area * edge_on ? longest / (area * area) : edge_on;
}

/* The square of the fewest texels to a pixel, anywhere on a quad that spans `texels`. It errs low, so that no
 * part is blurred. */
static float least_scale(const mote_draw_list *list, const mote_vertex corners[4], mote_vec2 texels)
{
    mote_vec2 pixels[4];
    float nearest = INFINITY, farthest = 0;
    for (int i = 0; i < 4; i++) {
        const mote_vec3 position = corners[i].position;
        const float w = clip_of_point(&list->view, 3, position);
        if (!(w > 0)) return 0;
        nearest = min_float(nearest, w);
        farthest = max_float(farthest, w);
        const float half = 0.5f / w;
        pixels[i] = (mote_vec2){clip_of_point(&list->view, 0, position) * half * (float)list->camera.width,
                                clip_of_point(&list->view, 1, position) * half * (float)list->camera.height};
    }
    /* Perspective magnifies the near end of an edge by this much more than the edge as a whole. */
    const float foreshortening = nearest / farthest;
    return foreshortening * foreshortening *
           min_float(corner_scale(pixels[0], pixels[3], pixels[1], texels),
                     corner_scale(pixels[2], pixels[1], pixels[3], texels));
}

static int choose_tier(const atlas_slot *slot, float squared_scale)
{
    const extent full = slot->tiers[0].content;
    const float side = (float)(full.width > full.height ? full.width : full.height);
    if (squared_scale >= side * side) return slot->tier_count - 1;
    /* Tier n starts at 4^n texels to a pixel. Waiting for half a level more allows for the device's rounding.
     */
    int tier = 0;
    for (; tier + 2 < slot->tier_count && squared_scale >= 2 * 16; tier++) squared_scale /= 16;
    return tier;
}

void mote_d3d9_atlas_uvs(const mote_draw_list *list, const style_texture *texture, const mote_record *record,
                         mote_vertex corners[4])
{
    const float sides[2] = {(float)texture->page->size.width, (float)texture->page->size.height};
    float edges[4];
    if (!texture->image) {
        for (int i = 0; i < 4; i++) edges[i] = PAGE_GUTTER / sides[i % 2];
        set_corner_uvs(corners, edges);
        return;
    }
    const mote_style *style = &list->styles[record->style];
    const atlas_slot *slot = &texture->image->slot;
    const int number = shown_cell(style, record);
    const int cell[2] = {number % style->columns, number / style->columns};
    for (int i = 0; i < 4; i++) edges[i] = edge_in_cell(style, record, style->inset, i);

    const mote_vec2 texels = {(edges[2] - edges[0]) * (float)slot->tiers[0].content.width,
                              (edges[3] - edges[1]) * (float)slot->tiers[0].content.height};
    const atlas_tier *tier = &slot->tiers[choose_tier(slot, least_scale(list, corners, texels))];
    /* The last tier has no content, so all four corners read the middle of one flat tile. */
    const int start[2] = {tier->x + cell[0] * tier->pitch.width + PAGE_GUTTER,
                          tier->y + cell[1] * tier->pitch.height + PAGE_GUTTER},
              content[2] = {tier->content.width, tier->content.height};
    for (int i = 0; i < 4; i++)
        edges[i] = ((float)start[i % 2] + edges[i] * (float)content[i % 2]) / sides[i % 2];
    set_corner_uvs(corners, edges);
}
