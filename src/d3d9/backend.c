/* The back end's life: creation, device resets, errors and statistics. */
#include "d3d9/backend.h"

/* Indices have 16 bits, and the oldest devices refuse the last of them. */
#define MAX_QUADS_PER_CALL (UINT16_MAX / 4)

static const char *describe(HRESULT result)
{
    switch (result) {
    case D3DERR_DEVICELOST:
    case D3DERR_DEVICENOTRESET: return "the device is lost";
    case D3DERR_DEVICEREMOVED: return "the adapter was removed";
    case D3DERR_DEVICEHUNG: return "the device has hung";
    case D3DERR_OUTOFVIDEOMEMORY: return "out of video memory";
    case E_OUTOFMEMORY: return "out of memory";
    case D3DERR_INVALIDCALL: return "the call is not valid in the device's present state";
    case D3DERR_NOTAVAILABLE: return "the device does not support it";
    default: return "the driver gave an error";
    }
}

bool mote_d3d9_fail(mote_d3d9 *d3d, HRESULT result, const char *method)
{
    bool memory = result == E_OUTOFMEMORY || result == D3DERR_OUTOFVIDEOMEMORY;
    return FAIL(&d3d->error, memory ? MOTE_ERROR_MEMORY : MOTE_ERROR_GRAPHICS,
                "Direct3D's %s failed: %s (0x%08lx)", method, describe(result), (unsigned long)result);
}

static bool fill_indices(mote_d3d9 *d3d)
{
    static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
    void *memory;
    if (!CALL(d3d, d3d->indices, Lock, 0, 0, &memory, 0)) return false;
    uint16_t *indices = memory;
    for (size_t i = 0; i < d3d->quads_per_call * 6; i++) indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    return CALL_BARE(d3d, d3d->indices, Unlock);
}

static void release_buffers(mote_d3d9 *d3d)
{
    RELEASE(d3d->host_state);
    RELEASE(d3d->indices);
    RELEASE(d3d->vertices);
}

bool mote_d3d9_acquire(mote_d3d9 *d3d)
{
    if (d3d->host_state) return true;
    d3d->ring.offset = 0;
    UINT index_bytes = (UINT)(d3d->quads_per_call * 6 * sizeof(uint16_t));
    if (CALL(d3d, d3d->device, CreateVertexBuffer, (UINT)d3d->ring.capacity,
             D3DUSAGE_DYNAMIC | D3DUSAGE_WRITEONLY | D3DUSAGE_POINTS, 0, D3DPOOL_DEFAULT, &d3d->vertices,
             NULL) &&
        CALL(d3d, d3d->device, CreateIndexBuffer, index_bytes, D3DUSAGE_WRITEONLY, D3DFMT_INDEX16,
             D3DPOOL_DEFAULT, &d3d->indices, NULL) &&
        fill_indices(d3d) && mote_d3d9_record_state(d3d))
        return true;
    release_buffers(d3d);
    return false;
}

static bool check_vertex_count(size_t count, const char *name, mote_error *error)
{
    if (count >= 4 && count <= MOTE_D3D9_MAX_VERTICES) return true;
    return FAIL(error, count < 4 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT, "%s must be from 4 to %d, not %zu",
                name, MOTE_D3D9_MAX_VERTICES, count);
}

static bool fit_to_device(mote_d3d9 *d3d)
{
    D3DDEVICE_CREATION_PARAMETERS creation;
    if (!CALL(d3d, d3d->device, GetDeviceCaps, &d3d->caps) ||
        !CALL(d3d, d3d->device, GetCreationParameters, &creation))
        return false;
    if (d3d->caps.MaxTextureBlendStages < 2)
        return FAIL(&d3d->error, MOTE_ERROR_UNSUPPORTED, "the device must have two texture blend stages");
    d3d->mixed_processing = (creation.BehaviorFlags & D3DCREATE_MIXED_VERTEXPROCESSING) != 0;

    mote_d3d9_def *def = &d3d->def;
    def->ring_vertices = min_size(def->ring_vertices - 1, d3d->caps.MaxVertexIndex) + 1;
    def->batch_vertices = min_size(def->batch_vertices, def->ring_vertices);
    d3d->ring.capacity = def->ring_vertices * VERTEX_BYTES;
    d3d->quads_per_call =
        min_size(def->batch_vertices / 4, min_size(MAX_QUADS_PER_CALL, d3d->caps.MaxPrimitiveCount / 2));
    return true;
}

mote_d3d9 *mote_d3d9_create(IDirect3DDevice9 *device, const mote_d3d9_def *def, mote_error *error)
{
    mote_d3d9_def chosen = mote_default_d3d9_def();
    if (!device) {
        mote_set_error(error, MOTE_ERROR_INVALID, "the device is NULL");
        return NULL;
    }
    if (!mote_read_def(&chosen, sizeof chosen, def, "mote_default_d3d9_def", error) ||
        !check_vertex_count(chosen.ring_vertices, "ring_vertices", error) ||
        !check_vertex_count(chosen.batch_vertices, "batch_vertices", error))
        return NULL;
    chosen.allocator = mote_choose_allocator(&chosen.allocator);

    mote_d3d9 *d3d = mote_allocate_zeroed(&chosen.allocator, sizeof *d3d, error);
    if (!d3d) return NULL;
    d3d->def = chosen;
    d3d->device = device;
    IDirect3DDevice9_AddRef(device);
    if (!fit_to_device(d3d) || !mote_d3d9_acquire(d3d)) {
        if (error) *error = d3d->error;
        mote_d3d9_destroy(d3d);
        return NULL;
    }
    mote_clear_error(error);
    return d3d;
}

void mote_d3d9_destroy(mote_d3d9 *d3d)
{
    if (!d3d) return;
    release_buffers(d3d);
    mote_d3d9_drop_textures(d3d, true);
    RELEASE(d3d->device);
    const mote_allocator *allocator = &d3d->def.allocator;
    mote_buffer_free(&d3d->copies, allocator);
    mote_buffer_free(&d3d->bindings, allocator);
    mote_buffer_free(&d3d->surfaces, allocator);
    mote_buffer_free(&d3d->members, allocator);
    mote_free(allocator, d3d, sizeof *d3d);
}

void mote_d3d9_before_reset(mote_d3d9 *d3d)
{
    if (!d3d) return;
    release_buffers(d3d);
    mote_d3d9_drop_textures(d3d, false);
}

const mote_error *mote_d3d9_error(const mote_d3d9 *d3d)
{
    static const mote_error no_back_end = {MOTE_ERROR_INVALID, "the back end is NULL"};
    return d3d ? &d3d->error : &no_back_end;
}

mote_d3d9_stats mote_d3d9_get_stats(const mote_d3d9 *d3d)
{
    return d3d ? d3d->stats : (mote_d3d9_stats){0};
}

const char *mote_d3d9_fallback_name(mote_d3d9_fallback fallback)
{
    switch (fallback) {
    case MOTE_D3D9_NO_POINT_SPRITES: return "sprites drawn as quads, since the device has no sized sprites";
    case MOTE_D3D9_SCALED_VIEW: return "sprites drawn as quads, since the view matrix changes lengths";
    case MOTE_D3D9_SPRITE_SIZE: return "sprites drawn as quads, for their size";
    case MOTE_D3D9_SPRITE_AT_EDGE: return "sprites drawn as quads, at the viewport's edge";
    case MOTE_D3D9_SHORT_RUN: return "sprites drawn as quads, to save draw calls";
    case MOTE_D3D9_SPRITE_LOOK: return "sprites drawn as quads, to be turned, animated or shaded";
    case MOTE_D3D9_TEXTURE_RESIZED: return "drawn with a texture resized for the device";
    case MOTE_D3D9_NO_MIP_LEVELS: return "drawn without mip levels";
    case MOTE_D3D9_DARK_CUTOUT: return "cut out of a premultiplied host texture, with a darker edge";
    case MOTE_D3D9_NO_FRAME_BLEND: return "drawn without blending between a flipbook's frames";
    case MOTE_D3D9_NOT_SOFT: return "drawn with a hard edge against the scene";
    case MOTE_D3D9_CLAMPED_COLOR: return "drawn no brighter than their texture";
    case MOTE_D3D9_BLACK_FOG: return "darkened by fog, without taking on its colour";
    case MOTE_D3D9_COARSE_LINEAR: return "drawn in linear light with 8-bit colours, and textures as they are";
    case MOTE_D3D9_NO_MATERIAL: return "drawn without their material's own shading";
    case MOTE_D3D9_STREAMED_FIELD: return "expanded from a field on the CPU, in every draw";
    case MOTE_D3D9_NO_DISSOLVE: return "drawn whole until they have half dissolved, and then not at all";
    case MOTE_D3D9_TRACED_GLYPHS: return "drawn from a picture of their glyphs, which blurs when it is large";
    case MOTE_D3D9_NEAREST_VIEW: return "drawn as an impostor's nearest view, without its normals";
    }
    return NULL;
}
