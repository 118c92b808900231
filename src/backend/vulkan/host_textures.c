/* The game's own textures, bound by name. */
#include "backend/vulkan/backend.h"

#include "base/name_table.h"

/* An entry of a name table. */
typedef struct vulkan_binding {
    char *name;
    vulkan_texture texture;
    bool premultiplied, flipped, linear;
} vulkan_binding;

bool mote_vulkan_bind_texture(mote_vulkan *vulkan, const char *name, const mote_vulkan_texture *texture)
{
    if (!vulkan) return false;
    if (!name) return FAIL(&vulkan->error, MOTE_ERROR_INVALID, "the host texture's name is NULL");
    vulkan_binding *bound = name_table_find(&vulkan->bindings, sizeof *bound, name);
    if (!texture) {
        if (bound) name_table_remove(&vulkan->bindings, sizeof *bound, bound, &vulkan->def.allocator);
        return true;
    }
    if (!texture->image.view)
        return FAIL(&vulkan->error, MOTE_ERROR_INVALID, "the texture for \"%s\" has no image view", name);
    if (!bound)
        bound = name_table_add(&vulkan->bindings, sizeof *bound, name, &vulkan->def.allocator, &vulkan->error);
    if (!bound) return false;
    *bound = (vulkan_binding){
        bound->name,
        wrap_game_image(texture->image, texture->sampler ? texture->sampler : vulkan->linear_sampler),
        texture->premultiplied, texture->flipped, texture->linear};
    return true;
}

/* The handle points into the table, which stays put until mote_vulkan_upload has written its descriptors. */
bool mote_vulkan_find_host_texture(void *context, const char *name, mote_host_texture *found, mote_error *error)
{
    const mote_vulkan *vulkan = context;
    const vulkan_binding *bound = name_table_find(&vulkan->bindings, sizeof *bound, name);
    if (!bound)
        return FAIL(error, MOTE_ERROR_INVALID,
                    "the host texture \"%s\" is not bound: call mote_vulkan_bind_texture before uploading",
                    name);
    *found =
        (mote_host_texture){handle_of(&bound->texture), bound->premultiplied, bound->flipped, bound->linear};
    return true;
}

void mote_vulkan_free_bindings(mote_vulkan *vulkan)
{
    name_table_free(&vulkan->bindings, sizeof(vulkan_binding), &vulkan->def.allocator);
}
