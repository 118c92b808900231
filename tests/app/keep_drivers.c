/* Linked into sanitized programs only. SDL unloads the OpenGL driver as it quits, and LeakSanitizer would then
 * report all that the driver's globals held. Frames in an unloaded library have no name to suppress. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
