/* The example programs, driven through their windows. Each tells in its title what it last drew. */
#include "support/check.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>

enum { PATIENCE_MS = 60000, POLL_MS = 20 };

static PROCESS_INFORMATION child;
static HWND window;

typedef struct status {
    int drawn, width, height;
} status;

static BOOL CALLBACK note_window(HWND candidate, LPARAM unused)
{
    if (IsWindowVisible(candidate)) window = candidate;
    return TRUE;
}

/* Waits for a frame that fills the window and has at least `least` quads and sprites. */
static status await_frame(int least, bool clicking)
{
    char title[256] = "";
    for (int waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
        assert_int_equal(WaitForSingleObject(child.hProcess, POLL_MS), WAIT_TIMEOUT);
        EnumThreadWindows(child.dwThreadId, note_window, 0);
        RECT client;
        if (!GetClientRect(window, &client)) continue;
        if (clicking) PostMessageA(window, WM_LBUTTONDOWN, MK_LBUTTON, 0);
        GetWindowTextA(window, title, sizeof title);
        status now;
        if (sscanf(title, "%*[^-]- %d drawn at %d x %d", &now.drawn, &now.width, &now.height) == 3 &&
            now.drawn >= least && now.width == client.right && now.height == client.bottom)
            return now;
    }
    fail_msg("no frame had %d drawn; the title is \"%s\"", least, title);
    return (status){0};
}

static void launch(const char *program)
{
    STARTUPINFOA startup = {.cb = sizeof startup};
    window = NULL;
    require(CreateProcessA(program, NULL, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child));
}

/* A new size resets the device. */
static void resize_and_close(int least, bool clicking)
{
    require(SetWindowPos(window, NULL, 0, 0, 400, 300, SWP_NOMOVE | SWP_NOZORDER));
    assert_in_range(await_frame(least, clicking).width, 300, 400);
    PostMessageA(window, WM_CLOSE, 0, 0);
    DWORD code;
    assert_int_equal(WaitForSingleObject(child.hProcess, PATIENCE_MS), WAIT_OBJECT_0);
    require(GetExitCodeProcess(child.hProcess, &code));
    assert_int_equal(code, 0);
}

static int end_child(void **state)
{
    TerminateProcess(child.hProcess, 1);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    child = (PROCESS_INFORMATION){0};
    return 0;
}

TEST(it_draws_before_and_after_a_resize)
{
    launch(*state);
    await_frame(500, false);
    resize_and_close(500, false);
}

TEST(the_gun_fires_on_a_click)
{
    launch(PROGRAM_DIR "/d3d9_gun.exe");
    assert_int_equal(await_frame(0, false).drawn, 0);
    await_frame(1, true);
    resize_and_close(1, true);
}

#define EXAMPLE(name)                                                                               \
    {                                                                                               \
        name, it_draws_before_and_after_a_resize, NULL, end_child, PROGRAM_DIR "/d3d9_" name ".exe" \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXAMPLE("billboards"),
        EXAMPLE("firework"),
        EXAMPLE("snow"),
        cmocka_unit_test_teardown(the_gun_fires_on_a_click, end_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
