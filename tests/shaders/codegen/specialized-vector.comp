// args: -V --target-env vulkan1.3
// has: OpCompositeConstructReplicateEXT
#version 450
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint size = 6;
layout(binding = 0) buffer Data { float bias; };
void main() { vector<float, size> values = vector<float, size>(bias); bias = (values + bias)[1]; }
