#include "output.h"

#include "path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#endif

static bool replace(const char *from, const char *to)
{
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
#else
    return rename(from, to) == 0;
#endif
}

typedef struct draft {
    struct draft *next;
    char *path; /* in the same block, after `hidden` */
    char hidden[];
} draft;

/* It is in the same folder, since a rename cannot cross from one disk to another. */
static draft *name_draft(const char *path)
{
    static unsigned named;
    const size_t room = strlen(path) + 48;
    draft *made = allocate(1, sizeof *made + 2 * room);
    if (!made) return NULL;
    made->path = made->hidden + room;
    SDL_strlcpy(made->path, path, room);
    snprintf(made->hidden, room, "%.*s.mote-%" SDL_PRIx64 "-%u.part", (int)(file_name_of(path) - path), path,
             SDL_GetPerformanceCounter(), named++);
    return made;
}

bool output_add(output *files, const char *path, const void *bytes, size_t size)
{
    /* A rename would find this too, but only after other files had been moved. */
    if (kind_of_file(path) == FILE_FOLDER) return REPORT_FALSE("cannot write %s: %s", path, strerror(EISDIR));
    draft *added = name_draft(path);
    if (!added) return false;
    FILE *file = fopen(added->hidden, "wbx");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) written = false;
    if (written) {
        added->next = files->drafts;
        files->drafts = added;
        return true;
    }
    report("cannot write %s: %s", path, strerror(errno));
    if (file) remove(added->hidden);
    free(added);
    return false;
}

bool output_finish(output *files, bool keep)
{
    while (files->drafts) {
        draft *first = files->drafts;
        files->drafts = first->next;
        keep = keep && (replace(first->hidden, first->path) ||
                        REPORT_FALSE("cannot write %s: %s", first->path, strerror(errno)));
        if (!keep) remove(first->hidden);
        free(first);
    }
    return keep;
}

bool output_possible(const char *path)
{
    output trial = {0};
    const bool possible = output_add(&trial, path, "", 0);
    output_finish(&trial, false);
    return possible;
}
