/* Constants and specialization constants. */
#include "codegen/lower/constant.h"
#include "codegen/lower/variable.h"

/* A constant with at least this many scalars is remembered, so that each use of it does not cost its size. */
enum { LARGE_CONSTANT = 32 };

Id lower_scalar_constant(Lowering *lowering, Constant value)
{
    return scalar_constant(lowering->builder, lower_scalar_type(lowering, value.scalar), constant_bits(value));
}

Id smeared_constant(Lowering *lowering, Id type, Id scalar)
{
    Builder *builder = lowering->builder;
    if (is_scalar_type(builder, type))
        return scalar;
    bool was_specializing = builder->specializing;
    builder->specializing = true;
    Id constant = emit_smear(builder, 0, scalar, type);
    builder->specializing = was_specializing;
    return constant;
}

static Id next_scalar(Lowering *lowering, Scalar scalar, const Constant **next)
{
    Constant value = *(*next)++;
    return lower_scalar_constant(lowering, value.scalar == scalar ? value : constant_convert(value, scalar));
}

/* Moves `next` past the values that it takes. */
static Id build_constant(Lowering *lowering, const Type *type, const Qualifiers *qualifiers, const Constant **next)
{
    Builder *builder = lowering->builder;
    if (type->kind == TYPE_STRING)
        return string_id(builder, (*next)++->string);
    if ((type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && type->rows == 1)
        return next_scalar(lowering, type->scalar, next);
    Id id = lower_type(lowering, type, qualifiers);
    if (type->kind == TYPE_REFERENCE) {
        Id address = scalar_constant(builder, uint_type(builder, 64), (*next)++->natural);
        return emit(builder, SpvOpBitcast, id, &address, 1);
    }
    uint32_t start = operands_mark(lowering);
    if (type_is_cooperative(type)) {
        uint32_t count = MAX(type_scalar_count(type), 1);
        for (uint32_t at = 0; at < count; at++)
            push_operand(lowering, next_scalar(lowering, type->scalar, next));
    } else {
        uint32_t count = type_part_count(type);
        for (uint32_t at = 0; at < count; at++)
            push_operand(lowering, build_constant(lowering, type_part(type, at), TEMPORARY, next));
    }
    Words parts = pop_operands(lowering, start);
    return composite_constant(builder, id, parts.items, parts.count);
}

Id lower_constant(Lowering *lowering, const Type *type, const Constant *values)
{
    if (type_is_numeric(type) || type_scalar_count(type) < LARGE_CONSTANT)
        return build_constant(lowering, type, TEMPORARY, &values);
    uint64_t key = map_key(values);
    Id id = map_get(&lowering->state->constant_ids, key).number;
    if (!id || type_of(lowering->builder, id) != lower_type(lowering, type, TEMPORARY)) {
        id = build_constant(lowering, type, TEMPORARY, &values);
        map_slot(lowering->builder->arena, &lowering->state->constant_ids, key)->number = id;
    }
    return id;
}

Id lower_workgroup_dimension(Lowering *lowering, uint32_t axis)
{
    Builder *builder = lowering->builder;
    const Modes *modes = &lowering->entry->modes;
    _Static_assert(MODE_LOCAL_SIZE_Z == MODE_LOCAL_SIZE_X + 2 && MODE_LOCAL_SIZE_Z_ID == MODE_LOCAL_SIZE_X_ID + 2,
                   "the axis is added to these");
    assert(axis < 3);
    uint32_t size = mode_has(modes, MODE_LOCAL_SIZE_X + axis) ? modes->values[MODE_LOCAL_SIZE_X + axis] : 1;
    if (modes->specialized_sizes[axis])
        return lower_value(lowering, modes->specialized_sizes[axis]);
    if (!mode_has(modes, MODE_LOCAL_SIZE_X_ID + axis))
        return uint_constant(builder, size);
    Id id = spec_scalar_constant(builder, uint_type(builder, 32), size);
    decorate_with(builder, id, SpvDecorationSpecId, modes->values[MODE_LOCAL_SIZE_X_ID + axis]);
    return id;
}

Id lower_workgroup_size(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    Id sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        sizes[axis] = lower_workgroup_dimension(lowering, axis);
    return spec_composite_constant(builder, vector_type(builder, uint_type(builder, 32), 3), sizes, 3);
}

/* A specialization constant expression, such as `const int c = b + 1;`, which recursively declares its operands. Where
   a chain of them is too deep for the stack, the earlier ones are declared first, in source order. */
static Id lower_derived(Lowering *lowering, const Symbol *symbol)
{
    LoweringState *state = lowering->state;
    const Nodes *objects = &lowering->unit->objects->list;
    while (state->depth > LIMIT_NESTING && state->objects_passed < objects->count) {
        const Node *object = objects->items[state->objects_passed];
        if (object->kind == NODE_SYMBOL && object->symbol->id >= symbol->id)
            break;
        state->objects_passed++;
        if (object->kind == NODE_SYMBOL && (object->qualifiers->flags & QUAL_SPEC_CONSTANT))
            lower_symbol(lowering, object->symbol);
    }
    state->depth++; /* counts the stack frames between here and lower_access */
    Id id = lower_value(lowering, symbol->specialized);
    state->depth--;
    return id;
}

Id lower_constant_symbol(Lowering *lowering, const Symbol *symbol)
{
    Builder *builder = lowering->builder;
    const Type *type = symbol->type;
    if (!(symbol->qualifiers->flags & QUAL_SPEC_CONSTANT))
        return symbol->value ? lower_constant(lowering, type, symbol->value) : 0;
    if (symbol->qualifiers->builtin == BUILTIN_WORK_GROUP_SIZE)
        return lower_workgroup_size(lowering);
    Id id = 0;
    if (symbol->specialized) {
        id = lower_derived(lowering, symbol);
    } else if (symbol->value && type_is_numeric(type) && type->rows * type->columns == 1) {
        uint64_t bits = constant_bits(constant_convert(symbol->value[0], type->scalar));
        id = spec_scalar_constant(builder, lower_scalar_type(lowering, type->scalar), bits);
    } else if (symbol->value) {
        id = lower_constant(lowering, type, symbol->value);
    } else {
        return 0;
    }
    require_arithmetic(builder, contents_of(builder, type_of(builder, id)));
    name_id(builder, id, symbol->name->text);
    return id;
}

Id lower_extent(Lowering *lowering, const Extent *extent)
{
    Builder *builder = lowering->builder;
    if (!extent->specialized)
        return uint_constant(builder, extent->size);
    bool was_specializing = builder->specializing;
    builder->specializing = true;
    Id id = lower_value(lowering, extent->specialized);
    builder->specializing = was_specializing;
    return id;
}

void push_literal(Lowering *lowering, const Node *node)
{
    const Constant *value = NULL;
    if (node->kind == NODE_CONSTANT)
        value = node->values;
    else if (node->kind == NODE_SYMBOL)
        value = node->symbol->value;
    if (!value) {
        report_error(lowering->context, node->at, "", "a literal operand must be a constant");
    } else if (node->type->kind == TYPE_STRING) {
        words_append_string(lowering->builder->arena, &lowering->state->operands, value->string, strlen(value->string));
    } else {
        uint64_t bits = constant_bits(*value);
        push_operand(lowering, (uint32_t)bits);
        if (scalar_bits(value->scalar) == 64)
            push_operand(lowering, bits >> 32);
    }
}
