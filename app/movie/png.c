/* Numbered PNG frames. */
#include "movie/movie.h"

#include "path.h"

#include <stdio.h>
#include <stdlib.h>

const char *frame_number_in(const char *path)
{
    const char *mark = strrchr(file_name_of(path), '#');
    if (!mark) return NULL;
    while (mark > path && mark[-1] == '#') mark--;
    return mark;
}

static bool open_frames(movie *film)
{
    (void)film;
    return true;
}

static bool add_frame(movie *film, const picture *frame)
{
    const char *mark = frame_number_in(film->path);
    const int digits = (int)strspn(mark, "#");
    const size_t size = strlen(film->path) + 16;
    char *path = allocate(size, 1);
    if (!path) return false;
    snprintf(path, size, "%.*s%0*d%s", (int)(mark - film->path), film->path, digits, film->frames,
             mark + digits);
    const bool added = picture_add_png(frame, film->files, path);
    free(path);
    return added;
}

static bool close_frames(movie *film, bool keep)
{
    (void)film;
    return keep;
}

const movie_writer png_writer = {1000, open_frames, add_frame, close_frames};
