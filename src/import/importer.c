#include "import/importer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_MESSAGE_BYTES = 700 };

/* ---- Memory ---- */

void *mote_import_alloc(importer *imp, size_t size)
{
    void *memory = mote_arena_alloc(&imp->arena, size, NULL);
    if (!memory) mote_import_fail(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
    return memory;
}

char *mote_import_strndup(importer *imp, const char *text, size_t length)
{
    char *copy = mote_import_alloc(imp, length + 1);
    return copy ? memcpy(copy, text, length) : imp->empty_string;
}

/* ---- Messages ---- */

bool mote_is_utf8(const char *text)
{
    json_t *checked = json_string(text);
    json_decref(checked);
    return checked != NULL;
}

/* Messages quote the input, which must not be able to send escape codes to a terminal. */
static void format_safely(char text[MAX_MESSAGE_BYTES], const char *format, va_list values)
{
    (void)vsnprintf(text, MAX_MESSAGE_BYTES, format, values);
    const bool valid = mote_is_utf8(text);
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (valid && at[0] == 0xc2 && at[1] < 0xa0) at[0] = at[1] = '?';
        if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !valid)) *at = '?';
    }
}

#define PRINT_ARGUMENTS(text, format)    \
    va_list values;                      \
    va_start(values, format);            \
    format_safely(text, format, values); \
    va_end(values)

char *mote_import_sprintf(importer *imp, const char *format, ...)
{
    char text[MAX_MESSAGE_BYTES];
    PRINT_ARGUMENTS(text, format);
    return mote_import_strndup(imp, text, strlen(text));
}

const char *mote_output_name(importer *imp, const char *kind, int number, const char *extension)
{
    const size_t size = strlen(imp->def.file_prefix) + strlen(kind) + strlen(extension) + 16;
    char *name = mote_import_alloc(imp, size);
    if (!name) return imp->empty_string;
    /* A precision of 0 prints nothing for 0. */
    (void)snprintf(name, size, "%s_%s%.0d%s", imp->def.file_prefix, kind, number > 1 ? number : 0, extension);
    for (char *c = name; *c && !mote_is_utf8(name); c++)
        if ((unsigned char)*c > 0x7f) *c = '_';
    return name;
}

void mote_import_warn(importer *imp, const char *format, ...)
{
    char cause[MAX_MESSAGE_BYTES], text[MAX_MESSAGE_BYTES + 128];
    PRINT_ARGUMENTS(cause, format);
    (void)snprintf(text, sizeof text, "%.120s%s%s", imp->subject ? imp->subject : "", imp->subject ? ": " : "",
                   cause);
    size_t *count = &imp->result.warning_count;
    for (size_t i = 0; i < *count; i++)
        if (strcmp(imp->warnings[i], text) == 0) return;
    if (*count > MAX_WARNINGS) return;
    imp->warnings[*count] = *count < MAX_WARNINGS ? mote_import_strndup(imp, text, strlen(text))
                                                  : "there are more warnings than these";
    ++*count;
}

void mote_import_fail(importer *imp, mote_error_code code, size_t line, const char *format, ...)
{
    if (has_failed(imp)) return;
    char cause[MAX_MESSAGE_BYTES], place[24] = "";
    PRINT_ARGUMENTS(cause, format);
    if (line) (void)snprintf(place, sizeof place, ":%zu", line);
    mote_set_error(&imp->error, code, "%.280s%s: %s", imp->def.path[0] ? imp->def.path : "(memory)", place,
                   cause);
}

bool mote_import_charge(importer *imp, mote_budget *budget, size_t amount)
{
    mote_error error;
    return mote_charge(budget, amount, &error) || IMPORT_FAIL(imp, error.code, 0, "%s", error.message);
}

/* ---- Input ---- */

const char *mote_import_read_file(importer *imp, const char *path, mote_budget *budget, bytes *file)
{
    const mote_load_def load = {.files = imp->def.files,
                                .allocator = imp->arena.allocator,
                                .on_file = imp->def.on_file,
                                .on_file_context = imp->def.on_file_context};
    mote_bytes opened;
    mote_error error;
    if (!mote_open_file(&load, path, budget, &opened, &error)) {
        if (error.code != MOTE_ERROR_FILE) mote_import_fail(imp, error.code, 0, "%s", error.message);
        return mote_import_sprintf(imp, "%s", error.message);
    }
    *file = (bytes){(uint8_t *)mote_import_strndup(imp, opened.data, opened.size), opened.size};
    mote_close_file(&load, &opened);
    return has_failed(imp) ? "out of memory" : NULL;
}

char *mote_decode_text(bytes file, mote_error *error)
{
    mote_bytes text = {file.data, file.size, false};
    if (!mote_find_text(&text, error)) return NULL;
    char *to = (char *)file.data;
    for (const char *from = text.data, *end = from + text.size; from < end; from++)
        if (*from != '\r' || from[1] != '\n') *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
    return (char *)file.data;
}

char *mote_import_text(importer *imp, bytes file)
{
    mote_error error;
    char *text = mote_decode_text(file, &error);
    if (!text) mote_import_fail(imp, error.code, 0, "%s", error.message);
    if (text && !text[strspn(text, WHITE_SPACE)])
        mote_import_fail(imp, MOTE_ERROR_SYNTAX, 0, "the file is empty");
    return has_failed(imp) ? NULL : text;
}

/* ---- Parsing ---- */

char *mote_trim(char *text)
{
    text += strspn(text, WHITE_SPACE);
    for (char *end = text + strlen(text); end > text && strchr(WHITE_SPACE, end[-1]);) *--end = '\0';
    return text;
}

bool mote_parse_number(const char **text, double *value)
{
    const char *end;
    const double found = mote_strtod(*text, &end);
    if (end == *text || !(fabs(found) <= MOTE_MAX_VALUE)) return false;
    *value = found;
    *text = end;
    return true;
}

bool mote_expect_number(importer *imp, size_t line, const char *key, const char *text, double *value)
{
    const char *rest = text;
    const bool started = mote_parse_number(&rest, value);
    if (started && !rest[strspn(rest, " \t\n")]) return true;
    return IMPORT_FAIL(imp, MOTE_ERROR_INVALID, line, "%.60s: expected a number %s, not \"%.40s\"", key,
                       strchr(text, ',') ? "with a decimal point and no comma"
                       : started         ? "and nothing else"
                                         : "of at most 1000000000 either way",
                       text);
}

int mote_index_of(const char *const *list, const char *word)
{
    for (int i = 0; list[i]; i++)
        if (strcmp(list[i], word) == 0) return i;
    return -1;
}
