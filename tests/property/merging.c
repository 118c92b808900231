#include "property/merging.h"

#include "support/check.h"

#include <inttypes.h>

enum { INSTANCES = 4, FRAMES = 12, MOST_RECORDS = 4000 };

typedef struct record_set {
    mote_record at[MOST_RECORDS];
    size_t count; /* may be more than there is room for */
} record_set;

static void play_instance(mote_world *world, mote_effect *effect, uint64_t seed)
{
    rng r = {seed};
    mote_play_def def = mote_default_play_def();
    def.seeded = def.keep = true;
    def.seed = random_bits(&r);
    def.transform = mote_transform_at(random_vector(&r, 3));
    const mote_vec3 axis = random_vector(&r, 1);
    if (chance(&r, 0.6)) def.transform.rotation = mote_quat_turn(axis, (float)random_between(&r, 0, 360));
    if (chance(&r, 0.5)) def.transform.scale = (float)random_between(&r, 0.5, 2);
    const mote_instance instance = mote_play_with(world, effect, &def);
    if (chance(&r, 0.2)) mote_set_size_scale(world, instance, 1.5);
    if (chance(&r, 0.1)) mote_set_tint(world, instance, (mote_color){1, 0.5f, 0.25f, 0.75f});
}

/* Adds the records of the instances from `first` up to `end`. Each starts a frame after the one before. */
static void add_records(record_set *set, mote_effect *effect, uint64_t seed, int first, int end)
{
    mote_world *world = mote_world_create(NULL, NULL);
    /* It holds the earlier instances' handles, which seed billboards. */
    const mote_effect_def empty = mote_default_effect_def();
    mote_effect *nothing = mote_effect_create(&empty, NULL);
    require(world && nothing);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame < end) play_instance(world, frame >= first ? effect : nothing, seed << 8 | (uint64_t)frame);
        require(mote_world_update(world, 1.0 / 30));
    }
    const mote_camera camera = mote_camera_look_at((mote_vec3){3, 4, 11}, (mote_vec3){0, 0, 0}, 60, 640, 480);
    mote_draw_def def = mote_default_draw_def();
    def.records_only = def.no_labels = true;
    const mote_draw_list *list = mote_world_draw_list_with(world, &camera, &def);
    require(list);
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++)
        for (size_t i = 0; i < batch->count; i++, set->count++)
            if (set->count < MOST_RECORDS) set->at[set->count] = mote_batch_record(batch, i);
    mote_world_destroy(world);
    mote_effect_release(nothing);
}

static float magnitude(mote_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

static float relative_error(mote_vec3 a, mote_vec3 b)
{
    return magnitude((mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z}) / (1 + magnitude(a));
}

/* Only a sprite or a point has a size. */
static float size_of(const mote_record *record)
{
    return magnitude(record->right) + magnitude(record->up) > 0 ? 0 : record->size;
}

/* Up to 1 is rounding. */
static float difference(const mote_record *a, const mote_record *b)
{
    if (a->seed != b->seed || memcmp(&a->pose, &b->pose, sizeof a->pose) != 0) return INFINITY;
    float sum = relative_error(a->position, b->position) * 1e4f;
    if (sum > 1) return sum;
    sum +=
        relative_error((mote_vec3){size_of(a), a->age, a->value}, (mote_vec3){size_of(b), b->age, b->value}) *
        1e4f;
    sum += (relative_error(a->right, b->right) + relative_error(a->up, b->up) +
            relative_error(a->front, b->front)) *
           500;
    for (int i = 0; i < 4; i++)
        sum += abs(a->color[i] - b->color[i]) > 1 ? 2.0f : a->color[i] != b->color[i] ? 0.1f : 0;
    return sum;
}

size_t compare_together_with_alone(mote_effect *effect, uint64_t seed)
{
    static record_set together, alone;
    together.count = alone.count = 0;
    add_records(&together, effect, seed, 0, INSTANCES);
    for (int i = 0; i < INSTANCES; i++) add_records(&alone, effect, seed, i, i + 1);
    assert_int_equal(together.count, alone.count);
    if (together.count > MOST_RECORDS) return 0;
    for (size_t i = 0; i < together.count; i++) {
        size_t match = alone.count;
        float least = 1;
        for (size_t k = 0; k < alone.count && least > 0; k++) {
            const float own = difference(&together.at[i], &alone.at[k]);
            if (!(own < least)) continue;
            least = own;
            match = k;
        }
        if (match == alone.count) fail_msg("seed %" PRIu64 ": no instance draws record %zu alone", seed, i);
        alone.at[match] = alone.at[--alone.count];
    }
    return together.count;
}
