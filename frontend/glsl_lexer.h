/* What glsl.y calls beyond the shared builders: its lexer, and the builders of GLSL's own syntax. */
#ifndef SHC_FRONTEND_GLSL_LEXER_H
#define SHC_FRONTEND_GLSL_LEXER_H

#include "frontend/glsl.tab.h"

int glsl_lex(GLSL_STYPE *value, Span *span, Parser *parser);

Decl *glsl_extra_semicolon(Parser *parser, Location at);
Exprs glsl_void_arguments(Parser *parser, Location at, Name *keyword);
Expr *glsl_cast(Parser *parser, Span *span, Location at, TypeSyntax *type, Expr *operand);
TypeSyntax *glsl_keyword_type(Parser *parser, Path *step);
TypeSyntax *glsl_nonuniform_type(Parser *parser, Location at, Name *keyword);
TypeSyntax *glsl_struct_type(Parser *parser, Span *span, RecordSyntax *record, Decls members);
TypeSyntax *glsl_spirv_type(Parser *parser, Span *span, Attributes operands);
Attribute *glsl_type_operand(Parser *parser, TypeSyntax *type);
Variables glsl_variables(Parser *parser, Span span, TypeSyntax *type, Declarator *first);
Stmt *glsl_declared_condition(Parser *parser, Span span, TypeSyntax *type, Declarator *declarator);
Decl *glsl_precision(Parser *parser, Span span, QualifierSyntax *precision, TypeSyntax *type);
Decl *glsl_qualifiers(Parser *parser, Span span, QualifierList qualifiers, Declarator *names);
Decl *glsl_block(Parser *parser, Span *span, QualifierList qualifiers, RecordSyntax *record, Decls members);
Decl *glsl_block_instance(Parser *parser, Span span, Decl *block, Declarator *instance);
Decl *glsl_function_attributes(Decl *function, Attributes before, Attributes after);

#endif
