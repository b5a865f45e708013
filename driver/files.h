/* Finding the source that an #include means. */
#ifndef SHC_DRIVER_FILES_H
#define SHC_DRIVER_FILES_H

#include "driver/options.h"
#include "frontend/frontend.h"

typedef VECTOR(const char *) FileNames;

/* The files of one compile. */
typedef struct Includes {
    Context *context;
    const shc_options *options;
    FileNames *read;    /* gains the name of each source that is found */
    FileNames *missing; /* gains each path that was tried for an include that is nowhere */
    const char *reason; /* the callback's, for the last include */
    Map files;          /* by normalized name */
    Map parents;        /* the source that last included each */
    char *held;         /* a file's text on its way into the context; the owner frees it after an unwind */
} Includes;

Includer includes_includer(Includes *includes);

#endif
