/* Which initializers of globals an entry point runs. */
#ifndef SHC_CODEGEN_LOWER_INITIALIZERS_H
#define SHC_CODEGEN_LOWER_INITIALIZERS_H

#include "codegen/lower/state.h"

static inline bool is_initializer(const Node *node)
{
    return node->operation != OP_FUNCTION && node->operation != OP_LINKER_OBJECTS;
}

/* In order. Each entry point has its own copy of them, so a module with very many of both leaves out those that only
   set a global which the entry point never names. */
Nodes initializers_of(Lowering *lowering, const EntryPoint *entry);

#endif
