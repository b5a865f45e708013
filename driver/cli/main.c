/* Chooses whose command line this is, reads it, and reads the sources. */
#include <errno.h>
#include <stdlib.h>

#include "driver/cli/cli.h"
#include "driver/files.h"

bool cli_fail(const Cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s: error: ", cli->program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static char *read_input(const Cli *cli, const char *path, size_t *length)
{
    char *text = strcmp(path, "-") == 0 ? read_stream(stdin, length) : read_file(path, length);
    if (!text)
        cli_fail(cli, "cannot read %s: %s", path, strerror(errno)); /* NOLINT(concurrency-mt-unsafe): one thread */
    return text;
}

bool cli_compile(Cli *cli, const Input *inputs, size_t count, shc_result **result)
{
    shc_source *sources = arena_array(cli->arena, shc_source, count);
    size_t read = 0;
    for (; read < count; read++) {
        const char *name = strcmp(inputs[read].path, "-") == 0 ? "stdin" : inputs[read].path;
        sources[read] = (shc_source){name, NULL, 0, inputs[read].stage, inputs[read].language};
        if (!(sources[read].text = read_input(cli, inputs[read].path, &sources[read].length)))
            break;
    }
    *result = read == count ? shc_compile(cli->options, sources, count) : NULL;
    for (size_t i = 0; i < read; i++)
        free((char *)sources[i].text);
    if (read < count)
        return false;
    if (*result && shc_result_status(*result) != SHC_USAGE_ERROR)
        return true;
    cli_fail(cli, "%s", *result ? shc_result_diagnostic(*result, 0)->message : "out of memory");
    shc_result_free(*result);
    return false;
}

static bool ends_with(const char *string, const char *ending)
{
    size_t length = strlen(string);
    return length >= strlen(ending) && text_equal_ignoring_case(string + length - strlen(ending), ending);
}

/* glslang takes a .conf file among its inputs. */
static void set_limit_files_aside(Cli *cli)
{
    Command *command = &cli->options->command;
    uint32_t kept = 0;
    vector_each (i, &command->inputs) {
        if (cli->options->syntax == SHC_SYNTAX_GLSLANG && ends_with(command->inputs.items[i].path, ".conf"))
            vector_push(cli->arena, &command->limit_files, command->inputs.items[i].path);
        else
            command->inputs.items[kept++] = command->inputs.items[i];
    }
    command->inputs.count = kept;
}

static bool read_limits(Cli *cli)
{
    set_limit_files_aside(cli);
    vector_each (i, &cli->command->limit_files) {
        size_t length;
        char *text = read_input(cli, cli->command->limit_files.items[i], &length);
        if (!text)
            return false;
        const char *error = shc_options_set_limits(cli->options, text);
        free(text);
        if (error)
            return cli_fail(cli, "%s: %s", cli->command->limit_files.items[i], error);
    }
    return true;
}

static int run(Cli *cli, const char *const *words, size_t count)
{
    const char *error = shc_options_add(cli->options, words, count);
    if (!error && cli->command->request != REQUEST_COMPILE) {
        print_request(cli);
        return EXIT_SUCCESS;
    }
    if (error || (error = options_conflict(cli->options))) {
        cli_fail(cli, "%s (use --help for usage)", error);
        return EXIT_USAGE;
    }
    if (!read_limits(cli))
        return EXIT_USAGE;
    if (!cli->command->inputs.count && !cli->command->reads_stdin) {
        cli_fail(cli, "no input files (use --help for usage)");
        return EXIT_USAGE;
    }
    shc_options_include_files(cli->options);
    shc_syntax syntax = cli->options->syntax;
    return (syntax == SHC_SYNTAX_DXC ? run_as_dxc : syntax == SHC_SYNTAX_GLSLC ? run_as_glslc : run_as_glslang)(cli);
}

static bool is_called(const char *program, const char *name)
{
    size_t length = strlen(name);
    return strncmp(program, name, length) == 0 &&
           (!program[length] || text_equal_ignoring_case(program + length, ".exe"));
}

static const char *base_name(const char *path)
{
    const char *base = path + strlen(path);
    while (base > path && !strchr("/\\", base[-1]))
        base--;
    return base;
}

/* The program's own few allocations have a context apart from the options' and the results'. */
static int run_guarded(Cli *cli, Context *context, const char *const *words, size_t count)
{
    jmp_buf unwind;
    context_start(context, &unwind);
    cli->arena = &context->arena;
    if (setjmp(unwind)) {
        cli_fail(cli, "out of memory");
        return EXIT_USAGE;
    }
    return run(cli, words, count);
}

int main(int argc, char **argv)
{
    Cli cli = {.program = argc ? base_name(argv[0]) : "shc"};
    const char *mode = argc > 1 ? argv[1] : "";
    int skipped = MIN(argc, strcmp(mode, "--glslc") == 0 || strcmp(mode, "--dxc") == 0 ? 2 : 1);
    shc_syntax syntax = SHC_SYNTAX_GLSLANG;
    if (is_called(cli.program, "glslc") || strcmp(mode, "--glslc") == 0)
        syntax = SHC_SYNTAX_GLSLC;
    if (is_called(cli.program, "dxc") || strcmp(mode, "--dxc") == 0)
        syntax = SHC_SYNTAX_DXC;
    cli.is_impersonating = is_called(cli.program, "glslang") || is_called(cli.program, "glslangValidator");

    use_binary_streams();
    shc_options options;
    options_start(&options, syntax);
    cli.options = &options;
    cli.command = &options.command;
    Context context;
    int status = run_guarded(&cli, &context, (const char *const *)argv + skipped, (size_t)(argc - skipped));
    context_release(&context);
    context_release(&options.context);
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
        cli_fail(&cli, "cannot write to standard output");
        return EXIT_USAGE;
    }
    return status;
}
