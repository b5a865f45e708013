/* Prints diagnostics: chooses their style and colour, and which of them each tool shows where. */
#include <stdlib.h>

#include "driver/cli/cli.h"
#include "driver/log/log.h"

static const char *spell_absolutely(void *user, const char *name)
{
    const Cli *cli = user;
    return absolute_path(cli->arena, path_from(cli->arena, cli->directory, name));
}

static LogPrinter printer_for(Cli *cli, Channel channel)
{
    const shc_command *command = cli->command;
    LogPrinter printer = {
        .text = {.arena = cli->arena},
        .syntax = command->syntax,
        .style = command->style,
        .program = command->program,
        .place_form = command->place_form,
        .names_warnings = command->syntax == SHC_SYNTAX_DXC && !command->hides_warning_names,
        .has_columns = command->error_columns,
        .all_errors = command->all_errors,
        .has_opened_json = cli->has_json_diagnostics,
        .spell_file = command->absolute_paths ? spell_absolutely : NULL,
        .user = cli,
    };
    bool on_terminal = !command->message_output && is_terminal(channel);
    if (printer.style == SHC_STYLE_AUTOMATIC)
        printer.style = on_terminal ? SHC_STYLE_PRETTY : SHC_STYLE_PLAIN;
    const char *no_colour = getenv("NO_COLOR"); /* NOLINT(concurrency-mt-unsafe): nothing sets one */
    printer.has_colour = printer.style == SHC_STYLE_PRETTY && on_terminal && !(no_colour && *no_colour);
    return printer;
}

static void flush(LogPrinter *printer, Channel channel)
{
    Cli *cli = printer->user;
    cli->has_json_diagnostics = printer->has_opened_json;
    cli_print(cli, channel, "%s", text_string(&printer->text));
}

size_t print_diagnostics(Cli *cli, Channel channel, const shc_result *result, MessageSelection selection)
{
    if (!shc_result_diagnostic(result, 0))
        return 0;
    LogPrinter printer = printer_for(cli, channel);
    size_t seen = 0, count = 0, compile_errors = 0;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++) {
        if (diagnostic->source_index != selection.source_index || seen++ < selection.skipped)
            continue;
        bool is_elsewhere =
            selection.linking && (!diagnostic->linking || strcmp(diagnostic->linking, selection.linking) != 0);
        if (is_elsewhere || (compile_errors && printer.style == SHC_STYLE_PLAIN && !cli->command->all_errors))
            break;
        log_diagnostic(&printer, diagnostic);
        compile_errors += diagnostic->severity == SHC_ERROR && !diagnostic->linking;
        count++;
    }
    if (compile_errors && printer.style == SHC_STYLE_PLAIN)
        text_format(&printer.text, "ERROR: %zu compilation errors.  No code generated.\n", compile_errors);
    flush(&printer, channel);
    return count;
}

static void append_count(Text *text, size_t count, const char *noun)
{
    if (count)
        text_format(text, "%zu %s%s ", count, noun, count == 1 ? "" : "s");
}

void print_all_diagnostics(Cli *cli, const shc_result *result)
{
    if (!shc_result_diagnostic(result, 0))
        return;
    LogPrinter printer = printer_for(cli, STANDARD_ERROR);
    size_t counts[SHC_NOTE + 1] = {0};
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++) {
        if (cli->command->error_limit && counts[SHC_ERROR] == cli->command->error_limit)
            break;
        log_diagnostic(&printer, diagnostic);
        counts[diagnostic->severity]++;
    }
    if (printer.style != SHC_STYLE_JSON) {
        append_count(&printer.text, counts[SHC_WARNING], "warning");
        text_append(&printer.text, counts[SHC_WARNING] && counts[SHC_ERROR] ? "and " : "");
        append_count(&printer.text, counts[SHC_ERROR], "error");
        text_append(&printer.text, "generated.\n");
    }
    flush(&printer, STANDARD_ERROR);
}

/* A clean compile prints nothing on standard error, in this style too. */
void finish_diagnostics(Cli *cli, Channel channel)
{
    if (cli->has_json_diagnostics)
        cli_print(cli, channel, "\n]\n");
    else if (cli->command->style == SHC_STYLE_JSON && channel == STANDARD_OUTPUT)
        cli_print(cli, channel, "[]\n");
}
