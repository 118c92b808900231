/* What the files of the Direct3D 9 back end share. */
#ifndef MOTE_D3D9_BACKEND_H
#define MOTE_D3D9_BACKEND_H

#include "base/memory.h"

#include <mote/d3d9.h>

#define WIN32_LEAN_AND_MEAN
#include <d3d9.h>

typedef struct quad_vertex {
    mote_vec3 position;
    D3DCOLOR color;
    float u, v;
} quad_vertex;

/* A quad's, in a list with fog. */
typedef struct hazy_vertex {
    mote_vec3 position;
    D3DCOLOR color, haze;
    float u, v;
} hazy_vertex;

/* The unused colour makes it as large as a quad's vertex, so that the ring is measured in either. */
typedef struct sprite_vertex {
    mote_vec3 position;
    float size;
    D3DCOLOR color, specular;
} sprite_vertex;

#define QUAD_FVF (D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1)
#define HAZY_FVF (QUAD_FVF | D3DFVF_SPECULAR)
#define SPRITE_FVF (D3DFVF_XYZ | D3DFVF_PSIZE | D3DFVF_DIFFUSE | D3DFVF_SPECULAR)
#define VERTEX_BYTES sizeof(quad_vertex)
_Static_assert(sizeof(sprite_vertex) == VERTEX_BYTES, "the ring is measured in either");

/* The texture of one style, as the device takes it. */
typedef struct surface {
    IDirect3DTexture9 *texture; /* NULL: solid white */
    bool premultiply;           /* it has straight alpha, and is blended */
    bool missing;               /* it could not be had, so its quads are left out */
    uint32_t fallbacks;         /* a bit for each mote_d3d9_fallback that its quads take */
} surface;

/* What a draw has set so far, so that it sets nothing twice. */
typedef struct device_state {
    const surface *surface;
    const mote_style *sprite_style;
    DWORD fvf;
    bool hazy; /* quads have a hazy_vertex at each corner */
} device_state;

struct mote_d3d9 {
    mote_d3d9_def def;
    IDirect3DDevice9 *device;
    D3DCAPS9 caps;
    bool mixed_processing; /* the host can switch between software and hardware vertex processing */

    /* These three exist together or not at all, and are made again after a reset. */
    IDirect3DVertexBuffer9 *vertices;
    IDirect3DIndexBuffer9 *indices;
    IDirect3DStateBlock9 *host_state;
    mote_ring ring;
    size_t quads_per_call; /* as many as `indices` covers */

    mote_buffer copies;   /* of Mote's textures */
    mote_buffer bindings; /* of the host's */
    mote_buffer surfaces; /* one for each style of the list being drawn */
    mote_buffer members;  /* a field's, as records */

    device_state state;
    mote_d3d9_stats stats;
    mote_error error;
};

/* ---- backend.c ---- */

/* Sets the error for a call that failed, and returns false. */
bool mote_d3d9_fail(mote_d3d9 *d3d, HRESULT result, const char *method);

static inline bool check_call(mote_d3d9 *d3d, HRESULT result, const char *method)
{
    return SUCCEEDED(result) || mote_d3d9_fail(d3d, result, method);
}

/* Calls a method of a Direct3D object: true if it succeeds, else the error names it. */
#define CALL(d3d, object, method, ...) check_call(d3d, (object)->lpVtbl->method(object, __VA_ARGS__), #method)
#define CALL_BARE(d3d, object, method) check_call(d3d, (object)->lpVtbl->method(object), #method)

#define RELEASE(object) ((object) ? (void)(object)->lpVtbl->Release(object) : (void)0, (object) = NULL)

/* Makes the buffers and the state block, unless they exist. */
bool mote_d3d9_acquire(mote_d3d9 *d3d);

/* ---- state.c ---- */

/* Makes `host_state`, which covers every state that the functions below set. */
bool mote_d3d9_record_state(mote_d3d9 *d3d);

bool mote_d3d9_set_list_state(mote_d3d9 *d3d, const mote_draw_list *list);
bool mote_d3d9_set_batch_state(mote_d3d9 *d3d, const mote_batch *batch);
bool mote_d3d9_set_surface(mote_d3d9 *d3d, const surface *wanted);

/* For the device's own sprites in `style`, or for quads if that is NULL. */
bool mote_d3d9_set_geometry(mote_d3d9 *d3d, const mote_style *style);

static inline size_t vertex_stride(const mote_d3d9 *d3d, const mote_style *sprite_style)
{
    return d3d->state.hazy && !sprite_style ? sizeof(hazy_vertex) : VERTEX_BYTES;
}

/* ---- looks.c ---- */

/* Whether the list has fog, and the device can add its colour. */
bool mote_d3d9_shows_haze(const mote_d3d9 *d3d, const mote_draw_list *list);

/* A bit for each mote_d3d9_fallback that the style's look takes. */
uint32_t mote_d3d9_look_fallbacks(const mote_d3d9 *d3d, const mote_draw_list *list, const mote_style *style);

/* ---- sprites.c ---- */

/* Records in a row that reach the device in the same form. Sprites all have one style. */
typedef struct stretch {
    size_t first, count;
    const mote_style *sprite_style; /* NULL: they are quads */
} stretch;

/* The stretch that starts at `first`, which is inside the batch. Counts the sprites that fall back to quads. */
stretch mote_d3d9_next_stretch(mote_d3d9 *d3d, const mote_draw_list *list, const mote_batch *batch,
                               size_t first);

void mote_d3d9_write_sprites(const mote_batch *batch, stretch sprites, sprite_vertex *vertices);

static inline const void *record_at(const mote_batch *batch, size_t index)
{
    return (const char *)batch->records + index * batch->stride;
}

static inline uint32_t style_at(const mote_batch *batch, size_t index)
{
    uint32_t style = batch->style;
    if (style == MOTE_MIXED_STYLES)
        memcpy(&style, (const char *)record_at(batch, index) + offsetof(mote_record, style), sizeof style);
    return style;
}

static inline D3DCOLOR pack_color(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return alpha << 24 | red << 16 | green << 8 | blue;
}

/* ---- textures.c ---- */

/* Fills `surfaces`, or leaves it empty for want of memory. False if that happens or any is missing. */
bool mote_d3d9_find_surfaces(mote_d3d9 *d3d, const mote_draw_list *list);

/* Drops every copy, and the bindings to the default pool or, with `all`, to any. */
void mote_d3d9_drop_textures(mote_d3d9 *d3d, bool all);

/* ---- upload.c ---- */

/* The GPU's copy of one of Mote's textures. */
typedef struct texture_copy {
    mote_texture *source; /* watched */
    bool straight;        /* for cutout, where nothing blends the premultiplied alpha out again */
    float contour;        /* at which it is traced, or 0 */
    surface surface;
    size_t bytes;
} texture_copy;

/* Fills in the rest of a copy that has its first three fields. */
bool mote_d3d9_upload(mote_d3d9 *d3d, texture_copy *copy);

#endif
