/* Files that the build compiles into the command, so that it finds them wherever it is put. */
#ifndef APP_EMBEDDED_H
#define APP_EMBEDDED_H

typedef struct embedded {
    const char *name, *text;
} embedded;

/* Each is in order of name, and ends with an entry whose name is NULL. The gallery's names have no ".json". */
extern const embedded showcase_files[], gallery_files[];

/* NULL if there is none of that name. */
const char *embedded_text(const embedded *files, const char *name);

#endif
