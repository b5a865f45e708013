/* What compiles may share: spare memory, and the files that they have read. */
#ifndef SHC_DRIVER_SESSION_H
#define SHC_DRIVER_SESSION_H

#include "driver/file_cache.h"
#include "driver/shc.h"
#include "support/pool.h"

struct shc_session {
    atomic_uint holders; /* its maker, and each of its results; shc_session_free lets go of one */
    Pool chunks;
    FileCache files;
};

static inline shc_session *session_hold(shc_session *session)
{
    if (session)
        atomic_fetch_add(&session->holders, 1);
    return session;
}

#endif
