/* The shc program: a client of the library that reads and writes the files that the flags name. */
#ifndef SHC_DRIVER_CLI_CLI_H
#define SHC_DRIVER_CLI_CLI_H

#include <stdio.h>

#include "driver/shc_command.h"
#include "support/context.h"
#include "support/file.h"

enum { EXIT_USAGE = 1, EXIT_COMPILE = 2, EXIT_LINK = 3 };

typedef enum Channel { STANDARD_OUTPUT, STANDARD_ERROR } Channel;

/* Where a command's printing goes. */
typedef struct Console {
    bool (*write)(void *state, Channel channel, const void *bytes, size_t size);
    void *state;
} Console;

/* One command while it runs. Commands share nothing but a session, so several may run on threads. */
typedef struct Cli {
    const shc_command *command;
    const char *directory; /* where relative paths start; NULL for the working folder */
    Console console;
    shc_session *session;  /* may be NULL */
    const char *list_path; /* in a batch, where the command stands */
    uint32_t list_line;
    Arena *arena;
    shc_source *sources; /* what the current result borrows */
    size_t source_count;
    bool has_json_diagnostics; /* whether the JSON array has been opened */
} Cli;

/* run.c */

/* Carries out the command, and returns the exit status. It sets `arena` itself. */
int cli_run(Cli *cli);
void cli_print(const Cli *cli, Channel channel, const char *format, ...) PRINTF_LIKE(3, 4);
/* Prints `program: error: ...` to standard error, and returns false. */
bool cli_fail(const Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);
/* Reads the inputs, - being standard input, and compiles them together. Returns false if one cannot be read. */
bool cli_compile(Cli *cli, const shc_input *inputs, size_t count, shc_result **result);
/* Frees that result, and the inputs' texts. */
void cli_release(Cli *cli, shc_result *result);
/* Runs spirv-opt and spirv-val on a module, as the flags ask. */
bool cli_run_tools(Cli *cli, shc_result *result, size_t module);

/* Each carries out a whole command line, and returns the exit status. */
int run_as_glslang(Cli *cli);
int run_as_glslc(Cli *cli);
int run_as_dxc(Cli *cli);

/* messages.c */

typedef struct MessageSelection {
    size_t source_index; /* the number of sources selects what follows the last */
    size_t skipped;      /* how many of those have been printed */
    const char *linking; /* stop at the first that is not about linking this stage; or NULL */
} MessageSelection;

/* Returns how many it printed. */
size_t print_diagnostics(Cli *cli, Channel channel, const shc_result *result, MessageSelection selection);
/* All of them, with a count at the end, as glslc and DXC print them. */
void print_all_diagnostics(Cli *cli, const shc_result *result);
/* Closes the JSON array. */
void finish_diagnostics(Cli *cli, Channel channel);

/* outputs.c. Each reports its own failure, and leaves any earlier file as it was. */

/* `array_name` makes SHC_ENCODING_HEX a C header. */
bool write_module(Cli *cli, const char *path, shc_result *result, size_t module, shc_encoding encoding,
                  const char *array_name);
bool write_byte_header(Cli *cli, const char *path, const shc_module *module, const char *array_name);
bool write_text(Cli *cli, const char *path, const char *text);
/* Appends `targets: dependencies` as make and ninja read it. */
bool append_dependency_rule(Cli *cli, Text *rule, const char *const *targets, size_t target_count,
                            const shc_result *result);
/* The --reflect-json file, if one was asked for. */
bool write_reflection(Cli *cli, shc_result *result);

/* language_server.c */

/* Becomes the server; or says why it cannot, and returns the exit status. `program` is argv[0]. */
int run_language_server(const char *program);

/* replace.c */

/* Writes a whole file or, on failure, none of it, and sets errno. It follows links, and keeps an earlier file's mode.
 */
bool replace_file(Arena *arena, const char *path, const void *bytes, size_t size);

/* threads.c */

size_t processor_count(void);
/* Runs the function on this thread and on others, `count` in all or as many as can be started, and waits for them. */
void run_on_threads(size_t count, void (*run)(void *state), void *state);

/* system.c: what differs between POSIX and Windows. Failures set errno. */

void use_binary_streams(void);
bool is_terminal(Channel channel);
/* The path itself if it cannot be resolved. */
const char *absolute_path(Arena *arena, const char *path);
/* Runs a program from PATH, with no shell. Returns its exit status, or -1 if it could not be started. */
int run_program(const char *const *arguments, FILE *input, FILE *output);

#endif
