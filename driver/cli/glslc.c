/* What glslc prints and writes. */
#include <stdlib.h>

#include "driver/cli/separate.h"

/* In the working folder. A stage's suffix is kept and any other is replaced: x.frag.spv, but x.spv for x.glsl. */
static const char *derived_output(Cli *cli, const char *input)
{
    const char *slash = strrchr(input, '/'), *name = slash ? slash + 1 : input, *dot = strrchr(name, '.');
    if (!dot || stage_of_suffix(dot + 1) == STAGE_COUNT)
        name = without_suffix(cli, name);
    return arena_format(cli->arena, "%s.%s", name, cli->command->encoding == ENCODING_ASSEMBLY ? "spvasm" : "spv");
}

static bool names_each_output(const Cli *cli)
{
    return cli->command->separate_outputs || cli->command->encoding == ENCODING_ASSEMBLY || cli->options->preprocesses;
}

static bool write_as_glslc(Cli *cli, const Input *input, shc_result *result)
{
    const Command *command = cli->command;
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, or_else(command->output, "-")),
                          derived_output(cli, input->path), result);
    if (cli->options->preprocesses)
        return write_preprocessed(cli, result);
    const char *output = or_else(command->output, names_each_output(cli) ? derived_output(cli, input->path) : "a.spv");
    if (!cli_run_tools(cli, result, 0) || !write_module(cli, output, result, 0, command->encoding, NULL))
        return false;
    const char *target = or_else(command->output, derived_output(cli, input->path));
    return write_reflection(cli, result) &&
           (!command->wants_depfile ||
            write_rule(cli, or_else(command->depfile, arena_format(cli->arena, "%s.d", target)), target, result));
}

static const char *glslc_conflict(const Cli *cli)
{
    const Command *command = cli->command;
    if ((command->depfile || command->depfile_target) && !command->wants_depfile && !command->only_dependencies)
        return "-MF and -MT need -M or -MD";
    if (command->inputs.count == 1)
        return NULL;
    if (!names_each_output(cli))
        return "several files cannot be linked; use -c to compile each by itself";
    return command->output || command->depfile || command->reflection_output
               ? "one output file cannot take several inputs"
               : NULL;
}

int run_as_glslc(Cli *cli)
{
    if (glslc_conflict(cli)) {
        cli_fail(cli, "%s", glslc_conflict(cli));
        return EXIT_FAILURE;
    }
    /* Each input carries the stage and language that stood before it. Those that follow the last apply to none. */
    cli->options->stage = SHC_STAGE_AUTOMATIC;
    cli->options->language = SHC_LANGUAGE_AUTOMATIC;
    return compile_each(cli, write_as_glslc);
}
