#include "import/ogre_affectors.h"

#include "import/image.h"

enum { MOST_KEYS = 12, STAGES = 6, MOST_AFFECTORS = 128 };

/* An affector's block, with the latest statement for each of its type's keys. */
typedef struct affector {
    ogre_library *library;
    const struct affector_type *type;
    const statement *given[MOST_KEYS];
} affector;

typedef struct affector_type {
    const char *name;
    void (*read)(const affector *from, ogre_affectors *to);
    const char *keys[MOST_KEYS + 1];
} affector_type;

static void numbers_at(const affector *from, int key, double *to, int count)
{
    if (from->given[key]) ogre_numbers(from->library, from->given[key], to, count, count);
}

static double number_at(const affector *from, int key, double usual)
{
    numbers_at(from, key, &usual, 1);
    return usual;
}

static const char *text_at(const affector *from, int key)
{
    return from->given[key] ? plain_value(from->library, from->given[key]->value) : "";
}

static double scale_of(const affector *from)
{
    return from->library->work->def->scale;
}

/* ---- Motion ---- */

static void linear_force(const affector *from, ogre_affectors *to)
{
    double force[3] = {0, -100, 0};
    numbers_at(from, 0, force, 3);
    for (int axis = 0; axis < 3; axis++) force[axis] *= scale_of(from);
    if (strcmp(text_at(from, 1), "average") != 0) {
        for (int axis = 0; axis < 3; axis++) to->acceleration[axis] += force[axis];
        return;
    }
    put_number(to->motion, "drag", ENGINE_FPS * log(2), 0);
    put_vector(to->motion, "wind", force[0], force[1], force[2]);
    caution(from->library->work,
            "force_application average depends on the frame rate; it is taken at %g a second", ENGINE_FPS);
}

static void deflector_plane(const affector *from, ogre_affectors *to)
{
    double point[3] = {0, 0, 0}, normal[3] = {0, 1, 0};
    numbers_at(from, 0, point, 3);
    numbers_at(from, 1, normal, 3);
    const double given = number_at(from, 2, 1), bounce = within(given, 0, 1), scale = scale_of(from);
    json_t *collision = part(to->motion, "collision");
    const json_t *before = json_object_get(collision, "bounce");
    if (before && fabs(json_number_value(before) - bounce) > 1e-4)
        caution(from->library->work, "DeflectorPlane: all planes take the last one's bounce");
    put(collision, "bounce", number(bounce));
    /* Ogre slows the whole velocity. Coulomb's friction does the same to one that comes in at 45 degrees. */
    put(collision, "friction", number((1 - bounce) / (1 + bounce)));
    if (given != 1)
        caution(from->library->work,
                "DeflectorPlane: bounce is at most 1, and friction takes its place along the plane");
    json_t *plane = add_item(collision, "colliders");
    put_text(plane, "type", "plane");
    put_vector(plane, "position", point[0] * scale, point[1] * scale, point[2] * scale);
    put_vector(plane, "normal", normal[0], normal[1], normal[2]);
}

/* A push that is new in each frame spreads velocities as one of this strength does that lasts half a second. */
static void direction_randomiser(const affector *from, ogre_affectors *to)
{
    const double strength =
        fabs(number_at(from, 0, 1)) * sqrt(within(number_at(from, 1, 1), 0, 1) / ENGINE_FPS) * scale_of(from);
    json_t *force = add_force(to->motion, "turbulence", (mote_range){strength, strength});
    if (!force) return;
    put_number(force, "size", fmax(strength, 0.001), 1);
    put_number(force, "change", 2, 0);
    caution(from->library->work, "DirectionRandomiser%s: turbulence takes its place",
            ogre_flag(from->library, text_at(from, 2)) ? " with keep_velocity" : "");
}

/* ---- Looks ---- */

static void scaler(const affector *from, ogre_affectors *to)
{
    to->growth += number_at(from, 0, 0) * scale_of(from);
    numbers_at(from, 1, to->size_factors, 2);
}

static void rotator(const affector *from, ogre_affectors *to)
{
    to->rotation = between(number_at(from, 0, 0), number_at(from, 1, 0));
    to->spin = between(number_at(from, 2, 0), number_at(from, 3, 0));
}

static void texture_animator(const affector *from, ogre_affectors *to)
{
    to->first_frame = number_at(from, 0, 0);
    to->frames = number_at(from, 1, 0);
    to->frames_seconds = number_at(from, 2, 0);
    to->random_frame = ogre_flag(from->library, text_at(from, 3));
}

static void colour_fader(const affector *from, ogre_affectors *to)
{
    for (int each = 0; each < 4; each++) {
        const double rate = number_at(from, each, 0);
        to->early_fade.at[each] += rate;
        to->late_fade.at[each] += rate;
    }
}

static void colour_fader_2(const affector *from, ogre_affectors *to)
{
    for (int each = 0; each < 4; each++) {
        to->early_fade.at[each] += number_at(from, each, 0);
        to->late_fade.at[each] += number_at(from, 4 + each, 0);
    }
    to->late_seconds = fmax(number_at(from, 8, 1), 0);
}

static void colour_interpolator(const affector *from, ogre_affectors *to)
{
    to->colors.count = 0;
    double before = 0;
    for (int stage = 0; stage < STAGES && before < 1; stage++) {
        const double t = number_at(from, stage, 1);
        rgba color = {{0.5, 0.5, 0.5, 0}};
        if (from->given[STAGES + stage]) read_ogre_color(from->library, from->given[STAGES + stage], &color);
        /* A life ends before a stage whose time is past 1. */
        for (int each = 0; each < 4 && t > 1 && stage > 0; each++)
            color.at[each] += (to->colors.value[stage - 1].at[each] - color.at[each]) * (t - 1) / (t - before);
        add_color_key(&to->colors, t, color);
        before = t;
    }
}

static void colour_image(const affector *from, ogre_affectors *to)
{
    const image *strip =
        find_image(from->library->work, text_at(from, 0), "ColourImage fades from white to nothing instead");
    to->colors.count = 0;
    if (!strip) {
        add_color_key(&to->colors, 0, WHITE);
        add_color_key(&to->colors, 1, (rgba){{0, 0, 0, 0}});
        return;
    }
    const int steps = SDL_clamp(strip->width - 1, 1, MOST_CURVE_KEYS - 1);
    for (int step = 0; step <= steps; step++) {
        const uint8_t *pixel = strip->rgba + 4 * (step * (strip->width - 1) / steps);
        add_color_key(&to->colors, (double)step / steps,
                      (rgba){{pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0}});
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

static void note_key(const statement *each, bool first, void *context)
{
    affector *to = context;
    (void)first;
    const int key = index_in(to->type->keys, each->key);
    if (key >= 0)
        to->given[key] = each;
    else
        caution(to->library->work, "line %lu: %s has no %.60s, so it is ignored", (unsigned long)each->line,
                to->type->name, each->key);
}

void read_ogre_affector(ogre_library *library, const statement *block, ogre_affectors *to)
{
    const char *name = first_word(library, block->value, NULL);
    for (const affector_type *type = TYPES; type < TYPES + LENGTH(TYPES); type++) {
        if (strcmp(type->name, name) != 0) continue;
        affector found = {library, type, {0}};
        visit_block(library, block, note_key, &found);
        type->read(&found, to);
        if (++to->count > MOST_AFFECTORS)
            set_refusal(library->work, MOTE_ERROR_LIMIT, block->line, "past the limit of %d affectors",
                        MOST_AFFECTORS);
        return;
    }
    caution(library->work, "line %lu: the affector %.60s is not Ogre's own, and is ignored",
            (unsigned long)block->line, name);
}

/* ---- Colours ---- */

static rgba faded(rgba color, rgba rate, double seconds)
{
    for (int each = 0; each < 4; each++)
        color.at[each] = within(color.at[each] + rate.at[each] * seconds, 0, 1);
    return color;
}

/* Two rates, one after the other, make a curve: that of the mean colour and the mean life. */
static void fade_twice(const ogre_affectors *from, const ogre_emitter *emitter, curve *to)
{
    enum { STEPS = 400 };
    const double life = middle_of(emitter->life), early = fmax(life - from->late_seconds, 0);
    rgba start;
    bool varies = reach_of(emitter->life) != 0;
    for (int each = 0; each < 4; each++) {
        start.at[each] = (emitter->colors[0].at[each] + emitter->colors[1].at[each]) / 2;
        varies |= start.at[each] != emitter->colors[0].at[each];
    }
    if (varies)
        caution(emitter->library->work,
                "ColourFader2: every particle takes the course of the mean colour and time_to_live");
    for (int step = 0; step <= STEPS; step++) {
        const double age = life * step / STEPS;
        add_color_key(
            to, (double)step / STEPS,
            faded(faded(start, from->early_fade, fmin(age, early)), from->late_fade, fmax(age - early, 0)));
    }
}

void put_ogre_colors(const ogre_affectors *from, const ogre_emitter *emitter, bool opaque, json_t *to)
{
    curve colors = from->colors;
    bool changes_rate = false, fades = false;
    json_t *rates = json_array();
    for (int each = 0; each < (opaque ? 3 : 4); each++) {
        changes_rate |= from->early_fade.at[each] != from->late_fade.at[each];
        fades |= from->early_fade.at[each] != 0;
        json_array_append_new(rates, number(from->early_fade.at[each]));
    }
    if (colors.count == 0 && changes_rate) fade_twice(from, emitter, &colors);
    if (colors.count == 0) {
        rgba ends[2] = {emitter->colors[0], emitter->colors[1]};
        if (opaque) ends[0].at[3] = ends[1].at[3] = 1;
        put_colors(to, "color", ends[0], ends[1]);
        if (fades) json_object_set(to, "color_fade", rates);
    }
    json_decref(rates);
    for (size_t each = 0; each < colors.count && opaque; each++) colors.value[each].at[3] = 1;
    put_color_curve(to, &colors);
}
