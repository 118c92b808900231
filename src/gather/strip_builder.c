/* Turns polylines into strips of quads: mitres the joints, squares the ends and culls the segments. */
#include "gather/strip_builder.h"

/* ---- Strips whose segments are much shorter than their width ----
 *
 * A mitre makes the whole turn at one joint, so between short segments even a slight corner pinches the strip.
 * Such corners are common, since an emitter moves in a straight line during each frame. Here each edge is
 * perpendicular to a chord about as long as the strip is wide, which spreads the turn over many joints. */

static mote_vec3 segment_before(const mote_strip_builder *strip, size_t at)
{
    return vec_sub(joint_position(strip, at), joint_position(strip, at - 1));
}

static bool is_pinched(const mote_strip_builder *strip, size_t first, size_t last)
{
    for (size_t at = first + 1; at < last; at++) {
        if (!(strip->outside[at] & JOINT_NARROWED)) continue;
        const float square = strip->width[at] * strip->width[at];
        const mote_vec3 before = segment_before(strip, at), after = segment_before(strip, at + 1);
        const bool short_segments = max_float(vec_dot(before, before), vec_dot(after, after)) < square / 4;
        if (short_segments && vec_dot(before, after) > 0) return true;
    }
    return false;
}

/* The point at `distance` along the line, or its nearer end. */
static mote_vec3 point_at(const mote_strip_builder *strip, size_t low, size_t high, float distance)
{
    const float *distances = strip->distance;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(distances[middle] <= distance ? &low : &high) = middle;
    }
    const float fraction =
        (distance - distances[low]) / max_float(distances[high] - distances[low], MIN_STRIP_LENGTH);
    return vec_mul_add(joint_position(strip, low), segment_before(strip, high), clamp_float(fraction, 0, 1));
}

/* The vector to the right of `step`, as long as `step` appears from the front. */
static mote_vec3 right_of(const mote_strip_builder *strip, const mote_strip_rule *rule, size_t at,
                          mote_vec3 step)
{
    const mote_vec3 front = rule->to_eye ? vec_sub(rule->front, joint_position(strip, at)) : rule->front;
    return vec_scale(vec_cross(step, front), rule->handedness / max_float(vec_length(front), MIN_STRIP_LENGTH));
}

/* The greatest width for the edge along the unit vector `own`. `segment`, from right_of(), joins it to a
 * neighbour whose edge is along `other`. The edges must not cross, nor the segment run backward. */
static float max_width(mote_vec3 own, mote_vec3 other, mote_vec3 segment, float width)
{
    const float length = vec_length(segment), sine = vec_length(vec_cross(own, other));
    if (length < 2 * MIN_STRIP_LENGTH) return width;
    width *= clamp_float(vec_dot(own, segment) / (length * SHARP_COSINE), 0, 1);
    const float reach = 2 * max_float(vec_dot(other, segment), 0);
    return width * sine > reach ? reach / sine : width;
}

/* If mitring has pinched the line from joint `first` to `last`, replaces all its edges and returns true. */
static bool smooth_dense_strip(const mote_strip_builder *strip, const mote_strip_rule *rule, size_t first,
                               size_t last)
{
    MOTE_ASSERT(first < last && last < strip->count);
    if (!is_pinched(strip, first, last)) return false;
    strip->distance[first] = 0;
    for (size_t at = first + 1; at <= last; at++)
        strip->distance[at] = strip->distance[at - 1] + vec_length(segment_before(strip, at));
    for (size_t at = first; at <= last; at++) {
        const float here = strip->distance[at];
        const float reach = max_float(strip->width[at] / 2, 1e-4f * strip->distance[last]);
        const mote_vec3 chord =
            vec_sub(point_at(strip, first, last, here + reach), point_at(strip, first, last, here - reach));
        set_joint_edge(strip, at, vec_normalize(right_of(strip, rule, at, chord)));
    }
    mote_vec3 previous = {0, 0, 0};
    for (size_t at = first; at <= last; at++) {
        const mote_vec3 own = joint_edge(strip, at);
        float width = strip->width[at];
        if (at > first)
            width = max_width(own, previous, right_of(strip, rule, at, segment_before(strip, at)), width);
        if (at < last)
            width = max_width(own, joint_edge(strip, at + 1),
                              right_of(strip, rule, at, segment_before(strip, at + 1)), width);
        set_joint_edge(strip, at, vec_scale(own, width));
        previous = own;
    }
    return true;
}

void mote_strip_begin(mote_strip_builder *strip, void *memory, size_t capacity)
{
    const size_t length = round_up(capacity, GROUP) + 2;
    float *floats = (float *)memory + 1;
    *strip = (mote_strip_builder){.position = {floats, floats + length, floats + 2 * length},
                                  .edge = {floats + 3 * length, floats + 4 * length, floats + 5 * length},
                                  .width = floats + 6 * length,
                                  .along = floats + 7 * length,
                                  .color = (uint32_t *)(floats + 8 * length),
                                  .outside = (uint32_t *)(floats + 9 * length),
                                  .distance = floats + 10 * length,
                                  .starts_line = (bool *)(floats + 11 * length),
                                  .details = (mote_joint_details *)(floats + 12 * length - 1)};
}

void mote_strip_add_point(mote_strip_builder *strip, const mote_strip *def, bool starts_line,
                          const mote_strip_point *point)
{
    const float along = clamp_float(point->along, 0, 1),
                taper = def->width_along.count ? curve_at(def->width_along, along) : 1;
    const uint32_t color = def->color_along.count
                               ? tint_packed_color(point->color, color_curve_at(def->color_along, along))
                               : point->color;
    if (strip->has_edges) {
        const mote_vec3 edge = vec_scale(point->edge, taper);
        if (!strip_add_joint(strip, starts_line, vec_mul_add(point->position, edge, strip->pivot_shift),
                             vec_length(edge), along, color))
            return;
        set_joint_edge(strip, strip->count - 1, edge);
    } else if (!strip_add_joint(strip, starts_line, point->position, point->width * taper, along, color)) {
        return;
    }
    strip->details[strip->count - 1] = point->details;
}

static void clear_margins(const mote_strip_builder *strip)
{
    float *const read[] = {strip->position[0], strip->position[1], strip->position[2], strip->width};
    strip->outside[-1] = 0;
    size_t spare = round_up(strip->count, GROUP) + 1 - strip->count;
    for (size_t i = 0; i < COUNT_OF(read); i++) {
        read[i][-1] = 0;
        memset(read[i] + strip->count, 0, spare * sizeof(float));
    }
}

/* Replaces the mitre at one end of a line. If the `inner` joint next to it is a bend, the end narrows as a
 * mitre would, so that it does not flare. */
static void square_end(const mote_strip_builder *strip, const mote_strip_rule *rule, size_t end, size_t inner,
                       bool bends)
{
    mote_vec3 position = joint_position(strip, end);
    mote_vec3 front = rule->to_eye ? vec_sub(rule->front, position) : rule->front;
    float sign =
        (end > inner ? rule->handedness : -rule->handedness) / max_float(vec_length(front), MIN_STRIP_LENGTH);
    mote_vec3 segment = vec_scale(vec_cross(vec_sub(position, joint_position(strip, inner)), front), sign);
    mote_vec3 bend = joint_edge(strip, inner);
    float length = max_float(vec_length(segment), MIN_STRIP_LENGTH), width = strip->width[end];
    if (bends && !vec_is_zero(bend)) {
        float sine =
            vec_length(vec_cross(segment, bend)) / max_float(length * vec_length(bend), MIN_STRIP_LENGTH);
        if (width * sine > length) width = length / sine;
    }
    set_joint_edge(strip, end, vec_scale(segment, width / length));
}

/* Puts each joint's place in a tiled texture in `distance`. */
static void find_tiles(const mote_strip_builder *strip, const mote_sampler *sampler, size_t first, size_t last)
{
    const mote_emitter_def *def = &sampler->emitter->compiled->def;
    const bool by_particle =
        def->strip.tiling == MOTE_TILE_BY_PARTICLE && def->look.facing == MOTE_FACING_RIBBON;
    if (by_particle || (def->strip.tiling == MOTE_TILE_BY_TIME && def->look.facing != MOTE_FACING_BEAM)) {
        const double laid = by_particle ? 0 : to_seconds(sampler->instance->now) / def->strip.tile;
        for (size_t at = first; at <= last; at++)
            strip->distance[at] =
                strip->details[at].seconds_ago / def->strip.tile - (float)(laid - floor(laid));
        return;
    }
    const float length = def->strip.tile * sampler->emitter->transform->scale;
    strip->distance[last] = 0;
    for (size_t at = last; at > first; at--)
        strip->distance[at - 1] = strip->distance[at] + vec_length(segment_before(strip, at)) / length;
}

static void write_details(const mote_strip_builder *strip, size_t top, mote_record *segment)
{
    const mote_joint_details *own = &strip->details[top];
    segment->age = own->age;
    segment->value = own->value;
    segment->tile[0] = strip->distance[top];
    segment->tile[1] = strip->distance[top - 1];
    segment->life = to_uv(clamp_float(own->life, 0, 1));
    segment->tail_life = to_uv(clamp_float(own[-1].life, 0, 1));
    segment->seed = own->seed;
}

void mote_strip_flush(mote_strip_builder *strip, mote_gather *gather, const mote_facing_context *facing,
                      mote_vec3 normal, const mote_sampler *sampler)
{
    if (strip->count == 0) return;
    mote_buffer *records = &gather->out.list->records;
    const bool detailed = gather->out.run.layout == MOTE_LAYOUT_DETAILED;
    MOTE_ASSERT(records->capacity - records->size >= strip->count * layout_stride(gather->out.run.layout));
    const mote_strip_rule rule = strip_rule(facing, normal);
    clear_margins(strip);
    const mote_kernels *kernels = gather->out.kernels;
    kernels->strip_edges(strip, &rule, &gather->out.camera.frustum);

    for (size_t first = 0, last; first < strip->count; first = last + 1) {
        const bool *next = memchr(strip->starts_line + first + 1, true, strip->count - first - 1);
        last = (next ? (size_t)(next - strip->starts_line) : strip->count) - 1;
        strip->outside[first] |= JOINT_STARTS_LINE;
        if (last == first) continue;
        if (!strip->has_edges && !smooth_dense_strip(strip, &rule, first, last)) {
            square_end(strip, &rule, first, first + 1, last > first + 1);
            square_end(strip, &rule, last, last - 1, last > first + 1);
        }
        if (detailed) find_tiles(strip, sampler, first, last);
    }
    const mote_segment_rule segments = {facing->seen_by, facing->style, facing->pose,
                                        (uint32_t)layout_stride(gather->out.run.layout)};
    char *start = (char *)records->data + records->size;
    const char *end = gather->packed_keys
                          ? kernels->strip_joints(strip, facing->seen_by, gather->packed_keys, start)
                          : kernels->strip_segments(strip, &segments, start);
    records->size += (size_t)(end - start);
    gather->packed_pose = facing->pose;
    for (size_t top = 1; detailed && top < strip->count; top++) {
        if (strip->starts_line[top] || (strip->outside[top] & strip->outside[top - 1] & FRUSTUM_PLANES))
            continue;
        write_details(strip, top, (mote_record *)start);
        start += sizeof(mote_record);
    }
    strip->count = 0;
}
