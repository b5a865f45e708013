/* The server's entry point. */
#include <signal.h>
#include <stdlib.h>

#include "driver/lsp/database.h"

/* jansson's allocator takes no state. */
static Server server;

static void *allocate_json(size_t size)
{
    return arena_allocate(server.arena, size);
}

static void keep_json(void *memory)
{
    (void)memory;
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    json_set_alloc_funcs(allocate_json, keep_json);
    server.session = shc_session_new(0);
    int status = server_run(&server);
    shc_session_free(server.session);
    documents_free(&server);
    databases_free(&server);
    free(server.roots);
    context_release(&server.context);
    return status;
}
