/* Reading whole files, and taking paths apart. */
#ifndef SHC_SUPPORT_FILE_H
#define SHC_SUPPORT_FILE_H

#include <stdio.h>

#include "support/arena.h"

/* The rest of the stream and a zero, from malloc; or NULL with errno set. Reading stops once past LIMIT_SOURCE_MIB. */
char *file_read_stream(FILE *stream, size_t *length);
char *file_read(const char *path, size_t *length);
/* The same for a path from a command line, where - is standard input. */
char *file_read_input(const char *path, size_t *length);

/* What tells one file from another, and one version of it from the next. */
typedef struct FileStatus {
    uint64_t identity[2]; /* its device and inode; where there are none, a hash of its full path */
    uint64_t size;
    int64_t modified; /* in nanoseconds since 1970 */
    int64_t changed;  /* the same for its inode, which no program can set back */
    bool is_regular;  /* and so no pipe, whose size says nothing */
} FileStatus;

/* False if nothing is there, or a folder. */
bool file_status(const char *path, FileStatus *status);
/* Reads a file into `size` + 1 bytes, and ends it with a zero. False if it does not have that size after all. */
bool file_read_exactly(const char *path, char *text, size_t size);

/* What an errno means. */
const char *file_error(int cause);
/* A list of flags or commands from its first character on, past any byte order mark. NULL if it is not UTF-8, but
   UTF-16 or binary. */
const char *file_text(const char *bytes, size_t length);

bool path_is_absolute(const char *path);
/* How to open a path that starts at `directory`, which may be NULL for the working folder. The path - stays. */
const char *path_from(Arena *arena, const char *directory, const char *path);
/* "x.frag" and "frag" of "shaders/x.frag". The suffix is empty if there is none. */
const char *path_base_name(const char *path);
const char *path_suffix(const char *path);

#endif
