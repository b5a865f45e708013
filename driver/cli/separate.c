#include "driver/cli/separate.h"

#include <stdlib.h>

const char *without_suffix(Cli *cli, const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/\\") ? arena_string(cli->arena, path, (size_t)(dot - path)) : path;
}

bool write_rule(Cli *cli, const char *path, const char *target, const shc_result *result)
{
    Text rule = {.arena = cli->arena};
    target = cli->command->depfile_target ? cli->command->depfile_target : target;
    return append_dependency_rule(cli, &rule, &target, 1, result) && write_text(cli, path, text_string(&rule));
}

bool write_preprocessed(Cli *cli, const char *path, shc_result *result)
{
    return write_text(cli, path, or_else(shc_result_text(result, SHC_TEXT_PREPROCESSED, 0), ""));
}

int compile_each(Cli *cli, WriteOutputs *write)
{
    bool is_good = true;
    for (size_t i = 0; i < cli->command->input_count; i++) {
        const shc_input *input = &cli->command->inputs[i];
        shc_result *result;
        if (!cli_compile(cli, input, 1, &result)) {
            is_good = false;
            continue;
        }
        print_all_diagnostics(cli, result);
        is_good &= shc_result_status(result) == SHC_OK && write(cli, input, result);
        cli_release(cli, result);
    }
    finish_diagnostics(cli, STANDARD_ERROR);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
