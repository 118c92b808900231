#include "gl/api.h"

#include <stdlib.h>

_Static_assert(sizeof(void *) == sizeof(mote_gl_proc), "a loader's result must hold a function's address");

static bool load(gl_loader loader, const char *name, void *function, mote_error *error)
{
    mote_gl_proc found;
    if (loader.procs) {
        found = loader.procs(name);
    } else {
        void *address = loader.addresses(name);
        memcpy(&found, &address, sizeof found);
    }
    if (!found) return FAIL(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL loader did not find %s", name);
    memcpy(function, &found, sizeof found);
    return true;
}

/* 33 for "3.3.0 Vendor" or "OpenGL ES 3.3 Vendor". */
static long version_number(const char *text)
{
    char *end;
    long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    return *end == '.' ? major * 10 + strtol(end + 1, NULL, 10) : 0;
}

static bool find_features(gl_api *api, mote_error *error)
{
    const char *text = (const char *)api->GetString(GL_VERSION);
    if (!text) return FAIL(error, MOTE_ERROR_GRAPHICS, "no OpenGL context is current on this thread");
    bool desktop = !strstr(text, "OpenGL ES"), web = strstr(text, "WebGL") != NULL;
    long version = version_number(text);
    if (version < (desktop ? 33 : 30))
        return FAIL(error, MOTE_ERROR_UNSUPPORTED,
                    "Mote needs OpenGL 3.3 or OpenGL ES 3.0, and this context is \"%s\"", text);
    api->has[GL_ANY] = true;
    api->has[GL_DESKTOP] = desktop;
    api->has[GL_WEB] = web;
    api->has[GL_MAPPING] = !web;
    api->has[GL_SAMPLE_MASKS] = version >= 31;
    api->has[GL_INDEXED_MASKS] = version >= 32;
    api->has[GL_INDEXED_BLENDING] = version >= (desktop ? 40 : 32);
    api->has[GL_INDEXED_SCISSORS] = desktop && version >= 41;
    return true;
}

bool mote_gl_load_api(gl_api *api, gl_loader loader, mote_error *error)
{
    static const struct {
        gl_feature feature;
        const char *name;
        size_t offset;
    } functions[] = {
#define GL_DESCRIBE(feature, result, name, parameters) {feature, "gl" #name, offsetof(gl_api, name)},
        GL_FUNCTIONS(GL_DESCRIBE)
#undef GL_DESCRIBE
    };
    /* Some loaders return an address for any name, so the version decides what exists. */
    if (!load(loader, "glGetString", &api->GetString, error) || !find_features(api, error)) return false;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!api->has[functions[i].feature]) continue;
        if (!load(loader, functions[i].name, (char *)api + functions[i].offset, error)) return false;
    }
    GLint profile = 0;
    if (api->has[GL_DESKTOP]) api->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    api->has[GL_COMPATIBILITY] = (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &api->max_texture_side);
    api->GetIntegerv(GL_MAX_DRAW_BUFFERS, &api->draw_buffers);
    return true;
}

GLenum mote_gl_take_error(const gl_api *api)
{
    /* A driver may hold one error of each kind, and a lost context may report for ever. */
    enum { KINDS_OF_ERROR = 8 };
    GLenum first = api->GetError(), latest = first;
    for (int i = 0; i < KINDS_OF_ERROR && latest != GL_NO_ERROR; i++) latest = api->GetError();
    return first;
}

bool mote_gl_check(const gl_api *api, const char *doing, mote_error *error)
{
    GLenum code = mote_gl_take_error(api);
    if (code == GL_NO_ERROR) return true;
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, MOTE_ERROR_MEMORY, "OpenGL ran out of memory while %s", doing);
    return FAIL(error, MOTE_ERROR_GRAPHICS, "OpenGL failed with error 0x%04X while %s", code, doing);
}
