/* Decodes TIFF images. */
#include "import/image.h"
#include "io/image.h"

#include <stdio.h>
#include <tiffio.h>

typedef struct stream {
    bytes file;
    uint64_t at;
} stream;

static tmsize_t read_stream(thandle_t handle, void *to, tmsize_t wanted)
{
    stream *from = handle;
    if (wanted < 0 || from->at >= from->file.size) return 0;
    const size_t count = min_size((size_t)wanted, from->file.size - (size_t)from->at);
    memcpy(to, from->file.data + from->at, count);
    from->at += count;
    return (tmsize_t)count;
}

static tmsize_t write_nothing(thandle_t handle, void *from, tmsize_t size)
{
    (void)handle, (void)from, (void)size;
    return 0;
}

static toff_t seek_stream(thandle_t handle, toff_t offset, int whence)
{
    stream *from = handle;
    return from->at = offset + (whence == SEEK_CUR ? from->at : whence == SEEK_END ? from->file.size : 0);
}

static int close_nothing(thandle_t handle)
{
    (void)handle;
    return 0;
}

static toff_t size_of_stream(thandle_t handle)
{
    return ((stream *)handle)->file.size;
}

/* A tile may claim to be far larger than its image, and libtiff would allocate that much. */
static bool tiles_are_sane(TIFF *tiff)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_TILELENGTH, &height);
    return width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE &&
           (TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff)) <= MAX_IMAGE_BYTES;
}

static const char *read_pixels(importer *imp, TIFF *tiff, image *decoded)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    const char *cause = mote_new_image(imp, &imp->pixels, width, height, decoded);
    if (cause || !decoded->rgba) return cause;
    uint32_t *words = (void *)decoded->rgba;
    if (!tiles_are_sane(tiff) || !TIFFReadRGBAImageOriented(tiff, width, height, words, ORIENTATION_TOPLEFT, 1))
        return "the TIFF is damaged, or of a kind that libtiff cannot read";
    for (uint32_t *word = words; word < words + (size_t)width * height; word++) {
        const uint8_t rgba[4] = {(uint8_t)TIFFGetR(*word), (uint8_t)TIFFGetG(*word), (uint8_t)TIFFGetB(*word),
                                 (uint8_t)TIFFGetA(*word)};
        memcpy(word, rgba, sizeof rgba);
    }

    /* libtiff premultiplies colour, but hands over grey with straight alpha as it is. */
    uint16_t kind = 0, extras = 0, *extra_kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &kind);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &extra_kinds);
    if (kind > PHOTOMETRIC_MINISBLACK || extras == 0 || extra_kinds[0] != EXTRASAMPLE_UNASSALPHA)
        unpremultiply_pixels(decoded->rgba, image_size(decoded));
    return NULL;
}

/* Returning 1 keeps the message from libtiff's global handler, which prints it. */
static int ignore_message(TIFF *tiff, void *context, const char *module, const char *format, va_list values)
{
    (void)tiff, (void)context, (void)module, (void)format, (void)values;
    return 1;
}

const char *mote_decode_tiff(importer *imp, bytes file, image *decoded)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return "out of memory";
    TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_message, NULL);
    stream from = {file, 0};
    TIFF *tiff = TIFFClientOpenExt("image", "rm", &from, read_stream, write_nothing, seek_stream, close_nothing,
                                   size_of_stream, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff) return "the TIFF's header is damaged";
    const char *cause = read_pixels(imp, tiff, decoded);
    TIFFClose(tiff);
    return cause;
}
