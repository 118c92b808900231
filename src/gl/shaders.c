#include "gl/shaders.h"

#include <stdio.h>

/* One instance is one record, drawn as a strip of four vertices. */
static const char vertex_source[] =
    "layout(location = 0) in vec4 record_position_size;\n"
    "layout(location = 1) in vec4 record_color;\n"
    "layout(location = 2) in uint record_style;\n"
    "layout(location = 3) in vec3 record_right;\n"
    "layout(location = 4) in vec3 record_up;\n"
    "layout(location = 5) in vec4 record_uv;\n"
    "\n"
    "uniform mat4 view_projection;\n"
    "uniform vec3 eye, view_right, view_up, pixel_right, pixel_up;\n"
    "uniform float viewport_height;\n"
    "uniform int batch_style; // below 0: each record has its own\n"
    "uniform int pool_pictures[POOL_SIZE];\n"
    "uniform highp sampler2D styles;\n"
    "\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "flat out float straight;\n"
    "flat out int slot;\n"
    "\n"
    "struct Style {\n"
    "    vec3 point_scale;\n"
    "    vec2 point_limits;\n"
    "    int geometry, picture, flags;\n"
    "};\n"
    "\n"
    "Style read_style(int index) {\n"
    "    ivec2 at = ivec2(index % STYLES_PER_ROW * STYLE_TEXELS, index / STYLES_PER_ROW);\n"
    "    vec4 a = texelFetch(styles, at, 0), b = texelFetch(styles, at + ivec2(1, 0), 0);\n"
    "    return Style(a.xyz, b.xy, int(a.w), int(b.z), int(b.w));\n"
    "}\n"
    "\n"
    "bool has(Style style, int flag) {\n"
    "    return (style.flags & flag) != 0;\n"
    "}\n"
    "\n"
    "float point_pixels(Style style, vec3 position, float size) {\n"
    "    if (style.point_scale != vec3(0.0)) {\n"
    "        float d = distance(position, eye);\n"
    "        size *= viewport_height * inversesqrt(max(dot(style.point_scale, vec3(1.0, d, d * d)), 1e-30));\n"
    "    }\n"
    "    return clamp(size, style.point_limits.x, style.point_limits.y);\n"
    "}\n"
    "\n"
    "// From the centre to a corner, with `st` from -1/2 to 1/2.\n"
    "vec3 corner_offset(Style style, vec2 st, float clip_w) {\n"
    "    float size = record_position_size.w;\n"
    "    if (style.geometry == GEOMETRY_QUAD) return st.x * record_right + st.y * record_up;\n"
    "    if (style.geometry == GEOMETRY_SPRITE) return (st.x * view_right + st.y * view_up) * size;\n"
    "    float pixels = point_pixels(style, record_position_size.xyz, size);\n"
    "    return (st.x * pixel_right + st.y * pixel_up) * (pixels * clip_w);\n"
    "}\n"
    "\n"
    "void main() {\n"
    "    Style style = read_style(batch_style < 0 ? int(record_style) : batch_style);\n"
    "    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1); // (0, 0) is the top left\n"
    "\n"
    "    vec4 center = view_projection * vec4(record_position_size.xyz, 1.0);\n"
    "    vec3 offset = corner_offset(style, vec2(corner.x - 0.5, 0.5 - corner.y), center.w);\n"
    "    gl_Position = center + view_projection * vec4(offset, 0.0);\n"
    "    if (has(style, STYLE_HIDDEN)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n"
    "\n"
    "    uv = style.geometry == GEOMETRY_QUAD ? mix(record_uv.xy, record_uv.zw, corner) : corner;\n"
    "    if (has(style, STYLE_FLIPPED)) uv.y = 1.0 - uv.y;\n"
    "    straight = float(has(style, STYLE_STRAIGHT));\n"
    "    slot = 0;\n"
    "    for (int i = 1; i < POOL_SIZE; i++)\n"
    "        if (pool_pictures[i] == style.picture) slot = i;\n"
    "\n"
    "    // With alpha 0, the premultiplied blend adds.\n"
    "    tint = vec4(record_color.rgb * record_color.a, has(style, STYLE_ADDITIVE) ? 0.0 : record_color.a);\n"
    "}\n";

static const char fragment_source[] =
    "uniform mediump sampler2D pool[POOL_SIZE];\n"
    "\n"
    "in vec2 uv;\n"
    "flat in vec4 tint; // premultiplied\n"
    "flat in float straight; // 1 where the texture is not\n"
    "flat in int slot;\n"
    "\n"
    "layout(location = 0) out vec4 result;\n"
    "\n"
    "// A sampler's index must be a constant, and derivatives must be taken outside the branches.\n"
    "#define TRY(i) if (slot == i) return textureGrad(pool[i], at, dx, dy);\n"
    "vec4 sample_pool(vec2 at) {\n"
    "#if POOL_SIZE == 1\n"
    "    return texture(pool[0], at);\n"
    "#else\n"
    "    vec2 dx = dFdx(at), dy = dFdy(at);\n"
    "    TRY(1) TRY(2) TRY(3)\n"
    "#if POOL_SIZE > 4\n"
    "    TRY(4) TRY(5) TRY(6) TRY(7) TRY(8) TRY(9) TRY(10) TRY(11)\n"
    "#endif\n"
    "    return textureGrad(pool[0], at, dx, dy);\n"
    "#endif\n"
    "}\n"
    "\n"
    "vec4 premultiplied_texel(vec2 at) {\n"
    "    vec4 texel = sample_pool(at);\n"
    "    return vec4(texel.rgb * mix(1.0, texel.a, straight), texel.a);\n"
    "}\n"
    "\n"
    "void main() {\n"
    "    vec4 color = premultiplied_texel(uv) * tint;\n"
    "#if CUTOUT\n"
    "    if (color.a < 0.5) discard;\n"
    "    color = vec4(color.rgb / color.a, 1.0);\n"
    "#endif\n"
    "    result = color;\n"
    "}\n";

static const int pool_sizes[POOL_SIZE_COUNT] = {1, 4, POOL_LIMIT};

static const char *const uniform_names[UNIFORM_COUNT] = {
    [UNIFORM_VIEW_PROJECTION] = "view_projection",
    [UNIFORM_EYE] = "eye",
    [UNIFORM_RIGHT] = "view_right",
    [UNIFORM_UP] = "view_up",
    [UNIFORM_PIXEL_RIGHT] = "pixel_right",
    [UNIFORM_PIXEL_UP] = "pixel_up",
    [UNIFORM_VIEWPORT_HEIGHT] = "viewport_height",
    [UNIFORM_BATCH_STYLE] = "batch_style",
    [UNIFORM_POOL_PICTURES] = "pool_pictures",
};

typedef struct prelude {
    char text[1024];
} prelude;

/* The lines ahead of both stages: the language, the variant, and the constants that C and GLSL share. */
static prelude write_prelude(const gl_api *api, bool cutout, int pool_size)
{
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"CUTOUT", cutout},
        {"POOL_SIZE", pool_size},
        {"GEOMETRY_SPRITE", MOTE_GEOMETRY_SPRITE},
        {"GEOMETRY_QUAD", MOTE_GEOMETRY_QUAD},
        {"STYLES_PER_ROW", STYLES_PER_ROW},
        {"STYLE_TEXELS", STYLE_TEXELS},
        {"STYLE_ADDITIVE", STYLE_ADDITIVE},
        {"STYLE_STRAIGHT", STYLE_STRAIGHT},
        {"STYLE_FLIPPED", STYLE_FLIPPED},
        {"STYLE_HIDDEN", STYLE_HIDDEN},
    };
    prelude lines;
    snprintf(lines.text, sizeof lines.text, "#version %s\nprecision highp float;\nprecision highp int;\n",
             api->has[GL_DESKTOP] ? "330 core" : "300 es");
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        size_t used = strlen(lines.text);
        snprintf(lines.text + used, sizeof lines.text - used, "#define %s %d\n", constants[i].name,
                 constants[i].value);
    }
    return lines;
}

static bool attach_stage(const gl_api *api, GLuint program, GLenum stage, const prelude *lines,
                         mote_error *error)
{
    const char *parts[] = {lines->text, stage == GL_VERTEX_SHADER ? vertex_source : fragment_source};
    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, (GLsizei)COUNT_OF(parts), parts, NULL);
    api->CompileShader(shader);
    GLint compiled = 0;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        api->AttachShader(program, shader);
    } else {
        char log[sizeof error->message] = "";
        api->GetShaderInfoLog(shader, (GLsizei)sizeof log, NULL, log);
        mote_set_error(error, MOTE_ERROR_GRAPHICS, "the driver did not compile Mote's %s shader: %s",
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
    return FAIL(error, MOTE_ERROR_GRAPHICS, "the driver did not link Mote's shaders: %s", log);
}

static bool create_program(gl_program *program, const gl_api *api, bool cutout, int pool_size,
                           mote_error *error)
{
    prelude lines = write_prelude(api, cutout, pool_size);
    GLuint name = program->name = api->CreateProgram();
    program->pool_size = pool_size;
    if (!attach_stage(api, name, GL_VERTEX_SHADER, &lines, error) ||
        !attach_stage(api, name, GL_FRAGMENT_SHADER, &lines, error) || !link_program(api, name, error))
        return false;
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = api->GetUniformLocation(name, uniform_names[i]);

    GLint units[POOL_LIMIT];
    for (int i = 0; i < POOL_LIMIT; i++) units[i] = FIRST_POOL_UNIT + i;
    api->UseProgram(name);
    api->Uniform1i(api->GetUniformLocation(name, "styles"), STYLE_UNIT);
    api->Uniform1iv(api->GetUniformLocation(name, "pool"), pool_size, units);
    return true;
}

bool mote_gl_create_programs(gl_programs *programs, const gl_api *api, mote_error *error)
{
    for (int cutout = 0; cutout < 2; cutout++)
        for (int i = 0; i < POOL_SIZE_COUNT; i++)
            if (!create_program(&programs->variants[cutout][i], api, cutout, pool_sizes[i], error))
                return false;
    return true;
}

void mote_gl_destroy_programs(const gl_programs *programs, const gl_api *api)
{
    for (int cutout = 0; cutout < 2; cutout++)
        for (int i = 0; i < POOL_SIZE_COUNT; i++) api->DeleteProgram(programs->variants[cutout][i].name);
}

const gl_program *mote_gl_choose_program(const gl_programs *programs, bool cutout, int texture_count)
{
    const gl_program *program = programs->variants[cutout];
    while (program->pool_size < texture_count) program++;
    return program;
}
