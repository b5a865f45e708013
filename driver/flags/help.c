/* What shc says of itself: help and the man page, both from the tables of flags; limits, extensions and built-ins. */
#include "driver/flags/flags.h"
#include "sema/analysis.h"

enum { HELP_INDENT = 28, HELP_WIDTH = 100 };

/* Goes on from a column of the current line, or on a new line if that has reached the indent. Returns the last column.
 */
static size_t append_wrapped(Text *text, const char *words, size_t indent, size_t column)
{
    bool starts_line = true;
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        bool is_crowded = starts_line ? column && column >= indent : column + 1 + length > HELP_WIDTH;
        if (is_crowded) {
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
    return column;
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

static bool is_heading(const Flag *flag)
{
    return !*flag->names;
}

/* The names of a row may fill several lines. */
static void append_row(Text *text, const Flag *flag)
{
    size_t column = append_wrapped(text, synopsis(text->arena, flag), 2, 0);
    append_wrapped(text, flag->help, HELP_INDENT, column);
    text_append_char(text, '\n');
}

static void append_table(Text *text, const FlagTable *table)
{
    text_append_char(text, '\n');
    append_wrapped(text, table->introduction, 0, 0);
    text_append_char(text, '\n');
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        if (is_heading(flag))
            text_format(text, "\n%s:\n", flag->help);
        else
            append_row(text, flag);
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
        if (is_heading(flag)) {
            text_format(text, ".SS %s\n", flag->help);
            continue;
        }
        text_append(text, ".TP\n.B\n");
        append_roff(text, synopsis(text->arena, flag));
        append_roff(text, flag->help);
    }
}

static void append_examples(Text *text)
{
    static const struct {
        const char *purpose;
        const char *command;
    } examples[] = {
        {"Compile GLSL for Vulkan 1.3, optimized:", "shc --target-env vulkan1.3 -O lit.frag -o lit.spv"},
        {"Compile one function of an HLSL file, with a macro defined:",
         "shc -V -S frag -e shade -DSHADOWS=1 lit.hlsl -o lit.spv"},
        {"Stand in for glslc, and write lit.spv.d for make or Ninja:", "shc --glslc -O -MD lit.frag -o lit.spv"},
        {"Stand in for DXC, with the t registers bound from 100 on:",
         "shc --dxc -spirv -T ps_6_6 -E shade -fvk-t-shift 100 all lit.hlsl -Fo lit.spv"},
        {"Make a C header that holds the module:", "shc -V lit.frag --vn lit_code -o lit.h"},
        {"Keep the source for RenderDoc, and describe the interface:",
         "shc -V -gVS lit.frag -o lit.spv --reflect-json lit.json"},
        {"Run a list of such commands, one to a line, on eight threads:", "shc --batch shaders.txt -j 8"},
    };
    text_append(text, ".SH EXAMPLES\n");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        text_format(text, ".PP\n%s\n.IP\n.EX\n", examples[i].purpose);
        append_roff(text, examples[i].command);
        text_append(text, ".EE\n");
    }
}

static void append_manual(Text *text)
{
    text_format(text, ".TH SHC 1 \"\" \"shc %s\"\n.SH NAME\nshc \\- compile HLSL and GLSL to SPIR\\-V\n",
                shc_version());
    text_append(text, ".SH SYNOPSIS\n.B shc\n[\\-\\-glslc | \\-\\-dxc] [option]... file...\n");
    append_examples(text);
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
