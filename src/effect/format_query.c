/* Looking things up in the format's tables, and putting them into words. */
#include "effect/format.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const mote_row *mote_find_field(const mote_object *object, const char *key)
{
    for (size_t i = 0; i < object->field_count; i++)
        if (strcmp(object->fields[i].key, key) == 0) return &object->fields[i];
    return NULL;
}

const mote_row *mote_type_field(const mote_object *object)
{
    return mote_find_field(object, object->type_key ? object->type_key : "type");
}

bool mote_field_applies(const mote_object *object, const mote_row *field, const void *value)
{
    if (!field->only) return true;
    uint32_t type;
    memcpy(&type, (const char *)value + mote_type_field(object)->offset, sizeof type);
    return type < 32 && (field->only >> type & 1);
}

mote_kind mote_kind_in_file(const mote_row *field)
{
    return field->flags & FIELD_DRAWN ? KIND_RANGE : field->kind;
}

size_t mote_name_count(const mote_row *field)
{
    size_t count = 0;
    while (field->names[count]) count++;
    return count;
}

double mote_whole_at(const mote_row *field, const void *member)
{
    return field->limits.max > INT32_MAX ? (double)*(const uint32_t *)member : (double)*(const int *)member;
}

size_t mote_longest(const mote_row *field)
{
    if (field->kind == KIND_CURVE || field->kind == KIND_COLOR_CURVE) return MOTE_MAX_CURVE_KEYS;
    return field->kind == KIND_LIST ? (size_t)field->limits.max : field->longest;
}

size_t mote_item_size(const mote_row *field)
{
    if (field->object) return field->object->size;
    if (field->kind == KIND_ARRAY) return field->width * sizeof(float);
    return field->kind == KIND_CURVE ? sizeof(mote_key) : sizeof(mote_color_key);
}

void mote_init_object(const mote_object *object, void *value)
{
    memset(value, 0, object->size);
    if (object->init) object->init(value);
}

void mote_say(mote_phrase *phrase, const char *format, ...)
{
    size_t start = strlen(phrase->text), room = sizeof phrase->text - start;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(phrase->text + start, room, format, arguments);
    va_end(arguments);
    if (length < (int)room) return;
    size_t cut = sizeof phrase->text - 2;
    while (cut > start && (phrase->text[cut] & 0xc0) == 0x80) cut--;
    phrase->text[cut] = '\0';
}

void mote_say_text(mote_phrase *phrase, const char *text, size_t most)
{
    for (size_t i = 0; text[i]; i++) {
        unsigned char c = (unsigned char)text[i];
        if (i >= most && (c & 0xc0) != 0x80) {
            mote_say(phrase, "...");
            return;
        }
        if (c < ' ' || c == 0x7f)
            mote_say(phrase, "\\u%04x", c);
        else
            mote_say(phrase, "%c", c);
    }
}

void mote_say_number(mote_phrase *phrase, double value)
{
    if (!isfinite(value)) {
        mote_say(phrase, "%s", isnan(value) ? "NaN" : value < 0 ? "-infinity" : "infinity");
        return;
    }
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        mote_say(phrase, "%.0f", value);
        return;
    }
    bool single = fabs(value) <= (double)FLT_MAX && (double)(float)value == value;
    char digits[40];
    for (int precision = 1; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, value);
        if ((single ? (double)strtof(digits, NULL) : strtod(digits, NULL)) == value) break;
    }
    /* Whatever is not part of the number is the locale's decimal mark. */
    size_t whole = strspn(digits, "+-0123456789e");
    const char *fraction = digits + whole + strcspn(digits + whole, "0123456789");
    mote_say(phrase, "%.*s%s%s", (int)whole, digits, *fraction ? "." : "", fraction);
}

void mote_say_names(mote_phrase *phrase, const mote_row *field, uint32_t mask, const char *quote)
{
    size_t left = mask ? count_bits(mask) : mote_name_count(field);
    for (size_t i = 0; left > 0; i++) {
        if (mask && !(mask >> i & 1)) continue;
        left--;
        mote_say(phrase, "%s%s%s%s", quote, field->names[i], quote, left > 1 ? ", " : left ? " or " : "");
    }
}

void mote_say_limits(mote_phrase *phrase, mote_limits limits)
{
    mote_say(phrase, " from ");
    mote_say_number(phrase, limits.min);
    mote_say(phrase, " to ");
    mote_say_number(phrase, limits.max);
}

void mote_say_path(mote_phrase *phrase, const mote_path *path)
{
    if (!path) return;
    mote_say_path(phrase, path->parent);
    if (path->key)
        mote_say(phrase, "%s%s", phrase->text[0] ? "." : "", path->key);
    else
        mote_say(phrase, "[%zu]", path->index);
}

void mote_set_error_at(mote_error *error, mote_error_code code, const mote_path *path, const char *format, ...)
{
    if (!error) return;
    mote_phrase place = {""};
    mote_say_path(&place, path);
    char cause[2 * sizeof error->message]; /* with room to spare, so that mote_set_error does the cutting */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    mote_set_error(error, code, "%s%s%s", place.text, place.text[0] ? ": " : "", cause);
}
