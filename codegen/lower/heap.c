/* Descriptor heaps. Every heap variable of the source is a view of one of two untyped variables: an untyped access
   chain leads to a descriptor, and from a buffer's descriptor an ordinary one goes on into the buffer. */
#include "codegen/lower/heap.h"
#include "codegen/lower/decorations.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

struct HeapAccess {
    const Symbol *symbol;
    Id type;                  /* that the heap is viewed as */
    Id offset;                /* in bytes; 0 for none */
    const Qualifiers *buffer; /* of the buffers that the access leads to */
    Id buffer_type;           /* once it has reached one */
    uint32_t heap_depth;      /* how many of the indices lead to it */
};

/* The heap at a view's offset, where it was last computed. */
typedef struct ShiftedHeap {
    Id offset;
    Id pointer;
    BlockIndex block;
} ShiftedHeap;

bool is_heap_variable(const Qualifiers *qualifiers)
{
    return (qualifiers->flags & QUAL_DESCRIPTOR_HEAP) || storage_is_heap(qualifiers->storage);
}

static Id untyped_pointer(Builder *builder)
{
    return intern_type(builder, SpvOpTypeUntypedPointerKHR, WORDS(SpvStorageClassUniformConstant));
}

Id declare_heap(Lowering *lowering, const Symbol *symbol)
{
    Builder *builder = lowering->builder;
    const Type *type = type_innermost(symbol->type);
    bool of_samplers = symbol->qualifiers->storage == STORAGE_SAMPLER_HEAP ||
                       (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER);
    Id *heap = &lowering->state->heaps[of_samplers];
    if (*heap)
        return *heap;
    require_feature(builder, SpvCapabilityDescriptorHeapEXT, "SPV_EXT_descriptor_heap");
    require_feature(builder, SpvCapabilityUntypedPointersKHR, "SPV_KHR_untyped_pointers");
    Id pointer = untyped_pointer(builder);
    *heap = define_global(builder, new_id(builder), SpvOpUntypedVariableKHR, pointer,
                          WORDS(SpvStorageClassUniformConstant));
    name_id(builder, *heap, of_samplers ? "sampler_heap" : "resource_heap");
    decorate_with(builder, *heap, SpvDecorationBuiltIn,
                  of_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT);
    /* glslang lists the heaps before the other variables. */
    vector_insert(builder->arena, &lowering->state->globals, lowering->state->heaps[!of_samplers] != 0, *heap);
    return *heap;
}

static SpvStorageClass buffer_storage(const Qualifiers *qualifiers)
{
    return qualifiers->storage == STORAGE_BUFFER ? SpvStorageClassStorageBuffer : SpvStorageClassUniform;
}

Id buffer_descriptor_type(Lowering *lowering, const Qualifiers *qualifiers)
{
    return intern_type(lowering->builder, SpvOpTypeBufferEXT, WORDS(buffer_storage(qualifiers)));
}

/* Memory qualifiers need a member to decorate, so an array of images that has any is put in a block. */
static bool is_wrapped(const Symbol *symbol)
{
    return type_innermost(symbol->type)->kind == TYPE_IMAGE && (symbol->qualifiers->flags & QUAL_ANY_MEMORY);
}

static Id wrap_images(Lowering *lowering, const Symbol *symbol, Id array)
{
    Builder *builder = lowering->builder;
    Id offset = uint_constant(builder, 0);
    Id block = new_struct_type(builder, &array, 1, arena_format(builder->arena, "%s_heap", symbol->name->text));
    name_member(builder, block, 0, symbol->name->text);
    decorate(builder, block, SpvDecorationBlock);
    decorate_memory(lowering, (Decorated){block, 0}, symbol->qualifiers->flags);
    append_words(builder, SECTION_DECORATIONS, SpvOpMemberDecorateIdEXT,
                 WORDS(block, 0, SpvDecorationOffsetIdEXT, offset));
    return block;
}

static Id view_type(Lowering *lowering, const Symbol *symbol)
{
    Id type = map_get(&lowering->state->heap_views, symbol->id + 1).number;
    if (type)
        return type;
    TypeSetting setting = {
        .qualifiers = symbol->qualifiers,
        .packing = PACKING_SCALAR,
        .matrix = symbol->qualifiers->matrix,
        .is_last_in_buffer = true,
        .in_heap = true,
    };
    type = lower_type_within(lowering, symbol->type, setting);
    if (is_wrapped(symbol))
        type = wrap_images(lowering, symbol, type);
    map_slot(lowering->builder->arena, &lowering->state->heap_views, symbol->id + 1)->number = type;
    return type;
}

static bool is_buffer_descriptor(const Builder *builder, Id type)
{
    return opcode_of(builder, type) == SpvOpTypeBufferEXT;
}

/* The struct of a buffer that a heap holds. A buffer_type's memory qualifiers go on its pointer alone. */
static Id buffer_struct(Lowering *lowering, const Type *record, const Qualifiers *qualifiers)
{

    return lower_type(lowering, &(Type){.kind = TYPE_BLOCK, .record = record->record}, qualifiers);
}

void heap_follow(Lowering *lowering, const Node *node, Access *access)
{
    Builder *builder = lowering->builder;
    if (access->heap->buffer_type || !is_buffer_descriptor(builder, scalar_type_of(builder, access->chain_type)))
        return;
    HeapAccess *heap = arena_clone(builder->arena, access->heap);
    access->heap = heap;
    if (!heap->buffer || (node->kind == NODE_BINARY && node->operation == OP_INDEX_MEMBER))
        heap->buffer = node->qualifiers;
    if (node->kind == NODE_SYMBOL && node->type->kind == TYPE_ARRAY)
        return;
    Id type = buffer_struct(lowering, type_innermost(node->type), heap->buffer);
    if (node->type->kind == TYPE_ARRAY)
        return;
    access->chain_type = heap->buffer_type = type;
    heap->heap_depth = access->index_count;
}

void heap_start_access(Lowering *lowering, const Node *node, Id variable, Access *access)
{
    HeapAccess *heap = arena_new(lowering->builder->arena, HeapAccess);
    heap->symbol = node->symbol;
    heap->type = view_type(lowering, node->symbol);
    const Node *offset = node->symbol->qualifiers->heap_offset;
    if (offset)
        heap->offset = offset->kind == NODE_CONSTANT ? uint_constant(lowering->builder, offset->values[0].natural)
                                                     : lower_value(lowering, offset);
    *access = (Access){.base = variable, .chain_type = heap->type, .heap = heap};
    if (is_wrapped(node->symbol))
        access_push_index(lowering, access, int_constant(lowering->builder, 0));
    heap_follow(lowering, node, access);
}

static Id shifted_heap(Lowering *lowering, const HeapAccess *heap, Id variable)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    MapValue *slot = map_slot(builder->arena, &state->shifted_heaps, heap->symbol->id + 1);
    if (!slot->pointer)
        slot->pointer = arena_new(builder->arena, ShiftedHeap);
    ShiftedHeap *known = slot->pointer;
    if (known->offset == heap->offset && (known->block == builder->block || known->block == builder->routine->entry))
        return known->pointer;
    Id pointer = emit(builder, SpvOpUntypedAccessChainKHR, untyped_pointer(builder), NULL, 0);
    if (!state->heap_bytes) {
        Id byte = uint_type(builder, 8);
        require_capability(builder, SpvCapabilityInt8);
        state->heap_bytes = define_global(builder, new_id(builder), SpvOpTypeRuntimeArray, 0, &byte, 1);
        decorate_with(builder, state->heap_bytes, SpvDecorationArrayStride, 1);
    }
    extend_instruction(builder, pointer, WORDS(state->heap_bytes, variable, heap->offset));
    *known = (ShiftedHeap){heap->offset, pointer, builder->block};
    return pointer;
}

Id heap_emit_chain(Lowering *lowering, const Access *access, const Id *indices)
{
    Builder *builder = lowering->builder;
    const HeapAccess *heap = access->heap;
    uint32_t depth = heap->buffer_type ? heap->heap_depth : access->index_count;
    Id base = heap->offset ? shifted_heap(lowering, heap, access->base) : access->base;
    Id pointer = emit(builder, SpvOpUntypedAccessChainKHR, untyped_pointer(builder), WORDS(heap->type, base));
    extend_instruction(builder, pointer, indices, depth);
    if (!heap->buffer_type)
        return pointer;
    Id type = pointer_type(builder, buffer_storage(heap->buffer), heap->buffer_type);
    require_narrow_storage(builder, buffer_storage(heap->buffer), heap->symbol, heap->buffer_type);
    pointer = emit(builder, SpvOpBufferPointerEXT, type, &pointer, 1);
    decorate_memory(lowering, (Decorated){pointer, -1}, heap->buffer->flags & (QUAL_READONLY | QUAL_WRITEONLY));
    if (depth == access->index_count)
        return pointer;
    return emit_access_chain(builder, pointer, indices + depth, access->index_count - depth);
}
