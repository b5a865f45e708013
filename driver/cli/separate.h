/* What the command lines of glslc and DXC share: both compile each file by itself. */
#ifndef SHC_DRIVER_CLI_SEPARATE_H
#define SHC_DRIVER_CLI_SEPARATE_H

#include "driver/cli/cli.h"

typedef bool WriteOutputs(Cli *cli, const shc_input *input, shc_result *result);

/* Compiles every input, prints its diagnostics and, if it is good, writes its outputs. Returns the exit status. */
int compile_each(Cli *cli, WriteOutputs *write);
/* A make rule for the target, or for the one that -MT names. */
bool write_rule(Cli *cli, const char *path, const char *target, const shc_result *result);
bool write_preprocessed(Cli *cli, const char *path, shc_result *result);
const char *without_suffix(Cli *cli, const char *path);

static inline const char *or_else(const char *path, const char *fallback)
{
    return path ? path : fallback;
}

#endif
