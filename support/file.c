#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/limits.h"

enum { FIRST_READ = 16 * 1024 };

char *file_read_stream(FILE *stream, size_t *length)
{
    char *text = NULL;
    *length = 0;
    for (size_t capacity = FIRST_READ;; capacity *= 4) {
        capacity = MIN(capacity, ((size_t)LIMIT_SOURCE_MIB << 20) + 1);
        char *grown = realloc(text, capacity + 1);
        if (!grown)
            break;
        text = grown;
        *length += fread(text + *length, 1, capacity - *length, stream);
        if (ferror(stream))
            break;
        if (*length < capacity || *length > (size_t)LIMIT_SOURCE_MIB << 20) {
            text[*length] = '\0';
            return text;
        }
    }
    free(text);
    return NULL;
}

char *file_read(const char *path, size_t *length)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    setvbuf(stream, NULL, _IONBF, 0);
    char *text = file_read_stream(stream, length);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return text;
}

char *file_read_input(const char *path, size_t *length)
{
    return strcmp(path, "-") == 0 ? file_read_stream(stdin, length) : file_read(path, length);
}

#ifdef _WIN32

enum { READING = O_RDONLY | O_BINARY };

static void identify(const char *path, const struct stat *found, FileStatus *status)
{
    char *full = _fullpath(NULL, path, 0);
    for (const char *at = full ? full : path; *at; at++) { /* letter case does not matter */
        status->identity[0] = (status->identity[0] ^ (uint8_t)(*at | ' ')) * 0x100000001b3;
        status->identity[1] = status->identity[1] * 31 + (uint8_t)(*at | ' ');
    }
    free(full);
    status->modified = status->changed = (int64_t)found->st_mtime * 1000000000;
}

#else

#ifdef __APPLE__
#define NANOSECONDS(found, which) ((int64_t)(found)->which##time * 1000000000 + (found)->which##timensec)
#else
#define NANOSECONDS(found, which) ((int64_t)(found)->which##tim.tv_sec * 1000000000 + (found)->which##tim.tv_nsec)
#endif

enum { READING = O_RDONLY | O_CLOEXEC };

static void identify(const char *path, const struct stat *found, FileStatus *status)
{
    (void)path;
    status->identity[0] = (uint64_t)found->st_dev;
    status->identity[1] = (uint64_t)found->st_ino;
    status->modified = NANOSECONDS(found, st_m);
    status->changed = NANOSECONDS(found, st_c);
}

#endif

bool file_status(const char *path, FileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0 || S_ISDIR(found.st_mode))
        return false;
    *status = (FileStatus){.size = (uint64_t)found.st_size, .is_regular = S_ISREG(found.st_mode)};
    identify(path, &found, status);
    return true;
}

bool file_read_exactly(const char *path, char *text, size_t size)
{
    assert(size <= (size_t)LIMIT_SOURCE_MIB << 20);
    int file = open(path, READING);
    if (file < 0)
        return false;
    bool is_whole = read(file, text, (unsigned)size + 1) == (ssize_t)size;
    close(file);
    text[size] = '\0';
    return is_whole;
}

const char *file_error(int cause)
{
    return strerror(cause); /* NOLINT(concurrency-mt-unsafe): the text of a known cause is a constant */
}

const char *file_text(const char *bytes, size_t length)
{
    if (strlen(bytes) != length)
        return NULL;
    return strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? bytes + 3 : bytes;
}

bool path_is_absolute(const char *path)
{
    bool has_drive = path[0] && path[1] == ':';
    return path[0] == '/' || has_drive;
}

const char *path_from(Arena *arena, const char *directory, const char *path)
{
    if (!directory || !*directory || path_is_absolute(path) || strcmp(path, "-") == 0)
        return path;
    return arena_format(arena, "%s/%s", directory, path);
}

const char *path_base_name(const char *path)
{
    const char *base = path + strlen(path);
    while (base > path && base[-1] != '/' && base[-1] != '\\')
        base--;
    return base;
}

const char *path_suffix(const char *path)
{
    const char *dot = strrchr(path_base_name(path), '.');
    return dot ? dot + 1 : "";
}
