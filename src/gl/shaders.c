#include "gl/shaders.h"

#include "gl/pages.h"

#include <stdio.h>

static const int pool_sizes[POOL_SIZE_COUNT] = {1, 4, POOL_LIMIT};

static const char *const uniform_names[UNIFORM_COUNT] = {
    [UNIFORM_VIEW_PROJECTION] = "mote_view_projection",
    [UNIFORM_EYE] = "mote_eye",
    [UNIFORM_RIGHT] = "mote_right",
    [UNIFORM_UP] = "mote_up",
    [UNIFORM_PIXEL_RIGHT] = "mote_pixel_right",
    [UNIFORM_PIXEL_UP] = "mote_pixel_up",
    [UNIFORM_VIEWPORT_HEIGHT] = "mote_viewport_height",
    [UNIFORM_BATCH_STYLE] = "mote_batch_style",
    [UNIFORM_POOL_PICTURES] = "mote_pool_pictures",
    [UNIFORM_FORWARD] = "mote_forward",
    [UNIFORM_SWITCHES] = "mote_switches",
    [UNIFORM_FOG] = "mote_fog",
    [UNIFORM_LIGHTING] = "mote_lighting",
    [UNIFORM_STYLE] = "mote_style",
    [UNIFORM_FIELD] = "mote_field",
    [UNIFORM_SAMPLES] = "mote_samples",
    [UNIFORM_IMPOSTOR] = "mote_impostor",
    [UNIFORM_RECIPE] = "mote_recipe",
    [UNIFORM_BIRTHS] = "mote_births",
};

typedef enum program_kind {
    PROGRAM_BLENDED,
    PROGRAM_CUTOUT,
    PROGRAM_IMPOSTOR,
    PROGRAM_IMPOSTOR_FIELD,
    PROGRAM_SWARM,
    PROGRAM_CUTOUT_SWARM,
    PROGRAM_FIELD
} program_kind;

typedef struct prelude {
    char text[2048];
    char recipe[6144]; /* for the vertex stage alone, so that its names are kept from a material */
} prelude;

/* The lines ahead of both stages: the language, the variant, and the constants that C and GLSL share. */
static prelude write_prelude(const gl_api *api, bool rich, program_kind kind, int pool_size)
{
    const bool swarm = kind == PROGRAM_SWARM || kind == PROGRAM_CUTOUT_SWARM;
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"RICH", rich},
        {"SWARM", swarm},
        {"CUTOUT", kind == PROGRAM_CUTOUT || kind == PROGRAM_CUTOUT_SWARM || kind == PROGRAM_IMPOSTOR},
        {"FIELD", kind == PROGRAM_FIELD || kind == PROGRAM_IMPOSTOR_FIELD},
        {"IMPOSTOR", kind == PROGRAM_IMPOSTOR || kind == PROGRAM_IMPOSTOR_FIELD},
        {"POOL_SIZE", pool_size},
        {"GEOMETRY_SPRITE", MOTE_GEOMETRY_SPRITE},
        {"GEOMETRY_QUAD", MOTE_GEOMETRY_QUAD},
        {"GEOMETRY_STRIP", MOTE_GEOMETRY_STRIP},
        {"FOG_LINEAR", MOTE_FOG_LINEAR},
        {"FOG_EXPONENTIAL", MOTE_FOG_EXPONENTIAL},
        {"STYLES_PER_ROW", STYLES_PER_ROW},
        {"STYLE_TEXELS", STYLE_TEXELS},
        {"STYLE_ADDITIVE", STYLE_ADDITIVE},
        {"STYLE_MULTIPLY", STYLE_MULTIPLY},
        {"STYLE_STRAIGHT", STYLE_STRAIGHT},
        {"STYLE_FLIPPED", STYLE_FLIPPED},
        {"STYLE_HIDDEN", STYLE_HIDDEN},
        {"STYLE_LINEAR", STYLE_LINEAR},
        {"STYLE_POSED", STYLE_POSED},
        {"STYLE_ROUNDED", STYLE_ROUNDED},
        {"STYLE_FOG", STYLE_FOG},
        {"STYLE_TRIMMED", STYLE_TRIMMED},
        {"STYLE_STRIP", STYLE_STRIP},
        {"SWITCH_ORTHOGRAPHIC", SWITCH_ORTHOGRAPHIC},
        {"SWITCH_REVERSED_DEPTH", SWITCH_REVERSED_DEPTH},
        {"SWITCH_LINEAR", SWITCH_LINEAR},
        {"SWITCH_FOG_BY_DEPTH", SWITCH_FOG_BY_DEPTH},
        {"SWITCH_SCENE_DEPTH", SWITCH_SCENE_DEPTH},
        {"SWITCH_DEPTH_ZERO_TO_ONE", SWITCH_DEPTH_ZERO_TO_ONE},
        {"SWITCH_DEPTH_METRES", SWITCH_DEPTH_METRES},
        {"LIGHT_COUNT_SHIFT", LIGHT_COUNT_SHIFT},
        {"LIGHTING_VECTORS", LIGHTING_VECTORS},
        {"FIELD_VECTORS", FIELD_VECTORS},
        {"PAGE_MEMBERS", PAGE_MEMBERS},
        {"PAGE_TEXELS", PAGE_TEXELS},
        {"TURNING_YAW", MOTE_TURNING_YAW},
        {"TURNING_TO_EYE", MOTE_TURNING_TO_EYE},
    };
    prelude lines;
    snprintf(lines.text, sizeof lines.text, "#version %s\nprecision highp float;\nprecision highp int;\n",
             api->has[GL_DESKTOP] ? "330 core" : "300 es");
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        size_t used = strlen(lines.text);
        snprintf(lines.text + used, sizeof lines.text - used, "#define MOTE_%s %d\n", constants[i].name,
                 constants[i].value);
    }
    lines.recipe[0] = 0;
    if (swarm) mote_gl_name_recipe(lines.recipe, sizeof lines.recipe);
    return lines;
}

static bool attach_stage(const gl_api *api, GLuint program, GLenum stage, const prelude *lines,
                         const char *shading, mote_error *error)
{
    const char *parts[32] = {lines->text, stage == GL_VERTEX_SHADER ? lines->recipe : ""};
    GLsizei count = 2;
    const char *const *source = stage == GL_VERTEX_SHADER ? mote_gl_vertex_source : mote_gl_fragment_source;
    while (*source) parts[count++] = *source++;
    if (shading) {
        parts[count++] = "#line 1\n";
        parts[count++] = shading;
    }
    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, count, parts, NULL);
    api->CompileShader(shader);
    GLint compiled = 0;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        api->AttachShader(program, shader);
    } else {
        char log[sizeof error->message] = "";
        api->GetShaderInfoLog(shader, (GLsizei)sizeof log, NULL, log);
        mote_set_error(error, MOTE_ERROR_GRAPHICS, "the driver did not compile the %s shader: %s",
                       stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
    }
    api->DeleteShader(shader); /* an attached one lasts as long as its program */
    return compiled != 0;
}

static bool link_program(const gl_api *api, GLuint program, mote_error *error)
{
    api->LinkProgram(program);
    GLint linked = 0;
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[sizeof error->message] = "";
    api->GetProgramInfoLog(program, (GLsizei)sizeof log, NULL, log);
    return FAIL(error, MOTE_ERROR_GRAPHICS, "the driver did not link the shaders: %s", log);
}

static bool create_program(gl_program *program, const gl_api *api, const char *shading, program_kind kind,
                           int pool_size, mote_error *error)
{
    prelude lines = write_prelude(api, shading != NULL, kind, pool_size);
    GLuint name = program->name = api->CreateProgram();
    program->pool_size = pool_size;
    program->rich = shading != NULL;
    program->cutout = kind != PROGRAM_BLENDED && kind != PROGRAM_SWARM;
    if (!attach_stage(api, name, GL_VERTEX_SHADER, &lines, NULL, error) ||
        !attach_stage(api, name, GL_FRAGMENT_SHADER, &lines, shading, error) || !link_program(api, name, error))
        return false;
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = api->GetUniformLocation(name, uniform_names[i]);

    GLint units[POOL_LIMIT];
    for (int i = 0; i < POOL_LIMIT; i++) units[i] = FIRST_POOL_UNIT + i;
    api->UseProgram(name);
    api->Uniform1i(api->GetUniformLocation(name, "mote_styles"), STYLE_UNIT);
    api->Uniform1i(api->GetUniformLocation(name, "mote_scene_depth"), DEPTH_UNIT);
    api->Uniform1iv(api->GetUniformLocation(name, "mote_pool"), pool_size, units);
    api->Uniform1i(api->GetUniformLocation(name, "mote_members"), FIRST_POOL_UNIT + MEMBER_SLOT);
    api->Uniform1i(api->GetUniformLocation(name, "mote_normals"), FIRST_POOL_UNIT + NORMAL_SLOT);
    return true;
}

bool mote_gl_create_programs(gl_programs *programs, const gl_api *api, const char *shading, mote_error *error)
{
    for (int cutout = 0; cutout < 2; cutout++)
        for (int i = 0; i < POOL_SIZE_COUNT; i++)
            if (!create_program(&programs->variants[cutout][i], api, shading,
                                cutout ? PROGRAM_CUTOUT : PROGRAM_BLENDED, pool_sizes[i], error))
                return false;
    if (!create_program(&programs->swarms[0], api, shading, PROGRAM_SWARM, 1, error) ||
        !create_program(&programs->swarms[1], api, shading, PROGRAM_CUTOUT_SWARM, 1, error))
        return false;
    return !shading ||
           (create_program(&programs->field, api, shading, PROGRAM_FIELD, 1, error) &&
            create_program(&programs->impostor, api, shading, PROGRAM_IMPOSTOR, 1, error) &&
            create_program(&programs->impostor_field, api, shading, PROGRAM_IMPOSTOR_FIELD, 1, error));
}

void mote_gl_destroy_programs(const gl_programs *programs, const gl_api *api)
{
    for (int cutout = 0; cutout < 2; cutout++)
        for (int i = 0; i < POOL_SIZE_COUNT; i++) api->DeleteProgram(programs->variants[cutout][i].name);
    for (int cutout = 0; cutout < 2; cutout++) api->DeleteProgram(programs->swarms[cutout].name);
    api->DeleteProgram(programs->field.name);
    api->DeleteProgram(programs->impostor.name);
    api->DeleteProgram(programs->impostor_field.name);
}

const gl_program *mote_gl_choose_program(const gl_programs *programs, bool cutout, int texture_count)
{
    const gl_program *program = programs->variants[cutout];
    while (program->pool_size < texture_count) program++;
    return program;
}
