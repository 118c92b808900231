#include "import/textures.h"

#include "import/values.h"

#include <stb_image_write.h>
#include <stdio.h>

typedef struct texture {
    struct texture *next;
    const image *pixels;
    treatment how;
    const char *name;
} texture;

static const char *name_texture(job *work, const image *pixels, treatment how)
{
    texture **at = &work->textures;
    int count = 1;
    for (; *at; at = &(*at)->next, count++)
        if ((*at)->pixels == pixels && (*at)->how == how) return (*at)->name;
    const size_t size = strlen(work->def->stem) + 32;
    char *name = take(work, size);
    snprintf(name, size, count == 1 ? "%s_texture.png" : "%s_texture%d.png", work->def->stem, count);
    for (char *c = name; *c && !is_utf8(name); c++)
        if ((unsigned char)*c > 0x7f) *c = '_';
    *at = take(work, sizeof **at);
    **at = (texture){NULL, pixels, how, name};
    return name;
}

void put_texture(job *work, json_t *look, const image *pixels, blending how)
{
    put_text(look, "texture", pixels ? name_texture(work, pixels, how.texture) : STAND_IN);
    if (strcmp(how.blend, "alpha") != 0) put_text(look, "blend", how.blend);
}

static uint8_t *pixel_of(const image *from, int x, int y)
{
    return from->rgba + 4 * (y * from->width + x);
}

const image *make_sheet(job *work, const image *const *frames, int count, json_t *flipbook)
{
    int width = 1, height = 1;
    for (int each = 0; each < count; each++) {
        width = SDL_max(width, frames[each]->width);
        height = SDL_max(height, frames[each]->height);
    }
    const int columns = (int)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    image *sheet = take(work, sizeof *sheet);
    if (make_image(work, (uint32_t)(columns * width), (uint32_t)(rows * height), sheet)) return NULL;
    for (int each = 0; each < count; each++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                const image *frame = frames[each];
                memcpy(pixel_of(sheet, each % columns * width + x, each / columns * height + y),
                       pixel_of(frame, x * frame->width / width, y * frame->height / height), 4);
            }
    put_number(flipbook, "columns", columns, 1);
    put_number(flipbook, "rows", rows, 1);
    put_number(flipbook, "frames", count, columns * rows);
    return sheet;
}

static void treat(image *pixels, treatment how)
{
    if (how == TREAT_STRAIGHTEN) straighten(pixels);
    for (uint8_t *pixel = pixels->rgba; pixel < pixels->rgba + image_size(pixels); pixel += 4) {
        for (int each = 0; each < 3 && (how == TREAT_DARKEN || how == TREAT_SQUARE); each++)
            pixel[each] = (uint8_t)((pixel[each] * pixel[how == TREAT_DARKEN ? 3 : each] + 127) / 255);
        if (how == TREAT_OPAQUE || how == TREAT_SQUARE) pixel[3] = 255;
    }
}

typedef struct png_target {
    job *work;
    made_file *file;
} png_target;

/* stb hands over a PNG in one piece. */
static void keep_png(void *context, void *data, int size)
{
    const png_target *to = context;
    to->file->bytes = memcpy(take(to->work, (size_t)size), data, (size_t)size);
    to->file->size = (size_t)size;
}

void encode_textures(job *work)
{
    made_file **end = &work->made->textures;
    for (const texture *each = work->textures; each; each = each->next, end = &(*end)->next) {
        const image *source = each->pixels;
        image treated = *source;
        treated.rgba = memcpy(take(work, image_size(source)), source->rgba, image_size(source));
        treat(&treated, each->how);
        *end = take(work, sizeof **end);
        **end = (made_file){NULL, each->name, source->png.data, source->png.size};
        if (source->png.data && memcmp(treated.rgba, source->rgba, image_size(source)) == 0) continue;
        if (!stbi_write_png_to_func(keep_png, &(png_target){work, *end}, treated.width, treated.height, 4,
                                    treated.rgba, 0))
            set_refusal(work, MOTE_ERROR_MEMORY, 0, "out of memory");
    }
}
