/* Calls the Effekseer importer's readers directly. One importer is open at a time. */
#ifndef TESTS_IMPORT_EFFEKSEER_READING_H
#define TESTS_IMPORT_EFFEKSEER_READING_H

#include "import/effekseer/element.h"
#include "import/fixture.h"

/* Starts a new importer for a project in the folder effekseer, and returns it. */
importer *open_importer(void);
int close_importer(void **state);

/* The migrated project with this text inside its top element. Fails the test if it is refused. */
const element *read_project(importer *imp, const char *contents);

#endif
