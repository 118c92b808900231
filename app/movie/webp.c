/* Animated WebP, through libwebp. Each frame is a whole picture: libwebp's animation encoder skips blocks and
 * frames that change little, which breaks slow smoke into squares. */
#include "movie/movie.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { LOSSLESS = 100 };

static bool open_webp(movie *film)
{
    const WebPMuxAnimParams for_ever_on_nothing = {0};
    film->encoder = WebPMuxNew();
    if (film->encoder && WebPMuxSetAnimationParams(film->encoder, &for_ever_on_nothing) == WEBP_MUX_OK)
        return true;
    WebPMuxDelete(film->encoder);
    return REPORT_FALSE("cannot start libwebp");
}

static bool encode(const picture *frame, int quality, WebPMemoryWriter *file)
{
    WebPConfig config;
    WebPPicture pixels;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&pixels)) return false;
    config.lossless = quality == LOSSLESS;
    if (!config.lossless) config.quality = (float)quality; /* else it is the effort */
    config.use_sharp_yuv = 1;                              /* keeps the colour of small sparks */
    pixels.use_argb = 1;
    pixels.width = frame->size.width;
    pixels.height = frame->size.height;
    pixels.writer = WebPMemoryWrite;
    pixels.custom_ptr = file;
    const bool encoded =
        WebPPictureImportRGBA(&pixels, frame->rgba, 4 * pixels.width) && WebPEncode(&config, &pixels);
    WebPPictureFree(&pixels);
    return encoded;
}

static bool add_webp(movie *film, const picture *frame)
{
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    const bool encoded = encode(frame, film->quality, &file);
    const WebPMuxFrameInfo info = {
        .bitstream = {file.mem, file.size},
        .duration = frame_start(film, film->frames + 1, 1000) - frame_start(film, film->frames, 1000),
        .id = WEBP_CHUNK_ANMF,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    const bool added = encoded && WebPMuxPushFrame(film->encoder, &info, 1) == WEBP_MUX_OK;
    WebPMemoryWriterClear(&file);
    return added || REPORT_FALSE("cannot encode %s: out of memory", film->path);
}

static bool close_webp(movie *film, bool keep)
{
    WebPData file = {0};
    keep = keep && (WebPMuxAssemble(film->encoder, &file) == WEBP_MUX_OK ||
                    REPORT_FALSE("cannot encode %s: it is too large", film->path));
    keep = keep && output_add(film->files, film->path, file.bytes, file.size);
    WebPDataClear(&file);
    WebPMuxDelete(film->encoder);
    return keep;
}

const movie_writer webp_writer = {1000, open_webp, add_webp, close_webp};
