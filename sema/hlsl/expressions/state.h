/* What the analysis of expressions remembers from one to the next. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_STATE_H
#define SHC_SEMA_HLSL_EXPRESSIONS_STATE_H

#include "sema/hlsl/language/state.h"

/* What is read as a computed value, and yet can be assigned to. */
typedef struct HlslPlace {
    Node *base;                /* the matrix, or the member that holds the bitfield */
    const HlslField *bitfield; /* NULL for a matrix swizzle */
    uint32_t count;
    uint8_t rows[MAX_COMPONENTS]; /* in HLSL's sense: the first index */
    uint8_t columns[MAX_COMPONENTS];
} HlslPlace;

/* The copy of a method's object back to where it came from, which is dropped if the method never writes it. */
typedef struct WriteBack {
    const HlslFunction *method;
    Node *sequence;
} WriteBack;

typedef struct HlslExpressions {
    uint32_t wrapped_links; /* in the outermost expression */
    Map places;             /* Node to HlslPlace */
    VECTOR(WriteBack) write_backs;
    bool has_writes;          /* the current full expression has had an assignment or a call so far */
    Map function_accesses;    /* each defined Function that was asked about, to what it reads and writes of globals */
    Map literal_results;      /* each Node such as `c ? 1.0 : 2.0` that is still an untyped literal, to its depth */
    Nodes output_calls;       /* the calls with out or inout arguments */
    Map addressed_parameters; /* the Symbols of the parameters that an inline instruction takes the address of */
    Map cast_operands;    /* each cast that can be written through, as `(Other)s` and `(float2x2)m`, to its operand */
    Map buffer_assigners; /* the Functions that assign to a parameter that is a buffer */
} HlslExpressions;

#endif
