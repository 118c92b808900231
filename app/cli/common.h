/* What every part of the command uses: exit statuses, allocation and the clock. */
#ifndef APP_CLI_COMMON_H
#define APP_CLI_COMMON_H

#include "cli/extent.h"
#include "cli/messages.h"

#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef enum status { STATUS_OK, STATUS_BAD_INPUT, STATUS_BAD_COMMAND_LINE } status;

static inline status status_of(bool ok)
{
    return ok ? STATUS_OK : STATUS_BAD_INPUT;
}

/* Returns zeroed memory, or NULL after a report. */
static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) report("out of memory");
    return memory;
}

static inline double clock_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

#endif
