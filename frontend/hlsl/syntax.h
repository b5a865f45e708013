/* The builders of the syntax that only HLSL has. */
#ifndef SHC_FRONTEND_HLSL_SYNTAX_H
#define SHC_FRONTEND_HLSL_SYNTAX_H

#include "frontend/hlsl/roles.h"

/* What stands before a type or a statement, in any order. */
typedef struct Prefix {
    QualifierList qualifiers;
    Attributes attributes;
} Prefix;

Prefix *syntax_prefix(Parser *parser);
Prefix *syntax_add_qualifier(Prefix *prefix, QualifierSyntax *qualifier);
Prefix *syntax_add_attributes(Prefix *prefix, Attributes attributes);
QualifierSyntax *syntax_layout(Parser *parser, Location at, Attributes items);
Attribute *syntax_hlsl_attribute(Parser *parser, Path *name, Expr *arguments);
Stmt *syntax_hlsl_attributed(Parser *parser, Prefix *prefix, Stmt *statement);

Annotation *syntax_annotation(Parser *parser, Location at, AnnotationKind kind, Name *name, Name *component);
Annotation *syntax_register(Parser *parser, Location at, Attributes items);
Annotation *syntax_layout_annotation(Parser *parser, Location at, Attributes items);
Annotation *syntax_payload_access(Parser *parser, Location at, Name *name);
Declarator *syntax_annotated(Declarator *declarator, Expr *bit_width, Annotations annotations);
Declarator *syntax_unnamed_bitfield(Parser *parser, Location at, Expr *bit_width);
Decl *syntax_annotate(Parser *parser, Span *span, Decl *declaration, Annotation *annotation);

Expr *syntax_path_expression(Parser *parser, Span *span, Path *path);
Path *syntax_decltype(Parser *parser, Span *span, Name *keyword, Expr *operand);
TypeSyntax *syntax_named_type(Parser *parser, Path *path);
RecordSyntax *syntax_hlsl_record(Parser *parser, Path *name, Attribute *attributes, bool is_scoped);
/* Declares the name of a struct or enum whose body follows. */
RecordSyntax *syntax_defined_record(Parser *parser, RecordSyntax *record);
/* `struct S` with no body, which declares S if it stands alone or no such type is known. */
TypeSyntax *syntax_elaborated(Parser *parser, Location at, TypeSyntaxKind kind, RecordSyntax *record);
RecordSyntax *syntax_interface(Parser *parser, Path *name);
RecordSyntax *syntax_bases(RecordSyntax *record, Types bases);
TypeSyntax *syntax_hlsl_struct_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Decls members);
Declarator *syntax_enumerator(Parser *parser, Location at, Name *name);
TypeSyntax *syntax_enum_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Declarators enumerators);

/* A head is a declaration with no declarators yet; the functions that take one complete it. The prefix may be NULL. */
Decl *syntax_head(Parser *parser, Span span, Prefix *prefix, TypeSyntax *type);
/* enum E : uint; */
Decl *syntax_opaque_enum(Parser *parser, Span span, RecordSyntax *record);
Decl *syntax_late_qualifier(Decl *head, QualifierSyntax *qualifier);
/* For DXC, as in C++, a variable is in scope in its own initializer. */
void syntax_declare_early(Parser *parser, const Declarator *declarator);
Variables syntax_hlsl_add_variable(Parser *parser, Variables variables, Declarator *declarator);
Variables syntax_static_member(Parser *parser, Decl *head, Steps name, Arrays arrays, Location equals,
                               Expr *initializer);
Stmt *syntax_hlsl_declared_condition(Parser *parser, Span span, Decl *head, Declarator *declarator);
Decl *syntax_parameter(Span span, Decl *head, Declarator *declarator);
Decl *syntax_hlsl_function(Parser *parser, Span span, Decl *head, Path *name, Decls parameters);
Scope syntax_open_function(Parser *parser, const Decl *function);
Decl *syntax_array_result(Decl *head, ArraySyntax *array);
Decl *syntax_const_method(Parser *parser, Decl *function, Location at, Name *qualifier);
Decl *syntax_typedef(Parser *parser, Span span, Decl *head, Declarator *names);
Decl *syntax_with_attributes(Decl *declaration, Attributes attributes);
Decl *syntax_alias(Parser *parser, Span span, Location at, Name *name, TypeSyntax *type);
/* The role is the one that the lexer gave the path. */
Decl *syntax_using_name(Parser *parser, Span span, Path *path, uint32_t role);
Decl *syntax_using_namespace(Parser *parser, Span span, Path *path);
Decl *syntax_namespace_alias(Parser *parser, Span span, Path *name, Path *path);
Decl *syntax_static_assert(Parser *parser, Span span, Exprs operands);
Decl *syntax_hlsl_block(Parser *parser, Span span, Prefix *prefix, Location at, Name *keyword, Name *name);
Decl *syntax_block_body(Parser *parser, Span *span, Decl *block, Decls members);
Decl *syntax_namespace(Parser *parser, Span *span, Scope scope, Path *name, Decls members);

/* Sema analyses a default argument again at each call, so its syntax must last. */
Scope syntax_open_lasting(Parser *parser);
Scope syntax_open_template(Parser *parser);
TemplateParameter *syntax_template_parameter(Parser *parser, Location at, TypeSyntax *type, Name *name,
                                             TemplateArgument *default_argument);
/* Closes a scope that counts as a level of nesting. */
void syntax_close(Parser *parser, Span *span, Scope scope);
TemplateParameter *syntax_template_template(Parser *parser, Location at, Name *name,
                                            TemplateArgument *default_argument);
Decl *syntax_instantiation(Parser *parser, Span span, Decl *declaration);
Decl *syntax_template(Parser *parser, Span *span, Scope scope, TemplateParameters parameters, Decl *member);

#endif
