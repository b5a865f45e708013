/* The program's entry point. */
#include <stdlib.h>

#include "driver/cli/cli.h"

/* Standard output is flushed first, so that the two keep their order where they go to one place. */
static bool write_to_stream(void *state, Channel channel, const void *bytes, size_t size)
{
    (void)state;
    if (channel == STANDARD_ERROR)
        fflush(stdout);
    return fwrite(bytes, 1, size, channel == STANDARD_ERROR ? stderr : stdout) == size;
}

int main(int argc, char **argv)
{
    /* What follows is ignored, since editors add such flags as --stdio. */
    if (argc > 1 && strcmp(argv[1], "--lsp") == 0)
        return run_language_server(argv[0]);
    use_binary_streams();
    Cli cli = {.command = shc_command_new((const char *const *)argv, (size_t)argc, NULL),
               .console.write = write_to_stream};
    int status = cli_run(&cli);
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
        fprintf(stderr, "%s: error: cannot write to standard output\n", cli.command->program);
        status = EXIT_USAGE;
    }
    shc_command_free(cli.command);
    return status;
}
