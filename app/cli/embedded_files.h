/* The gallery, the showcase's files and the scene's shaders, which the build compiles into the executable. */
#ifndef APP_CLI_EMBEDDED_FILES_H
#define APP_CLI_EMBEDDED_FILES_H

typedef struct embedded_file {
    const char *name, *text;
} embedded_file;

/* Each table is sorted by name, and ends with an entry whose name is NULL. Gallery names have no ".json". */
extern const embedded_file showcase_files[], scene_files[], gallery_files[];

/* Returns NULL if there is no file of that name. */
const char *embedded_text(const embedded_file *files, const char *name);

#endif
