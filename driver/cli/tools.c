/* Runs SPIRV-Tools' programs on a module. */
#include <stdlib.h>

#include "driver/cli/cli.h"

enum { HEADER_VERSION = 1, HEADER_WORDS = 5, MOST_ARGUMENTS = 255 };

typedef struct ToolCall {
    const char *arguments[MOST_ARGUMENTS + 1];
    size_t count;
} ToolCall;

static void add(ToolCall *call, bool applies, const char *argument)
{
    if (applies)
        call->arguments[call->count++] = argument;
}

/* The oldest Vulkan that was asked for and that takes this version of SPIR-V. */
static const char *environment(Cli *cli, const shc_module *module)
{
    static const uint32_t vulkan_for_spirv[] = {0, 1, 1, 1, 2, 2, 3};
    uint32_t spirv = (module->words[HEADER_VERSION] >> 8) & 0xff, vulkan = cli->command->vulkan_version / 10 % 10;
    assert(spirv < COUNT_OF(vulkan_for_spirv));
    if (cli->command->for_opengl)
        return spirv == 0 ? "opengl4.5" : arena_format(cli->arena, "spv1.%u", spirv);
    if (spirv == 4 && vulkan <= 1)
        return "vulkan1.1spv1.4";
    return arena_format(cli->arena, "vulkan1.%u", MAX(vulkan, vulkan_for_spirv[spirv]));
}

static bool run_with_files(Cli *cli, const ToolCall *call, const shc_module *module, FILE *input, FILE *output)
{
    if (!input || !output ||
        fwrite(module->words, sizeof *module->words, module->word_count, input) != module->word_count ||
        fseek(input, 0, SEEK_SET) != 0)
        return cli_fail(cli, "cannot write a temporary file for %s", call->arguments[0]);
    int status = run_program(call->arguments, input, output);
    if (status < 0)
        return cli_fail(cli, "cannot run %s: install SPIRV-Tools (the package spirv-tools) and put it on PATH",
                        call->arguments[0]);
    return status == 0 || cli_fail(cli, "%s refused the module", call->arguments[0]);
}

static bool take_module(Cli *cli, shc_result *result, size_t module, FILE *output)
{
    size_t size = 0;
    rewind(output);
    char *bytes = file_read_stream(output, &size);
    bool is_module = bytes && size % sizeof(uint32_t) == 0 && size >= HEADER_WORDS * sizeof(uint32_t);
    is_module =
        is_module && shc_result_replace_module(result, module, (const uint32_t *)bytes, size / sizeof(uint32_t));
    free(bytes);
    return is_module || cli_fail(cli, "spirv-opt gave no module");
}

static bool run_tool(Cli *cli, const ToolCall *call, shc_result *result, size_t module, bool replaces)
{
    FILE *input = tmpfile(), *output = tmpfile();
    bool is_good = run_with_files(cli, call, shc_result_module(result, module), input, output) &&
                   (!replaces || take_module(cli, result, module, output));
    if (input)
        fclose(input);
    if (output)
        fclose(output);
    return is_good;
}

static bool optimize(Cli *cli, shc_result *result, size_t module)
{
    ToolCall call = {{"spirv-opt", "-", "-o", "-", "--skip-validation"}, 5};
    add(&call, true, arena_format(cli->arena, "--target-env=%s", environment(cli, shc_result_module(result, module))));
    for (const char *flag = cli->command->optimizer_flags; *flag;) {
        size_t length = strcspn(flag, ",");
        if (call.count == MOST_ARGUMENTS)
            return cli_fail(cli, "-Oconfig= has too many flags");
        add(&call, length > 0, arena_string(cli->arena, flag, length));
        flag += length + (flag[length] == ',');
    }
    return run_tool(cli, &call, result, module, true);
}

/* Scalar layout is a feature of the device, which the shader's author has asked for by using it. */
static bool validate(Cli *cli, shc_result *result, size_t module)
{
    ToolCall call = {{"spirv-val", "-", "--scalar-block-layout", "--target-env",
                      environment(cli, shc_result_module(result, module))},
                     5};
    add(&call, !cli->command->legalizes, "--before-hlsl-legalization");
    return run_tool(cli, &call, result, module, false);
}

bool cli_run_tools(Cli *cli, shc_result *result, size_t module)
{
    bool optimizes = cli->command->optimizer_flags != NULL;
    return (!optimizes || optimize(cli, result, module)) && (!cli->command->validates || validate(cli, result, module));
}
