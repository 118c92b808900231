/* Every option, with its parser, default and help. */
#include "cli/command_line.h"

#include "cli/path.h"

#include <stdlib.h>

enum { MAX_SIDE = 8192, MAX_DURATION = 600, MAX_BAKED_FRAMES = 4096 };

static bool parse_number(const char *text, double *to)
{
    char *end;
    *to = strtod(text, &end);
    return end != text && !*end && isfinite(*to);
}

/* Parses digits and advances `*text`. Negative if there are none, or the value is above `max`. */
static int64_t parse_digits(const char **text, int64_t max)
{
    int64_t value = SDL_isdigit(**text) ? 0 : -1;
    for (; SDL_isdigit(**text) && value <= max; ++*text) value = value * 10 + (**text - '0');
    return value <= max ? value : -1;
}

static bool parse_png_path(const char *text, arguments *to)
{
    to->output = text;
    return has_extension(text, ".png");
}

static bool parse_render_path(const char *text, arguments *to)
{
    return parse_png_path(text, to) || has_extension(text, ".webp") || has_extension(text, ".gif");
}

static bool parse_json_path(const char *text, arguments *to)
{
    to->output = text;
    return has_extension(text, ".json");
}

static bool parse_c_path(const char *text, arguments *to)
{
    to->output = text;
    return has_extension(text, ".c");
}

static bool parse_function(const char *text, arguments *to)
{
    to->function = text;
    if (!*text || SDL_isdigit(*text)) return false;
    while (*text == '_' || SDL_isalnum((unsigned char)*text)) text++;
    return !*text;
}

static bool parse_size(const char *text, arguments *to)
{
    to->size.width = (int)parse_digits(&text, MAX_SIDE);
    if (SDL_tolower(*text++) != 'x') return false;
    to->size.height = (int)parse_digits(&text, MAX_SIDE);
    return !*text && to->size.width > 0 && to->size.height > 0;
}

static bool parse_time(const char *text, arguments *to)
{
    return parse_number(text, &to->time) && to->time >= 0 && to->time <= MOTE_MAX_SECONDS;
}

static bool parse_fps(const char *text, arguments *to)
{
    return parse_number(text, &to->fps) && to->fps > 0;
}

static bool parse_seed(const char *text, arguments *to)
{
    int64_t seed = parse_digits(&text, UINT32_MAX);
    to->seed = (uint32_t)seed;
    return !*text && seed >= 0;
}

static bool parse_duration(const char *text, arguments *to)
{
    return parse_number(text, &to->duration) && to->duration >= 0.001 && to->duration <= MAX_DURATION;
}

static bool parse_frames(const char *text, arguments *to)
{
    to->frames = (int)parse_digits(&text, MAX_BAKED_FRAMES);
    return !*text && to->frames > 0;
}

static bool parse_quality(const char *text, arguments *to)
{
    to->quality = (int)parse_digits(&text, 100);
    return !*text && to->quality >= 0;
}

static bool parse_swarm_from(const char *text, arguments *to)
{
    int64_t count = parse_digits(&text, MOTE_MAX_PARTICLES);
    to->swarm_from = (size_t)count;
    return !*text && count >= 0;
}

static bool parse_parameter(const char *text, arguments *to)
{
    return to->parameter_count < MAX_PARAMETERS &&
           parameter_value_parse(&to->parameters[to->parameter_count++], text);
}

static bool parse_views(const char *text, arguments *to)
{
    to->views = (int)parse_digits(&text, MOTE_MAX_IMPOSTOR_VIEWS);
    return !*text && to->views >= 2;
}

static bool parse_occlusion(const char *text, arguments *to)
{
    return parse_number(text, &to->occlusion) && to->occlusion >= 0 && to->occlusion <= 1;
}

static bool parse_name(const char *text, arguments *to)
{
    to->name = text;
    return true;
}

static bool parse_scale(const char *text, arguments *to)
{
    return parse_number(text, &to->scale) && to->scale >= 1e-6 && to->scale <= 1e6;
}

static bool parse_backend(const char *text, arguments *to)
{
    to->backend = strcmp(text, "gl") == 0 ? NULL : text;
    return !to->backend || strcmp(text, "vulkan") == 0 || strcmp(text, "sdl_gpu") == 0 ||
           strcmp(text, "d3d11") == 0;
}

static const char EXPECTED_SIZE[] = "a size such as 640x480, each side from 1 to 8192";

const option options[] = {
    {"--output", "-o", "OUT.png", NULL, "the image to write", "a file name that ends in .png", parse_png_path},
    {"--output", "-o", "OUT", NULL, "a .png, .webp or .gif, or numbered frames such as fire_###.png",
     "a file name that ends in .png, .webp or .gif", parse_render_path},
    {"--output", "-o", "OUT.json", NULL, "the effect file to write (default: NAME_baked.json)",
     "a file name that ends in .json", parse_json_path},
    {"--size", NULL, "WxH", "1280x720", "width and height in pixels", EXPECTED_SIZE, parse_size},
    {"--size", NULL, "WxH", "2048x2048", "the largest size of a sprite sheet", EXPECTED_SIZE, parse_size},
    {"--time", NULL, "SECONDS", NULL,
     "the time of a still (default: the preview's, or 1), or the start of an animation",
     "a number of seconds from 0 to 1000000", parse_time},
    {"--duration", NULL, "SECONDS", NULL, "the length of an animation (default: from the effect)",
     "a number of seconds from 0.001 to 600", parse_duration},
    {"--fps", NULL, "N", NULL, "update rate for a still (default: 60); frame rate for an animation (25)",
     "a number above 0", parse_fps},
    {"--frames", NULL, "N", "64", "the number of frames in a flipbook", "a whole number from 1 to 4096",
     parse_frames},
    {"--quality", NULL, "N", "90", "WebP quality from 0 to 100; 100 is lossless",
     "a whole number from 0 to 100", parse_quality},
    {.name = "--transparent", .help = "make the background transparent"},
    {.name = "--overdraw", .help = "draw a heat map of how many quads cover each pixel"},
    {"--seed", NULL, "N", "0", "the random seed", "a whole number from 0 to 4294967295", parse_seed},
    {"--set", NULL, "NAME=VALUE", NULL,
     "set a parameter to 0.5, a point 0,1,5 or a colour #ff8000; may be repeated",
     "a parameter and its value, such as intensity=0.5, end=0,1,5 or team=#ff8000, up to 64 times",
     parse_parameter},
    {"--output", "-o", "OUT.c", NULL, "the C file to write (default: standard output)",
     "a file name that ends in .c", parse_c_path},
    {"--name", NULL, "NAME", NULL, "the function's name (default: fire_effect for fire.json)",
     "a C identifier, such as make_fire", parse_function},
    {"--views", NULL, "N", "16", "bake an impostor from N x N directions", "a whole number from 2 to 32",
     parse_views},
    {.name = "--cross", .help = "bake a model as crossed quads with a cap, not as an impostor"},
    {"--occlusion", NULL, "AMOUNT", "0.6", "the strength of a model's ambient occlusion, from 0 to 1",
     "a number from 0 to 1", parse_occlusion},
    {"--output", "-o", "OUT.json", NULL, "the effect file to write", "a file name that ends in .json",
     parse_json_path},
    {"--name", NULL, "NAME", NULL, "which particle system to read from an Ogre file (default: the first)",
     "a name", parse_name},
    {"--scale", NULL, "N", "1", "multiply the lengths in a model or another engine's file by N",
     "a number from 0.000001 to 1000000", parse_scale},
    {"--swarm-from", NULL, "N", "20000", "run emitters of N or more particles on the GPU; 0: never",
     "a whole number from 0 to 16777216", parse_swarm_from},
    {.name = "--gpu", .help = "also time the drawing on the GPU; needs no display"},
    {.name = "--gpu", .help = "report for every emitter whether it can run on the GPU"},
    {.name = "--force", .help = "overwrite existing files that this command did not write"},
    {"--backend", NULL, "NAME", "gl", "draw with gl, vulkan, sdl_gpu or d3d11", "gl, vulkan, sdl_gpu or d3d11",
     parse_backend},
    {0},
};
