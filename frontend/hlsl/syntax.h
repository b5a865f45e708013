/* The builders of the syntax that only HLSL has. */
#ifndef SHC_FRONTEND_HLSL_SYNTAX_H
#define SHC_FRONTEND_HLSL_SYNTAX_H

#include "frontend/parser.h"

/* What stands before a type or a statement, in any order. Both lists are reversed. */
typedef struct Prefix {
    QualifierSyntax *qualifiers;
    Attribute *attributes;
} Prefix;

Prefix syntax_add_qualifier(Prefix prefix, QualifierSyntax *qualifier);
Prefix syntax_add_attributes(Prefix prefix, Attributes attributes);
QualifierSyntax *syntax_layout(Parser *parser, Location at, Attributes items);
Attribute *syntax_hlsl_attribute(Parser *parser, Path *name, Expr *arguments);
Stmt *syntax_hlsl_attributed(Parser *parser, Prefix prefix, Stmt *statement);

Annotation *syntax_annotation(Parser *parser, Location at, AnnotationKind kind, Name *name, Name *component);
Annotation *syntax_register(Parser *parser, Location at, Attributes items);
Annotation *syntax_layout_annotation(Parser *parser, Location at, Attributes items);
Annotation *syntax_payload_access(Parser *parser, Location at, Name *name);
Declarator *syntax_annotated(Declarator *declarator, Expr *bit_width, Annotations annotations);
Declarator *syntax_unnamed_bitfield(Parser *parser, Location at, Expr *bit_width);
Decl *syntax_annotate(Parser *parser, Span *span, Decl *declaration, Annotation *annotation);

Expr *syntax_path_expression(Parser *parser, Span *span, Path *path);
TypeSyntax *syntax_named_type(Parser *parser, Path *path);
RecordSyntax *syntax_hlsl_record(Parser *parser, Path *name, Attribute *attributes, bool is_scoped);
RecordSyntax *syntax_interface(Parser *parser, Path *name);
RecordSyntax *syntax_bases(RecordSyntax *record, Types bases);
TypeSyntax *syntax_hlsl_struct_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Decls members);
TypeSyntax *syntax_enum_type(Parser *parser, Span *span, RecordSyntax *record, Declarators enumerators);

/* A head is a declaration with no declarators yet; the functions that take one complete it. */
Decl *syntax_head(Parser *parser, Span span, Prefix prefix, TypeSyntax *type);
Decl *syntax_late_qualifier(Decl *head, QualifierSyntax *qualifier);
Variables syntax_hlsl_add_variable(Parser *parser, Variables variables, Declarator *declarator);
Variables syntax_static_member(Parser *parser, Decl *head, Steps name, Arrays arrays, Location equals,
                               Expr *initializer);
Stmt *syntax_hlsl_declared_condition(Parser *parser, Span span, Decl *head, Declarator *declarator);
Decl *syntax_parameter(Span span, Decl *head, Declarator *declarator);
Decl *syntax_hlsl_function(Parser *parser, Span span, Decl *head, Path *name, Decls parameters);
Decl *syntax_array_result(Decl *head, ArraySyntax *array);
Decl *syntax_const_method(Parser *parser, Decl *function, Location at, Name *qualifier);
Decl *syntax_typedef(Parser *parser, Span span, Decl *head, Declarator *names);
Decl *syntax_alias(Parser *parser, Span span, Location at, Name *name, TypeSyntax *type);
Decl *syntax_using(Parser *parser, Span span, DeclKind kind, Path *path);
Decl *syntax_namespace_alias(Parser *parser, Span span, Path *name, Path *path);
Decl *syntax_static_assert(Parser *parser, Span span, Exprs operands);
Decl *syntax_hlsl_block(Parser *parser, Span span, Prefix prefix, Location at, Name *keyword, Name *name);
Decl *syntax_block_body(Parser *parser, Span *span, Decl *block, Decls members);
Decl *syntax_namespace(Parser *parser, Span *span, Scope scope, Path *name, Decls members);

Scope syntax_open_template(Parser *parser);
TemplateParameter *syntax_template_parameter(Parser *parser, Location at, TypeSyntax *type, Name *name,
                                             TemplateArgument *default_argument);
Decl *syntax_template(Parser *parser, Span *span, Scope scope, TemplateParameters parameters, Decl *member);

#endif
