#include "tests/fuzz/validity.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/attributes.h"

/* The validator takes seconds on a longer module. */
enum { MOST_WORDS = 30000 };

/* Parts of the complaints that shc leaves to the validator. docs/glsl.md lists them for users. */
static const char *const left_to_validator[] = {
    "Offset can only be used with OpImage*Gather", /* needs a device feature */
    "32-bit int type for Base",                    /* likewise */
    "ForceOpacityMicromap2State",
    "OpCooperativeVectorMatrixMul",
    "Scope ids must be OpConstant",
    "PhysicalStorageBuffer64-06314",
    "SubgroupVoteKHR-07951",
    "SplitBarrierEXT-13552",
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
    return strncmp(flags, "-G", 2) == 0 ? SPV_ENV_UNIVERSAL_1_0 : by_minor_version[module->words[1] >> 8 & 0xFF];
}

static void check_module(const shc_module *module, const char *flags)
{
    spv_context context = spvContextCreate(environment_of(module, flags));
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    spv_diagnostic complaint = NULL;
    spvValidateWithOptions(context, options, &(spv_const_binary_t){module->words, module->word_count}, &complaint);
    bool is_finding = complaint != NULL;
    for (size_t i = 0; is_finding && i < COUNT_OF(left_to_validator); i++)
        is_finding = !strstr(complaint->error, left_to_validator[i]);
    if (is_finding) {
        fprintf(stderr, "shc %s gives an invalid module: %s\n", flags, complaint->error);
        abort();
    }
    spvDiagnosticDestroy(complaint);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
}

void fuzz_check_validity(const shc_result *result, const char *flags)
{
    const shc_module *module;
    for (size_t i = 0; !has_warned(result) && (module = shc_result_module(result, i)); i++)
        if (module->word_count <= MOST_WORDS)
            check_module(module, flags);
}
