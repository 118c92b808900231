#include "scene/gl_functions.h"

static bool find_function(const gl_functions *gl, mote_gl_loader *loader, void *slot, const char *name)
{
    void *address = loader(name);
    memcpy(slot, &address, sizeof address);
    return address || GL_REPORT_FALSE(gl, "the OpenGL driver has no %s", name);
}

bool gl_functions_load(gl_functions *gl, mote_gl_loader *loader, gl_reporter *report)
{
    gl->report = report;
#define FIND(result, name, parameters) find_function(gl, loader, &gl->name, "gl" #name) &&
    return OPENGL_FUNCTIONS(FIND) true;
#undef FIND
}
