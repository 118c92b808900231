#include "app/shell.h"

#include <mote/io.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = BUILD_DIR "/tests/scratch-XXXXXX";
static char *out, *err;
static mote_texture *picture;

int enter_scratch_folder(void **state)
{
    return !mkdtemp(folder) || chdir(folder) || setenv("SOURCE", SOURCE_DIR, 1) ||
           setenv("BUILD", BUILD_DIR, 1) || setenv("SCRATCH", folder, 1) || unsetenv("MOTE_SIMD");
}

int leave_scratch_folder(void **state)
{
    free(out);
    free(err);
    mote_texture_release(picture);
    return chdir("..") || system("rm -r \"$SCRATCH\"");
}

static const char *read_text(const char *path, char **text)
{
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    free(*text);
    *text = calloc(size + 1, 1);
    require(*text && fread(*text, 1, size, file) == size);
    fclose(file);
    return *text;
}

outcome run(const char *format, ...)
{
    char command[2048], line[2200];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    snprintf(line, sizeof line, "PATH=\"$BUILD:$PATH\"; (%s) >stdout.txt 2>stderr.txt", command);
    int status = system(line);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text("stdout.txt", &out),
                     read_text("stderr.txt", &err)};
}

outcome expect_status(outcome result, int status)
{
    /* A sanitizer exits with 1, as bad input does. */
    if (result.status != status || strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error"))
        fail_msg("the status is %d, where %d was expected, after: %s", result.status, status, result.err);
    return result;
}

void write_json(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    require(file);
    for (; *text; text++) fputc(*text == '\'' ? '"' : *text, file);
    require(fclose(file) == 0);
}

glob_t classic_effects(void)
{
    glob_t found;
    require(glob(SOURCE_DIR "/effects/classic/*.json", 0, NULL, &found) == 0 && found.gl_pathc >= 4);
    return found;
}

uint32_t background_of(const char *path)
{
    const char *color = strchr(RUN_OK("grep -o '\"background\": \"#[0-9a-f]*' '%s'", path).out, '#');
    require(color);
    return (uint32_t)strtoul(color + 1, NULL, 16);
}

mote_image read_png(const char *path)
{
    mote_texture_release(picture);
    picture = mote_texture_load(path, NULL);
    require(picture);
    return mote_texture_level(picture, 0);
}

uint32_t pixel_at(mote_image image, int x, int y)
{
    const uint8_t *pixel = image.rgba + 4 * (y * image.width + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

int count_pixels(mote_image image, uint32_t color)
{
    int count = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) count += pixel_at(image, x, y) == color;
    return count;
}
