/* The builders of the syntax that only HLSL has. */
#ifndef SHC_FRONTEND_HLSL_SYNTAX_H
#define SHC_FRONTEND_HLSL_SYNTAX_H

#include "frontend/parser.h"

/* What stands before a type or a statement, in any order. Both lists are reversed. */
typedef struct Prefix {
    QualifierSyntax *qualifiers;
    Attribute *attributes;
} Prefix;

Prefix hlsl_add_qualifier(Prefix prefix, QualifierSyntax *qualifier);
Prefix hlsl_add_attributes(Prefix prefix, Attributes attributes);
QualifierSyntax *hlsl_layout(Parser *parser, Location at, Attributes items);
Attribute *hlsl_attribute(Parser *parser, Path *name, Expr *arguments);
Stmt *hlsl_attributed(Parser *parser, Prefix prefix, Stmt *statement);

Annotation *hlsl_annotation(Parser *parser, Location at, AnnotationKind kind, Name *name, Name *component);
Annotation *hlsl_register(Parser *parser, Location at, Attributes items);
Annotation *hlsl_layout_annotation(Parser *parser, Location at, Attributes items);
Annotation *hlsl_payload_access(Parser *parser, Location at, Name *name);
Declarator *hlsl_annotated(Declarator *declarator, Expr *bit_width, Annotations annotations);
Decl *hlsl_annotate(Decl *declaration, Annotation *annotation);

Expr *hlsl_path_expression(Parser *parser, Span *span, Path *path);
TypeSyntax *hlsl_named_type(Parser *parser, Path *path);
RecordSyntax *hlsl_record(Parser *parser, Path *name, Attribute *attributes, bool is_scoped);
RecordSyntax *hlsl_bases(RecordSyntax *record, Types bases);
TypeSyntax *hlsl_struct_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Decls members);
TypeSyntax *hlsl_enum_type(Parser *parser, Span *span, RecordSyntax *record, Declarators enumerators);

/* A head is a declaration with no declarators yet; the functions that take one complete it. */
Decl *hlsl_head(Parser *parser, Span span, Prefix prefix, TypeSyntax *type);
Decl *hlsl_late_qualifier(Decl *head, QualifierSyntax *qualifier);
Variables hlsl_add_variable(Parser *parser, Variables variables, Declarator *declarator);
Variables hlsl_static_member(Parser *parser, Decl *head, Steps name, Arrays arrays, Location equals, Expr *initializer);
Stmt *hlsl_declared_condition(Parser *parser, Span span, Decl *head, Declarator *declarator);
Decl *hlsl_parameter(Span span, Decl *head, Declarator *declarator);
Decl *hlsl_function(Parser *parser, Span span, Decl *head, Path *name, Decls parameters);
Decl *hlsl_const_method(Parser *parser, Decl *function, Location at, Name *qualifier);
Decl *hlsl_typedef(Parser *parser, Span span, Decl *head, Declarator *names);
Decl *hlsl_alias(Parser *parser, Span span, Location at, Name *name, TypeSyntax *type);
Decl *hlsl_using(Parser *parser, Span span, DeclKind kind, Path *path);
Decl *hlsl_static_assert(Parser *parser, Span span, Exprs operands);
Decl *hlsl_block(Parser *parser, Span span, Prefix prefix, Location at, Name *keyword, Name *name);
Decl *hlsl_block_body(Parser *parser, Span *span, Decl *block, Decls members);
Decl *hlsl_namespace(Parser *parser, Span *span, Scope scope, Path *name, Decls members);

Scope hlsl_open_template(Parser *parser);
TemplateParameter *hlsl_template_parameter(Parser *parser, Location at, TypeSyntax *type, Name *name,
                                           TemplateArgument *default_argument);
Decl *hlsl_template(Parser *parser, Span *span, Scope scope, TemplateParameters parameters, Decl *member);

#endif
