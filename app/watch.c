#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE
#include "watch.h"

#include <stdlib.h>
#include <sys/stat.h>

static const double SECONDS_BETWEEN_LOOKS = 0.1;

/* All zero for a missing file. */
typedef struct stamp {
    int64_t node, size, seconds, nanoseconds;
} stamp;

typedef struct watched_file {
    struct watched_file *next;
    stamp seen;
    char path[];
} watched_file;

static stamp stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) return (stamp){0};
#if defined(_WIN32)
    int64_t nanoseconds = 0;
#elif defined(__APPLE__)
    int64_t nanoseconds = facts.st_ctimespec.tv_nsec;
#else
    int64_t nanoseconds = facts.st_ctim.tv_nsec;
#endif
    return (stamp){(int64_t)facts.st_ino, facts.st_size, facts.st_mtime, nanoseconds};
}

static void add_file(const char *path, void *context)
{
    watch *files = context;
    size_t size = strlen(path) + 1;
    watched_file *added = allocate(1, sizeof *added + size);
    if (!added) return;
    memcpy(added->path, path, size);
    added->seen = stamp_of(path);
    added->next = files->files;
    files->files = added;
}

mote_load_def watch_load_def(watch *files)
{
    mote_load_def def = mote_default_load_def();
    def.on_file = add_file;
    def.on_file_context = files;
    return def;
}

bool watch_holds(const watch *files, const char *path)
{
    const stamp wanted = stamp_of(path);
    for (const watched_file *each = files->files; each && wanted.size > 0; each = each->next)
        if (memcmp(&wanted, &each->seen, sizeof wanted) == 0) return true;
    return false;
}

void watch_clear(watch *files)
{
    while (files->files) {
        watched_file *first = files->files;
        files->files = first->next;
        free(first);
    }
}

bool watch_changed(watch *files)
{
    if (clock_seconds() < files->next_look) return false;
    files->next_look = clock_seconds() + SECONDS_BETWEEN_LOOKS;
    bool was_unsettled = files->unsettled;
    files->unsettled = false;
    for (watched_file *each = files->files; each; each = each->next) {
        stamp now = stamp_of(each->path);
        files->unsettled |= memcmp(&now, &each->seen, sizeof now) != 0;
        each->seen = now;
    }
    /* Waiting for a quiet look spares the error that a half-written file would give. */
    return was_unsettled && !files->unsettled;
}
