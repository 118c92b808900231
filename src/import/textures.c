#include "import/textures.h"

#include "import/effect_json.h"
#include "io/image.h"

/* All static, so that it cannot clash with the game's own stb_image_write or take its settings. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image_write.h>

typedef struct texture {
    struct texture *next;
    const image *pixels;
    pixel_op op;
    const char *name;
    uint8_t placeholder[22]; /* a TGA file of one pixel */
} texture;

enum { PLACEHOLDER_GREY = 18, PLACEHOLDER_ALPHA = 21 };

static uint8_t *pixel_of(const image *from, int x, int y)
{
    return from->rgba + 4 * (y * from->width + x);
}

static void apply_pixel_op(image *pixels, pixel_op op)
{
    if (op == PIXELS_UNPREMULTIPLY) unpremultiply_pixels(pixels->rgba, image_size(pixels));
    for (uint8_t *pixel = pixels->rgba; pixel < pixels->rgba + image_size(pixels); pixel += 4) {
        for (int i = 0; i < 3 && (op == PIXELS_PREMULTIPLY || op == PIXELS_FLATTEN || op == PIXELS_SQUARE); i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[op == PIXELS_SQUARE ? i : 3] + 127) / 255);
        if (op == PIXELS_OPAQUE || op == PIXELS_FLATTEN || op == PIXELS_SQUARE) pixel[3] = 255;
    }
}

/* Takes the mean of a grid of at most 64 x 64 pixels. */
static void make_placeholder(texture *of)
{
    const image *from = of->pixels;
    const int columns = from->width < 64 ? from->width : 64, rows = from->height < 64 ? from->height : 64;
    double light = 0, alpha = 0;
    for (int i = 0; i < columns * rows && from->rgba; i++) {
        uint8_t pixel[4];
        memcpy(pixel,
               pixel_of(from, (2 * (i % columns) + 1) * from->width / (2 * columns),
                        (2 * (i / columns) + 1) * from->height / (2 * rows)),
               4);
        apply_pixel_op(&(image){.rgba = pixel, .width = 1, .height = 1}, of->op);
        light += (double)(max_size(max_size(pixel[0], pixel[1]), pixel[2]) * pixel[3]);
        alpha += pixel[3];
    }
    memcpy(of->placeholder, (const uint8_t[PLACEHOLDER_GREY]){0, 0, 2, [12] = 1, 0, 1, 0, 32, 8},
           PLACEHOLDER_GREY);
    memset(of->placeholder + PLACEHOLDER_GREY, alpha > 0 ? (int)ceil(light / alpha) : 255, 3);
    of->placeholder[PLACEHOLDER_ALPHA] = (uint8_t)ceil(alpha / (columns * rows));
}

static const char *add_texture(importer *imp, const image *pixels, pixel_op op)
{
    texture **at = &imp->textures;
    int count = 1;
    for (; *at; at = &(*at)->next, count++)
        if ((*at)->pixels == pixels && (*at)->op == op) return (*at)->name;
    const char *name = mote_output_name(imp, "texture", count, ".png");
    *at = mote_import_alloc(imp, sizeof **at);
    if (!*at) return FALLBACK_TEXTURE;
    **at = (texture){NULL, pixels, op, name, {0}};
    make_placeholder(*at);
    return name;
}

const char *mote_texture_name(importer *imp, const image *pixels)
{
    return add_texture(imp, pixels, PIXELS_KEEP);
}

void mote_put_texture(importer *imp, json_t *look, const image *pixels, blend_setup setup)
{
    mote_put_string(look, "texture", pixels ? add_texture(imp, pixels, setup.texture) : FALLBACK_TEXTURE);
    if (strcmp(setup.blend, "alpha") != 0) mote_put_string(look, "blend", setup.blend);
}

const image *mote_new_sprite_sheet(importer *imp, const image *const *frames, int count, json_t *flipbook)
{
    int width = 1, height = 1;
    for (int i = 0; i < count; i++) {
        if (width < frames[i]->width) width = frames[i]->width;
        if (height < frames[i]->height) height = frames[i]->height;
    }
    const int columns = (int)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    image *sheet = mote_import_alloc(imp, sizeof *sheet);
    if (!sheet ||
        mote_new_image(imp, &imp->pixels, (uint32_t)(columns * width), (uint32_t)(rows * height), sheet))
        return NULL;
    for (int i = 0; i < count && sheet->rgba; i++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                const image *frame = frames[i];
                memcpy(pixel_of(sheet, i % columns * width + x, i / columns * height + y),
                       pixel_of(frame, x * frame->width / width, y * frame->height / height), 4);
            }
    mote_put_number(flipbook, "columns", columns, 1);
    mote_put_number(flipbook, "rows", rows, 1);
    mote_put_number(flipbook, "frames", count, columns * rows);
    return sheet;
}

typedef struct png_target {
    importer *imp;
    mote_import_file *file;
} png_target;

/* stb hands over a PNG in one piece. */
static void store_png(void *context, void *data, int size)
{
    const png_target *to = context;
    to->file->data = mote_import_strndup(to->imp, data, (size_t)size);
    to->file->size = (size_t)size;
}

static const texture *find_texture(const importer *imp, const char *name)
{
    const texture *each = name ? imp->textures : NULL;
    while (each && strcmp(each->name, name) != 0) each = each->next;
    return each;
}

const void *mote_texture_placeholder(const importer *imp, const char *name, size_t *size)
{
    const texture *found = find_texture(imp, name);
    *size = sizeof found->placeholder;
    return found ? found->placeholder : NULL;
}

double mote_look_brightness(const importer *imp, const json_t *look)
{
    const texture *found = find_texture(imp, json_string_value(json_object_get(look, "texture")));
    return found ? found->placeholder[PLACEHOLDER_GREY] / 255.0 : 1;
}

/* A PNG that needs no change is passed on as it is. */
static bool encode_texture(importer *imp, const texture *each, mote_import_file *file)
{
    const image *source = each->pixels;
    *file = (mote_import_file){each->name, source->png.data, source->png.size};
    if (source->png.data && each->op == PIXELS_KEEP) return true;
    image converted = *source;
    converted.rgba = mote_allocate(&imp->arena.allocator, image_size(source), NULL);
    if (!converted.rgba) return false;
    memcpy(converted.rgba, source->rgba, image_size(source));
    apply_pixel_op(&converted, each->op);
    const bool encoded = (source->png.data && memcmp(converted.rgba, source->rgba, image_size(source)) == 0) ||
                         stbi_write_png_to_func(store_png, &(png_target){imp, file}, converted.width,
                                                converted.height, 4, converted.rgba, 0);
    mote_free(&imp->arena.allocator, converted.rgba, image_size(source));
    return encoded;
}

void mote_encode_textures(importer *imp)
{
    size_t count = 0;
    for (const texture *each = imp->textures; each; each = each->next) count++;
    mote_import_file *file = mote_import_alloc(imp, count * sizeof *file);
    imp->result.files = file;
    imp->result.file_count = count;
    for (const texture *each = imp->textures; each && !has_failed(imp); each = each->next)
        if (!encode_texture(imp, each, file++)) mote_import_fail(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
}
