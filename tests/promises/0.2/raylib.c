/* A program written against release 0.2, which calls the function that it added to mote/raylib.h. */
#include "../0.1/expect.h"

#include <mote/raylib.h>

int main(void)
{
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(64, 64, "");
    mote_gl *gl = mote_raylib_create(NULL, NULL);
    BeginDrawing();
    EXPECT(gl && mote_raylib_copy_depth(gl));
    EndDrawing();
    mote_gl_destroy(gl);
    CloseWindow();
    return 0;
}
