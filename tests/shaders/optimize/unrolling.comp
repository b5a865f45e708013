// args: -V -O
// expect: 27 1 2 3 4 5 6 7
// lacks: OpLoopMerge|OpVariable .* Function
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Io { uint io[]; };

void main()
{
    uint weights[3], total = 0u;
    [[unroll]] for (int i = 0; i < 3; i++)
        weights[i] = io[i + 1];
    [[unroll]] for (int i = 0; i < 3; i++)
        [[unroll]] for (int j = i; j >= 0; j--)
            total += weights[i] * weights[j];
    do
        total += 2u;
    while (false);
    io[0] = total;
}
