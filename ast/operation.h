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

/* As the tree dump spells it. */
const char *operation_name(Operation operation);

#endif
