/* The declarations and definitions of variables and functions, and the statements of a body. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_DEFINITIONS_H
#define SHC_SEMA_HLSL_LANGUAGE_DEFINITIONS_H

#include "sema/hlsl/language/state.h"

Node *hlsl_declare_variables(Hlsl *hlsl, const Decl *declaration);
void hlsl_declare_static_member(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared);

HlslOverloads *hlsl_overloads_here(Hlsl *hlsl, Location at, Name *name);
/* A function with the declaration's signature, in no scope. NULL after an error. */
HlslFunction *hlsl_new_function(Hlsl *hlsl, const Decl *declaration, Name *name, HlslScope *owner);
/* The overload that is no template and takes exactly the arguments' types, none of them out; or NULL. */
HlslFunction *hlsl_exact_overload(Hlsl *hlsl, const HlslOverloads *overloads, Node *const *arguments, uint32_t count);
/* Declares it, and leaves any body waiting. NULL after an error. */
HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Decl *declaration);
void hlsl_define_waiting(Hlsl *hlsl, HlslFunction *function);

/* The OP_SEQUENCE of a compound's statements, in the current scope; NULL if they come to nothing. */
Node *hlsl_statements(Hlsl *hlsl, const Stmt *compound);

#endif
