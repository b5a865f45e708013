/* What each fuzz target does with an input. The replay of earlier findings does the same. */
#ifndef SHC_TESTS_FUZZ_TARGET_H
#define SHC_TESTS_FUZZ_TARGET_H

#include "driver/shc.h"

/* Compiles an input for the target "preprocess", "glsl" or "hlsl", and asks for one of the result's texts. It aborts if
   the compiler fails without saying why. The caller frees the result.

   The input's first byte picks the stage, and its second the flags and the text. In GLSL, a form feed starts another
   source of the same program, and the byte after it picks that source's stage.

   For the target "specialize" the rest of the input is a module. The first byte is the value of its first constants. */
shc_result *fuzz_compile(const char *target, const uint8_t *input, size_t size, bool optimizes);

/* Half of the inputs ask for the optimizer. */
static inline bool fuzz_optimizes(const uint8_t *input)
{
    return input[1] >= 0x80;
}

/* The flags that an input is compiled with, as one string. */
const char *fuzz_flags(const char *target, const uint8_t *input);

enum { FUZZ_HEADER_SIZE = 2 };

#endif
