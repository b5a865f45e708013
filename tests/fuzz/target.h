/* What each fuzz target does with an input. The replay of earlier findings does the same. */
#ifndef SHC_TESTS_FUZZ_TARGET_H
#define SHC_TESTS_FUZZ_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `target` is "preprocess", "glsl" or "hlsl". The input's first byte picks the stage and its second the flags. It
   aborts if the compiler fails without saying why, and otherwise returns whether the input compiled. */
bool fuzz_one(const char *target, const uint8_t *input, size_t size);

#endif
