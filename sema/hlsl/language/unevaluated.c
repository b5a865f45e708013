/* Expressions that are analysed only for their type: the operands of sizeof and __decltype, and what `auto` takes its
   type from. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

Unevaluated hlsl_begin_unevaluated(Hlsl *hlsl)
{
    HlslLanguage *language = hlsl->language;
    Unevaluated outer = {hlsl->sema.function, language->frame.is_unevaluated};
    if (!language->nobody)
        language->nobody = function_new(hlsl->context, NO_LOCATION, name_of(hlsl->context, ""), type_void(), TEMPORARY);
    hlsl->sema.function = language->nobody;
    language->frame.is_unevaluated = true;
    return outer;
}

void hlsl_end_unevaluated(Hlsl *hlsl, Unevaluated outer)
{
    hlsl->language->nobody->calls.count = 0;
    hlsl->language->frame.is_unevaluated = outer.was_unevaluated;
    hlsl->sema.function = outer.caller;
}

Node *hlsl_unevaluated(Hlsl *hlsl, const Expr *expression)
{
    Unevaluated outer = hlsl_begin_unevaluated(hlsl);
    Node *node = hlsl_operand(hlsl, expression);
    hlsl_end_unevaluated(hlsl, outer);
    return node;
}

static bool is_const_symbol(Hlsl *hlsl, const Symbol *symbol)
{
    Storage storage = symbol->qualifiers->storage;
    bool is_uniform = symbol->container || (storage == STORAGE_UNIFORM && !holds_resource(symbol->type));
    return storage == STORAGE_CONST || storage == STORAGE_READ_ONLY || is_uniform ||
           map_get(&hlsl->language->read_only, map_key(symbol)).number;
}

/* The variable or member that a name stands for; NULL for an enumerator or a value parameter. */
static const Symbol *named_variable(Hlsl *hlsl, const Expr *name)
{
    Path single = {.name = name->name, .at = name->at};
    const Path *path = name->kind == EXPR_PATH ? name->path : &single;
    const Symbol *symbol = hlsl_find_path(hlsl, path, path_last(path)->has_arguments ? NAME_TYPE : NAME_VALUE);
    return symbol && !map_get(&hlsl->language->enumerators, map_key(symbol)).number ? symbol : NULL;
}

/* The variable that an lvalue is, or is a part of; NULL if the expression is no lvalue. */
static const Symbol *variable_within(Hlsl *hlsl, const Expr *expression)
{
    for (;;) {
        bool increments = expression->operation == OP_PRE_INCREMENT || expression->operation == OP_PRE_DECREMENT;
        if (expression->kind == EXPR_INDEX || expression->kind == EXPR_ASSIGN)
            expression = expression->left;
        else if (expression->kind == EXPR_MEMBER)
            expression = expression->object;
        else if (expression->kind == EXPR_UNARY && increments)
            expression = expression->operand;
        else
            return expression->kind == EXPR_NAME || expression->kind == EXPR_PATH ? named_variable(hlsl, expression)
                                                                                  : NULL;
    }
}

/* As in C++, a name or a member has the type that it was declared with, and any other lvalue is a reference. */
HlslDeclared hlsl_decltype(Hlsl *hlsl, const Expr *operand)
{
    Node *node = hlsl_unevaluated(hlsl, operand);
    if (node_is_error(node))
        return hlsl_plain(type_error());
    HlslDeclared declared = hlsl_lowered(hlsl, hlsl_type_of(hlsl, node));
    bool is_call = node_base(node)->operation == OP_CALL; /* of an overloaded operator */
    const Symbol *variable = is_call ? NULL : variable_within(hlsl, operand);
    bool is_name = operand->kind == EXPR_NAME || operand->kind == EXPR_PATH;
    declared.is_reference = variable && (operand->parenthesized || !(is_name || operand->kind == EXPR_MEMBER));
    declared.is_const = variable && (is_name || declared.is_reference) && is_const_symbol(hlsl, variable);
    return declared;
}

bool hlsl_is_auto(const TypeSyntax *syntax)
{
    return syntax->kind == TYPE_SYNTAX_KEYWORD && syntax->hlsl_word->class_ == HLSL_AUTO;
}

HlslDeclared hlsl_auto_type(Hlsl *hlsl, const TypeSyntax *syntax, const Declarator *declarator)
{
    assert(hlsl_is_auto(syntax));
    const Expr *initializer = declarator->initializer;
    const Node *value = NULL;
    if (initializer && initializer->kind != EXPR_BRACES && !declarator->arrays)
        value = hlsl_operand(hlsl, initializer);
    else
        value = sema_error(&hlsl->sema, declarator->at, declarator->name->text,
                           "'auto' needs an expression to take its type from, and no array size");
    HlslDeclared declared = hlsl_lowered(hlsl, hlsl_type_of(hlsl, value));
    hlsl_apply_words(hlsl, &declared, syntax);
    return declared;
}
