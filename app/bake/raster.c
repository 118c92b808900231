#include "bake/raster.h"

#include <stdlib.h>

bool raster_create(raster *made, const model *shape, extent pixels, int fineness)
{
    *made = (raster){shape, pixels, {pixels.width * fineness, pixels.height * fineness}, fineness, NULL, NULL};
    made->samples = allocate((size_t)made->size.width * (size_t)made->size.height, sizeof *made->samples);
    made->corners = allocate(shape->corner_count, sizeof *made->corners);
    return made->samples && made->corners;
}

void raster_free(raster *old)
{
    free(old->samples);
    free(old->corners);
}

static int wrapped(float place, int side, wrap way)
{
    if (way == WRAP_REPEAT) place -= floorf(place);
    if (way == WRAP_MIRROR) place = 1 - fabsf(place - 2 * floorf(place / 2) - 1);
    const float texel = place * (float)side;
    return texel > 0 ? (int)SDL_min(texel, (float)(side - 1)) : 0;
}

static const uint8_t *texel_at(mote_image image, const coat *paint, mote_vec2 uv)
{
    return image.rgba + 4 * (wrapped(uv.y, image.height, paint->wraps[1]) * image.width +
                             wrapped(uv.x, image.width, paint->wraps[0]));
}

/* A face where the raster has it. */
typedef struct triangle {
    mote_vec3 at[3];
    const corner *corners[3];
    const coat *paint;
    float area; /* doubled, and above 0 where its back shows */
} triangle;

/* Two faces get exactly opposite values for the edge that they share, so no sample falls between them. */
static float side_of(mote_vec3 from, mote_vec3 to, float x, float y)
{
    return (from.x - x) * (to.y - y) - (from.y - y) * (to.x - x);
}

static triangle triangle_of(const raster *target, uint32_t index)
{
    const face *own = &target->shape->faces[index];
    triangle made = {.paint = &target->shape->coats[own->coat]};
    for (int i = 0; i < 3; i++) {
        made.at[i] = target->corners[own->corners[i]];
        made.corners[i] = &target->shape->corners[own->corners[i]];
    }
    made.area = side_of(made.at[0], made.at[1], made.at[2].x, made.at[2].y);
    return made;
}

static inline mote_vec3 shares_at(const triangle *shape, int column, int row)
{
    const float x = (float)column + 0.5f, y = (float)row + 0.5f;
    const mote_vec3 *at = shape->at;
    return scaled(vec3(side_of(at[1], at[2], x, y), side_of(at[2], at[0], x, y), side_of(at[0], at[1], x, y)),
                  1 / shape->area);
}

#define BLENDED(shape, shares, member) \
    dot(shares, vec3((shape)->corners[0]->member, (shape)->corners[1]->member, (shape)->corners[2]->member))

static mote_vec2 uv_at(const triangle *shape, mote_vec3 shares)
{
    return (mote_vec2){BLENDED(shape, shares, uv.x), BLENDED(shape, shares, uv.y)};
}

static int line_at(float place, int side)
{
    return (int)clamp(ceilf(place - 0.5f), 0, (float)side);
}

static void draw_face(raster *target, uint32_t index)
{
    const triangle shape = triangle_of(target, index);
    const mote_vec3 *at = shape.at, depths = {at[0].z, at[1].z, at[2].z};
    const coat *paint = shape.paint;
    if (fabsf(shape.area) < 1e-12f) return;
    const mote_image alphas = mote_texture_level(paint->mask ? paint->mask : paint->texture, 0);
    const int channel = paint->mask ? paint->mask_channel : 3;
    const int left = line_at(SDL_min(at[0].x, SDL_min(at[1].x, at[2].x)), target->size.width),
              right = line_at(SDL_max(at[0].x, SDL_max(at[1].x, at[2].x)), target->size.width),
              top = line_at(SDL_min(at[0].y, SDL_min(at[1].y, at[2].y)), target->size.height),
              bottom = line_at(SDL_max(at[0].y, SDL_max(at[1].y, at[2].y)), target->size.height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            const mote_vec3 shares = shares_at(&shape, x, y);
            sample *held = &target->samples[(size_t)y * (size_t)target->size.width + (size_t)x];
            if (shares.x < 0 || shares.y < 0 || shares.z < 0 || dot(shares, depths) <= held->depth) continue;
            float alpha = BLENDED(&shape, shares, color.a);
            if (alphas.rgba && paint->cutoff > 0)
                alpha *= (float)texel_at(alphas, paint, uv_at(&shape, shares))[channel] / 255;
            if (alpha >= paint->cutoff) *held = (sample){dot(shares, depths), index};
        }
}

void raster_draw(raster *target, const projection *view)
{
    const model *shape = target->shape;
    for (size_t i = 0; i < (size_t)target->size.width * (size_t)target->size.height; i++)
        target->samples[i].depth = -INFINITY;
    for (size_t i = 0; i < shape->corner_count; i++)
        target->corners[i] = raster_place(target, projected(view, shape->corners[i].position));
    for (uint32_t i = 0; i < shape->face_count; i++) draw_face(target, i);
}

/* The mip level that has about a texel for each sample. */
static mote_image level_for(const triangle *shape)
{
    const mote_texture *texture = shape->paint->texture;
    const mote_image full = mote_texture_level(texture, 0);
    const mote_vec2 a = shape->corners[0]->uv, b = shape->corners[1]->uv, c = shape->corners[2]->uv;
    const float texels =
        fabsf(side_of(vec3(a.x, a.y, 0), vec3(b.x, b.y, 0), c.x, c.y)) * (float)(full.width * full.height);
    const float level = log2f(texels / fabsf(shape->area) + 1) / 2;
    return mote_texture_level(texture, (int)clamp(level, 0, (float)mote_texture_level_count(texture) - 1));
}

corner raster_surface(const raster *target, int x, int y)
{
    const triangle shape = triangle_of(target, raster_at(target, x, y)->face);
    const mote_vec3 shares = shares_at(&shape, x, y);
    corner seen = {.uv = uv_at(&shape, shares)};
    for (int i = 0; i < 3; i++) {
        const float share = i == 0 ? shares.x : i == 1 ? shares.y : shares.z;
        seen.position = moved(seen.position, shape.corners[i]->position, share);
        seen.normal = moved(seen.normal, shape.corners[i]->normal, shape.area > 0 ? -share : share);
    }
    seen.normal = unit(seen.normal);
    seen.color = (mote_color){BLENDED(&shape, shares, color.r), BLENDED(&shape, shares, color.g),
                              BLENDED(&shape, shares, color.b), 1};
    const uint8_t *texel = shape.paint->texture ? texel_at(level_for(&shape), shape.paint, seen.uv) : NULL;
    if (!texel || texel[3] == 0) return seen;
    seen.color.r *= (float)texel[0] / (float)texel[3];
    seen.color.g *= (float)texel[1] / (float)texel[3];
    seen.color.b *= (float)texel[2] / (float)texel[3];
    return seen;
}
