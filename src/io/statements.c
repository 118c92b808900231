#include "io/statements.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct scribe {
    mote_output *output;
    const mote_part *parts; /* NULL while it only declares the lists */
} scribe;

/* A struct, with what it holds before the statements. */
typedef struct place {
    const char *value, *start;
    mote_phrase prefix; /* before a member's name, as in "lists->emitters[0].look." */
    mote_phrase label;  /* before the name of a list in it, as in "emitters_0_" */
} place;

void mote_output_format(mote_output *output, const char *format, ...)
{
    char text[2 * sizeof(mote_phrase)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mote_output_text(output, text);
}

void mote_output_literal(mote_output *output, const char *text)
{
    mote_output_text(output, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        /* A question mark could start a trigraph. */
        if (*c < ' ' || *c > '~' || strchr("\"\\?", *c))
            mote_output_format(output, "\\%03o", *c);
        else
            mote_output_format(output, "%c", *c);
    }
    mote_output_text(output, "\"");
}

/* A constant with exactly this value. */
static void write_number(mote_output *output, double value)
{
    mote_phrase digits = {""};
    mote_say_number(&digits, value);
    /* For a value that a float holds, those are the float's digits. */
    bool is_float = (double)(float)value == value, is_whole = !strpbrk(digits.text, ".e");
    mote_output_text(output, value == MOTE_FOREVER ? "MOTE_FOREVER" : digits.text);
    if (value == MOTE_FOREVER) return;
    if (is_whole) mote_output_text(output, ".0");
    if (is_float) mote_output_text(output, "f");
}

static void write_floats(mote_output *output, const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0) mote_output_text(output, ", ");
        write_number(output, (double)((const float *)floats)[i]);
    }
}

static void write_item(mote_output *output, const mote_field *field, const void *item)
{
    if (field->flags & FIELD_INDICES) {
        for (size_t i = 0; i < field->width; i++)
            mote_output_format(output, "%s%lu", i ? ", " : "", (unsigned long)((const uint32_t *)item)[i]);
    } else if (field->kind == KIND_ARRAY) {
        write_floats(output, item, field->width);
    } else {
        bool color = field->kind == KIND_COLOR_CURVE;
        mote_output_text(output, "{");
        write_floats(output, item, 1);
        mote_output_text(output, color ? ", {" : ", ");
        write_floats(output, (const float *)item + 1, color ? 4 : 1);
        mote_output_text(output, color ? "}}" : "}");
    }
}

/* An array or a curve, whose items hold no pointer and have no defaults. */
static void write_table(mote_output *output, const mote_field *field, const char *prefix, mote_span span)
{
    const char *type = field->kind == KIND_CURVE         ? "mote_key"
                       : field->kind == KIND_COLOR_CURVE ? "mote_color_key"
                       : field->flags & FIELD_INDICES    ? "uint32_t"
                                                         : "float";
    mote_output_format(output, "    {\n        static const %s items[] = {\n", type);
    for (size_t i = 0; i < span.count; i++) {
        mote_output_text(output, "            ");
        write_item(output, field, (const char *)span.items + i * mote_item_size(field));
        mote_output_text(output, ",\n");
    }
    mote_output_format(output, "        };\n        %s%s", prefix, field->member);
    if (field->kind == KIND_ARRAY)
        mote_output_format(output, " = (const void *)items;\n        %s%s", prefix, field->count_member);
    else
        mote_output_format(output, ".keys = items;\n        %s%s.count", prefix, field->member);
    mote_output_format(output, " = %zu;\n    }\n", span.count);
}

static size_t index_of_part(const mote_part *parts, const void *made)
{
    size_t index = 0;
    while (parts[index].made != made) index++;
    return index;
}

/* What follows the equals sign. */
static void write_value(const scribe *writer, const mote_field *field, const void *member)
{
    mote_output *output = writer->output;
    switch (field->kind) {
    case KIND_BOOL: mote_output_text(output, *(const bool *)member ? "true" : "false"); break;
    case KIND_INT: mote_output_format(output, "%.0f", mote_whole_at(field, member)); break;
    case KIND_FLOAT: write_floats(output, member, 1); break;
    case KIND_DOUBLE: write_number(output, *(const double *)member); break;
    case KIND_STRING: mote_output_literal(output, *(const char *const *)member); break;
    case KIND_ENUM:
        mote_output_format(output, "%d /* %s */", *(const int *)member, field->names[*(const int *)member]);
        break;
    case KIND_RANGE:
        mote_output_text(output, "(mote_range){");
        write_number(output, ((const mote_range *)member)->min);
        mote_output_text(output, ", ");
        write_number(output, ((const mote_range *)member)->max);
        mote_output_text(output, "}");
        break;
    default: {
        const void *made;
        memcpy(&made, member, sizeof made);
        mote_output_format(output, "parts[%zu]", index_of_part(writer->parts, made));
    }
    }
}

static mote_span span_at(const void *member)
{
    mote_span span;
    memcpy(&span, member, sizeof span);
    return span;
}

static void write_member(const scribe *writer, const mote_field *field, const char *prefix, const void *member)
{
    mote_output *output = writer->output;
    switch (field->kind) {
    case KIND_CURVE:
    case KIND_COLOR_CURVE:
    case KIND_ARRAY: write_table(output, field, prefix, span_at(member)); break;
    case KIND_VECTOR:
    case KIND_COLOR:
    case KIND_COLOR_RANGE:
        mote_output_format(output, "    SET_FLOATS(%s%s, ", prefix, field->member);
        write_floats(output, member, field->size / sizeof(float));
        mote_output_text(output, ");\n");
        break;
    default:
        mote_output_format(output, "    %s%s = ", prefix, field->member);
        write_value(writer, field, member);
        mote_output_text(output, ";\n");
    }
}

static void write_field(const scribe *writer, const mote_field *field, const place *owner);

static void write_fields(const scribe *writer, const mote_object *object, const place *at)
{
    for (size_t i = 0; i < object->field_count; i++) write_field(writer, &object->fields[i], at);
}

static void write_list(const scribe *writer, const mote_field *field, const place *owner)
{
    mote_output *output = writer->output;
    const mote_object *object = field->object;
    const mote_span span = span_at(owner->value + field->offset);
    char *start = mote_new_defaults(output, object);
    if (!start) return;
    if (!object->init_call) memset(start, 0, object->size);
    mote_phrase name = owner->label;
    mote_say(&name, "%s", field->key);
    if (writer->parts)
        mote_output_format(output, "    %s%s = lists->%s;\n    %s%s = %zu;\n", owner->prefix.text,
                           field->member, name.text, owner->prefix.text, field->count_member, span.count);
    else
        mote_output_format(output, "        %s %s[%zu];\n", object->type, name.text, span.count);

    for (size_t i = 0; i < span.count; i++) {
        place item = {.value = (const char *)span.items + i * object->size, .start = start};
        mote_say(&item.prefix, "lists->%s[%zu].", name.text, i);
        mote_say(&item.label, "%s_%zu_", name.text, i);
        if (writer->parts && object->init_call)
            mote_output_format(output, "    lists->%s[%zu] = %s;\n", name.text, i, object->init_call);
        write_fields(writer, object, &item);
    }
    free(start);
}

static void write_field(const scribe *writer, const mote_field *field, const place *owner)
{
    const char *member = owner->value + field->offset, *start = owner->start + field->offset;
    if (writer->parts && field->presence && *(const bool *)(owner->value + field->presence - 1))
        mote_output_format(writer->output, "    %s%s = true;\n", owner->prefix.text, field->presence_member);
    if ((field->flags & FIELD_SHORTHAND) || memcmp(member, start, field->size) == 0) return;

    if (field->kind == KIND_LIST) {
        write_list(writer, field, owner);
    } else if (field->kind == KIND_OBJECT) {
        place inner = {member, start, owner->prefix, owner->label};
        mote_say(&inner.prefix, "%s.", field->member);
        mote_say(&inner.label, "%s_", field->key);
        write_fields(writer, field->object, &inner);
    } else if (writer->parts) {
        write_member(writer, field, owner->prefix.text, member);
    }
}

static void write_def(const scribe *writer, const mote_effect_file *file)
{
    mote_effect_file start;
    mote_init_object(&mote_format_file, &start);
    const place root = {.value = (const char *)file, .start = (const char *)&start};
    for (size_t i = 0; i < mote_format_file.field_count; i++) {
        const mote_field *field = &mote_format_file.fields[i];
        /* The file's other keys are for people and tools. */
        if (strncmp(field->member, "def.", 4) == 0) write_field(writer, field, &root);
    }
}

void mote_write_statements(mote_output *output, const mote_part *parts, size_t index)
{
    write_def(&(scribe){output, parts}, parts[index].file);
}

void mote_declare_lists(mote_output *output, const mote_effect_file *file)
{
    write_def(&(scribe){output, NULL}, file);
}
