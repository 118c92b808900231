/* Finds elements, and reads their values. */
#include "import/effekseer/element.h"

#include <limits.h>

const element *mote_efk_find(const element *from, const char *path)
{
    while (from && *path) {
        const size_t length = strcspn(path, "/");
        from = from->first_child;
        while (from && (strncmp(from->name, path, length) != 0 || from->name[length])) from = from->next;
        path += length + (path[length] == '/');
    }
    return from;
}

const element *mote_efk_item(const element *from, const char *path, int index)
{
    const element *list = mote_efk_find(from, path), *item = list && index >= 0 ? list->first_child : NULL;
    for (; item && index > 0; index--) item = item->next;
    return item;
}

const char *mote_efk_text(const element *from, const char *path, const char *default_value)
{
    const element *found = mote_efk_find(from, path);
    return found ? found->text : default_value;
}

static void refuse_value(importer *imp, const element *from, const char *path, const char *expected,
                         const char *text)
{
    mote_import_fail(imp, MOTE_ERROR_INVALID, 0, "%.120s%s%.60s%s%s: expected %s, not \"%.40s\"",
                     imp->subject ? imp->subject : "", imp->subject ? ": " : "", from->name, *path ? "/" : "",
                     path, expected, text);
}

/* Old versions of the editor wrote numbers in the user's locale, which may have a decimal comma. Some locales
 * of .NET also have U+2212 for the minus sign. */
static bool parse_number(const char *text, double *value)
{
    static const char minus_sign[] = "\xe2\x88\x92", infinity_sign[] = "\xe2\x88\x9e";
    char plain[64];
    size_t length = 0;
    for (; *text && length < sizeof plain - 1; text++) {
        const bool is_minus = strncmp(text, minus_sign, 3) == 0;
        plain[length++] = (char)(is_minus ? '-' : *text == ',' ? '.' : *text);
        text += is_minus ? 2 : 0;
    }
    plain[length] = '\0';
    if (*text) return false;
    const char *digits = plain + (plain[0] == '-' || plain[0] == '+'), *end;
    if (strcmp(digits, "Infinity") == 0 || strcmp(digits, infinity_sign) == 0) {
        *value = plain[0] == '-' ? -HUGE_VAL : HUGE_VAL;
        return true;
    }
    *value = mote_strtod(plain, &end);
    return end != plain && !*end;
}

static double read_number(importer *imp, const element *from, const char *path, double default_value)
{
    const element *found = mote_efk_find(from, path);
    if (found && found->first_child) found = mote_efk_find(found, "Value");
    if (!found || !found->text[0]) return default_value;
    double value;
    if (parse_number(found->text, &value)) return value;
    if (strcmp(found->text, "NaN") == 0) /* which the editor does save */
        mote_import_warn(imp, "%.60s/%s is NaN, so its default is used", from->name, path);
    else
        refuse_value(imp, from, path, "a number", found->text);
    return default_value;
}

double mote_efk_number(importer *imp, const element *from, const char *path, double default_value)
{
    return clamp(read_number(imp, from, path, default_value), -MOTE_MAX_VALUE, MOTE_MAX_VALUE);
}

int mote_efk_int(importer *imp, const element *from, const char *path, int default_value)
{
    return (int)clamp(read_number(imp, from, path, default_value), -INT_MAX, INT_MAX);
}

bool mote_efk_bool(importer *imp, const element *from, const char *path, bool default_value)
{
    const char *text = mote_efk_text(from, path, "");
    if (equals_nocase(text, "True")) return true;
    if (equals_nocase(text, "False")) return false;
    if (text[0]) refuse_value(imp, from, path, "True or False", text);
    return default_value;
}

/* The editor takes no notice of the Center. A value that became random in a later version is a bare number. */
mote_range mote_efk_range(importer *imp, const element *from, const char *path, double default_value)
{
    const element *found = mote_efk_find(from, path);
    if (found && !found->first_child) default_value = mote_efk_number(imp, from, path, default_value);
    const double min = mote_efk_number(imp, found, "Min", default_value);
    return range_of(min, mote_efk_number(imp, found, "Max", default_value));
}
