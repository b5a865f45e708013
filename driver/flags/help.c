/* What shc says of itself: help and the man page, both from the tables of flags; limits, extensions and built-ins. */
#include "driver/flags/flags.h"
#include "sema/analysis.h"

enum { HELP_INDENT = 28, HELP_WIDTH = 100 };

/* Goes on from a column of the current line, or on a new line if that is past the indent. */
static void append_wrapped(Text *text, const char *words, size_t indent, size_t column)
{
    bool starts_line = true;
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (column > indent && (starts_line || column + 1 + length > HELP_WIDTH)) {
            text_append_char(text, '\n');
            column = 0;
            starts_line = true;
        }
        size_t gap = starts_line ? indent - column : 1;
        text_append_spaces(text, gap);
        text_append_bytes(text, word, length);
        column += gap + length;
        word += length;
        starts_line = false;
    }
    text_append_char(text, '\n');
}

static const char *synopsis(Arena *arena, const Flag *flag)
{
    Text text = {.arena = arena};
    for (const char *at = flag->names; *at; at++)
        text_append_bytes(&text, *at == '|' ? ", " : at, *at == '|' ? 2 : 1);
    bool is_joined = flag->form == FORM_JOINED || flag->form == FORM_OPTIONAL;
    text_format(&text, "%s%s", *flag->value && !is_joined ? " " : "", flag->value);
    return text_string(&text);
}

static void append_table(Text *text, const FlagTable *table)
{
    text_append_char(text, '\n');
    append_wrapped(text, table->introduction, 0, 0);
    text_append_char(text, '\n');
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        const char *lead = arena_format(text->arena, "  %s ", synopsis(text->arena, flag));
        text_append(text, lead);
        append_wrapped(text, flag->help, HELP_INDENT, strlen(lead));
    }
}

static void append_roff(Text *text, const char *line)
{
    text_append(text, "\\&");
    for (; *line; line++) {
        if (*line == '-')
            text_append_char(text, '\\');
        text_append_char(text, *line);
    }
    text_append_char(text, '\n');
}

static void append_manual_section(Text *text, const char *title, const FlagTable *table)
{
    text_format(text, ".SH %s\n", title);
    append_roff(text, table->introduction);
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        text_append(text, ".TP\n.B\n");
        append_roff(text, synopsis(text->arena, flag));
        append_roff(text, flag->help);
    }
}

static void append_manual(Text *text)
{
    text_format(text, ".TH SHC 1 \"\" \"shc %s\"\n.SH NAME\nshc \\- compile HLSL and GLSL to SPIR\\-V\n",
                shc_version());
    text_append(text, ".SH SYNOPSIS\n.B shc\n[\\-\\-glslc | \\-\\-dxc] [option]... file...\n");
    append_manual_section(text, "OPTIONS", &glslang_flags);
    append_manual_section(text, "ADDITIONS", &common_flags);
    append_manual_section(text, "AS GLSLC", &glslc_flags);
    append_manual_section(text, "AS DXC", &dxc_flags);
    text_append(text, ".SH EXIT STATUS\n0 on success, 1 for a usage error, 2 for a compile error, and 3 for a link "
                      "error or an output that cannot be written. As glslc or DXC, 1 for any failure.\n"
                      ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off in diagnostics.\n");
}

static void append_extensions(Text *text)
{
    for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
        text_format(text, "%s\n", extension_name(extension));
}

void flags_list_builtins(Text *text)
{
    glsl_list_builtin_variables(text);
    glsl_list_builtin_functions(text);
}

void flags_answer(Text *text, shc_request request, shc_syntax syntax)
{
    if (request == SHC_REQUEST_HELP) {
        text_format(text, "Usage: %s [option]... file...\n", flags_of(syntax)->program);
        append_table(text, flags_of(syntax));
        append_table(text, &common_flags);
    } else if (request == SHC_REQUEST_MANUAL) {
        append_manual(text);
    } else if (request == SHC_REQUEST_LIMITS) {
        flags_list_limits(text, syntax);
    } else if (request == SHC_REQUEST_EXTENSIONS) {
        append_extensions(text);
    }
}
