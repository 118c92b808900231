/* Animated WebP, through libwebp. */
#include "movie/movie.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { LOSSLESS = 100 };

static bool open_webp(movie *film)
{
    WebPAnimEncoderOptions settings;
    if (WebPAnimEncoderOptionsInit(&settings)) {
        settings.anim_params.bgcolor = 0;
        /* Between lossy key frames, libwebp skips blocks that change little, which breaks slow smoke into
         * squares. */
        if (film->quality < LOSSLESS) settings.kmax = 1;
        film->encoder = WebPAnimEncoderNew(film->size.width, film->size.height, &settings);
    }
    return film->encoder || REPORT_FALSE("cannot start libwebp");
}

static bool report_encoder(const movie *film)
{
    return REPORT_FALSE("cannot encode %s: %s", film->path, WebPAnimEncoderGetError(film->encoder));
}

static bool add_webp(movie *film, const picture *frame)
{
    WebPConfig config;
    WebPPicture pixels;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&pixels)) return REPORT_FALSE("cannot start libwebp");
    config.lossless = film->quality == LOSSLESS;
    if (!config.lossless) config.quality = (float)film->quality; /* else it is the effort */
    config.use_sharp_yuv = 1;                                    /* keeps the colour of small sparks */
    pixels.use_argb = 1;
    pixels.width = frame->size.width;
    pixels.height = frame->size.height;
    if (!WebPPictureImportRGBA(&pixels, frame->rgba, 4 * pixels.width)) return REPORT_FALSE("out of memory");
    const bool added =
        WebPAnimEncoderAdd(film->encoder, &pixels, frame_start(film, film->frames, 1000), &config);
    WebPPictureFree(&pixels);
    return added || report_encoder(film);
}

static bool close_webp(movie *film, bool keep)
{
    WebPData file = {0};
    keep = keep && ((WebPAnimEncoderAdd(film->encoder, NULL, frame_start(film, film->frames, 1000), NULL) &&
                     WebPAnimEncoderAssemble(film->encoder, &file)) ||
                    report_encoder(film));
    keep = keep && output_add(film->files, film->path, file.bytes, file.size);
    WebPDataClear(&file);
    WebPAnimEncoderDelete(film->encoder);
    return keep;
}

const movie_writer webp_writer = {1000, open_webp, add_webp, close_webp};
