/* Drawing a list: its textures, its table of styles, then each batch in as few calls as its textures allow. */
#include "gl/backend.h"

/* The pictures that a run of records uses, in the order of their texture units. */
typedef struct pool {
    GLint pictures[POOL_LIMIT];
    int count;
    bool rich;                  /* some style of the run is */
    const mote_style *impostor; /* or NULL: the one style of the run */
} pool;

/* Fills in every picture, and tells whether none is missing. */
static bool find_pictures(gl_drawing *draw)
{
    const mote_draw_list *list = draw->list;
    bool all_found = true;
    for (size_t i = 0; i < list->texture_count; i++)
        if (!mote_gl_find_picture(draw->gl, &draw->state, list->textures[i], &draw->pictures[i]))
            all_found = false;
    draw->pictures[list->texture_count] = (gl_picture){.name = draw->gl->white};
    return all_found;
}

static bool is_rich(const gl_drawing *draw, const mote_style *style)
{
    return mote_style_is_shaded(draw->list, style) || style->geometry == MOTE_GEOMETRY_STRIP ||
           style->blend_frames || style->impostor || style->contour > 0 || (style->soft > 0 && draw->has_depth);
}

/* The others may show more than the texel under each pixel, or have no rectangle to trim. */
static bool may_trim(const gl_drawing *draw, const mote_style *style)
{
    return style->geometry != MOTE_GEOMETRY_STRIP && style->contour == 0 && !style->impostor &&
           !mote_gl_find_material(draw->gl, style->material);
}

static gl_style pack_style(const gl_drawing *draw, size_t index)
{
    const mote_style *style = &draw->list->styles[index];
    size_t picture = picture_of(draw->list, index);
    unsigned int flags =
        (style->blend == MOTE_BLEND_ADDITIVE ? STYLE_ADDITIVE : 0u) |
        (style->blend == MOTE_BLEND_MULTIPLY ? STYLE_MULTIPLY : 0u) | (style->posed ? STYLE_POSED : 0u) |
        (style->rounded ? STYLE_ROUNDED : 0u) | (style->fog ? STYLE_FOG : 0u) |
        (style->geometry == MOTE_GEOMETRY_STRIP ? STYLE_STRIP : 0u) | (is_rich(draw, style) ? STYLE_RICH : 0u);
    if (style->impostor) flags |= draw->pictures[style->normals].style_flags & STYLE_HIDDEN;
    gl_style packed = {.geometry = (float)style->geometry,
                       .picture = (float)picture,
                       .flags = (float)(draw->pictures[picture].style_flags | flags),
                       .grid = {(float)style->columns, (float)style->rows},
                       .inset = {style->inset[0], style->inset[1]},
                       .brightness = style->brightness,
                       .lit = style->lit,
                       .soft = style->soft,
                       .blend_frames = style->blend_frames,
                       .near_fade = {style->near_fade[0], style->near_fade[1]},
                       .depth_bias = style->depth_bias,
                       .depth_bias_share = style->depth_bias_share};
    if (style->contour > 0) {
        mote_image image = mote_texture_level(draw->list->textures[style->texture], 0);
        packed.contour = style->contour;
        packed.hole = style->hole;
        packed.contour_slopes[0] = (float)image.width / MOTE_CONTOUR_TEXELS;
        packed.contour_slopes[1] = (float)image.height / MOTE_CONTOUR_TEXELS;
    }
    memcpy(packed.point_scale, style->point_scale, sizeof packed.point_scale);
    memcpy(packed.point_limits, style->point_limits, sizeof packed.point_limits);
    gl_ink *ink = draw->pictures[picture].ink;
    if (ink && may_trim(draw, style)) mote_gl_trim_style(&packed, ink);
    return packed;
}

/* The table only grows, so that an ordinary frame has no allocation to check. It must be bound. */
static bool grow_table(gl_drawing *draw, size_t rows)
{
    mote_gl *gl = draw->gl;
    if (rows > (size_t)gl->api.max_texture_side)
        return FAIL(&gl->error, MOTE_ERROR_LIMIT, "the list has %zu styles, and this GPU's table holds %zu",
                    draw->list->style_count, (size_t)gl->api.max_texture_side * STYLES_PER_ROW);
    gl->styles.size = gl->style_rows = 0;
    mote_gl_take_error(&gl->api);
    mote_gl_borrow_unpacking(&draw->state);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, STYLES_PER_ROW * STYLE_TEXELS, (GLsizei)rows, 0, GL_RGBA,
                       GL_FLOAT, NULL);
    if (!mote_gl_check(&gl->api, "making the table of styles", &gl->error)) return false;
    gl->style_rows = rows;
    return true;
}

/* Binds the table, and uploads it only if it differs from the last list's. */
static bool use_styles(gl_drawing *draw)
{
    mote_gl *gl = draw->gl;
    size_t count = draw->list->style_count;
    size_t columns = min_size(count, STYLES_PER_ROW), rows = round_up(count, STYLES_PER_ROW) / STYLES_PER_ROW;
    mote_gl_use_texture(&draw->state, STYLE_UNIT, gl->style_table);
    if (rows > gl->style_rows && !grow_table(draw, rows)) return false;
    size_t bytes = columns * rows * sizeof(gl_style);
    bool changed = bytes != gl->styles.size;
    if (changed) {
        gl->styles.size = 0;
        if (!mote_buffer_push(&gl->styles, bytes, &gl->def.allocator, &gl->error)) return false;
        memset(gl->styles.data, 0, bytes);
    }
    for (size_t i = 0; i < count; i++) {
        gl_style packed = pack_style(draw, i);
        unsigned char *held = (unsigned char *)gl->styles.data + i * sizeof packed;
        changed = changed || memcmp(held, (const unsigned char *)&packed, sizeof packed) != 0;
        memcpy(held, &packed, sizeof packed);
    }
    if (!changed) return true;
    mote_gl_borrow_unpacking(&draw->state);
    gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)columns * STYLE_TEXELS, (GLsizei)rows, GL_RGBA,
                          GL_FLOAT, gl->styles.data);
    return true;
}

static bool packed_is_rich(const gl_drawing *draw, uint32_t style)
{
    return (int)((const gl_style *)draw->gl->styles.data)[style].flags & STYLE_RICH;
}

/* Returns how many records from `first` the pool serves. */
static size_t fill_pool(gl_drawing *draw, const mote_batch *batch, size_t first, pool *filled)
{
    const uint32_t leading =
        batch->style == MOTE_MIXED_STYLES ? mote_batch_record(batch, first).style : batch->style;
    if (draw->list->styles[leading].impostor) filled->impostor = &draw->list->styles[leading];
    if (batch->style != MOTE_MIXED_STYLES || filled->impostor) {
        filled->pictures[filled->count++] = (GLint)picture_of(draw->list, leading);
        filled->rich = packed_is_rich(draw, leading);
        return mote_batch_run(batch, first);
    }
    /* One call's worth, which is then still in the cache when it is copied. */
    size_t most = min_size(batch->count - first, draw->gl->ring.batch_limit), serial = ++draw->pool_count;
    const char *styles = (const char *)batch->records + first * batch->stride + offsetof(mote_record, style);
    for (size_t i = 0; i < most; i++) {
        uint32_t style;
        memcpy(&style, styles + i * batch->stride, sizeof style);
        if (draw->list->styles[style].impostor) return i;
        size_t picture = picture_of(draw->list, style);
        filled->rich |= packed_is_rich(draw, style);
        if (draw->pictures[picture].pool == serial) continue;
        if (filled->count == POOL_LIMIT) return i;
        draw->pictures[picture].pool = serial;
        filled->pictures[filled->count++] = (GLint)picture;
    }
    return most;
}

static void set_vector(const gl_drawing *draw, gl_uniform uniform, mote_vec3 value)
{
    draw->gl->api.Uniform3f(draw->program->uniforms[uniform], value.x, value.y, value.z);
}

static GLint find_switches(const gl_drawing *draw)
{
    const mote_draw_list *list = draw->list;
    mote_gl_depth holds = draw->gl->depth_holds;
    return (list->view.orthographic ? SWITCH_ORTHOGRAPHIC : 0) |
           (list->view.reversed_depth ? SWITCH_REVERSED_DEPTH : 0) | (list->linear ? SWITCH_LINEAR : 0) |
           (list->fog.by_depth ? SWITCH_FOG_BY_DEPTH : 0) | (draw->has_depth ? SWITCH_SCENE_DEPTH : 0) |
           (holds == MOTE_GL_DEPTH_ZERO_TO_ONE ? SWITCH_DEPTH_ZERO_TO_ONE : 0) |
           (holds == MOTE_GL_DEPTH_METRES ? SWITCH_DEPTH_METRES : 0) |
           (GLint)list->lighting.light_count << LIGHT_COUNT_SHIFT;
}

static void set_rich_uniforms(gl_drawing *draw)
{
    const gl_api *api = &draw->gl->api;
    const GLint *uniforms = draw->program->uniforms;
    const mote_fog *fog = &draw->list->fog;
    const mote_lighting *lighting = &draw->list->lighting;
    const gl_vector fog_vectors[2] = {{fog->color, (float)fog->type},
                                      {{fog->start, fog->end, fog->density}, 0}};
    gl_vector lights[LIGHTING_VECTORS] = {
        {lighting->ambient, 0}, {lighting->sun_color, 0}, {lighting->sun_direction, 0}};
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        lights[3 + 2 * i] = (gl_vector){lighting->lights[i].position, lighting->lights[i].radius};
        lights[4 + 2 * i].xyz = lighting->lights[i].color;
    }
    set_vector(draw, UNIFORM_FORWARD, draw->list->view.forward);
    api->Uniform1i(uniforms[UNIFORM_SWITCHES], find_switches(draw));
    api->Uniform4fv(uniforms[UNIFORM_FOG], 2, (const float *)fog_vectors);
    api->Uniform4fv(uniforms[UNIFORM_LIGHTING], LIGHTING_VECTORS, (const float *)lights);

    if (draw->depth_bound) return;
    draw->depth_bound = true;
    mote_gl_use_texture(&draw->state, DEPTH_UNIT, draw->has_depth ? draw->gl->depth_texture : draw->gl->white);
    mote_gl_use_sampler(&draw->state, DEPTH_UNIT, draw->gl->depth_sampler);
}

void mote_gl_use_program(gl_drawing *draw, const gl_program *program, const gl_material *material)
{
    if (program == draw->program) return;
    const gl_api *api = &draw->gl->api;
    const mote_view *view = &draw->list->view;
    draw->program = program;
    api->UseProgram(program->name);
    api->UniformMatrix4fv(program->uniforms[UNIFORM_VIEW_PROJECTION], 1, false, view->view_projection);
    api->Uniform1f(program->uniforms[UNIFORM_VIEWPORT_HEIGHT], (float)draw->list->camera.height);
    set_vector(draw, UNIFORM_EYE, view->eye);
    set_vector(draw, UNIFORM_RIGHT, view->right);
    set_vector(draw, UNIFORM_UP, view->up);
    set_vector(draw, UNIFORM_PIXEL_RIGHT, view->pixel_right);
    set_vector(draw, UNIFORM_PIXEL_UP, view->pixel_up);
    if (program->rich) set_rich_uniforms(draw);
    if (material && material->set) material->set(program->name, material->context);
}

void mote_gl_use_pool_unit(gl_drawing *draw, int index, GLuint texture)
{
    if (texture != draw->on_unit[index])
        mote_gl_use_texture(&draw->state, (GLuint)(FIRST_POOL_UNIT + index), texture);
    draw->on_unit[index] = texture;
}

void mote_gl_use_impostor(gl_drawing *draw, const mote_style *style)
{
    const float numbers[4] = {(float)style->columns, style->inset[0], style->inset[1], style->lit};
    draw->gl->api.Uniform4fv(draw->program->uniforms[UNIFORM_IMPOSTOR], 1, numbers);
    mote_gl_use_pool_unit(draw, NORMAL_SLOT, draw->pictures[style->normals].name);
}

/* Spare units get white. A texture that the host left on one could be of a kind that fails the draw. */
static void use_pool(gl_drawing *draw, pool *used)
{
    int size = draw->program->pool_size;
    for (int i = 0; i < size; i++) {
        if (i >= used->count) used->pictures[i] = -1;
        mote_gl_use_pool_unit(draw, i,
                              i < used->count ? draw->pictures[used->pictures[i]].name : draw->gl->white);
    }
    if (size > 1)
        draw->gl->api.Uniform1iv(draw->program->uniforms[UNIFORM_POOL_PICTURES], size, used->pictures);
}

static bool draw_batch(gl_drawing *draw, const mote_batch *batch)
{
    mote_gl *gl = draw->gl;
    const gl_material *material = mote_gl_find_material(gl, batch->material);
    mote_gl_set_batch_state(&draw->state, batch);
    if (batch->swarm) mote_gl_draw_swarm(draw, batch);
    for (size_t first = 0, count; first < batch->count; first += count) {
        pool used = {0};
        count = fill_pool(draw, batch, first, &used);
        const gl_programs *programs = material ? &material->programs : used.rich ? &gl->rich : &gl->plain;
        mote_gl_use_program(draw,
                            used.impostor ? &programs->impostor
                                          : mote_gl_choose_program(programs, batch->cutout, used.count),
                            material);
        if (used.impostor) mote_gl_use_impostor(draw, used.impostor);
        use_pool(draw, &used);
        gl->api.Uniform1i(draw->program->uniforms[UNIFORM_BATCH_STYLE],
                          batch->style == MOTE_MIXED_STYLES ? -1 : (GLint)batch->style);
        if (!mote_gl_stream(gl, batch, first, count)) return false;
    }
    return true;
}

static bool draw_batches(gl_drawing *draw)
{
    if (!mote_gl_upload_swarms(draw) || !use_styles(draw)) return false;
    mote_gl_borrow_objects(&draw->state);
    mote_gl_borrow_pipeline(&draw->state, &draw->gl->def, draw->list);
    mote_gl_bind_ring(draw->gl);
    const mote_batch *batches = draw->list->batches;
    size_t next = 0, count = draw->list->batch_count;
    for (; next < count && batches[next].layer < 0; next++)
        if (!draw_batch(draw, &batches[next])) return false;
    bool fields_drawn = mote_gl_draw_fields(draw);
    for (; next < count; next++)
        if (!draw_batch(draw, &batches[next])) return false;
    return fields_drawn;
}

bool mote_gl_check_framebuffer(mote_gl *gl)
{
    GLenum status =
        gl->def.reset_state ? GL_FRAMEBUFFER_COMPLETE : gl->api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(&gl->error, MOTE_ERROR_GRAPHICS,
                    "the bound framebuffer is not complete: its status is 0x%04X", status);
    return true;
}

bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list)
{
    if (!gl) return false;
    gl->stats.draw_calls = gl->stats.quads = 0;
    mote_gl_trim_textures(gl);
    mote_gl_age_pages(gl);
    if (!list)
        return FAIL(&gl->error, MOTE_ERROR_INVALID,
                    "the draw list is NULL; mote_world_error says why it failed");
    if (list->batch_count == 0 && list->field_count == 0) return true;
    if (!mote_gl_check_framebuffer(gl)) return false;

    gl_drawing draw = {.gl = gl, .list = list, .state = {.api = &gl->api}};
    draw.pictures = mote_buffer_reserve(&gl->pictures, (list->texture_count + 1) * sizeof(gl_picture),
                                        &gl->def.allocator, &gl->error);
    if (!draw.pictures) return false;
    bool all_found = find_pictures(&draw);
    draw.has_depth = gl->depth_texture && gl->api.IsTexture(gl->depth_texture);
    if (gl->depth_texture && !draw.has_depth)
        all_found = FAIL(&gl->error, MOTE_ERROR_STALE, "the depth texture, %u, was deleted", gl->depth_texture);
    bool drawn = draw_batches(&draw);
    mote_gl_restore(&draw.state);
    return all_found && drawn;
}
