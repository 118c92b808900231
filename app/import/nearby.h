/* The files near an effect file, among which its materials and textures are sought. */
#ifndef APP_IMPORT_NEARBY_H
#define APP_IMPORT_NEARBY_H

#include "import/job.h"

typedef struct nearby_file {
    struct nearby_file *next;
    const char *path, *name;
} nearby_file;

/* The nearest first: the file's own folder, those below it, then those beside it with names like "materials".
 */
const nearby_file *nearby_files(job *work);

/* What follows the last slash of either kind. */
const char *base_name(const char *written);

/* The path of a file that an effect names, or NULL. It may have been moved, and its letter case changed. */
const char *find_nearby(job *work, const char *written);

#endif
