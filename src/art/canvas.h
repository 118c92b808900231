/* A small depth-buffered rasteriser, so that one plant grown in 3D gives both its side view and its top view.
 * y is up, and the plant's foot is the origin. */
#ifndef MOTE_ART_CANVAS_H
#define MOTE_ART_CANVAS_H

#include "art/brush.h"
#include "art/pictures.h"

typedef enum art_view { ART_FROM_SIDE, ART_FROM_ABOVE } art_view;

/* Red, green and blue as x, y and z, so that colours share the vector arithmetic. */
typedef mote_vec3 art_rgb;

typedef struct art_vertex {
    mote_vec3 at;
    art_rgb color;
} art_vertex;

typedef struct art_canvas {
    art_view view;
    int size;            /* of the picture, in texels */
    float width, height; /* of the quad that the side view is for; the top view is `width` square */
    float shadow;        /* how much a point darkens when it lies well behind its surroundings, from 0 to 1 */
    mote_vec3 scale;     /* columns, rows and steps of nearness in a unit of length */
    uint32_t *samples;   /* 2 x 2 a texel, each nearness above colour so that the greater wins; 0 is empty */
} art_canvas;

static inline mote_vec3 art_step(mote_vec3 from, mote_vec3 direction, float distance)
{
    return (mote_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                       from.z + direction.z * distance};
}

static inline mote_vec3 art_scale(mote_vec3 v, float factor)
{
    return (mote_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline mote_vec3 art_blend(mote_vec3 from, mote_vec3 to, float share)
{
    return art_step(art_scale(from, 1 - share), to, share);
}

static inline mote_vec3 art_unit(mote_vec3 v)
{
    return art_scale(v, 1 / sqrtf(v.x * v.x + v.y * v.y + v.z * v.z));
}

/* The unit vector at a compass `heading`, tilted up by `pitch`. */
static inline mote_vec3 art_direction(float heading, float pitch)
{
    float level = art_cos(pitch);
    return (mote_vec3){art_cos(heading) * level, art_sin(pitch), art_sin(heading) * level};
}

/* A point in the cube from -1 to 1. */
static inline mote_vec3 art_scatter(uint32_t seed, int index)
{
    uint32_t bits = art_hash(seed, index);
    mote_vec3 corner = {(float)(bits & 1023), (float)((bits >> 10) & 1023), (float)(bits >> 22)};
    return art_step((mote_vec3){-1, -1, -1}, corner, 2.0f / 1023);
}

/* Set the fields before `scale` first. */
bool mote_canvas_begin(art_canvas *canvas, const mote_allocator *allocator, mote_error *error);

/* Writes the picture, and frees the canvas. */
void mote_canvas_finish(art_canvas *canvas, uint8_t *rgba, const mote_allocator *allocator);

/* Whether what is drawn already hides everything within `radius` of a point, going by a few samples. */
bool mote_canvas_hides(const art_canvas *canvas, mote_vec3 at, float radius);

/* A twig with needles all round it that reach out by `girth`. They are `lit` above it and `shaded` below. */
void mote_canvas_bristles(art_canvas *canvas, uint32_t seed, mote_vec3 from, mote_vec3 to, float girth,
                          art_rgb lit, art_rgb shaded);

/* The surface between two rows of `count` vertices. */
void mote_canvas_strip(art_canvas *canvas, const art_vertex *one, const art_vertex *other, int count);

/* A sphere that is `lit` where it faces the sky and `shaded` where it faces away. */
void mote_canvas_ball(art_canvas *canvas, mote_vec3 centre, float radius, art_rgb lit, art_rgb shaded);

/* Defines mote_art_NAME and mote_art_NAME_top from bool draw_NAME(rgba, view, allocator, error). */
#define PLANT_PICTURES(name, size)                                                                    \
    static bool paint_##name(uint8_t *rgba, const mote_allocator *allocator, mote_error *error)       \
    {                                                                                                 \
        return draw_##name(rgba, ART_FROM_SIDE, allocator, error);                                    \
    }                                                                                                 \
    static bool paint_##name##_top(uint8_t *rgba, const mote_allocator *allocator, mote_error *error) \
    {                                                                                                 \
        return draw_##name(rgba, ART_FROM_ABOVE, allocator, error);                                   \
    }                                                                                                 \
    const mote_artwork mote_art_##name = {#name, size, size, #name "_top", paint_##name};             \
    const mote_artwork mote_art_##name##_top = {#name "_top", size, size, NULL, paint_##name##_top}

#endif
