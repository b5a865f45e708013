/* What DXC prints and writes. */
#include "driver/cli/separate.h"

static bool write_as_dxc(Cli *cli, const shc_input *input, shc_result *result)
{
    const shc_command *command = cli->command;
    const char *target = or_else(command->output, or_else(command->header_output, input->path));
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, "-"), target, result);
    if (cli->command->preprocesses)
        return write_preprocessed(cli, result);
    const char *array =
        or_else(command->variable_name, arena_format(cli->arena, "g_%s", or_else(command->entry_point, "main")));
    const char *assembly = or_else(command->assembly_output, command->output || command->header_output ? NULL : "-");
    const char *depfile =
        or_else(command->depfile,
                command->wants_depfile ? arena_format(cli->arena, "%s.d", without_suffix(cli, target)) : NULL);
    return (!command->header_output ||
            write_byte_header(cli, command->header_output, shc_result_module(result, 0), array)) &&
           (!command->output || write_module(cli, command->output, result, 0, SHC_ENCODING_BINARY, NULL)) &&
           (!assembly || write_module(cli, assembly, result, 0, SHC_ENCODING_ASSEMBLY, NULL)) &&
           (!depfile || write_rule(cli, depfile, target, result)) && write_reflection(cli, result);
}

int run_as_dxc(Cli *cli)
{
    return compile_each(cli, write_as_dxc);
}
