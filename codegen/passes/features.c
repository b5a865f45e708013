/* Fits the capabilities and extensions to what is left of a module. A capability that has rows in the table stays only
   if one of them is met; any other stays as it is. Those that depend on which variable a resource turned out to be are
   added if they are missing. */
#include "codegen/ir/types.h"
#include "codegen/passes/passes.h"

typedef enum FeatureKind {
    FEATURE_OPCODE,
    FEATURE_INTEGER, /* by width */
    FEATURE_FLOAT,
    FEATURE_BUILTIN,
    FEATURE_DECORATION,
    FEATURE_EXTENDED,      /* in GLSL.std.450 */
    FEATURE_IMAGE_OPERAND, /* by mask */
    FEATURE_STORAGE,       /* of a pointer type */
    FEATURE_FORMAT,
    FEATURE_SAMPLED_SHAPE, /* an image type that is not for storage, by SHAPE() */
    FEATURE_STORAGE_SHAPE,
    FEATURE_IMPLIED, /* by another capability */
    FEATURE_ITSELF,  /* the code says so by the capability's own number */
} FeatureKind;

/* A capability is needed by anything of the kind that is in the range. */
typedef struct FeatureRow {
    uint16_t capability;
    uint16_t kind;
    uint16_t first;
    uint16_t last;
} FeatureRow;

#define SHAPE(dimension, is_multisampled, is_arrayed) (4 * (dimension) + 2 * (is_multisampled) + (is_arrayed))
#define RANGE(capability, kind, first, last)                                                                           \
    {                                                                                                                  \
        SpvCapability##capability, FEATURE_##kind, first, last                                                         \
    }
#define ONE(capability, kind, value) RANGE(capability, kind, value, value)
#define OPCODES(capability, first, last) RANGE(capability, OPCODE, SpvOp##first, SpvOp##last)
#define DIMENSION(capability, kind, dimension) RANGE(capability, kind, SHAPE(dimension, 0, 0), SHAPE(dimension, 1, 1))
#define ITSELF(capability) ONE(capability, ITSELF, SpvCapability##capability)
#define NARROW(capability, width) ONE(capability, INTEGER, width), ONE(capability, FLOAT, width)

static const FeatureRow feature_rows[] = {
#include "codegen/passes/features.def"
};

/* An extension goes with the last of its capabilities. */
static const struct {
    char name[40];
    uint16_t first;
    uint16_t last;
} extension_rows[] = {
    {"SPV_KHR_16bit_storage", SpvCapabilityStorageBuffer16BitAccess, SpvCapabilityStorageInputOutput16},
    {"SPV_KHR_8bit_storage", SpvCapabilityStorageBuffer8BitAccess, SpvCapabilityStoragePushConstant8},
    {"SPV_EXT_descriptor_indexing", SpvCapabilityShaderNonUniform,
     SpvCapabilityStorageTexelBufferArrayNonUniformIndexing},
    {"SPV_KHR_ray_query", SpvCapabilityRayQueryKHR, SpvCapabilityRayQueryKHR},
    {"SPV_KHR_shader_draw_parameters", SpvCapabilityDrawParameters, SpvCapabilityDrawParameters},
    {"SPV_KHR_multiview", SpvCapabilityMultiView, SpvCapabilityMultiView},
    {"SPV_KHR_shader_clock", SpvCapabilityShaderClockKHR, SpvCapabilityShaderClockKHR},
    {"SPV_EXT_demote_to_helper_invocation", SpvCapabilityDemoteToHelperInvocation,
     SpvCapabilityDemoteToHelperInvocation},
    {"SPV_KHR_fragment_shader_barycentric", SpvCapabilityFragmentBarycentricKHR, SpvCapabilityFragmentBarycentricKHR},
    {"SPV_KHR_fragment_shading_rate", SpvCapabilityFragmentShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
    {"SPV_EXT_shader_image_int64", SpvCapabilityInt64ImageEXT, SpvCapabilityInt64ImageEXT},
    {"SPV_KHR_integer_dot_product", SpvCapabilityDotProductInputAll, SpvCapabilityDotProduct},
    {"SPV_KHR_physical_storage_buffer", SpvCapabilityPhysicalStorageBufferAddresses,
     SpvCapabilityPhysicalStorageBufferAddresses},
};

typedef struct Features {
    Ir *ir;
    Words declared;
    Words implicit; /* those of them that the module does not name */
    Words removed;
    Words added;
    uint32_t doubtful_count;
    const FeatureRow
        *doubtful[COUNT_OF(feature_rows)]; /* the rows of declared capabilities that nothing has needed yet */
    bool traces_rays;
} Features;

static bool has_in_range(const Words *words, uint32_t first, uint32_t last)
{
    vector_each (index, words)
        if (words->items[index] >= first && words->items[index] <= last)
            return true;
    return false;
}

static bool has(const Words *words, uint32_t word)
{
    return has_in_range(words, word, word);
}

static void settle(Features *features, uint32_t capability)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < features->doubtful_count; index++)
        if (features->doubtful[index]->capability != capability)
            features->doubtful[count++] = features->doubtful[index];
    features->doubtful_count = count;
}

static void note(Features *features, FeatureKind kind, uint32_t value)
{
    for (uint32_t index = 0; index < features->doubtful_count;) {
        const FeatureRow *row = features->doubtful[index++];
        if (row->kind == kind && value >= row->first && value <= row->last) {
            settle(features, row->capability);
            index = 0;
        }
    }
}

static void require(Features *features, SpvCapability capability)
{
    note(features, FEATURE_ITSELF, capability);
    if (!has(&features->declared, capability) && !has(&features->added, capability))
        vector_push(features->ir->arena, &features->added, capability);
}

/* The operands of OpTypeImage. */
enum { IMAGE_TEXEL, IMAGE_DIMENSION, IMAGE_ARRAYED = 3, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };
enum { FOR_STORAGE = 2 };

static void note_image_type(Features *features, const IrValue *image)
{
    const uint32_t *operands = image->operands;
    uint32_t shape = SHAPE(operands[IMAGE_DIMENSION], operands[IMAGE_MULTISAMPLED], operands[IMAGE_ARRAYED]);
    note(features, operands[IMAGE_SAMPLED] == FOR_STORAGE ? FEATURE_STORAGE_SHAPE : FEATURE_SAMPLED_SHAPE, shape);
    note(features, FEATURE_FORMAT, operands[IMAGE_FORMAT]);
    if (ir_operand(features->ir, image, IMAGE_TEXEL)->operands[0] == 64)
        note(features, FEATURE_ITSELF, SpvCapabilityInt64ImageEXT);
}

static void note_decorations(Features *features, const IrValue *global)
{
    list_each (const IrNote, item, features->ir->notes[global->origin]) {
        uint32_t opcode = reader_opcode(item->words);
        uint32_t at = opcode == SpvOpMemberDecorate ? 3 : 2;
        if ((opcode != SpvOpDecorate && opcode != SpvOpMemberDecorate) || at >= reader_length(item->words))
            continue;
        if (item->words[at] == SpvDecorationBuiltIn && at + 1 < reader_length(item->words))
            note(features, FEATURE_BUILTIN, item->words[at + 1]);
        else if (opcode == SpvOpDecorate || item->words[at] != SpvDecorationOffset)
            note(features, FEATURE_DECORATION, item->words[at]);
    }
}

static void note_global(Features *features, const IrValue *global)
{
    const Ir *ir = features->ir;
    note(features, FEATURE_OPCODE, global->opcode);
    note_decorations(features, global);
    if (global->opcode == SpvOpTypeInt || global->opcode == SpvOpTypeFloat)
        note(features, global->opcode == SpvOpTypeInt ? FEATURE_INTEGER : FEATURE_FLOAT, global->operands[0]);
    else if (global->opcode == SpvOpTypeImage)
        note_image_type(features, global);
    else if (global->opcode == SpvOpTypePointer || global->opcode == SpvOpTypeUntypedPointerKHR)
        note(features, FEATURE_STORAGE, global->operands[0]);
    else if (global->opcode == SpvOpTypeAccelerationStructureKHR && !features->traces_rays)
        note(features, FEATURE_OPCODE, SpvOpTypeRayQueryKHR);
    else if (global->opcode == SpvOpUntypedVariableKHR ||
             (global->opcode == SpvOpVariable && ir_opcode(ir, ir_pointee(ir, global)) == SpvOpTypeRuntimeArray))
        note(features, FEATURE_ITSELF, SpvCapabilityRuntimeDescriptorArray);
}

static SpvCapability image_indexing(const IrValue *image)
{
    bool is_storage = image->operands[IMAGE_SAMPLED] == FOR_STORAGE;
    if (image->operands[IMAGE_DIMENSION] == SpvDimSubpassData)
        return SpvCapabilityInputAttachmentArrayNonUniformIndexing;
    if (image->operands[IMAGE_DIMENSION] == SpvDimBuffer)
        return is_storage ? SpvCapabilityStorageTexelBufferArrayNonUniformIndexing
                          : SpvCapabilityUniformTexelBufferArrayNonUniformIndexing;
    return is_storage ? SpvCapabilityStorageImageArrayNonUniformIndexing
                      : SpvCapabilitySampledImageArrayNonUniformIndexing;
}

static void note_non_uniform(Features *features, const IrValue *value)
{
    const Ir *ir = features->ir;
    note(features, FEATURE_DECORATION, SpvDecorationNonUniform);
    const IrValue *variable = ir_is_chain(value) ? ir_operand(ir, value, 0) : value;
    if (variable->opcode != SpvOpVariable || !ir_holds_descriptors(variable->operands[0]) ||
        !ir_is_array(ir, ir_pointee(ir, variable)))
        return;
    const IrValue *element = ir_value(ir, ir_part_type(ir, ir_pointee(ir, variable), 0));
    if (element->opcode == SpvOpTypeSampledImage)
        element = ir_operand(ir, element, 0);
    bool is_uniform = variable->operands[0] == SpvStorageClassUniform && !(element->marks & IR_BUFFER_BLOCK);
    if (element->opcode == SpvOpTypeImage)
        require(features, image_indexing(element));
    else if (element->opcode == SpvOpTypeSampler)
        require(features, SpvCapabilitySampledImageArrayNonUniformIndexing);
    else if (element->opcode == SpvOpTypeStruct)
        require(features, is_uniform ? SpvCapabilityUniformBufferArrayNonUniformIndexing
                                     : SpvCapabilityStorageBufferArrayNonUniformIndexing);
}

static void note_image_access(Features *features, const IrValue *value, uint32_t mask_position)
{
    const Ir *ir = features->ir;
    uint32_t mask = mask_position < value->count ? value->operands[mask_position] : 0;
    for (uint32_t bit = 1; bit <= SpvImageOperandsMinLodMask; bit <<= 1)
        if (mask & bit)
            note(features, FEATURE_IMAGE_OPERAND, bit);
    const IrValue *image = ir_value(ir, ir_operand(ir, value, 0)->type);
    if (image->opcode != SpvOpTypeImage || image->operands[IMAGE_FORMAT] != SpvImageFormatUnknown ||
        image->operands[IMAGE_DIMENSION] == SpvDimSubpassData)
        return;
    if (value->opcode == SpvOpImageWrite)
        require(features, SpvCapabilityStorageImageWriteWithoutFormat);
    else if (value->opcode == SpvOpImageRead || value->opcode == SpvOpImageSparseRead)
        require(features, SpvCapabilityStorageImageReadWithoutFormat);
}

/* The flags follow the acceleration structure in each instruction that starts a ray. */
static void note_ray_flags(Features *features, const IrValue *value)
{
    const Ir *ir = features->ir;
    const uint64_t culls = SpvRayFlagsSkipTrianglesKHRMask | SpvRayFlagsSkipAABBsKHRMask;
    for (uint32_t index = 0; index + 1 < value->count; index++) {
        if (!ir_is_id(value->literals, index) || !ir_is_id(value->literals, index + 1) ||
            ir_opcode(ir, ir_operand(ir, value, index)->type) != SpvOpTypeAccelerationStructureKHR)
            continue;
        uint64_t flags;
        if (!ir_splat_of(ir, value->operands[index + 1], &flags) || (flags & culls))
            note(features, FEATURE_ITSELF, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    }
}

/* One that takes an image may have any image operands. */
static void note_extension_instruction(Features *features, const IrValue *value)
{
    const Ir *ir = features->ir;
    note_ray_flags(features, value);
    for (uint32_t index = 0; index < value->count; index++) {
        uint32_t type = ir_is_id(value->literals, index) ? ir_opcode(ir, ir_operand(ir, value, index)->type) : 0;
        if (type != SpvOpTypeImage && type != SpvOpTypeSampledImage)
            continue;
        note(features, FEATURE_IMAGE_OPERAND, SpvImageOperandsOffsetMask);
        note(features, FEATURE_IMAGE_OPERAND, SpvImageOperandsMinLodMask);
    }
}

static void note_instruction(Features *features, const IrValue *value)
{
    const Ir *ir = features->ir;
    uint32_t opcode = value->opcode;
    if (value->marks & IR_NON_UNIFORM)
        note_non_uniform(features, value);
    bool is_common = (opcode >= SpvOpVariable && opcode <= SpvOpSampledImage) ||
                     (opcode >= SpvOpConvertFToU && opcode <= SpvOpBitCount) || opcode == SpvOpPhi;
    if (is_common)
        return;
    note(features, FEATURE_OPCODE, opcode);
    if (ir_image_mask_position(opcode))
        note_image_access(features, value, ir_image_mask_position(opcode));
    else if (opcode == SpvOpExtInst && value->operands[0] == ir->glsl_set)
        note(features, FEATURE_EXTENDED, value->operands[1]);
    else if (opcode > SpvOpCopyLogical)
        note_extension_instruction(features, value);
}

static void put_capability(Ir *ir, uint32_t capability)
{
    const uint32_t words[] = {2U << SpvWordCountShift | SpvOpCapability, capability};
    const uint32_t *kept = arena_duplicate(ir->arena, words, sizeof words);
    vector_push(ir->arena, &ir->preamble, kept);
}

static bool is_unneeded_extension(const Features *features, const uint32_t *words)
{
    const char *name = reader_string(&(Reader){.arena = features->ir->arena}, words, 1);
    for (uint32_t index = 0; index < COUNT_OF(extension_rows); index++) {
        uint32_t first = extension_rows[index].first, last = extension_rows[index].last;
        if (has_in_range(&features->removed, first, last) && strcmp(name, extension_rows[index].name) == 0)
            return !has_in_range(&features->declared, first, last) && !has_in_range(&features->added, first, last);
    }
    return false;
}

static void rewrite_preamble(const Features *features)
{
    Ir *ir = features->ir;
    uint32_t count = 0;
    vector_each (index, &ir->preamble) {
        const uint32_t *words = ir->preamble.items[index];
        uint32_t opcode = reader_opcode(words);
        if ((opcode == SpvOpCapability && has(&features->removed, words[1])) ||
            (opcode == SpvOpExtension && features->removed.count && is_unneeded_extension(features, words)))
            continue;
        if (opcode == SpvOpMemoryModel && has(&features->removed, SpvCapabilityPhysicalStorageBufferAddresses)) {
            uint32_t *logical = arena_duplicate(ir->arena, words, reader_length(words) * sizeof *words);
            logical[1] = SpvAddressingModelLogical;
            words = logical;
        }
        ir->preamble.items[count++] = words;
    }
    ir->preamble.count = count;
    vector_each (index, &features->added)
        put_capability(ir, features->added.items[index]);
}

static bool is_doubtful(const Features *features, uint32_t capability)
{
    for (uint32_t index = 0; index < features->doubtful_count; index++)
        if (features->doubtful[index]->capability == capability)
            return true;
    return false;
}

static void sort_out(Features *features)
{
    uint32_t count = 0;
    bool implies_groups = false;
    vector_each (index, &features->declared) {
        uint32_t capability = features->declared.items[index];
        if (is_doubtful(features, capability))
            continue;
        note(features, FEATURE_IMPLIED, capability);
        implies_groups |=
            capability >= SpvCapabilityGroupNonUniformVote && capability <= SpvCapabilityGroupNonUniformQuad;
    }
    vector_each (index, &features->declared) {
        uint32_t capability = features->declared.items[index];
        if (is_doubtful(features, capability) || (capability == SpvCapabilityGroupNonUniform && implies_groups))
            vector_push(features->ir->arena, &features->removed, capability);
        else
            features->declared.items[count++] = capability;
    }
    features->declared.count = count;
}

static bool is_removable(uint32_t capability)
{
    for (uint32_t index = 0; index < COUNT_OF(feature_rows); index++)
        if (feature_rows[index].capability == capability)
            return true;
    return false;
}

/* The capability that this one declares with it, or SpvCapabilityMax. Where the grammar lists several, they are
   alternatives, and a module names the one that it means. */
static uint32_t implied_by(uint32_t capability)
{
    GrammarNeeds needs = grammar_enumerant_needs(KIND_Capability, capability);
    return needs.capability_count == 1 ? needs.capabilities[0] : SpvCapabilityMax;
}

/* A module may declare a capability only by way of another, which may go. */
static void declare_implicit(Features *features)
{
    vector_each (index, &features->declared) {
        uint32_t capability = features->declared.items[index], implied = implied_by(capability);
        if (implied == SpvCapabilityMax || has(&features->declared, implied) || !is_removable(capability))
            continue;
        vector_push(features->ir->arena, &features->declared, implied);
        vector_push(features->ir->arena, &features->implicit, implied);
    }
}

static bool is_implied(const Features *features, uint32_t capability)
{
    vector_each (index, &features->declared)
        if (implied_by(features->declared.items[index]) == capability)
            return true;
    return false;
}

static void add_orphans(Features *features)
{
    vector_each (index, &features->implicit) {
        uint32_t capability = features->implicit.items[index];
        if (has(&features->declared, capability) && !is_implied(features, capability))
            vector_push(features->ir->arena, &features->added, capability);
    }
}

void pass_fit_features(Ir *ir, const IrValues *globals)
{
    Features features = {ir};
    vector_each (index, &ir->preamble)
        if (reader_opcode(ir->preamble.items[index]) == SpvOpCapability)
            vector_push(ir->arena, &features.declared, ir->preamble.items[index][1]);
    declare_implicit(&features);
    features.traces_rays = has(&features.declared, SpvCapabilityRayTracingKHR);
    for (uint32_t index = 0; index < COUNT_OF(feature_rows); index++)
        if (has(&features.declared, feature_rows[index].capability))
            features.doubtful[features.doubtful_count++] = &feature_rows[index];
    for (uint32_t index = 0; index < globals->count && features.doubtful_count; index++)
        note_global(&features, globals->items[index]);
    vector_each (index, &ir->entries)
        if (ir->entries.items[index].words[1] != SpvExecutionModelFragment)
            note(&features, FEATURE_ITSELF, SpvCapabilityGeometry);
    vector_each (index, &ir->functions)
        ir_each_value(value, ir->functions.items[index]) note_instruction(&features, value);
    sort_out(&features);
    add_orphans(&features);
    rewrite_preamble(&features);
}
