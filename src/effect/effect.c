#include "effect/effect.h"

#include "base/random.h"
#include "effect/look.h"
#include "effect/scatter.h"
#include "effect/validate.h"

#include <stdio.h>

typedef struct item_path {
    char text[48];
} item_path;

static item_path path_of(const char *list, size_t index, const char *member)
{
    item_path path;
    snprintf(path.text, sizeof path.text, "%s[%zu]%s", list, index, member);
    return path;
}

/* The caller's structs may be those of an earlier release, so the first one's size is the array's stride. */
static bool read_item(void *defaults, size_t size, const void *items, size_t index, const char *maker,
                      mote_error *error)
{
    uint32_t stride;
    memcpy(&stride, items, sizeof stride);
    return mote_read_def(defaults, size, (const char *)items + index * stride, maker, error);
}

static bool keep_texture(mote_effect *effect, mote_texture *texture, mote_error *error)
{
    if (!texture) return true;
    uint32_t known = effect->textures.count, position;
    if (!mote_unique_add(&effect->textures, &texture, sizeof(void *), &position, &effect->arena.allocator,
                         error))
        return false;
    if (position == known) mote_texture_retain(texture);
    return true;
}

static bool keep_textures(mote_effect *effect, mote_look *look, mote_error *error)
{
    return mote_look_cut_out(look, error) && keep_texture(effect, look->texture, error) &&
           keep_texture(effect, look->cap.texture, error) &&
           keep_texture(effect, look->impostor.normals, error);
}

size_t mote_effect_find_parameter(const mote_effect *effect, const char *name)
{
    size_t index = 0;
    while (index < effect->parameter_count && strcmp(effect->parameters[index].name, name) != 0) index++;
    return index;
}

static bool add_parameters(mote_effect *effect, const mote_parameter *parameters, size_t count,
                           mote_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (mote_effect_find_parameter(effect, parameters[i].name) < effect->parameter_count) continue;
        if (effect->parameter_count == MOTE_MAX_PARAMETERS)
            return FAIL(error, MOTE_ERROR_LIMIT,
                        "parameters: with those of the children, there are more than %d", MOTE_MAX_PARAMETERS);
        const char *name =
            mote_arena_copy(&effect->arena, parameters[i].name, strlen(parameters[i].name) + 1, error);
        if (!name) return false;
        effect->parameters[effect->parameter_count++] =
            (mote_parameter){.name = name, .value = parameters[i].value};
    }
    return true;
}

static void place_emitter(mote_effect *effect, const mote_emitter *emitter, mote_vec3 position)
{
    effect->emitters[effect->emitter_count++] = (mote_placed_emitter){emitter, position};
    if (effect->generations <= emitter->generation) effect->generations = emitter->generation + 1;
    if (effect->prewarm < emitter->prewarm) effect->prewarm = emitter->prewarm;
    if (effect->look_back < emitter->look_back) effect->look_back = emitter->look_back;
}

/* Fills `wholes` with the definition's emitters as structs of this release. */
static bool read_emitters(const mote_effect_def *def, mote_emitter_def *wholes, mote_error *error)
{
    for (size_t i = 0; i < def->emitter_count; i++) {
        wholes[i] = mote_default_emitter_def();
        if (!read_item(&wholes[i], sizeof *wholes, def->emitters, i, "mote_default_emitter_def", error) ||
            !mote_look_read(&wholes[i].look, error) ||
            !mote_validate_emitter(&wholes[i], path_of("emitters", i, "").text, error))
            return false;
    }
    mote_effect_def linked = *def;
    linked.emitters = wholes;
    return mote_validate_links(&linked, error);
}

static bool add_emitters(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    size_t count = def->emitter_count;
    mote_emitter *emitters = mote_arena_take(&effect->arena, count * sizeof *emitters, error);
    mote_emitter_def *wholes =
        emitters ? mote_allocate(&effect->arena.allocator, count * sizeof *wholes, error) : NULL;
    bool good = wholes && read_emitters(def, wholes, error);
    for (size_t i = 0; good && i < count; i++)
        good = mote_emitter_compile(&emitters[i], &wholes[i], def->up, &effect->arena, error) &&
               keep_textures(effect, &emitters[i].def.look, error) &&
               mote_trail_keep(&emitters[i].def.trail, &effect->arena, error) &&
               keep_texture(effect, emitters[i].def.trail.texture, error);
    mote_free(&effect->arena.allocator, wholes, count * sizeof *wholes);
    if (!good) return false;
    mote_emitters_link(emitters, count);
    for (size_t i = 0; i < count; i++) place_emitter(effect, &emitters[i], emitters[i].def.position);
    return add_parameters(effect, def->parameters, def->parameter_count, error);
}

/* A difference in padding only starts another group, which draws the same. */
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool read_billboard(const mote_effect_def *def, size_t index, mote_billboard_def *billboard,
                           mote_error *error)
{
    *billboard = mote_default_billboard_def();
    if (!read_item(billboard, sizeof *billboard, def->billboards, index, "mote_default_billboard_def", error) ||
        !mote_look_read(&billboard->look, error))
        return false;
    /* Or two scatters over one box would stand in the same places. */
    billboard->scatter.seed = hash_pair(billboard->scatter.seed, (uint32_t)index);
    return true;
}

static bool is_field(const mote_billboard_def *billboard)
{
    return billboard_is_scattered(billboard) && !mote_billboard_obstacle(billboard);
}

static mote_scenery *add_group(mote_effect *effect, const mote_look *given, const mote_placement *placements,
                               size_t number, mote_error *error)
{
    mote_look *look = mote_arena_copy(&effect->arena, given, sizeof *look, error);
    if (!look || !keep_textures(effect, look, error)) return NULL;
    mote_scenery *group = &effect->scenery[effect->scenery_count++];
    *group = (mote_scenery){.look = look, .placements = placements, .number = number};
    return group;
}

static bool check_count(const char *list, const void *items, size_t count, size_t limit, mote_error *error)
{
    if (count > limit)
        return FAIL(error, MOTE_ERROR_LIMIT, "%s: %zu, with those of the children, is past the limit of %zu",
                    list, count, limit);
    return items || count == 0 || FAIL(error, MOTE_ERROR_INVALID, "%s: NULL, with a count of %zu", list, count);
}

/* A scatter that cannot be a field. */
static bool add_scattered(mote_effect *effect, const mote_billboard_def *billboard, size_t number,
                          mote_error *error)
{
    size_t count = billboard->scatter.count;
    if (!check_count("billboards", effect, effect->billboard_count + count, MOTE_MAX_BILLBOARDS, error))
        return false;
    mote_placement *placements = mote_arena_take(&effect->arena, count * sizeof *placements, error);
    if (!placements ||
        !mote_scatter_placements(billboard, effect->up, placements, &count, &effect->arena.allocator, error))
        return false;
    effect->billboard_count += max_size(count, 1);
    effect->shown_count += count;
    mote_scenery *group = add_group(effect, &billboard->look, placements, number, error);
    if (!group) return false;
    group->count = count;
    group->pattern = mote_arena_copy(&effect->arena, &billboard->placement, sizeof *placements, error);
    group->posed = placement_is_posed(&billboard->placement, group->look);
    return group->pattern != NULL;
}

/* `numbers` are those of the definition's billboards that are fields. */
static bool add_fields(mote_effect *effect, const mote_effect_def *def, const size_t *numbers, size_t count,
                       mote_error *error)
{
    mote_stand *stand = &effect->stand;
    *stand = (mote_stand){.allocator = effect->arena.allocator, .up = effect->up};
    mote_species *species = mote_arena_take(&effect->arena, count * sizeof *species, error);
    if (!species) return false;
    mote_billboard_def billboard;
    for (size_t i = 0; i < count; i++) {
        if (!read_billboard(def, numbers[i], &billboard, error)) return false;
        species[i] = (mote_species){sizeof *species, billboard.placement, billboard.look, billboard.vary,
                                    billboard.foliage};
    }
    if (!mote_stand_open(stand, species, count, error)) return false;
    for (size_t i = 0; i < count; i++) {
        stand_grove(stand, i)->number = numbers[i];
        if (!read_billboard(def, numbers[i], &billboard, error) ||
            !keep_textures(effect, &stand_grove(stand, i)->species.look, error) ||
            !mote_scatter_into(stand, &billboard.scatter, i, 1, NULL, error))
            return false;
    }
    effect->stands[effect->stand_count++] = (mote_placed_stand){.stand = stand};
    effect->shown_count += stand->count;
    return true;
}

static bool add_billboards(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    mote_placement *placements =
        mote_arena_take(&effect->arena, def->billboard_count * sizeof *placements, error);
    if (!placements) return false;
    mote_scenery *group = NULL;
    size_t fields[MOTE_MAX_SPECIES], field_count = 0, members = 0;
    for (size_t i = 0; i < def->billboard_count; i++) {
        mote_billboard_def billboard;
        item_path path = path_of("billboards", i, "");
        if (!read_billboard(def, i, &billboard, error) ||
            !mote_validate_placement(&billboard.placement, path.text, error) ||
            !mote_validate_look(&billboard.look, path_of("billboards", i, ".look").text, error) ||
            (billboard_is_scattered(&billboard) && !mote_validate_billboard(&billboard, path.text, error)))
            return false;
        mote_look_settle(&billboard.look);
        billboard.look.sort = true; /* each is an item of its own, whichever group it falls in */
        if (billboard_is_scattered(&billboard)) group = NULL;
        if (is_field(&billboard)) {
            members += billboard.scatter.count;
            if (field_count == MOTE_MAX_SPECIES || members > MOTE_MAX_MEMBERS)
                return FAIL(error, MOTE_ERROR_LIMIT,
                            "%s: an effect has at most %d fields, with %d members in all", path.text,
                            MOTE_MAX_SPECIES, MOTE_MAX_MEMBERS);
            fields[field_count++] = i;
            effect->billboard_count++;
            continue;
        }
        if (billboard_is_scattered(&billboard)) {
            if (!add_scattered(effect, &billboard, i, error)) return false;
            continue;
        }
        placements[i] = billboard.placement;
        if (!group || !same_bytes(group->look, &billboard.look, sizeof billboard.look))
            group = add_group(effect, &billboard.look, &placements[i], i, error);
        if (!group) return false;
        group->count++;
        group->posed = group->posed || placement_is_posed(&billboard.placement, group->look);
        effect->billboard_count++;
        effect->shown_count++;
    }
    effect->number_count = def->billboard_count;
    return field_count == 0 || add_fields(effect, def, fields, field_count, error);
}

static void place_label(mote_effect *effect, mote_plate plate, mote_vec3 offset)
{
    plate.def.position = vec_add(plate.def.position, offset);
    effect->labels[effect->label_count++] = plate;
    if (effect->labels_end < plate_span(&plate)) effect->labels_end = plate_span(&plate);
}

static bool add_labels(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    for (size_t i = 0; i < def->label_count; i++) {
        mote_label_def label = mote_default_label_def();
        if (!read_item(&label, sizeof label, def->labels, i, "mote_default_label_def", error) ||
            !mote_validate_label(&label, path_of("labels", i, "").text, error) ||
            !keep_texture(effect, label.icon.texture, error))
            return false;
        void *extra = mote_arena_take(&effect->arena, mote_plate_extra_bytes(&label), error);
        if (!extra) return false;
        mote_plate plate;
        mote_plate_open(&plate, &label, extra);
        place_label(effect, plate, (mote_vec3){0, 0, 0});
        effect->own_label_count++;
    }
    return true;
}

static bool add_child(mote_effect *effect, const mote_child *child, mote_error *error)
{
    mote_effect *inner = mote_effect_retain(child->effect);
    effect->children[effect->child_count++] = inner;
    if (effect->depth <= inner->depth) effect->depth = inner->depth + 1;
    for (size_t i = 0; i < inner->emitter_count; i++)
        place_emitter(effect, inner->emitters[i].emitter,
                      vec_add(inner->emitters[i].position, child->position));
    for (size_t i = 0; i < inner->scenery_count; i++) {
        mote_scenery group = inner->scenery[i];
        group.offset = vec_add(group.offset, child->position);
        group.number += effect->number_count;
        effect->scenery[effect->scenery_count++] = group;
    }
    for (const mote_placed_stand *placed = inner->stands; placed < inner->stands + inner->stand_count; placed++)
        effect->stands[effect->stand_count++] = (mote_placed_stand){
            placed->stand, vec_add(placed->offset, child->position), placed->number + effect->number_count};
    for (size_t i = 0; i < inner->label_count; i++) place_label(effect, inner->labels[i], child->position);
    effect->number_count += inner->number_count;
    effect->shown_count += inner->shown_count;
    effect->billboard_count += inner->billboard_count;
    for (size_t i = 0; i < inner->textures.count; i++)
        if (!keep_texture(effect, mote_effect_texture(inner, i), error)) return false;
    return add_parameters(effect, inner->parameters, inner->parameter_count, error);
}

/* How much room the flattened lists need. */
typedef struct part_counts {
    size_t emitters, billboards, scenery, stands, labels;
} part_counts;

static bool count_parts(const mote_effect_def *def, part_counts *counts, mote_error *error)
{
    if (def->up != MOTE_Y_UP && def->up != MOTE_Z_UP)
        return FAIL(error, MOTE_ERROR_INVALID, "up: expected the Y or the Z axis");
    if (!check_count("emitters", def->emitters, def->emitter_count, MOTE_MAX_EMITTERS, error) ||
        !check_count("billboards", def->billboards, def->billboard_count, MOTE_MAX_BILLBOARDS, error) ||
        !check_count("labels", def->labels, def->label_count, MOTE_MAX_LABELS, error) ||
        !check_count("children", def->children, def->child_count, MOTE_MAX_CHILDREN, error))
        return false;
    *counts =
        (part_counts){def->emitter_count, def->billboard_count, def->billboard_count, 1, def->label_count};
    for (size_t i = 0; i < def->child_count; i++) {
        item_path path = path_of("children", i, "");
        const mote_effect *inner = def->children[i].effect;
        if (!inner) return FAIL(error, MOTE_ERROR_INVALID, "%s: expected an effect, not NULL", path.text);
        if (!mote_validate_child(&def->children[i], path.text, error)) return false;
        if (inner->up != def->up)
            return FAIL(error, MOTE_ERROR_INVALID, "%s: expected an effect with the same axis up", path.text);
        if (inner->depth >= MOTE_MAX_CHILD_DEPTH)
            return FAIL(error, MOTE_ERROR_LIMIT, "%s: children are nested past the limit of %d levels",
                        path.text, MOTE_MAX_CHILD_DEPTH);
        counts->emitters += inner->emitter_count;
        counts->billboards += inner->billboard_count;
        counts->scenery += inner->scenery_count;
        counts->stands += inner->stand_count;
        counts->labels += inner->label_count;
        if (!check_count("emitters", inner, counts->emitters, MOTE_MAX_EMITTERS, error) ||
            !check_count("labels", inner, counts->labels, MOTE_MAX_LABELS, error) ||
            !check_count("billboards", inner, counts->billboards, MOTE_MAX_BILLBOARDS, error))
            return false;
    }
    return true;
}

static bool build_effect(mote_effect *effect, const mote_effect_def *def, part_counts counts, mote_error *error)
{
    effect->up = def->up;
    effect->detail = def->detail;
    effect->priority = def->priority;
    effect->essential = def->essential;
    effect->emitters = mote_arena_take(&effect->arena, counts.emitters * sizeof *effect->emitters, error);
    effect->scenery = mote_arena_take(&effect->arena, counts.scenery * sizeof *effect->scenery, error);
    effect->children = mote_arena_take(&effect->arena, def->child_count * sizeof(void *), error);
    effect->stands = mote_arena_take(&effect->arena, counts.stands * sizeof *effect->stands, error);
    effect->labels = mote_arena_take(&effect->arena, counts.labels * sizeof *effect->labels, error);
    if (!effect->emitters || !effect->scenery || !effect->labels || !effect->stands || !effect->children)
        return false;
    if (!add_emitters(effect, def, error) || !add_billboards(effect, def, error) ||
        !add_labels(effect, def, error))
        return false;
    for (size_t i = 0; i < def->child_count; i++)
        if (!add_child(effect, &def->children[i], error)) return false;
    return check_count("billboards", effect, effect->billboard_count, MOTE_MAX_BILLBOARDS, error);
}

mote_effect *mote_effect_create(const mote_effect_def *def, mote_error *error)
{
    mote_clear_error(error);
    mote_effect_def whole = mote_default_effect_def();
    part_counts counts;
    if (!mote_read_def(&whole, sizeof whole, def, "mote_default_effect_def", error) ||
        !count_parts(&whole, &counts, error))
        return NULL;

    mote_arena arena = {.allocator = mote_choose_allocator(&whole.allocator)};
    mote_effect *effect = mote_arena_take(&arena, sizeof *effect, error);
    if (!effect) return NULL;
    effect->arena = arena;
    mote_effect_retain(effect);
    if (build_effect(effect, &whole, counts, error)) return effect;
    mote_effect_release(effect);
    return NULL;
}

mote_effect *mote_effect_from_emitter(const mote_emitter_def *emitter, mote_error *error)
{
    mote_effect_def def = mote_default_effect_def();
    def.emitters = emitter;
    def.emitter_count = 1;
    return mote_effect_create(&def, error);
}

mote_effect *mote_effect_retain(mote_effect *effect)
{
    if (effect) refcount_add(&effect->owners, 1);
    return effect;
}

void mote_effect_release(mote_effect *effect)
{
    if (!effect || refcount_add(&effect->owners, -1) > 0) return;
    for (size_t i = 0; i < effect->child_count; i++) mote_effect_release(effect->children[i]);
    for (size_t i = 0; i < effect->textures.count; i++) mote_texture_release(mote_effect_texture(effect, i));
    for (size_t i = 0; i < effect->own_label_count; i++) mote_plate_close(&effect->labels[i]);
    mote_stand_close(&effect->stand);
    mote_unique_free(&effect->textures, &effect->arena.allocator);
    mote_arena_free(effect->arena);
}

size_t mote_effect_emitter_count(const mote_effect *effect)
{
    return effect ? effect->emitter_count : 0;
}

const char *mote_effect_emitter_name(const mote_effect *effect, size_t emitter)
{
    return emitter < mote_effect_emitter_count(effect) ? effect->emitters[emitter].emitter->def.name : NULL;
}

bool mote_effect_emitter_steps(const mote_effect *effect, size_t emitter)
{
    return emitter < mote_effect_emitter_count(effect) && emitter_steps(effect->emitters[emitter].emitter);
}

static bool give_billboard(const mote_look *own_look, const mote_placement *own, mote_vec3 offset,
                           mote_look *look, mote_placement *placement)
{
    if (look) *look = *own_look;
    if (placement) *placement = *own;
    if (placement) placement->position = vec_add(own->position, offset);
    return true;
}

bool mote_effect_billboard(const mote_effect *effect, size_t number, mote_look *look, mote_placement *placement)
{
    for (size_t i = 0; effect && i < effect->scenery_count; i++) {
        const mote_scenery *group = &effect->scenery[i];
        if (number >= group->number && number - group->number < (group->pattern ? 1 : group->count))
            return give_billboard(group->look,
                                  group->pattern ? group->pattern : &group->placements[number - group->number],
                                  group->offset, look, placement);
    }
    for (size_t i = 0; effect && i < effect->stand_count; i++) {
        const mote_placed_stand *placed = &effect->stands[i];
        for (size_t k = 0; k < stand_grove_count(placed->stand); k++) {
            const mote_grove *grove = stand_grove(placed->stand, k);
            if (placed->number + grove->number == number)
                return give_billboard(&grove->species.look, &grove->species.placement, placed->offset, look,
                                      placement);
        }
    }
    return false;
}

const mote_label_def *mote_effect_label(const mote_effect *effect, size_t index)
{
    return effect && index < effect->label_count ? &effect->labels[index].def : NULL;
}

mote_texture *mote_effect_texture(const mote_effect *effect, size_t index)
{
    if (!effect || index >= effect->textures.count) return NULL;
    return ((mote_texture **)effect->textures.values.data)[index];
}

mote_parameter mote_effect_parameter(const mote_effect *effect, size_t index)
{
    return effect && index < effect->parameter_count ? effect->parameters[index] : (mote_parameter){0};
}
