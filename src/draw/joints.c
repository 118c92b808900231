#include "draw/joints.h"

bool mote_joints_open(mote_joints *joints, mote_draft *draft, size_t capacity)
{
    enum { ARRAYS = 11 };
    size_t length = round_up(capacity, GROUP) + 2;
    float *cells = mote_buffer_reserve(&draft->scratch->joints, ARRAYS * length * sizeof *cells,
                                       draft->allocator, draft->error);
    if (!cells) return false;
    cells++;
    *joints = (mote_joints){.position = {cells, cells + length, cells + 2 * length},
                            .edge = {cells + 3 * length, cells + 4 * length, cells + 5 * length},
                            .width = cells + 6 * length,
                            .along = cells + 7 * length,
                            .color = (uint32_t *)(cells + 8 * length),
                            .outside = (uint32_t *)(cells + 9 * length),
                            .starts_line = (bool *)(cells + 10 * length)};
    return true;
}

static void clear_margins(const mote_joints *joints)
{
    float *const read[] = {joints->position[0], joints->position[1], joints->position[2], joints->width};
    size_t spare = round_up(joints->count, GROUP) + 1 - joints->count;
    for (size_t i = 0; i < COUNT_OF(read); i++) {
        read[i][-1] = 0;
        memset(read[i] + joints->count, 0, spare * sizeof(float));
    }
}

static mote_vec3 joint_edge(const mote_joints *joints, size_t at)
{
    return (mote_vec3){joints->edge[0][at], joints->edge[1][at], joints->edge[2][at]};
}

/* Replaces the mitre at one end of a line. If the `inner` joint next to it is a bend, the end narrows with that
 * as a mitre would, or it would flare. */
static void square_end(const mote_joints *joints, const mote_strip_rule *rule, size_t end, size_t inner,
                       bool bends)
{
    mote_vec3 position = joint_position(joints, end);
    mote_vec3 front = rule->to_eye ? vec_sub(rule->front, position) : rule->front;
    float way = (end > inner ? rule->handedness : -rule->handedness) / max_float(vec_length(front), UNSEEN);
    mote_vec3 piece = vec_scale(vec_cross(vec_sub(position, joint_position(joints, inner)), front), way);
    mote_vec3 bend = joint_edge(joints, inner);
    float length = max_float(vec_length(piece), UNSEEN), width = joints->width[end];
    if (bends && !vec_is_zero(bend)) {
        float sine = vec_length(vec_cross(piece, bend)) / max_float(length * vec_length(bend), UNSEEN);
        if (width * sine > length) width = length / sine;
    }
    for (int axis = 0; axis < 3; axis++) joints->edge[axis][end] = vec_axis(piece, axis) * (width / length);
}

static void write_piece(const mote_joints *joints, const mote_facer *facer, size_t top, mote_record *piece)
{
    size_t tail = top - 1;
    mote_vec3 from = joint_position(joints, top), to = joint_position(joints, tail);
    piece->position = from;
    piece->size = view_depth(facer->seen_by, vec_scale(vec_add(from, to), 0.5f));
    memcpy(piece->color, &joints->color[top], sizeof piece->color);
    piece->style = facer->style;
    piece->pose = facer->pose;
    piece->right = joint_edge(joints, top);
    piece->tail = to;
    piece->uv[0] = 0;
    piece->uv[1] = to_uv(joints->along[top]);
    piece->uv[2] = UINT16_MAX;
    piece->uv[3] = to_uv(joints->along[tail]);
    piece->tail_right = joint_edge(joints, tail);
    memcpy(piece->tail_color, &joints->color[tail], sizeof piece->tail_color);
}

bool mote_joints_write(mote_joints *joints, mote_draft *draft, const mote_facer *facer, mote_vec3 normal)
{
    if (joints->count == 0) return true;
    mote_record *pieces = (mote_record *)draft_reserve(draft, joints->count * sizeof *pieces);
    if (!pieces) return false;
    const mote_view *view = facer->view;
    mote_strip_rule rule = {normal, facer->handedness, vec_is_zero(normal) && !view->orthographic};
    if (vec_is_zero(normal)) rule.front = rule.to_eye ? view->eye : vec_scale(view->forward, -1);
    clear_margins(joints);
    draft->kernels->join(joints, &rule, &draft->lens.frustum);

    size_t written = 0;
    for (size_t first = 0, last; first < joints->count; first = last + 1) {
        last = first;
        while (last + 1 < joints->count && !joints->starts_line[last + 1]) last++;
        if (last == first) continue;
        square_end(joints, &rule, first, first + 1, last > first + 1);
        square_end(joints, &rule, last, last - 1, last > first + 1);
        for (size_t top = first + 1; top <= last; top++)
            if (!(joints->outside[top] & joints->outside[top - 1]))
                write_piece(joints, facer, top, &pieces[written++]);
    }
    draft->list->records.size += written * sizeof *pieces;
    joints->count = 0;
    return true;
}
