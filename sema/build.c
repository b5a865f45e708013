/* Builds references, conversions and operators. */
#include "sema/fold.h"
#include "sema/qualify.h"

/* An operation and its result, as the operands' shapes decide them. No type means that they do not fit. */
typedef struct Shaped {
    Operation operation;
    const Type *type;
    const Qualifiers *qualifiers;
} Shaped;

static Shaped shaped(Operation operation, const Type *type)
{
    return (Shaped){operation, type, TEMPORARY};
}

static Shaped misfit(void)
{
    return shaped(OP_NONE, NULL);
}

const Type *type_plain(const Type *type)
{
    if (type->kind != TYPE_LONG_VECTOR || !type->parameters)
        return type;
    const Extent *extent = &type->parameters->values.items[0];
    bool is_short = !extent->specialized && extent->size >= 2 && extent->size <= MAX_COMPONENTS;
    return is_short ? type_vector(type->scalar, extent->size) : type;
}

Node *build_reference(Sema *sema, Location at, Symbol *symbol)
{
    symbol->is_referenced = true;
    if (symbol->kind == SYMBOL_MEMBER) {
        const Member *member = &type_innermost(symbol->container->type)->record->members.items[symbol->member_index];
        Node *block = build_reference(sema, at, symbol->container);
        Node *index = node_uint(sema->arena, at, symbol->member_index);
        Node *node = node_binary(sema->arena, at, OP_INDEX_MEMBER, member->type, block, index);
        node->qualifiers = member->qualifiers;
        return node;
    }
    if (type_is_error(symbol->type))
        return node_error(sema->arena, at);
    if (!symbol->value || !qualifiers_folded(symbol->qualifiers))
        return node_symbol(sema->arena, at, symbol);
    Node *node = node_constant(sema->arena, at, symbol->type, symbol->value);
    node->qualifiers = symbol->qualifiers;
    return node;
}

static Constant *fill(Constant *values, const Type *type, Constant value)
{
    if (type_is_record(type)) {
        vector_each (i, &type->record->members)
            values = fill(values, type->record->members.items[i].type, value);
        return values;
    }
    uint32_t count = type_scalar_count(type);
    if (type->kind == TYPE_ARRAY && count) {
        uint32_t stride = (uint32_t)(fill(values, type->element, value) - values);
        for (uint32_t i = stride; i < count; i++)
            values[i] = values[i - stride];
    } else {
        for (uint32_t i = 0; i < count; i++)
            values[i] = type->scalar ? constant_convert(value, type->scalar) : value;
    }
    return values + count;
}

Node *build_literal(Sema *sema, Location at, Constant value)
{
    const Constant **recent = &sema->literals[hash_mix(value.scalar, value.natural) % COUNT_OF(sema->literals)];
    if (!*recent || !value.scalar || (*recent)->natural != value.natural || (*recent)->scalar != value.scalar)
        *recent = arena_clone(sema->arena, &value);
    const Type *type = value.scalar ? type_scalar(value.scalar) : type_bare(TYPE_STRING);
    Node *node = node_constant(sema->arena, at, type, *recent);
    node->flags |= NODE_LITERAL;
    return node;
}

Node *build_filled(Sema *sema, Location at, const Type *type, Constant value)
{
    if (type_is_error(type) || !sema_check_object_size(sema, at, type))
        return node_error(sema->arena, at);
    uint32_t count = type_scalar_count(type);
    Constant *values = arena_array(sema->arena, Constant, count);
    if (count)
        fill(values, type, value);
    return node_constant(sema->arena, at, type, values);
}

static Node *conversion_node(Sema *sema, Node *node, Scalar to)
{
    const Type *type = type_with_scalar(sema->arena, node->type, to);
    Node *conversion = node_unary(sema->arena, node->at, OP_CONVERT, type, node);
    qualify_from_operands(sema, conversion);
    return conversion;
}

Node *build_conversion(Sema *sema, Node *node, Scalar to)
{
    const Type *inner = type_innermost(node->type);
    if (node_is_error(node) || (inner->scalar == to && inner->kind != TYPE_IMAGE))
        return node;
    if (!type_is_numeric(inner) && !type_is_cooperative(inner))
        return NULL;
    if (node->kind != NODE_CONSTANT)
        return conversion_node(sema, node, to);
    const Type *type = type_with_scalar(sema->arena, node->type, to);
    return node_constant(sema->arena, node->at, type, fold_conversion(sema->arena, type, node));
}

static Node *with_operand_precision(Sema *sema, Node *node)
{
    if (node && node->kind == NODE_UNARY && type_takes_precision(node->type) &&
        node->operand->qualifiers->precision > node->qualifiers->precision)
        node->qualifiers =
            qualifiers_with_precision(sema->arena, node->qualifiers, node->operand->qualifiers->precision);
    return node;
}

Node *build_explicit_conversion(Sema *sema, Node *node, Scalar to)
{
    return with_operand_precision(sema, build_conversion(sema, node, to));
}

Node *build_unfolded_conversion(Sema *sema, Node *node, Scalar to)
{
    if (node->kind != NODE_CONSTANT || node->type->scalar == to)
        return build_explicit_conversion(sema, node, to);
    return with_operand_precision(sema, conversion_node(sema, node, to));
}

static bool is_arithmetic(const Type *type)
{
    return type_is_numeric(type) || type_is_cooperative(type);
}

static bool unary_fits(Operation operation, const Type *type)
{
    if (!is_arithmetic(type))
        return false;
    if (operation == OP_BITWISE_NOT)
        return scalar_is_integer(type->scalar);
    return (type->scalar == SCALAR_BOOL) == (operation == OP_LOGICAL_NOT);
}

static Node *folded(Sema *sema, Location at, const Type *type, const Constant *values, Precision precision)
{
    Node *node = node_constant(sema->arena, at, type, values);
    node->qualifiers = qualifiers_plain(STORAGE_CONST, precision);
    return node;
}

Node *build_unary(Sema *sema, Location at, Operation operation, Node *operand)
{
    if (node_is_error(operand))
        return operand;
    if (!unary_fits(operation, operand->type))
        return NULL;
    const Constant *values =
        operand->kind == NODE_CONSTANT ? fold_unary(sema->arena, operation, operand->type, operand) : NULL;
    if (values)
        return folded(sema, operand->at, operand->type, values, operand->qualifiers->precision);
    Node *node = node_unary(sema->arena, at, operation, operand->type, operand);
    node->qualifiers = qualify_like(sema, operand->qualifiers);
    qualify_from_operands(sema, node);
    return node;
}

/* A scalar, or HLSL's vector or matrix of one. */
static bool is_single(const Type *type)
{
    return type_is_numeric(type) && type->rows == 1 && type->columns == 1;
}

bool types_share_shape(Sema *sema, const Type *left, const Type *right)
{
    left = type_plain(left);
    right = type_plain(right);
    if (left->kind != right->kind || type_is_numeric(left))
        return left->kind == right->kind && left->rows == right->rows && left->columns == right->columns;
    return type_equal(left, left->scalar == right->scalar ? right : type_with_scalar(sema->arena, right, left->scalar));
}

static Shaped shape_by_component(Sema *sema, Operation operation, const Node *left, const Node *right)
{
    bool shifts = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    if (right->type->kind == TYPE_SCALAR || (is_single(right->type) && !is_single(left->type)))
        return shaped(operation, left->type);
    if (!types_share_shape(sema, left->type, right->type) &&
        (!is_single(left->type) || (shifts && !is_single(right->type))))
        return misfit();
    if (is_single(left->type) && !shifts)
        return (Shaped){operation, right->type, qualify_like(sema, right->qualifiers)};
    return shaped(operation, left->type);
}

static Shaped shape_product(Sema *sema, const Node *left_node, const Node *right_node)
{
    const Type *left = left_node->type;
    const Type *right = right_node->type;
    Scalar scalar = left->scalar;
    if (left->kind == TYPE_SCALAR && right->kind == TYPE_SCALAR)
        return shaped(OP_MULTIPLY, left);
    if (left->kind == TYPE_SCALAR || right->kind == TYPE_SCALAR) {
        const Type *scaled = left->kind == TYPE_SCALAR ? right : left;
        if (scaled->kind == TYPE_MATRIX)
            return shaped(OP_MATRIX_TIMES_SCALAR, scaled);
        if (scaled->kind == TYPE_LONG_VECTOR)
            return shaped(OP_MULTIPLY, scaled);
        return shaped(OP_VECTOR_TIMES_SCALAR, scaled == right && is_single(right) ? left : scaled);
    }
    if (left->kind != TYPE_MATRIX && right->kind != TYPE_MATRIX)
        return shaped(OP_MULTIPLY, shape_by_component(sema, OP_MULTIPLY, left_node, right_node).type);
    left = type_plain(left);
    right = type_plain(right);
    if (!type_is_numeric(left) || !type_is_numeric(right) ||
        (left->kind == TYPE_MATRIX ? left->columns : left->rows) != right->rows)
        return misfit();
    if (left->kind != TYPE_MATRIX)
        return shaped(OP_VECTOR_TIMES_MATRIX, type_scalar_or_vector(scalar, right->columns));
    if (right->kind != TYPE_MATRIX)
        return shaped(OP_MATRIX_TIMES_VECTOR, type_scalar_or_vector(scalar, left->rows));
    return shaped(OP_MATRIX_TIMES_MATRIX, type_matrix(scalar, right->columns, left->rows));
}

static bool is_shared_by_invocations(const Type *type)
{
    return type_is_cooperative(type) && type->kind != TYPE_LONG_VECTOR;
}

/* Cooperative matrices and vectors are scaled by a scalar, and else combine only with their own type. */
static Shaped shape_cooperative(Operation operation, const Node *left, const Node *right)
{
    const Node *whole = type_is_cooperative(right->type) ? right : left;
    bool is_vector = whole->type->kind == TYPE_COOPERATIVE_VECTOR;
    const Qualifiers *qualifiers = whole == right && operation == OP_MULTIPLY ? right->qualifiers : TEMPORARY;
    if (qualifiers_constant(qualifiers))
        qualifiers = TEMPORARY;
    if (operation == OP_MULTIPLY && (left->type->kind == TYPE_SCALAR || right->type->kind == TYPE_SCALAR))
        return (Shaped){is_vector ? OP_VECTOR_TIMES_SCALAR : OP_MATRIX_TIMES_SCALAR, whole->type, qualifiers};
    if (!type_equal(left->type, right->type) || operation > (is_vector ? OP_XOR : OP_DIVIDE) || operation == OP_MOD ||
        (operation == OP_MULTIPLY && whole->type->kind == TYPE_COOPERATIVE_MATRIX_NV))
        return misfit();
    return (Shaped){operation, left->type, qualifiers};
}

static Shaped shape_comparison(Sema *sema, Operation operation, const Type *left, const Type *right)
{
    const Type *truth = type_scalar(SCALAR_BOOL);
    bool orders = operation >= OP_LESS;
    if (sema->rules->compares_components && type_is_numeric(left) && type_is_numeric(right)) {
        if (left->scalar != right->scalar || (left != right && !is_single(left) && !is_single(right)))
            return misfit();
        const Type *wider = is_single(left) ? right : left;
        if (is_single(wider))
            return shaped(operation, truth);
        if (operation == OP_EQUAL || operation == OP_NOT_EQUAL)
            operation = operation == OP_EQUAL ? OP_VECTOR_EQUAL : OP_VECTOR_NOT_EQUAL;
        return shaped(operation, type_with_scalar(sema->arena, wider, SCALAR_BOOL));
    }
    if (!type_equal(type_plain(left), type_plain(right)) || left->kind == TYPE_VOID || is_shared_by_invocations(left))
        return misfit();
    return !orders || (left->kind == TYPE_SCALAR && left->scalar != SCALAR_BOOL) ? shaped(operation, truth) : misfit();
}

static bool scalars_fit(Operation operation, Scalar left, Scalar right)
{
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        return scalar_is_integer(left) && scalar_is_integer(right);
    if (operation == OP_AND || operation == OP_OR || operation == OP_XOR)
        return left == right && scalar_is_integer(left);
    return left == right && (left == SCALAR_BOOL) == (operation >= OP_LOGICAL_AND);
}

static Shaped shape_binary(Sema *sema, Operation operation, const Node *left, const Node *right)
{
    if (operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL)
        return shape_comparison(sema, operation, left->type, right->type);
    if (!is_arithmetic(left->type) || !is_arithmetic(right->type) ||
        !scalars_fit(operation, left->type->scalar, right->type->scalar))
        return misfit();
    if (is_shared_by_invocations(left->type) || is_shared_by_invocations(right->type))
        return shape_cooperative(operation, left, right);
    if (operation == OP_MULTIPLY)
        return shape_product(sema, left, right);
    Shaped result = shape_by_component(sema, operation, left, right);
    if (operation < OP_LOGICAL_AND || !result.type)
        return result;
    return shaped(operation, is_single(result.type) ? type_scalar(SCALAR_BOOL) : result.type);
}

static Node *binary_node(Sema *sema, Location at, Shaped shape, Node *left, Node *right)
{
    Node *node = node_binary(sema->arena, at, shape.operation, shape.type, left, right);
    node->qualifiers = shape.qualifiers;
    qualify_binary_precision(sema, node);
    return node;
}

static Node *finish_binary(Sema *sema, Location at, Shaped shape, Node *left, Node *right)
{
    if (!shape.type)
        return NULL;
    if (left->kind == NODE_CONSTANT && right->kind == NODE_CONSTANT) {
        const Constant *values = fold_binary(sema->arena, shape.operation, shape.type, left, right);
        /* glslang takes the precision of the operand whose type the result has, and only else the other's. */
        const Node *model = left->type == shape.type || right->type != shape.type ? left : right;
        Precision precision = model->qualifiers->precision;
        if (!precision)
            precision = MAX(left->qualifiers->precision, right->qualifiers->precision);
        return folded(sema, left->at, shape.type, values, shape.type->scalar == SCALAR_BOOL ? 0 : precision);
    }
    Node *node = binary_node(sema, at, shape, left, right);
    qualify_from_operands(sema, node);
    return node;
}

Node *build_binary(Sema *sema, Location at, Operation operation, Node *left, Node *right)
{
    if (node_is_error(left) || node_is_error(right))
        return node_error(sema->arena, at);
    return finish_binary(sema, at, shape_binary(sema, operation, left, right), left, right);
}

Node *build_component_product(Sema *sema, Location at, Node *left, Node *right)
{
    if (left->type->kind != TYPE_MATRIX || right->type->kind != TYPE_MATRIX)
        return build_binary(sema, at, OP_MULTIPLY, left, right);
    return finish_binary(sema, at, left->type == right->type ? shaped(OP_MULTIPLY, left->type) : misfit(), left, right);
}

static const struct {
    uint8_t assignment;
    uint8_t operation;
} compounds[] = {
    {OP_ADD_ASSIGN, OP_ADD},
    {OP_SUBTRACT_ASSIGN, OP_SUBTRACT},
    {OP_MULTIPLY_ASSIGN, OP_MULTIPLY},
    {OP_VECTOR_TIMES_MATRIX_ASSIGN, OP_VECTOR_TIMES_MATRIX},
    {OP_VECTOR_TIMES_SCALAR_ASSIGN, OP_VECTOR_TIMES_SCALAR},
    {OP_MATRIX_TIMES_SCALAR_ASSIGN, OP_MATRIX_TIMES_SCALAR},
    {OP_MATRIX_TIMES_MATRIX_ASSIGN, OP_MATRIX_TIMES_MATRIX},
    {OP_DIVIDE_ASSIGN, OP_DIVIDE},
    {OP_MOD_ASSIGN, OP_MOD},
    {OP_REMAINDER_ASSIGN, OP_REMAINDER},
    {OP_AND_ASSIGN, OP_AND},
    {OP_OR_ASSIGN, OP_OR},
    {OP_XOR_ASSIGN, OP_XOR},
    {OP_SHIFT_LEFT_ASSIGN, OP_SHIFT_LEFT},
    {OP_SHIFT_RIGHT_ASSIGN, OP_SHIFT_RIGHT},
};

Operation operation_of_assignment(Operation assignment)
{
    for (size_t i = 0; i < COUNT_OF(compounds); i++)
        if (compounds[i].assignment == assignment)
            return compounds[i].operation;
    return OP_NONE;
}

static Operation assignment_of_operation(Operation operation)
{
    for (size_t i = 0; i < COUNT_OF(compounds); i++)
        if (compounds[i].operation == operation)
            return compounds[i].assignment;
    return OP_NONE;
}

static bool holds(const Type *target, const Type *value)
{
    return target == value || type_equal(type_plain(target), type_plain(value)) ||
           (is_single(target) && is_single(value) && target->scalar == value->scalar);
}

Node *build_assignment(Sema *sema, Location at, Operation operation, Node *target, Node *value)
{
    if (node_is_error(target) || node_is_error(value))
        return node_error(sema->arena, at);
    Shaped shape = shaped(OP_ASSIGN, value->type);
    if (value->type->kind == TYPE_VECTOR || value->type->kind == TYPE_MATRIX)
        shape.qualifiers = qualify_like(sema, value->qualifiers);
    if (operation != OP_ASSIGN) {
        shape = shape_binary(sema, operation_of_assignment(operation), target, value);
        shape.operation = assignment_of_operation(shape.operation);
    }
    if (!shape.type || !shape.operation || shape.type->kind == TYPE_VOID || !holds(target->type, shape.type))
        return NULL;
    shape.type = target->type;
    return binary_node(sema, at, shape, target, value);
}

Node *build_ternary(Sema *sema, Location at, Node *condition, Node *then, Node *otherwise)
{
    if (node_is_error(condition) || node_is_error(then) || node_is_error(otherwise))
        return node_error(sema->arena, at);
    if (!holds(then->type, otherwise->type))
        return NULL;
    if (!is_single(condition->type)) {
        Node *arguments[] = {otherwise, then, condition};
        if (!types_share_shape(sema, condition->type, then->type))
            return NULL;
        return build_builtin(sema, at, OP_MIX, then->type, TEMPORARY, arguments, 3);
    }
    if (condition->kind == NODE_CONSTANT && then->kind == NODE_CONSTANT && otherwise->kind == NODE_CONSTANT)
        return condition->values[0].natural ? then : otherwise;
    Node *node = node_selection(sema->arena, at, then->type, condition, then, otherwise);
    Precision precision = MAX(then->qualifiers->precision, otherwise->qualifiers->precision);
    node->qualifiers = qualifiers_with_precision(sema->arena, qualify_like(sema, then->qualifiers), precision);
    uint32_t spirv_version = sema->settings->target.spirv_version;
    bool can_select = then->type->kind <= TYPE_VECTOR || !spirv_version || spirv_version >= SPIRV_1_4;
    if (can_select && nodes_are_specialized((Node *[]){condition, then, otherwise}, 3))
        qualify_specialized(sema, node);
    return node;
}

Node *build_comma(Sema *sema, Location at, Node *left, Node *right)
{
    if (node_is_error(left) || node_is_error(right))
        return node_error(sema->arena, at);
    Node *node = node_list(sema->arena, at, OP_COMMA, right->type, (Node *[]){left, right}, 2);
    node->qualifiers = qualify_like(sema, right->qualifiers);
    return node;
}
