/* GLSL's unary, binary, assignment and conditional operators. */
#include "sema/glsl/expressions/operand.h"
#include "sema/glsl/statements/body.h"

static const char *const tokens[] = {
    [OP_COMMA] = ",",
    [OP_NEGATE] = "-",
    [OP_LOGICAL_NOT] = "!",
    [OP_BITWISE_NOT] = "~",
    [OP_POST_INCREMENT] = "++",
    [OP_POST_DECREMENT] = "--",
    [OP_PRE_INCREMENT] = "++",
    [OP_PRE_DECREMENT] = "--",
    [OP_ADD] = "+",
    [OP_SUBTRACT] = "-",
    [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",
    [OP_MOD] = "%",
    [OP_SHIFT_LEFT] = "<<",
    [OP_SHIFT_RIGHT] = ">>",
    [OP_AND] = "&",
    [OP_OR] = "|",
    [OP_XOR] = "^",
    [OP_EQUAL] = "==",
    [OP_NOT_EQUAL] = "!=",
    [OP_LESS] = "<",
    [OP_GREATER] = ">",
    [OP_LESS_EQUAL] = "<=",
    [OP_GREATER_EQUAL] = ">=",
    [OP_LOGICAL_AND] = "&&",
    [OP_LOGICAL_OR] = "||",
    [OP_LOGICAL_XOR] = "^^",
    [OP_ASSIGN] = "=",
    [OP_ADD_ASSIGN] = "+=",
    [OP_SUBTRACT_ASSIGN] = "-=",
    [OP_MULTIPLY_ASSIGN] = "*=",
    [OP_DIVIDE_ASSIGN] = "/=",
    [OP_MOD_ASSIGN] = "%=",
    [OP_AND_ASSIGN] = "&=",
    [OP_OR_ASSIGN] = "|=",
    [OP_XOR_ASSIGN] = "^=",
    [OP_SHIFT_LEFT_ASSIGN] = "<<=",
    [OP_SHIFT_RIGHT_ASSIGN] = ">>=",
};

_Static_assert(OP_MOD + 6 == OP_XOR && OP_SHIFT_LEFT > OP_MOD && OP_AND < OP_XOR, "the integer operators are adjacent");
_Static_assert(OP_POST_INCREMENT + 3 == OP_PRE_DECREMENT, "++ and -- are adjacent");

static bool is_integer_operator(Operation operation)
{
    return operation == OP_BITWISE_NOT || (operation >= OP_MOD && operation <= OP_XOR);
}

static bool is_shift(Operation operation)
{
    return operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
}

/* The float types past double exist to be converted, and to be multiplied by built-in functions. */
static bool computes_with(const Glsl *glsl, Location at, const Type *type)
{
    return type->scalar <= SCALAR_DOUBLE && !glsl_is_storage_only(glsl, at, type);
}

static Node *explain_storage_only(Glsl *glsl, Location at, const Type *type, Node *error)
{
    if (glsl_is_storage_only(glsl, at, type))
        report_note(glsl->context, NO_LOCATION,
                    "arithmetic on 8- and 16-bit types needs GL_EXT_shader_explicit_arithmetic_types");
    return error;
}

/* glslang takes unary + on any value. */
static bool takes_plus(const Glsl *glsl, const Type *type)
{
    bool is_number = (type_is_numeric(type) || type_is_cooperative(type)) && type->scalar != SCALAR_BOOL;
    return is_number || (!glsl_is_pedantic(glsl) && type->kind != TYPE_VOID);
}

Node *glsl_unary(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    Operation operation = expression->operation;
    const char *token = tokens[operation];
    Node *operand = glsl_value(glsl, expression->operand, token);
    if (is_integer_operator(operation))
        glsl_require(glsl, at, 130, 300, NULL, token);
    if (node_is_error(operand))
        return operand;
    if (operation >= OP_POST_INCREMENT && operation <= OP_PRE_DECREMENT)
        glsl_check_writable(glsl, at, token, operand);

    const Type *type = operand->type;
    bool is_matrix = type->kind == TYPE_COOPERATIVE_MATRIX || type->kind == TYPE_COOPERATIVE_MATRIX_NV;
    Node *node = NULL;
    if (operation == OP_ADD)
        node = takes_plus(glsl, type) ? operand : NULL;
    else if (computes_with(glsl, at, type) && (operation != OP_LOGICAL_NOT || type->kind == TYPE_SCALAR) &&
             !(is_integer_operator(operation) && is_matrix))
        node = build_unary(&glsl->sema, at, operation, operand);
    if (node)
        return node;
    node = sema_error(&glsl->sema, at, token, "wrong operand type: '%s'", glsl_spell(glsl, operand));
    return explain_storage_only(glsl, at, type, node);
}

static bool is_array(const Type *type)
{
    return type->kind == TYPE_ARRAY;
}

static bool is_specialized_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->extent->specialized;
}

static bool is_reference(const Type *type)
{
    return type->kind == TYPE_REFERENCE;
}

static bool is_image(const Type *type)
{
    return type->kind == TYPE_IMAGE;
}

static bool is_bindless(const Glsl *glsl, Location at, const Type *type)
{
    return type_contains(type, is_image) && glsl_enabled(glsl, at, ANY_OF(GL_ARB_bindless_texture));
}

/* The rules for a value that is assigned or compared whole. */
static void check_whole_value(Glsl *glsl, Location at, const char *token, const Type *type, bool compares)
{
    if (type_is_numeric(type))
        return;
    if (type_contains(type, is_array))
        glsl_require(glsl, at, 120, 300, ANY_OF(GL_3DL_array_objects), "an array as an operand");
    const char *reason = NULL;
    if (type_contains_opaque(type) && !is_bindless(glsl, at, type))
        reason = "samplers or other opaque types";
    else if (type_contains(type, is_specialized_array))
        reason = "arrays sized with a specialization constant";
    else if (compares && type_contains(type, is_reference))
        reason = "references";
    else if (type_contains(type, type_is_unsized))
        reason = "unsized arrays";
    if (reason)
        report_error(glsl->context, at, token, "can't be used on %s, or on types that contain them", reason);
    else if (compares)
        sema_check_object_size(&glsl->sema, at, type);
}

static NOINLINE Node *wrong_operands(Glsl *glsl, Location at, const char *token, const Node *left, const Node *right)
{
    Node *error = sema_error(&glsl->sema, at, token, "wrong operand types: '%s' and '%s'", glsl_spell(glsl, left),
                             glsl_spell(glsl, right));
    return explain_storage_only(glsl, at, glsl_is_storage_only(glsl, at, left->type) ? left->type : right->type, error);
}

static bool operands_fit(const Glsl *glsl, Location at, Operation operation, const Type *left, const Type *right)
{
    bool is_logical = operation == OP_LOGICAL_AND || operation == OP_LOGICAL_OR || operation == OP_LOGICAL_XOR;
    if (is_logical && (left->kind != TYPE_SCALAR || right->kind != TYPE_SCALAR))
        return false;
    if (operation == OP_MOD && (!scalar_is_integer(left->scalar) || !scalar_is_integer(right->scalar)))
        return false;
    return computes_with(glsl, at, left) && (left == right || computes_with(glsl, at, right));
}

bool glsl_check_not_sampler_constructor(Glsl *glsl, Location at, const char *token, const Node *node)
{
    if (node->operation != OP_CONSTRUCT || node->type->kind != TYPE_IMAGE || node->list.count != 2)
        return true;
    report_error(glsl->context, at, token, "a sampler constructor must appear at its point of use");
    return false;
}

static Node *apply_binary(Glsl *glsl, Location at, Operation operation, Node *left, Node *right)
{
    assert(operation < COUNT_OF(tokens) && tokens[operation]);
    const char *token = tokens[operation];
    if (operation == OP_COMMA) {
        glsl_check_not_sampler_constructor(glsl, at, token, right);
        return build_comma(&glsl->sema, at, left, right);
    }
    if (is_integer_operator(operation))
        glsl_require(glsl, at, 130, 300, NULL, token);
    if (node_is_error(left) || node_is_error(right))
        return glsl_failed(glsl, at);
    glsl_check_readable(glsl, at, token, left);
    glsl_check_readable(glsl, at, token, right);
    if (operation == OP_EQUAL || operation == OP_NOT_EQUAL)
        check_whole_value(glsl, at, token, left->type, true);

    Node *node = NULL;
    if ((operation == OP_ADD || operation == OP_SUBTRACT) && (is_reference(left->type) || is_reference(right->type))) {
        node = glsl_reference_arithmetic(glsl, at, operation, left, right);
    } else if (operands_fit(glsl, at, operation, left->type, right->type)) {
        Node *operands[] = {left, right};
        if (!is_shift(operation))
            glsl_convert_pair(glsl, at, &operands[0], &operands[1]);
        node = build_binary(&glsl->sema, at, operation, operands[0], operands[1]);
    }
    return node ? node : wrong_operands(glsl, at, token, left, right);
}

Node *glsl_binary(Glsl *glsl, const Expr *expression)
{
    assert(expression->kind == EXPR_BINARY);
    uint32_t length = 0;
    const Expr *first = expression;
    for (; first->kind == EXPR_BINARY; first = first->left)
        length++;
    const Expr **spine = length == 1 ? &expression : arena_array(&glsl->context->scratch, const Expr *, length);
    for (uint32_t i = 0; i < length; i++)
        spine[i] = i ? spine[i - 1]->left : expression;

    Node *node = glsl_expression(glsl, first);
    while (length--) {
        Node *right = glsl_expression(glsl, spine[length]->right);
        node = apply_binary(glsl, spine[length]->at, spine[length]->operation, node, right);
    }
    return node;
}

/* `reference += n` is `reference = reference + n`, so its target is evaluated twice. */
static Node *advance_reference(Glsl *glsl, Location at, Operation operation, Node *target, Node *value)
{
    Sema *sema = &glsl->sema;
    if ((operation != OP_ADD && operation != OP_SUBTRACT) || is_reference(value->type))
        return NULL;
    if (node_has_side_effects(sema, target))
        return sema_error(sema, at, tokens[operation], "a reference that is advanced must have no side effects");
    Node *moved = glsl_reference_arithmetic(glsl, at, operation, target, value);
    return moved ? build_assignment(sema, at, OP_ASSIGN, node_copy(glsl->arena, target), moved) : NULL;
}

static Node *apply_assignment(Glsl *glsl, Location at, Operation assignment, Node *target, Node *value)
{
    Operation operation = operation_of_assignment(assignment);
    if (target->type->kind == TYPE_BLOCK)
        return NULL;
    if (operation && is_reference(target->type))
        return advance_reference(glsl, at, operation, target, value);
    if (operation && target->type->scalar > SCALAR_DOUBLE)
        return NULL;
    if (operation == OP_MOD && !scalar_is_integer(target->type->scalar))
        return NULL;
    if (!is_shift(operation))
        value = glsl_convert_scalar(glsl, at, value, target->type->scalar);
    return build_assignment(&glsl->sema, at, assignment, target, value);
}

Node *glsl_assignment(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    Operation assignment = expression->operation;
    const char *token = tokens[assignment];
    Node *target = glsl_expression(glsl, expression->left);
    Node *value = glsl_expression(glsl, expression->right);
    if (assignment != OP_ASSIGN && is_integer_operator(operation_of_assignment(assignment)))
        glsl_require(glsl, at, 130, 300, NULL, token);
    if (node_is_error(target))
        return target;
    check_whole_value(glsl, at, token, target->type, false);
    glsl_check_whole_copy(glsl, at, target->type, token);
    if (glsl_check_writable(glsl, at, token, target) && assignment != OP_ASSIGN)
        glsl_check_readable_if_pedantic(glsl, at, token, target);
    glsl_check_readable(glsl, at, token, value);

    Node *node = apply_assignment(glsl, at, assignment, target, value);
    if (node)
        return node;
    if (assignment != OP_ASSIGN)
        return wrong_operands(glsl, at, token, target, value);
    return sema_error(&glsl->sema, at, token, "cannot convert from '%s' to '%s'", glsl_spell(glsl, value),
                      glsl_spell(glsl, target));
}

Node *glsl_condition(Glsl *glsl, Location at, const char *token, Node *node)
{
    if (node->type == type_scalar(SCALAR_BOOL) || node_is_error(node))
        return node;
    return sema_error(&glsl->sema, at, token, "boolean expression expected, not '%s'", glsl_spell(glsl, node));
}

Node *glsl_ternary(Glsl *glsl, const Expr *expression)
{
    Location at = expression->at;
    Node *condition = glsl_condition(glsl, at, "?", glsl_value(glsl, expression->condition, "?"));
    glsl->body->control_depth++;
    Node *then = glsl_value(glsl, expression->then, ":");
    Node *otherwise = glsl_value(glsl, expression->otherwise, ":");
    glsl->body->control_depth--;
    if (node_is_error(then) || node_is_error(otherwise))
        return glsl_failed(glsl, at);
    if (type_is_opaque(type_innermost(then->type)) && !is_bindless(glsl, at, then->type))
        return wrong_operands(glsl, at, ":", then, otherwise);

    Node *values[] = {then, otherwise};
    glsl_convert_pair(glsl, at, &values[0], &values[1]);
    Node *node = build_ternary(&glsl->sema, at, condition, values[0], values[1]);
    return node ? node : wrong_operands(glsl, at, ":", then, otherwise);
}
