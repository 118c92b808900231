/* mote-io: effects, textures and fonts from files. Paths are UTF-8 on every system, and may use either slash.
 */
#ifndef MOTE_IO_H
#define MOTE_IO_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Past one of these, loading fails with MOTE_ERROR_LIMIT. The totals are over one load, children included. */
enum {
    MOTE_MAX_PATH = 1024,             /* bytes in a path, with its terminator */
    MOTE_MAX_FILES = 4096,            /* different effect files and textures */
    MOTE_MAX_NESTING = 32,            /* lists and objects inside each other */
    MOTE_MAX_EFFECT_BYTES = 64 << 20, /* all the effect files */
    MOTE_MAX_FONT_BYTES = 1 << 28,    /* all the font files */
    MOTE_MAX_JSON_VALUES = 1 << 21,   /* numbers, strings, lists and objects in all the effect files */
    MOTE_MAX_IMAGE_BYTES = 1 << 29    /* all the image files; and again, all their pixels at 4 bytes each */
};

/* Loads an effect file with its children and textures. An error names the file, the place in it and the cause.
 */
MOTE_API mote_effect *mote_effect_load(const char *path, mote_error *error);

/* Loads a PNG, JPEG, TGA or BMP file. Its contents tell which, not its name. */
MOTE_API mote_texture *mote_texture_load(const char *path, mote_error *error);

/* Loads a TrueType or OpenType file, or the first font of a collection. It refuses one that is cut short or
 * fails its checksums. One made to do harm cannot reach outside its memory, but with CFF outlines it can take
 * very long to draw. */
MOTE_API mote_font *mote_font_load(const char *path, mote_error *error);

/* ---- The full calls ---- */

/* How an effect file asks to be shown by a tool. A value whose key the file leaves out has its default. */
typedef struct mote_preview {
    bool has_eye, has_target, has_up, has_fov, has_background;
    mote_axis axis;            /* the file's top-level "up", in which the vectors below are given */
    mote_vec3 eye, target, up; /* by default 10 m in front of the origin, the origin, and along `axis` */
    float fov;                 /* vertical; 45 by default */
    mote_color background;     /* opaque black by default */
    uint32_t reserved[47];
} mote_preview;

/* The game's own files, such as those in a pack. A path has forward slashes, and no "." or ".." that could be
 * taken out. */
typedef struct mote_files {
    /* Returns the file's bytes and sets `size`, or returns NULL if there is no such file. */
    const void *(*open)(const char *path, size_t *size, void *context);
    /* Gives back what `open` returned, before the load ends. May be NULL. */
    void (*close)(const void *data, size_t size, void *context);
    void *context;
} mote_files;

typedef struct mote_load_def {
    uint32_t struct_size;
    const char *path; /* with `data`, it only names the file in errors and anchors its paths, and may be NULL */
    const void *data; /* the file's bytes, if they are in memory already */
    size_t size;
    mote_files files;         /* all zero: the system's files */
    mote_allocator allocator; /* Jansson and stb_image use malloc, and free it all before the load ends */

    /* Is told once of each file before it is opened, even if it then turns out to be missing or bad: these are
     * the files to watch for a reload. */
    void (*on_file)(const char *path, void *context);
    void *on_file_context;

    mote_preview *preview; /* filled when an effect loads, and left alone when it fails */
} mote_load_def;

static inline mote_load_def mote_default_load_def(void)
{
    mote_load_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    return def;
}

MOTE_API mote_effect *mote_effect_load_with(const mote_load_def *def, mote_error *error);
MOTE_API mote_texture *mote_texture_load_with(const mote_load_def *def, mote_error *error);
MOTE_API mote_font *mote_font_load_with(const mote_load_def *def, mote_error *error);

/* An image file's pixels as it holds them, for tools: 4 bytes each, with straight alpha and the top row first.
 * Returns their size, or 0 on failure. If that is more than `capacity`, only the header has been read: call
 * again with more room. */
MOTE_API size_t mote_image_decode(const void *data, size_t size, int *width, int *height, uint8_t *rgba,
                                  size_t capacity, mote_error *error);

/* ---- Writing text ---- */

/* Takes the next piece of a text, which has no terminator. Returning false stops it with MOTE_ERROR_FILE. */
typedef bool mote_writer(const char *text, size_t size, void *context);

/* An effect file, with its children and textures, as a C file that needs only the core. That defines
 *
 *     mote_effect *NAME(const mote_allocator *allocator, mote_error *error);
 *
 * Nothing is written unless the effect loads. */
MOTE_API bool mote_write_source(const mote_load_def *def, const char *name, mote_writer *write, void *context,
                                mote_error *error);

/* The JSON Schema (draft-07) of the effect file, with which a text editor completes and checks keys. */
MOTE_API bool mote_write_schema(mote_writer *write, void *context, mote_error *error);

/* Every key of the effect file, as Markdown tables. */
MOTE_API bool mote_write_reference(mote_writer *write, void *context, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
