/* A load paints each built-in texture that it names, and the editor loads at every edit. So the linker's --wrap
 * sends the loader's calls here, and each is painted once. */
#include "engine.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
typedef mote_texture *painter(const char *name, const mote_allocator *allocator, mote_error *error);
painter __real_mote_texture_builtin, __wrap_mote_texture_builtin;

typedef struct painted {
    struct painted *next;
    mote_texture *texture;
    char name[];
} painted;

mote_texture *__wrap_mote_texture_builtin(const char *name, const mote_allocator *allocator, mote_error *error)
{
    static painted *all;
    for (const painted *each = all; each; each = each->next)
        if (strcmp(each->name, name) == 0) return mote_texture_retain(each->texture);

    mote_texture *texture = __real_mote_texture_builtin(name, allocator, error);
    painted *added = texture ? malloc(sizeof *added + strlen(name) + 1) : NULL;
    if (added) {
        *added = (painted){all, mote_texture_retain(texture)};
        memcpy(added->name, name, strlen(name) + 1);
        all = added;
    }
    return texture;
}
/* NOLINTEND(bugprone-reserved-identifier) */
