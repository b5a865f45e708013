/* What a node of the typed tree does. */
#ifndef SHC_AST_OPERATION_H
#define SHC_AST_OPERATION_H

typedef enum Operation {
#define OPERATION(id, ...) OP_##id,
#include "ast/operators.def"

#include "ast/functions.def"
#undef OPERATION
    OPERATION_COUNT,
} Operation;

/* Code tests for these runs of operations by comparing with their ends. A new row within one joins it. */
#define ASSERT_RUN(first, last, count) _Static_assert(OP_##last - OP_##first + 1 == (count), #first " to " #last)
ASSERT_RUN(NEGATE, BITWISE_NOT, 3);                      /* the unary operators that only read */
ASSERT_RUN(POST_INCREMENT, PRE_DECREMENT, 4);            /* ++ and -- */
ASSERT_RUN(INDEX_DIRECT, MATRIX_SWIZZLE, 5);             /* accesses */
ASSERT_RUN(ADD, LOGICAL_XOR, 27);                        /* the binary operators, which hold the next five runs */
ASSERT_RUN(ADD, REMAINDER, 6);                           /* arithmetic */
ASSERT_RUN(EQUAL, GREATER_EQUAL, 8);                     /* comparisons */
ASSERT_RUN(LESS, GREATER_EQUAL, 4);                      /* those that order */
ASSERT_RUN(VECTOR_TIMES_SCALAR, MATRIX_TIMES_MATRIX, 5); /* linear algebra */
ASSERT_RUN(LOGICAL_AND, LOGICAL_XOR, 3);                 /* logic */
ASSERT_RUN(ASSIGN, SHIFT_RIGHT_ASSIGN, 16);              /* assignments */
ASSERT_RUN(ADD_ASSIGN, REMAINDER_ASSIGN, 10);            /* the arithmetic ones */
ASSERT_RUN(UADD_CARRY, IMUL_EXTENDED, 4);                /* integer functions with out parameters */
ASSERT_RUN(IMAGE_SIZE, IMAGE_LOAD_LOD, 4);               /* functions that only read an image */
ASSERT_RUN(TEXTURE_SIZE, TEXEL_FETCH_OFFSET, 36);        /* and a texture */
ASSERT_RUN(INTERPOLATE_AT_VERTEX, EMIT_VERTEX, 2);       /* where the pure functions end */
#undef ASSERT_RUN

/* As the tree dump spells it. */
const char *operation_name(Operation operation);

#endif
