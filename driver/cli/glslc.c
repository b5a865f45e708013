/* What glslc and DXC print and write. Both compile each file by itself. */
#include <stdlib.h>

#include "driver/cli/cli.h"

static const char *without_suffix(Cli *cli, const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/\\") ? arena_string(cli->arena, path, (size_t)(dot - path)) : path;
}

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

static bool write_rule(Cli *cli, const char *path, const char *target, const shc_result *result)
{
    Text rule = {.arena = cli->arena};
    target = cli->command->depfile_target ? cli->command->depfile_target : target;
    return append_dependency_rule(cli, &rule, &target, 1, result) && write_text(cli, path, text_string(&rule));
}

static const char *or_else(const char *path, const char *fallback)
{
    return path ? path : fallback;
}

static bool write_preprocessed(Cli *cli, shc_result *result)
{
    return write_text(cli, or_else(cli->command->output, "-"),
                      or_else(shc_result_text(result, SHC_TEXT_PREPROCESSED, 0), ""));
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

static bool write_as_dxc(Cli *cli, const Input *input, shc_result *result)
{
    const Command *command = cli->command;
    const char *target = or_else(command->output, or_else(command->header_output, input->path));
    if (command->only_dependencies)
        return write_rule(cli, or_else(command->depfile, "-"), target, result);
    if (cli->options->preprocesses)
        return write_preprocessed(cli, result);
    const char *array = or_else(command->variable_name,
                                arena_format(cli->arena, "g_%s", or_else(cli->options->settings.entry_name, "main")));
    const char *assembly = or_else(command->assembly_output, command->output || command->header_output ? NULL : "-");
    const char *depfile =
        or_else(command->depfile,
                command->wants_depfile ? arena_format(cli->arena, "%s.d", without_suffix(cli, target)) : NULL);
    return (!command->header_output ||
            write_byte_header(cli, command->header_output, shc_result_module(result, 0), array)) &&
           (!command->output || write_module(cli, command->output, result, 0, ENCODING_BINARY, NULL)) &&
           (!assembly || write_module(cli, assembly, result, 0, ENCODING_ASSEMBLY, NULL)) &&
           (!depfile || write_rule(cli, depfile, target, result)) && write_reflection(cli, result);
}

static int compile_each(Cli *cli, bool (*write)(Cli *, const Input *, shc_result *))
{
    bool is_good = true;
    vector_each (i, &cli->command->inputs) {
        const Input *input = &cli->command->inputs.items[i];
        shc_result *result;
        if (!cli_compile(cli, input, 1, &result)) {
            is_good = false;
            continue;
        }
        print_all_diagnostics(cli, result);
        is_good &= shc_result_status(result) == SHC_OK && write(cli, input, result);
        shc_result_free(result);
    }
    finish_diagnostics(cli, stderr);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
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

int run_as_dxc(Cli *cli)
{
    if (cli->command->inputs.count > 1) {
        cli_fail(cli, "%s: only one input file can be given", cli->command->inputs.items[1].path);
        return EXIT_FAILURE;
    }
    return compile_each(cli, write_as_dxc);
}
