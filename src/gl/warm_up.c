/* Drawing nothing with each program, since most drivers only finish compiling one at its first draw. */
#include "gl/backend.h"

/* Under the empty list's matrix of zeros, no triangle has an area. */
static bool draw_nothing(gl_drawing *draw, const gl_program *program)
{
    static const mote_record nothing;
    mote_gl *gl = draw->gl;
    bool reads_table = program->uniforms[UNIFORM_STYLE] >= 0;
    const mote_batch batch = {.records = &nothing,
                              .count = 1,
                              .stride = sizeof nothing,
                              .layout = MOTE_LAYOUT_STRIP,
                              .cutout = program->cutout,
                              .depth_test = true};
    mote_gl_set_batch_state(&draw->state, &batch);
    mote_gl_use_program(draw, program, NULL);
    for (int i = 0; i < POOL_LIMIT; i++)
        mote_gl_use_pool_unit(draw, i, reads_table && i == MEMBER_SLOT ? gl->swarm_table : gl->white);
    if (!reads_table) return mote_gl_stream(gl, &batch, 0, 1);
    bool is_field = program->uniforms[UNIFORM_FIELD] >= 0;
    gl->api.BindVertexArray(is_field ? gl->field_array : gl->swarm_array);
    if (is_field) gl->api.VertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, NULL);
    gl->api.DrawElementsInstanced(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, NULL, 1);
    mote_gl_bind_ring(gl);
    return true;
}

static bool warm_programs(gl_drawing *draw, const gl_programs *programs)
{
    for (size_t offset = 0; offset < sizeof *programs; offset += sizeof(gl_program)) {
        const gl_program *program = (const gl_program *)((const char *)programs + offset);
        if (program->name && !draw_nothing(draw, program)) return false;
    }
    return true;
}

bool mote_gl_warm_up(mote_gl *gl)
{
    static const mote_draw_list empty;
    if (!gl || !mote_gl_check_framebuffer(gl)) return false;
    const mote_gl_stats stats = gl->stats;
    gl_drawing draw = {.gl = gl, .list = &empty, .state = {.api = &gl->api}};
    mote_gl_use_texture(&draw.state, STYLE_UNIT, gl->style_table);
    mote_gl_borrow_objects(&draw.state);
    mote_gl_borrow_pipeline(&draw.state, &gl->def, &empty);
    mote_gl_bind_ring(gl);
    bool warmed = warm_programs(&draw, &gl->plain) && warm_programs(&draw, &gl->rich);
    const gl_material *materials = gl->materials.data;
    for (size_t i = 0; warmed && i < gl->materials.size / sizeof *materials; i++)
        warmed = warm_programs(&draw, &materials[i].programs);
    mote_gl_restore(&draw.state);
    gl->stats = stats;
    return warmed;
}
