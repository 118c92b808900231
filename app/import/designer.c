/* Particle Designer's model, as Cocos2d-x and Starling's particle extension play it. */
#include "import/designer_file.h"
#include "import/formats.h"
#include "import/textures.h"
#include "import/values.h"

typedef struct design {
    job *work;
    designer_file file;
    json_t *emitter;
    double scale;
    mote_range life; /* of those that are not dead at birth */
} design;

static double value_of(design *from, const char *key)
{
    return designer_number(&from->file, key);
}

static mote_range varied(design *from, const char *key, const char *variance)
{
    return around(value_of(from, key), value_of(from, variance));
}

static mote_range plain_varied(design *from, const char *key)
{
    return varied(from, key, phrase(from->work, "%sVariance", key));
}

static mote_range fitted(design *from, const char *key, mote_range range, double least, double most)
{
    const mote_range fit = clamped(range, least, most);
    if (fit.min != fit.max && (fit.min != range.min || fit.max != range.max))
        caution(from->work,
                "%sVariance reaches past what is possible; an even range with the same mean takes its place",
                key);
    return fit;
}

/* Cocos2d has Y up, and Starling has it down. */
static double y_sign(const design *from)
{
    return from->file.starling ? -1 : 1;
}

static bool is_flipped(design *from)
{
    return !from->file.starling && value_of(from, "yCoordFlipped") == -1;
}

/* ---- Births ---- */

static void put_births(design *from)
{
    const bool starling = from->file.starling;
    const double most = trunc(value_of(from, "maxParticles")), given = value_of(from, "duration");
    const double span = fmax(value_of(from, "particleLifespan"), starling ? 0.01 : 0);
    const mote_range drawn = around(span, value_of(from, "particleLifespanVariance"));
    from->life = (mote_range){fmax(drawn.min, 0), drawn.max};
    const double living = drawn.min < 0 ? drawn.max / (drawn.max - drawn.min) : drawn.max > 0;
    const bool endless = starling ? given < 0 : given == -1;

    double rate = span > 0 ? (starling ? most - 1 : most) / span : HUGE_VAL;
    if (designer_text(&from->file, "emissionRate")) rate = value_of(from, "emissionRate");
    if (most >= 1 && living > 0 && rate > 0 && !(starling && given == 0)) {
        /* At such a rate, the engines fill every free place in each frame. */
        const bool at_once = rate >= most * ENGINE_FPS;
        if (at_once) add_burst(from->emitter, most * living);
        if (!at_once || endless || given > 1 / ENGINE_FPS) {
            put_number(from->emitter, "rate", fmin(rate, most * ENGINE_FPS) * living, 0);
            if (!endless) put_number(from->emitter, "duration", fmax(given, 1 / ENGINE_FPS), 0);
            put_count(from->emitter, "max_particles", most);
        }
    }
    put_range(from->emitter, "lifetime", from->life, -1);
}

/* ---- Motion ---- */

static void add_turning_force(design *from, const char *type, mote_range strength)
{
    json_t *force = add_force(from->emitter, type, strength);
    if (force) put_vector(force, "axis", 0, 0, 1);
}

static void put_gravity_mode(design *from)
{
    /* Cocos2d's flip moves each particle against its velocity, on both axes. */
    const double scale = is_flipped(from) ? -from->scale : from->scale, y = y_sign(from);
    const mote_range angle = times(plain_varied(from, "angle"), y);
    put_rectangle(from->emitter, value_of(from, "sourcePositionVariancex") * scale,
                  value_of(from, "sourcePositionVariancey") * scale);
    put_fan(from->emitter, around(middle_of(angle) + (scale < 0 ? 180 : 0), reach_of(angle)),
            times(plain_varied(from, "speed"), from->scale));
    put_vector(from->emitter, "acceleration", value_of(from, "gravityx") * scale,
               value_of(from, "gravityy") * scale * y, 0);
    add_force(from->emitter, "radial", times(varied(from, "radialAcceleration", "radialAccelVariance"), scale));
    add_turning_force(from, "tangential",
                      times(varied(from, "tangentialAcceleration", "tangentialAccelVariance"), scale * y));
}

/* Each particle circles the emitter, on the side away from its angle, as its radius goes from one value to
 * another. */
static void put_radius_mode(design *from)
{
    const double y = is_flipped(from) ? -1 : y_sign(from);
    const mote_range given = times(plain_varied(from, "angle"), y);
    const mote_range angle = around(fmod(middle_of(given), 360) + 180, fmin(reach_of(given), 180));
    const mote_range drawn = times(plain_varied(from, "maxRadius"), from->scale);
    const mote_range start = fitted(from, "maxRadius", drawn, 0, HUGE_VAL);
    const mote_range end = times(plain_varied(from, "minRadius"), from->scale);
    const bool steady = !from->file.starling && value_of(from, "minRadius") == -1;
    const mote_range speed =
        steady || from->life.max == 0
            ? (mote_range){0, 0}
            : times(around(middle_of(end) - middle_of(start), reach_of(end)), 1 / middle_of(from->life));
    if (!steady && (reach_of(start) > 0 || (reach_of(from->life) > 0 && !is_zero(speed))))
        caution(from->work, "minRadius is reached only on average, since maxRadius or particleLifespan varies");

    if (start.max == 0) {
        put_fan(from->emitter, angle, speed);
    } else {
        const double fit = ring_fit(start.min / start.max);
        json_t *shape = part(from->emitter, "shape");
        put_text(shape, "type", "ring");
        put_number(shape, "inner_radius", start.min * fit, 0);
        put_number(shape, "radius", start.max * fit, 1);
        put_vector(shape, "axis", 0, 0, 1);
        /* An arc from 0 to 0 would be the whole ring. */
        const double turns = (ceil(angle.max / 360) - 1) * 360;
        if (reach_of(angle) < 180)
            put(shape, "arc", json_pack("[oo]", number(angle.min - turns), number(angle.max - turns)));
        put_range(part(from->emitter, "velocity"), "radial", speed, 0);
    }
    add_turning_force(from, "vortex", times(plain_varied(from, "rotatePerSecond"), y));
}

static bool put_motion(design *from)
{
    const double mode = trunc(value_of(from, "emitterType"));
    if (mode != 0 && mode != 1)
        return REFUSE(from->work, MOTE_ERROR_INVALID, 0,
                      "emitterType: expected 0 for gravity or 1 for radial, not %g", mode);
    if (value_of(from, "positionType") > 0 || (mode == 1 && from->file.starling))
        put_text(from->emitter, "space", "local");
    (mode == 0 ? put_gravity_mode : put_radius_mode)(from);
    return true;
}

/* ---- Looks ---- */

static void put_sizes(design *from, const image *pixels)
{
    const double least = from->file.starling ? 0.1 : 0;
    const mote_range start =
        fitted(from, "startParticleSize", plain_varied(from, "startParticleSize"), least, HUGE_VAL);
    const mote_range given = plain_varied(from, "finishParticleSize");
    put_range(from->emitter, "size", times(start, from->scale), 1);
    if (from->file.starling || value_of(from, "finishParticleSize") != -1)
        put_range(from->emitter, "end_size",
                  times(fitted(from, "finishParticleSize", given, least, HUGE_VAL), from->scale),
                  reach_of(start) == 0 ? start.min * from->scale : -1);
    if (from->file.starling && pixels && pixels->width != pixels->height)
        put(from->emitter, "height_over_life",
            json_pack("[[io]]", 0, number((double)pixels->height / pixels->width)));
}

/* Both engines turn quads clockwise on the screen. */
static void put_rotations(design *from)
{
    const mote_range start = times(plain_varied(from, "rotationStart"), -1);
    const mote_range end = times(plain_varied(from, "rotationEnd"), -1);
    if (value_of(from, "rotationIsDir") == 0 || !json_object_get(from->emitter, "velocity")) {
        put_range(from->emitter, "rotation", start, 0);
        put_range(from->emitter, "end_rotation", end, reach_of(start) == 0 ? start.min : HUGE_VAL);
        return;
    }
    const mote_range turn = sum_of(end, times(start, -1));
    put_number(from->emitter, "rotation", 90, 0);
    put_range(from->emitter, "end_rotation", around(90 + middle_of(turn), reach_of(turn)), 90);
    put_text(part(from->emitter, "look"), "facing", "velocity");
    if (json_object_get(from->emitter, "acceleration") || json_object_get(from->emitter, "forces"))
        caution(from->work, "rotationIsDir: quads follow the velocity as it turns, not only at birth");
}

static void put_color(design *from, const char *key, const char *as, bool ignores_alpha)
{
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    rgba low = WHITE, high = WHITE;
    for (int each = 0; each < 4; each++) {
        const mote_range drawn = varied(from, phrase(from->work, "%s%s", key, channels[each]),
                                        phrase(from->work, "%sVariance%s", key, channels[each]));
        if (each == 3 && ignores_alpha) break;
        const mote_range range = fitted(from, key, drawn, 0, 1);
        low.at[each] = range.min;
        high.at[each] = range.max;
    }
    put_colors(from->emitter, as, low, high);
}

static blend_factor factor_of(design *from, const char *key, blend_factor usual)
{
    const char *text = designer_text(&from->file, key);
    if (text && !read_factor(text, &usual))
        caution(from->work, "%s: \"%.40s\" is no blend factor, and is ignored", key, text);
    return usual;
}

/* Cocos2d tries the file before the embedded image. Starling leaves it to the game. */
static const image *choose_image(design *from)
{
    const bool starling = from->file.starling;
    const char *name = designer_text(&from->file, starling ? "textureName" : "textureFileName");
    const char *data = designer_text(&from->file, starling ? "textureData" : "textureImageData");
    const image *found = name && data && !starling ? find_image(from->work, name, NULL) : NULL;
    if (found) return found;
    if (data) {
        image *decoded = take(from->work, sizeof *decoded);
        const char *cause = decode_embedded(from->work, data, decoded);
        if (!cause) return decoded;
        caution(from->work, "the embedded image: %s%s", cause, name ? "" : "; " STANDS_IN);
    }
    if (!name && !data) caution(from->work, "it names no texture; " STANDS_IN);
    return name ? find_image(from->work, name, STANDS_IN) : NULL;
}

static void put_looks(design *from)
{
    const blend_factor source = factor_of(from, "blendFuncSource", FACTOR_ONE);
    const blend_factor target = factor_of(from, "blendFuncDestination", FACTOR_ONE_MINUS_SOURCE_ALPHA);
    const blending how = choose_blending(from->work, source, target, true);
    const image *pixels = choose_image(from);
    put_sizes(from, pixels);
    put_color(from, "startColor", "color", how.ignores_alpha);
    put_color(from, "finishColor", "end_color", how.ignores_alpha);
    put_rotations(from);
    put_texture(from->work, part(from->emitter, "look"), pixels, how);
}

/* Those of the mode that is not in use, and the emitter's place in the editor's window. */
static void pass_over_idle_keys(design *from)
{
    static const char *const keys[] = {"sourcePositionx",
                                       "sourcePositiony",
                                       "sourcePositionVariancex",
                                       "sourcePositionVariancey",
                                       "speed",
                                       "speedVariance",
                                       "gravityx",
                                       "gravityy",
                                       "radialAcceleration",
                                       "radialAccelVariance",
                                       "tangentialAcceleration",
                                       "tangentialAccelVariance",
                                       "maxRadius",
                                       "maxRadiusVariance",
                                       "minRadius",
                                       "minRadiusVariance",
                                       "rotatePerSecond",
                                       "rotatePerSecondVariance"};
    for (size_t each = 0; each < LENGTH(keys); each++) designer_text(&from->file, keys[each]);
}

static bool convert_design(design *from)
{
    if (!designer_text(&from->file, "maxParticles"))
        return REFUSE(from->work, MOTE_ERROR_INVALID, 0,
                      "it has no maxParticles, so it is not a particle effect%s",
                      json_object_get(from->file.keys, "frames") ? " but a sprite sheet" : "");
    const char *name = designer_text(&from->file, "configName");
    from->emitter = add_emitter(from->work, name ? name : "");
    put_births(from);
    if (!put_motion(from)) return false;
    put_looks(from);
    pass_over_idle_keys(from);
    warn_of_other_keys(&from->file);
    return true;
}

bool read_designer(job *work, char *text)
{
    design from = {.work = work, .scale = work->def->scale};
    const bool good = parse_designer_file(work, text, &from.file) && convert_design(&from);
    json_decref(from.file.keys);
    return good;
}
