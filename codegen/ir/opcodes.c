/* What each opcode may do, and which of its operands are ids. An opcode with no row has unknown effects. */
#include "codegen/ir/ir.h"

enum { ALL = UINT16_MAX };

typedef struct OpcodeRange {
    uint16_t first;
    uint16_t last;
    uint16_t effect;
    uint16_t leading_ids;
} OpcodeRange;

/* In order of opcode. */
static const OpcodeRange opcode_ranges[] = {
    {SpvOpUndef, SpvOpUndef, IR_PURE, 0},
    {SpvOpTypeRuntimeArray, SpvOpTypeStruct, IR_PURE, ALL},
    {SpvOpTypeFunction, SpvOpTypeFunction, IR_PURE, ALL},
    {SpvOpConstantComposite, SpvOpConstantComposite, IR_PURE, ALL},
    {SpvOpFunctionParameter, SpvOpFunctionParameter, IR_ORDERED, 0},
    {SpvOpFunctionCall, SpvOpFunctionCall, IR_EFFECT, ALL},
    {SpvOpVariable, SpvOpVariable, IR_ORDERED, 0},
    {SpvOpImageTexelPointer, SpvOpImageTexelPointer, IR_GUARDED, ALL},
    {SpvOpLoad, SpvOpLoad, IR_PINNED, 1},
    {SpvOpStore, SpvOpCopyMemory, IR_EFFECT, 2},
    {SpvOpAccessChain, SpvOpPtrAccessChain, IR_GUARDED, ALL},
    {SpvOpArrayLength, SpvOpArrayLength, IR_GUARDED, 1},
    {SpvOpVectorExtractDynamic, SpvOpVectorInsertDynamic, IR_GUARDED, ALL},
    {SpvOpVectorShuffle, SpvOpVectorShuffle, IR_PURE, 2},
    {SpvOpCompositeConstruct, SpvOpCompositeConstruct, IR_PURE, ALL},
    {SpvOpCompositeExtract, SpvOpCompositeExtract, IR_PURE, 1},
    {SpvOpCompositeInsert, SpvOpCompositeInsert, IR_PURE, 2},
    {SpvOpCopyObject, SpvOpSampledImage, IR_PURE, ALL},
    {SpvOpImageSampleImplicitLod, SpvOpImageSampleImplicitLod, IR_PINNED, 2},
    {SpvOpImageSampleExplicitLod, SpvOpImageSampleExplicitLod, IR_GUARDED, 2},
    {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefImplicitLod, IR_PINNED, 3},
    {SpvOpImageSampleDrefExplicitLod, SpvOpImageSampleDrefExplicitLod, IR_GUARDED, 3},
    {SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjDrefExplicitLod, IR_PINNED, 2},
    {SpvOpImageFetch, SpvOpImageDrefGather, IR_GUARDED, 2},
    {SpvOpImageRead, SpvOpImageRead, IR_ORDERED, 2},
    {SpvOpImage, SpvOpImage, IR_PURE, ALL},
    {SpvOpImageQuerySizeLod, SpvOpImageQuerySize, IR_GUARDED, ALL},
    {SpvOpImageQueryLod, SpvOpImageQueryLod, IR_PINNED, ALL},
    {SpvOpImageQueryLevels, SpvOpImageQuerySamples, IR_GUARDED, ALL},
    {SpvOpConvertFToU, SpvOpConvertUToPtr, IR_PURE, ALL},
    {SpvOpBitcast, SpvOpFMul, IR_PURE, ALL},
    {SpvOpUDiv, SpvOpSDiv, IR_GUARDED, ALL},
    {SpvOpFDiv, SpvOpFDiv, IR_PURE, ALL},
    {SpvOpUMod, SpvOpSMod, IR_GUARDED, ALL},
    {SpvOpFRem, SpvOpBitCount, IR_PURE, ALL},
    {SpvOpDPdx, SpvOpFwidthCoarse, IR_PINNED, ALL},
    {SpvOpControlBarrier, SpvOpAtomicXor, IR_EFFECT, ALL},
    {SpvOpPhi, SpvOpPhi, IR_ORDERED, ALL},
    {SpvOpReturnValue, SpvOpReturnValue, IR_EFFECT, ALL},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseDrefGather, IR_PINNED, 2},
    {SpvOpImageSparseTexelsResident, SpvOpImageSparseTexelsResident, IR_PURE, ALL},
    {SpvOpImageSparseRead, SpvOpImageSparseRead, IR_ORDERED, 2},
    {SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap, IR_ORDERED, 1},
    {SpvOpCopyLogical, SpvOpCopyLogical, IR_PURE, ALL},
    {SpvOpSubgroupBallotKHR, SpvOpSubgroupFirstInvocationKHR, IR_ORDERED, ALL},
    {SpvOpSubgroupAllKHR, SpvOpSubgroupReadInvocationKHR, IR_ORDERED, ALL},
    {SpvOpConvertUToAccelerationStructureKHR, SpvOpConvertUToAccelerationStructureKHR, IR_GUARDED, ALL},
    {SpvOpSDot, SpvOpSUDotAccSat, IR_PURE, 2},
    {SpvOpRayQueryGetIntersectionTypeKHR, SpvOpRayQueryGetIntersectionTypeKHR, IR_ORDERED, ALL},
    {SpvOpIsHelperInvocationEXT, SpvOpIsHelperInvocationEXT, IR_ORDERED, ALL},
    {SpvOpRayQueryGetRayTMinKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR, IR_ORDERED, ALL},
};

static const OpcodeRange *range_of(uint32_t opcode)
{
    static const OpcodeRange unknown = {.effect = IR_EFFECT};
    uint32_t low = 0;
    for (uint32_t count = COUNT_OF(opcode_ranges); count > 1; count -= count / 2)
        if (opcode_ranges[low + count / 2].first <= opcode)
            low += count / 2;
    const OpcodeRange *range = &opcode_ranges[low];
    return opcode >= range->first && opcode <= range->last ? range : &unknown;
}

IrEffect ir_effect_of(uint32_t opcode)
{
    return range_of(opcode)->effect;
}

uint32_t ir_leading_ids(uint32_t opcode)
{
    return range_of(opcode)->leading_ids;
}

static bool is_interpolation(uint32_t glsl_instruction)
{
    return glsl_instruction >= GLSLstd450InterpolateAtCentroid && glsl_instruction <= GLSLstd450InterpolateAtOffset;
}

IrEffect ir_extended_effect(uint32_t glsl_instruction)
{
    bool stores = glsl_instruction == GLSLstd450Modf || glsl_instruction == GLSLstd450Frexp;
    if (stores || glsl_instruction >= GLSLstd450Count)
        return IR_EFFECT;
    return is_interpolation(glsl_instruction) ? IR_PINNED : IR_PURE;
}

/* A call may, and so may what is not understood. */
bool ir_takes_derivatives(const Ir *ir, const IrValue *value)
{
    if (value->effect == IR_EFFECT)
        return value->opcode == SpvOpFunctionCall || value->opcode > SpvOpCopyLogical;
    bool is_quad_operation =
        value->opcode == SpvOpGroupNonUniformQuadBroadcast || value->opcode == SpvOpGroupNonUniformQuadSwap;
    if (value->effect != IR_PINNED)
        return is_quad_operation;
    return value->opcode != SpvOpLoad && !ir_type_is(ir, value->type, IR_COOPERATIVE);
}

uint32_t ir_image_mask_position(uint32_t opcode)
{
    static const uint8_t positions[] = {2, 2, 3, 3, 2, 2, 3, 3, 2, 3, 3}; /* the samples, the fetch and the gathers */
    if (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageDrefGather)
        return positions[opcode - SpvOpImageSampleImplicitLod];
    if (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather)
        return positions[opcode - SpvOpImageSparseSampleImplicitLod];
    if (opcode == SpvOpImageWrite)
        return 3;
    return opcode == SpvOpImageRead || opcode == SpvOpImageSparseRead ? 2 : 0;
}
