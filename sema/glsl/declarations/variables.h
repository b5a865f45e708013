/* Binds finished drafts as variables and blocks, initializes them, and redeclares those that exist. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_VARIABLES_H
#define SHC_SEMA_GLSL_DECLARATIONS_VARIABLES_H

#include "sema/glsl/declarations/qualifiers.h"

/* variable.c */
/* Whether the current scope cannot declare the name again. */
bool glsl_name_is_taken(Glsl *glsl, const Name *name);
/* Binds a new variable in the current scope. NULL after reporting that the name is taken. */
Symbol *glsl_bind_variable(Glsl *glsl, const Draft *draft);
/* glslang makes a global with no storage qualifier, such as `precise float x;`, a local of the first function that
   uses it. This makes it a true global once a function other than main does. */
void glsl_keep_global(Glsl *glsl, Symbol *symbol);
/* Lists a global among the linker objects. */
void glsl_add_linkage(Glsl *glsl, Symbol *symbol);
/* A second declaration of an array, which may size it. */
void glsl_redeclare_array(Glsl *glsl, Symbol *symbol, const Draft *draft);
/* Changes a variable's qualifiers or, for a member of a block with no instance name, the member's. */
void glsl_requalify(Glsl *glsl, Symbol *symbol, const Qualifiers *qualifiers);

/* initializer.c */
/* The analysed initializer, whose sizes the draft's type takes where it has none; NULL for `{}`. */
Node *glsl_read_initializer(Glsl *glsl, const Expr *initializer, Draft *draft);
/* Gives a constant or a uniform its value, or returns the assignment that initializes any other variable. */
Node *glsl_initialize(Glsl *glsl, Location at, Symbol *symbol, Node *value);

/* block.c */
void glsl_declare_block(Glsl *glsl, const Decl *declaration);
/* The type of the buffer references of that name, declared now if need be; NULL after an error. */
const Type *glsl_declare_reference(Glsl *glsl, Location at, Name *name, const Qualifiers *qualifiers);
/* The type of a member of a heap that is written as a buffer_reference block with no name. */
const Type *glsl_inline_block(Glsl *glsl, const Decl *declaration);
/* Reports a member whose stream or transform feedback buffer is not its block's. */
void glsl_check_member_stream(Glsl *glsl, const Draft *member, const Qualifiers *block);
/* Names the block "anon@N". */
void glsl_name_anonymous(Glsl *glsl, Symbol *block);
/* A symbol for a member of such a block. */
Symbol *glsl_member_symbol(Glsl *glsl, Symbol *block, uint32_t index);

/* redeclare.c */
/* The built-in variable that the declaration redeclares, or NULL if it is not one that may be. */
Symbol *glsl_redeclare_variable(Glsl *glsl, const Draft *draft, const Written *written);
void glsl_redeclare_block(Glsl *glsl, Draft *block, Record *record);
/* `invariant name;` and its kin. */
void glsl_add_qualifiers(Glsl *glsl, const Declarator *declarator, const Qualifiers *added);
/* Reports an array size that passes the limit for the built-in of that name. */
void glsl_check_builtin_size(Glsl *glsl, Location at, const Name *name, uint32_t size);

#endif
