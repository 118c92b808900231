/* Questions about paths. */
#ifndef APP_PATH_H
#define APP_PATH_H

#include "common.h"

typedef enum file_kind { FILE_MISSING, FILE_FOLDER, FILE_PLAIN } file_kind;

/* What follows the last slash. */
const char *file_name_of(const char *path);

/* In upper or lower case. */
bool has_extension(const char *path, const char *extension);

file_kind kind_of_file(const char *path);

#endif
