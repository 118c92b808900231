#include "bake/flipbook.h"
#include "commands.h"
#include "path.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>

/* The path with `ending` in place of its extension, to free. NULL after a report. */
static char *with_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(file_name_of(path), '.');
    const size_t kept = dot ? (size_t)(dot - path) : strlen(path), size = kept + strlen(ending) + 1;
    char *changed = allocate(size, 1);
    if (changed) snprintf(changed, size, "%.*s%s", (int)kept, path, ending);
    return changed;
}

static bool may_write(const watch *sources, const char *path)
{
    if (watch_holds(sources, path)) return REPORT_FALSE("%s is part of the effect; choose another -o", path);
    return output_possible(path);
}

static bool bake_effect(stage *playing, const char *effect_path, const char *sheet_path)
{
    flipbook book;
    output files = {0};
    bool baked = flipbook_shoot(&book, playing);
    if (baked) picture_straighten(&book.cells.image);
    baked = baked && picture_add_png(&book.cells.image, &files, sheet_path) &&
            flipbook_add_effect(&book, playing, file_name_of(sheet_path), &files, effect_path);
    free(book.cells.image.rgba);
    if (!output_finish(&files, baked)) return false;
    report("wrote %s and %s: %d frames of %dx%d over %.3g s%s", effect_path, sheet_path, book.frames,
           book.cells.cell.width, book.cells.cell.height, book.span.duration,
           book.span.lasting ? ", looping" : "");
    return true;
}

status run_bake(const request *asked)
{
    watch sources = {0};
    stage playing;
    mote_error error;
    char *default_path = with_ending(file_name_of(asked->files[0]), "_baked.json");
    const char *effect_path = asked->output ? asked->output : default_path;
    char *sheet_path = effect_path ? with_ending(effect_path, ".png") : NULL;
    const bool baked =
        (stage_load(&playing, asked, watch_load_def(&sources), &error) || REPORT_FALSE("%s", error.message)) &&
        sheet_path && may_write(&sources, effect_path) && may_write(&sources, sheet_path) &&
        bake_effect(&playing, effect_path, sheet_path);
    stage_close(&playing);
    watch_clear(&sources);
    free(sheet_path);
    free(default_path);
    return status_of(baked);
}
