/* A renderer of plain triangles, written as docs/renderers.md says, draws what mote-gl draws. */
#include "gl/viewer.h"

static const char vertex_source[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec2 vertex_uv;\n"
                                    "layout(location = 2) in vec4 vertex_color;\n"
                                    "uniform mat4 matrix;\n"
                                    "out vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() {\n"
                                    "    gl_Position = matrix * vec4(position, 1.0);\n"
                                    "    uv = vertex_uv;\n"
                                    "    color = vertex_color;\n"
                                    "}\n";

static const char fragment_source[] =
    "uniform sampler2D image;\n"
    "uniform bool cutout;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec4 texel = texture(image, uv);\n"
    "    if (cutout && texel.a * color.a < 0.5) discard;\n"
    "    result = cutout ? vec4(texel.rgb / texel.a * color.rgb, 1.0) : texel * color;\n"
    "}\n";

static GLuint set_up_renderer(void)
{
    GLuint vertex_array, buffer;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    const GLint components[] = {3, 2, 4};
    const uintptr_t offsets[] = {offsetof(mote_vertex, position), offsetof(mote_vertex, u),
                                 offsetof(mote_vertex, color)};
    for (GLuint i = 0; i < 3; i++) {
        const void *offset =
            (const void *)offsets[i]; /* NOLINT(performance-no-int-to-ptr): as OpenGL wants it */
        gl.EnableVertexAttribArray(i);
        gl.VertexAttribPointer(i, components[i], i < 2 ? GL_FLOAT : GL_UNSIGNED_BYTE, true, sizeof(mote_vertex),
                               offset);
    }
    gl.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return use_program(vertex_source, fragment_source);
}

/* Leaves it bound. */
static GLuint upload(const mote_texture *texture)
{
    GLuint name = upload_unfiltered((const uint8_t[]){255, 255, 255, 255}, 1, 1);
    gl.BindTexture(GL_TEXTURE_2D, name);
    for (int level = 0; texture && level < mote_texture_level_count(texture); level++) {
        mote_image image = mote_texture_level(texture, level);
        gl.TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      image.rgba);
    }
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return name;
}

static void draw_as_triangles(const mote_draw_list *list, GLuint program)
{
    enum { MOST = 16 };
    mote_vertex vertices[MOST * 6];
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "matrix"), 1, false, list->view.view_projection);
    gl.DepthFunc(list->view.reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        gl.Uniform1i(gl.GetUniformLocation(program, "cutout"), batch->cutout);
        (batch->cutout ? gl.Disable : gl.Enable)(GL_BLEND);
        (batch->depth_test ? gl.Enable : gl.Disable)(GL_DEPTH_TEST);
        gl.DepthMask(batch->cutout);
        for (size_t first = 0, count; first < batch->count; first += count) {
            count = mote_batch_run(batch, first);
            if (count > MOST) count = MOST;
            uint32_t texture = list->styles[mote_batch_record(batch, first).style].texture;
            GLuint name = upload(texture == MOTE_NO_TEXTURE ? NULL : list->textures[texture]);
            mote_expand_triangles(list, batch, first, count, vertices);
            gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * 6 * sizeof *vertices), vertices,
                          GL_STREAM_DRAW);
            gl.DrawArrays(GL_TRIANGLES, 0, (GLsizei)count * 6);
            gl.DeleteTextures(1, &name);
        }
    }
    gl.DepthMask(true);
}

/* Corners that were rounded another way move the odd pixel across an edge. */
static void assert_renderers_agree(mote_camera camera, GLuint program)
{
    const mote_draw_list *list = render(camera);
    int drawn = drawn_patch().count;
    keep_picture();
    clear_for(&camera);
    draw_as_triangles(list, program);
    read_pixels();
    assert_in_range(count_changed_pixels(4), 0, drawn / 200);
}

TEST(every_facing_and_blend_expands_to_the_same_picture)
{
    GLuint program = set_up_renderer();
    for (uint32_t i = 0; i < 3 * (MOTE_FACING_POINT + 1); i++) {
        mote_look look =
            look_with((mote_facing)(i / 3), (mote_blend)(i % 3), i % 4 ? corner_texture(2, 2) : NULL);
        look.point_scale[1] = look.point_scale[2] = 0.5f;
        mote_placement placement =
            square(mote_random_vec3(3, i, VEC(-2, -2, -2), VEC(2, 2, 2)), 1, RGBA(1, 0.7, 0.9, 0.6));
        placement.direction = placement.position;
        put(look, placement);
    }
    for (size_t i = 0; i < LENGTH(conventions); i++) {
        viewer seer = orbit(conventions[i], 50.0f * (float)i + 10, 25, 15);
        seer.width = WIDTH;
        seer.height = HEIGHT;
        assert_renderers_agree(camera_of(&seer), program);
    }
}

TEST(every_layout_expands_to_the_same_picture)
{
    put_assortment();
    assert_renderers_agree(mote_camera_pixels(WIDTH, HEIGHT), set_up_renderer());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_facing_and_blend_expands_to_the_same_picture),
        CASE(every_layout_expands_to_the_same_picture),
    };
    return RUN(tests);
}
