/* libGDX files against that engine's equations, worked here for one particle at a time. */
#include "import/played.h"

#include <stdio.h>

typedef struct scaled_value {
    double low[2], high[2];
    bool relative;
    int count; /* with none, it is not active */
    double keys[3][2];
} scaled_value;

#define FIXED(value)                      \
    {                                     \
        {0, 0}, {value, value}, false, 1, \
        {                                 \
            {                             \
                0, 1                      \
            }                             \
        }                                 \
    }
#define BETWEEN(a, b)             \
    {                             \
        {0, 0}, {a, b}, false, 1, \
        {                         \
            {                     \
                0, 1              \
            }                     \
        }                         \
    }
#define RISING   \
    2,           \
    {            \
        {0, 0},  \
        {        \
            1, 1 \
        }        \
    }

typedef struct emitter {
    double delay, duration, life, width, height, x_offset;
    int least;
    bool continuous, aligned;
    const char *shape;
    scaled_value emission, size, velocity, angle, rotation, wind, gravity, alpha;
} emitter;

static char file[1 << 14];

static void write_value(const char *name, scaled_value value)
{
    SDL_strlcat(file, text_from("- %s - \nactive: %s\n", name, value.count ? "true" : "false"), sizeof file);
    if (!value.count) return;
    SDL_strlcat(file,
                text_from("lowMin: %g\nlowMax: %g\nhighMin: %g\nhighMax: %g\nrelative: %s\n", value.low[0],
                          value.low[1], value.high[0], value.high[1], value.relative ? "true" : "false"),
                sizeof file);
    for (int each = 0; each < value.count; each++)
        SDL_strlcat(
            file,
            text_from("scaling%d: %g\ntimeline%d: %g\n", each, value.keys[each][1], each, value.keys[each][0]),
            sizeof file);
}

static played *import_emitter(const emitter *from)
{
    snprintf(file, sizeof file,
             "Test\n- Delay -\nactive: true\nlowMin: %g\nlowMax: %g\n- Duration -\nlowMin: %g\nlowMax: %g\n- "
             "Count -\nmin: %d\nmax: 50000\n"
             "- X Offset -\nlowMin: %g\nlowMax: %g\n- Spawn Shape -\nshape: %s\n"
             "- Tint -\ncolors0: 1\ncolors1: 0.5\ncolors2: 0\ncolors3: 0\ncolors4: 0.5\ncolors5: 1\ntimeline0: "
             "0\ntimeline1: 0.8\n"
             "- Options -\ncontinuous: %s\naligned: %s\n",
             from->delay, from->delay, from->duration, from->duration, from->least, from->x_offset,
             from->x_offset, from->shape ? from->shape : "point", from->continuous ? "true" : "false",
             from->aligned ? "true" : "false");
    write_value("Emission", from->emission);
    write_value("Life", (scaled_value)FIXED(from->life));
    write_value("Life Offset", (scaled_value){0});
    write_value("Y Offset", (scaled_value){0});
    write_value("Spawn Width", (scaled_value)FIXED(from->width));
    write_value("Spawn Height", (scaled_value)FIXED(from->height));
    write_value("Scale", from->size);
    write_value("Velocity", from->velocity);
    write_value("Angle", from->angle);
    write_value("Rotation", from->rotation);
    write_value("Wind", from->wind);
    write_value("Gravity", from->gravity);
    write_value("Transparency", from->alpha);
    SDL_strlcat(file, "- Image Path -\nred.png\n", sizeof file);
    return import("gdx/a.p", file);
}

static double random_in(double low, double high)
{
    static uint32_t draws;
    return low + (high - low) * mote_random_float(2, draws++, 0, 1);
}

typedef struct drawn {
    const scaled_value *of;
    double start, difference;
} drawn;

static drawn draw(const scaled_value *of)
{
    const double low = random_in(of->low[0], of->low[1]), high = random_in(of->high[0], of->high[1]);
    return (drawn){of, low, of->relative ? high : high - low};
}

static double value_at(drawn value, double t)
{
    const double(*key)[2] = value.of->keys;
    int left = value.of->count - 1;
    for (; left > 0 && key[1][0] <= t; left--) key++;
    const double scaling =
        key[0][1] + (left > 0 ? (key[1][1] - key[0][1]) * (t - key[0][0]) / (key[1][0] - key[0][0]) : 0);
    return value.start + value.difference * scaling;
}

/* Returns whether it is on the rim, and so flies at `*angle`. */
static bool place(const emitter *from, double *at, double *angle)
{
    const char *shape = from->shape ? from->shape : "";
    const double along = random_in(0, 1), radius = strstr(shape, "edges") ? 1 : sqrt(along);
    *angle = strstr(shape, "top") ? -random_in(0, 179) : random_in(0, 360);
    double share[2] = {0, 0};
    if (shape[0] == 'l') share[X] = share[Y] = along;
    if (shape[0] == 's') share[X] = along - 0.5, share[Y] = random_in(-0.5, 0.5);
    if (shape[0] == 'e')
        share[X] = cos(*angle * DEGREE) * radius / 2, share[Y] = sin(*angle * DEGREE) * radius / 2;
    at[X] = from->x_offset + share[X] * from->width;
    at[Y] = share[Y] * from->height;
    at[Z] = 0;
    return strstr(shape, "edges") && from->angle.count <= 1;
}

static void engine_particle(const emitter *from, double age, double *measures)
{
    enum { STEPS = 100 };
    const double t = age * 1000 / from->life;
    const drawn velocity = draw(&from->velocity), angle = draw(&from->angle), wind = draw(&from->wind),
                gravity = draw(&from->gravity);
    double outward;
    const bool on_rim = place(from, measures, &outward);
    for (int step = 0; step < STEPS && from->velocity.count; step++) {
        const double now = t * (step + 0.5) / STEPS,
                     heading = (on_rim ? outward : value_at(angle, now)) * DEGREE;
        measures[X] += (value_at(velocity, now) * cos(heading) + value_at(wind, now)) * age / STEPS;
        measures[Y] += (value_at(velocity, now) * sin(heading) + value_at(gravity, now)) * age / STEPS;
    }
    measures[SIZE] = value_at(draw(&from->size), t);
    measures[BLUE] = fmin(t / 0.8, 1);
    measures[RED] = 1 - measures[BLUE];
    measures[GREEN] = 0.5;
    measures[ALPHA] = value_at(draw(&from->alpha), t);
}

static census engine_census(const emitter *from, double time)
{
    census found = {0};
    double owed = 0, measures[MEASURES];
    for (int millisecond = 0; millisecond < time * 1000; millisecond++) {
        const double into_run =
            (from->continuous ? fmod(millisecond, from->delay + from->duration) : millisecond) - from->delay;
        const double age = time - (millisecond + 0.5) / 1000;
        if (into_run < 0 || into_run >= from->duration || age * 1000 >= from->life) continue;
        owed += value_at(draw(&from->emission), into_run / from->duration) / 1000;
        for (int born = (int)owed; born > 0; born--, owed--) {
            engine_particle(from, age, measures);
            census_add(&found, measures);
        }
    }
    census_finish(&found);
    return found;
}

TEST(one_particle_follows_the_engines_path)
{
    const emitter one = {.duration = 100,
                         .life = 2000,
                         .x_offset = 15,
                         .size = {{10, 10}, {40, 40}, false, 3, {{0, 0}, {0.3, 1}, {0.6, 0.5}}},
                         .velocity = {{20, 20}, {100, 100}, true, 3, {{0, 1}, {0.5, 0}, {1, 0.7}}},
                         .angle = {{30, 30}, {200, 200}, false, RISING},
                         .rotation = {{15, 15}, {-120, -120}, true, RISING},
                         .wind = FIXED(-25),
                         .gravity = {{10, 10}, {-90, -90}, false, 2, {{0, 0}, {0.7, 1}}},
                         .alpha = {{0, 0}, {0.8, 0.8}, false, 3, {{0, 0}, {0.2, 1}, {1, 0}}}};
    played *effect = import_emitter(&one);
    assert_string_equal(effect->warnings, "");
    for (int quarter = 1; quarter < 8; quarter++) {
        double expected[MEASURES];
        engine_particle(&one, quarter / 4.0, expected);
        const census found = census_at(effect, quarter / 4.0);
        assert_int_equal(found.count, 1);
        for (int each = 0; each < MEASURES; each++)
            assert_near(found.mean[each], expected[each], each <= Y ? 0.3 : 0.004);
        size_t count;
        assert_near(particles_at(effect, quarter / 4.0, &count)->rotation, 15 - 120 * quarter / 8.0, 0.01);
    }
}

TEST(a_crowd_has_the_engines_count_centre_and_spread)
{
    const emitter crowds[] = {{.duration = 3000,
                               .life = 1200,
                               .emission = {{3000, 3000}, {12000, 12000}, false, RISING},
                               .size = BETWEEN(10, 30),
                               .velocity = BETWEEN(30, 300),
                               .angle = {{90, 90}, {45, 135}, false, 2, {{0, 1}, {0.5, 0}}},
                               .alpha = BETWEEN(0.4, 1)},
                              {.delay = 300,
                               .duration = 500,
                               .continuous = true,
                               .life = 1500,
                               .shape = "square",
                               .width = 90,
                               .height = 20,
                               .emission = FIXED(9000),
                               .size = {{5, 10}, {20, 50}, false, RISING},
                               .velocity = BETWEEN(40, 60),
                               .angle = {{0, 60}, {100, 250}, false, RISING},
                               .wind = {{-30, 0}, {20, 90}, true, RISING},
                               .gravity = {{0, 40}, {-60, -60}, false, RISING},
                               .alpha = FIXED(1)},
                              {.duration = 2000,
                               .life = 900,
                               .shape = "ellipse\nedges: true\nside: top",
                               .width = 80,
                               .height = 80,
                               .emission = FIXED(7000),
                               .size = FIXED(4),
                               .velocity = BETWEEN(20, 50),
                               .angle = FIXED(0),
                               .alpha = FIXED(1)},
                              {.duration = 2000,
                               .life = 900,
                               .shape = "ellipse",
                               .width = 200,
                               .height = 30,
                               .emission = FIXED(7000),
                               .size = FIXED(4),
                               .gravity = FIXED(-100),
                               .alpha = FIXED(1)},
                              {.duration = 2000,
                               .life = 900,
                               .shape = "line",
                               .width = 200,
                               .height = -70,
                               .x_offset = -40,
                               .emission = FIXED(7000),
                               .size = FIXED(4),
                               .velocity = {{0, 0}, {50, 200}, false, 2, {{0, 1}, {1, 0}}},
                               .angle = BETWEEN(0, 360),
                               .alpha = FIXED(1)}};
    for (size_t each = 0; each < LENGTH(crowds); each++) {
        played *effect = import_emitter(&crowds[each]);
        assert_string_equal(effect->warnings, "");
        for (int step = 1; step <= 3; step++)
            assert_agree(census_at(effect, 0.7 * step), engine_census(&crowds[each], 0.7 * step),
                         text_from("crowd %zu", each), 0.7 * step);
    }
}

TEST(the_least_count_is_born_at_once_and_kept_up)
{
    emitter kept = {.duration = 100, .life = 500, .least = 40, .size = FIXED(1), .alpha = FIXED(1)};
    played *effect = import_emitter(&kept);
    assert_int_equal(census_at(effect, 0.01).count, 40);
    assert_int_equal(census_at(effect, 0.6).count, 0);
    kept.continuous = true;
    assert_int_equal(census_at(import_emitter(&kept), 3.3).count, 40);
}

TEST(an_aligned_quad_has_its_right_side_lead)
{
    const emitter arrow = {.duration = 100,
                           .life = 900,
                           .aligned = true,
                           .size = FIXED(10),
                           .velocity = FIXED(50),
                           .angle = BETWEEN(20, 70),
                           .alpha = FIXED(1)};
    played *effect = import_emitter(&arrow);
    size_t count;
    const mote_vec3 velocity = particles_at(effect, 0.5, &count)->velocity;
    const mote_camera camera = mote_camera_look_at((mote_vec3){0, 0, 5000}, (mote_vec3){0, 0, 0}, 45, 99, 99);
    const mote_draw_list *list = mote_world_draw_list(effect->world, &camera);
    require(list && list->quad_count == 1);
    const mote_record quad = mote_batch_record(list->batches, 0);
    assert_near(quad.right.x, velocity.x / 5, 0.01);
    assert_near(quad.right.y, velocity.y / 5, 0.01);
}

TEST(old_and_new_files_find_their_images_by_base_name)
{
    played *effect = import("gdx/old.p", NULL);
    assert_string_equal(effect->warnings, "");
    assert_string_equal(mote_effect_emitter_name(effect->effect, 1), "Embers 2");
    assert_int_equal(texel_of(effect, 0, 0), 0xc8643280);
    assert_null(effect->made.textures->next);

    effect = import("gdx/new.p", NULL);
    assert_contains(effect->made.text, "\"flipbook\": {\"columns\": 2}");
    assert_int_equal(texel_of(effect, 3, 3), 0xc8643280);
    assert_int_equal(texel_of(effect, 4, 0), 0xff0000ff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_particle_follows_the_engines_path),
        cmocka_unit_test(a_crowd_has_the_engines_count_centre_and_spread),
        cmocka_unit_test(the_least_count_is_born_at_once_and_kept_up),
        cmocka_unit_test(an_aligned_quad_has_its_right_side_lead),
        cmocka_unit_test(old_and_new_files_find_their_images_by_base_name),
    };
    return cmocka_run_group_tests(tests, NULL, close_import);
}
