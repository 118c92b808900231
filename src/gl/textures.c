/* The GPU's copies of Mote's textures, and the host's own textures by name. */
#include "gl/backend.h"

typedef struct copy {
    mote_texture *texture; /* watched */
    GLuint name;
    size_t bytes;
    gl_ink *ink;
} copy;

typedef struct binding {
    char *host_name; /* owned */
    GLuint name;
    unsigned int flags;
} binding;

GLuint mote_gl_new_texture(gl_state *state, GLint min_filter, GLint mag_filter)
{
    const gl_api *api = state->api;
    GLuint name = 0;
    api->GenTextures(1, &name);
    mote_gl_use_texture(state, STYLE_UNIT, name);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, mag_filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

void mote_gl_upload_level(gl_state *state, int level, mote_image image)
{
    mote_gl_borrow_unpacking(state);
    state->api->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                           GL_UNSIGNED_BYTE, image.rgba);
}

/* ---- Copies ---- */

static bool upload(mote_gl *gl, gl_state *state, copy *made)
{
    mote_gl_take_error(&gl->api);
    made->name = mote_gl_new_texture(state, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    /* A texture that is too large for this GPU starts from the first level that fits. */
    for (int level = 0, uploaded = 0; level < mote_texture_level_count(made->texture); level++) {
        mote_image image = mote_texture_level(made->texture, level);
        if (image.width > gl->api.max_texture_side || image.height > gl->api.max_texture_side) continue;
        mote_gl_upload_level(state, uploaded++, image);
        made->bytes += (size_t)image.width * (size_t)image.height * 4;
    }
    if (mote_gl_check(&gl->api, "uploading a texture", &gl->error)) return true;
    gl->api.DeleteTextures(1, &made->name);
    return false;
}

/* Where the texture's copy is, or belongs. */
static size_t copy_index(const mote_gl *gl, const mote_texture *texture)
{
    const copy *copies = gl->copies.data;
    size_t low = 0, high = gl->stats.textures;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)copies[middle].texture < (uintptr_t)texture)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* NULL on failure. It lasts until the next call. */
static const copy *find_or_upload(mote_gl *gl, gl_state *state, mote_texture *texture)
{
    size_t index = copy_index(gl, texture), later = gl->stats.textures - index;
    copy *copies = gl->copies.data;
    if (later > 0 && copies[index].texture == texture) return &copies[index];

    if (!mote_buffer_reserve(&gl->copies, sizeof(copy), &gl->def.allocator, &gl->error)) return NULL;
    copy made = {texture, 0, 0,
                 mote_gl_find_ink(mote_texture_level(texture, 0), &gl->def.allocator, &gl->error)};
    if (!made.ink || !upload(gl, state, &made)) {
        mote_gl_free_ink(made.ink, &gl->def.allocator);
        return NULL;
    }
    mote_texture_watch(texture);
    copies = gl->copies.data;
    memmove(copies + index + 1, copies + index, later * sizeof made);
    copies[index] = made;
    gl->copies.size += sizeof made;
    gl->stats.textures++;
    gl->stats.texture_bytes += made.bytes;
    return &copies[index];
}

static void drop_copies(mote_gl *gl, bool all)
{
    copy *copies = gl->copies.data;
    size_t kept = 0;
    for (size_t i = 0; i < gl->stats.textures; i++) {
        if (all || mote_texture_is_gone(copies[i].texture)) {
            gl->api.DeleteTextures(1, &copies[i].name);
            gl->stats.texture_bytes -= copies[i].bytes;
            mote_gl_free_ink(copies[i].ink, &gl->def.allocator);
            mote_texture_unwatch(copies[i].texture);
        } else {
            copies[kept++] = copies[i];
        }
    }
    gl->stats.textures = kept;
    gl->copies.size = kept * sizeof(copy);
}

void mote_gl_trim_textures(mote_gl *gl)
{
    drop_copies(gl, false);
}

bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect)
{
    if (!gl) return false;
    if (!effect) return FAIL(&gl->error, MOTE_ERROR_INVALID, "the effect to prepare is NULL");
    mote_gl_trim(gl);
    gl_state state = {.api = &gl->api};
    bool prepared = true;
    for (size_t i = 0; prepared; i++) {
        mote_texture *texture = mote_effect_texture(effect, i);
        if (!texture) break;
        prepared = mote_texture_host_name(texture) || find_or_upload(gl, &state, texture);
    }
    mote_gl_restore(&state);
    return prepared;
}

/* ---- The host's textures ---- */

static size_t binding_count(const mote_gl *gl)
{
    return gl->bindings.size / sizeof(binding);
}

static binding *find_binding(const mote_gl *gl, const char *host_name)
{
    binding *bindings = gl->bindings.data;
    for (size_t i = 0; i < binding_count(gl); i++)
        if (strcmp(bindings[i].host_name, host_name) == 0) return &bindings[i];
    return NULL;
}

static binding *add_binding(mote_gl *gl, const char *host_name)
{
    size_t size = strlen(host_name) + 1;
    binding *added = mote_buffer_reserve(&gl->bindings, sizeof *added, &gl->def.allocator, &gl->error);
    if (!added) return NULL;
    added->host_name = mote_allocate(&gl->def.allocator, size, &gl->error);
    if (!added->host_name) return NULL;
    memcpy(added->host_name, host_name, size);
    gl->bindings.size += sizeof *added;
    return added;
}

static void remove_binding(mote_gl *gl, binding *removed)
{
    mote_free(&gl->def.allocator, removed->host_name, strlen(removed->host_name) + 1);
    gl->bindings.size -= sizeof *removed;
    *removed = ((binding *)gl->bindings.data)[binding_count(gl)];
}

/* Only binding a texture tells its kind. */
static bool is_2d_texture(const gl_api *api, GLuint name)
{
    if (!api->IsTexture(name)) return false;
    gl_state state = {.api = api};
    mote_gl_take_error(api);
    mote_gl_use_texture(&state, STYLE_UNIT, name);
    mote_gl_restore(&state);
    return mote_gl_take_error(api) == GL_NO_ERROR;
}

bool mote_gl_bind_texture(mote_gl *gl, const char *name, unsigned int texture, unsigned int flags)
{
    if (!gl) return false;
    if (!name) return FAIL(&gl->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    if (flags & ~(unsigned int)(MOTE_GL_PREMULTIPLIED | MOTE_GL_FLIPPED | MOTE_GL_LINEAR))
        return FAIL(&gl->error, MOTE_ERROR_INVALID, "the flags for \"%s\", 0x%X, are not mote_gl_texture_flags",
                    name, flags);
    binding *bound = find_binding(gl, name);
    if (texture == 0) {
        if (bound) remove_binding(gl, bound);
        return true;
    }
    if (!is_2d_texture(&gl->api, texture))
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "%u, given for \"%s\", is not a GL_TEXTURE_2D of this context", texture, name);
    if (!bound) bound = add_binding(gl, name);
    if (!bound) return false;
    bound->name = texture;
    bound->flags = flags;
    return true;
}

bool mote_gl_set_depth_texture(mote_gl *gl, unsigned int texture, mote_gl_depth holds)
{
    if (!gl) return false;
    if ((unsigned int)holds > MOTE_GL_DEPTH_METRES)
        return FAIL(&gl->error, MOTE_ERROR_INVALID, "%d is not a mote_gl_depth", (int)holds);
    if (texture && texture != gl->depth_texture && !is_2d_texture(&gl->api, texture))
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "%u, given for the depth, is not a GL_TEXTURE_2D of this context", texture);
    gl->depth_texture = texture;
    gl->depth_holds = holds;
    return true;
}

static bool find_host_picture(mote_gl *gl, const char *host_name, gl_picture *picture)
{
    const binding *bound = find_binding(gl, host_name);
    if (!bound)
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" is not bound: call mote_gl_bind_texture before drawing",
                    host_name);
    if (!gl->api.IsTexture(bound->name))
        return FAIL(&gl->error, MOTE_ERROR_STALE, "the host texture \"%s\" is bound to %u, which was deleted",
                    host_name, bound->name);
    picture->name = bound->name;
    picture->style_flags = (bound->flags & MOTE_GL_PREMULTIPLIED ? 0u : STYLE_STRAIGHT) |
                           (bound->flags & MOTE_GL_FLIPPED ? STYLE_FLIPPED : 0u) |
                           (bound->flags & MOTE_GL_LINEAR ? STYLE_LINEAR : 0u);
    return true;
}

bool mote_gl_find_picture(mote_gl *gl, gl_state *state, mote_texture *texture, gl_picture *picture)
{
    const char *host_name = mote_texture_host_name(texture);
    *picture = (gl_picture){.name = gl->white, .style_flags = STYLE_HIDDEN};
    if (host_name) return find_host_picture(gl, host_name, picture);
    const copy *found = find_or_upload(gl, state, texture);
    if (found) *picture = (gl_picture){.name = found->name, .ink = found->ink};
    return found != NULL;
}

void mote_gl_destroy_textures(mote_gl *gl)
{
    drop_copies(gl, true);
    while (binding_count(gl) > 0) remove_binding(gl, gl->bindings.data);
    mote_buffer_free(&gl->copies, &gl->def.allocator);
    mote_buffer_free(&gl->bindings, &gl->def.allocator);
}
