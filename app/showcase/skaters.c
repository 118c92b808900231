#include "showcase/skaters.h"

#include "showcase/skater_sprites.h"
#include "scene/vector_math.h"

#include <stdio.h>

static const char *const names[SKATERS] = {"Aurora", "Björn", "Zoë",   "Łukasz", "Mei",  "Inés", "Søren",
                                           "Tomáš",  "Amara", "Çağla", "Noé",    "Yuki", "Þóra", "Ravi"};
static const mote_color team_colors[] = {{0.72f, 0.9f, 1, 1}, {1, 0.86f, 0.62f, 1}};
static const mote_color bar_colors[] = {{0.3f, 0.75f, 1, 1}, {1, 0.62f, 0.22f, 1}};

enum { FULL_STAMINA = 100, CAPTAINS = 2 };
static const double SECONDS_BETWEEN_HITS = 9, STRIDES_PER_SECOND = 0.55;

/* Each goes round an oval of its own, in the bay or out on the lake. */
static mote_vec3 position_of(uint32_t number, double time)
{
    const mote_vec3 chance = mote_random_vec3(40, number, vec3(0.5f, -1, 1.1f), vec3(1, 1, 1.9f));
    const bool in_bay = number < 4;
    const mote_vec3 centre = in_bay ? vec3(-2.7f, 0, -12.5f) : vec3(-1 + 3 * chance.y, 0, -26);
    const mote_vec3 radii = vec_scale(in_bay ? vec3(3.4f, 0, 3.2f) : vec3(11, 0, 7), chance.x);
    const double angle = time * chance.z / radii.x + 2.4 * number;
    return vec_add(centre, vec3(radii.x * (float)cos(angle), 0, -radii.z * (float)sin(angle)));
}

static mote_label add_plate(mote_world *world, uint32_t number, mote_texture *star)
{
    mote_label_def def = mote_default_label_def();
    def.text = names[number];
    def.position.y = 1.95f;
    def.unit = MOTE_LABEL_METRES;
    def.size = 0.36f;
    def.pixel_limits[0] = 11;
    def.pixel_limits[1] = 22;
    def.color = team_colors[number % 2];
    def.outline_color = (mote_color){0.02f, 0.03f, 0.09f, 0.85f};
    def.icon.texture = number < CAPTAINS ? star : NULL;
    def.bar.enabled = def.spread = true;
    def.bar.width = 3;
    def.bar.height = 0.36f;
    def.bar.color = bar_colors[number % 2];
    def.range = 90;
    return mote_label_add(world, &def, (mote_dvec3){0, 0, 0});
}

bool skaters_create(skaters *out, mote_world *world)
{
    mote_error error;
    mote_texture *star = mote_texture_builtin("star", NULL, &error);
    if (!star) return REPORT_FALSE("%s", error.message);
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.texture = skater_sprites_paint();
    def.look.facing = MOTE_FACING_UPRIGHT;
    def.look.flipbook = (mote_flipbook){.columns = STRIDE_FRAMES, .rows = OUTFITS, .still = true};
    const mote_billboard_set set = mote_billboard_set_create(world, &def);
    bool added = true;
    for (uint32_t number = 0; number < SKATERS; number++) {
        skater *one = &out->each[number];
        *one =
            (skater){mote_billboard_add(world, set, mote_place(vec3(0, 0, 0), 0, 0)),
                     add_plate(world, number, star), (int)mote_random_float(41, number, 45, FULL_STAMINA), 0};
        added = added && !MOTE_IS_NULL(one->body) && !MOTE_IS_NULL(one->plate);
    }
    mote_texture_release(def.look.texture);
    mote_texture_release(star);
    return def.look.texture && (added || report_world(world));
}

/* Takes some stamina and shows a damage number. A skater with too little left is restored to full. */
static bool take_hit(skater *one, mote_world *world, uint32_t number)
{
    const int loss = (int)mote_random_float(number, one->hits, 6, 30);
    const int change = one->stamina > loss ? -loss : FULL_STAMINA - one->stamina;
    one->stamina += change;
    char text[16];
    snprintf(text, sizeof text, "%+d", change);
    static const mote_key pop[] = {{0, 0.6f}, {0.1f, 1.3f}, {0.25f, 1}};
    mote_label_def def = mote_default_label_def();
    def.text = text;
    def.position.y = 1.95f;
    def.offset.y = 1.2f;
    def.color = change < 0 ? (mote_color){1, 0.45f, 0.38f, 1} : (mote_color){0.5f, 1, 0.55f, 1};
    def.spread = true;
    def.priority = -1; /* names are placed first */
    def.lifetime = 1.6;
    def.velocity.y = 1.6f;
    def.size_over_life = (mote_curve){pop, LENGTH(pop)};
    const mote_label floating = mote_label_add(world, &def, (mote_dvec3){0, 0, 0});
    return !MOTE_IS_NULL(floating) && mote_label_follow(world, floating, one->plate);
}

static bool skate(skater *one, mote_world *world, uint32_t number, double time, mote_vec3 eye)
{
    const mote_vec3 foot = position_of(number, time),
                    direction = vec_sub(position_of(number, time + 0.1), foot);
    const float size = SPRITE_METRES * mote_random_float(42, number, 0.85f, 1);
    const double offset = mote_random_float(43, number, 0, 1);
    mote_placement placement = mote_place(foot, size, size);
    placement.pivot.y = 0;
    placement.flip_x = cross(vec_sub(foot, eye), direction).y > 0;
    placement.frame = number % OUTFITS * STRIDE_FRAMES +
                      (uint32_t)(fmod(time * STRIDES_PER_SECOND + offset, 1) * STRIDE_FRAMES);
    for (; one->hits < (uint32_t)(time / SECONDS_BETWEEN_HITS + offset); one->hits++)
        if (!take_hit(one, world, number)) return false;
    return mote_billboard_place(world, one->body, placement) &&
           mote_label_move(world, one->plate, mote_transform_at(foot).position) &&
           mote_label_set_bar(world, one->plate, (float)one->stamina / FULL_STAMINA);
}

bool skaters_step(skaters *crowd, mote_world *world, double time, mote_vec3 eye)
{
    for (uint32_t number = 0; number < SKATERS; number++)
        if (!skate(&crowd->each[number], world, number, time, eye)) return report_world(world);
    return true;
}
