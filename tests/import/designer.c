/* Cocos2d and Starling files against those engines' equations, worked here for one particle at a time. */
#include "import/played.h"

#include <stdio.h>

typedef enum engine { COCOS, COCOS_FLIPPED, STARLING } engine;

/* Keys are "name=value name=value", by their names in a property list. */
static double value_in(const char *keys, const char *name)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, " %s=", name);
    const char *at = strstr(keys, wanted);
    return at ? strtod(at + strlen(wanted), NULL) : 0;
}

static played *import_keys(engine kind, const char *keys, double scale)
{
    static const char *const attributes[] = {"x", "y", "Red", "Green", "Blue", "Alpha"};
    char text[8192], name[64], value[200];
    SDL_strlcpy(text, kind == STARLING ? "<particleEmitterConfig>" : "<plist><dict>", sizeof text);
    for (int used; sscanf(keys, " %63[^=]=%199s%n", name, value, &used) == 2; keys += used) {
        const char *attribute = "value";
        for (size_t each = 0; each < LENGTH(attributes) && kind == STARLING; each++) {
            char *ending = name + strlen(name) - strlen(attributes[each]);
            if (strcmp(ending, attributes[each]) != 0) continue;
            attribute = attributes[each];
            *ending = '\0';
            break;
        }
        SDL_strlcat(text,
                    kind == STARLING ? text_from("<%s %s='%s'/>", name, attribute, value)
                                     : text_from("<key>%s</key><integer>%s</integer>", name, value),
                    sizeof text);
    }
    if (kind == COCOS_FLIPPED) SDL_strlcat(text, "<key>yCoordFlipped</key><integer>-1</integer>", sizeof text);
    SDL_strlcat(text, kind == STARLING ? "</particleEmitterConfig>" : "</dict></plist>", sizeof text);
    played *effect = try_import(kind == STARLING ? "starling/a.pex" : "cocos/a.plist", text, NULL, scale);
    assert_string_equal(effect->error.message, "");
    return effect;
}

static double draw(const char *keys, const char *name, const char *variance)
{
    static uint32_t draws;
    char usual[64];
    snprintf(usual, sizeof usual, "%sVariance", name);
    return value_in(keys, name) +
           value_in(keys, variance ? variance : usual) * mote_random_float(1, draws++, -1, 1);
}

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* In the engine's own axes. */
static void fly(engine kind, const char *keys, double age, double life, double *at)
{
    const double flip = kind == COCOS_FLIPPED ? -1 : 1, angle = draw(keys, "angle", NULL) * DEGREE;
    if (value_in(keys, "emitterType") == 1) {
        const double radius = mix(draw(keys, "maxRadius", NULL), draw(keys, "minRadius", NULL), age / life);
        const double turned = angle + draw(keys, "rotatePerSecond", NULL) * DEGREE * age;
        at[X] = -cos(turned) * radius;
        at[Y] = -sin(turned) * radius * flip;
        return;
    }
    const double speed = draw(keys, "speed", NULL),
                 radial = draw(keys, "radialAcceleration", "radialAccelVariance");
    const double tangential = draw(keys, "tangentialAcceleration", "tangentialAccelVariance");
    const double gravity[2] = {value_in(keys, "gravityx"), value_in(keys, "gravityy")};
    double velocity[2] = {speed * cos(angle), speed * sin(angle)};
    at[X] = draw(keys, "none", "sourcePositionVariancex");
    at[Y] = draw(keys, "none", "sourcePositionVariancey");
    enum { STEPS = 500 };
    for (int step = 0; step < STEPS; step++) {
        const double distance = fmax(hypot(at[X], at[Y]), 1e-9), x = at[X] / distance, y = at[Y] / distance;
        velocity[X] += (gravity[X] + x * radial - y * tangential) * age / STEPS;
        velocity[Y] += (gravity[Y] + y * radial + x * tangential) * age / STEPS;
        for (int axis = X; axis <= Y; axis++) at[axis] += velocity[axis] * age / STEPS * flip;
    }
}

/* False if it has died. */
static bool engine_particle(engine kind, const char *keys, double age, double *measures)
{
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    const double life = draw(keys, "particleLifespan", NULL);
    if (age >= life) return false;
    fly(kind, keys, age, life, measures);
    if (kind == STARLING) measures[Y] = -measures[Y];
    measures[Z] = 0;
    measures[SIZE] = mix(fmax(draw(keys, "startParticleSize", NULL), 0),
                         fmax(draw(keys, "finishParticleSize", NULL), 0), age / life);
    for (int each = 0; each < 4; each++) {
        double ends[2];
        for (int end = 0; end < 2; end++) {
            char name[32], variance[32];
            snprintf(name, sizeof name, "%sColor%s", end ? "finish" : "start", channels[each]);
            snprintf(variance, sizeof variance, "%sColorVariance%s", end ? "finish" : "start", channels[each]);
            ends[end] = fmin(fmax(draw(keys, name, variance), 0), 1);
        }
        measures[RED + each] = mix(ends[0], ends[1], age / life);
    }
    return true;
}

#define LOOKS                                                                                             \
    " startParticleSize=30 finishParticleSize=8 startColorRed=1 startColorGreen=0.5 startColorAlpha=0.9 " \
    "finishColorGreen=1 finishColorBlue=0.4 rotationStart=10 rotationEnd=110"

TEST(one_particle_follows_the_engines_path)
{
    const char *const modes[] = {" maxParticles=3 duration=0.1 particleLifespan=2 angle=60 speed=100 "
                                 "gravityx=20 gravityy=-70 radialAcceleration=-30 "
                                 "tangentialAcceleration=45" LOOKS,
                                 " maxParticles=3 duration=0.1 particleLifespan=2 emitterType=1 angle=30 "
                                 "maxRadius=120 minRadius=20 rotatePerSecond=100" LOOKS,
                                 " maxParticles=3 duration=0.1 particleLifespan=2 emitterType=1 angle=180 "
                                 "maxRadius=50 minRadius=90 rotatePerSecond=9" LOOKS,
                                 " maxParticles=3 duration=0.1 particleLifespan=2 emitterType=1 angle=200 "
                                 "minRadius=150 rotatePerSecond=-75" LOOKS};
    for (size_t mode = 0; mode < LENGTH(modes); mode++)
        for (engine kind = COCOS; kind <= STARLING; kind++) {
            played *effect = import_keys(kind, modes[mode], 0.5);
            for (int quarter = 1; quarter < 8; quarter++) {
                double expected[MEASURES];
                require(engine_particle(kind, modes[mode], quarter / 4.0, expected));
                const census found = census_at(effect, quarter / 4.0);
                assert_int_equal(found.count, 1);
                for (int each = 0; each < MEASURES; each++)
                    assert_near(found.mean[each] * (each <= SIZE ? 2 : 1), expected[each],
                                each <= Y ? 1 : 0.002);
                size_t count;
                assert_near(particles_at(effect, quarter / 4.0, &count)->rotation, -mix(10, 110, quarter / 8.0),
                            0.01);
            }
        }
}

TEST(a_crowd_has_the_engines_count_centre_and_spread)
{
    const char *const modes[] = {" maxParticles=12000 duration=1.2 particleLifespan=1.5 "
                                 "particleLifespanVariance=-2 angle=100 angleVariance=50 speed=60 "
                                 "speedVariance=90 gravityy=-40 radialAccelVariance=30 "
                                 "tangentialAcceleration=40 tangentialAccelVariance=-25 "
                                 "sourcePositionVariancex=50 sourcePositionVariancey=-9 "
                                 "startParticleSizeVariance=50 startColorVarianceRed=0.8 "
                                 "finishColorVarianceAlpha=1" LOOKS,
                                 " maxParticles=12000 duration=-1 particleLifespan=2 emitterType=1 angle=90 "
                                 "angleVariance=70 maxRadius=100 minRadius=30 "
                                 "minRadiusVariance=25 rotatePerSecond=60 rotatePerSecondVariance=40" LOOKS};
    for (size_t mode = 0; mode < LENGTH(modes); mode++)
        for (engine kind = COCOS; kind <= STARLING; kind++) {
            const char *keys = modes[mode];
            played *effect = import_keys(kind, keys, 1);
            const double rate = 12000 / value_in(keys, "particleLifespan"),
                         duration = value_in(keys, "duration");
            for (int step = 1; step <= 2; step++) {
                const double time = 0.9 * step;
                census expected = {0};
                double measures[MEASURES];
                for (int born = 0; born < rate * (duration < 0 ? time : fmin(time, duration)); born++)
                    if (engine_particle(kind, keys, time - born / rate, measures))
                        census_add(&expected, measures);
                census_finish(&expected);
                assert_agree(census_at(effect, time), expected, keys, time);
            }
        }
}

TEST(a_lifespan_of_zero_fills_the_emitter_at_once_and_half_die_at_birth)
{
    for (engine kind = COCOS; kind <= STARLING; kind++) {
        played *effect =
            import_keys(kind, " maxParticles=4000 duration=0.01 particleLifespanVariance=2" LOOKS, 1);
        assert_near(census_at(effect, 0.001).count, 2000, 20);
        assert_near(census_at(effect, 1).count, 1000, 60);
    }
    assert_contains(import_keys(COCOS, " maxParticles=40 duration=-1", 1)->warnings,
                    "it emits nothing, by design");
}

TEST(a_finish_size_of_minus_one_keeps_the_size_and_the_later_key_stands)
{
    played *effect = import_keys(COCOS,
                                 " maxParticles=5.9 duration=-1 particleLifespan=1 startParticleSize=3 "
                                 "startParticleSize=12.5 finishParticleSize=-1 glow=1",
                                 1);
    assert_near(census_at(effect, 2.9).mean[SIZE], 12.5, 1e-5);
    assert_int_equal(census_at(effect, 2.9).count, 5);
    assert_contains(effect->warnings, "glow is ignored, as it is in Cocos2d");
}

/* The engines premultiply a texture, so a source factor of SRC_ALPHA weighs it by its alpha twice. */
TEST(blend_pairs_by_number_and_by_name)
{
    static const struct {
        const char *source, *target, *blend, *warning;
        uint32_t texel;
    } cases[] = {{"1", "771", "", "", 0xc8643280},
                 {"770", "1", "additive", "", 0x64321980},
                 {"sourceAlpha", "destinationAlpha", "additive", "", 0x64321980},
                 {"GL_ONE", "one", "additive", "", 0xc8643280},
                 {"774", "ONE_MINUS_SRC_ALPHA", "multiply", "", 0xc8643280},
                 {"775", "1.0", "additive",
                  "Mote has no blend (ONE_MINUS_DST_COLOR, ONE); additive is the nearest\n", 0xc8643280},
                 {"5", "771", "", "blendFuncSource: \"5\" is no blend factor, and is ignored\n", 0xc8643280}};
    for (size_t each = 0; each < LENGTH(cases); each++) {
        char keys[512];
        snprintf(keys, sizeof keys,
                 " maxParticles=9 duration=1 particleLifespan=1 textureName=art\\Dot.PNG blendFuncSource=%s "
                 "blendFuncDestination=%s" LOOKS,
                 cases[each].source, cases[each].target);
        const played *effect = import_keys(STARLING, keys, 1);
        assert_string_equal(effect->warnings, cases[each].warning);
        assert_contains(effect->made.text, cases[each].blend);
        assert_int_equal(texel_of(effect, 0, 0), cases[each].texel);
    }
}

TEST(starling_keeps_the_images_shape_and_cocos_does_not)
{
    size_t count;
    const mote_particle *first = particles_at(import("starling/sparks.pex", NULL), 0.3, &count);
    assert_near(first->height, 2 * first->width, 1e-4);
    first = particles_at(import("cocos/whirl.plist", NULL), 0.3, &count);
    assert_near(first->height, first->width, 0);
}

TEST(the_preview_looks_square_on_and_takes_in_the_effect)
{
    played *effect = import("cocos/sparks.plist", NULL);
    const mote_vec3 eye = effect->preview.eye, target = effect->preview.target;
    assert_true(eye.x == target.x && eye.y == target.y && target.z == 0);
    size_t count, inside = 0;
    double farthest = 0;
    const mote_particle *all = particles_at(effect, 3, &count);
    for (size_t each = 0; each < count; each++) {
        const double off = fmax(fabs(all[each].position.x - eye.x) * 0.75, fabs(all[each].position.y - eye.y));
        inside += off < eye.z * tan(22.5 * DEGREE);
        farthest = fmax(farthest, off);
    }
    assert_true(inside >= count - 2 && farthest > eye.z * tan(22.5 * DEGREE) * 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_particle_follows_the_engines_path),
        cmocka_unit_test(a_crowd_has_the_engines_count_centre_and_spread),
        cmocka_unit_test(a_lifespan_of_zero_fills_the_emitter_at_once_and_half_die_at_birth),
        cmocka_unit_test(a_finish_size_of_minus_one_keeps_the_size_and_the_later_key_stands),
        cmocka_unit_test(blend_pairs_by_number_and_by_name),
        cmocka_unit_test(starling_keeps_the_images_shape_and_cocos_does_not),
        cmocka_unit_test(the_preview_looks_square_on_and_takes_in_the_effect),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
