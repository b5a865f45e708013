/* The program's entry point. */
#include <stdlib.h>

#include "driver/cli/batch.h"

/* Standard output is flushed first, so that the two keep their order where they go to one place. */
static bool write_to_stream(void *state, Channel channel, const void *bytes, size_t size)
{
    (void)state;
    if (channel == STANDARD_ERROR)
        fflush(stdout);
    return fwrite(bytes, 1, size, channel == STANDARD_ERROR ? stderr : stdout) == size;
}

static int run_one(const char *const *words, size_t count, Console console)
{
    Cli cli = {.command = shc_command_new(words, count, NULL), .console = console};
    int status = cli_run(&cli);
    shc_command_free(cli.command);
    return status;
}

int main(int argc, char **argv)
{
    /* What follows is ignored, since editors add such flags as --stdio. */
    if (argc > 1 && strcmp(argv[1], "--lsp") == 0)
        return run_language_server(argv[0]);
    use_binary_streams();
    const char *const *words = (const char *const *)argv;
    size_t count = (size_t)argc;
    int status = (is_batch(words, count) ? run_batch : run_one)(words, count, (Console){write_to_stream, NULL});
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
        fprintf(stderr, "%s: error: cannot write to standard output\n", path_base_name(argv[0]));
        return EXIT_USAGE;
    }
    return status;
}
