/* Hashes an effect's definition, names and textures into its mote_identity. */

#include "effect/effect.h"
#include "format/table.h"
#include "texture/texture.h"

/* Items past this count add only the list's length to the hash. */
enum { MAX_HASHED_ITEMS = 1024 };

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static uint64_t hash_word(uint64_t hash, uint64_t word)
{
    return hash_bytes(hash, &word, sizeof word);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

static uint64_t hash_object(const mote_object *object, const char *value, const char *defaults);

static uint64_t hash_span(const mote_row *row, mote_span span)
{
    const size_t count = min_size(span.count, MAX_HASHED_ITEMS), stride = mote_item_size(row);
    uint64_t hash = hash_word(0, span.count);
    if (row->kind != KIND_LIST) return hash_bytes(hash, span.items, count * stride);
    mote_any_item defaults;
    mote_init_object(row->object, &defaults);
    for (size_t i = 0; i < count; i++)
        hash = hash_word(
            hash, hash_object(row->object, (const char *)span.items + i * stride, (const char *)&defaults));
    return hash;
}

/* Returns 0 for the default value. */
static uint64_t hash_member(const mote_row *row, const char *member, const char *usual)
{
    const void *pointer;
    switch (row->kind) {
    case KIND_TEXTURE:
    case KIND_MESH:
    case KIND_FONT: return 0;
    case KIND_OBJECT: return hash_object(row->object, member, usual);
    case KIND_STRING:
    case KIND_EFFECT:
        memcpy(&pointer, member, sizeof pointer);
        if (!pointer) return 0;
        return row->kind == KIND_STRING ? hash_text(0, pointer)
                                        : ((const mote_effect *)pointer)->identity.definition;
    case KIND_CURVE:
    case KIND_COLOR_CURVE:
    case KIND_ARRAY:
    case KIND_LIST: return span_at(member).count ? hash_span(row, span_at(member)) : 0;
    default: return memcmp(member, usual, row->size) == 0 ? 0 : hash_bytes(1, member, row->size);
    }
}

/* A sum, so that the order of the table's rows does not matter. */
static uint64_t hash_object(const mote_object *object, const char *value, const char *defaults)
{
    uint64_t sum = 0;
    for (const mote_row *row = object->rows; row < object->rows + object->row_count; row++) {
        uint64_t hash = hash_member(row, value + row->offset, defaults + row->offset);
        if (row->presence) hash += (uint64_t)value[row->presence - 1];
        if (hash) sum += hash_text(hash_word(0, hash), row->key);
    }
    return sum;
}

/* Hashes a small mip level, which is fast. That would paint a built-in texture, so its id stands in. */
static uint64_t hash_texture(uint64_t hash, const mote_texture *texture)
{
    if (mote_texture_host_name(texture)) return hash_text(hash, mote_texture_host_name(texture));
    if (texture->painter.paint) return hash_word(hash, texture->id);
    const int levels = mote_texture_level_count(texture);
    const mote_image image = mote_texture_level(texture, levels > 4 ? levels - 4 : 0);
    return hash_bytes(hash, image.rgba, (size_t)image.width * (size_t)image.height * 4);
}

mote_identity mote_identify(const mote_effect *effect, const mote_effect_def *def)
{
    mote_effect_file file, defaults;
    mote_init_object(&mote_format_file, &defaults);
    file = defaults;
    file.def = *def;
    mote_identity identity = {.definition =
                                  hash_object(&mote_format_file, (const char *)&file, (const char *)&defaults)};

    const char *label = def->name ? def->name : "";
    identity.names = hash_text(1, label);
    for (size_t i = 0; i < effect->emitter_count; i++) {
        const char *name = effect->emitters[i].compiled->def.name;
        identity.names = hash_text(identity.names, name);
        if (!label[0]) label = name;
    }
    if (!label[0]) identity.names = 0;
    size_t length = min_size(strlen(label), sizeof identity.label - 1);
    while (length > 0 && (label[length] & 0xc0) == 0x80) length--; /* not inside a UTF-8 character */
    memcpy(identity.label, label, length);

    for (size_t i = 0; i < effect->textures.count; i++)
        identity.textures = hash_texture(identity.textures, effect_texture(effect, i));
    return identity;
}
