#include "import/effekseer/uv.h"

#include "import/curve.h"
#include "import/effekseer/fcurve.h"
#include "import/effekseer/timeline.h"

enum { ASSUMED_SIDE = 128 }; /* of an image that Effekseer cannot measure */

enum { PLAYS_ONCE, LOOPS, GOES_BACK };

static const char *const AXES[2] = {"X", "Y"};

efk_uv mote_efk_read_uv(importer *imp, const element *from, const image *source, const image *measured)
{
    static const char *const modes[] = {"UVDefault", "UVFixed", "UVAnimation", "UVScroll", "UVFCurve"};
    efk_uv uv = {.mode = (efk_uv_mode)read_choice(imp, from, "UV", EFK_UV_WHOLE, EFK_UV_FCURVE),
                 .texel = {1.0 / (measured ? measured->width : ASSUMED_SIDE),
                           1.0 / (measured ? measured->height : ASSUMED_SIDE)},
                 .cells = whole_image(source)};
    uv.cells.wrap = (efk_wrap)read_choice(imp, from, "Wrap", EFK_REPEAT, EFK_MIRROR);
    uv.xml = mote_efk_find(from, modes[uv.mode]);
    /* The main texture's flipbook has its grid one level down. */
    const element *grid =
        mote_efk_find(uv.xml, "AnimationParams") ? mote_efk_find(uv.xml, "AnimationParams") : uv.xml;
    for (int axis = 0; axis < 2 && (uv.mode == EFK_UV_FIXED || uv.mode == EFK_UV_FLIPBOOK); axis++) {
        uv.cells.start[axis] =
            mote_efk_number(imp, mote_efk_find(grid, "Start"), AXES[axis], 0) * uv.texel[axis];
        uv.cells.size[axis] = mote_efk_number(imp, mote_efk_find(grid, "Size"), AXES[axis], 0) * uv.texel[axis];
        if (uv.mode == EFK_UV_FLIPBOOK)
            uv.cells.counts[axis] = (int)clamp(mote_efk_int(imp, grid, axis ? "FrameCountY" : "FrameCountX", 1),
                                               1, MOTE_MAX_FLIPBOOK_SIDE / 2.0);
    }
    if (uv.mode == EFK_UV_FLIPBOOK && uv.cells.counts[0] * uv.cells.counts[1] == 1) uv.mode = EFK_UV_FIXED;
    return uv;
}

bool mote_efk_can_cut(const efk_uv *uv)
{
    return uv->mode <= EFK_UV_FLIPBOOK &&
           (uv->mode != EFK_UV_FIXED || (fabs(uv->cells.size[0]) <= 1.001 && fabs(uv->cells.size[1]) <= 1.001));
}

/* ---- Flipbooks ---- */

typedef struct playback {
    double fps; /* 0 holds the starting frame */
    int loop;
    int start, choices; /* it starts on one of so many frames from `start` */
} playback;

static playback read_playback(importer *imp, const efk_uv *uv)
{
    const element *xml =
        mote_efk_find(uv->xml, "AnimationParams") ? mote_efk_find(uv->xml, "AnimationParams") : uv->xml;
    const mote_range start = mote_efk_range(imp, xml, "StartSheet", 0);
    /* Effekseer rounds its random number down, and so never picks the greatest. */
    return (playback){mote_efk_bool(imp, xml, "FrameLength/Infinite", false)
                          ? 0
                          : ENGINE_FPS / fmax(mote_efk_int(imp, xml, "FrameLength/Value", 1), 1),
                      read_choice(imp, xml, "LoopType", PLAYS_ONCE, GOES_BACK), (int)clamp(start.min, 0, 1e6),
                      (int)clamp(start.max - start.min, 1, 1e6)};
}

bool mote_efk_play_together(importer *imp, const efk_uv *a, const efk_uv *b)
{
    const playback first = read_playback(imp, a), second = read_playback(imp, b);
    return a->cells.counts[0] * a->cells.counts[1] == b->cells.counts[0] * b->cells.counts[1] &&
           first.fps == second.fps && first.loop == second.loop && first.start == second.start &&
           first.choices == second.choices;
}

void mote_efk_put_flipbook(const efk_look *look, const efk_uv *uv, efk_recipe *recipe)
{
    const playback play = read_playback(look->imp, uv);
    recipe->goes_back = play.loop == GOES_BACK && play.fps > 0;
    recipe->columns = uv->cells.counts[0];
    recipe->rows = uv->cells.counts[1] * (recipe->goes_back ? 2 : 1);
    const int cells = recipe->columns * recipe->rows;
    int first = play.loop == PLAYS_ONCE ? (play.start < cells ? play.start : cells - 1) : play.start % cells;
    const bool loops = play.loop != PLAYS_ONCE && play.fps > 0;
    if (loops) {
        /* Mote's loop goes back to the frame that it started from. */
        recipe->first_frame = play.choices < cells - 1 ? first : 0;
        first = 0;
    }
    const int choices = play.choices < cells - first ? play.choices : cells - first;
    json_t *flipbook = mote_ensure_object(look->json, "flipbook");
    mote_put_number(flipbook, "columns", recipe->columns, 1);
    mote_put_number(flipbook, "rows", recipe->rows, 1);
    mote_put_number(flipbook, "first", first, 0);
    mote_put_number(flipbook, "fps", play.fps, 0);
    if (play.fps == 0) mote_put_number(flipbook, "frames", choices, cells - first);
    if (play.fps == 0 && choices > 1) mote_put(flipbook, "still", json_true());
    if (play.fps > 0 && !loops) mote_put(flipbook, "loop", json_false());
    if (choices > 1) mote_put(flipbook, "random_start", json_true());
    if (choices > 1 && play.fps > 0 && choices < cells - first - loops)
        mote_put_count(flipbook, "random_frames", choices);
    if (play.fps > 0 && mote_efk_int(look->imp, uv->xml, "FlipbookInterpolationType", 0) == 1)
        mote_put(flipbook, "blend", json_true());
}

/* ---- Transforms ---- */

/* One axis, in shares of the image. */
typedef struct axis_transform {
    mote_range start, size, scroll;
    double slide;
} axis_transform;

static double limited(double value)
{
    return clamp(value, -1e6, 1e6);
}

/* Mote flips an image after it has laid it, and Effekseer's geometry flips it before. */
static double flipped_start(double start, double size)
{
    return 1 - size - start;
}

static bool is_steady(const curve *values)
{
    for (size_t i = 1; i < values->count; i++)
        if (fabs(values->value[i].at[0] - values->value[0].at[0]) > 1e-5) return false;
    return true;
}

/* Only the main texture has curves. Another slides evenly from its first place to its last. */
static axis_transform follow_fcurves(const efk_look *look, const efk_uv *uv, int axis, bool is_main)
{
    const efk_timeline *timeline = &look->timeline;
    const efk_fcurve start = mote_efk_read_fcurve(look->imp, mote_efk_find(uv->xml, "Start"), AXES[axis], 0),
                     size = mote_efk_read_fcurve(look->imp, mote_efk_find(uv->xml, "Size"), AXES[axis], 0);
    const double texel = uv->texel[axis];
    if (start.count > 1 || size.count > 1) mote_efk_expect_lifetime(look);
    mote_efk_expect_equal_lives_for(look, &start);
    mote_efk_expect_equal_lives_for(look, &size);
    curve starts = {0}, sizes = {0};
    for (size_t i = 0; i < timeline->count; i++) {
        const double at = (mote_efk_fcurve_at(&start, timeline->age[i], timeline->life) +
                           range_mean(start.offset)) *
                          texel,
                     across = (mote_efk_fcurve_at(&size, timeline->age[i], timeline->life) +
                               range_mean(size.offset)) *
                              texel;
        mote_add_key(&starts, timeline->t[i], limited(look->flips[axis] ? flipped_start(at, across) : at));
        mote_add_key(&sizes, timeline->t[i], limited(across));
    }
    axis_transform transform = {range_around(starts.value[0].at[0], half_width(start.offset) * texel),
                                range_around(sizes.value[0].at[0], 0),
                                {0, 0},
                                0};
    if (is_steady(&starts) && is_steady(&sizes)) return transform;
    if (!is_main) {
        mote_import_warn(look->imp, "the F-curve that moves one of its further textures becomes an even slide");
        transform.slide = starts.value[starts.count - 1].at[0] - starts.value[0].at[0];
        return transform;
    }
    json_t *curves = mote_ensure_object(shading_of_look(look), "uv_over_life");
    if (!is_steady(&starts)) {
        mote_put_curve(curves, axis ? "v" : "u", &starts);
        transform.start = range_around(0, half_width(transform.start));
    }
    if (!is_steady(&sizes)) {
        mote_put_curve(curves, axis ? "v_tiling" : "u_tiling", &sizes);
        transform.size = (mote_range){1, 1};
    }
    return transform;
}

static axis_transform find_transform(const efk_look *look, const efk_uv *uv, int axis, bool is_main)
{
    if (uv->mode == EFK_UV_FCURVE) return follow_fcurves(look, uv, axis, is_main);
    axis_transform transform = {
        range_around(uv->cells.start[axis], 0), range_around(uv->cells.size[axis], 0), {0, 0}, 0};
    if (uv->mode == EFK_UV_SCROLL) {
        const double texel = uv->texel[axis];
        transform.start =
            range_scale(mote_efk_range(look->imp, mote_efk_find(uv->xml, "Start"), AXES[axis], 0), texel);
        transform.size =
            range_scale(mote_efk_range(look->imp, mote_efk_find(uv->xml, "Size"), AXES[axis], 0), texel);
        transform.scroll = range_scale(
            mote_efk_range(look->imp, mote_efk_find(uv->xml, "Speed"), AXES[axis], 0), texel * ENGINE_FPS);
    }
    if (!look->flips[axis]) return transform;
    transform.start = range_around(flipped_start(range_mean(transform.start), range_mean(transform.size)),
                                   half_width(transform.start));
    transform.scroll = range_scale(transform.scroll, -1);
    return transform;
}

static void put_pair(json_t *object, const char *key, double first, double second, double default_value)
{
    if (fabs(first - default_value) > 1e-6 || fabs(second - default_value) > 1e-6)
        mote_put(object, key, mote_new_pair(limited(first), limited(second)));
}

void mote_efk_put_uv(const efk_look *look, const efk_uv *uv, json_t *layer)
{
    const bool is_main = layer == shading_of_look(look);
    const axis_transform u = find_transform(look, uv, 0, is_main), v = find_transform(look, uv, 1, is_main);
    json_t *keys = mote_ensure_object(layer, "uv");
    put_pair(keys, "tiling", u.size.min, v.size.min, 1);
    put_pair(keys, "offset", u.start.min, v.start.min, 0);
    put_pair(keys, "scroll", u.scroll.min, v.scroll.min, 0);
    put_pair(keys, "slide", u.slide, v.slide, 0);
    put_pair(keys, "random_tiling", 2 * half_width(u.size), 2 * half_width(v.size), 0);
    put_pair(keys, "random_offset", 2 * half_width(u.start), 2 * half_width(v.start), 0);
    put_pair(keys, "random_scroll", 2 * half_width(u.scroll), 2 * half_width(v.scroll), 0);
    if (uv->cells.wrap != EFK_REPEAT &&
        (json_object_size(keys) || uv->mode == EFK_UV_FCURVE || look->is_model || look->is_tiled))
        mote_put_string(keys, "wrap", uv->cells.wrap == EFK_CLAMP ? "clamp" : "mirror");
}
