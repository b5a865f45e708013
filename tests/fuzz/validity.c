#include "tests/fuzz/validity.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/attributes.h"

/* The validator takes seconds on a longer module. */
enum { MOST_WORDS = 30000, HEADER_WORDS = 5 };

/* Parts of the complaints that shc leaves to the validator. docs/glsl.md lists them for users. */
static const char *const left_to_validator[] = {
    "Offset can only be used with OpImage*Gather", /* needs a device feature */
    "32-bit int type for Base",                    /* likewise */
};

/* Of an invalid module, or of a stated offset that is wrong. */
static bool has_warned(const shc_result *result)
{
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++)
        if (strstr(diagnostic->message, "not be valid") || strstr(diagnostic->message, "offset"))
            return true;
    return false;
}

static spv_target_env environment_of(const shc_module *module, const char *flags)
{
    static const spv_target_env by_minor_version[] = {
        SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
        SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3,
    };
    uint32_t minor = MIN(module->words[1] >> 8 & 0xFF, COUNT_OF(by_minor_version) - 1);
    return strncmp(flags, "-G", 2) == 0 ? SPV_ENV_UNIVERSAL_1_0 : by_minor_version[minor];
}

static spv_diagnostic validate(const shc_module *module, const char *flags)
{
    spv_context context = spvContextCreate(environment_of(module, flags));
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    spv_diagnostic complaint = NULL;
    spvValidateWithOptions(context, options, &(spv_const_binary_t){module->words, module->word_count}, &complaint);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return complaint;
}

/* The caller destroys it. NULL for a valid module. While it words a complaint, the validator looks for the source text
   in the debug information, and throws if there is none. So it first gets that set of instructions by another name. */
static spv_diagnostic complaint_about(const shc_module *module, const char *flags)
{
    static const char set[] = "NonSemantic.Shader.DebugInfo.100";
    static uint32_t renamed[MOST_WORDS];
    for (size_t at = 0; at * sizeof *renamed + sizeof set <= module->word_count * sizeof *renamed; at++) {
        if (memcmp(module->words + at, set, sizeof set) != 0)
            continue;
        memcpy(renamed, module->words, module->word_count * sizeof *renamed);
        ((char *)(renamed + at))[strlen("NonSemantic.")] = 'X';
        spv_diagnostic complaint = validate(&(shc_module){.words = renamed, .word_count = module->word_count}, flags);
        return complaint ? complaint : validate(module, flags);
    }
    return validate(module, flags);
}

static bool is_valid(const shc_module *module, const char *flags)
{
    if (module->word_count <= HEADER_WORDS || module->word_count > MOST_WORDS)
        return false;
    spv_diagnostic complaint = complaint_about(module, flags);
    spvDiagnosticDestroy(complaint);
    return !complaint;
}

static void check_module(const shc_module *module, const char *flags)
{
    spv_diagnostic complaint = complaint_about(module, flags);
    bool is_finding = complaint != NULL;
    for (size_t i = 0; is_finding && i < COUNT_OF(left_to_validator); i++)
        is_finding = !strstr(complaint->error, left_to_validator[i]);
    if (is_finding) {
        fprintf(stderr, "shc %s gives an invalid module: %s\n", flags, complaint->error);
        abort();
    }
    spvDiagnosticDestroy(complaint);
}

void fuzz_check_validity(const shc_result *result, const char *flags)
{
    const shc_module *module;
    for (size_t i = 0; !has_warned(result) && (module = shc_result_module(result, i)); i++)
        if (module->word_count <= MOST_WORDS)
            check_module(module, flags);
}

void fuzz_check_optimized(const shc_result *optimized, const shc_module *plain, size_t index, const char *flags)
{
    const shc_module *module = shc_result_module(optimized, index);
    if (module && (module->word_count > MOST_WORDS || is_valid(module, flags)))
        return;
    if (!is_valid(plain, flags))
        return;
    const char *why = module ? complaint_about(module, flags)->error : shc_result_diagnostic(optimized, 0)->message;
    fprintf(stderr, "shc %s fails on optimizing a valid module: %s\n", flags, why);
    abort();
}
