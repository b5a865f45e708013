/* Runs the compute module on standard input, or each one that is named, over a buffer that starts as 0, 1, 2 ..., and
   writes the buffers out. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#include "tests/device/device.h"

enum { BUFFER_WORDS = 256, MOST_MODULE_WORDS = 1 << 22 };

static bool run(FILE *file)
{
    static uint32_t words[MOST_MODULE_WORDS];
    uint32_t buffer[BUFFER_WORDS];
    for (uint32_t i = 0; i < BUFFER_WORDS; i++)
        buffer[i] = i;
    DeviceModule module = {words, fread(words, sizeof *words, MOST_MODULE_WORDS, file)};
    const char *failure = device_compute(module, buffer, BUFFER_WORDS);
    if (failure)
        fprintf(stderr, "%s\n", failure);
    return !failure && fwrite(buffer, sizeof buffer, 1, stdout) == 1 && fflush(stdout) == 0;
}

int main(int count, char **paths)
{
    if (count == 1)
        return run(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
    /* While an instance lives the driver stays loaded, and loading it takes longer than a run. */
    VkInstance instance = VK_NULL_HANDLE;
    vkCreateInstance(&(VkInstanceCreateInfo){VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO}, NULL, &instance);
    bool has_run = true;
    for (int i = 1; i < count && has_run; i++) {
        FILE *file = fopen(paths[i], "rb");
        has_run = file && run(file);
        if (file)
            fclose(file);
    }
    vkDestroyInstance(instance, NULL);
    return has_run ? EXIT_SUCCESS : EXIT_FAILURE;
}
