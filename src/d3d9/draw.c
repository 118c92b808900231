/* Streams a draw list through the vertex ring. */
#include "d3d9/backend.h"

/* Quads are expanded on the stack, because a locked buffer is slow to read and wants its colours reordered. */
static void write_quads(const mote_draw_list *list, const mote_batch *batch, stretch quads, bool hazy,
                        void *memory)
{
    quad_vertex *plain_vertices = memory;
    hazy_vertex *hazy_vertices = memory;
    enum { CHUNK = 64 };
    mote_vertex expanded[CHUNK * 4];
    for (size_t done = 0; done < quads.count; done += CHUNK) {
        size_t count = min_size(CHUNK, quads.count - done);
        mote_expand_quads(list, batch, quads.first + done, count, expanded);
        for (const mote_vertex *from = expanded; from < expanded + count * 4; from++) {
            D3DCOLOR color = pack_color(from->color[0], from->color[1], from->color[2], from->color[3]);
            if (hazy)
                *hazy_vertices++ =
                    (hazy_vertex){from->position, color,
                                  pack_color(from->haze[0], from->haze[1], from->haze[2], 0), from->u, from->v};
            else
                *plain_vertices++ = (quad_vertex){from->position, color, from->u, from->v};
        }
    }
}

static const surface *surface_at(const mote_d3d9 *d3d, const mote_batch *batch, size_t index)
{
    return (const surface *)d3d->surfaces.data + style_at(batch, index);
}

static bool same_surface(const surface *a, const surface *b)
{
    return a->texture == b->texture && a->premultiply == b->premultiply && a->missing == b->missing &&
           a->fallbacks == b->fallbacks;
}

/* How many records from `first`, up to `limit`, one call can draw. */
static size_t surface_run(const mote_d3d9 *d3d, const mote_batch *batch, size_t first, size_t limit)
{
    if (batch->style != MOTE_MIXED_STYLES) return limit;
    const surface *wanted = surface_at(d3d, batch, first);
    size_t run = 1;
    while (run < limit && same_surface(wanted, surface_at(d3d, batch, first + run))) run++;
    return run;
}

static bool call_draw(mote_d3d9 *d3d, const surface *wanted, bool sprites, size_t first_vertex, size_t count)
{
    if (!mote_d3d9_set_surface(d3d, wanted)) return false;
    bool drawn = sprites
                     ? CALL(d3d, d3d->device, DrawPrimitive, D3DPT_POINTLIST, (UINT)first_vertex, (UINT)count)
                     : CALL(d3d, d3d->device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, (INT)first_vertex, 0,
                            (UINT)count * 4, 0, (UINT)count * 2);
    if (!drawn) return false;
    d3d->stats.draw_calls++;
    *(sprites ? &d3d->stats.sprites : &d3d->stats.quads) += count;
    for (uint32_t bits = wanted->fallbacks; bits; bits &= bits - 1)
        d3d->stats.fallbacks[lowest_bit(bits)] += count;
    return true;
}

/* Draws records whose vertices are in the ring, with a call for each change of texture. */
static bool draw_written(mote_d3d9 *d3d, const mote_batch *batch, stretch written, size_t first_vertex)
{
    bool sprites = written.sprite_style != NULL;
    size_t most = sprites ? d3d->caps.MaxPrimitiveCount : d3d->quads_per_call;
    for (size_t done = 0, run; done < written.count; done += run) {
        const surface *wanted = surface_at(d3d, batch, written.first + done);
        run = surface_run(d3d, batch, written.first + done, min_size(most, written.count - done));
        if (!wanted->missing && !call_draw(d3d, wanted, sprites, first_vertex + done * (sprites ? 1 : 4), run))
            return false;
    }
    return true;
}

static bool draw_stretch(mote_d3d9 *d3d, const mote_draw_list *list, const mote_batch *batch, stretch rest)
{
    if (!mote_d3d9_set_geometry(d3d, rest.sprite_style)) return false;
    size_t corners = rest.sprite_style ? 1 : 4, stride = vertex_stride(d3d, rest.sprite_style);
    d3d->ring.batch_limit = d3d->def.batch_vertices / corners;
    while (rest.count > 0) {
        mote_ring before = d3d->ring;
        mote_ring_span span = mote_ring_next(&d3d->ring, rest.count, corners * stride);
        stretch part = {rest.first, span.count, rest.sprite_style};
        void *memory;
        if (!CALL(d3d, d3d->vertices, Lock, (UINT)span.offset, (UINT)(span.count * corners * stride), &memory,
                  span.discard ? D3DLOCK_DISCARD : D3DLOCK_NOOVERWRITE)) {
            d3d->ring = before; /* if this was a discard, the next lock must be one */
            return false;
        }
        if (part.sprite_style)
            mote_d3d9_write_sprites(batch, part, memory);
        else
            write_quads(list, batch, part, d3d->state.hazy, memory);
        if (!CALL_BARE(d3d, d3d->vertices, Unlock) || !draw_written(d3d, batch, part, span.offset / stride))
            return false;
        rest.first += span.count;
        rest.count -= span.count;
    }
    return true;
}

static bool draw_batch(mote_d3d9 *d3d, const mote_draw_list *list, const mote_batch *batch)
{
    if (!mote_d3d9_set_batch_state(d3d, batch)) return false;
    for (size_t first = 0; first < batch->count;) {
        stretch next = mote_d3d9_next_stretch(d3d, list, batch, first);
        if (!draw_stretch(d3d, list, batch, next)) return false;
        first += next.count;
    }
    return true;
}

/* The fixed-function pipeline cannot turn or bend a member, so each is expanded in every draw. */
static bool draw_field(mote_d3d9 *d3d, const mote_draw_list *list, const mote_field_batch *field)
{
    enum { QUADS = 4096 };
    mote_record *records =
        mote_buffer_reserve(&d3d->members, QUADS * sizeof *records, &d3d->def.allocator, &d3d->error);
    if (!records) return false;
    size_t before = d3d->stats.quads;
    for (mote_field_cursor cursor = {0}; cursor.cell < field->cell_count;) {
        mote_batch batch = mote_expand_field(list, field, &cursor, records, QUADS);
        if (!draw_batch(d3d, list, &batch)) return false;
    }
    d3d->stats.fallbacks[MOTE_D3D9_STREAMED_FIELD] += d3d->stats.quads - before;
    if (field->edge_fade || field->fade > 0)
        d3d->stats.fallbacks[MOTE_D3D9_NO_DISSOLVE] += d3d->stats.quads - before;
    return true;
}

static bool draw_batches(mote_d3d9 *d3d, const mote_draw_list *list)
{
    if (!mote_d3d9_set_list_state(d3d, list)) return false;
    size_t next = 0;
    for (; next < list->batch_count && list->batches[next].layer < 0; next++)
        if (!draw_batch(d3d, list, &list->batches[next])) return false;
    for (size_t i = 0; i < list->field_count; i++)
        if (!draw_field(d3d, list, &list->fields[i])) return false;
    for (; next < list->batch_count; next++)
        if (!draw_batch(d3d, list, &list->batches[next])) return false;
    return true;
}

/* The buffers are made for hardware vertex processing, and no state block holds that switch. */
static bool draw_in_hardware(mote_d3d9 *d3d, const mote_draw_list *list)
{
    if (!d3d->mixed_processing || !IDirect3DDevice9_GetSoftwareVertexProcessing(d3d->device))
        return draw_batches(d3d, list);
    bool drawn = CALL(d3d, d3d->device, SetSoftwareVertexProcessing, FALSE) && draw_batches(d3d, list);
    return CALL(d3d, d3d->device, SetSoftwareVertexProcessing, TRUE) && drawn;
}

bool mote_d3d9_draw(mote_d3d9 *d3d, const mote_draw_list *list)
{
    if (!d3d) return false;
    d3d->stats = (mote_d3d9_stats){.textures = d3d->stats.textures, .texture_bytes = d3d->stats.texture_bytes};
    if (!list) return FAIL(&d3d->error, MOTE_ERROR_INVALID, "the draw list is NULL");
    mote_d3d9_trim(d3d);
    bool drawable = list->swarm_quad_count == 0 || FAIL(&d3d->error, MOTE_ERROR_UNSUPPORTED,
                                                        "the list has swarms, which were left out: set the "
                                                        "world's swarm_from to 0, or the draw's records_only");
    if (list->quad_count == 0 && list->field_count == 0) return drawable;
    if (!mote_d3d9_acquire(d3d)) return false;

    bool complete = mote_d3d9_find_surfaces(d3d, list);
    if (d3d->surfaces.size == 0 || !CALL_BARE(d3d, d3d->host_state, Capture)) return false;
    bool drawn = draw_in_hardware(d3d, list);
    return CALL_BARE(d3d, d3d->host_state, Apply) && drawn && complete && drawable;
}
