/* compile_commands.json: the commands of a build that compile shaders. Each is read once, and again when it changes. */
#ifndef SHC_DRIVER_LSP_DATABASE_H
#define SHC_DRIVER_LSP_DATABASE_H

#include <sys/stat.h>

#include "driver/lsp/server.h"

typedef struct DatabaseEntry {
    const char *path; /* canonical */
    const char *directory;
    WordList words; /* from the compiler's name on */
} DatabaseEntry;

typedef struct Database {
    struct Database *next;
    char *path;
    struct stat status; /* when it was read */
    Context memory;
    const char *problem; /* why it could not be read, or NULL */
    VECTOR(DatabaseEntry) entries;
} Database;

typedef VECTOR(const Database *) Databases;

/* Those in the folders above the file, and in their `build` folders, nearest first. */
Databases databases_above(Server *server, const char *path);
/* The file's first command, or NULL. */
const DatabaseEntry *database_find(const Databases *databases, const char *path);
void databases_free(Server *server);

#endif
