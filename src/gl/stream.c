/* Records on their way to the GPU, through the ring. */
#include "gl/backend.h"

/* In the order of the vertex shader's locations. */
static const struct attribute {
    mote_layout first_layout;
    size_t offset;
    GLint components;
    GLenum type;
} attributes[] = {
    {MOTE_LAYOUT_SPRITE, offsetof(mote_record, position), 4, GL_FLOAT}, /* with the size */
    {MOTE_LAYOUT_SPRITE, offsetof(mote_record, color), 4, GL_UNSIGNED_BYTE},
    {MOTE_LAYOUT_STYLED, offsetof(mote_record, style), 1, GL_UNSIGNED_INT},
    {MOTE_LAYOUT_POSED, offsetof(mote_record, pose), 2, GL_UNSIGNED_INT},
    {MOTE_LAYOUT_QUAD, offsetof(mote_record, right), 3, GL_FLOAT},
    {MOTE_LAYOUT_QUAD, offsetof(mote_record, up), 3, GL_FLOAT},
    {MOTE_LAYOUT_QUAD, offsetof(mote_record, uv), 4, GL_UNSIGNED_SHORT},
    {MOTE_LAYOUT_STRIP, offsetof(mote_record, tail_right), 3, GL_FLOAT},
    {MOTE_LAYOUT_STRIP, offsetof(mote_record, tail_color), 4, GL_UNSIGNED_BYTE},
};

/* Draws that are under way keep the old storage. */
static void renew_storage(const mote_gl *gl)
{
    gl->api.BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)gl->ring.capacity, NULL, GL_STREAM_DRAW);
}

void mote_gl_bind_ring(const mote_gl *gl)
{
    gl->api.BindVertexArray(gl->vertex_array);
    gl->api.BindBuffer(GL_ARRAY_BUFFER, gl->ring_buffer);
}

void mote_gl_create_ring(mote_gl *gl)
{
    gl->ring = (mote_ring){.capacity = gl->def.ring_bytes, .batch_limit = gl->def.batch_limit};
    gl->api.GenVertexArrays(1, &gl->vertex_array);
    gl->api.GenBuffers(1, &gl->ring_buffer);
    mote_gl_bind_ring(gl);
    renew_storage(gl);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        gl->api.EnableVertexAttribArray(i);
        gl->api.VertexAttribDivisor(i, 1);
    }
}

/* A field that the layout lacks is pointed at the record's start, and the shader ignores it. Turning its array
 * off would read the host's generic value instead, which WebGL refuses if it is of another type. */
static void point_attributes(const gl_api *api, const mote_batch *batch, size_t start)
{
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        const struct attribute *field = &attributes[i];
        uintptr_t offset = start + (batch->layout >= field->first_layout ? field->offset : 0);
        const void *pointer = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): as OpenGL wants it */
        if (field->type == GL_UNSIGNED_INT)
            api->VertexAttribIPointer(i, field->components, field->type, (GLsizei)batch->stride, pointer);
        else
            api->VertexAttribPointer(i, field->components, field->type, field->type != GL_FLOAT,
                                     (GLsizei)batch->stride, pointer);
    }
}

static bool write_span(const gl_api *api, size_t offset, const void *records, size_t bytes)
{
    if (!api->has[GL_MAPPING]) {
        api->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)bytes, records);
        return true;
    }
    void *mapped =
        api->MapBufferRange(GL_ARRAY_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)bytes,
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!mapped) return false;
    memcpy(mapped, records, bytes);
    return api->UnmapBuffer(GL_ARRAY_BUFFER);
}

mote_ring_span mote_gl_write_ring(mote_gl *gl, const void *elements, size_t count, size_t stride)
{
    mote_ring_span span = mote_ring_next(&gl->ring, count, stride);
    if (span.count == 0) {
        mote_set_error(&gl->error, MOTE_ERROR_LIMIT, "a record of %zu bytes does not fit a ring of %zu", stride,
                       gl->ring.capacity);
        return span;
    }
    if (span.discard) renew_storage(gl);
    if (write_span(&gl->api, span.offset, elements, span.count * stride)) return span;
    gl->ring.offset = gl->ring.capacity; /* so that the next frame starts with new storage */
    mote_set_error(&gl->error, MOTE_ERROR_GRAPHICS,
                   "OpenGL could not map the ring's buffer: it is out of memory, or the context was lost");
    return (mote_ring_span){0};
}

bool mote_gl_stream(mote_gl *gl, const mote_batch *batch, size_t first, size_t count)
{
    for (size_t end = first + count; first < end;) {
        const char *records = (const char *)batch->records + first * batch->stride;
        mote_ring_span span = mote_gl_write_ring(gl, records, end - first, batch->stride);
        if (span.count == 0) return false;
        point_attributes(&gl->api, batch, span.offset);
        gl->api.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)span.count);
        gl->stats.draw_calls++;
        gl->stats.quads += span.count;
        first += span.count;
    }
    return true;
}
