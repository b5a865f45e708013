// args: -V --target-env vulkan1.3 -i -H
// golden
#version 450
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Data { int words[]; };
void main()
{
    coopvecNV<int, 8> given, result;
    coopVecLoadNV(given, words, 16);
    coopVecMatMulNV(result, given, gl_ComponentTypeSignedInt8NV, words, 64, gl_ComponentTypeSignedInt8NV, 8, 8,
                    gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 16);
    coopVecStoreNV(max(result, given), words, 0);
}
