/* From the syntax of a type to the type, with the structs and enums that it defines. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_TYPES_H
#define SHC_SEMA_HLSL_LANGUAGE_TYPES_H

#include "sema/hlsl/language/state.h"

Scalar hlsl_half_scalar(const Hlsl *hlsl);
HlslDeclared hlsl_named_type(Hlsl *hlsl, const Path *path);
HlslDeclared hlsl_type_of_symbol(const Symbol *symbol);
/* What a variable or parameter keeps of its declaration: no interpolation, and no matrix layout. */
const Qualifiers *hlsl_private_qualifiers(Hlsl *hlsl, const HlslDeclared *declared, Storage storage);
void hlsl_declare_typedef(Hlsl *hlsl, const Decl *declaration);
Node *hlsl_sizeof(Hlsl *hlsl, Location at, const Type *type);

HlslDeclared hlsl_struct_type(Hlsl *hlsl, const TypeSyntax *syntax);
/* Starts a struct with no members yet, under the name that it shows. */
HlslScope *hlsl_new_struct(Hlsl *hlsl, Location at, Name *name);
void hlsl_define_struct(Hlsl *hlsl, HlslScope *scope, const RecordSyntax *syntax);
/* NULL unless the type is a struct of the shader's, a variant of one or a block made from one. */
HlslScope *hlsl_struct_scope(const Type *type);
/* The part of an object that is of that struct: the object itself, or a base. NULL if it has none. */
Node *hlsl_base_part(Hlsl *hlsl, Location at, Node *object, const HlslScope *base);
/* What :: looks into after a name for the type: a struct's scope, an enum's, or NULL. */
HlslScope *hlsl_type_scope(Hlsl *hlsl, const HlslDeclared *declared);
HlslDeclared hlsl_enum_type(Hlsl *hlsl, const TypeSyntax *syntax);

#endif
