/* Runs modules on Mesa's CPU Vulkan driver, lavapipe. Each function returns NULL, or what went wrong. */
#ifndef SHC_TESTS_DEVICE_DEVICE_H
#define SHC_TESTS_DEVICE_DEVICE_H

#include <stddef.h>
#include <stdint.h>

typedef struct DeviceModule {
    const uint32_t *words;
    size_t word_count;
} DeviceModule;

/* Runs one workgroup of `main` on a storage buffer at set 0, binding 0, which starts and ends as `buffer`.
   With 256 words or more, there are views of it too: binding 1 from word 64, binding 2 from word 128, and at binding 3
   an array of four, from words 0, 64, 128 and 192. */
const char *device_compute(DeviceModule module, uint32_t *buffer, size_t word_count);
/* Draws three vertices that have no attributes into a square RGBA8 image, cleared to zero, of `side` pixels a side. */
const char *device_draw(DeviceModule vertex, DeviceModule fragment, uint32_t *pixels, uint32_t side);

#endif
