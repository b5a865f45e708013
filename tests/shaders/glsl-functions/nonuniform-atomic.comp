// Vulkan asks for the decoration on the pointer that an atomic takes.
// args: -V --target-env vulkan1.2
// has: (?s)OpDecorate (%\d+) NonUniform.*OpAtomicIAdd %uint \1\s
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Bin { uint count; } bins[];
void main()
{
    atomicAdd(bins[nonuniformEXT(gl_LocalInvocationIndex)].count, 1u);
}
