// args: -V -O
// has: (?s)OpFMul.*OpFMul.*OpFAdd %float \S+ %float_0
#version 450
layout(binding = 0) buffer Io { float io[]; };

void main()
{
    precise float exact = io[0] * 3.0 * 5.0 + 0.0;
    io[0] = exact;
}
