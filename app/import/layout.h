/* JSON as a person would lay it out. */
#ifndef APP_IMPORT_LAYOUT_H
#define APP_IMPORT_LAYOUT_H

#include "import/job.h"

/* Each list or object that fits is on one line. Empty objects are left out. */
const char *lay_out(job *work, json_t *root);

#endif
