#include "ast/operation.h"

#include "support/string_table.h"

#define OPERATION(id, ...) STRING_TABLE_FIELD(OP_##id, __VA_ARGS__)
typedef struct OperationNames {
#include "ast/operators.def"

#include "ast/functions.def"
} OperationNames;
#undef OPERATION

#define OPERATION(id, ...) STRING_TABLE_TEXT(__VA_ARGS__)
static const OperationNames names = {
#include "ast/operators.def"

#include "ast/functions.def"
};
#undef OPERATION

#define OPERATION(id, ...) offsetof(OperationNames, at_OP_##id),
static const uint16_t offsets[OPERATION_COUNT] = {
#include "ast/operators.def"

#include "ast/functions.def"
};
#undef OPERATION

const char *operation_name(Operation operation)
{
    return (const char *)&names + offsets[operation];
}
