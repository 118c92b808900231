/* A label's quads, from back to front. They all carry one depth, so the stable sort keeps them together. */
#include "draw/labels.h"

#include "effect/curve.h"
#include "label/distance.h"

/* In ems. */
#define CORNER_RADIUS 0.35f
#define BAR_BORDER 0.07f
#define TETHER_WIDTH 0.07f

/* Outlines come in so many steps to a texel, since each thickness is a style. */
enum { OUTLINE_STEPS = 4 };

/* A style that shows a page, and what turns the page's texels into shares of its texture. */
typedef struct ink {
    uint32_t plain_style, page;
    float contour; /* 0: there is none here yet */
    uint32_t style;
    mote_vec2 texel;
} ink;

typedef struct painter {
    mote_draft *draft;
    mote_atlas *atlas;
    mote_look look;
    ink inks[32];
    mote_tile disc;
    /* Of the label in hand: */
    const mote_sighting *seen;
    mote_vec3 origin, right, up; /* of its plate, with an em along each axis */
} painter;

static bool add_style(painter *brush, mote_texture *texture, float contour, uint32_t *index)
{
    mote_draft *draft = brush->draft;
    mote_style style;
    memcpy(&style, list_style_at(draft->list, draft->style), sizeof style);
    style.contour = contour;
    style.hole = contour > 0 && contour < contour_at(0) ? contour_at(0) : 0;
    return mote_list_add_style(draft->list, &style, texture, index, draft->error);
}

/* `outline` is in steps. */
static const ink *find_ink(painter *brush, uint32_t page, uint32_t outline)
{
    float contour = contour_at((float)outline / OUTLINE_STEPS);
    ink *known = &brush->inks[(2 * page + (outline > 0)) % COUNT_OF(brush->inks)];
    if (known->contour == contour && known->page == page && known->plain_style == brush->draft->style)
        return known;
    mote_texture *texture = mote_atlas_texture(brush->atlas, page, brush->draft->error);
    if (!texture) return NULL;
    mote_image image = mote_texture_level(texture, 0);
    *known = (ink){brush->draft->style, page, contour, 0, {1 / (float)image.width, 1 / (float)image.height}};
    return add_style(brush, texture, contour, &known->style) ? known : NULL;
}

/* What the quads of one part share. */
static mote_record blank_record(const painter *brush, mote_color own)
{
    mote_color color = color_times(own, brush->seen->tint);
    return (mote_record){.size = brush->seen->depth,
                         .color = {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)}};
}

/* `image` is in shares of the texture, so its top is the lesser. */
static bool paint_quad(const painter *brush, mote_record *record, mote_area box, mote_area image)
{
    if (!(box.right > box.left && box.top > box.bottom)) return true;
    record->position = vec_along(vec_along(brush->origin, brush->right, (box.left + box.right) / 2), brush->up,
                                 (box.bottom + box.top) / 2);
    record->right = vec_scale(brush->right, box.right - box.left);
    record->up = vec_scale(brush->up, box.top - box.bottom);
    const uint16_t uv[4] = {to_uv(image.left), to_uv(image.top), to_uv(image.right), to_uv(image.bottom)};
    memcpy(record->uv, uv, sizeof uv);
    char *room = draft_reserve(brush->draft, QUAD_BYTES);
    if (!room) return false;
    memcpy(room, record, QUAD_BYTES);
    brush->draft->list->records.size += QUAD_BYTES;
    return true;
}

/* The disc's four quarters at the corners, and its middle row and column stretched between them. */
static bool paint_rounded(painter *brush, mote_area box, float radius, mote_color color)
{
    mote_record record = blank_record(brush, color);
    float most = min_float(box.right - box.left, box.top - box.bottom) / 2;
    if (record.color[3] == 0 || !(most > 0)) return true;
    const ink *solid = find_ink(brush, brush->disc.page, 0);
    if (!solid) return false;
    record.style = solid->style;
    radius = min_float(radius, most);
    mote_area outer = area_grown(box, radius * GLYPH_MARGIN / DISC_RADIUS, radius * GLYPH_MARGIN / DISC_RADIUS);
    const float xs[4] = {outer.left, box.left + radius, box.right - radius, outer.right};
    const float ys[4] = {outer.top, box.top - radius, box.bottom + radius, outer.bottom};
    const float cuts[4] = {0, DISC_RADIUS + GLYPH_MARGIN, DISC_RADIUS + GLYPH_MARGIN, brush->disc.width};
    const float x = brush->disc.x, y = brush->disc.y;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const mote_area image = {(x + cuts[column]) * solid->texel.x, (y + cuts[row + 1]) * solid->texel.y,
                                     (x + cuts[column + 1]) * solid->texel.x, (y + cuts[row]) * solid->texel.y};
            if (!paint_quad(brush, &record, (mote_area){xs[column], ys[row + 1], xs[column + 1], ys[row]},
                            image))
                return false;
        }
    return true;
}

/* From where the label's foot would have been, to the nearest point of its edge. */
static bool paint_tether(painter *brush)
{
    const mote_sighting *seen = brush->seen;
    const mote_area box = seen->plate->bounds;
    const mote_vec3 from = {(box.left + box.right) / 2 - seen->step.x / seen->em,
                            box.bottom - seen->step.y / seen->em, 0};
    const mote_vec3 to = {clamp_float(from.x, box.left, box.right), clamp_float(from.y, box.bottom, box.top),
                          0};
    const mote_vec3 way = vec_unit(vec_sub(to, from)), origin = brush->origin, right = brush->right,
                    up = brush->up;
    brush->origin = vec_along(vec_along(origin, right, from.x), up, from.y);
    brush->right = vec_along(vec_scale(right, way.x), up, way.y);
    brush->up = vec_along(vec_scale(right, -way.y), up, way.x);
    /* Under two pixels, the disc's margin would be too narrow to smooth its edge. */
    float half = max_float(TETHER_WIDTH / 2, 1 / seen->em);
    bool painted = paint_rounded(brush, (mote_area){0, -half, vec_length(vec_sub(to, from)), half}, half,
                                 seen->plate->def.tether);
    brush->origin = origin;
    brush->right = right;
    brush->up = up;
    return painted;
}

static bool paint_bar(painter *brush, const mote_bar *bar, mote_area box)
{
    float border = min_float(BAR_BORDER, bar->height / 4);
    mote_area full = area_grown(box, -border, -border);
    full.right = full.left + (full.right - full.left) * bar->value;
    return paint_rounded(brush, box, INFINITY, bar->background) &&
           paint_rounded(brush, full, INFINITY, bar->color);
}

static bool paint_icon(painter *brush, const mote_icon *icon, mote_area box)
{
    mote_record record = blank_record(brush, icon->color);
    return add_style(brush, icon->texture, 0, &record.style) &&
           paint_quad(brush, &record, box, (mote_area){icon->uv[0], icon->uv[3], icon->uv[2], icon->uv[1]});
}

/* The letters themselves for an `outline` of 0. Their quads leave out the margin that no edge reaches. */
static bool paint_letters(painter *brush, const mote_tile *tiles, uint32_t outline, mote_color color)
{
    const mote_plate *plate = brush->seen->plate;
    mote_record record = blank_record(brush, color);
    float texels_per_pixel = TEXELS_PER_EM / brush->seen->em;
    float margin = min_float((float)outline / OUTLINE_STEPS + texels_per_pixel + 1, GLYPH_MARGIN);
    float trim = GLYPH_MARGIN - margin;
    for (size_t i = 0; i < plate->letter_count && record.color[3] > 0; i++) {
        const mote_tile *tile = &tiles[i];
        const ink *own = find_ink(brush, tile->page, outline);
        if (!own) return false;
        record.style = own->style;
        float x = (float)tile->x + trim, y = (float)tile->y + trim;
        float width = (float)tile->width - 2 * trim, height = (float)tile->height - 2 * trim;
        const mote_area box = {-margin / TEXELS_PER_EM, (margin - height) / TEXELS_PER_EM,
                               (width - margin) / TEXELS_PER_EM, margin / TEXELS_PER_EM};
        const mote_area image = {x * own->texel.x, (y + height) * own->texel.y, (x + width) * own->texel.x,
                                 y * own->texel.y};
        if (!paint_quad(brush, &record, area_moved(box, plate->letters[i].corner), image)) return false;
    }
    return true;
}

static bool take_up(painter *brush, const mote_sighting *seen)
{
    const mote_view *view = &brush->draft->lens.view;
    const mote_label_def *def = &seen->plate->def;
    float pixel = vec_length(view->pixel_up) * seen->clip_w;
    brush->origin = vec_along(vec_along(seen->position, view->right, (seen->drift.x + seen->step.x) * pixel),
                              view->up, (seen->drift.y + seen->step.y) * pixel);
    brush->right = vec_scale(view->right, seen->em * pixel);
    brush->up = vec_scale(view->up, seen->em * pixel);

    mote_look *look = &brush->look;
    bool same = brush->seen && look->depth_test == def->depth_test && look->fog == def->fog &&
                look->layer == def->layer && look->depth_bias == def->depth_bias;
    brush->seen = seen;
    if (same) return true;
    look->depth_test = def->depth_test;
    look->fog = def->fog;
    look->layer = def->layer;
    look->depth_bias = def->depth_bias;
    if (!mote_draft_change_manner(brush->draft, (mote_manner){.look = look, .geometry = MOTE_GEOMETRY_QUAD}))
        return false;
    brush->draft->run.style = MOTE_MIXED_STYLES;
    return true;
}

static bool paint_label(painter *brush, const mote_sighting *seen, const mote_tile *tiles)
{
    const mote_plate *plate = seen->plate;
    const mote_label_def *def = &plate->def;
    uint32_t outline = (uint32_t)(def->outline * TEXELS_PER_EM * OUTLINE_STEPS + 0.5f);
    size_t offset = brush->draft->list->records.size;
    return take_up(brush, seen) && (def->tether.a == 0 || paint_tether(brush)) &&
           paint_rounded(brush, plate->bounds, CORNER_RADIUS, def->background) &&
           (!def->bar.enabled || paint_bar(brush, &def->bar, plate->bar)) &&
           (!def->icon.texture || paint_icon(brush, &def->icon, plate->icon)) &&
           (outline == 0 || paint_letters(brush, tiles, outline, def->outline_color)) &&
           paint_letters(brush, tiles, 0, def->color) && mote_draft_add_run(brush->draft, offset, seen->depth);
}

static bool find_tiles(mote_signage *signage, mote_draft *draft, const mote_plate *plate)
{
    mote_tile *tiles =
        mote_buffer_push(&signage->tiles, plate->letter_count * sizeof *tiles, draft->allocator, draft->error);
    for (size_t i = 0; tiles && i < plate->letter_count; i++)
        if (!mote_atlas_find(&signage->atlas, &plate->letters[i], &tiles[i], draft->error)) return false;
    return tiles != NULL;
}

bool mote_paint_labels(mote_signage *signage, mote_draft *draft, const mote_sighting *sightings, size_t count)
{
    if (!draft_settle(draft)) return false;
    painter brush = {.draft = draft, .atlas = &signage->atlas, .look = mote_default_look()};
    bool painted =
        mote_atlas_find(brush.atlas, &(mote_letter){.character = DISC_CHARACTER}, &brush.disc, draft->error);
    signage->tiles.size = 0;
    for (size_t i = 0; painted && i < count; i++) painted = find_tiles(signage, draft, sightings[i].plate);
    const mote_tile *tiles = signage->tiles.data;
    for (size_t i = 0; painted && i < count; tiles += sightings[i++].plate->letter_count)
        painted = paint_label(&brush, &sightings[i], tiles);
    draft->manner.look = NULL; /* it ends here */
    return painted;
}
