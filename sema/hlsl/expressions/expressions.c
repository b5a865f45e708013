/* From the syntax of an expression to its typed tree. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"

enum {
    MOST_NESTING = 8 * LIMIT_NESTING, /* one template may instantiate another, which the parser's limit does not see */
    MOST_WRAPPED_LINKS = 64,
};

/* How much of the 512 KiB that shc promises to keep to. A build that is not optimized, or is sanitized, has far larger
   frames, and makes no such promise. */
#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier) */
#endif
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
enum { MOST_STACK = 440 << 10 };
#else
enum { MOST_STACK = 4 << 20 };
#endif

Node *hlsl_this(Hlsl *hlsl, Location at)
{
    Symbol *object = hlsl_frame(hlsl)->this_;
    return object ? node_symbol(hlsl->arena, at, object) : NULL;
}

Node *hlsl_use_symbol(Hlsl *hlsl, Location at, Symbol *symbol)
{
    index_symbol(hlsl->context, at, symbol->name, symbol);
    if (type_is_error(symbol->type))
        return node_error(hlsl->arena, at);
    if (hlsl->language->waiting_members.count)
        hlsl_want_member(hlsl, symbol);
    const Constant *known =
        hlsl->language->needs_constant ? map_get(&hlsl->language->known, map_key(symbol)).constant : NULL;
    if (known)
        return hlsl_typed(hlsl, node_constant(hlsl->arena, at, symbol->type, known), symbol->qualifiers->source);
    if (symbol->qualifiers->storage == STORAGE_SHARED)
        hlsl_needs_stage(hlsl, at, symbol->name->text, IN_WORKGROUP_STAGES);
    if (symbol->kind != SYMBOL_MEMBER || symbol->container)
        return build_reference(&hlsl->sema, at, symbol);
    const HlslField *field = symbol->extra;
    Node *object = hlsl_this(hlsl, at);
    object = object ? hlsl_base_part(hlsl, at, object, field->owner) : NULL;
    if (!object && hlsl_frame(hlsl)->is_unevaluated) /* sizeof(S::member) */
        return hlsl_typed(
            hlsl, node_symbol(hlsl->arena, at, sema_temporary(&hlsl->sema, at, "@member", field->type, TEMPORARY)),
            field->source);
    if (!object)
        return sema_error(&hlsl->sema, at, symbol->name->text, "a member that is not static needs an object");
    Node *member = hlsl_field(hlsl, at, object, field);
    if (member->operation == OP_INDEX_MEMBER) /* glslang numbers it with a uint, as it does a block's member */
        member->right = node_uint(hlsl->arena, at, field->member);
    return member;
}

static NOINLINE Node *path_value(Hlsl *hlsl, const Path *path)
{
    uint32_t errors = hlsl->context->diagnostics.error_count;
    const Path *last = path_last(path);
    Symbol *symbol = last->has_arguments ? NULL : hlsl_find_path(hlsl, path, NAME_VALUE);
    if (!symbol && errors == hlsl->context->diagnostics.error_count)
        symbol = hlsl_find_path(hlsl, path, NAME_TYPE); /* a variable template */
    if (symbol && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_MEMBER))
        return hlsl_use_symbol(hlsl, last->at, symbol);
    if (errors != hlsl->context->diagnostics.error_count)
        return node_error(hlsl->arena, last->at);
    if (symbol || hlsl_find_path(hlsl, path, NAME_FUNCTION))
        return sema_error(&hlsl->sema, last->at, last->name->text, "expected a value, not a %s",
                          symbol ? "type" : "function");
    return hlsl_report_unknown(hlsl, path, "variable");
}

static Node *name_value(Hlsl *hlsl, const Expr *expression)
{
    Symbol *symbol = hlsl_find(hlsl, expression->at, expression->name, NAME_VALUE);
    if (symbol)
        return hlsl_use_symbol(hlsl, expression->at, symbol);
    return path_value(hlsl, &(Path){.name = expression->name, .at = expression->at});
}

Node **hlsl_operands(Hlsl *hlsl, const Expr *first, uint32_t count)
{
    Node **operands = arena_array(&hlsl->context->scratch, Node *, count + 1);
    uint32_t index = 0;
    list_each (const Expr, expression, first)
        operands[index++] = hlsl_operand(hlsl, expression);
    return operands;
}

/* An overloaded operator has its function's type, and a comma its right operand's. */
static Node *typed_binary(Hlsl *hlsl, const Expr *link, Node *left, Node *right)
{
    const SourceType *type = right->qualifiers->source;
    bool is_comma = link->operation == OP_COMMA;
    Node *call = is_comma ? NULL : hlsl_call_enum_operator(hlsl, link->at, link->operation, (Node *[]){left, right}, 2);
    if (call)
        return call;
    bool is_overloaded = !is_comma && (type_is_record(left->type) || type_is_record(right->type));
    bool is_shift = link->operation == OP_SHIFT_LEFT || link->operation == OP_SHIFT_RIGHT;
    if (!is_comma && (type || left->qualifiers->source))
        type = hlsl_shared_component(hlsl, (Node *[]){left, right}, is_shift ? 1 : 2);
    Node *value = hlsl_binary(hlsl, link->at, link->operation, left, right);
    return is_overloaded ? value : hlsl_typed(hlsl, value, type);
}

/* a + b + c + ... nests to the left without limit, so it is followed with a loop. Where conversions or matrices wrap
   the links in other nodes, which later stages recurse into, temporaries keep the tree shallow. */
static Node *binary_chain(Hlsl *hlsl, const Expr *outermost)
{
    VECTOR(const Expr *) pending = {0};
    const Expr *link = outermost;
    for (; link->left->kind == EXPR_BINARY; link = link->left)
        vector_push(&hlsl->context->scratch, &pending, link);
    Node *prelude = NULL;
    Node *value = hlsl_expression(hlsl, link->left);
    for (;; link = vector_pop(&pending)) {
        const Node *left = value;
        value = typed_binary(hlsl, link, value, hlsl_expression(hlsl, link->right));
        const SourceType *type = value->qualifiers->source;
        if (!pending.count)
            return hlsl_typed(hlsl, hlsl_after(hlsl, prelude, value), type);
        bool is_wrapped = value->kind == NODE_BINARY ? value->left != left : link->operation != OP_COMMA;
        if (value->kind == NODE_CONSTANT || node_is_error(value))
            value = hlsl_rounded(hlsl, value);
        else if (is_wrapped && ++hlsl->expressions->wrapped_links > MOST_WRAPPED_LINKS)
            value = hlsl_typed(hlsl, hlsl_hold(hlsl, link->at, "@partial", value, &prelude), type);
    }
}

static Node *assignment(Hlsl *hlsl, const Expr *expression)
{
    Node *target = hlsl_operand(hlsl, expression->left);
    Node *value = expression->right->kind == EXPR_BRACES ? hlsl_initializer(hlsl, expression->right, target->type)
                                                         : hlsl_operand(hlsl, expression->right);
    const SourceType *type = target->qualifiers->source;
    Node *call = NULL;
    if (type && expression->operation != OP_ASSIGN)
        call = hlsl_call_enum_operator(hlsl, expression->at, expression->operation, (Node *[]){target, value}, 2);
    if (call)
        return call;
    return hlsl_typed(hlsl, hlsl_assign(hlsl, expression->at, expression->operation, target, value), type);
}

static Node *ternary(Hlsl *hlsl, const Expr *expression)
{
    Node *condition = hlsl_expression(hlsl, expression->condition);
    Node *then = hlsl_expression(hlsl, expression->then);
    Node *otherwise = hlsl_expression(hlsl, expression->otherwise);
    const SourceType *type = then->qualifiers->source;
    if (type != otherwise->qualifiers->source)
        type = hlsl_shared_component(hlsl, (Node *[]){then, otherwise}, 2);
    return hlsl_typed(hlsl, hlsl_ternary(hlsl, expression->at, condition, then, otherwise), type);
}

static Node *subscript(Hlsl *hlsl, const Expr *expression)
{
    Node *base = hlsl_operand(hlsl, expression->left);
    bool is_mip = base->type->kind == TYPE_VOID && hlsl_is_object(hlsl, base); /* a list that starts with the texture */
    const SourceType *type = (is_mip ? base->list.items[0] : base)->qualifiers->source;
    if (type && (base->type->kind != TYPE_ARRAY || hlsl_type_of(hlsl, base)->kind == SOURCE_OBJECT))
        type = source_content(type);
    bool is_overloaded = base->type->kind == TYPE_STRUCT;
    Node *element = hlsl_index(hlsl, expression->at, base, hlsl_expression(hlsl, expression->right));
    return is_overloaded ? element : hlsl_typed(hlsl, element, type);
}

static Node *member_access(Hlsl *hlsl, const Expr *expression)
{
    Node *object = hlsl_operand(hlsl, expression->object);
    index_member(hlsl->context, object, expression->member);
    const SourceType *type = object->qualifiers->source;
    bool is_swizzle = type_is_numeric(object->type);
    Node *member = hlsl_member(hlsl, object, expression->member);
    return is_swizzle ? hlsl_typed(hlsl, member, type) : member;
}

static Node *unary(Hlsl *hlsl, const Expr *expression)
{
    Node *operand = hlsl_expression(hlsl, expression->operand);
    Node *call = hlsl_call_enum_operator(hlsl, expression->at, expression->operation, &operand, 1);
    if (call)
        return call;
    const SourceType *type = hlsl_shared_component(hlsl, &operand, 1);
    Node *value = hlsl_unary(hlsl, expression->at, expression->operation, operand);
    return type_is_record(operand->type) ? value : hlsl_typed(hlsl, value, type);
}

static NOINLINE HlslDeclared *written_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared declared = hlsl_declared_type(hlsl, syntax);
    return arena_clone(&hlsl->context->scratch, &declared);
}

static Node *construction(Hlsl *hlsl, const Expr *expression)
{
    const HlslDeclared *declared = written_type(hlsl, expression->type);
    const Expr *first = expression->arguments;
    if (first && first->kind == EXPR_BRACES && !first->next)
        return hlsl_typed(hlsl, hlsl_initializer(hlsl, first, declared->type), declared->qualifiers.source);
    Node **arguments = hlsl_operands(hlsl, first, expression->argument_count);
    bool is_cast = expression->kind == EXPR_CAST;
    Node *value = is_cast
                      ? hlsl_cast(hlsl, first->first, arguments[0], declared->type)
                      : hlsl_construct(hlsl, expression->last, declared->type, arguments, expression->argument_count);
    value = hlsl_settled(hlsl, value);
    if (hlsl_is_unsuffixed(hlsl, value))
        value->qualifiers = CONSTANT;
    if (value->operation == OP_CONSTRUCT && declared->qualifiers.precision)
        value->qualifiers = qualifiers_with_precision(hlsl->arena, value->qualifiers, declared->qualifiers.precision);
    value = hlsl_typed(hlsl, value, declared->qualifiers.source);
    if (is_cast)
        hlsl_note_cast(hlsl, value, arguments[0]);
    return value;
}

/* The parser takes `T::type` for a value. */
static NOINLINE const Type *measured_type(Hlsl *hlsl, const Expr *operand)
{
    Attempt attempt = hlsl_attempt(hlsl);
    const Symbol *symbol = operand->kind == EXPR_PATH ? hlsl_find_path(hlsl, operand->path, NAME_TYPE) : NULL;
    if (hlsl_attempt_failed(hlsl, attempt) || !symbol || symbol->kind != SYMBOL_TYPE)
        return hlsl_unevaluated(hlsl, operand)->type;
    hlsl_complete_type(hlsl, operand->at, symbol->type);
    return symbol->type;
}

static Node *size_of(Hlsl *hlsl, const Expr *expression)
{
    const Type *type =
        expression->type ? written_type(hlsl, expression->type)->type : measured_type(hlsl, expression->arguments);
    return hlsl_sizeof(hlsl, expression->first, type);
}

static Node *literal(Hlsl *hlsl, const Expr *expression)
{
    Node *value = hlsl_literal(hlsl, expression);
    if (expression->suffix == SUFFIX_HALF && value->type->scalar == SCALAR_FLOAT)
        hlsl_typed(hlsl, value, source_scalar(hlsl, SOURCE_HALF));
    return value;
}

static Node *dispatch(Hlsl *hlsl, const Expr *expression)
{
    switch (expression->kind) {
    case EXPR_LITERAL:
        return literal(hlsl, expression);
    case EXPR_NAME:
        return name_value(hlsl, expression);
    case EXPR_PATH:
        return path_value(hlsl, expression->path);
    case EXPR_THIS:
        return hlsl_frame(hlsl)->this_ ? hlsl_this(hlsl, expression->at)
                                       : sema_error(&hlsl->sema, expression->at, "this", "must be inside a method");
    case EXPR_UNARY:
        return unary(hlsl, expression);
    case EXPR_BINARY:
        return binary_chain(hlsl, expression);
    case EXPR_ASSIGN:
        return assignment(hlsl, expression);
    case EXPR_TERNARY:
        return ternary(hlsl, expression);
    case EXPR_INDEX:
        return subscript(hlsl, expression);
    case EXPR_MEMBER:
        return member_access(hlsl, expression);
    case EXPR_CALL:
        return hlsl_call(hlsl, expression);
    case EXPR_CONSTRUCT:
    case EXPR_CAST:
        return construction(hlsl, expression);
    case EXPR_SIZEOF:
        return size_of(hlsl, expression);
    case EXPR_BRACES:
    case EXPR_STATE:
        return sema_error(&hlsl->sema, expression->first, "{", "a list in braces can only initialize");
    default:
        return node_error(hlsl->arena, expression->at);
    }
}

void hlsl_nest(Hlsl *hlsl, Location at)
{
    HlslLanguage *language = hlsl->language;
    if (++language->nesting > MOST_NESTING)
        report_fatal(hlsl->context, at, "", "the nesting is deeper than %d, counted across templates", MOST_NESTING);
    /* The frames between two levels differ tenfold, so a count alone cannot keep to a stack. */
    if ((intptr_t)(language->stack_start - stack_position()) > MOST_STACK)
        report_fatal(hlsl->context, at, "", "templates nest too deeply for a stack of 512 KiB");
}

Node *hlsl_operand(Hlsl *hlsl, const Expr *expression)
{
    hlsl_nest(hlsl, expression->at);
    Node *node = dispatch(hlsl, expression);
    if (!--hlsl->language->nesting) {
        hlsl->expressions->wrapped_links = 0;
        hlsl->expressions->has_writes = false;
    }
    return hlsl_rounded(hlsl, node);
}

Node *hlsl_expression(Hlsl *hlsl, const Expr *expression)
{
    return hlsl_whole(hlsl, hlsl_operand(hlsl, expression));
}

Node *hlsl_constant(Hlsl *hlsl, const Expr *expression)
{
    hlsl->language->needs_constant++;
    Node *value = hlsl_expression(hlsl, expression);
    hlsl->language->needs_constant--;
    return build_folded(&hlsl->sema, value);
}

bool hlsl_constant_integer(Hlsl *hlsl, const Expr *expression, int64_t *value)
{
    const Node *node = hlsl_constant(hlsl, expression);
    if (node_is_error(node))
        return false;
    if (node->kind != NODE_CONSTANT || !is_single_component(node->type) || scalar_is_float(node->type->scalar)) {
        report_error(hlsl->context, expression->first, "", "expected an integer constant");
        return false;
    }
    *value = node->values->integer;
    return true;
}

Node *hlsl_condition(Hlsl *hlsl, Location at, const char *token, Node *node)
{
    if (node_is_error(node))
        return node;
    if (!is_single_component(node->type))
        return sema_error(&hlsl->sema, at, token, "the condition must be a scalar, not '%s'",
                          sema_spell(&hlsl->sema, node->type));
    node = hlsl_convert_scalar(hlsl, node, SCALAR_BOOL);
    return node->type->kind == TYPE_MATRIX ? hlsl_reshape(hlsl, node, type_scalar(SCALAR_BOOL), TEMPORARY) : node;
}
