#include "io/embed_font.h"

#include "base/memory.h"
#include "base/unique.h"
#include "label/font.h"
#include "label/utf8.h"

enum { BYTES_A_LINE = 32 };

typedef struct font_writer {
    mote_output *output;
    const mote_font *font;
    mote_phrase name; /* of its function, and the start of all its other names */
    mote_allocator allocator;
    mote_unique characters;
} font_writer;

/* Each @ stands for the name. */
static void write_named(const font_writer *to, const char *text)
{
    for (size_t length; *text; text += length + (text[length] == '@')) {
        length = strcspn(text, "@");
        mote_output_format(to->output, "%.*s%s", (int)length, text, text[length] ? to->name.text : "");
    }
}

static bool add_characters(font_writer *to, const char *text)
{
    while (text && *text) {
        uint32_t character = utf8_next(&text), position;
        if (mote_font_measure(to->font, character, NULL) &&
            !mote_unique_add(&to->characters, &character, sizeof character, &position, &to->allocator,
                             &to->output->error))
            return false;
    }
    return true;
}

static bool find_characters(font_writer *to, const mote_part *parts, size_t count)
{
    for (const mote_part *part = parts; part < parts + count; part++)
        for (size_t i = 0; part->kind == SOURCE_EFFECT && i < part->file->def.label_count; i++) {
            const mote_label_def *label = &part->file->def.labels[i];
            if ((label->font == to->font || label->fallback == to->font) && !add_characters(to, label->text))
                return false;
        }
    return add_characters(to, " 0123456789+-.,%!");
}

static void write_coverage(const font_writer *to)
{
    const size_t most = (size_t)MOTE_MAX_GLYPH_SIDE * MOTE_MAX_GLYPH_SIDE;
    const uint32_t *characters = to->characters.values.data;
    uint8_t *coverage = mote_allocate(&to->allocator, most, &to->output->error);
    write_named(to, "\nstatic const uint8_t @_coverage[] = {");
    for (size_t i = 0; coverage && i < to->characters.count; i++) {
        mote_glyph glyph;
        mote_font_measure(to->font, characters[i], &glyph);
        mote_font_draw(to->font, characters[i], coverage);
        for (int at = 0; at < glyph.width * glyph.height; at++)
            mote_output_format(to->output, "%s%u,", at % BYTES_A_LINE ? "" : "\n", coverage[at]);
    }
    mote_output_text(to->output, "0};\n");
    mote_free(&to->allocator, coverage, most);
}

/* A table that ends at character 0. */
static void write_glyphs(const font_writer *to)
{
    const uint32_t *characters = to->characters.values.data;
    write_named(to, "\nstatic const struct @_glyph {\n"
                    "    uint32_t character;\n"
                    "    size_t start;\n"
                    "    mote_glyph glyph;\n"
                    "} @_glyphs[] = {\n");
    for (size_t i = 0, start = 0; i < to->characters.count; i++) {
        mote_glyph glyph;
        mote_font_measure(to->font, characters[i], &glyph);
        mote_phrase advance = {""};
        mote_say_number(&advance, (double)glyph.advance);
        mote_output_format(to->output, "    {%lu, %zu, {(float)%s, %d, %d, %d, %d, {0}}},\n",
                           (unsigned long)characters[i], start, advance.text, glyph.left, glyph.top,
                           glyph.width, glyph.height);
        start += (size_t)glyph.width * (size_t)glyph.height;
    }
    mote_output_text(to->output, "    {0}};\n");
}

static void write_kerning(const font_writer *to)
{
    const uint32_t *characters = to->characters.values.data;
    const mote_font_def *def = &to->font->def;
    write_named(to, "\nstatic float @_kern(uint32_t left, uint32_t right, void *context)\n"
                    "{\n"
                    "    (void)left, (void)right, (void)context;\n");
    for (size_t left = 0; left < to->characters.count; left++)
        for (size_t right = 0; right < to->characters.count; right++) {
            float pixels = def->kern(characters[left], characters[right], def->context);
            if (pixels == 0) continue;
            mote_phrase number = {""};
            mote_say_number(&number, (double)pixels);
            mote_output_format(to->output, "    if (left == %lu && right == %lu) return (float)%s;\n",
                               (unsigned long)characters[left], (unsigned long)characters[right], number.text);
        }
    mote_output_text(to->output, "    return 0;\n}\n");
}

static const char functions[] =
    "\nstatic const struct @_glyph *@_find(uint32_t character)\n"
    "{\n"
    "    const struct @_glyph *found = @_glyphs;\n"
    "    while (found->character && found->character != character) found++;\n"
    "    return found;\n"
    "}\n"
    "\nstatic bool @_measure(uint32_t character, mote_glyph *glyph, void *context)\n"
    "{\n"
    "    (void)context;\n"
    "    *glyph = @_find(character)->glyph;\n"
    "    return @_find(character)->character != 0;\n"
    "}\n"
    "\nstatic void @_draw(uint32_t character, const mote_glyph *glyph, uint8_t *coverage, void *context)\n"
    "{\n"
    "    (void)context;\n"
    "    memcpy(coverage, @_coverage + @_find(character)->start, (size_t)glyph->width * "
    "(size_t)glyph->height);\n"
    "}\n"
    "\nstatic mote_font *@(mote_allocator allocator, mote_error *error)\n"
    "{\n"
    "    mote_font_def def = mote_default_font_def();\n"
    "    def.measure = @_measure;\n"
    "    def.draw = @_draw;\n"
    "    def.kern = @_kern;\n"
    "    def.allocator = allocator;\n"
    "    return mote_font_create(&def, error);\n"
    "}\n";

void mote_write_font(mote_output *output, const char *name, const mote_part *parts, size_t count, size_t index)
{
    font_writer to = {.output = output, .font = parts[index].made, .allocator = mote_choose_allocator(NULL)};
    mote_say(&to.name, "%s_part_%zu", name, index);
    if (find_characters(&to, parts, count)) {
        write_coverage(&to);
        write_glyphs(&to);
        write_kerning(&to);
        write_named(&to, functions);
    }
    mote_unique_free(&to.characters, &to.allocator);
}
