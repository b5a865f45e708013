/* What shc says of itself: help and the man page, both from the tables of flags; versions, limits and extensions. */
#include "codegen/codegen.h"
#include "driver/cli/cli.h"
#include "sema/analysis.h"

/* The glslang whose output shc matches, as it states its version. */
#define GLSLANG_VERSION "11:16.6.0"

enum { HELP_INDENT = 28, HELP_WIDTH = 100 };

static void print_wrapped(const char *text, int indent, int column)
{
    for (const char *word = text; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column > indent && (word == text || column + 1 + length > HELP_WIDTH))
            column = (putchar('\n'), 0);
        column += printf("%*s%.*s", column < indent ? indent - column : word != text && column > 0, "", length, word);
        word += length;
    }
    putchar('\n');
}

static const char *synopsis(const Cli *cli, const Flag *flag)
{
    Text text = {.arena = cli->arena};
    for (const char *at = flag->names; *at; at++)
        text_append_bytes(&text, *at == '|' ? ", " : at, *at == '|' ? 2 : 1);
    bool is_joined = flag->form == FORM_JOINED || flag->form == FORM_OPTIONAL;
    text_format(&text, "%s%s", *flag->value && !is_joined ? " " : "", flag->value);
    return text_string(&text);
}

static void print_table(const Cli *cli, const FlagTable *table)
{
    putchar('\n');
    print_wrapped(table->introduction, 0, 0);
    putchar('\n');
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++)
        print_wrapped(flag->help, HELP_INDENT, printf("  %s ", synopsis(cli, flag)));
}

static void print_roff(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++)
        printf("%s%c", *text == '-' ? "\\" : "", *text);
    putchar('\n');
}

static void print_manual_section(const Cli *cli, const char *title, const FlagTable *table)
{
    printf(".SH %s\n", title);
    print_roff(table->introduction);
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        puts(".TP\n.B");
        print_roff(synopsis(cli, flag));
        print_roff(flag->help);
    }
}

static void print_manual(const Cli *cli)
{
    printf(".TH SHC 1 \"\" \"shc %s\"\n.SH NAME\nshc \\- compile HLSL and GLSL to SPIR\\-V\n", shc_version());
    puts(".SH SYNOPSIS\n.B shc\n[\\-\\-glslc | \\-\\-dxc] [option]... file...");
    print_manual_section(cli, "OPTIONS", &glslang_flags);
    print_manual_section(cli, "ADDITIONS", &common_flags);
    print_manual_section(cli, "AS GLSLC", &glslc_flags);
    print_manual_section(cli, "AS DXC", &dxc_flags);
    puts(".SH EXIT STATUS\n0 on success, 1 for a usage error, 2 for a compile error, and 3 for a link error or an "
         "output "
         "that cannot be written. As glslc or DXC, 1 for any failure.\n"
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off in diagnostics.");
}

/* Build systems read the first line of glslang's answer. */
static void print_version(const Cli *cli)
{
    if (cli->is_impersonating)
        puts("Glslang Version: " GLSLANG_VERSION);
    printf("shc %s, an HLSL and GLSL compiler that stands in for glslang, glslc and DXC\n", shc_version());
}

static void print_limits(void)
{
    static const char limits[] =
#define RESOURCE(name, value) #name " " #value "\n"
#include "ast/resources.def"
#undef RESOURCE
        ;
    puts(limits);
}

static void print_extensions(void)
{
    for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
        printf("%s%s\n", extension_name(extension),
               codegen_lacks_extension(extension) ? " (needs newer SPIRV-Headers)" : "");
}

void print_builtins(const Cli *cli)
{
    Text text = {.arena = cli->arena};
    glsl_list_builtin_variables(&text);
    glsl_list_builtin_functions(&text);
    fputs(text_string(&text), stdout);
}

void print_request(const Cli *cli)
{
    const FlagTable *table = flags_of(cli->options->syntax);
    switch ((Request)cli->command->request) {
    case REQUEST_COMPILE:
    case REQUEST_HELP:
        printf("Usage: %s [option]... file...\n", table->program);
        print_table(cli, table);
        print_table(cli, &common_flags);
        break;
    case REQUEST_MANUAL:
        print_manual(cli);
        break;
    case REQUEST_VERSION:
        print_version(cli);
        break;
    case REQUEST_BARE_VERSION:
        puts(cli->is_impersonating ? GLSLANG_VERSION : shc_version());
        break;
    case REQUEST_LIMITS:
        print_limits();
        break;
    case REQUEST_EXTENSIONS:
        print_extensions();
        break;
    }
}
