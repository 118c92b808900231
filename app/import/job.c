#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include "import/job.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LONGEST_MESSAGE = 700 };

/* ---- Memory ---- */

typedef struct block {
    struct block *next;
    double data[];
} block;

void *take(job *work, size_t size)
{
    block *added = allocate(1, sizeof *added + size);
    if (!added) exit(STATUS_BAD_INPUT);
    added->next = work->made->memory;
    work->made->memory = added;
    return added->data;
}

void conversion_free(conversion *old)
{
    while (old->memory) {
        block *first = old->memory;
        old->memory = first->next;
        free(first);
    }
    *old = (conversion){0};
}

char *copy_text(job *work, const char *text, size_t length)
{
    return memcpy(take(work, length + 1), text, length);
}

/* ---- Messages ---- */

bool is_utf8(const char *text)
{
    json_t *checked = json_string(text);
    json_decref(checked);
    return checked != NULL;
}

static void print_plainly(char text[LONGEST_MESSAGE], const char *format, va_list values)
{
    vsnprintf(text, LONGEST_MESSAGE, format, values);
    const bool valid = is_utf8(text);
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (valid && at[0] == 0xc2 && at[1] < 0xa0) at[0] = at[1] = '?';
        if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !valid)) *at = '?';
    }
}

#define PRINT_ARGUMENTS(text, format)    \
    va_list values;                      \
    va_start(values, format);            \
    print_plainly(text, format, values); \
    va_end(values)

char *phrase(job *work, const char *format, ...)
{
    char text[LONGEST_MESSAGE];
    PRINT_ARGUMENTS(text, format);
    return copy_text(work, text, strlen(text));
}

void caution(job *work, const char *format, ...)
{
    char cause[LONGEST_MESSAGE], text[LONGEST_MESSAGE + 128];
    PRINT_ARGUMENTS(cause, format);
    snprintf(text, sizeof text, "%.120s%s%s", work->subject ? work->subject : "", work->subject ? ": " : "",
             cause);
    warning **end = &work->made->warnings;
    int count = 0;
    for (; *end; end = &(*end)->next, count++)
        if (strcmp((*end)->text, text) == 0) return;
    if (count > MOST_WARNINGS) return;
    if (count == MOST_WARNINGS) SDL_strlcpy(text, "there are more warnings than these", sizeof text);
    *end = take(work, sizeof **end + strlen(text) + 1);
    memcpy((*end)->text, text, strlen(text));
}

void set_refusal(job *work, mote_error_code code, size_t line, const char *format, ...)
{
    if (refused(work)) return;
    char cause[LONGEST_MESSAGE], place[24] = "";
    PRINT_ARGUMENTS(cause, format);
    if (line) snprintf(place, sizeof place, ":%zu", line);
    work->error->code = code;
    snprintf(work->error->message, sizeof work->error->message, "%.280s%s: %s", work->def->path, place, cause);
}

/* ---- Files ---- */

bool spend(job *work, budget *from, size_t amount)
{
    if (amount > from->limit - from->used)
        return REFUSE(work, MOTE_ERROR_LIMIT, 0, "past the limit of %zu %s in one import", from->limit,
                      from->what);
    from->used += amount;
    return true;
}

const char *read_file(job *work, const char *path, budget *from, bytes *read)
{
    if (work->def->on_file) work->def->on_file(path, work->def->on_file_context);
    struct stat facts;
    if (stat(path, &facts) != 0) return errno == ENOENT ? "no such file" : strerror(errno);
    if ((facts.st_mode & S_IFMT) != S_IFREG) return "expected a file, not a folder, a pipe or a device";
    if (!spend(work, from, (size_t)SDL_min(facts.st_size, INT32_MAX))) return "too large";
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    *read = (bytes){take(work, (size_t)facts.st_size + 1), (size_t)facts.st_size};
    const bool whole = fread(read->data, 1, read->size, file) == read->size;
    fclose(file);
    return whole ? NULL : "changed while it was being read";
}

/* ---- Text ---- */

char *text_of(bytes file, const char **cause)
{
    char *text = (char *)file.data;
    while (file.size > 0 && (text[file.size - 1] == '\0' || text[file.size - 1] == '\x1a'))
        text[--file.size] = '\0';
    *cause = NULL;
    if (file.size >= 2 && (file.data[0] >= 0xfe || !text[0] || !text[1]))
        *cause = "the text is UTF-16 or UTF-32; save the file as UTF-8";
    else if (strncmp(text, "bplist", 6) == 0)
        *cause = "it is a binary property list; save it as XML, as plutil -convert xml1 does";
    else if (strlen(text) != file.size)
        *cause = "expected text, but it holds zero bytes";
    if (*cause) return NULL;

    while (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != '\r' || from[1] != '\n') *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
    return text;
}

char *trim(char *text)
{
    while (SDL_isspace((unsigned char)*text)) text++;
    for (char *end = text + strlen(text); end > text && SDL_isspace((unsigned char)end[-1]);) *--end = '\0';
    return text;
}

/* The command never leaves the C locale, so strtod takes a decimal point. */
bool take_number(const char **text, double *value)
{
    char *end;
    const double found = strtod(*text, &end);
    if (end == *text || !(fabs(found) <= MOTE_MAX_VALUE)) return false;
    *value = found;
    *text = end;
    return true;
}

bool expect_number(job *work, size_t line, const char *key, const char *text, double *value)
{
    const char *rest = text;
    const bool started = take_number(&rest, value);
    if (started && !rest[strspn(rest, " \t\n")]) return true;
    return REFUSE(work, MOTE_ERROR_INVALID, line, "%.60s: expected a number %s, not \"%.40s\"", key,
                  strchr(text, ',') ? "with a decimal point and no comma"
                  : started         ? "and nothing else"
                                    : "of at most 1000000000 either way",
                  text);
}

int index_in(const char *const *list, const char *word)
{
    for (int each = 0; list[each]; each++)
        if (strcmp(list[each], word) == 0) return each;
    return -1;
}
