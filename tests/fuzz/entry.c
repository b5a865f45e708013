/* libFuzzer's entry point. FUZZ_TARGET names the target. */
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    fuzz_one(FUZZ_TARGET, input, size);
    return 0;
}
