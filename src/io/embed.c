/* An effect as a C file. It starts each struct from its mote_default_ function and names each member, as a
 * person would, so it goes on compiling with later releases. */
#include "io/embed_font.h"

#include <mote/draw.h>

enum { LONGEST_NAME = 200, PIXELS_A_LINE = 8 };

typedef struct embedding {
    mote_output output;
    const char *name;
} embedding;

static bool is_identifier(const char *name)
{
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = name ? strspn(name, allowed) : 0;
    return length > 0 && length <= LONGEST_NAME && !name[length] && name[0] > '9';
}

static void write_opening(embedding *to)
{
    mote_output_format(
        &to->output,
        "/* An effect, written by mote embed. Compile this file as C, and declare its function as below. */\n"
        "#if __has_include(\"mote.h\")\n"
        "#include \"mote.h\"\n"
        "#else\n"
        "#include <mote/mote.h>\n"
        "#endif\n"
        "#include <stdlib.h>\n\n"
        "/* Either argument may be NULL. Release the effect as any other. */\n"
        "mote_effect *%s(const mote_allocator *allocator, mote_error *error);\n\n"
        "#define SET_FLOATS(member, ...) memcpy(&(member), (const float[]){__VA_ARGS__}, sizeof(member))\n",
        to->name);
}

/* A texture keeps premultiplied colour. This is a straight one that gives the very same again. */
static unsigned straighten(unsigned value, unsigned alpha)
{
    return alpha ? (value * 255 + alpha / 2) / alpha : 0;
}

static void write_pixels(embedding *to, size_t index, mote_image image)
{
    mote_output_format(&to->output, "\nstatic const uint8_t %s_part_%zu[] = {", to->name, index);
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        const uint8_t *pixel = image.rgba + 4 * i;
        mote_output_format(&to->output, "%s%u,%u,%u,%u,", i % PIXELS_A_LINE ? "" : "\n",
                           straighten(pixel[0], pixel[3]), straighten(pixel[1], pixel[3]),
                           straighten(pixel[2], pixel[3]), pixel[3]);
    }
    mote_output_text(&to->output, "\n};\n");
}

static void write_effect(embedding *to, const mote_part *parts, size_t index)
{
    mote_output *output = &to->output;
    mote_output_format(
        output,
        "\nstatic mote_effect *%s_part_%zu(void *const *parts, mote_allocator allocator, mote_error *error)\n"
        "{\n"
        "    struct {\n",
        to->name, index);
    mote_declare_lists(output, parts[index].file);
    mote_output_text(output, "        char end;\n"
                             "    } *lists = allocator.allocate ? allocator.allocate(sizeof *lists, "
                             "allocator.context) : malloc(sizeof *lists);\n"
                             "    if (!lists) {\n"
                             "        if (error) *error = (mote_error){MOTE_ERROR_MEMORY, \"out of memory\"};\n"
                             "        return NULL;\n"
                             "    }\n"
                             "    memset(lists, 0, sizeof *lists);\n"
                             "    (void)parts;\n\n"
                             "    mote_effect_def def = mote_default_effect_def();\n"
                             "    def.allocator = allocator;\n");
    mote_write_statements(output, parts, index);
    mote_output_text(output, "\n    mote_effect *effect = mote_effect_create(&def, error);\n"
                             "    if (allocator.allocate)\n"
                             "        allocator.free(lists, sizeof *lists, allocator.context);\n"
                             "    else\n"
                             "        free(lists);\n"
                             "    return effect;\n"
                             "}\n");
}

static void write_making(embedding *to, const mote_part *part, size_t index)
{
    mote_output *output = &to->output;
    mote_output_format(output, "    if (!(parts[%zu] = ", index);
    switch (part->kind) {
    case SOURCE_EFFECT: mote_output_format(output, "%s_part_%zu(parts, chosen", to->name, index); break;
    case SOURCE_FONT: mote_output_format(output, "%s_part_%zu(chosen", to->name, index); break;
    case SOURCE_IMAGE: {
        const mote_image image = mote_texture_level(part->made, 0);
        mote_output_format(output, "mote_texture_create(%s_part_%zu, %d, %d, &chosen", to->name, index,
                           image.width, image.height);
        break;
    }
    case SOURCE_BUILTIN:
    case SOURCE_HOST:
        mote_output_text(output, part->kind == SOURCE_HOST ? "mote_texture_host(" : "mote_texture_builtin(");
        mote_output_literal(output, part->name);
        mote_output_text(output, ", &chosen");
        break;
    }
    mote_output_text(output, ", error))) goto done;\n");
}

static void write_file(const mote_part *parts, size_t count, void *context)
{
    embedding *to = context;
    write_opening(to);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].kind == SOURCE_IMAGE) write_pixels(to, i, mote_texture_level(parts[i].made, 0));
        if (parts[i].kind == SOURCE_FONT) mote_write_font(&to->output, to->name, parts, count, i);
        if (parts[i].kind == SOURCE_EFFECT) write_effect(to, parts, i);
    }
    mote_output_format(&to->output,
                       "\nmote_effect *%s(const mote_allocator *allocator, mote_error *error)\n"
                       "{\n"
                       "    const mote_allocator chosen = allocator ? *allocator : (mote_allocator){0};\n"
                       "    void *parts[%zu] = {0};\n",
                       to->name, count);
    for (size_t i = 0; i < count; i++) write_making(to, &parts[i], i);
    mote_output_text(&to->output, "done:\n");
    for (size_t i = 0; i + 1 < count; i++)
        mote_output_format(&to->output, "    mote_%s_release(parts[%zu]);\n",
                           parts[i].kind == SOURCE_EFFECT ? "effect"
                           : parts[i].kind == SOURCE_FONT ? "font"
                                                          : "texture",
                           i);
    mote_output_format(&to->output, "    return parts[%zu];\n}\n\n#undef SET_FLOATS\n", count - 1);
}

bool mote_write_source(const mote_load_def *def, const char *name, mote_writer *write, void *context,
                       mote_error *error)
{
    if (!is_identifier(name))
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the function's name must be a C identifier of at most %d characters", LONGEST_NAME);
    embedding to = {mote_start_output(write, context), name};
    return mote_load_parts(def, write_file, &to, error) && mote_finish_output(&to.output, error);
}
