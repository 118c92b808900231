#include "label/atlas.h"

#include "effect/texture.h"
#include "label/distance.h"
#include "label/font.h"

/* A page holds about 130 Chinese characters: few enough that a new texture for it is no hitch. */
enum { PAGE_HEIGHT = 512, PAGE_BYTES = PAGE_WIDTH * PAGE_HEIGHT };

/* With this many, the one that has gone unused the longest is wiped, unless this round has used them all. */
enum { ENOUGH_PAGES = 24 };

/* Tiles are laid from left to right, in rows. */
typedef struct page {
    uint8_t *texels;
    int row_top, row_bottom, row_end;
    uint32_t edition;
    uint64_t last_round;
    mote_texture *texture; /* NULL while it would be out of date */
} page;

typedef struct glyph_key {
    uint64_t font, character;
} glyph_key;

static size_t page_count(const mote_atlas *atlas)
{
    return atlas->pages.size / sizeof(page);
}

static page *page_at(const mote_atlas *atlas, size_t index)
{
    return (page *)atlas->pages.data + index;
}

static void outdate(page *changed)
{
    mote_texture_release(changed->texture);
    changed->texture = NULL;
}

static bool open_another_page(mote_atlas *atlas, mote_error *error)
{
    size_t count = page_count(atlas), oldest = 0;
    for (size_t i = 1; i < count; i++)
        if (page_at(atlas, i)->last_round < page_at(atlas, oldest)->last_round) oldest = i;
    if (count < ENOUGH_PAGES || page_at(atlas, oldest)->last_round == atlas->round) {
        page *added = mote_buffer_reserve(&atlas->pages, sizeof *added, atlas->allocator, error);
        if (!added) return false;
        *added = (page){.texels = mote_allocate(atlas->allocator, PAGE_BYTES, error)};
        if (!added->texels) return false;
        atlas->pages.size += sizeof *added;
        oldest = count;
    }
    page *wiped = page_at(atlas, oldest);
    outdate(wiped);
    *wiped = (page){.texels = memset(wiped->texels, 0, PAGE_BYTES), .edition = wiped->edition + 1};
    atlas->open_page = (uint32_t)oldest;
    return true;
}

static bool take_room(page *open, mote_tile *tile)
{
    bool new_row = open->row_end + tile->width > PAGE_WIDTH;
    int x = new_row ? 0 : open->row_end, y = new_row ? open->row_bottom : open->row_top;
    if (y + tile->height > PAGE_HEIGHT) return false;
    open->row_top = y;
    open->row_end = x + tile->width;
    if (open->row_bottom < y + tile->height) open->row_bottom = y + tile->height;
    tile->x = (uint16_t)x;
    tile->y = (uint16_t)y;
    return true;
}

static void draw_disc(uint8_t *coverage, int side)
{
    float radius = (float)side / 2;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            float away = vec_length((mote_vec3){(float)x + 0.5f - radius, (float)y + 0.5f - radius, 0});
            coverage[y * side + x] = (uint8_t)(255 * clamp_float(radius + 0.5f - away, 0, 1));
        }
}

static bool make_tile(mote_atlas *atlas, const mote_letter *letter, mote_tile *made, mote_error *error)
{
    mote_glyph glyph = {.width = 4 * DISC_RADIUS, .height = 4 * DISC_RADIUS};
    if (letter->character != DISC_CHARACTER) mote_font_measure(letter->font, letter->character, &glyph);
    uint8_t *coverage = mote_buffer_reserve(&atlas->coverage, (size_t)glyph.width * (size_t)glyph.height,
                                            atlas->allocator, error);
    if (!coverage) return false;
    if (letter->character == DISC_CHARACTER)
        draw_disc(coverage, glyph.width);
    else
        mote_font_draw(letter->font, letter->character, coverage);

    mote_tile tile = {.width = (uint16_t)distance_side(glyph.width),
                      .height = (uint16_t)distance_side(glyph.height)};
    while (page_count(atlas) == 0 || !take_room(page_at(atlas, atlas->open_page), &tile))
        if (!open_another_page(atlas, error)) return false;
    page *open = page_at(atlas, atlas->open_page);
    outdate(open);
    if (!mote_find_distances(coverage, glyph.width, glyph.height, open->texels + tile.y * PAGE_WIDTH + tile.x,
                             PAGE_WIDTH, &atlas->scratch, atlas->allocator, error))
        return false;
    tile.page = atlas->open_page;
    tile.edition = open->edition;
    *made = tile;
    return true;
}

/* So that no other font can take its address. */
static bool keep_font(mote_atlas *atlas, mote_font *font, mote_error *error)
{
    uint32_t known = atlas->fonts.count, position;
    if (!font) return true;
    if (!mote_unique_add(&atlas->fonts, &font, sizeof(void *), &position, atlas->allocator, error))
        return false;
    if (position == known) mote_font_retain(font);
    return true;
}

bool mote_atlas_find(mote_atlas *atlas, const mote_letter *letter, mote_tile *tile, mote_error *error)
{
    const glyph_key key = {(uintptr_t)letter->font, letter->character};
    uint32_t index;
    if (!mote_unique_find(&atlas->keys, &key, sizeof key, &index)) {
        mote_tile *added = mote_buffer_reserve(&atlas->tiles, sizeof *added, atlas->allocator, error);
        if (!added || !keep_font(atlas, letter->font, error) ||
            !mote_unique_add(&atlas->keys, &key, sizeof key, &index, atlas->allocator, error))
            return false;
        *added = (mote_tile){0};
        atlas->tiles.size += sizeof *added;
    }
    mote_tile *known = (mote_tile *)atlas->tiles.data + index;
    bool gone = known->edition == 0 || known->edition != page_at(atlas, known->page)->edition;
    if (gone && !make_tile(atlas, letter, known, error)) return false;
    page_at(atlas, known->page)->last_round = atlas->round;
    *tile = *known;
    return true;
}

mote_texture *mote_atlas_texture(mote_atlas *atlas, uint32_t index, mote_error *error)
{
    page *wanted = page_at(atlas, index);
    if (wanted->texture) return wanted->texture;
    /* Direct3D 9 devices may take no texture that is more than eight times as wide as it is high. */
    int height = PAGE_WIDTH / 8;
    while (height < wanted->row_bottom) height *= 2;
    wanted->texture =
        mote_texture_from_alpha(wanted->texels, PAGE_WIDTH, height, atlas->texture_allocator, error);
    return wanted->texture;
}

static mote_font *font_at(const mote_atlas *atlas, size_t index)
{
    return ((mote_font **)atlas->fonts.values.data)[index];
}

void mote_atlas_begin_round(mote_atlas *atlas)
{
    atlas->round++;
    /* The file of a font that the game has let go of is larger than the glyphs that must be made again. */
    for (size_t i = 0; i < atlas->fonts.count; i++)
        if (refcount_add(&font_at(atlas, i)->owners, 0) == 1) mote_atlas_free(atlas);
}

void mote_atlas_free(mote_atlas *atlas)
{
    const mote_allocator *allocator = atlas->allocator;
    for (size_t i = 0; i < atlas->fonts.count; i++) mote_font_release(font_at(atlas, i));
    for (size_t i = 0; i < page_count(atlas); i++) {
        outdate(page_at(atlas, i));
        mote_free(allocator, page_at(atlas, i)->texels, PAGE_BYTES);
    }
    mote_unique_free(&atlas->keys, allocator);
    mote_unique_free(&atlas->fonts, allocator);
    mote_buffer_free(&atlas->tiles, allocator);
    mote_buffer_free(&atlas->pages, allocator);
    mote_buffer_free(&atlas->coverage, allocator);
    mote_buffer_free(&atlas->scratch, allocator);
}
