#include "commands.h"
#include "foreign.h"
#include "output.h"
#include "path.h"
#include "watch.h"

#include <stdio.h>

static bool add_file(output *files, const watch *sources, const char *path, const void *bytes, size_t size)
{
    if (watch_holds(sources, path)) return REPORT_FALSE("%s is one of the inputs; choose another -o", path);
    return output_add(files, path, bytes, size);
}

/* The effect file is added first, and so is the last to appear. */
static bool write_files(const conversion *made, const watch *sources, const char *path)
{
    output files = {0};
    bool going = add_file(&files, sources, path, made->text, strlen(made->text));
    for (const made_file *each = made->textures; each && going; each = each->next) {
        char beside[2 * MOTE_MAX_PATH + 32];
        snprintf(beside, sizeof beside, "%.*s%s", (int)(file_name_of(path) - path), path, each->name);
        going = add_file(&files, sources, beside, each->bytes, each->size);
    }
    return output_finish(&files, going);
}

/* The output's own name, less what would mean something else in a texture's path. */
static void choose_stem(const char *path, char stem[MOTE_MAX_PATH])
{
    SDL_strlcpy(stem, file_name_of(path), MOTE_MAX_PATH);
    *strrchr(stem, '.') = '\0';
    for (; *stem; stem++)
        if ((unsigned char)*stem < ' ' || *stem == ':' || *stem == '\\') *stem = '_';
}

status run_import(const request *asked)
{
    if (strlen(asked->output) >= MOTE_MAX_PATH) {
        report("-o: the path has %zu bytes, and the limit is %d", strlen(asked->output), MOTE_MAX_PATH - 1);
        return STATUS_BAD_COMMAND_LINE;
    }
    char stem[MOTE_MAX_PATH];
    choose_stem(asked->output, stem);
    watch sources = {0};
    conversion made;
    mote_error error;
    const bool converted =
        convert_as_asked(asked, asked->files[0], stem, watch_load_def(&sources), &made, &error) ||
        REPORT_FALSE("%s", error.message);
    const bool written = converted && write_files(&made, &sources, asked->output);
    conversion_free(&made);
    watch_clear(&sources);
    return status_of(written);
}
