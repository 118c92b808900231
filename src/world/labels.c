/* The world's labels. */
#include "world/world.h"

#include "draw/subjects.h"
#include "effect/validate.h"

typedef struct tag {
    mote_link link;
    mote_label handle;
    mote_dvec3 anchor; /* unless it has a leader */
    struct tag *leader;
    size_t followers;
    mote_ticks born;
    mote_footprint footprint;
    mote_plate plate;
} tag;

static mote_recycler *recycler_of(mote_world *world)
{
    return world->sim.services.recycler;
}

static tag *find_tag(const mote_world *world, mote_label label)
{
    const mote_slot *slot = world ? handle_find(&world->label_handles, label.index, label.generation) : NULL;
    return slot ? slot->object : NULL;
}

static tag *open_tag(mote_world *world, mote_label label)
{
    tag *found = find_tag(world, label);
    if (world && !found)
        mote_set_error(world_error(world), MOTE_ERROR_STALE, "the label has ended, or its handle is null");
    return found;
}

static mote_dvec3 anchor_of(const tag *label)
{
    while (label->leader) label = label->leader;
    return label->anchor;
}

static void set_leader(tag *label, tag *leader)
{
    if (label->leader) label->leader->followers--;
    label->leader = leader;
    if (leader) leader->followers++;
}

static bool check_anchor(mote_dvec3 anchor, mote_error *error)
{
    return dvec_within_limit(anchor) ||
           FAIL(error, MOTE_ERROR_INVALID, "anchor: expected numbers within %g", MAX_PLACE);
}

static void close_plate(mote_world *world, const mote_plate *plate)
{
    size_t bytes = mote_plate_extra_bytes(&plate->def);
    mote_plate_close(plate);
    mote_recycler_keep(recycler_of(world), plate->letters, bytes);
}

/* Its glyphs are made now, so that turning to face a crowd does not make them all in one frame. */
static bool open_plate(mote_world *world, mote_plate *plate, const mote_label_def *def)
{
    mote_error *error = world_error(world);
    mote_label_def whole = mote_default_label_def();
    if (!mote_read_def(&whole, sizeof whole, def, "mote_default_label_def", error) ||
        !mote_validate_label(&whole, "label", error))
        return false;
    void *extra = mote_recycler_take(recycler_of(world), mote_plate_extra_bytes(&whole), error);
    if (!extra) return false;
    mote_plate_open(plate, &whole, extra);
    for (size_t i = 0; i < plate->letter_count; i++) {
        if (mote_atlas_find(&world->signage.atlas, &plate->letters[i], &(mote_tile){0}, error)) continue;
        close_plate(world, plate);
        return false;
    }
    return true;
}

mote_label mote_label_add(mote_world *world, const mote_label_def *def, mote_dvec3 anchor)
{
    if (!world) return (mote_label){0};
    mote_error *error = world_error(world);
    tag made = {.anchor = anchor, .born = world->now};
    if (!check_anchor(anchor, error) || !open_plate(world, &made.plate, def)) return (mote_label){0};
    tag *added = mote_recycler_take(recycler_of(world), sizeof *added, error);
    mote_slot *slot =
        added ? mote_handles_open(&world->label_handles, &made.handle.index, &world->allocator, error) : NULL;
    if (!slot) {
        mote_recycler_keep(recycler_of(world), added, sizeof *added);
        close_plate(world, &made.plate);
        return (mote_label){0};
    }
    slot->object = added;
    made.handle.generation = slot->generation;
    *added = made;
    chain_append(&world->labels, &added->link);
    return made.handle;
}

static void free_tag(mote_world *world, tag *ended)
{
    mote_handles_close(&world->label_handles, ended->handle.index);
    chain_remove(&world->labels, &ended->link);
    close_plate(world, &ended->plate);
    mote_recycler_keep(recycler_of(world), ended, sizeof *ended);
}

static void end_tag(mote_world *world, tag *ended)
{
    for (tag *other = world->labels.last; other && ended->followers > 0; other = other->link.previous) {
        if (other->leader != ended) continue;
        other->anchor = ended->anchor;
        set_leader(other, ended->leader);
    }
    set_leader(ended, NULL);
    free_tag(world, ended);
}

bool mote_label_remove(mote_world *world, mote_label label)
{
    tag *found = open_tag(world, label);
    if (found) end_tag(world, found);
    return found != NULL;
}

bool mote_label_move(mote_world *world, mote_label label, mote_dvec3 anchor)
{
    tag *found = open_tag(world, label);
    if (!found || !check_anchor(anchor, world_error(world))) return false;
    set_leader(found, NULL);
    found->anchor = anchor;
    return true;
}

bool mote_label_follow(mote_world *world, mote_label label, mote_label leader)
{
    tag *found = open_tag(world, label), *ahead = open_tag(world, leader);
    if (!found || !ahead) return false;
    for (const tag *each = ahead; each; each = each->leader)
        if (each == found)
            return FAIL(world_error(world), MOTE_ERROR_INVALID,
                        "a label cannot follow itself, or its own follower");
    set_leader(found, ahead);
    return true;
}

const mote_label_def *mote_label_get(const mote_world *world, mote_label label)
{
    const tag *found = find_tag(world, label);
    return found ? &found->plate.def : NULL;
}

bool mote_label_set(mote_world *world, mote_label label, const mote_label_def *def)
{
    tag *found = open_tag(world, label);
    mote_plate plate;
    if (!found || !open_plate(world, &plate, def)) return false;
    close_plate(world, &found->plate);
    found->plate = plate;
    return true;
}

bool mote_label_set_text(mote_world *world, mote_label label, const char *text)
{
    const tag *found = open_tag(world, label);
    if (!found) return false;
    mote_label_def def = found->plate.def;
    if (text && strcmp(def.text, text) == 0) return true;
    def.text = text;
    return mote_label_set(world, label, &def);
}

bool mote_label_set_bar(mote_world *world, mote_label label, float value)
{
    tag *found = open_tag(world, label);
    if (!found) return false;
    if (isnan(value)) return FAIL(world_error(world), MOTE_ERROR_INVALID, "expected a bar's value, not NaN");
    found->plate.def.bar.value = clamp_float(value, 0, 1);
    return true;
}

bool mote_label_get_rect(const mote_world *world, mote_label label, mote_rect *rect)
{
    const tag *found = find_tag(world, label);
    if (!found || found->footprint.draw == 0 || found->footprint.draw != world->signage.draws) return false;
    if (rect) *rect = found->footprint.rect;
    return true;
}

bool mote_world_prepare_text(mote_world *world, mote_font *font, const char *text)
{
    if (!world) return false;
    if (!text) return true;
    size_t good = utf8_good_bytes(text);
    if (text[good]) return FAIL(world_error(world), MOTE_ERROR_INVALID, "text: not UTF-8 at byte %zu", good);
    while (*text) {
        const mote_letter letter = {.font = font, .character = utf8_next(&text)};
        mote_glyph glyph;
        if (mote_font_measure(font, letter.character, &glyph) && glyph.width > 0 &&
            !mote_atlas_find(&world->signage.atlas, &letter, &(mote_tile){0}, world_error(world)))
            return false;
    }
    return true;
}

void mote_world_age_labels(mote_world *world)
{
    for (tag *label = world->labels.first, *next; label; label = next) {
        next = label->link.next;
        if (world->now - label->born >= plate_span(&label->plate)) end_tag(world, label);
    }
}

void mote_world_shift_labels(mote_world *world, mote_dvec3 offset)
{
    for (tag *label = world->labels.first; label; label = label->link.next)
        label->anchor = dvec_sub(label->anchor, offset);
}

void mote_world_clear_labels(mote_world *world)
{
    while (world->labels.first) free_tag(world, world->labels.first);
    mote_handles_clear(&world->label_handles, &world->allocator);
}

static bool sight_instance(mote_signage *signage, mote_draft *draft, const mote_playing *playing)
{
    for (size_t i = 0; i < playing->effect->label_count; i++) {
        const mote_plate *plate = &playing->effect->labels[i];
        const mote_label_def *def = &plate->def;
        const mote_site site = site_in(draft, playing, def->position);
        const mote_sighting seen = {.plate = plate,
                                    .id = {playing->handle.generation, (uint32_t)i + 1},
                                    .position = site.frame.position,
                                    .tint = site.tint,
                                    .scale = site.size_scale *
                                             (def->unit == MOTE_LABEL_METRES ? site.frame.scale : 1)};
        if (!mote_sight_label(signage, draft, seen, playing->now)) return false;
    }
    return true;
}

bool mote_world_draw_labels(mote_world *world, mote_draft *draft, bool of_instances)
{
    if (draft->no_labels) return true;
    mote_signage *signage = &world->signage;
    mote_begin_labels(signage, draft);
    for (const mote_playing *playing = world->instances.first; playing && of_instances;
         playing = playing->link.next)
        if (!sight_instance(signage, draft, playing)) return false;
    for (tag *label = world->labels.first; label; label = label->link.next) {
        const mote_sighting seen = {
            .plate = &label->plate,
            .id = {label->handle.generation, 0},
            .footprint = &label->footprint,
            .position = vec_between(draft->origin, dvec_add(anchor_of(label), label->plate.def.position)),
            .tint = {1, 1, 1, 1},
            .scale = 1};
        if (!mote_sight_label(signage, draft, seen, world->now - label->born)) return false;
    }
    return mote_finish_labels(signage, draft);
}
