/* Built-in variables and blocks, as the declarations that redeclare or size them see them. */
#ifndef SHC_SEMA_GLSL_BUILTINS_VARIABLE_H
#define SHC_SEMA_GLSL_BUILTINS_VARIABLE_H

#include "sema/glsl/glsl.h"

/* The built-in block of that name and storage, such as gl_PerVertex, declared now if need be; or NULL. */
Symbol *glsl_builtin_block(Glsl *glsl, const Name *block_name, Storage storage);
/* Marks a built-in, or the block that it is a member of, as one that this unit redeclares or sizes. On the first call,
   `is_listed` says whether it joins the linker objects. */
void glsl_adopt_builtin(Glsl *glsl, Symbol *symbol, bool is_listed);
bool glsl_is_adopted(const Symbol *symbol);
/* Call at the end of the unit. */
void glsl_builtins_finish(Glsl *glsl);

#endif
