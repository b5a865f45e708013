/* From the syntax of a type to the type, with the structs and enums that it defines. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_TYPES_H
#define SHC_SEMA_HLSL_LANGUAGE_TYPES_H

#include "sema/hlsl/language/state.h"

/* types.c */

/* For a typedef, a prototype or a template's argument. Unlike hlsl_declared_type, these leave an instance incomplete.
 */
void hlsl_read_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax);
void hlsl_read_type_argument(Hlsl *hlsl, HlslDeclared *declared, Location at, const TemplateArgument *argument);
/* What the declarators of a declaration of variables share, which is NULL for `auto`; and the type of one of them. Both
   are in the scratch arena. */
const HlslDeclared *hlsl_base_type(Hlsl *hlsl, const Decl *declaration);
HlslDeclared *hlsl_variable_type(Hlsl *hlsl, const Decl *declaration, const HlslDeclared *base,
                                 const Declarator *declarator);
HlslDeclared hlsl_named_type(Hlsl *hlsl, const Path *path);
HlslDeclared hlsl_type_of_symbol(const Symbol *symbol);
void hlsl_declare_typedef(Hlsl *hlsl, const Decl *declaration);
Node *hlsl_sizeof(Hlsl *hlsl, Location at, const Type *type);

/* builtin_types.c */

Scalar hlsl_half_scalar(const Hlsl *hlsl);
void hlsl_read_keyword_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax);
/* The step of the path that names one of the vk namespace's types, or NULL. */
const Path *hlsl_vulkan_step(Hlsl *hlsl, const Path *path);
void hlsl_read_vulkan_type(Hlsl *hlsl, HlslDeclared *declared, const Path *step);

/* qualifier_words.c */

bool hlsl_has_word(const TypeSyntax *syntax, QualifierWord word);
void hlsl_apply_words(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax);
/* What a variable or parameter keeps of its declaration: no interpolation, and no matrix layout. */
const Qualifiers *hlsl_private_qualifiers(Hlsl *hlsl, const HlslDeclared *declared, Storage storage);

/* structs.c */

/* Declares or defines it, or finds the earlier one. It stands alone in a declaration with no declarator, as in
   `struct S;`. NULL after an error. */
const Symbol *hlsl_declare_struct(Hlsl *hlsl, const RecordSyntax *record, bool stands_alone);
/* Reads the members of a template's instance, or of the one that an array holds. Any other type is left alone. */
void hlsl_complete_type(Hlsl *hlsl, Location at, const Type *type);
/* Starts a struct with no members yet, under the name that it shows. */
HlslScope *hlsl_new_struct(Hlsl *hlsl, Location at, Name *name);
void hlsl_define_struct(Hlsl *hlsl, HlslScope *scope, const RecordSyntax *syntax);
/* NULL unless the type is a struct of the shader's, a variant of one or a block made from one. */
HlslScope *hlsl_struct_scope(const Type *type);
/* The part of an object that is of that struct: the object itself, or a base. NULL if it has none. */
Node *hlsl_base_part(Hlsl *hlsl, Location at, Node *object, const HlslScope *base);
/* What :: looks into after a name for the type: a struct's scope, an enum's, or NULL. */
HlslScope *hlsl_type_scope(const HlslDeclared *declared);

/* enums.c */

/* NULL after an error. */
const Symbol *hlsl_declare_enum(Hlsl *hlsl, const RecordSyntax *record);

/* unevaluated.c */

/* What to go back to after an operand that is not evaluated. */
typedef struct Unevaluated {
    Function *caller;
    bool was_unevaluated;
} Unevaluated;

/* In between, no call counts as made, and no instance is asked for its body. */
Unevaluated hlsl_begin_unevaluated(Hlsl *hlsl);
void hlsl_end_unevaluated(Hlsl *hlsl, Unevaluated outer);
Node *hlsl_unevaluated(Hlsl *hlsl, const Expr *expression);
HlslDeclared hlsl_decltype(Hlsl *hlsl, const Expr *operand);
bool hlsl_is_auto(const TypeSyntax *syntax);
HlslDeclared hlsl_auto_type(Hlsl *hlsl, const TypeSyntax *syntax, const Declarator *declarator);

#endif
