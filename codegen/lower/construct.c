/* Constructors. Their arguments already have the right scalar type. */
#include "codegen/lower/access.h"
#include "codegen/lower/body.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/type.h"

/* The arguments are on the operand stack, which moves as more is pushed. */
typedef struct Construction {
    Lowering *lowering;
    Builder *builder;
    const Type *type;
    Id type_id;
    Marks marks;
    uint32_t first;
    uint32_t count;
} Construction;

static Id argument(const Construction *construction, uint32_t index)
{
    return construction->lowering->state->operands.items[construction->first + index];
}

static Id extract_cell(const Construction *construction, Id matrix, uint32_t column, uint32_t row)
{
    Builder *builder = construction->builder;
    Id column_type = part_type(builder, type_of(builder, matrix), 0);
    Id cell = emit(builder, SpvOpCompositeExtract, scalar_type_of(builder, column_type),
                   (const uint32_t[]){matrix, column, row}, is_scalar_type(builder, column_type) ? 2 : 3);
    return mark(builder, cell, construction->marks);
}

/* Pushes the first `wanted` scalars of the arguments. */
static void push_scalars(const Construction *construction, uint32_t wanted)
{
    Lowering *lowering = construction->lowering;
    Builder *builder = construction->builder;
    for (uint32_t index = 0; index < construction->count && wanted; index++) {
        Id value = argument(construction, index);
        Id type = type_of(builder, value);
        bool is_matrix = is_matrix_type(builder, type_of(builder, value));
        uint32_t rows = part_count(builder, is_matrix ? part_type(builder, type, 0) : type);
        uint32_t count = is_matrix ? rows * part_count(builder, type) : rows;
        for (uint32_t at = 0; at < count && wanted; at++, wanted--) {
            Id scalar = value;
            if (is_matrix)
                scalar = extract_cell(construction, value, at / rows, at % rows);
            else if (!is_scalar_type(builder, type))
                scalar = mark(builder, extract_part(builder, value, at), construction->marks);
            push_operand(lowering, scalar);
        }
    }
}

/* A cooperative vector and a long vector of one size differ only in their opcodes. */
static bool is_same_vector(const Builder *builder, Id from, Id to)
{
    bool has_cooperative = is_long_vector_type(builder, from) || is_long_vector_type(builder, to);
    bool are_vectors = opcode_of(builder, from) == SpvOpTypeVector || opcode_of(builder, to) == SpvOpTypeVector;
    return has_cooperative && are_vectors && has_capability(builder, SpvCapabilityCooperativeVectorNV) &&
           part_count(builder, from) == part_count(builder, to);
}

static Id construct_vector(const Construction *construction)
{
    Lowering *lowering = construction->lowering;
    Builder *builder = construction->builder;
    Id first = argument(construction, 0);
    if (construction->count == 1 && type_of(builder, first) == construction->type_id)
        return first;
    if (construction->count == 1 && is_scalar_value(builder, first))
        return emit_smear(builder, construction->marks, first, construction->type_id);
    if (construction->count == 1 && is_same_vector(builder, type_of(builder, first), construction->type_id))
        return emit(builder, SpvOpBitcast, construction->type_id, &first, 1);
    uint32_t start = operands_mark(lowering);
    push_scalars(construction, part_count(builder, construction->type_id));
    if (is_scalar_type(builder, construction->type_id))
        return pop_operands(lowering, start).items[0];
    return mark(builder, pop_composite(lowering, construction->type_id, start), construction->marks);
}

static Id shrink_matrix(const Construction *construction, Id matrix)
{
    static const uint8_t leading[] = {0, 1, 2, 3};
    Builder *builder = construction->builder;
    const Type *type = construction->type;
    Id column_type = part_type(builder, construction->type_id, 0);
    Id columns[MAX_COMPONENTS];
    for (uint32_t at = 0; at < type->columns; at++) {
        columns[at] = mark(builder, extract_part(builder, matrix, at), construction->marks);
        if (type_of(builder, columns[at]) != column_type)
            columns[at] = emit_swizzle(builder, construction->marks, column_type, columns[at], leading, type->rows);
    }
    return emit_composite(builder, construction->type_id, columns, type->columns);
}

/* Fills in the cells that the arguments give. The rest are those of the identity. */
static void gather_cells(const Construction *construction, Id cells[MAX_COMPONENTS][MAX_COMPONENTS])
{
    Lowering *lowering = construction->lowering;
    Builder *builder = construction->builder;
    const Type *type = construction->type;
    Id first = argument(construction, 0);
    Id one = lower_scalar_constant(lowering, constant_convert(constant_bool(true), type->scalar));
    Id zero = lower_scalar_constant(lowering, constant_convert(constant_bool(false), type->scalar));
    bool is_diagonal = construction->count == 1 && is_scalar_value(builder, first);
    Id diagonal = is_diagonal ? first : one;
    for (uint32_t column = 0; column < MAX_COMPONENTS; column++)
        for (uint32_t row = 0; row < MAX_COMPONENTS; row++)
            cells[column][row] = column == row ? diagonal : zero;
    if (is_diagonal)
        return;
    if (construction->count == 1 && is_matrix_type(builder, type_of(builder, first))) {
        uint32_t columns = MIN(type->columns, component_count(builder, first));
        uint32_t rows = MIN(type->rows, part_count(builder, part_type(builder, type_of(builder, first), 0)));
        for (uint32_t at = 0; at < columns * rows; at++)
            cells[at / rows][at % rows] = extract_cell(construction, first, at / rows, at % rows);
        return;
    }
    uint32_t start = operands_mark(lowering);
    push_scalars(construction, type->columns * type->rows);
    Words scalars = pop_operands(lowering, start);
    vector_each (at, &scalars)
        cells[at / type->rows][at % type->rows] = scalars.items[at];
}

/* Whether the arguments can be taken as the columns. glslang takes apart all but one that is repeated. */
static bool takes_whole_columns(const Construction *construction)
{
    const Builder *builder = construction->builder;
    if (construction->count != construction->type->columns)
        return false;
    for (uint32_t at = 0; at < construction->count; at++) {
        Id column = argument(construction, at);
        if (type_of(builder, column) != part_type(builder, construction->type_id, 0) ||
            (is_native_matrix(construction->type) && column != argument(construction, 0)))
            return false;
    }
    return true;
}

static Id construct_matrix(const Construction *construction)
{
    Builder *builder = construction->builder;
    const Type *type = construction->type;
    Id first = argument(construction, 0);
    if (construction->count == 1 && is_matrix_type(builder, type_of(builder, first)) &&
        component_count(builder, first) >= type->columns &&
        part_count(builder, part_type(builder, type_of(builder, first), 0)) >= type->rows)
        return shrink_matrix(construction, first);
    Id columns[MAX_COMPONENTS];
    if (takes_whole_columns(construction)) {
        for (uint32_t at = 0; at < type->columns; at++)
            columns[at] = argument(construction, at);
        return emit_composite(builder, construction->type_id, columns, type->columns);
    }
    Id cells[MAX_COMPONENTS][MAX_COMPONENTS];
    gather_cells(construction, cells);
    Id column_type = part_type(builder, construction->type_id, 0);
    for (uint32_t at = 0; at < type->columns; at++)
        columns[at] = type->rows == 1 ? cells[at][0]
                                      : mark(builder, emit_composite(builder, column_type, cells[at], type->rows),
                                             construction->marks);
    return emit_composite(builder, construction->type_id, columns, type->columns);
}

static Id construct_aggregate(const Construction *construction)
{
    Lowering *lowering = construction->lowering;
    Builder *builder = construction->builder;
    uint32_t start = operands_mark(lowering);
    bool is_struct = opcode_of(builder, construction->type_id) == SpvOpTypeStruct;
    uint32_t count =
        is_struct ? MIN(construction->count, part_count(builder, construction->type_id)) : construction->count;
    for (uint32_t at = 0; at < count; at++) {
        Id type = part_type(builder, construction->type_id, at);
        push_operand(lowering, convert_layout(lowering, argument(construction, at), type));
    }
    return pop_composite(lowering, construction->type_id, start);
}

void require_use_conversion(Lowering *lowering)
{
    if (lowering_requested(lowering, GL_EXT_cooperative_matrix_maintenance1))
        require_feature(lowering->builder, SpvCapabilityCooperativeMatrixConversionsEXT,
                        "SPV_EXT_cooperative_matrix_maintenance1");
    else
        require_feature(lowering->builder, SpvCapabilityCooperativeMatrixConversionsNV, "SPV_NV_cooperative_matrix2");
}

static Id construct_cooperative_matrix(const Construction *construction)
{
    Builder *builder = construction->builder;
    Id value = argument(construction, 0);
    if (is_scalar_value(builder, value))
        return emit_composite(builder, construction->type_id, &value, 1);
    if (type_of(builder, value) == construction->type_id)
        return value;
    require_use_conversion(construction->lowering);
    return emit(builder, SpvOpCooperativeMatrixConvertNV, construction->type_id, &value, 1);
}

static Id construct_sampler(const Construction *construction)
{
    Builder *builder = construction->builder;
    if (construction->count < 2) {
        report_error(construction->lowering->context, builder->at, "", "SPIR-V has no bindless samplers or images");
        return argument(construction, 0);
    }
    if (opcode_of(builder, construction->type_id) != SpvOpTypeSampledImage)
        return argument(construction, 0);
    return emit(builder, SpvOpSampledImage, construction->type_id,
                WORDS(argument(construction, 0), argument(construction, 1)));
}

static NOINLINE Id construct(Lowering *lowering, const Node *node, uint32_t first)
{
    Builder *builder = lowering->builder;
    uint32_t count = operands_mark(lowering) - first;
    Construction construction = {
        lowering, builder, node->type, lower_node_type(lowering, node), operation_precision(node), first, count,
    };
    if (!count)
        return null_constant(builder, construction.type_id);
    switch (node->type->kind) {
    case TYPE_MATRIX:
        return mark(builder, construct_matrix(&construction), construction.marks);
    case TYPE_ARRAY:
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return construct_aggregate(&construction);
    case TYPE_IMAGE:
        return construct_sampler(&construction);
    case TYPE_REFERENCE:
        return emit(builder, SpvOpBitcast, construction.type_id, WORDS(argument(&construction, 0)));
    case TYPE_COOPERATIVE_MATRIX:
    case TYPE_COOPERATIVE_MATRIX_NV:
        return construct_cooperative_matrix(&construction);
    default:
        return construct_vector(&construction);
    }
}

Id lower_construct(Lowering *lowering, const Node *node)
{
    uint32_t first = operands_mark(lowering);
    if (node->kind == NODE_UNARY) {
        push_operand(lowering, lower_value(lowering, node->operand));
    } else {
        vector_each (at, &node->list)
            push_operand(lowering, repeats_variable(node, at) ? vector_last(&lowering->state->operands)
                                                              : lower_value(lowering, node->list.items[at]));
    }
    lower_set_location(lowering, node->at);
    Id id = construct(lowering, node, first);
    pop_operands(lowering, first);
    return mark(lowering->builder, id, nonuniform_marks(lowering, node->qualifiers->flags));
}
