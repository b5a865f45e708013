/* How a shader is compiled: by its entry in compile_commands.json, or else with a compile_flags.txt above it, or else
   as its name and its text suggest. */
#ifndef SHC_DRIVER_LSP_BUILD_H
#define SHC_DRIVER_LSP_BUILD_H

#include "driver/lsp/server.h"

/* The options last until the next build is made, or the message ends. */
typedef struct Build {
    shc_options *options;
    shc_source source;
    const char *directory;
    bool is_fragment;
    const char *problem; /* with the flags that should have been used, or NULL */
} Build;

Build build_of(Server *server, const File *shader);
/* Whether the file is compiled by itself, and not only included. */
bool build_has_own(Server *server, const File *file);
/* The nearest compile_flags.txt, or NULL. */
const char *flags_file_above(Server *server, const char *path);

#endif
