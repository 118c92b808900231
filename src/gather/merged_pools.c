#include "gather/merged_pools.h"

#include "gather/particles.h"

/* A flag for each column that the kernels may read to draw the emitter. */
static uint64_t columns_read(const mote_compiled_emitter *compiled)
{
    const uint64_t one = 1, three = 7;
    const bool by_velocity =
        compiled->def.look.facing == MOTE_FACING_VELOCITY || orients_by_velocity(&compiled->def);
    uint64_t unread = one << COLUMN_EMITTED_AGE | one << COLUMN_END_HIGH | one << COLUMN_END_LOW |
                      one << COLUMN_COLLIDER | one << COLUMN_RIBBON | one << COLUMN_PARENT_ID;
    if (!by_velocity) unread |= three << COLUMN_HEADING_X | (compiled->integrated ? three << COLUMN_VX : 0);
    if (compiled->integrated) unread |= three << COLUMN_AX;
    return ~unread;
}

void mote_prefetch_merged_emitter(const mote_merged_pool *pool)
{
    const uintptr_t emitter = (uintptr_t)pool->emitter;
    PREFETCH(&pool->instance->now);
    prefetch_span((uintptr_t)&pool->instance->transform, 0, sizeof pool->instance->transform);
    prefetch_span(emitter, offsetof(mote_emitter_instance, compiled),
                  offsetof(mote_emitter_instance, pool.simple));
    prefetch_span(emitter, offsetof(mote_emitter_instance, pool.has_height),
                  offsetof(mote_emitter_instance, pool.bytes));
    prefetch_span(emitter, offsetof(mote_emitter_instance, pool.columns.uniform),
                  offsetof(mote_emitter_instance, distance_left));
}

void mote_prefetch_merged_particles(const mote_emitter_instance *emitter)
{
    pool_prefetch(&emitter->pool, emitter->pool.dead_rows, columns_read(emitter->compiled));
}

static bool same_rotation(mote_quat a, mote_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* Whether the instance's rotation reaches the records by any other way than the particles' positions and
 * spaces. */
static bool faces_with_instance(const mote_emitter_instance *emitter)
{
    const mote_facing facing = emitter->compiled->def.look.facing;
    return facing == MOTE_FACING_VELOCITY
               ? emitter_is_local(emitter)
               : facing != MOTE_FACING_CAMERA && facing != MOTE_FACING_POINT && facing != MOTE_FACING_ORIENTED;
}

/* Whether the two agree in all that the kernels take once for a whole block. */
static bool can_share_block(const mote_merged_pool *first, const mote_merged_pool *other)
{
    const mote_emitter_instance *a = first->emitter, *b = other->emitter;
    for (int i = MOTE_PROPERTY_RED; i <= MOTE_PROPERTY_ALPHA; i++)
        if (a->scales[i] != b->scales[i]) return false;
    if (emitter_animates(a->compiled, MOTE_ANIMATE_WORLD_POSITION) && !emitter_is_local(a) &&
        (a->transform->scale != b->transform->scale ||
         !same_rotation(first->instance->basis, other->instance->basis)))
        return false;
    return !faces_with_instance(a) || (same_rotation(a->transform->rotation, b->transform->rotation) &&
                                       first->instance->effect->up == other->instance->effect->up);
}

static mote_merge_source source_of(const mote_gather *gather, const mote_merged_pool *from)
{
    const mote_emitter_instance *emitter = from->emitter;
    const mote_pool *pool = &emitter->pool;
    const mote_transform *own = emitter->transform;
    const mote_frame frame =
        emitter_is_local(emitter)
            ? (mote_frame){vec_between(gather->origin, own->position), own->rotation, own->scale}
            : (mote_frame){vec_between(gather->origin, pool->origin), {0, 0, 0, 1}, 1};
    return (mote_merge_source){pool_arrays(pool),
                               pool->columns.uniform,
                               column_length(pool->capacity),
                               pool->stored,
                               pool->has_height,
                               pool->alive,
                               pool->count,
                               pool->live,
                               {frame, pool_seconds(pool, from->instance->now),
                                emitter->scales[MOTE_PROPERTY_SIZE] * frame.scale, emitter->key}};
}

/* Copies the pools into the gather's block. What then differs between rows is taken out of `writer`. */
static void merge(const mote_gather *gather, const mote_merged_pool *pools, size_t count,
                  mote_merged_rows *merged, mote_particle_writer *writer)
{
    const mote_emitter_instance *first = pools->emitter;
    const mote_scalar *uniform = first->pool.columns.uniform;
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_pool *pool = &pools[i].emitter->pool;
        varying |= pool->stored | gather->out.kernels->differing(pool->columns.uniform, uniform);
        if (!pool->has_height) varying |= (pool->stored >> COLUMN_WIDTH & 1) << COLUMN_HEIGHT;
    }
    mote_block *block = merged->block = gather->block;
    merged->copied = varying & columns_read(first->compiled);
    merged->local = emitter_is_local(first);
    merged->turns = merged->resizes = false;
    block->count = 0;
    memset(block->columns.array, 0, sizeof block->columns.array);
    memcpy(block->columns.uniform, uniform, sizeof block->columns.uniform);
    const bool spaces_show =
        first->compiled->def.look.facing == MOTE_FACING_ORIENTED && !writer->rule.ignores_space;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCHED_POOLS < count) mote_prefetch_merged_particles(pools[i + PREFETCHED_POOLS].emitter);
        const mote_merge_source source = source_of(gather, &pools[i]);
        gather->out.kernels->append(merged, &source);
        merged->resizes = merged->resizes || source.values.size_scale != writer->sampler.size_scale;
        merged->turns =
            merged->turns || (spaces_show && !same_rotation(source.values.frame.rotation, writer->rule.frame));
    }
    if (merged->resizes) writer->sampler.size_scale = 1;
    if (merged->turns) writer->rule.frame = (mote_quat){0, 0, 0, 1};
    writer->key = 0;
}

/* The number of flags set from `first` up to `end`. */
static size_t count_flags(const uint16_t *flags, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t at = first - first % GROUP; at < end; at += GROUP) {
        uint32_t own = flags[at / GROUP];
        if (end - at < GROUP) own &= (1u << (end - at)) - 1;
        count += count_bits(at < first ? own >> (first - at) : own);
    }
    return count;
}

static void write_together(mote_gather *gather, mote_merged_pool *pools, size_t count)
{
    const mote_kernels *kernels = gather->out.kernels;
    mote_sample *sample = gather->sample;
    mote_particle_writer writer;
    gather_open_sampler(gather, &writer.sampler, pools->instance, pools->emitter);
    mote_particle_writer_init(&writer, gather);
    mote_merged_rows merged;
    merge(gather, pools, count, &merged, &writer);

    const mote_rows rows = {&merged.block->columns, 0, merged.block->count};
    for (size_t at = 0; at < rows.count; at += GROUP)
        sample->visible[at / GROUP] = (uint16_t)((1u << min_size(rows.count - at, GROUP)) - 1);
    mote_motion motion = writer.sampler.motion;
    motion.now = 0;
    motion.key = 0;
    motion.offset = (mote_vec3){0, 0, 0};
    motion.frame = NULL;
    sample->prefetch.count = 0;
    kernels->move_merged(&merged, &motion, sample);
    kernels->size(rows, pools->emitter->compiled, writer.sampler.size_scale, writer.billboards, sample);
    mote_write_sampled(gather, &writer, rows);
    for (size_t i = 0, first = 0; i < count; first += pools[i++].emitter->pool.live)
        pools[i].written = count_flags(sample->visible, first, first + pools[i].emitter->pool.live);
}

void mote_write_merged_pools(mote_gather *gather, mote_merged_pool *pools, size_t count)
{
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && can_share_block(&pools[first], &pools[end])) end++;
        if (end - first > 1) {
            write_together(gather, pools + first, end - first);
            continue;
        }
        const mote_buffer *records = &gather->out.list->records;
        const size_t before = records->size;
        mote_write_particles(gather, pools[first].instance, pools[first].emitter, 0,
                             pools[first].emitter->pool.count);
        pools[first].written = layout_count(gather->out.run.layout, records->size - before);
    }
}
