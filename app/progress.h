/* Long work: a bar on standard error if that is a terminal, and a clean end at Ctrl+C. */
#ifndef APP_PROGRESS_H
#define APP_PROGRESS_H

#include "common.h"

/* Shows that `done` steps of `all` are done. False, after a report, once the user has asked to stop. */
bool progress(const char *what, int done, int all);

#endif
