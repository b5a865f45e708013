/* Runs the compute module on standard input over a buffer that starts as 0, 1, 2 ..., and writes the buffer out. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/device/device.h"

enum { BUFFER_WORDS = 256, MOST_MODULE_WORDS = 1 << 22 };

int main(void)
{
    static uint32_t words[MOST_MODULE_WORDS];
    uint32_t buffer[BUFFER_WORDS];
    for (uint32_t i = 0; i < BUFFER_WORDS; i++)
        buffer[i] = i;
    DeviceModule module = {words, fread(words, sizeof *words, MOST_MODULE_WORDS, stdin)};
    const char *failure = device_compute(module, buffer, BUFFER_WORDS);
    if (failure)
        fprintf(stderr, "%s\n", failure);
    return !failure && fwrite(buffer, sizeof buffer, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
