/* Finding the source that an #include means. */
#ifndef SHC_DRIVER_FILES_H
#define SHC_DRIVER_FILES_H

#include "driver/file_cache.h"
#include "driver/options.h"
#include "frontend/frontend.h"

typedef VECTOR(const char *) FileNames;
typedef VECTOR(CachedFile *) CachedFiles;

/* The files of one compile. */
typedef struct Includes {
    Context *context;
    const shc_options *options;
    FileNames *read;     /* gains the name of each source that is found */
    FileNames *missing;  /* gains each path that was tried for an include that is nowhere */
    const char *reason;  /* the callback's, for the last include */
    FileCache *cache;    /* the session's, or NULL */
    CachedFiles *cached; /* gains each file that is taken from it, for the owner to release */
    Map paths;           /* from the Name of each path that was tried to its SourceFile, or to itself if it has none */
    Map identities;      /* from a Name that stands for a file to the first SourceFile of it */
    Map parents;         /* the source that last included each */
    char *held;          /* a file's text on its way into the context; the owner frees it after an unwind */
} Includes;

Includer includes_includer(Includes *includes);

#endif
