/* Effekseer shows a particle from the frame of its birth, at age 0, until its age passes its life. In the frame
 * that removes it, it still makes children. */
#include "import/effekseer/timing.h"

#include "import/effekseer/approximations.h"
#include "import/effekseer/easing.h"

enum { NOTHING_DRAWN = 0, SPRITE = 2, FADE_WITHIN_LIFE = 1, FADE_AFTER_REMOVAL = 2 };

bool mote_efk_is_drawn(importer *imp, const element *xml)
{
    return mote_efk_bool(imp, xml, "IsRendered", true) &&
           mote_efk_int(imp, xml, "DrawingValues/Type", SPRITE) != NOTHING_DRAWN;
}

bool mote_efk_has_sound(importer *imp, const element *xml)
{
    return mote_efk_int(imp, xml, "SoundValues/Type", 0) == 1;
}

static const element *next_played(importer *imp, const element *xml, const element *after)
{
    const element *children = mote_efk_find(xml, "Children");
    const element *child = after ? after->next : children ? children->first_child : NULL;
    for (; child; child = child->next)
        if (strcmp(child->name, "Node") == 0 &&
            (mote_efk_is_drawn(imp, child) || mote_efk_has_sound(imp, child) || next_played(imp, child, NULL)))
            break;
    return child;
}

const element *mote_efk_next_child(const efk_node *node, const element *after)
{
    return next_played(node->imp, node->xml, after);
}

/* ---- What the file says ---- */

typedef struct timing {
    efk_schedule schedule;
    mote_range life;
    bool by_life, with_parent, with_children;
} timing;

/* The game's four triggers differ in a higher byte. */
static efk_trigger read_trigger(importer *imp, const element *from, const char *path)
{
    return (efk_trigger)((unsigned)mote_efk_int(imp, from, path, EFK_NO_TRIGGER) % 4);
}

static mote_range at_least(mote_range range, double least)
{
    return (mote_range){fmax(range.min, least), fmax(range.max, least)};
}

static double read_count(const efk_node *node, const element *common)
{
    const element *own = mote_efk_find(common, "MaxGeneration");
    const bool is_infinite = mote_efk_bool(node->imp, own, "Infinite", false);
    double count[4] = {is_infinite
                           ? MOTE_MAX_VALUE
                           : mote_efk_number(node->imp, own, own && !own->first_child ? "" : "Value", 1)};
    count[0] = fmax(count[0], 1);
    mote_efk_apply_equation(node, own, "DynamicEquation", 0.5, count);
    return count[0] >= MOTE_MAX_VALUE ? HUGE_VAL : floor(fmax(count[0], 0));
}

static efk_schedule read_schedule(const efk_node *node, const element *common)
{
    importer *imp = node->imp;
    const element *generation = mote_efk_find(common, "Generation");
    efk_schedule schedule = {read_count(node, common),
                             mote_efk_random_number(node, generation, "GenerationTimeOffset", 0),
                             at_least(mote_efk_random_number(node, generation, "GenerationTime", 1), 1e-5),
                             read_trigger(imp, generation, "ToStartGeneration")};
    if (mote_efk_int(imp, generation, "Timing", 0) == 1) {
        schedule.trigger = read_trigger(imp, generation, "Trigger");
        const double each = round(range_mean(mote_efk_random_number(node, generation, "TriggerCount", 1)));
        schedule.count = schedule.trigger ? clamp(each, 0, schedule.count) : 0;
    } else if (schedule.trigger == EFK_PARENT_REMOVED) {
        /* The parent has only that one frame left. */
        schedule.count =
            clamp(floor(-range_mean(schedule.delay) / range_mean(schedule.interval)) + 1, 0, schedule.count);
    }
    return schedule;
}

/* `xml` is the node's own, or a descendant's. */
static timing read_timing(const efk_node *node, const element *xml)
{
    importer *imp = node->imp;
    const element *common = mote_efk_find(xml, "CommonValues"), *removal = mote_efk_find(common, "Removal");
    return (timing){read_schedule(node, common), at_least(mote_efk_random_number(node, common, "Life", 100), 1),
                    mote_efk_bool(imp, removal, "WhenLifeIsExtinct", true),
                    mote_efk_bool(imp, removal, "WhenParentIsRemoved", false) ||
                        read_trigger(imp, removal, "TriggerToRemove") == EFK_PARENT_REMOVED,
                    mote_efk_bool(imp, removal, "WhenAllChildrenAreRemoved", false)};
}

/* ---- Lifetimes ---- */

static double last_birth(const efk_schedule *schedule)
{
    if (schedule->trigger) return HUGE_VAL;
    const double jitter = schedule->count > 1 ? half_width(schedule->interval) : 0;
    return birth_frame(schedule->delay.max + (schedule->count - 1) * range_mean(schedule->interval) + jitter);
}

/* The oldest that a particle can be shown, whatever its parent does. Below 0 if it is removed at once. */
static double oldest_age(const efk_node *node, const element *xml, const timing *own)
{
    const double by_life = own->by_life ? own->life.max : HUGE_VAL;
    if (!own->with_children) return by_life;
    double by_children = -1;
    for (const element *child = next_played(node->imp, xml, NULL); child;
         child = next_played(node->imp, xml, child)) {
        const timing its = read_timing(node, child);
        by_children = fmax(by_children, last_birth(&its.schedule) + oldest_age(node, child, &its) + 1);
    }
    return fmin(by_life, by_children);
}

/* The soonest that the last child of a particle can go, as far as the children's own settings tell. */
static double soonest_childless(const efk_node *node)
{
    double soonest = 0;
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child)) {
        const timing its = read_timing(node, child);
        const double slack = 2 * (half_width(its.schedule.delay) + (its.by_life ? half_width(its.life) : 0));
        soonest = fmax(soonest, last_birth(&its.schedule) + oldest_age(node, child, &its) - slack);
    }
    return soonest;
}

/* Whether the parent's removal can cut short a child's life. */
static bool ends_with(const efk_node *parent, const element *xml, const timing *child)
{
    if (!child->with_parent || child->schedule.trigger == EFK_PARENT_REMOVED) return false;
    return parent->ends_early || last_birth(&child->schedule) + oldest_age(parent, xml, child) >
                                     floor(parent->lifetime.min) - parent->has_last_frame;
}

/* Whether the lifetime should take in the frame that removes the particle, in which it still makes children. An
 * exact lifetime can end just short of showing there. A random one shows, as do children that end with it. */
static bool needs_last_frame(const efk_node *node)
{
    bool gives_birth = false, ends_child = false;
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child)) {
        const timing its = read_timing(node, child);
        gives_birth |= last_birth(&its.schedule) > node->lifetime.min;
        ends_child |= ends_with(node, child, &its);
    }
    if (!is_exact(node->lifetime)) return !node->is_drawn && !ends_child;
    return gives_birth || !node->is_drawn;
}

static void warn_of_triggers(const efk_node *node)
{
    importer *imp = node->imp;
    const element *common = mote_efk_find(node->xml, "CommonValues");
    const efk_trigger stop = read_trigger(imp, common, "Generation/ToStopGeneration"),
                      removal = read_trigger(imp, common, "Removal/TriggerToRemove");
    if (stop == EFK_GAME_TRIGGER || stop == EFK_PARENT_COLLIDED)
        mote_import_warn(imp, "no trigger stops its births; the game can stop the whole effect");
    if (removal == EFK_GAME_TRIGGER || removal == EFK_PARENT_COLLIDED)
        mote_import_warn(imp, "no trigger removes its particles");
}

/* Whether the node shows at the nearest level of detail. */
static bool matches_detail(const efk_node *node)
{
    importer *imp = node->imp;
    const int levels = mote_efk_int(imp, node->xml, "CommonValues/LodParameter/MatchingLODs", 15);
    static const char *const farther[3] = {"LOD/Lod1Enabled", "LOD/Lod2Enabled", "LOD/Lod3Enabled"};
    for (int i = 0; i < 3; i++)
        if (mote_efk_bool(imp, node->project, farther[i], false) && (levels >> (i + 1) & 1) != (levels & 1))
            mote_import_warn(imp, "it has the nearest level of detail at every distance");
    return levels & 1;
}

/* Counts only the births that come while the parent lasts. */
static void fit_to_parent(efk_schedule *schedule, const efk_node *above)
{
    const double window = floor(above->lifetime.max) + !above->has_last_frame;
    if (schedule->trigger && schedule->trigger != EFK_GAME_TRIGGER && !above->emitter) schedule->count = 0;
    if (schedule->trigger) return;
    if (schedule->delay.min > window) schedule->count = 0;
    /* A real parent stops them itself. */
    if (above->emitter || schedule->count == 0) return;
    const double delay = fmin(range_mean(schedule->delay), window);
    schedule->count =
        fmin(schedule->count, floor((window - delay) / range_mean(schedule->interval) + 1e-6) + 1);
}

static void end_with_parent(efk_node *node, const efk_schedule *schedule)
{
    const efk_node *above = node->above;
    const double shown = above->lifetime.max - above->has_last_frame,
                 left = above->emitter ? shown : floor(shown) - birth_frame(schedule->delay.min);
    node->dies_with_parent = above->emitter != NULL;
    node->ends_early = node->dies_with_parent;
    if (node->lifetime.max == HUGE_VAL || !above->emitter)
        node->lifetime = (mote_range){fmin(node->lifetime.min, left), fmin(node->lifetime.max, left)};
}

/* A particle that fades out evenly stays unseen after its life, so it need not stay at all. An eased fade may
 * bring it back. */
static bool fades_for_good(const efk_node *node)
{
    enum { RIBBON = 3, TRACK = 6 };
    importer *imp = node->imp;
    const element *common = mote_efk_find(node->xml, "RendererCommonValues");
    const int type = mote_efk_int(imp, node->xml, "DrawingValues/Type", SPRITE);
    return mote_efk_int(imp, common, "FadeOutType", 0) == FADE_WITHIN_LIFE && type != RIBBON && type != TRACK &&
           mote_efk_read_ease(imp, mote_efk_find(common, "FadeOut")).type == EFK_EASE_LINEAR &&
           !mote_efk_next_child(node, NULL) && !mote_efk_has_sound(imp, node->xml);
}

efk_schedule mote_efk_read_timing(efk_node *node)
{
    importer *imp = node->imp;
    timing own = read_timing(node, node->xml);
    own.by_life = own.by_life || fades_for_good(node);
    fit_to_parent(&own.schedule, node->above);
    const double oldest = oldest_age(node, node->xml, &own);
    node->life = own.life;
    node->lifetime = (mote_range){own.by_life ? fmin(own.life.min, oldest) : oldest, oldest};
    node->ends_early = mote_efk_int(imp, node->xml, "KillRulesValues/Type", 0) != 0;
    if (ends_with(node->above, node->xml, &own)) end_with_parent(node, &own.schedule);
    if (!matches_detail(node) || node->lifetime.max < 0) own.schedule.count = 0;
    if (own.schedule.count == 0) return own.schedule;
    warn_of_triggers(node);
    if (node->is_drawn && own.with_children && soonest_childless(node) + 5 < node->lifetime.max)
        mote_efk_approximate(imp, EFK_LONGEST_CHILD);

    node->spans_life = node->lifetime.min == own.life.min && node->lifetime.max == own.life.max;
    double more = 0;
    if (node->is_drawn &&
        mote_efk_int(imp, node->xml, "RendererCommonValues/FadeOutType", 0) == FADE_AFTER_REMOVAL) {
        more = floor(fmax(mote_efk_number(imp, node->xml, "RendererCommonValues/FadeOut/Frame", 1), 0)) + 1;
        node->spans_life = false;
        if (node->dies_with_parent)
            mote_import_warn(imp, "it goes with its parent at once, and does not fade out after that");
    } else if (needs_last_frame(node)) {
        more = 1;
        node->has_last_frame = true;
        node->spans_life = node->spans_life && !is_exact(own.life);
    }
    node->lifetime = (mote_range){node->lifetime.min + more, node->lifetime.max + more};
    return own.schedule;
}

bool mote_efk_timing_folds(const efk_node *node, const efk_schedule *schedule)
{
    if (schedule->count != 1 || schedule->trigger || !is_exact(schedule->delay) || !is_exact(node->lifetime) ||
        node->ends_early)
        return false;
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child)) {
        const timing its = read_timing(node, child);
        const efk_schedule *births = &its.schedule;
        if (births->trigger) return false;
        if (!ends_with(node, child, &its)) continue;
        /* All are then born together, and the group's end only shortens their lifetime. */
        if (last_birth(births) != birth_frame(births->delay.min) || (its.by_life && !is_exact(its.life)))
            return false;
    }
    return true;
}
