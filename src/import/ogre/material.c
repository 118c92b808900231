/* Finds an Ogre material, and reads it. */
#include "import/ogre/ogre.h"

enum {
    BLEND,
    LIGHTING,
    DEPTH_CHECK,
    ALPHA_REJECTION,
    TEXTURE,
    ALIAS,
    ANIMATION,
    FOG_OVERRIDE,
    POINT_SIZE,
    POINT_ATTENUATION,
    POINT_MIN,
    POINT_MAX,
    KEY_COUNT
};

/* The latest value of each key that matters. They are parsed at the end, since a derived material may set their
 * variables. */
typedef struct material_keys {
    ogre_scripts *scripts;
    const char *values[KEY_COUNT];
    json_t *aliases;
    int level; /* in the material, a technique, a pass or a texture unit */
} material_keys;

static void collect_key(const statement *each, bool first, void *context)
{
    static const char *const levels[] = {"technique", "pass", "texture_unit", NULL};
    static const char *const used[] = {"scene_blend",
                                       "lighting",
                                       "depth_check",
                                       "alpha_rejection",
                                       "texture",
                                       "texture_alias",
                                       "anim_texture",
                                       "fog_override",
                                       "point_size",
                                       "point_size_attenuation",
                                       "point_size_min",
                                       "point_size_max",
                                       NULL};
    /* These change nothing for unlit, blended, two-sided quads that show the whole image. */
    static const char *const irrelevant[] = {"ambient",
                                             "diffuse",
                                             "specular",
                                             "emissive",
                                             "depth_write",
                                             "cull_hardware",
                                             "cull_software",
                                             "tex_address_mode",
                                             "filtering",
                                             "max_anisotropy",
                                             "receive_shadows",
                                             "transparency_casts_shadows",
                                             "transparent_sorting",
                                             "tex_coord_set",
                                             "shading",
                                             "max_lights",
                                             "scheme",
                                             "lod_index",
                                             "point_sprites",
                                             NULL};
    material_keys *found = context;
    importer *imp = found->scripts->imp;
    const int key = mote_index_of(used, each->key);
    if (each->block && mote_index_of(levels, each->key) == found->level) {
        if (!first && found->level > 0) mote_import_warn(imp, "only its first %s is used", each->key);
        if (!first) return;
        if (found->level == 2 && each->value[0] && !found->values[ALIAS]) found->values[ALIAS] = each->value;
        found->level++;
        mote_ogre_visit(found->scripts, each, collect_key, found);
        found->level--;
    } else if (key >= 0) {
        found->values[key] = each->value;
    } else if (strcmp(each->key, "set_texture_alias") == 0) {
        const char *file, *alias = mote_ogre_word(found->scripts, each->value, &file);
        json_object_set_new_nocheck(found->aliases, alias, json_string_nocheck(file));
    } else if (mote_index_of(irrelevant, each->key) < 0) {
        mote_import_warn(imp, "%.60s is ignored", each->key);
    }
}

static blend_setup read_blend(const material_keys *found)
{
    static const char *const names[] = {"replace", "add", "modulate", "colour_blend", "alpha_blend", NULL};
    static const blend_factor pairs[][2] = {{FACTOR_ONE, FACTOR_ZERO},
                                            {FACTOR_ONE, FACTOR_ONE},
                                            {FACTOR_TARGET_COLOR, FACTOR_ZERO},
                                            {FACTOR_SOURCE_COLOR, FACTOR_ONE_MINUS_SOURCE_COLOR},
                                            {FACTOR_SOURCE_ALPHA, FACTOR_ONE_MINUS_SOURCE_ALPHA}};
    ogre_scripts *scripts = found->scripts;
    const char *value = found->values[BLEND] ? mote_ogre_value(scripts, found->values[BLEND]) : names[0];
    const char *second, *first = mote_ogre_word(scripts, value, &second);
    const int named = mote_index_of(names, first);
    blend_factor source = pairs[named < 0 ? 0 : named][0], target = pairs[named < 0 ? 0 : named][1];
    if (named < 0 && !(mote_parse_blend_factor(first, &source) && mote_parse_blend_factor(second, &target))) {
        mote_import_warn(scripts->imp, "scene_blend \"%.60s\" is unknown; alpha is used", value);
        return (blend_setup){.blend = "alpha"};
    }
    const char *rejection = found->values[ALPHA_REJECTION], *threshold;
    if (rejection) {
        const bool keeps_high = strncmp(mote_ogre_word(scripts, rejection, &threshold), "greater", 7) == 0;
        double level = 0;
        mote_parse_number(&threshold, &level);
        if (target == FACTOR_ZERO ? !keeps_high || fabs(level - 128) > 8 : keeps_high && level > 8)
            mote_import_warn(scripts->imp, "alpha_rejection %.40s: %s", rejection,
                             target == FACTOR_ZERO ? "a cutout keeps alpha from 128 up"
                                                   : "a blended quad rejects nothing");
    }
    if (!rejection || target != FACTOR_ZERO)
        return mote_choose_blend(scripts->imp, source, target, PREMULTIPLIES_NOTHING);
    return (blend_setup){.blend = "cutout"};
}

static void read_numbers(const material_keys *found, const char *value, double *to, int count)
{
    const char *text = value ? mote_ogre_value(found->scripts, value) : "";
    for (int i = 0; i < count && mote_parse_number(&text, &to[i]); i++) continue;
}

static void read_point_size(const material_keys *found, ogre_point_size *to)
{
    read_numbers(found, found->values[POINT_SIZE], &to->size, 1);
    read_numbers(found, found->values[POINT_MIN], &to->min, 1);
    read_numbers(found, found->values[POINT_MAX], &to->max, 1);
    const char *terms = found->values[POINT_ATTENUATION];
    to->attenuated = terms && mote_ogre_flag(found->scripts, mote_ogre_word(found->scripts, terms, &terms));
    read_numbers(found, terms, to->attenuation, 3);
}

/* "flame.png 8 2" is flame_0.png to flame_7.png in two seconds, and "a.png b.png 2" names each frame. */
static void read_animation(ogre_scripts *scripts, const char *value, ogre_material *to)
{
    enum { MAX_FRAMES = 256 };
    importer *imp = scripts->imp;
    const char *words[MAX_FRAMES + 1];
    int count = 0;
    while (*value && count <= MAX_FRAMES)
        words[count++] = mote_ogre_value(scripts, mote_ogre_word(scripts, value, &value));
    if (count < 2) return;
    const char *last = words[count - 1], *second = words[1], *ending = strrchr(words[0], '.');
    double seconds = 0, numbered = 0;
    mote_parse_number(&last, &seconds);
    const bool by_number = count == 3 && ending && mote_parse_number(&second, &numbered) && !*second;
    const image *frames[MAX_FRAMES];
    int found = 0;
    const int frame_count = by_number ? (int)ceil(clamp(numbered, 0, MAX_FRAMES)) : count - 1;
    for (int i = 0; i < frame_count; i++) {
        const char *name =
            by_number ? mote_import_sprintf(imp, "%.*s_%d%s", (int)(ending - words[0]), words[0], i, ending)
                      : words[i];
        frames[found] = mote_find_image(imp, name, "the frame is left out");
        found += frames[found] != NULL;
    }
    if (found == 0) mote_import_warn(imp, "anim_texture has no frame; " USING_FALLBACK);
    to->untextured = false;
    to->pixels = found ? frames[0] : NULL;
    /* With no duration, the game picks the frame. */
    if (found < 2 || seconds <= 0) return;
    to->flipbook = json_object();
    to->pixels = mote_new_sprite_sheet(imp, frames, found, to->flipbook);
    mote_put_number(to->flipbook, "fps", fmin(found / seconds, 1000), 0);
    mote_import_warn(imp, "anim_texture: frames follow each particle's age, not one clock");
}

ogre_material mote_ogre_read_material(ogre_scripts *scripts, const char *name)
{
    importer *imp = scripts->imp;
    const statement *block = name ? mote_ogre_find_block(scripts, "material", name) : NULL;
    ogre_material material = {.setup = {.blend = "additive"}, .point = {.size = 1, .attenuation = {0, 1, 0}}};
    if (!block) {
        mote_import_warn(
            imp, "%s; " USING_FALLBACK,
            name ? mote_import_sprintf(imp, "the material %.100s is in no .material file nearby", name)
                 : "it names no material");
        return material;
    }
    imp->subject = mote_import_sprintf(imp, "material %.100s", name);
    material_keys found = {.scripts = scripts, .aliases = json_object()};
    mote_ogre_visit(scripts, block, collect_key, &found);

    material.setup = read_blend(&found);
    read_point_size(&found, &material.point);
    material.ignores_fog = found.values[FOG_OVERRIDE] && mote_ogre_flag(scripts, found.values[FOG_OVERRIDE]);
    material.no_depth_check = found.values[DEPTH_CHECK] && !mote_ogre_flag(scripts, found.values[DEPTH_CHECK]);
    if (!found.values[LIGHTING] || mote_ogre_flag(scripts, found.values[LIGHTING]))
        mote_import_warn(
            imp, "lighting is on, but the particles are drawn in their own colours; see the look's \"lit\"");
    const char *texture =
        found.values[ALIAS] ? json_string_value(json_object_get(found.aliases, found.values[ALIAS])) : NULL;
    if (!texture) texture = found.values[TEXTURE];
    material.untextured = !texture;
    if (texture) {
        texture = mote_ogre_word(scripts, texture, NULL);
        material.pixels = mote_find_image(imp, mote_ogre_value(scripts, texture), USING_FALLBACK);
    } else if (found.values[ANIMATION]) {
        read_animation(scripts, found.values[ANIMATION], &material);
    }
    json_decref(found.aliases);
    imp->subject = NULL;
    return material;
}
