/* What glslc prints and writes. */
#include "driver/cli/separate.h"

/* glslc knows only the six oldest stages by their suffixes. */
static bool is_stage_suffix(const char *suffix)
{
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_COMPUTE; stage++)
        if (text_equal_ignoring_case(suffix, shc_stage_suffix(stage)))
            return true;
    return false;
}

/* In the working folder. A stage's suffix is kept and any other is replaced: x.frag.spv, but x.spv for x.glsl. */
static const char *derived_output(Cli *cli, const char *input)
{
    const char *slash = strrchr(input, '/'), *name = slash ? slash + 1 : input, *dot = strrchr(name, '.');
    if (!dot || !is_stage_suffix(dot + 1))
        name = without_suffix(cli, name);
    bool is_assembly = cli->command->encoding == SHC_ENCODING_ASSEMBLY && !cli->command->preprocesses;
    return arena_format(cli->arena, "%s.%s", name, is_assembly ? "spvasm" : "spv");
}

static bool names_each_output(const Cli *cli)
{
    return cli->command->separate_outputs || cli->command->encoding == SHC_ENCODING_ASSEMBLY ||
           cli->command->preprocesses;
}

/* For -MD. */
static bool write_depfile(Cli *cli, const char *target, const shc_result *result)
{
    const shc_command *command = cli->command;
    return !command->wants_depfile ||
           write_rule(cli, or_else(command->depfile, arena_format(cli->arena, "%s.d", target)), target, result);
}

static bool write_as_glslc(Cli *cli, const shc_input *input, shc_result *result)
{
    const shc_command *command = cli->command;
    const char *derived = derived_output(cli, input->path);
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, or_else(command->output, "-")), derived, result);
    if (command->preprocesses)
        return write_preprocessed(cli, or_else(command->output, "-"), result) && write_depfile(cli, derived, result);
    const char *output = or_else(command->output, names_each_output(cli) ? derived : "a.spv");
    return cli_run_tools(cli, result, 0) && write_module(cli, output, result, 0, command->encoding, NULL) &&
           write_reflection(cli, result) && write_depfile(cli, or_else(command->output, derived), result);
}

int run_as_glslc(Cli *cli)
{
    return compile_each(cli, write_as_glslc);
}
