#include "viewer/outlines.h"

#include "cli/common.h"
#include "scene/gl_shader.h"

#include <stdlib.h>

typedef struct line_end {
    mote_vec3 position;
    mote_color color;
} line_end;

static const char SOURCE[] =
    "#ifdef VERTEX\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec4 given;\n"
    "uniform mat4 view, projection;\n"
    "out vec4 tint;\n"
    "void main() { gl_Position = projection * view * vec4(position, 1.0); tint = given; }\n"
    "#else\n"
    "in vec4 tint;\n"
    "out vec4 color;\n"
    "void main() { color = tint; }\n"
    "#endif\n";

static bool prepare(outlines *renderer, const gl_functions *gl, const mote_camera *camera)
{
    if (!renderer->program) {
        renderer->program = link_shader(gl, "the outlines", "", SOURCE);
        if (!renderer->program) return false;
        gl->GenVertexArrays(1, &renderer->vertex_array);
        gl->GenBuffers(1, &renderer->buffer);
    }
    gl->UseProgram(renderer->program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(renderer->program, "view"), 1, GL_FALSE, camera->view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(renderer->program, "projection"), 1, GL_FALSE,
                         camera->projection);
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(line_end),
                            buffer_offset(offsetof(line_end, position)));
    gl->VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(line_end),
                            buffer_offset(offsetof(line_end, color)));
    gl->Disable(GL_DEPTH_TEST);
    return true;
}

bool outlines_draw(outlines *renderer, const gl_functions *gl, const mote_world *world,
                   const mote_camera *camera)
{
    const size_t count = mote_world_get_debug_lines(world, MOTE_DEBUG_ALL, camera->origin, NULL, 0);
    if (count == 0) return true;
    mote_debug_line *lines = allocate(count, sizeof *lines);
    line_end *ends = allocate(2 * count, sizeof *ends);
    const bool ready = lines && ends && prepare(renderer, gl, camera);
    if (ready) {
        mote_world_get_debug_lines(world, MOTE_DEBUG_ALL, camera->origin, lines, count);
        for (size_t i = 0; i < 2 * count; i++)
            ends[i] = (line_end){i % 2 ? lines[i / 2].to : lines[i / 2].from, lines[i / 2].color};
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(2 * count * sizeof *ends), ends, GL_STREAM_DRAW);
        gl->DrawArrays(GL_LINES, 0, (GLsizei)(2 * count));
    }
    free(ends);
    free(lines);
    return ready;
}
