/* A sprite, a point or some quads for each of a stream's particles. */
#include "draw/subjects.h"

#include "draw/errands.h"
#include "effect/look.h"
#include "kernel/looks.h"

static void find_poses(const mote_draft *draft, const mote_stream *stream, mote_rows rows, mote_shapes *shapes)
{
    const mote_look *look = draft->manner.look;
    if (look_needs_seed(look))
        for (size_t i = 0; i < round_up(rows.count, GROUP); i++)
            shapes->seed[i] = i < rows.count ? mote_stream_seed(stream, rows.first + i) : 0;
    bool with_turn = draft->manner.geometry != MOTE_GEOMETRY_QUAD && rows_are_turned(rows.columns);
    draft->kernels->pose(rows, draft->sample, look, with_turn, shapes);
}

FORCE_INLINE void put_word(char *record, size_t offset, const void *word)
{
    memcpy(record + offset, word, sizeof(uint32_t));
}

/* Word by word, since a struct that is built in pieces and then copied whole stalls the processor. */
FORCE_INLINE bool write_shapes(mote_draft *draft, size_t count, const mote_shapes *shapes, mote_layout layout)
{
    static const uint16_t whole_image[4] = {0, 0, UINT16_MAX, UINT16_MAX};
    const mote_sample *sample = draft->sample;
    const size_t stride = layout_stride(layout);
    const uint32_t style = draft->style;
    const bool posed = draft->manner.posed;
    uint16_t places[BLOCK];
    count = list_visible(sample, count, places);
    char *record =
        mote_buffer_push(&draft->list->records, count * stride, &draft->list->allocator, draft->error);
    if (!record) return false;
    for (size_t k = 0; k < count; k++, record += stride) {
        size_t i = places[k];
        for (size_t axis = 0; axis < 3; axis++) put_word(record, 4 * axis, &sample->position[axis][i]);
        put_word(record, offsetof(mote_record, size), &sample->width[i]);
        put_word(record, offsetof(mote_record, color), &sample->packed_color[i]);
        put_word(record, offsetof(mote_record, style), &style);
        for (size_t half = 0; half < 2; half++)
            put_word(record, offsetof(mote_record, pose) + 4 * half,
                     &(uint32_t){posed ? shapes->pose[half][i] : 0});
        if (layout != MOTE_LAYOUT_QUAD) continue;
        for (size_t axis = 0; axis < 3; axis++) {
            put_word(record, offsetof(mote_record, right) + 4 * axis, &shapes->right[axis][i]);
            put_word(record, offsetof(mote_record, up) + 4 * axis, &shapes->up[axis][i]);
        }
        memcpy(record + offsetof(mote_record, uv), whole_image, sizeof whole_image);
    }
    return true;
}

static bool write_posed_sprites(mote_draft *draft, const mote_stream *stream, mote_rows rows)
{
    mote_shapes shapes;
    find_poses(draft, stream, rows, &shapes);
    return write_shapes(draft, rows.count, &shapes, MOTE_LAYOUT_POSED);
}

/* The kernel cannot take the direction of a velocity that is zero, or whose square is not an ordinary float. */
static void mend_headings(const mote_sampler *sampler, mote_rows rows, mote_sample *sample)
{
    for (size_t i = 0; i < rows.count; i++) {
        mote_vec3 velocity = {sample->velocity[0][i], sample->velocity[1][i], sample->velocity[2][i]};
        float square = vec_dot(velocity, velocity);
        if (square > 1e-20f && square < 1e30f) continue;
        mote_vec3 heading = vec_unit(sample_heading(&sampler->motion, rows, sample, i));
        for (int axis = 0; axis < 3; axis++) sample->velocity[axis][i] = vec_axis(heading, axis);
    }
}

static void face_together(const mote_draft *draft, const mote_facer *facer, const mote_sampler *sampler,
                          mote_rows rows, const mote_stance *common, mote_shapes *shapes)
{
    mote_axes axes = mote_facing_axes(facer, common);
    const mote_quad_rule rule = {.right = axes.right,
                                 .up = axes.up,
                                 .pivot = common->pivot,
                                 .along_velocity = facer->look->facing == MOTE_FACING_VELOCITY,
                                 .orthographic = facer->view->orthographic,
                                 .handedness = facer->handedness,
                                 .faced_eye = facer->view->eye,
                                 .faced_forward = facer->view->forward,
                                 .eye = facer->seen_by->eye,
                                 .forward = facer->seen_by->forward};
    if (rule.along_velocity) mend_headings(sampler, rows, draft->sample);
    draft->kernels->face(rows, draft->sample, &rule, shapes);
}

static bool are_faced_together(const mote_look *look, const mote_columns *columns)
{
    mote_cell *const *normals = &columns->array[COLUMN_NORMAL_X];
    bool each_its_own = look->facing == MOTE_FACING_SURFACE && vec_is_zero(look->normal)
                            ? normals[0] || normals[1] || normals[2]
                            : look_turns_with_camera(look) && look->face_eye;
    return look_is_one_quad(look) && !each_its_own;
}

static bool write_quads(mote_draft *draft, const mote_facer *facer, const mote_sampler *sampler, mote_rows rows)
{
    const mote_look *look = facer->look;
    const mote_sample *sample = draft->sample;
    mote_shapes shapes;
    if (draft->manner.posed) find_poses(draft, sampler->stream, rows, &shapes);
    bool on_collision = look->facing == MOTE_FACING_SURFACE && vec_is_zero(facer->normal);
    mote_stance stance = {.pivot = sampler->stream->emitter->def.pivot};
    if (are_faced_together(look, rows.columns)) {
        if (on_collision) stance.direction = sampler_turn(sampler, vec_at(rows.columns, COLUMN_NORMAL_X, 0));
        face_together(draft, facer, sampler, rows, &stance, &shapes);
        return write_shapes(draft, rows.count, &shapes, MOTE_LAYOUT_QUAD);
    }

    uint16_t places[BLOCK];
    for (size_t k = 0, count = list_visible(sample, rows.count, places); k < count; k++) {
        size_t i = places[k];
        stance.position = sample_vector(sample->position, i);
        stance.width = sample->width[i];
        stance.height = sample->height[i];
        stance.rotation = sample_rotation(rows, sample, i);
        if (on_collision)
            stance.direction = sampler_turn(sampler, vec_at(rows.columns, COLUMN_NORMAL_X, rows.first + i));
        if (draft->manner.posed)
            memcpy(&stance.pose, (uint32_t[2]){shapes.pose[0][i], shapes.pose[1][i]}, sizeof stance.pose);
        memcpy(stance.color, &sample->packed_color[i], sizeof stance.color);
        if (!mote_draft_quads(draft, facer, &stance)) return false;
    }
    return true;
}

static bool write_sprites(mote_draft *draft, size_t count)
{
    mote_buffer *records = &draft->list->records;
    const size_t most = count * SPRITE_BYTES + SPRITE_SLACK;
    if (most > records->capacity - records->size) {
        if (draft->has_exact_room) {
            char apart[BLOCK * SPRITE_BYTES + SPRITE_SLACK];
            size_t size = (size_t)(draft->kernels->sprites(draft->sample, count, apart) - apart);
            memcpy((char *)records->data + records->size, apart, size);
            records->size += size;
            return true;
        }
        if (!draft_reserve(draft, most)) return false;
    }
    char *start = records->data;
    records->size = (size_t)(draft->kernels->sprites(draft->sample, count, start + records->size) - start);
    return true;
}

static void shift_points(const mote_draft *draft, size_t count, mote_vec2 pivot)
{
    mote_sample *sample = draft->sample;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 position = {sample->position[0][i], sample->position[1][i], sample->position[2][i]};
        position = mote_draft_shift_point(draft, position, sample->width[i], pivot);
        for (int axis = 0; axis < 3; axis++) sample->position[axis][i] = vec_axis(position, axis);
    }
}

static void stretch_heights(mote_sample *sample, size_t count, float seconds)
{
    for (size_t i = 0; i < count; i++) {
        mote_vec3 velocity = {sample->velocity[0][i], sample->velocity[1][i], sample->velocity[2][i]};
        sample->height[i] += seconds * vec_length(velocity);
    }
}

static mote_manner choose_manner(const mote_stream *stream)
{
    const mote_emitter_def *def = &stream->emitter->def;
    mote_manner manner = {&def->look, def->look.texture, MOTE_GEOMETRY_QUAD, look_picks_images(&def->look)};
    if (def->look.facing == MOTE_FACING_POINT)
        manner.geometry = MOTE_GEOMETRY_POINT;
    else if (stream_is_sprites(stream))
        manner.geometry = MOTE_GEOMETRY_SPRITE;
    else
        return manner;
    if (rows_are_turned(&stream->pool.columns)) manner.posed = true;
    return manner;
}

bool mote_write_particles(mote_draft *draft, mote_sampler *sampler, size_t first, size_t end)
{
    const mote_stream *stream = sampler->stream;
    const mote_emitter_def *def = &stream->emitter->def;
    mote_sample *sample = draft->sample;
    const mote_manner manner = draft->manner;
    bool quads = manner.geometry == MOTE_GEOMETRY_QUAD, points = manner.geometry == MOTE_GEOMETRY_POINT;
    mote_facer facer;
    mote_extent extent = {HALF_DIAGONAL, 0, NULL};
    if (points) extent = (mote_extent){1, 0, &def->look};
    if (quads) {
        mote_vec2 reach = mote_facing_reach(&def->look, def->pivot);
        extent = (mote_extent){reach.x, reach.y, NULL};
        facer = mote_draft_facer(draft, sampler->playing->transform.rotation, sampler->playing->effect->up);
    }
    sampler->motion.with_velocity = def->look.facing == MOTE_FACING_VELOCITY;

    for (; first < end; first += BLOCK) {
        mote_rows rows = pool_rows(&stream->pool, first);
        look_ahead(&sample->ahead, &stream->pool, rows, drawn_columns(stream));
        if (!draft_sample(draft, sampler, rows, quads)) continue;
        if (def->look.stretch > 0) stretch_heights(sample, rows.count, def->look.stretch);
        if (points && !pivot_is_centred(def->pivot)) shift_points(draft, rows.count, def->pivot);
        if (!draft->kernels->cull(sample, rows.count, &draft->lens.frustum, &extent)) continue;
        draft->kernels->paint(rows, stream->emitter->color_ramps, sampler->tint, sample);
        if (!(quads          ? write_quads(draft, &facer, sampler, rows)
              : manner.posed ? write_posed_sprites(draft, stream, rows)
                             : write_sprites(draft, rows.count)))
            return false;
    }
    return true;
}

bool mote_draw_particles(mote_draft *draft, mote_sampler *sampler, float depth)
{
    const mote_pool *pool = &sampler->stream->pool;
    mote_manner manner = choose_manner(sampler->stream);
    if (draft->crew &&
        (manner.geometry != MOTE_GEOMETRY_QUAD || are_faced_together(manner.look, &pool->columns)))
        return draft_adopt(draft, manner) &&
               mote_draft_add_errands(draft, sampler->playing, sampler->stream, depth);
    if (!draft_use(draft, manner)) return false;
    size_t offset = draft->list->records.size;
    return mote_write_particles(draft, sampler, 0, pool->held) && mote_draft_add_run(draft, offset, depth);
}
