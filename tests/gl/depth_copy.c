/* mote_gl_copy_depth: soft particles for a game that has no depth texture. */
#include "gl/targets.h"

static GLint get(GLenum name)
{
    GLint value;
    gl.GetIntegerv(name, &value);
    return value;
}

/* Draws a black wall over the left half of the bound framebuffer, and then a white quad 0.4 m in front of it
 * that fades over 1 m. Returns what the copy did. */
static bool draw_soft_quad_over_wall(void)
{
    const mote_camera camera = front(conventions[0]);
    mote_world_clear(rig.world);
    put(plain(MOTE_BLEND_CUTOUT), square(VEC(-10, 0, -0.4f), 20, BLACK));
    clear_for(&camera);
    draw(list_for(&camera));

    const GLint target = get(GL_DRAW_FRAMEBUFFER_BINDING);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, rig.framebuffer);
    gl.Scissor(0, 0, 1, 1);
    gl.Enable(GL_SCISSOR_TEST);
    const bool copied = mote_gl_copy_depth(rig.backend, MOTE_GL_DEPTH_BUFFER);
    assert_true(gl.IsEnabled(GL_SCISSOR_TEST));
    assert_int_equal(get(GL_READ_FRAMEBUFFER_BINDING), rig.framebuffer);
    assert_int_equal(get(GL_DRAW_FRAMEBUFFER_BINDING), target);
    gl.Disable(GL_SCISSOR_TEST);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target);

    mote_world_clear(rig.world);
    mote_look look = plain(MOTE_BLEND_ALPHA);
    look.soft = 1;
    put(look, square(VEC(0, 0, 0), 20, WHITE));
    draw(list_for(&camera));
    return copied;
}

static void assert_left_half(float grey)
{
    read_pixels();
    assert_pixel(rig.width / 4, rig.height / 2, RGBA(grey, grey, grey, 1));
    assert_pixel(3 * rig.width / 4, rig.height / 2, WHITE);
}

TEST(any_format_of_depth_is_copied_multisampled_or_not)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
                                     GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
    for (size_t i = 0; i < 2 * LENGTH(formats); i++) {
        use_target(GL_RGBA8, i % 2 ? 4 : 0);
        attach(GL_DEPTH_ATTACHMENT, formats[i / 2], i % 2 ? 4 : 0);
        assert_true(draw_soft_quad_over_wall());
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, rig.framebuffer);
        gl.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.BindFramebuffer(GL_FRAMEBUFFER, rig.framebuffer);
        assert_left_half(0.4f);
    }
}

TEST(a_target_with_no_depth_is_named_and_does_not_get_an_earlier_copy)
{
    assert_true(draw_soft_quad_over_wall());
    use_target(GL_RGBA8, 0);
    assert_false(draw_soft_quad_over_wall());
    assert_contains(mote_gl_error(rig.backend)->message, "0 bits of depth");
    assert_left_half(1);
    gl.BindFramebuffer(GL_FRAMEBUFFER, rig.framebuffer);
    assert_false(mote_gl_copy_depth(rig.backend, MOTE_GL_DEPTH_METRES));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(any_format_of_depth_is_copied_multisampled_or_not),
        CASE(a_target_with_no_depth_is_named_and_does_not_get_an_earlier_copy),
    };
    return RUN(tests);
}
