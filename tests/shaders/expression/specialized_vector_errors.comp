#version 450
#extension GL_EXT_long_vector : require
// args: -V --target-env vulkan1.3 -C
layout(constant_id = 0) const uint none = 0;
layout(constant_id = 1) const uint five = 5;
void main()
{
    vector<float, none> empty;
    vector<float, five> full;
    vec2(empty); // error: not enough data
    float(empty); // error: not enough data
    vec2(full);
}
