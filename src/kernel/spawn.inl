/* Birth values. Each is a hash of the particle's seed and a purpose, so none depends on any other particle. */

/* Renumbering these would change every effect. */
enum {
    FOR_LIFETIME = 1,
    FOR_SIZE = 2,
    FOR_WIDTH = 3,
    FOR_HEIGHT = 4,
    FOR_COLOR = 5,     /* 4 of them */
    FOR_POSITION = 9,  /* 5 */
    FOR_VELOCITY = 14, /* 3 */
    FOR_CONE = 17,     /* 2 */
    FOR_SPEED = 19
};

static void seed_block(mote_block *block, uint32_t key)
{
    reader respawns;
    open_column(&respawns, (mote_rows){&block->columns, 0, block->count}, COLUMN_RESPAWNS);
    EACH_WIDE(at, block->count) {
        wide_int own_key = int_add(int_splat(key), int_mul(as_int(read_at(&respawns, at)), int_splat(GOLDEN)));
        int_store(block->seed + at, mix(int_add(mix(int_load(block->storage[COLUMN_ID] + at)), own_key)));
    }
}

FORCE_INLINE wide random_in(wide_int seed, uint32_t purpose, mote_range range)
{
    if (range.min == range.max) return splat((float)range.min);
    return blend((float)range.min, (float)range.max, random_share(seed, purpose));
}

FORCE_INLINE wide3 random_in_box(wide_int seed, uint32_t purpose, mote_vec3 low, mote_vec3 high)
{
    return (wide3){random_in(seed, purpose, (mote_range){low.x, high.x}),
                   random_in(seed, purpose + 1, (mote_range){low.y, high.y}),
                   random_in(seed, purpose + 2, (mote_range){low.z, high.z})};
}

/* Even over the unit sphere's cap around +Z that is `depth` deep, since equal slices have equal areas. */
FORCE_INLINE wide3 random_on_cap(wide_int seed, uint32_t purpose, float depth)
{
    wide down = times(random_share(seed, purpose), depth), across = root(mul(down, sub(splat(2), down)));
    wide_angle around = angle_of_turns(random_share(seed, purpose + 1));
    return (wide3){mul(across, around.cos), mul(across, around.sin), sub(splat(1), down)};
}

FORCE_INLINE wide3 random_in_shape(wide_int seed, const mote_shape *shape)
{
    if (shape->type == MOTE_SHAPE_BOX) return random_in_box(seed, FOR_POSITION, shape->min, shape->max);
    if (shape->type == MOTE_SHAPE_POINT) return splat3((mote_vec3){0, 0, 0});
    /* The greatest of three even numbers is spread as the cube root of one. */
    wide share = greater(greater(random_share(seed, FOR_POSITION + 2), random_share(seed, FOR_POSITION + 3)),
                         random_share(seed, FOR_POSITION + 4));
    return scale3(random_on_cap(seed, FOR_POSITION, 2), times(share, shape->radius));
}

FORCE_INLINE wide3 random_velocity(wide_int seed, const mote_emitter *emitter)
{
    const mote_velocity *def = &emitter->def.velocity;
    wide3 velocity = random_in_box(seed, FOR_VELOCITY, def->min, def->max);
    if (def->speed.min == 0 && def->speed.max == 0) return velocity;
    wide3 cone =
        scale3(random_on_cap(seed, FOR_CONE, emitter->cone_depth), random_in(seed, FOR_SPEED, def->speed));
    velocity = along3(velocity, splat3(emitter->cone_axes[0]), cone.x);
    velocity = along3(velocity, splat3(emitter->cone_axes[1]), cone.y);
    return along3(velocity, splat3(emitter->cone_axes[2]), cone.z);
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
    if (!spawner->travels)
        return (wide_frame){splat3(to->position), splat3(to_axis), splat(to->rotation.w), splat(to->scale)};
    wide share = load(along), w = blend(from->rotation.w, to->rotation.w, share);
    wide3 axis = blend3(from_axis, to_axis, share);
    wide to_unit = divide(splat(1), root(mul_add(w, w, dot3(axis, axis))));
    return (wide_frame){blend3(from->position, to->position, share), scale3(axis, to_unit), mul(w, to_unit),
                        blend(from->scale, to->scale, share)};
}

FORCE_INLINE wide3 frame_vector(const wide_frame *frame, wide3 local)
{
    wide3 twice = scale3(cross3(frame->axis, local), splat(2));
    return scale3(add3(along3(local, twice, frame->w), cross3(frame->axis, twice)), frame->scale);
}

static void spawn_motion(mote_block *block, const mote_spawner *spawner)
{
    const mote_emitter *emitter = spawner->emitter;
    bool one_place = emitter->def.shape.type == MOTE_SHAPE_POINT && !spawner->travels;
    for (int axis = 0; axis < 3; axis++) {
        block_fix(block, COLUMN_X + axis, vec_axis(spawner->to.position, axis));
        if (!one_place) block_vary(block, COLUMN_X + axis);
        block_vary(block, COLUMN_VX + axis);
        block_fix(block, COLUMN_AX + axis, vec_axis(spawner->acceleration, axis));
        block_fix(block, COLUMN_HEADING_X + axis, 0);
    }
    EACH_WIDE(at, block->count) {
        wide_int seed = int_load(block->seed + at);
        wide_frame frame = frame_at(spawner, block->along + at);
        store3(block->storage + COLUMN_VX, at, frame_vector(&frame, random_velocity(seed, emitter)));
        if (one_place) continue;
        wide3 offset = frame_vector(&frame, random_in_shape(seed, &emitter->def.shape));
        store3(block->storage + COLUMN_X, at, add3(frame.position, offset));
    }
}

static void spawn_range(mote_block *block, int column, uint32_t purpose, mote_range range)
{
    block_fix(block, column, (float)range.min);
    if (range.min == range.max) return;
    mote_cell *cells = block_vary(block, column);
    EACH_WIDE(at, block->count) store(cells + at, random_in(int_load(block->seed + at), purpose, range));
}

static void spawn_side(mote_block *block, int column, uint32_t purpose, mote_range side, mote_range size,
                       float scale)
{
    block_fix(block, column, (float)side.min * (float)size.min * scale);
    if (side.min == side.max && size.min == size.max) return;
    mote_cell *cells = block_vary(block, column);
    EACH_WIDE(at, block->count) {
        wide_int seed = int_load(block->seed + at);
        store(cells + at, times(mul(random_in(seed, purpose, side), random_in(seed, FOR_SIZE, size)), scale));
    }
}

static void spawn_block(mote_block *block, const mote_spawner *spawner)
{
    const mote_emitter_def *def = &spawner->emitter->def;
    spawn_motion(block, spawner);
    block_fix(block, COLUMN_AGE, 0);
    spawn_range(block, COLUMN_LIFETIME, FOR_LIFETIME, def->lifetime);
    spawn_side(block, COLUMN_WIDTH, FOR_WIDTH, def->width, def->size, spawner->to.scale);
    spawn_side(block, COLUMN_HEIGHT, FOR_HEIGHT, def->height, def->size, spawner->to.scale);

    const mote_color low = def->color.min, high = def->color.max, fade = def->color_fade;
    const mote_range channels[4] = {{low.r, high.r}, {low.g, high.g}, {low.b, high.b}, {low.a, high.a}};
    const float fades[4] = {fade.r, fade.g, fade.b, fade.a};
    for (int channel = 0; channel < 4; channel++) {
        spawn_range(block, COLUMN_RED + channel, FOR_COLOR + (uint32_t)channel, channels[channel]);
        block_fix(block, COLUMN_FADE_RED + channel, fades[channel]);
    }
}
