#include "base/crew.h"

#include "base/refcount.h"

typedef struct shared_work {
    mote_chore *chore;
    void *context;
    size_t parts;
    mote_refcount taken;
} shared_work;

static void take_parts(uint32_t hand, void *context)
{
    shared_work *work = context;
    for (size_t part; (part = (size_t)refcount_add(&work->taken, 1) - 1) < work->parts;)
        work->chore(part, hand, work->context);
}

void mote_crew_share(const mote_crew *crew, size_t parts, mote_chore *chore, void *context)
{
    if (parts == 1) {
        chore(0, 0, context);
        return;
    }
    shared_work work = {chore, context, parts, 0};
    uint32_t others = (uint32_t)min_size(crew->hands, parts) - 1;
    void *started = crew->jobs.start(take_parts, others, &work, crew->jobs.context);
    take_parts(others, &work);
    crew->jobs.finish(started, crew->jobs.context);
}

size_t mote_load_start(const mote_load *load, size_t part)
{
    size_t weight = part_start(part, load->parts, load->weight, 1), low = 0;
    for (size_t high = load->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (*(const size_t *)((const char *)load->items + middle * load->stride) < weight)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
