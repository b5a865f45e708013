/* Runs one command: answers what it asks, or reads its sources and hands over to its syntax. */
#include <errno.h>
#include <stdlib.h>

#include "driver/cli/cli.h"

/* The glslang whose output shc matches, as it states its version. */
#define GLSLANG_VERSION "11:16.6.0"

void cli_print(const Cli *cli, Channel channel, const char *format, ...)
{
    Text text = {.arena = cli->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    if (text.length)
        cli->console.write(cli->console.state, channel, text.bytes, text.length);
}

bool cli_fail(const Cli *cli, const char *format, ...)
{
    Text message = {.arena = cli->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    cli_print(cli, STANDARD_ERROR, "%s: error: %s\n", cli->command->program, text_string(&message));
    return false;
}

static char *read_input(const Cli *cli, const char *path, size_t *length)
{
    if (cli->list_path && strcmp(path, "-") == 0) {
        cli_fail(cli, "a command in a batch cannot read standard input");
        return NULL;
    }
    char *text = file_read_input(path_from(cli->arena, cli->directory, path), length);
    if (!text)
        cli_fail(cli, "cannot read %s: %s", path, file_error(errno));
    return text;
}

static bool read_sources(Cli *cli, const shc_input *inputs, size_t count)
{
    cli->sources = arena_array(cli->arena, shc_source, count);
    for (cli->source_count = 0; cli->source_count < count; cli->source_count++) {
        const shc_input *input = &inputs[cli->source_count];
        shc_source *source = &cli->sources[cli->source_count];
        const char *name = strcmp(input->path, "-") == 0 ? "stdin" : input->path;
        *source = (shc_source){name, NULL, 0, input->stage, input->language};
        if (!(source->text = read_input(cli, input->path, &source->length)))
            return false;
    }
    return true;
}

bool cli_compile(Cli *cli, const shc_input *inputs, size_t count, shc_result **result)
{
    *result = NULL;
    if (read_sources(cli, inputs, count)) {
        shc_options_include_files(inputs->options);
        shc_options_borrow_sources(inputs->options);
        *result = shc_session_compile(cli->session, inputs->options, cli->sources, count);
        if (*result && shc_result_status(*result) != SHC_USAGE_ERROR)
            return true;
        cli_fail(cli, "%s", *result ? shc_result_diagnostic(*result, 0)->message : "out of memory");
    }
    cli_release(cli, *result);
    return false;
}

void cli_release(Cli *cli, shc_result *result)
{
    shc_result_free(result);
    while (cli->source_count)
        free((char *)cli->sources[--cli->source_count].text);
}

static bool stands_in_for_glslang(const Cli *cli)
{
    static const char names[][24] = {"glslang", "glslangValidator", "glslang.exe", "glslangValidator.exe"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_ignoring_case(cli->command->program, names[i]))
            return true;
    return false;
}

/* Build systems read the first line of glslang's answer. */
static void print_version(const Cli *cli)
{
    if (stands_in_for_glslang(cli))
        cli_print(cli, STANDARD_OUTPUT, "Glslang Version: " GLSLANG_VERSION "\n");
    cli_print(cli, STANDARD_OUTPUT, "shc %s, an HLSL and GLSL compiler that stands in for glslang, glslc and DXC\n",
              shc_version());
}

static int run(Cli *cli)
{
    const shc_command *command = cli->command;
    if (command->error) {
        cli_fail(cli, "%s", command->error);
        return EXIT_USAGE;
    }
    if (command->answer)
        cli_print(cli, STANDARD_OUTPUT, "%s", command->answer);
    if (command->request == SHC_REQUEST_VERSION)
        print_version(cli);
    if (command->request == SHC_REQUEST_BARE_VERSION)
        cli_print(cli, STANDARD_OUTPUT, "%s\n", stands_in_for_glslang(cli) ? GLSLANG_VERSION : shc_version());
    if (command->request != SHC_REQUEST_COMPILE)
        return EXIT_SUCCESS;
    if (command->syntax == SHC_SYNTAX_DXC)
        return run_as_dxc(cli);
    return command->syntax == SHC_SYNTAX_GLSLC ? run_as_glslc(cli) : run_as_glslang(cli);
}

/* Permutations of one file give the same messages, so a batch says which command they are from. */
static int run_and_report(Cli *cli)
{
    int status = run(cli);
    if (status != EXIT_SUCCESS && cli->list_path && cli->command->style != SHC_STYLE_JSON)
        cli_print(cli, STANDARD_ERROR, "%s:%u: note: this command failed\n", cli->list_path, cli->list_line);
    return status;
}

static int run_guarded(Cli *cli, Context *context)
{
    static const char exhausted[] = "shc: error: out of memory\n";
    jmp_buf unwind;
    context_start(context, &unwind);
    cli->arena = &context->arena;
    if (cli->command) {
        if (!setjmp(unwind))
            return run_and_report(cli);
    }
    cli->console.write(cli->console.state, STANDARD_ERROR, exhausted, sizeof exhausted - 1);
    return EXIT_USAGE;
}

int cli_run(Cli *cli)
{
    Context context;
    int status = run_guarded(cli, &context);
    context_release(&context);
    cli->arena = NULL;
    return status;
}
