#include "progress.h"

#include <signal.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

static volatile sig_atomic_t interrupted;

static void interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

bool progress(const char *what, int done, int all)
{
    if (interrupted) return REPORT_FALSE("interrupted; nothing was written");
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    if (!isatty(2)) return true;

    static const char bar[] = "##############################";
    const int width = (int)sizeof bar - 1;
    char line[80];
    snprintf(line, sizeof line, "%s [%-*.*s] %d/%d", what, width, width * done / all, bar, done, all);
    show_status(done < all ? line : "");
    return true;
}
