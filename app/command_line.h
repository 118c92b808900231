/* Reading the command line, by the tables in commands.c. */
#ifndef APP_COMMAND_LINE_H
#define APP_COMMAND_LINE_H

#include "common.h"

typedef struct extent {
    int width, height;
} extent;

/* What a command is asked to do. An option that was not given holds its default. */
typedef struct request {
    char **files;
    int file_count;
    mote_simd simd;
    const char *output;
    extent size;
    double time, fps;
    uint32_t seed;
} request;

typedef struct option {
    const char *name, *short_name; /* with their dashes; the short one may be NULL */
    const char *value_name;
    const char *default_value; /* read as if it had been typed; NULL for none */
    const char *help;
    const char *expected;                        /* finishes "expected ..." */
    bool (*read)(const char *text, request *to); /* false if the text is not what is expected */
} option;

typedef enum file_count { NO_FILE, ONE_FILE, MANY_FILES } file_count;

typedef struct command {
    const char *name;
    status (*run)(const request *request);
    file_count files;
    unsigned options, required; /* bit N stands for options[N] */
    const char *summary, *details;
} command;

/* Each ends with an entry whose name is NULL. */
extern const option options[];
extern const command commands[];

/* Runs the command that the words name, or prints help or an error. It reorders `words`. */
status run_command_line(int count, char **words);

#endif
