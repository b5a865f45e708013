// args: -V --target-env vulkan1.2 -i -H
// golden
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference, buffer_reference_align = 8) buffer Cell { vec3 value; };
layout(push_constant) uniform Arguments { Cell cells; uvec2 other; int step; };
void main()
{
    Cell cell = cells + step;
    cell -= 1;
    cell[2].value.x = float(cell - Cell(other));
}
