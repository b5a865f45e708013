/* --lsp. The server is a program of its own, shc-lsp, so that the compiler needs no JSON library. */
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/cli/cli.h"

#define SERVER "shc-lsp"

#ifdef _WIN32

int run_language_server(const char *program)
{
    (void)program;
    fputs("shc: error: the language server, " SERVER ", is not built for Windows; run it under WSL\n", stderr);
    return EXIT_USAGE;
}

#else

/* Returns only if there is no server there. With configure's --program-prefix=x-, the two are x-shc and x-shc-lsp. */
static void run_beside(const char *program, char *const *arguments)
{
    char own[PATH_MAX];
    char path[PATH_MAX + sizeof SERVER];
    const char *name = strchr(program, '/') && realpath(program, own) ? strstr(strrchr(own, '/'), "shc") : NULL;
    if (!name)
        return;
    snprintf(path, sizeof path, "%.*s" SERVER "%s", (int)(name - own), own, name + strlen("shc"));
    execv(path, arguments);
}

int run_language_server(const char *program)
{
    char name[] = SERVER;
    char *const arguments[] = {name, NULL};
    run_beside("/proc/self/exe", arguments);
    run_beside(program, arguments);
    execvp(name, arguments);
    fputs("shc: error: cannot run " SERVER
          ", which is neither beside shc nor on PATH. It is built where configure finds "
          "jansson 2.14 or newer: install libjansson-dev, and configure and build again\n",
          stderr);
    return EXIT_USAGE;
}

#endif
