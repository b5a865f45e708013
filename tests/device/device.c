#include "tests/device/device.h"

#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan.h>

/* One job's objects. Once `failure` is set, each step does nothing. */
typedef struct Device {
    const char *failure;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkBuffer buffer;
    VkDeviceMemory buffer_memory;
    void *mapped;
    VkShaderModule shaders[2];
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptor_pool;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkImage image;
    VkDeviceMemory image_memory;
    VkImageView view;
} Device;

enum { BINDINGS = 4, VIEWS = 7, VIEW_BYTES = 64 * sizeof(uint32_t) };

#define TRY(function, ...)                                                                                             \
    ((void)(d->failure || function(__VA_ARGS__) == VK_SUCCESS || (d->failure = #function " failed")))

static void find_cpu_device(Device *d)
{
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    TRY(vkCreateInstance,
        &(VkInstanceCreateInfo){VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application}, NULL,
        &d->instance);
    VkPhysicalDevice devices[16];
    uint32_t count = sizeof devices / sizeof *devices;
    TRY(vkEnumeratePhysicalDevices, d->instance, &count, devices);
    for (uint32_t i = 0; !d->failure && i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            d->physical = devices[i];
    }
    if (!d->physical)
        d->failure = "no CPU Vulkan device: install mesa-vulkan-drivers";
}

/* With every feature that the device has. */
static void open_device(Device *d)
{
    find_cpu_device(d);
    if (d->failure)
        return;
    VkPhysicalDeviceVulkan13Features features13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features features12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
    VkPhysicalDeviceVulkan11Features features11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
    vkGetPhysicalDeviceFeatures2(d->physical, &features);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    TRY(vkCreateDevice, d->physical, &device, NULL, &d->device);
    TRY(vkCreateCommandPool, d->device, &(VkCommandPoolCreateInfo){VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}, NULL,
        &d->pool);
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = d->pool,
                                            .commandBufferCount = 1};
    TRY(vkAllocateCommandBuffers, d->device, &commands, &d->commands);
    TRY(vkBeginCommandBuffer, d->commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO});
}

/* A CPU device has one kind of memory, which the host sees coherently. */
static void allocate(Device *d, VkMemoryRequirements needs, VkDeviceMemory *memory)
{
    TRY(vkAllocateMemory, d->device,
        &(VkMemoryAllocateInfo){VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size}, NULL, memory);
}

static void make_buffer(Device *d, size_t size, VkBufferUsageFlags usage)
{
    TRY(vkCreateBuffer, d->device,
        &(VkBufferCreateInfo){VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage}, NULL, &d->buffer);
    if (d->failure)
        return;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(d->device, d->buffer, &needs);
    allocate(d, needs, &d->buffer_memory);
    TRY(vkBindBufferMemory, d->device, d->buffer, d->buffer_memory, 0);
    TRY(vkMapMemory, d->device, d->buffer_memory, 0, VK_WHOLE_SIZE, 0, &d->mapped);
}

static VkPipelineShaderStageCreateInfo make_stage(Device *d, int index, VkShaderStageFlagBits stage,
                                                  DeviceModule module)
{
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module.word_count * sizeof *module.words, .pCode = module.words};
    TRY(vkCreateShaderModule, d->device, &info, NULL, &d->shaders[index]);
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage,
                                             .module = d->shaders[index], .pName = "main"};
}

static void make_layout(Device *d)
{
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, i == 3 ? 4 : 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = BINDINGS, .pBindings = bindings};
    TRY(vkCreateDescriptorSetLayout, d->device, &set, NULL, &d->set_layout);
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &d->set_layout};
    TRY(vkCreatePipelineLayout, d->device, &layout, NULL, &d->layout);
}

static void bind_buffer(Device *d, size_t buffer_size)
{
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VIEWS};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1,
                                       .pPoolSizes = &size};
    TRY(vkCreateDescriptorPool, d->device, &pool, NULL, &d->descriptor_pool);
    VkDescriptorSetAllocateInfo request = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = d->descriptor_pool, .descriptorSetCount = 1,
                                           .pSetLayouts = &d->set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    TRY(vkAllocateDescriptorSets, d->device, &request, &set);
    if (d->failure)
        return;
    for (uint32_t i = 0; i < (buffer_size >= 4 * (size_t)VIEW_BYTES ? VIEWS : 1); i++) {
        VkDescriptorBufferInfo view = {d->buffer, (VkDeviceSize)VIEW_BYTES * (i < 3 ? i : i - 3), VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set,
                                      .dstBinding = i < 3 ? i : 3,
                                      .dstArrayElement = i < 3 ? 0 : i - 3,
                                      .descriptorCount = 1,
                                      .descriptorType = size.type,
                                      .pBufferInfo = &view};
        vkUpdateDescriptorSets(d->device, 1, &write, 0, NULL);
    }
    vkCmdBindDescriptorSets(d->commands, VK_PIPELINE_BIND_POINT_COMPUTE, d->layout, 0, 1, &set, 0, NULL);
}

static void destroy_objects(Device *d)
{
    vkDestroyPipeline(d->device, d->pipeline, NULL);
    vkDestroyPipelineLayout(d->device, d->layout, NULL);
    vkDestroyDescriptorPool(d->device, d->descriptor_pool, NULL);
    vkDestroyDescriptorSetLayout(d->device, d->set_layout, NULL);
    vkDestroyShaderModule(d->device, d->shaders[0], NULL);
    vkDestroyShaderModule(d->device, d->shaders[1], NULL);
    vkDestroyImageView(d->device, d->view, NULL);
    vkDestroyImage(d->device, d->image, NULL);
    vkFreeMemory(d->device, d->image_memory, NULL);
    vkDestroyBuffer(d->device, d->buffer, NULL);
    vkFreeMemory(d->device, d->buffer_memory, NULL);
    vkDestroyCommandPool(d->device, d->pool, NULL);
    vkDestroyDevice(d->device, NULL);
}

/* Runs the recorded commands, copies the buffer out, and destroys everything. */
static const char *finish(Device *d, void *output, size_t size)
{
    VkQueue queue = VK_NULL_HANDLE;
    if (!d->failure)
        vkGetDeviceQueue(d->device, 0, 0, &queue);
    TRY(vkEndCommandBuffer, d->commands);
    TRY(vkQueueSubmit, queue, 1,
        &(VkSubmitInfo){VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &d->commands},
        VK_NULL_HANDLE);
    TRY(vkQueueWaitIdle, queue);
    if (!d->failure)
        memcpy(output, d->mapped, size);
    if (d->device)
        destroy_objects(d);
    vkDestroyInstance(d->instance, NULL);
    return d->failure;
}

const char *device_compute(DeviceModule module, uint32_t *buffer, size_t word_count)
{
    Device *d = &(Device){0};
    size_t size = word_count * sizeof *buffer;
    open_device(d);
    make_buffer(d, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    make_layout(d);
    VkComputePipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = d->layout,
                                            .stage = make_stage(d, 0, VK_SHADER_STAGE_COMPUTE_BIT, module)};
    TRY(vkCreateComputePipelines, d->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &d->pipeline);
    bind_buffer(d, size);
    if (!d->failure) {
        memcpy(d->mapped, buffer, size);
        vkCmdBindPipeline(d->commands, VK_PIPELINE_BIND_POINT_COMPUTE, d->pipeline);
        vkCmdDispatch(d->commands, 1, 1, 1);
    }
    return finish(d, buffer, size);
}

static const VkFormat image_format = VK_FORMAT_R8G8B8A8_UNORM;
static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static void make_image(Device *d, uint32_t side)
{
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = image_format,
                               .extent = {side, side, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    TRY(vkCreateImage, d->device, &image, NULL, &d->image);
    if (d->failure)
        return;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(d->device, d->image, &needs);
    allocate(d, needs, &d->image_memory);
    TRY(vkBindImageMemory, d->device, d->image, d->image_memory, 0);
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = d->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image_format,
                                  .subresourceRange = whole_image};
    TRY(vkCreateImageView, d->device, &view, NULL, &d->view);
}

static void make_drawing_pipeline(Device *d, DeviceModule vertex, DeviceModule fragment, VkRect2D area)
{
    VkPipelineShaderStageCreateInfo stages[] = {make_stage(d, 0, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                                make_stage(d, 1, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
    VkViewport viewport = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    VkPipelineRenderingCreateInfo rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1, .pColorAttachmentFormats = &image_format};
    VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo view = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                                              .pViewports = &viewport, .scissorCount = 1, .pScissors = &area};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState attachment = {.colorWriteMask = 0xf};
    VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = 1, .pAttachments = &attachment};
    VkGraphicsPipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                             &rendering,
                                             .stageCount = 2,
                                             .pStages = stages,
                                             .pVertexInputState = &input,
                                             .pInputAssemblyState = &assembly,
                                             .pViewportState = &view,
                                             .pRasterizationState = &raster,
                                             .pMultisampleState = &samples,
                                             .pColorBlendState = &blend,
                                             .layout = d->layout};
    TRY(vkCreateGraphicsPipelines, d->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &d->pipeline);
}

static void await_image(Device *d, VkImageLayout from)
{
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = from,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .image = d->image,
                                    .subresourceRange = whole_image};
    vkCmdPipelineBarrier(d->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         NULL, 0, NULL, 1, &barrier);
}

static void record_drawing(Device *d, VkRect2D area)
{
    VkRenderingAttachmentInfo target = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = d->view,
                                        .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1,
                                 .colorAttachmentCount = 1, .pColorAttachments = &target};
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {area.extent.width, area.extent.height, 1}};
    await_image(d, VK_IMAGE_LAYOUT_UNDEFINED);
    vkCmdBeginRendering(d->commands, &rendering);
    vkCmdBindPipeline(d->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, d->pipeline);
    vkCmdDraw(d->commands, 3, 1, 0, 0);
    vkCmdEndRendering(d->commands);
    await_image(d, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(d->commands, d->image, VK_IMAGE_LAYOUT_GENERAL, d->buffer, 1, &copy);
}

const char *device_draw(DeviceModule vertex, DeviceModule fragment, uint32_t *pixels, uint32_t side)
{
    Device *d = &(Device){0};
    size_t size = sizeof *pixels * side * side;
    VkRect2D area = {.extent = {side, side}};
    open_device(d);
    make_buffer(d, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    make_layout(d);
    make_image(d, side);
    make_drawing_pipeline(d, vertex, fragment, area);
    if (!d->failure)
        record_drawing(d, area);
    return finish(d, pixels, size);
}
