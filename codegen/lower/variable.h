/* Variables, built-in ones included: their storage classes and their OpVariables. */
#ifndef SHC_CODEGEN_LOWER_VARIABLE_H
#define SHC_CODEGEN_LOWER_VARIABLE_H

#include "codegen/lower/state.h"

SpvStorageClass lower_storage_class(Lowering *lowering, const Type *type, const Qualifiers *qualifiers);
/* Asks for what it takes to keep the 8-bit and 16-bit parts of the type in that storage. */
void require_narrow_storage(Builder *builder, SpvStorageClass storage, const Symbol *symbol, Id type);
/* Takes a SpvBuiltIn. */
bool is_volatile_builtin(const Lowering *lowering, uint32_t builtin);
/* The id of a variable or a constant, which is declared on first use. */
Id lower_symbol(Lowering *lowering, const Symbol *symbol);
void lower_symbol_access(Lowering *lowering, const Node *node, Access *access);
/* A variable of the current function that the source does not name. */
Id lower_temporary(Lowering *lowering, Marks marks, Id type, const char *name, Id initializer);

enum { NO_SPIRV_BUILTIN = SpvBuiltInMax };
/* Gives the SpvBuiltIn, and requires its capabilities and extensions. A member of a block, such as gl_ClipDistance in
   gl_PerVertex, requires some of them only when it is used: see lower_builtin_member_use. */
uint32_t lower_builtin(Lowering *lowering, BuiltIn builtin, bool is_member);
void lower_builtin_member_use(Lowering *lowering, BuiltIn builtin);
/* The type that SPIR-V gives the variable, where that is not its type in the source; else 0. */
Id builtin_forced_type(Lowering *lowering, const Symbol *symbol);
Id builtin_load_forced(Lowering *lowering, const Symbol *symbol, Id variable);

#endif
