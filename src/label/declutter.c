#include "label/declutter.h"

/* Hysteresis: a position is chosen with this much space around it, and kept while it has half of that. */
#define GAP 1.0f

/* A box fits between two rows that are this much too close, so that rounding does not shut it out. */
#define SQUEEZE (GAP / 4)

/* A label that moves down covers the thing that it names. */
#define DOWNWARD_COST 3.0f

/* A box leaves a free position only for one within this fraction of its offset, less its own height. */
#define WORTH_MOVING 0.7f

/* The whole rim of a large pile is about equally near. So after EXACT_CELLS, a search looks only in cells that
 * are within this fraction of the best distance so far (Arya and others, "An Optimal Algorithm for Approximate
 * Nearest Neighbor Searching", 1998). It must exceed WORTH_MOVING, or the next frame would move the box. */
#define WORTH_SEARCHING 0.8f
enum { EXACT_CELLS = 4 };

/* A box whose home is partly off the screen may stay as far off, within this many cells' heights of home. */
#define OVERHANG_REACH 3.0f

/* ---- The grid ---- */

/* A cell's side, in boxes of the mean size. */
#define CELL_SIDE 2.0

/* From the first column and row to the last, inclusive. */
typedef struct cell_range {
    int left, bottom, right, top;
} cell_range;

static mote_vec2 size_of(mote_area box)
{
    return (mote_vec2){box.right - box.left, box.top - box.bottom};
}

static mote_area area_intersection(mote_area a, mote_area b)
{
    return (mote_area){max_float(a.left, b.left), max_float(a.bottom, b.bottom), min_float(a.right, b.right),
                       min_float(a.top, b.top)};
}

/* By the float's exponent, and the first three bits of its fraction. */
static mote_height_class *class_of(mote_declutter *declutter, float height)
{
    uint32_t bits;
    height = clamp_float(height, 1, 4095);
    memcpy(&bits, &height, sizeof bits);
    return &declutter->classes[(bits >> 20) - (127 << 3)];
}

void mote_declutter_measure(mote_declutter *declutter, mote_area home)
{
    mote_height_class *similar = class_of(declutter, size_of(home).y);
    similar->height = max_float(similar->height, size_of(home).y);
    const mote_vec2 screen = size_of(declutter->screen);
    const double width = min_float(size_of(home).x, screen.x) + GAP,
                 height = min_float(size_of(home).y, screen.y) + GAP;
    declutter->count++;
    declutter->total_width += width;
    declutter->total_height += height;
    declutter->total_area += width * height;
}

static void choose_cell_size(mote_declutter *declutter)
{
    const mote_vec2 screen = size_of(declutter->screen);
    const double count = (double)declutter->count, most_cells = 4 * count + 1024;
    const double columns = screen.x * count / (CELL_SIDE * declutter->total_width),
                 rows = screen.y * count / (CELL_SIDE * declutter->total_height);
    const double scale = sqrt(fmin(most_cells / (columns * rows), 1));
    declutter->columns = (int)fmin(fmax(columns * scale, 1), most_cells);
    declutter->rows = (int)fmin(fmax(rows * scale, 1), most_cells);
    declutter->cell_size = (mote_vec2){screen.x / (float)declutter->columns, screen.y / (float)declutter->rows};
    declutter->cells_per_pixel = (mote_vec2){1 / declutter->cell_size.x, 1 / declutter->cell_size.y};
}

bool mote_declutter_begin(mote_declutter *declutter, mote_buffer *memory, const mote_allocator *allocator,
                          mote_error *error)
{
    choose_cell_size(declutter);
    const size_t cells = (size_t)declutter->columns * (size_t)declutter->rows, nodes = 2 * cells - 1;
    /* A box that is w by h cells is listed in at most (w + 2)(h + 2). */
    const double across = declutter->cells_per_pixel.x, up = declutter->cells_per_pixel.y;
    const size_t entries = (size_t)(declutter->total_area * across * up + 2 * declutter->total_width * across +
                                    2 * declutter->total_height * up) +
                           4 * declutter->count;
    size_t bytes = cells * sizeof(mote_placed_box *) + entries * sizeof(mote_placed_box) +
                   declutter->count * sizeof(mote_area);
    for (int i = 0; i < HEIGHT_CLASSES; i++)
        bytes += declutter->classes[i].height > 0 ? nodes * sizeof(float) : 0;
    declutter->cells = mote_buffer_reserve(memory, bytes, allocator, error);
    if (!declutter->cells) return false;

    for (size_t i = 0; i < cells; i++) declutter->cells[i] = NULL;
    declutter->spare = (mote_placed_box *)(declutter->cells + cells);
    declutter->obstacles = (mote_area *)(declutter->spare + entries);
    float *widths = (float *)(declutter->obstacles + declutter->count);
    for (int i = 0; i < HEIGHT_CLASSES; i++) {
        if (!(declutter->classes[i].height > 0)) continue;
        declutter->classes[i].too_wide = widths;
        for (size_t node = 0; node < nodes; node++) *widths++ = INFINITY;
    }
    return true;
}

/* The outermost cells include all that lies beyond the screen. */
static cell_range cells_under(const mote_declutter *declutter, mote_area box)
{
    const mote_vec2 scale = declutter->cells_per_pixel;
    const float last_column = (float)(declutter->columns - 1), last_row = (float)(declutter->rows - 1);
    box = area_translate(box, (mote_vec2){-declutter->screen.left, -declutter->screen.bottom});
    return (cell_range){(int)clamp_float(box.left * scale.x, 0, last_column),
                        (int)clamp_float(box.bottom * scale.y, 0, last_row),
                        (int)clamp_float(box.right * scale.x, 0, last_column),
                        (int)clamp_float(box.top * scale.y, 0, last_row)};
}

static mote_placed_box **cell_at(const mote_declutter *declutter, int column, int row)
{
    return &declutter->cells[column * declutter->rows + row];
}

static void add_box(mote_declutter *declutter, mote_area box)
{
    const cell_range range = cells_under(declutter, box);
    for (int column = range.left; column <= range.right; column++)
        for (int row = range.bottom; row <= range.top; row++) {
            mote_placed_box **cell = cell_at(declutter, column, row);
            MOTE_ASSERT((void *)declutter->spare < (void *)declutter->obstacles);
            *declutter->spare = (mote_placed_box){box, *cell, column == range.left, row == range.bottom};
            *cell = declutter->spare++;
        }
}

static bool is_free(const mote_declutter *declutter, mote_area box)
{
    box = area_expand(box, GAP / 2, GAP / 2);
    const cell_range range = cells_under(declutter, box);
    for (int column = range.left; column <= range.right; column++)
        for (int row = range.bottom; row <= range.top; row++)
            for (const mote_placed_box *entry = *cell_at(declutter, column, row); entry; entry = entry->next)
                if (areas_overlap(box, entry->box)) return false;
    return true;
}

/* ---- Searching. A position is that of a box's lower left corner. ---- */

typedef struct search {
    const mote_declutter *declutter;
    mote_vec2 home, size;
    float *too_wide;
    mote_area on_screen;   /* the positions that keep the box on the screen */
    mote_area overhanging; /* those that take it no farther off than its home is */
    bool overhangs;
    mote_vec2 aim, best;
    float cost;  /* squared, and of `best` once there is one */
    float limit; /* a cell that costs more is not searched */
    int cells_searched;
    bool found;
} search;

/* The search of one cell. An obstacle is the positions that one placed box rules out, less their boundary. */
typedef struct cell_search {
    mote_area cell, allowed;
    size_t obstacle_count;
    float slack; /* the width of the widest gap so far, which is negative if the box is too wide for all */
} cell_search;

static float squared_cost(mote_vec2 from, mote_vec2 to)
{
    float across = to.x - from.x, up = (to.y - from.y) * (to.y < from.y ? DOWNWARD_COST : 1);
    return across * across + up * up;
}

static float least_cost(mote_vec2 from, mote_area to)
{
    return squared_cost(
        from, (mote_vec2){clamp_float(from.x, to.left, to.right), clamp_float(from.y, to.bottom, to.top)});
}

static bool area_contains(mote_area outer, mote_area inner)
{
    return outer.left <= inner.left && inner.right <= outer.right && outer.bottom <= inner.bottom &&
           inner.top <= outer.top;
}

/* Lists the obstacles within `allowed`, by their left edges, and returns their number. */
static size_t list_obstacles(const search *query, mote_area allowed)
{
    const mote_vec2 reach = {query->size.x + GAP, query->size.y + GAP - SQUEEZE};
    const mote_area nearby = {allowed.left - GAP, allowed.bottom - GAP, allowed.right + reach.x,
                              allowed.top + reach.y};
    const cell_range range = cells_under(query->declutter, nearby);
    mote_area *obstacles = query->declutter->obstacles;
    size_t count = 0;
    for (int column = range.left; column <= range.right; column++)
        for (int row = range.bottom; row <= range.top; row++)
            for (const mote_placed_box *entry = *cell_at(query->declutter, column, row); entry;
                 entry = entry->next) {
                const bool listed =
                    (column > range.left && !entry->leftmost) || (row > range.bottom && !entry->lowest);
                const mote_area obstacle = {entry->box.left - reach.x, entry->box.bottom - reach.y,
                                            entry->box.right + GAP, entry->box.top + GAP};
                if (listed || !areas_overlap(obstacle, allowed)) continue;
                /* This keeps a box that spans many cells from listing all that it would cover. */
                if (area_contains(obstacle, area_expand(allowed, GAP, GAP))) {
                    obstacles[0] = obstacle;
                    return 1;
                }
                size_t at = count++;
                for (; at > 0 && obstacles[at - 1].left > obstacle.left; at--)
                    obstacles[at] = obstacles[at - 1];
                obstacles[at] = obstacle;
            }
    return count;
}

static void try_gap(search *query, cell_search *in, float left, float right, float y)
{
    if (left <= in->cell.right) in->slack = max_float(in->slack, right - left);
    if (left > right) return;
    const mote_vec2 position = {clamp_float(query->aim.x, left, right), y};
    const float cost = squared_cost(query->aim, position);
    if (cost > query->cost || (cost == query->cost && !(query->found && position.x < query->best.x))) return;
    query->best = position;
    query->cost = cost;
    query->found = true;
}

/* Tries the gaps along each horizontal line where an obstacle ends, from the aim's height upward or downward.
 */
static void sweep_lines(search *query, cell_search *in, bool down)
{
    const mote_area allowed = in->allowed, *obstacles = query->declutter->obstacles;
    float y = clamp_float(query->aim.y, allowed.bottom, allowed.top), placed_y = y;
    /* Until the box has fitted somewhere, go on past the best cost, to learn whether the cell is full. */
    while (y >= allowed.bottom && y <= allowed.top &&
           (in->slack < 0 || squared_cost(query->aim, (mote_vec2){query->aim.x, y}) <= query->cost)) {
        float free_from = allowed.left, above = INFINITY, below = -INFINITY;
        for (const mote_area *other = obstacles; other < obstacles + in->obstacle_count; other++) {
            /* One comparison, since the first of two would be an unpredictable branch. */
            if (min_float(other->top - y, y - other->bottom) <= 0) continue;
            try_gap(query, in, free_from, other->left, placed_y);
            free_from = max_float(free_from, other->right);
            above = min_float(above, other->top);
            below = max_float(below, other->bottom);
        }
        try_gap(query, in, free_from, allowed.right, placed_y);
        y = down ? below : above;
        placed_y = down ? max_float(y - SQUEEZE, query->overhanging.bottom) : y;
    }
}

static void search_cell(search *query, size_t node, mote_area cell, mote_area bounds)
{
    cell_search in = {.cell = cell, .allowed = area_intersection(cell, bounds), .slack = -INFINITY};
    in.obstacle_count = list_obstacles(query, in.allowed);
    if (query->aim.y <= in.allowed.top) sweep_lines(query, &in, false);
    if (query->aim.y > in.allowed.bottom) sweep_lines(query, &in, true);
    /* With a margin for rounding. */
    if (in.slack < 0) query->too_wide[node] = query->size.x + min_float(in.slack + GAP / 64, 0);
    const bool approximate = ++query->cells_searched >= EXACT_CELLS && query->found;
    query->limit = query->cost * (approximate ? WORTH_SEARCHING * WORTH_SEARCHING : 1);
}

/* A subtree. Nodes are numbered in pre-order. */
typedef struct subtree {
    size_t node;
    cell_range cells;
    mote_area area;
} subtree;

static void split_subtree(const mote_declutter *declutter, const subtree *whole, subtree halves[2])
{
    const cell_range cells = whole->cells;
    subtree *low = &halves[0], *high = &halves[1];
    *low = *high = *whole;
    if (cells.right - cells.left > cells.top - cells.bottom) {
        low->cells.right = (cells.left + cells.right) / 2;
        high->cells.left = low->cells.right + 1;
        low->area.right = high->area.left =
            declutter->screen.left + (float)high->cells.left * declutter->cell_size.x;
    } else {
        low->cells.top = (cells.bottom + cells.top) / 2;
        high->cells.bottom = low->cells.top + 1;
        low->area.top = high->area.bottom =
            declutter->screen.bottom + (float)high->cells.bottom * declutter->cell_size.y;
    }
    low->node += 1;
    high->node += 2 * (size_t)(low->cells.right - cells.left + 1) * (size_t)(low->cells.top - cells.bottom + 1);
}

static bool may_overhang(const search *query, mote_area area)
{
    const float reach = OVERHANG_REACH * max_float(query->declutter->cell_size.y, query->size.y);
    return query->overhangs && least_cost(query->home, area) < reach * reach &&
           !area_contains(query->on_screen, area_intersection(area, query->overhanging));
}

static void search_subtree(search *query, const subtree *tree)
{
    /* `too_wide` says nothing about positions off the screen. */
    const bool overhang = may_overhang(query, tree->area);
    if (!overhang && query->size.x >= query->too_wide[tree->node]) return;
    if (tree->cells.left == tree->cells.right && tree->cells.bottom == tree->cells.top) {
        search_cell(query, tree->node, tree->area, overhang ? query->overhanging : query->on_screen);
        return;
    }
    subtree halves[2];
    split_subtree(query->declutter, tree, halves);
    const float costs[2] = {least_cost(query->aim, halves[0].area), least_cost(query->aim, halves[1].area)};
    const int nearer = costs[1] < costs[0];
    if (costs[nearer] <= query->limit) search_subtree(query, &halves[nearer]);
    if (costs[!nearer] <= query->limit) search_subtree(query, &halves[!nearer]);
    query->too_wide[tree->node] = max_float(query->too_wide[halves[0].node], query->too_wide[halves[1].node]);
}

/* Sets `step` to the free offset nearest to the offset `aim`, if there is one within `reach`. */
static bool find_nearest(search query, mote_vec2 aim, float reach, mote_vec2 *step)
{
    query.aim = (mote_vec2){query.home.x + aim.x, query.home.y + aim.y};
    query.limit = query.cost = reach * reach;
    const subtree root = {.cells = {0, 0, query.declutter->columns - 1, query.declutter->rows - 1},
                          .area = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    search_subtree(&query, &root);
    if (query.found) *step = (mote_vec2){query.best.x - query.home.x, query.best.y - query.home.y};
    return query.found;
}

/* The positions that keep a box of `size` on the screen. */
static mote_area positions_within(mote_area screen, mote_vec2 size)
{
    return (mote_area){screen.left, screen.bottom, screen.right - size.x, screen.top - size.y};
}

static bool choose_step(mote_declutter *declutter, mote_area home, mote_vec2 *step)
{
    const mote_vec2 stay = {0, 0}, size = size_of(home);
    if (is_free(declutter, home)) {
        *step = stay;
        return true;
    }
    const mote_area corner = {home.left, home.bottom, home.left, home.bottom};
    const mote_area steps = area_translate(area_union(positions_within(declutter->screen, size), corner),
                                           (mote_vec2){-home.left, -home.bottom});
    const bool moved = step->x != 0 || step->y != 0;
    bool placed = moved && area_contains(steps, (mote_area){step->x, step->y, step->x, step->y}) &&
                  is_free(declutter, area_translate(home, *step));

    const mote_height_class *similar = class_of(declutter, size.y);
    search query = {.declutter = declutter,
                    .home = {home.left, home.bottom},
                    .size = {size.x, similar->height},
                    .too_wide = similar->too_wide};
    query.on_screen = positions_within(declutter->screen, query.size);
    query.overhanging = area_union(query.on_screen, corner);
    query.overhangs = !area_contains(query.on_screen, corner);
    if (!placed && moved) placed = find_nearest(query, *step, INFINITY, step);
    const float reach = placed ? sqrtf(squared_cost(stay, *step)) * WORTH_MOVING - size.y : INFINITY;
    return (reach > 0 && find_nearest(query, stay, reach, step)) || placed;
}

bool mote_declutter_place(mote_declutter *declutter, mote_area home, mote_vec2 *step)
{
    if (!choose_step(declutter, home, step)) return false;
    add_box(declutter, area_translate(home, *step));
    return true;
}
