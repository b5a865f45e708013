// args: -V --target-env vulkan1.3 -i -H
// golden
#version 460
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<float, 2> grid;
void main()
{
    float pair[2];
    uint place[2] = uint[](tensorSizeARM(grid, 1) - 1, 0);
    tensorReadARM(grid, place, pair, gl_TensorOperandsOutOfBoundsValueARM, 0.5);
    tensorWriteARM(grid, place, pair[1], 0u);
    tensorWriteARM(grid, place, pair, gl_TensorOperandsNonTemporalARM);
}
