/* The public calls that read what an effect holds. */
#include "effect/effect.h"

size_t mote_effect_emitter_count(const mote_effect *effect)
{
    return effect ? effect->emitter_count : 0;
}

const char *mote_effect_emitter_name(const mote_effect *effect, size_t emitter)
{
    return emitter < mote_effect_emitter_count(effect) ? effect->emitters[emitter].compiled->def.name : NULL;
}

size_t mote_effect_find_emitter(const mote_effect *effect, const char *name)
{
    for (size_t i = 0; name && name[0] && i < mote_effect_emitter_count(effect); i++)
        if (strcmp(effect->emitters[i].compiled->def.name, name) == 0) return i;
    return SIZE_MAX;
}

const mote_look *mote_effect_emitter_look(const mote_effect *effect, size_t emitter)
{
    return emitter < mote_effect_emitter_count(effect) ? &effect->emitters[emitter].compiled->def.look : NULL;
}

bool mote_effect_emitter_steps(const mote_effect *effect, size_t emitter)
{
    return emitter < mote_effect_emitter_count(effect) && emitter_steps(effect->emitters[emitter].compiled);
}

mote_swarm_verdict mote_effect_emitter_swarms(const mote_effect *effect, size_t emitter)
{
    if (emitter >= mote_effect_emitter_count(effect))
        return (mote_swarm_verdict){.obstacle = "there is no such emitter"};
    const mote_compiled_emitter *compiled = effect->emitters[emitter].compiled;
    return (mote_swarm_verdict){.obstacle = compiled->swarm_obstacle, .particles = compiled->expected_count};
}

static bool output_billboard(const mote_look *own_look, const mote_placement *own, const mote_frame *frame,
                             mote_look *look, mote_placement *placement)
{
    if (look) *look = *own_look;
    if (!placement) return true;
    *placement = *own;
    placement->position = frame_point(frame, own->position);
    placement->width *= frame->scale;
    placement->height *= frame->scale;
    return true;
}

/* The last group that starts at or before a billboard's number, or NULL. */
static const mote_billboard_group *find_group(const mote_effect *effect, size_t number)
{
    size_t low = 0;
    for (size_t high = effect->group_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (effect->groups[middle].number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &effect->groups[low - 1] : NULL;
}

bool mote_effect_billboard(const mote_effect *effect, size_t number, mote_look *look, mote_placement *placement)
{
    if (!effect) return false;
    const mote_billboard_group *group = find_group(effect, number);
    if (group && number - group->number < (group->pattern ? 1 : group->count))
        return output_billboard(group->look,
                                group->pattern ? group->pattern : &group->placements[number - group->number],
                                &group->place.frame, look, placement);
    for (size_t i = 0; i < effect->field_count; i++) {
        const mote_effect_field *placed = &effect->fields[i];
        for (size_t k = 0; k < store_species_count(placed->store); k++) {
            const mote_species_tree *tree = store_species(placed->store, k);
            if (placed->number + tree->number == number)
                return output_billboard(&tree->species.look, &tree->species.placement, &placed->place.frame,
                                        look, placement);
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
    return effect && index < effect->textures.count ? effect_texture(effect, index) : NULL;
}

mote_parameter mote_effect_parameter(const mote_effect *effect, size_t index)
{
    return effect && index < effect->parameter_count ? effect->parameters[index] : (mote_parameter){0};
}
