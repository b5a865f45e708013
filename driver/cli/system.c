/* What differs between POSIX and Windows. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
/* Declared here, since windows.h takes over names that shc's headers use. */
__declspec(dllimport) int __stdcall MoveFileExA(const char *from, const char *to, unsigned long flags);
#else
#include <spawn.h>
#include <sys/wait.h>
extern char **environ; /* NOLINT(readability-redundant-declaration): not every unistd.h has it */
#define O_BINARY 0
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

static bool move_over(const char *from, const char *to)
{
    enum { REPLACE_EXISTING = 1 };
    errno = EACCES;
    return MoveFileExA(from, to, REPLACE_EXISTING);
}

static bool is_device(const char *path)
{
    return text_equal_ignoring_case(path, "nul");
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

static bool move_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

/* Something to write into, not to replace: /dev/null, a pipe, or a descriptor's name such as /dev/stdout. */
static bool is_device(const char *path)
{
    struct stat status;
    bool names_descriptor = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    return names_descriptor || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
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

static bool write_and_close(int file, const char *bytes, size_t size)
{
    if (file < 0)
        return false;
    for (ssize_t written; size; bytes += written, size -= (size_t)written) {
        if ((written = write(file, bytes, (unsigned)MIN(size, 1U << 30))) < 0) {
            int cause = errno;
            close(file);
            errno = cause;
            return false;
        }
    }
    return close(file) == 0;
}

static const char *through_links(Arena *arena, const char *path)
{
#ifdef _WIN32
    (void)arena;
    return path;
#else
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? absolute_path(arena, path) : path;
#endif
}

bool replace_file(Arena *arena, const char *path, const void *bytes, size_t size)
{
    if (is_device(path))
        return fflush(stdout) == 0 && write_and_close(open(path, O_WRONLY | O_APPEND | O_BINARY), bytes, size);
    path = through_links(arena, path);
    const char *draft = arena_format(arena, "%s.%ld.tmp", path, (long)getpid());
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_BINARY, file = open(draft, flags, 0666);
    if (file < 0 && errno == EEXIST && unlink(draft) == 0) /* left by a process that was killed */
        file = open(draft, flags, 0666);
    if (write_and_close(file, bytes, size) && move_over(draft, path))
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}
