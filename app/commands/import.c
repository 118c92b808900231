#include "cli/effect_loader.h"
#include "cli/input_files.h"
#include "cli/path.h"
#include "commands/commands.h"
#include "convert/import_output.h"
#include "convert/model_import.h"

/* The output's base name, without characters that are special in a texture's path. */
static void choose_stem(const char *path, char stem[MOTE_MAX_PATH])
{
    SDL_strlcpy(stem, file_name_of(path), MOTE_MAX_PATH);
    *strrchr(stem, '.') = '\0';
    for (; *stem; stem++)
        if ((unsigned char)*stem < ' ' || *stem == ':' || *stem == '\\') *stem = '_';
}

static bool import_model_file(const arguments *args, const char *stem, input_files *inputs)
{
    imported_model imported = {0};
    const bool written = import_model(&imported, args->files[0], stem, args->scale, inputs) &&
                         import_output_write(&imported.result, stem, inputs, args);
    imported_model_free(&imported);
    return written;
}

static bool import_effect_file(const arguments *args, const char *stem, input_files *inputs)
{
    mote_error error;
    mote_import_result *result =
        import_effect(args, args->files[0], stem, input_files_load_def(inputs), &error);
    const bool written =
        result ? import_output_write(result, stem, inputs, args) : REPORT_FALSE("%s", error.message);
    mote_import_result_destroy(result);
    return written;
}

status run_import(const arguments *args)
{
    if (strlen(args->output) >= MOTE_MAX_PATH) {
        report("-o: the path has %zu bytes, and the limit is %d", strlen(args->output), MOTE_MAX_PATH - 1);
        return STATUS_BAD_COMMAND_LINE;
    }
    const bool is_model = is_model_file(args->files[0]);
    if (is_model && args->name) {
        report("--name applies only to an Ogre file, not to a model");
        return STATUS_BAD_COMMAND_LINE;
    }
    char stem[MOTE_MAX_PATH];
    choose_stem(args->output, stem);
    input_files inputs = {0};
    const bool written = (is_model ? import_model_file : import_effect_file)(args, stem, &inputs);
    input_files_clear(&inputs);
    return status_of(written);
}
