#include "import/image.h"

#include "import/nearby.h"

const char *make_image(job *work, uint32_t width, uint32_t height, image *made)
{
    if (width == 0 || height == 0) return "the image has no pixels";
    if (width > MOST_IMAGE_SIDE || height > MOST_IMAGE_SIDE)
        set_refusal(work, MOTE_ERROR_LIMIT, 0, "an image is %lu x %lu, and the limit is %d pixels a side",
                    (unsigned long)width, (unsigned long)height, MOST_IMAGE_SIDE);
    if (refused(work) || !spend(work, &work->pixels, (size_t)width * height)) return "too large";
    *made = (image){.width = (int)width, .height = (int)height};
    made->rgba = take(work, image_size(made));
    return NULL;
}

static bool starts_with(bytes file, const char *magic)
{
    return file.size >= 4 && memcmp(file.data, magic, 4) == 0;
}

const char *decode_image(job *work, bytes file, image *decoded)
{
    if (starts_with(file, "II*\0") || starts_with(file, "MM\0*")) return decode_tiff(work, file, decoded);
    if (starts_with(file, "DDS ")) return decode_dds(work, file, decoded);
    mote_error error;
    int width, height;
    if (mote_image_decode(file.data, file.size, &width, &height, NULL, 0, &error)) {
        const char *cause = make_image(work, (uint32_t)width, (uint32_t)height, decoded);
        if (cause) return cause;
        if (starts_with(file, "\x89PNG")) decoded->png = file;
        if (mote_image_decode(file.data, file.size, &width, &height, decoded->rgba, image_size(decoded),
                              &error))
            return NULL;
    }
    if (error.code == MOTE_ERROR_LIMIT) set_refusal(work, error.code, 0, "%s", error.message);
    if (error.code == MOTE_ERROR_UNSUPPORTED) return "expected a PNG, JPEG, TGA, BMP, TIFF or DDS image";
    return phrase(work, "%s", error.message);
}

void straighten(image *pixels)
{
    for (uint8_t *pixel = pixels->rgba; pixel < pixels->rgba + image_size(pixels); pixel += 4)
        for (int each = 0; each < 3 && pixel[3] > 0; each++)
            pixel[each] = (uint8_t)SDL_min((pixel[each] * 255 + pixel[3] / 2) / pixel[3], 255);
}

typedef struct source_image {
    struct source_image *next;
    const char *written, *cause;
    image pixels;
} source_image;

const image *find_image(job *work, const char *written, const char *instead)
{
    enum { MOST_IMAGES = 1024 };
    source_image *found = work->images;
    int count = 0;
    for (; found && strcmp(found->written, written) != 0; found = found->next) count++;
    if (count == MOST_IMAGES)
        set_refusal(work, MOTE_ERROR_LIMIT, 0, "past the limit of %d images in one import", MOST_IMAGES);
    if (refused(work)) return NULL;
    if (!found) {
        found = take(work, sizeof *found);
        *found = (source_image){.next = work->images, .written = copy_text(work, written, strlen(written))};
        work->images = found;
        const char *path = find_nearby(work, written);
        bytes file = {0};
        found->cause = path ? read_file(work, path, &work->image_bytes, &file) : "no such file nearby";
        if (!found->cause) found->cause = decode_image(work, file, &found->pixels);
    }
    if (!found->cause) return &found->pixels;
    if (instead) caution(work, "%.200s: %s; %s", base_name(written), found->cause, instead);
    return NULL;
}
