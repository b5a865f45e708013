/* The builder's types and constants, and the questions that are asked of them. */
#include "codegen/spirv/blocks.h"

enum { MAX_STRUCT_MEMBERS = 16383 };

/* The types that are asked for so often that they are kept outside the hash set. */
typedef enum CommonType { COMMON_BOOL, COMMON_INT, COMMON_UINT, COMMON_FLOAT } CommonType;

static uint32_t hash_instruction(uint32_t opcode, Id type, const uint32_t *operands, uint32_t count)
{
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = ((uint64_t)type << 16 | opcode) * multiplier;
    for (uint32_t at = 0; at < count; at++)
        hash = ((hash << 27 | hash >> 37) ^ operands[at]) * multiplier;
    return hash >> 32;
}

/* What follows the result id. */
static const uint32_t *operands_of(const Builder *builder, Id id, uint32_t *count)
{
    const uint32_t *words = definition_of(builder, id);
    uint32_t skipped = type_of(builder, id) ? 3 : 2;
    *count = (words[0] >> SpvWordCountShift) - skipped;
    return words + skipped;
}

static inline bool is_instruction(const Builder *builder, Id id, SpvOp opcode, Id type, const uint32_t *operands,
                                  uint32_t count)
{
    if (type_of(builder, id) != type || opcode_of(builder, id) != opcode)
        return false;
    uint32_t own_count = 0;
    const uint32_t *own = operands_of(builder, id, &own_count);
    if (own_count != count)
        return false;
    for (uint32_t at = 0; at < count; at++)
        if (own[at] != operands[at])
            return false;
    return true;
}

static inline Id *find_slot(const Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    uint32_t mask = builder->interned.count - 1;
    uint32_t at = hash_instruction(opcode, type, operands, count) & mask;
    Id *slots = builder->interned.items;
    while (slots[at] && !is_instruction(builder, slots[at], opcode, type, operands, count))
        at = (at + 1) & mask;
    return &slots[at];
}

static void grow_interned(Builder *builder)
{
    Words old = builder->interned;
    builder->interned.count = old.count ? old.count * 4 : 128;
    builder->interned.items = arena_array(builder->arena, Id, builder->interned.count);
    vector_each (at, &old) {
        Id id = old.items[at];
        if (!id)
            continue;
        uint32_t count = 0;
        const uint32_t *operands = operands_of(builder, id, &count);
        *find_slot(builder, opcode_of(builder, id), type_of(builder, id), operands, count) = id;
    }
}

Id intern_global(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    if (UNLIKELY(builder->interned_count * 2 >= builder->interned.count))
        grow_interned(builder);
    Id *slot = find_slot(builder, opcode, type, operands, count);
    if (!*slot) {
        *slot = define_global(builder, new_id(builder), opcode, type, operands, count);
        builder->interned_count++;
    }
    return *slot;
}

Id intern_type(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    return intern_global(builder, opcode, 0, operands, count);
}

static Contents contents_of_number(SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    uint32_t width = operands[0];
    bool is_integer = opcode == SpvOpTypeInt, has_encoding = count > 1;
    if (width == 8)
        return is_integer ? HOLDS_INT8 : HOLDS_OTHER_8_BITS;
    if (width != 16)
        return 0;
    if (is_integer)
        return HOLDS_INT16;
    return has_encoding ? HOLDS_OTHER_16_BITS : HOLDS_FLOAT16;
}

Contents contents_of_new_type(Builder *builder, Id type)
{
    SpvOp opcode = opcode_of(builder, type);
    uint32_t count = 0;
    const uint32_t *operands = operands_of(builder, type, &count);
    Contents contents = 0;
    switch (opcode) {
    case SpvOpTypeBool:
        return HOLDS_BOOL;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        contents = contents_of_number(opcode, operands, count);
        builder->has_narrow_types |= contents != 0;
        return contents;
    case SpvOpTypePointer:
        return operands[0] == SpvStorageClassPhysicalStorageBuffer ? HOLDS_REFERENCE : 0;
    case SpvOpTypeArray:
        contents = is_spec_constant(builder, operands[1]) ? HOLDS_ARRAY_OF_SPECIALIZED_LENGTH : 0;
        return contents | contents_of(builder, operands[0]);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeRuntimeArray:
        return contents_of(builder, operands[0]);
    case SpvOpTypeStruct:
        for (uint32_t at = 0; at < count; at++)
            contents |= contents_of(builder, operands[at]);
        return contents;
    default:
        return 0;
    }
}

void require_arithmetic(Builder *builder, Contents contents)
{
    if (contents & HOLDS_INT8)
        require_capability(builder, SpvCapabilityInt8);
    if (contents & HOLDS_INT16)
        require_capability(builder, SpvCapabilityInt16);
    if (contents & HOLDS_FLOAT16)
        require_capability(builder, SpvCapabilityFloat16);
}

static inline Id common_type(Builder *builder, CommonType which, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    if (UNLIKELY(!builder->common_types[which]))
        builder->common_types[which] = intern_type(builder, opcode, operands, count);
    return builder->common_types[which];
}

Id void_type(Builder *builder)
{
    return intern_type(builder, SpvOpTypeVoid, NULL, 0);
}

Id bool_type(Builder *builder)
{
    return common_type(builder, COMMON_BOOL, SpvOpTypeBool, NULL, 0);
}

static inline Id integer_type(Builder *builder, uint32_t bits, bool is_signed)
{
    if (bits == 32)
        return common_type(builder, is_signed ? COMMON_INT : COMMON_UINT, SpvOpTypeInt, WORDS(32, is_signed));
    if (bits == 64)
        require_capability(builder, SpvCapabilityInt64);
    return intern_type(builder, SpvOpTypeInt, WORDS(bits, is_signed));
}

Id int_type(Builder *builder, uint32_t bits)
{
    return integer_type(builder, bits, true);
}

Id uint_type(Builder *builder, uint32_t bits)
{
    return integer_type(builder, bits, false);
}

Id float_type(Builder *builder, uint32_t bits)
{
    if (bits == 32)
        return common_type(builder, COMMON_FLOAT, SpvOpTypeFloat, WORDS(32));
    if (bits == 64)
        require_capability(builder, SpvCapabilityFloat64);
    return intern_type(builder, SpvOpTypeFloat, &bits, 1);
}

Id vector_type(Builder *builder, Id component, uint32_t size)
{
    return intern_type(builder, SpvOpTypeVector, WORDS(component, size));
}

Id array_type(Builder *builder, Id element, Id length, uint32_t stride)
{
    if (!stride)
        return intern_type(builder, SpvOpTypeArray, WORDS(element, length));
    Id type = define_global(builder, new_id(builder), SpvOpTypeArray, 0, WORDS(element, length));
    decorate_with(builder, type, SpvDecorationArrayStride, stride);
    return type;
}

Id with_component_type(Builder *builder, Id type, Id component)
{
    if (is_scalar_type(builder, type))
        return component;
    uint32_t operands[5];
    uint32_t count = 0;
    const uint32_t *own = operands_of(builder, type, &count);
    count = MIN(count, COUNT_OF(operands));
    memcpy(operands, own, count * sizeof *own);
    operands[0] = component;
    return intern_type(builder, opcode_of(builder, type), operands, count);
}

Id pointer_type(Builder *builder, SpvStorageClass storage, Id pointee)
{
    Id *recent = &builder->recent_pointers[(pointee * 5 + storage) % COUNT_OF(builder->recent_pointers)];
    if (!*recent || definition_of(builder, *recent)[2] != storage || definition_of(builder, *recent)[3] != pointee)
        *recent = intern_type(builder, SpvOpTypePointer, WORDS(storage, pointee));
    return *recent;
}

Id forward_pointer_type(Builder *builder)
{
    Id type = new_id(builder);
    define_global(builder, type, SpvOpTypeForwardPointer, 0, WORDS(SpvStorageClassPhysicalStorageBuffer));
    builder->ids.items[type].contents = HOLDS_REFERENCE;
    return type;
}

void complete_pointer_type(Builder *builder, Id type, Id pointee)
{
    const uint32_t operands[] = {SpvStorageClassPhysicalStorageBuffer, pointee};

    define_global(builder, type, SpvOpTypePointer, 0, operands, 2);
    if (builder->interned_count * 2 >= builder->interned.count)
        grow_interned(builder);
    *find_slot(builder, SpvOpTypePointer, 0, operands, 2) = type;
    builder->interned_count++;
}

static uint64_t pair_key(Id first, Id second)
{
    return (uint64_t)first << 32 | second;
}

Id new_struct_type(Builder *builder, const Id *members, uint32_t count, const char *name)
{
    if (count > MAX_STRUCT_MEMBERS)
        builder_refuse(builder, "members in a struct", MAX_STRUCT_MEMBERS);
    Id type = define_global(builder, new_id(builder), SpvOpTypeStruct, 0, members, count);
    name_id(builder, type, name);
    return type;
}

void offer_result_struct(Builder *builder, Id type)
{
    if (part_count(builder, type) != 2)
        return;
    uint64_t key = pair_key(part_type(builder, type, 0), part_type(builder, type, 1));
    MapValue *slot = map_slot(builder->arena, &builder->result_structs, key);
    if (!slot->number)
        slot->number = type;
}

Id result_struct_type(Builder *builder, Id first, Id second)
{
    Id type = map_get(&builder->result_structs, pair_key(first, second)).number;
    if (!type) {
        type = new_struct_type(builder, WORDS(first, second), "ResType");
        offer_result_struct(builder, type);
    }
    return type;
}

Id bool_constant(Builder *builder, bool value)
{
    return intern_global(builder, value ? SpvOpConstantTrue : SpvOpConstantFalse, bool_type(builder), NULL, 0);
}

Id int_constant(Builder *builder, int32_t value)
{
    return intern_global(builder, SpvOpConstant, int_type(builder, 32), WORDS((uint32_t)value));
}

Id uint_constant(Builder *builder, uint32_t value)
{
    return intern_global(builder, SpvOpConstant, uint_type(builder, 32), &value, 1);
}

Id float_constant(Builder *builder, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return intern_global(builder, SpvOpConstant, float_type(builder, 32), &bits, 1);
}

/* A narrow value fills its word with its sign, or with zeros. Returns how many words it takes. */
static uint32_t encode_literal(const Builder *builder, Id type, uint64_t bits, uint32_t words[2])
{
    uint32_t width = definition_of(builder, type)[2];
    if (width < 32) {
        bits &= BIT(width) - 1;
        if (is_signed_type(builder, type) && bits >> (width - 1))
            bits |= ~(BIT(width) - 1);
    }
    words[0] = (uint32_t)bits;
    words[1] = bits >> 32;
    return width > 32 ? 2 : 1;
}

Id scalar_constant(Builder *builder, Id type, uint64_t bits)
{
    if (opcode_of(builder, type) == SpvOpTypeBool)
        return bool_constant(builder, bits != 0);
    uint32_t words[2];
    uint32_t count = encode_literal(builder, type, bits, words);
    return intern_global(builder, SpvOpConstant, type, words, count);
}

Id spec_scalar_constant(Builder *builder, Id type, uint64_t bits)
{
    Id id = new_id(builder);
    if (opcode_of(builder, type) == SpvOpTypeBool)
        return define_global(builder, id, bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, type, NULL, 0);
    uint32_t words[2];
    uint32_t count = encode_literal(builder, type, bits, words);
    return define_global(builder, id, SpvOpSpecConstant, type, words, count);
}

bool replicates_parts(Builder *builder, Id type, const Id *parts, uint32_t count)
{
    if (!count || (!builder->replicates && !is_long_vector_type(builder, type)))
        return false;
    if (!builder->replicates && !has_capability(builder, SpvCapabilityCooperativeVectorNV) &&
        !is_spec_constant(builder, definition_of(builder, type)[3]))
        return false;
    for (uint32_t at = 1; at < count; at++)
        if (parts[at] != parts[0])
            return false;
    require_capability(builder, SpvCapabilityReplicatedCompositesEXT);
    require_extension(builder, "SPV_EXT_replicated_composites");
    return true;
}

Id composite_constant(Builder *builder, Id type, const Id *parts, uint32_t count)
{
    if (replicates_parts(builder, type, parts, count))
        return intern_global(builder, SpvOpConstantCompositeReplicateEXT, type, parts, 1);
    return intern_global(builder, SpvOpConstantComposite, type, parts, count);
}

Id spec_composite_constant(Builder *builder, Id type, const Id *parts, uint32_t count)
{
    if (replicates_parts(builder, type, parts, count))
        return define_global(builder, new_id(builder), SpvOpSpecConstantCompositeReplicateEXT, type, parts, 1);
    return define_global(builder, new_id(builder), SpvOpSpecConstantComposite, type, parts, count);
}

Id null_constant(Builder *builder, Id type)
{
    return intern_global(builder, SpvOpConstantNull, type, NULL, 0);
}

bool is_spec_constant(const Builder *builder, Id id)
{
    SpvOp opcode = opcode_of(builder, id);
    return (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstantOp) ||
           opcode == SpvOpSpecConstantCompositeReplicateEXT;
}

bool is_constant(const Builder *builder, Id id)
{
    SpvOp opcode = opcode_of(builder, id);
    return (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull) ||
           opcode == SpvOpConstantCompositeReplicateEXT || is_spec_constant(builder, id);
}

Id indexed_type(const Builder *builder, Id type, Id index)
{
    return part_type(builder, type, opcode_of(builder, type) == SpvOpTypeStruct ? constant_word(builder, index) : 0);
}

uint32_t part_count(const Builder *builder, Id type)
{
    const uint32_t *words = definition_of(builder, type);
    SpvOp opcode = words[0] & SpvOpCodeMask;
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix)
        return words[3];
    if (opcode == SpvOpTypeStruct)
        return (words[0] >> SpvWordCountShift) - 2;
    if (opcode != SpvOpTypeArray && opcode != SpvOpTypeCooperativeVectorNV)
        return 1;
    return opcode_of(builder, words[3]) == SpvOpSpecConstantOp ? 1 : constant_word(builder, words[3]);
}

bool is_cooperative_matrix_type(const Builder *builder, Id type)
{
    SpvOp opcode = opcode_of(builder, type);
    return opcode == SpvOpTypeCooperativeMatrixKHR || opcode == SpvOpTypeCooperativeMatrixNV;
}

Id innermost_type_of(const Builder *builder, Id type)
{
    while (opcode_of(builder, type) == SpvOpTypeArray || opcode_of(builder, type) == SpvOpTypeRuntimeArray)
        type = part_type(builder, type, 0);
    return type;
}

Id scalar_type_of(const Builder *builder, Id type)
{
    for (;;) {
        SpvOp opcode = opcode_of(builder, type);
        if (opcode != SpvOpTypeVector && opcode != SpvOpTypeMatrix && opcode != SpvOpTypeArray &&
            opcode != SpvOpTypeRuntimeArray && opcode != SpvOpTypePointer && !is_long_vector_type(builder, type) &&
            !is_cooperative_matrix_type(builder, type))
            return type;
        type = part_type(builder, type, 0);
    }
}

uint32_t scalar_width(const Builder *builder, Id type)
{
    Id scalar = scalar_type_of(builder, type);
    SpvOp opcode = opcode_of(builder, scalar);
    return opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat ? definition_of(builder, scalar)[2] : 0;
}

bool is_signed_type(const Builder *builder, Id type)
{
    Id scalar = scalar_type_of(builder, type);
    return opcode_of(builder, scalar) == SpvOpTypeInt && definition_of(builder, scalar)[3];
}
