/* A compile's result, which owns its context. */
#ifndef SHC_DRIVER_RESULT_H
#define SHC_DRIVER_RESULT_H

#include "codegen/spirv/binary.h"
#include "driver/files.h"
#include "driver/session.h"

typedef struct ResultModule {
    shc_module visible;
    Binary binary;
    Binary declared; /* before any pass, for reflection, which lists what they remove too */
    const shc_reflection *reflection;
    bool is_foreign; /* it comes from words that the caller gave */
} ResultModule;

struct shc_result {
    Context context;
    jmp_buf unwind;
    shc_status status;
    struct Index *index; /* NULL unless shc_analyze made one */
    Includes includes;
    shc_session *session;     /* may be NULL */
    CachedFiles cached_files; /* the session's, whose texts the sources point into */
    FileNames dependencies;
    FileNames missing; /* where includes were sought in vain */
    shc_syntax syntax;
    bool lacks_target; /* the options asked for nothing but checking, perhaps by mistake */
    size_t source_count;
    size_t source_index;       /* of the one being compiled */
    const char **source_texts; /* each source's tree, or with -E its preprocessed text */
    bool is_preprocessed;
    const char *linked_trees[STAGE_COUNT + 1]; /* by shc_stage */
    const char *queries;
    ResultModule modules[STAGE_COUNT];
    size_t module_count;
    VECTOR(const shc_diagnostic *) diagnostics; /* context.diagnostics.reported, as far as it is published */
    Map source_lines;                           /* from a line's first byte to its copy */
    shc_diagnostic last_resort;                 /* for a failure that leaves no memory to describe it with */
};

/* Puts what has been reported since the last call in source order, and gives it its public form. */
void result_publish_diagnostics(shc_result *result);
/* Adds the missing includes' paths to the dependencies, each once. */
void result_depend_on_missing(shc_result *result);
/* Makes the module these words, which it keeps. */
void result_set_module(ResultModule *module, Binary binary);

#endif
