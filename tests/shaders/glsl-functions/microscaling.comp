// args: -V -i -H --target-env vulkan1.3
// golden
#version 460
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Weights { uint packed_words; uint8_t byte; floatue8m0_t scale; floatmxint8_t bias; vec4 sum; };
void main()
{
    vector<floate2m1_t, 8> weights = unpackFloat8xfe2m1EXT(packed_words);
    floate3m2_t low = bitcastExtractfe3m2EXT(byte, 2);
    fe2m3vec4 fixed_weights = fe2m3vec4(0.125, -1.5, 7.5, 100.0);
    sum = vec4(weights[1], low, float(bias), 3.0fe2m1) * float(scale) + vec4(fixed_weights);
    byte = packFloat4xfe2m3EXT(fixed_weights).y;
    scale = floatue8m0_t(5.0);
    bias = floatmxint8_t(-0.26);
}
