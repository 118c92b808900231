#include "label/crowd.h"

/* A place is chosen with this much space around it, and is kept while it has half of that. */
#define GAP 1.0f

/* A box that moves down hides the one that it names. */
#define DOWNWARD_COST 3.0f

/* A box leaves a free place only for one that is this share of the way from home, less its own height. */
#define WORTH_MOVING 0.7f

typedef struct search {
    const mote_crowd *crowd;
    mote_area home;
    mote_area steps; /* those that take it no farther off the screen than its home is */
    mote_vec2 aim, best;
    float cost; /* squared, and of `best` once there is one */
    bool found;
} search;

mote_crowd mote_crowd_begin(mote_area screen, float tallest, mote_seat *seats)
{
    tallest += 2 * GAP;
    float bands_a_pixel = min_float(2 / tallest, CROWD_BANDS / (screen.top - screen.bottom));
    return (mote_crowd){.screen = screen, .tallest = tallest, .bands_a_pixel = bands_a_pixel, .spare = seats};
}

static int band_at(const mote_crowd *crowd, float y)
{
    return (int)clamp_float((y - crowd->screen.bottom) * crowd->bands_a_pixel, 0, CROWD_BANDS - 1);
}

static float squared_cost(mote_vec2 from, mote_vec2 to)
{
    float across = to.x - from.x, up = (to.y - from.y) * (to.y < from.y ? DOWNWARD_COST : 1);
    return across * across + up * up;
}

static bool is_free(const search *look, mote_vec2 step)
{
    const mote_area steps = look->steps, box = area_grown(area_moved(look->home, step), GAP / 2, GAP / 2);
    if (step.x < steps.left || step.x > steps.right || step.y < steps.bottom || step.y > steps.top)
        return false;
    const mote_seat *seat = look->crowd->bands[band_at(look->crowd, box.bottom)];
    for (; seat && seat->box.left < box.right; seat = seat->next)
        if (areas_meet(box, seat->box)) return false;
    return true;
}

static void try_gap(search *look, float left, float right, float y)
{
    if (left > right) return;
    mote_vec2 step = {clamp_float(look->aim.x, left, right), y};
    float cost = squared_cost(look->aim, step);
    if (cost >= look->cost) return;
    look->best = step;
    look->cost = cost;
    look->found = true;
}

/* Tries each gap along one level line. Returns how far on, upward for a `way` of 1 and downward for -1, the
 * next line that is worth trying lies. */
static float try_line(search *look, float y, float way)
{
    const mote_area box = area_grown(area_moved(look->home, (mote_vec2){0, y}), GAP, GAP);
    const float bottom = box.bottom + GAP / 4, top = box.top - GAP / 4;
    float free_from = look->steps.left, past_any = INFINITY, past_aim = INFINITY;
    for (const mote_seat *seat = look->crowd->bands[band_at(look->crowd, bottom)]; seat; seat = seat->next) {
        const mote_area *other = &seat->box;
        /* One comparison, since the processor could not guess the first of two. */
        if (min_float(other->top - bottom, top - other->bottom) <= 0) continue;
        float from = other->left - box.right, to = other->right - box.left;
        float past = way > 0 ? other->top - box.bottom : box.top - other->bottom;
        try_gap(look, free_from, min_float(from, look->steps.right), y);
        free_from = max_float(free_from, to);
        past_any = min_float(past_any, past);
        if (from < look->aim.x && look->aim.x < to) past_aim = min_float(past_aim, past);
    }
    try_gap(look, free_from, look->steps.right, y);
    return min_float(past_aim, max_float(past_any, (box.top - box.bottom) / 3));
}

/* Changes `step` to the free place nearest to `aim`, if there is one within `reach`. */
static bool find_nearest(search look, mote_vec2 aim, float reach, mote_vec2 *step)
{
    look.aim = aim;
    look.cost = reach * reach;
    for (int down = 0; down < 2; down++) {
        float way = down ? -1.0f : 1.0f, y = clamp_float(aim.y, look.steps.bottom, look.steps.top);
        while (y >= look.steps.bottom && y <= look.steps.top &&
               squared_cost(aim, (mote_vec2){aim.x, y}) < look.cost)
            y += way * try_line(&look, y, way);
    }
    if (look.found) *step = look.best;
    return look.found;
}

static bool choose_step(mote_crowd *crowd, mote_area home, mote_vec2 *step)
{
    const mote_area screen = crowd->screen;
    const mote_vec2 stay = {0, 0}, size = {home.right - home.left, home.top - home.bottom};
    const search look = {
        .crowd = crowd,
        .home = home,
        .steps = {min_float(screen.left - home.left, 0), min_float(screen.bottom - home.bottom, 0),
                  max_float(screen.right - home.right, 0), max_float(screen.top - home.top, 0)}};
    if (is_free(&look, stay)) {
        *step = stay;
        return true;
    }
    bool placed = is_free(&look, *step);
    if (crowd->too_large.y > 0 && size.x >= crowd->too_large.x && size.y >= crowd->too_large.y) return placed;
    if (!placed && (step->x != 0 || step->y != 0)) placed = find_nearest(look, *step, INFINITY, step);
    float reach = placed ? sqrtf(squared_cost(stay, *step)) * WORTH_MOVING - size.y : INFINITY;
    if (find_nearest(look, stay, max_float(reach, 0), step) || placed) return true;
    /* A little less, so that rounding does not tell boxes of one size apart. */
    crowd->too_large = (mote_vec2){size.x - GAP / 4, size.y - GAP / 4};
    return false;
}

bool mote_crowd_join(mote_crowd *crowd, mote_area home, mote_vec2 *step)
{
    if (!choose_step(crowd, home, step)) return false;
    mote_area box = area_moved(home, *step);
    int first = band_at(crowd, box.bottom - crowd->tallest), last = band_at(crowd, box.top);
    for (int band = first; band <= last && band < first + SEATS_FOR_A_BOX; band++) {
        mote_seat **link = &crowd->bands[band];
        while (*link && (*link)->box.left <= box.left) link = &(*link)->next;
        *crowd->spare = (mote_seat){box, *link};
        *link = crowd->spare++;
    }
    return true;
}
