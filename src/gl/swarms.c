/* Drawing swarms: one call for each, with no vertex data. */
#include "gl/backend.h"

#include "draw/recipe.h"

#include <stdio.h>

_Static_assert(SWARM_INSTANCE_QUADS <= PAGE_MEMBERS * MOTE_MAX_PLANES, "the fields' indices serve swarms too");

void mote_gl_create_swarm_objects(mote_gl *gl)
{
    gl->api.GenVertexArrays(1, &gl->swarm_array);
    gl->api.BindVertexArray(gl->swarm_array);
    gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->field_indices);
    mote_gl_bind_ring(gl);
}

void mote_gl_name_recipe(char *text, size_t size)
{
    static const struct {
        const char *name;
        size_t offset, bytes;
    } fields[] = {
#define DESCRIBE(type, name) {#name, offsetof(mote_recipe, name), sizeof(type)},
        RECIPE_FIELDS(DESCRIBE)
#undef DESCRIBE
    };
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"RECIPE_VECTORS", RECIPE_VECTORS},
        {"COHORT_ROWS", COHORT_ROWS},
        {"TABLE_WIDTH", SWARM_TABLE_WIDTH},
        {"INSTANCE_QUADS", SWARM_INSTANCE_QUADS},
        {"PERIOD", SWARM_PERIOD},
        {"TO_EYE", RECIPE_TO_EYE},
        {"ALONG_VELOCITY", RECIPE_ALONG_VELOCITY},
        {"CAP", RECIPE_CAP},
        {"KILL", MOTE_OUTSIDE_KILL},
        {"WRAP", MOTE_OUTSIDE_WRAP},
        {"POINT", MOTE_SHAPE_POINT},
        {"LINE", MOTE_SHAPE_LINE},
        {"BOX", MOTE_SHAPE_BOX},
        {"SPHERE", MOTE_SHAPE_SPHERE},
        {"HEMISPHERE", MOTE_SHAPE_HEMISPHERE},
        {"CONE", MOTE_SHAPE_CONE},
    };
    static const char components[] = "xyzw";
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(constants); i++, used += strlen(text + used))
        snprintf(text + used, size - used, "#define SWARM_%s %d\n", constants[i].name, constants[i].value);
    for (size_t i = 0; i < COUNT_OF(fields); i++, used += strlen(text + used))
        snprintf(text + used, size - used, "#define recipe_%s mote_recipe[%d].%.*s\n", fields[i].name,
                 (int)(fields[i].offset / ROW_BYTES), (int)fields[i].bytes / 4,
                 &components[fields[i].offset % ROW_BYTES / 4]);
}

/* The table only grows, so that an ordinary frame has no allocation to check. */
static bool grow_table(gl_drawing *draw, size_t lines)
{
    mote_gl *gl = draw->gl;
    size_t most = (size_t)gl->api.max_texture_side;
    if (lines > most)
        return FAIL(&gl->error, MOTE_ERROR_LIMIT,
                    "the list's swarms take %zu rows of a table, and this GPU's holds %zu",
                    draw->list->swarms->table_rows, most * SWARM_TABLE_WIDTH);
    lines = min_size(lines + lines / 2, most);
    gl->swarm_table_lines = 0;
    mote_gl_take_error(&gl->api);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, SWARM_TABLE_WIDTH, (GLsizei)lines, 0, GL_RGBA_INTEGER,
                       GL_UNSIGNED_INT, NULL);
    if (!mote_gl_check(&gl->api, "making the table of swarms", &gl->error)) return false;
    gl->swarm_table_lines = lines;
    return true;
}

bool mote_gl_upload_swarms(gl_drawing *draw)
{
    mote_gl *gl = draw->gl;
    if (draw->list->swarm_quad_count == 0) return true;
    size_t rows = draw->list->swarms->table_rows, lines = rows / SWARM_TABLE_WIDTH,
           rest = rows % SWARM_TABLE_WIDTH;
    mote_gl_use_texture(&draw->state, STYLE_UNIT, gl->swarm_table);
    mote_gl_borrow_unpacking(&draw->state);
    if (lines >= gl->swarm_table_lines && !grow_table(draw, lines + 1)) return false;
    const char *table = draw->list->swarms->table;
    if (lines)
        gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SWARM_TABLE_WIDTH, (GLsizei)lines, GL_RGBA_INTEGER,
                              GL_UNSIGNED_INT, table);
    if (rest)
        gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)lines, (GLsizei)rest, 1, GL_RGBA_INTEGER,
                              GL_UNSIGNED_INT, table + (rows - rest) * ROW_BYTES);
    return true;
}

void mote_gl_draw_swarm(gl_drawing *draw, const mote_batch *batch)
{
    mote_gl *gl = draw->gl;
    const gl_api *api = &gl->api;
    const mote_recipe *recipe = &draw->list->swarms->recipes[batch->swarm - 1];
    const gl_style *style = (const gl_style *)gl->styles.data + batch->style;
    const gl_material *material = mote_gl_find_material(gl, batch->material);
    const gl_programs *programs = material                         ? &material->programs
                                  : (int)style->flags & STYLE_RICH ? &gl->rich
                                                                   : &gl->plain;
    const gl_program *program = &programs->swarms[batch->cutout];
    const mote_vec3 forward = draw->list->view.forward;
    mote_gl_use_program(draw, program, material);
    mote_gl_use_pool_unit(draw, 0, draw->pictures[picture_of(draw->list, batch->style)].name);
    mote_gl_use_pool_unit(draw, MEMBER_SLOT, gl->swarm_table);
    api->Uniform3f(program->uniforms[UNIFORM_FORWARD], forward.x, forward.y, forward.z);
    api->Uniform4fv(program->uniforms[UNIFORM_STYLE], STYLE_TEXELS, (const float *)style);
    api->Uniform4fv(program->uniforms[UNIFORM_RECIPE], RECIPE_VECTORS, (const float *)recipe);
    api->Uniform1i(program->uniforms[UNIFORM_BIRTHS], (GLint)recipe->births);
    api->BindVertexArray(gl->swarm_array);
    api->DrawElementsInstanced(GL_TRIANGLES, SWARM_INSTANCE_QUADS * 6, GL_UNSIGNED_SHORT, NULL,
                               (GLsizei)((recipe->births + SWARM_INSTANCE_QUADS - 1) / SWARM_INSTANCE_QUADS));
    mote_gl_bind_ring(gl);
    gl->stats.draw_calls++;
    gl->stats.quads += recipe->births;
}
