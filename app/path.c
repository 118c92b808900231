#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include "path.h"

#include <sys/stat.h>

#ifdef _WIN32
static const char SLASHES[] = "/\\";
#else
static const char SLASHES[] = "/";
#endif

const char *file_name_of(const char *path)
{
    for (const char *at = path; *at; at++)
        if (strchr(SLASHES, *at)) path = at + 1;
    return path;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && SDL_strcasecmp(dot, extension) == 0;
}

file_kind kind_of_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) return FILE_MISSING;
    return (facts.st_mode & S_IFMT) == S_IFDIR ? FILE_FOLDER : FILE_PLAIN;
}
