/* libFuzzer's entry point. FUZZ_TARGET names the target.

   Left alone, a corpus fills with inputs that have several errors, and whose mutations never reach the code generator.
   With SHC_FUZZ_VALID set in the environment, only inputs that compile are kept. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/target.h"

/* The linker's bounds of libFuzzer's coverage counters. */
extern uint8_t counters_start[] __asm__("__start___sancov_cntrs");
extern uint8_t counters_end[] __asm__("__stop___sancov_cntrs");

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): libFuzzer has one thread. */
    if (!fuzz_one(FUZZ_TARGET, input, size) && getenv("SHC_FUZZ_VALID"))
        memset(counters_start, 0, (size_t)(counters_end - counters_start));
    return 0;
}
