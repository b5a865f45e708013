// args: -V -O -gVS
// expect: 9
// has: DebugInlinedAt
// has: DebugValue
// has: DebugLine
// lacks: = (OpFunctionCall|OpVariable \S+ Function)
#version 450
layout(binding = 0) buffer Io { uint io[]; };

uint square(uint x)
{
    uint product = x * x;
    return product;
}

void main()
{
    uint side = io[3];
    io[0] = square(side);
}
