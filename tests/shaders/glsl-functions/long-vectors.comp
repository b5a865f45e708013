// args: -V --target-env vulkan1.3 -i -H
// golden
#version 450
#extension GL_EXT_long_vector : require
void main()
{
    vector<float, 6> a, whole;
    vector<uint, 6> bits = floatBitsToUint(clamp(a, 0.0, length(a)));
    a = mix(modf(a, whole), whole, isnan(a));
    bits = uaddCarry(bits, bits, bits);
}
