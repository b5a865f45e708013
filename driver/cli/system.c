/* What differs between POSIX and Windows. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern char **environ; /* NOLINT(readability-redundant-declaration): not every unistd.h has it */
#endif

#include "driver/cli/cli.h"

#ifdef _WIN32

void use_binary_streams(void)
{
    _setmode(STDIN_FILENO, O_BINARY);
    _setmode(STDOUT_FILENO, O_BINARY);
}

static char *resolve(const char *path)
{
    return _fullpath(NULL, path, 0);
}

int run_program(const char *const *arguments, FILE *input, FILE *output)
{
    fflush(stdout);
    int saved_input = dup(STDIN_FILENO), saved_output = dup(STDOUT_FILENO);
    dup2(fileno(input), STDIN_FILENO);
    dup2(fileno(output), STDOUT_FILENO);
    int status = (int)_spawnvp(_P_WAIT, arguments[0], arguments);
    dup2(saved_input, STDIN_FILENO);
    dup2(saved_output, STDOUT_FILENO);
    close(saved_input);
    close(saved_output);
    return status;
}

#else

void use_binary_streams(void)
{
}

static char *resolve(const char *path)
{
    return realpath(path, NULL);
}

int run_program(const char *const *arguments, FILE *input, FILE *output)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return -1;
    pid_t child;
    bool has_started = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO) == 0 &&
                       posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO) == 0 &&
                       posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    int status;
    if (!has_started || waitpid(child, &status, 0) < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

#endif

bool is_terminal(Channel channel)
{
    return isatty(channel == STANDARD_ERROR ? STDERR_FILENO : STDOUT_FILENO);
}

const char *absolute_path(Arena *arena, const char *path)
{
    char *resolved = resolve(path);
    if (resolved)
        path = arena_string(arena, resolved, strlen(resolved));
    free(resolved);
    return path;
}
