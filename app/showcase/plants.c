#include "showcase/plants.h"

#include "showcase/land.h"

static const struct kind {
    const char *name;
    mote_facing facing;
    bool cap;
} kinds[KIND_COUNT] = {
    [KIND_MIXED] = {"every kind", MOTE_FACING_CAMERA, false},
    [KIND_CAMERA] = {"camera-facing", MOTE_FACING_CAMERA, false},
    [KIND_UPRIGHT] = {"upright", MOTE_FACING_UPRIGHT, false},
    [KIND_UPRIGHT_CAP] = {"upright with cap", MOTE_FACING_UPRIGHT, true},
    [KIND_CROSS] = {"cross", MOTE_FACING_CROSS, false},
    [KIND_CROSS_CAP] = {"cross with cap", MOTE_FACING_CROSS, true},
    [KIND_FIXED] = {"fixed", MOTE_FACING_FIXED, false},
};

static const struct species {
    const char *side, *top;
    float width, cap_height; /* as shares of the height */
    mote_vec3 moonlit, firelit;
} species[SPECIES_COUNT] = {
    [TREES] = {"snowy_tree", "snowy_tree_top", 0.64f, 0.42f, {0.4f, 0.54f, 0.8f}, {0.9f, 0.45f, 0.05f}},
    [GRASS] = {"dry_grass", "dry_grass_top", 1, 0.12f, {0.34f, 0.43f, 0.7f}, {0.8f, 0.36f, -0.12f}},
};

/* The trees that frame the first view: x, z and height. */
static const mote_vec3 framing_trees[] = {
    {8.4f, -6.2f, 8.2f},  {8.6f, -8.9f, 4.6f},    {11.6f, -10.2f, 9.5f}, {6.1f, -3.4f, 2.1f},
    {-7.4f, -4.4f, 2.2f}, {-12.8f, -11.5f, 8.8f}, {-9.2f, -10.4f, 3.6f}, {-9.6f, -6.6f, 7.8f},
};

const char *plant_kind_name(plant_kind kind)
{
    return kinds[kind].name;
}

bool plants_load(plants *forest)
{
    mote_error error;
    for (int each = 0; each < SPECIES_COUNT; each++) {
        forest->sides[each] = mote_texture_builtin(species[each].side, NULL, &error);
        if (forest->sides[each]) forest->tops[each] = mote_texture_builtin(species[each].top, NULL, &error);
        if (!forest->tops[each]) return REPORT_FALSE("%s", error.message);
    }
    return true;
}

void plants_release(plants *old)
{
    for (int each = 0; each < SPECIES_COUNT; each++) {
        mote_texture_release(old->sides[each]);
        mote_texture_release(old->tops[each]);
    }
}

static bool replace_sets(plants *forest, mote_world *world, int which)
{
    for (plant_kind kind = KIND_CAMERA; kind < KIND_COUNT; kind++) {
        mote_billboard_set *set = &forest->sets[which][kind];
        if (!MOTE_IS_NULL(*set)) mote_billboard_set_destroy(world, *set);
        mote_billboard_set_def def = mote_default_billboard_set_def();
        def.look.texture = forest->sides[which];
        def.look.facing = kinds[kind].facing;
        if (kinds[kind].cap) def.look.cap = (mote_cap){true, species[which].cap_height, forest->tops[which]};
        *set = mote_billboard_set_create(world, &def);
        if (MOTE_IS_NULL(*set)) return false;
    }
    return true;
}

/* Billboards are not lit, so the moon, the fire and the haze are painted into each one's colour. */
static mote_color tint(int which, mote_vec3 foot, float shade)
{
    float to_fire = hypotf(foot.x - CAMPFIRE_X, foot.z - CAMPFIRE_Z);
    mote_vec3 color = scaled(species[which].moonlit, shade * mix(1, 0.62f, smoothstep(15, 90, to_fire)));
    color = moved(color, species[which].firelit, 1 / (1 + to_fire * to_fire / 9));
    return (mote_color){fminf(color.x, 1), fminf(color.y, 1), fminf(color.z, 1), 1};
}

static bool add(const plants *forest, mote_world *world, int which, uint32_t number, float x, float z,
                float height)
{
    const plant_kind kind =
        forest->kind == KIND_MIXED ? (plant_kind)(1 + number % (KIND_COUNT - 1)) : forest->kind;
    const mote_vec3 foot = land_at(x, z),
                    chance = mote_random_vec3(20, number, vec3(0.85f, 0.8f, -25), vec3(1.1f, 1, 25));
    mote_placement placement = mote_place(foot, height * species[which].width * chance.x, height);
    placement.pivot.y = 0.04f; /* sunk in the snow */
    placement.color = tint(which, foot, chance.y);
    placement.yaw = chance.z;
    return !MOTE_IS_NULL(mote_billboard_add(world, forest->sets[which][kind], placement));
}

static bool grow_trees(const plants *forest, mote_world *world)
{
    bool grown = true;
    for (uint32_t each = 0; each < LENGTH(framing_trees); each++) {
        mote_vec3 tree = framing_trees[each];
        grown &= add(forest, world, TREES, each, tree.x, tree.y, tree.z);
    }
    for (uint32_t each = 0; each < 4200; each++) {
        const mote_vec3 at = mote_random_vec3(21, each, vec3(-130, 0, -170), vec3(130, 1, 60));
        const float inland = land_shore_distance(at.x, at.z);
        const bool in_camp = hypotf(at.x, at.z + 2) < 15,
                   in_glade = land_noise(22, at.x / 17, at.z / 17) < -0.45f;
        if (inland < 1.5f || in_camp || in_glade || mote_random_float(23, each, 10, 75) < inland) continue;
        grown &= add(forest, world, TREES, each, at.x, at.z, mix(4, 10.5f, at.y));
    }
    return grown;
}

/* In clumps, most of them along the shore. */
static bool grow_grass(const plants *forest, mote_world *world)
{
    bool grown = true;
    for (uint32_t each = 0; each < 9000; each++) {
        const mote_vec3 at = mote_random_vec3(24, each, vec3(-18, 0, -22), vec3(18, 1, 14));
        const float inland = land_shore_distance(at.x, at.z), clump = land_noise(25, at.x / 1.1f, at.z / 1.1f);
        const bool trodden =
            hypotf(at.x - (CAMPFIRE_X + SNOWMAN_X) / 2, at.z - (CAMPFIRE_Z + SNOWMAN_Z) / 2) < 2.1f;
        if (inland < 0.1f || trodden || clump < mix(0.15f, 0.8f, smoothstep(0.5f, 2.5f, inland))) continue;
        grown &= add(forest, world, GRASS, each, at.x, at.z, mix(0.3f, 0.8f, at.y * at.y));
    }
    return grown;
}

bool plants_grow(plants *forest, mote_world *world, plant_kind kind)
{
    forest->kind = kind;
    return (replace_sets(forest, world, TREES) && replace_sets(forest, world, GRASS) &&
            grow_trees(forest, world) && grow_grass(forest, world)) ||
           report_world(world);
}
