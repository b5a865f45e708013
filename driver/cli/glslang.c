/* What glslang prints and writes, and when. */
#include <stdlib.h>

#include "driver/cli/cli.h"

static bool links(const Cli *cli)
{
    return cli->options->links || options_make_spirv(cli->options);
}

/* glslang's choice: a validator's findings are its output, and a compiler's are not. */
static FILE *message_stream(const Cli *cli)
{
    return links(cli) || cli->options->preprocesses ? stderr : stdout;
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
    const Command *command = cli->command;
    const char *tree = shc_result_text(result, SHC_TEXT_TREE, index);
    bool is_named = links(cli) || tree || has_diagnostics(result, index);
    bool is_stdout_taken = writes_to_stdout(cli) || cli->options->preprocesses || command->style == STYLE_JSON;
    if (is_named && !command->quiet && !is_stdout_taken)
        puts(strcmp(path, "-") == 0 ? "stdin" : path);
    size_t printed = print_diagnostics(cli, message_stream(cli), result, (MessageSelection){.source_index = index});
    if (tree)
        puts(tree);
    else if (printed && command->style != STYLE_JSON)
        fputc('\n', message_stream(cli));
}

static const char *linked_tree(shc_result *result, Stage stage)
{
    return shc_result_text(result, SHC_TEXT_LINKED_TREE, public_stage(stage));
}

/* Under -i, each stage's warnings stand below its heading, and the trees below all the headings. */
static void print_link_log(Cli *cli, shc_result *result, size_t source_count)
{
    size_t printed = 0;
    bool has_trees = false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!linked_tree(result, stage))
            continue;
        has_trees = true;
        printf("\nLinked %s stage:\n\n", stage_name(stage));
        if (cli->command->style != STYLE_JSON)
            printed +=
                print_diagnostics(cli, stdout, result, (MessageSelection){source_count, printed, stage_name(stage)});
    }
    bool is_inline = has_trees && cli->command->style != STYLE_JSON;
    print_diagnostics(cli, is_inline ? stdout : message_stream(cli), result,
                      (MessageSelection){source_count, printed, NULL});
    if (!has_trees)
        return;
    putchar('\n');
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (linked_tree(result, stage))
            fputs(linked_tree(result, stage), stdout);
    putchar('\n');
}

static void print_logs(Cli *cli, shc_result *result, const Input *inputs, size_t count)
{
    if (!cli->command->silent) {
        for (size_t i = 0; i < count; i++)
            print_source_log(cli, result, i, inputs[i].path);
        print_link_log(cli, result, count);
    }
    for (size_t i = 0; i < count; i++)
        if (shc_result_text(result, SHC_TEXT_PREPROCESSED, i))
            puts(shc_result_text(result, SHC_TEXT_PREPROCESSED, i));
    if (shc_result_text(result, SHC_TEXT_QUERIES, 0))
        fputs(shc_result_text(result, SHC_TEXT_QUERIES, 0), stdout);
}

static bool print_module(Cli *cli, shc_result *result, size_t index, shc_text kind)
{
    return write_text(cli, "-", shc_result_text(result, kind, index));
}

static bool write_outputs(Cli *cli, shc_result *result)
{
    const Command *command = cli->command;
    const char *paths[STAGE_COUNT];
    size_t count = 0;
    for (const shc_module *module; (module = shc_result_module(result, count)); count++) {
        paths[count] = command->output
                           ? command->output
                           : arena_format(cli->arena, "%s.spv", stage_suffix(internal_stage(module->stage)));
        if (!cli_run_tools(cli, result, count))
            return false;
    }
    Text rule = {.arena = cli->arena};
    if (command->depfile && !append_dependency_rule(cli, &rule, paths, command->output ? MIN(count, 1) : count, result))
        return false;
    for (size_t i = 0; i < count; i++) {
        Encoding encoding = command->variable_name ? ENCODING_HEX : command->encoding;
        if (!write_module(cli, paths[i], result, i, encoding, command->variable_name) ||
            (command->prints_listing && !print_module(cli, result, i, SHC_TEXT_LISTING)) ||
            (command->prints_assembly && !print_module(cli, result, i, SHC_TEXT_ASSEMBLY)))
            return false;
    }
    return (!command->depfile || write_text(cli, command->depfile, text_string(&rule))) &&
           write_reflection(cli, result);
}

static int compile_together(Cli *cli, const Input *inputs, size_t count)
{
    shc_result *result;
    if (!cli_compile(cli, inputs, count, &result))
        return EXIT_USAGE;
    print_logs(cli, result, inputs, count);
    shc_status outcome = shc_result_status(result);
    int status = outcome == SHC_OK ? EXIT_SUCCESS : outcome == SHC_LINK_ERROR ? EXIT_LINK : EXIT_COMPILE;
    if (shc_result_module(result, 0) && !write_outputs(cli, result))
        status = EXIT_LINK;
    shc_result_free(result);
    return status;
}

static const char *conflict(const Cli *cli)
{
    const Command *command = cli->command;
    if (!options_make_spirv(cli->options) && (command->output || command->reflection_output || command->depfile))
        return "there is no module to write: add -V or -G";
    if (command->reads_stdin && command->inputs.count)
        return "--stdin cannot be used with input files";
    return NULL;
}

int run_as_glslang(Cli *cli)
{
    const Command *command = cli->command;
    if (conflict(cli)) {
        cli_fail(cli, "%s (use --help for usage)", conflict(cli));
        return EXIT_USAGE;
    }
    if (command->prints_builtins)
        print_builtins(cli);
    int status = EXIT_SUCCESS;
    if (command->reads_stdin) {
        status = compile_together(cli, &(Input){.path = "-"}, 1);
    } else if (links(cli)) {
        status = compile_together(cli, command->inputs.items, command->inputs.count);
    } else {
        vector_each (i, &command->inputs) {
            int own = compile_together(cli, &command->inputs.items[i], 1);
            status = MAX(status, own);
        }
    }
    finish_diagnostics(cli, message_stream(cli));
    return status;
}
