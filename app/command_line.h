/* Reading the command line, by the tables in commands.c. */
#ifndef APP_COMMAND_LINE_H
#define APP_COMMAND_LINE_H

#include "common.h"

typedef struct extent {
    int width, height;
} extent;

enum { MOST_SETTINGS = 64 };

/* A value for one of the effect's parameters. The name has no terminator. */
typedef struct setting {
    const char *name;
    size_t name_length;
    float value;
} setting;

/* In the order of the table of options. */
enum {
    OPTION_PICTURE = 1 << 0,
    OPTION_RENDERING = 1 << 1,
    OPTION_BAKED = 1 << 2,
    OPTION_SIZE = 1 << 3,
    OPTION_SHEET_SIZE = 1 << 4,
    OPTION_TIME = 1 << 5,
    OPTION_DURATION = 1 << 6,
    OPTION_FPS = 1 << 7,
    OPTION_FRAMES = 1 << 8,
    OPTION_QUALITY = 1 << 9,
    OPTION_TRANSPARENT = 1 << 10,
    OPTION_OVERDRAW = 1 << 11,
    OPTION_SEED = 1 << 12,
    OPTION_SET = 1 << 13,
    OPTION_SOURCE = 1 << 14,
    OPTION_FUNCTION = 1 << 15,
    OPTION_VIEWS = 1 << 16,
    OPTION_CROSS = 1 << 17,
    OPTION_OCCLUSION = 1 << 18,
    OPTION_IMPORTED = 1 << 19,
    OPTION_NAME = 1 << 20,
    OPTION_SCALE = 1 << 21,
    OPTION_SWARM_FROM = 1 << 22,
    OPTION_GPU_TIMING = 1 << 23,
    OPTION_GPU_VERDICTS = 1 << 24
};

/* What a command is asked to do. An option that was not given holds its default. */
typedef struct request {
    char **files;
    int file_count;
    mote_simd simd;
    const char *output;
    const char *function; /* the name of an embedded effect's */
    const char *name;     /* of the effect to take from another engine's file */
    double scale;
    extent size;
    double time, duration, fps, occlusion;
    int frames, quality, views;
    uint32_t seed;
    size_t swarm_from;
    setting settings[MOST_SETTINGS];
    int setting_count;
    unsigned given; /* the options that were typed */
} request;

typedef struct option {
    const char *name, *short_name; /* with their dashes; the short one may be NULL */
    const char *value_name;        /* NULL for a switch, which is only given or not */
    const char *default_value;     /* read as if it had been typed; NULL for none */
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
