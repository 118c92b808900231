/* The spawn shapes that give each birth a rotation as well as a position: polar shapes and lists of points. */

/* Fills `angles` and `positions` from the points that the births take. */
static void choose_points(const mote_block *block, const mote_shape *shape, float positions[3][BLOCK],
                          float angles[3][BLOCK])
{
    const uint32_t count = (uint32_t)shape->vertex_count;
    for (size_t i = 0; i < round_up(block->count, GROUP); i++) {
        const uint32_t point =
            choose_step(block, i, shape->steps ? shape->steps : count, shape->steps && !shape->random_steps) %
            count;
        const mote_vec3 turn = shape->vertex_angle_count
                                   ? shape->vertex_angles[point % shape->vertex_angle_count]
                                   : (mote_vec3){0, 0, 0};
        for (int axis = 0; axis < 3; axis++) {
            positions[axis][i] = vec_axis(shape->vertices[point], axis);
            angles[axis][i] = vec_axis(turn, axis);
        }
    }
}

static void spawn_with_angles(const mote_block *block, const mote_compiled_emitter *emitter,
                              const float *shares, float positions[3][BLOCK], float turns[4][BLOCK])
{
    const mote_shape *shape = &emitter->def.shape;
    const bool is_polar = shape->type == MOTE_SHAPE_POLAR;
    if (!is_polar) choose_points(block, shape, positions, turns);
    EACH_WIDE(at, is_polar ? block->count : 0) {
        const wide_int seed = int_load(block->seed + at);
        const wide3 angles = shape->steps
                                 ? lerp3(shape->from_angles, shape->to_angles, load(shares + at))
                                 : random_in_box(seed, FOR_POSITION, shape->from_angles, shape->to_angles);
        store3(turns, at,
               add3(angles, random_near(seed, FOR_SHAPE_ANGLES, (mote_vec3){0, 0, 0}, shape->angles_variance)));
    }
    EACH_WIDE(at, block->count) {
        wide_quat turn = quat_of_angles(load3(turns, at));
        if (is_polar) {
            const wide distance = random_in(int_load(block->seed + at), FOR_POSITION + 3, shape->distance);
            store3(positions, at, rotate3(turn.axis, turn.w, scale3(splat3(emitter->shape_axes[2]), distance)));
        }
        /* The positions are mirrored later, with those of every shape. */
        if (emitter->mirrored) turn.axis = multiply3(turn.axis, splat3((mote_vec3){1, -1, -1}));
        store3(turns, at, turn.axis);
        store(turns[3] + at, turn.w);
    }
}
