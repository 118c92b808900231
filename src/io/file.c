#define _CRT_SECURE_NO_WARNINGS
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64

#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

bool mote_spend(mote_budget *budget, uint64_t amount, mote_error *error)
{
    if (amount > budget->limit - budget->used)
        return FAIL(error, MOTE_ERROR_LIMIT, "past the limit of %llu %s in one load",
                    (unsigned long long)budget->limit, budget->what);
    budget->used += amount;
    return true;
}

static bool refuse_missing(mote_error *error)
{
    return FAIL(error, MOTE_ERROR_FILE, "no such file");
}

static bool refuse_errno(mote_error *error)
{
    if (errno == ENOENT || errno == ENOTDIR) return refuse_missing(error);
    return FAIL(error, errno == ENOMEM ? MOTE_ERROR_MEMORY : MOTE_ERROR_FILE, "cannot be read: %s",
                strerror(errno));
}

/* A pipe or a device has no size to hold to the limits, and opening one can wait for ever. */
static bool check_regular(bool regular, bool folder, mote_error *error)
{
    return regular ||
           FAIL(error, MOTE_ERROR_FILE, "expected a file, not %s", folder ? "a folder" : "a pipe or a device");
}

static bool open_stream(const char *path, FILE **stream, uint64_t *size, mote_error *error)
{
#ifdef _WIN32
    wchar_t wide[MOTE_MAX_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOTE_MAX_PATH))
        return FAIL(error, MOTE_ERROR_FILE, "the path is not UTF-8");
    struct _stat64 status;
    if (_wstat64(wide, &status) != 0) return refuse_errno(error);
    if (!check_regular(status.st_mode & _S_IFREG, status.st_mode & _S_IFDIR, error)) return false;
    *stream = _wfopen(wide, L"rb");
#else
    struct stat status;
    if (stat(path, &status) != 0) return refuse_errno(error);
    if (!check_regular(S_ISREG(status.st_mode), S_ISDIR(status.st_mode), error)) return false;
    *stream = fopen(path, "rb");
#endif
    *size = (uint64_t)status.st_size;
    return *stream || refuse_errno(error);
}

static bool open_system_file(const mote_load_def *def, const char *path, mote_budget *budget, mote_bytes *bytes,
                             mote_error *error)
{
    FILE *stream = NULL;
    uint64_t size = 0;
    if (!open_stream(path, &stream, &size, error)) return false;
    void *data = mote_spend(budget, size, error) ? mote_allocate(&def->allocator, (size_t)size, error) : NULL;
    bool good = data != NULL;
    if (good) *bytes = (mote_bytes){data, (size_t)size, true};
    if (good && fread(data, 1, bytes->size, stream) != bytes->size)
        good = ferror(stream) ? refuse_errno(error)
                              : FAIL(error, MOTE_ERROR_FILE, "changed while it was being read");
    (void)fclose(stream);
    return good;
}

static bool open_host_file(const mote_files *files, const char *path, mote_budget *budget, mote_bytes *bytes,
                           mote_error *error)
{
    size_t size = 0;
    const void *data = files->open(path, &size, files->context);
    if (!data) return refuse_missing(error);
    *bytes = (mote_bytes){data, size, true};
    return mote_spend(budget, size, error);
}

bool mote_open_file(const mote_load_def *def, const char *path, mote_budget *budget, mote_bytes *bytes,
                    mote_error *error)
{
    *bytes = (mote_bytes){0};
    if (def->on_file) def->on_file(path, def->on_file_context);
    bool good = def->files.open ? open_host_file(&def->files, path, budget, bytes, error)
                                : open_system_file(def, path, budget, bytes, error);
    if (!good) mote_close_file(def, bytes);
    return good;
}

void mote_close_file(const mote_load_def *def, mote_bytes *bytes)
{
    if (!bytes->opened) return;
    if (!def->files.open)
        mote_free(&def->allocator, (void *)bytes->data, bytes->size);
    else if (def->files.close)
        def->files.close(bytes->data, bytes->size, def->files.context);
    *bytes = (mote_bytes){0};
}
