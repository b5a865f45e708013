/* What glslc prints and writes. */
#include "driver/cli/separate.h"

static bool is_stage_suffix(const char *suffix)
{
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_MESH; stage++)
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
    return arena_format(cli->arena, "%s.%s", name, cli->command->encoding == SHC_ENCODING_ASSEMBLY ? "spvasm" : "spv");
}

static bool names_each_output(const Cli *cli)
{
    return cli->command->separate_outputs || cli->command->encoding == SHC_ENCODING_ASSEMBLY ||
           cli->command->preprocesses;
}

static bool write_as_glslc(Cli *cli, const shc_input *input, shc_result *result)
{
    const shc_command *command = cli->command;
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, or_else(command->output, "-")),
                          derived_output(cli, input->path), result);
    if (cli->command->preprocesses)
        return write_preprocessed(cli, result);
    const char *output = or_else(command->output, names_each_output(cli) ? derived_output(cli, input->path) : "a.spv");
    if (!cli_run_tools(cli, result, 0) || !write_module(cli, output, result, 0, command->encoding, NULL))
        return false;
    const char *target = or_else(command->output, derived_output(cli, input->path));
    return write_reflection(cli, result) &&
           (!command->wants_depfile ||
            write_rule(cli, or_else(command->depfile, arena_format(cli->arena, "%s.d", target)), target, result));
}

int run_as_glslc(Cli *cli)
{
    return compile_each(cli, write_as_glslc);
}
