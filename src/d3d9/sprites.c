/* Which point sprites the device can draw itself, and their vertices. */
#include "d3d9/backend.h"

/* Going from quads to sprites and back costs two locks and two draw calls, which fewer sprites do not repay. */
#define SHORTEST_RUN 32

/* The bytes of a record that every layout has. */
#define SPRITE_BYTES offsetof(mote_record, style)

static bool keeps_lengths(const float view[16])
{
    for (int a = 0; a < 3; a++)
        for (int b = a; b < 3; b++) {
            float dot = view[a] * view[b] + view[4 + a] * view[4 + b] + view[8 + a] * view[8 + b];
            if (fabsf(dot - (a == b ? 1.0f : 0.0f)) > 1e-3f) return false;
        }
    return true;
}

/* Whether something keeps every sprite of the list from the device, and if so `reason` is that. */
static bool refuses_all(const mote_d3d9 *d3d, const mote_draw_list *list, mote_d3d9_fallback *reason)
{
    bool able = (d3d->caps.FVFCaps & D3DFVFCAPS_PSIZE) && d3d->caps.MaxPointSize > 1;
    *reason = able ? MOTE_D3D9_SCALED_VIEW : MOTE_D3D9_NO_POINT_SPRITES;
    return !able || !keeps_lengths(list->camera.view);
}

static float clip_coordinate(const mote_view *view, int axis, mote_vec3 position)
{
    const float *column = view->view_projection + axis;
    return column[0] * position.x + column[4] * position.y + column[8] * position.z + column[12];
}

/* The same for one sprite. */
static bool refuses(const mote_d3d9 *d3d, const mote_draw_list *list, const mote_style *style,
                    const void *stored, mote_d3d9_fallback *reason)
{
    mote_record record;
    memcpy(&record, stored, SPRITE_BYTES);
    float pixels = mote_point_pixels(list, style, record.position, record.size);

    /* How far the centre lies outside the viewport, in half pixels times w. */
    float w = clip_coordinate(&list->view, 3, record.position);
    float past_x = (fabsf(clip_coordinate(&list->view, 0, record.position)) - w) * (float)list->camera.width;
    float past_y = (fabsf(clip_coordinate(&list->view, 1, record.position)) - w) * (float)list->camera.height;
    float past = past_x > past_y ? past_x : past_y;

    /* Wholly out of view, it shows nothing either way. The margins cover the half-pixel shift. */
    if (w <= 0 || past > (pixels + 4) * w) return false;
    *reason = past > -2 * w ? MOTE_D3D9_SPRITE_AT_EDGE : MOTE_D3D9_SPRITE_SIZE;
    return past > -2 * w || pixels < 1 || pixels > d3d->caps.MaxPointSize;
}

stretch mote_d3d9_next_stretch(mote_d3d9 *d3d, const mote_draw_list *list, const mote_batch *batch,
                               size_t first)
{
    if (d3d->def.sprites_as_quads) return (stretch){first, batch->count - first, NULL};
    mote_d3d9_fallback reason;
    bool all_refused = refuses_all(d3d, list, &reason);

    size_t at = first;
    while (at < batch->count) {
        uint32_t index = style_at(batch, at);
        const mote_style *style = &list->styles[index];
        if (style->geometry != MOTE_GEOMETRY_POINT || all_refused || style->posed ||
            mote_style_is_shaded(list, style)) {
            size_t run = mote_batch_run(batch, at);
            if (style->geometry == MOTE_GEOMETRY_POINT)
                d3d->stats.fallbacks[all_refused ? reason : MOTE_D3D9_SPRITE_LOOK] += run;
            at += run;
            continue;
        }

        /* After quads, it is enough to know that the sprites are worth a stretch of their own. */
        size_t limit = at == first ? batch->count : min_size(batch->count, at + SHORTEST_RUN);
        size_t end = at;
        bool refused = false;
        for (; end < limit && style_at(batch, end) == index; end++) {
            refused = refuses(d3d, list, style, record_at(batch, end), &reason);
            if (refused) break;
        }
        size_t run = end - at;
        if (run >= SHORTEST_RUN || run == batch->count) {
            if (at == first) return (stretch){first, run, style};
            break;
        }
        d3d->stats.fallbacks[MOTE_D3D9_SHORT_RUN] += run;
        at = end;
        if (refused) {
            d3d->stats.fallbacks[reason]++;
            at++;
        }
    }
    return (stretch){first, at - first, NULL};
}

static uint32_t times_alpha(uint32_t channel, uint32_t alpha)
{
    return (channel * alpha + 127) / 255;
}

/* Colours follow the rule of mote_vertex. */
void mote_d3d9_write_sprites(const mote_batch *batch, stretch sprites, sprite_vertex *vertices)
{
    bool additive = sprites.sprite_style->blend == MOTE_BLEND_ADDITIVE;
    for (size_t i = 0; i < sprites.count; i++) {
        mote_record record;
        memcpy(&record, record_at(batch, sprites.first + i), SPRITE_BYTES);
        const uint8_t *rgba = record.color;
        uint32_t weight = batch->cutout ? 255 : rgba[3];
        D3DCOLOR color = pack_color(times_alpha(rgba[0], weight), times_alpha(rgba[1], weight),
                                    times_alpha(rgba[2], weight), additive ? 0 : rgba[3]);
        vertices[i] = (sprite_vertex){record.position, record.size, color, 0};
    }
}
