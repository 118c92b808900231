/** @file
 * Loading effects, textures, meshes and fonts from files. Link mote-io. */
#ifndef MOTE_IO_H
#define MOTE_IO_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup loading Loading files
 * @ingroup files
 * Reads effect files (docs/format.md), images, meshes and fonts.
 *
 * Paths are UTF-8 on every system, and may use either slash. Separate loads share nothing, so any number of
 * threads may load at once. Each loader gives the caller one reference to the result, or returns NULL and
 * fills `error`, which may be NULL.
 * @{ */

/** Limits on loading. Past one of these, a load fails with MOTE_ERROR_LIMIT. Totals are over one load,
 * including its child effects. */
enum {
    MOTE_MAX_PATH = 1024,             /**< Bytes in a path, with its terminator. */
    MOTE_MAX_FILES = 4096,            /**< Different effect files, meshes and textures. */
    MOTE_MAX_NESTING = 32,            /**< Levels of JSON lists and objects inside each other. */
    MOTE_MAX_EFFECT_BYTES = 64 << 20, /**< Bytes in all the effect files. */
    MOTE_MAX_FONT_BYTES = 1 << 28,    /**< Bytes in all the font files. */
    /** Bytes of text in all the labels. A child's count each time that it is used. */
    MOTE_MAX_LABEL_BYTES = 1 << 22,
    MOTE_MAX_JSON_VALUES = 1 << 21, /**< Numbers, strings, lists and objects in all the effect files. */
    /** Bytes in all the image files, and separately in all their pixels at 4 bytes each. */
    MOTE_MAX_IMAGE_BYTES = 1 << 29,
    /** Bytes in all the mesh files, and separately in all their vertices and triangles once read. */
    MOTE_MAX_MESH_BYTES = 64 << 20,
    MOTE_MAX_CONCAVE_CORNERS = 1024 /**< Corners of one concave face in a mesh file. */
};

/** Loads the effect file at `path`, with its child effects, textures, meshes and fonts. Release the result with
 * mote_effect_release(). An error names the file, the place in it and the cause. */
MOTE_API mote_effect *mote_effect_load(const char *path, mote_error *error);

/** Loads the PNG, JPEG, TGA, BMP or DDS image at `path`. Release the result with mote_texture_release().
 *
 * The format is told from the contents, not from the name. A DDS file may be uncompressed or BC1 to BC5 (DXT1
 * to DXT5). BC1 to BC3 stay compressed, with the file's mip levels: see docs/textures.md. */
MOTE_API mote_texture *mote_texture_load(const char *path, mote_error *error);

/** Loads the Wavefront OBJ file at `path`. Release the result with mote_mesh_release().
 *
 * All its faces become one mesh, with their normals, texture coordinates and vertex colours. Materials are not
 * read. docs/importing.md has the details, and shows how to convert glTF. An error names the file and the line.
 */
MOTE_API mote_mesh *mote_mesh_load(const char *path, mote_error *error);

/** Loads the TrueType or OpenType font at `path`, or the first font of a collection. Release the result with
 * mote_font_release().
 *
 * A file that is truncated or fails its checksums is refused. A malicious font cannot make Mote read outside
 * the file's memory, but one with CFF outlines can take very long to rasterise. */
MOTE_API mote_font *mote_font_load(const char *path, mote_error *error);

/** The scenery that a tool shows around an effect. */
typedef enum mote_preview_scene {
    /** A courtyard for an effect with distortion or an intersection glow, a floor under any other that has a
     * figure, and otherwise none. This is the default. */
    MOTE_SCENE_AUTO,
    MOTE_SCENE_NONE,      /**< Only the background colour. */
    MOTE_SCENE_FLOOR,     /**< A paved floor. */
    MOTE_SCENE_COURTYARD, /**< That floor, with a round wall far behind the effect. */
    MOTE_SCENE_WALL       /**< That floor, with a flat wall at mote_preview::wall. */
} mote_preview_scene;

/** How a tool moves an effect. */
typedef enum mote_preview_motion {
    MOTE_MOTION_AUTO,  /**< A swing for a sweep or a fighter, and otherwise none. This is the default. */
    MOTE_MOTION_NONE,  /**< It stands still. */
    MOTE_MOTION_SWING, /**< It swings from side to side about its origin, or on a fighter's blade. */
    MOTE_MOTION_CIRCLE /**< It runs around a circle, with its X axis ahead. */
} mote_preview_motion;

/** The part that a figure of human size plays in a tool's scene. */
typedef enum mote_preview_figure {
    MOTE_FIGURE_NONE,      /**< There is no figure. This is the default. */
    MOTE_FIGURE_BYSTANDER, /**< It stands beside the effect, to show its size. */
    MOTE_FIGURE_WEARER,    /**< It stands at the effect's origin, as for an aura or a shield. */
    MOTE_FIGURE_FIGHTER,   /**< It swings a blade, which carries the effect if the motion is a swing. */
    /** It faces the effect. The point parameter called "target", or else the last one, is put on its chest. */
    MOTE_FIGURE_TARGET
} mote_preview_figure;

/** The camera and scenery that an effect file suggests for tools: its "preview" key. A value that the file
 * leaves out has its default. */
typedef struct mote_preview {
    bool has_eye;               /**< Whether the file gives `eye`. */
    bool has_target;            /**< Whether the file gives `target`. */
    bool has_up;                /**< Whether the file gives `up`. */
    bool has_fov;               /**< Whether the file gives `fov`. */
    bool has_background;        /**< Whether the file gives `background`. */
    mote_axis axis;             /**< The file's up axis, in which the vectors below are given. */
    mote_vec3 eye;              /**< The camera's position. By default 10 m in front of the origin. */
    mote_vec3 target;           /**< The point that the camera looks at. By default the origin. */
    mote_vec3 up;               /**< The direction to the top of the picture. By default along `axis`. */
    float fov;                  /**< The vertical field of view, in degrees. Default 45. */
    mote_color background;      /**< The clear colour. By default opaque black. */
    mote_preview_scene scene;   /**< The scenery. */
    bool has_floor;             /**< Whether the file gives `floor`. */
    float floor;                /**< The height of the scenery's floor, in metres. */
    float daylight;             /**< The strength of the sun and the sky, from 0 for night to 1. Default 1. */
    mote_preview_motion motion; /**< How the effect is moved. */
    float time; /**< The moment that a still picture shows, in seconds from the start. Default 1. */
    float wall; /**< How far a flat wall stands behind the origin, in metres. Default 2. */
    mote_preview_figure figure; /**< What the figure does. */
    bool has_figure_position;   /**< Whether the file gives `figure_position`. */
    mote_vec3 figure_position;  /**< Where the figure's feet are, in metres. */
    float bloom; /**< The strength of the glow around light above 1. The default, 0, is no HDR at all. */
} mote_preview;

/** A virtual file system, for loading from the game's own pack files. The paths that it is given use forward
 * slashes, with "." and ".." resolved as far as possible. */
typedef struct mote_files {
    /** Returns the whole file's bytes and sets `size`, or returns NULL if there is no such file. */
    const void *(*open)(const char *path, size_t *size, void *context);
    /** Gives back what `open` returned. It is called before the load returns. May be NULL. */
    void (*close)(const void *data, size_t size, void *context);
    void *context; /**< The game's own pointer, passed to both functions. */
} mote_files;

/** Options for the `_load_with` functions. Start from mote_default_load_def(). Nothing that it points to is
 * kept after the load, except the allocator's context. */
typedef struct mote_load_def {
    uint32_t struct_size; /**< Set by the default function. Do not change it. */
    /** The file to load. With `data`, this only names the file in errors and is the base of its relative paths,
     * and may be NULL. */
    const char *path;
    const void *data; /**< The file's bytes, if they are already in memory. Otherwise NULL. */
    size_t size;      /**< The length of `data`, in bytes. */
    mote_files files; /**< Where files are read from. All zero selects the system's files. */
    /** For the result's memory. All zero selects malloc. Jansson and stb_image always use malloc, and free it
     * all before the load returns. */
    mote_allocator allocator;

    /** Called once for each file before it is opened, even if it turns out to be missing or bad. These are the
     * files to watch for hot reloading. May be NULL. */
    void (*on_file)(const char *path, void *context);
    void *on_file_context; /**< Passed to `on_file`. */

    /** Receives an effect file's preview settings, and is left alone if the load fails. May be NULL. */
    mote_preview *preview;
} mote_load_def;

/** Returns the default options: the system's files and malloc. Set `path` or `data` before loading. */
MOTE_API mote_load_def mote_default_load_def(void);

/** Does what mote_effect_load() does, with the source and options in `def`. */
MOTE_API mote_effect *mote_effect_load_with(const mote_load_def *def, mote_error *error);

/** Does what mote_texture_load() does, with the source and options in `def`. */
MOTE_API mote_texture *mote_texture_load_with(const mote_load_def *def, mote_error *error);

/** Does what mote_mesh_load() does, with the source and options in `def`. */
MOTE_API mote_mesh *mote_mesh_load_with(const mote_load_def *def, mote_error *error);

/** Does what mote_font_load() does, with the source and options in `def`. */
MOTE_API mote_font *mote_font_load_with(const mote_load_def *def, mote_error *error);

/** Decodes an image file to raw pixels, for tools. It reads the same formats as mote_texture_load().
 * @param data,size the file's bytes
 * @param[out] width,height the image's size in pixels
 * @param[out] rgba receives 4 bytes a pixel, with straight alpha and the top row first; NULL to ask for the
 *     size
 * @param capacity the size of `rgba`, in bytes
 * @param[out] error the cause of a failure; may be NULL
 * @return the size of the pixels in bytes, or 0 on failure. If that is more than `capacity`, only the header
 *     has been read: call again with more room. */
MOTE_API size_t mote_image_decode(const void *data, size_t size, int *width, int *height, uint8_t *rgba,
                                  size_t capacity, mote_error *error);

/** @} */

/** @defgroup writing Writing C source and the JSON Schema
 * @ingroup files
 * The text that `mote embed` and `mote schema` write, for a game's own tools.
 * @{ */

/** A callback that receives output text, one piece at a time.
 * @param text the next piece, which has no terminator and is valid only during the call
 * @param size its length, in bytes
 * @param context the game's pointer that was given with the callback
 * @return true to go on, or false to stop with MOTE_ERROR_FILE */
typedef bool mote_writer(const char *text, size_t size, void *context);

/** Writes an effect file, with its children, textures and meshes, as a C file that needs only the core library.
 * The C file defines
 *
 *     mote_effect *NAME(const mote_allocator *allocator, mote_error *error);
 *
 * Nothing is written unless the effect loads.
 * @param def the effect file to load
 * @param name the function's name. One that C, C++, the C library or Mote already uses is refused.
 * @param write receives the text
 * @param context passed to `write`
 * @param[out] error the cause of a failure; may be NULL
 * @return false on failure */
MOTE_API bool mote_write_source(const mote_load_def *def, const char *name, mote_writer *write, void *context,
                                mote_error *error);

/** Writes the JSON Schema (draft-07) of the effect file, with which a text editor completes and checks keys.
 * @param write receives the text
 * @param context passed to `write`
 * @param[out] error the cause of a failure; may be NULL
 * @return false on failure */
MOTE_API bool mote_write_schema(mote_writer *write, void *context, mote_error *error);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
