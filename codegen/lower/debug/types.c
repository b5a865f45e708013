/* Debug information for types. */
#include "codegen/lower/constant.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/type.h"

static const char *spelling(const Lowering *lowering, const Type *type)
{
    return (lowering_is_hlsl(lowering) ? type_hlsl_spelling : type_glsl_spelling)(lowering->builder->arena, type);
}

static Id describe_scalar(Lowering *lowering, Scalar scalar)
{
    Builder *builder = lowering->builder;
    uint32_t encoding = scalar_is_signed(scalar) ? DEBUG_WORD(Signed) : DEBUG_WORD(Unsigned);
    if (!scalar_is_integer(scalar))
        encoding = scalar == SCALAR_BOOL ? DEBUG_WORD(Boolean) : DEBUG_WORD(Float);
    Id operands[4] = {string_id(builder, scalar_name(scalar))};
    operands[1] = uint_constant(builder, scalar_bits(scalar));
    operands[2] = uint_constant(builder, encoding);
    operands[3] = uint_constant(builder, 0);
    return debug_global(lowering, DEBUG_WORD(DebugTypeBasic), operands, COUNT_OF(operands));
}

static Id describe_numeric(Lowering *lowering, const Type *type)
{
    Builder *builder = lowering->builder;
    Id id = describe_scalar(lowering, type->scalar);
    if (type->rows > 1)
        id = debug_global(lowering, DEBUG_WORD(DebugTypeVector), WORDS(id, uint_constant(builder, type->rows)));
    if (type->kind != TYPE_MATRIX)
        return id;
    Id columns = uint_constant(builder, type->columns);
    if (!is_native_matrix(type))
        return debug_global(lowering, DEBUG_WORD(DebugTypeArray), WORDS(id, columns));
    return debug_global(lowering, DEBUG_WORD(DebugTypeMatrix), WORDS(id, columns, bool_constant(builder, true)));
}

/* A struct whose members are on the operand stack from `start` on. A name with "@" stands for an opaque type. */
static Id pop_composite_type(Lowering *lowering, const char *name, bool is_opaque, Location at, uint32_t start)
{
    Builder *builder = lowering->builder;
    DebugPlace place = debug_place(lowering, at);
    Id name_id = string_id(builder, name);
    Id linkage_name = is_opaque ? string_id(builder, arena_format(builder->arena, "@%s", name)) : name_id;
    Id tag = uint_constant(builder, DEBUG_WORD(Structure));
    Id size = is_opaque ? debug_global(lowering, DEBUG_WORD(DebugInfoNone), NULL, 0) : uint_constant(builder, 0);
    Id flags = uint_constant(builder, DEBUG_WORD(FlagIsPublic));
    const Id head[] = {name_id,      tag,          place.source,
                       place.line,   place.column, lowering->state->debug->compilation_unit,
                       linkage_name, size,         flags};
    for (uint32_t index = 0; index < COUNT_OF(head); index++)
        vector_insert(builder->arena, &lowering->state->operands, start + index, head[index]);
    Words operands = pop_operands(lowering, start);
    return debug_global(lowering, DEBUG_WORD(DebugTypeComposite), operands.items, operands.count);
}

static Id describe_opaque(Lowering *lowering, const char *name)
{
    return pop_composite_type(lowering, name, true, NO_LOCATION, operands_mark(lowering));
}

static Id describe_member(Lowering *lowering, const Member *member)
{
    Builder *builder = lowering->builder;
    Id type = debug_type(lowering, member->type);
    Id name = string_id(builder, member->name->text);
    DebugPlace place = debug_place(lowering, member->at);
    Id unknown = uint_constant(builder, 0);
    Id flags = uint_constant(builder, DEBUG_WORD(FlagIsPublic));
    return debug_global(lowering, DEBUG_WORD(DebugTypeMember),
                        WORDS(name, type, place.source, place.line, place.column, unknown, unknown, flags));
}

/* A block that refers to itself is named there as an opaque type, which needs no extension for forward references. */
static Id describe_record(Lowering *lowering, const Record *record)
{
    enum { IN_PROGRESS = 1 }; /* never a type: the first id is the import */
    Debug *debug = lowering->state->debug;
    const char *name = record->name ? record->name->text : "";
    Id id = map_get(&debug->types, map_key(record)).number;
    if (id == IN_PROGRESS || debug->type_depth >= LIMIT_NESTING)
        return describe_opaque(lowering, name);
    if (id)
        return id;
    map_slot(lowering->builder->arena, &debug->types, map_key(record))->number = IN_PROGRESS;
    debug->type_depth++;
    uint32_t start = operands_mark(lowering);
    vector_each (at, &record->members)
        if (member_is_emitted(lowering, &record->members.items[at]))
            push_operand(lowering, describe_member(lowering, &record->members.items[at]));
    debug->type_depth--;
    id = pop_composite_type(lowering, name, false, record->at, start);
    map_slot(lowering->builder->arena, &debug->types, map_key(record))->number = id;
    return id;
}

Id debug_type(Lowering *lowering, const Type *type)
{
    Builder *builder = lowering->builder;
    if (type->kind == TYPE_VOID)
        return void_type(builder);
    if (type_is_numeric(type))
        return describe_numeric(lowering, type);
    if (type_is_record(type))
        return describe_record(lowering, type->record);
    if (type->kind == TYPE_ARRAY) {
        Id element = debug_type(lowering, type->element);
        Id length = lower_extent(lowering, type->extent);
        return debug_global(lowering, DEBUG_WORD(DebugTypeArray), WORDS(element, length));
    }
    if (type->kind != TYPE_REFERENCE || !type->referent->block)
        return describe_opaque(lowering, spelling(lowering, type));
    Id block = debug_type(lowering, type->referent->block);
    Id storage = uint_constant(builder, SpvStorageClassPhysicalStorageBuffer);
    return debug_global(lowering, DEBUG_WORD(DebugTypePointer), WORDS(block, storage, uint_constant(builder, 0)));
}
