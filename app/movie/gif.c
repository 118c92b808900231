/* Animated GIF, through cgif. Each frame has a palette of its own. */
#include "movie/movie.h"
#include "movie/palette.h"

#include <stdlib.h>

/* Browsers slow down a GIF whose frames are shorter than 1/50 s. */
enum { MOST_FPS = 50 };

#ifdef HAS_CGIF
#include <cgif.h>

typedef struct gif_file {
    CGIF *gif;
    uint8_t *bytes;
    size_t size, capacity;
} gif_file;

static int append(void *context, const uint8_t *bytes, const size_t size)
{
    gif_file *file = context;
    if (file->size + size > file->capacity) {
        uint8_t *grown = realloc(file->bytes, 2 * (file->size + size));
        if (!grown) return -1;
        file->bytes = grown;
        file->capacity = 2 * (file->size + size);
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return 0;
}

static bool open_gif(movie *film)
{
    gif_file *file = film->encoder = allocate(1, sizeof *file);
    if (!file) return false;
    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)film->size.width,
                          .height = (uint16_t)film->size.height,
                          .pWriteFn = append,
                          .pContext = file};
    file->gif = cgif_newgif(&config);
    return file->gif || REPORT_FALSE("cannot start cgif");
}

static bool add_gif(movie *film, const picture *frame)
{
    const gif_file *file = film->encoder;
    palette colors;
    uint8_t *indices = palette_reduce(frame, &colors);
    if (!indices) return false;
    CGIF_FrameConfig config = {
        .pLocalPalette = (uint8_t *)colors.rgb,
        .numLocalPaletteEntries = colors.count,
        .pImageData = indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (film->transparent ? CGIF_FRAME_ATTR_HAS_ALPHA : 0),
        .transIndex = CLEAR_INDEX,
        .delay = (uint16_t)(frame_start(film, film->frames + 1, 100) - frame_start(film, film->frames, 100))};
    const int result = cgif_addframe(file->gif, &config);
    free(indices);
    return result == CGIF_OK || REPORT_FALSE("cannot encode %s: cgif gave error %d", film->path, result);
}

static bool close_gif(movie *film, bool keep)
{
    gif_file *file = film->encoder;
    if (!file) return false;
    const int result = file->gif ? cgif_close(file->gif) : CGIF_ERROR;
    keep =
        keep && (result == CGIF_OK || REPORT_FALSE("cannot encode %s: cgif gave error %d", film->path, result));
    keep = keep && output_add(film->files, film->path, file->bytes, file->size);
    free(file->bytes);
    free(file);
    return keep;
}

const movie_writer gif_writer = {MOST_FPS, open_gif, add_gif, close_gif};
#else
const movie_writer gif_writer = {MOST_FPS, NULL, NULL, NULL};
#endif
