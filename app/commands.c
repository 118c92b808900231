/* Every command and option. Parsing, defaults, help and suggestions all come from these two tables. */
#include "commands.h"

#include "path.h"

#include <stdlib.h>

enum { LARGEST_SIDE = 8192, LONGEST_DURATION = 600, MOST_BAKED_FRAMES = 4096 };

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

static bool read_picture(const char *text, request *to)
{
    to->output = text;
    return has_extension(text, ".png");
}

static bool read_rendering(const char *text, request *to)
{
    return read_picture(text, to) || has_extension(text, ".webp") || has_extension(text, ".gif");
}

static bool read_effect_file(const char *text, request *to)
{
    to->output = text;
    return has_extension(text, ".json");
}

static bool read_source(const char *text, request *to)
{
    to->output = text;
    return has_extension(text, ".c");
}

static bool read_function(const char *text, request *to)
{
    to->function = text;
    if (!*text || SDL_isdigit(*text)) return false;
    while (*text == '_' || SDL_isalnum((unsigned char)*text)) text++;
    return !*text;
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

static bool read_duration(const char *text, request *to)
{
    return read_number(text, &to->duration) && to->duration >= 0.001 && to->duration <= LONGEST_DURATION;
}

static bool read_frames(const char *text, request *to)
{
    to->frames = (int)take_whole_number(&text, MOST_BAKED_FRAMES);
    return !*text && to->frames > 0;
}

static bool read_quality(const char *text, request *to)
{
    to->quality = (int)take_whole_number(&text, 100);
    return !*text && to->quality >= 0;
}

static bool read_swarm_from(const char *text, request *to)
{
    int64_t count = take_whole_number(&text, MOTE_MAX_PARTICLES);
    to->swarm_from = (size_t)count;
    return !*text && count >= 0;
}

static bool read_setting(const char *text, request *to)
{
    const char *equals = strrchr(text, '=');
    double value;
    if (!equals || equals == text || !read_number(equals + 1, &value) || fabs(value) > MOTE_MAX_VALUE ||
        to->setting_count == MOST_SETTINGS)
        return false;
    to->settings[to->setting_count++] = (setting){text, (size_t)(equals - text), (float)value};
    return true;
}

static bool read_views(const char *text, request *to)
{
    to->views = (int)take_whole_number(&text, MOTE_MAX_IMPOSTOR_VIEWS);
    return !*text && to->views >= 2;
}

static bool read_occlusion(const char *text, request *to)
{
    return read_number(text, &to->occlusion) && to->occlusion >= 0 && to->occlusion <= 1;
}

static bool read_name(const char *text, request *to)
{
    to->name = text;
    return true;
}

static bool read_scale(const char *text, request *to)
{
    return read_number(text, &to->scale) && to->scale >= 1e-6 && to->scale <= 1e6;
}

static const char A_SIZE[] = "a size such as 640x480, each side from 1 to 8192";

const option options[] = {
    {"--output", "-o", "OUT.png", NULL, "the picture to write", "a file name that ends in .png", read_picture},
    {"--output", "-o", "OUT", NULL, "a .png, a .webp, a .gif, or frames such as fire_###.png",
     "a file name that ends in .png, .webp or .gif", read_rendering},
    {"--output", "-o", "OUT.json", NULL, "the effect file to write (default: NAME_baked.json)",
     "a file name that ends in .json", read_effect_file},
    {"--size", NULL, "WxH", "1280x720", "width and height", A_SIZE, read_size},
    {"--size", NULL, "WxH", "2048x2048", "the most that the sheet may measure", A_SIZE, read_size},
    {"--time", NULL, "SECONDS", NULL, "the moment shown (default: 1), or the start of an animation",
     "a number of seconds from 0 to 1000000", read_time},
    {"--duration", NULL, "SECONDS", NULL, "the length of an animation (default: to suit the effect)",
     "a number of seconds from 0.001 to 600", read_duration},
    {"--fps", NULL, "N", NULL, "steps a second to that moment (default: 60), or frames (default: 25)",
     "a number above 0", read_fps},
    {"--frames", NULL, "N", "64", "frames in the flipbook", "a whole number from 1 to 4096", read_frames},
    {"--quality", NULL, "N", "90", "of a WebP; 100 is lossless", "a whole number from 0 to 100", read_quality},
    {.name = "--transparent", .help = "leave the background clear"},
    {.name = "--overdraw", .help = "show how many quads cover each pixel"},
    {"--seed", NULL, "N", "0", "picks the random values", "a whole number from 0 to 4294967295", read_seed},
    {"--set", NULL, "NAME=VALUE", NULL, "sets one of the effect's parameters; give it once for each",
     "a parameter and a number, such as intensity=0.5, up to 64 times", read_setting},
    {"--output", "-o", "OUT.c", NULL, "the C file to write (default: standard output)",
     "a file name that ends in .c", read_source},
    {"--name", NULL, "NAME", NULL, "of the function (default: fire_effect for fire.json)",
     "a C identifier, such as make_fire", read_function},
    {"--views", NULL, "N", "16", "of a model, along each side of the sheet", "a whole number from 2 to 32",
     read_views},
    {.name = "--cross", .help = "make a model a cross with a cap, not an impostor"},
    {"--occlusion", NULL, "SHARE", "0.6", "how far to darken the parts of a model that see no sky",
     "a number from 0 to 1", read_occlusion},
    {"--output", "-o", "OUT.json", NULL, "the effect file to write", "a file name that ends in .json",
     read_effect_file},
    {"--name", NULL, "NAME", NULL, "picks a system from an Ogre file (default: the first)", "a name",
     read_name},
    {"--scale", NULL, "N", "1", "multiplies the lengths in another engine's file",
     "a number from 0.000001 to 1000000", read_scale},
    {"--swarm-from", NULL, "N", "20000", "the GPU computes emitters this large, if it can; 0: none",
     "a whole number from 0 to 16777216", read_swarm_from},
    {.name = "--gpu", .help = "time the drawing too, with no display"},
    {.name = "--gpu", .help = "say of every emitter whether the GPU can compute it"},
    {0},
};

enum {
    IMPORTING = OPTION_NAME | OPTION_SCALE,
    PLAYING = OPTION_SEED | OPTION_SET | IMPORTING,
    DRAWING = PLAYING | OPTION_SWARM_FROM
};

const command commands[] = {
    {"view", run_view, ONE_FILE, OPTION_SIZE | DRAWING, 0,
     "play an effect in a window, and reload it as you edit",
     "Plays an effect in a window, with its keys listed on screen. It reloads when the file, its children\n"
     "or its textures change. After a bad edit the last good effect keeps running, under the error."},
    {"list", run_list, NO_FILE, 0, 0, "list the gallery's effects, which play by name",
     "Lists the gallery's effects. Every command takes one of these names in place of a file."},
    {"render", run_render, ONE_FILE,
     OPTION_RENDERING | OPTION_SIZE | OPTION_TIME | OPTION_DURATION | OPTION_FPS | OPTION_QUALITY |
         OPTION_TRANSPARENT | OPTION_OVERDRAW | DRAWING,
     OPTION_RENDERING, "write a picture or an animation of an effect, with no display",
     "Writes one moment of an effect as a PNG, or an animation as a WebP, a GIF or numbered PNGs. It needs\n"
     "no display. The camera and background are those of the file's preview; with no camera there, the\n"
     "picture is framed around the effect. An animation shows the whole of an effect that ends, or 3\n"
     "seconds of a lasting one."},
    {"bake", run_bake, ONE_FILE,
     OPTION_BAKED | OPTION_SHEET_SIZE | OPTION_TIME | OPTION_DURATION | OPTION_FRAMES | DRAWING | OPTION_VIEWS |
         OPTION_CROSS | OPTION_OCCLUSION,
     0, "turn an effect into a flipbook, or a model into an impostor",
     "Turns an effect, as its preview's camera sees it, into a flipbook: a PNG sheet, and beside it the\n"
     "effect file that plays it. It takes the whole of an effect that ends, or 2 seconds of a lasting\n"
     "one, which then loop.\n\n"
     "Turns a model (.glb, .gltf or .obj) into an impostor, which is right from every side and from\n"
     "above: sheets of its colours and its normals, and the effect file that shows it."},
    {"embed", run_embed, ONE_FILE, OPTION_SOURCE | OPTION_FUNCTION, 0,
     "write an effect and its textures as C source",
     "Writes an effect, with its children and textures, as a C file with one function that makes it. A\n"
     "game that compiles the file needs only Mote's core: no loader, and no files."},
    {"dump", run_dump, ONE_FILE, OPTION_TIME | OPTION_FPS | PLAYING, 0, "print the live particles as CSV",
     "Prints the live particles as CSV, with sizes and colours as they are drawn:\n"
     "emitter,id,age,lifetime,x,y,z,vx,vy,vz,size,r,g,b,a"},
    {"check", run_check, MANY_FILES, IMPORTING | OPTION_GPU_VERDICTS | OPTION_SWARM_FROM, 0,
     "validate effect files",
     "Loads each file with its children and textures, and reports on each. An error names the file, the\n"
     "place in it and the cause. Of each large emitter it says whether the GPU computes it, or why not."},
    {"import", run_import, ONE_FILE, OPTION_IMPORTED | IMPORTING, OPTION_IMPORTED,
     "convert an effect from Ogre, Cocos2d, Starling or libGDX",
     "Converts an Ogre .particle, a Cocos2d or Particle Designer .plist, a Starling .pex or a libGDX .p,\n"
     "and writes its textures beside the output. What Mote cannot express is named in a warning. view,\n"
     "render, dump and check open such files directly."},
    {"bench", run_bench, ONE_FILE, OPTION_GPU_TIMING | OPTION_SIZE | DRAWING, 0, "time an effect's frame",
     "Times the update and the draw list on one thread: the mean of 120 frames under an orbiting camera,\n"
     "after 200 frames of warm-up. The first line gives nanoseconds per live particle. The CPU computes\n"
     "every particle unless --gpu or --swarm-from is given."},
    {"schema", run_schema, NO_FILE, 0, 0, "print the JSON Schema of the effect file",
     "Prints the JSON Schema of the effect file, for a text editor to complete and check keys with."},
    {"demo", run_demo, NO_FILE, OPTION_PICTURE | OPTION_SIZE, 0, "walk through the showcase, a winter night",
     "Opens the showcase, with its keys listed on screen. With -o it writes a picture instead, as it does\n"
     "to showcase.png when there is no display."},
    {0},
};
