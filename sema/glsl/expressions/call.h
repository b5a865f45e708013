/* Calls of GLSL's built-in functions and of the shader's own. */
#ifndef SHC_SEMA_GLSL_EXPRESSIONS_CALL_H
#define SHC_SEMA_GLSL_EXPRESSIONS_CALL_H

#include "sema/glsl/glsl.h"

void glsl_calls_start(Glsl *glsl);
/* An EXPR_CALL whose callee is an EXPR_NAME. */
Node *glsl_call(Glsl *glsl, const Expr *call);
/* Where a compute, task or mesh shader first takes a derivative, or NO_LOCATION. */
Location glsl_first_derivative(const Glsl *glsl);
/* Whether this version and stage have a built-in function of the name. */
bool glsl_names_builtin_function(Glsl *glsl, const Name *name);
/* Whether they have a built-in function with this one's name and parameter types. */
bool glsl_redeclares_builtin_function(Glsl *glsl, const Function *function);

#endif
