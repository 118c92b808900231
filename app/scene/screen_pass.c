#include "scene/screen_pass.h"

#include "cli/embedded_files.h"
#include "scene/gl_shader.h"

static const char *const PRELUDES[PASS_COUNT] = {
    [PASS_COPY] = "#define COPY\n",         [PASS_DECODE] = "#define COPY\n#define DECODE\n",
    [PASS_BRIGHT] = "#define BRIGHT\n",     [PASS_DOWNSAMPLE] = "#define DOWNSAMPLE\n",
    [PASS_UPSAMPLE] = "#define UPSAMPLE\n", [PASS_TONE_MAP] = "#define TONE_MAP\n",
    [PASS_HEAT_MAP] = "#define HEAT_MAP\n",
};

static void bind_textures(const gl_functions *gl, GLuint first, GLuint second)
{
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, second);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, first);
}

bool screen_pass_draw(screen_passes *passes, const gl_functions *gl, pass_def def)
{
    static const char FILE_NAME[] = "screen_passes.glsl";
    GLuint *program = &passes->programs[def.pass];
    if (!*program)
        *program = link_shader(gl, FILE_NAME, PRELUDES[def.pass], embedded_text(scene_files, FILE_NAME));
    if (!*program) return false;
    if (!passes->vertex_array) gl->GenVertexArrays(1, &passes->vertex_array);

    gl->BindFramebuffer(GL_FRAMEBUFFER, def.framebuffer);
    gl->Viewport(0, 0, def.size.width, def.size.height);
    gl->UseProgram(*program);
    gl->Uniform1i(gl->GetUniformLocation(*program, "second"), 1);
    gl->Uniform1f(gl->GetUniformLocation(*program, "amount"), def.amount);
    bind_textures(gl, def.first, def.second);
    gl->BindVertexArray(passes->vertex_array);
    if (def.pass == PASS_COPY || def.pass == PASS_DECODE) gl->Enable(GL_DEPTH_TEST); /* or none is written */
    if (def.pass == PASS_UPSAMPLE) gl->Enable(GL_BLEND);
    gl->DepthFunc(GL_ALWAYS);
    gl->BlendFunc(GL_ONE, GL_ONE);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);

    gl->DepthFunc(GL_LESS);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_BLEND);
    gl->BindVertexArray(0);
    bind_textures(gl, 0, 0);
    return true;
}
