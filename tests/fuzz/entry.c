/* libFuzzer's entry point. FUZZ_TARGET names the target.

   Left alone, a corpus fills with inputs that have several errors, and whose mutations never reach the code generator.
   With SHC_FUZZ_VALID set in the environment, only inputs that compile are kept, and their modules are validated.
   In either case, what the optimizer makes of a valid module must be valid. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tests/fuzz/target.h"
#include "tests/fuzz/validity.h"

/* An input that takes longer, as one that runs into a limit does, is not kept: its mutations would take all the time.
 */
static const clock_t longest_kept = CLOCKS_PER_SEC / 20;

/* The linker's bounds of libFuzzer's coverage counters. */
extern uint8_t counters_start[] __asm__("__start___sancov_cntrs");
extern uint8_t counters_end[] __asm__("__stop___sancov_cntrs");

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

static bool spells(const uint8_t *input, size_t size, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= size; at++)
        if (memcmp(input + at, text, strlen(text)) == 0)
            return true;
    return false;
}

/* A shader answers for the SPIR-V that it spells out. And `#extension all` allows what no one extension does. */
static bool answers_for_itself(const uint8_t *input, size_t size)
{
    return spells(input, size, "spirv_") || spells(input, size, "warn");
}

static void check_optimized(const shc_result *optimized, const uint8_t *input, size_t size)
{
    shc_result *plain = fuzz_compile(FUZZ_TARGET, input, size, false);
    const shc_module *module;
    for (size_t i = 0; (module = shc_result_module(plain, i)); i++)
        fuzz_check_optimized(optimized, module, i, fuzz_flags(FUZZ_TARGET, input));
    shc_result_free(plain);
}

/* The validator throws on malformed debug information, while it words its complaint. */
static bool names_debug_information(const uint8_t *input, size_t size)
{
    return spells(input, size, "DebugInfo");
}

/* A value may itself make a module invalid, as an array's size of 0 does, so this is for inputs that give none. */
static void check_specialized(const shc_result *result, const uint8_t *input, size_t size)
{
    static uint32_t words[1 << 14];
    if (fuzz_optimizes(input) || size > sizeof words || !shc_result_module(result, 0) ||
        names_debug_information(input, size))
        return;
    memcpy(words, input + FUZZ_HEADER_SIZE, size - FUZZ_HEADER_SIZE);
    shc_module given = {.words = words, .word_count = (size - FUZZ_HEADER_SIZE) / sizeof *words};
    fuzz_check_optimized(result, &given, 0, fuzz_flags(FUZZ_TARGET, input));
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    if (size < FUZZ_HEADER_SIZE)
        return 0;
    clock_t start = clock();
    shc_result *result = fuzz_compile(FUZZ_TARGET, input, size, fuzz_optimizes(input));
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): libFuzzer has one thread. */
    bool validates = getenv("SHC_FUZZ_VALID") != NULL;
    bool is_kept = (shc_result_status(result) == SHC_OK || !validates) && clock() - start <= longest_kept;
    if (validates && !answers_for_itself(input, size))
        fuzz_check_validity(result, fuzz_flags(FUZZ_TARGET, input));
    if (strcmp(FUZZ_TARGET, "specialize") == 0)
        check_specialized(result, input, size);
    else if (fuzz_optimizes(input) && shc_result_module(result, 0))
        check_optimized(result, input, size);
    shc_result_free(result);
    if (!is_kept)
        memset(counters_start, 0, (size_t)(counters_end - counters_start));
    return 0;
}
