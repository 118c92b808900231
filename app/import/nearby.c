#include "import/nearby.h"

#include "path.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <io.h>
#else
#include <dirent.h>
#endif

enum { MOST_ENTRIES = 20000, DEEPEST = 2 };

typedef struct entry {
    const char *path, *name;
    int depth; /* of the folder that holds it, below the one where the search began */
} entry;

typedef struct search {
    job *work;
    entry *entries;
    size_t count;
} search;

/* `folder` is empty, or ends in a slash. */
static char *joined(job *work, const char *folder, const char *name, const char *ending)
{
    const size_t size = strlen(folder) + strlen(name) + strlen(ending) + 1;
    char *path = take(work, size);
    snprintf(path, size, "%s%s%s", folder, name, ending);
    return path;
}

static bool add_entry(search *found, const char *folder, const char *name, int depth)
{
    if (name[0] == '.') return true;
    if (found->count == MOST_ENTRIES) {
        caution(found->work, "only the nearest %d files were searched for materials and textures",
                MOST_ENTRIES);
        return false;
    }
    const char *path = joined(found->work, folder, name, "");
    found->entries[found->count++] = (entry){path, path + strlen(folder), depth};
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static void list_folder(search *found, const char *folder, int depth)
{
    const size_t first = found->count;
#ifdef _WIN32
    struct _finddata_t item;
    const intptr_t listing = _findfirst(joined(found->work, folder, "*", ""), &item);
    if (listing == -1) return;
    while (add_entry(found, folder, item.name, depth) && _findnext(listing, &item) == 0) continue;
    _findclose(listing);
#else
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) return;
    for (const struct dirent *item; (item = readdir(listing)) && add_entry(found, folder, item->d_name, depth);)
        continue;
    closedir(listing);
#endif
    qsort(found->entries + first, found->count - first, sizeof *found->entries, by_name);
}

/* Appends the files among the entries from `first` on, and among those of their folders. */
static nearby_file **descend(search *found, size_t first, nearby_file **end)
{
    for (size_t at = first; at < found->count; at++) {
        const entry each = found->entries[at];
        if (kind_of_file(each.path) != FILE_FOLDER) {
            *end = take(found->work, sizeof **end);
            **end = (nearby_file){NULL, each.path, each.name};
            end = &(*end)->next;
        } else if (each.depth < DEEPEST) {
            list_folder(found, joined(found->work, each.path, "/", ""), each.depth + 1);
        }
    }
    return end;
}

static bool holds_art(const char *name)
{
    static const char *const starts[] = {"material", "texture", "image", "img", "sprite", "gfx"};
    for (size_t each = 0; each < LENGTH(starts); each++)
        if (SDL_strncasecmp(name, starts[each], strlen(starts[each])) == 0) return true;
    return false;
}

static const char *own_folder(job *work)
{
    const char *path = work->def->path;
    return copy_text(work, path, (size_t)(file_name_of(path) - path));
}

const nearby_file *nearby_files(job *work)
{
    /* The list starts with a blank, which marks it as made. */
    if (work->nearby) return work->nearby->next;
    work->nearby = take(work, sizeof *work->nearby);
    search found = {work, take(work, MOST_ENTRIES * sizeof(entry)), 0};
    list_folder(&found, own_folder(work), 0);
    nearby_file **end = descend(&found, 0, &work->nearby->next);

    const size_t beside = found.count;
    list_folder(&found, joined(work, own_folder(work), "../", ""), 0);
    size_t kept = beside;
    for (size_t at = beside; at < found.count; at++)
        if (holds_art(found.entries[at].name)) found.entries[kept++] = found.entries[at];
    found.count = kept;
    descend(&found, beside, end);
    return work->nearby->next;
}

const char *base_name(const char *written)
{
    for (const char *at = written; *at; at++)
        if (*at == '/' || *at == '\\') written = at + 1;
    return written;
}

const char *find_nearby(job *work, const char *written)
{
    if (strlen(written) >= MOTE_MAX_PATH) return NULL;
    const bool absolute = written[0] == '/' || written[0] == '\\' || strchr(written, ':');
    const char *folder = own_folder(work);
    char *path = joined(work, folder, absolute ? base_name(written) : written, "");
    for (char *at = path + strlen(folder); *at; at++)
        if (*at == '\\') *at = '/';
    if (kind_of_file(path) == FILE_PLAIN) return path;
    for (const nearby_file *each = nearby_files(work); each; each = each->next)
        if (SDL_strcasecmp(each->name, base_name(written)) == 0) return each->path;
    /* So that a viewer notices when it turns up. */
    if (work->def->on_file) work->def->on_file(path, work->def->on_file_context);
    return NULL;
}
