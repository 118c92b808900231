#include "scene/overdraw.h"

#include "scene/gl_shader.h"

#include <stdlib.h>

enum { VERTICES_PER_DRAW = 24576, RECORDS_PER_DRAW = VERTICES_PER_DRAW / 6, ROWS_PER_READ = 256 };

static const char SOURCE[] = "#ifdef VERTEX\n"
                             "layout(location = 0) in vec3 position;\n"
                             "uniform mat4 view_projection;\n"
                             "void main() { gl_Position = view_projection * vec4(position, 1.0); }\n"
                             "#else\n"
                             "out vec4 color;\n"
                             "void main() { color = vec4(1.0); }\n"
                             "#endif\n";

typedef struct scratch {
    mote_vertex vertices[VERTICES_PER_DRAW];
    mote_record records[RECORDS_PER_DRAW];
} scratch;

static bool prepare(overdraw *counter, const gl_functions *gl)
{
    if (!counter->program) {
        counter->program = link_shader(gl, "the overdraw view", "", SOURCE);
        if (!counter->program) return false;
        gl->GenVertexArrays(1, &counter->vertex_array);
        gl->GenBuffers(1, &counter->buffer);
    }
    gl->UseProgram(counter->program);
    gl->BindVertexArray(counter->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, counter->buffer);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(mote_vertex),
                            buffer_offset(offsetof(mote_vertex, position)));
    return true;
}

static void count_batch(const gl_functions *gl, const mote_draw_list *list, mote_batch batch,
                        mote_vertex *vertices)
{
    batch.distort = false; /* which would give no triangles, although the GPU shades them */
    mote_batch_cursor cursor = {.sampler_wraps = true};
    for (size_t count;
         (count = mote_expand_batch(list, &batch, &cursor, vertices, VERTICES_PER_DRAW).vertex_count);) {
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STREAM_DRAW);
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    }
}

static void count_list(const gl_functions *gl, const mote_draw_list *list, scratch *room)
{
    for (size_t i = 0; i < list->batch_count; i++) count_batch(gl, list, list->batches[i], room->vertices);
    for (size_t i = 0; i < list->field_count; i++)
        for (mote_field_cursor cursor = {0}; cursor.cell < list->fields[i].cell_count;)
            count_batch(gl, list,
                        mote_expand_field(list, &list->fields[i], &cursor, room->records, RECORDS_PER_DRAW),
                        room->vertices);
}

bool overdraw_draw(overdraw *counter, const gl_functions *gl, mote_world *world, const mote_camera *camera,
                   GLuint framebuffer)
{
    mote_draw_def def = mote_default_draw_def();
    def.records_only = true;
    const mote_draw_list *list = mote_world_draw_list_with(world, camera, &def);
    if (!list) return GL_REPORT_FALSE(gl, "%s", mote_world_error(world)->message);
    const extent size = {camera->width, camera->height};
    if (!render_target_resize_as(&counter->counts, gl, size, TARGET_FLOAT) || !prepare(counter, gl))
        return false;
    scratch *room = malloc(sizeof *room);
    if (!room) return GL_REPORT_FALSE(gl, "out of memory");

    gl_clear(gl, counter->counts.framebuffer, size, (mote_color){0, 0, 0, 0});
    gl->UniformMatrix4fv(gl->GetUniformLocation(counter->program, "view_projection"), 1, GL_FALSE,
                         list->view.view_projection);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE);
    count_list(gl, list, room);
    gl->Disable(GL_BLEND);
    free(room);
    gl_clear(gl, framebuffer, size, (mote_color){0, 0, 0, 1});
    return screen_pass_draw(
        &counter->passes, gl,
        (pass_def){
            .pass = PASS_HEAT_MAP, .first = counter->counts.texture, .framebuffer = framebuffer, .size = size});
}

bool overdraw_measure(const overdraw *counter, const gl_functions *gl, GLuint framebuffer,
                      overdraw_figures *out)
{
    const extent size = counter->counts.size;
    *out = (overdraw_figures){0};
    if (size.width == 0) return true;
    /* OpenGL ES reads a floating-point target only as four floats a pixel. */
    float(*pixels)[4] = calloc((size_t)size.width * ROWS_PER_READ, sizeof *pixels);
    if (!pixels) return GL_REPORT_FALSE(gl, "out of memory");
    double sum = 0, covered = 0;
    gl->BindFramebuffer(GL_FRAMEBUFFER, counter->counts.framebuffer);
    for (int row = 0; row < size.height; row += ROWS_PER_READ) {
        const int rows = size.height - row < ROWS_PER_READ ? size.height - row : ROWS_PER_READ;
        gl->ReadPixels(0, row, size.width, rows, GL_RGBA, GL_FLOAT, pixels);
        for (int i = 0; i < rows * size.width; i++) {
            sum += pixels[i][0];
            covered += pixels[i][0] > 0;
            if (pixels[i][0] > out->worst) out->worst = pixels[i][0];
        }
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    free(pixels);
    out->mean = covered > 0 ? sum / covered : 0;
    out->screens = sum / size.width / size.height;
    return true;
}
