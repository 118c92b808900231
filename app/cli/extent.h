/* The size of a window or an image, in pixels. */
#ifndef APP_CLI_EXTENT_H
#define APP_CLI_EXTENT_H

typedef struct extent {
    int width, height;
} extent;

#endif
