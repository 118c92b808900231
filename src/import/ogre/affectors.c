/* Converts Ogre's particle affectors. */
#include "import/ogre/ogre.h"

enum { MAX_KEYS = 12, STAGES = 6, MAX_AFFECTORS = 128 };

/* An affector's block, with the latest statement for each of its type's keys. */
typedef struct affector {
    ogre_scripts *scripts;
    const struct affector_type *type;
    const statement *given[MAX_KEYS];
} affector;

typedef struct affector_type {
    const char *name;
    void (*read)(const affector *from, ogre_affectors *to);
    const char *keys[MAX_KEYS + 1];
} affector_type;

static void get_numbers(const affector *from, int key, double *to, int count)
{
    if (from->given[key]) mote_ogre_numbers(from->scripts, from->given[key], to, count, count);
}

static double get_number(const affector *from, int key, double default_value)
{
    get_numbers(from, key, &default_value, 1);
    return default_value;
}

static const char *get_text(const affector *from, int key)
{
    return from->given[key] ? mote_ogre_value(from->scripts, from->given[key]->value) : "";
}

static double scale_of(const affector *from)
{
    return from->scripts->imp->def.scale;
}

/* ---- Motion ---- */

static void linear_force(const affector *from, ogre_affectors *to)
{
    double force[3] = {0, -100, 0};
    get_numbers(from, 0, force, 3);
    for (int axis = 0; axis < 3; axis++) force[axis] *= scale_of(from);
    if (strcmp(get_text(from, 1), "average") != 0) {
        for (int axis = 0; axis < 3; axis++) to->acceleration[axis] += force[axis];
        return;
    }
    mote_put_number(to->motion, "drag", ENGINE_FPS * log(2), 0);
    mote_put_vector(to->motion, "wind", force[0], force[1], force[2]);
    mote_import_warn(from->scripts->imp,
                     "force_application average depends on the frame rate; it is taken at %g a second",
                     ENGINE_FPS);
}

static void deflector_plane(const affector *from, ogre_affectors *to)
{
    double point[3] = {0, 0, 0}, normal[3] = {0, 1, 0};
    get_numbers(from, 0, point, 3);
    get_numbers(from, 1, normal, 3);
    /* Ogre never normalises the normal. A long one draws the plane toward the origin, and throws harder. */
    const double square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    if (square == 0) return;
    const double kept = get_number(from, 2, 1), scale = scale_of(from) / sqrt(square);
    const double given = kept * (2 * square - 1), bounce = clamp(given, 0, 1), dampen = clamp(1 - kept, 0, 1);
    json_t *collision = mote_ensure_object(to->motion, "collision");
    if (json_object_get(collision, "bounce") && fabs(mote_number_at(collision, "bounce") - bounce) > 0.01)
        mote_import_warn(from->scripts->imp, "DeflectorPlane: all planes take the last one's bounce");
    mote_put(collision, "bounce", mote_new_number(bounce));
    json_object_del(collision, "dampen");
    mote_put_number(collision, "dampen", dampen, 0);
    if (fabs(given - bounce) > 0.01)
        mote_import_warn(from->scripts->imp, "DeflectorPlane: its bounce%s is %g, and Mote's runs from 0 to 1",
                         fabs(square - 1) > 0.005 ? ", with a plane_normal whose length is not 1," : "", given);
    json_t *plane = mote_append_object(collision, "colliders");
    mote_put_string(plane, "type", "plane");
    mote_put_vector(plane, "position", point[0] * scale, point[1] * scale, point[2] * scale);
    mote_put_vector(plane, "normal", normal[0], normal[1], normal[2]);
    mote_put(plane, "one_sided", json_true());
}

/* Ogre adds a new random impulse in each frame. Turbulence of this strength, changing twice a second, spreads
 * the velocities as much. */
static void direction_randomiser(const affector *from, ogre_affectors *to)
{
    const double strength =
        fabs(get_number(from, 0, 1)) * sqrt(clamp(get_number(from, 1, 1), 0, 1) / ENGINE_FPS) * scale_of(from);
    json_t *force = mote_append_force(to->motion, "turbulence", (mote_range){strength, strength});
    if (!force) return;
    mote_put_number(force, "size", fmax(strength, 0.001), 1);
    mote_put_number(force, "change", 2, 0);
    mote_import_warn(from->scripts->imp, "DirectionRandomiser%s: turbulence takes its place",
                     mote_ogre_flag(from->scripts, get_text(from, 2)) ? " with keep_velocity" : "");
}

/* ---- Looks ---- */

static void scaler(const affector *from, ogre_affectors *to)
{
    to->growth += get_number(from, 0, 0) * scale_of(from);
    get_numbers(from, 1, to->size_factors, 2);
}

static void rotator(const affector *from, ogre_affectors *to)
{
    to->rotation = range_of(get_number(from, 0, 0), get_number(from, 1, 0));
    to->spin = range_of(get_number(from, 2, 0), get_number(from, 3, 0));
}

static void texture_animator(const affector *from, ogre_affectors *to)
{
    to->first_frame = get_number(from, 0, 0);
    to->frames = get_number(from, 1, 0);
    to->frames_seconds = get_number(from, 2, 0);
    to->random_frame = mote_ogre_flag(from->scripts, get_text(from, 3));
}

static void colour_fader(const affector *from, ogre_affectors *to)
{
    for (int i = 0; i < 4; i++) {
        const double rate = get_number(from, i, 0);
        to->early_fade.at[i] += rate;
        to->late_fade.at[i] += rate;
    }
}

static void colour_fader_2(const affector *from, ogre_affectors *to)
{
    for (int i = 0; i < 4; i++) {
        to->early_fade.at[i] += get_number(from, i, 0);
        to->late_fade.at[i] += get_number(from, 4 + i, 0);
    }
    to->late_seconds = fmax(get_number(from, 8, 1), 0);
}

static void colour_interpolator(const affector *from, ogre_affectors *to)
{
    to->colors.count = 0;
    double before = 0;
    for (int stage = 0; stage < STAGES && before < 1; stage++) {
        const double t = get_number(from, stage, 1);
        color4 color = {{0.5, 0.5, 0.5, 0}};
        if (from->given[STAGES + stage])
            mote_ogre_read_color(from->scripts, from->given[STAGES + stage], &color);
        /* A life ends before a stage whose time is past 1. */
        for (int i = 0; i < 4 && t > 1 && stage > 0; i++)
            color.at[i] += (to->colors.value[stage - 1].at[i] - color.at[i]) * (t - 1) / (t - before);
        mote_add_color_key(&to->colors, t, color);
        before = t;
    }
}

static void colour_image(const affector *from, ogre_affectors *to)
{
    const image *strip = mote_find_image(from->scripts->imp, get_text(from, 0),
                                         "ColourImage fades from white to nothing instead");
    to->colors.count = 0;
    if (!strip || !strip->rgba) {
        mote_add_color_key(&to->colors, 0, WHITE);
        mote_add_color_key(&to->colors, 1, (color4){{0, 0, 0, 0}});
        return;
    }
    const int steps = (int)clamp(strip->width - 1, 1, MAX_CURVE_KEYS - 1);
    for (int step = 0; step <= steps; step++) {
        const uint8_t *pixel = strip->rgba + 4 * (step * (strip->width - 1) / steps);
        mote_add_color_key(&to->colors, (double)step / steps,
                           (color4){{pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0}});
    }
}

/* ---- Reading ---- */

static const affector_type TYPES[] = {
    {"LinearForce", linear_force, {"force_vector", "force_application"}},
    {"DeflectorPlane", deflector_plane, {"plane_point", "plane_normal", "bounce"}},
    {"DirectionRandomiser", direction_randomiser, {"randomness", "scope", "keep_velocity"}},
    {"Scaler", scaler, {"rate", "scale_range"}},
    {"Rotator",
     rotator,
     {"rotation_range_start", "rotation_range_end", "rotation_speed_range_start", "rotation_speed_range_end"}},
    {"TextureAnimator", texture_animator, {"texcoord_start", "texcoord_count", "duration", "random_offset"}},
    {"ColourFader", colour_fader, {"red", "green", "blue", "alpha"}},
    {"ColourFader2",
     colour_fader_2,
     {"red1", "green1", "blue1", "alpha1", "red2", "green2", "blue2", "alpha2", "state_change"}},
    {"ColourInterpolator",
     colour_interpolator,
     {"time0", "time1", "time2", "time3", "time4", "time5", "colour0", "colour1", "colour2", "colour3",
      "colour4", "colour5"}},
    {"ColourImage", colour_image, {"image"}},
};

static void store_key(const statement *each, bool first, void *context)
{
    affector *to = context;
    (void)first;
    const int key = mote_index_of(to->type->keys, each->key);
    if (key >= 0)
        to->given[key] = each;
    else
        mote_import_warn(to->scripts->imp, "line %zu: %s has no %.60s, so it is ignored", each->line,
                         to->type->name, each->key);
}

void mote_ogre_read_affector(ogre_scripts *scripts, const statement *block, ogre_affectors *to)
{
    const char *name = mote_ogre_word(scripts, block->value, NULL);
    for (const affector_type *type = TYPES; type < TYPES + COUNT_OF(TYPES); type++) {
        if (strcmp(type->name, name) != 0) continue;
        affector found = {scripts, type, {0}};
        mote_ogre_visit(scripts, block, store_key, &found);
        type->read(&found, to);
        if (++to->count > MAX_AFFECTORS)
            mote_import_fail(scripts->imp, MOTE_ERROR_LIMIT, block->line, "past the limit of %d affectors",
                             MAX_AFFECTORS);
        return;
    }
    mote_import_warn(scripts->imp, "line %zu: the affector %.60s is not Ogre's own, and is ignored",
                     block->line, name);
}

/* ---- Colours ---- */

static color4 faded(color4 color, color4 rate, double seconds)
{
    for (int i = 0; i < 4; i++) color.at[i] = clamp(color.at[i] + rate.at[i] * seconds, 0, 1);
    return color;
}

/* Two rates, one after the other, make a curve: that of the mean colour and the mean life. A channel that
 * varies gets a range around the curve's peak, and the curve is scaled to match. */
static void fade_twice(const ogre_affectors *from, const ogre_emitter *emitter, color4 ends[2], curve *to)
{
    enum { STEPS = 400 };
    const double life = range_mean(emitter->life), early = fmax(life - from->late_seconds, 0);
    color4 start, peak = {{0}};
    for (int i = 0; i < 4; i++) start.at[i] = (ends[0].at[i] + ends[1].at[i]) / 2;
    for (int step = 0; step <= STEPS; step++) {
        const double age = life * step / STEPS;
        const color4 color =
            faded(faded(start, from->early_fade, fmin(age, early)), from->late_fade, fmax(age - early, 0));
        mote_add_color_key(to, (double)step / STEPS, color);
        for (int i = 0; i < 4; i++) peak.at[i] = fmax(peak.at[i], color.at[i]);
    }
    bool varies = half_width(emitter->life) != 0;
    for (int i = 0; i < 4; i++) {
        const double top = peak.at[i], reach = fmin(fabs(start.at[i] - ends[0].at[i]), fmin(top, 1 - top));
        varies |= start.at[i] != ends[0].at[i];
        ends[0].at[i] = reach > 0 ? top - reach : 1;
        ends[1].at[i] = reach > 0 ? top + reach : 1;
        for (int step = 0; step <= STEPS && reach > 0; step++) to->value[step].at[i] /= top;
    }
    if (varies)
        mote_import_warn(emitter->scripts->imp,
                         "ColourFader2: every particle takes the course of the mean colour and time_to_live");
}

bool mote_ogre_has_alpha(const ogre_affectors *from, const ogre_emitter *emitter)
{
    for (size_t i = 0; i < from->colors.count; i++)
        if (from->colors.value[i].at[3] < 1) return true;
    return from->colors.count == 0 && (fmin(emitter->colors[0].at[3], emitter->colors[1].at[3]) < 1 ||
                                       fmin(from->early_fade.at[3], from->late_fade.at[3]) < 0);
}

void mote_ogre_put_colors(const ogre_affectors *from, const ogre_emitter *emitter, bool opaque, json_t *to)
{
    curve colors = from->colors;
    bool changes_rate = false, fades = false;
    json_t *rates = json_array();
    for (int i = 0; i < (opaque ? 3 : 4); i++) {
        changes_rate |= from->early_fade.at[i] != from->late_fade.at[i];
        fades |= from->early_fade.at[i] != 0;
        json_array_append_new(rates, mote_new_number(from->early_fade.at[i]));
    }
    if (colors.count == 0) {
        color4 ends[2] = {emitter->colors[0], emitter->colors[1]};
        if (changes_rate) fade_twice(from, emitter, ends, &colors);
        if (opaque) ends[0].at[3] = ends[1].at[3] = 1;
        mote_put_colors(to, "color", ends[0], ends[1]);
        if (fades && !changes_rate) json_object_set(to, "color_fade", rates);
    }
    json_decref(rates);
    for (size_t i = 0; i < colors.count && opaque; i++) colors.value[i].at[3] = 1;
    mote_put_color_curve(to, &colors);
}
