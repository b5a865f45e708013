#include "support/file.h"

#include <errno.h>
#include <stdlib.h>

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

const char *file_error(int cause)
{
    return strerror(cause); /* NOLINT(concurrency-mt-unsafe): the text of a known cause is a constant */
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
