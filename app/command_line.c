#include "command_line.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NAME = 32 };

/* ---- Suggestions ---- */

typedef struct suggestion {
    size_t distance;
    char text[LONGEST_NAME + 32]; /* to append to a message; empty if nothing is near */
} suggestion;

/* Insertions, deletions, changes and swaps of neighbours. Neither text is longer than LONGEST_NAME. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = SDL_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = SDL_min(best, cost[i - 1][j - 1] + (SDL_tolower(a[i - 1]) != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = SDL_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

static void consider(suggestion *best, const char *typed, size_t typed_length, const char *known)
{
    if (typed_length > LONGEST_NAME) return;
    size_t distance = edit_distance(typed, typed_length, known, strlen(known));
    bool abbreviation = typed_length > 2 && strncmp(typed, known, typed_length) == 0;
    if ((distance > 2 && !abbreviation) || (best->text[0] && distance >= best->distance)) return;
    best->distance = distance;
    snprintf(best->text, sizeof best->text, " (did you mean %s?)", known);
}

/* ---- Help ---- */

static bool has(unsigned set, const option *member)
{
    return set >> (member - options) & 1;
}

static const char *shortest_name(const option *of)
{
    return of->short_name ? of->short_name : of->name;
}

static void print_overview(FILE *to)
{
    fputs("Makes and checks effects for Mote.\n\nUsage: mote COMMAND [FILE] [OPTION...]\n\nCommands:\n", to);
    for (const command *each = commands; each->name; each++)
        fprintf(to, "  %-8s %s\n", each->name, each->summary);
    fputs("\nOptions:\n"
          "  -h, --help   this text; after a command, that command's own\n"
          "  --version    the version of Mote\n"
          "\nMOTE_SIMD=scalar|sse2|avx2|avx512|neon picks the vector path; the default is the fastest.\n"
          "Exit status is 0 on success, 1 for bad input and 2 for a wrong command line.\n",
          to);
}

static void print_command_help(const command *chosen)
{
    static const char *const operands[] = {[NO_FILE] = "", [ONE_FILE] = " FILE", [MANY_FILES] = " FILE..."};
    printf("Usage: mote %s%s", chosen->name, operands[chosen->files]);
    for (const option *each = options; each->name; each++)
        if (has(chosen->options, each))
            printf(has(chosen->required, each) ? " %s %s" : " [%s %s]", shortest_name(each), each->value_name);
    printf("\n\n%s\n%s", chosen->details, chosen->options ? "\nOptions:\n" : "");
    for (const option *each = options; each->name; each++) {
        if (!has(chosen->options, each)) continue;
        int column = each->short_name ? printf("  %s, ", each->short_name) : printf("  ");
        column += printf("%s %s", each->name, each->value_name);
        printf("%*s%s", 24 - column, "", each->help);
        if (each->default_value) printf(" (default: %s)", each->default_value);
        putchar('\n');
    }
}

/* ---- Reading ---- */

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool spells(const char *word, size_t length, const char *name)
{
    return name && strlen(name) == length && strncmp(word, name, length) == 0;
}

static const command *find_command(const char *word)
{
    suggestion nearest = {0};
    for (const command *each = commands; each->name; each++) {
        if (strcmp(word, each->name) == 0) return each;
        consider(&nearest, word, strlen(word), each->name);
    }
    consider(&nearest, word, strlen(word), "--help");
    consider(&nearest, word, strlen(word), "--version");
    report("unknown command \"%s\"%s; see mote --help", word, nearest.text);
    return NULL;
}

static const option *find_option(const command *chosen, const char *word, size_t length)
{
    suggestion nearest = {0};
    for (const option *each = options; each->name; each++) {
        if (!has(chosen->options, each)) continue;
        if (spells(word, length, each->name) || spells(word, length, each->short_name)) return each;
        consider(&nearest, word, length, each->name);
    }
    consider(&nearest, word, length, "--help");
    report("%s has no option %.*s%s; see mote %s --help", chosen->name, (int)length, word, nearest.text,
           chosen->name);
    return NULL;
}

/* Reads the options, and gathers the files at the front of `words`. */
static bool read_words(const command *chosen, int count, char **words, request *to)
{
    unsigned given = 0;
    bool only_files = false;
    to->files = words;
    for (int at = 0; at < count; at++) {
        char *word = words[at];
        if (only_files || word[0] != '-') {
            to->files[to->file_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else {
            size_t length = strcspn(word, "=");
            const option *found = find_option(chosen, word, length);
            if (!found) return false;
            if (!word[length] && ++at == count) return REPORT_FALSE("%s needs %s", word, found->expected);
            const char *value = word[length] ? word + length + 1 : words[at];
            if (!found->read(value, to))
                return REPORT_FALSE("%.*s: expected %s, not \"%s\"", (int)length, word, found->expected, value);
            given |= 1u << (found - options);
        }
    }
    for (const option *each = options; each->name; each++)
        if (has(chosen->required & ~given, each))
            return REPORT_FALSE("%s needs %s %s", chosen->name, shortest_name(each), each->value_name);
    return true;
}

static bool check_file_count(const command *chosen, const request *asked)
{
    if (chosen->files == NO_FILE && asked->file_count > 0)
        return REPORT_FALSE("%s takes no file, but was given \"%s\"", chosen->name, asked->files[0]);
    if (chosen->files != NO_FILE && asked->file_count == 0)
        return REPORT_FALSE("%s needs an effect file; see mote %s --help", chosen->name, chosen->name);
    if (chosen->files == ONE_FILE && asked->file_count > 1)
        return REPORT_FALSE("%s takes one file, but was also given \"%s\"", chosen->name, asked->files[1]);
    return true;
}

static bool read_vector_path(request *to)
{
    const char *wanted = getenv("MOTE_SIMD");
    if (!wanted || !wanted[0]) return true;
    char available[128] = "";
    const char *problem = "is not a vector path";
    for (mote_simd each = MOTE_SIMD_BEST; mote_simd_name(each); each++) {
        bool named = strcmp(wanted, mote_simd_name(each)) == 0;
        if (named) problem = "is not available";
        if (!mote_simd_available(each)) continue;
        to->simd = each;
        if (named) return true;
        if (available[0]) SDL_strlcat(available, ", ", sizeof available);
        SDL_strlcat(available, mote_simd_name(each), sizeof available);
    }
    return REPORT_FALSE("MOTE_SIMD=%s %s; this machine has %s", wanted, problem, available);
}

status run_command_line(int count, char **words)
{
    if (count == 0) {
        print_overview(stderr);
        return STATUS_BAD_COMMAND_LINE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("mote %s\n", mote_version());
        return STATUS_OK;
    }
    bool help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return STATUS_OK;
    }
    const command *chosen = find_command(words[help]);
    if (!chosen) return STATUS_BAD_COMMAND_LINE;
    for (int at = 1; at < count && strcmp(words[at], "--") != 0; at++) help |= is_help(words[at]);
    if (help) {
        print_command_help(chosen);
        return STATUS_OK;
    }

    request asked = {0};
    for (const option *each = options; each->name; each++)
        if (each->default_value) each->read(each->default_value, &asked);
    bool understood = read_words(chosen, count - 1, words + 1, &asked) && check_file_count(chosen, &asked) &&
                      read_vector_path(&asked);
    return understood ? chosen->run(&asked) : STATUS_BAD_COMMAND_LINE;
}
