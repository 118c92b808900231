#include "io/words.h"

/* The limit that every number has goes without saying. */
static void say_own_limits(mote_phrase *phrase, mote_limits limits)
{
    if (limits.max < MOTE_MAX_VALUE) {
        mote_say_limits(phrase, limits);
    } else if (limits.min > -MOTE_MAX_VALUE) {
        mote_say(phrase, " from ");
        mote_say_number(phrase, limits.min);
        mote_say(phrase, " up");
    }
}

void mote_say_expected(mote_phrase *phrase, const mote_field *field)
{
    static const char *const kinds[] = {
        [KIND_BOOL] = "true or false",
        [KIND_INT] = "a whole number",
        [KIND_FLOAT] = "a number",
        [KIND_DOUBLE] = "a number",
        [KIND_RANGE] = "a number or [min, max]",
        [KIND_COLOR] = "a colour",
        [KIND_COLOR_RANGE] = "a colour or {\"min\": colour, \"max\": colour}",
        [KIND_CURVE] = "a list of [t, number]",
        [KIND_COLOR_CURVE] = "a list of [t, colour]",
        [KIND_STRING] = "a string",
        [KIND_TEXTURE] = "a texture's path or name",
        [KIND_FONT] = "a font file's path",
        [KIND_EFFECT] = "an effect file's path",
        [KIND_OBJECT] = "an object",
        [KIND_LIST] = "a list of objects",
    };
    size_t length = field->size / sizeof(float);
    if (field->kind == KIND_ENUM)
        mote_say_names(phrase, field, 0, "\"");
    else if (field->kind == KIND_ARRAY)
        mote_say(phrase, "a list of %s",
                 field->width == 1              ? "numbers"
                 : field->flags & FIELD_INDICES ? "[a, b, c]"
                                                : "[x, y, z]");
    else if (field->kind != KIND_VECTOR)
        mote_say(phrase, "%s", kinds[mote_kind_in_file(field)]);
    else if (field->flags & FIELD_LAST_OPTIONAL)
        mote_say(phrase, "a list of %zu or %zu numbers", length - 1, length);
    else
        mote_say(phrase, "a list of %zu numbers", length);
    if (field->kind != KIND_LIST && field->limits.min < field->limits.max)
        say_own_limits(phrase, field->limits);
}

void mote_say_key_help(mote_phrase *phrase, const char *key, const mote_object *object,
                       const mote_object *outer)
{
    size_t homes = 0;
    mote_guess guess = {.wrong = key};
    for (const mote_field *field = object->fields; field < object->fields + object->field_count; field++) {
        mote_consider(&guess, field->key);
        if (field->object && mote_find_field(field->object, key))
            mote_say(phrase, "%s \"%s\"", homes++ ? " or" : "; it belongs inside", field->key);
    }
    if (outer && mote_find_field(outer, key))
        mote_say(phrase, "%s one level up, in the %s", homes++ ? ", or" : "; it belongs", outer->name);
    if (homes) return;
    mote_say_guess(phrase, &guess);
    for (size_t i = 0; !guess.nearest && i < object->field_count; i++)
        mote_say(phrase, "%s%s", i ? ", " : "; the keys here are ", object->fields[i].key);
}
