// args: -V --target-env vulkan1.2
// lacks: OpStore %\d+ %\w+$
// lacks: OpLoad .*MakePointerAvailable
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
struct Flagged { bool on; uint counts[2]; };
layout(binding = 0) coherent buffer Data { uint count; vec2 pair; Flagged flagged; };
void main()
{
    count++;
    pair.yx = vec2(1.0, 2.0);
    flagged = Flagged(true, uint[](1u, 2u));
}
