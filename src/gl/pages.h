/* The GPU's copies of the cells of fields. They lie in one integer texture, in pages that are all one size, so
 * that any cell fits wherever another has been. A page is one instance of a draw call, which can therefore take
 * any cells in any order. */
#ifndef MOTE_GL_PAGES_H
#define MOTE_GL_PAGES_H

#include "base/unique.h"
#include "gl/state.h"

/* A page has the first 16 bytes of each member, and then the next 8 of each. */
enum { PAGE_MEMBERS = 32, PAGE_TEXELS = PAGE_MEMBERS * 3 / 2 };

typedef struct gl_pages {
    GLuint texture;
    uint32_t columns, rows; /* of pages */
    mote_buffer links;      /* for each page, the next of its cell, or the next free one */
    uint32_t first_free, free_count;
    mote_unique cells;  /* watched */
    mote_buffer copies; /* one for each of those */
    mote_buffer staging;
    mote_buffer
        instances; /* of the latest list: each page's number times PAGE_MEMBERS, plus its members less 1 */
    uint32_t draws;
} gl_pages;

static inline size_t pages_of(const mote_field_cell *cell)
{
    return (mote_cell_count(cell) + PAGE_MEMBERS - 1) / PAGE_MEMBERS;
}

/* Uploads the list's cells that are new or changed, and fills `instances` for each field in turn. */
bool mote_gl_find_pages(mote_gl *gl, gl_state *state, const mote_draw_list *list);

/* Drops the copies of cells that are gone, and with the last of them the texture. */
void mote_gl_trim_pages(mote_gl *gl);

/* Counts a draw, and now and then trims. */
void mote_gl_age_pages(mote_gl *gl);

void mote_gl_free_pages(mote_gl *gl);

#endif
