/* The Direct3D 9 back end, for 9 and 9Ex devices, pure ones included. It uses the fixed-function pipeline
 * alone, needs no Direct3D header and links no Direct3D library.
 *
 * Call it wherever the device itself may be called. A call leaves the device's state as it found it. */
#ifndef MOTE_D3D9_H
#define MOTE_D3D9_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

struct IDirect3DDevice9;
struct IDirect3DTexture9;

typedef struct mote_d3d9 mote_d3d9;

enum { MOTE_D3D9_MAX_VERTICES = 1 << 24 };

typedef struct mote_d3d9_def {
    uint32_t struct_size;
    bool keep_scissor;     /* the host's scissor test clips effects too, as for a split screen or a panel */
    bool keep_stencil;     /* the host's stencil test and operations apply to effects too, as for a portal */
    bool sprites_as_quads; /* never use the device's own point sprites */
    bool shift_half_pixel; /* cover the pixels that OpenGL would; false if the projection already does that */
    /* A point sprite takes one vertex and a quad takes four. Both are from 4 to MOTE_D3D9_MAX_VERTICES. */
    size_t ring_vertices;  /* in the buffer that vertices stream through, at 24 bytes each */
    size_t batch_vertices; /* most that are written under one lock */
    mote_allocator allocator;
} mote_d3d9_def;

static inline mote_d3d9_def mote_default_d3d9_def(void)
{
    mote_d3d9_def def;
    memset(&def, 0, sizeof def);
    def.struct_size = (uint32_t)sizeof def;
    def.shift_half_pixel = true;
    def.ring_vertices = 65536;
    def.batch_vertices = 16384;
    return def;
}

/* Keeps a reference to the device. A NULL `def` is the default one. */
MOTE_API mote_d3d9 *mote_d3d9_create(struct IDirect3DDevice9 *device, const mote_d3d9_def *def,
                                     mote_error *error);
MOTE_API void mote_d3d9_destroy(mote_d3d9 *d3d);

/* Call it between BeginScene and EndScene, with a viewport of the camera's size. It draws into the render
 * target that is set, against the depth that is there. False for a NULL list, when a call to the device fails,
 * or when a texture could not be had: quads with that texture are left out, and the rest are drawn. */
MOTE_API bool mote_d3d9_draw(mote_d3d9 *d3d, const mote_draw_list *list);

/* Why the latest failing call failed. Calls that succeed leave it alone. */
MOTE_API const mote_error *mote_d3d9_error(const mote_d3d9 *d3d);

/* Lets go of all that would make IDirect3DDevice9::Reset fail. The next draw makes it again, except that host
 * textures of the default pool must be bound anew. A 9Ex device resets with or without this. */
MOTE_API void mote_d3d9_before_reset(mote_d3d9 *d3d);

/* Uploads an effect's textures now, so that the first frame that shows it does not have to. */
MOTE_API bool mote_d3d9_prepare(mote_d3d9 *d3d, const mote_effect *effect);

/* Frees the GPU's copies of textures that are gone. Drawing does this too. */
MOTE_API void mote_d3d9_trim(mote_d3d9 *d3d);

/* How a texture of the host's is stored. With no flag, it has straight alpha. */
typedef enum mote_d3d9_texture_flags { MOTE_D3D9_PREMULTIPLIED = 1 } mote_d3d9_texture_flags;

/* Shows `texture` wherever an effect asks for mote_texture_host(name), or "host:NAME" in a file. Mote keeps a
 * reference to it. NULL undoes the binding. */
MOTE_API bool mote_d3d9_bind_texture(mote_d3d9 *d3d, const char *name, struct IDirect3DTexture9 *texture,
                                     unsigned int flags);

/* The ways in which a draw can do something other than it was asked to, and still succeed. */
typedef enum mote_d3d9_fallback {
    /* Point sprites drawn as quads, which look the same: */
    MOTE_D3D9_NO_POINT_SPRITES, /* the device has none, or no size for each vertex */
    MOTE_D3D9_SCALED_VIEW,      /* the view matrix changes lengths, so the device would misjudge distance */
    MOTE_D3D9_SPRITE_SIZE,      /* past the device's greatest size, or under a pixel */
    MOTE_D3D9_SPRITE_AT_EDGE,   /* partly in view with its centre outside, where devices drop it */
    MOTE_D3D9_SHORT_RUN,        /* too few in a row to be worth a draw call */
    MOTE_D3D9_SPRITE_LOOK,      /* turned, a cell of a flipbook, mirrored, lit, fogged or otherwise shaded */
    /* Quads and sprites that look a little different: */
    MOTE_D3D9_TEXTURE_RESIZED, /* the device does not take the texture's size */
    MOTE_D3D9_NO_MIP_LEVELS,   /* the device has none, so a distant texture shimmers */
    MOTE_D3D9_DARK_CUTOUT,     /* a premultiplied host texture is cut out, so its edge is darker */
    MOTE_D3D9_NO_FRAME_BLEND,  /* a flipbook shows the nearer of its two frames */
    MOTE_D3D9_NOT_SOFT,        /* a soft look has a hard edge where it meets the scene */
    MOTE_D3D9_CLAMPED_COLOR,   /* brightness or light may take a corner's colour past 1, where it stops */
    MOTE_D3D9_BLACK_FOG,       /* with no third texture stage, or a ring of 4 vertices, fog only darkens */
    MOTE_D3D9_COARSE_LINEAR,   /* in a linear list, colours have 8 bits and textures are not decoded */
    MOTE_D3D9_NO_MATERIAL,     /* a material other than 0 is shaded as any other */
    /* The quads of fields: */
    MOTE_D3D9_STREAMED_FIELD, /* all: they cost CPU time in each draw, and have no alpha to coverage */
    MOTE_D3D9_NO_DISSOLVE,    /* one that would dissolve is whole until halfway, and then gone */
    /* The text and bars of labels: */
    MOTE_D3D9_TRACED_GLYPHS, /* all: they are pictures, which blur above 48 pixels to the em */
    /* Impostors: */
    MOTE_D3D9_NEAREST_VIEW /* all: the nearest view alone shows, and is lit as a ball */
} mote_d3d9_fallback;

/* A phrase for a log; NULL past the last, so that a loop can list them. */
MOTE_API const char *mote_d3d9_fallback_name(mote_d3d9_fallback fallback);

typedef struct mote_d3d9_stats {
    size_t draw_calls, quads, sprites; /* of the latest mote_d3d9_draw; `sprites` are the device's own */
    size_t textures, texture_bytes;    /* that the GPU holds for Mote, with their mip levels */
    size_t fallbacks[32]; /* by mote_d3d9_fallback: how many quads and sprites of that draw took it */
    uint32_t reserved[22];
} mote_d3d9_stats;

MOTE_API mote_d3d9_stats mote_d3d9_get_stats(const mote_d3d9 *d3d);

#ifdef __cplusplus
}
#endif

#endif
