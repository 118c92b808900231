/* What both WebAssembly modules need of the page: to be called by it, and to read its files. */
#ifndef COMMON_PAGE_H
#define COMMON_PAGE_H

#include <mote/io.h>

#include <emscripten.h>

/* Declares and defines a function that the page calls. */
#define EXPORT(signature) \
    signature;            \
    EMSCRIPTEN_KEEPALIVE signature

/* Reads through the module's `findFile` hook. */
extern const mote_files PAGE_FILES;

#endif
