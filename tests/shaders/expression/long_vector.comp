// args: -V --target-env vulkan1.3
// has: ReplicateEXT \S+ %float_7
#version 450
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint size = 0;
void main() { vector<float, size> sevens = vector<float, size>(7); }
