#include "effect/effect.h"

#include "base/random.h"
#include "effect/generated_mesh.h"
#include "effect/keyed_ring.h"
#include "effect/look.h"
#include "effect/scatter.h"
#include "format/validate.h"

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

static bool retain_texture(mote_effect *effect, mote_texture *texture, mote_error *error)
{
    if (!texture) return true;
    uint32_t known = effect->textures.count, position;
    if (!mote_hash_set_add(&effect->textures, &texture, sizeof(void *), &position, &effect->arena.allocator,
                           error))
        return false;
    if (position == known) mote_texture_retain(texture);
    return true;
}

static bool retain_textures(mote_effect *effect, mote_look *look, mote_error *error)
{
    bool ok = mote_look_select_textures(look, error);
    for (size_t i = 0; ok && i < LOOK_TEXTURES; i++) ok = retain_texture(effect, look_texture(look, i), error);
    return ok;
}

static bool retain_mesh(mote_effect *effect, mote_compiled_emitter *emitter, mote_error *error)
{
    mote_look_mesh *mesh = &emitter->def.look.mesh;
    if (mesh->type == MOTE_MESH_NONE || mesh->type == MOTE_MESH_HOST) return true;
    mote_mesh **slot = mote_buffer_push(&effect->meshes, sizeof(void *), &effect->arena.allocator, error);
    if (!slot) return false;
    *slot = mesh->model = mesh->type == MOTE_MESH_MODEL ? mote_mesh_retain(mesh->model)
                          : mesh->type == MOTE_MESH_KEYED_RING
                              ? mote_generate_keyed_ring(mesh, &effect->arena.allocator, error)
                              : mote_generate_mesh(mesh, &effect->arena.allocator, error);
    const mote_mesh_data data = mote_mesh_get_data(mesh->model);
    for (const mote_mesh_vertex *vertex = data.vertices;
         data.vertices && vertex < data.vertices + data.vertex_count; vertex++)
        emitter->morphs = emitter->morphs || !vec_is_zero(vec_sub(vertex->position, vertex->end_position)) ||
                          memcmp(vertex->color, vertex->end_color, sizeof vertex->color) != 0;
    return mesh->model != NULL;
}

size_t mote_effect_find_parameter(const mote_effect *effect, const char *name)
{
    size_t index = 0;
    while (index < effect->parameter_count && strcmp(effect->parameters[index].name, name) != 0) index++;
    return index;
}

static bool add_parameters(mote_effect *effect, const mote_parameter *parameters, size_t count,
                           const mote_frame *frame, mote_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const size_t known = mote_effect_find_parameter(effect, parameters[i].name);
        if (known < effect->parameter_count && effect->parameters[known].type != parameters[i].type)
            return FAIL(error, MOTE_ERROR_INVALID, "parameters: \"%.60s\" has another type in a child effect",
                        parameters[i].name);
        if (known < effect->parameter_count) continue;
        if (effect->parameter_count == MOTE_MAX_PARAMETERS)
            return FAIL(error, MOTE_ERROR_LIMIT,
                        "parameters: with those of the children, there are more than %d", MOTE_MAX_PARAMETERS);
        mote_parameter added = parameters[i];
        if (added.type == MOTE_PARAMETER_POINT) added.point = frame_point(frame, added.point);
        if (!ARENA_KEEP(&effect->arena, added.name, strlen(added.name) + 1, error)) return false;
        effect->parameters[effect->parameter_count++] = added;
    }
    return true;
}

static mote_child_place nest_place(const mote_child_place *outer, const mote_child_place *inner)
{
    return (mote_child_place){frame_compose(&outer->frame, &inner->frame), outer->delay + inner->delay};
}

static uint8_t parameter_index(const mote_effect *effect, const char *name)
{
    return name ? (uint8_t)mote_effect_find_parameter(effect, name) : NO_PARAMETER;
}

/* The effect has the emitter's parameters. */
static void append_emitter(mote_effect *effect, const mote_compiled_emitter *emitter, mote_child_place place)
{
    MOTE_ASSERT(effect->emitter_count < MOTE_MAX_EMITTERS);
    const mote_emitter_def *def = &emitter->def;
    const mote_quat turn = place.frame.rotation;
    const bool own = def->at || emitter->attached || place.frame.scale != 1 ||
                     !vec_is_zero((mote_vec3){turn.x, turn.y, turn.z});
    effect->emitters[effect->emitter_count++] =
        (mote_placed_emitter){emitter,
                              place,
                              own,
                              parameter_index(effect, def->at),
                              parameter_index(effect, def->target.parameter),
                              parameter_index(effect, def->color_parameter)};
    effect->own_transform_count += own;
    if (effect->generations <= emitter->generation) effect->generations = emitter->generation + 1;
    if (effect->prewarm < emitter->prewarm) effect->prewarm = emitter->prewarm;
    if (effect->look_back < emitter->look_back) effect->look_back = emitter->look_back;
}

static bool check_emitters(const mote_effect_def *def, mote_error *error)
{
    for (size_t i = 0; i < def->emitter_count; i++) {
        const mote_emitter_def *emitter = &def->emitters[i];
        if (!mote_check_def(emitter, sizeof *emitter, "mote_default_emitter_def", error) ||
            !mote_look_check_def(&emitter->look, error) ||
            !mote_validate(&mote_format_emitter, emitter, path_of("emitters", i, "").text, error))
            return false;
    }
    return mote_validate_links(def, error);
}

static bool compile_emitter(mote_effect *effect, mote_compiled_emitter *emitter, const mote_emitter_def *def,
                            mote_error *error)
{
    return mote_emitter_compile(emitter, def, effect->up, &effect->arena, error) &&
           retain_textures(effect, &emitter->def.look, error) &&
           retain_texture(effect, def->trail.texture, error) &&
           mote_look_keep(&emitter->def.look, def->strip.tiling != MOTE_TILE_STRETCH, &effect->arena, error) &&
           retain_mesh(effect, emitter, error);
}

/* Gives each of `count` linked emitters a mirror image, in an array of its own so that their links hold. */
static bool add_mirror_images(mote_effect *effect, mote_compiled_emitter *emitters, size_t count,
                              mote_error *error)
{
    mote_compiled_emitter *images = mote_arena_alloc(&effect->arena, count * sizeof *images, error);
    for (size_t i = 0; images && i < count; i++) {
        if (!mote_emitter_mirror(&images[i], &emitters[i], &effect->arena, error)) return false;
        emitters[i].mirror_image = &images[i];
    }
    return images != NULL;
}

static bool add_emitters(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    size_t count = def->emitter_count;
    mote_compiled_emitter *emitters = mote_arena_alloc(&effect->arena, count * sizeof *emitters, error);
    bool ok = emitters && check_emitters(def, error) &&
              add_parameters(effect, def->parameters, def->parameter_count, &IDENTITY_FRAME, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = compile_emitter(effect, &emitters[i], &def->emitters[i], error);
    if (!ok) return false;
    mote_emitters_link(emitters, count);
    for (size_t i = 0; i < count; i++) {
        if (!mote_find_fast_paths(&emitters[i], &mote_format_emitter, &effect->arena, error)) return false;
        append_emitter(effect, &emitters[i], (mote_child_place){IDENTITY_FRAME, 0});
    }
    return add_mirror_images(effect, emitters, count, error);
}

static void append_cue(mote_effect *effect, mote_timed_cue cue)
{
    effect->cues[effect->cue_count++] = cue;
    if (effect->cues_end <= cue.time) effect->cues_end = cue.time + 1;
}

static bool add_cues(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    for (size_t i = 0; i < def->cue_count; i++) {
        mote_cue cue = def->cues[i];
        if (!ARENA_KEEP(&effect->arena, cue.name, strlen(cue.name) + 1, error)) return false;
        append_cue(effect,
                   (mote_timed_cue){cue.name, to_ticks(cue.time), to_ticks(cue.interval), cue.position});
    }
    return true;
}

static bool read_billboard(const mote_effect_def *def, size_t index, mote_billboard_def *billboard,
                           mote_error *error)
{
    if (!mote_read_def(billboard, sizeof *billboard, &def->billboards[index], "mote_default_billboard_def",
                       error) ||
        !mote_look_check_def(&billboard->look, error))
        return false;
    /* Otherwise two scatters over one box would choose the same positions. */
    billboard->scatter.seed = hash_pair(billboard->scatter.seed, (uint32_t)index);
    return true;
}

static mote_billboard_group *add_group(mote_effect *effect, const mote_look *given,
                                       const mote_placement *placements, size_t number, mote_error *error)
{
    mote_look *look = mote_arena_copy(&effect->arena, given, sizeof *look, error);
    if (!look || !retain_textures(effect, look, error) || !mote_look_keep(look, false, &effect->arena, error))
        return NULL;
    mote_billboard_group *group = &effect->groups[effect->group_count++];
    *group = (mote_billboard_group){
        .look = look, .placements = placements, .place.frame = IDENTITY_FRAME, .number = number};
    return group;
}

static bool check_count(const char *list, const void *items, size_t count, size_t limit, mote_error *error)
{
    if (count > limit)
        return FAIL(error, MOTE_ERROR_LIMIT, "%s: %zu, with those of the children, is past the limit of %zu",
                    list, count, limit);
    return items || count == 0 || FAIL(error, MOTE_ERROR_INVALID, "%s: NULL, with a count of %zu", list, count);
}

/* Adds a scatter that cannot be a field, as ordinary billboards. */
static bool add_scattered(mote_effect *effect, const mote_billboard_def *billboard, size_t number,
                          mote_error *error)
{
    size_t count = scatter_max_members(&billboard->scatter, effect->up);
    if (!check_count("billboards", effect, effect->billboard_count + count, MOTE_MAX_BILLBOARDS, error))
        return false;
    mote_placement *placements = mote_arena_alloc(&effect->arena, count * sizeof *placements, error);
    if (!placements ||
        !mote_scatter_placements(billboard, effect->up, placements, &count, &effect->arena.allocator, error))
        return false;
    effect->billboard_count += max_size(count, 1);
    effect->shown_count += count;
    mote_billboard_group *group = add_group(effect, &billboard->look, placements, number, error);
    if (!group) return false;
    group->count = count;
    group->pattern = mote_arena_copy(&effect->arena, &billboard->placement, sizeof *placements, error);
    group->posed = placement_is_posed(&billboard->placement, group->look);
    return group->pattern != NULL;
}

/* `numbers` are the indices of the definition's billboards that are fields. */
static bool add_fields(mote_effect *effect, const mote_effect_def *def, const size_t *numbers, size_t count,
                       mote_error *error)
{
    mote_field_store *store = &effect->own_fields;
    *store = (mote_field_store){.allocator = effect->arena.allocator, .up = effect->up};
    mote_species *species = mote_arena_alloc(&effect->arena, count * sizeof *species, error);
    if (!species) return false;
    mote_billboard_def billboard;
    for (size_t i = 0; i < count; i++) {
        if (!read_billboard(def, numbers[i], &billboard, error)) return false;
        species[i] = (mote_species){sizeof *species, billboard.placement, billboard.look, billboard.vary,
                                    billboard.foliage};
    }
    if (!mote_store_init(store, species, count, error)) return false;
    for (size_t i = 0; i < count; i++) {
        store_species(store, i)->number = numbers[i];
        if (!read_billboard(def, numbers[i], &billboard, error) ||
            !retain_textures(effect, &store_species(store, i)->species.look, error) ||
            !mote_scatter_into(store, &billboard.scatter, i, 1, NULL, error))
            return false;
    }
    effect->fields[effect->field_count++] = (mote_effect_field){.store = store, .place.frame = IDENTITY_FRAME};
    effect->shown_count += store->count;
    return true;
}

static bool add_billboards(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    mote_placement *placements =
        mote_arena_alloc(&effect->arena, def->billboard_count * sizeof *placements, error);
    if (!placements) return false;
    mote_billboard_group *group = NULL;
    size_t fields[MOTE_MAX_SPECIES], field_count = 0;
    for (size_t i = 0; i < def->billboard_count; i++) {
        mote_billboard_def billboard;
        item_path path = path_of("billboards", i, "");
        if (!read_billboard(def, i, &billboard, error) ||
            !mote_validate_placement(&billboard.placement, path.text, error) ||
            !mote_validate_billboard_look(&billboard.look, path_of("billboards", i, ".look").text, error) ||
            (billboard_is_scattered(&billboard) &&
             !mote_validate(&mote_format_billboard, &billboard, path.text, error)))
            return false;
        const bool scattered = billboard_is_scattered(&billboard);
        mote_look_resolve(&billboard.look);
        billboard.look.sort = true; /* each billboard is sorted on its own, whatever its group */
        if (scattered) group = NULL;
        if (scattered && !mote_billboard_obstacle(&billboard)) {
            effect->member_count += scatter_max_members(&billboard.scatter, effect->up);
            if (field_count == MOTE_MAX_SPECIES || effect->member_count > MOTE_MAX_MEMBERS)
                return FAIL(error, MOTE_ERROR_LIMIT,
                            "%s: an effect has at most %d fields, and %d members with those of its children",
                            path.text, MOTE_MAX_SPECIES, MOTE_MAX_MEMBERS);
            fields[field_count++] = i;
            effect->billboard_count++;
            continue;
        }
        if (scattered) {
            if (!add_scattered(effect, &billboard, i, error)) return false;
            continue;
        }
        placements[i] = billboard.placement;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): different padding only starts another group */
        if (!group || memcmp(group->look, &billboard.look, sizeof billboard.look) != 0)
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

static void append_label(mote_effect *effect, mote_label_layout layout, const mote_child_place *place)
{
    layout.def.position = frame_point(&place->frame, layout.def.position);
    layout.def.delay += to_seconds(place->delay);
    if (layout.def.unit == MOTE_LABEL_METRES) layout.def.size *= place->frame.scale;
    effect->labels[effect->label_count++] = layout;
    if (effect->labels_end < label_duration(&layout)) effect->labels_end = label_duration(&layout);
}

static bool add_labels(mote_effect *effect, const mote_effect_def *def, mote_error *error)
{
    for (size_t i = 0; i < def->label_count; i++) {
        const mote_label_def *label = &def->labels[i];
        if (!mote_check_def(label, sizeof *label, "mote_default_label_def", error) ||
            !mote_validate(&mote_format_label, label, path_of("labels", i, "").text, error) ||
            !retain_texture(effect, label->icon.texture, error))
            return false;
        void *extra = mote_arena_alloc(&effect->arena, mote_layout_extra_bytes(label), error);
        if (!extra) return false;
        mote_label_layout layout;
        mote_layout_init(&layout, label, extra);
        append_label(effect, layout, &(mote_child_place){IDENTITY_FRAME, 0});
        effect->own_label_count++;
    }
    return true;
}

static bool add_child(mote_effect *effect, const mote_child *child, mote_error *error)
{
    mote_effect *inner = mote_effect_retain(child->effect);
    effect->children[effect->child_count++] = inner;
    effect->essential = effect->essential || inner->essential;
    if (effect->depth <= inner->depth) effect->depth = inner->depth + 1;
    const mote_child_place place = {
        {child->position, mote_quat_of_angles(child->rotation), child->scale > 0 ? child->scale : 1},
        to_ticks(child->delay)};
    if (!add_parameters(effect, inner->parameters, inner->parameter_count, &place.frame, error)) return false;
    for (size_t i = 0; i < inner->emitter_count; i++) {
        const mote_child_place nested = nest_place(&place, &inner->emitters[i].place);
        if (!(nested.frame.scale >= 1e-6f && nested.frame.scale <= 1e6f))
            return FAIL(error, MOTE_ERROR_LIMIT,
                        "children: their scales multiply to %g, and the limits are 1e-06 and 1e+06",
                        (double)nested.frame.scale);
        append_emitter(effect, inner->emitters[i].compiled, nested);
    }
    for (size_t i = 0; i < inner->group_count; i++) {
        mote_billboard_group group = inner->groups[i];
        group.place = nest_place(&place, &group.place);
        group.number += effect->number_count;
        effect->groups[effect->group_count++] = group;
    }
    for (const mote_effect_field *placed = inner->fields; placed < inner->fields + inner->field_count; placed++)
        effect->fields[effect->field_count++] = (mote_effect_field){
            placed->store, nest_place(&place, &placed->place), placed->number + effect->number_count};
    for (size_t i = 0; i < inner->label_count; i++) append_label(effect, inner->labels[i], &place);
    for (const mote_timed_cue *cue = inner->cues; cue < inner->cues + inner->cue_count; cue++)
        append_cue(effect, (mote_timed_cue){cue->name, cue->time + place.delay, cue->interval,
                                            frame_point(&place.frame, cue->position)});
    effect->number_count += inner->number_count;
    effect->shown_count += inner->shown_count;
    effect->billboard_count += inner->billboard_count;
    for (size_t i = 0; i < inner->textures.count; i++)
        if (!retain_texture(effect, effect_texture(inner, i), error)) return false;
    return true;
}

/* The lengths of the flattened arrays. */
typedef struct content_counts {
    size_t emitters, billboards, group, fields, labels, members, cues;
} content_counts;

static bool count_contents(const mote_effect_def *def, content_counts *counts, mote_error *error)
{
    if (def->up != MOTE_Y_UP && def->up != MOTE_Z_UP)
        return FAIL(error, MOTE_ERROR_INVALID, "up: expected the Y or the Z axis");
    if (!check_count("emitters", def->emitters, def->emitter_count, MOTE_MAX_EMITTERS, error) ||
        !check_count("billboards", def->billboards, def->billboard_count, MOTE_MAX_BILLBOARDS, error) ||
        !check_count("labels", def->labels, def->label_count, MOTE_MAX_LABELS, error) ||
        !check_count("cues", def->cues, def->cue_count, MOTE_MAX_CUES, error) ||
        !check_count("children", def->children, def->child_count, MOTE_MAX_CHILDREN, error))
        return false;
    *counts = (content_counts){
        def->emitter_count, def->billboard_count, def->billboard_count, 1, def->label_count, 0, def->cue_count};
    for (size_t i = 0; i < def->child_count; i++) {
        item_path path = path_of("children", i, "");
        const mote_effect *inner = def->children[i].effect;
        if (!inner) return FAIL(error, MOTE_ERROR_INVALID, "%s: expected an effect, not NULL", path.text);
        if (!mote_validate(&mote_format_child, &def->children[i], path.text, error)) return false;
        if (inner->up != def->up)
            return FAIL(error, MOTE_ERROR_INVALID, "%s: expected an effect with the same axis up", path.text);
        if (inner->depth >= MOTE_MAX_CHILD_DEPTH)
            return FAIL(error, MOTE_ERROR_LIMIT, "%s: children are nested past the limit of %d levels",
                        path.text, MOTE_MAX_CHILD_DEPTH);
        counts->emitters += inner->emitter_count;
        counts->billboards += inner->billboard_count;
        counts->group += inner->group_count;
        counts->fields += inner->field_count;
        counts->labels += inner->label_count;
        counts->members += inner->member_count;
        counts->cues += inner->cue_count;
        if (!check_count("emitters", inner, counts->emitters, MOTE_MAX_EMITTERS, error) ||
            !check_count("cues", inner, counts->cues, MOTE_MAX_CUES, error) ||
            !check_count("labels", inner, counts->labels, MOTE_MAX_LABELS, error) ||
            !check_count("members of fields", inner, counts->members, MOTE_MAX_MEMBERS, error) ||
            !check_count("billboards", inner, counts->billboards, MOTE_MAX_BILLBOARDS, error))
            return false;
    }
    return true;
}

static bool build_effect(mote_effect *effect, const mote_effect_def *def, content_counts counts,
                         mote_error *error)
{
    effect->up = def->up;
    effect->member_count = counts.members;
    effect->detail = def->detail;
    effect->priority = def->priority;
    effect->essential = def->essential;
    effect->emitters = mote_arena_alloc(&effect->arena, counts.emitters * sizeof *effect->emitters, error);
    effect->groups = mote_arena_alloc(&effect->arena, counts.group * sizeof *effect->groups, error);
    effect->children = mote_arena_alloc(&effect->arena, def->child_count * sizeof(void *), error);
    effect->fields = mote_arena_alloc(&effect->arena, counts.fields * sizeof *effect->fields, error);
    effect->labels = mote_arena_alloc(&effect->arena, counts.labels * sizeof *effect->labels, error);
    effect->cues = mote_arena_alloc(&effect->arena, counts.cues * sizeof *effect->cues, error);
    if (!effect->cues || !effect->emitters || !effect->groups || !effect->labels || !effect->fields ||
        !effect->children)
        return false;
    if (!add_emitters(effect, def, error) || !add_billboards(effect, def, error) ||
        !add_labels(effect, def, error) || !add_cues(effect, def, error))
        return false;
    for (size_t i = 0; i < def->child_count; i++)
        if (!add_child(effect, &def->children[i], error)) return false;
    return check_count("billboards", effect, effect->billboard_count, MOTE_MAX_BILLBOARDS, error);
}

static mote_effect *allocate_effect(const mote_allocator *allocator, mote_error *error)
{
    mote_arena arena = {.allocator = mote_choose_allocator(allocator)};
    mote_effect *effect = mote_arena_alloc(&arena, sizeof *effect, error);
    if (effect) effect->arena = arena;
    return mote_effect_retain(effect);
}

mote_effect *mote_effect_create(const mote_effect_def *def, mote_error *error)
{
    mote_clear_error(error);
    mote_effect_def full_def = mote_default_effect_def();
    content_counts counts;
    if (!mote_read_def(&full_def, sizeof full_def, def, "mote_default_effect_def", error) ||
        !count_contents(&full_def, &counts, error))
        return NULL;

    mote_effect *effect = allocate_effect(&full_def.allocator, error);
    if (!effect) return NULL;
    if (!build_effect(effect, &full_def, counts, error) ||
        !mote_check_population(effect, full_def.emitter_count, error)) {
        mote_effect_release(effect);
        return NULL;
    }
    effect->identity = mote_identify(effect, &full_def);
    return effect;
}

mote_effect *mote_effect_from_emitter(const mote_emitter_def *emitter, mote_error *error)
{
    mote_effect_def def = mote_default_effect_def();
    def.emitters = emitter;
    def.emitter_count = 1;
    return mote_effect_create(&def, error);
}

/* The original becomes the only child of an effect with nothing of its own, whose emitters are then copied. */
static bool copy_with_rules(mote_effect *copy, size_t index, const mote_emitter_def *rules, mote_error *error)
{
    const size_t count = copy->emitter_count;
    mote_compiled_emitter *emitters = mote_arena_alloc(&copy->arena, count * sizeof *emitters, error);
    if (!emitters) return false;
    for (size_t i = 0; i < count; i++) emitters[i] = *copy->emitters[i].compiled;
    mote_compiled_emitter *changed = &emitters[index];
    changed->def.spawn = rules->spawn;
    changed->def.update = rules->update;
    changed->def.rule_context = rules->rule_context;
    if (rules->spawn || rules->update) mote_rule_out_for_callbacks(changed);
    mote_emitters_relink(emitters, count);
    for (size_t i = 0; i < count; i++) {
        copy->emitters[i].compiled = &emitters[i];
        if (copy->look_back < emitters[i].look_back) copy->look_back = emitters[i].look_back;
    }
    return add_mirror_images(copy, emitters, count, error);
}

mote_effect *mote_effect_with_rules(mote_effect *effect, size_t emitter, mote_rule *spawn, mote_rule *update,
                                    void *context, mote_error *error)
{
    mote_clear_error(error);
    if (!effect) return FAIL_NULL(error, MOTE_ERROR_INVALID, "the effect is NULL");
    if (emitter >= effect->emitter_count)
        return FAIL_NULL(error, MOTE_ERROR_INVALID, "there is no such emitter: the effect has %zu",
                         effect->emitter_count);
    mote_effect_def def = mote_default_effect_def();
    def.up = effect->up;
    def.allocator = effect->arena.allocator;
    def.detail = effect->detail;
    def.priority = effect->priority;
    def.children = &(mote_child){.effect = effect};
    def.child_count = 1;
    const content_counts counts = {effect->emitter_count, effect->billboard_count, effect->group_count,
                                   effect->field_count,   effect->label_count,     effect->member_count,
                                   effect->cue_count};
    mote_effect *copy = allocate_effect(&def.allocator, error);
    if (!copy) return NULL;
    if (!build_effect(copy, &def, counts, error) ||
        !copy_with_rules(copy, emitter,
                         &(mote_emitter_def){.spawn = spawn, .update = update, .rule_context = context},
                         error)) {
        mote_effect_release(copy);
        return NULL;
    }
    copy->depth = effect->depth;
    copy->identity = effect->identity;
    return copy;
}

mote_effect *mote_effect_retain(mote_effect *effect)
{
    if (effect) counter_add(&effect->references, 1);
    return effect;
}

void mote_effect_release(mote_effect *effect)
{
    if (!effect || counter_add(&effect->references, -1) > 0) return;
    for (size_t i = 0; i < effect->child_count; i++) mote_effect_release(effect->children[i]);
    for (size_t i = 0; i < effect->textures.count; i++) mote_texture_release(effect_texture(effect, i));
    for (size_t i = 0; i < effect->own_label_count; i++) mote_layout_release(&effect->labels[i]);
    for (size_t i = 0; i < effect->meshes.size / sizeof(void *); i++)
        mote_mesh_release(((mote_mesh **)effect->meshes.data)[i]);
    mote_buffer_free(&effect->meshes, &effect->arena.allocator);
    mote_store_destroy(&effect->own_fields);
    mote_hash_set_free(&effect->textures, &effect->arena.allocator);
    mote_arena_free(effect->arena);
}
