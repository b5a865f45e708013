/* Expressions that are analysed only for their type: the operands of sizeof and __decltype, and what `auto` takes its
   type from. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"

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

/* Whether it is the bare name of a variable that was declared const, as a uniform is without saying so. */
static bool names_const(Hlsl *hlsl, const Expr *operand)
{
    if (operand->parenthesized || (operand->kind != EXPR_NAME && operand->kind != EXPR_PATH))
        return false;
    Path single = {.name = operand->name, .at = operand->at};
    const Path *path = operand->kind == EXPR_PATH ? operand->path : &single;
    const Symbol *symbol = hlsl_find_path(hlsl, path, path_last(path)->has_arguments ? NAME_TYPE : NAME_VALUE);
    if (!symbol || map_get(&hlsl->language->enumerators, map_key(symbol)).number)
        return false;
    Storage storage = symbol->qualifiers->storage;
    return storage == STORAGE_CONST || storage == STORAGE_READ_ONLY || symbol->container ||
           map_get(&hlsl->language->read_only, map_key(symbol)).number;
}

HlslDeclared hlsl_decltype(Hlsl *hlsl, const Expr *operand)
{
    const Node *node = hlsl_unevaluated(hlsl, operand);
    if (node_is_error(node))
        return hlsl_plain(type_error());
    HlslDeclared declared = hlsl_lowered(hlsl, hlsl_type_of(hlsl, node));
    declared.is_const = names_const(hlsl, operand);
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
