/* GLSL's declarations, as expressions and statements see them. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_DECLARATIONS_H
#define SHC_SEMA_GLSL_DECLARATIONS_DECLARATIONS_H

#include "ast/vocabulary.h"
#include "sema/glsl/glsl.h"

/* Any declaration but a function's, in the current scope. Returns the OP_SEQUENCE of its initializations, or NULL. */
Node *glsl_declare(Glsl *glsl, const Decl *declaration);
/* The variable of `while (bool more = ...)`: returns its initialization, which is the condition. */
Node *glsl_declare_condition(Glsl *glsl, const Decl *declaration);
/* A type and its array dimensions, without its qualifiers. It defines any struct that is written in it. */
const Type *glsl_type(Glsl *glsl, const TypeSyntax *syntax);
/* The checked type and qualifiers of one parameter. It declares nothing. */
Parameter glsl_parameter(Glsl *glsl, const Decl *parameter);
/* Sets the function's result, its qualifiers, and any spirv_instruction. */
void glsl_function_result(Glsl *glsl, const TypeSyntax *syntax, Function *function);
/* The layout qualifiers and image formats that the shader could use. */
void glsl_list_layout_terms(const Glsl *glsl, Vocabulary *vocabulary);
/* Reports a name that is reserved. */
void glsl_check_name(Glsl *glsl, Location at, const Name *name);

/* Scopes, with the default precisions that they hold. */
void glsl_open_scope(Glsl *glsl);
void glsl_close_scope(Glsl *glsl);
/* PRECISION_NONE where precision is not obeyed, or the type has none. */
Precision glsl_default_precision(Glsl *glsl, const Type *type);

/* What the name means here, or NULL. A built-in variable or constant is declared on this first mention. */
Symbol *glsl_lookup(Glsl *glsl, Location at, Name *name);
/* Call for each use of a variable or anonymous member, before build_reference: checks its extensions, and notes it. */
void glsl_use_variable(Glsl *glsl, Location at, Symbol *symbol);
/* Call for each selection of a block's member: checks a built-in member's extensions, and that it was redeclared. */
void glsl_use_member(Glsl *glsl, Location at, Node *base, uint32_t member);
/* Call before indexing an array or taking its length: sizes a per-vertex array from the stage's layout, if known. */
void glsl_use_array(Glsl *glsl, Location at, Node *array);
/* Whether the node names an array that the stage's layout sizes: one element for each vertex or primitive. */
bool glsl_is_vertex_array(const Glsl *glsl, const Node *array);

#endif
