/* Indexing, member selection, swizzles and length(). */
#include "codegen/lower/access.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

enum { DEFAULT_REFERENCE_ALIGNMENT = 16 };

static uint32_t constant_index(const Node *node)
{
    return (uint32_t)node->values[0].natural;
}

static inline void take_memory(Access *access, const Node *container)
{
    if (container->qualifiers->flags || container->qualifiers->storage == STORAGE_SHARED ||
        container->type->kind == TYPE_ARRAY)
        access->memory |= memory_of(container) & ~QUAL_NONUNIFORM;
}

/* Goes from a reference to the block that it points at. */
static const Type *dereference(Lowering *lowering, const Node *node, Access *access)
{
    if (node->type->kind != TYPE_REFERENCE)
        return node->type;
    const Qualifiers *block = node->type->referent->qualifiers;
    *access = access_of_pointer(access_load(lowering, access, node));
    access->alignment = access->true_alignment =
        layout_has(block, LAYOUT_REFERENCE_ALIGN) ? block->layout[LAYOUT_REFERENCE_ALIGN] : DEFAULT_REFERENCE_ALIGNMENT;
    return node->type->referent->block;
}

/* SPIR-V takes an index as signed. #pragma promote_uint32_indices asks that a uint keep its whole range. */
static bool is_promoted(const Lowering *lowering, Scalar index)
{
    return index == SCALAR_UINT && lowering->unit->dialect.pragmas[PRAGMA_PROMOTE_INDICES];
}

static Id index_constant(Lowering *lowering, uint64_t value, Scalar scalar)
{
    Builder *builder = lowering->builder;
    bool is_wide = value > INT32_MAX || scalar_bits(scalar) == 64 || is_promoted(lowering, scalar);
    return is_wide ? scalar_constant(builder, int_type(builder, 64), value) : int_constant(builder, (int32_t)value);
}

static void select_member(Lowering *lowering, const Node *node, Access *access)
{
    const Type *record = dereference(lowering, node->left, access);
    uint32_t index = constant_index(node->right);
    take_memory(access, node->left);
    access_push_index(
        lowering, access,
        index_constant(lowering, emitted_member_index(lowering, record, index), node->right->type->scalar));
    BuiltIn builtin = record->record->members.items[index].qualifiers->builtin;
    if (builtin)
        lower_builtin_member_use(lowering, builtin);
}

/* glslang declares the vector's type here, whether or not an instruction comes to need it. */
static void enter_vector(Lowering *lowering, const Node *vector, Access *access)
{
    lower_node_type(lowering, vector);
    take_memory(access, vector);

    if (access->alignment)
        access->alignment |= scalar_bits(vector->type->scalar) / 8;
}

static void select_components(Lowering *lowering, const Node *node, Access *access)
{
    uint8_t components[MAX_COMPONENTS];
    uint32_t count = 1;
    if (node->operation == OP_VECTOR_SWIZZLE) {
        count = MIN(node->right->list.count, MAX_COMPONENTS);
        for (uint32_t at = 0; at < count; at++)
            components[at] = constant_index(node->right->list.items[at]);
    } else {
        components[0] = constant_index(node->right);
    }
    enter_vector(lowering, node->left, access);
    if (node->left->type->kind == TYPE_LONG_VECTOR || node->left->type->rows > 1) {
        access_push_swizzle(lowering, access, components, count);
    } else if (count > 1) {
        Id scalar = access_load(lowering, access, node->left);
        access_set_value(access, emit_smear(lowering->builder, 0, scalar, lower_node_type(lowering, node)));
    }
}

static void require_image_indexing(Builder *builder, Image image, bool is_nonuniform)
{
    SpvCapability dynamic = SpvCapabilityMax;
    SpvCapability nonuniform = SpvCapabilitySampledImageArrayNonUniformIndexing;
    if (image.kind == IMAGE_SUBPASS) {
        dynamic = SpvCapabilityInputAttachmentArrayDynamicIndexing;
        nonuniform = SpvCapabilityInputAttachmentArrayNonUniformIndexing;
    } else if (image.dimension == DIM_BUFFER && image.kind == IMAGE_STORAGE) {
        dynamic = SpvCapabilityStorageTexelBufferArrayDynamicIndexing;
        nonuniform = SpvCapabilityStorageTexelBufferArrayNonUniformIndexing;
    } else if (image.dimension == DIM_BUFFER) {
        dynamic = SpvCapabilityUniformTexelBufferArrayDynamicIndexing;
        nonuniform = SpvCapabilityUniformTexelBufferArrayNonUniformIndexing;
    } else if (image.kind == IMAGE_STORAGE) {
        nonuniform = SpvCapabilityStorageImageArrayNonUniformIndexing;
    }
    if (is_nonuniform ? image.kind == IMAGE_SAMPLER : dynamic == SpvCapabilityMax)
        return;
    require_extension_before(builder, "SPV_EXT_descriptor_indexing", SPIRV_1_5);
    require_capability(builder, is_nonuniform ? nonuniform : dynamic);
}

static void require_descriptor_indexing(Builder *builder, const Node *array, bool is_nonuniform)
{
    const Type *type = type_innermost(array->type);
    Storage storage = array->qualifiers->storage;
    if (type->kind == TYPE_IMAGE)
        require_image_indexing(builder, type->image, is_nonuniform);
    else if (type->kind == TYPE_BLOCK && is_nonuniform && storage == STORAGE_BUFFER)
        require_capability(builder, SpvCapabilityStorageBufferArrayNonUniformIndexing);
    else if (type->kind == TYPE_BLOCK && is_nonuniform && storage == STORAGE_UNIFORM)
        require_capability(builder, SpvCapabilityUniformBufferArrayNonUniformIndexing);
}

static void select_element(Lowering *lowering, const Node *container, Access *access, Id index)
{
    take_memory(access, container);
    /* The only column of a matrix that lies in its block as a vector. */
    if (container->type->kind == TYPE_MATRIX && container->type->columns == 1 &&
        opcode_of(lowering->builder, access_chain_type(lowering, access)) != SpvOpTypeArray)
        return;
    if (container->type->kind == TYPE_MATRIX && is_transposed_type(lowering, access_chain_type(lowering, access)))
        access->transposed_column = index;
    else
        access_push_index(lowering, access, index);
}

static void select_dynamically(Lowering *lowering, const Node *node, Access *access)
{
    Builder *builder = lowering->builder;
    const Type *container = node->left->type;
    bool is_nonuniform = node->right->qualifiers->flags & QUAL_NONUNIFORM;
    Id index = lower_value(lowering, node->right);
    Scalar scalar = node->right->type->scalar;
    if (scalar == SCALAR_UINT8 || scalar == SCALAR_UINT16)
        index = emit(builder, SpvOpUConvert, uint_type(builder, 32), &index, 1);
    if (is_promoted(lowering, scalar) && container->kind != TYPE_VECTOR) {
        int_type(builder, 64); /* glslang declares this too */
        index = emit(builder, SpvOpUConvert, uint_type(builder, 64), &index, 1);
    }
    if (container->kind == TYPE_ARRAY)
        require_descriptor_indexing(builder, node->left, is_nonuniform);
    if (is_nonuniform)
        access->memory |= QUAL_NONUNIFORM;
    if (container->kind == TYPE_VECTOR || container->kind == TYPE_SCALAR) {
        enter_vector(lowering, node->left, access);
        if (container->rows > 1)
            access_push_component(access, index);
        return;
    }
    select_element(lowering, node->left, access, index);
}

static Id direct_index(Lowering *lowering, const Node *index)
{
    return index_constant(lowering, index->values[0].natural, index->type->scalar);
}

void lower_access_step(Lowering *lowering, const Node *node, Access *access)
{
    TypeKind container = node->left->type->kind;
    if (node->operation == OP_INDEX_MEMBER)
        select_member(lowering, node, access);
    else if (node->operation == OP_INDEX_INDIRECT ||
             (node->operation == OP_INDEX_DIRECT && node->right->kind != NODE_CONSTANT))
        select_dynamically(lowering, node, access);
    else if (node->left->operation == OP_TEXTURE_QUERY_LOD && container == TYPE_SCALAR)
        /* glslang types the two levels of CalculateLevelOfDetail as a scalar. */
        select_element(lowering, node->left, access, direct_index(lowering, node->right));
    else if (node->operation == OP_VECTOR_SWIZZLE || container == TYPE_VECTOR || container == TYPE_SCALAR)
        select_components(lowering, node, access);
    else if (type_is_record(node->left->type))
        select_member(lowering, node, access);
    else
        select_element(lowering, node->left, access, direct_index(lowering, node->right));
}

static Id cooperative_length(Lowering *lowering, const Node *operand)
{
    Builder *builder = lowering->builder;
    Id type = lower_node_type(lowering, operand);
    TypeKind kind = operand->type->kind;
    if (opcode_of(builder, type) == SpvOpTypeVector)
        return int_constant(builder, part_count(builder, type));
    if (kind == TYPE_LONG_VECTOR)
        return definition_of(builder, type)[3];
    if (kind == TYPE_COOPERATIVE_VECTOR)
        return lower_extent(lowering, &operand->type->parameters->values.items[0]);
    builder->specializing |= kind == TYPE_COOPERATIVE_MATRIX_NV; /* until lower_access returns */
    SpvOp opcode = kind == TYPE_COOPERATIVE_MATRIX ? SpvOpCooperativeMatrixLengthKHR : SpvOpCooperativeMatrixLengthNV;
    return emit(builder, opcode, uint_type(builder, 32), &type, 1);
}

static Id runtime_length(Lowering *lowering, const Node *operand, uint32_t bits)
{
    Builder *builder = lowering->builder;
    if (!node_is_access(operand) || operand->right->kind != NODE_CONSTANT) {
        report_error(lowering->context, operand->at, "length", "the array's size is not known");
        return uint_constant(builder, 0);
    }
    Access block;
    lower_access(lowering, operand->left, &block);
    const Type *record = dereference(lowering, operand->left, &block);
    Id pointer = access_pointer(lowering, &block);
    uint32_t member = emitted_member_index(lowering, record, constant_index(operand->right));
    return emit(builder, SpvOpArrayLength, uint_type(builder, bits), WORDS(pointer, member));
}

Id lower_array_length(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    const Node *operand = node->kind == NODE_UNARY ? node->operand : node->list.items[0];
    uint32_t bits = scalar_bits(node->type->scalar);
    Id length = type_is_cooperative(operand->type) ? cooperative_length(lowering, operand)
                                                   : runtime_length(lowering, operand, bits);
    /* glslang leaves an HLSL length unsigned, whatever the node says, and lets the next instruction take it so. */
    if (!scalar_is_signed(node->type->scalar) || lowering_is_hlsl(lowering))
        return length;
    Id type = int_type(builder, bits);
    if (builder->specializing)
        return emit(builder, SpvOpIAdd, type, WORDS(length, int_constant(builder, 0)));
    return emit(builder, SpvOpBitcast, type, &length, 1);
}
