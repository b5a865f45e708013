// args: -V -O
// expect: 10
// has: OpLoopMerge .* Unroll
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Io { uint io[]; };
layout(constant_id = 0) const uint count = 5u;

void main()
{
    uint total = 0u;
    [[unroll]] for (uint i = 0u; i < count; i++)
        total += io[i];
    io[0] = total;
}
