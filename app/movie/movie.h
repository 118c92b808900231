/* The ways to write an animation. Each adds its files to an output, and reports its failures. */
#ifndef APP_MOVIE_MOVIE_H
#define APP_MOVIE_MOVIE_H

#include "picture.h"

typedef struct movie {
    const char *path;
    output *files;
    extent size;
    double fps;
    int quality;
    bool transparent;
    int frames;    /* added so far */
    void *encoder; /* the writer's own */
} movie;

typedef struct movie_writer {
    double most_fps;
    bool (*open)(movie *film);                      /* NULL if the command was built without its library */
    bool (*add)(movie *film, const picture *frame); /* with straight alpha */
    bool (*close)(movie *film, bool keep);          /* follows every open; true if it was kept */
} movie_writer;

extern const movie_writer png_writer, webp_writer, gif_writer;

/* When a frame starts, in whole units of which there are so many in a second. The roundings do not add up. */
static inline int frame_start(const movie *film, int frame, int units)
{
    return (int)lround((double)frame * units / film->fps);
}

/* The last run of # in the path's file name, which stands for a frame's number. NULL if there is none. */
const char *frame_number_in(const char *path);

#endif
