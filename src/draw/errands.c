#include "draw/errands.h"

#include "draw/subjects.h"
#include "sim/hands.h"

enum {
    ROWS_AN_ERRAND = 4096,
    WEIGHT_OF_AN_ERRAND = 64 /* its fixed costs, in particles */
};

/* Some rows of a stream. */
typedef struct errand {
    size_t weight_before; /* first, for mote_load */
    const mote_playing *playing;
    const mote_stream *stream;
    size_t first, end;
    size_t offset, size; /* bytes past the list's records: its room, and then what it has written */
    mote_manner manner;
    mote_run run;
} errand;

static size_t count_living(const mote_pool *pool, size_t first, size_t end)
{
    if (end - first == pool->held) return pool->live;
    size_t count = 0;
    for (size_t group = first / GROUP; group * GROUP < end; group += 4) {
        uint64_t flags = 0;
        for (size_t i = group; i < group + 4 && i * GROUP < end; i++) flags = flags << GROUP | pool->alive[i];
        count += count_wide_bits(flags);
    }
    return count;
}

static size_t weight_after(const errand *last)
{
    return last->weight_before + last->end - last->first + WEIGHT_OF_AN_ERRAND;
}

bool mote_draft_add_errands(mote_draft *draft, const mote_playing *playing, const mote_stream *stream,
                            float depth)
{
    const mote_pool *pool = &stream->pool;
    mote_buffer *errands = &draft->scratch->errands;
    for (size_t first = 0; first < pool->held; first += ROWS_AN_ERRAND) {
        errand *added = mote_buffer_push(errands, sizeof *added, draft->allocator, draft->error);
        if (!added) return false;
        const errand *last = added == errands->data ? NULL : added - 1;
        size_t end = min_size(first + ROWS_AN_ERRAND, pool->held);
        *added = (errand){last ? weight_after(last) : 0,
                          playing,
                          stream,
                          first,
                          end,
                          last ? last->offset + last->size : 0,
                          count_living(pool, first, end) * layout_stride(draft->run.layout),
                          draft->manner,
                          draft->run};
        added->run.depth = depth;
    }
    return true;
}

typedef struct shared_errands {
    const mote_draft *draft;
    errand *all;
    mote_load load;
    char *records;
} shared_errands;

static void run_part(size_t part, uint32_t hand, void *context)
{
    const shared_errands *shared = context;
    size_t at = mote_load_start(&shared->load, part), end = mote_load_start(&shared->load, part + 1);
    if (at == end) return;
    /* An errand may scribble on the room of those that this thread does after it. */
    size_t room_end = shared->all[end - 1].offset + shared->all[end - 1].size;
    mote_draft draft = *shared->draft;
    mote_list list = *draft.list;
    draft.list = &list;
    draft.sample = mote_hand_sample(draft.sim, hand);
    draft.has_exact_room = true;
    for (; at < end; at++) {
        errand *own = &shared->all[at];
        if (at + 1 < end && own->first == 0) prefetch_for_drawing(&draft, own->playing, own[1].playing);
        draft.manner = own->manner;
        draft.style = own->run.style;
        list.records = (mote_buffer){shared->records + own->offset, 0, room_end - own->offset};
        /* It has its room, so it cannot fail. */
        mote_write_rows(&draft, own->playing, own->stream, own->first, own->end);
        own->size = list.records.size;
    }
}

bool mote_draft_run_errands(mote_draft *draft)
{
    mote_buffer *errands = &draft->scratch->errands, *records = &draft->list->records;
    errand *all = errands->data, *end = all + errands->size / sizeof *all;
    errands->size = 0;
    size_t weight = weight_after(end - 1), parts = crew_parts(draft->crew, weight, PARTICLES_A_PART / 2);
    shared_errands shared = {draft,
                             all,
                             {all, (size_t)(end - all), sizeof *all, weight, parts},
                             draft_reserve(draft, end[-1].offset + end[-1].size)};
    if (!shared.records) return false;
    mote_crew_share(draft->crew, parts, run_part, &shared);

    const mote_run in_use = draft->run;
    size_t offset = 0;
    for (const errand *done = all; done < end; done++) {
        if (done->first == 0) offset = records->size;
        char *place = (char *)records->data + records->size;
        if (place != shared.records + done->offset) memmove(place, shared.records + done->offset, done->size);
        records->size += done->size;
        if (done + 1 < end && done[1].first > 0) continue;
        draft->run = done->run;
        if (!mote_draft_add_run(draft, offset, done->run.depth)) return false;
    }
    draft->run = in_use;
    return true;
}
