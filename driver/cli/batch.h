/* shc --batch: many commands in one process, on threads that share a session. */
#ifndef SHC_DRIVER_CLI_BATCH_H
#define SHC_DRIVER_CLI_BATCH_H

#include "driver/cli/cli.h"
#include "support/words.h"

#ifdef _WIN32
#define NATIVE_QUOTING QUOTING_WINDOWS
#else
#define NATIVE_QUOTING QUOTING_POSIX
#endif

typedef struct ListedCommand {
    WordList words;        /* the first is the program */
    const char *directory; /* NULL for the working folder */
    uint32_t line;         /* in the list */
} ListedCommand;

typedef struct CommandList {
    Arena *arena;
    const char *path;
    WordList launcher; /* "shc", and perhaps --glslc or --dxc: how the batch itself was called */
    VECTOR(ListedCommand) commands;
    const char *error; /* what is wrong with the list, and where */
    uint32_t error_line;
} CommandList;

/* batch.c */

/* Whether the program's arguments ask for a batch. */
bool is_batch(const char *const *words, size_t count);
/* Returns the greatest exit status of the commands. */
int run_batch(const char *const *words, size_t count, Console console);

/* command_list.c. Each returns false after setting the list's error. */

/* One command to a line, or a compile_commands.json. */
bool command_list_read(CommandList *list, const char *text);
bool command_list_fail(CommandList *list, uint32_t line, const char *error);
/* Whether the word names shc, or a compiler that it stands in for. */
bool command_list_knows(const CommandList *list, const char *program);

/* compile_commands.c */

/* Passes over the entries of other compilers. */
bool compile_commands_read(CommandList *list, const char *text);

#endif
