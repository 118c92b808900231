/* The Vulkan back end's state, and what its files call in each other.
 *
 * Whatever the GPU may still read has a `frame`: the last one that used it. It is reused or destroyed only when
 * that frame has finished. Lists are linked through their members, so that freeing never has to allocate. */
#ifndef MOTE_BACKEND_VULKAN_BACKEND_H
#define MOTE_BACKEND_VULKAN_BACKEND_H

#include "backend/vulkan/api.h"
#include "base/hash_set.h"

/* The shaders' descriptor sets. */
enum { SET_TABLE, SET_VERTEX_UNIFORMS, SET_IMAGES, SET_FRAGMENT_UNIFORMS, SET_COUNT };
enum { IMAGE_BINDINGS = 1 + MOTE_MAX_DRAW_IMAGES, FRAGMENT_UNIFORM_BLOCKS = 2 };

typedef struct vulkan_memory {
    VkDeviceMemory handle;
    VkDeviceSize size;
} vulkan_memory;

/* A buffer with an allocation of its own. */
typedef struct vulkan_buffer {
    VkBuffer handle;
    vulkan_memory memory;
} vulkan_buffer;

/* Part of a block of device memory. */
typedef struct vulkan_range {
    struct vulkan_block *block;
    struct vulkan_range *next; /* in the block, by offset */
    VkDeviceSize offset, size;
} vulkan_range;

/* A mapped buffer, which one frame at a time fills from its start. */
typedef struct vulkan_chunk {
    struct vulkan_chunk *next;
    vulkan_buffer buffer;
    char *mapped;
    size_t capacity, used;
    uint64_t frame;
} vulkan_chunk;

typedef struct vulkan_span {
    vulkan_chunk *chunk;
    size_t offset;
} vulkan_span;

typedef struct vulkan_image {
    struct vulkan_image *next; /* among a texture's versions, or among the retired */
    VkImage handle;
    VkImageView view;
    vulkan_range range;
    VkExtent2D extent;
    uint32_t levels;
    uint64_t frame;
    /* The next transfers: see textures.c. */
    struct vulkan_image *next_dirty;
    const struct vulkan_image *source; /* whose texels it starts with */
    bool dirty, filled;
} vulkan_image;

/* What a mote_gpu_texture points to. */
typedef struct vulkan_texture {
    VkDescriptorImageInfo descriptor;
    vulkan_image *versions; /* the newest first; NULL if the texture is the game's */
    VkFormat format;
} vulkan_texture;

typedef struct vulkan_material {
    struct vulkan_material *next;
    uint32_t id;
    VkShaderModule modules[MOTE_SHADER_COUNT];
    VkPipelineLayout layout;
    mote_vulkan_material_binder *bind;
    void *context;
    uint64_t frame;
} vulkan_material;

struct mote_vulkan_pass {
    mote_vulkan_pass *next;
    mote_vulkan_pass_def def;
    uint32_t color_count;
    vulkan_image *scene_copy;
};

/* A command, with all that recording it needs. */
typedef struct vulkan_draw {
    mote_pipeline state;
    VkPipeline pipeline;
    const vulkan_material *material;
    VkDescriptorSet sets[SET_COUNT];
    uint32_t uniform_offsets[MOTE_UNIFORM_BLOCKS + FRAGMENT_UNIFORM_BLOCKS];
    VkDeviceSize instances;
    uint32_t instance_count, index_count, vertex_count;
    bool copy_scene;
} vulkan_draw;

/* How a view copies its target for distortion. */
typedef struct vulkan_scene_copy {
    mote_vulkan_scene_copy from;
    const vulkan_image *to;
    VkRect2D area;
    bool resolves;
} vulkan_scene_copy;

typedef struct vulkan_view {
    size_t first_draw, draw_count, quad_count;
    VkBuffer buffer; /* of its uniforms and instances */
    VkViewport viewport;
    VkRect2D scissor;
    bool reversed_depth;
    vulkan_scene_copy scene_copy;
} vulkan_view;

struct mote_vulkan {
    vulkan_api api;
    mote_vulkan_def def;
    VkAllocationCallbacks callbacks; /* what the definition points to */
    mote_error error;
    mote_renderer *renderer;
    uint64_t frame; /* counts from 1 */

    VkSampler linear_sampler, nearest_sampler;
    VkDescriptorSetLayout set_layouts[SET_COUNT];
    VkPipelineLayout layout;
    VkShaderModule modules[2 * MOTE_SHADER_COUNT];
    vulkan_buffer indices;
    bool indices_filled;

    struct vulkan_block *blocks;
    vulkan_chunk *frame_chunks, *staging_chunks;
    struct vulkan_descriptor_pool *descriptor_pools;
    vulkan_image *dirty_images, *retired_images;
    mote_buffer transfers, regions; /* a VkBufferImageCopy for each transfer */
    mote_buffer bindings;           /* of host textures */
    mote_vulkan_pass *passes;
    vulkan_material *materials, *retired_materials;
    struct vulkan_pipeline_set *pipeline_sets;

    mote_buffer views, draws; /* of this frame */
    uint64_t views_before;    /* in all earlier frames */
    mote_vulkan_stats stats;
};

/* The first arguments of most Vulkan calls, and their callbacks. */
#define DEVICE(vulkan) ((vulkan)->def.device)
#define CALLBACKS(vulkan) ((vulkan)->def.allocation_callbacks)

static inline bool frame_has_finished(const mote_vulkan *vulkan, uint64_t frame)
{
    return vulkan->frame - frame >= vulkan->def.frames_in_flight;
}

static inline mote_gpu_texture handle_of(const vulkan_texture *texture)
{
    return (uintptr_t)texture;
}

static inline vulkan_texture *texture_of(mote_gpu_texture handle)
{
    return (vulkan_texture *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static inline vulkan_texture wrap_game_image(mote_vulkan_image image, VkSampler sampler)
{
    return (vulkan_texture){
        .descriptor = {sampler, image.view,
                       image.layout ? image.layout : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
}

/* ---- memory.c ---- */

bool mote_vulkan_create_buffer(mote_vulkan *vulkan, vulkan_buffer *buffer, VkDeviceSize size,
                               VkBufferUsageFlags usage, VkMemoryPropertyFlags properties, mote_error *error);
void mote_vulkan_destroy_buffer(mote_vulkan *vulkan, vulkan_buffer *buffer);
/* `range` must not move until it is freed. Free it after a failure too. */
bool mote_vulkan_bind_image_memory(mote_vulkan *vulkan, VkImage image, vulkan_range *range, const char *what,
                                   mote_error *error);
void mote_vulkan_free_range(mote_vulkan *vulkan, vulkan_range *range);

/* ---- streams.c ---- */

/* Finds `size` bytes that last for this frame, aligned for any use. */
bool mote_vulkan_stream(mote_vulkan *vulkan, vulkan_chunk **chunks, size_t size, vulkan_span *span,
                        mote_error *error);
size_t mote_vulkan_stream_alignment(const mote_vulkan *vulkan);
/* Frees the chunks whose frame finished at least `idle_frames` ago. */
void mote_vulkan_free_chunks(mote_vulkan *vulkan, vulkan_chunk **chunks, uint64_t idle_frames);

/* ---- images.c ---- */

vulkan_image *mote_vulkan_create_image(mote_vulkan *vulkan, VkFormat format, VkExtent2D extent, uint32_t levels,
                                       const char *what, mote_error *error);
/* `image` may be NULL. */
void mote_vulkan_retire_image(mote_vulkan *vulkan, vulkan_image *image);
void mote_vulkan_collect_images(mote_vulkan *vulkan);

/* How an image is used on one side of a barrier. */
typedef struct vulkan_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} vulkan_use;

#define USE_SAMPLED                                                                            \
    ((vulkan_use){VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,                                    \
                  VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, \
                  VK_ACCESS_SHADER_READ_BIT})
#define USE_DISCARDED ((vulkan_use){VK_IMAGE_LAYOUT_UNDEFINED, USE_SAMPLED.stages, 0})
#define USE_COPY_SOURCE                                                                 \
    ((vulkan_use){VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, \
                  VK_ACCESS_TRANSFER_READ_BIT})
#define USE_COPY_TARGET                                                                 \
    ((vulkan_use){VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, \
                  VK_ACCESS_TRANSFER_WRITE_BIT})

void mote_vulkan_barrier(const mote_vulkan *vulkan, VkCommandBuffer commands, VkImage image, uint32_t levels,
                         vulkan_use before, vulkan_use after);

/* ---- textures.c ---- */

/* Sets the functions and the limits that concern textures. */
void mote_vulkan_describe_textures(mote_vulkan *vulkan, mote_device *device);
/* Keeps the transfers that no command buffer has yet taken, for the frame that has just begun. */
void mote_vulkan_carry_transfers(mote_vulkan *vulkan);
void mote_vulkan_record_transfers(mote_vulkan *vulkan, VkCommandBuffer commands);

/* ---- host_textures.c ---- */

bool mote_vulkan_find_host_texture(void *context, const char *name, mote_host_texture *found,
                                   mote_error *error);
void mote_vulkan_free_bindings(mote_vulkan *vulkan);

/* ---- descriptors.c ---- */

bool mote_vulkan_create_set_layouts(mote_vulkan *vulkan, mote_error *error);
/* `extra` is the layout of a material's set, or none. */
bool mote_vulkan_create_layout(mote_vulkan *vulkan, VkDescriptorSetLayout extra, VkPipelineLayout *layout,
                               mote_error *error);
/* These take a value for each binding, and make a set that lasts for this frame, or return none. */
VkDescriptorSet mote_vulkan_texture_set(mote_vulkan *vulkan, int set, const mote_gpu_texture *textures);
VkDescriptorSet mote_vulkan_uniform_set(mote_vulkan *vulkan, int set, const VkDescriptorBufferInfo *blocks);
void mote_vulkan_destroy_descriptors(mote_vulkan *vulkan);

/* ---- pipelines.c ---- */

VkShaderModule mote_vulkan_create_module(mote_vulkan *vulkan, const uint32_t *words, size_t size);
/* Creates the pipeline if it is new. `material` may be NULL. */
VkPipeline mote_vulkan_find_pipeline(mote_vulkan *vulkan, const mote_vulkan_pass *pass,
                                     const vulkan_material *material, mote_pipeline state, bool reversed_depth,
                                     bool depth_only);
bool mote_vulkan_warm_up(mote_vulkan *vulkan, const mote_vulkan_pass *pass, const vulkan_material *material);
/* `owner` is a pass or a material. */
void mote_vulkan_retire_pipelines(mote_vulkan *vulkan, const void *owner);
void mote_vulkan_collect_pipelines(mote_vulkan *vulkan);

static inline VkCompareOp depth_comparison(bool reversed_depth)
{
    return reversed_depth ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
}

/* ---- materials.c ---- */

vulkan_material *mote_vulkan_find_material(const mote_vulkan *vulkan, uint32_t id);
void mote_vulkan_collect_materials(mote_vulkan *vulkan);

/* ---- scene_copy.c ---- */

/* Checks the target's `scene_copy`, and finds an image to copy `viewport` into. */
bool mote_vulkan_plan_scene_copy(mote_vulkan *vulkan, const mote_vulkan_target *target, VkRect2D viewport,
                                 vulkan_scene_copy *copy);
void mote_vulkan_copy_scene(const mote_vulkan *vulkan, VkCommandBuffer commands, const vulkan_scene_copy *copy);

#endif
