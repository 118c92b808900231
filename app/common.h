/* What every part of the command uses: messages, exit statuses, memory and the clock. */
#ifndef APP_COMMON_H
#define APP_COMMON_H

#include <SDL.h>
#include <mote/mote.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef enum status { STATUS_OK, STATUS_BAD_INPUT, STATUS_BAD_COMMAND_LINE } status;

/* Writes one line to standard error. */
void report(SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(1);

/* The same as an expression that is false, for `return REPORT_FALSE(...)`. */
#define REPORT_FALSE(...) (report(__VA_ARGS__), false)

/* Shows a line on a terminal until the next takes its place. A report wipes it, and so does "". */
void show_status(const char *line);

/* Reports why a call on the world failed, and returns false. */
bool report_world(const mote_world *world);

/* Zeroed memory, or NULL after a report. */
void *allocate(size_t count, size_t size);

static inline double clock_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static inline status status_of(bool ok)
{
    return ok ? STATUS_OK : STATUS_BAD_INPUT;
}

#endif
