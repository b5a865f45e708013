// args: -V --target-env vulkan1.1 -i -H
// golden
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_ARB_shader_ballot : require
layout(binding = 0) buffer Data { vec2 f; int i; uint u; };
void main()
{
    f = subgroupExclusiveMul(f) + subgroupQuadSwapDiagonal(f) + readInvocationARB(f, u);
    i = subgroupClusteredMin(i, 4);
    u = subgroupBallotInclusiveBitCount(subgroupBallot(subgroupXor(subgroupElect())));
    subgroupBarrier();
}
