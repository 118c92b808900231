/* Converts an Effekseer project: each node that is played becomes an emitter, in the order of the tree. */
#include "import/effekseer/approximations.h"
#include "import/effekseer/draw_order.h"
#include "import/effekseer/folding.h"
#include "import/effekseer/gpu_particles.h"
#include "import/effekseer/motion.h"
#include "import/effekseer/timing.h"
#include "import/formats.h"

/* For particles that nothing else would remove when the game stops the effect. */
#define FADE_ON_STOP_SECONDS 0.1

/* ---- Groups ---- */

static bool passes_color_on(const efk_node *node)
{
    if (mote_efk_int(node->imp, node->xml, "DrawingValues/Type", 2) == 0) return false;
    for (const element *child = mote_efk_next_child(node, NULL); child;
         child = mote_efk_next_child(node, child))
        if (mote_efk_int(node->imp, child, "RendererCommonValues/ColorInheritType", EFK_BIND_NEVER) !=
            EFK_BIND_NEVER)
            return true;
    return false;
}

static bool has_fields(const efk_node *node)
{
    const element *fields = mote_efk_find(node->xml, "LocationAbsValues");
    for (const element *field = fields ? fields->first_child : NULL; field; field = field->next)
        if (mote_efk_int(node->imp, field, "Type", 0) != 0) return true;
    return false;
}

/* A single unseen particle that only shifts, scales and delays its children needs no emitter. Returns whether
 * the node is one, and then leaves what its children need in it. */
static bool fold_group(efk_node *node, const efk_schedule *schedule)
{
    static const char *const modes[] = {"GenerationLocationValues/Type", "LocationValues/Type",
                                        "RotationValues/Type", "ScalingValues/Type"};
    importer *imp = node->imp;
    const element *xml = node->xml;
    if (node->parent || node->is_drawn || mote_efk_has_sound(imp, xml) || mote_efk_collides(node) ||
        has_fields(node) || passes_color_on(node) || !mote_efk_timing_folds(node, schedule))
        return false;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (mote_efk_int(imp, xml, modes[i], 0) != 0) return false;
    const efk_box offset =
                      box_sum(mote_efk_random_vector(node, xml, "GenerationLocationValues/Point/Location", 0),
                              mote_efk_vector(node, xml, "LocationValues/Fixed/Location", 0)),
                  scale = mote_efk_vector(node, xml, "ScalingValues/Fixed/Scale", 1);
    const double size = scale.at[0].min;
    if (!box_is_point(offset) || !box_is_zero(mote_efk_vector(node, xml, "RotationValues/Fixed/Rotation", 0)) ||
        !box_is_point(scale) || size <= 0 || scale.at[1].min != size || scale.at[2].min != size)
        return false;
    mote_efk_bind(node, (efk_needs){false, false});
    node->position = vector_mul_add(node->position, box_middle(offset), node->length);
    node->pose.scale = node->length * size;
    node->population = 1;
    return true;
}

/* ---- Sounds ---- */

/* The sound file's name without its extension, cut between characters where it is too long. */
static const char *cue_name(importer *imp, const char *path)
{
    const char *name = mote_file_name(path), *backslash = strrchr(name, '\\');
    name = mote_import_sprintf(imp, "%.200s", backslash ? backslash + 1 : name);
    const char *dot = strrchr(name, '.');
    size_t length = min_size(dot && dot != name ? (size_t)(dot - name) : strlen(name), MOTE_MAX_CUE_NAME);
    while (length > 0 && ((unsigned char)name[length] & 0xc0) == 0x80) length--;
    return mote_import_strndup(imp, name, length);
}

/* A cue comes at a particle's birth, so a delayed sound has an unseen particle of its own. */
static void put_sound(const efk_node *node)
{
    importer *imp = node->imp;
    const element *from = mote_efk_find(node->xml, "SoundValues/Sound");
    const char *name = cue_name(imp, mote_efk_text(from, "Wave", ""));
    if (!mote_efk_has_sound(imp, node->xml) || !name[0]) return;
    mote_range delay = mote_efk_range(imp, from, "Delay", 0);
    /* The first frame's births come during the pre-warming, which sends no cues. */
    if (node->birth == 0) delay = (mote_range){fmax(delay.min, 0.06), fmax(delay.max, 0.06)};
    json_t *emitter = node->emitter;
    if (delay.max > 0) {
        emitter = mote_append_emitter(imp, mote_import_sprintf(imp, "%.80s sound", imp->subject));
        if (!emitter) return;
        json_t *sub = mote_append_object(node->emitter, "sub_emitters");
        mote_put_string(sub, "on", "along");
        json_object_set(sub, "emitter", json_object_get(emitter, "name"));
        mote_put_number(sub, "delay", clamp(frames_to_seconds(delay.min), 0, MOTE_MAX_SECONDS), 0);
        mote_put_number(sub, "random_delay", fmin(frames_to_seconds(delay.max - delay.min), MOTE_MAX_SECONDS),
                        0);
        mote_put_count(sub, "limit", 1);
        mote_put_number(emitter, "lifetime", frames_to_seconds(1), 0);
        mote_put_string(mote_ensure_object(emitter, "look"), "facing", "none");
    }
    mote_put_string(mote_append_object(emitter, "cues"), "name", name);
}

/* ---- Nodes ---- */

/* Whether it shows that a negative scale of the grandparent's does not reach the node. A billboard takes only
 * the lengths of its axes, and an axial one the direction of Y. */
static bool misses_mirroring(const efk_node *node, bool leaves_parent)
{
    enum { SPRITE = 2, SCREEN_BILLBOARD = 0, AXIAL_BILLBOARD = 1, Y_AXIS = 2 };
    const efk_node *above = node->above;
    if (!node->takes_scale || !above->takes_scale || !above->above->pose.mirrored_axes) return false;
    const int billboard =
        mote_efk_int(node->imp, node->xml, "DrawingValues/Sprite/Billboard", SCREEN_BILLBOARD);
    const bool keeps_y = !(above->above->pose.mirrored_axes & Y_AXIS) && !above->pose.has_own_rotation &&
                         !node->pose.has_own_rotation;
    return leaves_parent || mote_efk_next_child(node, NULL) ||
           mote_efk_int(node->imp, node->xml, "DrawingValues/Type", SPRITE) != SPRITE ||
           !(billboard == SCREEN_BILLBOARD || (billboard == AXIAL_BILLBOARD && keeps_y));
}

static void put_motion(efk_node *node)
{
    efk_needs needs = mote_efk_needs_of_forces(node);
    needs.effect_space |= mote_efk_collides(node);
    mote_efk_bind(node, needs);
    node->origin = node->position;
    const efk_box point = mote_efk_put_shape(node);
    const efk_launch launch = mote_efk_translate(node);
    mote_efk_put_position(node, point, launch.offset);
    mote_efk_put_forces(node, launch);
    const bool has_offset = node->has_path || !box_is_zero(launch.offset) || !box_is_zero(launch.velocity);
    if (node->above->pose.is_sheared && node->takes_rotation && node->takes_scale && has_offset)
        mote_import_warn(node->imp, "its path is stretched along its parent's axes, and not sheared with them");
    mote_efk_put_collisions(node);
    mote_efk_put_rotation(node);
    mote_efk_put_scale(node);
    if (misses_mirroring(node, has_offset || !box_is_zero(point) || !box_is_zero(launch.acceleration) ||
                                   json_object_size(json_object_get(node->emitter, "shape")) ||
                                   has_fields(node)))
        mote_import_warn(node->imp, "a negative scale mirrors its parent, but not this node too");
}

static bool put_emitter(efk_node *node, efk_schedule schedule)
{
    importer *imp = node->imp;
    node->emitter = mote_append_emitter(imp, imp->subject);
    if (!node->emitter) return false;
    imp->subject = json_string_value(json_object_get(node->emitter, "name"));
    mote_efk_put_schedule(node, schedule);
    if (gpu_settings(node))
        mote_efk_put_gpu_motion(node);
    else
        put_motion(node);
    mote_efk_convert_look(node);
    mote_efk_put_gpu_trail(node);
    if (!json_object_get(node->emitter, "lifetime"))
        mote_put_number(node->emitter, "fade_on_stop", FADE_ON_STOP_SECONDS, 0);
    if (node->has_anchor) mote_efk_put_anchor(node);
    put_sound(node);
    return true;
}

static void convert_children(efk_node *above)
{
    importer *imp = above->imp;
    for (const element *xml = mote_efk_next_child(above, NULL); xml && !has_failed(imp);
         xml = mote_efk_next_child(above, xml)) {
        efk_node node = {.imp = imp,
                         .project = above->project,
                         .xml = xml,
                         .parent = above->emitter ? above : NULL,
                         .unit = above->unit,
                         .is_drawn = mote_efk_is_drawn(imp, xml),
                         .above = above};
        const char *name = mote_trim(mote_import_sprintf(imp, "%.100s", mote_efk_text(xml, "Name", "")));
        imp->subject = name[0] ? name : "Node";
        const efk_schedule schedule = mote_efk_read_timing(&node);
        if (schedule.count == 0) continue;
        node.birth = above->birth + birth_frame(schedule.delay.min);
        if (fold_group(&node, &schedule) || put_emitter(&node, schedule)) convert_children(&node);
    }
}

void mote_efk_convert(importer *imp, bytes file)
{
    const element *project = mote_efk_read_project(imp, file);
    if (!project) return;
    efk_node root = {.imp = imp,
                     .project = project,
                     .xml = mote_efk_find(project, "Root"),
                     .lifetime = {HUGE_VAL, HUGE_VAL},
                     .unit = imp->def.scale,
                     .pose = {.is_local = true, .scale = imp->def.scale},
                     .population = 1};
    convert_children(&root);
    imp->subject = NULL;
    if (has_failed(imp)) return;
    mote_efk_fold_parents(imp);
    mote_efk_order_emitters(imp);
    mote_efk_warn_of_approximations(imp);
}
