/* Writes a file beside its destination and renames it, so that a failure leaves the earlier one whole. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for renameat2 */

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/cli/cli.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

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

static const char *beside(Arena *arena, const char *path, const char *name)
{
    return arena_format(arena, "%.*s%s", (int)(path_base_name(path) - path), path, name);
}

/* Where a write to the path lands, whether or not a file is there yet. */
typedef struct Destination {
    const char *path; /* NULL for a loop of links */
    bool exists;
    struct stat status;
} Destination;

#ifdef _WIN32

/* Declared here, since windows.h takes over names that shc's headers use. */
__declspec(dllimport) int __stdcall MoveFileExA(const char *from, const char *to, unsigned long flags);

static bool move_over(const char *from, const Destination *to)
{
    enum { REPLACE_EXISTING = 1 };
    errno = EACCES;
    return MoveFileExA(from, to->path, REPLACE_EXISTING);
}

static Destination destination_of(Arena *arena, const char *path)
{
    (void)arena;
    return (Destination){.path = path};
}

static bool is_device(const char *path, const Destination *destination)
{
    (void)destination;
    return text_equal_ignoring_case(path, "nul");
}

static void keep_mode(int file, const Destination *destination)
{
    (void)file;
    (void)destination;
}

#else

/* A rename over a file makes ext4 start writing the new one to the disk, which takes as long as a small compile. An
   exchange is as atomic, and leaves that for later. In this order, the last that a watcher hears of the
   destination is that a file has arrived there. */
static bool move_over(const char *from, const Destination *to)
{
#ifdef RENAME_EXCHANGE
    if (to->exists && renameat2(AT_FDCWD, to->path, AT_FDCWD, from, RENAME_EXCHANGE) == 0)
        return unlink(from) == 0;
#endif
    return rename(from, to->path) == 0;
}

static Destination destination_of(Arena *arena, const char *path)
{
    enum { MOST_LINKS = 40, LONGEST_TARGET = 4096 };
    Destination found = {.path = path};
    for (int links = 0; links < MOST_LINKS; links++) {
        found.exists = lstat(found.path, &found.status) == 0;
        if (!found.exists || !S_ISLNK(found.status.st_mode))
            return found;
        char *target = arena_allocate(arena, LONGEST_TARGET + 1);
        if (readlink(found.path, target, LONGEST_TARGET) < 0)
            return (Destination){0};
        found.path = *target == '/' ? target : beside(arena, found.path, target);
    }
    errno = ELOOP;
    return (Destination){0};
}

/* Something to write into, not to replace: /dev/null, a pipe, or a descriptor's name such as /dev/stdout. */
static bool is_device(const char *path, const Destination *destination)
{
    struct stat status = destination->status;
    bool names_descriptor = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    bool exists = destination->path == path ? destination->exists : stat(path, &status) == 0;
    return names_descriptor || (exists && !S_ISREG(status.st_mode));
}

/* A file system that has no modes may refuse, and that is no failure. */
static void keep_mode(int file, const Destination *destination)
{
    if (destination->exists)
        fchmod(file, destination->status.st_mode & 0777);
}

#endif

/* Makes a new file beside the path. Its name is short, since the path's own may be as long as names get. */
static int open_draft(Arena *arena, const char *path, const char **draft)
{
    enum { MOST_TRIES = 4096 };
    int file = -1;
    errno = EEXIST;
    for (int number = 0; file < 0 && errno == EEXIST && number < MOST_TRIES; number++) {
        *draft = beside(arena, path, arena_format(arena, ".shc%ld-%d.tmp", (long)getpid(), number));
        file = open(*draft, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
    }
    return file;
}

bool replace_file(Arena *arena, const char *path, const void *bytes, size_t size)
{
    Destination destination = destination_of(arena, path);
    if (!destination.path)
        return false;
    if (is_device(path, &destination))
        return fflush(stdout) == 0 && write_and_close(open(path, O_WRONLY | O_APPEND | O_BINARY), bytes, size);
    const char *draft = NULL;
    int file = open_draft(arena, destination.path, &draft);
    if (file < 0)
        return false;
    keep_mode(file, &destination);
    if (write_and_close(file, bytes, size) && move_over(draft, &destination))
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}
