/* What the analysis of expressions remembers from one to the next. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_STATE_H
#define SHC_SEMA_HLSL_EXPRESSIONS_STATE_H

#include "sema/hlsl/hlsl.h"

typedef struct HlslExpressions {
    bool has_writes;          /* the current full expression has had an assignment or a call so far */
    Map function_accesses;    /* each defined Function that was asked about, to what it reads and writes of globals */
    Map literal_results;      /* each Node such as `c ? 1.0 : 2.0` that is still an untyped literal, to its depth */
    Nodes output_calls;       /* the calls with out or inout arguments */
    Map addressed_parameters; /* the Symbols of the parameters that an inline instruction takes the address of */
    Map buffer_assigners;     /* the Functions that assign to a parameter that is a buffer */
} HlslExpressions;

#endif
