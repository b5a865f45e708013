/* GLSL's expressions by kind, and the primary ones: literals and names. */
#include <math.h>

#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/call.h"
#include "sema/glsl/expressions/operand.h"

/* ESSL has a literal that is too large for its type become infinity, and one that is too small zero. */
static double within_range(Constant literal)
{
    int exponent = 0;
    frexp(literal.real, &exponent);
    int limit = literal.scalar == SCALAR_FLOAT ? 128 : 16;
    if (exponent > limit)
        return INFINITY;
    return exponent < 2 - limit ? 0 : literal.real;
}

static Node *literal(Glsl *glsl, const Expr *expression)
{
    Constant value = expression->literal;
    if (dialect_is_es(glsl->dialect) && (value.scalar == SCALAR_FLOAT || value.scalar == SCALAR_FLOAT16))
        value.real = within_range(value);
    return build_literal(&glsl->sema, expression->at, value);
}

/* The name is then bound to an error, so that it is reported once in its scope. */
static NOINLINE Node *undeclared(Glsl *glsl, Location at, Name *name)
{
    Sema *sema = &glsl->sema;
    if (glsl_names_builtin_function(glsl, name))
        return sema_error(sema, at, name->text, "a function is not a value");
    Node *error = sema_error(sema, at, name->text, "undeclared identifier");
    if (sema->settings->target.client == CLIENT_VULKAN && name_is(name, "gl_VertexID"))
        report_unknown_name(glsl->context, "gl_VertexIndex");
    else if (sema->settings->target.client == CLIENT_VULKAN && name_is(name, "gl_InstanceID"))
        report_unknown_name(glsl->context, "gl_InstanceIndex");
    else
        scope_suggest(sema, name);
    scope_bind(sema, name, symbol_new(glsl->context, SYMBOL_VARIABLE, at, name, type_error(), TEMPORARY));
    return error;
}

_Static_assert(MODE_LOCAL_SIZE_X + 5 == MODE_LOCAL_SIZE_Z_ID, "the three sizes and their three ids are adjacent");

static bool has_workgroup_size(const Modes *modes)
{
    for (ModeKey key = MODE_LOCAL_SIZE_X; key <= MODE_LOCAL_SIZE_Z_ID; key++)
        if (mode_has(modes, key))
            return true;
    return false;
}

static Node *variable(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    Symbol *symbol = glsl_lookup(glsl, at, expression->name);
    if (!symbol)
        return undeclared(glsl, at, expression->name);
    index_symbol(glsl->context, at, expression->name, symbol);
    if (symbol->kind == SYMBOL_BLOCK_NAME)
        return sema_error(&glsl->sema, at, symbol->name->text, "a block's name is not a value; use its instance name");
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_MEMBER)
        return sema_error(&glsl->sema, at, symbol->name->text, "a %s is not a value",
                          symbol->kind == SYMBOL_FUNCTION ? "function" : "type");
    if (symbol->qualifiers->builtin == BUILTIN_WORK_GROUP_SIZE && !has_workgroup_size(&glsl->entry->modes))
        report_error(glsl->context, at, symbol->name->text, "can't be read before a workgroup size is declared");
    glsl_use_variable(glsl, at, symbol);
    return build_reference(&glsl->sema, at, symbol);
}

static Node *call(Glsl *glsl, const Expr *expression)
{
    const Expr *callee = expression->callee;
    if (callee->kind == EXPR_NAME)
        return glsl_call(glsl, expression);
    if (callee->kind == EXPR_MEMBER)
        return glsl_method(glsl, expression);
    if (node_is_error(glsl_expression(glsl, callee)))
        return glsl_failed(glsl, expression->at);
    return sema_error(&glsl->sema, expression->at, "(", "only a function or a method can be called");
}

Node *glsl_expression(Glsl *glsl, const Expr *expression)
{
    switch (expression->kind) {
    case EXPR_LITERAL:
        return literal(glsl, expression);
    case EXPR_NAME:
        return variable(glsl, expression);
    case EXPR_UNARY:
        return glsl_unary(glsl, expression);
    case EXPR_BINARY:
        return glsl_binary(glsl, expression);
    case EXPR_ASSIGN:
        return glsl_assignment(glsl, expression);
    case EXPR_TERNARY:
        return glsl_ternary(glsl, expression);
    case EXPR_INDEX:
        return glsl_index(glsl, expression);
    case EXPR_MEMBER:
        return glsl_member(glsl, expression);
    case EXPR_CALL:
        return call(glsl, expression);
    case EXPR_CONSTRUCT:
    case EXPR_CAST:
        return glsl_constructor(glsl, expression);
    case EXPR_BRACES:
        return sema_error(&glsl->sema, expression->at, "{", "a braced list can only initialize a variable");
    default:
        return glsl_failed(glsl, expression->at);
    }
}

Node *glsl_value(Glsl *glsl, const Expr *expression, const char *token)
{
    Node *node = glsl_expression(glsl, expression);
    glsl_check_readable(glsl, expression->at, token, node);
    return node;
}

Node *glsl_lenient_value(Glsl *glsl, const Expr *expression, const char *token)
{
    Node *node = glsl_expression(glsl, expression);
    glsl_check_readable_if_pedantic(glsl, expression->at, token, node);
    return node;
}

Node *glsl_discarded_value(Glsl *glsl, const Expr *expression)
{
    if (expression->kind != EXPR_NAME || glsl_is_pedantic(glsl))
        return glsl_expression(glsl, expression);
    const Symbol *symbol = scope_find(expression->name);
    bool names_own_function = symbol && symbol->kind == SYMBOL_FUNCTION;
    return names_own_function ? NULL : glsl_expression(glsl, expression);
}
