#include "io/describe.h"

#include <stdlib.h>

static void run_out_of_memory(mote_output *output)
{
    if (output->error.code == MOTE_OK) mote_set_error(&output->error, MOTE_ERROR_MEMORY, "out of memory");
}

mote_output mote_start_output(mote_writer *write, void *context)
{
    mote_output output = {.write = write, .context = context};
    if (!write) mote_set_error(&output.error, MOTE_ERROR_INVALID, "the writer is NULL");
    return output;
}

static int write_piece(const char *text, size_t size, void *context)
{
    mote_output *output = context;
    if (output->error.code == MOTE_OK && size > 0 && !output->write(text, size, output->context))
        mote_set_error(&output->error, MOTE_ERROR_FILE, "the text could not be written");
    return output->error.code == MOTE_OK ? 0 : -1;
}

void mote_output_text(mote_output *output, const char *text)
{
    write_piece(text, strlen(text), output);
}

void mote_output_json(mote_output *output, json_t *json, size_t flags)
{
    if (!json || json_dump_callback(json, write_piece, output, DUMP_FLAGS | flags) != 0)
        run_out_of_memory(output);
    json_decref(json);
}

void mote_output_set(mote_output *output, json_t *object, const char *key, json_t *json)
{
    if ((key ? json_object_set_new(object, key, json) : json_array_append_new(object, json)) != 0)
        run_out_of_memory(output);
}

bool mote_finish_output(const mote_output *output, mote_error *error)
{
    if (error) *error = output->error;
    return output->error.code == MOTE_OK;
}

json_t *mote_json_number(double value)
{
    return value == (double)(json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *json_floats(const void *member, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, mote_json_number((double)((const float *)member)[i])) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

bool mote_has_default(const mote_row *field, const void *defaults)
{
    const void *member = (const char *)defaults + field->offset;
    if ((field->flags & FIELD_REQUIRED) || field->presence || field->needs) return false;
    switch (field->kind) {
    case KIND_BOOL:
    case KIND_INT:
    case KIND_FLOAT:
    case KIND_VECTOR:
    case KIND_COLOR:
    case KIND_COLOR_RANGE:
    case KIND_ENUM: return true;
    case KIND_DOUBLE:
    case KIND_RANGE: return *(const double *)member != MOTE_FOREVER;
    default: return false;
    }
}

json_t *mote_json_default(const mote_row *field, const void *defaults)
{
    const void *member = (const char *)defaults + field->offset;
    switch (field->kind) {
    case KIND_BOOL: return json_boolean(*(const bool *)member);
    case KIND_INT: return mote_json_number(mote_whole_at(field, member));
    case KIND_FLOAT: return mote_json_number((double)*(const float *)member);
    case KIND_DOUBLE: return mote_json_number(*(const double *)member);
    case KIND_VECTOR: return json_floats(member, field->size / sizeof(float));
    case KIND_RANGE: {
        const mote_range *range = member;
        if (range->min == range->max) return mote_json_number(range->min);
        return json_pack("[oo]", mote_json_number(range->min), mote_json_number(range->max));
    }
    case KIND_COLOR:
    case KIND_COLOR_RANGE: return json_floats(member, 4);
    case KIND_ENUM: return json_string(field->names[*(const int *)member]);
    default: return json_null();
    }
}

void *mote_new_defaults(mote_output *output, const mote_object *object)
{
    void *defaults = malloc(object->size);
    if (defaults)
        mote_init_object(object, defaults);
    else
        run_out_of_memory(output);
    return defaults;
}
