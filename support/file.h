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
/* What an errno means. */
const char *file_error(int cause);

bool path_is_absolute(const char *path);
/* How to open a path that starts at `directory`, which may be NULL for the working folder. The path - stays. */
const char *path_from(Arena *arena, const char *directory, const char *path);
/* "x.frag" and "frag" of "shaders/x.frag". The suffix is empty if there is none. */
const char *path_base_name(const char *path);
const char *path_suffix(const char *path);

#endif
