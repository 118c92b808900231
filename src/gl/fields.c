/* Drawing fields: for each species, one call for its planes and one for its caps. */
#include "gl/backend.h"

void mote_gl_create_field_objects(mote_gl *gl)
{
    /* The triangles of a record's strip, for each quad of a page. */
    static const uint16_t corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[PAGE_MEMBERS * MOTE_MAX_PLANES * 6];
    for (size_t i = 0; i < COUNT_OF(indices); i++) indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    const gl_api *api = &gl->api;
    api->GenVertexArrays(1, &gl->field_array);
    api->GenBuffers(1, &gl->field_indices);
    api->BindVertexArray(gl->field_array);
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->field_indices);
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    api->EnableVertexAttribArray(0);
    api->VertexAttribDivisor(0, 1);
    mote_gl_bind_ring(gl);
}

static gl_field pack_field(const mote_field_batch *field, bool caps)
{
    mote_field_turning turning = caps ? MOTE_TURNING_YAW : field->turning;
    return (gl_field){.origin_scale = {field->origin, field->size_scale},
                      .x_planes = {field->axes[0], caps ? 1 : (float)field->planes},
                      .y_turning = {field->axes[1], (float)turning},
                      .z_handedness = {field->axes[2], field->handedness},
                      .right_cap = {caps ? field->cap_right : field->right, caps},
                      .up_edge = {field->up, field->edge_fade},
                      .viewer_phase = {field->viewer, field->phase},
                      .lean = {field->lean, 0},
                      .thin_from = field->thin_from,
                      .range = field->range,
                      .fade = field->fade,
                      .cap_height = field->cap_height,
                      .tint = field->tint,
                      .pivot = field->pivot,
                      .near_limit = field->near_limit,
                      .plane_step = (float)field->plane_step};
}

static bool draw_pages(mote_gl *gl, const uint32_t *instances, size_t count, int quads)
{
    while (count > 0) {
        mote_ring_span span = mote_gl_write_ring(gl, instances, count, sizeof *instances);
        if (span.count == 0) return false;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): as OpenGL wants it */
        gl->api.VertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, (const void *)(uintptr_t)span.offset);
        gl->api.DrawElementsInstanced(GL_TRIANGLES, PAGE_MEMBERS * quads * 6, GL_UNSIGNED_SHORT, NULL,
                                      (GLsizei)span.count);
        gl->stats.draw_calls++;
        instances += span.count;
        count -= span.count;
    }
    return true;
}

static void use_part(gl_drawing *draw, const mote_field_batch *field, bool caps, int samples)
{
    mote_gl *gl = draw->gl;
    uint32_t style = caps ? field->cap_style : field->style;
    const mote_style *own = &draw->list->styles[style];
    const gl_material *material = mote_gl_find_material(gl, own->material);
    const gl_programs *programs = material ? &material->programs : &gl->rich;
    const gl_program *program = own->impostor ? &programs->impostor_field : &programs->field;
    const gl_field packed = pack_field(field, caps);
    mote_gl_use_program(draw, program, material);
    if (own->impostor) mote_gl_use_impostor(draw, own);
    mote_gl_use_pool_unit(draw, 0, draw->pictures[picture_of(draw->list, style)].name);
    gl->api.Uniform4fv(program->uniforms[UNIFORM_STYLE], STYLE_TEXELS,
                       (const float *)((const gl_style *)gl->styles.data + style));
    gl->api.Uniform4fv(program->uniforms[UNIFORM_FIELD], FIELD_VECTORS, (const float *)&packed);
    gl->api.Uniform1f(program->uniforms[UNIFORM_SAMPLES], (float)samples);
}

static bool draw_species(gl_drawing *draw, int samples)
{
    mote_gl *gl = draw->gl;
    const uint32_t *instances = gl->pages.instances.data;
    for (size_t index = 0; index < draw->list->field_count; index++) {
        const mote_field_batch *field = &draw->list->fields[index];
        size_t count = 0;
        for (size_t i = 0; i < field->cell_count; i++) count += pages_of(field->cells[i]);
        for (int caps = 0; caps <= field->cap; caps++) {
            int quads = caps ? 1 : field->planes;
            use_part(draw, field, caps, samples);
            if (!draw_pages(gl, instances, count, quads)) return false;
            gl->stats.quads += field->member_count * (size_t)quads;
        }
        instances += count;
    }
    return true;
}

bool mote_gl_draw_fields(gl_drawing *draw)
{
    mote_gl *gl = draw->gl;
    if (draw->list->field_count == 0) return true;
    bool found = mote_gl_find_pages(gl, &draw->state, draw->list);
    mote_gl_use_texture(&draw->state, STYLE_UNIT, gl->style_table); /* which an upload displaces */
    if (!found) return false;
    mote_gl_use_pool_unit(draw, MEMBER_SLOT, gl->pages.texture);
    mote_gl_set_batch_state(&draw->state, &(mote_batch){.cutout = true, .depth_test = true});
    int samples = mote_gl_count_samples(&gl->api);
    if (samples > 1) mote_gl_set_alpha_to_coverage(&draw->state, true);
    gl->api.BindVertexArray(gl->field_array);
    gl->ring.batch_limit = SIZE_MAX;
    bool drawn = draw_species(draw, samples);
    gl->ring.batch_limit = gl->def.batch_limit;
    mote_gl_bind_ring(gl);
    if (samples > 1) mote_gl_set_alpha_to_coverage(&draw->state, false);
    return drawn;
}
