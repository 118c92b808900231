/* Taking pictures of a stage, with no window. */
#ifndef APP_STUDIO_H
#define APP_STUDIO_H

#include "canvas.h"
#include "overdraw.h"
#include "stage.h"

typedef struct studio {
    display screen;
    canvas target;
    overdraw counter;
} studio;

typedef enum shot_kind {
    SHOT_OPAQUE, /* on the preview's background */
    SHOT_CLEAR,  /* on nothing: premultiplied, where added light is brighter than its alpha */
    SHOT_OVERDRAW
} shot_kind;

typedef struct shot {
    shot_kind kind;
    mote_camera camera;
    int left, top; /* of the picture in the camera's viewport, of which it may be a part */
} shot;

/* Close the studio whether or not it opens. */
bool studio_open(studio *made);
void studio_close(studio *old);

/* Fills `image`, at the size that it has. Reports a failure. */
bool studio_shoot(studio *room, stage *playing, const shot *wanted, picture *image);

#endif
