/* The declarations of variables, and the statements of a body. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_DEFINITIONS_H
#define SHC_SEMA_HLSL_LANGUAGE_DEFINITIONS_H

#include "sema/hlsl/language/state.h"

Node *hlsl_declare_variables(Hlsl *hlsl, const Decl *declaration);
void hlsl_declare_static_member(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared);
/* Gives an instance's static member the value that its template defines outside the struct, if that is still to do. */
void hlsl_want_member(Hlsl *hlsl, Symbol *member);

/* The OP_SEQUENCE of a compound's statements, in the current scope; NULL if they come to nothing. */
Node *hlsl_statements(Hlsl *hlsl, const Stmt *compound);

#endif
