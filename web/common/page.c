#include "common/page.h"

#include <stdlib.h>

/* clang-format off */
EM_JS(int, file_size, (const char *path), { return (Module['findFile'](UTF8ToString(path)) || {length: -1}).length; })
EM_JS(void, copy_file, (const char *path, void *to), { HEAPU8.set(Module['findFile'](UTF8ToString(path)), to); })
/* clang-format on */

static const void *open_file(const char *path, size_t *size, void *context)
{
    (void)context;
    const int found = file_size(path);
    void *bytes = found < 0 ? NULL : malloc((size_t)found + 1);
    if (!bytes) return NULL;
    copy_file(path, bytes);
    *size = (size_t)found;
    return bytes;
}

static void close_file(const void *bytes, size_t size, void *context)
{
    (void)size, (void)context;
    free((void *)bytes);
}

const mote_files PAGE_FILES = {open_file, close_file, NULL};
