#include "output.h"

#include <errno.h>
#include <stdio.h>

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

bool write_whole_file(const char *path, const void *bytes, size_t size)
{
    /* The draft is in the same folder, since a rename cannot cross from one disk to another. */
    const char *slash = strrchr(path, '/');
    char *draft;
    if (SDL_asprintf(&draft, "%.*s.mote-%" SDL_PRIx64 ".part", slash ? (int)(slash + 1 - path) : 0, path,
                     SDL_GetPerformanceCounter()) < 0)
        return REPORT_FALSE("out of memory");

    FILE *file = fopen(draft, "wbx");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) written = false;
    written = written && replace(draft, path);
    if (!written) report("cannot write %s: %s", path, strerror(errno));
    if (!written && file) remove(draft);
    SDL_free(draft);
    return written;
}
