/* The keys of a Particle Designer file, as a Cocos2d property list or as Starling's XML. */
#ifndef APP_IMPORT_DESIGNER_FILE_H
#define APP_IMPORT_DESIGNER_FILE_H

#include "import/job.h"

/* Keys go by their property list's names, in any letter case: <gravity x="1"/> is "gravityx". */
typedef struct designer_file {
    job *work;
    bool starling;
    json_t *keys; /* the caller frees it */
} designer_file;

bool parse_designer_file(job *work, const char *text, designer_file *file);

/* NULL if it is missing or blank. */
const char *designer_text(designer_file *file, const char *key);

/* 0 if it is missing. What is not a number refuses the job. */
double designer_number(designer_file *file, const char *key);

/* Warns of each key that has not been asked for. */
void warn_of_other_keys(designer_file *file);

#endif
