#include "driver/session.h"

#include <stdlib.h>

enum { DEFAULT_BOUND = 128 << 20 };

shc_session *shc_session_new(size_t memory_bound)
{
    size_t half = (memory_bound ? memory_bound : DEFAULT_BOUND) / 2;
    shc_session *session = malloc(sizeof *session);
    if (session)
        *session = (shc_session){.holders = 1, .chunks.bound = half, .files.bound = half};
    return session;
}

void shc_session_free(shc_session *session)
{
    if (!session || atomic_fetch_sub(&session->holders, 1) > 1)
        return;
    pool_empty(&session->chunks);
    file_cache_empty(&session->files);
    free(session);
}

size_t shc_session_memory(shc_session *session)
{
    return session ? pool_held(&session->chunks) + file_cache_held(&session->files) : 0;
}
