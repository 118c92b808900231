#include "bake/flipbook.h"
#include "bake/likeness.h"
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
    if (watch_holds(sources, path))
        return REPORT_FALSE("%s is part of what is being baked; choose another -o", path);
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

static bool bake_effect_file(const request *asked, watch *sources, const char *effect_path,
                             const char *sheet_path)
{
    stage playing;
    mote_error error;
    const bool baked =
        (stage_load(&playing, asked, watch_load_def(sources), &error) || REPORT_FALSE("%s", error.message)) &&
        may_write(sources, effect_path) && may_write(sources, sheet_path) &&
        bake_effect(&playing, effect_path, sheet_path);
    stage_close(&playing);
    return baked;
}

static bool bake_model(const model *shape, const request *asked, const char *effect_path,
                       const char *sheet_path, const char *second_path)
{
    likeness made = {0};
    output files = {0};
    const char *const textures[2] = {file_name_of(sheet_path), file_name_of(second_path)};
    const bool baked = likeness_shoot(&made, shape, asked) &&
                       picture_add_png(&made.colors.image, &files, sheet_path) &&
                       picture_add_png(&made.second.image, &files, second_path) &&
                       likeness_add_effect(&made, textures, &files, effect_path);
    free(made.colors.image.rgba);
    free(made.second.image.rgba);
    if (!output_finish(&files, baked)) return false;
    report("wrote %s, %s and %s: %d views of %dx%d", effect_path, sheet_path, second_path,
           made.colors.columns * made.colors.rows, made.colors.cell.width, made.colors.cell.height);
    return true;
}

static bool bake_model_file(const request *asked, watch *sources, const char *effect_path,
                            const char *sheet_path)
{
    model shape = {0};
    char *second_path = with_ending(effect_path, asked->given & OPTION_CROSS ? "_top.png" : "_normals.png");
    const bool baked = second_path && model_load(&shape, asked->files[0], sources) &&
                       may_write(sources, effect_path) && may_write(sources, sheet_path) &&
                       may_write(sources, second_path) &&
                       bake_model(&shape, asked, effect_path, sheet_path, second_path);
    model_free(&shape);
    free(second_path);
    return baked;
}

static bool options_suit(const request *asked, bool is_model)
{
    const unsigned for_both = OPTION_BAKED | OPTION_SHEET_SIZE,
                   for_models = OPTION_VIEWS | OPTION_CROSS | OPTION_OCCLUSION;
    const unsigned misplaced = asked->given & (is_model ? ~(for_both | for_models) : for_models);
    for (const option *each = options; each->name; each++)
        if (misplaced >> (each - options) & 1)
            return REPORT_FALSE("%s applies only to %s", each->name,
                                is_model ? "an effect, not to a model" : "a model: a .glb, .gltf or .obj file");
    return !(asked->given & OPTION_CROSS && asked->given & OPTION_VIEWS) ||
           REPORT_FALSE("--views does not apply with --cross");
}

status run_bake(const request *asked)
{
    const bool is_model = is_model_file(asked->files[0]);
    if (!options_suit(asked, is_model)) return STATUS_BAD_COMMAND_LINE;
    watch sources = {0};
    char *default_path = with_ending(file_name_of(asked->files[0]), "_baked.json");
    const char *effect_path = asked->output ? asked->output : default_path;
    char *sheet_path = effect_path ? with_ending(effect_path, ".png") : NULL;
    const bool baked =
        sheet_path && (is_model ? bake_model_file : bake_effect_file)(asked, &sources, effect_path, sheet_path);
    watch_clear(&sources);
    free(sheet_path);
    free(default_path);
    return status_of(baked);
}
