// A built-in's output is stored with the alignment and the scope that its memory asks for.
// args: -V --target-env vulkan1.3
// has: OpStore %\d+ %\d+ Aligned 16
// has: OpStore %\d+ %\d+ MakePointerAvailable\|NonPrivatePointer
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Parts { vec3 whole; };
layout(binding = 0) buffer Data { Parts parts; vec3 value; coherent uint carry; };
void main()
{
    value = modf(value, parts.whole);
    uaddCarry(gl_LocalInvocationIndex, 7u, carry);
}
