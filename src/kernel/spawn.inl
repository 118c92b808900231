/* The spawn kernel. Each value hashes the particle's seed with a purpose, so particles are independent. */

/* The purposes. Renumbering these would change every effect. */
enum {
    FOR_LIFETIME = 1,
    FOR_SIZE = 2,
    FOR_WIDTH = 3,
    FOR_HEIGHT = 4,
    FOR_COLOR = 5,     /* uses 4 numbers */
    FOR_POSITION = 9,  /* 5 */
    FOR_VELOCITY = 14, /* 3 */
    FOR_CONE = 17,     /* 2 */
    FOR_SPEED = 19,
    FOR_RADIAL = 20,
    FOR_OUTWARD = 21, /* 2 */
    FOR_ROTATION = 23,
    FOR_SPIN = 24,      /* or the end rotation */
    FOR_GROWTH = 25,    /* or the end size */
    FOR_END_COLOR = 26, /* 4 */
    FOR_START_AGE = 30,
    FOR_DEPTH = 31,
    FOR_VALUE = 32,
    FOR_ANY_ROTATION = 43,
    FOR_SPIN_AXIS = 46,
    FOR_STEP = 49,
    FOR_OFFSET = 50,       /* 3 */
    FOR_ACCELERATION = 53, /* 3 */
    FOR_SHAPE_ANGLES = 56, /* 3 */
    FOR_PALETTE = 62,
    FOR_FORCE = 1024 /* MOTE_MAX_FORCES */
};

/* The SIMD version of mote_emitter_seed. */
static void seed_rows(mote_rows rows, const mote_scalar *ids, uint32_t key, uint32_t *seeds)
{
    reader respawns, parent_seeds;
    read_column(&respawns, rows, COLUMN_RESPAWNS);
    read_column(&parent_seeds, rows, COLUMN_PARENT_SEED);
    EACH_WIDE(at, rows.count) {
        wide_int own_key = int_add(int_splat(key), int_mul(as_int(read_at(&respawns, at)), int_splat(GOLDEN)));
        wide_int number = int_xor(int_load(ids + at), as_int(read_at(&parent_seeds, at)));
        int_store(seeds + at, hash_bits(int_add(hash_bits(number), own_key)));
    }
}

static void seed_block(mote_block *block, uint32_t key)
{
    seed_rows((mote_rows){&block->columns, 0, block->count}, block->storage[COLUMN_ID], key, block->seed);
}

FORCE_INLINE wide random_in(wide_int seed, uint32_t purpose, mote_range range)
{
    if (range.min == range.max) return splat((float)range.min);
    return vlerp((float)range.min, (float)range.max, random_unit(seed, purpose));
}

FORCE_INLINE wide3 random_in_box(wide_int seed, uint32_t purpose, mote_vec3 low, mote_vec3 high)
{
    return (wide3){random_in(seed, purpose, (mote_range){low.x, high.x}),
                   random_in(seed, purpose + 1, (mote_range){low.y, high.y}),
                   random_in(seed, purpose + 2, (mote_range){low.z, high.z})};
}

FORCE_INLINE wide3 random_near(wide_int seed, uint32_t purpose, mote_vec3 middle, mote_vec3 variance)
{
    return random_in_box(seed, purpose, vec_sub(middle, variance), vec_add(middle, variance));
}

/* Uniform over the unit sphere's cap around +Z of height `depth`, by Archimedes' hat-box theorem. */
FORCE_INLINE wide3 random_on_cap(wide_int seed, uint32_t purpose, float depth)
{
    wide down = mul_by(random_unit(seed, purpose), depth), across = vsqrt(mul(down, sub(splat(2), down)));
    wide_angle around = cos_sin_turns(random_unit(seed, purpose + 1));
    return (wide3){mul(across, around.cos), mul(across, around.sin), sub(splat(1), down)};
}

FORCE_INLINE wide3 in_axes(const mote_vec3 axes[3], wide3 v)
{
    return madd3(madd3(scale3(splat3(axes[0]), v.x), splat3(axes[1]), v.y), splat3(axes[2]), v.z);
}

/* The maximum of three uniform numbers has the distribution of the cube root of one. */
FORCE_INLINE wide random_cube_root(wide_int seed)
{
    return vmax(vmax(random_unit(seed, FOR_POSITION + 2), random_unit(seed, FOR_POSITION + 3)),
                random_unit(seed, FOR_POSITION + 4));
}

/* Projects a point of the box onto a face, chosen in proportion to its area. */
FORCE_INLINE wide3 random_on_face(wide_int seed, const mote_shape *box, wide3 inside)
{
    mote_vec3 side = vec_sub(box->max, box->min);
    float x_faces = side.y * side.z, y_faces = side.z * side.x, all = x_faces + y_faces + side.x * side.y;
    if (all == 0) return inside;
    wide area = mul_by(random_unit(seed, FOR_POSITION + 3), all);
    wide3 face =
        select3(cmp_lt(random_unit(seed, FOR_POSITION + 4), splat(0.5f)), splat3(box->min), splat3(box->max));
    wide_mask on_x = cmp_lt(area, splat(x_faces)), on_x_or_y = cmp_lt(area, splat(x_faces + y_faces));
    return (wide3){vselect(on_x, face.x, inside.x),
                   vselect(on_x, inside.y, vselect(on_x_or_y, face.y, inside.y)),
                   vselect(on_x_or_y, inside.z, face.z)};
}

/* A disc, a ring or a cone, around +Z. `in_order` is each particle's share of the way around, or NULL. */
FORCE_INLINE wide3 random_in_round_shape(wide_int seed, const mote_shape *shape, const float *in_order)
{
    float hole = shape->type == MOTE_SHAPE_RING ? shape->inner_radius : 0;
    wide t = random_unit(seed, FOR_POSITION), height = splat(0);
    wide radius =
        shape->surface ? splat(shape->radius) : vsqrt(vlerp(hole * hole, shape->radius * shape->radius, t));
    if (shape->type == MOTE_SHAPE_CONE) {
        height = shape->surface ? vsqrt(t) : random_cube_root(seed);
        radius = mul(radius, height);
    }
    height = mul_by(height, shape->length);
    if (shape->type != MOTE_SHAPE_CONE && shape->thickness > 0)
        height = vlerp(-shape->thickness / 2, shape->thickness / 2, random_unit(seed, FOR_POSITION + 2));
    wide turns = in_order ? load(in_order) : random_unit(seed, FOR_POSITION + 1);
    if (shape_is_arc(shape)) turns = vlerp(shape->arc[0] / 360, shape->arc[1] / 360, turns);
    wide_angle around = cos_sin_turns(turns);
    return (wide3){mul(radius, around.cos), mul(radius, around.sin), height};
}

FORCE_INLINE wide3 random_in_shape(wide_int seed, const mote_compiled_emitter *emitter, const float *in_order)
{
    const mote_shape *shape = &emitter->def.shape;
    switch (shape->type) {
    case MOTE_SHAPE_BOX: {
        wide3 inside = random_in_box(seed, FOR_POSITION, shape->min, shape->max);
        return shape->surface ? random_on_face(seed, shape, inside) : inside;
    }
    case MOTE_SHAPE_SPHERE:
    case MOTE_SHAPE_HEMISPHERE: {
        wide3 direction = random_on_cap(seed, FOR_POSITION, shape->type == MOTE_SHAPE_SPHERE ? 2 : 1);
        if (shape->type == MOTE_SHAPE_HEMISPHERE) direction = in_axes(emitter->shape_axes, direction);
        return scale3(direction, mul_by(shape->surface ? splat(1) : random_cube_root(seed), shape->radius));
    }
    case MOTE_SHAPE_LINE:
        return lerp3(shape->from, shape->to, in_order ? load(in_order) : random_unit(seed, FOR_POSITION));
    default: return in_axes(emitter->shape_axes, random_in_round_shape(seed, shape, in_order));
    }
}

static void spawn_on_mesh(const mote_block *block, const mote_spawn_mesh *mesh, float positions[3][BLOCK],
                          float normals[3][BLOCK])
{
    for (size_t i = 0; i < round_up(block->count, GROUP); i++) {
        float randoms[3];
        for (uint32_t k = 0; k < 3; k++)
            randoms[k] = (float)(mix_bits(block->seed[i] + (FOR_POSITION + k) * GOLDEN) >> 8) * 0x1p-24f;
        size_t low = 0, high = mesh->triangle_count - 1;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (randoms[0] < mesh->cdf[middle])
                high = middle;
            else
                low = middle + 1;
        }
        /* The far half of the parallelogram folds back onto the triangle. */
        bool folds = randoms[1] + randoms[2] > 1;
        mote_triangle corners = mesh->triangles[low];
        mote_vec3 first = mesh->vertices[corners.a], normal = vec_normalize(triangle_normal(mesh, low));
        mote_vec3 local =
            vec_mul_add(first, vec_sub(mesh->vertices[corners.b], first), folds ? 1 - randoms[1] : randoms[1]);
        local =
            vec_mul_add(local, vec_sub(mesh->vertices[corners.c], first), folds ? 1 - randoms[2] : randoms[2]);
        for (int axis = 0; axis < 3; axis++) {
            positions[axis][i] = vec_axis(local, axis);
            normals[axis][i] = vec_axis(normal, axis);
        }
    }
}

/* `away` has any length. */
FORCE_INLINE wide3 random_outward(wide_int seed, wide3 away, mote_range speed, bool mirrored)
{
    wide distance = vsqrt(dot3(away, away));
    wide3 any = random_on_cap(seed, FOR_OUTWARD, 2);
    if (mirrored) any.x = sub(splat(0), any.x);
    wide3 direction = select3(cmp_lt(distance, splat(1e-9f)), any,
                              scale3(away, divide(splat(1), vmax(distance, splat(1e-9f)))));
    return scale3(direction, random_in(seed, FOR_RADIAL, speed));
}

/* Around +Z, in the XZ plane. */
FORCE_INLINE wide3 random_in_fan(wide_int seed, float spread)
{
    wide_angle aside = cos_sin_turns(vlerp(-spread / 360, spread / 360, random_unit(seed, FOR_CONE)));
    return (wide3){aside.sin, splat(0), aside.cos};
}

static bool has_one_velocity(const mote_velocity *def)
{
    return vec_is_zero(vec_sub(def->max, def->min)) && def->speed.min == 0 && def->speed.max == 0 &&
           def->radial.min == 0 && def->radial.max == 0;
}

FORCE_INLINE wide3 random_velocity(wide_int seed, const mote_compiled_emitter *emitter)
{
    const mote_velocity *def = &emitter->def.velocity;
    wide3 velocity = random_in_box(seed, FOR_VELOCITY, def->min, def->max);
    if (def->speed.min == 0 && def->speed.max == 0) return velocity;
    wide3 direction = vec_is_zero(def->normal) ? random_on_cap(seed, FOR_CONE, emitter->cone_depth)
                                               : random_in_fan(seed, def->spread);
    return add3(velocity,
                in_axes(emitter->cone_axes, scale3(direction, random_in(seed, FOR_SPEED, def->speed))));
}

typedef struct wide_frame {
    wide3 position, axis; /* `axis` and `w` are the rotation */
    wide w, scale;
} wide_frame;

FORCE_INLINE wide_frame frame_at(const mote_spawner *spawner, const float *along)
{
    const mote_frame *from = &spawner->from, *to = &spawner->to;
    mote_vec3 from_axis = {from->rotation.x, from->rotation.y, from->rotation.z};
    mote_vec3 to_axis = {to->rotation.x, to->rotation.y, to->rotation.z};
    if (!spawner->moving)
        return (wide_frame){splat3(to->position), splat3(to_axis), splat(to->rotation.w), splat(to->scale)};
    wide t = load(along), w = vlerp(from->rotation.w, to->rotation.w, t);
    wide3 axis = lerp3(from_axis, to_axis, t);
    wide to_unit = divide(splat(1), vsqrt(madd(w, w, dot3(axis, axis))));
    return (wide_frame){lerp3(from->position, to->position, t), scale3(axis, to_unit), mul(w, to_unit),
                        vlerp(from->scale, to->scale, t)};
}

FORCE_INLINE wide3 frame_vector(const wide_frame *frame, wide3 local)
{
    return scale3(rotate3(frame->axis, frame->w, local), frame->scale);
}

/* Which of `count` places the birth at row `i` takes. */
static uint32_t choose_step(const mote_block *block, size_t i, uint32_t count, bool in_order)
{
    if (in_order) return block->order[min_size(i, block->count - 1)] % count;
    return (uint32_t)((uint64_t)mix_bits(block->seed[i] + FOR_STEP * GOLDEN) * count >> 32);
}

/* Each particle's share of the way around or along a shape with steps. A whole circle does not end where it
 * starts. */
static void find_steps(const mote_block *block, const mote_shape *shape, float *shares)
{
    const bool is_open = shape->type == MOTE_SHAPE_LINE || shape->type == MOTE_SHAPE_POLAR ||
                         (shape_is_arc(shape) && shape->arc[1] - shape->arc[0] < 360);
    const uint32_t gaps = shape->steps - (is_open && shape->steps > 1);
    for (size_t i = 0; i < round_up(block->count, GROUP); i++)
        shares[i] = (float)choose_step(block, i, shape->steps, !shape->random_steps) / (float)gaps;
}

/* A number from -1 to 1, rounded down to `bits` bits of two's complement at `shift`. */
FORCE_INLINE wide_int pack_signed(wide value, int shift, int bits)
{
    const float half = (float)(1 << bits) / 2;
    const wide_int biased = to_int(clamp(madd(value, splat(half), splat(half)), 0, 2 * half - 1));
    return shift_left(int_xor(biased, int_splat(1u << (bits - 1))), shift);
}

/* That number times 2^31. The word's lower bits stay, and on average make up for the rounding. */
FORCE_INLINE wide unpack_signed(wide_int word, int shift, int bits)
{
    return to_float(shift_left(word, 32 - shift - bits));
}

/* Draws the random rotations and axes of spin, which take too long to hash again for every frame. */
static void spawn_orientations(mote_block *block, const mote_compiled_emitter *emitter)
{
    const mote_orientation *def = &emitter->def.orientation;
    mote_scalar *turns = def->random ? block_array(block, COLUMN_RANDOM_TURN) : NULL,
                *axes = spin_axis_varies(def) ? block_array(block, COLUMN_SPIN_AXIS) : NULL;
    EACH_WIDE(at, turns ? block->count : 0) {
        /* Ken Shoemake's method, which is uniform over all rotations. */
        const wide_int seed = int_load(block->seed + at);
        const wide share = random_unit(seed, FOR_ANY_ROTATION), first = vsqrt(sub(splat(1), share)),
                   second = vsqrt(share);
        const wide_angle a = cos_sin_turns(random_unit(seed, FOR_ANY_ROTATION + 1)),
                         b = cos_sin_turns(random_unit(seed, FOR_ANY_ROTATION + 2));
        int_store(
            turns + at,
            int_xor(int_xor(pack_signed(mul(first, a.sin), 0, 8), pack_signed(mul(first, a.cos), 8, 8)),
                    int_xor(pack_signed(mul(second, b.sin), 16, 8), pack_signed(mul(second, b.cos), 24, 8))));
    }
    EACH_WIDE(at, axes ? block->count : 0) {
        const wide_int seed = int_load(block->seed + at);
        wide3 axis;
        if (vec_is_zero(def->axis_variance)) {
            axis = in_axes(emitter->spin_axes, random_on_cap(seed, FOR_SPIN_AXIS, emitter->spin_cap_depth));
        } else {
            axis = random_near(seed, FOR_SPIN_AXIS, def->axis, def->axis_variance);
            axis = scale3(axis, divide(splat(1), vmax(vsqrt(dot3(axis, axis)), splat(1e-9f))));
        }
        int_store(axes + at, int_xor(int_xor(pack_signed(axis.x, 0, 11), pack_signed(axis.y, 11, 11)),
                                     pack_signed(axis.z, 22, 10)));
    }
}

/* Gives each particle's space the rotation and the scale of its emitter at its birth. */
static void spawn_spaces(mote_block *block, const mote_spawner *spawner)
{
    const mote_quat turn = spawner->to.rotation;
    const float still[7] = {turn.x,           turn.y, turn.z, turn.w, spawner->to.scale, spawner->to.scale,
                            spawner->to.scale};
    for (int i = 0; i < 7; i++) {
        block_uniform(block, COLUMN_SPACE_TURN + i, still[i]);
        if (spawner->moving) block_array(block, COLUMN_SPACE_TURN + i);
    }
    if (!spawner->moving) return;
    EACH_WIDE(at, block->count) {
        const wide_frame frame = frame_at(spawner, block->along + at);
        store3(block->storage + COLUMN_SPACE_TURN, at, frame.axis);
        store(block->storage[COLUMN_SPACE_TURN + 3] + at, frame.w);
        store3(block->storage + COLUMN_SPACE_SCALE, at, (wide3){frame.scale, frame.scale, frame.scale});
    }
}

/* In turned_shapes.inl. Fills each birth's position, and the rotation that the shape gives it. */
static void spawn_with_angles(const mote_block *block, const mote_compiled_emitter *emitter,
                              const float *shares, float positions[3][BLOCK], float turns[4][BLOCK]);

/* A random vector of the definition's, in the emitter's axes. `turns` may be NULL. */
FORCE_INLINE wide3 random_turned(wide_int seed, uint32_t purpose, mote_vec3 middle, mote_vec3 variance,
                                 bool mirrored, float turns[4][BLOCK], size_t at)
{
    wide3 vector = random_near(seed, purpose, middle, variance);
    if (mirrored) vector.x = sub(splat(0), vector.x);
    return turns ? rotate3(load3(turns, at), load(turns[3] + at), vector) : vector;
}

/* `turns` may be NULL. */
static void spawn_accelerations(mote_block *block, const mote_spawner *spawner, float turns[4][BLOCK])
{
    const mote_compiled_emitter *emitter = spawner->emitter;
    const mote_velocity *def = &emitter->def.velocity;
    for (int axis = 0; axis < 3; axis++) block_array(block, COLUMN_AX + axis);
    EACH_WIDE(at, block->count) {
        const wide_frame frame = frame_at(spawner, block->along + at);
        const wide3 own = random_turned(int_load(block->seed + at), FOR_ACCELERATION, def->acceleration,
                                        def->acceleration_variance, emitter->mirrored, turns, at);
        store3(block->storage + COLUMN_AX, at, add3(splat3(spawner->acceleration), frame_vector(&frame, own)));
    }
}

/* With alignment to the shape, its columns get the shape's rotation if it has angles. Otherwise the first three
 * get the way out, in the emitter's axes. */
static void spawn_motion(mote_block *block, const mote_spawner *spawner)
{
    const mote_compiled_emitter *emitter = spawner->emitter;
    const mote_shape *def = &emitter->def.shape;
    const mote_shape_type shape = spawner->mesh ? MOTE_SHAPE_MESH : def->type;
    const mote_range radial = emitter->def.velocity.radial;
    const bool offset = !vec_is_zero(def->offset) || !vec_is_zero(def->offset_variance),
               angled = shape_has_angles(shape);
    const bool one_position = shape == MOTE_SHAPE_POINT && !spawner->moving && !offset,
               reshaped = emitter->reshaped && !spawner->mesh;
    const bool aligned = emitter->def.orientation.align == MOTE_ALIGN_TO_SHAPE,
               to_target = shape == MOTE_SHAPE_LINE && def->to_target;
    for (int axis = 0; axis < 3; axis++) {
        block_uniform(block, COLUMN_X + axis, vec_axis(spawner->to.position, axis));
        if (!one_position) block_array(block, COLUMN_X + axis);
        if (aligned) block_array(block, COLUMN_ALIGNMENT + axis);
        block_array(block, COLUMN_VX + axis);
        block_uniform(block, COLUMN_AX + axis, vec_axis(spawner->acceleration, axis));
    }
    float positions[3][BLOCK], normals[3][BLOCK], shares[BLOCK], rotations[4][BLOCK];
    if (shape == MOTE_SHAPE_MESH)
        spawn_on_mesh(block, spawner->mesh ? spawner->mesh : &emitter->mesh, positions, normals);
    if (def->steps) find_steps(block, def, shares);
    if (angled) spawn_with_angles(block, emitter, shares, positions, rotations);
    float(*const turns)[BLOCK] = angled && def->rotates_velocity ? rotations : NULL;
    for (int i = 0; i < 4 && aligned && angled; i++)
        memcpy(block_array(block, COLUMN_ALIGNMENT + i), rotations[i],
               round_up(block->count, GROUP) * sizeof(float));
    if (has_own_acceleration(&emitter->def.velocity)) spawn_accelerations(block, spawner, turns);
    const mote_vec3 start = emitter->mirrored ? vec_mirror(def->from) : def->from;
    const mote_vec3 end = to_target ? spawner->target : emitter->mirrored ? vec_mirror(def->to) : def->to;
    EACH_WIDE(at, block->count) {
        wide_int seed = int_load(block->seed + at);
        wide_frame frame = frame_at(spawner, block->along + at);
        wide3 local = shape == MOTE_SHAPE_POINT ? splat3((mote_vec3){0, 0, 0})
                      : shape == MOTE_SHAPE_MESH || angled
                          ? load3(positions, at)
                          : random_in_shape(seed, emitter, def->steps ? shares + at : NULL);
        if (reshaped) local = in_axes(emitter->reshaped_axes, local);
        if (to_target)
            local = lerp3(start, end, def->steps ? load(shares + at) : random_unit(seed, FOR_POSITION));
        wide3 velocity = random_velocity(seed, emitter),
              away = shape == MOTE_SHAPE_MESH ? load3(normals, at) : local;
        if (shape == MOTE_SHAPE_MESH && reshaped && emitter->mirrored) away.x = sub(splat(0), away.x);
        if (turns) velocity = rotate3(load3(turns, at), load(turns[3] + at), velocity);
        if (offset)
            local = add3(local, random_turned(seed, FOR_OFFSET, def->offset, def->offset_variance,
                                              emitter->mirrored, turns, at));
        if (radial.min != 0 || radial.max != 0)
            velocity = add3(velocity, random_outward(seed, away, radial, emitter->mirrored));
        if (aligned && !angled)
            store3(block->storage + COLUMN_ALIGNMENT, at,
                   shape == MOTE_SHAPE_LINE    ? splat3(vec_sub(end, start))
                   : shape == MOTE_SHAPE_POINT ? velocity
                                               : away);
        store3(block->storage + COLUMN_VX, at,
               madd3(splat3(spawner->drift), frame_vector(&frame, velocity), splat(spawner->speed_scale)));
        if (!one_position)
            store3(block->storage + COLUMN_X, at, add3(frame.position, frame_vector(&frame, local)));
    }
    /* Animated particles often have no velocity. The others keep its arrays, which their fast paths need. */
    for (int axis = 0; axis < 3 && emitter->has_transform && !spawner->moving && !turns &&
                       has_one_velocity(&emitter->def.velocity);
         axis++)
        block_uniform(block, COLUMN_VX + axis, block->storage[COLUMN_VX + axis][0].number);
}

static void spawn_range(mote_block *block, int column, uint32_t purpose, mote_range range)
{
    block_uniform(block, column, (float)range.min);
    if (range.min == range.max) return;
    mote_scalar *values = block_array(block, column);
    EACH_WIDE(at, block->count) store(values + at, random_in(int_load(block->seed + at), purpose, range));
}

static void apply_palette(mote_block *block, int channel, const mote_ramp *ramp)
{
    reader before;
    read_column(&before, (mote_rows){&block->columns, 0, block->count}, COLUMN_RED + channel);
    mote_scalar *values = block_array(block, COLUMN_RED + channel);
    EACH_WIDE(at, block->count)
        store(values + at,
              times_ramp(read_at(&before, at), ramp, random_unit(int_load(block->seed + at), FOR_PALETTE)));
}

static void spawn_size(mote_block *block, int column, uint32_t purpose, mote_range side, mote_range size,
                       float scale)
{
    block_uniform(block, column, (float)side.min * (float)size.min * scale);
    if (side.min == side.max && size.min == size.max) return;
    mote_scalar *values = block_array(block, column);
    EACH_WIDE(at, block->count) {
        wide_int seed = int_load(block->seed + at);
        store(values + at, mul_by(mul(random_in(seed, purpose, side), random_in(seed, FOR_SIZE, size)), scale));
    }
}

/* Fills `column` with the rate that takes column `start` to a random value in `end` over the lifetime. */
static void spawn_rate(mote_block *block, int column, int start, uint32_t purpose, mote_range end)
{
    const mote_columns *columns = &block->columns;
    const float shortest = 1e-6f;
    if (end.min == end.max && !columns->array[start] &&
        (!columns->array[COLUMN_LIFETIME] || columns->uniform[start].number == (float)end.min)) {
        block_uniform(block, column,
                      ((float)end.min - columns->uniform[start].number) /
                          max_float(columns->uniform[COLUMN_LIFETIME].number, shortest));
        return;
    }
    reader from, lifetime;
    read_column(&from, (mote_rows){columns, 0, block->count}, start);
    read_column(&lifetime, (mote_rows){columns, 0, block->count}, COLUMN_LIFETIME);
    mote_scalar *values = block_array(block, column);
    EACH_WIDE(at, block->count) {
        wide change = sub(random_in(int_load(block->seed + at), purpose, end), read_at(&from, at));
        store(values + at, divide(change, vmax(read_at(&lifetime, at), splat(shortest))));
    }
}

static void spawn_end_values(mote_block *block, const mote_emitter_def *def, float scale)
{
    const mote_range size = def->has_end_size ? def->end_size : def->growth,
                     scaled = {size.min * scale, size.max * scale};
    if (def->has_end_size)
        spawn_rate(block, COLUMN_GROWTH, COLUMN_WIDTH, FOR_GROWTH, scaled);
    else
        spawn_range(block, COLUMN_GROWTH, FOR_GROWTH, scaled);
    if (def->has_end_rotation) spawn_rate(block, COLUMN_SPIN, COLUMN_ROTATION, FOR_SPIN, def->end_rotation);
    const mote_color low = def->end_color.min, high = def->end_color.max;
    const mote_range channels[4] = {{low.r, high.r}, {low.g, high.g}, {low.b, high.b}, {low.a, high.a}};
    for (int channel = 0; channel < 4 && def->has_end_color; channel++)
        spawn_rate(block, COLUMN_FADE_RED + channel, COLUMN_RED + channel, FOR_END_COLOR + (uint32_t)channel,
                   channels[channel]);
}

static void spawn_lifetime(mote_block *block, const mote_spawner *spawner)
{
    if (!spawner->life_factors) {
        spawn_range(block, COLUMN_LIFETIME, FOR_LIFETIME, spawner->lifetime);
        return;
    }
    mote_scalar *values = block_array(block, COLUMN_LIFETIME);
    EACH_WIDE(at, block->count) {
        wide drawn = random_in(int_load(block->seed + at), FOR_LIFETIME, spawner->lifetime);
        store(values + at, vmin(mul(drawn, load(spawner->life_factors + at)), splat(MOTE_MAX_SECONDS)));
    }
}

static void spawn_block(mote_block *block, const mote_spawner *spawner)
{
    MOTE_ASSERT(block->count <= BLOCK);
    const mote_emitter_def *def = &spawner->emitter->def;
    for (int column = COLUMN_COLLIDER; column < COLUMN_COUNT; column++) block_uniform(block, column, 0);
    spawn_motion(block, spawner);
    spawn_range(block, COLUMN_AGE, FOR_START_AGE, def->start_age);
    for (int column = COLUMN_HEADING_X; column <= COLUMN_EMITTED_AGE; column++) block_uniform(block, column, 0);
    spawn_lifetime(block, spawner);
    spawn_range(block, COLUMN_ROTATION, FOR_ROTATION, def->rotation);
    spawn_range(block, COLUMN_SPIN, FOR_SPIN,
                spawner->emitter->slows_axis_spin ? def->orientation.spin : def->spin);
    spawn_range(block, COLUMN_VALUE, FOR_VALUE, def->value);
    /* With a transform, the scale is in the particle's space. */
    const float scale = spawner->emitter->has_transform ? 1 : spawner->to.scale;
    if (spawner->emitter->has_transform) {
        spawn_spaces(block, spawner);
        spawn_orientations(block, spawner->emitter);
        spawn_size(block, COLUMN_DEPTH, FOR_DEPTH, def->depth, def->size, scale);
    }
    spawn_size(block, COLUMN_WIDTH, FOR_WIDTH, def->width, def->size, scale);
    spawn_size(block, COLUMN_HEIGHT, FOR_HEIGHT, def->height, def->size, scale);

    const mote_color low = def->color.min, high = def->color.max, fade = def->color_fade;
    const mote_range channels[4] = {{low.r, high.r}, {low.g, high.g}, {low.b, high.b}, {low.a, high.a}};
    const float fades[4] = {fade.r, fade.g, fade.b, fade.a};
    for (int channel = 0; channel < 4; channel++) {
        spawn_range(block, COLUMN_RED + channel, FOR_COLOR + (uint32_t)channel, channels[channel]);
        block_uniform(block, COLUMN_FADE_RED + channel, fades[channel]);
        if (spawner->emitter->palette_ramps[channel].count)
            apply_palette(block, channel, &spawner->emitter->palette_ramps[channel]);
    }
    spawn_end_values(block, def, scale);
}
