/* What a vertex shader needs to know of an emitter, and how far its particles can reach. */
#include "draw/swarms.h"

#include "billboard/pose.h"

static mote_vec2 floats_of(mote_range range, double unit)
{
    return (mote_vec2){(float)(range.min / unit), (float)(range.max / unit)};
}

static mote_vec3 in_axes(const mote_vec3 axes[3], mote_vec3 v)
{
    return vec_along(vec_along(vec_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

static void set_shape(mote_recipe *recipe, const mote_emitter *emitter)
{
    const mote_shape *shape = &emitter->def.shape;
    bool line = shape->type == MOTE_SHAPE_LINE;
    bool has_axis = !line && shape->type != MOTE_SHAPE_BOX && shape->type != MOTE_SHAPE_SPHERE;
    const mote_vec3 plain[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, *own = has_axis ? emitter->shape_axes : plain;
    recipe->shape_x = in_axes(emitter->reshaped_axes, own[0]);
    recipe->shape_y = in_axes(emitter->reshaped_axes, own[1]);
    recipe->shape_z = in_axes(emitter->reshaped_axes, own[2]);
    recipe->shape = (float)shape->type;
    recipe->surface = shape->surface;
    recipe->radius = shape->radius;
    recipe->hole = shape->type == MOTE_SHAPE_RING ? shape->inner_radius : 0;
    recipe->shape_from = line ? shape->from : shape->min;
    recipe->shape_to = line ? shape->to : shape->max;
    recipe->shape_length = shape->length;
    recipe->arc =
        shape_is_arc(shape) ? (mote_vec2){shape->arc[0] / 360, shape->arc[1] / 360} : (mote_vec2){0, 1};
    recipe->thickness = (mote_vec2){-shape->thickness / 2, shape->thickness / 2};
}

static void set_velocity(mote_recipe *recipe, const mote_emitter *emitter)
{
    const mote_velocity *velocity = &emitter->def.velocity;
    recipe->velocity_min = velocity->min;
    recipe->velocity_max = velocity->max;
    recipe->cone_x = emitter->cone_axes[0];
    recipe->cone_y = emitter->cone_axes[1];
    recipe->cone_z = emitter->cone_axes[2];
    recipe->cone_depth = emitter->cone_depth;
    recipe->fans = !vec_is_zero(velocity->normal);
    recipe->spread = velocity->spread / 360;
    recipe->speed = floats_of(velocity->speed, 1);
    recipe->radial = floats_of(velocity->radial, 1);
}

static void set_changes(mote_recipe *recipe, const mote_emitter_def *def)
{
    recipe->size = floats_of(def->size, 1);
    recipe->width = floats_of(def->width, 1);
    recipe->height = floats_of(def->height, 1);
    recipe->rotation = floats_of(def->rotation, 360);
    recipe->color_min = def->color.min;
    recipe->color_max = def->color.max;
    recipe->ends_size = def->has_end_size;
    recipe->ends_rotation = def->has_end_rotation;
    recipe->ends_color = def->has_end_color;
    recipe->growth = floats_of(def->has_end_size ? def->end_size : def->growth, 1);
    recipe->spin = floats_of(def->has_end_rotation ? def->end_rotation : def->spin, 360);
    recipe->fade_min = def->has_end_color ? def->end_color.min : def->color_fade;
    recipe->fade_max = def->has_end_color ? def->end_color.max : def->color_fade;
}

static void set_flipbook(mote_recipe *recipe, const mote_look *look)
{
    const mote_flipbook *book = &look->flipbook;
    recipe->first_frame = (float)book->first;
    recipe->frames = (float)book->frames;
    recipe->frames_a_second = book->still ? 0 : book->fps;
    recipe->frames_a_life = book->still || book->fps > 0 ? 0 : recipe->frames;
    recipe->frames_wrap = flipbook_wraps(book);
    recipe->frames_blend = book->blend;
    recipe->random_start = book->random_start;
    recipe->mirror = (mote_vec2){look->mirror[0], look->mirror[1]};
}

void mote_recipe_start(mote_recipe *recipe, const mote_emitter *emitter)
{
    const mote_emitter_def *def = &emitter->def;
    *recipe = (mote_recipe){.outside = (float)def->bounds.outside,
                            .box_low = def->bounds.min,
                            .box_high = def->bounds.max,
                            .drag = def->drag,
                            .stretch = def->look.stretch,
                            .pivot = def->pivot,
                            .cap_height = def->look.cap.height};
    set_shape(recipe, emitter);
    set_velocity(recipe, emitter);
    set_changes(recipe, def);
    set_flipbook(recipe, &def->look);
}

bool mote_recipe_add_ramps(mote_recipe *recipe, const mote_emitter *emitter, mote_draft *draft)
{
    const struct {
        mote_vec2 *rows;
        const mote_ramp *ramp;
    } curves[] = {
        {&recipe->size_ramp, &emitter->size_ramp},       {&recipe->width_ramp, &emitter->side_ramps[0]},
        {&recipe->height_ramp, &emitter->side_ramps[1]}, {&recipe->red_ramp, &emitter->color_ramps[0]},
        {&recipe->green_ramp, &emitter->color_ramps[1]}, {&recipe->blue_ramp, &emitter->color_ramps[2]},
        {&recipe->alpha_ramp, &emitter->color_ramps[3]}};
    mote_buffer *table = &draft->list->swarm_table;
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const mote_ramp *ramp = curves[i].ramp;
        size_t first = table->size / ROW_BYTES;
        *curves[i].rows = (mote_vec2){(float)first, (float)(first + ramp->count)};
        for (size_t k = 0; k < ramp->count; k++) {
            mote_ramp_row *row = mote_buffer_push(table, sizeof *row, &draft->list->allocator, draft->error);
            if (!row) return false;
            const mote_segment *piece = &ramp->segments[k];
            *row = (mote_ramp_row){piece->t, piece->value, piece->slope,
                                   k + 1 < ramp->count ? piece[1].t : ramp->end};
        }
    }
    return true;
}

/* ---- Reach ---- */

static float farthest_corner(mote_vec3 low, mote_vec3 high)
{
    return vec_length(vec_max(vec_max(low, vec_scale(low, -1)), vec_max(high, vec_scale(high, -1))));
}

static float largest(mote_range range)
{
    return (float)fmax(fabs(range.min), fabs(range.max));
}

float mote_farthest_birth(const mote_emitter *emitter)
{
    const mote_shape *shape = &emitter->def.shape;
    float stretch = 0;
    for (int i = 0; i < 3; i++) stretch = max_float(stretch, vec_length(emitter->reshaped_axes[i]));
    switch (shape->type) {
    case MOTE_SHAPE_POINT: return 0;
    case MOTE_SHAPE_BOX: return stretch * farthest_corner(shape->min, shape->max);
    case MOTE_SHAPE_LINE: return stretch * farthest_corner(shape->from, shape->to);
    case MOTE_SHAPE_CONE: return stretch * (shape->radius + fabsf(shape->length));
    default: return stretch * (shape->radius + shape->thickness / 2);
    }
}

float mote_fastest_birth(const mote_emitter *emitter)
{
    const mote_velocity *velocity = &emitter->def.velocity;
    return farthest_corner(velocity->min, velocity->max) + largest(velocity->speed) + largest(velocity->radial);
}

static float highest(const mote_ramp *ramp)
{
    float found = ramp->count ? 0 : 1;
    for (size_t i = 0; i < ramp->count; i++) {
        const mote_segment *piece = &ramp->segments[i];
        float span = (i + 1 < ramp->count ? piece[1].t : ramp->end) - piece->t;
        found = max_float(found, piece->value + max_float(piece->slope * span, 0));
    }
    return found;
}

float mote_longest_side(const mote_emitter *emitter, float age)
{
    const mote_emitter_def *def = &emitter->def;
    float born = largest(def->size) * max_float(largest(def->width), largest(def->height));
    float grown = born + (def->has_end_size ? largest(def->end_size) : largest(def->growth) * age);
    return grown * highest(&emitter->size_ramp) *
           max_float(highest(&emitter->side_ramps[0]), highest(&emitter->side_ramps[1]));
}
