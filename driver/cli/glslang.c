/* What glslang prints and writes, and when. */
#include <stdlib.h>

#include "driver/cli/cli.h"

/* glslang's choice: a validator's findings are its output, and a compiler's are not. */
static Channel message_channel(const Cli *cli)
{
    return cli->command->links || cli->command->preprocesses ? STANDARD_ERROR : STANDARD_OUTPUT;
}

static bool writes_to_stdout(const Cli *cli)
{
    const char *module = cli->command->output, *reflection = cli->command->reflection_output;
    return (module && strcmp(module, "-") == 0) || (reflection && strcmp(reflection, "-") == 0);
}

static bool has_diagnostics(const shc_result *result, size_t source_index)
{
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++)
        if (diagnostic->source_index == source_index)
            return true;
    return false;
}

static void print_source_log(Cli *cli, shc_result *result, size_t index, const char *path)
{
    const shc_command *command = cli->command;
    const char *tree = shc_result_text(result, SHC_TEXT_TREE, index);
    bool is_named = cli->command->links || tree || has_diagnostics(result, index);
    bool is_stdout_taken = writes_to_stdout(cli) || cli->command->preprocesses || command->style == SHC_STYLE_JSON;
    if (is_named && !command->quiet && !is_stdout_taken)
        cli_print(cli, STANDARD_OUTPUT, "%s\n", strcmp(path, "-") == 0 ? "stdin" : path);
    size_t printed = print_diagnostics(cli, message_channel(cli), result, (MessageSelection){.source_index = index});
    if (tree)
        cli_print(cli, STANDARD_OUTPUT, "%s\n", tree);
    else if (printed && command->style != SHC_STYLE_JSON)
        cli_print(cli, message_channel(cli), "\n");
}

static const char *linked_tree(shc_result *result, shc_stage stage)
{
    return shc_result_text(result, SHC_TEXT_LINKED_TREE, stage);
}

/* Under -i, each stage's warnings stand below its heading, and the trees below all the headings. */
static void print_link_log(Cli *cli, shc_result *result, size_t source_count)
{
    size_t printed = 0;
    bool has_trees = false;
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_MESH; stage++) {
        if (!linked_tree(result, stage))
            continue;
        has_trees = true;
        cli_print(cli, STANDARD_OUTPUT, "\nLinked %s stage:\n\n", shc_stage_name(stage));
        if (cli->command->style != SHC_STYLE_JSON)
            printed += print_diagnostics(cli, STANDARD_OUTPUT, result,
                                         (MessageSelection){source_count, printed, shc_stage_name(stage)});
    }
    bool is_inline = has_trees && cli->command->style != SHC_STYLE_JSON;
    print_diagnostics(cli, is_inline ? STANDARD_OUTPUT : message_channel(cli), result,
                      (MessageSelection){source_count, printed, NULL});
    if (!has_trees)
        return;
    cli_print(cli, STANDARD_OUTPUT, "\n");
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_MESH; stage++)
        if (linked_tree(result, stage))
            cli_print(cli, STANDARD_OUTPUT, "%s", linked_tree(result, stage));
    cli_print(cli, STANDARD_OUTPUT, "\n");
}

static void print_logs(Cli *cli, shc_result *result, const shc_input *inputs, size_t count)
{
    if (!cli->command->silent) {
        for (size_t i = 0; i < count; i++)
            print_source_log(cli, result, i, inputs[i].path);
        print_link_log(cli, result, count);
    }
    for (size_t i = 0; i < count; i++)
        if (shc_result_text(result, SHC_TEXT_PREPROCESSED, i))
            cli_print(cli, STANDARD_OUTPUT, "%s\n", shc_result_text(result, SHC_TEXT_PREPROCESSED, i));
    if (shc_result_text(result, SHC_TEXT_QUERIES, 0))
        cli_print(cli, STANDARD_OUTPUT, "%s", shc_result_text(result, SHC_TEXT_QUERIES, 0));
}

static bool print_module(Cli *cli, shc_result *result, size_t index, shc_text kind)
{
    return write_text(cli, "-", shc_result_text(result, kind, index));
}

static bool write_outputs(Cli *cli, shc_result *result)
{
    const shc_command *command = cli->command;
    const char *paths[SHC_STAGE_MESH];
    size_t count = 0;
    for (const shc_module *module; (module = shc_result_module(result, count)); count++) {
        paths[count] =
            command->output ? command->output : arena_format(cli->arena, "%s.spv", shc_stage_suffix(module->stage));
        if (!cli_run_tools(cli, result, count))
            return false;
    }
    Text rule = {.arena = cli->arena};
    if (command->depfile && !append_dependency_rule(cli, &rule, paths, command->output ? MIN(count, 1) : count, result))
        return false;
    for (size_t i = 0; i < count; i++) {
        shc_encoding encoding = command->variable_name ? SHC_ENCODING_HEX : command->encoding;
        if (!write_module(cli, paths[i], result, i, encoding, command->variable_name) ||
            (command->prints_listing && !print_module(cli, result, i, SHC_TEXT_LISTING)) ||
            (command->prints_assembly && !print_module(cli, result, i, SHC_TEXT_ASSEMBLY)))
            return false;
    }
    return (!command->depfile || write_text(cli, command->depfile, text_string(&rule))) &&
           write_reflection(cli, result);
}

static int compile_together(Cli *cli, const shc_input *inputs, size_t count)
{
    shc_result *result;
    if (!cli_compile(cli, inputs, count, &result))
        return EXIT_USAGE;
    print_logs(cli, result, inputs, count);
    shc_status outcome = shc_result_status(result);
    int status = outcome == SHC_OK ? EXIT_SUCCESS : outcome == SHC_LINK_ERROR ? EXIT_LINK : EXIT_COMPILE;
    if (shc_result_module(result, 0) && !write_outputs(cli, result))
        status = EXIT_LINK;
    cli_release(cli, result);
    return status;
}

int run_as_glslang(Cli *cli)
{
    const shc_command *command = cli->command;
    int status = EXIT_SUCCESS;
    size_t group = command->links ? command->input_count : 1;
    for (size_t first = 0; first < command->input_count; first += group) {
        int own = compile_together(cli, command->inputs + first, group);
        status = MAX(status, own);
    }
    finish_diagnostics(cli, message_channel(cli));
    return status;
}
