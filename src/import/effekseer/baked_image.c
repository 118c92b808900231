#include "import/effekseer/baked_image.h"

#include "import/effekseer/approximations.h"

enum { SMALL_PIXELS = 128 * 128, MIN_TINTED_SIDE = 32, MAX_PIXELATED_SIDE = 64, PIXELATED_SCALE = 4 };

typedef struct baked_image {
    struct baked_image *next;
    efk_recipe recipe;
    image pixels;
} baked_image;

bool mote_efk_is_opaque(const image *pixels)
{
    for (size_t i = 3; pixels && pixels->rgba && i < image_size(pixels); i += 4)
        if (pixels->rgba[i] < 255) return false;
    return true;
}

static int side_of(const image *pixels, int axis)
{
    return !pixels ? 1 : axis ? pixels->height : pixels->width;
}

static double count_pixels(const image *pixels)
{
    return (double)side_of(pixels, 0) * side_of(pixels, 1);
}

/* ---- Reading the source ---- */

static int wrap_texel(double texel, int side, efk_wrap wrap)
{
    if (texel >= 0 && texel < side) return (int)texel;
    if (wrap == EFK_CLAMP) return texel < 0 ? 0 : side - 1;
    const int period = wrap == EFK_MIRROR ? 2 * side : side;
    const int within = (int)clamp(texel - period * floor(texel / period), 0, period - 1);
    return within < side ? within : period - 1 - within;
}

/* `at` is within the cell, from 0 to 1. The result's channels are from 0 to 1. */
static color4 sample_cell(const efk_cells *cells, int frame, const double at[2], bool nearest)
{
    const image *source = cells->source;
    if (!source) return WHITE;
    const int cell[2] = {frame % cells->counts[0], frame / cells->counts[0] % cells->counts[1]};
    int texels[2][2];
    double shares[2];
    for (int axis = 0; axis < 2; axis++) {
        const int side = side_of(source, axis);
        const double place = (cells->start[axis] + cells->size[axis] * (cell[axis] + at[axis])) * side - 0.5;
        const double first = floor(place + (nearest ? 0.5 : 1e-6));
        shares[axis] = nearest ? 0 : fmax(place - first, 0);
        for (int i = 0; i < 2; i++) texels[axis][i] = wrap_texel(first + i, side, cells->wrap);
    }
    color4 sum = {{0}};
    for (int corner = 0; corner < 4; corner++) {
        const double weight =
            (corner & 1 ? shares[0] : 1 - shares[0]) * (corner & 2 ? shares[1] : 1 - shares[1]) / 255;
        const uint8_t *texel =
            source->rgba + 4 * (size_t)(texels[1][corner >> 1] * source->width + texels[0][corner & 1]);
        for (int i = 0; i < 4 && weight > 0; i++) sum.at[i] += weight * texel[i];
    }
    return sum;
}

static color4 tint_at(const efk_tint *tint, double u, double v)
{
    const int column = u > 0.5, row = v > 0.5;
    const double across = 2 * u - column, down = 2 * v - row;
    color4 color;
    for (int i = 0; i < 4; i++)
        color.at[i] =
            (tint->at[row][column].at[i] * (1 - across) + tint->at[row][column + 1].at[i] * across) *
                (1 - down) +
            (tint->at[row + 1][column].at[i] * (1 - across) + tint->at[row + 1][column + 1].at[i] * across) *
                down;
    return color;
}

/* ---- Baking ---- */

static int frame_of_cell(const efk_recipe *recipe, int cell)
{
    const int count = recipe->columns * recipe->rows, frame = (cell + recipe->first_frame) % count;
    return recipe->goes_back && frame >= count / 2 ? count - 1 - frame : frame;
}

static void bake_pixels(const efk_recipe *recipe, const int cell_sides[2], const image *result)
{
    uint8_t *pixel = result->rgba;
    for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++) {
            const int frame = frame_of_cell(recipe, y / cell_sides[1] * recipe->columns + x / cell_sides[0]);
            const double column = x % cell_sides[0], row = y % cell_sides[1];
            const double at[2] = {(column + 0.5) / cell_sides[0], (row + 0.5) / cell_sides[1]};
            color4 color = sample_cell(&recipe->color, frame, at, recipe->is_pixelated);
            const color4 mask = sample_cell(&recipe->mask, frame, at, false);
            /* The outermost texels take the tint of the very edge, so that a clear edge is clear. */
            const color4 tint = recipe->has_tint ? tint_at(&recipe->tint, column / fmax(cell_sides[0] - 1, 1),
                                                           row / fmax(cell_sides[1] - 1, 1))
                                                 : WHITE;
            color.at[3] *= mask.at[0] * mask.at[3];
            for (int i = 0; i < 4; i++) *pixel++ = (uint8_t)(clamp(color.at[i] * tint.at[i], 0, 1) * 255 + 0.5);
            if (recipe->has_hard_alpha && pixel[-1]) pixel[-1] = 255;
        }
}

static double texels_across(const efk_cells *cells, int axis)
{
    return fmax(round(fabs(cells->size[axis]) * side_of(cells->source, axis)), 1);
}

static bool enlarges(const efk_recipe *recipe)
{
    return recipe->is_pixelated && recipe->color.source &&
           fmax(texels_across(&recipe->color, 0), texels_across(&recipe->color, 1)) <= MAX_PIXELATED_SIDE;
}

/* As fine as the sources, unless that would be far more than they hold, or much of what the import has left. */
static void choose_cell_sides(importer *imp, const efk_recipe *recipe, int cell_sides[2])
{
    const int counts[2] = {recipe->columns, recipe->rows};
    double sides[2];
    for (int axis = 0; axis < 2; axis++) {
        sides[axis] = fmax(texels_across(&recipe->color, axis) * (enlarges(recipe) ? PIXELATED_SCALE : 1),
                           texels_across(&recipe->mask, axis));
        sides[axis] = fmin(fmax(sides[axis], recipe->has_tint ? MIN_TINTED_SIDE : 1),
                           floor((double)MAX_IMAGE_SIDE / counts[axis]));
    }
    const double held =
        count_pixels(recipe->color.source) * (enlarges(recipe) ? PIXELATED_SCALE * PIXELATED_SCALE : 1) +
        count_pixels(recipe->mask.source);
    /* Under a mask's flipbook, every frame has the whole of the colour. */
    const double copies = recipe->mask.source ? 16 : 4;
    const double allowed =
        fmin(fmax(copies * held, SMALL_PIXELS), (double)(imp->baked_pixels.limit - imp->baked_pixels.used) / 6);
    const double scale = fmin(sqrt(allowed / (sides[0] * sides[1] * counts[0] * counts[1])), 1);
    if (scale < 0.7 && recipe->color.source) mote_efk_approximate(imp, EFK_SMALLER_TEXTURE);
    for (int axis = 0; axis < 2; axis++) cell_sides[axis] = (int)fmax(sides[axis] * scale, 1);
}

static bool changes_nothing(const efk_recipe *recipe)
{
    const efk_cells *cells = &recipe->color;
    if (recipe->mask.source || recipe->has_tint) return false;
    if (!cells->source) return true;
    for (int axis = 0; axis < 2; axis++)
        /* An artist gives a cell's size in whole pixels, even where the grid does not divide the image. */
        if (cells->start[axis] != 0 || cells->counts[axis] != (axis ? recipe->rows : recipe->columns) ||
            fabs(cells->size[axis] * cells->counts[axis] - 1) * side_of(cells->source, axis) > 2)
            return false;
    return recipe->first_frame == 0 && !enlarges(recipe) &&
           (!recipe->has_hard_alpha || mote_efk_is_opaque(cells->source));
}

static bool are_same_cells(const efk_cells *a, const efk_cells *b)
{
    for (int axis = 0; axis < 2; axis++)
        if (a->start[axis] != b->start[axis] || a->size[axis] != b->size[axis] ||
            a->counts[axis] != b->counts[axis])
            return false;
    return a->source == b->source && a->wrap == b->wrap;
}

static bool are_same(const efk_recipe *a, const efk_recipe *b)
{
    for (int i = 0; i < 36 && a->has_tint; i++)
        if (fabs(a->tint.at[i / 12][i / 4 % 3].at[i % 4] - b->tint.at[i / 12][i / 4 % 3].at[i % 4]) > 0.002)
            return false;
    return are_same_cells(&a->color, &b->color) && are_same_cells(&a->mask, &b->mask) &&
           a->columns == b->columns && a->rows == b->rows && a->first_frame == b->first_frame &&
           a->goes_back == b->goes_back && a->has_hard_alpha == b->has_hard_alpha &&
           a->is_pixelated == b->is_pixelated && a->has_tint == b->has_tint;
}

const image *mote_efk_bake_image(importer *imp, const efk_recipe *recipe)
{
    if (recipe->is_pixelated && recipe->color.source && !enlarges(recipe))
        mote_efk_approximate(imp, EFK_SMOOTH_FILTER);
    if (changes_nothing(recipe)) return recipe->color.source;
    for (baked_image *each = imp->baked_images; each; each = each->next)
        if (are_same(&each->recipe, recipe)) return &each->pixels;
    int sides[2];
    choose_cell_sides(imp, recipe, sides);
    baked_image *made = mote_import_alloc(imp, sizeof *made);
    if (!made || mote_new_image(imp, &imp->baked_pixels, (uint32_t)(sides[0] * recipe->columns),
                                (uint32_t)(sides[1] * recipe->rows), &made->pixels))
        return NULL;
    if (made->pixels.rgba) bake_pixels(recipe, sides, &made->pixels);
    made->recipe = *recipe;
    made->next = imp->baked_images;
    imp->baked_images = made;
    return &made->pixels;
}
