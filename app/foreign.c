#include "foreign.h"

#include "gallery.h"

#include <stdio.h>

bool convert_as_asked(const request *asked, const char *path, const char *stem, mote_load_def load,
                      conversion *made, mote_error *error)
{
    const conversion_def def = {.path = path,
                                .name = asked->name,
                                .scale = asked->scale,
                                .stem = stem,
                                .on_file = load.on_file,
                                .on_file_context = load.on_file_context};
    if (!convert(&def, made, error)) return false;
    for (const warning *each = made->warnings; each; each = each->next)
        report("%s: warning: %s", path, each->text);
    return true;
}

mote_effect *load_any(const request *asked, const char *path, mote_load_def load, mote_error *error)
{
    if (is_foreign(path)) {
        conversion made;
        mote_effect *effect = convert_as_asked(asked, path, "imported", load, &made, error)
                                  ? conversion_load(&made, load, error)
                                  : NULL;
        conversion_free(&made);
        return effect;
    }
    if (!(asked->given & (OPTION_NAME | OPTION_SCALE))) return load_file_or_name(path, load, error);
    *error = (mote_error){.code = MOTE_ERROR_INVALID};
    snprintf(error->message, sizeof error->message,
             "%.200s: --name and --scale are only for a .particle, a .plist, a .pex or a .p", path);
    return NULL;
}
