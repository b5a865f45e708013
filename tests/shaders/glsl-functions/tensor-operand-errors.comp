#version 460
#extension GL_ARM_tensors : require
// args: -V --target-env vulkan1.3
layout(binding = 0) uniform tensorARM<int, 1> weights;
void main()
{
    int weight;
    tensorReadARM(weights, uint[](0), weight, 32u); // error: the gl_TensorOperands constants
}
