/* What glsl.y calls beyond the shared builders: its lexer, and the builders of GLSL's own syntax. */
#ifndef SHC_FRONTEND_GLSL_LEXER_H
#define SHC_FRONTEND_GLSL_LEXER_H

#include "frontend/glsl/glsl.tab.h"

int glsl_lex(GLSL_STYPE *value, Span *span, Parser *parser);
/* See Grammar.foresee. */
uint32_t glsl_foresee(Parser *parser, int *codes, uint32_t most);

Decl *syntax_extra_semicolon(Parser *parser, Location at);
Exprs syntax_void_arguments(Parser *parser, Location at, Name *keyword);
Expr *syntax_glsl_cast(Parser *parser, Span *span, Location at, TypeSyntax *type, Expr *operand);
TypeSyntax *syntax_keyword_type(Parser *parser, Path *step);
TypeSyntax *syntax_add_dimension(Parser *parser, Span *span, TypeSyntax *type, ArraySyntax *array);
TypeSyntax *syntax_nonuniform_type(Parser *parser, Location at, Name *keyword);
TypeSyntax *syntax_glsl_struct_type(Parser *parser, Span *span, RecordSyntax *record, Decls members);
TypeSyntax *syntax_spirv_type(Parser *parser, Span *span, Attributes operands);
Attribute *syntax_type_operand(Parser *parser, TypeSyntax *type);
Attribute *syntax_spirv_operand(Parser *parser, Expr *operand);
Attribute *syntax_spirv_list(Parser *parser, Span *span, Expr *name, Location at, Exprs items);
Variables syntax_glsl_variables(Parser *parser, Span span, TypeSyntax *type, Declarator *first);
Stmt *syntax_glsl_declared_condition(Parser *parser, Span span, TypeSyntax *type, Declarator *declarator);
Decl *syntax_refused_default(Parser *parser, Location at, Decl *parameter);
Decl *syntax_precision(Parser *parser, Span span, QualifierSyntax *precision, TypeSyntax *type);
Decl *syntax_glsl_qualifiers(Parser *parser, Span span, QualifierList qualifiers, Declarator *names);
Decl *syntax_glsl_block(Parser *parser, Span *span, QualifierList qualifiers, RecordSyntax *record, Decls members);
Decl *syntax_block_instance(Parser *parser, Span span, Decl *block, Declarator *instance);
/* A block with no name of its own, as a member of a descriptor heap. */
Decl *syntax_member_block(Parser *parser, Span *span, QualifierList qualifiers, Decls members, Declarator *name);
Decl *syntax_function_attributes(Decl *function, Attributes before, Attributes after);

#endif
