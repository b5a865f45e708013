/* The rules of the functions on cooperative matrices and vectors and on tensors, whose types have parameters that no
   signature can state. */
#include "sema/glsl/expressions/call_site.h"
#include "sema/glsl/expressions/expressions.h"

enum { MAX_TENSOR_DIMENSIONS = 5 };

/* The places of a matrix's parameters; an NV matrix's width is in its scalar type. */
enum { MATRIX_SCOPE, MATRIX_ROWS, MATRIX_COLUMNS, MATRIX_USE };
enum { USE_A, USE_B, USE_ACCUMULATOR };

static const Extent *parameter_of(const Type *type, uint32_t index)
{
    assert(type->parameters && index < type->parameters->values.count);
    return &type->parameters->values.items[index];
}

/* A specialization constant may turn out to have any value. */
static bool may_be(const Extent *extent, uint64_t value)
{
    return extent->specialized || extent->size == value;
}

/* Whether two sizes may be equal. Two different specialization constants count as different sizes. */
static bool may_agree(const Extent *left, const Extent *right)
{
    const Node *first = left->specialized;
    const Node *second = right->specialized;
    if (first && second && first->kind == NODE_SYMBOL && second->kind == NODE_SYMBOL)
        return first->symbol == second->symbol;
    return second || may_be(left, right->size);
}

bool cooperative_shapes_agree(const Type *left, const Type *right)
{
    for (uint32_t index = 0; index < MIN(left->parameters->values.count, MATRIX_USE); index++)
        if (!may_agree(parameter_of(left, index), parameter_of(right, index)))
            return false;
    return true;
}

static bool has_use(const CallSite *call, uint32_t argument, uint32_t use)
{
    return may_be(parameter_of(call->arguments[argument]->type, MATRIX_USE), use);
}

/* Of the first `count` arguments. Two specialization constants may have one value. */
static bool have_one_scope(const CallSite *call, uint32_t count)
{
    const Extent *first = parameter_of(call->arguments[0]->type, MATRIX_SCOPE);
    for (uint32_t index = 1; index < count && !first->specialized; index++)
        if (!may_be(parameter_of(call->arguments[index]->type, MATRIX_SCOPE), first->size))
            return false;
    return true;
}

bool check_memory_array(CallSite *call, Node **argument)
{
    if (type_innermost((*argument)->type)->scalar == SCALAR_BOOL)
        return reject_call(call, "the array must hold numbers");
    for (const Node *node = *argument;; node = node->left) {
        Storage storage = node->qualifiers->storage;
        if (storage == STORAGE_BUFFER || storage == STORAGE_SHARED || node->type->kind == TYPE_REFERENCE)
            return true;
        if (!node_is_access(node))
            return reject_call(call, "the array must be in a buffer or in shared memory");
    }
}

bool check_target_array(CallSite *call, Node **argument)
{
    if (!check_memory_array(call, argument))
        return false;
    return !glsl_is_pedantic(call->glsl) || glsl_check_writable(call->glsl, call->at, call->name->text, *argument);
}

bool check_wide_offset(CallSite *call, Node **argument)
{
    return (*argument)->type->scalar != SCALAR_UINT64 ||
           glsl_require_extension(call->glsl, call->at, ANY_OF(GL_EXT_shader_64bit_indexing), call->name->text);
}

/* Functions as arguments. */

static const Function *function_of(const Node *argument)
{
    assert(argument->kind == NODE_SYMBOL && argument->symbol->kind == SYMBOL_FUNCTION);
    return argument->symbol->overloads;
}

static bool check_constant_parameters(const CallSite *call, const Function *function)
{
    vector_each (i, &function->parameters)
        if (function->parameters.items[i].qualifiers->storage != STORAGE_READ_ONLY)
            return reject_call(call, "every parameter of %s must be qualified 'const in'", function->name->text);
    return true;
}

static bool has_parameter(const Function *function, uint32_t index, const Type *type)
{
    return index < function->parameters.count && type_equal(function->parameters.items[index].type, type);
}

static bool is_coordinate_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->element == type_scalar(SCALAR_UINT);
}

/* The first decoder gives one element, and a second one a vector of them. */
bool check_decoder(CallSite *call, Node **argument)
{
    const Function *function = function_of(*argument);
    const Parameter *parameters = function->parameters.items;
    bool is_second = argument[-1]->type->kind == TYPE_FUNCTION;
    if (is_second && !glsl_require_extension(call->glsl, call->at, ANY_OF(GL_NV_cooperative_matrix_decode_vector),
                                             "a vector decode function"))
        return false;
    if (!check_constant_parameters(call, function))
        return false;
    if (function->result->scalar != call->arguments[0]->type->scalar ||
        (function->result->kind == TYPE_SCALAR) == is_second)
        return reject_call(call, "%s must return %s of the matrix's component type", function->name->text,
                           is_second ? "a vector" : "a scalar");
    return (function->parameters.count == 3 && parameters[0].type->kind == TYPE_REFERENCE &&
            is_coordinate_array(parameters[1].type) && is_coordinate_array(parameters[2].type)) ||
           reject_call(call, "%s must take a buffer reference and two arrays of uint", function->name->text);
}

enum { BY_ROW = 1, BY_COLUMN = 2, BY_SQUARE = 4 };

/* Reducing rows keeps their number, and reducing columns theirs. Squares halve both. */
static bool fits_reduction(const Type *result, const Type *source, uint64_t mask)
{
    for (uint32_t index = MATRIX_ROWS; index <= MATRIX_COLUMNS; index++) {
        const Extent *reduced = parameter_of(result, index);
        const Extent *whole = parameter_of(source, index);
        if (mask == BY_SQUARE && !reduced->specialized && !may_be(whole, 2 * (uint64_t)reduced->size))
            return false;
        if (mask == (index == MATRIX_ROWS ? BY_ROW : BY_COLUMN) && !whole->specialized && !may_be(reduced, whole->size))
            return false;
    }
    return true;
}

bool check_reduction(CallSite *call)
{
    const Function *function = function_of(call->arguments[3]);
    const Type *component = type_scalar(call->arguments[1]->type->scalar);
    uint64_t mask = call->arguments[2]->values[0].natural;
    if (mask < BY_ROW || mask > BY_SQUARE)
        return reject_call(call, "invalid reduction mask");
    if (!has_use(call, 0, USE_ACCUMULATOR) || !has_use(call, 1, USE_ACCUMULATOR))
        return reject_call(call, "both matrices must have the use Accumulator");
    if (call->arguments[0]->type->scalar != component->scalar || !have_one_scope(call, 2))
        return reject_call(call, "the two matrices must have the same component type and scope");
    if (!fits_reduction(call->arguments[0]->type, call->arguments[1]->type, mask))
        return reject_call(call, "the result's size does not fit this reduction");
    if (!check_constant_parameters(call, function))
        return false;
    return (function->result == component && function->parameters.count == 2 && has_parameter(function, 0, component) &&
            has_parameter(function, 1, component)) ||
           reject_call(call, "%s must combine two components of the matrix into one", function->name->text);
}

/* The function takes a row, a column and a component, then the further arguments, a matrix's by its component. */
bool check_per_element(CallSite *call)
{
    const Function *function = function_of(call->arguments[2]);
    const Type *matrix = call->arguments[1]->type;
    if (!type_equal(call->arguments[0]->type, matrix))
        return reject_call(call, "the two matrices must have the same type");
    if (!check_constant_parameters(call, function))
        return false;
    bool fits = function->result == type_scalar(matrix->scalar) && function->parameters.count == call->count &&
                has_parameter(function, 0, type_scalar(SCALAR_UINT)) &&
                has_parameter(function, 1, type_scalar(SCALAR_UINT)) && has_parameter(function, 2, function->result);
    for (uint32_t i = 3; fits && i < call->count; i++) {
        const Type *given = call->arguments[i]->type;
        fits = has_parameter(function, i, given->kind == TYPE_COOPERATIVE_MATRIX ? type_scalar(given->scalar) : given);
    }
    return fits ||
           reject_call(call,
                       "%s must take a row, a column, a component and the further arguments, and return a component",
                       function->name->text);
}

/* Products. */

bool check_matrix_product(CallSite *call)
{
    const Type *left = call->arguments[0]->type;
    const Type *right = call->arguments[1]->type;
    const Type *sum = call->arguments[2]->type;
    for (uint32_t use = USE_A; left->kind == TYPE_COOPERATIVE_MATRIX && use <= USE_ACCUMULATOR; use++)
        if (!has_use(call, use, use))
            return reject_call(call, "the matrices must have the uses A, B and Accumulator, in that order");
    if (!have_one_scope(call, 3))
        return reject_call(call, "the matrices must have one scope");
    return (may_agree(parameter_of(left, MATRIX_COLUMNS), parameter_of(right, MATRIX_ROWS)) &&
            may_agree(parameter_of(left, MATRIX_ROWS), parameter_of(sum, MATRIX_ROWS)) &&
            may_agree(parameter_of(right, MATRIX_COLUMNS), parameter_of(sum, MATRIX_COLUMNS))) ||
           reject_call(call, "the matrices must have the sizes MxK, KxN and MxN");
}

bool check_matrix_transpose(CallSite *call)
{
    const Type *result = call->arguments[0]->type;
    const Type *source = call->arguments[1]->type;
    bool may_give_a = glsl_enabled(call->glsl, call->at, ANY_OF(GL_EXT_cooperative_matrix_maintenance1));
    bool gives_operand = has_use(call, 0, USE_B) || (may_give_a && has_use(call, 0, USE_A));
    if (!gives_operand || !has_use(call, 1, USE_ACCUMULATOR))
        return reject_call(call, "the matrices must have the uses %s and Accumulator, in that order",
                           may_give_a ? "A or B," : "B");
    if (!have_one_scope(call, 2))
        return reject_call(call, "the matrices must have one scope");
    return (may_agree(parameter_of(result, MATRIX_ROWS), parameter_of(source, MATRIX_COLUMNS)) &&
            may_agree(parameter_of(result, MATRIX_COLUMNS), parameter_of(source, MATRIX_ROWS))) ||
           reject_call(call, "the matrices must have the sizes NxM and MxN");
}

/* Why SPIR-V has no such product, or NULL. A packed input holds four of the K values in each component. */
static const char *vector_product_fault(const CallSite *call, const Node *columns)
{
    enum { SIGNED_PACKED = 1000491000, UNSIGNED_PACKED = 1000491001 };
    Scalar result = call->arguments[0]->type->scalar;
    if (result != SCALAR_FLOAT16 && scalar_bits(result) != 32)
        return "the result's components must be float16_t or have 32 bits";
    const Node *interpretation = call->arguments[2];
    if (columns->kind != NODE_CONSTANT || interpretation->kind != NODE_CONSTANT)
        return NULL;
    int64_t format = interpretation->values[0].integer;
    bool is_packed = format == SIGNED_PACKED || format == UNSIGNED_PACKED;
    bool fits = is_packed || may_be(parameter_of(call->arguments[1]->type, 0), columns->values[0].natural);
    return fits ? NULL : "the input must have K components";
}

bool check_vector_product(CallSite *call)
{
    enum { ROWS_FROM_END = 5, COLUMNS_FROM_END = 4 };
    const Node *rows = call->arguments[call->count - ROWS_FROM_END];
    if (rows->kind == NODE_CONSTANT && !may_be(parameter_of(call->arguments[0]->type, 0), rows->values[0].natural))
        return reject_call(call, "the result must have M components");
    const char *fault = vector_product_fault(call, call->arguments[call->count - COLUMNS_FROM_END]);
    if (fault && glsl_for_spirv(call->glsl))
        report_invalid_module(call->glsl->context, call->at, call->name->text, fault);
    return true;
}

bool check_outer_product(CallSite *call)
{
    return call->arguments[0]->type->scalar == call->arguments[1]->type->scalar ||
           reject_call(call, "the two vectors must have the same component type");
}

static bool is_bitcast_element(Scalar scalar)
{
    return scalar == SCALAR_INT || scalar == SCALAR_UINT || scalar == SCALAR_FLOAT || scalar == SCALAR_FLOAT16;
}

bool check_array_bitcast(CallSite *call)
{
    const Type *from = call->arguments[0]->type;
    const Type *to = call->arguments[1]->type;
    if (from->element->kind != TYPE_SCALAR || to->element->kind != TYPE_SCALAR)
        return reject_call(call, "the arguments must be arrays of scalars");
    if (!is_bitcast_element(from->element->scalar) || !is_bitcast_element(to->element->scalar))
        return reject_call(call, "the arrays must hold int, uint, float or float16_t");
    return from->extent->specialized || to->extent->specialized ||
           (uint64_t)from->extent->size * scalar_bits(from->element->scalar) ==
               (uint64_t)to->extent->size * scalar_bits(to->element->scalar) ||
           reject_call(call, "the arrays must have the same size in bytes");
}

/* Tensors. */

/* The number of dimensions must be known; the other parameters may be specialization constants. */
static bool read_tensor_parameter(const CallSite *call, uint32_t index, Extent *value)
{
    Node *argument = call->arguments[index];
    if (argument->type->kind != TYPE_SCALAR || scalar_is_float(argument->type->scalar))
        return reject_call(call, "argument %u must be an integer", index + 1);
    if (argument->kind == NODE_CONSTANT) {
        value->size = (uint32_t)argument->values[0].natural;
        return true;
    }
    const Constant *initial = argument->kind == NODE_SYMBOL ? argument->symbol->value : NULL;
    *value = (Extent){.size = initial ? (uint32_t)initial->natural : 1, .specialized = argument};
    return index > 0 || reject_call(call, "the number of dimensions cannot be a specialization constant");
}

/* The arguments become the parameters of the result's type. A view permutes nothing where they end. */
bool check_tensor_creation(CallSite *call)
{
    Arena *arena = call->glsl->arena;
    Type *type = arena_clone(arena, call->builtin.result.type);
    uint32_t count = type->kind == TYPE_TENSOR_VIEW ? 2 + MAX_TENSOR_DIMENSIONS : 2;
    if (call->count > count)
        return reject_call(call, "too many arguments");
    TypeParameters *parameters = arena_new(arena, TypeParameters);
    for (uint32_t i = 0; i < count; i++) {
        Extent value = {.size = i < 2 ? 0 : i - 2};
        if (i < call->count && !read_tensor_parameter(call, i, &value))
            return false;
        vector_push(arena, &parameters->values, value);
    }
    type->parameters = parameters;
    call->builtin.result.type = type;
    uint32_t dimensions = parameters->values.items[0].size;
    return (dimensions >= 1 && dimensions <= MAX_TENSOR_DIMENSIONS) ||
           reject_call(call, "a tensor has from 1 to %d dimensions", MAX_TENSOR_DIMENSIONS);
}

bool check_tensor_dimensions(CallSite *call)
{
    uint32_t each = call->builtin.operation == OP_SLICE_TENSOR_LAYOUT ? 2 : 1;
    uint32_t given = call->count - 1;
    return (given % each == 0 && may_be(parameter_of(call->arguments[0]->type, 0), given / each)) ||
           reject_call(call, "needs %s for each dimension", each == 1 ? "one argument" : "an offset and a span");
}

static bool check_tensor_operands(const CallSite *call, Scalar element)
{
    enum { OPERANDS_INDEX = 3, NONTEMPORAL = 1, OUT_OF_BOUNDS_VALUE = 2 };
    uint64_t operands = call->count > OPERANDS_INDEX ? call->arguments[OPERANDS_INDEX]->values[0].natural : 0;
    if (operands & ~(uint64_t)(NONTEMPORAL | OUT_OF_BOUNDS_VALUE))
        return reject_call(call, "the operands must be made of the gl_TensorOperands constants");
    if (!(operands & OUT_OF_BOUNDS_VALUE))
        return call->count <= OPERANDS_INDEX + 1 || reject_call(call, "too many arguments");
    if (call->builtin.operation == OP_TENSOR_WRITE)
        return reject_call(call, "only a read can have an out-of-bounds value");
    const Node *value = call->arguments[call->count - 1];
    return (call->count == OPERANDS_INDEX + 2 && value->type == type_scalar(element) &&
            qualifiers_constant(value->qualifiers)) ||
           reject_call(call, "the out-of-bounds value must be one constant of the tensor's element type");
}

bool check_tensor_access(CallSite *call)
{
    const Type *tensor = call->arguments[0]->type;
    const Extent *rank = parameter_of(tensor, 0);
    const Node *second = call->arguments[1];
    if (call->builtin.operation == OP_TENSOR_SIZE)
        return second->kind != NODE_CONSTANT || rank->specialized || second->values[0].natural < rank->size ||
               reject_call(call, "the dimension must be less than the tensor's rank");
    if (!may_agree(second->type->extent, rank))
        return reject_call(call, "the number of coordinates must be the tensor's rank");
    const Type *data = call->arguments[2]->type;
    if ((data->kind == TYPE_ARRAY ? data->element : data) != type_scalar(tensor->scalar))
        return reject_call(call, "the data must be of the tensor's element type, or an array of it");
    return check_tensor_operands(call, tensor->scalar);
}
