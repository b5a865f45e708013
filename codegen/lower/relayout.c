/* Loads and stores of values whose type in memory is not their type in an expression. An aggregate in a block has
   offsets and strides and so a type of its own, a bool there is a uint, and a matrix may be stored by rows. */
#include "codegen/lower/access.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

enum { REFERENCE_SIZE = 8 };

void check_piecewise(Lowering *lowering, const Type *type)
{
    if (type_scalar_count(type) > LIMIT_OBJECT_SCALARS)
        report_fatal(lowering->context, lowering->builder->at, "",
                     "an object that is copied or compared passes the limit of %d scalars", LIMIT_OBJECT_SCALARS);
}

static bool is_aggregate(const Builder *builder, Id type)
{
    SpvOp opcode = opcode_of(builder, type);
    return opcode == SpvOpTypeStruct || opcode == SpvOpTypeArray;
}

static bool copies_logically(const Lowering *lowering, Id from, Id to)
{
    const Builder *builder = lowering->builder;
    return builder->version >= SPIRV_1_4 && !lowering->state->reshapes_matrices &&
           !((contents_of(builder, from) ^ contents_of(builder, to)) & HOLDS_BOOL);
}

static Id convert_bools(Lowering *lowering, Id value, Id type)
{
    Builder *builder = lowering->builder;
    Id from = type_of(builder, value);
    if (opcode_of(builder, scalar_type_of(builder, type)) == SpvOpTypeBool) {
        Id zero = smeared_constant(lowering, from, uint_constant(builder, 0));
        return emit(builder, SpvOpINotEqual, type, WORDS(value, zero));
    }
    if (opcode_of(builder, scalar_type_of(builder, from)) != SpvOpTypeBool)
        return value;
    Id one = smeared_constant(lowering, type, uint_constant(builder, 1));
    Id zero = smeared_constant(lowering, type, uint_constant(builder, 0));
    return emit(builder, SpvOpSelect, type, WORDS(value, one, zero));
}

/* From an array of rows to an array of columns, or back. */
static Id transpose_array(Lowering *lowering, Id value, Id type)
{
    Builder *builder = lowering->builder;
    Id line_type = part_type(builder, type, 0);
    uint32_t line_count = part_count(builder, type);
    uint32_t length = part_count(builder, line_type);
    Id lines[MAX_COMPONENTS];
    for (uint32_t line = 0; line < line_count; line++) {
        Id parts[MAX_COMPONENTS] = {0};
        for (uint32_t at = 0; at < length; at++) {
            Id crossing = extract_part(builder, value, at);
            Id scalar = line_count == 1 ? crossing : extract_part(builder, crossing, line);
            parts[at] = convert_layout(lowering, scalar, scalar_type_of(builder, type));
        }
        lines[line] = length == 1 ? parts[0] : emit_composite(builder, line_type, parts, length);
    }
    return emit_composite(builder, type, lines, line_count);
}

Id convert_layout(Lowering *lowering, Id value, Id type)
{
    Builder *builder = lowering->builder;
    Id from = type_of(builder, value);
    if (from == type || !from)
        return value;
    if (!is_aggregate(builder, type) && !is_aggregate(builder, from))
        return convert_bools(lowering, value, type);
    /* A matrix of one column that lies in its block as a vector. */
    if (!is_aggregate(builder, type) && part_count(builder, from) == 1)
        return convert_layout(lowering, extract_part(builder, value, 0), type);
    if (!is_aggregate(builder, from) && part_count(builder, type) == 1)
        return emit_composite(builder, type, WORDS(convert_layout(lowering, value, part_type(builder, type, 0))));
    if (copies_logically(lowering, from, type))
        return emit(builder, SpvOpCopyLogical, type, &value, 1);
    /* A vector has the scalars of a matrix of one row or column in the only order there is. */
    bool has_vector = opcode_of(builder, from) == SpvOpTypeVector || opcode_of(builder, type) == SpvOpTypeVector;
    if (!has_vector && is_transposed_type(lowering, from) != is_transposed_type(lowering, type))
        return transpose_array(lowering, value, type);
    uint32_t start = operands_mark(lowering);
    uint32_t count = MIN(part_count(builder, type), part_count(builder, from));
    for (uint32_t at = 0; at < count; at++) {
        Id part = extract_part(builder, value, at);
        push_operand(lowering, convert_layout(lowering, part, part_type(builder, type, at)));
    }
    return pop_composite(lowering, type, start);
}

static inline void take_qualifiers(Access *access, const Node *node)
{
    if (node->qualifiers->flags || node->qualifiers->storage == STORAGE_SHARED || node->type->kind == TYPE_IMAGE)
        access->memory |= memory_of(node) & ~QUAL_NONUNIFORM;
    if (access->alignment && type_innermost(node->type)->kind == TYPE_REFERENCE)
        access->alignment = REFERENCE_SIZE;
}

Id access_load(Lowering *lowering, Access *access, const Node *node)
{
    const Type *type = node->type;
    if (!access->base)
        return 0;
    take_qualifiers(access, node);
    if (UNLIKELY(node->qualifiers->builtin) && lowering->vulkan_memory_model &&
        is_volatile_builtin(lowering, lower_builtin(lowering, node->qualifiers->builtin, true)))
        access->memory |= QUAL_VOLATILE;
    Marks marks = result_precision(node);
    if (UNLIKELY(node->qualifiers->flags & QUAL_NONUNIFORM))
        marks |= nonuniform_marks(lowering, QUAL_NONUNIFORM);
    Id value = access_read(lowering, access, marks);
    const Type *innermost = type_innermost(type);
    if ((innermost->scalar == SCALAR_BOOL && !type_is_opaque(innermost)) ||
        (type->kind == TYPE_MATRIX && lowering->state->reshapes_matrices))
        return convert_layout(lowering, value, lower_type(lowering, type, TEMPORARY));
    return value;
}

/* What glslang claims for a part that is stored by itself. It forgets where the whole lies, so this may be too much. */
static uint32_t part_alignment(const Lowering *lowering, Id type, uint32_t index)
{
    const Builder *builder = lowering->builder;
    uint32_t offset = noted_offset(lowering, type, opcode_of(builder, type) == SpvOpTypeStruct ? index : 0);
    Id part = part_type(builder, type, index);
    if (offset)
        return offset;
    return contents_of(builder, part) & HOLDS_REFERENCE ? REFERENCE_SIZE : scalar_width(builder, part) / 8;
}

static void store_converted(Lowering *lowering, Access *access, Id value)
{
    Builder *builder = lowering->builder;
    Id type = access_type(lowering, access);
    Id from = type_of(builder, value);
    if (from == type || !is_aggregate(builder, type) || !is_aggregate(builder, from)) {
        access_write(lowering, access, convert_layout(lowering, value, type));
        return;
    }
    Access whole = {.base = access_pointer(lowering, access),
                    .chain_type = type,
                    .memory = access->memory,
                    .alignment = access->alignment,
                    .true_alignment = access->true_alignment};
    if (copies_logically(lowering, from, type) || is_transposed_type(lowering, from) ||
        is_transposed_type(lowering, type)) {
        access_write(lowering, &whole, convert_layout(lowering, value, type));
        return;
    }
    uint32_t count = MIN(part_count(builder, type), part_count(builder, from));
    for (uint32_t at = 0; at < count; at++) {
        Id part = extract_part(builder, value, at);
        Access place = whole;
        access_push_index(lowering, &place, int_constant(builder, at));
        if (place.alignment)
            place.alignment = part_alignment(lowering, type, at) | place.true_alignment;
        store_converted(lowering, &place, part);
    }
}

void access_store(Lowering *lowering, Access *access, const Node *node, Id value)
{
    const Type *type = node->type;
    take_qualifiers(access, node);
    if ((type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && type->scalar != SCALAR_BOOL) {
        access_write(lowering, access, value);
        return;
    }
    Id from = type_of(lowering->builder, value);
    Id to = access_type(lowering, access);
    if (from != to && !copies_logically(lowering, from, to))
        check_piecewise(lowering, type);
    store_converted(lowering, access, value);
}
