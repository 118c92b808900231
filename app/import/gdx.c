/* libGDX's 2D ParticleEmitter. Its times are in milliseconds. */
#include "import/formats.h"
#include "import/gdx_value.h"
#include "import/textures.h"

typedef struct gdx {
    job *work;
    const gdx_emitter *from;
    const gdx_value *values;
    json_t *to;
    double scale;
    mote_range life; /* seconds */
} gdx;

static void factor_value(const gdx *state, gdx_section section, product *to)
{
    gdx_product(&state->values[section], to);
    if (!to->exact)
        caution(state->work,
                "%s: each particle draws one value, not a low and a high one; the mean is the same",
                GDX_SECTION_NAMES[section]);
}

/* For a value that libGDX draws once for each run of the emitter. */
static double mean_of_runs(const gdx *state, gdx_section section, mote_range range)
{
    if (reach_of(range) != 0)
        caution(state->work, "%s varies as the emitter runs; its mean is used", GDX_SECTION_NAMES[section]);
    return middle_of(range);
}

static void keep_positive(curve *values)
{
    for (size_t each = 0; each < values->count; each++)
        values->value[each].at[0] = fmax(values->value[each].at[0], 0);
}

/* ---- Births ---- */

static void find_life(gdx *state)
{
    const gdx_value *life = &state->values[GDX_LIFE];
    state->life = times(clamped(gdx_overall(life), 0, HUGE_VAL), 0.001);
    if (!gdx_is_level(life))
        caution(state->work,
                "Life: Mote has no timeline for it; lives have the same mean and spread throughout");
    else if (reach_of(state->life) > 0 && !life->independent)
        caution(state->work, "Life is drawn for each particle, not once for each run");
    if (!is_zero(gdx_overall(&state->values[GDX_LIFE_OFFSET])))
        caution(state->work, "Life Offset is ignored: particles are born at age 0");
}

/* A continuous emitter waits out its delay again before each run. */
static void pause_between_runs(curve *rate, double run, double delay)
{
    if (rate->count == 0) {
        add_key(rate, 0, 1);
        add_key(rate, 1, 1);
    }
    for (size_t each = 0; each < rate->count; each++) rate->t[each] *= run / (run + delay);
    add_key(rate, run / (run + delay), 0);
    add_key(rate, 1, 0);
}

static void put_schedule(const gdx *state, double rate, curve *over_run, double run, double delay)
{
    const bool continuous = state->from->continuous;
    put_number(state->to, "rate", rate, 0);
    if (continuous && delay > 0) pause_between_runs(over_run, run, delay);
    keep_positive(over_run);
    put_curve(state->to, "rate_over_time", over_run);
    if (continuous && !json_object_get(state->to, "rate_over_time")) return;
    put_number(state->to, "duration", run + (continuous ? delay : 0), 0);
    if (continuous) put(state->to, "loop", json_true());
}

static void put_births(const gdx *state)
{
    const gdx_emitter *from = state->from;
    const double most = trunc(from->most), least = fmin(trunc(from->least), most),
                 life = middle_of(state->life);
    if (most < 1 || life == 0) return;
    const double delay = fmax(mean_of_runs(state, GDX_DELAY, state->values[GDX_DELAY].low) / 1000, 0);
    const double given = mean_of_runs(state, GDX_DURATION, state->values[GDX_DURATION].low) / 1000;
    const double run = fmax(given, 1 / ENGINE_FPS);
    product emission;
    gdx_product(&state->values[GDX_EMISSION], &emission);
    if (given <= 0) {
        emission.draw = gdx_at(&state->values[GDX_EMISSION], 1);
        emission.over_time.count = 0;
    }
    const bool runs = given > 0 || from->continuous;
    double rate = runs ? fmax(mean_of_runs(state, GDX_EMISSION, emission.draw), 0) : 0;

    /* Where the rate cannot hold the least count, each death is made up for at once. */
    const bool topped_up = least >= 1 && rate * life <= least && (from->continuous || run > state->life.min);
    if (topped_up) {
        rate = least * ENGINE_FPS;
        emission.over_time.count = 0;
    }
    if (rate > 0) put_schedule(state, rate, &emission.over_time, run, delay);
    put_number(state->to, "delay", delay, 0);
    if (least >= 1 && !topped_up && json_object_get(state->to, "loop"))
        caution(state->work, "Count: the least count is ignored");
    else if (least >= 1 || rate == 0)
        add_burst(state->to, runs ? fmax(least, 1) : 1);
    if (rate > 0) put_count(state->to, "max_particles", topped_up ? least : most);
}

/* ---- Places ---- */

static void put_ellipse(const gdx *state, double width, double height)
{
    json_t *shape = part(state->to, "shape");
    const double longer = fmax(fabs(width), fabs(height));
    put_text(shape, "type", "disc");
    put_number(shape, "radius", longer / 2, 1);
    put_vector(shape, "axis", 0, 0, 1);
    if (width != height) put_vector(shape, "scale", fabs(width) / longer, fabs(height) / longer, 1);
    if (!state->from->edges) return;
    put(shape, "surface", json_true());
    /* libGDX's "top" is the half below the X axis. */
    const int side = state->from->side;
    if (side != GDX_BOTH)
        put(shape, "arc", side == GDX_TOP ? json_pack("[ii]", 181, 360) : json_pack("[ii]", 0, 179));
}

static void put_shape(const gdx *state)
{
    const mote_range x = times(state->values[GDX_X_OFFSET].low, state->scale);
    const mote_range y = times(state->values[GDX_Y_OFFSET].low, state->scale);
    put_vector(state->to, "position", middle_of(x), middle_of(y), 0);
    double size[2] = {0, 0};
    for (gdx_section each = GDX_SPAWN_WIDTH; each <= GDX_SPAWN_HEIGHT && state->from->shape != GDX_POINT;
         each++)
        size[each - GDX_SPAWN_WIDTH] =
            mean_of_runs(state, each, gdx_overall(&state->values[each])) * state->scale;

    if (state->from->shape == GDX_LINE && (size[0] != 0 || size[1] != 0)) {
        put(state->to, "shape",
            json_pack("{ss so so}", "type", "line", "from", vector_of(0, 0, 0), "to",
                      vector_of(size[0], size[1], 0)));
    } else if (state->from->shape == GDX_ELLIPSE && size[0] != 0 && size[1] != 0) {
        put_ellipse(state, size[0], size[1]);
    } else {
        const double half = state->from->shape == GDX_SQUARE ? 0.5 : 0;
        put_rectangle(state->to, hypot(reach_of(x), size[0] * half), hypot(reach_of(y), size[1] * half));
        return;
    }
    if (reach_of(x) > 0 || reach_of(y) > 0)
        caution(state->work, "X Offset and Y Offset: with this shape, their means are used");
}

/* ---- Motion ---- */

/* A force of `strength` times (offset + factor * scaling). */
static void add_term(const gdx *state, const char *type, int axis, mote_range strength, const gdx_value *value,
                     double offset, double factor)
{
    json_t *force = add_force(state->to, type, strength);
    if (!force) return;
    put_vector(force, "axis", axis == 0, axis == 1, axis == 2);
    curve over_life;
    gdx_curve(value, offset, factor, &over_life);
    put_curve(force, "over_life", &over_life);
}

/* Writes the part of the value that changes as forces, exactly, and returns the part that does not. */
static mote_range add_changing_part(const gdx *state, const char *type, int axis, const gdx_value *value,
                                    double scale)
{
    const mote_range low = times(value->low, scale), high = times(value->high, scale);
    if (gdx_is_level(value)) return times(gdx_at(value, 0), scale);
    if (value->relative || reach_of(low) == 0) {
        add_term(state, type, axis, value->relative ? high : sum_of(high, times(low, -1)), value, 0, 1);
        return low;
    }
    const bool fixed_high = reach_of(high) == 0;
    add_term(state, type, axis, fixed_high ? sum_of(low, times(high, -1)) : low, value, 1, -1);
    if (fixed_high) return high;
    add_term(state, type, axis, high, value, 0, 1);
    return (mote_range){0, 0};
}

/* Births on the rim of an ellipse fly outward, unless the angle has a timeline. */
static bool flies_outward(const gdx *state)
{
    return json_object_get(json_object_get(state->to, "shape"), "surface") &&
           state->values[GDX_ANGLE].count <= 1;
}

static void put_motion(const gdx *state)
{
    /* Wind and gravity are speeds, and act only together with the velocity. */
    if (!state->values[GDX_VELOCITY].active) return;
    product speed;
    factor_value(state, GDX_VELOCITY, &speed);
    speed.draw = times(speed.draw, state->scale);
    if (!is_zero(speed.draw)) {
        if (flies_outward(state))
            put_range(part(state->to, "velocity"), "radial", speed.draw, 0);
        else
            put_fan(state->to, add_changing_part(state, "veer", 2, &state->values[GDX_ANGLE], 1), speed.draw);
        put_curve(state->to, "speed_over_life", &speed.over_time);
    }
    for (int axis = 0; axis < 2; axis++) {
        const gdx_value *value = &state->values[GDX_WIND + axis];
        add_term(state, "drift", axis, add_changing_part(state, "drift", axis, value, state->scale), value, 1,
                 0);
    }
}

/* ---- Looks ---- */

static void put_side(const gdx *state, gdx_section section, const char *key, const char *curve_key)
{
    product side;
    factor_value(state, section, &side);
    keep_positive(&side.over_time);
    if (side.draw.max < 0)
        caution(state->work, "%s is negative, which mirrors the image; it is not mirrored",
                GDX_SECTION_NAMES[section]);
    side.draw = times(side.draw, side.draw.max < 0 ? -state->scale : state->scale);
    put_range(state->to, key, clamped(side.draw, 0, HUGE_VAL), 1);
    put_curve(state->to, curve_key, &side.over_time);
}

static void put_sizes(const gdx *state, double aspect)
{
    if (state->values[GDX_Y_SCALE].active) {
        put_side(state, GDX_X_SCALE, "width", "width_over_life");
        put_side(state, GDX_Y_SCALE, "height", "height_over_life");
        return;
    }
    const gdx_value *size = &state->values[GDX_X_SCALE];
    if (!gdx_is_level(size) && gdx_is_straight(size) && !size->relative && !is_zero(size->low) &&
        !is_zero(size->high)) {
        put_range(state->to, "size", times(clamped(gdx_at(size, 0), 0, HUGE_VAL), state->scale), 1);
        put_range(state->to, "end_size", times(clamped(gdx_at(size, 1), 0, HUGE_VAL), state->scale), -1);
    } else {
        put_side(state, GDX_X_SCALE, "size", "size_over_life");
    }
    if (aspect != 1) put(state->to, "height_over_life", json_pack("[[io]]", 0, number(aspect)));
}

/* What `aligned` adds to the rotation. The velocity facing has the image's top lead, and libGDX its right. */
static mote_range align(const gdx *state)
{
    const gdx_value *angle = &state->values[GDX_ANGLE];
    const bool moves = state->values[GDX_VELOCITY].active;
    if (!state->from->aligned || (!moves && !state->values[GDX_ROTATION].active)) return (mote_range){0, 0};
    const bool shared = gdx_is_level(angle) && reach_of(gdx_at(angle, 0)) == 0 && !flies_outward(state);
    if (shared || !json_object_get(state->to, "velocity")) return gdx_at(angle, 0);
    put_text(part(state->to, "look"), "facing", "velocity");
    if (json_object_get(state->to, "forces"))
        caution(state->work, "aligned: quads follow their whole motion, not Angle alone");
    return (mote_range){90, 90};
}

static void put_rotation(const gdx *state)
{
    const gdx_value *value = &state->values[GDX_ROTATION];
    const mote_range added = align(state);
    put_range(state->to, "rotation", sum_of(gdx_at(value, 0), added), 0);
    if (gdx_is_level(value)) return;
    if (!gdx_is_straight(value))
        caution(state->work, "Rotation: Mote has no timeline for it; it turns evenly from start to end");
    const double change = gdx_scaling(value, 1) - gdx_scaling(value, 0);
    if (!value->relative)
        put_range(state->to, "end_rotation", sum_of(gdx_at(value, 1), added), HUGE_VAL);
    else if (state->life.max > 0)
        put_range(state->to, "spin", times(value->high, change / middle_of(state->life)), 0);
}

static rgba tint_at(const gdx *state, double t)
{
    const gdx_place at = gdx_find(&state->values[GDX_TINT], t);
    const double *first = state->from->colors + 3 * at.key, *second = state->from->colors + 3 * at.next;
    rgba color = WHITE;
    for (int each = 0; each < 3 && state->values[GDX_TINT].count; each++)
        color.at[each] = first[each] + (second[each] - first[each]) * at.share;
    return color;
}

/* The first key of a timeline after `t`, or 1. */
static double next_key(const gdx_value *value, double t)
{
    const double next = value->timeline[gdx_find(value, t).next];
    return next > t ? fmin(next, 1) : 1;
}

static void put_colors_over_life(const gdx *state)
{
    gdx_value alpha = state->values[GDX_TRANSPARENCY];
    alpha.relative = false;
    const bool drawn = reach_of(alpha.high) != 0 && is_zero(alpha.low);
    if (drawn)
        put_colors(state->to, "color", (rgba){{1, 1, 1, alpha.high.min}}, (rgba){{1, 1, 1, alpha.high.max}});
    else if (reach_of(alpha.low) != 0 || reach_of(alpha.high) != 0)
        caution(state->work, "Transparency: its mean is used");
    curve colors = {0};
    double t = 0;
    for (bool ended = false; !ended;) {
        rgba color = tint_at(state, t);
        color.at[3] = drawn ? gdx_scaling(&alpha, t) : middle_of(gdx_at(&alpha, t));
        add_color_key(&colors, t, color);
        ended = t == 1;
        t = fmin(next_key(&alpha, t), next_key(&state->values[GDX_TINT], t));
    }
    put_color_curve(state->to, &colors);
}

/* Returns the image's height over its width. */
static double put_look(const gdx *state, json_t *look)
{
    const gdx_emitter *from = state->from;
    const image *frames[MOST_GDX_IMAGES];
    const int wanted = from->sprites == GDX_SINGLE ? SDL_min(from->image_count, 1) : from->image_count;
    int count = 0;
    for (int each = 0; each < wanted; each++) {
        frames[count] = find_image(state->work, from->images[each], wanted == 1 ? STANDS_IN : "it is left out");
        count += frames[count] != NULL;
    }
    if (count == 0 && wanted != 1) caution(state->work, "it has no image; " STANDS_IN);
    const image *pixels = count ? frames[0] : NULL;
    json_t *flipbook = json_object();
    if (count > 1) pixels = make_sheet(state->work, frames, count, flipbook);
    put_texture(state->work, look, pixels,
                (blending){from->additive ? "additive" : "alpha",
                           from->premultiplied ? TREAT_STRAIGHTEN : TREAT_NOT, false});
    if (count > 1 && from->sprites == GDX_RANDOM) {
        put(flipbook, "random_start", json_true());
        put(flipbook, "still", json_true());
    }
    if (count > 1) json_object_set(look, "flipbook", flipbook);
    json_decref(flipbook);
    return count ? (double)frames[0]->height / frames[0]->width : 1;
}

static bool convert_emitter(job *work, const gdx_emitter *from)
{
    gdx state = {work, from, from->values, add_emitter(work, from->name), work->def->scale, {0, 0}};
    if (!state.to) return false;
    if (from->attached) put_text(state.to, "space", "local");
    if (from->behind)
        caution(work, "behind is ignored: it is a note for the game, which can set the look's layer");
    find_life(&state);
    put_births(&state);
    put_range(state.to, "lifetime", state.life, -1);
    put_shape(&state);
    put_motion(&state);
    json_t *look = json_object();
    put_sizes(&state, put_look(&state, look));
    put_colors_over_life(&state);
    put_rotation(&state);
    json_object_update_new(part(state.to, "look"), look);
    return !refused(work);
}

bool read_gdx(job *work, char *text)
{
    return parse_gdx_file(work, text, convert_emitter);
}
