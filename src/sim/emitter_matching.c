#include "sim/emitter_matching.h"

#include "base/sort.h"
#include "sim/spawning.h"

static bool have_same_parent(const mote_compiled_emitter *a, const mote_compiled_emitter *b)
{
    if (!a->follows || !b->follows) return a->follows == b->follows;
    const char *name = a[a->parent].def.name;
    return strcmp(name, b[b->parent].def.name) == 0 && (name[0] || a->parent == b->parent);
}

static bool have_same_layout(const mote_compiled_emitter *a, const mote_compiled_emitter *b)
{
    return have_same_parent(a, b) && a->slows_axis_spin == b->slows_axis_spin &&
           mote_required_columns(a) == mote_required_columns(b) && a->attached == b->attached &&
           a->def.space == b->def.space && a->has_transform == b->has_transform &&
           emitter_sweeps(a) == emitter_sweeps(b) &&
           (a->def.orientation.align == MOTE_ALIGN_TO_SHAPE) ==
               (b->def.orientation.align == MOTE_ALIGN_TO_SHAPE) &&
           a->trail_interval == b->trail_interval &&
           (!a->trail_interval || a->def.trail.segments == b->def.trail.segments);
}

/* An emitter is known by its name, here as a 64-bit FNV-1a hash, or by its number if it has none. */
static uint64_t key_of_emitter(const mote_effect *effect, size_t number)
{
    const char *name = effect->emitters[number].compiled->def.name;
    if (!name[0]) return number;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * UINT64_C(0x100000001b3);
    return hash;
}

const size_t *mote_match_emitters(const mote_effect *old_effect, const mote_effect *new_effect,
                                  mote_buffer *scratch, const mote_allocator *allocator, mote_error *error)
{
    const size_t old_count = old_effect->emitter_count, new_count = new_effect->emitter_count;
    mote_sort_item *items = mote_buffer_reserve(
        scratch, 2 * old_count * sizeof *items + (old_count + 1 + new_count) * sizeof(size_t), allocator,
        error);
    if (!items) return NULL;
    for (size_t i = 0; i < old_count; i++) items[i] = (mote_sort_item){key_of_emitter(old_effect, i), i};
    mote_stable_sort(items, old_count);
    /* Children repeat names, so each run of one name is claimed in order. Its first item counts the claims. */
    size_t *claims = (size_t *)(items + 2 * old_count), *sources = claims + old_count + 1;
    memset(claims, 0, (old_count + 1) * sizeof *claims);
    for (size_t i = 0; i < new_count; i++) {
        const uint64_t key = key_of_emitter(new_effect, i);
        const size_t run = mote_lower_bound(items, old_count, key), at = run + claims[run];
        const bool matches =
            at < old_count && items[at].key == key &&
            have_same_layout(old_effect->emitters[items[at].index].compiled, new_effect->emitters[i].compiled);
        sources[i] = matches ? items[at].index : SIZE_MAX;
        claims[run] += matches;
    }
    return sources;
}
