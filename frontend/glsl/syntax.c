/* Builds the syntax that only GLSL has, and notes which names its declarations make into types. */
#include "frontend/glsl/lexer.h"
#include "frontend/preprocess/gate.h"

Decl *syntax_extra_semicolon(Parser *parser, Location at)
{
    if (gate_state(parser->preprocessor, GATE_EXTRA_SEMICOLON) != GATE_IS_OPEN)
        report_error(parser->context, at, ";", "a semicolon on its own needs GLSL 460");
    return NULL;
}

Exprs syntax_void_arguments(Parser *parser, Location at, Name *keyword)
{
    if (name_is(keyword, "void"))
        return exprs_of(NULL);
    report_error(parser->context, at, keyword->text, "syntax error; a type cannot be an argument");
    return exprs_of(syntax_leaf(parser, &(Span){at, at}, EXPR_ERROR));
}

Expr *syntax_glsl_cast(Parser *parser, Span *span, Location at, TypeSyntax *type, Expr *operand)
{
    if (dialect_enables(parser->preprocessor->dialect, at, GL_NV_explicit_typecast))
        return syntax_typed(parser, span, at, EXPR_CAST, type, exprs_of(operand));
    report_error(parser->context, at, "cast", "needs GL_NV_explicit_typecast; write a constructor instead");
    return syntax_leaf(parser, span, EXPR_ERROR);
}

TypeSyntax *syntax_keyword_type(Parser *parser, Path *step)
{
    TypeSyntax *type = syntax_type(parser, step->at, TYPE_SYNTAX_KEYWORD, step);
    type->keyword = parser_word(parser, step->name)->type;
    return type;
}

TypeSyntax *syntax_add_dimension(Parser *parser, Span *span, TypeSyntax *type, ArraySyntax *array)
{
    parser_nest(parser, span); /* bounds the walk */
    ArraySyntax **link = &type->arrays;
    while (*link)
        link = &(*link)->next;
    *link = array;
    return type;
}

TypeSyntax *syntax_nonuniform_type(Parser *parser, Location at, Name *keyword)
{
    TypeSyntax *type = syntax_type(parser, at, TYPE_SYNTAX_KEYWORD, syntax_step(parser, at, keyword));
    return syntax_type_qualifiers(type, syntax_qualifier(parser, at, keyword, NULL));
}

TypeSyntax *syntax_glsl_struct_type(Parser *parser, Span *span, RecordSyntax *record, Decls members)
{
    parser_declare(parser, record->name, ROLE_TYPE);
    return syntax_record_type(parser, span->first, TYPE_SYNTAX_STRUCT,
                              syntax_record_body(parser, span, record, members));
}

TypeSyntax *syntax_spirv_type(Parser *parser, Span *span, Attributes operands)
{
    parser_nest(parser, span);
    TypeSyntax *type = syntax_type(parser, span->first, TYPE_SYNTAX_SPIRV, NULL);
    type->operands = attributes_items(operands);
    return type;
}

Attribute *syntax_type_operand(Parser *parser, TypeSyntax *type)
{
    Attribute *operand = syntax_attribute(parser, type->at, NULL, NULL);
    operand->type = type;
    return operand;
}

/* `name = value` has been parsed as an assignment. */
Attribute *syntax_spirv_operand(Parser *parser, Expr *operand)
{
    if (operand->kind != EXPR_ASSIGN || operand->operation != OP_ASSIGN || operand->left->kind != EXPR_NAME)
        return syntax_attribute(parser, operand->first, NULL, operand);
    return syntax_attribute(parser, operand->first, operand->left->name, UNFINISHED(Expr, operand->right));
}

Attribute *syntax_spirv_list(Parser *parser, Span *span, Expr *name, Location at, Exprs items)
{
    Expr *list = syntax_typed(parser, span, at, EXPR_BRACES, NULL, items);
    return syntax_spirv_operand(parser, syntax_assign(parser, span, at, OP_ASSIGN, name, list));
}

Variables syntax_glsl_variables(Parser *parser, Span span, TypeSyntax *type, Declarator *first)
{
    return syntax_add_variable(parser, (Variables){syntax_declaration(parser, span, DECL_VARIABLES, type, NULL)},
                               first);
}

Stmt *syntax_glsl_declared_condition(Parser *parser, Span span, TypeSyntax *type, Declarator *declarator)
{
    return syntax_condition(parser, NULL,
                            syntax_variables(syntax_glsl_variables(parser, span, type, declarator), span));
}

Decl *syntax_refused_default(Parser *parser, Location at, Decl *parameter)
{
    report_error(parser->context, at, "=", "a parameter cannot have a default value in GLSL");
    return parameter;
}

Decl *syntax_precision(Parser *parser, Span span, QualifierSyntax *precision, TypeSyntax *type)
{
    return syntax_declaration(parser, span, DECL_PRECISION, syntax_type_qualifiers(type, precision), NULL);
}

/* Whether a layout qualifier makes a block's name the name of a type. */
static bool declares_type(const QualifierSyntax *qualifiers)
{
    list_each (const QualifierSyntax, qualifier, qualifiers)
        list_each (const Attribute, item, qualifier->word == WORD_LAYOUT ? qualifier->arguments : NULL)
            if (text_equal_ignoring_case(item->name->text, "buffer_reference") ||
                text_equal_ignoring_case(item->name->text, "buffer_type"))
                return true;
    return false;
}

Decl *syntax_glsl_qualifiers(Parser *parser, Span span, QualifierList qualifiers, Declarator *names)
{
    Decl *declaration = syntax_declaration(parser, span, DECL_QUALIFIERS, NULL, names);
    declaration->qualifiers = qualifiers_items(qualifiers);
    if (names && declares_type(declaration->qualifiers))
        list_each (Declarator, name, names)
            parser_declare(parser, name->name, ROLE_TYPE | ROLE_REFERENCE);
    return declaration;
}

Decl *syntax_glsl_block(Parser *parser, Span *span, QualifierList qualifiers, RecordSyntax *record, Decls members)
{
    Decl *block = syntax_declaration(parser, *span, DECL_BLOCK, NULL, NULL);
    block->at = record->at;
    block->qualifiers = qualifiers_items(qualifiers);
    block->record = syntax_record_body(parser, span, record, members);
    if (declares_type(block->qualifiers))
        parser_declare(parser, record->name, ROLE_TYPE | ROLE_REFERENCE);
    return block;
}

Decl *syntax_block_instance(Parser *parser, Span span, Decl *block, Declarator *instance)
{
    block->declarators = instance;
    if (instance)
        parser_declare(parser, instance->name, ROLE_VALUE);
    return syntax_ended(block, span);
}

Decl *syntax_member_block(Parser *parser, Span *span, QualifierList qualifiers, Decls members, Declarator *name)
{
    Decl *block =
        syntax_glsl_block(parser, span, qualifiers, syntax_record(parser, qualifiers.last->at, NULL), members);
    block->declarators = name;
    return block;
}

Decl *syntax_function_attributes(Decl *function, Attributes before, Attributes after)
{
    function->attributes = attributes_items(attributes_join(before, after));
    return function;
}
