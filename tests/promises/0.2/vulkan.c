/* A program written against release 0.2, which calls every function of mote-vulkan. */
#include "scene.h"

#include <mote/vulkan.h>

#define VK(call) EXPECT((call) >= VK_SUCCESS)
#define FORMAT VK_FORMAT_R8G8B8A8_UNORM

static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

typedef struct game {
    mote_vulkan_def def;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkImage image;
    VkImageView view;
    VkBuffer pixels;
    VkDeviceMemory image_memory, pixel_memory;
} game;

static void open_device(game *g)
{
    const VkApplicationInfo app = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &app};
    VK(vkCreateInstance(&instance, NULL, &g->def.instance));
    VK(vkEnumeratePhysicalDevices(g->def.instance, &(uint32_t){1}, &g->def.physical_device));
    const VkPhysicalDeviceVulkan13Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    const VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &(float){1}};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = &features,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    VK(vkCreateDevice(g->def.physical_device, &device, NULL, &g->def.device));
    g->def.get_instance_proc_addr = vkGetInstanceProcAddr;
    g->def.api_version = app.apiVersion;

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VK(vkCreateCommandPool(g->def.device, &pool, NULL, &g->pool));
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, g->pool,
                                                  VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VK(vkAllocateCommandBuffers(g->def.device, &commands, &g->commands));
}

static VkDeviceMemory allocate(const game *g, VkMemoryRequirements needs, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties has;
    vkGetPhysicalDeviceMemoryProperties(g->def.physical_device, &has);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) || (has.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory;
    VK(vkAllocateMemory(g->def.device, &info, NULL, &memory));
    return memory;
}

static void make_target(game *g)
{
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = FORMAT,
                                     .extent = {SIDE, SIDE, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage =
                                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VkMemoryRequirements needs;
    VK(vkCreateImage(g->def.device, &image, NULL, &g->image));
    vkGetImageMemoryRequirements(g->def.device, g->image, &needs);
    g->image_memory = allocate(g, needs, 0);
    VK(vkBindImageMemory(g->def.device, g->image, g->image_memory, 0));
    const VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, NULL, 0, g->image, VK_IMAGE_VIEW_TYPE_2D, FORMAT, {0}, whole};
    VK(vkCreateImageView(g->def.device, &view, NULL, &g->view));

    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = sizeof(uint32_t[SIDE * SIDE]),
                                       .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VK(vkCreateBuffer(g->def.device, &buffer, NULL, &g->pixels));
    vkGetBufferMemoryRequirements(g->def.device, g->pixels, &needs);
    g->pixel_memory =
        allocate(g, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(g->def.device, g->pixels, g->pixel_memory, 0));
}

static void change_layout(const game *g, VkImageLayout from, VkImageLayout to)
{
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, any, any, from, to, 0, 0, g->image, whole};
    vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
}

static void draw(const game *g, mote_vulkan *vulkan, mote_vulkan_pass *pass, const mote_draw_list *list)
{
    const VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = g->view,
                                             .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo rendering = {
        VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0, {{0, 0}, {SIDE, SIDE}}, 1, 0, 1, &color, NULL, NULL};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VK(vkBeginCommandBuffer(g->commands, &begin));
    change_layout(g, VK_IMAGE_LAYOUT_UNDEFINED, color.imageLayout);

    const mote_vulkan_target target = {.pass = pass,
                                       .scene_copy = {.image = g->image, .rendering = &rendering}};
    mote_vulkan_view view;
    mote_vulkan_begin_frame(vulkan);
    EXPECT(mote_vulkan_upload(vulkan, g->commands, list, &target, &view));
    vkCmdBeginRendering(g->commands, &rendering);
    EXPECT(mote_vulkan_draw(vulkan, g->commands, view) && mote_vulkan_get_stats(vulkan).quads == 1);
    vkCmdEndRendering(g->commands);
}

static void submit_and_check(const game *g)
{
    change_layout(g, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {SIDE, SIDE, 1}};
    vkCmdCopyImageToBuffer(g->commands, g->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, g->pixels, 1, &all);
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    VK(vkEndCommandBuffer(g->commands));
    VkQueue queue;
    vkGetDeviceQueue(g->def.device, 0, 0, &queue);
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &g->commands};
    VK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(queue));
    void *pixels;
    VK(vkMapMemory(g->def.device, g->pixel_memory, 0, VK_WHOLE_SIZE, 0, &pixels));
    scene_check(pixels);
}

static void close_device(const game *g)
{
    vkDestroyBuffer(g->def.device, g->pixels, NULL);
    vkDestroyImageView(g->def.device, g->view, NULL);
    vkDestroyImage(g->def.device, g->image, NULL);
    vkFreeMemory(g->def.device, g->pixel_memory, NULL);
    vkFreeMemory(g->def.device, g->image_memory, NULL);
    vkDestroyCommandPool(g->def.device, g->pool, NULL);
    vkDestroyDevice(g->def.device, NULL);
    vkDestroyInstance(g->def.instance, NULL);
}

int main(void)
{
    game g = {.def = mote_default_vulkan_def()};
    open_device(&g);
    make_target(&g);
    mote_error error;
    mote_vulkan *vulkan = mote_vulkan_create(&g.def, &error);
    expect(vulkan, error.message, __FILE__, __LINE__);
    mote_vulkan_pass_def pass_def = mote_default_vulkan_pass_def();
    pass_def.color_formats[0] = FORMAT;
    pass_def.on_demand = true;
    mote_vulkan_pass *pass = mote_vulkan_create_pass(vulkan, &pass_def);
    EXPECT(pass && mote_vulkan_bind_texture(vulkan, "sky", NULL) && mote_vulkan_set_material(vulkan, 1, NULL));
    EXPECT(!mote_vulkan_bind_texture(vulkan, "sky", &(mote_vulkan_texture){.flipped = true}));
    EXPECT(mote_vulkan_error(vulkan)->code == MOTE_ERROR_INVALID);

    const scene shown = scene_create();
    EXPECT(mote_vulkan_prepare(vulkan, shown.effect) && mote_vulkan_get_stats(vulkan).textures == 1);
    draw(&g, vulkan, pass, shown.list);
    submit_and_check(&g);
    scene_destroy(shown);
    mote_vulkan_trim(vulkan);
    EXPECT(mote_vulkan_get_stats(vulkan).textures == 0);
    mote_vulkan_destroy_pass(vulkan, pass);
    mote_vulkan_destroy(vulkan);
    close_device(&g);
    return 0;
}
