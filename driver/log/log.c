#include "driver/log/log.h"

enum { WIDEST_EXCERPT = 160 };

static const char severity_words[][8] = {[SHC_ERROR] = "error", [SHC_WARNING] = "warning", [SHC_NOTE] = "note"};

static void colour(LogPrinter *printer, const char *code)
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

static const char *file_of(const LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    return printer->spell_file ? printer->spell_file(printer->user, diagnostic->file) : diagnostic->file;
}

static void append_place(LogPrinter *printer, const shc_diagnostic *diagnostic, bool with_column)
{
    if (!diagnostic->file)
        return;
    append_safely(&printer->text, file_of(printer, diagnostic), SIZE_MAX);
    if (printer->place_form == SHC_PLACE_MSVC)
        text_format(&printer->text, "(%d,%u): ", diagnostic->line, diagnostic->column);
    else if (printer->place_form == SHC_PLACE_VI)
        text_format(&printer->text, " +%d:%u: ", diagnostic->line, diagnostic->column);
    else if (with_column)
        text_format(&printer->text, ":%d:%u: ", diagnostic->line, diagnostic->column);
    else
        text_format(&printer->text, ":%d: ", diagnostic->line);
}

static void append_message(LogPrinter *printer, const shc_diagnostic *diagnostic, bool always_quotes)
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
static void append_as_glslang(LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    static const char prefixes[][12] = {[SHC_ERROR] = "ERROR: ", [SHC_WARNING] = "WARNING: ", [SHC_NOTE] = "NOTE: "};
    text_append(&printer->text, prefixes[diagnostic->severity]);
    if (!diagnostic->linking)
        append_place(printer, diagnostic, printer->has_columns);
    append_message(printer, diagnostic, diagnostic->file && !diagnostic->linking && diagnostic->severity != SHC_NOTE);
    text_append_char(&printer->text, '\n');
}

static void append_headline(LogPrinter *printer, const shc_diagnostic *diagnostic, bool with_column)
{
    static const char colours[][8] = {[SHC_ERROR] = "1;31", [SHC_WARNING] = "1;35", [SHC_NOTE] = "1;36"};
    colour(printer, "1");
    append_place(printer, diagnostic, with_column);
    if (!diagnostic->file)
        text_format(&printer->text, "%s: ", printer->program);
    colour(printer, colours[diagnostic->severity]);
    text_format(&printer->text, "%s: ", severity_words[diagnostic->severity]);
    colour(printer, diagnostic->severity == SHC_NOTE ? "0" : "0;1");
    append_message(printer, diagnostic, false);
    if (printer->names_warnings && diagnostic->warning_name)
        text_format(&printer->text, " [-W%s]", diagnostic->warning_name);
    colour(printer, "0");
    text_append_char(&printer->text, '\n');
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Starts a new line under the source's, and goes as far as the caret. */
static void append_margin(Text *text, const char *line, const char *caret)
{
    text_append(text, "\n      | ");
    for (; line < caret; line++)
        if (!continues_character(*line))
            text_append_char(text, *line == '\t' ? '\t' : ' ');
}

static void append_excerpt(LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    Text *text = &printer->text;
    const char *line = diagnostic->source_line;
    const char *caret = line + MIN(MAX(diagnostic->column, 1) - 1, strlen(line));
    if (caret - line > WIDEST_EXCERPT / 2 && strlen(line) > WIDEST_EXCERPT)
        for (line = caret - WIDEST_EXCERPT / 2; continues_character(*line);)
            line++;
    text_format(text, "%5d | ", diagnostic->line);
    append_safely(text, line, WIDEST_EXCERPT);
    append_margin(text, line, caret);
    colour(printer, "1;32");
    text_append_char(text, '^');
    size_t length = strlen(diagnostic->token);
    for (size_t i = 1; i < length && strncmp(caret, diagnostic->token, length) == 0; i++)
        text_append_char(text, '~');
    colour(printer, "0");
    if (diagnostic->fix) {
        append_margin(text, line, caret);
        append_safely(text, diagnostic->fix->text, SIZE_MAX);
    }
    text_append_char(text, '\n');
}

static void append_pretty(LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    append_headline(printer, diagnostic, true);
    if (diagnostic->source_line)
        append_excerpt(printer, diagnostic);
}

static void append_json_fix(Text *text, const shc_fix *fix)
{
    text_append(text, ", \"fix\": {\"file\": ");
    text_append_json(text, fix->path);
    text_format(text, ", \"offset\": %u, \"length\": %u, \"text\": ", fix->offset, fix->length);
    text_append_json(text, fix->text);
    text_append_char(text, '}');
}

static void append_json(LogPrinter *printer, const shc_diagnostic *diagnostic)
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
    if (diagnostic->fix)
        append_json_fix(text, diagnostic->fix);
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

static void append_plain(LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    if (printer->syntax == SHC_SYNTAX_GLSLANG)
        append_as_glslang(printer, diagnostic);
    else
        append_headline(printer, diagnostic, printer->syntax == SHC_SYNTAX_DXC);
}

void log_diagnostic(LogPrinter *printer, const shc_diagnostic *diagnostic)
{
    if (printer->style == SHC_STYLE_JSON) {
        text_append(&printer->text, printer->has_opened_json ? ",\n  " : "[\n  ");
        printer->has_opened_json = true;
        append_json(printer, diagnostic);
    } else if (printer->style == SHC_STYLE_PRETTY) {
        append_pretty(printer, diagnostic);
        for (const shc_diagnostic *note = diagnostic->origin; note; note = note->note)
            append_pretty(printer, note);
        for (const shc_diagnostic *note = diagnostic->note; note; note = note->note)
            append_pretty(printer, note);
    } else {
        if (diagnostic->as_glslang && printer->syntax != SHC_SYNTAX_DXC && !printer->all_errors)
            diagnostic = diagnostic->as_glslang;
        append_plain(printer, diagnostic);
        for (const shc_diagnostic *note = diagnostic->note; note && diagnostic->severity == SHC_ERROR;
             note = note->note)
            append_plain(printer, note);
    }
}
