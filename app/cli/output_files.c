#define _POSIX_C_SOURCE 200809L
#include "cli/output_files.h"

#include "cli/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define W_OK 2
#else
#include <unistd.h>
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

/* Copies the old file's permissions, and flushes the new data to disk before the old file is replaced. */
static bool prepare_to_replace(FILE *file, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0) return true;
#ifdef _WIN32
    return fflush(file) == 0 && _commit(fileno(file)) == 0;
#else
    (void)fchmod(fileno(file), old.st_mode & 0777); /* not every file system has permissions */
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

typedef struct temp_file {
    struct temp_file *next;
    char *path; /* the destination; in the same allocation */
    char temp_path[];
} temp_file;

/* The temporary file is beside its destination, since a rename cannot cross file systems. */
static temp_file *create_temp_name(const char *path)
{
    static unsigned named;
    const size_t capacity = strlen(path) + 48;
    temp_file *out = allocate(1, sizeof *out + 2 * capacity);
    if (!out) return NULL;
    out->path = out->temp_path + capacity;
    SDL_strlcpy(out->path, path, capacity);
    snprintf(out->temp_path, capacity, "%.*s.mote-%" SDL_PRIx64 "-%u.part", (int)(file_name_of(path) - path),
             path, SDL_GetPerformanceCounter(), named++);
    return out;
}

static bool report_errno(const char *path, int cause)
{
    return REPORT_FALSE("cannot write %s: %s", path, strerror(cause));
}

/* Checked up front: a rename would replace a device or a read-only file, and would fail on a folder only after
 * other files had been moved. */
static bool may_replace(const output_files *files, const char *path, const char *target)
{
    if (files->inputs && input_files_contain(files->inputs, target))
        return REPORT_FALSE("%s is one of the inputs; choose another -o", path);
    for (const temp_file *each = files->temp_files; each && files->any_link; each = each->next)
        if (strcmp(each->path, target) == 0 || same_file(id_of_file(each->path), id_of_file(target)))
            return REPORT_FALSE("cannot write %s: a link makes it the same file as another output", path);
    switch (kind_of_file(target)) {
    case FILE_MISSING: return true;
    case FILE_FOLDER: return report_errno(path, EISDIR);
    case FILE_SPECIAL: return REPORT_FALSE("cannot write %s: it is a pipe or a device", path);
    default: return access(target, W_OK) == 0 || report_errno(path, errno);
    }
}

bool output_files_add(output_files *files, const char *path, const void *bytes, size_t size)
{
    char target[MAX_PATH_BYTES];
    if (!follow_links(path, target)) return report_errno(path, errno);
    files->any_link |= strcmp(path, target) != 0;
    temp_file *added = may_replace(files, path, target) ? create_temp_name(target) : NULL;
    if (!added) return false;
    FILE *file = fopen(added->temp_path, "wbx");
    bool written = file && fwrite(bytes, 1, size, file) == size && prepare_to_replace(file, target);
    if (file && fclose(file) != 0) written = false;
    if (written) {
        added->next = files->temp_files;
        files->temp_files = added;
        return true;
    }
    report_errno(path, errno);
    if (file) remove(added->temp_path);
    free(added);
    return false;
}

bool output_files_commit(output_files *files, bool keep)
{
    while (files->temp_files) {
        temp_file *first = files->temp_files;
        files->temp_files = first->next;
        keep = keep && (replace(first->temp_path, first->path) || report_errno(first->path, errno));
        if (!keep) remove(first->temp_path);
        free(first);
    }
    return keep;
}

bool output_files_check(const input_files *inputs, const char *path)
{
    output_files trial = {.inputs = inputs};
    const bool possible = output_files_add(&trial, path, "", 0);
    output_files_commit(&trial, false);
    return possible;
}

bool looks_like_effect(const char *text)
{
    return strstr(text, "\"mote\"") || strncmp(text, "\xFF\xFE", 2) == 0; /* UTF-16 */
}

bool report_would_overwrite(const char *path)
{
    return REPORT_FALSE("%s already exists, and this command did not write it or it has been edited; choose "
                        "another -o, or add --force to replace it",
                        path);
}
