/* GLSL's functions and the statements in them. */
#ifndef SHC_SEMA_GLSL_STATEMENTS_STATEMENTS_H
#define SHC_SEMA_GLSL_STATEMENTS_STATEMENTS_H

#include "sema/glsl/glsl.h"

void glsl_body_start(Glsl *glsl);
/* The checks that wait for the end of the unit. */
void glsl_body_finish(Glsl *glsl);
/* A prototype or a definition. Returns a definition's OP_FUNCTION node, or else NULL. */
Node *glsl_declare_function(Glsl *glsl, const Decl *declaration);
/* The key that a function is bound under in the scopes. It is the name itself, but for GLSL 110, where functions and
   variables have separate namespaces. */
Name *glsl_function_key(Glsl *glsl, Name *name);

/* Whether the statement being analysed is within a selection, a loop or a switch. */
bool glsl_in_control_flow(const Glsl *glsl);
/* Whether it follows a return in the entry point. */
bool glsl_after_entry_return(const Glsl *glsl);

#endif
