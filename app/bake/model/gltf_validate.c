/* Checks a glTF file's real numbers once, so that its readers need not. */
#include "bake/model/gltf_file.h"

#include "cli/common.h"

enum { SCALAR = 0, ANY_LENGTH = -1 };

/* The real numbers that Mote reads, by the key of the object or the list that holds them. */
static const struct {
    const char *owner, *key;
    int length;
} number_keys[] = {{"nodes", "translation", 3},
                   {"nodes", "rotation", 4},
                   {"nodes", "scale", 3},
                   {"nodes", "matrix", 16},
                   {"nodes", "weights", ANY_LENGTH},
                   {"meshes", "weights", ANY_LENGTH},
                   {"materials", "alphaCutoff", SCALAR},
                   {"materials", "emissiveFactor", 3},
                   {"pbrMetallicRoughness", "baseColorFactor", 4},
                   {"KHR_materials_pbrSpecularGlossiness", "diffuseFactor", 4},
                   {"KHR_texture_transform", "offset", 2},
                   {"KHR_texture_transform", "scale", 2},
                   {"KHR_texture_transform", "rotation", SCALAR}};

static bool holds_numbers(const json_t *value, int length)
{
    if (length == SCALAR) return json_is_number(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_number(json_array_get(value, i))) return false;
    return json_is_array(value) && (length == ANY_LENGTH || json_array_size(value) == (size_t)length);
}

/* Returns the row of `number_keys` that something in `object` breaks, or -1. A JavaScript exporter writes NaN
 * as null, which must not be read as 0. */
static int find_bad_numbers(json_t *object, const char *name)
{
    for (int row = 0; row < (int)LENGTH(number_keys); row++) {
        if (strcmp(name, number_keys[row].owner) != 0) continue;
        const json_t *value = json_object_get(object, number_keys[row].key);
        if (value && !holds_numbers(value, number_keys[row].length)) return row;
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const int row = strcmp(key, "extras") == 0 ? -1 : find_bad_numbers(json_object_iter_value(at), key);
        if (row >= 0) return row;
    }
    return -1;
}

static bool check_list(const gltf_file *file, const char *list)
{
    for (size_t i = 0; i < gltf_count(file, list); i++) {
        const int row = find_bad_numbers(json_array_get(json_object_get(file->root, list), i), list);
        if (row < 0) continue;
        const char *key = number_keys[row].key;
        const int length = number_keys[row].length;
        return length > 0 ? REPORT_FALSE("%s: %s[%zu]: \"%s\" must be a list of %d numbers", file->path, list,
                                         i, key, length)
                          : REPORT_FALSE("%s: %s[%zu]: \"%s\" must be %s", file->path, list, i, key,
                                         length == SCALAR ? "a number" : "a list of numbers");
    }
    return true;
}

bool gltf_check_numbers(const gltf_file *file)
{
    return check_list(file, "nodes") && check_list(file, "meshes") && check_list(file, "materials");
}
