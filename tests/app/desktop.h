/* One program at a time in a real window, on an X server that the test has to itself. xdotool works it. */
#ifndef TESTS_APP_DESKTOP_H
#define TESTS_APP_DESKTOP_H

#include "app/shell.h"

enum { SCREEN_WIDTH = 400, SCREEN_HEIGHT = 300 };

/* Call it first. It starts the test program again under xvfb-run, so that no key or click can reach a real
 * desktop, and returns only in that second run. */
void move_to_own_screen(int argc, char **argv);

/* The set-up and tear-down of the group, and the tear-down of each test. */
int open_desktop(void **state);
int close_desktop(void **state);
int end_program(void **state);

/* Starts `mote ARGUMENTS` in a window that fills the screen, or any other command. Messages go to log.txt. */
void start_mote(const char *arguments);
void start_program(const char *command);

/* Presses Escape, and expects the program to end well. */
void quit_program(void);

/* Fails if the program ends, or if the condition has not come true after a time that no working run needs. */
#define WAIT_UNTIL(condition) \
    for (int tries = 0; !(condition); tries++) wait_a_moment(tries, #condition, __FILE__, __LINE__)
void wait_a_moment(int tries, const char *what, const char *file, int line);

bool title_has(const char *part);
bool log_has(const char *part);

/* The pixels last until the next call. */
mote_image screenshot(void);

#endif
