// args: -V --target-env vulkan1.3 -i -H
// golden
#version 450
#extension GL_EXT_integer_dot_product : require
layout(binding = 0) buffer Data { ivec2 i; uvec2 u; int sum; };
void main()
{
    sum = dotEXT(u, i) + dotAccSatEXT(i, i, sum) + dotPacked4x8EXT(i.x, u.x) + int(dotPacked4x8AccSatEXT(u.x, u.y, 1u));
}
