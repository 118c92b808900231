/** @file
 * mote-import: converts other engines' particle effects into Mote's effect files. */
#ifndef MOTE_IMPORT_H
#define MOTE_IMPORT_H

#include "io.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup importing Importing from other engines
 * @ingroup files
 * Reads Effekseer's `.efkefc` and `.efkproj`, Ogre's `.particle`, Cocos2d's `.plist`, Starling's `.pex` and
 * libGDX's `.p`. An import runs in memory: it writes no file, prints nothing and keeps no global state, so
 * several threads may import at once. docs/importing.md says how each engine's settings are converted.
 *
 * @code
 * mote_import_def def = mote_default_import_def();
 * def.path = "fire.pex";
 * mote_import_result *result = mote_import(&def, &error);
 * mote_effect *effect = result ? mote_import_create_effect(result, NULL, &error) : NULL;
 * mote_import_result_destroy(result);
 * @endcode
 * @{ */

/** A file format that can be imported. */
typedef struct mote_import_format {
    const char *name;      /**< The engine that uses it, such as "Ogre". */
    const char *extension; /**< Its usual extension, with the dot, such as ".particle". */
} mote_import_format;

/** Lists the formats, as for the filter of a file dialog.
 * @param index Counts from 0.
 * @return A constant, or NULL past the last format. */
MOTE_API const mote_import_format *mote_import_format_at(size_t index);

/** Finds the format that a path's extension stands for, in any letter case. The file is not opened.
 * @param path A path or a file name.
 * @return A constant, or NULL if no format has that extension. */
MOTE_API const mote_import_format *mote_import_format_of(const char *path);

/** Receives one entry of a folder. Mote passes it to mote_import_def::list_folder.
 * @param name The entry's name, without its folder. It is copied.
 * @param is_folder Whether the entry is a folder itself.
 * @param visit_context The pointer that came with this function.
 * @return False if no more entries are wanted. */
typedef bool mote_folder_visitor(const char *name, bool is_folder, void *visit_context);

/** What to import, and how. Start from mote_default_import_def(). No pointer is kept after the import. */
typedef struct mote_import_def {
    uint32_t struct_size; /**< Set by mote_default_import_def(). */

    /** The file to import, in UTF-8. Textures, models and materials are searched for around it. With `data`, it
     * is not opened, and may be NULL. The contents decide the format, and the extension only if they do not, or
     * if it is Effekseer's. */
    const char *path;
    const void *data; /**< The file's bytes, if they are already in memory. NULL by default. */
    size_t size;      /**< The number of bytes in `data`. */

    /** The effect to take from a file that holds several, as an Ogre script can. NULL, the default, takes the
     * first; mote_import_result::effect_names lists them all. */
    const char *effect_name;

    /** Multiplies every length. It must be above 0, and is 1 by default. 2D effects are in pixels: try 0.01. */
    double scale;

    /** Starts the names of the files that the import produces: "fire" gives "fire_texture.png". It cannot hold
     * a slash, a colon or a control character. "imported" by default. */
    const char *file_prefix;

    /** The game's own file reader. All zero, the default, reads the operating system's files. */
    mote_files files;

    /** With `files`, lists one of the game's folders by calling `visit(name, is_folder, visit_context)` for
     * each entry. `folder` is "" or ends in a slash, and need not exist. `context` is `files.context`.
     *
     * If it is NULL, a texture or a model is found only at the path that the effect gives or beside the effect,
     * and an Ogre material only in the script itself. */
    void (*list_folder)(const char *folder, mote_folder_visitor *visit, void *visit_context, void *context);

    /** Called with the path of each file before it is opened, and of each missing texture or model: these are
     * the files to watch for a reload. May be NULL. */
    void (*on_file)(const char *path, void *context);
    void *on_file_context; /**< Passed to `on_file`. */

    /** Allocates the result, and the effects created from it. All zero, the default, means malloc and free. The
     * JSON, XML and image libraries use malloc, and free it all before the import returns. */
    mote_allocator allocator;
} mote_import_def;

/** Returns a definition with the default values. Set at least its `path` or its `data`. */
MOTE_API mote_import_def mote_default_import_def(void);

/** A file that an imported effect refers to. It is a texture in PNG format, or a mesh in OBJ format. */
typedef struct mote_import_file {
    const char *name; /**< Its name in the effect file. It has no folder, and never comes from the input. */
    const void *data; /**< Its bytes. */
    size_t size;      /**< The number of bytes. */
} mote_import_file;

/** An imported effect. It owns all that it points to, until mote_import_result_destroy(). To keep the effect,
 * save `json` and `files` in one folder. */
typedef struct mote_import_result {
    const char *json;              /**< The effect file: UTF-8 text with a terminator. It is known to load. */
    const mote_import_file *files; /**< The files that `json` refers to. */
    size_t file_count;             /**< The number of `files`. */

    /** What was approximated, ignored or not found: one line of UTF-8 each. Show them to the user. */
    const char *const *warnings;
    size_t warning_count; /**< The number of `warnings`. */

    /** The names of all the effects in the file, in its order, for mote_import_def::effect_name. */
    const char *const *effect_names;
    size_t effect_name_count; /**< 0 for a format that holds a single effect. */

    /** The effect is from a 2D engine, so it lies in the XY plane, and its lengths are pixels times
     * mote_import_def::scale. */
    bool is_2d;
} mote_import_result;

/** Converts another engine's effect. A missing or damaged texture or model gives a warning, not an error.
 * @param def What to import.
 * @param error Receives the file, the line and the cause of a failure. May be NULL.
 * @return The result, which the caller destroys with mote_import_result_destroy(), or NULL on failure. */
MOTE_API mote_import_result *mote_import(const mote_import_def *def, mote_error *error);

/** Creates a playable effect from an import, as if its files had been saved and loaded.
 * @param result From mote_import(). The effect does not need it afterwards.
 * @param preview Receives a camera and a background that show the effect. May be NULL.
 * @param error Receives the cause of a failure. May be NULL.
 * @return The effect, which the caller releases with mote_effect_release(), or NULL on failure. */
MOTE_API mote_effect *mote_import_create_effect(const mote_import_result *result, mote_preview *preview,
                                                mote_error *error);

/** Frees a result, with its text, files and warnings.
 * @param result From mote_import(). May be NULL. */
MOTE_API void mote_import_result_destroy(mote_import_result *result);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
