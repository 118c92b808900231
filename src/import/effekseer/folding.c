/* Each step below works on a copy of the child, and returns false if it has no exact way to do its part. The
 * keys that a step can handle are listed, so that any other prevents the fold. */
#include "import/effekseer/folding.h"

#include "import/effekseer/values.h"

/* Lists of keys, with a space before and after each. */
#define TIMING_KEYS " rate bursts duration delay random_delay rate_jitter spawn_fps prewarm "
#define MOTION_KEYS " velocity acceleration drag forces "
#define POSE_KEYS \
    " position shape orientation rotation spin animations size width height depth growth end_size "
#define PARENT_KEYS " name space lifetime fade_on_stop look sub_emitters " TIMING_KEYS MOTION_KEYS POSE_KEYS
/* These have places that are relative to the emitter's `position`. */
#define PLACED_KEYS " forces collision bounds target "

/* ---- Reading keys ---- */

static bool is_listed(const char *key, const char *list)
{
    for (const char *at = strstr(list, key); at; at = strstr(at + 1, key))
        if (at[-1] == ' ' && at[strlen(key)] == ' ') return true;
    return false;
}

/* An empty object counts as left out. */
static bool is_set(const json_t *value)
{
    return value && !(json_is_object(value) && json_object_size(value) == 0);
}

static bool has(const json_t *object, const char *key)
{
    return is_set(json_object_get(object, key));
}

static bool has_key(json_t *object, const char *list, bool listed)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (is_set(json_object_iter_value(at)) && is_listed(json_object_iter_key(at), list) == listed)
            return true;
    return false;
}

static bool has_any(json_t *object, const char *list)
{
    return has_key(object, list, true);
}

static bool has_only(json_t *object, const char *list)
{
    return !has_key(object, list, false);
}

static json_t *animation_at(const json_t *emitter, size_t index)
{
    return json_array_get(json_object_get(emitter, "animations"), index);
}

static bool animates(const json_t *emitter, const char *type)
{
    for (size_t i = 0; animation_at(emitter, i); i++)
        if (has_value(animation_at(emitter, i), "type", type)) return true;
    return false;
}

static bool has_path(const json_t *emitter)
{
    return animates(emitter, "position");
}

static bool is_aligned(const json_t *emitter)
{
    return has_value(json_object_get(emitter, "orientation"), "align", "shape");
}

/* ---- Writing keys ---- */

static void copy_keys(json_t *to, json_t *from, const char *list)
{
    for (void *at = json_object_iter(from); at; at = json_object_iter_next(from, at))
        if (is_set(json_object_iter_value(at)) && is_listed(json_object_iter_key(at), list))
            mote_put(to, json_object_iter_key(at), json_deep_copy(json_object_iter_value(at)));
}

static void add_vector(json_t *object, const char *key, efk_vector added)
{
    const efk_vector sum = vector_mul_add(vector_at(object, key), added, 1);
    if (vector_length(sum) == 0) json_object_del(object, key);
    mote_efk_put_vector(object, key, sum);
}

/* ---- One pair ---- */

typedef struct pair {
    json_t *parent, *child; /* which stay as they are */
    json_t *folded;
    bool follows, takes_rotation, takes_scale;
} pair;

/* The child's own shape can stay only if the parent has none. Steps in order would start again for each parent.
 */
static bool fold_shape(const pair *both)
{
    json_t *own = json_object_get(both->child, "shape"), *shape = json_object_get(both->parent, "shape");
    if (is_set(own))
        return !is_set(shape) && !both->follows && !both->takes_rotation &&
               (!has(own, "steps") || has(own, "random_steps"));
    copy_keys(both->folded, both->parent, " shape ");
    if (both->follows || both->takes_rotation || !has(shape, "rotates_velocity")) return true;
    if (has_any(shape, " offset offset_variance ")) return !has(both->child, "velocity");
    json_object_del(json_object_get(both->folded, "shape"), "rotates_velocity");
    return true;
}

/* The parent's rotation at birth has to come from its shape alone, or from its angles alone. Those then make a
 * polar shape with no distance. */
static bool fold_rotation(const pair *both)
{
    if (!both->takes_rotation) return true;
    json_t *parent = both->parent, *orientation = json_object_get(parent, "orientation"),
           *shape = mote_ensure_object(both->folded, "shape");
    if (has(parent, "rotation") || animates(parent, "rotation") || animates(parent, "spin") ||
        has(json_object_get(both->child, "orientation"), "align"))
        return false;
    if (is_aligned(parent)) {
        if (!has_only(orientation, " align spin axis axis_variance ") || !has(shape, "rotates_velocity"))
            return false;
    } else {
        if (is_set(shape) || !has_only(orientation, " angles angles_variance spin axis axis_variance ") ||
            (both->follows && has(parent, "velocity")))
            return false;
        const efk_vector angles = vector_at(orientation, "angles"),
                         variance = vector_at(orientation, "angles_variance");
        mote_put_string(shape, "type", "polar");
        mote_efk_put_vector(shape, "from_angles", vector_mul_add(angles, variance, -1));
        mote_efk_put_vector(shape, "to_angles", vector_mul_add(angles, variance, 1));
        mote_put(shape, "rotates_velocity", json_true());
    }
    mote_put_string(mote_ensure_object(both->folded, "orientation"), "align", "shape");
    return true;
}

/* The parent's `position` becomes the emitter's. The child's is added to that, or to the shape's offset if the
 * parent turns it. */
static bool fold_position(const pair *both)
{
    const efk_vector own = vector_at(both->child, "position"), inherited = vector_at(both->parent, "position");
    if (has_any(both->child, PLACED_KEYS) &&
        (vector_length(inherited) > 0 || (both->takes_rotation && vector_length(own) > 0)))
        return false;
    if (both->follows && has(both->parent, "forces") && vector_length(own) > 0) return false;
    if (both->takes_rotation) {
        json_object_del(both->folded, "position");
        add_vector(json_object_get(both->folded, "shape"), "offset", own);
    }
    add_vector(both->folded, "position", inherited);
    return true;
}

/* For a child that takes its position at birth, the start of the parent's path is one more offset. */
static bool fold_path_start(const pair *both)
{
    for (size_t i = 0; animation_at(both->parent, i); i++) {
        json_t *animation = animation_at(both->parent, i);
        if (has_value(animation, "type", "world_position")) return false;
        if (!has_value(animation, "type", "position")) continue;
        const json_t *first_key = json_array_get(json_object_get(animation, "curve"), 0);
        if (json_number_value(json_array_get(first_key, 1)) != 0) return false;
        const efk_vector start = vector_at(animation, "from"), variance = vector_at(animation, "from_variance");
        if (vector_length(start) == 0 && vector_length(variance) == 0) continue;
        json_t *shape = mote_ensure_object(both->folded, "shape");
        if (has(shape, "rotates_velocity") != is_aligned(both->parent) ||
            (vector_length(variance) > 0 && (has(shape, "offset_variance") || has(animation, "uniform"))))
            return false;
        add_vector(shape, "offset", start);
        add_vector(shape, "offset_variance", variance);
    }
    return true;
}

/* A child that stays on its parent takes over its motion, if it has no simulated motion of its own. */
static bool fold_motion(const pair *both)
{
    json_t *parent = both->parent, *child = both->child;
    const mote_range life = range_at(parent, "lifetime", HUGE_VAL);
    if (has_any(child, MOTION_KEYS PLACED_KEYS) || mote_number_at(child, "lifetime") > life.min ||
        has_value(parent, "space", "local") != has_value(child, "space", "local") ||
        (has_path(parent) && is_aligned(parent) != both->takes_rotation))
        return false;
    const json_t *forces = json_object_get(parent, "forces");
    for (size_t i = 0; i < json_array_size(forces); i++)
        if (has(json_array_get(forces, i), "over_life")) return false;
    copy_keys(both->folded, parent, MOTION_KEYS);
    for (size_t i = 0; animation_at(parent, i); i++) {
        json_t *animation = animation_at(parent, i);
        if (!has_value(animation, "type", "position") && !has_value(animation, "type", "world_position"))
            continue;
        json_t *copy = mote_append_object(both->folded, "animations");
        json_object_update(copy, animation);
        if (has(animation, "duration")) continue;
        if (!is_exact(life) || life.min == HUGE_VAL || has(animation, "loop")) return false;
        mote_put_number(copy, "duration", life.min, 0);
    }
    return true;
}

static bool turns_only_about_y(json_t *emitter)
{
    json_t *orientation = json_object_get(emitter, "orientation");
    const efk_vector angles = vector_at(orientation, "angles"),
                     variance = vector_at(orientation, "angles_variance");
    return !has_any(emitter, " rotation spin ") && !animates(emitter, "rotation") &&
           has_only(orientation, " angles angles_variance spin ") && angles.at[0] == 0 && angles.at[2] == 0 &&
           variance.at[0] == 0 && variance.at[2] == 0;
}

/* The parent's size at birth becomes a last, constant scale. It must have no offset or motion to multiply, and
 * a stretch must commute with the child's rotation. */
static bool fold_scale(const pair *both)
{
    static const char *const sides[3] = {"width", "height", "depth"};
    if (!both->takes_scale) return true;
    json_t *parent = both->parent, *child = both->child;
    if (animates(parent, "scale") || has_path(child) ||
        has_any(child, " position shape trail sub_emitters " MOTION_KEYS PLACED_KEYS))
        return false;
    efk_box size = box_of(range_at(parent, "size", 1));
    if (has_any(parent, " width height depth ")) {
        for (int i = 0; i < 3; i++) size.at[i] = range_at(parent, sides[i], 1);
        if (has(parent, "size") || !box_is_point(size) || size.at[0].min != size.at[2].min ||
            !turns_only_about_y(child))
            return false;
    }
    const efk_vector middle = box_middle(size);
    json_t *scale = mote_append_object(both->folded, "animations");
    mote_put_string(scale, "type", "scale");
    mote_put(scale, "from", mote_new_vector(middle.at[0], middle.at[1], middle.at[2]));
    json_object_set(scale, "to", json_object_get(scale, "from"));
    if (box_is_point(size)) return true;
    mote_efk_put_vector(scale, "from_variance", box_half_widths(size));
    mote_put(scale, "uniform", json_true());
    mote_put(scale, "curve", json_pack("[o]", mote_new_pair(0, 0)));
    return true;
}

static bool is_strip(const json_t *emitter)
{
    return has_value(json_object_get(emitter, "look"), "facing", "ribbon");
}

/* The one emitter that does the work of both, or NULL. */
static json_t *fold_pair(json_t *parent, json_t *child)
{
    json_t *inherit = json_object_get(child, "inherit");
    const pair both = {parent,
                       child,
                       json_object(),
                       has_value(inherit, "position", "always"),
                       has(inherit, "rotation"),
                       has(inherit, "scale")};
    copy_keys(both.folded, child, " name ");
    copy_keys(both.folded, parent, TIMING_KEYS);
    json_object_update_new(both.folded, json_deep_copy(child));
    json_object_del(both.folded, "inherit");
    if (has(child, "lifetime") && !is_strip(child) && has_only(inherit, " position rotation scale ") &&
        !has_value(inherit, "position", "never") && !has_value(inherit, "rotation", "always") &&
        !has_value(inherit, "scale", "always") &&
        !has_any(json_object_get(child, "velocity"), " radial inherit ") && fold_shape(&both) &&
        fold_rotation(&both) && fold_position(&both) &&
        (both.follows ? fold_motion(&both) : fold_path_start(&both)) && fold_scale(&both) &&
        !animation_at(both.folded, MOTE_MAX_ANIMATIONS))
        return both.folded;
    json_decref(both.folded);
    return NULL;
}

/* ---- The effect's end ---- */

static bool emits_by_itself(const json_t *emitter)
{
    return has(emitter, "rate") || has(emitter, "bursts");
}

/* In seconds, for an emitter that emits by itself. Random times count as their means. */
static double last_birth(const json_t *emitter)
{
    const json_t *bursts = json_object_get(emitter, "bursts");
    const double start = mote_number_at(emitter, "delay") + mote_number_at(emitter, "random_delay") / 2;
    if (has(emitter, "rate"))
        return start + range_at(emitter, "duration", HUGE_VAL).max - 0.5 / mote_number_at(emitter, "rate");
    return start + mote_number_at(json_array_get(bursts, json_array_size(bursts) - 1), "time");
}

static double last_death(const json_t *emitter)
{
    return last_birth(emitter) + range_mean(range_at(emitter, "lifetime", HUGE_VAL));
}

/* A game may wait for an effect to end, or play it again then. So if nothing else lasts as long as the parents
 * did, one unseen particle comes in their last frame. */
static void keep_end(importer *imp, double end)
{
    const double frame = frames_to_seconds(1);
    for (size_t i = 0; i < json_array_size(imp->emitters); i++) {
        const json_t *emitter = json_array_get(imp->emitters, i);
        if (emits_by_itself(emitter) && last_death(emitter) >= end - 1.5 * frame) return;
    }
    json_t *emitter = mote_append_emitter(imp, "End");
    if (!emitter) return;
    json_t *burst = mote_append_object(emitter, "bursts");
    mote_put_number(burst, "time", clamp(end - frame, 0, MOTE_MAX_SECONDS), 0);
    mote_put_count(burst, "count", 1);
    mote_put_number(emitter, "lifetime", frame, 0);
    mote_put_string(mote_ensure_object(emitter, "look"), "facing", "none");
}

/* ---- The effect ---- */

/* The name of the emitter's child, if all that the emitter does is to place one particle of that with each of
 * its own. Otherwise NULL. */
static const char *only_child(json_t *emitter)
{
    const json_t *subs = json_object_get(emitter, "sub_emitters");
    json_t *sub = json_array_get(subs, 0);
    if (!emits_by_itself(emitter) || !has_value(json_object_get(emitter, "look"), "facing", "none") ||
        !has_only(emitter, PARENT_KEYS) || json_array_size(subs) != 1 || !has_value(sub, "on", "birth") ||
        !has_only(sub, " on emitter "))
        return NULL;
    /* Parents that last for ever may be all that keeps the effect going. */
    return has(emitter, "lifetime") || last_birth(emitter) == HUGE_VAL
               ? json_string_value(json_object_get(sub, "emitter"))
               : NULL;
}

void mote_efk_fold_parents(importer *imp)
{
    double end = 0;
    for (size_t i = 0; i < json_array_size(imp->emitters);) {
        json_t *parent = json_array_get(imp->emitters, i), *child = json_array_get(imp->emitters, i + 1);
        const char *name = only_child(parent);
        json_t *folded = name && has_value(child, "name", name) ? fold_pair(parent, child) : NULL;
        if (!folded) {
            i++;
            continue;
        }
        end = fmax(end, last_death(parent));
        /* The result may be such a parent in its turn. */
        json_array_set_new(imp->emitters, i + 1, folded);
        json_array_remove(imp->emitters, i);
    }
    if (end > 0) keep_end(imp, end);
}
