/* What DXC prints and writes. */
#include <stdlib.h>

#include "driver/cli/separate.h"

/* Beside the input: shaders/a.i for shaders/a.hlsl. */
static const char *named_after(Cli *cli, const shc_input *input, const char *suffix)
{
    if (strcmp(input->path, "-") == 0)
        return "-";
    return arena_format(cli->arena, "%s.%s", without_suffix(cli, input->path), suffix);
}

static void list_includes(Cli *cli, const shc_result *result)
{
    const char *path;
    for (size_t i = 0; (path = shc_result_dependency(result, i + 1)); i++)
        cli_print(cli, STANDARD_OUTPUT, "; Opening file [%s], stack top [%zu]\n", path, i);
}

static bool write_compiled(Cli *cli, shc_result *result)
{
    const shc_command *command = cli->command;
    const char *array =
        or_else(command->variable_name, arena_format(cli->arena, "g_%s", or_else(command->entry_point, "main")));
    const char *assembly = or_else(command->assembly_output, command->output || command->header_output ? NULL : "-");
    if (command->header_output && !write_byte_header(cli, command->header_output, shc_result_module(result, 0), array))
        return false;
    if (command->output && !write_module(cli, command->output, result, 0, SHC_ENCODING_BINARY, NULL))
        return false;
    if (assembly && !write_module(cli, assembly, result, 0, SHC_ENCODING_ASSEMBLY, NULL))
        return false;
    return write_reflection(cli, result);
}

static bool write_as_dxc(Cli *cli, const shc_input *input, shc_result *result)
{
    const shc_command *command = cli->command;
    const char *target = or_else(command->output, or_else(command->header_output, input->path));
    if (command->lists_includes)
        list_includes(cli, result);
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, "-"), target, result);
    bool is_written = command->preprocesses
                          ? write_preprocessed(cli, or_else(command->output, named_after(cli, input, "i")), result)
                          : cli_run_tools(cli, result, 0) && write_compiled(cli, result);
    if (!is_written || (!command->depfile && !command->wants_depfile))
        return is_written;
    return write_rule(cli, or_else(command->depfile, named_after(cli, input, "d")), target, result);
}

/* Keeps what is written to standard error, for -Fe. */
typedef struct Diversion {
    Console console;
    Text messages;
} Diversion;

static bool divert(void *state, Channel channel, const void *bytes, size_t size)
{
    Diversion *diversion = state;
    if (channel == STANDARD_OUTPUT)
        return diversion->console.write(diversion->console.state, channel, bytes, size);
    text_append_bytes(&diversion->messages, bytes, size);
    return true;
}

int run_as_dxc(Cli *cli)
{
    if (!cli->command->message_output)
        return compile_each(cli, write_as_dxc);
    Diversion diversion = {cli->console, {.arena = cli->arena}};
    Cli diverted = *cli;
    diverted.console = (Console){divert, &diversion};
    int status = compile_each(&diverted, write_as_dxc);
    const char *messages = text_string(&diversion.messages);
    if (write_text(cli, cli->command->message_output, messages))
        return status;
    cli_print(cli, STANDARD_ERROR, "%s", messages);
    return EXIT_FAILURE;
}
