/* Diagnostics as text: one line each as glslang or glslc prints them, with the source as clang does, or as JSON. */
#include <stdlib.h>

#include "driver/cli/cli.h"

enum { WIDEST_EXCERPT = 160 };

static const char severity_words[][8] = {[SHC_ERROR] = "error", [SHC_WARNING] = "warning", [SHC_NOTE] = "note"};

typedef struct Printer {
    Cli *cli;
    Text text;
    shc_style style;
    bool has_colour;
} Printer;

static Printer printer_for(Cli *cli, Channel channel)
{
    Printer printer = {cli, {.arena = cli->arena}, cli->command->style, false};
    bool on_terminal = is_terminal(channel);
    if (printer.style == SHC_STYLE_AUTOMATIC)
        printer.style = on_terminal ? SHC_STYLE_PRETTY : SHC_STYLE_PLAIN;
    const char *no_colour = getenv("NO_COLOR"); /* NOLINT(concurrency-mt-unsafe): nothing sets one */
    printer.has_colour = printer.style == SHC_STYLE_PRETTY && on_terminal && !(no_colour && *no_colour);
    return printer;
}

static void colour(Printer *printer, const char *code)
{
    if (printer->has_colour)
        text_format(&printer->text, "\033[%sm", code);
}

/* A shader's text must not drive the terminal, or start a line that looks like another message. */
static void append_safely(Text *text, const char *string, size_t length)
{
    for (size_t i = 0; i < length && string[i]; i++) {
        bool is_layout = string[i] == '\t' || (string[i] == '\n' && string[i + 1] == ' ');
        bool is_control = (unsigned char)string[i] < ' ' || string[i] == 0x7f;
        text_append_char(text, is_control && !is_layout ? ' ' : string[i]);
    }
}

static const char *file_of(const Printer *printer, const shc_diagnostic *diagnostic)
{
    const Cli *cli = printer->cli;
    if (!cli->command->absolute_paths)
        return diagnostic->file;
    return absolute_path(cli->arena, path_from(cli->arena, cli->directory, diagnostic->file));
}

static void append_place(Printer *printer, const shc_diagnostic *diagnostic, bool with_column)
{
    if (!diagnostic->file)
        return;
    append_safely(&printer->text, file_of(printer, diagnostic), SIZE_MAX);
    text_format(&printer->text, ":%d:", diagnostic->line);
    if (with_column)
        text_format(&printer->text, "%u:", diagnostic->column);
    text_append_char(&printer->text, ' ');
}

static void append_message(Printer *printer, const shc_diagnostic *diagnostic, bool always_quotes)
{
    Text *text = &printer->text;
    if (diagnostic->linking)
        text_format(text, "Linking %s stage%s: ", diagnostic->linking, strstr(diagnostic->linking, " and ") ? "s" : "");
    if (*diagnostic->token || always_quotes) {
        text_append_char(text, '\'');
        append_safely(text, diagnostic->token, SIZE_MAX);
        text_append(text, "' : ");
    }
    append_safely(text, diagnostic->message, SIZE_MAX);
}

/* A link error names no line, as in glslang, where tools take such a line for a compile error's. */
static void append_as_glslang(Printer *printer, const shc_diagnostic *diagnostic)
{
    static const char prefixes[][12] = {[SHC_ERROR] = "ERROR: ", [SHC_WARNING] = "WARNING: ", [SHC_NOTE] = "NOTE: "};
    text_append(&printer->text, prefixes[diagnostic->severity]);
    if (!diagnostic->linking)
        append_place(printer, diagnostic, printer->cli->command->error_columns);
    append_message(printer, diagnostic, diagnostic->file && !diagnostic->linking && diagnostic->severity != SHC_NOTE);
    text_append_char(&printer->text, '\n');
}

static void append_headline(Printer *printer, const shc_diagnostic *diagnostic, bool with_column)
{
    static const char colours[][8] = {[SHC_ERROR] = "1;31", [SHC_WARNING] = "1;35", [SHC_NOTE] = "1;36"};
    colour(printer, "1");
    append_place(printer, diagnostic, with_column);
    if (!diagnostic->file)
        text_format(&printer->text, "%s: ", printer->cli->command->program);
    colour(printer, colours[diagnostic->severity]);
    text_format(&printer->text, "%s: ", severity_words[diagnostic->severity]);
    colour(printer, diagnostic->severity == SHC_NOTE ? "0" : "0;1");
    append_message(printer, diagnostic, false);
    colour(printer, "0");
    text_append_char(&printer->text, '\n');
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void append_excerpt(Printer *printer, const shc_diagnostic *diagnostic)
{
    Text *text = &printer->text;
    const char *line = diagnostic->source_line;
    const char *caret = line + MIN(MAX(diagnostic->column, 1) - 1, strlen(line));
    if (caret - line > WIDEST_EXCERPT / 2 && strlen(line) > WIDEST_EXCERPT)
        for (line = caret - WIDEST_EXCERPT / 2; continues_character(*line);)
            line++;
    text_format(text, "%5d | ", diagnostic->line);
    append_safely(text, line, WIDEST_EXCERPT);
    text_append(text, "\n      | ");
    for (; line < caret; line++)
        if (!continues_character(*line))
            text_append_char(text, *line == '\t' ? '\t' : ' ');
    colour(printer, "1;32");
    text_append_char(text, '^');
    size_t length = strlen(diagnostic->token);
    for (size_t i = 1; i < length && strncmp(caret, diagnostic->token, length) == 0; i++)
        text_append_char(text, '~');
    colour(printer, "0");
    text_append_char(text, '\n');
}

static void append_pretty(Printer *printer, const shc_diagnostic *diagnostic)
{
    append_headline(printer, diagnostic, true);
    if (diagnostic->source_line)
        append_excerpt(printer, diagnostic);
}

static void append_json(Printer *printer, const shc_diagnostic *diagnostic)
{
    Text *text = &printer->text;
    text_format(text, "{\"severity\": \"%s\"", severity_words[diagnostic->severity]);
    if (diagnostic->file) {
        text_append(text, ", \"file\": ");
        text_append_json(text, file_of(printer, diagnostic));
        text_format(text, ", \"line\": %d, \"column\": %u", diagnostic->line, diagnostic->column);
    }
    if (diagnostic->linking)
        text_format(text, ", \"linking\": \"%s\"", diagnostic->linking);
    text_append(text, ", \"token\": ");
    text_append_json(text, diagnostic->token);
    text_append(text, ", \"message\": ");
    text_append_json(text, diagnostic->message);
    if (diagnostic->severity != SHC_NOTE) {
        const shc_diagnostic *chains[] = {diagnostic->origin, diagnostic->note};
        const char *separator = "";
        text_append(text, ", \"notes\": [");
        for (size_t i = 0; i < COUNT_OF(chains); i++) {
            for (const shc_diagnostic *note = chains[i]; note; note = note->note, separator = ", ") {
                text_append(text, separator);
                append_json(printer, note);
            }
        }
        text_append_char(text, ']');
    }
    text_append_char(text, '}');
}

static void append_plain(Printer *printer, const shc_diagnostic *diagnostic)
{
    if (printer->cli->command->syntax == SHC_SYNTAX_GLSLANG)
        append_as_glslang(printer, diagnostic);
    else
        append_headline(printer, diagnostic, printer->cli->command->syntax == SHC_SYNTAX_DXC);
}

static void append_diagnostic(Printer *printer, const shc_diagnostic *diagnostic)
{
    if (printer->style == SHC_STYLE_JSON) {
        text_append(&printer->text, printer->cli->has_json_diagnostics ? ",\n  " : "[\n  ");
        printer->cli->has_json_diagnostics = true;
        append_json(printer, diagnostic);
    } else if (printer->style == SHC_STYLE_PRETTY) {
        append_pretty(printer, diagnostic);
        for (const shc_diagnostic *note = diagnostic->origin; note; note = note->note)
            append_pretty(printer, note);
        for (const shc_diagnostic *note = diagnostic->note; note; note = note->note)
            append_pretty(printer, note);
    } else {
        append_plain(printer, diagnostic);
        for (const shc_diagnostic *note = diagnostic->note; note && diagnostic->severity == SHC_ERROR;
             note = note->note)
            append_plain(printer, note);
    }
}

static void flush(Printer *printer, Channel channel)
{
    cli_print(printer->cli, channel, "%s", text_string(&printer->text));
}

size_t print_diagnostics(Cli *cli, Channel channel, const shc_result *result, MessageSelection selection)
{
    if (!shc_result_diagnostic(result, 0))
        return 0;
    Printer printer = printer_for(cli, channel);
    size_t seen = 0, count = 0, compile_errors = 0;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++) {
        if (diagnostic->source_index != selection.source_index || seen++ < selection.skipped)
            continue;
        bool is_elsewhere =
            selection.linking && (!diagnostic->linking || strcmp(diagnostic->linking, selection.linking) != 0);
        if (is_elsewhere || (compile_errors && printer.style == SHC_STYLE_PLAIN && !cli->command->all_errors))
            break;
        append_diagnostic(&printer, diagnostic);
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
    Printer printer = printer_for(cli, STANDARD_ERROR);
    size_t counts[COUNT_OF(severity_words)] = {0};
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++) {
        append_diagnostic(&printer, diagnostic);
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
