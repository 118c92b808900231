/* The format's table as Markdown. */
#include "io/reference.h"

#include "io/describe.h"
#include "io/words.h"

#include <stdlib.h>

static void write_value(mote_output *output, const mote_row *field)
{
    mote_phrase value = {""};
    if (field->kind == KIND_LIST) mote_say(&value, "a list of up to %.0f: ", field->limits.max);
    if (field->object)
        mote_say(&value, "[%s](#%s)", field->object->name, field->object->name);
    else if (field->kind == KIND_ENUM)
        mote_say_names(&value, field, 0, "`");
    else
        mote_say_expected(&value, field);
    if (field->kind == KIND_ARRAY) mote_say(&value, ", up to %zu of them", field->longest);
    if (field->unit) mote_say(&value, " (%s)", field->unit);
    mote_output_text(output, value.text);
}

static void write_default(mote_output *output, const mote_row *field, const void *defaults)
{
    if (mote_has_default(field, defaults)) {
        mote_output_text(output, "`");
        mote_output_json(output, mote_json_default(field, defaults), 0);
        mote_output_text(output, "`");
    } else if (field->flags & (FIELD_REQUIRED | FIELD_FOREVER)) {
        mote_output_text(output, field->flags & FIELD_REQUIRED ? "required" : "for ever");
    }
}

static void write_meaning(mote_output *output, const mote_object *object, const mote_row *field)
{
    mote_phrase rules = {""};
    if (field->only) {
        mote_say(&rules, " Only for ");
        mote_say_names(&rules, mote_type_field(object), field->only, "`");
        mote_say(&rules, ".");
    }
    if (field->needs) mote_say(&rules, " Needs `%s`.", field->needs);
    for (size_t i = 0; i < COUNT_OF(field->excludes) && field->excludes[i]; i++)
        mote_say(&rules, "%s`%s`", i ? " or " : " Not with ", field->excludes[i]);
    if (field->excludes[0]) mote_say(&rules, ".");
    mote_output_text(output, field->help);
    mote_output_text(output, rules.text);
}

/* The first row, depth first, that holds a `wanted`. An object that several rows hold is written under that
 * one. */
static const mote_row *first_holder(const mote_object *object, const mote_object *wanted)
{
    for (const mote_row *field = object->fields; field < object->fields + object->field_count; field++) {
        if (field->object == wanted) return field;
        const mote_row *inner = field->object ? first_holder(field->object, wanted) : NULL;
        if (inner) return inner;
    }
    return NULL;
}

/* `defaults` is NULL for an object that has its own, as the file and a list's item do. */
static void write_object(mote_output *output, const mote_object *object, const char *defaults)
{
    char *own = defaults ? NULL : mote_new_defaults(output, object);
    if (!defaults) defaults = own;
    if (!defaults) return;
    mote_phrase head = {""};
    mote_say(&head, "%s### %s\n\n%s\n\n| key | value | default | meaning |\n| --- | --- | --- | --- |\n",
             object == &mote_format_file ? "" : "\n", object->name, object->help);
    mote_output_text(output, head.text);
    const mote_row *end = object->fields + object->field_count;
    for (const mote_row *field = object->fields; field < end; field++) {
        mote_output_text(output, "| `");
        mote_output_text(output, field->key);
        mote_output_text(output, "` | ");
        write_value(output, field);
        mote_output_text(output, " | ");
        write_default(output, field, defaults);
        mote_output_text(output, " | ");
        write_meaning(output, object, field);
        mote_output_text(output, " |\n");
    }
    for (const mote_row *field = object->fields; field < end; field++)
        if (field->object && first_holder(&mote_format_file, field->object) == field)
            write_object(output, field->object,
                         field->kind == KIND_LIST || field->object->init ? NULL : defaults + field->offset);
    free(own);
}

bool mote_write_reference(mote_writer *write, void *context, mote_error *error)
{
    mote_output output = mote_start_output(write, context);
    write_object(&output, &mote_format_file, NULL);
    return mote_finish_output(&output, error);
}
