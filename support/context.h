/* Everything that one compile owns. Two contexts share nothing, so any number of threads may compile at once. */
#ifndef SHC_SUPPORT_CONTEXT_H
#define SHC_SUPPORT_CONTEXT_H

#include <setjmp.h>

#include "support/diagnostics.h"
#include "support/limits.h"
#include "support/map.h"
#include "support/text.h"

typedef enum Unwinding { UNWOUND_BY_ERROR = 1, UNWOUND_OUT_OF_MEMORY, UNWOUND_AT_MEMORY_LIMIT } Unwinding;

struct Context {
    Arena arena;   /* lasts for the compile */
    Arena tree;    /* the typed tree, and all that sema keeps: it lasts until the last stage is lowered */
    Arena scratch; /* the syntax of one top-level declaration, and what sema needs only while analysing it */
    NameTable names;
    SourceMap sources;
    Diagnostics diagnostics;
    uint32_t symbol_count;
    size_t bytes_held;
    struct Pool *pool;      /* where the arenas take chunks from and give them back to; NULL for malloc */
    jmp_buf *unwind;        /* setjmp returns an Unwinding */
    struct IndexLog *index; /* NULL unless an editor has asked for the index of symbols */
};

void context_start(Context *context, jmp_buf *unwind);
void context_release(Context *context);
_Noreturn void context_unwind(Context *context, Unwinding why);

#endif
