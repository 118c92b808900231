#include "io/pack.h"

#include <stdio.h>

void append_bytes(text *to, const void *data, size_t size)
{
    if (!to->data || to->size + size >= to->capacity) {
        to->capacity = 2 * (to->size + size + 1);
        to->data = realloc(to->data, to->capacity);
        require(to->data);
    }
    memcpy(to->data + to->size, data, size);
    to->size += size;
    to->data[to->size] = '\0';
}

void append(text *to, const char *format, ...)
{
    char piece[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    require(length >= 0 && length < (int)sizeof piece);
    for (char *quote = strchr(piece, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    append_bytes(to, piece, (size_t)length);
}

void append_list(text *to, const char *item, size_t count)
{
    text next = {0};
    append(&next, ",%s", item);
    for (size_t i = 0; i < count; i++) append_bytes(to, next.data + !i, next.size - !i);
    free(next.data);
}

bool collect(const char *piece, size_t size, void *context)
{
    append_bytes(context, piece, size);
    return true;
}

text read_source_file(const char *path)
{
    char piece[4096];
    snprintf(piece, sizeof piece, "%s/%s", SOURCE_DIR, path);
    FILE *file = fopen(piece, "rb");
    require(file);
    text bytes = {0};
    do append_bytes(&bytes, piece, fread(piece, 1, sizeof piece, file));
    while (!feof(file) && !ferror(file));
    fclose(file);
    return bytes;
}

text one_pixel_image(int side, int red)
{
    enum { TYPE = 2, WIDTH = 12, HEIGHT = 14, BITS = 16, RED = 20, TRUE_COLOR = 2 };
    uint8_t file[RED + 1] = {[TYPE] = TRUE_COLOR, [BITS] = 24, [RED] = (uint8_t)red};
    file[WIDTH] = file[HEIGHT] = (uint8_t)side;
    file[WIDTH + 1] = file[HEIGHT + 1] = (uint8_t)(side >> 8);
    text bytes = {0};
    append_bytes(&bytes, file, sizeof file);
    return bytes;
}

void pack_bytes(pack *files, const char *path, text bytes)
{
    files->files = realloc(files->files, (files->count + 1) * sizeof *files->files);
    require(files->files);
    /* With no slack, so that a sanitizer sees a read past the end. */
    bytes.data = realloc(bytes.data, bytes.size ? bytes.size : 1);
    packed_file added = {.bytes = bytes};
    append(&added.path, "%s", path);
    files->files[files->count++] = added;
}

void pack_json(pack *files, const char *path, const char *json)
{
    text bytes = {0};
    append(&bytes, "%s", json);
    pack_bytes(files, path, bytes);
}

static const void *open_packed(const char *path, size_t *size, void *context)
{
    pack *files = context;
    for (packed_file *file = files->files; file < files->files + files->count; file++) {
        if (strcmp(file->path.data, path) != 0) continue;
        file->opens++;
        *size = file->bytes.size;
        return file->bytes.data;
    }
    return NULL;
}

static void close_packed(const void *data, size_t size, void *context)
{
    pack *files = context;
    for (packed_file *file = files->files; file < files->files + files->count; file++)
        file->closes += file->bytes.data == data && file->bytes.size == size;
}

mote_load_def pack_def(pack *files, const char *path)
{
    mote_load_def def = mote_default_load_def();
    def.path = path;
    def.files = (mote_files){open_packed, close_packed, files};
    def.allocator = ledger_allocator(&files->book);
    return def;
}

void close_pack(pack *files)
{
    assert_int_equal(files->book.bytes, 0);
    for (size_t i = 0; i < files->count; i++) {
        assert_int_equal(files->files[i].closes, files->files[i].opens);
        free(files->files[i].path.data);
        free(files->files[i].bytes.data);
    }
    free(files->files);
    *files = (pack){0};
}

mote_effect *load_pack(pack *files)
{
    mote_load_def def = pack_def(files, files->files[0].path.data);
    mote_error error = {MOTE_ERROR_STALE, "left from an earlier call"};
    mote_effect *effect = mote_effect_load_with(&def, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(error.code, MOTE_OK);
    require(effect);
    return effect;
}

void assert_pack_refused(pack *files, mote_error_code code, const char *part)
{
    mote_load_def def = pack_def(files, files->files[0].path.data);
    mote_error error;
    mote_effect *effect = mote_effect_load_with(&def, &error);
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
    assert_null(effect);
    close_pack(files);
}

void assert_refused(const char *json, mote_error_code code, const char *part)
{
    pack files = {0};
    pack_json(&files, "a.json", json);
    assert_pack_refused(&files, code, part);
}

int red_of(const mote_effect *effect, size_t texture)
{
    mote_image image = mote_texture_level(mote_effect_texture(effect, texture), 0);
    require(image.rgba);
    return image.rgba[0];
}
