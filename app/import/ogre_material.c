#include "import/ogre_material.h"

enum { BLEND, LIGHTING, DEPTH_CHECK, ALPHA_REJECTION, TEXTURE, ALIAS, KEPT_COUNT };

/* The latest value of each key that matters. They wait for the end, since an heir may set their variables. */
typedef struct gathered {
    ogre_library *library;
    const char *values[KEPT_COUNT];
    json_t *aliases;
    int level; /* in the material, a technique, a pass or a texture unit */
} gathered;

static void gather(const statement *each, bool first, void *context)
{
    static const char *const levels[] = {"technique", "pass", "texture_unit", NULL};
    static const char *const kept[] = {"scene_blend", "lighting",      "depth_check", "alpha_rejection",
                                       "texture",     "texture_alias", NULL};
    /* These change nothing for unlit, blended, two-sided quads that show the whole image. */
    static const char *const idle[] = {"ambient",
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
                                       "point_size",
                                       "point_size_attenuation",
                                       "point_size_min",
                                       "point_size_max",
                                       NULL};
    gathered *found = context;
    job *work = found->library->work;
    const int key = index_in(kept, each->key);
    if (each->block && index_in(levels, each->key) == found->level) {
        if (!first && found->level > 0) caution(work, "only its first %s is used", each->key);
        if (!first) return;
        if (found->level == 2 && each->value[0] && !found->values[ALIAS]) found->values[ALIAS] = each->value;
        found->level++;
        visit_block(found->library, each, gather, found);
        found->level--;
    } else if (key >= 0) {
        found->values[key] = each->value;
    } else if (strcmp(each->key, "set_texture_alias") == 0) {
        const char *file, *alias = first_word(found->library, each->value, &file);
        json_object_set_new_nocheck(found->aliases, alias, json_string_nocheck(file));
    } else if (index_in(idle, each->key) < 0) {
        caution(work, "%.60s is ignored", each->key);
    }
}

static blending read_blending(const gathered *found)
{
    static const char *const names[] = {"replace", "add", "modulate", "colour_blend", "alpha_blend", NULL};
    static const blend_factor pairs[][2] = {{FACTOR_ONE, FACTOR_ZERO},
                                            {FACTOR_ONE, FACTOR_ONE},
                                            {FACTOR_TARGET_COLOR, FACTOR_ZERO},
                                            {FACTOR_SOURCE_COLOR, FACTOR_ONE_MINUS_SOURCE_COLOR},
                                            {FACTOR_SOURCE_ALPHA, FACTOR_ONE_MINUS_SOURCE_ALPHA}};
    ogre_library *library = found->library;
    const char *value = found->values[BLEND] ? plain_value(library, found->values[BLEND]) : names[0];
    const char *second, *first = first_word(library, value, &second);
    const int named = index_in(names, first);
    blend_factor source = pairs[SDL_max(named, 0)][0], target = pairs[SDL_max(named, 0)][1];
    if (named < 0 && !(read_factor(first, &source) && read_factor(second, &target))) {
        caution(library->work, "scene_blend \"%.60s\" is unknown; alpha is used", value);
        return (blending){"alpha", TREAT_NOT, false};
    }
    if (!found->values[ALPHA_REJECTION] || target != FACTOR_ZERO)
        return choose_blending(library->work, source, target, false);
    return (blending){"cutout", TREAT_NOT, false};
}

ogre_material read_ogre_material(ogre_library *library, const char *name)
{
    job *work = library->work;
    const statement *block = name ? find_block(library, "material", name) : NULL;
    if (!block) {
        caution(work, "%s; " STANDS_IN,
                name ? phrase(work, "the material %.100s is in no .material file nearby", name)
                     : "it names no material");
        return (ogre_material){.how = {"additive", TREAT_NOT, false}};
    }
    work->subject = phrase(work, "material %.100s", name);
    gathered found = {.library = library, .aliases = json_object()};
    visit_block(library, block, gather, &found);

    ogre_material made = {.how = read_blending(&found)};
    made.over_scene = found.values[DEPTH_CHECK] && !ogre_flag(library, found.values[DEPTH_CHECK]);
    if (!found.values[LIGHTING] || ogre_flag(library, found.values[LIGHTING]))
        caution(work,
                "lighting is on, but the particles are drawn in their own colours; see the look's \"lit\"");
    const char *texture =
        found.values[ALIAS] ? json_string_value(json_object_get(found.aliases, found.values[ALIAS])) : NULL;
    if (!texture) texture = found.values[TEXTURE];
    made.plain = !texture;
    if (texture) {
        texture = first_word(library, texture, NULL);
        made.pixels = find_image(work, plain_value(library, texture), STANDS_IN);
    }
    json_decref(found.aliases);
    work->subject = NULL;
    return made;
}
