/* The draws' instance data, for the back ends that stream it through a ring buffer. */
#ifndef MOTE_RENDER_INSTANCE_DATA_H
#define MOTE_RENDER_INSTANCE_DATA_H

#include "base/error.h"

#include <mote/render.h>

#include <string.h>

/* Returns how many of the first draws fit in `capacity` bytes together, and sets `bytes` to their size. */
static inline size_t count_draws_that_fit(const mote_draw_command *draws, size_t count, size_t capacity,
                                          size_t *bytes)
{
    size_t fitted = 0;
    for (*bytes = 0; fitted < count && draws[fitted].instances.size <= capacity - *bytes; fitted++)
        *bytes += draws[fitted].instances.size;
    MOTE_ASSERT(fitted > 0);
    return fitted;
}

static inline void copy_instance_data(char *to, const mote_draw_command *draws, size_t count)
{
    for (size_t i = 0; i < count; to += draws[i++].instances.size)
        if (draws[i].instances.size) memcpy(to, draws[i].instances.data, draws[i].instances.size);
}

#endif
