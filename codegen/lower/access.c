/* Access chains: gathers indices and swizzles, and emits the loads and stores that they end in. */
#include "codegen/lower/access.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

Id access_chain_type(const Lowering *lowering, const Access *access)
{
    if (access->chain_type)
        return access->chain_type;
    Id type = type_of(lowering->builder, access->base);
    return access->is_value ? type : part_type(lowering->builder, type, 0);
}

Id access_type(Lowering *lowering, const Access *access)
{
    Builder *builder = lowering->builder;
    Id type = access_chain_type(lowering, access);
    if (access->transposed_column) {
        Id scalar = scalar_type_of(builder, type);
        uint32_t size = access->swizzle_count ? access->swizzle_count : part_count(builder, type);
        return size == 1 || access->component ? scalar : vector_type(builder, scalar, size);
    }
    if (access->swizzle_count > 1)
        type = vector_type(builder, part_type(builder, type, 0), access->swizzle_count);
    return access->swizzle_count == 1 || access->component ? part_type(builder, type, 0) : type;
}

void access_push_index(Lowering *lowering, Access *access, Id index)
{
    Builder *builder = lowering->builder;
    Id type = access_chain_type(lowering, access);
    uint32_t member = opcode_of(builder, type) == SpvOpTypeStruct ? constant_word(builder, index) : 0;
    if (access->alignment) {
        uint32_t offset = noted_offset(lowering, type, member);
        bool is_known_element =
            opcode_of(builder, type) != SpvOpTypeStruct && opcode_of(builder, index) == SpvOpConstant;
        access->alignment |= offset;
        access->true_alignment |= is_known_element ? offset * constant_word(builder, index) : offset;
    }
    access->chain_type = part_type(builder, type, member);
    vector_push(builder->arena, &lowering->indices, (IndexLink){index, access->last_index});
    access->last_index = lowering->indices.count - 1;
    access->index_count++;
    access->pointer = 0;
}

void access_push_swizzle(Lowering *lowering, Access *access, const uint8_t *components, uint32_t count)
{
    assert(count <= MAX_COMPONENTS);
    uint8_t composed[MAX_COMPONENTS] = {0};
    bool is_identity = count >= part_count(lowering->builder, access_chain_type(lowering, access));
    for (uint32_t at = 0; at < count; at++) {
        composed[at] = access->swizzle_count ? access->swizzle[components[at]] : components[at];
        is_identity &= composed[at] == at;
    }
    memcpy(access->swizzle, composed, sizeof composed);
    access->swizzle_count = is_identity ? 0 : count;
}

void access_push_component(Access *access, Id component)
{
    if (access->swizzle_count != 1)
        access->component = component;
}

bool access_has_pointer(const Access *access)
{
    bool is_one_component = access->swizzle_count == 1 || access->component;
    return !access->is_value && (is_one_component || (!access->swizzle_count && !access->transposed_column));
}

/* Turns a swizzle of one component into an index: `v.z` becomes `v[2]`. */
static void index_single_component(Lowering *lowering, Access *access)
{
    if (access->swizzle_count != 1)
        return;
    access->swizzle_count = 0;
    access_push_index(lowering, access, uint_constant(lowering->builder, access->swizzle[0]));
}

/* The component of the unswizzled vector that a dynamic index into a swizzle selects. */
static Id unswizzle_component(Lowering *lowering, Access *access)
{
    Builder *builder = lowering->builder;
    Id component = access->component;
    uint32_t count = access->swizzle_count;
    access->component = access->swizzle_count = 0;
    if (!count)
        return component;
    Id parts[MAX_COMPONENTS];
    for (uint32_t at = 0; at < count; at++)
        parts[at] = uint_constant(builder, access->swizzle[at]);
    Id map = composite_constant(builder, vector_type(builder, uint_type(builder, 32), count), parts, count);
    return emit(builder, SpvOpVectorExtractDynamic, uint_type(builder, 32), WORDS(map, component));
}

/* The indices in order, after `room_before` free words. They last until the next push on the operand stack. */
static Words gather_indices(Lowering *lowering, const Access *access, uint32_t room_before)
{
    Words *stack = &lowering->state->operands;
    uint32_t count = room_before + access->index_count;
    vector_reserve(lowering->builder->arena, stack, count);
    uint32_t *words = stack->items + stack->count;
    uint32_t at = count;
    for (uint32_t link = access->last_index; link; link = lowering->indices.items[link].previous)
        words[--at] = lowering->indices.items[link].index;
    assert(at == room_before);
    return (Words){.items = words, .count = count};
}

/* Emits the OpAccessChain, once, and gives the pointer. */
static Id collapse(Lowering *lowering, Access *access)
{
    if (access->component)
        access_push_index(lowering, access, unswizzle_component(lowering, access));
    if (!access->index_count && !access->heap)
        return access->base;
    if (!access->pointer) {
        Words indices = gather_indices(lowering, access, 0);
        access->pointer = access->heap
                              ? heap_emit_chain(lowering, access, indices.items)
                              : emit_access_chain(lowering->builder, access->base, indices.items, indices.count);
    }
    return access->pointer;
}

/* A value can be indexed dynamically, or pointed at, only once it is in a variable. */
static void spill(Lowering *lowering, Access *access)
{
    Builder *builder = lowering->builder;
    assert(access->is_value);
    Id value = access->base;
    bool initializes = builder->version >= SPIRV_1_4 && is_constant(builder, value);
    access->base = lower_temporary(lowering, 0, type_of(builder, value), "indexable", initializes ? value : 0);
    access->is_value = false;
    if (initializes)
        decorate(builder, access->base, SpvDecorationNonWritable);
    else
        emit_store(builder, access->base, value);
}

/* One component of a vector, or of a column whose matrix is stored by rows. */
static Access component_access(Lowering *lowering, const Access *access, Id component)
{
    Access part = *access;
    part.swizzle_count = part.component = part.transposed_column = 0;
    access_push_index(lowering, &part, component);
    if (access->transposed_column && !is_scalar_type(lowering->builder, part.chain_type))
        access_push_index(lowering, &part, access->transposed_column);
    return part;
}

Id access_pointer(Lowering *lowering, Access *access)
{
    if (UNLIKELY(access->transposed_column) && access_has_pointer(access)) {
        Id component = access->component ? unswizzle_component(lowering, access)
                                         : uint_constant(lowering->builder, access->swizzle[0]);
        *access = component_access(lowering, access, component);
    }
    if (access->is_value)
        spill(lowering, access);
    index_single_component(lowering, access);
    Id pointer = collapse(lowering, access);
    return mark(lowering->builder, pointer, nonuniform_marks(lowering, access->memory));
}

static inline bool takes_memory_operands(const Lowering *lowering, const Access *access)
{
    return lowering->vulkan_memory_model || access->alignment;
}

/* In bytes. */
static uint32_t widest_scalar_size(const Builder *builder, Id type)
{
    type = innermost_type_of(builder, type);
    if (opcode_of(builder, type) == SpvOpTypePointer || opcode_of(builder, type) == SpvOpTypeForwardPointer)
        return sizeof(uint64_t);
    if (opcode_of(builder, type) != SpvOpTypeStruct)
        return scalar_width(builder, type) / 8;
    uint32_t widest = 0;
    for (uint32_t at = 0; at < part_count(builder, type); at++) {
        uint32_t size = widest_scalar_size(builder, part_type(builder, type, at));
        widest = MAX(widest, size);
    }
    return widest;
}

/* Writes the memory operands of a load or a store but for the scope, and returns how many words they take. */
static uint32_t memory_operands(Lowering *lowering, const Access *access, Id pointer, uint32_t unwanted,
                                uint32_t operands[2])
{
    SpvStorageClass storage = storage_class_of(lowering->builder, pointer);
    bool is_physical = storage == SpvStorageClassPhysicalStorageBuffer;
    uint32_t mask = memory_access_mask(lowering, access->memory) & ~unwanted;
    memory_scope(lowering, access->memory);
    if (!is_physical && storage != SpvStorageClassUniform && storage != SpvStorageClassWorkgroup &&
        storage != SpvStorageClassStorageBuffer)
        mask &= SpvMemoryAccessVolatileMask | SpvMemoryAccessNontemporalMask;
    operands[0] = mask | (is_physical ? SpvMemoryAccessAlignedMask : 0);
    operands[1] = access->alignment & -access->alignment;
    /* Vulkan takes every scalar to be aligned to its size, whatever the reference claims. */
    if (is_physical && operands[1] < sizeof(uint64_t))
        operands[1] = MAX(operands[1], widest_scalar_size(lowering->builder, access_chain_type(lowering, access)));
    return is_physical ? 2 : mask != 0;
}

static Id load_pointer(Lowering *lowering, const Access *access, Id pointer)
{
    Builder *builder = lowering->builder;
    if (!takes_memory_operands(lowering, access))
        return emit(builder, SpvOpLoad, access_chain_type(lowering, access), &pointer, 1);
    uint32_t operands[3] = {pointer};
    uint32_t count =
        1 + memory_operands(lowering, access, pointer, SpvMemoryAccessMakePointerAvailableMask, operands + 1);
    Id id = emit(builder, SpvOpLoad, access_chain_type(lowering, access), operands, count);
    if (operands[1] & SpvMemoryAccessMakePointerVisibleMask)
        extend_instruction(builder, id, WORDS(uint_constant(builder, memory_scope(lowering, access->memory))));
    return id;
}

static void store_pointer(Lowering *lowering, const Access *access, Id pointer, Id value)
{
    uint32_t operands[5] = {pointer, value};
    uint32_t count = 2;
    if (takes_memory_operands(lowering, access))
        count += memory_operands(lowering, access, pointer, SpvMemoryAccessMakePointerVisibleMask, operands + 2);
    if (operands[2] & SpvMemoryAccessMakePointerAvailableMask)
        operands[count++] = uint_constant(lowering->builder, memory_scope(lowering, access->memory));
    emit_effect(lowering->builder, SpvOpStore, operands, count);
}

static uint32_t selected_count(const Lowering *lowering, const Access *access)
{
    return access->swizzle_count ? access->swizzle_count
                                 : part_count(lowering->builder, access_chain_type(lowering, access));
}

static Access selected_component(Lowering *lowering, const Access *access, uint32_t index)
{
    uint32_t component = access->swizzle_count ? access->swizzle[index] : index;
    return component_access(lowering, access, uint_constant(lowering->builder, component));
}

static NOINLINE Id read_transposed(Lowering *lowering, Access *access, Marks marks)
{
    if (access->component) {
        *access = component_access(lowering, access, unswizzle_component(lowering, access));
        return access_read(lowering, access, marks);
    }
    Id parts[MAX_COMPONENTS] = {0};
    uint32_t count = selected_count(lowering, access);
    for (uint32_t at = 0; at < count; at++) {
        Access part = selected_component(lowering, access, at);
        parts[at] = access_read(lowering, &part, marks);
    }
    return count == 1 ? parts[0] : emit_composite(lowering->builder, access_type(lowering, access), parts, count);
}

/* Whether OpCompositeExtract can take the indices. Sema has not checked one that is constant only here, such as the
   value of an assignment. */
static bool are_literal_indices(const Builder *builder, Id type, const Id *indices, uint32_t count)
{
    for (const Id *index = indices; index < indices + count; index++) {
        if (opcode_of(builder, *index) != SpvOpConstant)
            return false;
        SpvOp opcode = opcode_of(builder, type);
        bool is_sized = opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix ||
                        (opcode == SpvOpTypeArray && !is_spec_constant(builder, definition_of(builder, type)[3]));
        if (is_sized && constant_word(builder, *index) >= part_count(builder, type))
            return false;
        type = indexed_type(builder, type, *index);
    }
    return true;
}

static Id read_indexed_value(Lowering *lowering, Access *access, Marks marks)
{
    Builder *builder = lowering->builder;
    Words operands = gather_indices(lowering, access, 1);
    operands.items[0] = access->base;
    if (are_literal_indices(builder, type_of(builder, access->base), operands.items + 1, operands.count - 1)) {
        for (uint32_t at = 1; at < operands.count; at++)
            operands.items[at] = constant_word(builder, operands.items[at]);
        return mark(builder, emit(builder, SpvOpCompositeExtract, access->chain_type, operands.items, operands.count),
                    marks);
    }
    Id container = type_of(builder, access->base);
    if (is_long_vector_type(builder, container) || opcode_of(builder, container) == SpvOpTypeVector)
        return emit(builder, SpvOpVectorExtractDynamic, access->chain_type, operands.items, 2);
    spill(lowering, access);
    return mark(builder, emit_load(builder, collapse(lowering, access)), marks);
}

Id access_read(Lowering *lowering, Access *access, Marks marks)
{
    Builder *builder = lowering->builder;
    if (UNLIKELY(access->transposed_column))
        return read_transposed(lowering, access, marks);
    Id type = access->swizzle_count > 1 || access->component ? access_type(lowering, access) : 0;
    Id id = access->base;
    index_single_component(lowering, access);
    if (!access->is_value) {
        Id pointer = collapse(lowering, access);
        if (UNLIKELY(access->memory & QUAL_NONUNIFORM))
            mark(builder, pointer, nonuniform_marks(lowering, access->memory));
        id = mark(builder, load_pointer(lowering, access, pointer), marks);
    } else if (access->index_count) {
        id = read_indexed_value(lowering, access, marks & MARK_RELAXED);
    }
    if (access->swizzle_count) {
        Id swizzled = vector_type(builder, scalar_type_of(builder, type), access->swizzle_count);
        id = emit_swizzle(builder, marks & MARK_RELAXED, swizzled, id, access->swizzle, access->swizzle_count);
    }
    if (access->component)
        id = emit(builder, SpvOpVectorExtractDynamic, type, WORDS(id, access->component));
    return access->swizzle_count || access->component ? mark(builder, id, marks) : id;
}

/* Loading the whole vector to change a part of it would race with other invocations' stores to the rest. */
static NOINLINE void write_components(Lowering *lowering, const Access *access, Id value)
{
    Builder *builder = lowering->builder;
    uint32_t count = selected_count(lowering, access);
    for (uint32_t at = 0; at < count; at++) {
        Access part = selected_component(lowering, access, at);
        Id pointer = access_pointer(lowering, &part);
        store_pointer(lowering, &part, pointer, count == 1 ? value : extract_part(builder, value, at));
    }
}

/* Whether a swizzle can be stored by loading the vector and storing it whole. A mesh shader cannot load its outputs. */
static bool can_shuffle(const Lowering *lowering, const Access *access)
{
    const Builder *builder = lowering->builder;
    return access->swizzle_count == part_count(builder, access_chain_type(lowering, access)) &&
           (storage_class_of(builder, access->base) != SpvStorageClassOutput ||
            !has_capability(builder, SpvCapabilityMeshShadingEXT));
}

void access_write(Lowering *lowering, Access *access, Id value)
{
    Builder *builder = lowering->builder;
    if (UNLIKELY(access->transposed_column) && access->component)
        *access = component_access(lowering, access, unswizzle_component(lowering, access));
    if (access->transposed_column ||
        (access->swizzle_count > 1 && !access->component && !can_shuffle(lowering, access))) {
        write_components(lowering, access, value);
        return;
    }
    Id pointer = access_pointer(lowering, access);
    if (access->swizzle_count) {
        uint32_t operands[2 + MAX_COMPONENTS] = {load_pointer(lowering, access, pointer), value, 0, 1, 2, 3};
        for (uint32_t at = 0; at < access->swizzle_count; at++)
            operands[2 + access->swizzle[at]] = access->swizzle_count + at;
        value = emit(builder, SpvOpVectorShuffle, type_of(builder, operands[0]), operands, 2 + access->swizzle_count);
    }
    store_pointer(lowering, access, pointer, value);
}
