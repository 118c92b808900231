#include "app/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE = 600, MOMENT_NANOSECONDS = 30000000 };

static Display *server;
static pid_t program;
static int program_status;

void move_to_own_screen(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--on-own-screen") == 0) return;
    char screen[32];
    snprintf(screen, sizeof screen, "-screen 0 %dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    execlp("xvfb-run", "xvfb-run", "-a", "-s", screen, argv[0], "--on-own-screen", (char *)NULL);
    perror("xvfb-run");
    exit(EXIT_FAILURE);
}

int open_desktop(void **state)
{
    server = XOpenDisplay(NULL);
    return !server || setenv("SDL_VIDEODRIVER", "x11", 1) || enter_scratch_folder(state);
}

int close_desktop(void **state)
{
    XCloseDisplay(server);
    return leave_scratch_folder(state);
}

int end_program(void **state)
{
    if (program > 0 && kill(program, SIGKILL) == 0) waitpid(program, NULL, 0);
    program = 0;
    return 0;
}

void start_program(const char *command)
{
    char line[2048];
    snprintf(line, sizeof line, "exec 2>log.txt; %s", command);
    /* With no window manager, keys go to the window under the pointer. */
    RUN_OK(": >log.txt; xdotool mousemove %d %d", SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
    program = fork();
    require(program >= 0);
    if (program > 0) return;
    execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    _exit(127);
}

void start_mote(const char *arguments)
{
    char command[1500];
    snprintf(command, sizeof command, "exec \"$BUILD/mote\" %s --size %dx%d", arguments, SCREEN_WIDTH,
             SCREEN_HEIGHT);
    start_program(command);
}

static bool has_ended(void)
{
    if (program > 0 && waitpid(program, &program_status, WNOHANG) == program) program = 0;
    return program == 0;
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){0, MOMENT_NANOSECONDS}, NULL);
}

void wait_a_moment(int tries, const char *what, const char *file, int line)
{
    pause_briefly();
    if (tries < PATIENCE && !has_ended()) return;
    print_error("%s", run("cat log.txt").out);
    fail_at(what, file, line);
}

void quit_program(void)
{
    RUN_OK("xdotool key Escape");
    for (int tries = 0; tries < PATIENCE && !has_ended(); tries++) pause_briefly();
    if (!has_ended() || program_status != 0)
        fail_msg("the program did not end well: %s", run("cat log.txt").out);
}

bool title_has(const char *part)
{
    return strstr(run("xdotool search --onlyvisible --name . getwindowname").out, part);
}

bool log_has(const char *part)
{
    return strstr(run("cat log.txt").out, part);
}

mote_image screenshot(void)
{
    static uint8_t rgba[SCREEN_HEIGHT][SCREEN_WIDTH][4];
    XImage *image =
        XGetImage(server, DefaultRootWindow(server), 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, AllPlanes, ZPixmap);
    require(image);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            for (int channel = 0; channel < 3; channel++)
                rgba[y][x][channel] = (uint8_t)(XGetPixel(image, x, y) >> (16 - 8 * channel));
    XDestroyImage(image);
    return (mote_image){&rgba[0][0][0], SCREEN_WIDTH, SCREEN_HEIGHT};
}
