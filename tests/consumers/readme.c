/* Runs one block of the README's C, with the variables that it leaves to its reader. */
#include "includes.inl"
#include "window.h"

#include <stdio.h>

int main(void)
{
    if (!open_window()) return puts(SDL_GetError()), 1;
    const double seconds_since_last_frame = 1;
    const mote_vec3 eye = {0, 0, 45}, target = {0, 0, 0};
    const float fov_degrees = 45;
    const int width = WINDOW_SIDE, height = WINDOW_SIDE;
    {
#include "statements.inl"
    } puts(something_was_drawn() ? "drawn" : "not drawn");
    return 0;
}
