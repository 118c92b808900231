/* Converts another tool's effect. */
#include "importer.h"

#include <string.h>

/* clang-format off */
EM_JS(void, on_format, (const char *name, const char *extension), { Module['onFormat'](UTF8ToString(name), UTF8ToString(extension)); })
EM_JS(void, on_input, (const char *path), { Module['onInput'](UTF8ToString(path)); })
EM_JS(void, on_warning, (const char *text), { Module['onWarning'](UTF8ToString(text)); })
EM_JS(void, on_effect_name, (const char *name), { Module['onEffectName'](UTF8ToString(name)); })
EM_JS(int, count_entries, (const char *folder), { return Module['listFolder'](UTF8ToString(folder)).length; })
EM_JS(void, copy_entry, (const char *folder, int index, char *to, int capacity), { stringToUTF8(Module['listFolder'](UTF8ToString(folder))[index], to, capacity); })
/* clang-format on */

/* The page ends the name of a folder with a slash. */
static void list_folder(const char *folder, mote_folder_visitor *visit, void *visit_context, void *context)
{
    (void)context;
    const int count = count_entries(folder);
    for (int i = 0; i < count; i++) {
        char name[MOTE_MAX_PATH];
        copy_entry(folder, i, name, sizeof name);
        char *slash = strchr(name, '/');
        if (slash) *slash = '\0';
        if (!visit(name, slash != NULL, visit_context)) return;
    }
}

static void report_input(const char *path, void *context)
{
    (void)context;
    on_input(path);
}

EXPORT(void importer_list_formats(void))
{
    const mote_import_format *format;
    for (size_t i = 0; (format = mote_import_format_at(i)); i++) on_format(format->name, format->extension);
}

/* Hands back the effect file under the name "". Returns whether the effect is from a 2D engine. */
EXPORT(bool importer_convert(const char *path, const char *effect_name, const char *file_prefix, double scale))
{
    mote_import_def def = mote_default_import_def();
    def.path = path;
    def.effect_name = effect_name;
    def.file_prefix = file_prefix;
    def.scale = scale;
    def.files = PAGE_FILES;
    def.list_folder = list_folder;
    def.on_file = report_input;
    mote_error error;
    mote_import_result *result = mote_import(&def, &error);
    if (!result) {
        hand_back_error(&error);
        return false;
    }
    hand_back_file("", result->json, strlen(result->json));
    for (const mote_import_file *each = result->files; each < result->files + result->file_count; each++)
        hand_back_file(each->name, each->data, each->size);
    for (size_t i = 0; i < result->warning_count; i++) on_warning(result->warnings[i]);
    for (size_t i = 0; i < result->effect_name_count; i++) on_effect_name(result->effect_names[i]);
    const bool is_2d = result->is_2d;
    mote_import_result_destroy(result);
    return is_2d;
}
