// args: -V --target-env vulkan1.3 --amb --aml
// invalid: the warnings say why
#version 460
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
buffer Weights { float weights[]; };
void main()
{
    coopvecNV<float16_t, 4> halves;
    coopvecNV<double, 4> doubles;
    coopVecMatMulNV(halves, halves, 0, weights, 0, 0, 4, 8, 0, false, 0); // warning: must have K components
    coopVecMatMulNV(doubles, halves, 0, weights, 0, 0, 4, 4, 0, false, 0); // warning: the result's components
}
