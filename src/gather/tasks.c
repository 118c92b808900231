#include "gather/tasks.h"

#include "gather/merged_pools.h"
#include "sim/workers.h"

enum {
    ROWS_PER_TASK = 4096,
    TRAILS_PER_TASK = 512,
    TASK_OVERHEAD = 48,       /* a task's fixed cost, in records */
    PREFETCHED_OUTPUT = 1024, /* bytes */
    RECORDS_PER_CHUNK = 4096,
    STYLE_PROBES = 8
};

typedef struct record_task {
    mote_task_source source;
    size_t offset, size; /* as written, in bytes past the list's records */
    size_t first_key;    /* among the sort keys */
    size_t count;        /* records written */
    mote_key_range keys;
    uint32_t first, end; /* rows of the emitter */
    uint32_t style;      /* among the task styles */
    uint32_t job;
    uint32_t next;  /* the job's next task, or 0 */
    bool packed;    /* it has written packed joints, and their keys */
    mote_pose pose; /* of those */
} record_task;

/* Tasks that run together, and write end to end: one alone, or several whose pools are merged. Which tasks
 * share a job does not depend on the number of threads, and so neither does any rounding. */
typedef struct record_job {
    size_t weight;      /* first, for mote_weighted_items */
    size_t bytes, keys; /* like `weight`, its own needs; once it is to run, the sums of the earlier jobs' */
    uint32_t first_task, last_task, task_count;
    uint32_t merged_rows;
} record_job;

/* What the list builder makes of one style key. */
typedef struct task_style {
    mote_style_key key;
    uint32_t style, cap_style;
    mote_run run;
    uint32_t open_job; /* 1 more than the index of its latest job of merged pools, or 0 */
} task_style;

/* ---- Queueing ---- */

/* A cache in front of the list's own table, which would have to build and hash a whole mote_style. */
static bool find_style(mote_gather *gather, mote_style_key key, uint32_t *index)
{
    mote_gather_scratch *scratch = gather->scratch;
    const task_style *styles = scratch->task_styles.data;
    const uint32_t hash = ((uint32_t)(uintptr_t)key.look + key.geometry) * GOLDEN >> 16;
    uint32_t *slot = NULL;
    for (uint32_t probe = 0; probe < STYLE_PROBES; probe++) {
        slot = &scratch->style_slots[(hash + probe) % COUNT_OF(scratch->style_slots)];
        if (*slot == 0) break;
        *index = *slot - 1;
        if (same_style_key(&styles[*index].key, key)) return true;
    }
    mote_list_builder *builder = &gather->out;
    *index = (uint32_t)(scratch->task_styles.size / sizeof *styles);
    task_style *added = scratch_push(builder, &scratch->task_styles, sizeof *added);
    if (!added || !builder_set_style(builder, key)) return false;
    *added = (task_style){key, builder->style, builder->cap_style, builder->run, 0};
    *slot = *index + 1;
    return true;
}

static size_t count_live(const mote_pool *pool, size_t first, size_t end)
{
    if (end - first == pool->count) return pool->live;
    size_t count = 0;
    for (size_t group = first / GROUP; group * GROUP < end; group += 4) {
        uint64_t flags = 0;
        for (size_t i = group; i < group + 4 && i * GROUP < end; i++) flags = flags << GROUP | pool->alive[i];
        count += count_bits_64(flags);
    }
    return count;
}

static mote_task_size task_size(const mote_task_source *source, size_t first, size_t end,
                                const task_style *style)
{
    if (source->kind == TASK_BILLBOARDS)
        return (mote_task_size){source->group->count * look_max_quads(style->key.look), 0};
    if (source->kind == TASK_BEAMS) return mote_beams_size(source->emitter);
    if (source->kind == TASK_RIBBONS) return mote_ribbons_size(source->emitter);
    const size_t live = count_live(&source->emitter->pool, first, end);
    if (source->kind >= TASK_TRAILS) return mote_trails_size(source->emitter, first, live);
    /* The kernels write a little past their last record. Sprites manage without that slack, so that the tasks
     * of a large emitter leave no gaps. */
    const size_t slack = style->run.layout != MOTE_LAYOUT_SPRITE;
    return (mote_task_size){live * look_max_quads(style->key.look) + slack, 0};
}

/* Keys are cheapest to make while the records are still in the cache. */
static bool may_make_keys(mote_task_kind kind, const mote_run *run)
{
    return kind == TASK_TRAILS || (kind != TASK_SIMPLE_SPRITES && pass_may_sort(run->pass) && !run->as_one);
}

/* The job for a task with `merged_rows` particles to merge, or none. NULL if memory runs out. */
static record_job *choose_job(mote_gather *gather, task_style *style, uint32_t task, size_t merged_rows)
{
    mote_buffer *jobs = &gather->scratch->jobs;
    record_job *job = merged_rows && style->open_job ? (record_job *)jobs->data + style->open_job - 1 : NULL;
    if (job && job->merged_rows + merged_rows <= MAX_MERGED_ROWS && job->task_count < MAX_MERGED_POOLS) {
        ((record_task *)gather->scratch->tasks.data)[job->last_task].next = task;
    } else {
        job = scratch_push(&gather->out, jobs, sizeof *job);
        if (!job) return NULL;
        *job = (record_job){.first_task = task};
        if (merged_rows) style->open_job = (uint32_t)(jobs->size / sizeof *job);
    }
    job->last_task = task;
    job->task_count++;
    job->merged_rows += (uint32_t)merged_rows;
    return job;
}

bool mote_queue_tasks(mote_gather *gather, const mote_task_source *source, mote_style_key key)
{
    uint32_t index = 0;
    if (!find_style(gather, key, &index)) return false;
    mote_gather_scratch *scratch = gather->scratch;
    task_style *style = (task_style *)scratch->task_styles.data + index;
    const mote_task_kind kind = source->kind;
    const size_t rows = kind >= TASK_RIBBONS ? 0 : source->emitter->pool.count;
    const size_t stride = kind == TASK_TRAILS ? sizeof(mote_packed_joint) : layout_stride(style->run.layout);
    const size_t merged_rows =
        kind == TASK_PARTICLES && pool_may_merge(source->emitter) ? source->emitter->pool.live : 0;
    mote_task_totals *queued = &gather->queued;
    size_t end = 0;
    do {
        const size_t first = end, number = scratch->tasks.size / sizeof(record_task);
        end = merged_rows ? rows
                          : min_size(first + (kind == TASK_TRAILS ? TRAILS_PER_TASK : ROWS_PER_TASK), rows);
        const mote_task_size size = task_size(source, first, end, style);
        if (size.records > SIZE_MAX / 4 / sizeof(mote_record) - queued->weight || number == UINT32_MAX)
            return FAIL(gather->out.error, MOTE_ERROR_MEMORY,
                        "the draw list does not fit in the address space");
        record_task *task = scratch_push(&gather->out, &scratch->tasks, sizeof *task);
        record_job *job = task ? choose_job(gather, style, (uint32_t)number, merged_rows) : NULL;
        if (!job) return false;
        *task = (record_task){.source = *source,
                              .keys = NO_KEYS,
                              .first = (uint32_t)first,
                              .end = (uint32_t)end,
                              .style = index,
                              .job = (uint32_t)(job - (record_job *)scratch->jobs.data)};
        job->weight += size.records + TASK_OVERHEAD;
        job->bytes += size.records * stride;
        job->keys += may_make_keys(kind, &style->run) ? size.records : 0;
        queued->weight += size.records + TASK_OVERHEAD;
        queued->scratch = max_size(queued->scratch, round_up(size.scratch, CACHE_LINE));
    } while (end < rows);
    return true;
}

/* ---- Running ---- */

typedef struct shared_tasks {
    const mote_gather *gather;
    record_task *tasks;
    size_t task_count;
    const record_job *jobs; /* and one more, with the totals */
    mote_weighted_items weights;
    char *records, *scratch;
    uint32_t *keys;
    bool will_sort; /* all the records that the tasks write */
} shared_tasks;

static bool makes_keys(const shared_tasks *shared, mote_task_kind kind, const mote_run *run)
{
    return kind == TASK_TRAILS || (shared->will_sort && may_make_keys(kind, run));
}

FORCE_INLINE void prefetch_emitters(const shared_tasks *shared, const record_job *job)
{
    const record_task *task = &shared->tasks[job->first_task];
    const mote_task_source *source = &task->source;
    if (job->task_count > 1)
        for (uint32_t i = 0; i < job->task_count; i++, task = &shared->tasks[task->next])
            mote_prefetch_merged_emitter(&(mote_merged_pool){task->source.instance, task->source.emitter, 0});
    else if (source->kind == TASK_SIMPLE_SPRITES)
        prefetch_span((uintptr_t)&source->emitter->pool, 0, offsetof(mote_pool, soonest));
    else if (source->kind != TASK_BILLBOARDS)
        prefetch_span((uintptr_t)source->emitter, 0, sizeof *source->emitter);
}

FORCE_INLINE void prefetch_particles(mote_gather *gather, const shared_tasks *shared, const record_job *job)
{
    const record_task *task = &shared->tasks[job->first_task];
    const mote_task_source *source = &task->source;
    if (job->task_count > 1)
        for (uint32_t i = 0; i < min_size(job->task_count, PREFETCHED_POOLS);
             i++, task = &shared->tasks[task->next])
            mote_prefetch_merged_particles(task->source.emitter);
    else if (source->kind == TASK_SIMPLE_SPRITES)
        gather->next_simple = &source->emitter->pool.simple;
    else if (source->kind != TASK_BILLBOARDS)
        pool_prefetch(&source->emitter->pool, task->first, drawn_columns(source->emitter));
}

/* The space is reserved, so nothing can fail. */
static void run_task(mote_gather *gather, record_task *task, mote_trail_keys *keys)
{
    mote_task_source *source = &task->source;
    if (source->kind == TASK_BILLBOARDS) {
        mote_write_billboard_group(gather, NULL, source->instance, source->group, &source->depth);
        return;
    }
    if (source->kind == TASK_SIMPLE_SPRITES) {
        write_simple_sprites(gather, source->instance, source->emitter, task->first, task->end);
        return;
    }
    if (source->kind == TASK_PARTICLES) {
        mote_write_particles(gather, source->instance, source->emitter, task->first, task->end);
        return;
    }
    mote_sampler sampler;
    gather_open_sampler(gather, &sampler, source->instance, source->emitter);
    gather->packed_keys = source->kind == TASK_RIBBONS ? keys : NULL;
    gather->packed_pose = (mote_pose){0};
    if (source->kind == TASK_RIBBONS)
        mote_write_ribbons(gather, &sampler);
    else if (source->kind == TASK_BEAMS)
        mote_write_beams(gather, &sampler);
    else
        mote_write_trails(gather, &sampler, task->first, task->end, keys);
    task->pose = gather->packed_pose;
}

/* Ribbons are packed too if they are sure to be copied, and have one pose and no details. */
static bool writes_packed(const shared_tasks *shared, const mote_task_source *source, const mote_run *run)
{
    return source->kind == TASK_TRAILS ||
           (source->kind == TASK_RIBBONS && makes_keys(shared, TASK_RIBBONS, run) &&
            run->layout == MOTE_LAYOUT_STRIP && !source->emitter->compiled->def.strip.own_clock);
}

static mote_key_range range_of_keys(const uint32_t *keys, size_t count)
{
    mote_key_range range = NO_KEYS;
    for (size_t i = 0; i < count; i++) range = key_range_union(range, (mote_key_range){keys[i], keys[i]});
    return range;
}

/* These two return the number of keys that they have made. */
static size_t run_alone(mote_gather *gather, const shared_tasks *shared, record_task *task, const mote_run *run,
                        size_t first_key)
{
    const mote_task_kind kind = task->source.kind;
    task->offset = gather->out.list->records.size;
    task->first_key = first_key;
    task->packed = writes_packed(shared, &task->source, run);
    uint32_t *keys = shared->keys + first_key;
    mote_trail_keys made = {keys, NO_KEYS};
    run_task(gather, task, task->packed ? &made : NULL);
    task->size = gather->out.list->records.size - task->offset;
    task->count = task->packed ? (size_t)(made.end - keys) : layout_count(run->layout, task->size);
    if (!makes_keys(shared, kind, run)) return 0;
    task->keys = task->packed
                     ? made.range
                     : builder_depth_keys(&gather->out, shared->records + task->offset, run, task->count, keys);
    return task->count;
}

static size_t run_merged(mote_gather *gather, const shared_tasks *shared, const record_job *job,
                         const mote_run *run, size_t first_key)
{
    mote_merged_pool pools[MAX_MERGED_POOLS];
    record_task *task = &shared->tasks[job->first_task];
    for (uint32_t i = 0; i < job->task_count; i++, task = &shared->tasks[task->next])
        pools[i] = (mote_merged_pool){task->source.instance, task->source.emitter, 0};
    size_t offset = gather->out.list->records.size;
    mote_write_merged_pools(gather, pools, job->task_count);
    const size_t count = layout_count(run->layout, gather->out.list->records.size - offset);
    const bool with_keys = makes_keys(shared, TASK_PARTICLES, run);
    if (with_keys)
        builder_depth_keys(&gather->out, shared->records + offset, run, count, shared->keys + first_key);
    task = &shared->tasks[job->first_task];
    for (uint32_t i = 0; i < job->task_count; i++, task = &shared->tasks[task->next]) {
        task->offset = offset;
        task->first_key = first_key;
        task->count = pools[i].written;
        task->size = task->count * layout_stride(run->layout);
        if (with_keys) task->keys = range_of_keys(shared->keys + first_key, task->count);
        offset += task->size;
        first_key += with_keys ? task->count : 0;
    }
    MOTE_ASSERT(offset == gather->out.list->records.size);
    return with_keys ? count : 0;
}

/* The jobs of a chunk write end to end, from where the first one's space starts. */
static void run_chunk(size_t chunk, uint32_t worker, void *context)
{
    const shared_tasks *shared = context;
    const record_job *job = shared->jobs + mote_weighted_chunk_start(&shared->weights, chunk),
                     *end = shared->jobs + mote_weighted_chunk_start(&shared->weights, chunk + 1);
    if (job == end) return;
    mote_gather gather = *shared->gather;
    mote_list_storage list = *gather.out.list;
    mote_sim *own = mote_worker_scratch(gather.sim, worker);
    const task_style *styles = gather.scratch->task_styles.data;
    list.records = (mote_buffer){shared->records, job->bytes, end->bytes};
    gather.out.list = &list;
    gather.sample = &own->sample;
    gather.sample->prefetch.count = 0;
    gather.shapes = &own->shapes;
    gather.block = &own->staging.block;
    gather.task_scratch = shared->scratch + worker * gather.queued.scratch;
    gather.has_fixed_capacity = true;
    for (size_t next_key = job->keys; job < end; job++) {
        if (job + 2 < end) prefetch_emitters(shared, job + 2);
        gather.next_simple = NULL;
        if (job + 1 < end) prefetch_particles(&gather, shared, job + 1);
        record_task *task = &shared->tasks[job->first_task];
        const task_style *style = &styles[task->style];
        gather.out.key = style->key;
        gather.out.style = style->style;
        gather.out.cap_style = style->cap_style;
        gather.out.run.layout = style->run.layout;
        const size_t offset = list.records.size, reserved = job[1].bytes - job->bytes;
        if (task->source.kind == TASK_PARTICLES && reserved)
            prefetch_span((uintptr_t)shared->records + offset, 0, min_size(reserved, PREFETCHED_OUTPUT));
        next_key += job->task_count > 1 ? run_merged(&gather, shared, job, &style->run, next_key)
                                        : run_alone(&gather, shared, task, &style->run, next_key);
        MOTE_ASSERT(list.records.data == shared->records && list.records.size - offset <= reserved);
    }
}

/* Appends `task`'s output to that of the `first` task of its emitter. Culling may have left a gap. */
static void join_tasks(const shared_tasks *shared, record_task *first, const record_task *task, bool with_keys)
{
    if (task->offset != first->offset + first->size)
        memmove(shared->records + first->offset + first->size, shared->records + task->offset, task->size);
    if (with_keys && task->first_key != first->first_key + first->count)
        memmove(shared->keys + first->first_key + first->count, shared->keys + task->first_key,
                task->count * sizeof *shared->keys);
    first->size += task->size;
    first->count += task->count;
    first->keys = key_range_union(first->keys, task->keys);
}

/* Whether no other task has written between task `index` and the one before it. The index may be the count. */
static bool follows_directly(const shared_tasks *shared, size_t index)
{
    if (index == 0) return true;
    const record_task *before = &shared->tasks[index - 1];
    if (index == shared->task_count) return before->job + 1 == shared->weights.count;
    return before->next ? before->next == index
                        : before[1].job == before->job + 1 && shared->jobs[before[1].job].first_task == index;
}

/* Adds the runs in the order that their tasks were queued in, which settles ties in the sort. */
static bool add_runs(mote_gather *gather, const shared_tasks *shared)
{
    mote_list_builder *builder = &gather->out;
    mote_buffer *records = &builder->list->records;
    const task_style *styles = gather->scratch->task_styles.data;
    const size_t base = records->size, first_key = builder->scratch->run_keys.size / sizeof(uint32_t);
    size_t used = base;
    for (record_task *next = shared->tasks, *end = next + shared->task_count; next < end;) {
        record_task *task = next++;
        const mote_task_source *source = &task->source;
        mote_run run = styles[task->style].run;
        run.packed = task->packed;
        run.pose = task->pose;
        run.has_keys = makes_keys(shared, source->kind, &run);
        for (; next < end && next->first > 0 && !run.packed; next++)
            join_tasks(shared, task, next, run.has_keys);
        run.offset = base + task->offset;
        run.count = task->count;
        run.depth = source->depth;
        run.first_key = first_key + task->first_key;
        run.keys = task->keys;
        records->size = run.offset + task->size;
        if (source->kind != TASK_BILLBOARDS) source->emitter->quads_listed += (uint32_t)task->count;
        if (!mote_builder_append_run(builder, &run)) return false;
        used = max_size(used, records->size);
        if (!follows_directly(shared, (size_t)(next - shared->tasks))) builder_close_run(builder);
    }
    records->size = used;
    builder->scratch->run_keys.size += shared->jobs[shared->weights.count].keys * sizeof(uint32_t);
    return true;
}

/* Turns each job's needs into the sums of those before it, and adds a job with the totals. */
static record_job *place_jobs(mote_gather *gather)
{
    mote_buffer *buffer = &gather->scratch->jobs;
    record_job *last = scratch_push(&gather->out, buffer, sizeof *last), *jobs = buffer->data, sums = {0};
    if (!last) return NULL;
    *last = sums;
    task_style *styles = gather->scratch->task_styles.data;
    const record_task *tasks = gather->scratch->tasks.data;
    for (record_job *job = jobs; job <= last; job++) {
        const record_job own = *job;
        job->weight = sums.weight;
        job->bytes = sums.bytes;
        job->keys = sums.keys;
        sums.weight += own.weight;
        sums.bytes += own.bytes;
        sums.keys += own.keys;
        styles[tasks[job->first_task].style].open_job = 0;
    }
    return jobs;
}

bool mote_gather_flush(mote_gather *gather)
{
    mote_list_builder *builder = &gather->out;
    mote_buffer *tasks = &gather->scratch->tasks;
    if (tasks->size == 0) return true;
    const size_t job_count = gather->scratch->jobs.size / sizeof(record_job);
    const record_job *jobs = place_jobs(gather);
    if (!jobs) return false;
    const record_job *totals = &jobs[job_count];
    const size_t chunks = chunk_count(builder->scheduler, totals->weight, RECORDS_PER_CHUNK);
    const size_t workers = chunks > 1 ? builder->scheduler->workers : 1;
    char *scratch =
        scratch_reserve(builder, &gather->scratch->task_scratch, workers * gather->queued.scratch + CACHE_LINE);
    shared_tasks shared = {
        gather,
        tasks->data,
        tasks->size / sizeof(record_task),
        jobs,
        {jobs, job_count, sizeof *jobs, totals->weight, chunks},
        builder_reserve(builder, totals->bytes),
        scratch ? next_cache_line(scratch) : NULL,
        scratch_reserve(builder, &builder->scratch->run_keys, totals->keys * sizeof(uint32_t)),
        builder->has_blended && !builder_limits_depth(builder)};
    if (!shared.records || !scratch || !shared.keys) return false;
    mote_parallel_for(builder->scheduler, chunks, run_chunk, &shared);
    const bool added = add_runs(gather, &shared);
    tasks->size = gather->scratch->jobs.size = 0;
    gather->queued = (mote_task_totals){0};
    return added;
}
