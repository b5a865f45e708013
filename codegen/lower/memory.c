/* What memory qualifiers mean for an access, under the Vulkan memory model and without it. */
#include "codegen/lower/lower.h"

Memory memory_of(const Node *node)
{
    Memory memory = node->qualifiers->flags & (QUAL_ANY_MEMORY | QUAL_NONUNIFORM);
    if (node->qualifiers->storage == STORAGE_SHARED)
        memory |= QUAL_WORKGROUP_COHERENT;
    if (memory & (QUAL_ANY_COHERENT | QUAL_VOLATILE))
        memory |= QUAL_NONPRIVATE;
    if (type_innermost(node->type)->kind == TYPE_IMAGE)
        memory |= MEMORY_IMAGE;
    return memory;
}

static SpvScope widest_scope(const Lowering *lowering, Memory memory)
{
    if (memory & (QUAL_VOLATILE | QUAL_COHERENT))
        return lowering->vulkan_memory_model ? SpvScopeQueueFamily : SpvScopeDevice;
    if (memory & QUAL_DEVICE_COHERENT)
        return SpvScopeDevice;
    if (memory & QUAL_QUEUE_FAMILY_COHERENT)
        return SpvScopeQueueFamily;
    if (memory & QUAL_WORKGROUP_COHERENT)
        return SpvScopeWorkgroup;
    if (memory & QUAL_SUBGROUP_COHERENT)
        return SpvScopeSubgroup;
    return memory & QUAL_SHADER_CALL_COHERENT ? SpvScopeShaderCallKHR : SpvScopeMax;
}

SpvScope memory_scope(Lowering *lowering, Memory memory)
{
    SpvScope scope = widest_scope(lowering, memory);
    if (lowering->vulkan_memory_model && scope == SpvScopeDevice)
        require_capability(lowering->builder, SpvCapabilityVulkanMemoryModelDeviceScope);
    return scope;
}

uint32_t memory_access_mask(Lowering *lowering, Memory memory)
{
    uint32_t mask = 0;
    if (!lowering->vulkan_memory_model || (memory & MEMORY_IMAGE))
        return mask;
    if (memory & (QUAL_ANY_COHERENT | QUAL_VOLATILE))
        mask |= SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask;
    if (memory & QUAL_NONPRIVATE)
        mask |= SpvMemoryAccessNonPrivatePointerMask;
    if (memory & QUAL_VOLATILE)
        mask |= SpvMemoryAccessVolatileMask;
    if (memory & QUAL_NONTEMPORAL)
        mask |= SpvMemoryAccessNontemporalMask;
    return mask;
}

uint32_t memory_image_operands(Lowering *lowering, Memory memory)
{
    uint32_t mask = 0;
    if (!lowering->vulkan_memory_model)
        return mask;
    if (memory & (QUAL_ANY_COHERENT | QUAL_VOLATILE))
        mask |= SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask;
    if (memory & QUAL_NONPRIVATE)
        mask |= SpvImageOperandsNonPrivateTexelMask;
    if (memory & QUAL_VOLATILE)
        mask |= SpvImageOperandsVolatileTexelMask;
    if ((memory & QUAL_NONTEMPORAL) && lowering->builder->version >= SPIRV_1_6)
        mask |= SpvImageOperandsNontemporalMask;
    return mask;
}

Marks nonuniform_marks(Lowering *lowering, uint64_t flags)
{
    if (!(flags & QUAL_NONUNIFORM))
        return 0;
    require_extension_before(lowering->builder, "SPV_EXT_descriptor_indexing", SPIRV_1_5);
    require_capability(lowering->builder, SpvCapabilityShaderNonUniform);
    if (lowering_requested(lowering, GL_EXT_descriptor_heap)) {
        /* With this capability every access is taken as non-uniform. */
        require_capability(lowering->builder, SpvCapabilityDescriptorHeapEXT);
        require_extension(lowering->builder, "SPV_EXT_descriptor_heap");
        return 0;
    }
    return MARK_NONUNIFORM;
}
