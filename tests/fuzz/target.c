#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

#include "driver/shc.h"

enum { FLAG_SETS = 4, MOST_FLAGS = 10, STAGES = SHC_STAGE_MESH };

typedef struct FlagSet {
    shc_syntax syntax;
    const char *flags[MOST_FLAGS];
} FlagSet;

static const FlagSet preprocess_flags[FLAG_SETS] = {
    {SHC_SYNTAX_GLSLANG, {"-E"}},
    {SHC_SYNTAX_GLSLANG, {"-E", "-D"}},
    {SHC_SYNTAX_GLSLC, {"-E", "-DA=B A"}},
    {SHC_SYNTAX_DXC, {"-P"}},
};

static const FlagSet glsl_flags[FLAG_SETS] = {
    {SHC_SYNTAX_GLSLANG, {"-V", "--amb", "--aml", "--target-env", "vulkan1.3"}},
    {SHC_SYNTAX_GLSLANG, {"-V", "--amb", "--aml", "-R", "-gVS"}},
    {SHC_SYNTAX_GLSLANG, {"-G", "--amb", "--aml", "-g"}},
    {SHC_SYNTAX_GLSLANG, {"-l", "-i", "-q"}},
};

static const FlagSet hlsl_flags[FLAG_SETS] = {
    {SHC_SYNTAX_GLSLANG, {"-V", "--amb", "--aml", "-e", "main"}},
    {SHC_SYNTAX_GLSLANG, {"-V", "--amb", "--aml", "-e", "main", "-i", "--hlsl-dx9-compatible", "--fua", "-gV"}},
    {SHC_SYNTAX_DXC, {"-spirv", "-Tcs_6_6", "-enable-16bit-types", "-fspv-target-env=vulkan1.3"}},
    {SHC_SYNTAX_DXC, {"-spirv", "-Tlib_6_6", "-fspv-target-env=vulkan1.2"}},
};

/* Every #include names the input itself. */
static bool include_self(void *user, const shc_include *include, shc_source *found)
{
    (void)include;
    *found = *(const shc_source *)user;
    found->name = "included";
    return true;
}

bool fuzz_one(const char *target, const uint8_t *input, size_t size)
{
    if (size < 2)
        return false;
    bool is_glsl = strcmp(target, "glsl") == 0, is_hlsl = strcmp(target, "hlsl") == 0;
    const FlagSet *set = &(is_glsl ? glsl_flags : is_hlsl ? hlsl_flags : preprocess_flags)[input[1] % FLAG_SETS];
    size_t count = 0;
    while (set->flags[count])
        count++;
    shc_source source = {"input", (const char *)input + 2, size - 2, SHC_STAGE_VERTEX + input[0] % STAGES,
                         is_glsl   ? SHC_LANGUAGE_GLSL
                         : is_hlsl ? SHC_LANGUAGE_HLSL
                                   : SHC_LANGUAGE_AUTOMATIC};
    shc_options *options = shc_options_new(set->syntax);
    if (!options || shc_options_add(options, set->flags, count))
        abort();
    if (!is_glsl && !is_hlsl)
        shc_options_set_includer(options, include_self, &source);
    shc_result *result = shc_compile(options, &source, 1);
    bool accepted = shc_result_status(result) == SHC_OK;
    if (!accepted && !shc_result_diagnostic(result, 0))
        abort();
    shc_result_text(result, SHC_TEXT_LISTING + input[1] / FLAG_SETS % 3, 0);
    shc_result_free(result);
    shc_options_free(options);
    return accepted;
}
