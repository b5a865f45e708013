/* Builds the syntax that both languages have. */
#include "frontend/recovery.h"

static Expr *new_expression(Parser *parser, Span *span, Location at, ExprKind kind)
{
    parser_nest(parser, span);
    Expr *expression = arena_new(parser->arena, Expr);
    expression->kind = kind;
    expression->first = span->first;
    expression->at = at;
    expression->last = span->last;
    return expression;
}

Expr *syntax_leaf(Parser *parser, Span *span, ExprKind kind)
{
    return new_expression(parser, span, span->first, kind);
}

Expr *syntax_literal(Parser *parser, Location at, Literal literal)
{
    Expr *expression = syntax_leaf(parser, &(Span){at, at}, EXPR_LITERAL);
    expression->literal = literal.constant;
    expression->suffix = literal.suffix;
    return expression;
}

Expr *syntax_name(Parser *parser, Location at, Name *name)
{
    Expr *expression = syntax_leaf(parser, &(Span){at, at}, EXPR_NAME);
    expression->name = name;
    return expression;
}

Expr *syntax_parenthesized(Parser *parser, Span *span, Expr *inner)
{
    /* Parentheses make no node, so the first pair shares the level of what it holds. */
    if (inner->parenthesized)
        parser_nest(parser, span);
    inner->parenthesized = true;
    return inner;
}

Expr *syntax_unary(Parser *parser, Span *span, Location at, Operation operation, Expr *operand)
{
    Expr *expression = new_expression(parser, span, at, EXPR_UNARY);
    expression->operation = operation;
    expression->operand = operand;
    return expression;
}

static Expr *new_pair(Parser *parser, Span *span, Location at, ExprKind kind, Expr *left, Expr *right)
{
    Expr *expression = new_expression(parser, span, at, kind);
    expression->left = left;
    expression->right = right;
    return expression;
}

Expr *syntax_binary(Parser *parser, Span *span, const Span *operands, Operation operation, Expr *left, Expr *right)
{
    /* A chain such as a + b + c is long, not deep. */
    if (left->kind == EXPR_BINARY)
        span->depth = MAX(operands[0].depth - 1, operands[2].depth);
    Expr *expression = new_pair(parser, span, operands[1].first, EXPR_BINARY, left, right);
    expression->operation = operation;
    return expression;
}

Expr *syntax_assign(Parser *parser, Span *span, Location at, Operation operation, Expr *left, Expr *right)
{
    Expr *expression = new_pair(parser, span, at, EXPR_ASSIGN, left, right);
    expression->operation = operation;
    return expression;
}

Expr *syntax_ternary(Parser *parser, Span *span, Location at, Expr *condition, Expr *then, Expr *otherwise)
{
    Expr *expression = new_expression(parser, span, at, EXPR_TERNARY);
    expression->condition = condition;
    expression->then = then;
    expression->otherwise = otherwise;
    return expression;
}

Expr *syntax_index(Parser *parser, Span *span, Location at, Expr *object, Expr *index)
{
    return new_pair(parser, span, at, EXPR_INDEX, object, index);
}

Expr *syntax_member(Parser *parser, Span *span, Expr *object, Path *member)
{
    Expr *expression = new_expression(parser, span, member->at, EXPR_MEMBER);
    expression->object = object;
    expression->member = member;
    return expression;
}

Expr *syntax_typed(Parser *parser, Span *span, Location at, ExprKind kind, TypeSyntax *type, Exprs arguments)
{
    Expr *expression = new_expression(parser, span, at, kind);
    expression->type = type;
    expression->arguments = exprs_items(arguments);
    list_each (const Expr, argument, expression->arguments)
        expression->argument_count++;
    return expression;
}

Expr *syntax_call(Parser *parser, Span *span, Location at, Expr *callee, Exprs arguments)
{
    Expr *expression = syntax_typed(parser, span, at, EXPR_CALL, NULL, arguments);
    expression->callee = callee;
    return expression;
}

Stmt *syntax_condition(Parser *parser, Expr *expression, Decl *declaration)
{
    Stmt *statement = arena_new(parser->arena, Stmt);
    statement->expression = expression;
    statement->declaration = declaration;
    return statement;
}

static Stmt *place_statement(Stmt *statement, const Span *span, StmtKind kind)
{
    statement->kind = kind;
    statement->at = span->first;
    statement->last = span->last;
    return statement;
}

Stmt *syntax_statement(Parser *parser, Span *span, StmtKind kind, Expr *expression)
{
    return place_statement(syntax_condition(parser, expression, NULL), span, kind);
}

Stmt *syntax_declaration_statement(Parser *parser, Span *span, Decl *declaration)
{
    if (UNLIKELY(parser->recovery))
        silence_repaired(parser, declaration);
    return place_statement(syntax_condition(parser, NULL, declaration), span, STMT_DECLARATION);
}

Stmt *syntax_jump(Parser *parser, Span *span, Operation operation, Expr *value)
{
    Stmt *statement = syntax_statement(parser, span, STMT_JUMP, value);
    statement->operation = operation;
    return statement;
}

Stmt *syntax_controlled(Parser *parser, Span *span, StmtKind kind, Scope scope, Stmt *condition, Stmt *body)
{
    parser_close_scope(parser, scope);
    parser_nest(parser, span);
    condition->body = body;
    return place_statement(condition, span, kind);
}

Stmt *syntax_compound(Parser *parser, Span *span, Scope scope, Stmts body)
{
    return syntax_controlled(parser, span, STMT_COMPOUND, scope, syntax_condition(parser, NULL, NULL),
                             stmts_items(body));
}

Stmt *syntax_if_else(Parser *parser, Span *span, const Span *parts, Scope scope, Stmt *condition, Stmt *then,
                     Stmt *otherwise)
{
    /* An `else if` chain is long, not deep. */
    if (otherwise->kind == STMT_IF)
        span->depth = MAX(MAX(parts[0].depth, parts[2].depth), parts[4].depth - 1);
    condition->otherwise = otherwise;
    return syntax_controlled(parser, span, STMT_IF, scope, condition, then);
}

Stmt *syntax_for_head(Stmt *start, Stmt *condition, Expr *step)
{
    condition->start = start;
    condition->step = step;
    return condition;
}

Stmt *syntax_attributed(Stmt *statement, Attribute *attributes)
{
    statement->attributes = attributes;
    return statement;
}

Path *syntax_step(Parser *parser, Location at, Name *name)
{
    Path *step = arena_new(parser->arena, Path);
    step->name = name;
    step->at = at;
    return step;
}

Path *syntax_step_arguments(Parser *parser, Span *span, Name *name, TemplateArguments arguments)
{
    parser_nest(parser, span);
    Path *step = syntax_step(parser, span->first, name);
    step->has_arguments = true;
    step->arguments = template_arguments_items(arguments);
    return step;
}

TemplateArgument *syntax_template_argument(Parser *parser, TypeSyntax *type, Expr *value)
{
    return arena_clone(parser->arena, (&(TemplateArgument){.type = type, .value = value}));
}

Attribute *syntax_attribute(Parser *parser, Location at, Name *name, Expr *arguments)
{
    return arena_clone(parser->arena, (&(Attribute){.at = at, .name = name, .arguments = arguments}));
}

QualifierSyntax *syntax_qualifier(Parser *parser, Location at, Name *name, Attribute *arguments)
{
    QualifierSyntax qualifier = {NULL, parser_word(parser, name)->value, at, name, arguments};
    return arena_clone(parser->arena, &qualifier);
}

ArraySyntax *syntax_array(Parser *parser, Location at, Expr *size)
{
    return arena_clone(parser->arena, (&(ArraySyntax){.at = at, .size = size}));
}

Arrays syntax_add_array(Parser *parser, Span *span, Arrays arrays, ArraySyntax *array)
{
    parser_nest(parser, span);
    return arrays_add(arrays, array);
}

TypeSyntax *syntax_type(Parser *parser, Location at, TypeSyntaxKind kind, Path *path)
{
    TypeSyntax *type = arena_new(parser->arena, TypeSyntax);
    type->kind = kind;
    type->at = at;
    type->path = path;
    return type;
}

TypeSyntax *syntax_type_arrays(TypeSyntax *type, Arrays arrays)
{
    type->arrays = arrays_items(arrays);
    return type;
}

TypeSyntax *syntax_type_qualifiers(TypeSyntax *type, QualifierSyntax *qualifiers)
{
    type->qualifiers = qualifiers;
    return type;
}

RecordSyntax *syntax_record(Parser *parser, Location at, Name *name)
{
    return arena_clone(parser->arena, (&(RecordSyntax){.name = name, .at = at, .last = at}));
}

RecordSyntax *syntax_record_body(Parser *parser, Span *span, RecordSyntax *record, Decls members)
{
    parser_nest(parser, span);
    record->members = decls_items(members);
    for (const Decl *member = record->members; member && UNLIKELY(parser->recovery); member = member->next)
        silence_repaired(parser, member);
    if (UNLIKELY(parser->recovery))
        excuse_repaired(parser, *span, record->name);
    record->last = span->last;
    record->has_body = true;
    return record;
}

TypeSyntax *syntax_record_type(Parser *parser, Location at, TypeSyntaxKind kind, RecordSyntax *record)
{
    TypeSyntax *type = syntax_type(parser, at, kind, NULL);
    type->record = record;
    return type;
}

Declarator *syntax_declarator(Parser *parser, Location at, Name *name, Arrays arrays)
{
    Declarator *declarator = arena_new(parser->arena, Declarator);
    declarator->name = name;
    declarator->at = at;
    declarator->arrays = arrays_items(arrays);
    return declarator;
}

Declarator *syntax_initialized(Declarator *declarator, Location equals, Expr *initializer)
{
    declarator->equals = equals;
    declarator->initializer = initializer;
    return declarator;
}

Decl *syntax_declaration(Parser *parser, Span span, DeclKind kind, TypeSyntax *type, Declarator *declarators)
{
    Decl *declaration = arena_new(parser->arena, Decl);
    declaration->kind = kind;
    declaration->first = span.first;
    declaration->at = declarators ? declarators->at : type ? type->at : span.first;
    declaration->last = span.last;
    declaration->type = type;
    declaration->declarators = declarators;
    return declaration;
}

Variables syntax_add_declarator(Variables variables, Declarator *declarator)
{
    Decl *declaration = variables.declaration;
    declaration->declarators = declarators_add((Declarators){declaration->declarators}, declarator).last;
    return variables;
}

Variables syntax_add_variable(Parser *parser, Variables variables, Declarator *declarator)
{
    parser_declare(parser, declarator->name, ROLE_VALUE);
    return syntax_add_declarator(variables, declarator);
}

Decl *syntax_variables(Variables variables, Span span)
{
    Decl *declaration = variables.declaration;
    declaration->declarators = declarators_items((Declarators){declaration->declarators});
    declaration->at = declaration->declarators->at;
    return syntax_ended(declaration, span);
}

Decl *syntax_unnamed_parameter(Parser *parser, Span span, TypeSyntax *type)
{
    Declarator *declarator = syntax_declarator(parser, type->at, NULL, arrays_of(NULL));
    return syntax_declaration(parser, span, DECL_VARIABLES, type, declarator);
}

static bool is_lone_void(const Decl *parameter)
{
    const TypeSyntax *type = parameter->type;
    return !parameter->next && !parameter->declarators->name && !parameter->declarators->arrays && !type->arrays &&
           type->kind == TYPE_SYNTAX_KEYWORD && name_is(type->path->name, "void") && !type->qualifiers;
}

Decl *syntax_function(Parser *parser, Span span, TypeSyntax *type, Path *name, Decls parameters)
{
    Decl *function = syntax_declaration(parser, span, DECL_FUNCTION, type, NULL);
    if (UNLIKELY(parser->recovery))
        excuse_repaired(parser, span, name->name);
    function->at = span.last;
    function->path = name;
    Decl *first = decls_items(parameters);
    function->parameters = first && !is_lone_void(first) ? first : NULL;
    return function;
}

Decl *syntax_function_body(Parser *parser, Span span, Scope scope, Decl *function, Stmt *body)
{
    parser_close_scope(parser, scope);
    function->body = body;
    if (UNLIKELY(parser->recovery))
        forgive_function(parser, function);
    return syntax_ended(function, span);
}

Decl *syntax_ended(Decl *declaration, Span span)
{
    declaration->last = span.last;
    return declaration;
}
