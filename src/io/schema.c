/* The format's table as a JSON Schema. In json_pack's formats, "o" takes over a value and fails on NULL, so
 * a lack of memory anywhere ends up in the output's error. */
#include "io/describe.h"

#include <stdlib.h>

static json_t *object_schema(mote_output *output, const mote_object *object, const void *defaults);

static json_t *number_schema(const char *type, mote_limits limits)
{
    return json_pack("{ss so so}", "type", type, "minimum", mote_json_number(limits.min), "maximum",
                     mote_json_number(limits.max));
}

static json_t *list_schema(json_t *items, size_t least, size_t most)
{
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", (int)least, "maxItems",
                     (int)most);
}

static json_t *either(json_t *one, json_t *other)
{
    return json_pack("{s[oo]}", "anyOf", one, other);
}

static json_t *color_schema(void)
{
    return either(json_pack("{ss ss}", "type", "string", "pattern", "^#([0-9a-fA-F]{2}){3,4}$"),
                  list_schema(number_schema("number", mote_unit_limits), 3, 4));
}

static json_t *curve_schema(json_t *value)
{
    json_t *key = list_schema(json_pack("[oo]", number_schema("number", mote_unit_limits), value), 2, 2);
    return list_schema(key, 0, MOTE_MAX_CURVE_KEYS);
}

static json_t *vector_schema(mote_output *output, const mote_field *field)
{
    size_t length = field->size / sizeof(float);
    json_t *schema = list_schema(number_schema("number", field->limits),
                                 field->flags & FIELD_LAST_OPTIONAL ? length - 1 : length, length);
    if (field->flags & FIELD_NOT_ZERO)
        mote_output_set(output, schema, "contains", json_pack("{s{si}}", "not", "const", 0));
    return schema;
}

static json_t *array_schema(const mote_field *field)
{
    json_t *item = number_schema(field->flags & FIELD_INDICES ? "integer" : "number", field->limits);
    return list_schema(field->width == 1 ? item : list_schema(item, field->width, field->width), 0,
                       field->longest);
}

/* The names that have a bit in `mask`, or all for 0. */
static json_t *enum_schema(mote_output *output, const mote_field *field, uint32_t mask)
{
    json_t *names = json_array();
    for (size_t i = 0; field->names[i]; i++)
        if (!mask || (mask >> i & 1)) mote_output_set(output, names, NULL, json_string(field->names[i]));
    return json_pack("{so}", "enum", names);
}

static json_t *name_schema(void)
{
    return json_pack("{ss si}", "type", "string", "minLength", 1);
}

/* The title tells an editor to offer files. */
static json_t *path_schema(mote_output *output)
{
    json_t *schema = name_schema();
    mote_output_set(output, schema, "title", json_string("path"));
    return schema;
}

static json_t *texture_schema(mote_output *output)
{
    json_t *schema = name_schema(), *examples = json_array();
    for (size_t i = 0; mote_texture_builtin_name(i); i++)
        mote_output_set(output, examples, NULL, json_pack("s+", "builtin:", mote_texture_builtin_name(i)));
    mote_output_set(output, schema, "examples", examples);
    return schema;
}

static json_t *item_schema(mote_output *output, const mote_object *object)
{
    void *defaults = mote_new_defaults(output, object);
    json_t *schema = defaults ? object_schema(output, object, defaults) : NULL;
    free(defaults);
    return schema;
}

static json_t *value_schema(mote_output *output, const mote_field *field, const void *member)
{
    switch (mote_kind_in_file(field)) {
    case KIND_BOOL: return json_pack("{ss}", "type", "boolean");
    case KIND_INT: return number_schema("integer", field->limits);
    case KIND_FLOAT:
    case KIND_DOUBLE: return number_schema("number", field->limits);
    case KIND_VECTOR: return vector_schema(output, field);
    case KIND_RANGE:
        return either(number_schema("number", field->limits),
                      list_schema(number_schema("number", field->limits), 2, 2));
    case KIND_COLOR: return color_schema();
    case KIND_COLOR_RANGE:
        return either(color_schema(), object_schema(output, &mote_format_color_range, member));
    case KIND_CURVE: return curve_schema(number_schema("number", field->limits));
    case KIND_COLOR_CURVE: return curve_schema(color_schema());
    case KIND_ENUM: return enum_schema(output, field, 0);
    case KIND_STRING:
        return field->flags & FIELD_REQUIRED ? name_schema() : json_pack("{ss}", "type", "string");
    case KIND_TEXTURE: return texture_schema(output);
    case KIND_FONT:
    case KIND_EFFECT: return path_schema(output);
    case KIND_ARRAY: return array_schema(field);
    case KIND_OBJECT:
        return field->object->init ? item_schema(output, field->object)
                                   : object_schema(output, field->object, member);
    case KIND_LIST: return list_schema(item_schema(output, field->object), 0, (size_t)field->limits.max);
    }
    return NULL;
}

static json_t *field_schema(mote_output *output, const mote_field *field, const void *defaults)
{
    json_t *schema = value_schema(output, field, (const char *)defaults + field->offset);
    mote_output_set(output, schema, "description",
                    field->unit ? json_pack("s+++", field->help, " (", field->unit, ")")
                                : json_string(field->help));
    if (mote_has_default(field, defaults))
        mote_output_set(output, schema, "default", mote_json_default(field, defaults));
    return schema;
}

static json_t *has_key(const char *key)
{
    return json_pack("{s[s]}", "required", key);
}

static json_t *rule(json_t *condition, json_t *consequence)
{
    return json_pack("{so so}", "if", condition, "then", consequence);
}

/* Holds for an object whose "type", given or not, is one that the key applies to. */
static json_t *type_schema(mote_output *output, const mote_object *object, const mote_field *field,
                           const void *defaults)
{
    const mote_field *type = mote_type_field(object);
    json_t *schema = json_pack("{s{so}}", "properties", type->key, enum_schema(output, type, field->only));
    if (!mote_field_applies(object, field, defaults))
        mote_output_set(output, schema, "required", json_pack("[s]", type->key));
    return schema;
}

static void add_rules(mote_output *output, json_t *rules, const mote_object *object, const mote_field *field,
                      const void *defaults)
{
    if (field->only)
        mote_output_set(output, rules, NULL,
                        rule(has_key(field->key), type_schema(output, object, field, defaults)));
    if (field->only && (field->flags & FIELD_REQUIRED))
        mote_output_set(output, rules, NULL,
                        rule(type_schema(output, object, field, defaults), has_key(field->key)));
    if (field->needs) mote_output_set(output, rules, NULL, rule(has_key(field->key), has_key(field->needs)));
    for (size_t i = 0; i < COUNT_OF(field->excludes) && field->excludes[i]; i++)
        mote_output_set(output, rules, NULL,
                        json_pack("{s{s[ss]}}", "not", "required", field->key, field->excludes[i]));
}

static json_t *object_schema(mote_output *output, const mote_object *object, const void *defaults)
{
    json_t *properties = json_object(), *required = json_array(), *rules = json_array();
    for (const mote_field *field = object->fields; field < object->fields + object->field_count; field++) {
        mote_output_set(output, properties, field->key, field_schema(output, field, defaults));
        if (!field->only && (field->flags & FIELD_REQUIRED))
            mote_output_set(output, required, NULL, json_string(field->key));
        add_rules(output, rules, object, field, defaults);
    }
    json_t *schema = json_object();
    if (object == &mote_format_file)
        mote_output_set(output, schema, "$schema", json_string("http://json-schema.org/draft-07/schema#"));
    mote_output_set(output, schema, "title", json_string(object->name));
    mote_output_set(output, schema, "description", json_string(object->help));
    mote_output_set(output, schema, "type", json_string("object"));
    mote_output_set(output, schema, "properties", properties);
    mote_output_set(output, schema, "additionalProperties", json_false());
    if (json_array_size(required)) mote_output_set(output, schema, "required", json_incref(required));
    if (json_array_size(rules)) mote_output_set(output, schema, "allOf", json_incref(rules));
    json_decref(required);
    json_decref(rules);
    return schema;
}

bool mote_write_schema(mote_writer *write, void *context, mote_error *error)
{
    mote_output output = mote_start_output(write, context);
    mote_output_json(&output, item_schema(&output, &mote_format_file), JSON_INDENT(2));
    mote_output_text(&output, "\n");
    return mote_finish_output(&output, error);
}
