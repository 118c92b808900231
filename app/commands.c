/* Every command and option. Parsing, defaults, help and suggestions all come from these two tables. */
#include "commands.h"

#include <stdlib.h>

enum { LARGEST_SIDE = 8192 };

static bool read_number(const char *text, double *to)
{
    char *end;
    *to = strtod(text, &end);
    return end != text && !*end && isfinite(*to);
}

/* Reads digits from `*text` and moves it past them. Negative if there are none, or they come to over `most`. */
static int64_t take_whole_number(const char **text, int64_t most)
{
    int64_t value = SDL_isdigit(**text) ? 0 : -1;
    for (; SDL_isdigit(**text) && value <= most; ++*text) value = value * 10 + (**text - '0');
    return value <= most ? value : -1;
}

static bool read_output(const char *text, request *to)
{
    const char *extension = strrchr(text, '.');
    to->output = text;
    return extension && SDL_strcasecmp(extension, ".png") == 0;
}

static bool read_size(const char *text, request *to)
{
    to->size.width = (int)take_whole_number(&text, LARGEST_SIDE);
    if (SDL_tolower(*text++) != 'x') return false;
    to->size.height = (int)take_whole_number(&text, LARGEST_SIDE);
    return !*text && to->size.width > 0 && to->size.height > 0;
}

static bool read_time(const char *text, request *to)
{
    return read_number(text, &to->time) && to->time >= 0 && to->time <= MOTE_MAX_SECONDS;
}

static bool read_fps(const char *text, request *to)
{
    return read_number(text, &to->fps) && to->fps > 0;
}

static bool read_seed(const char *text, request *to)
{
    int64_t seed = take_whole_number(&text, UINT32_MAX);
    to->seed = (uint32_t)seed;
    return !*text && seed >= 0;
}

/* In the order of the table below. */
enum { OUTPUT = 1 << 0, SIZE = 1 << 1, TIME = 1 << 2, FPS = 1 << 3, SEED = 1 << 4 };

const option options[] = {
    {"--output", "-o", "OUT.png", NULL, "the picture to write", "a file name that ends in .png", read_output},
    {"--size", NULL, "WxH", "1280x720", "width and height", "a size such as 640x480, each side from 1 to 8192",
     read_size},
    {"--time", NULL, "SECONDS", "1", "the moment shown", "a number of seconds from 0 to 1000000", read_time},
    {"--fps", NULL, "N", "60", "steps a second taken to reach that moment", "a number above 0", read_fps},
    {"--seed", NULL, "N", "0", "picks the random values", "a whole number from 0 to 4294967295", read_seed},
    {0},
};

const command commands[] = {
    {"view", run_view, ONE_FILE, SIZE | SEED, 0, "play an effect in a window, and reload it as you edit",
     "Plays an effect in a window, with its keys listed on screen. It reloads when the file, its children\n"
     "or its textures change. After a bad edit the last good effect keeps running, under the error."},
    {"render", run_render, ONE_FILE, OUTPUT | SIZE | TIME | FPS | SEED, OUTPUT,
     "write one moment of an effect as a PNG, with no display",
     "Writes one moment of an effect as an opaque PNG. It needs no display. The camera and background are\n"
     "those of the file's preview; with no camera there, the picture is framed around the effect."},
    {"dump", run_dump, ONE_FILE, TIME | FPS | SEED, 0, "print the live particles as CSV",
     "Prints the live particles as CSV, with sizes and colours as they are drawn:\n"
     "emitter,id,age,lifetime,x,y,z,vx,vy,vz,size,r,g,b,a"},
    {"check", run_check, MANY_FILES, 0, 0, "validate effect files",
     "Loads each file with its children and textures, and reports on each. An error names the file, the\n"
     "place in it and the cause."},
    {"bench", run_bench, ONE_FILE, SEED, 0, "time an effect's frame on the CPU",
     "Times the update and the draw list on one thread: the mean of 120 frames under an orbiting camera,\n"
     "after 200 frames of warm-up. The first line gives nanoseconds per live particle."},
    {"schema", run_schema, NO_FILE, 0, 0, "print the JSON Schema of the effect file",
     "Prints the JSON Schema of the effect file, for a text editor to complete and check keys with."},
    {"demo", run_demo, NO_FILE, OUTPUT | SIZE, 0, "walk through the showcase, a winter night",
     "Opens the showcase, with its keys listed on screen. With -o it writes a picture instead, as it does\n"
     "to showcase.png when there is no display."},
    {0},
};
