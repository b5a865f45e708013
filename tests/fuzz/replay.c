/* Runs each earlier finding again. A file's name starts with its target's and a hyphen. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/target.h"

int main(int argc, char **argv)
{
    static uint8_t input[1 << 16];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
        size_t size = fread(input, 1, sizeof input, file);
        fclose(file);
        char *slash = strrchr(argv[i], '/'), *target = slash ? slash + 1 : argv[i];
        target[strcspn(target, "-")] = '\0';
        shc_result_free(fuzz_compile(target, input, size, fuzz_optimizes(input)));
    }
    printf("findings: %d passed, 0 failed\n", argc - 1);
    return EXIT_SUCCESS;
}
