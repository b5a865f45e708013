/* The SPIR-V type of each type of the tree but structs. */
#include "codegen/lower/type.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/inline_spirv.h"

/* References can lead from block to block further than any declaration nests. */
enum { MAX_TYPE_DEPTH = 2 * LIMIT_NESTING };

static Id encoded_float_type(Builder *builder, Scalar scalar)
{
    static const struct {
        uint32_t encoding;
        uint32_t capability;
        char extension[32];
    } rows[SCALAR_COUNT] = {
#define FLOAT_ENCODING(scalar, bits, encoding, capability, extension)                                                  \
    [SCALAR_##scalar] = {SpvFPEncoding##encoding, SpvCapability##capability, extension},
#include "codegen/spirv/float_encodings.def"
#undef FLOAT_ENCODING
    };
    require_feature(builder, rows[scalar].capability, rows[scalar].extension);
    return intern_type(builder, SpvOpTypeFloat, WORDS(scalar_bits(scalar), rows[scalar].encoding));
}

static Id make_scalar_type(Builder *builder, Scalar scalar)
{
    if (scalar == SCALAR_NONE)
        return void_type(builder);
    if (scalar == SCALAR_BOOL)
        return bool_type(builder);
    if (scalar > SCALAR_DOUBLE)
        return encoded_float_type(builder, scalar);
    if (scalar_is_float(scalar))
        return float_type(builder, scalar_bits(scalar));
    return (scalar_is_signed(scalar) ? int_type : uint_type)(builder, scalar_bits(scalar));
}

Id lower_scalar_type(Lowering *lowering, Scalar scalar)
{
    Id *known = &lowering->state->shape_types[scalar][1];
    if (UNLIKELY(!*known))
        *known = make_scalar_type(lowering->builder, scalar);
    return *known;
}

/* A size of 1 gives the scalar. */
static inline Id shape_type(Lowering *lowering, Scalar scalar, uint32_t size)
{
    Id *known = &lowering->state->shape_types[scalar][size];
    if (UNLIKELY(!*known)) {
        Id component = lower_scalar_type(lowering, scalar);
        *known = size == 1 ? component : vector_type(lowering->builder, component, size);
    }
    return *known;
}

/* A bool has no size, so a block holds a uint in its place. */
static Scalar stored_scalar(const Type *type, TypeSetting setting)
{
    return type->scalar == SCALAR_BOOL && setting.packing ? SCALAR_UINT : type->scalar;
}

LayoutRules setting_rules(const Lowering *lowering, TypeSetting setting)
{
    Qualifiers block = {.storage = STORAGE_BUFFER, .packing = setting.packing, .matrix = setting.matrix};
    LayoutRules rules = layout_rules(lowering->settings, &block);
    rules.relaxed = setting.relaxed;
    return rules;
}

uint32_t checked_size(Lowering *lowering, uint64_t size)
{
    if (size > INT32_MAX)
        report_fatal(lowering->context, lowering->builder->at, "", "a block passes the limit of %d bytes", INT32_MAX);
    return size;
}

void note_offset(Lowering *lowering, Id type, uint32_t member, uint32_t offset)
{
    if (lowering->unit->uses_physical_storage || lowering->state->reference_types.count)
        map_slot(lowering->builder->arena, &lowering->state->offsets, (uint64_t)type << 32 | member)->number |= offset;
}

uint32_t noted_offset(const Lowering *lowering, Id type, uint32_t member)
{
    return map_get(&lowering->state->offsets, (uint64_t)type << 32 | member).number;
}

static uint32_t stride_of(Lowering *lowering, const Type *type, TypeSetting setting)
{
    if (!setting.packing)
        return 0;
    return checked_size(lowering, layout_footprint(type, setting_rules(lowering, setting)).stride);
}

bool is_native_matrix(const Type *type)
{
    return scalar_is_float(type->scalar) && type->columns > 1 && type->rows > 1;
}

bool is_transposed_type(const Lowering *lowering, Id type)
{
    return lowering->state->transposed_types.count && map_get(&lowering->state->transposed_types, type).number;
}

static Id lower_matrix_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    if (is_native_matrix(type) && !setting.as_columns) {
        Id column = shape_type(lowering, type->scalar, type->rows);
        return intern_type(builder, SpvOpTypeMatrix, WORDS(column, type->columns));
    }
    lowering->state->reshapes_matrices |= setting.packing != PACKING_NONE;
    if (setting.packing && lowering->settings->hlsl.dxc &&
        layout_lies_as_vector(type, setting_rules(lowering, setting)))
        return shape_type(lowering, stored_scalar(type, setting), type->columns * type->rows);
    bool transposed = setting.packing && setting.matrix == MATRIX_ROW_MAJOR;
    Id part = shape_type(lowering, stored_scalar(type, setting), transposed ? type->columns : type->rows);
    Id length = uint_constant(builder, transposed ? type->rows : type->columns);
    uint32_t stride = stride_of(lowering, type, setting);
    Id array = array_type(builder, part, length, stride);
    note_offset(lowering, array, 0, stride);
    if (transposed)
        map_slot(builder->arena, &lowering->state->transposed_types, array)->number = true;
    return array;
}

static Id lower_array_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;

    Id element = lower_type_within(lowering, type->element, setting);
    if (setting.in_heap && holds_descriptors(lowering, element))
        return descriptor_array_type(lowering, type, element, setting);
    bool of_blocks = type_innermost(type)->kind == TYPE_BLOCK;
    uint32_t stride = of_blocks ? 0 : stride_of(lowering, type, setting);
    if (setting.packing && !of_blocks && !stride && lowering_is_hlsl(lowering))
        report_error(lowering->context, builder->at, "", "a buffer cannot hold an array of empty structs");
    Id array = 0;
    if (type->extent->size || type->extent->specialized) {
        array = array_type(builder, element, lower_extent(lowering, type->extent), stride);
    } else {
        if (!setting.is_last_in_buffer) {
            require_extension_before(builder, "SPV_EXT_descriptor_indexing", SPIRV_1_5);
            require_capability(builder, SpvCapabilityRuntimeDescriptorArray);
        }
        array = define_global(builder, new_id(builder), SpvOpTypeRuntimeArray, 0, &element, 1);
        if (stride)
            decorate_with(builder, array, SpvDecorationArrayStride, stride);
    }
    if (stride)
        note_offset(lowering, array, 0, stride);
    return array;
}

static SpvImageFormat lower_format(Builder *builder, ImageFormat format)
{
    static const struct {
        uint8_t format;
        bool is_extended;
    } formats[FORMAT_COUNT] = {
#define FORMAT(id, name, scalar, components, in_es, spirv, extended) [FORMAT_##id] = {SpvImageFormat##spirv, extended},
#include "ast/formats.def"
#undef FORMAT
    };
    if (formats[format].is_extended)
        require_capability(builder, SpvCapabilityStorageImageExtendedFormats);
    if (format == FORMAT_R64I || format == FORMAT_R64UI)
        require_feature(builder, SpvCapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64");
    return formats[format].format;
}

static SpvDim lower_dimension(Builder *builder, Image image)
{
    static const struct {
        SpvDim dimension;
        SpvCapability sampled;
        SpvCapability storage;
    } dimensions[] = {
        [DIM_NONE] = {SpvDim2D, SpvCapabilityShader, SpvCapabilityShader},
        [DIM_1D] = {SpvDim1D, SpvCapabilitySampled1D, SpvCapabilityImage1D},
        [DIM_2D] = {SpvDim2D, SpvCapabilityShader, SpvCapabilityShader},
        [DIM_3D] = {SpvDim3D, SpvCapabilityShader, SpvCapabilityShader},
        [DIM_CUBE] = {SpvDimCube, SpvCapabilitySampledCubeArray, SpvCapabilityImageCubeArray},
        [DIM_RECT] = {SpvDimRect, SpvCapabilitySampledRect, SpvCapabilityImageRect},
        [DIM_BUFFER] = {SpvDimBuffer, SpvCapabilitySampledBuffer, SpvCapabilityImageBuffer},
    };
    if (image.kind == IMAGE_SUBPASS) {
        require_capability(builder, SpvCapabilityInputAttachment);
        return SpvDimSubpassData;
    }
    if (image.kind == IMAGE_ATTACHMENT)
        return SpvDimTileImageDataEXT;
    bool is_storage = image.kind == IMAGE_STORAGE;
    SpvCapability needed = is_storage ? dimensions[image.dimension].storage : dimensions[image.dimension].sampled;
    if (needed != SpvCapabilityShader && (image.dimension != DIM_CUBE || image.arrayed))
        require_capability(builder, needed);
    if (is_storage && image.multisampled)
        require_capability(builder, SpvCapabilityStorageImageMultisample);
    if (is_storage && image.multisampled && image.arrayed)
        require_capability(builder, SpvCapabilityImageMSArray);
    return dimensions[image.dimension].dimension;
}

static Id lower_image_type(Lowering *lowering, const Type *type, const Qualifiers *qualifiers)
{
    Builder *builder = lowering->builder;
    Image image = type->image;
    if (image.kind == IMAGE_SAMPLER)
        return intern_type(builder, SpvOpTypeSampler, NULL, 0);
    if (type->scalar == SCALAR_FLOAT16 && lowering->settings->target.client == CLIENT_VULKAN &&
        !lowering_is_hlsl(lowering) && !has_capability(builder, SpvCapabilityFloat16ImageAMD))
        report_invalid_module(lowering->context, builder->at, type_glsl_spelling(builder->arena, type),
                              "Vulkan has no images of float16_t");
    if (type->scalar == SCALAR_FLOAT16)
        require_feature(builder, SpvCapabilityFloat16ImageAMD, "SPV_AMD_gpu_shader_half_float_fetch");
    if (type->scalar == SCALAR_INT64 || type->scalar == SCALAR_UINT64)
        require_feature(builder, SpvCapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64");
    if (image.dimension == DIM_RECT && lowering->settings->target.client == CLIENT_VULKAN &&
        !has_capability(builder, SpvCapabilitySampledRect) && !has_capability(builder, SpvCapabilityImageRect))
        report_invalid_module(lowering->context, builder->at, type_glsl_spelling(builder->arena, type),
                              "Vulkan has no rectangle images");
    Id texel = lower_scalar_type(lowering, type->scalar);
    SpvDim dimension = lower_dimension(builder, image);
    SpvImageFormat format = lower_format(builder, qualifiers->format);
    uint32_t sampled = image.kind == IMAGE_TEXTURE || image.kind == IMAGE_COMBINED ? 1 : 2;
    Id id = intern_type(builder, SpvOpTypeImage,
                        WORDS(texel, dimension, image.shadow, image.arrayed, image.multisampled, sampled, format));
    /* SPIR-V 1.6 forbids a sampled image of a buffer. */
    if (image.kind != IMAGE_COMBINED || (image.dimension == DIM_BUFFER && builder->version >= SPIRV_1_6))
        return id;
    return intern_type(builder, SpvOpTypeSampledImage, &id, 1);
}

static Packing explicit_packing(const Type *type, const Qualifiers *qualifiers)
{
    Storage storage = qualifiers->storage;
    if (type_innermost(type)->kind != TYPE_BLOCK)
        return PACKING_NONE;
    if (storage != STORAGE_UNIFORM && storage != STORAGE_BUFFER && storage != STORAGE_SHARED &&
        !(qualifiers->flags & QUAL_PER_TASK))
        return PACKING_NONE;
    return qualifiers->packing == PACKING_SHARED || qualifiers->packing == PACKING_PACKED ? PACKING_NONE
                                                                                          : qualifiers->packing;
}

static TypeSetting outermost_setting(const Lowering *lowering, const Type *type, const Qualifiers *qualifiers)
{
    TypeSetting setting = {
        .qualifiers = qualifiers,
        .packing = explicit_packing(type, qualifiers),
        .matrix = qualifiers->matrix,
    };
    if (setting.packing)
        setting.relaxed = layout_rules(lowering->settings, qualifiers).relaxed;
    return setting;
}

typedef struct ReferenceType {
    Id pointer;
    bool is_followed;
    Map struct_types; /* in glslang, a referent shares no struct with anything else */
} ReferenceType;

bool is_referent_followed(const Lowering *lowering, const Referent *referent)
{
    const ReferenceType *reference = map_get(&lowering->state->reference_types, map_key(referent)).constant;
    return reference && reference->is_followed;
}

void require_physical_storage(Builder *builder)
{
    builder->addressing = SpvAddressingModelPhysicalStorageBuffer64;
    require_extension_before(builder, "SPV_KHR_physical_storage_buffer", SPIRV_1_5);
    require_capability(builder, SpvCapabilityPhysicalStorageBufferAddresses);
}

static Id lower_reference_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    const Referent *referent = type->referent;
    if (lowering_is_hlsl(lowering))
        require_physical_storage(builder);
    MapValue *slot = map_slot(builder->arena, &lowering->state->reference_types, map_key(referent));
    if (!slot->pointer)
        slot->pointer = arena_clone(builder->arena, &(ReferenceType){.pointer = forward_pointer_type(builder)});
    ReferenceType *reference = slot->pointer;
    if (setting.defers_referent || reference->is_followed)
        return reference->pointer;
    reference->is_followed = true;
    setting = outermost_setting(lowering, referent->block, referent->qualifiers);
    setting.struct_types = &reference->struct_types;
    complete_pointer_type(builder, reference->pointer, lower_type_within(lowering, referent->block, setting));
    return reference->pointer;
}

static Id lower_ray_type(Lowering *lowering, TypeKind kind)
{
    Builder *builder = lowering->builder;
    if (kind == TYPE_HIT_OBJECT_NV) {
        require_feature(builder, SpvCapabilityShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder");
        return intern_type(builder, SpvOpTypeHitObjectNV, NULL, 0);
    }
    if (kind == TYPE_HIT_OBJECT_EXT) {
        require_feature(builder, SpvCapabilityShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder");
        return intern_type(builder, SpvOpTypeHitObjectEXT, NULL, 0);
    }
    bool only_queried =
        !stage_is(lowering->entry->stage, IN_RAY_STAGES) &&
        (lowering_requested(lowering, GL_EXT_ray_query) || !lowering_requested(lowering, GL_NV_displacement_micromap));
    if (kind == TYPE_RAY_QUERY || only_queried)
        require_feature(builder, SpvCapabilityRayQueryKHR, "SPV_KHR_ray_query");
    return intern_type(builder, kind == TYPE_RAY_QUERY ? SpvOpTypeRayQueryKHR : SpvOpTypeAccelerationStructureKHR, NULL,
                       0);
}

static void push_parameters(Lowering *lowering, const Type *type, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end && at < type->parameters->values.count; at++)
        push_operand(lowering, lower_extent(lowering, &type->parameters->values.items[at]));
}

static void require_cooperative_component(Builder *builder, Scalar scalar, bool is_matrix)
{
    if (scalar == SCALAR_FLOAT16)
        require_capability(builder, SpvCapabilityFloat16);
    if (scalar == SCALAR_INT8 || scalar == SCALAR_UINT8)
        require_capability(builder, SpvCapabilityInt8);
    if (is_matrix && scalar == SCALAR_BFLOAT16)
        require_capability(builder, SpvCapabilityBFloat16CooperativeMatrixKHR);
    if (is_matrix && (scalar == SCALAR_FLOAT_E5M2 || scalar == SCALAR_FLOAT_E4M3))
        require_capability(builder, SpvCapabilityFloat8CooperativeMatrixEXT);
}

/* Pushes the operands of a type that has parameters, and gives its opcode. */
static SpvOp push_parameterized(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    uint32_t count = type->parameters->values.count;
    if (type->element)
        push_operand(lowering, lower_type(lowering, type->element, TEMPORARY));
    else if (type->kind != TYPE_TENSOR_LAYOUT && type->kind != TYPE_TENSOR_VIEW)
        push_operand(lowering, lower_scalar_type(lowering, stored_scalar(type, setting)));
    switch (type->kind) {
    case TYPE_COOPERATIVE_MATRIX:
        require_feature(builder, SpvCapabilityCooperativeMatrixKHR, "SPV_KHR_cooperative_matrix");
        require_cooperative_component(builder, type->scalar, true);
        push_parameters(lowering, type, 0, count);
        return SpvOpTypeCooperativeMatrixKHR;
    case TYPE_COOPERATIVE_MATRIX_NV:
        require_feature(builder, SpvCapabilityCooperativeMatrixNV, "SPV_NV_cooperative_matrix");
        require_cooperative_component(builder, type->scalar, true);
        push_parameters(lowering, type, count - 3, count);
        return SpvOpTypeCooperativeMatrixNV;
    case TYPE_COOPERATIVE_VECTOR:
        require_feature(builder, SpvCapabilityCooperativeVectorNV, "SPV_NV_cooperative_vector");
        require_cooperative_component(builder, type->scalar, false);
        push_parameters(lowering, type, 0, 1);
        return SpvOpTypeCooperativeVectorNV;
    case TYPE_TENSOR:
        require_feature(builder, SpvCapabilityTensorsARM, "SPV_ARM_tensors");
        require_cooperative_component(builder, type->scalar, false);
        push_parameters(lowering, type, 0, 1);
        return SpvOpTypeTensorARM;
    case TYPE_TENSOR_LAYOUT:
        require_feature(builder, SpvCapabilityTensorAddressingNV, "SPV_NV_tensor_addressing");
        push_parameters(lowering, type, 0, 2);
        return SpvOpTypeTensorLayoutNV;
    default: {
        const Extent *values = type->parameters->values.items;
        require_feature(builder, SpvCapabilityTensorAddressingNV, "SPV_NV_tensor_addressing");
        push_parameters(lowering, type, 0, 1);
        push_operand(lowering, values[1].specialized ? lower_extent(lowering, &values[1])
                                                     : bool_constant(builder, values[1].size));
        push_parameters(lowering, type, 2, 2 + values[0].size);
        return SpvOpTypeTensorViewNV;
    }
    }
}

static Id lower_long_vector_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    const Extent *size = &type->parameters->values.items[0];
    Id component = lower_scalar_type(lowering, stored_scalar(type, setting));
    if (size->specialized || size->size < 2 || size->size > MAX_COMPONENTS)
        require_feature(builder, SpvCapabilityLongVectorEXT, "SPV_EXT_long_vector");
    require_cooperative_component(builder, type->scalar, false);
    if (!size->specialized)
        return vector_type(builder, component, size->size);
    if (setting.packing)
        report_invalid_module(lowering->context, builder->at, "vector",
                              "one whose size is a specialization constant has no layout in a block");
    Id length = lower_extent(lowering, size);
    return intern_type(builder, SpvOpTypeCooperativeVectorNV, WORDS(component, length));
}

static Id lower_compound_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    switch (type->kind) {
    case TYPE_ARRAY:
        return lower_array_type(lowering, type, setting);
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return lower_struct_type(lowering, type, setting);
    case TYPE_REFERENCE:
        return lower_reference_type(lowering, type, setting);
    case TYPE_LONG_VECTOR:
        return lower_long_vector_type(lowering, type, setting);
    case TYPE_SPIRV:
        return lower_inline_type(lowering, type->parameters);
    default: {
        uint32_t start = operands_mark(lowering);
        SpvOp opcode = push_parameterized(lowering, type, setting);
        Words operands = pop_operands(lowering, start);
        return intern_type(lowering->builder, opcode, operands.items, operands.count);
    }
    }
}

Id lower_type_within(Lowering *lowering, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
        return shape_type(lowering, stored_scalar(type, setting), type->rows);
    case TYPE_MATRIX:
        return lower_matrix_type(lowering, type, setting);
    case TYPE_IMAGE:
        return lower_image_type(lowering, type, setting.qualifiers);
    case TYPE_ATOMIC_COUNTER:
        require_capability(builder, SpvCapabilityAtomicStorage);
        return uint_type(builder, 32);
    case TYPE_ACCELERATION_STRUCTURE:
    case TYPE_RAY_QUERY:
    case TYPE_HIT_OBJECT_NV:
    case TYPE_HIT_OBJECT_EXT:
        return lower_ray_type(lowering, type->kind);
    case TYPE_ERROR:
    case TYPE_VOID:
    case TYPE_STRING:
    case TYPE_FUNCTION:
        return void_type(builder);
    default:
        break;
    }
    if (++lowering->state->type_depth > MAX_TYPE_DEPTH)
        report_fatal(lowering->context, builder->at, "", "types nest deeper than the limit of %d", MAX_TYPE_DEPTH);
    Id id = lower_compound_type(lowering, type, setting);
    lowering->state->type_depth--;
    return id;
}

Id lower_type(Lowering *lowering, const Type *type, const Qualifiers *qualifiers)
{
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR)
        return shape_type(lowering, type->scalar, type->rows);
    return lower_type_within(lowering, type, outermost_setting(lowering, type, qualifiers));
}

Id lower_node_type(Lowering *lowering, const Node *node)
{
    return lower_type(lowering, node->type, node->qualifiers);
}
