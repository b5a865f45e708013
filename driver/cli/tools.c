/* Runs SPIRV-Tools' programs on a module. */
#include <stdlib.h>

#include "driver/cli/cli.h"
#include "driver/result.h"

typedef struct ToolCall {
    const char *arguments[12];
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
    Target target = cli->options->settings.target;
    uint32_t version = module->words[HEADER_VERSION], minor = target.vulkan_version / 10 % 10;
    if (target.client == CLIENT_OPENGL)
        return version == SPIRV_1_0 ? "opengl4.5" : arena_format(cli->arena, "spv1.%u", (version >> 8) & 0xff);
    if (version == SPIRV_1_4 && minor <= 1)
        return "vulkan1.1spv1.4";
    uint32_t needed = version >= SPIRV_1_6 ? 3 : version >= SPIRV_1_4 ? 2 : version > SPIRV_1_0;
    return arena_format(cli->arena, "vulkan1.%u", MAX(minor, needed));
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

static bool take_module(Cli *cli, ResultModule *module, FILE *output)
{
    size_t size = 0;
    rewind(output);
    char *bytes = read_stream(output, &size);
    bool is_module = bytes && size % sizeof(uint32_t) == 0 && size >= HEADER_WORDS * sizeof(uint32_t);
    uint32_t count = (uint32_t)(size / sizeof(uint32_t));
    if (is_module)
        result_set_module(module, (Binary){.words = {arena_duplicate(cli->arena, bytes, size), count, count}});
    free(bytes);
    return is_module || cli_fail(cli, "spirv-opt gave no module");
}

static bool run_tool(Cli *cli, const ToolCall *call, ResultModule *module, bool replaces)
{
    FILE *input = tmpfile(), *output = tmpfile();
    bool is_good =
        run_with_files(cli, call, &module->visible, input, output) && (!replaces || take_module(cli, module, output));
    if (input)
        fclose(input);
    if (output)
        fclose(output);
    return is_good;
}

static bool optimize(Cli *cli, ResultModule *module)
{
    const Settings *settings = &cli->options->settings;
    ToolCall call = {{"spirv-opt", "-", "-o", "-", "--skip-validation"}, 5};
    add(&call, true, arena_format(cli->arena, "--target-env=%s", environment(cli, &module->visible)));
    add(&call, cli->command->preserves_bindings, "--preserve-bindings");
    add(&call, cli->options->syntax == SHC_SYNTAX_GLSLC && !settings->debug_lines, "--strip-debug");
    add(&call, true, cli->command->optimization == OPTIMIZE_SIZE ? "-Os" : "-O");
    return run_tool(cli, &call, module, true);
}

/* Scalar layout is a feature of the device, which the shader's author has asked for by using it. */
static bool validate(Cli *cli, ResultModule *module)
{
    ToolCall call = {{"spirv-val", "-", "--scalar-block-layout", "--target-env", environment(cli, &module->visible)},
                     5};
    add(&call, !cli->options->settings.legalize, "--before-hlsl-legalization");
    return run_tool(cli, &call, module, false);
}

bool cli_run_tools(Cli *cli, shc_result *result, size_t module)
{
    bool optimizes = cli->command->optimization && cli->options->settings.legalize;
    return (!optimizes || optimize(cli, &result->modules[module])) &&
           (!cli->command->validates || validate(cli, &result->modules[module]));
}
