#include "gl/backend.h"

enum {
    PAGE_BYTES = PAGE_TEXELS * 16,
    MOST_COLUMNS = 128,
    /* Once the texture is this large, cells that are out of view make way for those in it. */
    AMPLE_PAGES = (64 << 20) / PAGE_BYTES,
    DRAWS_A_TRIM = 64
};

typedef struct cell_copy {
    mote_field_cell *cell;
    uint32_t revision, drawn; /* the latest draw that had it */
    uint32_t first, count;    /* of its pages; none until it is uploaded */
} cell_copy;

static void give_back(gl_pages *pages, cell_copy *copy)
{
    if (copy->count == 0) return;
    uint32_t *links = pages->links.data, last = copy->first;
    for (uint32_t i = 1; i < copy->count; i++) last = links[last];
    links[last] = pages->first_free;
    pages->first_free = copy->first;
    pages->free_count += copy->count;
    copy->count = 0;
}

static void drop_copies(mote_gl *gl, bool unseen_too)
{
    gl_pages *pages = &gl->pages;
    cell_copy *copies = pages->copies.data;
    size_t kept = 0;
    for (size_t i = 0; i < pages->cells.count; i++) {
        if (mote_cell_is_gone(copies[i].cell) || (unseen_too && copies[i].drawn != pages->draws)) {
            give_back(pages, &copies[i]);
            mote_cell_unwatch(copies[i].cell);
        } else {
            copies[kept++] = copies[i];
        }
    }
    if (kept == pages->cells.count) return;
    pages->copies.size = kept * sizeof *copies;
    mote_unique_reset(&pages->cells);
    /* It keeps its memory, so this cannot fail. */
    for (uint32_t i = 0, position; i < kept; i++)
        mote_unique_add(&pages->cells, &copies[i].cell, sizeof(void *), &position, &gl->def.allocator, NULL);
}

static cell_copy *find_copy(mote_gl *gl, mote_field_cell *cell)
{
    gl_pages *pages = &gl->pages;
    uint32_t known = pages->cells.count, position;
    if (!mote_buffer_reserve(&pages->copies, sizeof(cell_copy), &gl->def.allocator, &gl->error) ||
        !mote_unique_add(&pages->cells, &cell, sizeof(void *), &position, &gl->def.allocator, &gl->error))
        return NULL;
    cell_copy *copy = (cell_copy *)pages->copies.data + position;
    if (position < known) return copy;
    mote_cell_watch(cell);
    pages->copies.size += sizeof *copy;
    *copy = (cell_copy){.cell = cell};
    return copy;
}

/* How many pages a list's cells take, and how many of those are yet to be uploaded. */
typedef struct need {
    size_t all, missing;
} need;

static bool find_need(mote_gl *gl, const mote_draw_list *list, need *found)
{
    *found = (need){0};
    for (const mote_field_batch *field = list->fields; field < list->fields + list->field_count; field++)
        for (size_t i = 0; i < field->cell_count; i++) {
            cell_copy *copy = find_copy(gl, field->cells[i]);
            if (!copy) return false;
            /* The instances of one effect share its cells. */
            if (copy->drawn == gl->pages.draws) continue;
            copy->drawn = gl->pages.draws;
            if (copy->revision != mote_cell_revision(copy->cell)) give_back(&gl->pages, copy);
            found->all += pages_of(copy->cell);
            found->missing += pages_of(copy->cell) - copy->count;
        }
    return true;
}

static size_t most_columns(const gl_api *api)
{
    return min_size((size_t)api->max_texture_side / PAGE_TEXELS, MOST_COLUMNS);
}

/* The new texture starts empty: OpenGL ES cannot copy to it without a framebuffer, and the cells in view are
 * all at hand. */
static bool grow(mote_gl *gl, gl_state *state, size_t count)
{
    gl_pages *pages = &gl->pages;
    size_t columns = min_size(count, most_columns(&gl->api)), rows = round_up(count, columns) / columns;
    for (size_t i = 0; i < pages->cells.count; i++) ((cell_copy *)pages->copies.data)[i].count = 0;
    pages->links.size = gl->stats.field_bytes = pages->columns = pages->rows = pages->free_count = 0;
    uint32_t *links =
        mote_buffer_push(&pages->links, columns * rows * sizeof *links, &gl->def.allocator, &gl->error);
    if (!links) return false;
    mote_gl_take_error(&gl->api);
    if (!pages->texture) pages->texture = mote_gl_new_texture(state, GL_NEAREST, GL_NEAREST);
    mote_gl_use_texture(state, STYLE_UNIT, pages->texture);
    mote_gl_borrow_unpacking(state);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, (GLsizei)columns * PAGE_TEXELS, (GLsizei)rows, 0,
                       GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    if (!mote_gl_check(&gl->api, "making room for fields", &gl->error)) return false;
    pages->columns = (uint32_t)columns;
    pages->rows = (uint32_t)rows;
    pages->first_free = 0;
    pages->free_count = pages->columns * pages->rows;
    for (uint32_t i = 0; i < pages->free_count; i++) links[i] = i + 1;
    gl->stats.field_bytes = columns * rows * PAGE_BYTES;
    return true;
}

static bool make_room(mote_gl *gl, gl_state *state, need wanted)
{
    gl_pages *pages = &gl->pages;
    size_t room = (size_t)pages->columns * pages->rows;
    size_t most = most_columns(&gl->api) * (size_t)gl->api.max_texture_side;
    if (wanted.all > most)
        return FAIL(
            &gl->error, MOTE_ERROR_LIMIT,
            "the fields in view need room for %zu members, and this GPU has it for %zu: give them a range",
            wanted.all * PAGE_MEMBERS, most * PAGE_MEMBERS);
    size_t snug = min_size(wanted.all + wanted.all / 8, most);
    bool ample = room >= max_size(snug, min_size(AMPLE_PAGES, most));
    if (wanted.missing > pages->free_count) drop_copies(gl, ample);
    return wanted.missing <= pages->free_count || grow(gl, state, min_size(max_size(snug, 2 * room), most));
}

/* Pages that follow each other in a row go up in one call. */
typedef struct upload {
    mote_gl *gl;
    gl_state *state;
    uint32_t first, count;
} upload;

static void flush(upload *run)
{
    const gl_pages *pages = &run->gl->pages;
    if (run->count == 0) return;
    mote_gl_use_texture(run->state, STYLE_UNIT, pages->texture);
    mote_gl_borrow_unpacking(run->state);
    run->gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(run->first % pages->columns * PAGE_TEXELS),
                               (GLint)(run->first / pages->columns), (GLsizei)run->count * PAGE_TEXELS, 1,
                               GL_RGBA_INTEGER, GL_UNSIGNED_INT, pages->staging.data);
    run->count = 0;
}

static void write_page(upload *run, uint32_t page, const mote_cell_member *members, size_t count)
{
    enum { HEAD = offsetof(mote_cell_member, color), TAIL = offsetof(mote_cell_member, serial) - HEAD };
    if (page != run->first + run->count || page % run->gl->pages.columns == 0) flush(run);
    if (run->count == 0) run->first = page;
    char *heads = (char *)run->gl->pages.staging.data + (size_t)run->count++ * PAGE_BYTES;
    memset(heads, 0, PAGE_BYTES);
    for (size_t i = 0; i < count; i++) {
        memcpy(heads + i * HEAD, &members[i], HEAD);
        memcpy(heads + (size_t)PAGE_MEMBERS * HEAD + i * TAIL, (const char *)&members[i] + HEAD, TAIL);
    }
}

static bool add_cell(upload *run, mote_field_cell *cell)
{
    mote_gl *gl = run->gl;
    gl_pages *pages = &gl->pages;
    const size_t members = mote_cell_count(cell);
    cell_copy *copy = find_copy(gl, cell);
    uint32_t *instances =
        mote_buffer_push(&pages->instances, pages_of(cell) * sizeof *instances, &gl->def.allocator, &gl->error);
    if (!copy || !instances) return false;
    bool is_new = copy->count == 0;
    uint32_t page = is_new ? pages->first_free : copy->first;
    *copy = (cell_copy){cell, mote_cell_revision(cell), pages->draws, page, (uint32_t)pages_of(cell)};
    for (size_t done = 0; done < members; done += PAGE_MEMBERS) {
        uint32_t count = (uint32_t)min_size(members - done, PAGE_MEMBERS);
        if (is_new) write_page(run, page, mote_cell_members(cell) + done, count);
        *instances++ = page * PAGE_MEMBERS + count - 1;
        page = ((const uint32_t *)pages->links.data)[page];
    }
    if (!is_new) return true;
    pages->first_free = page;
    pages->free_count -= copy->count;
    return true;
}

bool mote_gl_find_pages(mote_gl *gl, gl_state *state, const mote_draw_list *list)
{
    gl_pages *pages = &gl->pages;
    need wanted;
    if (!find_need(gl, list, &wanted) || !make_room(gl, state, wanted) ||
        !mote_buffer_reserve(&pages->staging, (size_t)pages->columns * PAGE_BYTES, &gl->def.allocator,
                             &gl->error))
        return false;
    pages->instances.size = 0;
    upload run = {.gl = gl, .state = state};
    bool good = true;
    for (const mote_field_batch *field = list->fields; field < list->fields + list->field_count; field++)
        for (size_t i = 0; good && i < field->cell_count; i++) good = add_cell(&run, field->cells[i]);
    flush(&run);
    return good;
}

void mote_gl_trim_pages(mote_gl *gl)
{
    drop_copies(gl, false);
    if (gl->pages.cells.count == 0) mote_gl_free_pages(gl);
}

void mote_gl_age_pages(mote_gl *gl)
{
    if (gl->pages.draws % DRAWS_A_TRIM == DRAWS_A_TRIM - 1) mote_gl_trim_pages(gl);
    /* 0 is that of a copy that no draw has had. */
    gl->pages.draws = gl->pages.draws % UINT32_MAX + 1;
}

void mote_gl_free_pages(mote_gl *gl)
{
    gl_pages *pages = &gl->pages;
    const mote_allocator *allocator = &gl->def.allocator;
    for (size_t i = 0; i < pages->cells.count; i++)
        mote_cell_unwatch(((cell_copy *)pages->copies.data)[i].cell);
    if (pages->texture) gl->api.DeleteTextures(1, &pages->texture);
    mote_unique_free(&pages->cells, allocator);
    mote_buffer_free(&pages->copies, allocator);
    mote_buffer_free(&pages->links, allocator);
    mote_buffer_free(&pages->staging, allocator);
    mote_buffer_free(&pages->instances, allocator);
    *pages = (gl_pages){0};
    gl->stats.field_bytes = 0;
}
