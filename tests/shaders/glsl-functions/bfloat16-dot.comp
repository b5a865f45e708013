// args: -V --target-env vulkan1.3
// has: OpFMul %float
#version 450
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Data { float value; };
void main()
{
    value = float(dot(bfloat16_t(value), bfloat16_t(3.0)));
}
